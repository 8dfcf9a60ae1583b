"""Damped Newton's method on a batch of smooth convex criteria."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..losses import Loss
from .linalg import FLAT, add_diagonal, solve_positive

MAX_STEPS = 500


class Local(NamedTuple):
    """A criterion near the current θ (B, m)."""

    value: Array
    gradient: Array
    hessian: Array
    solved: Array | bool = False  # where there is no need to go on


class Minimum(NamedTuple):
    theta: Array
    last_step: Array
    converged: Array


def penalised(loss: Loss, margins: Array, signed: Array, weights: Array, penalty: Array, theta: Array) -> Local:
    """Σ penalty·θ²/2 + Σ weights·loss(margins), where the margins (B, N) are θ·signed."""
    value, slope, curvature = loss.expansion(margins)
    return Local(
        np.vecdot(value, weights) + np.einsum("bi,bi,bi->b", penalty, theta, theta) / 2,
        np.matvec(signed, slope * weights) + penalty * theta,
        add_diagonal((signed * (curvature * weights)[:, None]) @ signed.swapaxes(1, 2), penalty),
    )


def newton(
    expand: Callable[[Array | slice, Array], Local], start: Array, floor: float = FLAT, tolerance: float = 1e-10
) -> Minimum:
    """Minimise each row's criterion, until a step promises less than `tolerance` of its value.

    `expand(rows, theta)` gives the criterion of those rows. A step that fails is shortened in the next round, so
    that no row waits for another's line search. `floor` is the least curvature assumed, as a share of the value.
    """
    theta, step = start.copy(), np.zeros_like(start)
    value, promise, length = np.full(len(start), np.inf), np.zeros(len(start)), np.ones(len(start))
    converged = np.zeros(len(start), dtype=bool)
    rows = np.arange(len(start))
    for _ in range(MAX_STEPS):
        if not len(rows):
            break
        trial = theta[rows] + length[rows, None] * step[rows]
        local = expand(slice(None) if len(rows) == len(start) else rows, trial)
        # The damping keeps the step finite along directions in which the criterion is flat.
        damping = FLAT * np.einsum("bii->bi", local.hessian) + floor * local.value[:, None] + 1e-300
        proposed = -solve_positive(add_diagonal(local.hessian, damping), local.gradient)
        gain = -np.einsum("bi,bi->b", proposed, local.gradient)
        expected = length[rows] * promise[rows]
        better = local.solved | (local.value <= value[rows] - 1e-4 * expected)

        good, bad = rows[better], rows[~better]
        theta[good], value[good] = trial[better], local.value[better]
        step[good], promise[good] = proposed[better], gain[better]
        # Far from the minimum the quadratic model overshoots: never more than double θ.
        reach = 2 + np.sqrt(np.einsum("bi,bi->b", trial, trial))
        length[good] = (reach / np.maximum(np.abs(proposed).sum(-1), reach))[better]
        # The minimum of the parabola through what is known of the failed step.
        excess = local.value[~better] - value[bad] + expected[~better]
        length[bad] *= np.clip(expected[~better] / np.maximum(2 * excess, 1e-300), 0.1, 0.5)

        close = better & (gain <= tolerance * local.value)
        last = rows[close & (length[rows] == 1)]
        theta[last] += step[last]
        done = close | local.solved | (~better & (expected <= 1e-3 * tolerance * value[rows]))
        converged[rows[done]] = True
        rows = rows[~done]
    return Minimum(theta, step, converged)
