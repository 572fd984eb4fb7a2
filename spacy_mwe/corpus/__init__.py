"""Annotated corpora and plain text: reading, writing, and conversion to Docs."""
