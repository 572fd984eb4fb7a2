"""Span groups that stay on the right words when tokens are merged or split.

spaCy's retokenizer leaves span groups as they were. Their character offsets stay true, but their
token positions do not, and a Doc with a position past its new end can be saved but never loaded.
"""

import struct
from collections.abc import Iterable, Iterator
from typing import Any

import srsly
from spacy.attrs import IDX
from spacy.tokens import Doc, Span, SpanGroup

# Label, kb_id, first character and end character.
Piece = tuple[str, str, int, int]


class TrackingGroup(SpanGroup):
    """Moves its spans to their characters' tokens before it is read, copied or saved."""

    def __init__(self, doc: Doc, name: str, spans: Iterable[Span]) -> None:
        super().__init__(doc, name=name, spans=spans)
        self._length = len(doc)
        self._tokens = hash(doc.to_array(IDX).tobytes()) if len(self) else None

    def _catch_up(self) -> None:
        doc = self.doc
        if len(self) and (tokens := hash(doc.to_array(IDX).tobytes())) != self._tokens:
            self._length, self._tokens = len(doc), tokens
            for i, (label, note, start, end) in enumerate(_unpack(doc, super().to_bytes())):
                self[i] = doc.char_span(start, end, label, note, alignment_mode="expand")  # type: ignore

    def __getitem__(self, i: int) -> Span:
        if len(self.doc) != self._length:  # The full check would make a loop quadratic.
            self._catch_up()
        return super().__getitem__(i)

    def __iter__(self) -> Iterator[Span]:
        self._catch_up()
        return map(super().__getitem__, range(len(self)))

    def copy(self, doc: Any = None) -> SpanGroup:
        self._catch_up()
        return super().copy(doc)

    def to_bytes(self) -> bytes:
        self._catch_up()
        return super().to_bytes()


def store_spans(doc: Doc, key: str, spans: Iterable[Span]) -> None:
    doc.spans[key] = TrackingGroup(doc, key, spans)


def stored_pieces(doc: Doc, group: SpanGroup) -> list[Piece]:
    """A group's spans by character offsets."""
    try:
        return [(span.label_, span.kb_id_, span.start_char, span.end_char) for span in group]
    except IndexError:  # A plain group, as loading gives, with a span past the Doc's new end.
        return _unpack(doc, group.to_bytes())


def _unpack(doc: Doc, data: bytes) -> list[Piece]:
    rows = [struct.unpack(">QQQllll", row) for row in srsly.msgpack_loads(data)["spans"]]
    strings = doc.vocab.strings
    return [(strings[row[2]], strings[row[1]], row[5], row[6]) for row in rows]
