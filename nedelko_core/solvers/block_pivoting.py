"""SVM's exact optimum from a good estimate of where the points lie: a primal-dual active-set method.

Once it is known which points are violators and which are on their margins, the optimality conditions are linear.
Each round solves them, and moves all the points that contradict the solution at once. A round in which none does
has proved the optimum. The method can cycle, and it declines what is ill-conditioned; pivoting.py then takes over.

Reference: Hintermüller, Ito and Kunisch, SIAM Journal on Optimization 13(3), 2002.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..pacing import checkpoint
from .hinge_problem import Estimate, HingeProblem, Solution
from .linalg import FLAT, diagonal, positive_solver

MAX_ROUNDS = 8  # from a good estimate it takes one to three
# How far a margin, or a multiplier as a share of them all, may be from where the conditions want it.
TOLERANCE = 1e-12
# w is a sum over the support vectors. If its terms are this many times larger than it is, too few digits are left.
MAX_CANCELLATION = 1e4


class Candidate(NamedTuple):
    """The solution of the optimality conditions for one placing of the points."""

    theta: Array  # (B, d + 1)
    multipliers: Array  # (B, N): between 0 and each point's weight, if the placing is right


def block_pivot(problem: HingeProblem, estimate: Estimate) -> Solution:
    """The optimum where a few rounds can prove it, and elsewhere the estimate's θ."""
    solution = Solution(estimate.theta.copy(), np.zeros(len(problem), dtype=bool))
    rows = np.arange(len(problem))
    slack = problem.slack(estimate.theta)
    on_margin = estimate.on_margin & (problem.weights > 0)
    violating = estimate.violating
    for _ in range(MAX_ROUNDS):
        checkpoint()
        on_margin, violating = _solvable(problem, on_margin, violating, slack)
        # A wrong placing can give numbers of any size. They fail the checks below.
        with np.errstate(over="ignore", invalid="ignore", divide="ignore"):
            theta, multipliers = solve_conditions(problem, on_margin, violating)
            slack = problem.slack(theta)
            sound = well_conditioned(problem, theta, multipliers)
            on_target = ~(on_margin & (np.abs(slack) > TOLERANCE)).any(-1)
            allowance = TOLERANCE * multipliers.sum(-1, keepdims=True)
            too_small = on_margin & (multipliers < -allowance)
            too_large = on_margin & (multipliers > problem.weights + allowance)
        crossed = ~on_margin & (problem.weights > 0) & np.where(violating, slack > TOLERANCE, slack < -TOLERANCE)
        consistent = ~(too_small | too_large | crossed).any(-1)

        optimal = consistent & sound & on_target
        solution.theta[rows[optimal]] = theta[optimal]
        solution.optimal[rows[optimal]] = True
        going = sound & ~consistent
        if not going.any():
            break

        staying = on_margin & ~too_small & ~too_large
        entering = _worst(crossed, np.abs(slack), _room(problem, staying))
        on_margin = (staying | entering)[going]
        violating = ((violating & ~entering) | too_large)[going]
        slack = slack[going]
        rows = rows[going]
        problem = problem.keep(going)
    return solution


def solve_conditions(problem: HingeProblem, on_margin: Array, violating: Array) -> Candidate:
    """Find θ, and the multipliers a of the points on the margin, for which

        κw = Σ a·y·x,    Σ a·y = 0,    and those points' margins equal their targets.

    The violators' multipliers are their weights, and the other points' are 0.
    """
    rows = np.arange(len(problem))[:, None]
    points = np.argsort(~on_margin, axis=-1, kind="stable")[:, : on_margin.sum(-1).max()]
    filled = on_margin[rows, points]  # (B, m): smaller sets are padded
    columns = problem.signed[rows, :, points] * filled[..., None]  # (B, m, d + 1)
    labels = columns[..., -1]
    targets = problem.targets[rows, points] * filled
    units = np.column_stack([problem.scale, np.ones(len(problem))])

    # With the labels as one more feature, the Gram matrix of up to d + 1 points is positive definite.
    in_one_unit = columns * units[:, None]
    gram = in_one_unit @ in_one_unit.mT
    diagonal(gram)[:] += FLAT * diagonal(gram) + ~filled
    solve = positive_solver(gram)
    per_intercept = solve(labels)

    # Start from the violators' pull, and add what the points on the margin must give. The second pass corrects the
    # round-off of the first.
    multipliers = problem.weights * violating
    pull = np.matvec(problem.signed, multipliers) / problem.kappa[:, None]
    theta = pull * units**2
    theta[:, -1] = 0
    added = np.zeros(points.shape)  # a/κ
    for _ in range(2):
        change = solve(targets - np.matvec(columns, theta))
        imbalance = pull[:, -1] + np.vecdot(labels, added + change)
        shift = imbalance / np.vecdot(labels, per_intercept)
        change -= shift[:, None] * per_intercept
        theta += np.vecmat(change, columns) * units**2
        theta[:, -1] += shift
        added += change
    multipliers[rows, points] += added * problem.kappa[:, None]
    return Candidate(theta, multipliers)


def well_conditioned(problem: HingeProblem, theta: Array, multipliers: Array) -> Array:
    """(B,): where w = Σ a·y·x/κ keeps enough digits. A w that is only round-off never does."""
    terms = np.abs(multipliers).sum(-1) / problem.kappa
    size = np.linalg.norm(theta[:, :-1], axis=-1)
    return np.isfinite(size) & (terms < MAX_CANCELLATION * size)


def _solvable(problem: HingeProblem, on_margin: Array, violating: Array, slack: Array) -> tuple[Array, Array]:
    """The nearest placing with 1 to d + 1 points on the margin: fewer leave the intercept free, and more cannot fit."""
    distance = np.where(problem.weights > 0, np.abs(slack), np.inf)
    chosen = _worst(on_margin, -distance, np.full(len(problem), problem.features + 1))
    empty = np.flatnonzero(~chosen.any(-1))
    chosen[empty, distance[empty].argmin(-1)] = True
    return chosen, (violating | (on_margin & (slack < 0))) & ~chosen


def _room(problem: HingeProblem, staying: Array) -> Array:
    """(B,): how many points may join those on the margin. Letting in all that cross would overshoot."""
    count = staying.sum(-1)
    free_slots = problem.features + 1 - count
    return np.maximum(np.minimum(free_slots // 2, 2 + count // 3), 1)


def _worst(marked: Array, badness: Array, count: Array) -> Array:
    """The marks (B, N), cut down to the `count` (B,) of them with the greatest badness."""
    chosen = marked.copy()
    rows = np.flatnonzero(marked.sum(-1) > count)
    if len(rows):
        order = np.argsort(np.where(marked[rows], -badness[rows], np.inf), axis=-1)
        chosen[rows[:, None], order] = np.arange(marked.shape[1]) < count[rows, None]
    return chosen
