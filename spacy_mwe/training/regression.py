"""Logistic regression that shrinks towards prior weights, which library versions cannot do."""

import numpy
from scipy.optimize import minimize
from scipy.sparse import csr_matrix
from scipy.special import expit as sigmoid

_PENALTY = 6.0


def fit_weights(
    values: csr_matrix, right: numpy.ndarray, prior: numpy.ndarray, penalty: float = _PENALTY
) -> numpy.ndarray:
    """The weights that minimize log loss + `penalty`/2 * their squared distance to `prior`."""
    # Frequent and rare features differ a thousandfold in curvature; rescaling evens that out.
    scale = 1 / numpy.sqrt(penalty + 0.02 * numpy.asarray(values.power(2).sum(axis=0)).ravel())

    def loss(steps: numpy.ndarray) -> tuple[float, numpy.ndarray]:
        change = steps * scale
        logits = values @ (prior + change)
        value = numpy.logaddexp(0, logits).sum() - logits @ right + penalty / 2 * change @ change
        return value, scale * (values.T @ (sigmoid(logits) - right) + penalty * change)

    options = {"maxiter": 150, "ftol": 1e-5}
    start = numpy.zeros(len(prior))
    return prior + scale * minimize(loss, start, jac=True, method="L-BFGS-B", options=options).x


def cross_validate(
    values: csr_matrix, right: numpy.ndarray, prior: numpy.ndarray, folds: numpy.ndarray
) -> numpy.ndarray:
    """Each row's logit by a model of the other folds."""
    logits = numpy.zeros(len(right))
    for fold in numpy.unique(folds):
        out = folds == fold
        logits[out] = values[out] @ fit_weights(values[~out], right[~out], prior)
    return logits


def calibrate(logits: numpy.ndarray, right: numpy.ndarray) -> tuple[float, float]:
    """The slope and shift that turn held-out logits into true odds."""
    line = csr_matrix(numpy.stack([logits, numpy.ones(len(logits))], axis=1))
    slope, shift = fit_weights(line, right, numpy.array([1.0, 0.0]), penalty=10.0).tolist()
    return slope, shift
