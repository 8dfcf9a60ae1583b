"""Cheap first guesses at SVM's optimum. They decide only how soon it is found, never what it is."""

import numpy as np

from ..arrays import Array
from ..pacing import checkpoint
from .batch import Batch
from .hinge_problem import HingeProblem
from .linalg import add_diagonal, diagonal, scatter, solve_positive

# The hinge curves about this much less than the squared loss does, so its weights are longer.
HINGE_CURVATURE = 0.4
DAMPING = 1e-6  # keeps the guess finite on a flat sample
# The hinge's kink is first rounded over this range of margins, and at last over this multiple of ∛(d/N).
FIRST_ROUNDING = 1.1
LAST_ROUNDING = 1.8
LONGEST_STEP = 0.5  # as a share of 1 + ‖θ‖, since the curvature near the margins says nothing of points further off


def least_squares_guess(problem: HingeProblem, batch: Batch) -> Array:
    """θ (B, d + 1) by ridge regression on the labels."""
    positive, negative = batch.shares.T
    damping = DAMPING * (1 + diagonal(batch.covariance))
    matrix = add_diagonal(HINGE_CURVATURE * batch.covariance, problem.penalty[:, :-1] + damping)
    slopes = solve_positive(matrix, 2 * (positive * negative)[:, None] * batch.gap)
    return np.column_stack([slopes, np.clip(2 * batch.mean_label, -1, 1)])


def refined_guess(problem: HingeProblem, theta: Array) -> Array:
    """θ after a few Newton steps on a hinge that is rounded less and less. It suits long samples.

    Within r of the kink the loss is a parabola, with the slope −(r − slack)/2r and the curvature 1/2r. Both sides of
    Newton's equation are multiplied by 2r.
    """
    last = LAST_ROUNDING * np.cbrt(problem.features / problem.points)
    steps = round(np.log(problem.points) / 2)
    # Moving the numbers takes longer than the arithmetic, and a guess needs few digits.
    signed, weights, targets = (
        array.astype(np.float32) for array in (problem.signed, problem.weights, problem.targets)
    )
    for rounding in np.geomspace(FIRST_ROUNDING, last, steps).tolist():
        checkpoint()
        slack = np.vecmat(theta.astype(np.float32), signed)
        slack -= targets
        clipped = np.clip(slack, -rounding, rounding)
        penalty = 2 * rounding * problem.penalty
        # As if one more point lay on the parabola.
        hessian = add_diagonal(
            scatter(signed, weights * (clipped == slack)).astype(float), penalty + 1 / problem.points
        )
        pulls = np.subtract(rounding, clipped, out=clipped)
        pulls *= weights
        step = solve_positive(hessian, np.matvec(signed, pulls) - penalty * theta)
        reach = LONGEST_STEP * (1 + np.linalg.norm(theta, axis=-1, keepdims=True))
        theta = theta + step * reach / np.maximum(np.linalg.norm(step, axis=-1, keepdims=True), reach)
    return theta
