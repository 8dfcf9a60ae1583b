"""Each route to an optimum, chosen by a sample's shape, against the optimality conditions and the other routes."""

import numpy as np
import pytest
from scipy.optimize import lsq_linear
from scipy.special import expit

import nedelko_core as nk
from nedelko_core.pacing import paced
from nedelko_core.solvers.admm import admm
from nedelko_core.solvers.block_pivoting import block_pivot
from nedelko_core.solvers.hinge_problem import Estimate, HingeProblem
from nedelko_core.solvers.interior import interior_point
from nedelko_core.solvers.pivoting import pivot
from nedelko_core.solvers.working_set import solve_by_working_sets

SHAPES = [(25, 40), (40, 40), (41, 40), (110, 45), (60, 10), (150, 10), (600, 10), (3000, 2)]
KINDS = ["normal", "binary", "repeated", "unequal", "weighted", "prefix", "separable"]


def samples(kind, n, d, count=3):
    rng = np.random.default_rng([n, d, KINDS.index(kind)])
    X = rng.normal(size=(count, n, d))
    if kind == "binary":
        X = (X > 0.5).astype(float)
    if kind == "repeated":
        X = X[:, rng.integers(0, n // 3, n)]
        X[..., -1] = X[..., 0]
    chance = X.sum(-1) > 0 if kind == "separable" else expit(2 * X[..., 0])
    y = np.where(rng.random((count, n)) < chance, 1, -1)
    y[:, :2] = 1, -1
    if kind == "unequal":
        X *= np.geomspace(0.01, 100, d)
    weights = np.ones((count, n))
    if kind == "weighted":
        weights = rng.uniform(0.1, 1, (count, n))
    if kind == "prefix":
        weights *= np.arange(n) < np.geomspace(5, n, count)[:, None]
    return X, y, weights / weights.sum(-1, keepdims=True)


def problem_of(kind, n, d, kappa):
    batch = nk.Batch.of(*samples(kind, n, d))
    scale = batch.scale / batch.scale.max(-1, keepdims=True)
    kappas = np.full(len(batch), kappa)
    return batch, HingeProblem(batch.signed, batch.weights, np.ones_like(batch.y), kappas, scale, batch.round_off)


@pytest.mark.parametrize(("n", "d"), SHAPES)
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("kappa", [1e-4, 0.2])
def test_svm_meets_the_kkt_conditions(n, d, kind, kappa):
    X, y, weights = samples(kind, n, d)
    rules = nk.SVM(kappa).fit(X, y, weights)
    assert not rules.has(nk.Status.UNCONVERGED).any()
    for i, margins in enumerate(rules.margins(X, y)):
        pulls = np.column_stack([X[i], np.ones(n)]) * (y[i] * weights[i])[:, None]
        needed = kappa * np.append(rules.w[i], 0) - pulls[margins < 1 - 1e-9].sum(0)
        free, copies = np.unique(pulls[np.abs(margins - 1) <= 1e-9], axis=0, return_counts=True)
        fitted = lsq_linear(free.T, needed, (0, copies), method="bvls", tol=1e-15).x @ free if len(free) else 0
        assert np.abs(needed - fitted).max() < 1e-10, i


@pytest.mark.parametrize(("n", "d"), SHAPES)
@pytest.mark.parametrize("kind", KINDS)
def test_the_logistic_gradient_vanishes(n, d, kind, kappa=0.01):
    X, y, weights = samples(kind, n, d)
    rules = nk.Logistic(kappa).fit(X, y, weights)
    pulls = y * weights * expit(-rules.margins(X, y))
    assert np.abs(np.vecmat(pulls, X) - kappa * rules.w).max() < 1e-10
    assert np.abs(pulls.sum(-1)).max() < 1e-10


@pytest.mark.parametrize(("n", "d"), [(25, 40), (40, 40), (41, 40), (110, 45)])
@pytest.mark.parametrize("kind", ["normal", "binary", "repeated"])
def test_least_squares_is_the_shortest_solution(n, d, kind):
    X, y, _ = samples(kind, n, d)
    rules = nk.LeastSquares().fit(X, y)
    for i in range(len(X)):
        w, _, rank, _ = np.linalg.lstsq(X[i] - X[i].mean(0), y[i] - y[i].mean(), rcond=1e-10)
        assert rules.w[i] == pytest.approx(w, abs=1e-8 * np.abs(w).max())
        assert rules[i].has(nk.Status.SINGULAR) == (rank < d)


@pytest.mark.parametrize(("n", "d"), [(41, 40), (110, 45), (150, 10)])
@pytest.mark.parametrize("kind", ["normal", "weighted"])
def test_the_fast_routes_prove_what_pivoting_finds(n, d, kind):
    batch, problem = problem_of(kind, n, d, 0.2)
    truth = pivot(problem, np.zeros((len(batch), d + 1)))
    for estimate in admm(problem, batch.moments), interior_point(problem):
        theta, optimal = block_pivot(problem, estimate)
        assert optimal.mean() > 0.5, "it may decline a sample, but seldom"
        assert theta[optimal, :-1] == pytest.approx(truth.theta[optimal, :-1], abs=1e-11)


@pytest.mark.parametrize("seed", range(5))
def test_block_pivoting_claims_no_false_optimum_from_a_bad_estimate(seed):
    batch, problem = problem_of("normal", 30, 10, 0.05)
    truth = pivot(problem, np.zeros((len(batch), 11)))
    places = np.random.default_rng(seed).integers(0, 3, batch.y.shape)
    solution = block_pivot(problem, Estimate(-truth.theta, places == 0, places == 1))
    assert (np.abs(solution.theta - truth.theta).max(-1) < 1e-11).tolist() == solution.optimal.tolist()


@pytest.mark.parametrize("kind", ["normal", "binary", "prefix", "separable"])
def test_working_sets_recover_from_a_bad_guess(kind):
    _, problem = problem_of(kind, 3000, 2, 1e-3)
    truth = pivot(problem, np.zeros((len(problem), 3)))
    solution = solve_by_working_sets(problem, -truth.theta, pivot)
    assert solution.optimal.all()
    assert solution.theta[:, :-1] == pytest.approx(truth.theta[:, :-1], abs=1e-10)


@pytest.mark.parametrize("method", [nk.SVM(0.2), nk.SVM(0), nk.Logistic(0.01), nk.Perceptron()], ids=str)
@pytest.mark.parametrize(("n", "d"), [(60, 2), (110, 45), (600, 10)])
def test_a_fit_pauses_between_its_steps(method, n, d):
    pauses = []
    with paced(lambda: pauses.append(None)):
        method.fit(*samples("normal", n, d))
    assert len(pauses) > 3


def test_a_separation_that_svm_cannot_see_is_not_called_an_ordinary_fit():
    X, _, _ = samples("normal", 60, 2)
    y = np.sign(X.sum(-1))
    rules = nk.Logistic().fit(X * [1e-40, 1e40], y)
    assert rules.has(nk.Status.SEPARABLE).all()
    assert (rules.predict(X * [1e-40, 1e40]) == y).all()


def test_a_singular_fit_survives_tiny_units():
    X, y, _ = samples("normal", 25, 40)
    assert nk.Fisher().fit(X * 1e-200, y).w * 1e-200 == pytest.approx(nk.Fisher().fit(X, y).w, abs=1e-9)
