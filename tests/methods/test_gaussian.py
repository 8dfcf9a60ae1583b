"""Naive Bayes and QDA, against their formulas."""

import numpy as np
import pytest
from scipy.stats import multivariate_normal

import nedelko_core as nk


def sample(d, n=60):
    rng = np.random.default_rng(d)
    y = np.where(rng.random(n) < 0.4, 1, -1)
    return rng.normal(size=(n, d)) * np.where(y > 0, 1, 2)[:, None] @ rng.normal(size=(d, d)) + y[:, None], y


def log_odds(X, y, ridge, at):
    scores = []
    for label in 1, -1:
        rows = X[y == label]
        covariance = np.atleast_2d(np.cov(rows.T, bias=True)) + ridge * np.eye(X.shape[1])
        scores.append(multivariate_normal(rows.mean(0), covariance).logpdf(at) + np.log(len(rows)))
    return scores[0] - scores[1]


@pytest.mark.parametrize(("d", "ridge"), [(1, 0), (2, 0), (2, 0.5), (7, 0), (7, 2), (80, 0.1)])
def test_qda_is_the_ratio_of_two_normals(d, ridge):
    X, y = sample(d)
    rule = nk.QDA(ridge).fit(X, y)
    assert not rule.status
    assert rule.decision(X + 0.3) == pytest.approx(log_odds(X, y, ridge, X + 0.3), rel=1e-7)


@pytest.mark.parametrize("method", [nk.QDA(), nk.NaiveBayes()], ids=repr)
@pytest.mark.parametrize(("factor", "shift"), [(1e6, 0), (1e-6, 0), (1, 1e6), ([1e5, 1e-5], 0)])
def test_units_and_origin_do_not_matter(method, factor, shift):
    X, y = sample(2)
    moved = X * factor + shift
    assert method.fit(moved, y).decision(moved) == pytest.approx(method.fit(X, y).decision(X), abs=1e-6)


def test_qda_ignores_constant_and_repeated_columns():
    X, y = sample(2)
    padded = np.column_stack([X, np.full(len(X), 7), X[:, 0]])
    rule = nk.QDA().fit(padded, y)
    assert rule.has(nk.Status.SINGULAR)
    assert rule.decision(padded) == pytest.approx(nk.QDA().fit(X, y).decision(X), abs=1e-4)


def test_a_singular_class_gets_the_limit_of_small_ridges():
    probes = np.random.default_rng(0).normal(size=(200, 2)) * 3
    for X, y in ([[0, 0], [3, 1]], [1, -1]), ([[0, 0], [2, 1], [0, 3], [1, 1]], [1, 1, -1, -1]):
        rule = nk.QDA().fit(X, y)
        assert "singular" in nk.QDA().notice(rule)
        assert ((rule.decision(probes) > 0) == (log_odds(np.array(X), np.array(y), 1e-8, probes) > 0)).all()


def test_qda_on_normal_classes_is_their_bayes_rule():
    model = nk.TwoNormals(stretch=2, balance=0.3)
    X = model.sample(20)[0]
    chance = model.posterior(X)
    assert nk.QDA().fit_distribution(model).decision(X) == pytest.approx(np.log(chance / (1 - chance)), abs=1e-6)


@pytest.mark.parametrize("method", [nk.QDA(), nk.NaiveBayes()], ids=repr)
def test_a_tie_goes_to_plus_one(method):
    X = (np.array([[0], [1], [1], [2]]) + 0.3) * np.linspace(0.1, 9, 50)[:, None, None]
    for y in [1, 1, -1, -1], [-1, -1, 1, 1]:
        assert (method.fit(X, y).predict(X)[:, 1] == 1).all()


def test_naive_bayes_is_fisher_with_a_diagonal():
    X, y = sample(5)
    plus, minus = X[y > 0].mean(0), X[y < 0].mean(0)
    w = (plus - minus) / ((X - np.where(y[:, None] > 0, plus, minus)) ** 2).mean(0)
    rule = nk.NaiveBayes().fit(X, y)
    assert (*rule.w, rule.w0) == pytest.approx((*w, np.log((y > 0).sum() / (y < 0).sum()) - w @ (plus + minus) / 2))


def test_naive_bayes_follows_a_feature_that_parts_the_classes_and_never_varies():
    rule = nk.NaiveBayes().fit([[0, 5, 1], [0, 9, 1], [4, 0, 1], [4, 1, 1], [4, 3, 1]], [-1, -1, 1, 1, 1])
    assert (*rule.w, rule.w0) == pytest.approx((0.5, 0, 0, -1))
    assert rule.has(nk.Status.SINGULAR)
