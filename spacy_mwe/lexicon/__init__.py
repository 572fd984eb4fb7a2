"""Entries from corpora, dictionaries and lists, and the matcher that finds them."""
