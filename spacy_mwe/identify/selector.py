"""The `mwe_selector` component: it weighs every candidate in context, and keeps the likely ones."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from spacy_mwe.doc.categories import Categories, choose_categories
from spacy_mwe.doc.parse import Parse, Words
from spacy_mwe.doc.records import NO_DATA, Record, write_records
from spacy_mwe.errors import InputError
from spacy_mwe.identify.batches import BatchComponent
from spacy_mwe.identify.candidates import PROPOSALS_KEY, Candidate, find_candidates
from spacy_mwe.identify.feature_rows import Weights, probabilities
from spacy_mwe.identify.features import describe
from spacy_mwe.identify.lexicon import Lexicon
from spacy_mwe.identify.migration import from_version_1
from spacy_mwe.identify.statistics import Statistics
from spacy_mwe.lexicon.index import Index

# Their features take 2 kB each, which a book as one Doc should not need all at once.
_CANDIDATES_AT_A_TIME = 2000
Scored = tuple[float, Candidate]


class Selector(BatchComponent):
    """Replaces the Doc's MWEs with the candidates whose probability reaches `threshold`.

    A `threshold` of None stands for the one that training chose.
    """

    format_version = 2

    def __init__(
        self,
        lang: str,
        name: str,
        threshold: float | None = None,
        categories: Categories = None,
        scorer: Callable | None = None,
    ) -> None:
        super().__init__(name, scorer)
        self.lang, self.categories = lang, categories
        self.set_threshold(threshold)
        self.set_model(Lexicon(Index(lang), Statistics({})), Weights.by_feature({}), 0.5, 1.0)

    @property
    def labels(self) -> tuple[str, ...]:
        """The categories that it can give."""
        return tuple(sorted({*self.lexicon.statistics.categories, *self.lexicon.index.categories}))

    def set_threshold(self, threshold: float | None) -> None:
        if threshold is not None and not 0 <= threshold <= 1:
            raise InputError(f"threshold must be between 0 and 1, not {threshold}")
        self.threshold = threshold

    def set_categories(self, categories: Categories) -> None:
        """Keep only these; None keeps all."""
        self._kept = choose_categories(categories, self.labels) if self.weights else None
        self.categories = categories

    def set_model(
        self, lexicon: Lexicon, weights: Weights, threshold: float, nested_score: float
    ) -> None:
        """A candidate that reaches `nested_score` stands even inside or around a better one."""
        self.lexicon, self.weights = lexicon, weights
        self.trained_threshold, self.nested_score = threshold, nested_score
        self.set_categories(self.categories)

    def annotate(self, docs: Sequence[Doc]) -> None:
        if not self.weights:
            raise InputError(f"'{self.name}' is untrained; `spacy-mwe train` builds a trained one")
        parse = Parse(docs)
        parse.require_parse(self.name)
        parse.share_conjuncts()
        threshold = self.trained_threshold if self.threshold is None else self.threshold
        records: list[list[Record]] = [[] for _ in docs]
        for number, record in self.select(parse, threshold):
            if self._kept is None or record.category in self._kept:
                records[number].append(record)
        for doc, own_records in zip(docs, records, strict=True):
            doc.user_data.pop(PROPOSALS_KEY, None)
            write_records(doc, own_records)

    def select(self, parse: Parse, threshold: float) -> Iterator[tuple[int, Record]]:
        """The MWEs, each with the number of its Doc."""
        for score, found in choose(self.score_candidates(parse), threshold, self.nested_score):
            yield self._record(parse, found, score)

    def _record(self, parse: Parse, found: Candidate, score: float) -> tuple[int, Record]:
        category = found.category(parse, self.lexicon)
        entry = found.listed.entry if found.listed else None
        own = (entry.id, entry.data or NO_DATA) if entry else ()
        lemma = found.lemma(parse, self.lexicon, category)
        return parse.record(found.words, category, lemma, score, *own)

    def score_candidates(self, parse: Parse) -> Iterable[Scored]:
        for group in _apart(find_candidates(parse, self.lexicon)):
            logits = self.weights.logits(describe(parse, group, self.lexicon))
            yield from zip(probabilities(logits), group, strict=True)

    def dump_state(self) -> dict[str, Any]:
        return {
            "index": self.lexicon.index.to_dict(),
            "statistics": self.lexicon.statistics.to_dict(),
            "weights": self.weights.to_dict(),
            "threshold": self.trained_threshold,
            "nested_score": self.nested_score,
        }

    def load_state(self, state: dict[str, Any]) -> None:
        if "counts" in state:
            state = from_version_1(state, self.lang)
        lexicon = Lexicon(Index(self.lang, state["index"]), Statistics(state["statistics"]))
        weights = Weights.from_dict(state["weights"])
        self.set_model(lexicon, weights, state["threshold"], state["nested_score"])


def _apart(candidates: list[Candidate]) -> Iterable[list[Candidate]]:
    """Groups of candidates in text order, cut where none overlaps with one of the next group."""
    start = reach = 0
    for end, candidate in enumerate(candidates):
        if end - start >= _CANDIDATES_AT_A_TIME and candidate.words[0] > reach:
            yield candidates[start:end]
            start = end
        reach = max(reach, candidate.words[-1])
    if candidates:
        yield candidates[start:]


def choose(scored: Iterable[Scored], threshold: float, nested_score: float) -> list[Scored]:
    """The candidates that reach the threshold, less those that a better one rules out."""
    chosen = []
    by_word: dict[int, list[Words]] = defaultdict(list)
    for score, candidate in sorted((p for p in scored if p[0] >= threshold), key=lambda p: -p[0]):
        better = (other for i in candidate.words for other in by_word[i])
        if score >= nested_score or not any(are_variants(candidate.words, b) for b in better):
            chosen.append((score, candidate))
            for i in candidate.words:
                by_word[i].append(candidate.words)
    return chosen


def are_variants(one: Words, other: Words) -> bool:
    """Two MWEs may share one word. With more in common, they are two readings of one."""
    shared = len(set(one).intersection(other))
    return shared > 1 or shared in (len(one), len(other))


@Language.factory(
    "mwe_selector",
    default_config={
        "threshold": None,
        "categories": None,
        "scorer": {"@scorers": "spacy_mwe.mwe_scorer.v1"},
    },
    assigns=["doc._.mwes", "doc.spans"],
    requires=["token.lemma", "token.dep", "token.head"],
    default_score_weights={"mwe_f": 1.0, "mwe_p": 0.0, "mwe_r": 0.0},
)
def make_selector(
    nlp: Language,
    name: str,
    threshold: float | None,
    categories: Categories,
    scorer: Callable | None,
) -> Selector:
    return Selector(nlp.lang or "xx", name, threshold, categories, scorer)
