"""The functions at the top of the package, which the commands call too.

`import spacy_mwe` imports these modules, so each function imports what it needs when it runs.
"""
