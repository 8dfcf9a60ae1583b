"""Fisher's discriminant and ridge least squares, in closed form."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..rules import LinearRule, Status
from .batch import Batch
from .linalg import FLAT, add_diagonal, along, diagonal, positive_solver, scatter
from .null_spaces import null_spaces

# A standardised gap between the means that is below this, along an axis with no variance, is that axis's round-off.
LEAST_GAP = 1e-6


class RidgeSolution(NamedTuple):
    w: Array  # (B, d), in the features' own units
    singular: Array  # (B,): where S is singular and λ = 0, so that w is a limit
    infinite: Array  # (B,): where that limit is infinite, so that w is its direction, with f = ±1 at the class means


def discriminant(batch: Batch, ridge: Array, use_shares: bool) -> LinearRule:
    """w = (S + λI)⁻¹(μ₊ − μ₋), cut midway between the means and, with `use_shares`, moved by ln(N₊/N₋)."""
    residuals = batch.means.mT @ (batch.class_weights > 0)  # each point's class mean, at first
    np.subtract(batch.z, residuals, out=residuals)
    w, singular, infinite = ridge_solve(batch, scatter(residuals, batch.weights), ridge)
    # The shares cannot move infinite weights. A rule with no direction can only back the larger class.
    shifted = ~infinite if use_shares else ~w.any(-1)
    at_midpoint = np.where(shifted, batch.log_odds, 0)
    midpoint = (batch.means[:, 0] + batch.means[:, 1]) / 2 * batch.scale
    return batch.rule(w, at_midpoint - np.einsum("bd,bd->b", w, midpoint), _status(singular))


def least_squares(batch: Batch, kappa: Array) -> LinearRule:
    """The minimum of κ‖w‖²/2 + mean (1 − M)²: w = 2·p₊·p₋·(T + κI/2)⁻¹(μ₊ − μ₋), for the total covariance T."""
    direction, singular, _ = ridge_solve(batch, batch.covariance, kappa / 2)
    w = 2 * batch.shares[:, :1] * batch.shares[:, 1:] * direction
    return batch.rule(w, batch.mean_label, _status(singular))


def ridge_solve(batch: Batch, covariance: Array, ridge: Array) -> RidgeSolution:
    """(S + λI)⁻¹(μ₊ − μ₋) for a standardised S (B, d, d) and λ (B,), or its limit as λ → 0⁺."""
    rows, flat_axes, null = null_spaces(covariance, batch.scale)
    matrix = add_diagonal(covariance, batch.penalty(ridge))
    singular = np.zeros(len(batch), dtype=bool)
    infinite = np.zeros(len(batch), dtype=bool)
    if not len(rows):
        return RidgeSolution(positive_solver(matrix)(batch.gap) / batch.scale, singular, infinite)

    # Split off the part of the gap along which S has no variance.
    has_null_part = np.linalg.norm(np.vecmat(batch.gap[rows], flat_axes), axis=-1) > LEAST_GAP
    null_part = along(null, batch.gap[rows] * batch.scale[rows]) * has_null_part[:, None]
    gap = batch.gap.copy()
    gap[rows] -= null_part / batch.scale[rows]

    # Solve for the rest. Damping makes the matrix invertible, and a second pass takes out the damping's bias.
    damping = np.zeros_like(gap)
    damping[rows] = FLAT * np.maximum(diagonal(covariance)[rows], 1)
    solve = positive_solver(add_diagonal(matrix, damping))
    w = solve(gap + damping * solve(gap)) / batch.scale
    w[rows] -= along(null, w[rows])

    # The null part is divided by λ alone. As λ → 0⁺ it outgrows the rest.
    ridged = ridge[rows] > 0
    w[rows[ridged]] += null_part[ridged] / ridge[rows[ridged], None]
    singular[rows] = ~ridged
    infinite[rows] = ~ridged & has_null_part
    direction = null_part[infinite[rows]]
    length = np.hypot.reduce(np.abs(direction), axis=-1, keepdims=True)  # its square could underflow
    w[infinite] = 2 * direction / length / length
    return RidgeSolution(w, singular, infinite)


def _status(singular: Array) -> Array:
    return np.where(singular, int(Status.SINGULAR), 0)
