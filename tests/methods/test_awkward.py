"""Small inputs that trip other tools."""

import numpy as np
import pytest

import nedelko_core as nk

THREE = [nk.Fisher(), nk.Logistic(), nk.SVM(0)]


def sample(negative, positive):
    points = [point if isinstance(point, tuple) else (point, 0) for point in [*negative, *positive]]
    return np.array(points, dtype=float), np.repeat([-1, 1], [len(negative), len(positive)])


@pytest.mark.parametrize("copies", [1, 7])
def test_the_penalty_is_on_the_mean_and_the_intercept_is_the_midpoint(copies):
    rule = nk.SVM(4).fit(*sample([-1] * copies, [1] * copies))
    assert (*rule.w, rule.w0) == pytest.approx((0.25, 0, 0), abs=1e-12)


@pytest.mark.parametrize("kappa", [0, 1e-4, 0.2, 1e9])
def test_no_line_exists(kappa):
    rule = nk.SVM(kappa).fit(*sample([0, 2], [1]))
    assert (*rule.w, rule.w0) == (0, 0, -1)
    assert "always predicts −1" in nk.SVM().notice(rule)
    assert np.isnan(rule.angle)


def test_singular_covariance():
    X, y = sample([(0, 0), (0, 2)], [(1, 1), (1, 3)])
    rule = nk.Fisher().fit(X, y)
    assert (rule.w[1], -rule.w0 / rule.w[0]) == pytest.approx((0, 0.5), abs=1e-12)
    assert (rule.predict(X) == y).all()
    assert "singular" in nk.Fisher().notice(rule)


@pytest.mark.parametrize("method", THREE)
def test_two_points_give_their_bisector(method):
    rule = method.fit(*sample([(0, 0)], [(3, 4)]))
    assert (*rule.w, rule.w0) == pytest.approx((0.24, 0.32, -1), abs=1e-12)


def test_perfect_separation():
    rule = nk.Logistic().fit(*sample([-2, -1], [1, 2]))
    assert (*rule.w, rule.w0) == pytest.approx((1, 0, 0), abs=1e-12)
    assert "no finite optimum" in nk.Logistic().notice(rule)


@pytest.mark.parametrize("gap", [1e-3, 1e-6, 1e-8])
def test_separation_by_a_hair(gap):
    rule = nk.Logistic().fit(*sample([-2, -1, 0], [gap, 1, 2]))
    assert rule.has(nk.Status.SEPARABLE)
    assert (*rule.w, rule.w0) == pytest.approx((2 / gap, 0, -1), rel=1e-6)


def test_separation_with_a_tie_on_the_boundary():
    X, y = sample([(-1, 0), (0, 0), (-2, 3)], [(0, 0), (0, 0), (1, 0), (2, -3)])
    rule = nk.Logistic().fit(X, y)
    assert rule.has(nk.Status.SEPARABLE)
    assert (*rule.w / rule.norm, rule.w0) == pytest.approx((1, 0, np.log(2)), abs=1e-6)


@pytest.mark.parametrize("method", THREE)
def test_one_class(method):
    rule = method.fit(*sample([], [(0, 0), (1, 2), (2, 1)]))
    assert "one class" in method.notice(rule)
    assert rule.predict([[5, -9]]) == [1]
    assert [nk.paper_model(k).risk(rule) for k in range(1, 8)] == pytest.approx([0.5] * 7, abs=1e-8)


def test_margin_lines():
    rule = nk.SVM(1e-4).fit(*sample([(0, 0)], [(3, 4)]))
    assert (*rule.w, rule.w0, 2 / rule.norm) == pytest.approx((0.24, 0.32, -1, 5), abs=1e-12)


def test_a_point_far_on_the_wrong_side_is_a_support_vector():
    X, y = sample([-1] * 3, [1, 1, 1, -3])
    rule = nk.SVM(0.01).fit(X, y)
    assert (*rule.w, rule.w0) == pytest.approx((1, 0, 0), abs=1e-12)
    assert nk.SVM().support_vectors(rule, X, y).all()


@pytest.mark.parametrize("method", THREE)
@pytest.mark.parametrize(("factor", "shift"), [(1e6, 0), (1e-6, 0), (1, 1e6), (1e100, 0), (1e-100, 0)])
@pytest.mark.parametrize("n", [3, 8, 60])
def test_units_and_origin_do_not_matter(method, factor, shift, n):
    X, y = nk.paper_model(2).sample(200 * n, seed=3)
    X, y, probes = X.reshape(200, n, 2), y.reshape(200, n), X[-50:] + 0.1
    moved = method.fit(X * factor + shift, y)
    assert (moved.predict(probes * factor + shift) == method.fit(X, y).predict(probes)).all()


@pytest.mark.parametrize("method", THREE)
def test_constant_and_repeated_columns(method):
    X, y = nk.paper_model(1).sample(80, seed=2)
    plain = method.fit(X, y)
    rule = method.fit(np.column_stack([X, np.full(80, 0.1), X[:, 0]]), y)
    assert (*rule.w, rule.w0) == pytest.approx((plain.w[0] / 2, plain.w[1], 0, plain.w[0] / 2, plain.w0), abs=1e-7)


@pytest.mark.parametrize("method", THREE)
def test_more_columns_than_rows(method):
    X, y = np.random.default_rng(0).normal(size=(12, 300)), np.tile([1, -1], 6)
    rule = method.fit(X, y)
    assert (rule.margins(X, y) > 1 - 1e-9).all()
    assert method.fit(X + 1e6, y).w == pytest.approx(rule.w, abs=1e-8)
    nearly = method.replace(**{method.penalty_name: 1e-7}).fit(X, y)
    assert rule.w @ nearly.w / rule.norm / nearly.norm == pytest.approx(1, abs=1e-3)


def test_constant_columns_add_no_direction_to_a_wide_sample():
    X = [[1, 1, 1, 0, -1, 0], [-1, 1, 1, 1, -1, 1], [-1, 1, 0, 0, -1, 0], [1, 1, -1, 0, -1, 1], [-1, 1, 1, -1, -1, -1]]
    assert nk.Fisher().fit(X, [1, -1, -1, 1, -1]).w == pytest.approx([1, 0, 0, 0, 0, 0], abs=1e-9)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: nk.SVM().fit([[np.nan, 0], [1, 1]], [1, -1]), "X contains NaN"),
        (lambda: nk.Fisher().fit([[np.inf, 0], [1, 1]], [1, -1]), "infinite"),
        (lambda: nk.Logistic().fit([[0, 0], [1, 1]], [1, -1, 1]), "one entry a row"),
        (lambda: nk.SVM().fit([[0, 0], [1, 1]], [0, 1]), "labels -1 and \\+1"),
        (lambda: nk.SVM().fit([0, 1], [-1, 1]), "shape"),
        (lambda: nk.SVM().fit(np.empty((0, 2)), []), "empty"),
        (lambda: nk.SVM().fit([["a"], ["b"]], [1, -1]), "real numbers"),
        (lambda: nk.SVM().fit([[0], [1]], [1, -1], [1, -1]), "weights"),
        (lambda: nk.LinearRule([1]).error_rate([[0], [1]], [0, 1]), "labels -1 and \\+1"),
        (lambda: nk.Kernel("svm"), "one of Nedelko's methods"),
        (lambda: nk.Kernel(nk.SVM(), "poly", 10).fit([[1e40], [1]], [1, -1]), "kernel matrix of X contains an inf"),
        (lambda: nk.SVM(kappa=-1), "kappa"),
        (lambda: nk.SVM(kappa=np.nan), "kappa"),
        (lambda: nk.SVM(kappa=np.inf), "kappa"),
        (lambda: nk.Fisher(threshold="best"), "threshold"),
        (lambda: nk.paper_model(8), "1 to 7"),
        (lambda: nk.paper_model(1, noise_weight=1.5), "noise_weight"),
        (lambda: nk.paper_model(1, slope=2), "no parameter 'slope'"),
        (lambda: nk.TwoNormals(sds=(2, 0)), "sds"),
        (lambda: nk.TwoNormals(mean=(1, 2, 3)), "mean"),
        (lambda: nk.paper_model(1).sample(2.5), "whole"),
        (lambda: nk.paper_model(1).sample(5, seed=-1), "seed"),
        (lambda: nk.paper_model(1).risk(nk.LinearRule([1, 2, 3])), "2 features"),
        (lambda: nk.LinearRule([1, np.nan]), "w contains NaN"),
        (lambda: nk.LinearRule([1, 2]).predict([[1, 2, 3]]), "2 features"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize("method", THREE)
@pytest.mark.parametrize("residue", [1e-5, 1e-7, 1e-9])
@pytest.mark.parametrize("d", [3, 5, 40])
def test_a_column_that_is_nearly_the_sum_of_others(method, residue, d):
    rng = np.random.default_rng(d)
    plain = rng.normal(size=(400, d))
    y = np.sign(plain.sum(1) / d**0.5 + rng.normal(size=400))
    X = np.column_stack([plain[:, :-1], plain[:, 0] + plain[:, 1] + residue * plain[:, -1]])
    rule = method.fit(X, y)
    assert not rule.status
    # Without a penalty, f does not change under a linear map of the features.
    assert rule.decision(X) == pytest.approx(method.fit(plain, y).decision(plain), abs=1e-4)


@pytest.mark.parametrize("method", [nk.Logistic(), nk.Logistic(0.01), nk.SVM(0), nk.SVM(0.2)], ids=str)
@pytest.mark.parametrize("place", [(1e7, 1e7), (99999999, 99999999), (999999999, 0), (1e11, 1e11)], ids=str)
def test_a_row_of_sentinels_far_on_its_own_side_changes_nothing(method, place):
    X, y = nk.paper_model(1).sample(30, seed=1)
    rule = method.fit(np.vstack([X, place]), [*y, 1])
    without = method.replace(kappa=method.kappa * 31 / 30).fit(X, y)
    assert not rule.status
    assert rule.decision(X) == pytest.approx(without.decision(X), abs=1e-4)


def test_a_row_of_sentinels_on_the_wrong_side_is_not_separation():
    X, y = nk.paper_model(1).sample(30, seed=1)
    rule = nk.Logistic().fit(np.vstack([X, (999999999, 0)]), [*y, -1])
    assert not rule.status
    assert rule.decision(X) == pytest.approx(nk.Logistic().fit(X[:, 1:], y).decision(X[:, 1:]), abs=1e-4)


@pytest.mark.parametrize("method", THREE)
def test_an_unpenalised_rbf_kernel_converges_past_its_rank(method):
    X, y = nk.paper_model(4).sample(300, seed=3)
    rule = nk.Kernel(method).fit(X, y)
    assert len(rule.features.points) < 150
    assert not rule.status
    assert (rule.predict(X) != y).mean() < (nk.Kernel(nk.SVM(0.01)).fit(X, y).predict(X) != y).mean() - 0.05
