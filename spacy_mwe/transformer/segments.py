"""Cutting Docs into the sentence-like stretches that the encoder reads one at a time."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from spacy.pipeline import Sentencizer
from spacy.tokens import Doc

from spacy_mwe.network.whitespace import without_spaces

Forms = tuple[str, ...]

# Attention's time grows with the square of the length, and the rest of a long word says little.
_MAX_WORDS, _MAX_WORD_LENGTH = 120, 30
_ENDS = frozenset(Sentencizer.default_punct_chars)


class Segment(NamedTuple):
    """Words, and their token positions in the Doc."""

    words: Forms
    positions: list[int]


def segments(doc: Doc, fits: Callable[[Forms], bool]) -> Iterator[Segment]:
    """Every word of the Doc, in stretches that the encoder has room for."""
    for sentence in _sentences(doc):
        yield from _halved(sentence, fits)


def _sentences(doc: Doc) -> Iterator[Segment]:
    """The parser has not run yet, so punctuation stands for sentences."""
    positions = [token.i for token in doc if not token.is_space]
    words: list[str] = []
    start, ended = 0, False
    for token in without_spaces(doc):
        is_full = len(words) == _MAX_WORDS
        if words and (token.is_sent_start or is_full or (ended and not token.is_punct)):
            yield Segment(tuple(words), positions[start : token.i])
            words, start, ended = [], token.i, False
        words.append(token.text[:_MAX_WORD_LENGTH])
        ended = ended or token.text in _ENDS
    if words:
        yield Segment(tuple(words), positions[start:])


def _halved(segment: Segment, fits: Callable[[Forms], bool]) -> Iterator[Segment]:
    words, positions = segment
    if fits(words) or (len(words) == 1 and len(words[0]) == 1):
        yield segment
    elif half := len(words) // 2:
        yield from _halved(Segment(words[:half], positions[:half]), fits)
        yield from _halved(Segment(words[half:], positions[half:]), fits)
    else:
        yield from _halved(Segment((words[0][: len(words[0]) // 2],), positions), fits)
