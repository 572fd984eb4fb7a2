"""Multiword expressions for spaCy. Importing the package registers `Doc._.mwes`."""

# The first import of a subpackage sets its name here, so it must precede the function of that name.
from spacy_mwe import evaluate as _subpackage  # noqa: F401
from spacy_mwe.api.annotated import evaluate, read_corpus, train, write_corpus
from spacy_mwe.api.discovery import concordance, count, discover, profile
from spacy_mwe.association import annotation  # noqa: F401 (It sets the extensions.)
from spacy_mwe.doc.association import Association
from spacy_mwe.doc.mwe import MWE, set_mwes
from spacy_mwe.doc.terms import terms
from spacy_mwe.errors import InputError
from spacy_mwe.pipelines import load
from spacy_mwe.render.page import render

__all__ = [
    "MWE",
    "Association",
    "InputError",
    "concordance",
    "count",
    "discover",
    "evaluate",
    "load",
    "profile",
    "read_corpus",
    "render",
    "set_mwes",
    "terms",
    "train",
    "write_corpus",
]
