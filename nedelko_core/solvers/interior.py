"""A primal-dual interior-point method for SVM. Its number of steps hardly grows with the number of features."""

import numpy as np

from ..arrays import Array
from .linalg import add_diagonal, solve_positive
from .pivoting import Vertex


def interior_point(signed: Array, weights: Array, targets: Array, penalty: Array) -> Vertex:
    """θ near the minimum of Σ penalty·θ²/2 + Σ weights·(targets − θ·signed)₊, and a basis of points on its margin."""
    from scipy.linalg import qr

    # A vanishing penalty is raised until it tells, in proportion, so that it still picks the same widest margin.
    penalty = np.maximum(penalty, 1e-300)
    penalty *= np.maximum(1e-10 / penalty.max(-1, keepdims=True), 1)
    count, width, _ = signed.shape
    found = Vertex(np.zeros((count, width)), np.zeros((width, count), dtype=int), np.zeros(count, dtype=int))
    for row in range(count):
        used, ridge = np.flatnonzero(weights[row]), np.append(penalty[row], 0)
        found.theta[row], on_margin = _solve(signed[row][:, used], weights[row, used], targets[row, used], ridge)
        if on_margin.any():
            r, order = qr(signed[row][:, used[on_margin]], mode="r", pivoting=True)
            found.size[row] = rank = (np.abs(np.diag(r)) > 1e-7 * abs(r[0, 0])).sum()
            found.basis[:rank, row] = used[on_margin][order[:rank]]
    return found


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
