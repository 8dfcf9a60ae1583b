"""Student's t, flipped labels and a test distribution, against closed forms, adaptive quadrature and samples."""

import math
import weakref

import numpy as np
import pytest
from scipy import integrate, stats
from scipy.special import expit

import nedelko_core as nk
from nedelko_core.distributions import MultivariateStudentT, StudentT
from nedelko_core.formats.mixtures import parts_from_text, parts_to_text

UPRIGHT = nk.LinearRule([1, 0])
LINES = nk.LinearRule([[0.7, -0.4], [1, 0], [-0.2, 3]], [0.3, 0, -1])


def mean_over(function, df, cuts=()):
    """E function(t) for Student's t, by adaptive quadrature over asinh t."""

    def integrand(u):
        return function(np.sinh(u)) * np.exp(stats.t.logpdf(np.sinh(u), df) + np.log(np.cosh(u)))

    points = [*np.arcsinh(cuts), -30, -5, 0, 5, 30]
    return integrate.quad(integrand, -200, 200, points=points, limit=200, epsabs=1e-10)[0]


@pytest.mark.parametrize(
    ("df", "bayes", "upright"),
    [(1, 0.28706, 0.32049), (3, 0.24346, 0.286), (5, 0.23251, 0.27744), (30, 0.2177, 0.26594)],
)
def test_model_1_with_heavy_tails(df, bayes, upright):
    model = nk.paper_model(1).replace(df=df)
    assert (model.bayes_risk(), model.risk(UPRIGHT)) == pytest.approx((bayes, upright), abs=6e-6)
    assert model.bayes_rule().angle == pytest.approx(nk.paper_model(1).bayes_rule().angle)


@pytest.mark.parametrize("d", [1, 2, 7])
@pytest.mark.parametrize("df", [1, 4])
def test_samples_and_densities_are_students(d, df):
    matrix = np.eye(d) + 0.5
    shape = MultivariateStudentT(np.ones(d), matrix, df)
    X, _ = nk.Mixture([nk.Part(1, shape)]).sample(5000)
    squared_radii = np.vecdot(X - 1, np.linalg.solve(matrix, (X - 1).T).T)
    assert stats.kstest(squared_radii / d, stats.f(d, df).cdf).pvalue > 0.01
    assert stats.kstest((X[:, -1] - 1) / 1.5**0.5, stats.t(df).cdf).pvalue > 0.01
    assert shape.log_density(X[:9]) == pytest.approx(stats.multivariate_t(np.ones(d), matrix, df).logpdf(X[:9]))


@pytest.mark.parametrize(("df", "loss"), [(1.2, nk.Hinge()), (3, nk.LogLoss()), (2.3, nk.Squared()), (500, nk.Hinge())])
def test_expected_losses_reach_the_far_tails(df, loss):
    model = nk.Mixture([nk.Part(1, StudentT((1, 0), (2, 1), 0, df), nk.Coin(1))])
    truth = mean_over(lambda t: loss(np.array(0.5 + 1.4 * t)), df, [0.5 / 1.4])
    assert model.expected_loss(nk.LinearRule([0.7, 0], -0.2), loss) == pytest.approx(truth, rel=1e-7)


def test_an_expected_loss_that_does_not_exist_is_infinite():
    assert nk.paper_model(1, df=1).log_loss_risk(UPRIGHT) == math.inf
    assert nk.paper_model(1, df=2).expected_loss(UPRIGHT, nk.Squared()) == math.inf
    assert nk.paper_model(1, df=1).log_loss_risk(nk.LinearRule([0, 0])) == pytest.approx(math.log(2))


@pytest.mark.parametrize("df", [1, 3])
@pytest.mark.parametrize("angle", [0.01, 0.7, 2])
def test_risk_under_a_posterior(df, angle):
    a, b, c = np.cos(angle), np.sin(angle), 0.4

    def errs(t):
        below = stats.t.cdf(-(a * t + c) / b / np.sqrt((df + t * t) / (df + 1)), df + 1)
        return expit(3 * t + 1) * below + expit(-3 * t - 1) * (1 - below)

    model = nk.Mixture([nk.Part(1, StudentT(df=df), nk.Posterior((3, 0), 1))])
    assert model.risk(nk.LinearRule((a, b), c)) == pytest.approx(mean_over(errs, df, [-c / a]), abs=1e-6)


@pytest.mark.parametrize("df", [1.5, 4])
def test_a_graded_ts_log_loss_is_the_mean_of_its_normals(df):
    """Student's t is a normal that is divided by √(u/ν), for a chi-squared u."""
    labelling, rule = nk.Posterior((1, -0.5), 0.3), nk.LinearRule([1, 1], 0.2)

    def term(log_u):
        u = np.exp(log_u)
        normal = nk.Normal((0.5, 0), np.array([2, 1]) / np.sqrt(u / df), 30)
        return nk.Mixture([nk.Part(1, normal, labelling)]).log_loss_risk(rule) * stats.chi2.pdf(u, df) * u

    # Below the first node the loss is in proportion to the scale, so the terms fall as u^((ν − 1)/2).
    nodes, weights = np.polynomial.legendre.leggauss(60)
    truth = 12 * weights @ [term(12 * node - 8) for node in nodes] + term(-20) * 2 / (df - 1)
    model = nk.Mixture([nk.Part(1, StudentT((0.5, 0), (2, 1), 30, df), labelling)])
    assert model.log_loss_risk(rule) == pytest.approx(truth, abs=1e-6)


@pytest.mark.parametrize("test_balance", [None, 0.1])
def test_a_scored_model_is_freed_at_once(test_balance):
    model = nk.paper_model(1, test_balance=test_balance)
    model.test.risk(UPRIGHT)
    remembered = weakref.ref(model)
    del model
    assert remembered() is None


def test_the_auc_of_cauchy_classes():
    # The difference of two Cauchy scores is Cauchy too, at twice the scale.
    assert nk.paper_model(1, df=1).auc(UPRIGHT) == pytest.approx(stats.cauchy.cdf(1 / 2.5**0.5), abs=1e-6)


@pytest.mark.parametrize("df", [1, 3, 30])
def test_the_curved_bayes_risk_of_concentric_ts(df):
    ratio = 4 ** (2 / (df + 2))
    squared_radius = df * (ratio - 1) / (1 - ratio / 4)
    truth = (stats.f.sf(squared_radius / 2, 2, df) + stats.f.cdf(squared_radius / 8, 2, df)) / 2
    assert nk.TwoNormals(mean=(0, 0), stretch=2, df=df).bayes_risk() == pytest.approx(truth, abs=2e-5)


@pytest.mark.parametrize("df", [1.25, 2, 2.01, 5])
def test_fits_at_infinity_are_minima(df):
    graded = nk.Mixture([nk.Part(1, StudentT((1, 0), (2, 1), 30, df), nk.Posterior((1, -2), 0.5))])
    assert [*nk.Logistic().fit_distribution(graded).w] == pytest.approx([1, -2], abs=1e-4)
    model = nk.paper_model(2, df=df, balance=0.45, stretch=1.5, mean=(3, 0))
    nudges = np.vstack([np.eye(3), -np.eye(3)]) * 1e-3
    for method in nk.SVM(0), nk.SVM(0.2), nk.Logistic():
        rule = method.fit_distribution(model)
        near = nk.LinearRule(rule.w + nudges[:, :2], rule.w0 + nudges[:, 2])
        own, others = (method.kappa * r.norm**2 / 2 + model.expected_loss(r, method.loss) for r in (rule, near))
        assert not rule.status
        assert own < others.min()


def test_a_fit_at_infinity_needs_its_moments():
    assert nk.Fisher().fit_distribution(nk.paper_model(1, df=3)).w == pytest.approx([1.25 / 3, -0.25])
    assert nk.NearestPrototype().fit_distribution(nk.paper_model(1, df=1.5)).w == pytest.approx([2, 0])
    for method, df, reason in [(nk.Fisher(), 2, "variances"), (nk.QDA(), 1, "variances"), (nk.SVM(), 1, "means")]:
        with pytest.raises(ValueError, match=f"no fit at N = ∞: it needs {reason}"):
            method.fit_distribution(nk.paper_model(1, df=df))
    cauchy = nk.paper_model(1, df=1, balance=0.4)
    theta = np.random.default_rng(0).normal(size=(5000, 3))
    best_of_many = cauchy.risk(nk.LinearRule(theta[:, :2], theta[:, 2])).min()
    assert cauchy.bayes_risk() <= cauchy.risk(nk.LeastError().fit_distribution(cauchy)) <= best_of_many


@pytest.mark.parametrize("number", range(1, 8))
def test_flips_mix_every_risk_with_a_half(number):
    clean = nk.paper_model(number, balance=0.4)
    model = clean.replace(flip=0.2)
    assert model.risk(LINES) == pytest.approx(0.2 + 0.6 * clean.risk(LINES), abs=1e-7)
    assert model.bayes_risk() == pytest.approx(0.2 + 0.6 * clean.bayes_risk(), abs=1e-7)
    assert clean.replace(flip=0.5).bayes_risk() == pytest.approx(0.5)
    (X, y), (clean_X, clean_y) = model.sample(20_000), clean.sample(20_000)
    assert (clean_X == X).all()
    assert (y != clean_y).mean() == pytest.approx(0.2, abs=0.01)
    g = model.posterior(X)
    for cost in 0.1, 2, 20:
        assert model.bayes_cost(cost) == pytest.approx(np.minimum(cost * g, 1 - g).mean(), abs=0.005)


def test_another_test_balance_is_the_model_at_that_balance():
    model = nk.paper_model(2, test_balance=0.1, flip=0.1, df=4)
    assert model.test.risk(LINES) == pytest.approx(nk.paper_model(2, balance=0.1, flip=0.1, df=4).risk(LINES))
    assert model.risk(LINES) == pytest.approx(model.replace(test_balance=None).risk(LINES))
    X, y = model.test.sample(50_000)
    assert LINES.error_rate(X, y) == pytest.approx(model.test.risk(LINES), abs=0.007)


@pytest.mark.parametrize("model", [nk.paper_model(1), nk.paper_model(3, balance=0.3), nk.paper_model(7)], ids=str)
def test_a_shift_moves_class_1_and_nothing_else(model):
    shift = np.array([0.5, -1])
    test = model.replace(test_shift=shift, test_balance=0.2).test
    misses = model.class_errors(nk.LinearRule(LINES.w, LINES.w0 + LINES.w @ shift))[:, 0]
    assert test.risk(LINES) == pytest.approx(0.2 * misses + 0.8 * model.class_errors(LINES)[:, 1], abs=1e-7)
    X, y = model.sample(100_000)
    g = test.posterior(X + np.outer(y > 0, shift))
    weights = np.where(y > 0, 0.2 / (y > 0).sum(), 0.8 / (y < 0).sum())
    assert test.bayes_risk() == pytest.approx(weights @ np.minimum(g, 1 - g), abs=0.002)
    assert test.project(LINES[0]).posterior([0.5]) > 0


def test_a_scenario_learns_from_the_model_and_is_scored_on_its_test():
    model = nk.paper_model(1, test_shift=(-1, 0))
    fit = nk.Scenario(model, n=math.inf).fit(nk.Fisher())
    assert fit.rules.w[0] == pytest.approx([1.25, -0.75])
    assert fit.risk[0] == pytest.approx((0.5 + 0.21459765) / 2)


def test_files_and_links_keep_them():
    parts = [nk.Part(1, StudentT((1, 0), (2, 1), 45, 2.5), nk.Coin(1)), nk.Part(1, StudentT(df=math.inf), nk.Coin(0))]
    solid = [nk.Part(1, MultivariateStudentT((0, 0, 1), np.eye(3), 5), nk.Coin(1))]
    for model in nk.Mixture(parts, flip=0.1, test_balance=0.3, test_shift=(1, 2)), nk.Mixture(solid):
        assert nk.read_distribution(nk.write_distribution(model)) == model
    assert parts_from_text(parts_to_text(parts)) == tuple(parts)
    plan = nk.Study({"": nk.ManyFeatures(5, df=3, flip=0.1, test_shift=(1, 0))}, {"": nk.Fisher()})
    assert nk.read_study(nk.write_study(plan)) == plan
