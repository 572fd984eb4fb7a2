"""Fitting the ranking's weights to a list of known expressions."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import csr_matrix

from spacy_mwe import regression
from spacy_mwe.association.features import EVIDENCE_OF, FEATURES, PAIR_EVIDENCE
from spacy_mwe.association.measures import DEFAULT
from spacy_mwe.association.ranking import GROUP, feature_matrix, hold_back_doubtful
from spacy_mwe.association.weights import Weights
from spacy_mwe.errors import InputError

MIN_KNOWN = 10
FOLDS = 10
ENOUGH_PLAIN = 10_000
RIDGE = 10.0
# No sign of fixedness may count against a pair, or for nothing, whatever one list suggests.
# This is the least weight of each, for a standard deviation.
FLOOR = 0.04
# An unlisted pair is only probably no expression, and a rejected one surely.
REJECTED_WEIGHT = 5.0


class Judged(NamedTuple):
    """Pairs as a regression needs them. Each array has an item a pair."""

    features: np.ndarray
    known: np.ndarray
    importance: np.ndarray

    @classmethod
    def of(cls, evidence: pl.DataFrame, known: np.ndarray, rejected: np.ndarray) -> "Judged":
        importance = np.where(rejected, REJECTED_WEIGHT, 1.0)
        # Most pairs are unlisted and seen once. Of many, some can stand for the rest.
        plain = ((evidence["count"] == 1).to_numpy() & ~known & ~rejected).nonzero()[0]
        step = len(plain) // ENOUGH_PLAIN + 1
        importance[plain] = step * (np.arange(len(plain)) % step == 0)
        return cls(feature_matrix(evidence), known, importance)

    def some(self, rows: np.ndarray) -> "Judged":
        return Judged(*(array[rows] for array in self))


def fit_weights(evidence: pl.DataFrame, known: np.ndarray, rejected: np.ndarray) -> Weights:
    """Logistic regression of being known on the evidence. The masks have an item a row.

    Each group of relations that has enough known pairs gets weights of its own.
    """
    judged = Judged.of(evidence, known, rejected)
    groups = _groups(evidence, known)
    return {group: regress([judged.some(rows)], group) for group, rows in groups.items()}


def cross_validate(evidence: pl.DataFrame, known: np.ndarray, rejected: np.ndarray) -> np.ndarray:
    """Each pair's score under weights that were fitted without any pair of its verb.

    Relations with too few known pairs to fit keep the score that they have.
    """
    judged, score = Judged.of(evidence, known, rejected), evidence[DEFAULT].to_numpy().copy()
    folds = np.array([zlib.crc32(verb.encode()) % FOLDS for verb in evidence["verb"]])
    for group, rows in _groups(evidence, known).items():
        if len(np.unique(folds[rows & known])) < 2:
            raise InputError("refitting needs known pairs of more different verbs")
        for fold in np.unique(folds[rows]):
            held = rows & (folds == fold)
            weights = regress([judged.some(rows & ~held)], group)
            score[held] = judged.features[held] @ [weights.get(name, 0) for name in FEATURES]
    return hold_back_doubtful(evidence, score)


def _groups(evidence: pl.DataFrame, known: np.ndarray) -> dict[str, np.ndarray]:
    groups = evidence.select(GROUP).to_series()
    masks = {group: (groups == group).to_numpy() for group in EVIDENCE_OF}
    most = max(known[rows].sum() for rows in masks.values())
    if most < MIN_KNOWN:
        raise InputError(
            f"refitting needs {MIN_KNOWN} known pairs that occur in the corpus; {most} do"
        )
    return {group: rows for group, rows in masks.items() if known[rows].sum() >= MIN_KNOWN}


def regress(lists: Sequence[Judged], group: str) -> dict[str, float]:
    """One group's weights for all the lists. The penalty is on standardized features.

    Each list has its own intercept, as one is more complete than another.
    """
    names = EVIDENCE_OF[group]
    lists = [judged.some(judged.importance > 0) for judged in lists]
    features, known, importance = map(np.concatenate, zip(*lists, strict=True))
    features = features[:, [FEATURES.index(name) for name in names]]
    centred = features - np.average(features, axis=0, weights=importance)
    spread = np.sqrt(np.average(centred**2, axis=0, weights=importance))
    scale = np.divide(1, spread, out=np.zeros_like(spread), where=spread > 1e-6)
    intercepts = np.eye(len(lists)).repeat([len(judged.known) for judged in lists], axis=0)
    floors = [FLOOR if name in PAIR_EVIDENCE else -np.inf for name in names]
    best = regression.fit_weights(
        csr_matrix(np.hstack([centred * scale, intercepts])),
        known,
        prior=np.zeros(len(names) + len(lists)),
        penalty=np.array([RIDGE] * len(names) + [0] * len(lists)),
        importance=importance,
        floors=np.array(floors + [-np.inf] * len(lists)),
        tolerance=1e-7,
    )
    return dict(zip(names, (best[: len(names)] * scale).tolist(), strict=True))
