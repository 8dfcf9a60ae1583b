"""Fisher's discriminant and ridge least squares, in closed form."""

import numpy as np

from ..arrays import Array
from ..rules import LinearRule, Status
from .batch import Batch
from .linalg import FLAT, add_diagonal, along, null_space, solve_positive


def ridge_solve(batch: Batch, covariance: Array, ridge: Array) -> tuple[Array, Array, Array]:
    """(S + λI)⁻¹(μ₊ − μ₋) in the features' own units, for a standardised S, and its limit as λ → 0⁺.

    Returns that, where S is singular, and where the limit is infinite, so that only its direction is given.
    """
    rows, flat_axes, null = null_space(covariance, batch.scale)
    gap, diagonal = batch.gap.copy(), batch.penalty(ridge)
    # The part of the gap along which no class varies is divided by λ alone.
    outside = np.linalg.norm(np.vecmat(gap[rows], flat_axes), axis=-1) > 1e-6
    unbounded = along(null, gap[rows] * batch.scale[rows]) * outside[:, None]
    gap[rows] -= unbounded / batch.scale[rows]
    diagonal[rows] += FLAT * np.maximum(np.einsum("bii->bi", covariance[rows]), 1)
    w = solve_positive(add_diagonal(covariance, diagonal), gap) / batch.scale
    w[rows] -= along(null, w[rows])
    w[rows] += unbounded / np.where(ridge[rows] > 0, ridge[rows], np.inf)[:, None]

    singular, infinite = np.zeros((2, len(batch)), dtype=bool)
    singular[rows] = ridge[rows] == 0
    infinite[rows] = singular[rows] & outside
    direction = unbounded[infinite[rows]]
    w[infinite] = 2 * direction / (direction**2).sum(-1, keepdims=True)  # f = ±1 at the class means
    return w, singular, infinite


def discriminant(batch: Batch, ridge: Array, use_shares: bool) -> LinearRule:
    """w = (S + λI)⁻¹(μ₊ − μ₋), cut midway between the means and, with `use_shares`, moved by ln(N₊/N₋)."""
    residuals = batch.z - batch.means.swapaxes(1, 2) @ (batch.class_weights > 0)
    within = (residuals * batch.weights[:, None]) @ residuals.swapaxes(1, 2)
    w, singular, infinite = ridge_solve(batch, within, ridge)
    midpoint = (batch.means[:, 0] + batch.means[:, 1]) / 2 * batch.scale
    log_odds = np.log(batch.shares[:, 0] / batch.shares[:, 1])
    log_odds[np.abs(log_odds) < 1e-13] = 0
    # A rule with no direction can only back the larger class.
    shifted = ~infinite if use_shares else ~w.any(-1)
    return batch.rule(w, shifted * log_odds - np.einsum("bd,bd->b", w, midpoint), singular * int(Status.SINGULAR))


def least_squares(batch: Batch, kappa: Array) -> LinearRule:
    """The minimum of κ‖w‖²/2 + mean (1 − M)²."""
    w, singular, _ = ridge_solve(batch, batch.covariance, kappa / 2)
    positive, negative = batch.shares.T
    return batch.rule(2 * (positive * negative)[:, None] * w, positive - negative, singular * int(Status.SINGULAR))
