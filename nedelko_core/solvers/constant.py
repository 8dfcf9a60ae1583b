"""A proof that SVM's optimum has w = 0, as it often has on unbalanced classes. It holds for every κ at once.

The constant rule leaves the smaller class inside its margin and the larger class on it. That is optimal if the larger
class can cancel the smaller one's pull, with each point's multiplier between 0 and its weight. The least such
multipliers, as shares of the weights, are a linear function of the point that is clipped to [0, 1]. Newton's method
finds that function by minimising the convex criterion whose gradient is the pull that is left.
"""

import numpy as np

from ..arrays import Array
from .hinge_problem import HingeProblem, Solution
from .linalg import scatter
from .newton import Local, newton

LEAST_CURVATURE = 1e-9  # for a feature that only the clipped points have
TOLERANCE = 1e-14  # of the criterion, which is near 1


def constant_rules(problem: HingeProblem) -> Solution:
    """The rules that always predict the larger class, and where each is proved optimal."""
    labels = problem.signed[:, -1]
    larger = np.where(np.vecdot(labels, problem.weights) >= 0, 1.0, -1.0)
    in_larger = labels == larger[:, None]
    weights = problem.weights * in_larger
    pull = np.matvec(problem.signed, problem.weights * ~in_larger)
    smaller_share = np.abs(pull[:, -1])

    def expand(rows: Array | slice, function: Array) -> Local:
        signed = problem.signed[rows]
        values = np.vecmat(function, signed)
        shares = np.clip(values, 0, 1)
        criterion = np.vecdot(shares * (values - shares / 2), weights[rows]) + np.vecdot(function, pull[rows])
        pull_left = np.matvec(signed, shares * weights[rows]) + pull[rows]
        # If the shares exist, the minimum is −Σ weight·share²/2, and Σ weight·share is the smaller class's share.
        disproved = criterion < -smaller_share[rows] / 2
        hessian = scatter(signed, weights[rows] * (shares == values))
        return Local(1 + criterion, pull_left, hessian, solved=disproved)

    start = np.zeros(pull.shape)
    start[:, -1] = larger * smaller_share / weights.sum(-1)
    function = newton(expand, start, LEAST_CURVATURE, TOLERANCE).theta
    pull_left = np.matvec(problem.signed, np.clip(np.vecmat(function, problem.signed), 0, 1) * weights) + pull
    round_off = smaller_share[:, None] * np.pad(problem.round_off, [(0, 0), (0, 1)], "minimum")
    proved = (np.abs(pull_left) <= round_off).all(-1) & (problem.targets == 1).all(-1)

    theta = np.zeros(pull.shape)
    theta[:, -1] = larger
    return Solution(theta, proved)
