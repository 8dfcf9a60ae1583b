"""The linear programmes of the penalty ‖w‖₁. HiGHS is given only a small part of a long sample at a time.

It takes some 200 bytes for each number of a programme, and cannot be paused. `signed` (d + 1, N) is as in `Batch`.
"""

from typing import Any

import numpy as np

from ..arrays import Array
from ..pacing import checkpoint
from ..words import _
from .proximal import logistic_lasso

LP_TOLERANCE = 1e-10  # the least that HiGHS accepts
WHOLE = 50_000  # a sample with up to so many numbers is one programme
TOLERANCE = 1e-9  # a margin that is this near a bound is on either side of it
SMOOTHINGS = (1, 0.3, 0.1, 0.03, 0.01)  # the widths over which the hinge is rounded, on the way to a guess
LEAST_COST = 1e-6  # keeps that guess finite where the classes are separable
CLUSTER_GROWTH = 1.3  # away from the margin, each cluster has this many times the points of the last


def hinge_programme(signed: Array, weights: Array, costs: Array) -> tuple[Array, Array]:
    """The θ that minimises costs·|θ| + weights·(1 − M)₊, and each point's multiplier as a share of its weight.

    A long sample is gathered into clusters, each replaced by its centre of mass. That can only lower the criterion,
    and leaves it unchanged if no cluster has points on both sides of the margin. Those that have are split, until none
    does. See Park and Klabjan, "An aggregate and iterative disaggregate algorithm with proven optimality" (2016).
    """
    if not _is_long(signed):
        return _whole_hinge(signed, weights, costs)
    clusters = _first_clusters(signed, _smoothed_guess(signed, weights, costs))
    while True:
        checkpoint()
        masses = np.bincount(clusters, weights)
        centres = np.array([np.bincount(clusters, weights * row) for row in signed]) / masses
        theta, shares = _whole_hinge(centres, masses, costs)
        slack = theta @ signed - 1
        is_inside = slack < -TOLERANCE
        straddles = (np.bincount(clusters, is_inside) > 0) & (np.bincount(clusters, slack > TOLERANCE) > 0)
        if not straddles.any():
            return theta, shares[clusters]
        clusters = _numbered(2 * clusters + (is_inside & straddles[clusters]))


def least_norm(signed: Array, prices: Array, low: Array, high: Array | float) -> Array:
    """The θ with the least prices·|θ| whose margins are between `low` and `high`.

    Of a long sample's bounds, those that the last θ breaks most are added until it breaks none.
    """
    high = np.broadcast_to(high, low.shape)
    if not _is_long(signed):
        return _whole_least_norm(signed, prices, low, high)
    theta = np.zeros(len(signed))
    is_bound = np.zeros(len(low), dtype=bool)
    while True:
        checkpoint()
        margins = theta @ signed
        excess = np.where(is_bound, 0, np.maximum(low - margins, margins - high))
        worst = np.argsort(-excess)[: _part(signed)]
        if excess[worst[0]] <= TOLERANCE:
            return theta
        is_bound[worst[excess[worst] > TOLERANCE]] = True
        theta = _whole_least_norm(signed[:, is_bound], prices, low[is_bound], high[is_bound])


def _part(signed: Array) -> int:
    """How many points to take singly: a few for each that can hold the rule."""
    return 2 * len(signed) + 100


def _is_long(signed: Array) -> bool:
    return signed.size > WHOLE and signed.shape[1] > 4 * _part(signed)


def _smoothed_guess(signed: Array, weights: Array, costs: Array) -> Array:
    """Near the optimum: the logistic loss, made ever steeper about M = 1, tends to the hinge."""
    costs = np.append(np.maximum(costs[:-1], LEAST_COST), 0)
    theta = np.zeros(len(signed))
    for width in SMOOTHINGS:
        theta, _converged = logistic_lasso(signed, weights, costs, theta, target=1, width=width)
    return theta


def _first_clusters(signed: Array, guess: Array) -> Array:
    """Each point's cluster (N,). Those nearest to the margin are alone, and the others go by class, side and rank."""
    slack = guess @ signed - 1
    ranks = np.argsort(np.argsort(np.abs(slack)))
    alone = _part(signed)
    beyond = np.log(np.maximum(ranks, alone) / alone) // np.log(CLUSTER_GROWTH)
    bands = np.where(ranks < alone, ranks, alone + beyond.astype(int))
    return _numbered(4 * bands + 2 * (slack < 0) + (signed[-1] > 0))


def _numbered(keys: Array) -> Array:
    return np.unique(keys, return_inverse=True)[1]


def _whole_hinge(signed: Array, weights: Array, costs: Array) -> tuple[Array, Array]:
    """The dual has one row a feature: maximise Σα, with 0 ≤ α ≤ weights and |signed·α| ≤ costs.

    The multipliers of those rows are θ.
    """
    from scipy.optimize import linprog

    unit = weights.mean()
    limits = weights / unit
    found = linprog(
        -np.ones(len(weights)),
        A_ub=np.vstack([signed[:-1], -signed[:-1]]),
        b_ub=np.tile(costs[:-1] / unit, 2),
        A_eq=signed[-1:],
        b_eq=[0],
        bounds=np.column_stack([np.zeros(len(weights)), limits]),
        method="highs-ds",
        options={
            "presolve": False,
            "primal_feasibility_tolerance": LP_TOLERANCE,
            "dual_feasibility_tolerance": LP_TOLERANCE,
        },
    )
    upper, lower = np.split(_succeeded(found).ineqlin.marginals, 2)
    return np.append(lower - upper, -found.eqlin.marginals), np.clip(found.x / limits, 0, 1)


def _whole_least_norm(signed: Array, prices: Array, low: Array, high: Array) -> Array:
    from scipy.optimize import LinearConstraint, milp

    # The unknowns are θ's positive and negative parts. Unlike `linprog`, `milp` takes bounds on both sides of a row.
    found = milp(np.tile(prices, 2), constraints=LinearConstraint(np.hstack([signed.T, -signed.T]), low, high))
    positive, negative = np.split(_succeeded(found).x, 2)
    return positive - negative


def _succeeded(found: Any) -> Any:
    if not found.success:
        raise ValueError(_("The fit with norm 1 failed: some values are too far from the others"))
    return found
