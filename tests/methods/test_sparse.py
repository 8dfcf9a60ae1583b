"""The penalty κ‖w‖₁, SVM's multipliers and class weights, against optimality conditions and known values."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog
from scipy.special import expit

import nedelko_core as nk
from nedelko_core.methods import METHODS

SIX = np.array([[0, 0], [1, 2], [2, 0], [3, 4], [4, 1], [1.5, 1]]), np.array([-1, -1, -1, 1, 1, 1])


def problem(n, d, seed, kind):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, d))
    y = np.append([1, -1], np.where(X[2:, 0] + rng.normal(size=n - 2) > 0, 1, -1))
    if kind == "grid":
        X = X.round()
    if kind == "units":
        X = (X + 50) * 10.0 ** rng.integers(-2, 3, d)
    if kind == "copies":
        X = np.column_stack([X, X[:, 0], 2 * X[:, -1], np.ones(n)])
    return X, y


kinds = st.sampled_from(["plain", "grid", "units", "copies"])
problems = st.builds(problem, st.integers(3, 60), st.sampled_from([1, 2, 5, 30]), st.integers(0, 9999), kinds)
kappas = st.sampled_from([1e-5, 1e-3, 0.02, 0.2, 5])


@pytest.mark.parametrize(
    ("kappa", "theta", "logistic", "svm"),
    [
        (0.05, (1.2705, 0.4778, -2.9618), 0.43795, 0.39333),
        (0.3, (0.3878, 0, -0.7413), 0.66308, 0.65417),
        (0.5, (0, 0, 0), 0.69315, 0.78205),
    ],
)
def test_known_values(kappa, theta, logistic, svm):
    rule = nk.Logistic(norm=1).fit_path(*SIX, [0, kappa])[1]
    assert (*rule.w, rule.w0) == pytest.approx(theta, abs=1e-4)
    assert list(rule.w == 0) == [weight == 0 for weight in theta[:2]]
    for method, criterion in (nk.Logistic(kappa, norm=1), logistic), (nk.SVM(kappa, norm=1), svm):
        assert method.criterion(method.fit(*SIX), *SIX) == pytest.approx(criterion, abs=1e-5)


@given(problems, kappas)
def test_logistic_weights_are_zero_just_where_their_slopes_are_below_kappa(sample, kappa):
    X, y = sample
    rule = nk.Logistic(kappa, norm=1).fit(X, y)
    pulls = y * expit(-rule.margins(X, y)) / len(y)
    slopes, used = pulls @ (X - X.mean(0)), rule.w != 0
    assert not rule.has(nk.Status.UNCONVERGED)
    assert pulls.sum() == pytest.approx(0, abs=1e-9)
    assert slopes[used] == pytest.approx(kappa * np.sign(rule.w[used]), rel=1e-4)
    assert (np.abs(slopes[~used]) <= kappa * (1 + 1e-4)).all()


@given(problems, kappas)
def test_svm_reaches_the_least_criterion_of_the_plain_linear_programme(sample, kappa):
    (X, y), method = sample, nk.SVM(kappa, norm=1)
    n, d = X.shape
    signed = np.column_stack([X - X.mean(0), np.ones(n)]) * y[:, None]
    costs = np.concatenate([np.tile([kappa] * d + [0], 2), np.full(n, 1 / n)])
    least = linprog(costs, -np.hstack([signed, -signed, np.eye(n)]), -np.ones(n)).fun
    rule = method.fit(X, y)
    assert method.criterion(rule, X, y) <= least + 1e-8
    assert (rule.w != 0).sum() < n


@pytest.mark.parametrize("cls", [nk.Logistic, nk.SVM])
@given(problems)
def test_no_penalty_is_the_limit_of_small_ones(cls, sample):
    X, y = sample
    limit, plain = cls(norm=1).fit(X, y), cls().fit(X, y)
    assert limit.has(nk.Status.SEPARABLE) == plain.has(nk.Status.SEPARABLE)
    assert np.abs(limit.w).sum() <= np.abs(plain.w).sum() * (1 + 1e-6) + 1e-9
    if plain.has(nk.Status.SEPARABLE) and not plain.has(nk.Status.TIED):
        assert limit.margins(X, y).min() == pytest.approx(1, abs=1e-6)
    else:
        assert cls().criterion(limit, X, y) == pytest.approx(cls().criterion(plain, X, y), abs=1e-6)


@pytest.mark.parametrize("cls", [nk.Logistic, nk.SVM])
def test_the_limit_takes_the_cheaper_of_two_columns_that_say_the_same(cls):
    X, y = nk.paper_model(1).sample(40)
    plain = cls().fit(X, y)
    rule = cls(norm=1).fit(np.column_stack([X, 2 * X[:, 0]]), y)
    assert rule.w[0] == 0
    assert rule.w[1:] == pytest.approx([plain.w[1], plain.w[0] / 2])


@pytest.mark.parametrize("cls", [nk.Logistic, nk.SVM])
@pytest.mark.parametrize("kappa", [0.02, 0.25])
def test_at_infinity_it_is_where_a_fine_lattice_goes(cls, kappa):
    model = nk.paper_model(2)
    X, y, weights = model.lattice(1597)
    limit, near = cls(kappa, norm=1).fit_distribution(model), cls(kappa, norm=1).fit(X, y, weights)
    assert limit.w == pytest.approx(near.w, abs=0.01)
    assert list(limit.w == 0) == list(near.w == 0)


@pytest.mark.parametrize("cls", [nk.Logistic, nk.SVM])
@pytest.mark.parametrize("place", [(999999999, 0), (1e9, 1e9)], ids=str)
def test_a_row_of_sentinels_far_on_its_own_side_changes_nothing(cls, place):
    X, y = nk.paper_model(1).sample(30, seed=1)
    rule = cls(0.01, norm=1).fit(np.vstack([X, place]), [*y, 1])
    assert not rule.status
    assert rule.decision(X) == pytest.approx(cls(0.01 * 31 / 30, norm=1).fit(X, y).decision(X), abs=1e-4)


@given(st.lists(st.tuples(st.integers(0, 2), st.sampled_from([1, -1])), min_size=2, max_size=8), st.floats(0.1, 9))
def test_ties_go_to_plus_one_with_either_penalty(rows, unit):
    places, y = np.transpose(rows)
    X = (places[:, None] + 0.3) * unit  # with one feature and no κ, the norm changes nothing
    for cls in nk.Logistic, nk.SVM:
        assert (cls(norm=1).fit(X, y).predict(X) == cls().fit(X, y).predict(X)).all()


def test_known_multipliers():
    assert nk.SVM(0.2).multipliers(*SIX) == pytest.approx([0, 0.41667, 0.81667, 0, 0.4, 0.83333], abs=1e-5)


@given(problems, kappas, st.sampled_from([1, 3]))
def test_multipliers_meet_their_conditions(sample, kappa, cost):
    (X, y), method = sample, nk.SVM(kappa, cost=cost)
    alpha, rule = method.multipliers(X, y), method.fit(X, y)
    counts = np.where(y > 0, cost, 1)
    limits, margins, centred = counts / counts.sum() / kappa, rule.margins(X, y), X - X.mean(0)
    assert ((alpha >= 0) & (alpha <= limits * (1 + 1e-12))).all()
    assert abs(alpha @ y) <= 1e-7 * alpha.sum()
    assert (np.abs(alpha * y @ centred - rule.w) <= 1e-7 * (alpha @ np.abs(centred)) + 1e-9).all()
    assert (alpha[margins > 1 + 1e-6] == 0).all()
    assert alpha[margins < 1 - 1e-6] == pytest.approx(limits[margins < 1 - 1e-6])


def test_multipliers_without_a_penalty_and_with_norm_1():
    assert nk.SVM().multipliers([[0], [2], [3]], [-1, 1, 1]) == pytest.approx([0.5, 0.5, 0])
    with pytest.raises(ValueError, match="infinite"):
        nk.SVM().multipliers(*SIX)
    X, y = SIX
    assert nk.SVM(0.05, norm=1).multipliers(X, y) * y @ X == pytest.approx([1, 1])


@pytest.mark.parametrize("key", [key for key, cls in METHODS.items() if "cost" in cls().settings()])
def test_a_cost_weighs_class_plus_one(key):
    model = nk.paper_model(1)
    X, y = model.sample(40)
    costly, weighted = METHODS[key](cost=3).fit(X, y), METHODS[key]().fit(X, y, np.where(y > 0, 3, 1))
    assert costly.decision(X) == pytest.approx(weighted.decision(X))


@pytest.mark.parametrize(
    "method", [nk.Fisher(cost=5), nk.Fisher(0, "midpoint", 5), nk.Logistic(cost=5), nk.QDA(cost=5)]
)
def test_at_infinity_a_cost_gives_the_bayes_cut(method):
    X = nk.paper_model(1).sample(5)[0]
    rule = method.fit_distribution(nk.paper_model(1))
    assert rule.decision(X) == pytest.approx(X @ [1.25, -0.75] + np.log(5), abs=1e-5)
