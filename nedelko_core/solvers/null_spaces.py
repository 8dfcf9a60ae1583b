"""The directions in which a sample does not vary. Rank is judged in standardised units, so units cannot change it."""

from typing import NamedTuple

import numpy as np

from ..arrays import Array
from .linalg import FLAT, LARGE_MATRIX, add_diagonal, cholesky, snap

# The quick test for a singular matrix is less accurate than its eigenvalues, so it is given this much room.
SUSPECT = 100 * FLAT
# A feature that the others explain but for this share of all variance may give a null vector.
CANDIDATE = 1e-9


class NullSpaces(NamedTuple):
    """The singular covariances of a batch, with orthonormal null vectors as columns, padded with zero ones."""

    rows: Array  # (S,): their indices
    standardised: Array  # (S, d, k)
    in_own_units: Array  # (S, d, k)


def null_spaces(covariance: Array, scale: Array) -> NullSpaces:
    """Of standardised covariances (B, d, d), whose features have the sizes `scale` (B, d)."""
    suspects = nearly_singular(covariance, SUSPECT)
    if not len(suspects):
        none = np.zeros((0, scale.shape[-1], 0))
        return NullSpaces(suspects, none, none)
    variances, axes = _least_variances(covariance[suspects])
    flat = variances < FLAT * np.maximum(np.linalg.matrix_norm(covariance[suspects]), 1)[:, None]
    singular = flat.any(-1)
    rows = suspects[singular]
    is_null = flat[singular, None]
    axes = snap(axes[singular], FLAT)
    in_own_units = np.linalg.qr(axes / scale[rows, :, None]).Q
    return NullSpaces(rows, axes * is_null, in_own_units * is_null)


def nearly_singular(covariance: Array, share: float) -> Array:
    """The indices of the standardised covariances (B, d, d) whose least variance may be below this share of all."""
    total = np.einsum("bii->b", covariance)
    least = share * (1 + total)
    if covariance.shape[-1] == 2:
        determinant = covariance[:, 0, 0] * covariance[:, 1, 1] - covariance[:, 0, 1] ** 2
        return np.flatnonzero(determinant <= least * total)
    _, definite = cholesky(add_diagonal(covariance, -least[:, None]))
    return np.flatnonzero(~definite)


def rank(covariance: Array, share: float) -> Array:
    """(B,): how many features have more than this share of all variance left, after regressing on those before."""
    return np.array([kept for _, _, kept in _pivoted_cholesky(covariance, share)])


def _pivoted_cholesky(covariance: Array, share: float) -> list[tuple[Array, Array, int]]:
    """Each matrix's lower factor, its order of the features, and how many it takes to explain all but this share."""
    from scipy.linalg.lapack import dpstrf

    least = share * (1 + np.einsum("bii->b", covariance))
    results = [dpstrf(matrix.T, tol=left, lower=True) for matrix, left in zip(covariance, least, strict=True)]
    return [(factor, pivots - 1, kept) for factor, pivots, kept, _ in results]  # LAPACK counts from 1


def _least_variances(covariance: Array) -> tuple[Array, Array]:
    """Variances (B, k) in rising order, along orthonormal axes (B, d, k) that include all the null vectors."""
    if covariance.shape[-1] < LARGE_MATRIX:
        return np.linalg.eigh(covariance)
    candidates = _null_candidates(covariance)
    variances, turns = np.linalg.eigh(candidates.mT @ covariance @ candidates)
    return variances, candidates @ turns


def _null_candidates(covariance: Array) -> Array:
    """A few orthonormal columns (B, d, k) whose span holds the null space, at a tenth of the eigenvectors' cost.

    Pivoted Cholesky leaves for last the k features that the others explain. Any null vector is a mix of those
    features' residuals from their regressions on the others.
    """
    from scipy.linalg.lapack import dtrtrs

    count, d, _ = covariance.shape
    pivoted = _pivoted_cholesky(covariance, CANDIDATE)
    kept = min(d - 1, *(needed for _, _, needed in pivoted))
    residuals = np.zeros((count, d, d - kept))
    for residual, (factor, order, _) in zip(residuals, pivoted, strict=True):
        residual[order[kept:]] = np.eye(d - kept)
        if kept:
            coefficients, _ = dtrtrs(factor[:kept, :kept], factor[kept:, :kept].T, lower=True, trans=True)
            residual[order[:kept]] = -coefficients
    return np.linalg.qr(residuals).Q
