"""The lesson on Prop. 4, against the criteria of two normals and a point, written out."""

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import ndtr

import nedelko_core as nk
from nedelko_app.course.outlier.lesson import PAGE
from nedelko_app.course.outlier.mathematics import coin_loss
from nedelko_app.visits.visit import Visit

COVARIANCE = np.array([[2.5, 1.5], [1.5, 2.5]])
PLACES = ["0_0", "3_5", "0.75_0", "-1_-1", "1.5_0", "4_0", "6_0", "-3_4", "2_-7", "900_100"]
WEIGHTS = [0, 0.01, 0.1, 0.25, 0.5]


def svm_criterion(theta, at, weight):
    w, w0 = theta[:2], theta[2]
    v = np.sqrt(w @ COVARIANCE @ w)
    z = (1 - w[0] - np.array([w0, -w0])) / v
    classes = np.mean(v * (z * ndtr(z) + np.exp(-z * z / 2) / np.sqrt(2 * np.pi)))
    return (1 - weight) * classes + weight * max(1, (1 + abs(w @ at + w0)) / 2)


@pytest.fixture(scope="module")
def everywhere():
    """(state, screen) in free play, for each place and weight."""
    states = [Visit("outlier", {"at": at, "weight": str(weight)}).state for at in PLACES for weight in WEIGHTS]
    return list(zip(states, PAGE.render(states), strict=True))


def is_bayes_line(rule):
    return (rule.angle, rule.w0) == pytest.approx((-30.963757, 0), abs=1e-5)


@pytest.mark.parametrize(
    ("query", "risks"),
    [
        ("weight=0.2", ["0.2717", "0.3415", "0.3367", "0.4206"]),
        ("weight=0.1&at=-3_4", ["0.2431", "0.2835", "0.2838", "0.2643"]),
        ("weight=0", ["0.2146"] * 4),
    ],
)
def test_released_links_and_the_explorer_have_the_released_numbers(opened_in_explorer, query, risks):
    for page in opened_in_explorer("outlier", query):
        assert [page.cards[key]["risk"] for key in ("bayes", "fisher", "logistic", "svm")] == risks


def test_the_bare_address_has_the_released_scene(app):
    assert [card["risk"] for card in app("outlier").screen.cards] == ["0.2717", "0.3415", "0.3367", "0.4206"]


def test_who_ignores_the_outlier(everywhere):
    outcomes = set()
    for state, screen in everywhere:
        model = state.scenario.model
        stay = [is_bayes_line(method.fit_distribution(model)) for method in (nk.Fisher(), nk.Logistic(), nk.SVM(0))]
        assert stay == [screen.facts["all_ignore"], screen.facts["all_ignore"], screen.facts["svm_ignores"]], state
        assert model.bayes_risk() == pytest.approx((1 - state.weight) * 0.21459765 + state.weight / 2)
        assert is_bayes_line(model.bayes_rule())
        outcomes.add(sum(stay))
    assert outcomes == {0, 1, 3}


def test_the_edge_reaches_only_an_outlier_that_is_heavy_enough(everywhere):
    scenes = [scene for scene in everywhere if not scene[1].facts["svm_ignores"]]
    for state, screen in scenes:
        at = np.array(state.at)

        def on_edge(w, state=state, at=at):
            return svm_criterion(np.append(w, np.sign(at @ [1, -0.6]) - w @ at), at, state.weight)

        rule = nk.SVM(0).fit_distribution(state.scenario.model)
        least = svm_criterion(np.append(rule.w, rule.w0), at, state.weight)
        least_on_edge = minimize(on_edge, rule.w, method="Nelder-Mead", options={"xatol": 1e-8, "fatol": 1e-12}).fun
        assert least <= least_on_edge + 1e-7
        assert screen.facts["on_edge"] == (least_on_edge < least + 1e-7), state
        assert abs(rule.decision(at)) > 1 - 1e-6
    assert {screen.facts["on_edge"] for _state, screen in scenes} == {True, False}


def test_once_on_the_edge_more_weight_moves_nothing(app):
    page = app("outlier", step="band")
    frames = [frame for frame in page.frames("weight").values() if frame.guide.task.solved]
    assert len(frames) > 10
    lines = [frame.screen.plots[0].marks[-2] for frame in frames]
    assert {line["name"] for line in lines} == {"SVM"}
    assert np.ptp([line["x"][:2] for line in lines], axis=0).max() < 1e-4


def test_the_second_prediction_at_the_distance_that_it_names(app):
    page = app("outlier", step="price").set("distance", 0.75)
    assert page.cards["bayes"]["risk"] == page.cards["svm"]["risk"] < page.cards["logistic"]["risk"]
    assert [guess.right for guess in page.sheet.guide.prediction.guesses] == [False, True, False]


def test_the_hinges_flat_middle_is_drawn_only_once_the_outlier_is_in_it(app):
    def nearest_to_zero(page):
        (hinge,) = [mark for mark in page.screen.plots[1].marks if mark.get("name") == nk.Hinge().label]
        return np.nanmin(np.abs(hinge["x"]))

    page = app("outlier", step="price")
    assert nearest_to_zero(page) == pytest.approx(1)
    assert nearest_to_zero(page.set("distance", 0.75)) == 0


def test_a_light_far_outlier_hurts_fisher_most_and_each_method_can_be_the_worst(app, everywhere):
    page = app("outlier", step="worst").set("weight", 0.08).set("distance", 8)
    assert page.sheet.guide.task.solved
    assert float(page.cards["fisher"]["risk"]) >= float(page.cards["svm"]["risk"]) + 0.01
    assert page.cards["fisher"]["risk"] > page.cards["logistic"]["risk"]
    hurt = [screen for _state, screen in everywhere if not screen.facts["all_ignore"]]
    assert {screen.facts["worst"] for screen in hurt} == {"fisher", "logistic", "svm"}
    assert all(screen.card(screen.facts["worst"])["risk"] == max(c["risk"] for c in screen.cards) for screen in hurt)


@pytest.mark.parametrize(("weight", "at", "tie"), [(0.5, "8_0", True), (0.01, "1_0", True), (0.2, "6_0", False)])
def test_a_method_is_called_the_worst_only_if_the_cards_show_it(app, weight, at, tie):
    page = app("outlier", step="worst", weight=weight, at=at)
    *_others, second, highest = sorted(page.cards[key]["risk"] for key in ("fisher", "logistic", "svm"))
    assert (second == highest) == tie
    assert ("suffers most" in page.sheet.guide.text.source) != tie


def test_the_distance_slider_keeps_the_direction_and_the_curves(app):
    page = app("outlier", at="-3_4")
    assert not any(frame.screen.unfinished for frame in page.frames("distance").values())
    assert page.set("distance", 2.5).link["at"] == "-1.5_2"
    assert "distance" not in app("outlier", hide="at").controls


def test_the_pencil_problem():
    scores = np.array([3.0, 1, 0])
    assert 0.2 * coin_loss(nk.Hinge(), scores) == pytest.approx([0.4, 0.2, 0.2])
