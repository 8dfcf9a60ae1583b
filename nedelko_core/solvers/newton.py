"""Damped Newton's method on a batch of smooth convex criteria.

Reference: Boyd and Vandenberghe, Convex Optimization, section 9.5.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..losses import Loss
from ..pacing import checkpoint
from .linalg import FLAT, add_diagonal, diagonal, scatter, solve_positive

MAX_STEPS = 500
SUFFICIENT_DECREASE = 1e-4  # Armijo's rule: a step must give this share of the fall that its slope promised
# A step that fails is cut to between these shares of its length.
SHORTEST_CUT = 0.1
LONGEST_CUT = 0.5
# A step that fails though it promised only this share of the tolerance has met round-off, and ends the search.
HOPELESS = 1e-3
TINY = 1e-300  # stands for 0 in a divisor


class Local(NamedTuple):
    """A criterion near the current θ (B, m)."""

    value: Array  # (B,)
    gradient: Array  # (B, m)
    hessian: Array  # (B, m, m)
    solved: Array | bool = False  # where there is no need to go on


class Minimum(NamedTuple):
    theta: Array  # (B, m)
    last_step: Array  # (B, m)
    converged: Array  # (B,)


def penalised(loss: Loss, margins: Array, signed: Array, weights: Array, penalty: Array, theta: Array) -> Local:
    """Σ penalty·θ²/2 + Σ weights·loss(margins) for a convex loss, where the margins (B, N) are θ·signed."""
    losses, slopes, curvatures = loss.expansion(margins)
    shrinkage = penalty * theta
    value = np.vecdot(losses, weights) + np.einsum("bi,bi->b", shrinkage, theta) / 2
    gradient = np.matvec(signed, slopes * weights) + shrinkage
    hessian = scatter(signed, curvatures * weights)
    diagonal(hessian)[:] += penalty
    return Local(value, gradient, hessian)


def newton(
    expand: Callable[[Array | slice, Array], Local], start: Array, floor: float = FLAT, tolerance: float = 1e-10
) -> Minimum:
    """Minimise each row's criterion, until a step promises less than `tolerance` of its value.

    `expand(rows, theta)` gives the criterion of those rows. A step that fails is shortened in the next round, so
    that no row waits for another's line search. `floor` is the least curvature assumed, as a share of the value.
    """
    count = len(start)
    theta = start.copy()  # the best so far
    value = np.full(count, np.inf)  # the criterion there
    step = np.zeros_like(start)  # Newton's step from there
    decrement = np.zeros(count)  # −gradient·step: the fall that the step's slope promises
    length = np.ones(count)  # the share of the step to try next
    converged = np.zeros(count, dtype=bool)
    rows = np.arange(count)
    for _ in range(MAX_STEPS):
        if not len(rows):
            break
        checkpoint()
        trial = theta[rows] + length[rows, None] * step[rows]
        local = expand(slice(None) if len(rows) == count else rows, trial)
        promised = length[rows] * decrement[rows]
        accepted = local.solved | (local.value <= value[rows] - SUFFICIENT_DECREASE * promised)

        if not accepted.all():
            failed = rows[~accepted]
            length[failed] *= _cut(promised[~accepted], local.value[~accepted] - value[failed])
            converged[failed] = promised[~accepted] <= HOPELESS * tolerance * value[failed]

        moved = rows[accepted]
        proposed = newton_step(local, floor)
        theta[moved] = trial[accepted]
        value[moved] = local.value[accepted]
        step[moved] = proposed[accepted]
        decrement[moved] = -np.einsum("bi,bi->b", proposed, local.gradient)[accepted]
        length[moved] = trusted_length(trial, proposed)[accepted]

        # Near the minimum a whole step needs no test, and doubles the number of right digits.
        close = moved[decrement[moved] <= tolerance * value[moved]]
        trusted = close[length[close] == 1]
        theta[trusted] += step[trusted]
        converged[close] = True
        converged[rows] |= local.solved
        rows = rows[~converged[rows]]
    return Minimum(theta, step, converged)


def newton_step(local: Local, floor: float = FLAT) -> Array:
    """−H⁻¹g (B, m), damped so that it stays finite along directions in which the criterion is flat."""
    damping = FLAT * diagonal(local.hessian) + floor * local.value[:, None] + TINY
    return -solve_positive(add_diagonal(local.hessian, damping), local.gradient)


def trusted_length(theta: Array, step: Array) -> Array:
    """(B,): far from the minimum the quadratic model overshoots, so a step may little more than double θ."""
    reach = 2 + np.sqrt(np.einsum("bi,bi->b", theta, theta))
    return reach / np.maximum(np.einsum("bi->b", np.abs(step)), reach)


def _cut(promised: Array, rise: Array) -> Array:
    """Where along a failed step the parabola with its slope and its two ends is least, as a share of the step."""
    return np.clip(promised / np.maximum(2 * (rise + promised), TINY), SHORTEST_CUT, LONGEST_CUT)
