"""Gradient descent and IRLS, with every step kept."""

from itertools import islice
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..edits import Sample
from ..losses import LogLoss, Sigmoid
from ..rules import LinearRule
from ..solvers.batch import Batch
from ..solvers.descent import gradient_descent, reweighted_least_squares
from ..solvers.fewest_errors import tied_lines

DESCENT_STEPS, IRLS_STEPS = 80, 12
# Without a small penalty the sigmoid loss falls for ever as w grows, and its minima lie at infinity.
DESCENT_KAPPA = 0.02


class Trajectory(NamedTuple):
    rules: LinearRule  # before each step, and after the last
    criterion: Array


def descend(sample: Sample, angle: float, rate: float, steps: int = DESCENT_STEPS) -> Trajectory:
    """Gradient descent on κ‖w‖²/2 + the mean sigmoid loss, from a line through the sample's centre."""
    batch = _batch(sample)
    penalty = np.pad(batch.penalty(np.array([DESCENT_KAPPA])), ((0, 0), (0, 1)))
    rules = _rules(batch, islice(gradient_descent(batch, Sigmoid(), _start(batch, angle), rate, penalty), steps + 1))
    return Trajectory(rules, DESCENT_KAPPA * rules.norm**2 / 2 + Sigmoid()(rules.margins(sample.X, sample.y)).mean(-1))


def reweight(sample: Sample, angle: float) -> Trajectory:
    """IRLS on the mean logistic loss, from the same start."""
    batch = _batch(sample)
    rules = _rules(batch, islice(reweighted_least_squares(batch, _start(batch, angle)), IRLS_STEPS + 1))
    return Trajectory(rules, LogLoss()(rules.margins(sample.X, sample.y)).mean(-1))


def least_error_ties(sample: Sample) -> LinearRule:
    return tied_lines(_batch(sample))


def _batch(sample: Sample) -> Batch:
    return Batch.of(sample.X[None], sample.y[None], np.full((1, len(sample.y)), 1 / len(sample.y)))


def _start(batch: Batch, angle: float) -> Array:
    w = 2 * np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
    return np.pad(w * batch.scale, ((0, 0), (0, 1)))


def _rules(batch: Batch, path: "islice[Array]") -> LinearRule:
    theta = np.concatenate(list(path))
    return batch[np.zeros(len(theta), dtype=int)].rule(theta[:, :-1] / batch.scale, theta[:, -1])
