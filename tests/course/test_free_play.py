"""The numbers in the folded answers of free play, as a student would find them."""

from itertools import product

import numpy as np
import pytest

import nedelko_core as nk
from nedelko_app.course.generative import lesson as generative
from nedelko_app.visits.visit import Visit


def number(screen, card_id):
    return float(screen.card(card_id).headline.value.split(" ± ")[0])


@pytest.fixture
def play():
    """The screens of free play, with these values of some controls and the rest as they open."""

    def screens(lesson, **values):
        keys = list(values)
        visits = [
            Visit(lesson, {"step": "play"} | dict(zip(keys, map(str, row), strict=True)))
            for row in product(*values.values())
        ]
        assert not any(visit.warnings() for visit in visits)
        return visits[0].page.render([visit.state for visit in visits])

    return screens


def test_fisher(play):
    losses = [
        number(screen, "nearest") - number(screen, "fisher")
        for screen in play("fisher", n=["inf"], tilt=range(0, 91, 15))
    ]
    assert (np.argmax(losses), round(max(losses), 2), losses[0], losses[-1]) == (3, 0.14, 0, 0)
    for thickness, share in (2, 0.6), (0.4, 1 / 6):
        model = nk.TwoNormals((1.2, 0), (2, thickness), 45)
        X, y = model.sample(6 * 1000)
        plain, ridged = (
            model.risk(nk.Fisher(ridge, "midpoint").fit(X.reshape(-1, 6, 2), y.reshape(-1, 6))) for ridge in (0, 1)
        )
        assert (ridged < plain).mean() == pytest.approx(share, abs=0.05)


def test_svm(play):
    assert [screen.card("svm")["support"] for screen in play("svm", kappa=[0.001, 3])] == ["6", "24"]
    assert {screen.card("svm")["support"] for screen in play("svm", mean=[4], kappa=[0.001], seed=range(8))} == {
        "2",
        "3",
    }


@pytest.mark.parametrize(
    ("gamma", "penalty", "low", "high"), [(0.2, 0.01, 0.05, 0.07), (5, 0.0001, 0.12, 1), (0.2, 10, 0.5, 0.5)]
)
def test_kernels(play, gamma, penalty, low, high):
    (screen,) = play("kernels", gamma=[gamma], penalty=[penalty])
    assert all(low <= number(screen, key) <= high for key in ("fisher", "logistic", "svm"))


def test_costs(play):
    plain, doubled, balanced = play("costs", cost=[1, 2, 9])
    assert (number(plain, "svm"), number(plain, "bayes")) == (0.1, 0.086)
    assert number(doubled, "logistic") == number(doubled, "bayes") < number(doubled, "svm")
    assert balanced.card("logistic")["misses"] == balanced.card("logistic")["false_alarms"] == "0.215"


def test_features(play):
    for method, low, high in ("fisher", 0.4, 0.5), ("logistic", 0.15, 0.19), ("svm", 0.15, 0.19):
        screens = play("features", method=[method], penalty=[0], d=[38], seed=range(8))
        assert low < np.mean([number(screen, "method") for screen in screens]) < high
    model = nk.ManyFeatures(50, 3, informative=3)
    kept = [np.flatnonzero(nk.Logistic(0.1, norm=1).fit(*model.sample(40, seed)).w).tolist() for seed in range(20)]
    assert kept.count([0, 1, 2]) == 12
    assert nk.ManyFeatures(6, 3, 0.6, 3).bayes_rule().w[3] < 0


@pytest.mark.parametrize(("d", "before", "after"), [(6, 16, 40), (10, 40, 100), (14, 60, 200)])
def test_generative(d, before, after):
    trials = (generative._correlated(n, 0.6, d, 0, generative.PLAY_REPEATS) for n in (before, after))
    assert [trial.final().winner(trial.methods) for trial in trials] == [nk.NaiveBayes(), nk.Fisher()]


def test_many_classes(play):
    at_means, squeezed = play("many_classes", classes=[5], squeeze=[0, 0.8])
    risks = number(at_means, "prototype"), number(squeezed, "prototype"), number(squeezed, "bayes")
    assert risks == pytest.approx((0.257, 0.214, 0.207), abs=5e-4)
    screens = play("many_classes", seed=range(20))
    assert (
        12 <= sum(number(each, "fisher") < min(number(each, "logistic"), number(each, "svm")) for each in screens) <= 15
    )
    assert play("many_classes", classes=[5], radius=[0.5], rule=["svm"])[0].facts["constants"] == 5


def test_likelihood(play):
    (screen,) = play("likelihood", part=["svm"], length=[2])
    assert round(number(screen, "svm"), 1) == 0.6


def test_outlier(play):
    (screen,) = play("outlier", at=["3_5"])
    assert {card["risk"] for card in screen.cards} == {screen.card("bayes")["risk"]}


def test_findings(app):
    large = app("findings", model=2, threshold="midpoint", n=200).screen
    assert round(number(large, "fisher") - number(large, "svm"), 2) == 0.01
    for n, low, high in (16, 0.01, 0.015), (30, 0.01, 0.015), (200, -0.001, 0.001):
        screen = app("findings", model=5, n=n).screen
        assert low < min(number(screen, "fisher"), number(screen, "svm")) - number(screen, "logistic") < high
