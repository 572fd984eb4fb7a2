"""The formats of spreadsheets and annotation tools. `corpus.read` and `corpus.save` choose one."""
