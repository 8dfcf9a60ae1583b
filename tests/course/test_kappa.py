"""The lesson on the penalty, against SVM's criterion on two normals in closed form."""

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import ndtr

import nedelko_core as nk
from nedelko_app.course.kappa.mathematics import matching_ridge

MEAN = np.array([1.0, 0])
COVARIANCE = np.array([[2.5, 1.5], [1.5, 2.5]])
CLASSES = {"balance": [0.05, 0.3, 0.5, 0.55, 0.7, 0.9], "stretch": [0.3, 1, 1.1, 3]}


def criterion(theta, kappa, balance=0.5, stretch=1):
    w, w0 = theta[:2], theta[2]
    v = np.sqrt(w @ COVARIANCE @ w + 1e-30) * np.array([1, stretch])
    z = (1 - w @ MEAN - np.array([w0, -w0])) / v
    losses = v * (z * ndtr(z) + np.exp(-z * z / 2) / np.sqrt(2 * np.pi))
    return kappa * w @ w / 2 + losses @ [balance, 1 - balance]


def best(*setting):
    return minimize(criterion, [0.5, -0.2, 0], setting, method="Nelder-Mead", options={"xatol": 1e-7, "fatol": 1e-13})


def angle(w):
    return np.degrees(np.arctan2(w[1], w[0]))


@pytest.mark.parametrize(
    ("query", "svm", "bayes"),
    [
        ("step=endless&kappa=0.2", "0.2162", "0.2146"),
        ("ridge=1", "0.2162", "0.2146"),
        ("stretch=2", "0.2705", "0.2106"),
        ("balance=0.7&limit=1", "0.1924", "0.1845"),
        ("balance=0.9", "0.1000", "0.0857"),
        ("balance=0.3&stretch=0.5&kappa=0.37", "0.1369", "0.0851"),
    ],
)
def test_released_links_have_the_released_numbers(app, query, svm, bayes):
    page = app("kappa", query)
    assert (page.cards["svm"]["risk"], page.cards["bayes"]["risk"], page.warnings) == (svm, bayes, [])


@pytest.mark.parametrize("query", ["kappa=1", "kappa=10", "kappa=0", "balance=0.7", "stretch=2&kappa=0.5"])
def test_the_explorer_gets_the_ridge_and_the_bisector(opened_in_explorer, query):
    page, explorer = opened_in_explorer("kappa", f"{query}&ridge=1&limit=1")
    there = {(card["risk"], card["angle"]) for card in explorer.screen.cards if card.id != "bayes"}
    assert {(page.cards[key]["risk"], page.cards[key]["angle"]) for key in ("svm", "ridge", "bisector")} <= there


def test_the_matching_ridge_of_figure_two():
    model = nk.paper_model(1)
    ridges = [matching_ridge(model, nk.SVM(kappa).fit_distribution(model), kappa) for kappa in (0, 0.01, 0.2, 1, 5)]
    assert ridges == pytest.approx([0, 0.03011, 0.46443, 2.31865, 121.17], rel=2e-4)


def test_the_ridge_gives_svms_direction_and_for_mirrored_classes_its_line(grid):
    for state, screen in grid("kappa", "play", ridge=[1], kappa=[0, 0.01, 0.2, 2, 10], **CLASSES):
        cards = {card.id: card for card in screen.cards}
        assert ("ridge" in cards) == screen.facts["has_line"]
        if "ridge" in cards:
            assert cards["ridge"]["angle"] == cards["svm"]["angle"], state
        if screen.facts["textbook"]:
            assert cards["ridge"]["risk"] == cards["svm"]["risk"]


def test_there_is_a_line_and_a_turn_exactly_where_the_text_says(grid, shows):
    for state, screen in grid("kappa", "play", kappa=[0.2], **CLASSES):
        free, penalised = (best(kappa, state.balance, state.stretch) for kappa in (0, 0.2))
        has_line = free.fun < 2 * min(state.balance, 1 - state.balance) - 1e-9
        assert screen.facts["has_line"] == has_line, state
        if has_line:
            assert shows(screen.facts["turn"].rstrip("°"), abs(angle(penalised.x) - angle(free.x)))
            assert shows(screen.facts["distance"], abs(penalised.x[2]) / np.hypot(*penalised.x[:2]))


def test_only_mirrored_classes_lead_to_the_bisector_and_others_lose_the_line():
    for balance, stretch in (0.5, 1), (0.5, 2), (0.7, 1), (0.3, 0.3):
        model = nk.TwoNormals(balance=balance, stretch=stretch)
        rule = nk.SVM(50).fit_distribution(model)
        if (balance, stretch) == (0.5, 1):
            assert (rule.angle, rule.w0) == pytest.approx((0, 0), abs=1e-6)
        else:
            assert abs(rule.w0) / rule.norm > 10
        if balance != 0.5:
            assert rule.w0 == pytest.approx(np.sign(balance - 0.5), abs=0.05)
            assert model.risk(rule) == pytest.approx(0.3)


def test_the_steps_predictions(app):
    assert [guess.right for guess in app("kappa").sheet.guide.prediction.guesses] == [False, False, True]
    turning = best(2).x
    assert (angle(turning), turning[2]) == pytest.approx((-9.7556, 0), abs=1e-2)
    assert [guess.text for guess in app("kappa", step="slide").sheet.guide.prediction.guesses if guess.right] == ["b"]
    sliding = best(2, 0.7).x
    assert -sliding[2] / sliding[0] < -5, "the line crosses the x₁ axis beyond the mean of class −1"


def test_proposition_three_holds_only_under_its_conditions(grid):
    for state, screen in grid("kappa", "agree"):
        assert (len({card["risk"] for card in screen.cards}) == 1) == screen.facts["textbook"]
        assert (state.model.bayes_rule() is None) != screen.facts["textbook"]


def test_the_ridge_task_can_be_solved(grid):
    target = angle(best(1).x)
    solved = []
    for state, screen in grid("kappa", "ridge"):
        fisher = np.linalg.solve(COVARIANCE + state.own_ridge * np.eye(2), MEAN)
        assert screen.facts["solved"] == (abs(angle(fisher) - target) <= 1)
        solved += [screen.facts["exact"]] if screen.facts["solved"] else []
    assert set(solved) == {"2.32"}


def test_the_pencil_problem():
    model = nk.TwoNormals((1, 1), (2, 1), angle=0)
    w = nk.Fisher().fit_distribution(model, [0, 2, 1e9]).w
    assert w[:, 1] / w[:, 0] == pytest.approx([4, 2, 1])


def test_the_first_step_opens_before_the_line_has_turned(app):
    page = app("kappa")
    assert page.cards["svm"]["risk"] == page.cards["bayes"]["risk"]
