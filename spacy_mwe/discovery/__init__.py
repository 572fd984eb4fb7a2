"""From corpora to a ranked list of candidate expressions: the work of `spacy-mwe discover`."""
