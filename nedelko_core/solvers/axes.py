"""Samples turned to their principal axes. A rotation keeps ‖w‖, so a penalised fit is the same there.

The solvers cope with features of any sizes, but not with a cloud that is thin along some mix of them: a column that
is the rounded sum of others, or one row far out in several.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..rules import LinearRule
from .batch import Batch
from .linalg import nearly_singular

THIN = 1e-4  # a cloud's least extent, as a share of its greatest, below which a covariance loses half its digits
NOISE = 1e-11  # an extent below this share of its features' typical sizes is taken for round-off


class Axes(NamedTuple):
    origin: Array  # (..., d)
    directions: Array  # (..., k, d): orthonormal, or zero where the sample has no extent

    @classmethod
    def of(cls, X: Array, weights: Array) -> "Axes":
        """For X (..., N, d), with k = min(N, d). A penalised w lies in their span."""
        # Subtracting a real row first makes a constant column exactly zero.
        offsets = X - X[..., :1, :]
        mean, used = np.vecmat(weights, offsets), (weights > 0)[..., None]
        centred = (offsets - mean[..., None, :]) * used
        directions = np.linalg.svd(centred, full_matrices=False)[2]
        extents = np.abs(centred @ directions.swapaxes(-1, -2)).max(-2)
        typical = np.median(np.abs(X - np.median(X, -2, keepdims=True)), -2)
        noise = NOISE * typical + 1e-13 * np.abs(centred).max(-2) + 4e-16 * np.abs(X).max(-2) * offsets.any(-2)
        real = extents > np.matvec(np.abs(directions), noise) + 1e-14 * extents[..., :1]  # the last is the SVD's own
        return cls(X[..., 0, :] + mean, directions * real[..., None])

    def turn(self, X: Array) -> Array:
        return (X - self.origin[..., None, :]) @ self.directions.swapaxes(-1, -2)

    def turn_back(self, rule: LinearRule) -> LinearRule:
        w = np.vecmat(rule.w, self.directions)
        return LinearRule(w, rule.w0 - np.vecdot(w, self.origin), rule.status)


def thin_samples(batch: Batch) -> Array:
    """The indices of the samples that are thin but not flat. Flat ones stay as they are, with their exact ties."""
    rows = nearly_singular(batch.covariance, THIN**2)
    extents = np.linalg.svd(batch.z[rows] * np.sqrt(batch.weights[rows, None]), compute_uv=False)
    noise = batch.round_off[rows].max(-1, keepdims=True)
    return rows[((extents < THIN * extents[:, :1]) & (extents > noise)).any(-1)]
