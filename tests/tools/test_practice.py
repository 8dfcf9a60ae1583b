"""The last step of each lesson, and the tasks that send a student to the app."""

import pytest

from nedelko_app.course.contents import LESSONS
from nedelko_app.course.practice import FRESH_SEEDS, verdict
from nedelko_app.homework.assignment import Homework
from nedelko_app.homework.bank import KINDS, is_for_practice, practice_task
from nedelko_app.homework.kinds.sample_size import SIZES
from nedelko_app.ui.blocks import Notice, Prose
from nedelko_app.ui.link_reader import ALWAYS_WRITTEN
from nedelko_app.visits.visit import Visit


def task_on(page):
    return Visit(page.page, page.sheet.link).state.task


def texts(page):
    return "\n".join(block.text.source for block in page.blocks(Prose))


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_ends_in_a_problem_with_a_check_and_a_solution(app, lesson):
    page = app(lesson, step="practice")
    task = task_on(page)
    assert task.question() in texts(page)
    assert task.solution() not in texts(page)
    assert not page.blocks(Notice)

    assert page.set("answer", task.answer + 3 * task.tolerance).blocks(Notice)[0].level == "warning"
    assert page.set("answer", round(task.answer, task.decimals)).press("check").blocks(Notice)[0].level == "success"
    buttons = list(page.controls)
    assert task.solution() in texts(page.press("show_solution"))
    assert list(page.controls) == buttons  # or a double click would press the next one
    assert page.link.keys() == {"step", "problem"} | {task.slider} & ALWAYS_WRITTEN
    assert texts(page.reopened()).startswith(task.question())

    page.press("another")
    assert "Solution" not in texts(page)
    assert not page.blocks(Notice)
    assert page.sheet.guide.next.page != lesson


def test_each_visit_gets_a_fresh_problem(app):
    assert len({texts(app("outlier", step="practice")) for _ in range(6)}) > 1


def test_no_key_of_the_link_reaches_a_lecturers_variant(app):
    plain = app("outlier", step="practice", problem=1)
    assert texts(app("outlier", step="practice", problem=1, secret="WORD", variant=1, seed=1)) == texts(plain)


def test_every_kind_is_practised_and_shown_in_both_languages(app):
    shown = set()
    for lesson in LESSONS:
        kinds = [key for key, kind in KINDS.items() if lesson in kind.lessons]
        assert kinds, lesson
        for seed in FRESH_SEEDS[: len(kinds)]:
            task = task_on(app(lesson, step="practice", problem=seed, lang="ru", answer=1, solution=1))
            assert is_for_practice(task)
            shown.add(type(task))
    assert shown == set(KINDS.values())


def test_an_answer_may_be_typed_as_people_write_it():
    task = next(task for seed in range(99) if (task := practice_task("fisher", seed)).answer < 0)
    typed = f"{task.answer:.1f}"
    for text in typed, typed.replace(".", ","), f" {typed.replace('-', '− ')}° ":
        assert verdict(task, text).level == "success"
    for text in "nan", "inf", "1/0", "about 2":
        assert "one number" in verdict(task, text).text


def opened(app, task, free):
    """The task's practice, on which no control but `free` can change a fit."""
    lesson = task.lessons[0]
    pages = (app(lesson, step="practice", problem=seed, sds_1=9) for seed in range(9))
    page = next(page for page in pages if task_on(page) == task)
    assert [key for key, control in page.controls.items() if control.place != "inline"] == [free]
    assert task.question() in texts(page)
    return page


def number(text):
    return float(text.replace("−", "-").removesuffix("°"))


@pytest.mark.parametrize("seed", range(3))
def test_a_typed_answer_puts_the_target_on_the_card(app, seed):
    task = practice_task("kappa", seed)
    assert number(opened(app, task, "kappa").set("kappa", task.answer).cards["svm"]["angle"]) == task.angle
    task = practice_task("band", seed)
    assert number(opened(app, task, "mean_1").set("mean_1", task.answer).cards["svm"]["width"]) == task.width


@pytest.mark.parametrize(
    ("kind", "slider", "winner", "rival"),
    [("noise", "noise_weight", "svm", "fisher"), ("sample_size", "n", "fisher", "prototype")],
)
def test_a_walk_along_the_slider_finds_the_answer(app, kind, slider, winner, rival):
    task = practice_task(kind, 1)
    frames = opened(app, task, slider).frames(slider)
    screens = [frames[stop].screen for stop in (map(str, SIZES) if slider == "n" else frames)]
    risks = [(number(screen.card(winner)["risk"]), number(screen.card(rival)["risk"])) for screen in screens]
    assert task.accepts(next(own for own, other in risks if own < other))


@pytest.mark.parametrize("kind", [key for key, kind in KINDS.items() if kind.slider])
def test_the_figure_that_a_task_is_about_heads_its_cards_at_every_stop(app, kind):
    task = practice_task(kind, 1)
    for frame in opened(app, task, task.slider).frames(task.slider).values():
        assert {card.headline.id for card in frame.screen.cards} == {task.reading}


def test_a_released_link_keeps_its_problem(app):
    assert task_on(app("choosing", step="practice", problem=7)) == practice_task("cross_validation", 7)
    assert task_on(app("generative", step="practice", problem=4)) == practice_task("posterior", 4)


def test_a_mistyped_code_opens_no_scene(app):
    (problem,) = Homework("s", ("kappa",), 1).variants()[0].problems
    assert app("task", code=problem.code).screen.plots
    page = app("task", code=problem.code[:-1])
    assert not page.screen.plots
    assert "No task has this code" in page.screen.notices[0].text
    assert problem.task.question() in texts(page.set("code", problem.code.lower()))
