"""Fitting the selector on held-out predictions."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy

from spacy_mwe.evaluate.parseme import Tally
from spacy_mwe.identify.feature_rows import Weights
from spacy_mwe.identify.selector import Selector, choose
from spacy_mwe.identify.shapes import JOINED_VERB, Shape
from spacy_mwe.identify.statistics import NO_COUNTS
from spacy_mwe.lexicon.entry import Entry
from spacy_mwe.regression import calibrate, cross_validate, fit_weights, sigmoid
from spacy_mwe.training.candidates import CandidateTable, build_table
from spacy_mwe.training.held_out import HeldOut
from spacy_mwe.training.lexicon import LexiconBuilder
from spacy_mwe.training.parts import Part, split_into_parts

_THRESHOLDS = numpy.arange(0.15, 0.61, 0.025).round(3).tolist()
_BIAS = ("bias",)
# What to believe before any data. It decides when a corpus is too small to repeat its MWEs.
_PRIOR = {
    ("close", True, 1): 2.0,
    ("source", False, False): -2.0,
    ("source", True, True): 1.0,
    ("transformer",): 0.5,
}
_MIN_WEIGHT = 0.005
_SHAPE_COST = 0.06
_NEARLY = 0.7  # Of the threshold.
# If the corpus nests this share of its MWEs, a sure candidate may stand inside another.
_NESTED_SHARE, _NESTED_SCORES, _NEVER = 0.01, [0.7, 0.5, 0.0], 2.0


def add_selector(
    held_out: HeldOut,
    dictionary: Iterable[Entry] = (),
    *,
    learn_dev: bool = True,
    threshold: float | None = None,
    all_separable: bool = False,
) -> dict[str, float]:
    """Add a trained selector to the held-out run's pipeline. Returns its cross-validated scores.

    `all_separable` says that the corpus marks every separable verb.
    """
    examples = [*held_out.train, *(held_out.dev if learn_dev else ())]
    selector = held_out.nlp.add_pipe("mwe_selector")
    assert isinstance(selector, Selector)
    parts = split_into_parts(examples, held_out.seen)
    for part in parts:
        part.marks_all_separable = all_separable
    return fit_selector(selector, parts, dictionary, threshold)


def fit_selector(
    selector: Selector,
    parts: Sequence[Part],
    dictionary: Iterable[Entry] = (),
    threshold: float | None = None,
) -> dict[str, float]:
    """Give the selector its lexicon and weights. Returns its cross-validated scores.

    `dictionary` has further entries, which the selector learns how far to trust.
    Without a `threshold`, it takes the one that is best for F1.
    """
    builder = LexiconBuilder(selector.lang, parts, dictionary)
    table = build_table(parts, builder, [_BIAS, *_PRIOR])

    prior = Weights.by_feature(_PRIOR)[table.numbers].astype(float)
    logits = cross_validate(table.values, table.right, prior, table.parts % 5)
    # A teacher's labels are easier to predict than gold ones, and would inflate the scores.
    gold = table.is_gold
    slope, shift = calibrate(logits[gold], table.right[gold])
    chances = sigmoid(slope * logits + shift)
    options = _NESTED_SCORES if _nested_share(parts) >= _NESTED_SHARE else [_NEVER]
    thresholds = _THRESHOLDS if threshold is None else [threshold]
    tried = [(*_best_threshold(table, parts, chances, thresholds, n), n) for n in options]
    threshold, scores, nested_score = max(tried, key=lambda found: found[1]["f"])
    fitted = slope * fit_weights(table.values, table.right, prior)
    fitted += Weights.by_feature({_BIAS: shift})[table.numbers]
    kept = abs(fitted) > _MIN_WEIGHT

    weights = Weights(table.numbers[kept], fitted[kept])
    lexicon = builder.finish()
    cost = _SHAPE_COST if lexicon.statistics.is_rich else 0.0
    floors = _shape_floors(table, chances >= _NEARLY * threshold, cost)
    if parts[0].marks_all_separable:
        floors[JOINED_VERB] = NO_COUNTS.lift  # So that a verb which is new to us is always tried.
    lexicon.statistics.set_shape_floors(floors)
    selector.set_model(lexicon, weights, threshold, nested_score)
    return scores


def _shape_floors(
    table: CandidateTable, is_likely: numpy.ndarray, cost: float
) -> dict[Shape, float]:
    """Most candidates are a shape and no more. Only those like a likely one are worth the time.

    `cost` is what trying one is worth, in likely ones.
    """
    by_shape = defaultdict(list)
    for row, candidate in enumerate(table.candidates):
        if candidate.shape and candidate.is_only_a_shape:
            by_shape[candidate.shape].append((table.promises[row], is_likely[row]))
    floors = {}
    for shape, found in by_shape.items():
        promises, likely = zip(*sorted(found, reverse=True), strict=True)
        gains = (numpy.array(likely) - cost).cumsum()
        if gains.max() > 0:
            floors[shape] = promises[gains.argmax()]
    return floors


def _nested_share(parts: Sequence[Part]) -> float:
    """The share of the gold MWEs whose words are all in other MWEs too."""
    nested = total = 0
    for part in parts:
        mwes = part.scored_mwes()
        uses = Counter(i for words in mwes for i in words)
        nested += sum(all(uses[i] > 1 for i in words) for words in mwes)
        total += len(mwes)
    return nested / max(total, 1)


def _best_threshold(
    table: CandidateTable,
    parts: Sequence[Part],
    scores: numpy.ndarray,
    thresholds: Sequence[float],
    nested_score: float,
) -> tuple[float, dict[str, float]]:
    """The threshold that should be best for MWE-based F1, and its scores."""
    chosen, gold = [], 0
    for number, part in enumerate(parts):
        rows = ((table.parts == number) & table.is_scored).nonzero()[0].tolist()
        scored = [(scores[row], table.candidates[row]) for row in rows]
        found = choose(scored, thresholds[0], nested_score)
        chosen += [(score, candidate.words in part.mwes) for score, candidate in found]
        gold += len(part.scored_mwes())
    results = []
    for threshold in thresholds:
        kept = [right for score, right in chosen if score >= threshold]
        results.append(Tally(sum(kept), len(kept), gold).to_dict())
    # The curve is flat and ragged near its top, so its highest point is mostly chance. With
    # calibrated scores, the best threshold is half the best F1.
    half = max(result["f"] for result in results) / 2
    best = int(abs(numpy.array(thresholds) - half).argmin())
    return thresholds[best], results[best]
