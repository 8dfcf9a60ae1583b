"""A primal-dual interior-point method for SVM. Its number of steps hardly grows with the number of features."""

import numpy as np

from ..arrays import Array
from .linalg import add_diagonal, solve_positive


def interior_point(signed: Array, weights: Array, targets: Array, penalty: Array) -> tuple[Array, Array]:
    """θ near the minimum of Σ penalty·θ²/2 + Σ weights·(targets − θ·signed)₊, and which points seem on the margin."""
    theta, on_margin = np.zeros(signed.shape[:2]), np.zeros(weights.shape, dtype=bool)
    for row, used in enumerate(weights > 0):
        ridge = np.append(np.maximum(penalty[row], 1e-12), 0)
        theta[row], on_margin[row, used] = _solve(signed[row][:, used], weights[row, used], targets[row, used], ridge)
    return theta, on_margin


def _solve(signed: Array, weights: Array, targets: Array, ridge: Array) -> tuple[Array, Array]:
    """Mehrotra's method. Margin − target = surplus − shortfall, and each of the two has its multiplier."""
    theta = np.zeros(len(signed))
    primal, dual = np.ones((2, len(weights))), np.full((2, len(weights)), 0.5)
    for _ in range(80):
        gap = (primal * dual).sum(0) @ weights
        if gap < 1e-9 * (weights @ primal[1] + ridge @ theta**2):
            break
        stiffness = 1 / (primal / dual).sum(0)
        rooted = signed * np.sqrt(weights * stiffness)
        hessian = rooted @ rooted.T
        hessian = add_diagonal(hessian[None], ridge + 1e-14 * (np.diag(hessian) + 1e-9))
        imbalance = signed @ (weights * dual[0]) - ridge * theta
        infeasible = targets - theta @ signed + primal[0] - primal[1]
        wanted = -primal * dual
        for corrected in (False, True):
            push = infeasible + wanted[0] / dual[0] - wanted[1] / dual[1]
            step = solve_positive(hessian, (imbalance + signed @ (weights * stiffness * push))[None])[0]
            dual_step = stiffness * (push - step @ signed) * [[1], [-1]]
            primal_step = (wanted - primal * dual_step) / dual
            length = 1 / max(1, -(primal_step / primal).min() / 0.995, -(dual_step / dual).min() / 0.995)
            if not corrected:
                reached = ((primal + length * primal_step) * (dual + length * dual_step)).sum(0) @ weights
                wanted = wanted + (reached / gap) ** 3 * gap / 2 - primal_step * dual_step
        theta, primal, dual = theta + length * step, primal + length * primal_step, dual + length * dual_step
    return theta, (primal < 1e-4).all(0) & (primal < dual / dual[0].max()).all(0)
