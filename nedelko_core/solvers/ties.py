"""Proofs of SVM's optimum where far more than d + 1 points are on their margins, and pivoting through them is slow.

That is usual with binary features, and at w = 0, which holds the whole larger class there. A rule is optimal if those
points can cancel all else that pulls on it, each with a multiplier between 0 and its weight. The least such
multipliers, as shares of the weights, are a linear function of the point that is clipped to [0, 1]. Newton's method
finds that function, by minimising the convex criterion whose gradient is the pull that is left.
"""

import numpy as np

from ..arrays import Array
from .block_pivoting import TOLERANCE, solve_conditions, well_conditioned
from .faces import Basis
from .hinge_problem import Estimate, HingeProblem, Solution
from .linalg import scatter
from .newton import Local, newton

LEAST_CURVATURE = 1e-9  # for a feature that only the clipped points have
NEWTON_TOLERANCE = 1e-14  # of the criterion, which is near 1


def constant_rules(problem: HingeProblem) -> Solution:
    """The rules that always predict the larger class, and where each is proved optimal. That holds for every κ."""
    labels = problem.signed[:, -1]
    theta = np.zeros(problem.signed.shape[:2])
    theta[:, -1] = np.where(np.vecdot(labels, problem.weights) >= 0, 1, -1)
    in_larger = labels == theta[:, -1:]
    return Solution(theta, _is_balanced(problem, theta, in_larger, ~in_larger) & (problem.targets == 1).all(-1))


def tied_rules(problem: HingeProblem, estimate: Estimate, basis: Basis) -> Solution:
    """The best rules that keep on their margins all the points that seem to be there, which the `basis` spans."""
    optimal = np.zeros(len(problem), dtype=bool)
    if not (has_ties := estimate.on_margin.sum(-1) > basis.size).any():
        return Solution(estimate.theta, optimal)
    in_basis = np.zeros_like(estimate.on_margin)
    in_basis[np.nonzero(basis.filled)[1], basis.points[basis.filled]] = True
    with np.errstate(over="ignore", invalid="ignore", divide="ignore"):  # as with no penalty; such rules are refused
        theta, multipliers = solve_conditions(problem, in_basis, estimate.violating)
        rows = has_ties & well_conditioned(problem, theta, multipliers)
    if rows.any():
        problem = problem.keep(rows)
        slack = problem.slack(theta[rows])
        optimal[rows] = _is_balanced(problem, theta[rows], np.abs(slack) <= TOLERANCE, slack < -TOLERANCE)
    return Solution(theta, optimal)


def _is_balanced(problem: HingeProblem, theta: Array, on_margin: Array, violating: Array) -> Array:
    """(B,): where the points on the margin (B, N) can cancel the pull of the violators and of the penalty."""
    weights = problem.weights * on_margin
    pull = np.matvec(problem.signed, problem.weights * violating) - problem.penalty * theta
    # If the shares exist, the criterion's minimum is −Σ weight·share²/2.
    least = -weights.sum(-1) / 2

    def expand(rows: Array | slice, function: Array) -> Local:
        signed = problem.signed[rows]
        values = np.vecmat(function, signed)
        shares = np.clip(values, 0, 1)
        criterion = np.vecdot(shares * (values - shares / 2), weights[rows]) + np.vecdot(function, pull[rows])
        pull_left = np.matvec(signed, shares * weights[rows]) + pull[rows]
        hessian = scatter(signed, weights[rows] * (shares == values))
        return Local(1 + np.maximum(criterion, least[rows]), pull_left, hessian, solved=criterion < least[rows])

    function = newton(expand, np.zeros_like(theta), LEAST_CURVATURE, NEWTON_TOLERANCE).theta
    shares = np.clip(np.vecmat(function, problem.signed), 0, 1)
    pull_left = np.matvec(problem.signed, shares * weights) + pull
    round_off = np.pad(problem.round_off, [(0, 0), (0, 1)], "minimum") * np.vecdot(problem.weights, violating)[:, None]
    return (np.abs(pull_left) <= round_off).all(-1)
