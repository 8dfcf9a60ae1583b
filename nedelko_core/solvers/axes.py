"""Samples turned to their own axes. A rotation keeps ‖w‖, so a penalised fit is the same there.

The solvers cope with features of any sizes, but not with a cloud that is thin along some mix of them: a column that
is the rounded sum of others, or one row far out in several. And with more features than points, the points span a
smaller space, in which a fit is cheaper.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..pacing import checkpoint
from ..rules import LinearRule
from .batch import EPSILON, MEAN_ROUND_OFF, Batch, intercept, round_off_in_f
from .linalg import cholesky, diagonal
from .null_spaces import nearly_singular, rank

THIN = 1e-4  # a cloud's least extent, as a share of its greatest, below which a covariance loses half its digits
NOISE = 1e-11  # an extent below this share of its features' typical sizes is taken for round-off
SVD_ROUND_OFF = 1e-14  # the error in any extent, as a share of the greatest
WIDE_MARGIN = 10  # with more features than points, f is about this large at most, but for far outliers


class Axes(NamedTuple):
    origin: Array  # (..., d)
    directions: Array  # (..., k, d): orthonormal, or zero where the sample has no extent
    reach: Array  # (...): the sample's size, if the axes leave some of the space out, and otherwise 0

    @classmethod
    def of(cls, X: Array, weights: Array) -> "Axes":
        """For X (..., N, d), with k = min(N, d). A penalised w lies in their span."""
        # Subtracting a real row first makes a constant column exactly zero.
        offsets = X - X[..., :1, :]
        mean = np.vecmat(weights, offsets)
        centred = (offsets - mean[..., None, :]) * (weights > 0)[..., None]
        n, d = X.shape[-2:]
        directions = _spanning_axes(centred, np.abs(X).max()) if 1 < n < d else None
        if directions is None:
            directions = _principal_axes(X, centred)
        reach = np.linalg.norm(centred, axis=(-2, -1)) if n < d else np.zeros(mean.shape[:-1])
        return cls(X[..., 0, :] + mean, directions, reach)

    def turn(self, X: Array) -> Array:
        return (X - self.origin[..., None, :]) @ self.directions.mT

    def turn_back(self, rule: LinearRule) -> LinearRule:
        """The same rule in the features' own axes. As in `Batch.rule`, round-off is not left to decide a tie."""
        w = np.vecmat(rule.w, self.directions)
        # Round-off tilts w out of the points' span, which changes f at other points.
        size = rule.norm * self.reach
        at_origin = rule.w0 + round_off_in_f(size, margin=WIDE_MARGIN) + SVD_ROUND_OFF * size
        return LinearRule(w, intercept(w, self.origin, at_origin), rule.status)


def thin_samples(batch: Batch) -> Array:
    """The indices of the samples that are thin but not flat. Flat ones stay as they are, with their exact ties."""
    rows = nearly_singular(batch.covariance, THIN**2)
    if len(rows):
        # Most of those only have a constant feature, or fewer points than it takes to fill the space.
        suspects = batch.covariance[rows]
        possible = np.minimum(np.count_nonzero(diagonal(suspects), -1), np.count_nonzero(batch.weights[rows], -1) - 1)
        rows = rows[rank(suspects, THIN**2) < possible]
    if not len(rows):
        return rows
    extents = np.linalg.svdvals(batch.z[rows] * np.sqrt(batch.weights[rows, None]))
    thin = extents < THIN * extents[:, :1]
    flat = extents <= batch.round_off[rows].max(-1, keepdims=True)
    return rows[(thin & ~flat).any(-1)]


def _principal_axes(X: Array, centred: Array) -> Array:
    """The right singular vectors (..., min(N, d), d), with zero for those along which there is only round-off."""
    checkpoint()
    directions = np.linalg.svd(centred, full_matrices=False).Vh
    extents = np.abs(centred @ directions.mT).max(-2)

    typical_size = np.median(np.abs(X - np.median(X, axis=-2, keepdims=True)), axis=-2)
    from_centring = MEAN_ROUND_OFF * np.abs(centred).max(-2)
    varies = np.ptp(X, axis=-2) > 0
    from_storing = 2 * EPSILON * np.abs(X).max(-2) * varies
    in_features = NOISE * typical_size + from_centring + from_storing
    round_off = np.matvec(np.abs(directions), in_features) + SVD_ROUND_OFF * extents[..., :1]
    return directions * (extents > round_off)[..., None]


def _spanning_axes(centred: Array, largest_value: float) -> Array | None:
    """N − 1 orthonormal axes that span the points (..., N, d), and a zero one; or None if they nearly fit in fewer.

    This is Gram–Schmidt by a Cholesky factor, at a tenth of an SVD's cost. The second pass corrects the first.
    """
    from scipy.linalg.blas import dtrsm

    directions = centred.reshape(-1, *centred.shape[-2:]).copy()
    directions[:, -1] = 0  # the last centred point depends on the others
    axes = directions[:, :-1]
    for least_length in (NOISE * largest_value, 0):
        checkpoint()
        gram = axes @ axes.mT
        factors, definite = cholesky(gram)
        least = np.maximum(THIN * np.sqrt(diagonal(gram).max(-1)), least_length)
        for row, factor in enumerate(factors):
            if not definite[row] or factor.diagonal().min() <= least[row]:
                return None
            axes[row] = dtrsm(1.0, factor, axes[row].T, side=1, lower=True, trans_a=True).T
    return directions.reshape(centred.shape)
