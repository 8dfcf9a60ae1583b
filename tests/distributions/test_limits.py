"""Fits at N = ∞ on far, thin, badly scaled and separable parts."""

from unittest.mock import Mock

import numpy as np
import pytest

import nedelko_core as nk
from nedelko_core.pacing import paced


def awkward_mixture(seed):
    rng = np.random.default_rng(seed)
    unit = 10 ** rng.uniform(-2, 2)
    parts = []
    for index in range(rng.integers(2, 5)):
        centre = rng.normal(size=2) * unit * rng.choice([1, 3, 1e3])
        axes = unit * 10 ** rng.uniform(-3.5, 1, 2)
        angle = rng.choice([0, 45, -90, rng.uniform(-90, 90)])
        shapes = [nk.Normal(centre, axes, angle), nk.Ellipse(centre, axes, angle), nk.Point(centre)]
        labellings = [nk.Coin(index % 2)] * 6 + [nk.Coin(0.5), nk.Coin(0.9), nk.Posterior(rng.normal(size=2) / unit)]
        shape = shapes[rng.integers(3 if index else 2)]
        parts.append(nk.Part(rng.choice([1, 1, 0.3, 0.01]), shape, labellings[rng.integers(9)]))
    return nk.Mixture(parts)


def best_gain(model, method, rule):
    """The most by which any of many nudges lowers the criterion. They turn the line about each part, and shift it."""
    rng = np.random.default_rng(0)
    sizes = np.repeat(np.geomspace(1e-6, 1, 7), 12)[:, None]
    w, w0 = [rule.w[None]], [[rule.w0]]
    for part in model.parts:
        turns = sizes * rng.normal(size=(len(sizes), 2)) * (rule.norm or 1e-3)
        turns[::3] = sizes[::3] * rng.normal(size=sizes[::3].shape) * rule.w
        w.append(rule.w + turns)
        w0.append(rule.w0 - turns @ part.shape.centre + sizes[:, 0] * rng.choice([-1, 0, 0, 1], len(sizes)))
    rules = nk.LinearRule(np.concatenate(w), np.concatenate(w0))
    penalties = (np.abs(rules.w) ** method.norm).sum(-1) / method.norm
    values = method.kappa * penalties + model.expected_loss(rules, method.loss)
    return (values[0] - values.min()) / (values[0] + 1e-9)


def two_parts(positive, negative):
    return nk.Mixture([nk.Part(1, positive, nk.Coin(1)), nk.Part(1, negative, nk.Coin(0))])


@pytest.mark.parametrize("seed", [*range(48), 720, 821, 855, 980, 1648])
def test_fits_on_awkward_mixtures_are_minima(seed):
    model, kappa, norm = awkward_mixture(seed), [0, 0.01, 0.2, 1e-4][seed % 4], 1 if seed % 3 == 0 else 2
    for method in nk.SVM(kappa, norm=norm), nk.Logistic(kappa, norm=norm):
        rule = method.fit_distribution(model)
        assert not rule.has(nk.Status.UNCONVERGED)
        if not rule.has(nk.Status.SEPARABLE):
            assert best_gain(model, method, rule) < 1e-5, method


@pytest.mark.parametrize("method", [nk.SVM(0.2), nk.Logistic(0.01)], ids=repr)
def test_a_far_thin_normal_against_a_point(method):
    model = two_parts(nk.Normal((5000, -5000), (0.001, 0.8), -90), nk.Point((1, 4)))
    rule, nearly = method.fit_distribution(model), method.fit([[5000, -5000], [1, 4]], [1, -1])
    assert not rule.status
    assert (*rule.w, rule.w0) == pytest.approx((*nearly.w, nearly.w0), rel=2e-3)


def test_very_wide_noise_that_follows_the_posterior():
    model = nk.paper_model(5, noise_sd=1e6)
    assert nk.Logistic().fit_distribution(model).w == pytest.approx([1, 0], abs=1e-6)
    # The noise pins the line to the Bayes rule's, and then costs nothing. That is model 3's own fit.
    rule = nk.SVM().fit_distribution(model)
    assert not rule.status
    assert rule.w == pytest.approx([1.1049, 0], abs=1e-4)


@pytest.mark.parametrize(
    ("mean", "sds"),
    [((4, 0), (0.4, 0.2)), ((4, 0), (2e-3, 1e-3)), ((1.4e-4, -1.4e-4), (1000, 1e-4)), ((1e5, 0), (2e5, 1e5))],
)
def test_without_a_penalty_both_find_the_bayes_rule_of_normals_at_any_scale(mean, sds):
    model = nk.TwoNormals(mean, sds, balance=0.2)
    rule, truth = nk.Logistic().fit_distribution(model), model.bayes_rule()
    assert (*rule.w, rule.w0) == pytest.approx((*truth.w, truth.w0), rel=1e-5)
    assert nk.SVM().fit_distribution(model.replace(balance=0.5)).angle == pytest.approx(truth.angle, abs=1e-4)


def test_of_equally_good_rules_svm_takes_the_shortest():
    discs = two_parts(nk.Ellipse((4, 0)), nk.Ellipse((-4, 0))).components
    model = nk.Mixture([*discs, nk.Part(1, nk.Ellipse((0, 5), (0.5, 0.5)), nk.Coin(0.5))])
    rule = nk.SVM().fit_distribution(model)
    assert (*rule.w, rule.w0) == pytest.approx((1 / 3, 0, 0), abs=1e-4)
    flat = nk.SVM().fit_distribution(nk.Mixture([discs[0], nk.Part(1, nk.Point((-3, 1)), nk.Coin(0.5))]))
    assert (*flat.w, flat.w0) == (0, 0, 1)


def test_a_mixed_point_between_separable_discs_has_no_finite_logistic_fit():
    discs = two_parts(nk.Ellipse((4, 0)), nk.Ellipse((-4, 0))).components
    rule = nk.Logistic().fit_distribution(nk.Mixture([*discs, nk.Part(1, nk.Point((1, 0)), nk.Coin(0.8))]))
    assert rule.has(nk.Status.SEPARABLE)
    assert rule.angle == pytest.approx(0, abs=1e-3)
    assert rule.decision([1, 0]) == pytest.approx(np.log(4), abs=1e-5)


def test_the_hard_margin_of_two_discs_is_exact():
    rule = nk.SVM().fit_distribution(two_parts(nk.Ellipse((3, 4)), nk.Ellipse((0, 0), (2, 2))))
    assert (*rule.w, rule.w0) == pytest.approx((0.6, 0.8, -3), abs=2e-5)


@pytest.mark.parametrize("kappa", [1e4, 1e9, 1e300])
def test_a_huge_kappa_leaves_the_direction_of_the_means(kappa):
    assert nk.SVM(kappa).fit_distribution(nk.paper_model(1)).w * kappa == pytest.approx([1, 0], abs=1e-6)
    assert nk.Logistic(kappa).fit_distribution(nk.paper_model(1)).w * kappa == pytest.approx([0.5, 0], abs=1e-4)


@pytest.mark.parametrize("method", [nk.SVM(0.1, norm=1), nk.Logistic(0.05, norm=1)], ids=repr)
def test_norm_1_keeps_exactly_the_informative_features(method):
    model = nk.ManyFeatures(30, informative=3)
    rule = method.fit_distribution(model)
    assert np.flatnonzero(rule.w).tolist() == [0, 1, 2]
    local = model.integrals.expansion(rule.w[None], np.array([rule.w0]), method.loss)
    assert local.gradient[0, :3] == pytest.approx(-method.kappa, abs=1e-7)
    assert method.with_penalty(1).fit_distribution(model).has(nk.Status.CONSTANT)


def test_class_weights_shift_the_log_odds():
    rule = nk.Logistic(cost=3).fit_distribution(nk.paper_model(5))
    assert (*rule.w, rule.w0) == pytest.approx((1, 0, np.log(3)), abs=1e-6)


@pytest.mark.parametrize(("number", "steps", "rate"), [(2, 500, 2), (3, 100, 2), (1, 100, 10)])
def test_the_perceptron_takes_true_gradient_steps(number, steps, rate):
    model = nk.paper_model(number, balance=0.4)
    X, _, weights = model.lattice(121393)
    centre = weights @ X
    scale = weights @ np.abs(X - centre)
    integrals, theta = model.integrals.transformed(centre, np.diag(1 / scale)), np.zeros((1, 3))
    for _ in range(steps):
        theta -= rate * integrals.expansion(theta[:, :2], theta[:, 2], nk.Sigmoid()).gradient
    assert nk.Perceptron(steps, rate).fit_distribution(model).w == pytest.approx(theta[0, :2] / scale, abs=3e-4)


@pytest.mark.parametrize(
    "work",
    [
        nk.Perceptron(500).fit_distribution,
        nk.SVM(0.2).fit_distribution,
        nk.LeastError().fit_distribution,
        nk.Distribution.bayes_risk,
        lambda model: model.auc(nk.LinearRule(np.ones((500, 2)))),
        lambda model: model.risk(model.odds_rule()),
    ],
    ids=range(6),
)
def test_long_work_can_be_ended(work):
    parts = [nk.Part(1, nk.Normal((index, index % 3)), nk.Posterior((1, index - 6))) for index in range(12)]
    with pytest.raises(TimeoutError), paced(Mock(side_effect=[None] * 5 + [TimeoutError])):
        work(nk.Mixture(parts))


def test_the_logistic_limit_is_the_true_posterior_and_newtons_method_agrees():
    model = nk.paper_model(5, slope=2, balance=0.3)
    exact, searched = nk.Logistic().fit_distribution(model), nk.Logistic(1e-12).fit_distribution(model)
    assert exact.w.tolist() == [2, 0]
    assert [*searched.w, searched.w0] == pytest.approx([*exact.w, exact.w0], abs=1e-6)
