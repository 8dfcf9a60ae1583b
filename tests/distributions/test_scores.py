"""Each class's errors, costs, ROC curves and calibration."""

import numpy as np
import pytest
from scipy.special import expit
from scipy.stats import norm
from sklearn.metrics import roc_auc_score

import nedelko_core as nk
from nedelko_core.catalogue import MODELS

POINTS = nk.Mixture(
    [
        nk.Part(1, nk.Point((0, 0)), nk.Coin(0.3)),
        nk.Part(1, nk.Point((1, 0)), nk.Coin(0.9)),
        nk.Part(2, nk.Point((1, 5)), nk.Coin(0.5)),
    ]
)
MIXED = nk.Mixture(
    [*POINTS.components, nk.Part(2, nk.Ellipse((0.5, 0)), nk.Posterior((1, 3))), nk.Part(1, nk.Normal(), nk.Coin(0))]
)
SOME = {key: MODELS[key][1] for key in ("2", "5", "7", "inside", "best_svm")} | {"points": POINTS, "mixed": MIXED}
some_models = pytest.mark.parametrize("model", SOME.values(), ids=SOME)


class Disguised(nk.Rule):
    """A line that does not say so."""

    def decision(self, X):
        return X @ [0.7, -0.4] + 0.3


LINE = nk.LinearRule([0.7, -0.4], 0.3)


@pytest.mark.parametrize(
    ("balance", "cost", "misses", "false_alarms", "least"),
    [(0.5, 5, 0.0353, 0.5899, 0.3831), (0.1, 1, 0.7254, 0.0146, 0.0857), (0.1, 9, 0.2146, 0.2146, 0.3863)],
)
def test_the_bayes_rule_for_a_cost(balance, cost, misses, false_alarms, least):
    model = nk.paper_model(1, balance=balance)
    rule = model.bayes_rule(cost)
    assert model.class_errors(rule) == pytest.approx([misses, false_alarms], abs=5e-5)
    assert [model.expected_cost(rule, cost), model.bayes_cost(cost)] == pytest.approx([least, least], abs=5e-5)


@some_models
@pytest.mark.parametrize("cost", [0.3, 4])
def test_the_least_cost_agrees_with_a_large_sample(model, cost):
    g = model.posterior(model.sample(100_000)[0])
    assert model.bayes_cost(cost) == pytest.approx(np.minimum(cost * g, 1 - g).mean(), abs=0.003)
    assert model.expected_cost(model.odds_rule(cost), cost) == pytest.approx(model.bayes_cost(cost), abs=0.002)


def test_normal_classes_have_the_binormal_roc():
    model = nk.paper_model(1, balance=0.2)
    assert model.auc(model.bayes_rule()) == pytest.approx(norm.cdf(np.sqrt(2.5 / 2)), abs=1e-9)
    assert model.auc(nk.LinearRule([1, 0])) == pytest.approx(norm.cdf(2 / np.sqrt(5)), abs=1e-9)
    false_alarms, hits, _ = model.roc(model.bayes_rule())
    assert hits == pytest.approx(norm.cdf(norm.ppf(false_alarms) + np.sqrt(2.5)), abs=1e-9)


def test_point_masses_make_a_roc_of_straight_pieces():
    rule = nk.LinearRule([1, 0])
    false_alarms, hits, _ = POINTS.roc(rule)
    corners = np.unique(np.column_stack([false_alarms, hits]).round(12), axis=0)
    assert corners == pytest.approx(np.array([[0, 0], [1.1 / 1.8, 1.9 / 2.2], [1, 1]]))
    area = (1.9 * 0.7 + 1.9 * 1.1 / 2 + 0.3 * 0.7 / 2) / 2.2 / 1.8
    assert POINTS.auc(nk.LinearRule([[1, 0], [1, 1e-16], [0, 0]])) == pytest.approx([area, area, 0.5])
    assert POINTS.calibration(rule, [0, 0.5, 1]) == pytest.approx([0.3, np.nan, 1.9 / 3], nan_ok=True)


@some_models
@pytest.mark.parametrize("rule", [LINE, nk.LinearRule([1, 0]), nk.LinearRule([0, 0], 1), Disguised()], ids=range(4))
def test_the_roc_is_whole_and_encloses_the_auc(model, rule):
    false_alarms, hits, thresholds = model.roc(rule)
    assert (false_alarms[0], hits[0], false_alarms[-1], hits[-1]) == (0, 0, 1, 1)
    assert min(np.diff(false_alarms).min(), np.diff(hits).min()) > -1e-7
    assert np.trapezoid(hits, false_alarms) == pytest.approx(model.auc(rule), abs=1e-4)
    own = thresholds == 0
    assert [*(1 - hits[own]), *false_alarms[own]] == pytest.approx(model.class_errors(rule), abs=1e-7)
    X, y = model.sample(50_000)
    assert model.auc(rule) == pytest.approx(roc_auc_score(y, rule.decision(X)), abs=0.008)


@some_models
def test_the_auc_is_exact(model):
    rules = nk.LinearRule([[0.7, -0.4], [1, 0.01], [-1, -1]])
    for index, area in enumerate(model.auc(rules)):
        thresholds = model.roc(rules[index]).thresholds[1:-1]
        ends = np.concatenate([[300], thresholds, [-300]])
        finer = np.interp(np.arange(0, len(ends) - 0.99, 1 / 32), np.arange(len(ends)), ends)
        finer = np.unique([*finer, *np.linspace(-25, 25, 2001)])[::-1]
        false_alarms, hits, _ = model.roc(rules[index], finer)
        assert area == pytest.approx(np.trapezoid(hits, false_alarms), abs=1e-6)


@some_models
def test_the_lattice_agrees_with_the_exact_scores(model):
    assert model.class_errors(Disguised()) == pytest.approx(model.class_errors(LINE), abs=1e-3)
    assert model.auc(Disguised()) == pytest.approx(model.auc(LINE), abs=3e-4)
    assert model.log_loss_risk(Disguised()) == pytest.approx(model.log_loss_risk(LINE), abs=1e-3)


@some_models
def test_the_densities_of_f_are_the_slopes_of_its_errors(model):
    classes, t = model.project(LINE), np.linspace(-4.03, 4, 30)
    slopes = (classes.errors(t + 1e-4) - classes.errors(t - 1e-4)) / 2e-4
    assert classes.densities(t) == pytest.approx(slopes * [[1], [-1]], abs=2e-5)


@pytest.mark.parametrize(
    "model", [nk.paper_model(1, balance=0.2), nk.paper_model(5), nk.ManyFeatures(20)], ids=range(3)
)
def test_the_true_log_odds_are_calibrated_far_into_the_tails(model):
    t = np.array([-300, -20, -1, 0, 0.5, 30])
    assert model.calibration(model.bayes_rule(), t) == pytest.approx(expit(t), rel=1e-6, abs=0)


def test_a_curved_rule_s_calibration():
    model, t = MODELS["unequal"][1], np.linspace(-2, 1.5, 9)
    assert model.calibration(model.odds_rule(), t) == pytest.approx(expit(t), abs=0.02)


def test_one_class_has_no_roc():
    model = nk.Mixture([nk.Part(1, nk.Normal(), nk.Coin(1))])
    assert model.class_errors(nk.LinearRule([1, 0])) == pytest.approx([0.5, np.nan], nan_ok=True)
    assert np.isnan(model.auc(LINE))
    assert np.isnan(model.roc(LINE).false_alarms).all()


def test_the_posterior_in_the_far_tails():
    model = nk.TwoNormals(sds=(0.2, 0.2))
    assert model.posterior([[9, 0], [1, 8], [-1, 8]]) == pytest.approx([1, 1, 0])
    for narrow in model, nk.TwoNormals(sds=(1e-3, 1e-6), angle=0), nk.ManyFeatures(200):
        X = np.random.default_rng(0).normal(size=(40, narrow.dimensions)) * np.geomspace(1, 1e9, 40)[:, None]
        X[::2, 0] = 0.01
        assert narrow.log_odds(X) == pytest.approx(narrow.bayes_rule().decision(X), rel=1e-6)
    assert nk.paper_model(5).log_odds([[-900, 3], [2000, 1e4]]) == pytest.approx([-900, 2000])
    assert nk.paper_model(7).posterior([[-60, 0], [50, 50]]) == pytest.approx([0, 1])
    assert np.isnan(nk.paper_model(3).posterior([5, 5]))


def test_noise_does_not_drown_the_bayes_boundary():
    model = nk.TwoNormals(sds=(0.2, 0.2), noise_weight=0.1)
    assert model.decisive_log_odds([[1e-3, 30], [-40, 0]]) == pytest.approx([0.05, -2000])
