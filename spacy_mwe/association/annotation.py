"""The Association type, its storage on a Doc, and the `associations` extensions.

Associations live in `doc.spans["associations"]`, two one-token spans each: the verb, then the noun.
The verb's label is the relation. Its `kb_id` is the JSON list `[version, score, *frequencies]`, or
`[version]` for an unseen pair. The measures are worked out from those only when they are read.
"""

import json
import sys
from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from types import MappingProxyType
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from spacy.tokens import Doc, Span, SpanGroup, Token

from spacy_mwe.association.measures import DEFAULT, MEASURES, Frequencies
from spacy_mwe.doc.spans import Piece, stored_pieces
from spacy_mwe.errors import check_version

SPANS_KEY = "associations"
FORMAT_VERSION = 1


@dataclass(frozen=True)
class PairScores:
    """What a corpus says of a pair. For an unseen pair, `count` is 0 and every score is None."""

    score: float | None = None  # The default ranking's.
    frequencies: tuple[int, ...] = ()  # In the order of `measures.Frequencies`.

    @property
    def count(self) -> int:
        return self.frequencies[0] if self.frequencies else 0

    @property
    def seen(self) -> bool:
        return self.count > 0

    @property
    def scores(self) -> Mapping[str, float | None]:
        """Every measure by name."""
        return MappingProxyType({DEFAULT: self.score, **_measure(self.frequencies)})


@lru_cache(maxsize=50_000)
def _measure(counts: tuple[int, ...]) -> dict[str, float | None]:
    if not counts:
        return dict.fromkeys(MEASURES)
    frequencies = Frequencies(*np.array(counts, float)[:, None])
    return {name: measure(frequencies).item() for name, measure in MEASURES.items()}


@dataclass(frozen=True, kw_only=True)
class Association(PairScores):
    """A verb and its noun in a Doc, with the scores of their pair."""

    verb: Token
    noun: Token
    relation: str  # `obj`, or `prep:` and the preposition.

    def to_dict(self) -> dict[str, Any]:
        """Plain data for JSON: token positions in place of tokens."""
        tokens = {"verb": self.verb.i, "noun": self.noun.i}
        return {**tokens, "relation": self.relation, "count": self.count, "scores": {**self.scores}}

    def __repr__(self) -> str:
        words = f"{self.verb.text!r}, {self.relation}, {self.noun.text!r}"
        return f"Association({words}, count={self.count}, score={self.score})"


def write_note(pair: PairScores) -> str:
    fields = [pair.score, *pair.frequencies] if pair.seen else []
    return json.dumps([FORMAT_VERSION, *fields], separators=(",", ":"))


def pair_spans(doc: Doc, verb: int, noun: int, relation: str, note: str) -> tuple[Span, Span]:
    """The two entries of `doc.spans["associations"]` for one pair."""
    return Span(doc, verb, verb + 1, relation, kb_id=note), Span(doc, noun, noun + 1, "noun")


@lru_cache(maxsize=50_000)
def _read_note(note: str) -> tuple[float | None, tuple[int, ...]]:
    version, *fields = json.loads(note if note.startswith("[") else "[null]")
    check_version(version, FORMAT_VERSION, f"doc.spans['{SPANS_KEY}']")
    return (fields[0], tuple(fields[1:])) if fields else (None, ())


def _token_at(doc: Doc, start: int, end: int) -> Token:
    """By characters, which stay true when tokens are merged or split."""
    return doc.char_span(start, end, alignment_mode="expand").root  # type: ignore[union-attr]


_read_groups: WeakKeyDictionary[Doc, tuple[SpanGroup, list[Piece], list[Piece]]]
_read_groups = WeakKeyDictionary()


def _verbs_between(doc: Doc, start: int, end: int) -> list[Association]:
    """The pairs whose verb starts in these characters, without reading the whole group again."""
    if not (group := doc.spans.get(SPANS_KEY)):
        return []
    if doc not in _read_groups or _read_groups[doc][0] is not group:
        pieces = stored_pieces(doc, group)
        _read_groups[doc] = group, pieces[::2], pieces[1::2]
    _, verbs, nouns = _read_groups[doc]
    chosen = slice(*(bisect_left(verbs, char, key=lambda verb: verb[2]) for char in (start, end)))
    return [
        Association(
            *_read_note(verb[1]),
            verb=_token_at(doc, *verb[2:]),
            noun=_token_at(doc, *noun[2:]),
            relation=verb[0],
        )
        for verb, noun in zip(verbs[chosen], nouns[chosen], strict=False)
    ]


def _doc_associations(doc: Doc) -> list[Association]:
    return _verbs_between(doc, 0, sys.maxsize)


def _span_associations(span: Span) -> list[Association]:
    near = _verbs_between(span.doc, span.start_char, span.end_char)
    return [pair for pair in near if span.start <= pair.noun.i < span.end]


Doc.set_extension("associations", getter=_doc_associations, force=True)
Span.set_extension("associations", getter=_span_associations, force=True)
