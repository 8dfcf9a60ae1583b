"""Logistic regression on samples, with its limit where no finite optimum exists.

Reference for the three cases (overlap, complete and quasi-complete separation): Albert and Anderson, Biometrika
71(1), 1984.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..losses import LogLoss
from ..pacing import checkpoint, reserve
from ..rules import LinearRule, Status
from .batch import SUM_ROUND_OFF, Batch, intercept, overwrite, penalty_on_theta
from .boundaries import boundaries, lie_flat
from .hinge import hinge
from .linalg import add_diagonal, along, diagonal, solve_positive
from .newton import Local, newton, newton_step, penalised
from .null_spaces import null_spaces
from .routes import FEW_FEATURES

# Newton's last step raises a margin that is on its way to infinity by about 1, and one that has settled by about 0.
GROWING = 0.1
SETTLED = 0.01
# A last step that moved the margins by more than this leaves an error, its square, that is above round-off.
UNPOLISHED = 1e-7
# Past the first margin a point's loss is below Newton's tolerance, and past the second it is below round-off.
LITTLE_LOSS = 20
NO_LOSS = 40
# Stands for an infinite weight: large enough to fix the line, small enough to leave f eight digits on it.
STEEP = 1e8
FAR = 1e6  # in typical distances, as for a 999999999 that stands for a missing value
BOUNDARY_ROUND_OFF = 4 * SUM_ROUND_OFF  # in f on a boundary that points lie on, as a share of f's size
START_DAMPING = 1e-9  # keeps the start finite on a flat sample
LEAST_UNEXPLAINED = 0.3  # keeps it modest on classes that are far apart, where Fisher's weights are huge


class NewtonFit(NamedTuple):
    rule: LinearRule
    margins: Array  # (B, N)
    growth: Array  # (B, N): how much the last step raised them

    @property
    def settled(self) -> Array:
        return (np.abs(self.growth) < SETTLED) & (self.margins < LITTLE_LOSS)


def logistic(batch: Batch, kappa: Array) -> LinearRule:
    """The minimum of κ‖w‖²/2 + mean ln(1 + e^−M), or its limit as κ → 0⁺."""
    fit = _newton_fit(batch, kappa)
    rule, margins, growth = fit
    weighed = batch.weights > 0
    # Margins that still grow when the criterion has stopped falling are on their way to infinity, or very far.
    doubtful = ((growth > GROWING) & weighed).any(-1) | rule.has(Status.UNCONVERGED)
    no_errors = np.all((margins > 0) | ~weighed, axis=-1)
    maybe_separable = (kappa == 0) & (doubtful | no_errors)

    if batch.scale.shape[-1] > FEW_FEATURES:  # with fewer, it is as quick to try the hard margin
        rows = np.flatnonzero(maybe_separable & ~no_errors & ~rule.has(Status.UNCONVERGED))
        maybe_separable[rows] = ~_surely_overlap(batch, fit, rows)

    if maybe_separable.any():
        reserve(5 * batch.z.nbytes)  # the copies that the hard margin takes
        separable, limits = _hard_margin_limit(batch if maybe_separable.all() else batch[maybe_separable])
        rows = np.flatnonzero(maybe_separable)[separable]
        rule = overwrite(rule, rows, limits[separable])
        doubtful[rows] = False
        # SVM can miss a separation along features that are 10⁵⁰ times smaller than others.
        missed = np.flatnonzero(maybe_separable)[~separable & no_errors[maybe_separable]]
        if len(missed):
            stopped = rule[missed]
            rule = overwrite(rule, missed, LinearRule(stopped.w, stopped.w0, Status.SEPARABLE | Status.UNCONVERGED))

    if not doubtful.any():
        return rule
    reserve(12 * batch.z.nbytes)  # and those of the limits
    far = np.zeros_like(weighed)
    far[doubtful] = _far_points(batch[doubtful])
    for row in np.flatnonzero(far.any(-1)):
        checkpoint()
        better = _fit_without(far[row], batch[row : row + 1], kappa[row])
        if better is not None:
            rule = overwrite(rule, np.array([row]), better)

    settled = fit.settled & weighed
    rows = np.flatnonzero(doubtful & (kappa == 0) & ~far.any(-1) & settled.any(-1))
    if len(rows):
        touching, across, on_boundary = boundaries(batch[rows], settled[rows])
        rows = rows[touching]
    if len(rows):
        rule = overwrite(rule, rows, _touching_limit(batch[rows], across[touching], on_boundary[touching]))
    return rule


def _newton_fit(batch: Batch, kappa: Array) -> NewtonFit:
    """Newton's method. With no penalty it stops at any line that makes no errors, since no optimum exists then."""
    penalty = penalty_on_theta(kappa, batch.scale)
    unpenalised = kappa == 0
    weighed = batch.weights > 0

    def expand(rows: Array | slice, theta: Array) -> Local:
        signed = batch.signed[rows]
        margins = np.vecmat(theta, signed)
        local = penalised(LogLoss(), margins, signed, batch.weights[rows], penalty[rows], theta)
        return local._replace(solved=unpenalised[rows] & ~((margins <= 0) & weighed[rows]).any(-1))

    theta, last_step, converged = newton(expand, _start(batch, penalty[:, :-1]))
    growth = np.vecmat(last_step, batch.signed)
    # One more step leaves only round-off, which is what `Batch.rule` allows for when it settles ties.
    moved = np.sqrt(np.vecdot(growth * growth, batch.weights))
    rough = np.flatnonzero(converged & (moved > UNPOLISHED) & (moved < SETTLED))
    if len(rough):
        rows = slice(None) if len(rough) == len(batch) else rough  # a slice copies no data
        theta[rows] += newton_step(expand(rows, theta[rows]))

    w = theta[:, :-1] / batch.scale
    w[~batch.gap.any(-1)] = 0  # with equal class means the gradient vanishes at w = 0
    null = null_spaces(batch.covariance, batch.scale)
    # Of all equally good weights, the penalty picks the shortest.
    w[null.rows] -= along(null.in_own_units, w[null.rows])
    status = np.where(converged, 0, int(Status.UNCONVERGED))
    status[null.rows[unpenalised[null.rows]]] |= int(Status.SINGULAR)
    rule = batch.rule(w, np.where(w.any(-1), theta[:, -1], batch.log_odds), status, margin=1)
    return NewtonFit(rule, np.vecmat(theta, batch.signed), growth)


def _start(batch: Batch, penalty: Array) -> Array:
    """θ (B, d + 1): Newton's first step from the best constant rule, lengthened toward Fisher's discriminant."""
    curvature = batch.shares[:, :1] * batch.shares[:, 1:]
    damping = START_DAMPING * (1 + diagonal(batch.covariance))
    slopes = solve_positive(add_diagonal(batch.covariance, penalty / curvature + damping), batch.gap)
    explained = curvature * np.einsum("bd,bd->b", slopes, batch.gap)[:, None]  # the R² of the labels
    return np.column_stack([slopes / np.maximum(1 - explained, LEAST_UNEXPLAINED), batch.log_odds])


def _surely_overlap(batch: Batch, fit: NewtonFit, rows: Array) -> Array:
    """No line parts points that have settled with an error among them, unless through a gap too fine for Newton."""
    if not len(rows):
        return np.zeros(0, dtype=bool)
    reserve(4 * batch.z.nbytes)
    settled = fit.settled[rows] & (batch.weights[rows] > 0)
    return (settled & (fit.margins[rows] <= 0)).any(-1) & lie_flat(batch.signed[rows], settled)


def _hard_margin_limit(batch: Batch) -> tuple[Array, LinearRule]:
    """Which samples are separable (B,), and the lines to which their fits turn as κ → 0⁺: those of widest margin."""
    lines = hinge(batch, np.zeros(len(batch)))
    at_centre = lines.w0 + np.vecdot(lines.w, batch.centre)
    margins = np.vecmat(np.column_stack([lines.w * batch.scale, at_centre]), batch.signed)
    # The least margin is 1 if the classes are separable, and at most 0 if they are not.
    separable = ((margins > 0.5) | (batch.weights == 0)).all(-1)
    return separable, LinearRule(lines.w, lines.w0, lines.status | int(Status.SEPARABLE))


def _far_points(batch: Batch) -> Array:
    """Which points (B, N) are so far out that, beside them, the rest look like a single point."""
    weighed = batch.weights > 0
    z = np.where(weighed[:, None], batch.z, np.nan)
    distances = np.abs(z - np.nanmedian(z, axis=-1, keepdims=True))
    typical = np.nanmedian(distances, axis=-1, keepdims=True)
    far_in_feature = (distances > FAR * typical) & (typical > batch.round_off[..., None])
    return far_in_feature.any(1)


def _fit_without(far: Array, sample: Batch, kappa: float) -> LinearRule | None:
    """The fit to the other points, if it leaves the far ones no loss: then it is the whole sample's optimum."""
    y = sample.y[:, ~far]
    weights = sample.weights[:, ~far]
    if len(set(y[weights > 0])) < 2:
        return None
    share = weights.sum()
    rule = logistic(Batch.of(sample.X[:, ~far], y, weights / share), np.array([kappa / share]))
    if rule.margins(sample.X, sample.y)[0, far].min() <= NO_LOSS:
        return None
    return rule


def _touching_limit(batch: Batch, across: Array, on_boundary: Array) -> LinearRule:
    """The limit for classes that are separable but for points that lie on the boundary itself.

    Across the boundary the weights are infinite. Within it they are the ordinary fit to the points there.
    """
    weights = batch.weights * on_boundary
    weights /= weights.sum(-1, keepdims=True)
    within = _newton_fit(Batch.of(batch.X, batch.y, weights), np.zeros(len(batch))).rule

    # STEEP magnifies round-off too, so f is raised by no more than it takes to keep the boundary's ties at f ≥ 0.
    f = np.vecmat(across, batch.signed) * batch.y
    lowest = f.min(-1, where=on_boundary, initial=np.inf)
    at_centre = across[:, -1] - lowest + BOUNDARY_ROUND_OFF * np.abs(across).sum(-1)
    w = STEEP * across[:, :-1] / batch.scale
    return LinearRule(w + within.w, intercept(w, batch.centre, STEEP * at_centre) + within.w0, Status.SEPARABLE)
