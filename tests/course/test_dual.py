"""The lesson on SVM's dual problem."""

import numpy as np
import pytest
from scipy.optimize import minimize, minimize_scalar
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC

import nedelko_core as nk
from nedelko_app.course.dual.lesson import SIX_POINTS, SMALL
from nedelko_app.course.dual.mathematics import DRAWN, Programme, eigenvalues
from nedelko_core.edits import Sample

LABELS = np.repeat([-1, 1], 3)


def ascended(programme, steps=300):
    multipliers = np.zeros(len(programme.sample.y))
    for _ in range(steps):
        multipliers = programme.improved(multipliers)
    return multipliers


def test_the_primal_is_the_printed_programme(grid, shows):
    for state, screen in grid("dual", "programme", w1=[0, 0.8, 1.6]):
        w = np.array([state.w1, state.w2])

        def objective(w0, w=w):
            return w @ w / 2 + np.maximum(1 - LABELS * (SIX_POINTS @ w + w0), 0).sum()

        assert shows(screen.card("yours")["primal"], minimize_scalar(objective, bounds=(-20, 20)).fun)
        assert screen.facts["solved"] == ((state.w1, state.w2) == (0.8, 0.4))

    def margins_met(unknowns):
        return LABELS * (SIX_POINTS @ unknowns[:2] + unknowns[2]) - 1 + unknowns[3:]

    limits = {"bounds": [(None, None)] * 3 + [(0, None)] * 6, "constraints": {"type": "ineq", "fun": margins_met}}
    optimum = minimize(lambda unknowns: unknowns[:2] @ unknowns[:2] / 2 + unknowns[3:].sum(), np.ones(9), **limits)
    assert shows(screen.facts["least"] + "00", optimum.fun)


def test_every_setting_of_the_multipliers_is_feasible_and_bounds_the_primal(grid, shows):
    for state, screen in grid("dual", "lagrangian"):
        labels = [mark["text"][0] for mark in screen.plots[0].marks if mark["mode"] == "text"]
        alpha = np.array([float(label.split("=")[1]) for label in labels])
        assert alpha @ LABELS == pytest.approx(0)
        assert ((alpha >= 0) & (alpha <= SMALL.c)).all()
        dual = alpha.sum() - (alpha * LABELS) @ SIX_POINTS @ SIX_POINTS.T @ (alpha * LABELS) / 2
        assert shows(screen.card("dual")["dual"], dual)
        assert dual - 1e-9 <= 2.4 <= float(screen.card("primal")["primal"])
        assert screen.facts["solved"] == ((state.alpha5, state.alpha6) == (0.4, 1))


def test_the_ascent_reaches_the_reference_solution():
    programme = Programme(SMALL.sample, c=1 / (0.2 * 6))
    multipliers = ascended(programme)
    assert multipliers == pytest.approx([0, 0.41667, 0.81667, 0, 0.4, 0.83333], abs=1e-5)
    rule = programme.with_best_intercept(programme.weights(multipliers))
    assert [*rule.w, rule.w0] == pytest.approx([0.8, 0.4, -2.6])


def test_the_gap_encloses_scikit_learns_optimum(grid):
    fit = SVC(kernel="linear", C=1 / 6, tol=1e-10).fit(DRAWN.sample.X, DRAWN.sample.y)
    optimum = np.abs(fit.dual_coef_).sum() - (fit.coef_**2).sum() / 2
    screens = [screen for _state, screen in grid("dual", "gap")]
    primal, dual = (np.array([float(screen.card("svm")[name]) for screen in screens]) for name in ("primal", "dual"))
    assert (np.diff(dual) >= 0).all()
    assert dual.max() - 5e-5 <= optimum <= primal.min() + 5e-5
    assert [screen.facts["solved"] for screen in screens] == list(primal - dual < 0.01)
    assert screens[-1].facts["solved"]


def test_the_moved_point_meets_the_kkt_conditions(grid):
    X, y = nk.TwoNormals(mean=(2, 0)).sample(15)
    cases = set()
    for state, screen in grid("dual", "kkt"):
        at = [4 - state.push, 0]
        fit = SVC(kernel="linear", C=1.25, tol=1e-10).fit([*X, at], [*y, 1])
        share = fit.dual_coef_[0, fit.support_ == 15].sum() / 1.25
        shown = tuple(float(screen.card("point")[name].replace("−", "-")) for name in ("multiplier", "margin"))
        assert shown == pytest.approx((share, fit.decision_function([at])[0]), abs=6e-4)
        case = "edge" if screen.facts["on_edge"] else "clear" if screen.facts["clear"] else "inside"
        assert {"edge": shown[1] == 1, "clear": shown[0] == 0, "inside": shown[0] == 1}[case]
        assert screen.facts["solved"] == (0 < shown[1] < 1)
        cases.add(case)
    assert len(cases) == 3


@pytest.mark.parametrize("at", ["1,0", "-40,3", "900,900", "0,0"])
@pytest.mark.parametrize("kappa", [0.002, 2])
def test_the_gap_is_zero_wherever_the_point_is_dragged(app, at, kappa):
    card = app("dual", step="play", at=at, kappa=kappa).cards["svm"]
    assert float(card["primal"]) == pytest.approx(float(card["dual"]), abs=1e-4)


def test_only_powers_up_to_two_are_kernels(grid):
    X = DRAWN.sample.X
    assert eigenvalues(X, 2) == pytest.approx(np.linalg.eigvalsh(rbf_kernel(X, gamma=1 / 4)), abs=1e-12)
    for state, screen in grid("dual", "kernels"):
        assert (screen.facts["refuted"], screen.facts["solved"]) == (state.power > 2, state.power == 2)


@pytest.mark.parametrize("c", [0.1, 0.5, 3])
def test_the_pencil_problem(c):
    programme = Programme(Sample.plain(np.array([[1.0], [-1.0]]), np.array([1, -1])), c)
    assert ascended(programme, 3) == pytest.approx([min(c, 0.5)] * 2)
