"""Linear algebra on stacks of matrices. LAPACK spends a microsecond on each, so tiny ones are done in NumPy."""

import numpy as np

from ..arrays import Array

FLAT = 1e-13  # a variance of standardised data below this is round-off


def solve_positive(matrices: Array, vectors: Array) -> Array:
    """Solve positive definite systems (B, m, m) for right-hand sides (B, m)."""
    size = vectors.shape[-1]
    if size > 4:
        unit = np.einsum("bii->bi", matrices) ** -0.5
        balanced = matrices * unit[:, None] * unit[..., None]
        return np.linalg.solve(balanced, (vectors * unit)[..., None])[..., 0] * unit
    upper, solution = matrices.transpose(1, 2, 0).copy(), vectors.T.copy()
    for i in range(size - 1):
        factors = upper[i + 1 :, i] / upper[i, i]
        upper[i + 1 :, i + 1 :] -= factors[:, None] * upper[i, i + 1 :]
        solution[i + 1 :] -= factors * solution[i]
    for i in reversed(range(size)):
        solution[i] /= upper[i, i]
        solution[:i] -= upper[:i, i] * solution[i]
    return solution.T


def frame(columns: Array, used: Array) -> tuple[Array, Array]:
    """Q and R⁻¹ of the matrices `columns` (d, d, B), whose `used` (d, B) columns come first; the rest are zero."""
    if len(columns) == 2:
        (x, other_x), (y, other_y) = columns
        x = np.where(used[0], x, 1)
        length = np.sqrt(x * x + y * y)
        cos, sin = x / length, y / length
        last = 1 / np.where(used[1], cos * other_y - sin * other_x, 1)
        corner = -(cos * other_x + sin * other_y) / length * last
        return np.array([[cos, -sin], [sin, cos]]), np.array([[1 / length, corner], [0 * last, last]])
    q, r = np.linalg.qr(columns.transpose(2, 0, 1))
    r += np.eye(len(columns)) * ~used.T[:, None]
    return q.transpose(1, 2, 0), np.linalg.inv(r).transpose(1, 2, 0)


def nearly_singular(covariance: Array, share: float) -> Array:
    """The indices of the standardised covariances (B, d, d) whose least variance may be below this share of all."""
    total = np.einsum("bii->b", covariance)
    if covariance.shape[-1] == 2:
        (a, b), (_, c) = covariance.transpose(1, 2, 0)
        return np.flatnonzero(a * c - b * b <= share * total * (1 + total))
    return np.flatnonzero(np.linalg.eigvalsh(covariance)[:, 0] <= share * (1 + total))


def null_space(covariance: Array, scale: Array) -> tuple[Array, Array, Array]:
    """Where standardised covariances (B, d, d) are singular, and along what.

    Returns those rows' indices, and two stacks of orthonormal null vectors, padded with zero columns: in
    standardised units, and in the features' own. The rank is judged in the former, so that units cannot change it.
    """
    suspects = nearly_singular(covariance, 100 * FLAT)
    variances, axes = np.linalg.eigh(covariance[suspects])
    flat = variances < FLAT * np.maximum(variances[:, -1:], 1)
    singular = flat[:, 0]
    rows, flat, axes = suspects[singular], flat[singular, None], axes[singular]
    axes[np.abs(axes) < FLAT] = 0
    return rows, axes * flat, np.linalg.qr(axes / scale[rows, :, None])[0] * flat


def along(basis: Array, vectors: Array) -> Array:
    """The part of each vector (B, d) that lies in the span of orthonormal columns (B, d, k)."""
    return np.matvec(basis, np.vecmat(vectors, basis))


def add_diagonal(matrices: Array, diagonal: Array) -> Array:
    total = matrices.copy()
    np.einsum("bii->bi", total)[:] += diagonal
    return total
