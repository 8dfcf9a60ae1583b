"""SVM on samples: scale the problem, guess, pivot to the exact optimum, and centre the intercept."""

import numpy as np

from ..arrays import Array
from ..rules import LinearRule, Status
from .batch import Batch
from .interior import interior_point
from .linalg import add_diagonal, solve_positive
from .pivoting import Problem, pivot

# κ = 0 means the limit. The optimum stops moving below some positive κ, and this one is below any that matters.
INFINITESIMAL = 1e-100
# With more features than this, an interior-point guess saves more pivots than it costs.
MANY_FEATURES = 6


def hinge(batch: Batch, kappa: Array, targets: Array | None = None) -> LinearRule:
    """The minimum of κ‖w‖²/2 + mean (target − M)₊, or its limit as κ → 0⁺. Targets (B, N) are 1 by default."""
    targets = np.ones_like(batch.y) if targets is None else targets
    # One unit for all features keeps ‖w‖ Euclidean. QR is most accurate with the largest features first.
    unit = batch.scale.max(-1)
    order = np.argsort(-batch.scale.max(0), kind="stable")
    stretch = batch.scale[:, order] / unit[:, None]
    signed = batch.signed[:, [*order, -1]]
    signed[:, :-1] *= stretch[..., None]

    # Past this κ the band holds a whole class, and w only shrinks, as 1/κ.
    ceiling = 4 * np.einsum("bdn,bdn->bn", signed, signed).max(-1)
    with np.errstate(over="ignore"):
        wanted = np.maximum(kappa / unit / unit, INFINITESIMAL)
    solved = np.minimum(wanted, ceiling)

    penalty = batch.penalty(solved * unit * unit)
    if len(order) > MANY_FEATURES:
        theta, on_margin = interior_point(batch.signed, batch.weights, targets, penalty)
    else:
        theta, on_margin = _guess(batch, penalty), None
    theta = np.column_stack([theta[:, order] / stretch, theta[:, -1]])
    problem = Problem(signed, batch.weights, targets, solved, (batch.round_off[:, order] * stretch).T, stretch.T)
    sorted_w, converged = pivot(problem, theta, on_margin)

    w = np.empty_like(sorted_w)
    w[:, order] = sorted_w * (solved / wanted / unit)[:, None]
    kinks = batch.y * targets - np.vecmat(w * batch.scale, batch.z)
    return batch.rule(w, _middle_intercept(kinks, batch), ~converged * int(Status.UNCONVERGED))


def _guess(batch: Batch, penalty: Array) -> Array:
    """Least squares, stretched as the hinge tends to stretch it."""
    positive, negative = batch.shares.T
    damping = 1e-6 * (1 + np.einsum("bii->bi", batch.covariance))
    pull = 2 * (positive * negative)[:, None] * batch.gap
    w = solve_positive(add_diagonal(0.55 * batch.covariance, penalty + damping), pull)
    return np.column_stack([w, np.clip(2 * (positive - negative), -1, 1)])


def _middle_intercept(kinks: Array, batch: Batch) -> Array:
    """The midpoint of the best intercepts. The criterion's slope is the weight of the kinks passed, less class +1's."""
    rows, positive = np.arange(len(kinks)), batch.shares[:, :1]
    if (batch.weights == batch.weights[0, 0]).all():
        last = np.rint(positive[:, 0] * kinks.shape[1]).astype(int) - 1
        kinks = np.sort(kinks, axis=-1)
        return (kinks[rows, last] + kinks[rows, last + 1]) / 2
    order = np.argsort(kinks, axis=-1)
    passed = np.take_along_axis(batch.weights, order, -1).cumsum(-1)
    slack = 1e-11 * batch.shares.min(-1, keepdims=True) + 1e-15
    low, high = (passed >= positive - slack).argmax(-1), (passed > positive + slack).argmax(-1)
    return (kinks[rows, order[rows, low]] + kinks[rows, order[rows, np.maximum(low, high)]]) / 2
