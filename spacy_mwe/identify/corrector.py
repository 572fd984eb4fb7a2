"""The `mwe_corrector` component: a user's corrections, applied to what a pipeline has found.

It is a selector of the MWEs that the pipeline missed. Beside that, it has weights that raise or
lower single expressions. An expression that the user's corpus never showed keeps its score.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy
from spacy.language import Language

from spacy_mwe.doc.categories import Categories
from spacy_mwe.doc.parse import Parse, Words
from spacy_mwe.doc.records import Record, read_records, write_records
from spacy_mwe.identify.candidates import Candidate
from spacy_mwe.identify.feature_rows import Features, Templates, Weights, compute, probabilities
from spacy_mwe.identify.selector import Selector, are_variants, choose

# Each names an expression, so that correcting one changes no other.
CORRECTIONS = Templates(
    "is_new lemma rival category forms gap before after",
    "has_rival",
    """
    rival: is_new lemma rival * has_rival
    expression: is_new lemma
    category: is_new lemma category
    forms: is_new lemma forms gap
    before: is_new lemma before
    after: is_new lemma after
    between: is_new lemma before after
    """,
)
# Of two readings of the same words, one starts with its log odds this much lower.
_HANDICAP = 6.0
# A corrected find starts from a score within these, or one correction would not reach surer uses.
_LEAST_SURE, _SUREST = 0.001, 0.9


class Find(NamedTuple):
    """An MWE of the pipeline's, which has a `record`; or a `candidate` of the corrector's own."""

    words: Words
    lemma: str
    score: float
    record: Record | None = None
    candidate: Candidate | None = None
    rival: str = ""  # The lemma of the other side's reading of these words.
    is_handicapped: bool = False


class Corrector(Selector):
    """Drops, relabels and adds to the Doc's MWEs, as `train --base` has taught it."""

    format_version = 1  # It holds a selector's state, so a new version of that is one of this.

    def __init__(self, *args: Any) -> None:
        self.corrections = Weights.by_feature({})
        self.earlier_labels: Sequence[str] = ()
        self.relabelled: dict[tuple[str, str], str] = {}  # By lemma and earlier category.
        super().__init__(*args)

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(sorted({*super().labels, *self.earlier_labels, *self.relabelled.values()}))

    def select(self, parse: Parse, threshold: float) -> Iterator[tuple[int, Record]]:
        if not (finds := self.take_finds(parse)):
            return
        shifts = self.corrections.logits(describe_finds(parse, finds))
        scores = probabilities(log_odds(finds) + shifts)
        own = []
        for find, shift, score in zip(finds, shifts.tolist(), scores, strict=True):
            score = score if shift or find.is_handicapped else find.score
            if find.candidate:
                own.append((score, find.candidate))
            # The pipeline's own threshold may be lower than ours.
            elif (record := find.record) and score >= min(threshold, record.score):
                category = self.relabelled.get((record.lemma, record.category), record.category)
                number, _ = parse.locate(find.words)
                yield number, record._replace(score=score, category=category)
        for score, candidate in choose(own, threshold, self.nested_score):
            yield self._record(parse, candidate, score)

    def take_finds(self, parse: Parse) -> list[Find]:
        """The MWEs, which it takes off the Docs, and its own candidates on other words."""
        earlier = {}
        for number, doc in enumerate(parse.docs):
            for record in read_records(doc):
                if words := parse.words_at(number, record.indices):
                    earlier[words] = Find(words, record.lemma, record.score, record)
            write_records(doc, [])
        own = [
            Find(found.words, found.known.entry.lemma if found.known else "", score, None, found)
            for score, found in self.score_candidates(parse)
            if found.words not in earlier
        ]
        likely = [find for find in own if find.lemma and find.score >= self.trained_threshold]
        return [*_with_rivals(earlier.values(), likely), *_with_rivals(own, earlier.values())]

    def dump_state(self) -> dict[str, Any]:
        return {
            "selector": super().dump_state(),
            "corrections": self.corrections.to_dict(),
            "earlier_labels": list(self.earlier_labels),
            "relabelled": sorted(self.relabelled.items()),
        }

    def load_state(self, state: dict[str, Any]) -> None:
        self.corrections = Weights.from_dict(state["corrections"])
        self.earlier_labels, self.relabelled = state["earlier_labels"], dict(state["relabelled"])
        super().load_state(state["selector"])


def _with_rivals(finds: Iterable[Find], others: Iterable[Find]) -> Iterator[Find]:
    """The pipeline's reading is preferred, unless an expression of the user's contains it."""
    by_word = defaultdict(list)
    for other in others:
        for i in other.words:
            by_word[i].append(other)
    for find in finds:
        rivals = (o for i in find.words for o in by_word[i] if are_variants(find.words, o.words))
        if rival := max(rivals, key=lambda other: len(other.words), default=None):
            earlier, own = (find, rival) if find.record else (rival, find)
            loser = earlier if own.lemma and set(own.words) > set(earlier.words) else own
            find = find._replace(rival=rival.lemma, is_handicapped=loser is find)
        yield find


def log_odds(finds: Sequence[Find]) -> numpy.ndarray:
    """What each find starts from, before the corrections."""
    scores = numpy.array([find.score for find in finds]).clip(_LEAST_SURE, _SUREST)
    return numpy.log(scores / (1 - scores)) - [_HANDICAP * find.is_handicapped for find in finds]


def describe_finds(parse: Parse, finds: Sequence[Find]) -> Features:
    """A feature for each template of `CORRECTIONS`, find by find."""
    forms, rows = parse.forms, []
    for number, (words, lemma, _, record, _, rival, _) in enumerate(finds):
        first, last = words[0], words[-1]
        rows.append((
            number, not record, lemma, rival, record and record.category,
            tuple([forms[i] for i in words]), last + 1 - first - len(words),
            forms[first - 1], forms[last + 1], bool(rival),
        ))  # fmt: skip
    return compute([(CORRECTIONS, rows)])


@Language.factory(
    "mwe_corrector",
    default_config={
        "threshold": None,
        "categories": None,
        "scorer": {"@scorers": "spacy_mwe.mwe_scorer.v1"},
    },
    assigns=["doc._.mwes", "doc.spans"],
    requires=["doc._.mwes", "token.dep", "token.head"],
    default_score_weights={"mwe_f": 1.0, "mwe_p": 0.0, "mwe_r": 0.0},
)
def make_corrector(
    nlp: Language,
    name: str,
    threshold: float | None,
    categories: Categories,
    scorer: Callable | None,
) -> Corrector:
    return Corrector(nlp.lang or "xx", name, threshold, categories, scorer)
