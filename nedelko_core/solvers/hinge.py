"""SVM on samples: the units in which routes.py finds the optimum, and the choice among equally good intercepts."""

import numpy as np

from ..arrays import Array
from ..rules import LinearRule, Status
from .batch import Batch
from .hinge_problem import INFINITESIMAL, HingeProblem, Solution
from .routes import svm_route

# Two sums of the points' weights are equal if they differ by less than this share of the smaller class, or the floor.
EQUAL_WEIGHTS = 1e-11
EQUAL_WEIGHTS_FLOOR = 1e-15


def hinge(batch: Batch, kappa: Array) -> LinearRule:
    """The minimum of κ‖w‖²/2 + mean (1 − M)₊, or its limit as κ → 0⁺."""
    theta, optimal = hinge_theta(batch, kappa, np.broadcast_to(1.0, batch.y.shape))
    status = np.where(optimal, 0, int(Status.UNCONVERGED))
    return batch.rule(theta[:, :-1] / batch.scale, theta[:, -1], status, margin=1)


def hinge_theta(batch: Batch, kappa: Array, targets: Array) -> Solution:
    """The same for the loss (target − M)₊, with targets (B, N), as θ (B, d + 1) in the batch's standardised units."""
    # Measured in the largest feature's unit, κ is comparable with 1 whatever the data's size.
    unit = batch.scale.max(-1)
    scale = batch.scale / unit[:, None]
    with np.errstate(over="ignore"):
        wanted = np.maximum(kappa / unit / unit, INFINITESIMAL)
    solved = _capped(wanted, batch, scale)

    problem = HingeProblem(batch.signed, batch.weights, targets, solved, scale, batch.round_off)
    theta, optimal = svm_route(problem)(problem, batch)
    slopes = theta[:, :-1] * (solved / wanted)[:, None]
    kinks = batch.y * targets
    kinks -= np.vecmat(slopes, batch.z)
    return Solution(np.column_stack([slopes, middle_intercept(kinks, batch)]), optimal)


def _capped(kappa: Array, batch: Batch, scale: Array) -> Array:
    """κ, or else 4·max‖(x, 1)‖². Past that the band holds a whole class, and w only shrinks, as 1/κ."""
    if (kappa <= 4).all():  # the cap is never lower
        return kappa
    squared_norms = 1 + np.vecmat(scale**2, batch.z**2)
    return np.minimum(kappa, 4 * squared_norms.max(-1))


def middle_intercept(kinks: Array, batch: Batch) -> Array:
    """The midpoint of the best intercepts (B,), from those at which each point is on its margin (B, N).

    As the intercept grows, the criterion's slope is the weight of the kinks passed, less class +1's weight. So the
    best intercepts are a weighted quantile of the kinks.
    """
    rows = np.arange(len(kinks))
    positive = batch.shares[:, 0]
    if batch.is_unweighted:
        kinks = np.sort(kinks, axis=-1)
        passed = np.rint(positive / batch.weights[:, 0]).astype(int)
        return (kinks[rows, passed - 1] + kinks[rows, passed]) / 2

    order = np.argsort(kinks, axis=-1)
    slope = np.take_along_axis(batch.weights, order, -1).cumsum(-1) - positive[:, None]
    round_off = EQUAL_WEIGHTS * batch.shares.min(-1, keepdims=True) + EQUAL_WEIGHTS_FLOOR
    low = (slope >= -round_off).argmax(-1)
    high = np.maximum((slope > round_off).argmax(-1), low)
    return (kinks[rows, order[rows, low]] + kinks[rows, order[rows, high]]) / 2
