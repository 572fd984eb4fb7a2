"""Span groups that are read by characters, which stay true when tokens are merged or split."""

import struct
from collections.abc import Iterator

import srsly
from spacy.tokens import Doc, Span, SpanGroup

# Label, kb_id, first character and end character.
Piece = tuple[str, str, int, int]


def store_spans(doc: Doc, key: str, spans: list[Span]) -> None:
    # A DocBin puts a space after every token of a Doc that was made from bare words. Once a token
    # has been split, that would shift the characters.
    if spans and doc.has_unknown_spaces and not doc.to_array("SPACY").all():
        doc.has_unknown_spaces = False
    doc.spans[key] = SpanGroup(doc, name=key, spans=spans)


def stored_pieces(group: SpanGroup) -> list[Piece]:
    """A group's spans by character offsets."""
    try:
        return [(span.label_, span.kb_id_, span.start_char, span.end_char) for span in group]
    except IndexError:  # A merge left a span past the Doc's end, and spaCy will not build it.
        return list(_unpack(group))


def _unpack(group: SpanGroup) -> Iterator[Piece]:
    strings = group.doc.vocab.strings
    for row in srsly.msgpack_loads(group.to_bytes())["spans"]:
        _, kb_id, label, _, _, start, end = struct.unpack(">QQQllll", row)
        yield strings[label], strings[kb_id], start, end


def positions(doc: Doc, start_char: int, end_char: int) -> range:
    """The tokens that hold these characters now."""
    span = doc.char_span(start_char, end_char, alignment_mode="expand")
    return range(0) if span is None else range(span.start, span.end)
