"""Classes that a line parts but for points that lie on the line itself, as when only one class has a category's level.

`signed` (B, d + 1, N) is as in `Batch`. `settled` (B, N) are points that no line parts, so they must lie on that line.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..pacing import checkpoint
from .batch import Batch
from .hinge import hinge_theta
from .linalg import FLAT, scatter, snap
from .routes import FEW_FEATURES

ON_BOUNDARY = 1e-7  # a standardised distance from a boundary that is below this is round-off
EXACTLY_ON = 1e-12  # and below this, no finer boundary can part the points
MARGIN_ROUND_OFF = 1e-6  # how far SVM may miss a margin of 0 or 1 on a boundary that was found to within ON_BOUNDARY
PROVED = 1e-9  # how far least squares may miss a margin of 1


class Boundaries(NamedTuple):
    found: Array  # (B,): which samples have one
    across: Array  # (B, d + 1): the θ whose margins are 0 on it, and at least 1 elsewhere
    on_boundary: Array  # (B, N)


def lie_flat(signed: Array, settled: Array) -> Array:
    """(B,): where the settled points lie exactly on any line that they seem to lie on."""
    return _distances(_normals(signed, settled), signed).max(-1, where=settled, initial=0) < EXACTLY_ON


def boundaries(batch: Batch, settled: Array) -> Boundaries:
    """Look for lines through the settled points that separate all the others, with the widest margin."""
    weighed = batch.weights > 0
    normals = _normals(batch.signed, settled)
    distances = _distances(normals, batch.signed)
    off_boundary = distances > ON_BOUNDARY
    on_boundary = weighed & ~off_boundary
    both_classes_on_it = np.matvec(batch.class_weights, on_boundary).all(-1)
    found = (off_boundary & weighed).any(-1) & both_classes_on_it

    # All the points on the boundary are at their margin at once, and with many features SVM is slow on such ties.
    across = np.full(batch.signed.shape[:2], np.nan)
    if batch.scale.shape[-1] > FEW_FEATURES:
        for row in np.flatnonzero(found & ((distances < EXACTLY_ON) | ~on_boundary).all(-1)):
            checkpoint()
            to_part = batch.signed[row][:, off_boundary[row] & weighed[row]]
            across[row] = _widest_along(normals[row], batch.scale[row], to_part)

    if (rest := found & np.isnan(across[:, -1])).any():
        targets = off_boundary.astype(float)
        across[rest] = hinge_theta(batch[rest], np.zeros(rest.sum()), targets[rest]).theta
        short = np.vecmat(across, batch.signed) < targets - MARGIN_ROUND_OFF
        found &= ~(short & weighed).any(-1)
    return Boundaries(found, across, on_boundary)


def _normals(signed: Array, settled: Array) -> Array:
    """The θ whose margins are 0 at all the settled points, as orthonormal columns (B, d + 1, k) padded with zero."""
    extents, axes = np.linalg.eigh(scatter(signed, settled.astype(float)))
    is_flat = extents < FLAT * extents[:, -1:]
    normals = (axes * is_flat[:, None])[..., : is_flat.sum(-1).max()]
    # The scatter matrix has squared the round-off, so what is left of the margins is taken out by regression.
    margins = (normals.mT @ signed) * settled[:, None]
    leaning = axes.mT @ (signed @ margins.mT) / np.where(is_flat, np.inf, extents)[..., None]
    return normals - axes @ leaning


def _distances(normals: Array, signed: Array) -> Array:
    return np.linalg.norm(normals.mT @ signed, axis=1)


def _widest_along(normals: Array, scale: Array, signed: Array) -> Array:
    """Of one sample, the mix θ of the normals with the shortest w that gives these points M ≥ 1; NaN if not proved.

    This is least distance programming: Lawson and Hanson, Solving Least Squares Problems (1974), chapter 23.
    """
    from scipy.optimize import nnls

    normals = snap(normals[:, normals.any(0)], np.finfo(float).eps)
    # Along these directions, w has unit length.
    directions = normals @ np.linalg.pinv(np.linalg.qr(normals[:-1] / scale[:, None], mode="r"), rtol=0)
    directions /= np.linalg.norm(directions.T @ signed, axis=0).min()
    points = directions.T @ signed
    multipliers, _residual = nnls(np.vstack([points, np.ones(signed.shape[1])]), np.eye(len(points) + 1)[-1])
    holds = multipliers > 0
    theta = directions @ np.linalg.lstsq(points[:, holds].T, np.ones(holds.sum()))[0]
    excess = theta @ signed - 1
    is_proved = excess.min() > -PROVED and excess[holds].max() < PROVED
    return theta if is_proved else np.full_like(theta, np.nan)
