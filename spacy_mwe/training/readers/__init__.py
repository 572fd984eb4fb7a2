"""Readers for the corpora and labels behind the embedded pipelines, which recipes name."""
