"""The official PARSEME scores: MWE-based and token-based, overall and broken down."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from spacy_mwe.corpus.sentence import Annotation, Sentence, distinct
from spacy_mwe.evaluate.diversity import diversity
from spacy_mwe.evaluate.overlap import best_overlap


@dataclass
class Tally:
    """Counts behind one precision, recall and F1."""

    correct: int = 0
    predicted: int = 0
    gold: int = 0

    def add(self, correct: int, predicted: int, gold: int) -> None:
        self.correct += correct
        self.predicted += predicted
        self.gold += gold

    def to_dict(self) -> dict[str, float]:
        p = self.correct / self.predicted if self.predicted else 0.0
        r = self.correct / self.gold if self.gold else 0.0
        return {"p": p, "r": r, "f": 2 * p * r / (p + r) if p + r else 0.0, **vars(self)}


class Seen:
    """The MWEs of the files that a system learned from."""

    def __init__(self, sentences: Iterable[Sentence]) -> None:
        self.lemmas: set[tuple[str, ...]] = set()
        self.stretches: set[tuple[str, ...]] = set()
        for sentence in sentences:
            for mwe in sentence.mwes or ():
                self.lemmas.add(_lemmas(sentence, mwe))
                self.stretches.add(_stretch(sentence, mwe))
        self.lengths = set(map(len, self.stretches))

    def groups(self, sentence: Sentence, mwe: Annotation) -> tuple[str, ...]:
        if _lemmas(sentence, mwe) not in self.lemmas:
            return ("unseen",)
        # The length comes first, so that a gap of thousands of words need not be read.
        length = mwe.indices[-1] + 1 - mwe.indices[0]
        is_identical = length in self.lengths and _stretch(sentence, mwe) in self.stretches
        return ("seen", "identical" if is_identical else "variant")


class Evaluation:
    """Scores summed over sentences."""

    def __init__(self, seen: Seen | None = None) -> None:
        self.seen = seen
        self.mwe, self.token = Tally(), Tally()
        self.categories: dict[str, tuple[Tally, Tally]] = defaultdict(lambda: (Tally(), Tally()))
        names = ["continuous", "discontinuous", "multi_token", "single_token"]
        names += ["seen", "unseen", "identical", "variant"] if seen else []
        self.groups = {name: Tally() for name in names}
        self.expressions: dict[str, Counter] = {"correct": Counter(), "gold": Counter()}

    def add(
        self, gold: Sequence[Annotation], predicted: Sequence[Annotation], sentence: Sentence | None
    ) -> None:
        """Count one sentence. Only diversity and the seen rows need the gold `sentence` itself."""
        _count(gold, predicted, self.mwe, self.token)
        for category, sides in _split(gold, predicted, lambda mwe: [mwe.category]).items():
            _count(*sides, *self.categories[category])
        for name, sides in _split(gold, predicted, lambda mwe: self._groups(sentence, mwe)).items():
            _count(*sides, self.groups[name], None)
        if sentence:
            found = {mwe.indices for mwe in predicted}
            for mwe in distinct(gold):
                for side in ("gold", "correct") if mwe.indices in found else ("gold",):
                    self.expressions[side][_lemmas(sentence, mwe)] += 1

    def _groups(self, sentence: Sentence | None, mwe: Annotation) -> Iterator[str]:
        indices = mwe.indices
        yield "continuous" if indices[-1] - indices[0] < len(indices) else "discontinuous"
        yield "single_token" if len(indices) == 1 else "multi_token"
        if self.seen and sentence:
            yield from self.seen.groups(sentence, mwe)

    def to_dict(self) -> dict[str, Any]:
        """Every score as `{"p", "r", "f", "correct", "predicted", "gold"}`, and `diversity`."""
        return {
            "mwe": self.mwe.to_dict(),
            "token": self.token.to_dict(),
            "categories": {
                category: {"mwe": mwe.to_dict(), "token": token.to_dict()}
                for category, (mwe, token) in sorted(self.categories.items())
            },
            **{name: tally.to_dict() for name, tally in self.groups.items()},
            "diversity": {side: diversity(n.values()) for side, n in self.expressions.items()},
        }


def evaluate(
    gold: Iterable[Sentence], predicted: Iterable[Sentence], seen: Seen | None = None
) -> dict[str, Any]:
    """Score predictions against gold sentences, paired by order."""
    return score_pairs(pair_sentences(gold, predicted), seen)


def score_pairs(
    pairs: Iterable[tuple[Sentence, list[Annotation]]], seen: Seen | None = None
) -> dict[str, Any]:
    evaluation = Evaluation(seen)
    for gold_sentence, mwes in pairs:
        evaluation.add(gold_sentence.mwes or [], mwes, gold_sentence)
    return evaluation.to_dict()


def pair_sentences(
    gold: Iterable[Sentence], predicted: Iterable[Sentence]
) -> Iterator[tuple[Sentence, list[Annotation]]]:
    """Each gold sentence with the MWEs predicted for it. An unchecked one is passed over."""
    blind, annotated = None, False
    for number, (expected, found) in enumerate(zip_longest(gold, predicted), 1):
        if expected is None or found is None:
            side = "gold" if expected is None else "prediction"
            cause = f"sentence {number} has no counterpart: the {side} has {number - 1} sentences"
            raise (expected or found).error(cause)
        if expected.is_unchecked:
            continue
        if expected.mwes is None:
            raise expected.error("the gold sentence is blind: its MWEs are not annotated")
        # Some systems write `_` for "none", so only a file without any annotation is blind.
        blind, annotated = blind or found, annotated or found.mwes is not None or found.is_unchecked
        mwes = found.marked
        if len(found.words) != len(expected.words):
            # A prediction may leave out the empty nodes.
            spoken = expected.spoken_positions()
            if len(found.words) != len(spoken):
                cause = f"sentence {number} has {len(found.words)} words, but {len(spoken)} in gold"
                raise found.error(cause)
            mwes = [Annotation(tuple(spoken[i] for i in indices), cat) for indices, cat, _ in mwes]
        yield expected, mwes
    if blind and not annotated:
        raise blind.error("the prediction is blind: every MWE cell is `_`")


def _split(
    gold: Sequence[Annotation],
    predicted: Sequence[Annotation],
    names: Callable[[Annotation], Iterable[str]],
) -> dict[str, tuple[list[Annotation], list[Annotation]]]:
    """For each name, the gold and the predicted MWEs that `names` gives it to."""
    parts: dict[str, tuple[list[Annotation], list[Annotation]]] = defaultdict(lambda: ([], []))
    for side, mwes in enumerate((gold, predicted)):
        for mwe in mwes:
            for name in names(mwe):
                parts[name][side].append(mwe)
    return parts


def _count(
    gold: Sequence[Annotation], predicted: Sequence[Annotation], mwe: Tally, token: Tally | None
) -> None:
    expected, found = ({m.indices for m in side} for side in (gold, predicted))
    mwe.add(len(expected & found), len(found), len(expected))
    if token is not None:
        shared = best_overlap(list(expected), list(found))
        token.add(shared, sum(map(len, found)), sum(map(len, expected)))


def _lemmas(sentence: Sentence, mwe: Annotation) -> tuple[str, ...]:
    return tuple(sorted(sentence.words[i].lemma or sentence.words[i].form for i in mwe.indices))


def _stretch(sentence: Sentence, mwe: Annotation) -> tuple[str, ...]:
    return tuple(word.form for word in sentence.words[mwe.indices[0] : mwe.indices[-1] + 1])
