"""The `mwe_selector` component: it weighs every candidate in context, and keeps the likely ones."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from math import exp
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from spacy_mwe.component import Component
from spacy_mwe.doc.mwe import set_mwes
from spacy_mwe.errors import InputError
from spacy_mwe.identify.candidates import PROPOSALS_KEY, Candidate, find_candidates, proposals
from spacy_mwe.identify.features import Feature, features
from spacy_mwe.identify.lexicon import Counts, Lexicon
from spacy_mwe.identify.parse import Parse

# Corpora do nest MWEs, so a candidate this sure stands even inside or around a better one.
_NESTED_SCORE = 0.7


class Selector(Component):
    """Replaces the Doc's MWEs with the candidates whose probability reaches `threshold`.

    A `threshold` of None stands for the one that gave the best F1 in training.
    """

    def __init__(
        self, lang: str, name: str, threshold: float | None, scorer: Callable | None = None
    ) -> None:
        super().__init__(name, scorer)
        self.lang = lang
        self.set_threshold(threshold)
        self.set_model(Counter(), {}, 0.5)

    def set_threshold(self, threshold: float | None) -> None:
        if threshold is not None and not 0 <= threshold <= 1:
            raise InputError(f"threshold must be between 0 and 1, not {threshold}")
        self.threshold = threshold

    def set_model(self, counts: Counts, weights: dict[Feature, float], threshold: float) -> None:
        self.lexicon = Lexicon(self.lang, counts)
        self._counts = list(self.lexicon.needed(counts))
        self.weights, self.trained_threshold = weights, threshold

    def __call__(self, doc: Doc) -> Doc:
        if not self.weights:
            raise InputError(f"'{self.name}' is untrained; `spacy-mwe train` builds a trained one")
        parse, weight = Parse(doc), self.weights.get
        parse.require_syntax(self.name)
        parse.share_conjuncts()
        threshold = self.trained_threshold if self.threshold is None else self.threshold
        scored = [
            (probability(sum([weight(name, 0.0) * x for name, x in values.items()])), candidate)
            for candidate, values in describe_candidates(parse, self.lexicon)
        ]
        doc.user_data.pop(PROPOSALS_KEY, None)
        set_mwes(
            doc,
            [
                parse.make_mwe(
                    c.words, c.category(parse, self.lexicon), c.lemma(parse, self.lexicon), score
                )
                for score, c in choose(scored, threshold)
            ],
        )
        return doc

    def dump_state(self) -> dict[str, Any]:
        return {
            "counts": self._counts,
            "weights": list(self.weights.items()),
            "threshold": self.trained_threshold,
        }

    def load_state(self, state: dict[str, Any]) -> None:
        self.set_model(Counter(dict(state["counts"])), dict(state["weights"]), state["threshold"])


def describe_candidates(
    parse: Parse, lexicon: Lexicon
) -> Iterator[tuple[Candidate, dict[Feature, float]]]:
    """Every candidate in the Doc, with its features."""
    sentences = list(parse.sentences())
    proposed: list[list[Candidate]] = [[] for _ in sentences]
    for found in proposals(parse):
        proposed[bisect_right(sentences, found.words[0], key=lambda s: s.start) - 1].append(found)
    for sentence, own in zip(sentences, proposed, strict=True):
        candidates = find_candidates(parse, sentence, lexicon, own)
        by_word: dict[int, list[Candidate]] = defaultdict(list)
        for candidate in candidates:
            for i in (
                candidate.words if candidate.decoded or candidate.entry or candidate.chance else ()
            ):
                by_word[i].append(candidate)
        for candidate in candidates:
            rivals = [c for i in candidate.words for c in by_word.get(i, ()) if c is not candidate]
            yield candidate, features(parse, candidate, rivals, lexicon)


def probability(logit: float) -> float:
    return 1 / (1 + exp(-max(logit, -30.0)))


def choose(
    scored: Iterable[tuple[float, Candidate]], threshold: float
) -> list[tuple[float, Candidate]]:
    """The candidates that reach the threshold, less those that a better one rules out."""
    chosen = []
    by_word: dict[int, list[Candidate]] = defaultdict(list)
    for score, candidate in sorted((p for p in scored if p[0] >= threshold), key=lambda p: -p[0]):
        if not _is_ruled_out(candidate, score, [c for i in candidate.words for c in by_word[i]]):
            chosen.append((score, candidate))
            for i in candidate.words:
                by_word[i].append(candidate)
    return chosen


def _is_ruled_out(candidate: Candidate, score: float, better: Sequence[Candidate]) -> bool:
    """MWEs may share a word, but are seldom variants of one another."""
    words = set(candidate.words)
    shared = ((len(words.intersection(c.words)), len(c.words)) for c in better)
    return score < _NESTED_SCORE and any(n > 1 or n in (len(words), size) for n, size in shared)


@Language.factory(
    "mwe_selector",
    default_config={"threshold": None, "scorer": {"@scorers": "spacy_mwe.mwe_scorer.v1"}},
    assigns=["doc._.mwes", "doc.spans"],
    requires=["token.lemma", "token.dep", "token.head"],
    default_score_weights={"mwe_f": 1.0, "mwe_p": 0.0, "mwe_r": 0.0},
)
def make_selector(
    nlp: Language, name: str, threshold: float | None, scorer: Callable | None
) -> Selector:
    return Selector(nlp.lang or "xx", name, threshold, scorer)
