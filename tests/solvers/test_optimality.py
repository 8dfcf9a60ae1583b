"""The solvers against their optimality conditions, on integer grids where ties, repeats and collinear points rule."""

import numpy as np
import pytest
from scipy.optimize import linprog, lsq_linear
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

import nedelko_core as nk

SIZES = [(3, 2), (5, 2), (8, 2), (14, 2), (40, 2), (7, 1), (9, 3), (25, 4), (30, 8), (200, 2), (5, 6)]


def grids(count, n, d):
    rng = np.random.default_rng([n, d])
    X = rng.integers(-2, 3, size=(count, n, d)).astype(float)
    X[::3] = np.sign(X[::3])
    y = np.where(rng.random((count, n)) < expit(X[..., 0] * rng.integers(0, 4, (count, 1))), 1, -1)
    y[:, :2] = 1, -1
    return X, y


def kkt_residual(rule, X, y, kappa):
    """How far the best multipliers in [0, 1] are from balancing κw."""
    margins, signed = rule.margins(X, y), np.column_stack([X, np.ones(len(y))]) * y[:, None]
    needed = len(y) * kappa * np.append(rule.w, 0) - signed[margins < 1 - 1e-9].sum(0)
    free = signed[np.abs(margins - 1) <= 1e-9].T
    fitted = free @ lsq_linear(free, needed, (0, 1), method="bvls", tol=1e-14).x if free.size else 0
    return np.abs(needed - fitted).max()


@pytest.mark.parametrize(("n", "d"), SIZES)
@pytest.mark.parametrize("kappa", [0, 1e-4, 0.2, 1, 1000])
def test_svm_meets_the_kkt_conditions(n, d, kappa, count=120):
    X, y = grids(count, n, d)
    rules = nk.SVM(kappa).fit(X, y)
    assert not rules.has(nk.Status.UNCONVERGED).any()
    assert (rules.has(nk.Status.CONSTANT) == (rules.norm < 1e-9)).all(), "a line made from round-off"
    for i in range(count):
        # The limit as κ → 0⁺ is reached at a positive κ, so it must be optimal there too.
        assert kkt_residual(rules[i], X[i], y[i], kappa or 1e-8) < 1e-10, i


@pytest.mark.parametrize(("n", "d"), SIZES)
def test_svm_takes_the_middle_of_the_best_intercepts(n, d):
    X, y = grids(100, n, d)
    rules = nk.SVM(0.7).fit(X, y)
    kinks = y - (X @ rules.w[..., None])[..., 0]
    loss = np.maximum(y[:, None] * (kinks[:, None] - kinks[..., None]), 0).sum(-1)
    best = np.where(loss < loss.min(-1, keepdims=True) + 1e-10, kinks, np.nan)
    assert rules.w0 == pytest.approx((np.nanmin(best, -1) + np.nanmax(best, -1)) / 2, abs=1e-9)


@pytest.mark.parametrize(("n", "d"), SIZES)
@pytest.mark.parametrize("kappa", [1e-9, 1e-4, 0.2, 1000])
def test_logistic_gradient_vanishes(n, d, kappa, count=500):
    X, y = grids(count, n, d)
    rules = nk.Logistic(kappa).fit(X, y)
    pull = y * expit(-rules.margins(X, y)) / n
    assert np.abs((pull[..., None] * X).sum(1) - kappa * rules.w).max() < 1e-8
    assert np.abs(pull.sum(1)).max() < 1e-8
    assert not rules.has(nk.Status.UNCONVERGED).any()


@pytest.mark.parametrize(("n", "d"), SIZES)
def test_logistic_is_flagged_exactly_when_no_optimum_exists(n, d, count=100):
    X, y = grids(count, n, d)
    rules = nk.Logistic().fit(X, y)
    for i in range(count):
        signed = np.column_stack([X[i], np.ones(n)]) * y[i, :, None]
        recession = linprog(-signed.sum(0), A_ub=-signed, b_ub=np.zeros(n), bounds=(-1, 1))
        assert rules[i].has(nk.Status.SEPARABLE) == (recession.fun < -1e-7), i
        margins = rules[i].margins(X[i], y[i])
        if margins.min() < 1 - 1e-9:
            assert np.abs(expit(-margins) @ signed).max() < 1e-5, i


@pytest.mark.parametrize(("n", "d"), SIZES)
def test_fisher_solves_its_equation_and_zero_is_the_limit(n, d, count=200):
    X, y = grids(count, n, d)
    ridged, limit = nk.Fisher(1e-7).fit(X, y), nk.Fisher(0).fit(X, y)
    for i in range(count):
        means = {label: X[i, y[i] == label].mean(0) for label in (1, -1)}
        residuals = X[i] - [means[label] for label in y[i]]
        w = np.linalg.solve(residuals.T @ residuals / n + 1e-7 * np.eye(d), means[1] - means[-1])
        assert ridged[i].w == pytest.approx(w, abs=1e-6 * (1e-2 + np.abs(w).max())), i
        if np.abs(w).max() > 1e-6:
            assert limit[i].w / limit[i].norm == pytest.approx(w / np.linalg.norm(w), abs=1e-3), i


@pytest.mark.parametrize(("n", "d"), SIZES)
@pytest.mark.parametrize("kappa", [0.01, 1])
def test_criteria_match_scikit_learns(n, d, kappa, count=30):
    X, y = grids(count, n, d)
    for method, estimator in [
        (nk.SVM(kappa), SVC(kernel="linear", C=1 / (kappa * n), tol=1e-7)),
        (nk.Logistic(kappa), LogisticRegression(C=1 / (kappa * n), solver="newton-cholesky", tol=1e-10)),
    ]:
        ours = method.criterion(method.fit(X, y), X, y)
        for i in range(count):
            estimator.fit(X[i], y[i])
            theirs = method.criterion(nk.LinearRule(estimator.coef_[0], estimator.intercept_[0]), X[i], y[i])
            assert theirs - 1e-5 <= ours[i] <= theirs + 1e-12, i
