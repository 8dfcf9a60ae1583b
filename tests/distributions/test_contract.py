"""What holds of every named distribution, and of arbitrary mixtures."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, stats
from scipy.special import expit

import nedelko_core as nk
from nedelko_core.catalogue import PLANE_MODELS as MODELS
from nedelko_core.formats.mixtures import parts_from_text, parts_to_text
from nedelko_core.losses import LOSSES

ODD = {
    "unbalanced ellipse": nk.paper_model(5, balance=0.2, slope=4, noise_weight=0.3, noise_sd=15),
    "unbalanced 7": nk.paper_model(7, balance=0.8, slope=3, angle=-20, noise_weight=0.2),
    "stretched": nk.TwoNormals(mean=(1, -0.5), stretch=2.5, balance=0.3),
    "squared loss": nk.LossModel(slope=2, loss=nk.Squared()),
    "with a point": nk.Mixture(
        [nk.Part(3, nk.Ellipse(), nk.Posterior((2, 1), 1)), nk.Part(1, nk.Point((1, 1)), nk.Coin(0.1))]
    ),
}
ALL = {key: model for key, (_, model) in MODELS.items()} | ODD
every_model = pytest.mark.parametrize("model", ALL.values(), ids=ALL)

place = st.tuples(st.floats(-4, 4), st.floats(-4, 4))
spread = {"centre": place, "axes": st.tuples(st.floats(0.2, 4), st.floats(0.2, 4)), "angle": st.floats(-90, 90)}
shapes = st.builds(nk.Normal, **spread) | st.builds(nk.Ellipse, **spread) | st.builds(nk.Point, place)
labellings = st.builds(nk.Coin, st.sampled_from([0, 1, 0.5, 0.8])) | st.builds(nk.Posterior, place, st.floats(-2, 2))
mixtures = st.builds(
    nk.Mixture, st.lists(st.builds(nk.Part, st.floats(0.1, 1), shapes, labellings), min_size=1, max_size=3)
)


def some_rules(count=12):
    rng = np.random.default_rng(0)
    w = np.vstack([[1, 0], [0, 1], [1, 1], [0, 0], rng.normal(size=(count, 2))])
    return nk.LinearRule(w, np.append([0, 0.5, 0, 0], rng.normal(size=count)))


@every_model
def test_samples_agree_with_the_exact_figures(model):
    (X, y), rules = model.sample(200_000, seed=5), some_rules()
    assert (rules.predict(X) != y).mean(-1) == pytest.approx(model.risk(rules), abs=0.005)
    assert (y > 0).mean() == pytest.approx(model.class_shares()[0], abs=0.005)
    losses = nk.LogLoss()(rules.margins(X, y))
    assert (np.abs(losses.mean(-1) - model.log_loss_risk(rules)) < 1e-7 + 5 * losses.std(-1) / len(y) ** 0.5).all()
    g = model.posterior(X)
    assert np.minimum(g, 1 - g).mean() == pytest.approx(model.bayes_risk(), abs=0.003)


@every_model
def test_a_larger_sample_keeps_the_smaller(model):
    (X, y), (more_X, more_y) = model.sample(30, seed=2), model.sample(500, seed=2)
    assert more_X[:30] == pytest.approx(X, abs=1e-12)
    assert (more_y[:30] == y).all()


@every_model
def test_a_small_change_nudges_the_points(model):
    X, y = model.sample(2000, seed=1)
    for key, (_, value) in model.parameters().items():
        moved_X, moved_y = model.replace(**{key: value + 0.002}).sample(2000, seed=1)
        assert ((np.abs(moved_X - X).max(-1) < 0.05) & (moved_y == y)).mean() > 0.985, key


@pytest.mark.parametrize("number", range(1, 8))
def test_balance_is_the_share_of_class_1(number):
    assert nk.paper_model(number, balance=0.15, noise_weight=0).class_shares() == pytest.approx([0.15, 0.85], abs=1e-7)


@given(mixtures)
def test_no_rule_beats_bayes(model):
    assert model.risk(some_rules(200)).min() >= model.bayes_risk() - 1e-4
    assert model.class_shares().sum() == pytest.approx(1, abs=1e-7)


@given(mixtures)
def test_a_mixture_survives_its_file_and_its_link(model):
    assert nk.read_distribution(nk.write_distribution(model)) == model
    assert parts_from_text(parts_to_text(model.components)) == model.components


@pytest.mark.parametrize("steepness", [0.3, 8, 160])
@pytest.mark.parametrize("angle", [0, 1e-3, 0.05, 0.7, np.pi / 2, 3])
def test_risk_under_a_steep_posterior_matches_adaptive_quadrature(steepness, angle):
    a, b, c = np.cos(angle), np.sin(angle) + 1e-12, 0.2
    for shape, reach, density, below in [
        (nk.Normal(), 9, stats.norm.pdf, lambda t: stats.norm.cdf(-(a * t + c) / b)),
        (
            nk.Ellipse(),
            1,
            stats.semicircular.pdf,
            lambda t: np.clip(0.5 - (a * t + c) / b / 2 / np.sqrt(1 - t * t), 0, 1),
        ),
    ]:

        def errs(t, density=density, below=below):
            g = expit(steepness * t + 0.5)
            return density(t) * (g * below(t) + (1 - g) * (1 - below(t)))

        points = np.clip([0, -0.05, 0.05, *((b * np.array([-6, -1, 0, 1, 6]) - c) / a)], -reach, reach)
        truth = integrate.quad(errs, -reach, reach, points=points, limit=300, epsabs=1e-9)[0]
        model = nk.Mixture([nk.Part(1, shape, nk.Posterior((steepness, 0), 0.5))])
        assert model.risk(nk.LinearRule((a, b), c)) == pytest.approx(truth, abs=2e-7)


@pytest.mark.parametrize("slope", [1, 5])
def test_expected_loss_does_not_depend_on_the_direction_of_the_nodes(slope):
    turns = np.radians([45, 45.1, 46, 50, 60, 90, 135])
    rules = nk.LinearRule(1e-12 * np.column_stack([np.cos(turns), np.sin(turns)]), 1)
    expected = 0.8 * np.log1p(np.exp(-1)) + 0.2 * np.log1p(np.e)
    for model in nk.LossModel(slope, balance=0.8), nk.paper_model(5, slope=slope, balance=0.8, noise_weight=0):
        assert model.log_loss_risk(rules) == pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize("stretch", [0.3, 1.1, 3])
def test_curved_bayes_risk_of_concentric_normals(stretch):
    inner, outer = sorted([1, stretch])
    squared_radius = 4 * np.log(outer / inner) / (inner**-2 - outer**-2)
    truth = (np.exp(-squared_radius / 2 / inner**2) + 1 - np.exp(-squared_radius / 2 / outer**2)) / 2
    model = nk.TwoNormals(mean=(0, 0), stretch=stretch)
    assert model.bayes_rule() is None
    assert model.bayes_risk() == pytest.approx(truth, abs=2e-5)


def test_bayes_risk_of_overlapping_discs_and_of_xor():
    discs = nk.Mixture([nk.Part(1, nk.Ellipse((0.5, 0)), nk.Coin(1)), nk.Part(1, nk.Ellipse((-0.5, 0)), nk.Coin(0))])
    assert discs.bayes_risk() == pytest.approx((2 * np.pi / 3 - 3**0.5 / 2) / np.pi / 2, abs=1e-4)
    assert MODELS["xor"][1].bayes_risk() == pytest.approx(2 * stats.norm.cdf(2) * stats.norm.cdf(-2), abs=2e-5)


@pytest.mark.parametrize("key", ["unbalanced", "heavy_tails", "flipped"])
def test_linear_bayes_rules_are_recognised(key):
    assert MODELS[key][1].bayes_rule().angle == pytest.approx(np.degrees(np.arctan2(-0.75, 1.25)))


@pytest.mark.parametrize("loss", LOSSES.values(), ids=LOSSES)
def test_every_loss_implies_a_density(loss):
    model, axis = nk.LossModel(slope=1.5, loss=loss), np.linspace(-7, 7, 700)
    densities = model.densities(np.stack(np.meshgrid(axis, axis + 0.003), -1))
    assert densities.sum((1, 2)) * (axis[1] - axis[0]) ** 2 == pytest.approx([0.5, 0.5], abs=2e-3)


@given(mixtures, st.sampled_from([0, 0.01, 1]))
def test_fits_on_any_distribution_are_minima(model, kappa):
    nudges = np.vstack([np.eye(3), -np.eye(3), np.random.default_rng(0).normal(size=(10, 3))]) * 0.01
    for method in nk.SVM(kappa), nk.Logistic(kappa):
        rule = method.fit_distribution(model)
        assert not rule.has(nk.Status.UNCONVERGED)
        if not rule.has(nk.Status.SEPARABLE | nk.Status.ONE_CLASS):
            near = nk.LinearRule(rule.w + nudges[:, :2], rule.w0 + nudges[:, 2])
            own, others = (kappa * r.norm**2 / 2 + model.expected_loss(r, method.loss) for r in (rule, near))
            assert own <= others.min() + 1e-6


def test_svm_gives_up_on_an_unbalanced_distribution():
    rule = nk.SVM(0.2).fit_distribution(nk.paper_model(3, balance=0.1))
    assert (*rule.w, rule.w0) == (0, 0, -1)


def test_a_separable_distribution_gets_its_widest_margin():
    model = nk.Mixture(
        [nk.Part(1, nk.Ellipse((3, 1)), nk.Coin(1)), nk.Part(3, nk.Ellipse((-2, 1), (2, 2)), nk.Coin(0))]
    )
    for method in nk.SVM(0), nk.Logistic(0):
        rule = method.fit_distribution(model)
        assert (*rule.w, rule.w0) == pytest.approx((1, 0, -1), abs=3e-4)
    assert rule.has(nk.Status.SEPARABLE)
