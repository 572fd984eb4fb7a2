"""Published dictionaries that are read as they come."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from spacy_mwe.lexicon.wiktextract import is_wiktextract, read_wiktextract
from spacy_mwe.lexicon.wordnet import is_wordnet, read_wordnet


def read_dictionary(path: Path, lang: str) -> Iterator[tuple[int, dict[str, Any]]] | None:
    """The entries with their lines, or None if `path` is no dictionary that we know."""
    if is_wordnet(path):
        return read_wordnet(path)
    return read_wiktextract(path, lang) if is_wiktextract(path) else None
