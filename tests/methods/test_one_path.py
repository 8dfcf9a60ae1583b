"""Every way of fitting a method gives what its `fit` gives, and a new method needs nothing else."""

import copy
import math
import pickle
from dataclasses import dataclass

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import nedelko_core as nk
from nedelko_core.distributions.base import find_bayes_risks
from nedelko_core.methods import METHODS
from nedelko_core.methods.batching import shared_samples
from nedelko_core.methods.cross_validation import fit_each_standardised, held_out_decisions, stratified_folds
from nedelko_core.scenario import fit_all, fit_together
from nedelko_core.studies.replicates import draw

MODEL = nk.paper_model(2)
THIN = nk.TwoNormals(mean=(-2e-4 / 2**0.5, 2e-4 / 2**0.5), sds=(1000, 1e-4), angle=45)


class Medians(nk.Method):
    def fit(self, X, y):
        plus, minus = np.median(X[y == 1], axis=0), np.median(X[y == -1], axis=0)
        return nk.LinearRule(plus - minus, (minus @ minus - plus @ plus) / 2)


@dataclass(frozen=True)
class ShiftedSVM(nk.SVM, same_rules=False):
    def fit(self, X, y, weights=None):
        rule = super().fit(X, y, weights)
        return nk.LinearRule(rule.w, rule.w0 + 0.5, rule.status)


EVERY = [cls() for cls in METHODS.values()] + [nk.SVM(0.2, cost=3), Medians(), ShiftedSVM(0.2)]


@pytest.mark.parametrize("method", EVERY, ids=repr)
@settings(max_examples=4, phases=[Phase.generate])  # shrinking a failed study takes minutes
@given(st.integers(4, 40), st.integers(0, 999))
def test_a_replicate_of_a_study_is_the_fit_of_its_sample(method, n, seed):
    for model in MODEL, THIN, nk.ManyFeatures(8):
        results = nk.study({"": model}, {"": method}, n=n, repeats=4, seed=seed)
        alone = [model.risk(method.fit(X, y)) for X, y in zip(*draw(model, n, seed, range(4)), strict=True)]
        assert results.risks.ravel() == pytest.approx(alone, abs=1e-5)


def test_a_study_of_a_thin_cloud_finds_its_thin_direction():
    risks = nk.study({"": THIN}, {"fisher": nk.Fisher(), "logistic": nk.Logistic()}, repeats=300).risks
    assert risks.mean(-1).ravel() == pytest.approx([0.027, 0.041], abs=0.005)


def test_an_own_fit_is_honoured_by_paths_scenarios_and_folds():
    X, y = MODEL.sample(30)
    plain = nk.SVM().fit_path(X, y, [0.1, 1])
    assert ShiftedSVM().fit_path(X, y, [0.1, 1]).w0 == pytest.approx(plain.w0 + 0.5)
    assert nk.Scenario(MODEL).fit(ShiftedSVM(1)).rules.w0 == pytest.approx(plain.w0[1] + 0.5)
    assert held_out_decisions(ShiftedSVM(1), X, y, 5) == pytest.approx(held_out_decisions(nk.SVM(1), X, y, 5) + 0.5)


def test_an_own_fit_can_use_the_path_that_it_inherits():
    class BestOfTwo(nk.SVM, same_rules=False):
        def fit(self, X, y):
            path = self.fit_path(X, y, [0.01, 100])
            return path[path.error_rate(X, y).argmin()]

    assert nk.Scenario(MODEL).fit(BestOfTwo()).risk == pytest.approx(nk.Scenario(MODEL).fit(nk.SVM(0.01)).risk)


def test_shared_samples_change_no_fit():
    X, y = THIN.sample(120)
    X, y = X.reshape(4, 30, 2), y.reshape(4, 30)
    alone = [method.fit(X, y).decision(X) for method in EVERY]
    with shared_samples(X, y):
        assert np.array_equal([method.fit(X, y).decision(X) for method in EVERY], alone)
        assert nk.Fisher().fit(X, -y).decision(X) == pytest.approx(-alone[0])


def test_a_copy_of_svm_that_gives_only_solve_has_svms_limit():
    class Copy(nk.Method):
        def solve(self, batch, penalty):
            return nk.SVM().solve(batch, penalty)

    assert MODEL.risk(Copy().fit_distribution(MODEL)) == pytest.approx(0.2459, abs=2e-4)


def test_a_shortcut_is_not_inherited_past_a_new_solver():
    class NotFisher(nk.Fisher, same_rules=False):
        def solve(self, batch, penalty):
            return nk.Logistic().solve(batch, penalty)

    assert NotFisher().fit_distribution(MODEL).w == pytest.approx([0.5039, -0.1843], abs=1e-3)
    assert ShiftedSVM(0.2).fit_distribution(MODEL).w0 == pytest.approx(0.5, abs=2e-3)


def test_a_subclass_keeps_the_exact_solvers_or_is_told_that_it_has_lost_them():
    class Renamed(nk.SVM):
        label = "Mine"

    class Timed(nk.SVM, same_rules=True):
        def fit(self, X, y):
            return super().fit(X, y)

    model = nk.ManyFeatures(20)  # too many for a lattice
    for kind in Renamed, Timed:
        assert np.array_equal(kind(0.2).fit_distribution(model).w, nk.SVM(0.2).fit_distribution(model).w)
    with pytest.warns(UserWarning, match="Unsaid .* does not inherit rotation_invariant, solve_distribution") as caught:

        class Unsaid(nk.SVM):
            def solve(self, batch, penalty):
                return super().solve(batch, penalty)

    assert caught[0].filename == __file__


def test_a_method_without_weights_says_what_it_cannot_do():
    with pytest.raises(ValueError, match="N = ∞"):
        Medians().fit_distribution(MODEL)
    with pytest.raises(ValueError, match="no argument `weights`"):
        Medians().fit([[0], [1]], [1, -1], [1, 2])


@pytest.mark.parametrize("method", [nk.SVM(0.1), Medians(), nk.Kernel(nk.Fisher(0.1))], ids=repr)
@pytest.mark.parametrize("standardise", [False, True])
def test_held_out_decisions_are_those_of_separate_fits(method, standardise):
    X, y = MODEL.sample(40, seed=2)
    X = X * [1, 30]
    folds, expected = stratified_folds(y, 4), np.empty(40)
    for fold in range(4):
        test = folds == fold
        units = X[~test].std(0) if standardise else 1
        expected[test] = method.fit(X[~test] / units, y[~test]).decision(X[test] / units)
    assert held_out_decisions(method, X, y, 4, standardise=standardise) == pytest.approx(expected, abs=1e-7)
    assert held_out_decisions(method, X, y, 10 - folds, standardise=standardise) == pytest.approx(expected, abs=1e-7)


def test_a_large_sample_is_cross_validated_fold_by_fold_to_the_same_numbers():
    X, y = MODEL.sample(30_000)
    folds = np.arange(len(y)) % 3
    found = held_out_decisions(nk.Fisher(), X, y, folds, [0, 1], standardise=True)
    (path,) = fit_each_standardised([nk.Fisher()], X[folds != 2], y[folds != 2], [0, 1])
    expected = path.decision(X[folds == 2])
    assert found[:, folds == 2] == pytest.approx(expected)
    several = held_out_decisions([nk.Fisher(0), nk.Fisher(1)], X, y, folds, standardise=True)
    assert np.allclose(several, found)


SLIDERS = {
    "noise": [nk.Scenario(nk.paper_model(5, noise_weight=weight)) for weight in (0, 0.1, 0.5)],
    "endless": [nk.Scenario(nk.paper_model(4, slope=slope), n=math.inf) for slope in (0.2, 0.1, 0, 0.1, 3, 3.1)],
    "n": [nk.Scenario(MODEL, n=n) for n in (1, 2, 3, 4, 9, 30, 300, math.inf)],
    "edits": [nk.Scenario(MODEL, edits=edits) for edits in [(), (nk.Edit(3, 0),), (nk.Edit(None, 1, (9, 9)),)]],
}


def assert_same(found, alone):
    probes = MODEL.sample(5, seed=9)[0]
    assert found.rules.decision(probes) == pytest.approx(alone.rules.decision(probes), rel=1e-5, abs=1e-6)
    assert found.rules.status == alone.rules.status
    for name in "risk", "training_error", "log_loss", "band", "width":
        assert getattr(found, name) == pytest.approx(getattr(alone, name), rel=1e-5, abs=1e-6, nan_ok=True), name
    if found.sample:
        assert np.array_equal(found.support(found.sample), alone.support(alone.sample))


@pytest.mark.parametrize("slider", SLIDERS)
@pytest.mark.parametrize("method", [cls() for cls in METHODS.values()], ids=METHODS)
def test_fitting_together_is_fitting_one_by_one(slider, method):
    scenarios = [each for each in SLIDERS[slider] if each.sample or not method.objection_at_infinity(each.model)]
    for scenario, found in zip(scenarios, fit_together(scenarios, [method] * len(scenarios)), strict=True):
        assert_same(found, scenario.fit(method))


@pytest.mark.parametrize("n", [30, math.inf])
def test_methods_that_differ_in_their_parameters_are_fitted_together(n):
    methods = [nk.SVM(0), nk.SVM(0.2), nk.SVM(0.2), nk.Fisher(1, "midpoint", 4), nk.Fisher(0, "midpoint"), nk.Fisher()]
    if n < math.inf:
        methods += [nk.SVM(0.2, cost=3), ShiftedSVM(0.2), ShiftedSVM(1), nk.Kernel(nk.SVM(0.1))]
    scenarios = [nk.Scenario(MODEL, (method, nk.Logistic()), n) for method in methods]
    for scenario, fits in zip(scenarios, fit_all(scenarios), strict=True):
        for method, found in zip(scenario.methods, fits, strict=True):
            assert found.method == method
            assert_same(found, scenario.fit(method))


@pytest.mark.parametrize("method", [nk.Logistic(), nk.Logistic(0.1, norm=1), nk.SVM(0), nk.SVM(0.2, cost=3)], ids=repr)
@settings(max_examples=15, derandomize=True, deadline=None)
@given(number=st.integers(1, 7), guess=st.lists(st.floats(-1e4, 1e4), min_size=3, max_size=3))
def test_no_guess_changes_a_fit_at_infinity(method, number, guess):
    model = nk.paper_model(number)
    found = method.fit_distribution(model, guess=nk.LinearRule(guess[:2], guess[2]))
    expected = method.fit_distribution(model)
    assert [*found.w, found.w0] == pytest.approx([*expected.w, expected.w0], abs=1e-7)
    assert found.status == expected.status


def test_a_guess_does_not_pass_by_a_subclasss_own_solver():
    class Upright(nk.SVM):
        def solve_distribution(self, model, penalty):
            fitted = super().solve_distribution(model, penalty)
            return nk.LinearRule(fitted.w * [1, 0], fitted.w0)

    scenarios = [nk.Scenario(MODEL.replace(angle=angle), (Upright(0.2),), math.inf) for angle in (30, 31, 32)]
    assert [fit.rules.w[0, 1] for (fit,) in fit_all(scenarios)] == [0, 0, 0]


def test_a_rule_cannot_be_written_and_its_inputs_still_can():
    X, y = MODEL.sample(20)
    w, w0, status = np.ones((2, 2)), np.zeros(2), np.zeros(2, dtype=int)
    line, conic = nk.LinearRule(w, w0, status), nk.QuadraticRule(np.ones((2, 2, 2)), w, w0)
    curved = nk.Kernel(nk.Fisher(1)).fit_path(X, y, [1, 2])
    for rules in (
        (line, conic, curved),
        copy.deepcopy((line, conic, curved)),
        pickle.loads(pickle.dumps((line, conic, curved))),
    ):
        line, conic, curved = rules
        arrays = [line.w, line.w0, line.status, line[[1, 0]].w, conic.A, conic.centre, curved.features.points]
        assert not any(array.flags.writeable for array in [*arrays, curved.status, curved.linear.w])
    assert all(array.flags.writeable for array in (X, y, w, w0, status))


def test_models_of_all_kinds_are_scored_together_as_they_are_alone():
    point = nk.Mixture([*MODEL.parts, nk.Part(0.2, nk.Point((6, 0)))])
    models = [
        *(nk.paper_model(k, flip=0.1 * (k % 2)) for k in range(1, 8)),
        point,
        MODEL.replace(df=3, test_shift=(1, 0)),
    ]
    models += [nk.paper_model(3, slope=4, angle=10, test_balance=0.2), nk.paper_model(7, slope=2)]
    scenarios = [nk.Scenario(model) for model in models]
    find_bayes_risks(model.test for model in models)
    for model, fits in zip(models, fit_all(scenarios), strict=True):
        alone = model.replace().test
        assert model.test.bayes_risk() == pytest.approx(alone.bayes_risk(), abs=1e-12)
        assert [fit.risk[0] for fit in fits] == pytest.approx([alone.risk(fit.rules[0]) for fit in fits], abs=1e-12)
