"""The training configs, installed as `spacy_mwe.configs`."""
