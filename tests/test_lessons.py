"""The lessons' computations, and the answers that their pages call right."""

import numpy as np
import pytest
from scipy.optimize import brentq, minimize
from scipy.stats import norm

import nedelko_core as nk
from nedelko_core.catalogue import MODELS
from nedelko_core.edits import Sample
from nedelko_core.figures.plot import View
from nedelko_core.figures.regions import borders
from nedelko_core.lessons import (
    choosing,
    giving_up,
    likelihood,
    losses,
    many_classes,
    margin,
    outlier,
    training,
    turning,
)
from nedelko_core.lessons.kernels import kernel_fits
from nedelko_core.losses import LOSSES


@pytest.mark.parametrize("key", LOSSES)
def test_every_loss_bounds_the_errors_and_has_the_slope_it_claims(key):
    margins = np.linspace(-4, 4, 100)
    assert (losses.loss_curve(key, margins, as_bound=True) >= (margins < 0)).all()
    value, slope, curvature = LOSSES[key].expansion(margins)
    ahead = LOSSES[key].expansion(margins + 1e-7)
    assert value == pytest.approx(LOSSES[key](margins))
    assert (ahead[0] - value) / 1e-7 == pytest.approx(slope, abs=1e-5)
    assert (ahead[1] - slope) / 1e-7 == pytest.approx(curvature, abs=1e-5)


def test_who_listens_to_whom():
    margins = np.array([-6, 0, 1, 1.01, 8])
    assert losses.pull("hinge", margins).tolist() == [1, 1, 1, 0, 0]
    assert losses.pull("squared", margins)[-1] == 1
    assert losses.pull("sigmoid", margins)[0] < 0.02


def test_the_equivalent_ridge():
    model, kappas = nk.paper_model(1), np.array([0, 0.01, 0.05, 0.2, 1, 5])
    ridges = turning.equivalent_ridge(model, nk.SVM().fit_distribution(model, kappas), kappas)
    assert ridges == pytest.approx([0, 0.03011, 0.13594, 0.46443, 2.31865, 121.17], rel=2e-4)


def test_how_often_svm_gives_up():
    often = giving_up.surrender(nk.paper_model(3), 30, (1e-4, 0.2, 1 / 3), 20_000)
    assert often.useless == pytest.approx([0.131, 0.306, 0.403], abs=0.01)
    assert often.zero_w == pytest.approx([0.119] * 3, abs=0.007)
    assert np.ptp(often.zero_w) == 0
    assert (np.diff(often.missing) > 0).all()
    assert often.largest_criterion.max() <= 1


def test_the_shrinking_margin():
    found = margin.margin([0.1, 0.5, 1, 2, 3])
    assert found.half_width == pytest.approx([1.791217, 1.017913, 0.697369, 0.428142, 0.306282], abs=1e-6)
    assert found.criterion == pytest.approx([0.954602, 0.697740, 0.381086, 0.057992, 0.003533], abs=1e-6)
    for m, kappa in (0.1, 10), (2, 0.3):
        rule = nk.SVM(kappa).fit_distribution(nk.TwoNormals((m, 0), (1, 1)))
        assert margin.margin(m, kappa).half_width == pytest.approx(1 / rule.w[0], rel=1e-6)


def test_the_outlier():
    risks = outlier.risks_at(6, 0, 0.2, (nk.Fisher(), nk.Logistic(), nk.SVM(0)))
    assert risks == pytest.approx([0.341525, 0.336691, 0.420579], abs=2e-6)


def test_only_the_logistic_loss_is_a_likelihood():
    assert [key for key, loss in LOSSES.items() if np.allclose(likelihood.total_range(loss), 1)] == ["logistic"]
    assert likelihood.total_range(nk.Hinge()) == pytest.approx((2 / np.e, 1 + np.exp(-2)), abs=1e-6)
    assert likelihood.hinge_normaliser(np.array([0.1, 1, 2])) == pytest.approx([0.369723, 0.461921, 0.490138], abs=1e-6)


def test_maximum_likelihood_is_a_maximum_and_parts_from_svm():
    fits = likelihood.likelihood_beside_svm((0.1, 1, 3), 200, 0)
    for (X, y, *_), w in zip(fits.samples, fits.likelihood.w, strict=True):

        def surprise(w, X=X, y=y):
            model = nk.LossModel(np.hypot(*w), np.degrees(np.arctan2(w[1], w[0])))
            return -np.log(np.where(y > 0, *model.densities(X))).mean()

        assert surprise(w) <= minimize(surprise, [0.5, 0.5], method="Nelder-Mead", options={"xatol": 1e-6}).fun + 1e-7
    assert fits.svm.w[0] == pytest.approx(fits.likelihood.w[0], abs=1e-3)
    assert fits.likelihood.norm[2] > 3 * fits.svm.norm[2]


def test_two_samples_with_one_fisher_line():
    sample = Sample.plain(*nk.paper_model(1).sample(60, 1))
    rule = nk.Fisher().fit(sample.X, sample.y)
    slid = likelihood.slid_along(sample, rule, 1.5)
    twin = nk.Fisher().fit(slid.X, slid.y)
    assert (*twin.w, twin.w0) == pytest.approx((*rule.w, rule.w0))
    plus, minus = likelihood.fitted_normals(slid)
    assert np.linalg.solve(plus.root @ plus.root.T, np.subtract(plus.centre, minus.centre)) == pytest.approx(rule.w)
    assert plus.axes != pytest.approx(likelihood.fitted_normals(sample)[0].axes, abs=0.1)


def test_degree_two_solves_xor():
    first, second = (
        kernel_fits(MODELS["xor"][1], nk.Kernel(nk.SVM(), "poly", degree), 0.01, 80, 0) for degree in (1, 2)
    )
    assert first.risks == pytest.approx(MODELS["xor"][1].curved_risk(first.rules))
    assert first.risks.min() > 0.25
    assert second.risks.max() < 0.08


def test_descent_can_end_in_a_local_minimum_and_irls_cannot():
    sample = Sample.plain(*nk.paper_model(2).sample(30, 0))
    good, bad = (training.descend(sample, angle, 3, steps=3000) for angle in (60, 180))
    assert bad.criterion[-1] > good.criterion[-1] + 0.2
    near = np.append(bad.rules.w[-1], bad.rules.w0[-1]) + 0.01 * np.random.default_rng(0).normal(size=(500, 3))
    rules = nk.LinearRule(near[:, :2], near[:, 2])
    assert (
        training.DESCENT_KAPPA * rules.norm**2 / 2 + nk.Sigmoid()(rules.margins(sample.X, sample.y)).mean(-1)
        > bad.criterion[-1]
    ).all()
    for angle in range(0, 360, 45):
        assert training.reweight(sample, angle).rules.w[-1] == pytest.approx(
            nk.Logistic().fit(sample.X, sample.y).w, abs=1e-6
        )


def test_the_pac_bayes_bound():
    model = nk.paper_model(1)
    X, y = model.sample(2000, 0)
    rule = nk.SVM(0.2).fit(X, y)
    cosines = rule.margins(X, y) / np.linalg.norm([*rule.w, rule.w0]) / np.sqrt((X**2).sum(1) + 1)

    def bound(mu):
        q, room = norm.cdf(-mu * cosines).mean(), (mu**2 / 2 + np.log(2001 / 0.05)) / 2000
        return 2 * brentq(lambda p: q * np.log(q / p) + (1 - q) * np.log((1 - q) / (1 - p)) - room, q, 1 - 1e-12)

    assert choosing.pac_bayes_bound(rule, X, y) == pytest.approx(min(map(bound, np.linspace(1, 20, 200))), abs=1e-3)
    assert choosing.criteria(nk.Scenario(model, (), 30, 0), (0.001, 0.2, 10)).bound.min() > 1


def test_cross_validation_matches_scikit_learn():
    from sklearn.model_selection import PredefinedSplit, cross_val_predict
    from sklearn.svm import SVC

    from nedelko_core.methods.cross_validation import stratified_folds

    scenario = nk.Scenario(nk.paper_model(1), (), 100, 0)
    X, y, *_ = scenario.sample
    folds = stratified_folds(y, 5)
    assert np.ptp(np.bincount(folds[y > 0])) <= 1
    predicted = cross_val_predict(SVC(kernel="linear", C=1 / 16, tol=1e-9), X, y, cv=PredefinedSplit(folds))
    assert choosing.criteria(scenario, (0.2,)).cross_validation == [(predicted != y).mean()]


@pytest.mark.parametrize("classes", [3, 4, 5])
def test_many_classes(classes):
    model = many_classes.Circle(classes)
    X, labels = model.sample(100_000, 1)
    prototypes = many_classes.nearest_prototype(model.means)
    assert (prototypes.decision(X).argmax(0) == np.linalg.norm(X - model.means[:, None], axis=-1).argmin(0)).all()
    twins = many_classes.nearest_prototype(model.means[[0, *range(classes - 1)]])
    for scores in model.bayes_rule(), prototypes, twins, *many_classes.fitted_scores(model, 20, 0).values():
        assert model.risk(scores) == pytest.approx((scores.decision(X).argmax(0) != labels).mean(), abs=0.003)
        assert model.risk(scores) >= model.risk(model.bayes_rule())
        top = np.sort(scores.decision(borders(scores, View.around(5)).swapaxes(1, 2).reshape(-1, 2)), axis=0)
        assert top[-1] == pytest.approx(top[-2])
    assert ((many_classes.margins(prototypes, X, labels) < 0) == (prototypes.decision(X).argmax(0) != labels)).all()
