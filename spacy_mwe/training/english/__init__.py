"""Readers for the corpora that only the English recipes use."""
