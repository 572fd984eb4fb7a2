"""Fitting the ranking's weights to a list of known expressions."""

import zlib

import numpy as np
import polars as pl
from scipy.optimize import minimize
from scipy.special import expit

from spacy_mwe.association.evidence import PAIR_EVIDENCE
from spacy_mwe.association.ranking import FEATURES, Weights, feature_matrix, hold_back_doubtful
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
    """Logistic regression of being known on the evidence. The masks have an item a row."""
    if known.sum() < MIN_KNOWN:
        raise InputError(
            f"refitting needs {MIN_KNOWN} known pairs that occur in the corpus; {known.sum()} do"
        )
    weights, _ = _regress(feature_matrix(evidence), known, rejected)
    return dict(zip(FEATURES, weights.tolist(), strict=True))


def cross_validate(evidence: pl.DataFrame, known: np.ndarray, rejected: np.ndarray) -> np.ndarray:
    """Each pair's score under weights that were fitted without any pair of its verb."""
    features = feature_matrix(evidence)
    folds = np.array([zlib.crc32(verb.encode()) % FOLDS for verb in evidence["verb"]])
    if len(np.unique(folds[known])) < 2:
        raise InputError("refitting needs known pairs of more different verbs")
    score = np.zeros(evidence.height)
    for fold in np.unique(folds):
        held = folds == fold
        weights, intercept = _regress(features[~held], known[~held], rejected[~held])
        score[held] = features[held] @ weights + intercept
    return hold_back_doubtful(evidence, score)


def _regress(
    features: np.ndarray, known: np.ndarray, rejected: np.ndarray
) -> tuple[np.ndarray, float]:
    """scikit-learn's regression has no bounds on the weights, so this minimizes its loss."""
    mean, spread = features.mean(axis=0), features.std(axis=0)
    scale = np.divide(1, spread, out=np.zeros_like(spread), where=spread > 1e-6)
    x = (features - mean) * scale
    importance = np.where(rejected, REJECTED_WEIGHT, 1.0)

    def loss(parameters: np.ndarray) -> tuple[float, np.ndarray]:
        intercept, weights = parameters[0], parameters[1:]
        logit = x @ weights + intercept
        error = importance * (expit(logit) - known)
        value = (
            importance @ (np.logaddexp(0, logit) - known * logit) + RIDGE / 2 * weights @ weights
        )
        return value, np.append(error.sum(), error @ x + RIDGE * weights)

    bounds = [
        (None, None),
        *((FLOOR if name in PAIR_EVIDENCE else None, None) for name in FEATURES),
    ]
    start = np.append(np.log(known.mean()), np.full(len(FEATURES), FLOOR))
    best = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds).x
    weights = best[1:] * scale
    return weights, best[0] - mean @ weights
