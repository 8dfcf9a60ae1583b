"""Tables with a small class and rare levels, on which many points are at their margin at once."""

import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

import nedelko_core as nk
from nedelko_core.solvers import routes

NUMBERS, LEVELS = 4, 6


def table(seed, rows, bias):
    """The last two levels have three rows each, all of class −1."""
    random = np.random.default_rng(seed)
    numbers = random.lognormal(size=(rows, NUMBERS))
    levels = np.append([LEVELS, LEVELS - 1] * 3, random.integers(0, LEVELS - 1, rows - 6))
    y = np.where((random.random(rows) < expit(bias + np.log(numbers[:, 0]))) & (levels < LEVELS - 1), 1, -1)
    return np.hstack([numbers, np.equal.outer(levels, np.arange(1, LEVELS + 1))]), y


def test_a_long_samples_svm_is_constant_exactly_where_the_larger_class_can_cancel_the_smaller(monkeypatch):
    X, y = map(
        np.array, zip(*(table(seed, 400, bias) for seed, bias in enumerate(np.linspace(-3, 0, 10))), strict=True)
    )
    can_cancel = []
    for points, labels in zip(np.pad(X, [(0, 0), (0, 0), (0, 1)], constant_values=1), y, strict=True):
        larger, smaller = points[labels < 0], points[labels > 0]
        can_cancel.append(linprog(np.zeros(len(larger)), A_eq=larger.T, b_eq=smaller.sum(0), bounds=(0, 1)).success)
    assert 2 < sum(can_cancel) < 8
    assert nk.SVM(0.01).fit(X, y).has(nk.Status.CONSTANT).tolist() == can_cancel

    monkeypatch.setattr(routes, "by_working_sets", lambda *_: pytest.fail("w = 0 needs no other route"))
    for sign in 1, -1:
        assert (nk.SVM().fit(X[can_cancel], sign * y[can_cancel]).predict(X[can_cancel]) == -sign).all()


@pytest.mark.parametrize("kappa", [0.001, 0.03])
def test_ties_on_binary_features_are_settled_as_libsvm_does_and_with_no_pivoting(monkeypatch, kappa):
    random = np.random.default_rng(0)
    X = (random.random((600, 10)) < 0.4).astype(float)
    y = np.where(2 * X[:, 0] + random.normal(size=600) > 1, 1, -1)
    monkeypatch.setattr(routes, "pivot", lambda *_: pytest.fail("it pivoted"))
    rule = nk.SVM(kappa).fit(X, y)
    assert (np.abs(rule.margins(X, y) - 1) < 1e-12).sum() > 400
    assert rule.w == pytest.approx(SVC(kernel="linear", C=1 / (kappa * 600), tol=1e-7).fit(X, y).coef_[0], abs=1e-5)


@pytest.mark.parametrize("spread", [1, 1e3])
def test_levels_of_one_class_get_the_shortest_infinite_weights_and_leave_the_rest_their_own_fit(spread):
    X, y = table(0, 300, -0.5)
    units = np.geomspace(1 / spread, spread, X.shape[1])
    rule = nk.Logistic().fit(X * units, y)
    rest = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12).fit(X[6:, :-2], y[6:])
    assert rule.has(nk.Status.TIED)
    assert rule.w[-2:] * units[-2:] == pytest.approx([-1e8, -1e8], rel=1e-6)
    assert rule.decision(X[6:] * units) == pytest.approx(rest.decision_function(X[6:, :-2]), abs=1e-5)


@pytest.mark.parametrize("gap", [1e-3, 1e-6, 1e-9])
def test_a_fine_gap_with_many_features_is_still_a_separation(gap):
    X, y = table(1, 200, 0)
    X[:, -1] += np.where(y > 0, -gap, gap)
    rule = nk.Logistic().fit(X, y)
    assert (rule.status, rule.error_rate(X, y)) == (nk.Status.SEPARABLE, 0)
