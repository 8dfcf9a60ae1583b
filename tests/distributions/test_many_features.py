"""Distributions beyond the plane."""

import pickle

import numpy as np
import pytest
from scipy.stats import multivariate_normal, norm

import nedelko_core as nk
from nedelko_core.formats.mixtures import parts_from_text, parts_to_text

LINEAR_METHODS = [
    nk.Fisher(),
    nk.Logistic(),
    nk.SVM(),
    nk.LeastSquares(),
    nk.LeastError(),
    nk.TunedSVM(),
    nk.Perceptron(),
    nk.NearestPrototype(),
]


def random_normal(rng, d):
    root = rng.normal(size=(d, d + 2)) / np.sqrt(d)
    return nk.MultivariateNormal(rng.normal(size=d) / np.sqrt(d), root @ root.T)


def random_mixture(d, seed=0):
    rng = np.random.default_rng(seed)
    parts = [
        nk.Part(1, random_normal(rng, d), nk.Coin(1)),
        nk.Part(1, random_normal(rng, d), nk.Coin(0.1)),
        nk.Part(0.7, random_normal(rng, d), nk.Posterior(rng.normal(size=d), 0.3)),
        nk.Part(0.2, nk.Point(rng.normal(size=d)), nk.Coin(0.4)),
    ]
    return nk.Mixture(parts, noise_weight=0.05, noise_sd=2)


@pytest.mark.parametrize("d", [1, 2, 3, 50, 200])
@pytest.mark.parametrize(("correlation", "informative", "noise"), [(0, None, 0), (0.8, 5, 0.2), (-0.5, 1, 0)])
def test_the_bayes_risk_depends_on_the_distance_alone(d, correlation, informative, noise):
    model = nk.ManyFeatures(d, 2.5, correlation, informative, noise)
    assert model.dimensions == d
    assert model.bayes_risk() == pytest.approx((1 - noise) * norm.cdf(-1.25) + noise / 2, abs=1e-12)
    assert np.count_nonzero(np.round(model.class_means()[0], 12)) == min(informative or d, d)


@pytest.mark.parametrize(
    ("d", "n", "correlation", "informative", "risk"), [(10, 30, 0, None, 0.2414), (20, 30, 0.8, 5, 0.3331)]
)
def test_fisher_s_mean_risk(d, n, correlation, informative, risk):
    model = nk.ManyFeatures(d, 2, correlation, informative)
    X, y = model.sample(2000 * n)
    rules = nk.Fisher().fit(X.reshape(-1, n, d), y.reshape(-1, n))
    assert model.risk(rules).mean() == pytest.approx(risk, abs=0.004)


def test_more_features_add_columns_and_more_points_add_rows():
    model = nk.ManyFeatures(37, informative=1, noise_weight=0.2)
    X, y = model.sample(100, seed=3)
    for d in 1, 2, 3, 10, 11:
        fewer_X, fewer_y = model.replace(dimensions=d).sample(40, seed=3)
        assert fewer_X == pytest.approx(X[:40, :d], abs=1e-12)
        assert (fewer_y == y[:40]).all()


@pytest.mark.parametrize("method", LINEAR_METHODS, ids=repr)
@pytest.mark.parametrize("d", [1, 30])
def test_on_round_normals_every_method_finds_the_bayes_rule(method, d):
    model = nk.ManyFeatures(d, informative=4) if method != nk.Perceptron() else nk.ManyFeatures(d)
    rule = method.fit_distribution(model)
    assert not rule.status
    assert model.risk(rule) == pytest.approx(norm.cdf(-1), abs=1e-5)


def test_logistic_regression_finds_the_log_odds_in_200_dimensions():
    model = nk.ManyFeatures(200, 3, 0.7, 10, balance=0.3)
    rule, truth = nk.Logistic().fit_distribution(model), model.bayes_rule()
    assert (*rule.w, rule.w0) == pytest.approx((*truth.w, truth.w0), abs=1e-6)


@pytest.mark.parametrize("d", [1, 2, 6])
def test_a_mixture_agrees_with_its_own_large_sample(d):
    model = random_mixture(d)
    X, y = model.sample(200_000)
    rules = nk.LinearRule(np.random.default_rng(1).normal(size=(5, d)), 0.2)
    assert model.risk(rules) == pytest.approx(rules.error_rate(X, y), abs=0.004)
    g = model.posterior(X)
    assert model.bayes_risk() == pytest.approx(np.minimum(g, 1 - g).mean(), abs=0.002)
    assert model.risk(model.odds_rule()) == pytest.approx(model.bayes_risk(), abs=0.003)
    for method in nk.Fisher(0.1), nk.Logistic(0.05), nk.SVM(0.2):
        limit, fit = method.fit_distribution(model), method.fit(X[:60_000], y[:60_000])
        assert (*limit.w, limit.w0) == pytest.approx((*fit.w, fit.w0), abs=0.04), method


@pytest.mark.parametrize("model", [random_mixture(1), random_mixture(4), *map(nk.paper_model, [2, 5, 7])], ids=range(5))
@pytest.mark.parametrize("loss", [nk.LogLoss(), nk.Hinge(0.3)], ids=repr)
@pytest.mark.parametrize("length", [0, 1])
def test_derivatives_match_differences(model, loss, length):
    d, step = model.dimensions, 1e-3
    theta = np.append(length * np.random.default_rng(2).normal(size=d), 0.85)
    around = np.vstack([theta, theta + step * np.eye(d + 1), theta - step * np.eye(d + 1)])
    value, gradient, hessian = model.integrals.expansion(around[:, :-1], around[:, -1], loss)
    assert (value[1 : d + 2] - value[d + 2 :]) / (2 * step) == pytest.approx(gradient[0], abs=3e-5)
    assert (gradient[1 : d + 2] - gradient[d + 2 :]) / (2 * step) == pytest.approx(hessian[0], abs=1e-4, rel=1e-4)


def test_densities_match_scipy():
    shape = random_normal(np.random.default_rng(0), 5)
    X = np.random.default_rng(1).normal(size=(3, 4, 5))
    truth = multivariate_normal(shape.centre, shape.covariance).pdf(X)
    assert nk.Mixture([nk.Part(1, shape, nk.Coin(0.3))]).densities(X) == pytest.approx(
        np.array([0.3 * truth, 0.7 * truth])
    )


def test_files_and_pickles_keep_them():
    models = {"many": nk.ManyFeatures(7, informative=2), "all": nk.ManyFeatures(3), "own": random_mixture(3)}
    study = nk.Study(models, {"fisher": nk.Fisher()}, repeats=5)
    assert nk.read_study(nk.write_study(study)).models == models == pickle.loads(pickle.dumps(models))
    assert len({*models.values(), random_mixture(3)}) == 3


def test_a_link_takes_a_covariance_in_the_plane_only():
    model = random_mixture(2)
    reread = model.replace(components=parts_from_text(parts_to_text(model.components)))
    assert reread.densities([[0.3, 1]]) == pytest.approx(model.densities([[0.3, 1]]))
    with pytest.raises(ValueError, match="2 features"):
        parts_to_text(random_mixture(3).components)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: nk.ManyFeatures(201), "dimensions"),
        (lambda: nk.ManyFeatures(correlation=1), "correlation"),
        (lambda: nk.ManyFeatures(informative=0), "informative"),
        (lambda: nk.MultivariateNormal([0, 0], [[1, 2], [2, 1]]), "positive definite"),
        (lambda: nk.MultivariateNormal([0, 0], [[1, 0.5], [0, 1]]), "symmetric"),
        (lambda: nk.MultivariateNormal([0, 0, 0], np.eye(2)), "shape"),
        (lambda: nk.Part(1, nk.Point((1, 2, 3)), nk.Posterior()), "one number a feature"),
        (lambda: nk.Mixture([nk.Part(1, nk.Point((1, 2, 3))), nk.Part()]), "same number of features"),
        (lambda: nk.ManyFeatures(3).risk(nk.LinearRule([1, 0])), "3 features"),
        (lambda: nk.ManyFeatures(3).risk("rule"), "predict"),
    ],
)
def test_bad_input_names_its_cause(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()
