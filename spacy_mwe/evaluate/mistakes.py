"""The MWEs that a system missed, made up, or got partly right."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from spacy_mwe.corpus.sentence import Annotation, Sentence, distinct
from spacy_mwe.evaluate.parseme import Seen

KINDS = ("missed", "spurious", "partly right")


class Mistake(NamedTuple):
    """`seen` is that of the gold MWE, or else of the predicted one; None without training files."""

    sentence: Sentence
    gold: Annotation | None
    predicted: Annotation | None
    seen: bool | None

    @property
    def kind(self) -> str:
        return KINDS[2 if self.gold and self.predicted else 0 if self.gold else 1]

    @property
    def categories(self) -> list[str]:
        return sorted({mwe.category for mwe in (self.gold, self.predicted) if mwe})


def find_mistakes(
    pairs: Iterable[tuple[Sentence, list[Annotation]]], seen: Seen | None
) -> Iterator[Mistake]:
    """The mistakes in gold sentences paired with predictions. Categories are not compared."""
    for sentence, predicted in pairs:
        for gold, found in _unmatched(distinct(sentence.mwes or []), distinct(predicted)):
            mwe = gold or found
            is_seen = "seen" in seen.groups(sentence, mwe) if seen and mwe else None
            yield Mistake(sentence, gold, found, is_seen)


def _unmatched(
    gold: list[Annotation], predicted: list[Annotation]
) -> Iterator[tuple[Annotation | None, Annotation | None]]:
    right = {mwe.indices for mwe in gold} & {mwe.indices for mwe in predicted}
    wrong = [mwe for mwe in predicted if mwe.indices not in right]
    for mwe in (mwe for mwe in gold if mwe.indices not in right):
        shared = [len(set(mwe.indices) & set(other.indices)) for other in wrong]
        yield mwe, wrong.pop(shared.index(max(shared))) if any(shared) else None
    yield from ((None, mwe) for mwe in wrong)
