import numpy as np
import pytest

from nedelko_core.solvers.linalg import THREADED_MATRIX, cholesky, inverse_positive, solve_positive


def positive_matrices(size):
    columns = np.random.default_rng(size).normal(size=(3, size, 2 * size))
    return columns @ columns.mT


@pytest.mark.parametrize("size", [3, 10, THREADED_MATRIX - 1, THREADED_MATRIX])
def test_every_size_solves_and_inverts(size):
    matrices, vectors = positive_matrices(size), np.ones((3, size))
    assert np.matvec(matrices, solve_positive(matrices, vectors)) == pytest.approx(vectors, abs=1e-10)
    assert np.abs(matrices @ inverse_positive(matrices) - np.eye(size)).max() < 1e-10


@pytest.mark.parametrize("size", [THREADED_MATRIX - 1, THREADED_MATRIX])
def test_an_indefinite_matrix_leaves_the_others_their_factors(size):
    matrices = positive_matrices(size)
    matrices[1, -1, -1] = -1
    factors, definite = cholesky(matrices)
    assert definite.tolist() == [True, False, True]
    assert np.abs(factors[2] @ factors[2].T - matrices[2]).max() < 1e-10
