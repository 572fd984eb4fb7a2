"""Fitting the ranking's weights to a list of known expressions."""

import zlib

import numpy as np
import polars as pl
from scipy.sparse import csr_matrix

from spacy_mwe import regression
from spacy_mwe.association.evidence import EVIDENCE_OF, FEATURES, PAIR_EVIDENCE
from spacy_mwe.association.measures import DEFAULT
from spacy_mwe.association.ranking import GROUP, feature_matrix, hold_back_doubtful
from spacy_mwe.association.weights import Weights
from spacy_mwe.errors import InputError

MIN_KNOWN = 10
FOLDS = 10
RIDGE = 10.0
# No sign of fixedness may count against a pair, or for nothing, whatever one list suggests.
# This is the least weight of each, for a standard deviation.
FLOOR = 0.04
# An unlisted pair is only probably no expression, and a rejected one surely.
REJECTED_WEIGHT = 5.0


def fit_weights(evidence: pl.DataFrame, known: np.ndarray, rejected: np.ndarray) -> Weights:
    """Logistic regression of being known on the evidence. The masks have an item a row.

    Each group of relations that has enough known pairs gets weights of its own.
    """
    features = feature_matrix(evidence)
    weights = {}
    for group, rows in _groups(evidence, known).items():
        fitted, _ = regress(features[rows], known[rows], rejected[rows])
        weights[group] = {name: fitted.item(FEATURES.index(name)) for name in EVIDENCE_OF[group]}
    return weights


def cross_validate(evidence: pl.DataFrame, known: np.ndarray, rejected: np.ndarray) -> np.ndarray:
    """Each pair's score under weights that were fitted without any pair of its verb.

    Relations with too few known pairs to fit keep the score that they have.
    """
    features, score = feature_matrix(evidence), evidence[DEFAULT].to_numpy().copy()
    folds = np.array([zlib.crc32(verb.encode()) % FOLDS for verb in evidence["verb"]])
    for rows in _groups(evidence, known).values():
        if len(np.unique(folds[rows & known])) < 2:
            raise InputError("refitting needs known pairs of more different verbs")
        for fold in np.unique(folds[rows]):
            held, rest = rows & (folds == fold), rows & (folds != fold)
            weights, _ = regress(features[rest], known[rest], rejected[rest])
            score[held] = features[held] @ weights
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


def regress(
    features: np.ndarray, known: np.ndarray, rejected: np.ndarray
) -> tuple[np.ndarray, float]:
    """The features' weights and the intercept. The penalty is on standardized features."""
    mean, spread = features.mean(axis=0), features.std(axis=0)
    scale = np.divide(1, spread, out=np.zeros_like(spread), where=spread > 1e-6)
    values = np.column_stack([(features - mean) * scale, np.ones(len(features))])
    floors = [FLOOR if name in PAIR_EVIDENCE else -np.inf for name in FEATURES]
    best = regression.fit_weights(
        csr_matrix(values),
        known,
        prior=np.zeros(values.shape[1]),
        penalty=np.append(np.full(len(FEATURES), RIDGE), 0),
        importance=np.where(rejected, REJECTED_WEIGHT, 1.0),
        floors=np.append(floors, -np.inf),
        tolerance=1e-9,
    )
    weights = best[:-1] * scale
    return weights, best[-1] - mean @ weights
