"""Putting predictions on the gold sentences, after an annotation tool has sorted or cut them."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from spacy_mwe.corpus.sentence import Annotation, Sentence, distinct
from spacy_mwe.corpus.surface import Surface


class _Letters(NamedTuple):
    """Sentences as one text without spaces, with the place of each word that is no empty node."""

    text: str
    starts: list[int]
    ends: list[int]
    words: list[tuple[int, int]]  # Its sentence, and its position there.


def align(gold: Sequence[Sentence], predicted: Sequence[Sentence]) -> Sequence[Sentence]:
    """A prediction for each gold sentence, if the two plainly hold the same text. Else as given."""
    if [s.forms for s in gold] == [s.forms for s in predicted]:
        return predicted
    by_id = {(s.id, s.fingerprint): s for s in predicted if s.id}
    if all((s.id, s.fingerprint) in by_id for s in gold):
        predicted = [by_id[s.id, s.fingerprint] for s in gold]
    expected, found = _letters(gold), _letters(predicted)
    if expected.text != found.text or all(s.mwes is None and not s.is_unchecked for s in predicted):
        return predicted
    place_of = {word: place for place, word in enumerate(found.words)}
    mwes: list[list[Annotation]] = [[] for _ in gold]
    for number, sentence in enumerate(predicted):
        for mwe in sentence.marked:
            places = [place_of[number, i] for i in mwe.indices if (number, i) in place_of]
            words = sorted({word for place in places for word in _under(expected, found, place)})
            if words:  # An MWE that runs on into the next gold sentence counts in the first.
                own = tuple(i for owner, i in words if owner == words[0][0])
                mwes[words[0][0]].append(mwe._replace(indices=own))
    return [replace(s, mwes=distinct(own)) for s, own in zip(gold, mwes, strict=True)]


def _under(expected: _Letters, found: _Letters, place: int) -> list[tuple[int, int]]:
    """The gold words that share letters with a predicted one."""
    first = bisect_right(expected.ends, found.starts[place])
    return expected.words[first : bisect_left(expected.starts, found.ends[place])]


def _letters(sentences: Sequence[Sentence]) -> _Letters:
    starts: list[int] = []
    ends: list[int] = []
    words: list[tuple[int, int]] = []
    pieces, length = [], 0
    for number, sentence in enumerate(sentences):
        surface = Surface(sentence.without_empty_nodes())
        before = list(accumulate((not char.isspace() for char in surface.text), initial=length))
        last = len(before) - 1
        starts += (before[min(start, last)] for start in surface.starts)
        ends += (before[min(end, last)] for end in surface.ends)
        words += ((number, i) for i in sentence.spoken_positions())
        pieces.append("".join(surface.text.split()))
        length = before[-1]
    return _Letters("".join(pieces), starts, ends, words)
