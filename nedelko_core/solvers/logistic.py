"""Logistic regression on samples, with its limit where no finite optimum exists."""

import numpy as np

from ..arrays import Array
from ..losses import LogLoss
from ..rules import LinearRule, Status
from .batch import Batch, overwrite
from .hinge import hinge
from .linalg import FLAT, add_diagonal, along, null_space, solve_positive
from .newton import Local, newton, penalised

# Stands for an infinite weight: large enough to fix the line, small enough to leave f eight digits on it.
STEEP = 1e8
FAR = 1e6  # in typical distances, as for a 999999999 that stands for a missing value


def logistic(batch: Batch, kappa: Array) -> LinearRule:
    """The minimum of κ‖w‖²/2 + mean ln(1 + e^−M), or its limit as κ → 0⁺."""
    rule, margins, growth = _descend(batch, kappa)
    unused = batch.weights == 0
    # Margins that still grow when the criterion has stopped falling are on their way to infinity, or very far.
    doubtful = ((growth > 0.1) & ~unused).any(-1) | rule.has(Status.UNCONVERGED)
    endless = (kappa == 0) & (doubtful | ((margins > 0) | unused).all(-1))
    if endless.any():
        suspects = batch[endless]
        line = hinge(suspects, kappa[endless])
        separable = ((line.margins(suspects.X, suspects.y) > 0.5) | unused[endless]).all(-1)
        rows = np.flatnonzero(endless)[separable]
        rule = overwrite(rule, rows, LinearRule(line.w, line.w0, line.status | int(Status.SEPARABLE))[separable])
        doubtful[rows] = False
    for row in np.flatnonzero(doubtful):
        sample, better = batch[row : row + 1], None
        stuck = (np.abs(growth[row]) < 0.01) & (margins[row] < 20) & ~unused[row]
        if (far := _far_points(sample)).any():
            better = _without(far, sample, kappa[row])
        elif endless[row] and stuck.any():
            better = _touching_limit(sample, stuck)
        rule = overwrite(rule, np.array([row]), better) if better else rule
    return rule


def _descend(batch: Batch, kappa: Array) -> tuple[LinearRule, Array, Array]:
    """Newton's rule, its margins, and how much its last step raised them."""
    penalty = np.pad(batch.penalty(kappa), ((0, 0), (0, 1)))
    signed, unpenalised = batch.signed, kappa == 0

    def expand(rows: Array | slice, theta: Array) -> Local:
        columns, weights = signed[rows], batch.weights[rows]
        margins = np.vecmat(theta, columns)
        local = penalised(LogLoss(), margins, columns, weights, penalty[rows], theta)
        return local._replace(solved=unpenalised[rows] & (np.vecdot(margins <= 0, weights) == 0))

    theta, step, converged = newton(expand, _start(batch, penalty[:, :-1]))
    w = theta[:, :-1] / batch.scale * batch.gap.any(-1, keepdims=True)
    rows, _, null = null_space(batch.covariance, batch.scale)
    w[rows] -= along(null, w[rows])  # of all equally good weights, the penalty picks the shortest
    status = ~converged * int(Status.UNCONVERGED)
    status[rows] |= unpenalised[rows] * int(Status.SINGULAR)
    at_centre = np.where(np.abs(theta[:, -1]) > FLAT, theta[:, -1], 0)
    return batch.rule(w, at_centre, status), np.vecmat(theta, signed), np.vecmat(step, signed)


def _start(batch: Batch, penalty: Array) -> Array:
    """Newton's first step from the best constant rule, lengthened toward Fisher's discriminant."""
    positive, negative = batch.shares.T
    variance = (positive * negative)[:, None]
    damping = 1e-9 * (1 + np.einsum("bii->bi", batch.covariance))
    w = solve_positive(add_diagonal(batch.covariance, penalty / variance + damping), batch.gap)
    explained = variance * np.einsum("bd,bd->b", w, batch.gap)[:, None]
    return np.column_stack([w / np.maximum(1 - explained, 0.3), np.log(positive / negative)])


def _far_points(sample: Batch) -> Array:
    """Which points of one sample are so far out that, beside them, the rest look like a single point."""
    used = sample.weights[0] > 0
    distances = np.abs(sample.z[0] - np.median(sample.z[0][:, used], -1, keepdims=True))
    typical = np.median(distances[:, used], -1, keepdims=True)
    return ((distances > FAR * typical) & (typical > sample.round_off.T)).any(0) & used


def _without(far: Array, sample: Batch, kappa: float) -> LinearRule | None:
    """The fit to the other points, if it leaves the far ones no loss: then it is the whole sample's optimum."""
    X, y, weights = sample.X[:, ~far], sample.y[:, ~far], sample.weights[:, ~far]
    if len(set(y[weights > 0])) < 2:
        return None
    rule = logistic(Batch.of(X, y, weights / weights.sum()), np.array([kappa / weights.sum()]))
    return rule if rule.margins(sample.X, sample.y)[0, far].min() > 40 else None


def _touching_limit(sample: Batch, stuck: Array) -> LinearRule | None:
    """The limit for one sample whose classes are separable but for points that lie on the boundary itself.

    Across the boundary the weights are infinite, along the widest margin of the other points. Within it they are
    the ordinary fit to the points there. Returns None if no such boundary passes through the `stuck` points.
    """
    signed, used = sample.signed[0], sample.weights[0] > 0
    lengths, axes = np.linalg.eigh(signed[:, stuck] @ signed[:, stuck].T)
    off_boundary = np.linalg.norm(axes[:, lengths < FLAT * lengths[-1]].T @ signed, axis=0) > 1e-7
    if not (off_boundary & used).any() or len(set(sample.y[0, used & ~off_boundary])) < 2:
        return None
    across = hinge(sample, np.zeros(1), targets=off_boundary[None].astype(float))
    if (across.margins(sample.X, sample.y)[0] < off_boundary - 1e-6)[used].any():
        return None
    weights = sample.weights * ~off_boundary
    within = _descend(Batch.of(sample.X, sample.y, weights / weights.sum()), np.zeros(1))[0]
    return LinearRule(STEEP * across.w + within.w, STEEP * across.w0 + within.w0, Status.SEPARABLE)
