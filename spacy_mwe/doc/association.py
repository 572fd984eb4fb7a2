"""The Association type, and its storage in `doc.spans["associations"]`.

A pair is two spans: the verb, labelled with the relation, and then the noun. The verb's `kb_id` is
a comment, which displaCy does not show: `<!--2 score frequency frequency...-->`, where 2 is the
format version. An unseen pair has the version alone. Version 1 had the same as a JSON list.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span, Token

from spacy_mwe.doc.hooks import AFTER_RETOKENIZING
from spacy_mwe.doc.spans import positions, store_spans, stored_pieces
from spacy_mwe.errors import check_version

SPANS_KEY = "associations"
FORMAT_VERSION = 2


@dataclass(frozen=True)
class PairScores:
    """What a corpus says of a pair. For an unseen pair, `count` is 0 and every score is None."""

    score: float | None  # The default ranking's.
    frequencies: tuple[int, ...]  # In the order of `measures.Frequencies`.
    scores: Mapping[str, float | None] = field(compare=False, repr=False)  # Every measure by name.

    @property
    def count(self) -> int:
        return self.frequencies[0] if self.frequencies else 0

    @property
    def seen(self) -> bool:
        return self.count > 0


@dataclass(frozen=True, kw_only=True)
class Association(PairScores):
    """A verb and its noun in a Doc, with the scores of their pair."""

    verb: Token
    noun: Token
    relation: str  # `obj`, or `prep:` and the preposition.

    def to_dict(self) -> dict[str, Any]:
        """Plain data for JSON: token positions in place of tokens."""
        return {
            "verb": self.verb.i,
            "noun": self.noun.i,
            "relation": self.relation,
            "count": self.count,
            "score": self.score,
            "frequencies": list(self.frequencies),
            "scores": dict(self.scores),
        }

    def __repr__(self) -> str:
        words = f"{self.verb.text!r}, {self.relation}, {self.noun.text!r}"
        return f"Association({words}, count={self.count}, score={self.score})"


class PairRecord(NamedTuple):
    """An Association by token positions."""

    verb: int
    noun: int
    relation: str
    score: float | None
    frequencies: tuple[int, ...]


def write_pairs(doc: Doc, pairs: Iterable[PairRecord]) -> None:
    """Replace the Doc's stored pairs."""
    spans: list[Span] = []
    for verb, noun, relation, score, frequencies in pairs:
        numbers = [FORMAT_VERSION, score, *frequencies] if frequencies else [FORMAT_VERSION]
        note = f"<!--{' '.join(map(str, numbers))}-->"
        spans += Span(doc, verb, verb + 1, relation, kb_id=note), Span(doc, noun, noun + 1, "noun")
    store_spans(doc, SPANS_KEY, spans)


def read_pairs(doc: Doc) -> list[PairRecord]:
    """The Doc's stored pairs, in the order of their verbs."""
    pieces = stored_pieces(doc.spans[SPANS_KEY]) if SPANS_KEY in doc.spans else []
    pairs = [
        PairRecord(
            _word_at(doc, *verb[2:]), _word_at(doc, *noun[2:]), verb[0], *_read_note(verb[1])
        )
        for verb, noun in zip(pieces[::2], pieces[1::2], strict=False)
    ]
    return sorted(pairs, key=lambda pair: pair.verb)


def _word_at(doc: Doc, start_char: int, end_char: int) -> int:
    found = positions(doc, start_char, end_char)
    return found[0] if len(found) == 1 else doc[found.start : found.stop].root.i


def _read_note(note: str) -> tuple[float | None, tuple[int, ...]]:
    version, *numbers = note.strip("[]<!->").replace(",", " ").split(" ")
    known = version.isdecimal() and note.startswith(("[", "<!--"))
    check_version(int(version) if known else None, FORMAT_VERSION, f"doc.spans['{SPANS_KEY}']")
    return (float(numbers[0]), tuple(map(int, numbers[1:]))) if numbers else (None, ())


def _realign(doc: Doc) -> None:
    if pairs := read_pairs(doc):
        write_pairs(doc, pairs)


AFTER_RETOKENIZING.append(_realign)
