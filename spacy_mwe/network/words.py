"""The words of a batch of Docs as flat arrays, and the runs of words that are read on their own."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any

import numpy
from spacy.attrs import IS_SPACE, IS_TITLE, IS_UPPER, ORTH, SENT_START
from spacy.strings import hash_string  # type: ignore[attr-defined]
from spacy.tokens import Doc

from spacy_mwe.lang.spelling import clean

_STOPS = ".!?…。！？"
_STOP_ORTHS = numpy.array([hash_string(stop) for stop in _STOPS], dtype="uint64")
_CLOSERS = "\"'”’»)]"
# The parser takes a longer paragraph in pieces, so that it can work on them side by side.
_PIECE_WORDS = 250
# Text with no sentence end in sight is cut here, which bounds the parser's memory.
_MAX_PIECE_WORDS = 4000


class WordBatch:
    """The tokens of some Docs, less their whitespace, numbered through the whole batch.

    `starts` is 1 where a word must start a sentence, -1 where it must not, and 0 where that is
    open. `bounds` has the first word of each paragraph, then the number of words.
    """

    def __init__(self, docs: Sequence[Doc]) -> None:
        self.docs = docs
        self.token_bounds = [0, *accumulate(map(len, docs))]
        tokens = join([doc.to_array([ORTH, SENT_START, IS_SPACE]) for doc in docs])
        self.orths, self.starts = tokens[:, 0], tokens[:, 1].astype("int8")
        self.is_word = tokens[:, 2] == 0
        self.has_spaces = numpy.count_nonzero(self.is_word) < len(tokens)
        self.doc_bounds = self.token_bounds
        paragraphs = self._drop_spaces() if self.has_spaces else []
        self.bounds = sorted({*self.doc_bounds, *paragraphs})

    def __len__(self) -> int:
        return len(self.orths)

    def _drop_spaces(self) -> list[int]:
        """Keep only the words, and return those that start a paragraph."""
        words_before = numpy.concatenate([[0], self.is_word.cumsum()])
        self.doc_bounds = words_before[self.token_bounds].tolist()
        orths, starts = self.orths[self.is_word], self.starts[self.is_word]
        gaps: dict[int, str] = {}
        strings, edges = self.docs[0].vocab.strings, set(self.doc_bounds)
        for token in (~self.is_word).nonzero()[0].tolist():
            if (word := int(words_before[token])) not in edges:
                gaps[word] = gaps.get(word, "") + strings[int(self.orths[token])]
                if self.starts[token] == 1:
                    starts[word] = 1
        self.orths, self.starts = orths, starts
        return [
            word
            for word, gap in gaps.items()
            if gap.count("\n") > 1 and starts[word] != -1 and self._starts_paragraph(word)
        ]

    def _starts_paragraph(self, word: int) -> bool:
        """After a blank line. A page can also end in mid-sentence, so look for a sign."""
        strings = self.docs[0].vocab.strings
        before, text = (clean(strings[key]) for key in self.orths[word - 1 : word + 1].tolist())
        first = text[:1]
        goes_on = first.islower() or first in _STOPS + ",;:)]”»"
        return not goes_on or (before[-1:] in _STOPS + _CLOSERS and first not in _STOPS)

    def pieces(self) -> list[tuple[int, int]]:
        """The paragraphs, with the long ones cut at what look like ends of sentences."""
        pieces, cuts = [], None
        for start, end in pairwise(self.bounds):
            while end - start > 2 * _PIECE_WORDS:
                cuts = self._sentence_starts() if cuts is None else cuts
                cut = int(cuts[cuts.searchsorted(start + _PIECE_WORDS)])
                if min(cut, end) - start > _MAX_PIECE_WORDS:
                    allowed = (self.starts[start + _MAX_PIECE_WORDS : cut] != -1).nonzero()[0]
                    cut = start + _MAX_PIECE_WORDS + int(allowed[0]) if len(allowed) else cut
                if cut >= end:
                    break
                pieces.append((start, cut))
                start = cut
            pieces.append((start, end))
        return pieces

    def _sentence_starts(self) -> Any:
        """The given starts and the capitals after a stop, then the number of words."""
        cases = join([doc.to_array([IS_TITLE, IS_UPPER]) for doc in self.docs])
        likely = cases.any(axis=1)[self.is_word] & (self.starts == 0)
        likely[1:] &= numpy.isin(self.orths[:-1], _STOP_ORTHS)
        return numpy.append((likely | (self.starts == 1)).nonzero()[0], len(self))


def join(arrays: Sequence[Any]) -> Any:
    """One array from one a Doc, with no copy made for a single Doc."""
    return arrays[0] if len(arrays) == 1 else numpy.concatenate(arrays)


def split(array: Any, docs: Sequence[Doc]) -> list[Any]:
    """The rows of each Doc, from an array with a row for each token of the batch."""
    return [array[start:end] for start, end in pairwise([0, *accumulate(map(len, docs))])]
