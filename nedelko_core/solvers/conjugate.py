"""A start for Newton's method with many features, by preconditioned conjugate gradients.

A Hessian costs N·d², and a step here only N·d. In the place of the Hessian stands a matrix that does not change.

Reference: Nocedal and Wright, Numerical Optimization, 2nd edition, section 5.2.
"""

import numpy as np

from ..arrays import Array
from ..losses import Loss
from ..pacing import checkpoint
from .batch import Batch
from .linalg import add_diagonal, inverse_positive
from .newton import TINY, trusted_length

MAX_STEPS = 20
TOLERANCE = 1e-15  # stop when a step promises less than this: one Newton step then leaves only round-off
DAMPING = 1e-6  # keeps the preconditioner finite on a flat sample


def conjugate_gradients(batch: Batch, loss: Loss, penalty: Array, start: Array) -> Array:
    """θ (B, d + 1) nearer than `start` to the minimum of Σ penalty·θ²/2 + the mean of a smooth convex loss.

    With no penalty, it stops at the first line that makes no errors.
    """
    weights = batch.weights
    unpenalised = ~penalty.any(-1)
    theta = start
    margins = np.vecmat(theta, batch.signed)
    losses, slopes, curvatures = loss.expansion(margins)
    start_value = _criterion(losses, weights, penalty, theta)
    # The Hessian, if all points had the mean curvature.
    typical = np.vecdot(curvatures, weights)[:, None, None] * batch.moments
    preconditioner = inverse_positive(add_diagonal(typical, penalty + DAMPING))

    direction = np.zeros_like(theta)
    last_gradient = np.zeros_like(theta)
    last_promise = np.full(len(theta), np.inf)
    for _ in range(MAX_STEPS):
        checkpoint()
        gradient = np.matvec(batch.signed, slopes * weights) + penalty * theta
        descent = -np.matvec(preconditioner, gradient)
        promise = -np.vecdot(descent, gradient)
        separated = unpenalised & (np.vecdot(margins <= 0, weights) == 0)
        going = (promise > TOLERANCE) & ~separated
        if not going.any():
            break

        # Polak and Ribière's share of the last direction.
        memory = np.maximum(np.vecdot(descent, last_gradient - gradient), 0) / last_promise
        direction = descent + memory[:, None] * direction
        last_gradient = gradient
        last_promise = np.maximum(promise, TOLERANCE)

        # One Newton step along that direction.
        rates = np.vecmat(direction, batch.signed)
        curvature = np.vecdot(curvatures * rates**2, weights) + np.vecdot(penalty, direction**2)
        length = -np.vecdot(gradient, direction) / np.maximum(curvature, DAMPING * promise + TINY) * going
        length *= trusted_length(theta, length[:, None] * direction)
        theta = theta + length[:, None] * direction
        margins += length[:, None] * rates
        losses, slopes, curvatures = loss.expansion(margins)

    # No step was tested, so on odd data the end can be worse than the start.
    better = _criterion(losses, weights, penalty, theta) < start_value
    return np.where(better[:, None], theta, start)


def _criterion(losses: Array, weights: Array, penalty: Array, theta: Array) -> Array:
    return np.vecdot(losses, weights) + np.vecdot(penalty, theta**2) / 2
