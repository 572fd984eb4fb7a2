"""Multiword expressions for spaCy. Importing the package registers `Doc._.mwes`."""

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
    "load",
    "profile",
    "render",
    "set_mwes",
    "terms",
]
