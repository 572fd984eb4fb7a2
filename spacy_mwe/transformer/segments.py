"""Cutting Docs into the sentence-like stretches that the encoder reads one at a time."""

from collections.abc import Iterator
from typing import NamedTuple

from spacy.pipeline import Sentencizer
from spacy.tokens import Doc

from spacy_mwe.network.whitespace import without_spaces

Words = tuple[str, ...]

# Encoders read 512 word pieces at most, and a byte can be a piece.
_MAX_WORDS, _MAX_WORD_LENGTH, _MAX_LENGTH = 120, 30, 900
_ENDS = frozenset(Sentencizer.default_punct_chars)


class Segment(NamedTuple):
    """Words, and their token positions in the Doc."""

    words: Words
    positions: list[int]


def segments(doc: Doc) -> Iterator[Segment]:
    """Every word of the Doc. The parser has not run yet, so punctuation stands for sentences."""
    positions = [token.i for token in doc if not token.is_space]
    words: list[str] = []
    start, length, ended = 0, 0, False
    for token in without_spaces(doc):
        is_full = len(words) == _MAX_WORDS or length > _MAX_LENGTH
        if words and (token.is_sent_start or is_full or (ended and not token.is_punct)):
            yield Segment(tuple(words), positions[start : token.i])
            words, start, length, ended = [], token.i, 0, False
        words.append(token.text[:_MAX_WORD_LENGTH])
        length += len(words[-1].encode(errors="replace"))
        ended = ended or token.text in _ENDS
    if words:
        yield Segment(tuple(words), positions[start:])
