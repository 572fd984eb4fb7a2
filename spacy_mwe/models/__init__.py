"""The embedded pipelines."""
