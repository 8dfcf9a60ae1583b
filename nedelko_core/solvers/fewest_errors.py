"""The line with the fewest errors in the plane, exactly, by turning a line about each point in turn.

Any line can be moved until it touches a point, its pivot, without changing sides for the others. As it turns about the
pivot, the count of errors changes only when it passes another point. So sorting the others by their bearing from the
pivot gives the errors of every such line as a running sum, and all pivots together take N² log N steps.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..pacing import checkpoint
from ..rules import LinearRule, Status
from ..words import _
from .batch import Batch, overwrite
from .logistic import logistic

MAX_POINTS = 2000
PAIRS_AT_ONCE = 2**16  # of a pivot and another point: a few milliseconds, and a few MB
TIE = 1e-10  # weights of errors, or bearings, that differ by less than this are equal
SAME_HEIGHT = 1e-13  # no line passes between standardised points that are closer than this


class Turns(NamedTuple):
    """Lines through pivots. Each lies midway between the bearings of two other points."""

    errors: Array  # the least weight of errors, whichever way the line faces and passes its pivot
    room: Array  # the angle through which it can turn without meeting a point
    angles: Array

    def best(self) -> "Turns":
        """Along the last axis: of the lines with the fewest errors, the first that has most room."""
        is_least = self.errors <= self.errors.min(-1, keepdims=True) + TIE
        choice = np.where(is_least, self.room, -1).argmax(-1, keepdims=True)
        return Turns(*(np.take_along_axis(array, choice, -1)[..., 0] for array in self))


class Cuts(NamedTuple):
    """For each sample and a normal, the N + 1 lines across that normal: before, between and after the points."""

    order: Array  # (B, N): of the points along the normal
    places: Array  # (B, N + 1)
    errors: Array  # (B, N + 1), with class +1 on the far side


def fewest_errors(batch: Batch) -> LinearRule:
    """Of the lines with the least weight of errors, the one that has most room to turn."""
    if batch.z.shape[1] > 2:
        return _plane_by_plane(batch)
    angles = np.empty(len(batch))
    samples_at_once = max(1, PAIRS_AT_ONCE // batch.y.shape[-1] ** 2)
    for start in range(0, len(batch), samples_at_once):
        rows = slice(start, start + samples_at_once)
        winners = [turns.best() for turns in _all_turns(batch[rows])]
        angles[rows] = Turns(*np.stack(winners, axis=-1)).best().angles
    return _best_cut(batch, _normals(angles))


def tied_lines(sample: Batch) -> LinearRule:
    """For one sample, a line for each way of parting its points with the fewest errors."""
    errors, angles = [], []
    for turns in _all_turns(sample):
        is_least = turns.errors <= turns.errors.min() + TIE
        errors.append(turns.errors[is_least])
        angles.append(turns.angles[is_least])
    least = min(some.min() for some in errors)
    normals = _normals(np.concatenate(angles)[np.concatenate(errors) <= least + TIE])
    normals = np.concatenate([normals, -normals])

    cuts = _cuts(sample[np.zeros(len(normals), dtype=int)], normals)
    rows, columns = np.nonzero(cuts.errors <= cuts.errors.min() + TIE)
    sides = cuts.order.argsort(-1)[rows] >= columns[:, None]
    distinct = np.unique(sides, axis=0, return_index=True)[1]
    rows = rows[distinct]
    return _lines(sample[np.zeros_like(rows)], normals[rows], cuts.places[rows, columns[distinct]])


def _plane_by_plane(batch: Batch) -> LinearRule:
    """Beyond the plane the problem is NP-hard, so this is a local search, and flagged as such unless it is perfect.

    From the logistic fit, it solves exactly in the plane of the current f and each feature in turn.
    """
    _check_size(batch)
    X = batch.X
    rule = logistic(batch, np.zeros(len(batch)))

    def errs(rule: LinearRule) -> Array:
        return np.vecdot(rule.predict(X) != batch.y, batch.weights) > 0

    for feature, unit in enumerate(np.eye(X.shape[-1])):
        imperfect = errs(rule)  # a rule with no errors stays, whatever the rest of its batch needs
        if not imperfect.any():
            break
        plane = np.stack([rule.decision(X), X[..., feature]], axis=-1)
        step = fewest_errors(Batch.of(plane, batch.y, batch.weights))
        w = step.w[:, :1] * rule.w + step.w[:, 1:] * unit
        rule = overwrite(rule, imperfect, LinearRule(w, step.w[:, 0] * rule.w0 + step.w0)[imperfect])
    return LinearRule(rule.w, rule.w0, np.where(errs(rule), int(Status.UNCONVERGED), 0))


def _all_turns(batch: Batch) -> Iterator[Turns]:
    """Every line through every pivot, a few pivots at a time."""
    _check_size(batch)
    z = _in_plane(batch)
    pivots_at_once = max(1, PAIRS_AT_ONCE // batch.y.size)
    for start in range(0, z.shape[-1], pivots_at_once):
        checkpoint()
        yield _turns(z, z[..., start : start + pivots_at_once], batch.y, batch.weights)


def _turns(z: Array, pivots: Array, y: Array, weights: Array) -> Turns:
    """(B, K·N) lines, for points z (B, 2, N) and pivots (B, 2, K)."""
    dx = z[:, 0, None, :] - pivots[:, 0, :, None]
    dy = z[:, 1, None, :] - pivots[:, 1, :, None]
    is_apart = (dx != 0) | (dy != 0)
    others = weights[:, None] * is_apart

    # The line starts level, with class +1 above it, and makes half a turn.
    bearings = np.arctan2(dy, dx)
    is_above = (bearings >= 0) & (bearings < np.pi)
    bearings = np.where(is_above, bearings, bearings % np.pi)
    is_wrong = is_above != (y > 0)[:, None]
    order = bearings.argsort(-1)
    changes = np.where(is_wrong, -others, others)
    errors = np.vecdot(others, is_wrong)[..., None] + np.take_along_axis(changes, order, -1).cumsum(-1)

    # It can face either way, and be nudged to either side of the pivot and its duplicates.
    errors = np.minimum(errors, others.sum(-1, keepdims=True) - errors)
    positive_at_pivot = np.matvec(~is_apart, weights * (y > 0))
    negative_at_pivot = np.matvec(~is_apart, weights * (y < 0))
    errors += np.minimum(positive_at_pivot, negative_at_pivot)[..., None]

    bearings = np.take_along_axis(bearings, order, -1)
    room = np.diff(bearings, append=bearings[..., :1] + np.pi)
    errors[room < TIE] = np.inf
    return Turns(*(array.reshape(len(z), -1) for array in (errors, room, bearings + room / 2)))


def _cuts(batch: Batch, normals: Array) -> Cuts:
    heights = np.vecmat(normals, _in_plane(batch))
    order = heights.argsort(-1)
    heights = np.take_along_axis(heights, order, -1)
    heights = np.pad(heights, ((0, 0), (1, 1)), constant_values=(-np.inf, np.inf))
    # The first cut errs on all of class −1. Passing a point of class +1 adds its weight, and any other takes it away.
    passed = np.take_along_axis(batch.weights * batch.y, order, -1).cumsum(-1)
    errors = batch.shares[:, 1:] + np.pad(passed, ((0, 0), (1, 0)))
    errors[np.diff(heights) <= SAME_HEIGHT] = np.inf
    return Cuts(order, (heights[:, 1:] + heights[:, :-1]) / 2, errors)


def _best_cut(batch: Batch, normals: Array) -> LinearRule:
    """The first of the best lines across each normal, facing along it or else against it."""
    along = _cuts(batch, normals)
    against = _cuts(batch, -normals)
    places = np.hstack([along.places, against.places])
    errors = np.hstack([along.errors, against.errors])
    best = (errors <= errors.min(-1, keepdims=True) + TIE).argmax(-1)
    faces_along = best < along.places.shape[1]
    return _lines(batch, np.where(faces_along[:, None], normals, -normals), places[np.arange(len(best)), best])


def _lines(batch: Batch, normals: Array, places: Array) -> LinearRule:
    """Rules with ‖w‖ = 1. A cut at infinity is a constant rule."""
    is_line = np.isfinite(places)
    w = np.where(is_line[:, None], normals[:, : batch.z.shape[1]] / batch.scale, 0)
    length = np.where(w.any(-1), np.linalg.norm(w, axis=-1), 1)
    return batch.rule(w / length[:, None], np.where(is_line, -places / length, -np.sign(places)))


def _in_plane(batch: Batch) -> Array:
    """z (B, 2, N). A single feature gets a second that is 0."""
    return batch.z if batch.z.shape[1] == 2 else np.concatenate([batch.z, np.zeros_like(batch.z)], axis=1)


def _normals(angles: Array) -> Array:
    return np.stack([-np.sin(angles), np.cos(angles)], axis=-1)


def _check_size(batch: Batch) -> None:
    count = batch.y.shape[-1]
    if count > MAX_POINTS:
        message = _("the least-error line takes up to {most:,} points, not {count:,}", most=MAX_POINTS, count=count)
        raise ValueError(message)
