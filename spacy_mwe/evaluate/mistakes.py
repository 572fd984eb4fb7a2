"""The MWEs that a system missed, made up, got partly right, or put in the wrong category."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from spacy_mwe.corpus.sentence import Annotation, Sentence
from spacy_mwe.evaluate.overlap import Members, shared_words
from spacy_mwe.evaluate.parseme import Seen

KINDS = MISSED, SPURIOUS, PARTLY_RIGHT, WRONG_CATEGORY = (
    "missed",
    "spurious",
    "partly right",
    "wrong category",
)


class Side(NamedTuple):
    """Words that the gold or the prediction marks, and the other lacks under these categories.

    A corpus may give the same words several categories. `seen` is None without training files.
    """

    indices: Members
    categories: list[str]
    seen: bool | None


class Mistake(NamedTuple):
    sentence: Sentence
    kind: str
    gold: Side | None
    predicted: Side | None


def find_mistakes(
    pairs: Iterable[tuple[Sentence, list[Annotation]]], seen: Seen | None
) -> Iterator[Mistake]:
    """The mistakes in gold sentences paired with predictions: all that cost any MWE-based score."""
    for sentence, predicted in pairs:
        yield from _compare(sentence, predicted, seen)


def _compare(sentence: Sentence, mwes: list[Annotation], seen: Seen | None) -> Iterator[Mistake]:
    gold, predicted = _categories(sentence.mwes or []), _categories(mwes)

    def side(words: Members, own: dict, other: dict) -> Side | None:
        if not (lacking := own.get(words, set()) - other.get(words, set())):
            return None
        is_seen = "seen" in seen.groups(sentence, Annotation(words, "")) if seen else None
        return Side(words, sorted(lacking), is_seen)

    for kind, expected, found in _pair_up(list(gold), list(predicted)):
        sides = side(expected, gold, predicted), side(found, predicted, gold)
        if any(sides):
            yield Mistake(sentence, kind, *sides)


def _categories(mwes: list[Annotation]) -> dict[Members, set[str]]:
    categories = defaultdict(set)
    for mwe in sorted(mwes):
        categories[mwe.indices].add(mwe.category)
    return categories


def _pair_up(
    gold: list[Members], predicted: list[Members]
) -> Iterator[tuple[str, Members, Members]]:
    """Each gold MWE with its best prediction, and the one kind of mistake that they could be."""
    right = set(gold) & set(predicted)
    free = {place for place, words in enumerate(predicted) if words not in right}
    for words, shared in zip(gold, shared_words(gold, predicted), strict=True):
        if words in right:
            yield WRONG_CATEGORY, words, words
        elif near := sorted(place for place in shared if place in free):
            best = max(near, key=shared.__getitem__)
            free.remove(best)
            yield PARTLY_RIGHT, words, predicted[best]
        else:
            yield MISSED, words, ()
    yield from ((SPURIOUS, (), predicted[place]) for place in sorted(free))
