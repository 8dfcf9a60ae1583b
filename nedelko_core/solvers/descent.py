"""Training one visible step at a time."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Array
from ..losses import LogLoss, Loss
from .batch import Batch
from .linalg import add_diagonal, solve_positive
from .newton import penalised


def gradient_descent(
    batch: Batch, loss: Loss, theta: Array, rate: float, penalty: Array | float = 0
) -> Iterator[Array]:
    """θ (B, d + 1) before each step on Σ penalty·θ²/2 + the mean loss, without end."""
    while True:
        yield theta
        _, slope, _ = loss.expansion(np.vecmat(theta, batch.signed))
        theta = theta - rate * (np.matvec(batch.signed, slope * batch.weights) + penalty * theta)


def reweighted_least_squares(batch: Batch, theta: Array) -> Iterator[Array]:
    """IRLS, which is Newton's method on the logistic loss. A step that would raise the loss is halved."""
    lengths = 0.5 ** np.arange(40)[:, None, None]
    while True:
        yield theta
        margins = np.vecmat(theta, batch.signed)
        local = penalised(LogLoss(), margins, batch.signed, batch.weights, np.zeros_like(theta), theta)
        damping = 1e-10 * np.einsum("bii->b", local.hessian)[:, None] + 1e-100
        trials = theta - lengths * solve_positive(add_diagonal(local.hessian, damping), local.gradient)
        falls = np.vecdot(LogLoss()(np.vecmat(trials, batch.signed)), batch.weights) <= local.value
        theta = np.where(falls.any(0)[:, None], trials[falls.argmax(0), np.arange(len(theta))], theta)
