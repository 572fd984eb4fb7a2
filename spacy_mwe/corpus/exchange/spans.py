"""MWEs as labelled spans. A span has no gap, so the pieces of an MWE with one are linked."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from spacy_mwe.corpus.codes import NO_CATEGORY, REJECTED, plain_category
from spacy_mwe.corpus.exchange.layout import Bounds, Laid
from spacy_mwe.corpus.sentence import (
    Annotation,
    Provenance,
    Sentence,
    Word,
    distinct,
    sentence_ranges,
)
from spacy_mwe.doc.records import runs
from spacy_mwe.errors import InputError

LINK = "MWE"
# doccano and INCEpTION do not export which sentences were looked at. So an unchecked sentence has
# a span with this label, which the annotator deletes.
TODO = "TODO"

Link = tuple[Hashable, Hashable]


class WordSpan(NamedTuple):
    """A piece to write: the words `first` to `last`, both included."""

    first: int
    last: int
    label: str


class MarkedSpan(NamedTuple):
    """A span that was read."""

    words: Sequence[int]
    label: str
    line: int


class Marked(NamedTuple):
    """A text with spans (start, end, label) by character. `words` are its own tokens, if any.

    `is_checked` is None for a text that has no annotation at all.
    """

    text: str
    spans: dict[Hashable, tuple[int, int, str]]
    links: list[Link]
    is_checked: bool | None = True
    words: list[Bounds] | None = None


class Start(NamedTuple):
    """What is known of the sentence that starts at some word."""

    line: int
    id: str


def pieces_of(mwe: Annotation) -> list[WordSpan]:
    return [WordSpan(start, end - 1, mwe.category) for start, end in runs(mwe.indices)]


def split_mwes(laid: Laid) -> tuple[list[WordSpan], list[tuple[int, int]]]:
    """A sentence's pieces, and the links between them by their places in that list."""
    pieces: list[WordSpan] = []
    links: list[tuple[int, int]] = []
    for mwe in laid.mwes:
        before = len(pieces)
        pieces += pieces_of(mwe)
        links += pairwise(range(before, len(pieces)))
    if laid.sentence.mwes is None:
        pieces.append(WordSpan(len(laid.bounds) - 1, len(laid.bounds) - 1, TODO))
    return pieces, links


def check_offsets(start: object, end: object, length: int) -> None:
    if not (isinstance(start, int) and isinstance(end, int)):
        raise ValueError(f"the offsets {start!r} and {end!r} must be whole numbers")
    if not 0 <= start < end <= length:
        raise ValueError(f"{start} to {end} is no stretch of its {length} characters")


def check_words(text: str, places: Iterable[Sequence[int]], expected: object) -> None:
    """Where a record also spells out what its offsets cover, an edit of its text shows."""
    found = " ".join(text[start:end] for start, end in places)
    if isinstance(expected, str) and "".join(found.split()) != "".join(expected.split()):
        raise ValueError(f"the offsets of '{expected}' give '{found}'; was the text changed?")


def join_pieces(
    pieces: Mapping[Hashable, MarkedSpan], links: Iterable[Link], path: Path
) -> list[Annotation]:
    """An MWE for each set of pieces that are linked, in whichever direction."""
    neighbours = defaultdict(list)
    for one, other in links:
        neighbours[one].append(other)
        neighbours[other].append(one)
    mwes, left = [], dict(pieces)
    while left:
        key, piece = left.popitem()
        group, waiting = [piece], [key]
        while waiting:
            for other in neighbours[waiting.pop()]:
                if other in left:
                    group.append(left.pop(other))
                    waiting.append(other)
        labels = sorted({plain_category(piece.label) for piece in group} - {""})
        if len(labels) > 1:
            cause = f"linked spans are one MWE, but these are labelled {' and '.join(labels)}"
            raise InputError(cause, path, min(piece.line for piece in group))
        if labels != [REJECTED] and (words := {i for piece in group for i in piece.words}):
            mwes.append(Annotation(tuple(sorted(words)), labels[0] if labels else NO_CATEGORY))
    return mwes[::-1]


def cut_sentences(
    words: list[Word], mwes: list[Annotation], starts: Mapping[int, Start], path: Path
) -> Iterator[Sentence]:
    """The sentences of a text whose MWEs count their words from its start."""
    by_first_word = defaultdict(list)
    for mwe in mwes:
        by_first_word[mwe.indices[0]].append(mwe)
    for start, end in sentence_ranges(starts, len(words), (mwe.indices for mwe in mwes)):
        own = [mwe for i in range(start, end) for mwe in by_first_word.get(i, ())]
        moved = distinct(
            mwe._replace(indices=tuple(i - start for i in mwe.indices))
            for mwe in own
            if mwe.category != TODO
        )
        line, id = starts[start]
        sentence = Sentence(words[start:end], moved, source=Provenance(path, line), id=id)
        yield sentence.as_unchecked() if any(mwe.category == TODO for mwe in own) else sentence
