"""A language's tokenizer and vocabulary, with nothing trained."""

from functools import cache

import spacy
from spacy.language import Language

from spacy_mwe.errors import InputError


def blank_pipeline(lang: str) -> Language:
    """`spacy.blank`, with a short message for a language that spaCy lacks."""
    try:
        return spacy.blank(lang.lower())
    except ImportError as error:
        if "E048" not in str(error):
            raise InputError(f"language '{lang}' needs another package: {error}") from error
        cause = f"spaCy has no language '{lang}'; give its ISO code, or 'xx' for any language"
        raise InputError(cause) from None


# For its tokenizer alone, which takes seconds to build for some languages.
shared_blank_pipeline = cache(blank_pipeline)
