"""Logistic regression with prior weights and floors, which library versions do not have."""

import numpy
from scipy.optimize import Bounds, minimize
from scipy.sparse import csr_matrix
from scipy.special import expit as sigmoid

_PENALTY = 6.0


def fit_weights(
    values: csr_matrix,
    right: numpy.ndarray,
    prior: numpy.ndarray,
    penalty: float | numpy.ndarray = _PENALTY,
    *,
    importance: float | numpy.ndarray = 1.0,
    floors: numpy.ndarray | None = None,
    tolerance: float = 1e-5,
) -> numpy.ndarray:
    """The weights that minimize log loss + `penalty`/2 * their squared distance to `prior`.

    `penalty` may differ by feature and `importance` by row. No weight falls below its floor.
    """
    # Frequent and rare features differ a thousandfold in curvature; rescaling evens that out.
    scale = 1 / numpy.sqrt(penalty + 0.02 * numpy.asarray(values.power(2).sum(axis=0)).ravel())

    def loss(steps: numpy.ndarray) -> tuple[float, numpy.ndarray]:
        change = steps * scale
        logits, pull = values @ (prior + change), penalty * change
        log_loss = (importance * (numpy.logaddexp(0, logits) - logits * right)).sum()
        errors = importance * (sigmoid(logits) - right)
        return log_loss + pull @ change / 2, scale * (values.T @ errors + pull)

    best = minimize(
        loss,
        numpy.zeros(len(prior)),
        jac=True,
        method="L-BFGS-B",
        bounds=None if floors is None else Bounds((floors - prior) / scale),
        options={"maxiter": 150, "ftol": tolerance},
    )
    return prior + scale * best.x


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
