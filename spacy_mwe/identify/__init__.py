"""The components that find MWEs in a Doc."""
