"""The lesson on Prop. 2, against numerical integration and the general solver."""

import numpy as np
import pytest
from scipy.integrate import quad
from scipy.stats import norm, truncnorm

import nedelko_core as nk
from nedelko_app.course.margin.mathematics import criterion, half_width

KAPPAS = [0, 0.0001, 0.01, 0.3, 10]


def solved_width(m, kappa):
    return 1 / nk.SVM(kappa).fit_distribution(nk.TwoNormals((m, 0), (1, 1))).w[0]


@pytest.mark.parametrize(
    ("query", "s"), [("", "0.6974"), ("m=0.5", "1.0179"), ("m=2", "0.4281"), ("m=2.5&kappa=0.3", "1.5878")]
)
def test_released_links_have_the_released_numbers(app, query, s):
    assert app("margin", query).cards["svm"]["half_width"] == s


def test_the_other_released_numbers(app):
    card = app("margin", "m=2.5&kappa=0.3").cards["svm"]
    assert [card[name] for name in ("risk", "criterion", "support")] == ["0.0062", "0.1213", "0.1808"]


@pytest.mark.parametrize("query", ["m=0.1", "m=4", "m=0.1&kappa=10", "m=2&kappa=0.3"])
def test_the_explorer_has_the_same_numbers(opened_in_explorer, query):
    page, explorer = opened_in_explorer("margin", query)
    for name in "risk", "width":
        assert page.cards["svm"][name] == explorer.cards["svm"][name]


def test_the_width_is_the_general_solvers(grid, shows):
    for state, screen in grid("margin", "play", m=[0.1, 0.5, 1, 2, 3, 4], kappa=KAPPAS):
        assert shows(screen.facts["s"], solved_width(state.m, state.kappa))


def test_the_curve_falls_and_only_a_penalty_turns_it_up_once(grid):
    separations = np.linspace(0.1, 4, 79)
    for state, screen in grid("margin", "penalty"):
        widths = half_width(separations, state.kappa)
        rises = np.diff(widths) > 0
        assert list(rises) == sorted(rises)
        assert screen.facts["turns_up"] == rises.any()
        assert (widths > half_width(separations)).all() if state.kappa else not rises.any()


def test_distances_balance_and_counts_do_not(grid, shows):
    solved = []
    for state, screen in grid("margin", "balance"):
        wrong = quad(lambda x: -x * norm.pdf(x - 1), -9, 0)[0]
        right = quad(lambda x: x * norm.pdf(x - 1), 0, state.own_width)[0]
        assert shows(screen.card("wrong")["pull"], wrong)
        assert shows(screen.card("right")["pull"], right)
        assert screen.facts["too_wide"] == (right > wrong)
        if screen.facts["solved"]:
            solved.append(state.own_width)
            assert right == pytest.approx(wrong, abs=0.001)
            assert float(screen.card("right")["share"]) > 1.3 * float(screen.card("wrong")["share"])
    assert solved == [0.7]


def test_the_task_with_the_penalty(grid):
    scenes = grid("margin", "penalty", kappa=KAPPAS)
    solved = [screen.facts["solved"] for _state, screen in scenes]
    assert solved == [solved_width(3, kappa) > solved_width(1, kappa) for kappa in KAPPAS]
    assert any(solved)


@pytest.mark.parametrize("m", [0.1, 1, 3])
def test_the_proofs_identities(m):
    s = float(half_width(m))
    assert m == pytest.approx(norm.pdf(s - m) / norm.cdf(s - m))
    assert criterion(s, m, 0) == pytest.approx(norm.cdf(s - m))
    assert 1 - m * s == pytest.approx(truncnorm.var(-np.inf, s - m))


def test_the_pencil_problem():
    m = 2 / np.sqrt(2 * np.pi)
    assert (solved_width(m, 0), criterion(m, m, 0)) == pytest.approx((m, 0.5))
