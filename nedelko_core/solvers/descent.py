"""Training one visible step at a time."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Array
from ..losses import LogLoss, Loss
from ..pacing import checkpoint
from .batch import Batch
from .linalg import add_diagonal, solve_positive
from .newton import penalised

HALVINGS = 40  # a step that still raises the loss after so many is not taken
# These keep a step finite on a flat sample, and on one whose loss has vanished: a share of the curvature, and a floor.
DAMPING = 1e-10
LEAST_CURVATURE = 1e-100


def gradient_descent(
    batch: Batch, loss: Loss, theta: Array, rate: float, penalty: Array | float = 0
) -> Iterator[Array]:
    """θ (B, d + 1) before each step on Σ penalty·θ²/2 + the mean loss, without end."""
    round_off = rate * batch.round_off.max(-1, keepdims=True)
    maybe_symmetric = True
    while True:
        yield theta
        checkpoint()
        margins = np.vecmat(theta, batch.signed)
        _, slopes, _ = loss.expansion(margins)
        gradient = np.matvec(batch.signed, slopes * batch.weights) + penalty * theta
        theta = theta - rate * gradient
        if maybe_symmetric:
            theta, maybe_symmetric = _keep_symmetry(theta, round_off)


def _keep_symmetry(theta: Array, round_off: Array) -> tuple[Array, bool]:
    """θ with sizes that differ from each other, or from 0, only by round-off made equal; and whether any did.

    On a symmetric sample the exact path is symmetric, and so are its ties. Long steps would magnify round-off until
    it decided them.
    """
    order = np.argsort(np.abs(theta), axis=-1)
    sizes = np.take_along_axis(np.abs(theta), order, -1)
    distinct = np.diff(sizes, prepend=0) > round_off
    merged = np.empty_like(theta)
    np.put_along_axis(merged, order, np.maximum.accumulate(sizes * distinct, axis=-1), -1)
    return np.copysign(merged, theta), not distinct.all()


def reweighted_least_squares(batch: Batch, theta: Array) -> Iterator[Array]:
    """The same for IRLS, which is Newton's method on the logistic loss. A step that would raise the loss is halved."""
    loss = LogLoss()
    lengths = 0.5 ** np.arange(HALVINGS)
    rows = np.arange(len(theta))
    while True:
        yield theta
        checkpoint()
        margins = np.vecmat(theta, batch.signed)
        local = penalised(loss, margins, batch.signed, batch.weights, np.zeros_like(theta), theta)
        damping = DAMPING * np.einsum("bii->b", local.hessian)[:, None] + LEAST_CURVATURE
        step = -solve_positive(add_diagonal(local.hessian, damping), local.gradient)

        trials = theta + lengths[:, None, None] * step  # (HALVINGS, B, d + 1)
        falls = np.vecdot(loss(np.vecmat(trials, batch.signed)), batch.weights) <= local.value
        longest = trials[falls.argmax(0), rows]
        theta = np.where(falls.any(0)[:, None], longest, theta)
