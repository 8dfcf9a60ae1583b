"""Logistic regression and SVM with the penalty κ‖w‖₁, one sample at a time. Zero weights are exactly zero.

θ is (w·scale, f at the centre), as in `Batch.signed`, so the penalty on it is Σ κ·|θ|/scale.
"""

import numpy as np

from ..arrays import Array
from ..pacing import checkpoint
from ..rules import LinearRule, Status
from .batch import Batch
from .hinge import middle_intercept
from .linalg import snap
from .logistic import STEEP
from .programmes import hinge_programme, least_norm
from .proximal import logistic_lasso

NEGLIGIBLE_COST = 1e-9  # beside a point's weight, a penalty below this only breaks ties, as κ → 0⁺ does
AT_BOUND = 1e-9  # a multiplier within this share of its range from an end is at that end
ZERO = 1e-11  # a standardised weight below this is a linear programme's round-off
OFF_BOUNDARY = STEEP / 2  # where STEEP stands for infinity, a smaller margin belongs to a point on the boundary itself
LARGEST_COST = 1e6  # no slope of a standardised loss comes near it, so a greater cost changes nothing


def sparse_logistic(batch: Batch, kappa: Array) -> LinearRule:
    """The minimum of κ‖w‖₁ + mean ln(1 + e^−M), for κ > 0."""
    theta = np.zeros(batch.signed.shape[:2])
    converged = np.zeros(len(batch), dtype=bool)
    for row in range(len(batch)):
        signed, weights = _used(batch, row)
        theta[row], converged[row] = _descend(signed, weights, _costs(batch, row, kappa[row]))
    return _rule(batch, theta, np.where(converged, 0, int(Status.UNCONVERGED)))


def sparse_logistic_limit(batch: Batch, unpenalised: LinearRule) -> LinearRule:
    """The limit as κ → 0⁺: of all rules that fit as well as the `unpenalised` ones (B,), those with the least ‖w‖₁."""
    theta = np.column_stack([unpenalised.w * batch.scale, np.vecdot(unpenalised.w, batch.centre) + unpenalised.w0])
    for row in np.flatnonzero(unpenalised.has(Status.SEPARABLE | Status.SINGULAR)).tolist():
        checkpoint()
        signed, _weights = _used(batch, row)
        margins = theta[row] @ signed
        prices = _prices(batch, row)
        if not unpenalised[row].has(Status.SEPARABLE):
            theta[row] = least_norm(signed, prices, margins, margins)
        elif not unpenalised[row].has(Status.TIED):
            theta[row] = least_norm(signed, prices, np.ones_like(margins), np.inf)
        else:
            off = margins > OFF_BOUNDARY
            across = least_norm(signed, prices, off.astype(float), np.where(off, np.inf, 0))
            # The margins on the boundary have lost eight digits, so they are first made ones that a rule can have.
            on = signed[:, ~off]
            kept = np.linalg.lstsq(on.T, margins[~off], rcond=1 / STEEP)[0] @ on
            theta[row] = STEEP * across + least_norm(on, prices, kept, kept)
    return _rule(batch, theta, unpenalised.status & ~int(Status.CONSTANT))


def sparse_hinge(batch: Batch, kappa: Array) -> LinearRule:
    """The minimum of κ‖w‖₁ + mean (1 − M)₊, or its limit as κ → 0⁺. The intercept is the midpoint of the best ones."""
    theta = np.zeros(batch.signed.shape[:2])
    for row in range(len(batch)):
        checkpoint()
        signed, weights = _used(batch, row)
        costs = _costs(batch, row, kappa[row])
        breaks_ties_only = costs.max() < NEGLIGIBLE_COST * weights.mean()
        theta[row], shares = hinge_programme(signed, weights, 0 * costs if breaks_ties_only else costs)
        if breaks_ties_only:
            # A rule is optimal just when each margin is on the side of 1 that its multiplier says.
            low = np.where(shares < 1 - AT_BOUND, 1, -np.inf)
            high = np.where(shares > AT_BOUND, 1, np.inf)
            theta[row] = least_norm(signed, _prices(batch, row), low, high)
    theta = snap(theta, ZERO)
    theta[:, -1] = middle_intercept(batch.y - np.vecmat(theta[:, :-1], batch.z), batch)
    return _rule(batch, theta, 0)


def sparse_multipliers(sample: Batch, kappa: float) -> Array:
    """Each point's multiplier (N,) in one sample's SVM, as a share of its upper bound."""
    shares = np.zeros(sample.y.shape[-1])
    shares[sample.weights[0] > 0] = hinge_programme(*_used(sample, 0), _costs(sample, 0, kappa))[1]
    return shares


def _descend(signed: Array, weights: Array, costs: Array) -> tuple[Array, bool]:
    # A far point drags the mean away from all the others. The median stays among them.
    y = signed[-1]
    median = np.array([*(np.median(row * y) for row in signed[:-1]), 0])
    signed = signed.copy()
    for row, middle in zip(signed, median, strict=True):
        row -= middle * y

    constant = np.append(np.zeros(len(signed) - 1), np.log(weights[y > 0].sum() / weights[y < 0].sum()))
    theta, converged = logistic_lasso(signed, weights, costs, constant)
    theta[-1] -= theta @ median
    return theta, converged


def _used(batch: Batch, row: int) -> tuple[Array, Array]:
    used = batch.weights[row] > 0
    if used.all():  # a long sample is not copied
        return batch.signed[row], batch.weights[row]
    return batch.signed[row][:, used], batch.weights[row, used]


def _costs(batch: Batch, row: int, kappa: float) -> Array:
    with np.errstate(over="ignore"):
        return np.append(np.minimum(kappa / batch.scale[row], LARGEST_COST), 0)


def _prices(batch: Batch, row: int) -> Array:
    """The costs up to a factor, which makes their median 1."""
    return np.append(np.median(batch.scale[row]) / batch.scale[row], 0)


def _rule(batch: Batch, theta: Array, status: Array | int) -> LinearRule:
    theta = snap(theta, ZERO)
    return batch.rule(theta[:, :-1] / batch.scale, theta[:, -1], status, margin=1)
