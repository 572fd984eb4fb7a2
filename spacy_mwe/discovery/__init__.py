"""What a lexicographer asks of a corpus: the work of `discover`, `profile` and `concordance`."""
