"""Two things that spaCy has no hook for, so importing this module wraps the calls involved.

Both wrappers leave everything that is not ours as it was.

Retokenizing does not move span groups. A Doc with a span past its new end can be saved but never
loaded. No way of storing avoids that, since `Doc.from_docs` rebuilds every span at its position.

`Doc.to_json(underscore=...)` takes an extension's value as it is, and ours are rich objects.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import spacy.tokens.doc
import srsly
from spacy.tokens import Doc

from spacy_mwe.errors import InputError

# Each module that keeps token positions adds the function that brings them up to date.
AFTER_RETOKENIZING: list[Callable[[Doc], None]] = []


class RealigningRetokenizer(spacy.tokens.doc.Retokenizer):  # type: ignore[name-defined]
    """What `Doc.retokenize` returns."""

    def __init__(self, doc: Doc) -> None:
        super().__init__(doc)
        self._doc = doc

    def __exit__(self, *args: Any) -> None:
        try:
            super().__exit__(*args)
        finally:  # A split may fail after the merges were made.
            for realign in AFTER_RETOKENIZING:
                with suppress(InputError):  # Someone else's group of the same name.
                    realign(self._doc)


class Annotations(list):
    """What a getter of ours returns: a new list, which `Doc.to_json` turns into plain data."""


_is_json_serializable = srsly.is_json_serializable


def _make_plain_and_check(obj: Any) -> bool:
    """`Doc.to_json` calls this on a value just before it puts that same object in its result."""
    if isinstance(obj, Annotations):
        obj[:] = [item if isinstance(item, dict) else item.to_dict() for item in obj]
    return _is_json_serializable(obj)


spacy.tokens.doc.Retokenizer = RealigningRetokenizer  # type: ignore[attr-defined]
srsly.is_json_serializable = _make_plain_and_check
