"""Mehrotra's predictor-corrector method for SVM. Its number of steps hardly depends on the data, their size or κ.

Each margin is its target, plus a surplus, less a shortfall, which is the point's loss. The surplus has the multiplier
α, and the shortfall 1 − α. At the optimum both products are 0. The method keeps all four positive, and takes Newton
steps that shrink the products together.

Reference: Ferris and Munson, "Interior-point methods for massive support vector machines", SIAM Journal on
Optimization 13(3), 2002.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..pacing import checkpoint
from .faces import Basis
from .hinge_problem import Estimate, HingeProblem
from .linalg import diagonal, positive_solver, scatter

MAX_STEPS = 80  # it takes 10 to 30
GAP = 1e-9  # stop when the criterion is known to within this share of itself
TO_BOUNDARY = 0.995  # a step goes at most this share of the way to where a variable would reach 0
# A vanishing penalty is raised to this, which is enough to pick the widest of equally good margins.
LEAST_PENALTY = 1e-10
# These keep Newton's matrix positive definite: a share of its diagonal, and a floor for a constant feature.
DAMPING = 1e-14
LEAST_CURVATURE = 1e-23
ON_MARGIN = 1e-4  # at the end, a point on its margin has a surplus and a shortfall below this
INDEPENDENT = 1e-7  # a point whose distance from the span of others is below this share of its size depends on them


class Iterate(NamedTuple):
    """A point inside the constraints, or a step from one."""

    theta: Array  # (B, d + 1)
    primal: Array  # (2, B, N): the surplus and the shortfall
    dual: Array  # (2, B, N): α and 1 − α

    def keep(self, wanted: Array) -> "Iterate":
        return Iterate(self.theta[wanted], self.primal[:, wanted], self.dual[:, wanted])

    def moved(self, step: "Iterate") -> "Iterate":
        """After the whole step, or as much of it as keeps every variable positive."""
        fastest_fall = -np.minimum((step.primal / self.primal).min((0, 2)), (step.dual / self.dual).min((0, 2)))
        length = 1 / np.maximum(fastest_fall / TO_BOUNDARY, 1)[:, None]
        return Iterate(
            self.theta + length * step.theta, self.primal + length * step.primal, self.dual + length * step.dual
        )

    def gap(self, weights: Array) -> Array:
        """(B,): the duality gap, a bound on how far the criterion is above its minimum."""
        return np.vecdot(self.primal * self.dual, weights).sum(0)


def interior_point(problem: HingeProblem) -> Estimate:
    """θ very near the optimum, and where the points lie."""
    count, n = problem.weights.shape
    weighed = problem.weights > 0
    # All features' penalties are raised in proportion, so that the widest margin stays the same.
    penalty = problem.penalty * np.maximum(LEAST_PENALTY / problem.penalty.max(-1, keepdims=True), 1)
    current = Iterate(np.zeros(penalty.shape), np.ones((2, count, n)), np.full((2, count, n), 0.5))
    final = Iterate(*(np.empty_like(part) for part in current))
    rows = np.arange(count)
    for steps_left in reversed(range(MAX_STEPS)):
        checkpoint()
        gap = current.gap(problem.weights)
        criterion = np.vecdot(problem.weights, current.primal[1]) + np.vecdot(penalty, current.theta**2)
        done = (gap < GAP * criterion) | (steps_left == 0)
        if done.any():
            final.theta[rows[done]] = current.theta[done]
            final.primal[:, rows[done]] = current.primal[:, done]
            final.dual[:, rows[done]] = current.dual[:, done]
            if done.all():
                break
            rows = rows[~done]
            gap = gap[~done]
            penalty = penalty[~done]
            problem = problem.keep(~done)
            current = current.keep(~done)

        # The predictor aims at products of 0. The further it gets, the lower the corrector aims.
        newton_step = _linearised(problem, penalty, current)
        products = current.primal * current.dual
        predictor = newton_step(-products)
        progress = current.moved(predictor).gap(problem.weights) / gap
        aim = (progress**3 * gap / 2)[:, None]
        corrector = newton_step(aim - products - predictor.primal * predictor.dual)
        current = current.moved(corrector)

    # Of each pair, one has gone to 0 and the other has not. On separable classes all α are small together.
    largest_alpha = (final.dual[0] * weighed).max(-1, keepdims=True)
    vanished = (final.primal < ON_MARGIN) & (final.primal * largest_alpha < final.dual)
    return Estimate(final.theta, vanished.all(0) & weighed, ~vanished[1] & weighed)


def _linearised(problem: HingeProblem, penalty: Array, current: Iterate) -> Callable[[Array], Iterate]:
    """Newton's step on the optimality conditions, as a function of the change wanted in the products (2, B, N).

    Eliminating each point's four variables leaves a weighted ridge regression for the step in θ.
    """
    theta, primal, dual = current
    signed = problem.signed
    weighed = problem.weights > 0  # the other points stay still, so that they cannot shorten a step
    stiffness = weighed / (primal / dual).sum(0)
    matrix = scatter(signed, problem.weights * stiffness)
    diagonal(matrix)[:] += penalty + DAMPING * diagonal(matrix) + LEAST_CURVATURE
    solve = positive_solver(matrix)
    force_missing = np.matvec(signed, problem.weights * dual[0]) - penalty * theta
    margin_missing = primal[0] - primal[1] - problem.slack(theta)
    per_dual = weighed / dual

    def step(change: Array) -> Iterate:
        at_fixed_dual = change * per_dual
        margin_wanted = margin_missing + at_fixed_dual[0] - at_fixed_dual[1]
        theta_step = solve(force_missing + np.matvec(signed, problem.weights * stiffness * margin_wanted))
        alpha_step = stiffness * (margin_wanted - np.vecmat(theta_step, signed))
        dual_step = np.stack([alpha_step, -alpha_step])
        return Iterate(theta_step, at_fixed_dual - primal * dual_step * per_dual, dual_step)

    return step


def independent_points(problem: HingeProblem, on_margin: Array) -> Basis:
    """A basis from the points on the margin (B, N): as many as are independent, by QR with column pivoting."""
    from scipy.linalg import qr

    basis = Basis(np.zeros((problem.features + 1, len(problem)), dtype=int), np.zeros(len(problem), dtype=int))
    for row in np.flatnonzero(on_margin.any(-1)):
        points = np.flatnonzero(on_margin[row])
        r, order = qr(problem.signed[row][:, points], mode="r", pivoting=True, check_finite=False)
        distances = np.abs(r.diagonal())
        rank = np.count_nonzero(distances > INDEPENDENT * distances[0])
        basis.points[:rank, row] = points[order[:rank]]
        basis.size[row] = rank
    return basis
