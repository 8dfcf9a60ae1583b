"""What a lesson's steps do with links: guesses, numbers in the place of names, and misspelt keys."""

from dataclasses import replace

import pytest

from nedelko_app.course.kappa import lesson as kappa
from nedelko_app.course.released_links import NUMBERED_STEPS
from nedelko_app.course.steps import Lesson
from nedelko_app.visits.visit import Visit


def picked(page):
    return next(guess for guess in page.sheet.guide.prediction.guesses if guess.text == page.link["guess"])


@pytest.mark.parametrize(("letter", "right"), [("b", True), ("c", False)])
def test_a_guess_keeps_the_verdict_of_its_setting(app, letter, right):
    page = app("kappa", step="slide").set("guess", letter)
    reason = picked(page).reason.source
    assert picked(page.set("kappa", 5)).reason.source == reason, "nothing that the question asks about has changed"

    page.set("balance", 0.3)
    assert "30%" in page.sheet.guide.prediction.question.source
    for later in page, page.reopened():
        assert not later.warnings
        assert picked(later).right == right
        assert picked(later).reason.source.startswith(reason)
        assert "Class balance: 0.7" in picked(later).reason.source
    assert picked(page.set("guess", letter)).right != right, "a new guess is made at the present setting"


def test_a_released_links_guess_was_made_at_the_links_own_setting(app):
    page = app("kappa", "step=slide&balance=0.3&guess=c")
    assert picked(page).right
    assert picked(page.set("balance", 0.7)).right


@pytest.mark.parametrize("setting", ["step=practice&balance=7&x=1", "%%%", "step=play&quiz=1"])
def test_a_damaged_setting_of_a_guess_gives_the_steps_own(app, setting):
    assert picked(app("kappa", step="slide", guess="b", guessed_at=setting)).right


def test_a_setting_without_its_guess_leaves_the_link(app):
    page = app("kappa", step="slide").set("guess", "b").set("guess", None)
    assert page.link == app("kappa", step="slide").link
    assert not page.warnings


@pytest.mark.parametrize(
    ("lesson", "number", "step"),
    [
        ("costs", 5, "calibration"),
        ("costs", 8, "practice"),
        ("likelihood", 3, "svm"),
        ("many_classes", 4, "fitted"),
    ],
)
def test_a_number_opens_the_step_that_it_was_released_for(lesson, number, step):
    assert Visit(lesson, {"step": str(number)}).state.step == step


@pytest.mark.parametrize("lesson", NUMBERED_STEPS)
def test_no_released_step_is_gone(lesson):
    for step in NUMBERED_STEPS[lesson]:
        assert Visit(lesson, {"step": step}).state.step == step


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"controls": ("kapa",)}, "kapa"),
        ({"scene": {"balanse": "0.7"}}, "balanse"),
        ({"scene": {"balance": "70"}}, "balance=70"),
        ({"name": "slid"}, "slid"),
    ],
)
def test_a_misspelt_step_fails(change, problem):
    *earlier, slide, play = kappa.STEPS
    with pytest.raises(ValueError, match=problem):
        Lesson("kappa", kappa.State, [*earlier, replace(slide, **change), play]).page()


def test_a_misspelt_control_of_free_play_fails():
    *earlier, play = kappa.STEPS
    with pytest.raises(ValueError, match="strech"):
        Lesson("kappa", kappa.State, [*earlier, replace(play, controls=("strech",))]).page()


@pytest.mark.parametrize(
    ("lesson", "query", "key", "n"),
    [
        ("svm", "step=penalty", "kappa", 17),
        ("svm", "step=play&n=100", "kappa", 100),
        ("giving_up", "step=weak", "kappa", 30),
        ("kernels", "step=penalty", "penalty", 80),
        ("features", "step=sparse", "kappa", 40),
        ("features", "step=play&method=svm&n=20", "penalty", 20),
    ],
)
def test_c_can_be_typed_for_the_steps_own_sample(app, lesson, query, key, n):
    page = app(lesson, query).set(f"{key}_c", 2)
    assert not page.warnings
    assert float(page.link[key]) == pytest.approx(1 / (2 * n), rel=1e-5)
