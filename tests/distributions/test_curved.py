"""Curved Bayes boundaries, and quadratic rules."""

import numpy as np
import pytest
from scipy.integrate import quad
from scipy.special import ndtr
from scipy.stats import chi2, f, ncx2, norm

import nedelko_core as nk
from nedelko_core.distributions.curved import Lattice


def round_normals(d, stretch, shift=0):
    positive = nk.MultivariateNormal(np.zeros(d), np.eye(d))
    negative = nk.MultivariateNormal(shift * np.eye(d)[0], stretch**2 * np.eye(d))
    return nk.Mixture([nk.Part(1, positive, nk.Coin(1)), nk.Part(1, negative, nk.Coin(0))])


@pytest.mark.parametrize("d", [1, 2, 3, 10, 200])
def test_a_ball_s_errors_follow_the_chi_squared_law(d):
    squared_radii = np.array([0.8, 1.1, 50]) * d
    balls = nk.QuadraticRule(np.tile(-np.eye(d), (3, 1, 1)), np.zeros((3, d)), squared_radii)
    truth = np.column_stack([chi2.sf(squared_radii, d), ncx2.cdf(squared_radii / 1.21, d, 1 / 1.21)])
    assert round_normals(d, 1.1, shift=1).class_errors(balls) == pytest.approx(truth, abs=1e-6)


@pytest.mark.parametrize("d", [2, 3, 10, 200])
def test_concentric_normals_in_many_dimensions(d):
    model, squared_radius = round_normals(d, 1.1), d * np.log(1.21) / (1 - 1 / 1.21)
    truth = (chi2.sf(squared_radius, d) + chi2.cdf(squared_radius / 1.21, d)) / 2
    qda = nk.QDA().fit_distribution(model)
    assert model.bayes_rule() is None
    assert [model.bayes_risk(), model.risk(qda)] == pytest.approx([truth, truth], abs=1e-6)
    assert model.auc(qda) == pytest.approx(f.cdf(1.21, d, d), abs=1e-6)
    assert model.risk(model.odds_rule()) == pytest.approx(truth, abs=0.008)


@pytest.mark.parametrize("n", [3, 5, 30])
def test_qda_s_exact_risk_agrees_with_the_lattice(n):
    model = nk.Mixture([*nk.paper_model(2, stretch=2).parts, nk.Part(0.1, nk.Point((1, 1)), nk.Coin(0.8))])
    X, y = model.sample(20 * n)
    rules = nk.QDA().fit(X.reshape(4, 5, n, 2), y.reshape(4, 5, n))
    assert model.risk(rules) == pytest.approx(Lattice.for_scores(model.parts).errors(rules).sum(-1), abs=2e-3)
    assert model.auc(rules)[1, 2] == pytest.approx(model.project(rules[1, 2]).auc(), abs=2e-3)


def test_a_quadratic_rule_that_is_a_line():
    model, line = nk.paper_model(2), nk.LinearRule([[0.7, -0.4], [0, 0]], [0.3, 0])
    disguised = nk.QuadraticRule(np.zeros((2, 2, 2)), line.w, line.w0)
    assert model.class_errors(disguised) == pytest.approx(model.class_errors(line), abs=1e-7)
    assert model.auc(disguised) == pytest.approx(model.auc(line), abs=1e-7)


@pytest.mark.parametrize("seed", range(12))
def test_the_bayes_risk_agrees_with_a_fine_lattice(seed):
    rng = np.random.default_rng(seed)
    parts = []
    for index in range(2 + seed % 3):
        kind = [nk.Normal, nk.Ellipse][rng.integers(2)]
        shape = kind(rng.normal(size=2), np.exp(rng.uniform(-4, 1.4, 2)), rng.uniform(-90, 90))
        labellings = [nk.Coin(index % 2), nk.Coin(0.7), nk.Posterior(rng.normal(size=2) * rng.choice([1, 100]))]
        parts.append(nk.Part(rng.uniform(0.1, 1), shape, labellings[rng.integers(3)]))
    model = nk.Mixture(parts)
    posteriors = [model.posterior(part.shape.lattice(121393)) for part in model.parts]
    truth = sum(part.weight * np.minimum(g, 1 - g).mean() for part, g in zip(model.parts, posteriors, strict=True))
    assert model.bayes_risk() == pytest.approx(truth, abs=4e-5)


@pytest.mark.parametrize("angle", [0, 21.2, 45])
@pytest.mark.parametrize("width", [0.2, 1e-3])
def test_the_bayes_risk_of_two_needles_that_cross(angle, width):
    needles = [nk.Part(1, nk.Normal((1, 2), (4, width), angle - 90 * y), nk.Coin(y)) for y in (0, 1)]
    assert nk.Mixture(needles).bayes_risk() == pytest.approx(2 / np.pi * np.arctan(width / 4), abs=1e-5)


def test_a_slight_bend_or_a_far_island_is_not_a_line():
    assert nk.TwoNormals(stretch=1.001).bayes_rule() is None
    island = nk.Part(1e-4, nk.Ellipse((9, 0), (0.01, 0.01)), nk.Coin(0))
    assert nk.Mixture([*nk.paper_model(1).parts, island]).bayes_rule() is None


def test_point_masses_at_one_place_share_their_posterior():
    points = [nk.Part(1, nk.Point((0, 0)), nk.Coin(1)), nk.Part(3, nk.Point((0, 0)), nk.Coin(0))]
    model = nk.Mixture([*points, nk.Part(2, nk.Normal((3, 0)), nk.Coin(0)), nk.Part(2, nk.Normal((-3, 0)), nk.Coin(1))])
    assert model.bayes_risk() == pytest.approx(1 / 8 + norm.cdf(-3) / 2, abs=1e-6)


def imhof(shape, rule):
    """P(f < 0) on a normal, by adaptive quadrature along the real axis."""
    squares, axes = np.linalg.eigh(shape.root.T @ rule.A @ shape.root)
    slopes = (rule.w + 2 * rule.A @ (shape.centre - rule.centre)) @ shape.root @ axes
    at_centre = rule.decision(shape.centre)

    def integrand(t):
        divisors = 1 - 2j * squares * t
        return np.exp(1j * at_centre * t - (np.log(divisors) + (slopes * t) ** 2 / divisors).sum() / 2).imag / t

    return 0.5 - quad(integrand, 0, 300, points=np.geomspace(1e-4, 100, 7), limit=2000)[0] / np.pi


@pytest.mark.parametrize("features", [5, 15, 30])
def test_qda_has_the_bayes_risk_of_normals_fitted_to_real_data(features):
    from sklearn.datasets import load_breast_cancer

    X, y = load_breast_cancer(return_X_y=True)
    X = ((X - X.mean(0)) / X.std(0))[:, :features]
    shapes = [nk.MultivariateNormal(X[y == k].mean(0), np.cov(X[y == k].T)) for k in (0, 1)]
    model = nk.Mixture([nk.Part((y == k).mean(), shape, nk.Coin(k)) for k, shape in enumerate(shapes)])
    qda = nk.QDA().fit_distribution(model)
    truth = (y == 1).mean() * imhof(shapes[1], qda) + (y == 0).mean() * (1 - imhof(shapes[0], qda))
    assert [model.bayes_risk(), model.risk(qda)] == pytest.approx([truth, truth], abs=1e-7)


@pytest.mark.parametrize("seed", range(30))
def test_a_conic_with_terms_of_any_sizes_agrees_with_adaptive_quadrature(seed):
    rng = np.random.default_rng(seed)
    a, b, u, v, c = rng.normal(size=5) * 10 ** rng.uniform(-6, 1, 5)

    def below(x):
        """P(a·z² + u·z + rest < 0), from the roots in z."""
        rest = b * x * x + v * x + c
        if u * u <= 4 * a * rest:
            return float(a < 0)
        half_sum = -(u + np.copysign(np.sqrt(u * u - 4 * a * rest), u)) / 2
        between = abs(ndtr(half_sum / a) - ndtr(rest / half_sum))
        return between if a > 0 else 1 - between

    levels = [u * u / 4 / a, *(-a * z * z - u * z for z in (-6, -2, 0, 2, 6))]
    bends = np.concatenate([np.roots([b, v, c - level]) for level in levels]).real
    truth = quad(lambda x: below(x) * np.exp(-x * x / 2), -9, 9, points=bends.clip(-9, 9), limit=200, epsabs=1e-10)[0]
    model = nk.Mixture([nk.Part(1, nk.Normal(), nk.Coin(1))])
    risk = model.risk(nk.QuadraticRule(np.diag([a, b]), [u, v], c))
    assert risk == pytest.approx(truth / np.sqrt(2 * np.pi), abs=1e-7)
