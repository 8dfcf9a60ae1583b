"""Linear algebra on stacks of matrices, by the fastest route for each size."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import numpy as np

from ..arrays import Array

FLAT = 1e-13  # a variance of standardised data below this is round-off
# LAPACK spends about a microsecond on each matrix, so up to this size it is faster to eliminate in NumPy.
TINY_MATRIX = 4
# From this size on, LAPACK's routines for symmetric matrices repay a Python loop over the stack.
LARGE_MATRIX = 20
# From this size on, SciPy's BLAS would start threads that fight with NumPy's for the cores. So NumPy does the work.
THREADED_MATRIX = 128
# For a tiny matrix, a dot product for each entry is faster than a matrix product, if the rows are this long.
LONG_ROW = 50
# Samples are multiplied a few at a time, and long ones in blocks of points, to stay in the processor's cache.
CACHE = 2**16
BLOCK = 4096


def snap(values: Array, round_off: Array | float) -> Array:
    """The values, with 0 for those that are no larger than their round-off."""
    return values * (np.abs(values) > round_off)


def diagonal(matrices: Array) -> Array:
    """A view (B, m) of the diagonals of matrices (B, m, m), which can be written to."""
    return np.einsum("bii->bi", matrices)


def add_diagonal(matrices: Array, values: Array) -> Array:
    total = matrices.copy()
    diagonal(total)[:] += values
    return total


def scatter(columns: Array, weights: Array) -> Array:
    """Σ weight·column·columnᵀ (B, m, m), for columns (B, m, N) and weights (B, N) that are not negative."""
    count, size, n = columns.shape
    if size <= TINY_MATRIX and n >= LONG_ROW:
        total = np.empty((count, size, size))
        for i in range(size):
            total[:, i, i:] = total[:, i:, i] = np.vecdot((columns[:, i] * weights)[:, None], columns[:, i:])
        return total
    if size < LARGE_MATRIX and n <= BLOCK:
        return (columns * weights[:, None]) @ columns.mT

    roots = np.sqrt(weights)[:, None]
    total = np.empty((count, size, size))
    samples_at_once = max(CACHE // (size * n), 1)
    for first in range(0, count, samples_at_once):
        rows = slice(first, first + samples_at_once)
        for start in range(0, n, BLOCK):
            block = columns[rows, :, start : start + BLOCK] * roots[rows, :, start : start + BLOCK]
            # NumPy sees that these products are symmetric, and does half the work.
            if start == 0:
                np.matmul(block, block.mT, out=total[rows])
            else:
                total[rows] += block @ block.mT
    return total


def along(basis: Array, vectors: Array) -> Array:
    """The part of each vector (B, d) that lies in the span of orthonormal columns (B, d, k)."""
    return np.matvec(basis, np.vecmat(vectors, basis))


def solve_positive(matrices: Array, vectors: Array) -> Array:
    """Solve positive definite systems (B, m, m) for right-hand sides (B, m)."""
    return positive_solver(matrices)(vectors)


def positive_solver(matrices: Array) -> Callable[[Array], Array]:
    """`solve_positive` for several right-hand sides in turn. Large matrices are factored only once."""
    size = matrices.shape[-1]
    if size <= TINY_MATRIX:
        return partial(_eliminate, matrices)
    if size >= LARGE_MATRIX:
        factors, definite = cholesky(matrices)
        if definite.all():
            return partial(_substitute, factors)
    # LU copes with a matrix that round-off has left indefinite, but it needs a diagonal of even size.
    unit = diagonal(matrices) ** -0.5
    balanced = matrices * unit[:, None] * unit[..., None]
    return lambda vectors: np.linalg.solve(balanced, (vectors * unit)[..., None])[..., 0] * unit


def inverse_positive(matrices: Array) -> Array:
    """The inverses of positive definite matrices (B, m, m)."""
    from scipy.linalg.lapack import dtrtri

    if matrices.shape[-1] >= LARGE_MATRIX:
        factors, definite = cholesky(matrices)
        if definite.all():
            inverses = np.empty_like(matrices)
            for factor, inverse in zip(factors, inverses, strict=True):
                half, _ = dtrtri(factor, lower=True, overwrite_c=True)
                np.matmul(half.T, half, out=inverse)
            return inverses
    return np.linalg.inv(matrices)


def cholesky(matrices: Array) -> tuple[list[Array], Array]:
    """Each symmetric matrix's lower factor, and whether it is positive definite (B,), without which it has none."""
    from scipy.linalg.lapack import dpotrf

    if matrices.shape[-1] >= THREADED_MATRIX:
        with suppress(np.linalg.LinAlgError):  # NumPy does not say which matrix failed
            return list(np.linalg.cholesky(matrices, upper=True).mT), np.ones(len(matrices), dtype=bool)
    results = [dpotrf(matrix.T, lower=True) for matrix in matrices]
    return [factor for factor, _ in results], np.array([failure == 0 for _, failure in results], dtype=bool)


def _substitute(factors: list[Array], vectors: Array) -> Array:
    from scipy.linalg.lapack import dpotrs

    solutions = np.empty(vectors.shape)
    for row, factor in enumerate(factors):
        solutions[row], _ = dpotrs(factor, vectors[row], lower=True)
    return solutions


def _eliminate(matrices: Array, vectors: Array) -> Array:
    """Gaussian elimination on all the systems at once, with the batch axis last."""
    upper = matrices.transpose(1, 2, 0).copy()
    solution = vectors.T.copy()
    for i in range(len(upper) - 1):
        factors = upper[i + 1 :, i] / upper[i, i]
        upper[i + 1 :, i + 1 :] -= factors[:, None] * upper[i, i + 1 :]
        solution[i + 1 :] -= factors * solution[i]
    for i in reversed(range(len(upper))):
        solution[i] /= upper[i, i]
        solution[:i] -= upper[:i, i] * solution[i]
    return solution.T
