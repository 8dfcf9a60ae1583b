"""What holds of every method in the table, and the paper's three under symmetries."""

import re
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nedelko_core as nk
from nedelko_core.catalogue import MODELS
from nedelko_core.methods import METHODS
from nedelko_core.solvers.fewest_errors import tied_lines


class Means(nk.Method):
    """The least that the docs ask of a method."""

    def fit(self, X, y):
        plus, minus = X[y == 1].mean(0), X[y == -1].mean(0)
        return nk.LinearRule(plus - minus, (minus @ minus - plus @ plus) / 2)


EVERY = {key: cls() for key, cls in METHODS.items()} | {"only fit": Means()}
PROBES = nk.paper_model(2).sample(6, seed=9)[0]
every_method = pytest.mark.parametrize("method", EVERY.values(), ids=EVERY)
samples = st.builds(
    lambda k, n, seed: nk.paper_model(k).sample(n, seed), st.integers(1, 7), st.integers(2, 60), st.integers(0, 999)
)
kappas = st.sampled_from([0, 1e-4, 0.2, 10])
methods = st.builds(lambda cls, kappa: cls(kappa), st.sampled_from([nk.Fisher, nk.Logistic, nk.SVM]), kappas)


@every_method
@pytest.mark.parametrize("n", [1, 2, 3, 17])
def test_a_batch_is_its_samples_one_by_one(method, n):
    X, y = nk.paper_model(2).sample(12 * n, seed=n)
    X, y = X.reshape(3, 4, n, 2), y.reshape(3, 4, n)
    batch = method.fit(X, y)
    for place in np.ndindex(3, 4):
        alone = method.fit(X[place], y[place])
        assert batch[place].decision(PROBES) == pytest.approx(alone.decision(PROBES), rel=1e-6, abs=1e-9)
        assert batch[place].status == alone.status


@every_method
def test_it_learns_and_its_limit_is_where_large_samples_go(method):
    model = nk.paper_model(1, balance=0.6)
    if objection := method.objection_at_infinity(model):
        with pytest.raises(ValueError, match=re.escape(objection)):
            method.fit_distribution(model)
        X, y = model.sample(3000, seed=1)
        assert model.risk(method.fit(X.reshape(20, 150, 2), y.reshape(20, 150))).mean() < 0.35
        return
    limit = model.risk(method.fit_distribution(model))
    assert model.bayes_risk() - 1e-9 <= limit < 0.28
    assert model.risk(method.fit(*model.sample(1500, seed=1))) == pytest.approx(limit, abs=0.01)


# Folds and epochs tell a row's copies apart.
@pytest.mark.parametrize("key", [key for key in EVERY if key not in ("tuned_svm", "rosenblatt")])
def test_weights_are_repeated_rows_or_are_refused(key):
    (X, y), counts = nk.paper_model(2).sample(25, seed=4), np.random.default_rng(0).integers(0, 4, 25)
    method = EVERY[key]
    if not method.takes_weights:
        with pytest.raises(ValueError, match="no argument `weights`"):
            method.fit(X, y, counts)
        return
    weighted, repeated = method.fit(X, y, counts), method.fit(X.repeat(counts, 0), y.repeat(counts))
    if key == "least_error":
        assert counts @ (weighted.predict(X) != y) == counts @ (repeated.predict(X) != y)
    else:
        assert weighted.decision(PROBES) == pytest.approx(repeated.decision(PROBES), abs=1e-8)


@pytest.mark.parametrize("constant", [0.1, 1e6 / 3, 0.1 + np.arange(40) % 2 * 1.4e-17])
def test_multipliers_balance_beside_a_constant_column(constant):
    for seed in range(12):
        X, y = nk.ManyFeatures(6).sample(40, seed)
        X[:, 3] = constant
        alpha = nk.SVM(0.2).multipliers(X, y)
        assert alpha @ y == pytest.approx(0, abs=1e-12)
        assert (alpha * y) @ X == pytest.approx(nk.SVM(0.2).fit(X, y).w, abs=1e-8)


@pytest.mark.parametrize("method", [nk.Fisher(), nk.Logistic(), nk.SVM(0.1), nk.LeastSquares()])
def test_weights_are_repeated_rows_with_more_columns_than_rows(method):
    rng = np.random.default_rng(0)
    X, y, counts = rng.random((15, 30)), np.resize([1, -1], 15), rng.integers(0, 4, 15)
    weighted, repeated = method.fit(X, y, counts), method.fit(X.repeat(counts, 0), y.repeat(counts))
    assert weighted.decision(X) == pytest.approx(repeated.decision(X), abs=1e-8)


def test_least_error_beyond_the_plane_improves_on_logistic_and_admits_that_it_may_not_be_best():
    X, y = nk.paper_model(2).sample(120, seed=1)
    X = np.column_stack([X, X[::-1]])
    rule = nk.LeastError().fit(X, y)
    assert (rule.predict(X) != y).sum() < (nk.Logistic().fit(X, y).predict(X) != y).sum()
    assert rule.has(nk.Status.UNCONVERGED)


@given(samples, methods, st.floats(0, 6.3))
def test_rotating_the_sample_rotates_the_rule(sample, method, turn):
    (X, y), rotation = sample, np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]])
    rule, turned = method.fit(X, y), method.fit(X @ rotation.T, y)
    assert (*turned.w, turned.w0) == pytest.approx((*rotation @ rule.w, rule.w0), rel=1e-6, abs=1e-7)


@given(samples, methods)
def test_swapping_the_classes_negates_the_rule(sample, method):
    rule, swapped = method.fit(*sample), method.fit(sample[0], -sample[1])
    assert (*-swapped.w, -swapped.w0) == pytest.approx((*rule.w, rule.w0), rel=1e-6, abs=1e-7)


@given(samples, kappas)
def test_svm_never_does_worse_than_a_constant(sample, kappa):
    smaller_share = min((sample[1] == 1).mean(), (sample[1] == -1).mean())
    assert nk.SVM(kappa).criterion(nk.SVM(kappa).fit(*sample), *sample) <= 2 * smaller_share + 1e-12


def test_least_squares_solves_its_normal_equations_and_points_like_fisher():
    X, y = nk.paper_model(2).sample(40, seed=3)
    design = np.column_stack([X, np.ones(40)])
    expected = np.linalg.solve(design.T @ design / 40 + np.diag([0.15, 0.15, 0]), design.T @ y / 40)
    rule = nk.LeastSquares(0.3).fit(X, y)
    assert (*rule.w, rule.w0) == pytest.approx(expected)
    assert nk.LeastSquares().fit(X, y).angle == pytest.approx(nk.Fisher().fit(X, y).angle)


@pytest.mark.parametrize("seed", range(40))
def test_least_error_matches_brute_force_on_a_grid(seed):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(-2, 3, (9, 2)).astype(float), np.append([1, -1], rng.choice([1, -1], 7))
    critical = [np.arctan2(*(a - b)[::-1]) + np.pi / 2 for a, b in combinations(X, 2)]
    angles = np.add.outer(critical, [-1e-4, 1e-4, np.pi - 1e-4, np.pi + 1e-4]).ravel()
    heights = np.column_stack([np.cos(angles), np.sin(angles)]) @ X.T
    splits = np.unique(
        (heights[:, None] >= np.pad(heights, ((0, 0), (0, 1)), constant_values=9)[..., None]).reshape(-1, 9), axis=0
    )
    errors = (splits != (y > 0)).sum(-1)
    assert (nk.LeastError().fit(X, y).predict(X) != y).sum() == errors.min()
    ties = tied_lines(nk.Batch.of(X[None], y[None], np.full((1, 9), 1 / 9))).predict(X) > 0
    assert {tuple(row) for row in ties} <= {tuple(row) for row in splits[errors == errors.min()]}


def test_least_error_on_a_distribution_beats_every_other_line():
    model = MODELS["unequal"][1]
    theta = np.random.default_rng(0).normal(size=(20_000, 3))
    assert (
        model.risk(nk.LeastError().fit_distribution(model))
        <= model.risk(nk.LinearRule(theta[:, :2], theta[:, 2])).min()
    )


def test_kernel_svm_matches_scikit_learn():
    from sklearn.svm import SVC

    X, y = MODELS["xor"][1].sample(80, seed=1)
    for kind in "rbf", "poly":
        theirs = SVC(kernel=kind, gamma=0.3, degree=2, coef0=1, C=1 / 0.8, tol=1e-9).fit(X, y)
        ours = nk.Kernel(nk.SVM(0.01), kind, gamma=0.3).fit(X, y)
        assert ours.decision(X + 0.3) == pytest.approx(theirs.decision_function(X + 0.3), abs=1e-4)


@pytest.mark.parametrize("method", [nk.Fisher(0.1), nk.Logistic(0.1), nk.SVM(0.1)])
def test_a_linear_kernel_changes_nothing(method):
    model = nk.paper_model(2)
    X, y = model.sample(50, seed=1)
    curved, straight = nk.Kernel(method, "poly", degree=1, gamma=1).fit(X, y), method.fit(X, y)
    assert curved.decision(X) == pytest.approx(straight.decision(X), abs=1e-7)
    assert model.risk(curved) == pytest.approx(model.risk(straight), abs=1e-3)
