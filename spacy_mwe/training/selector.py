"""Fitting the selector on held-out predictions."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy
from scipy.sparse import csr_matrix
from spacy.training import Example
from tqdm import tqdm

from spacy_mwe.evaluate.parseme import Tally
from spacy_mwe.identify.candidates import Candidate
from spacy_mwe.identify.features import Feature
from spacy_mwe.identify.labels import split_label
from spacy_mwe.identify.lexicon import Counts, Lexicon, count_sentence
from spacy_mwe.identify.matching import Keys
from spacy_mwe.identify.parse import Parse
from spacy_mwe.identify.selector import Selector, choose, describe_candidates
from spacy_mwe.identify.shapes import Words
from spacy_mwe.regression import calibrate, cross_validate, fit_weights, sigmoid
from spacy_mwe.training.held_out import HeldOut

# A sentence meets a lexicon of the other parts only, so it has unseen MWEs as new text does.
PARTS = 10
_THRESHOLDS = numpy.arange(0.15, 0.61, 0.025).round(3).tolist()
# What to believe before any data. It decides when a corpus is too small to repeat its MWEs.
_PRIOR: dict[Feature, float] = {
    ("close", True, 1): 2.0,
    ("source", False, False): -2.0,
    ("source", True, True): 1.0,
    ("transformer",): 0.5,
}


@dataclass
class Item:
    """An annotated sentence and its held-out parse."""

    predicted: Parse
    gold: Parse
    mwes: dict[Words, str]
    part: int
    is_copy: bool  # A surface copy teaches the weights, but must not be counted twice.
    is_silver: bool  # A teacher's labels teach the weights, but not their scale or threshold.

    @classmethod
    def from_example(cls, example: Example) -> "Item":
        reference = example.reference
        gold = Parse(reference)
        gold.deps = [split_label(dep)[0] for dep in gold.deps]
        mwes = {mwe.indices: mwe.category for mwe in reference._.mwes}
        part = reference.user_data["mwe_block"] % PARTS
        predicted = Parse(example.predicted)
        predicted.share_conjuncts()
        gold.share_conjuncts()
        origin = reference.user_data
        return cls(
            predicted, gold, mwes, part, origin["mwe_surface"], bool(origin.get("mwe_silver"))
        )

    @property
    def is_scored(self) -> bool:
        return not (self.is_copy or self.is_silver)


@dataclass
class Table:
    """A row for each candidate."""

    names: list[Feature]
    values: csr_matrix
    right: numpy.ndarray
    items: numpy.ndarray
    candidates: list[Candidate]


def add_selector(
    held_out: HeldOut, listed: Iterable[tuple[Keys, str]] = (), *, learn_dev: bool = True
) -> dict[str, float]:
    """Add a trained selector to the held-out run's pipeline. Returns its cross-validated scores.

    `listed` are the keys and dictionary forms of expressions known from a dictionary.
    """
    nlp, lang = held_out.nlp, held_out.nlp.lang or "xx"
    examples = [*held_out.train, *(held_out.dev if learn_dev else ())]
    items = [Item.from_example(example) for example in examples]
    counts, parts = count_items(lang, items, listed)
    table = build_table(lang, items, counts, parts)

    prior = numpy.array([_PRIOR.get(name, 0.0) for name in table.names])
    folds = numpy.array([item.part for item in items])[table.items] % 5
    logits = cross_validate(table.values, table.right, prior, folds)
    # A teacher's labels are easier to predict than gold ones, and would inflate the scores.
    gold = numpy.array([not item.is_silver for item in items])[table.items]
    slope, shift = calibrate(logits[gold], table.right[gold])
    threshold, scores = best_threshold(table, items, sigmoid(slope * logits + shift))
    fitted = slope * fit_weights(table.values, table.right, prior)
    fitted[table.names.index(("bias",))] += shift
    weights = {name: round(w, 4) for name, w in zip(table.names, fitted.tolist(), strict=True)}

    selector = nlp.add_pipe("mwe_selector")
    assert isinstance(selector, Selector)
    selector.set_model(counts, {n: w for n, w in weights.items() if abs(w) > 0.005}, threshold)
    return scores


def count_items(
    lang: str, items: Sequence[Item], listed: Iterable[tuple[Keys, str]]
) -> tuple[Counts, list[Counts]]:
    """The counts of the whole corpus, and those of each part."""
    originals = [item for item in items if not item.is_copy]
    parts: list[Counts] = [Counter() for _ in range(PARTS)]
    dictionary: Counts = Counter(("entry", keys, "listed", lemma) for keys, lemma in listed)
    for item in originals:
        parts[item.part].update(count_sentence(item.gold, item.predicted, item.mwes))
    lexicon = Lexicon(lang, sum(parts, dictionary))
    for item in originals:
        parts[item.part].update(lexicon.count_matches(item.predicted, item.mwes))
    return sum(parts, dictionary), parts


def build_table(lang: str, items: Sequence[Item], counts: Counts, parts: list[Counts]) -> Table:
    columns: dict[Feature, int] = {name: i for i, name in enumerate([("bias",), *_PRIOR])}
    indices: list[int] = []
    values: list[float] = []
    ends, right, owners, candidates = [0], [], [], []
    for part in tqdm(range(PARTS), desc="Selector", unit="part", mininterval=1):
        lexicon = Lexicon(lang, counts - parts[part])
        for number, item in enumerate(items):
            if item.part != part:
                continue
            for candidate, row in describe_candidates(item.predicted, lexicon):
                indices += [columns.setdefault(name, len(columns)) for name in row]
                values += row.values()
                ends.append(len(indices))
                right.append(candidate.words in item.mwes)
                owners.append(number)
                candidates.append(candidate)
    matrix = csr_matrix((values, indices, ends), shape=(len(right), len(columns)))
    return Table(list(columns), matrix, numpy.array(right), numpy.array(owners, int), candidates)


def best_threshold(
    table: Table, items: Sequence[Item], scores: numpy.ndarray
) -> tuple[float, dict[str, float]]:
    """The threshold with the best MWE-based F1, and that score."""
    by_item: dict[int, list[tuple[float, Candidate]]] = {}
    for row in (scores >= _THRESHOLDS[0]).nonzero()[0].tolist():
        by_item.setdefault(table.items[row], []).append((scores[row], table.candidates[row]))
    chosen = [
        (score, candidate.words in items[number].mwes)
        for number, scored in by_item.items()
        if items[number].is_scored
        for score, candidate in choose(scored, 0)
    ]
    gold = sum(len(item.mwes) for item in items if item.is_scored)
    results = []
    for threshold in _THRESHOLDS:
        kept = [right for score, right in chosen if score >= threshold]
        results.append(Tally(sum(kept), len(kept), gold).to_dict())
    # The curve is ragged on a small corpus, so each point is judged with its neighbours.
    f1 = numpy.pad([result["f"] for result in results], 2, mode="edge")
    best = int(numpy.convolve(f1, numpy.ones(5), "valid").argmax())
    return _THRESHOLDS[best], results[best]
