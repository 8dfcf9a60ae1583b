"""Which points a loss listens to."""

import numpy as np

from ..arrays import Array
from ..losses import LOSSES, Hinge, ZeroOne
from ..methods import SVM, LeastError, LeastSquares, Logistic, Method, Perceptron

FAINT = 0.02  # a weaker pull than this counts as none
MINIMISERS: dict[str, Method] = {
    "zero_one": LeastError(),
    "hinge": SVM(0),
    "logistic": Logistic(0),
    "squared": LeastSquares(0),
    "sigmoid": Perceptron(),
}


def loss_curve(key: str, margins: Array, as_bound: bool) -> Array:
    """`as_bound` scales the loss to 1 at M = 0, which puts it above the 0-1 loss. Only the logistic one changes."""
    loss = LOSSES[key]
    return loss(margins) / (loss(np.array([-1e-300])) if as_bound else 1)


def pull(key: str, margins: Array) -> Array:
    """How hard each point pulls on the line, from 0 to 1: the size of the loss's slope at its margin."""
    loss = LOSSES[key]
    if isinstance(loss, ZeroOne):
        return loss(margins)  # it has no slope, and counts every error alike
    on_kink = 1e-7 * isinstance(loss, Hinge)  # points on SVM's margin hold it too
    slope = np.abs(loss.expansion(margins - on_kink)[1])
    return np.where(slope > FAINT * slope.max(), slope / (slope.max() or 1), 0)
