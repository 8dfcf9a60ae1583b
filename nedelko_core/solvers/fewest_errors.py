"""The line with the fewest errors in the plane, exactly, by turning a line about each point in turn."""

import numpy as np

from ..arrays import Array
from ..rules import LinearRule, Status
from .batch import Batch
from .logistic import logistic

MAX_POINTS = 2000  # the work grows as N² log N
TIE = 1e-10


def fewest_errors(batch: Batch) -> LinearRule:
    """Of the lines with the least weight of errors, the one that has most room to turn."""
    if batch.z.shape[1] > 2:
        return _plane_by_plane(batch)
    z = _plane(batch)
    normals = np.empty((len(batch), 2))
    size = max(1, 2**16 // z.shape[-1] ** 2)
    for start in range(0, len(batch), size):
        rows = slice(start, start + size)
        errors, room, angles = _turn(z[rows], batch.y[rows], batch.weights[rows])
        best = np.where(errors <= errors.min(-1, keepdims=True) + TIE, room, -1).argmax(-1)
        normals[rows] = _normal(angles[np.arange(len(best)), best])
    return _best_cut(batch, normals)


def tied_lines(sample: Batch) -> LinearRule:
    """For one sample, a line for each way of parting its points with the fewest errors."""
    errors, _, angles = _turn(_plane(sample), sample.y, sample.weights)
    normals = _normal(angles[errors <= errors.min() + TIE])
    normals = np.concatenate([normals, -normals])
    order, cuts, errors = _cuts(sample[np.zeros(len(normals), dtype=int)], normals)
    rows, places = np.nonzero(errors <= errors.min() + TIE)
    _, distinct = np.unique(order.argsort(-1)[rows] >= places[:, None], axis=0, return_index=True)
    rows, places = rows[distinct], places[distinct]
    return _lines(sample[0 * rows], normals[rows], cuts[rows, places])


def _plane_by_plane(batch: Batch) -> LinearRule:
    """Beyond the plane the problem is NP-hard, so this is a local search, and flagged as such unless it is perfect.

    From the logistic fit, it solves exactly in the plane of the current f and each feature in turn.
    """
    rule, X = logistic(batch, np.zeros(len(batch))), batch.X
    for feature, unit in enumerate(np.eye(X.shape[-1])):
        if not np.vecdot(rule.predict(X) != batch.y, batch.weights).any():
            break
        step = fewest_errors(Batch.of(np.stack([rule.decision(X), X[..., feature]], -1), batch.y, batch.weights))
        rule = LinearRule(step.w[:, :1] * rule.w + step.w[:, 1:] * unit, step.w[:, 0] * rule.w0 + step.w0)
    unproven = np.vecdot(rule.predict(X) != batch.y, batch.weights) > 0
    return LinearRule(rule.w, rule.w0, unproven * int(Status.UNCONVERGED))


def _plane(batch: Batch) -> Array:
    _, d, n = batch.z.shape
    if n > MAX_POINTS:
        raise ValueError(f"the least-error line takes up to {MAX_POINTS:,} points, not {n:,}")
    return np.pad(batch.z, ((0, 0), (0, 2 - d), (0, 0)))


def _normal(angles: Array) -> Array:
    return np.stack([-np.sin(angles), np.cos(angles)], axis=-1)


def _turn(z: Array, y: Array, weights: Array) -> tuple[Array, Array, Array]:
    """For each pivot and each gap between the others' bearings (B, N²): the least error, the gap, and its middle."""
    dx, dy = (z[:, axis, None, :] - z[:, axis, :, None] for axis in (0, 1))
    apart = (dx != 0) | (dy != 0)
    bearings = np.arctan2(dy, dx)
    left = (bearings >= 0) & (bearings < np.pi)
    bearings = np.where(left, bearings, bearings % np.pi)
    wrong = left != (y > 0)[:, None]  # at first, the left of the line is given to class +1
    others = weights[:, None] * apart
    order = bearings.argsort(-1)
    errors = np.vecdot(others, wrong)[..., None] + np.take_along_axis(others * (1 - 2 * wrong), order, -1).cumsum(-1)
    # The line can face either way, and be nudged to either side of the pivot and its duplicates.
    at_pivot = np.minimum(*(np.matvec(~apart, weights * (y == label)) for label in (1, -1)))
    errors = np.minimum(errors, others.sum(-1, keepdims=True) - errors) + at_pivot[..., None]
    bearings = np.take_along_axis(bearings, order, -1)
    room = np.diff(bearings, append=bearings[..., :1] + np.pi)
    errors[room < TIE] = np.inf
    return errors.reshape(len(z), -1), room.reshape(len(z), -1), (bearings + room / 2).reshape(len(z), -1)


def _cuts(batch: Batch, normals: Array) -> tuple[Array, Array, Array]:
    """The points' order along each normal, the N + 1 cuts between and around them, and each cut's error."""
    heights = np.vecmat(normals, _plane(batch))
    order = heights.argsort(-1)
    heights = np.pad(np.take_along_axis(heights, order, -1), ((0, 0), (1, 1)), constant_values=(-np.inf, np.inf))
    passed = np.pad(np.take_along_axis(batch.weights * batch.y, order, -1).cumsum(-1), ((0, 0), (1, 0)))
    errors = np.where(np.diff(heights) > 1e-13, batch.shares[:, 1:] + passed, np.inf)
    return order, (heights[:, 1:] + heights[:, :-1]) / 2, errors


def _best_cut(batch: Batch, normals: Array) -> LinearRule:
    (_, cuts, errors), (_, back_cuts, back_errors) = _cuts(batch, normals), _cuts(batch, -normals)
    cuts, errors = np.hstack([cuts, back_cuts]), np.hstack([errors, back_errors])
    best = (errors <= errors.min(-1, keepdims=True) + TIE).argmax(-1)
    facing = np.where(best < cuts.shape[1] // 2, 1, -1)[:, None]
    return _lines(batch, facing * normals, cuts[np.arange(len(best)), best])


def _lines(batch: Batch, normals: Array, cuts: Array) -> LinearRule:
    """Rules with ‖w‖ = 1. An infinite cut is a constant rule."""
    w = normals[:, : batch.z.shape[1]] / batch.scale * np.isfinite(cuts)[:, None]
    length = np.where(w.any(-1), np.linalg.norm(w, axis=-1), 1)
    return batch.rule(w / length[:, None], np.where(np.isfinite(cuts), -cuts / length, -np.sign(cuts)))
