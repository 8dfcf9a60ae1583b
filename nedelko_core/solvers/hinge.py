"""SVM on samples: scale the problem, guess, pivot to the exact optimum, and centre the intercept."""

import numpy as np

from ..arrays import Array
from ..rules import LinearRule, Status
from .batch import Batch
from .interior import interior_point
from .linalg import add_diagonal, solve_positive
from .pivoting import Problem, Vertex, pivot

# κ = 0 means the limit. The optimum stops moving below some positive κ, and this one is below any that matters.
INFINITESIMAL = 1e-100
# With more features than this, an interior-point guess saves more pivots than it costs.
MANY_FEATURES = 6
# With more points than this, it pays to solve first on those near the margin.
MANY_POINTS = 150


def hinge(batch: Batch, kappa: Array, targets: Array | None = None) -> LinearRule:
    """The minimum of κ‖w‖²/2 + mean (target − M)₊, or its limit as κ → 0⁺. Targets (B, N) are 1 by default."""
    targets = np.ones_like(batch.y) if targets is None else targets
    # One unit for all features keeps ‖w‖ Euclidean. QR is most accurate with the largest features first.
    unit = batch.scale.max(-1)
    order = np.argsort(-batch.scale.max(0), kind="stable")
    stretch = batch.scale[:, order] / unit[:, None]
    signed = batch.signed[:, [*order, -1]]
    signed[:, :-1] *= stretch[..., None]

    # Past this κ the band holds a whole class, and w only shrinks, as 1/κ.
    ceiling = 4 * np.einsum("bdn,bdn->bn", signed, signed).max(-1)
    with np.errstate(over="ignore"):
        wanted = np.maximum(kappa / unit / unit, INFINITESIMAL)
    solved = np.minimum(wanted, ceiling)

    penalty = batch.penalty(solved * unit * unit)
    known = None
    if len(order) > MANY_FEATURES:
        theta, *known = interior_point(batch.signed, batch.weights, targets, penalty)
    else:
        theta = _guess(batch, penalty)
    many_points = known is None and signed.shape[-1] > MANY_POINTS and targets.all()
    if many_points:
        theta = _refine(batch, penalty, theta)
    theta = np.column_stack([theta[:, order] / stretch, theta[:, -1]])
    problem = Problem(signed, batch.weights, targets, solved, (batch.round_off[:, order] * stretch).T, stretch.T)
    if many_points:
        theta, *known = _solve_near_margin(problem, theta)
    optimum, converged = pivot(problem, theta, known)

    w = np.empty_like(stretch)
    w[:, order] = optimum.theta[:, :-1] * (solved / wanted / unit)[:, None]
    kinks = batch.y * targets - np.vecmat(w * batch.scale, batch.z)
    return batch.rule(w, _middle_intercept(kinks, batch), ~converged * int(Status.UNCONVERGED))


def _guess(batch: Batch, penalty: Array) -> Array:
    """Least squares, stretched as the hinge tends to stretch it."""
    positive, negative = batch.shares.T
    damping = 1e-6 * (1 + np.einsum("bii->bi", batch.covariance))
    pull = 2 * (positive * negative)[:, None] * batch.gap
    w = solve_positive(add_diagonal(0.55 * batch.covariance, penalty + damping), pull)
    return np.column_stack([w, np.clip(2 * (positive - negative), -1, 1)])


def _refine(batch: Batch, penalty: Array, theta: Array) -> Array:
    """A few Newton steps on a hinge that is rounded less and less."""
    signed, penalty = batch.signed, np.pad(penalty, ((0, 0), (0, 1)))
    sharpest = 1.5 / signed.shape[-1] ** (1 / 3)
    for rounding in np.geomspace(0.7, sharpest, round(np.log(signed.shape[-1]) / 2)):
        shortfall = 1 - np.vecmat(theta, signed)
        pull = np.clip(shortfall, -rounding, rounding)
        curved = signed * (batch.weights * (pull == shortfall))[:, None]
        pull += rounding
        pull *= batch.weights
        hessian = add_diagonal(curved @ signed.swapaxes(1, 2), 2 * rounding * penalty + 1 / signed.shape[-1])
        step = solve_positive(hessian, np.matvec(signed, pull) - 2 * rounding * penalty * theta)
        size = np.linalg.norm(step, axis=-1) / (0.3 * (1 + np.linalg.norm(theta, axis=-1)))
        theta = theta + step / np.maximum(size, 1)[:, None]
    return theta


def _solve_near_margin(problem: Problem, theta: Array) -> Vertex:
    """The optimum if only the points nearest the guess's margins can change sides: usually the true one.

    The loss is linear in the other violators, so each class's can be merged into their centre of mass.
    """
    signed, weights, local = problem.signed, problem.weights, np.arange(len(theta))
    kept = round(2.5 * signed.shape[-1] ** 0.5)
    slack = np.vecmat(theta, signed) - 1
    near = np.abs(slack).argpartition(kept, axis=-1)[:, :kept]
    far = weights * (slack < 0)
    far[local[:, None], near] = 0
    both, signed_by_class = np.matvec(signed, far), np.matvec(signed, far * signed[:, -1])
    merged = np.stack([both + signed_by_class, both - signed_by_class], axis=-1) / 2
    mass = np.abs(merged[:, -1]) * (np.abs(merged[:, -1]) > 1e-13)
    merged /= np.where(mass > 0, mass, 1)[:, None]
    columns = np.concatenate([np.take_along_axis(signed, near[:, None], -1), merged], axis=-1)
    masses = np.hstack([weights[local[:, None], near], mass])
    masses[~masses.any(-1), 0] = 1
    (theta, basis, size), _ = pivot(
        problem._replace(signed=columns, weights=masses, targets=np.ones_like(masses)), theta
    )
    points = near[local, np.minimum(basis, kept - 1)]
    real = (basis < kept) & (weights[local, points] > 0) | (np.arange(len(basis))[:, None] >= size)
    return Vertex(theta, points, size * real.all(0))


def _middle_intercept(kinks: Array, batch: Batch) -> Array:
    """The midpoint of the best intercepts. The criterion's slope is the weight of the kinks passed, less class +1's."""
    rows, positive = np.arange(len(kinks)), batch.shares[:, :1]
    if (batch.weights == batch.weights[0, 0]).all():
        last = np.rint(positive[:, 0] * kinks.shape[1]).astype(int) - 1
        kinks = np.sort(kinks, axis=-1)
        return (kinks[rows, last] + kinks[rows, last + 1]) / 2
    order = np.argsort(kinks, axis=-1)
    passed = np.take_along_axis(batch.weights, order, -1).cumsum(-1)
    slack = 1e-11 * batch.shares.min(-1, keepdims=True) + 1e-15
    low, high = (passed >= positive - slack).argmax(-1), (passed > positive + slack).argmax(-1)
    return (kinks[rows, order[rows, low]] + kinks[rows, order[rows, np.maximum(low, high)]]) / 2
