"""Votes, lines, samples and tasks, against numbers that are worked out apart from the room."""

import numpy as np
import pytest
from scipy.special import ndtr

import nedelko_core as nk
from nedelko_app.course.contents import LESSONS
from nedelko_app.course.script import script_of
from nedelko_app.room import own_scenes
from nedelko_app.ui.blocks import PageLink
from nedelko_app.visits.visit import Visit
from tests.room.test_room import VOTING, rows_of

PREDICTIONS = [
    (lesson, name) for lesson in LESSONS for name, step in script_of(lesson, "en").steps.items() if step.question
]


def verdicts_sent(browser):
    guides = [message["sheet"]["guide"] for message in browser.received if message.get("sheet")]
    predictions = [guide["prediction"] for guide in guides if guide and guide["prediction"]]
    assert predictions
    return [guess for one in predictions for guess in one["guesses"] if guess["right"] is not None or guess["reason"]]


def test_a_vote_in_two_rounds_sends_no_verdict_until_it_is_revealed(lecturer, join):
    guesses = Visit("kappa", {"step": "slide"}).sheet().guide.prediction.guesses
    right = next(guess.text for guess in guesses if guess.right)
    wrong = next(guess.text for guess in guesses if not guess.right)
    lecturer.go(**VOTING)
    students = [join() for _ in range(3)]
    lecturer.press("vote")
    for student, letter in zip(students, (right, wrong, "z"), strict=True):
        assert student.sheet
        student.set("guess", wrong).set("guess", letter)
    assert (lecturer.strip(), lecturer.tally()) == (["3 of 3 have answered"], [])
    lecturer.press("tally")
    assert students[0].sheet and students[0].set("guess", wrong).sheet.link["guess"] == right
    lecturer.press("again")
    for student in students[:2]:
        assert "guess" not in student.sheet.link
        student.set("guess", right)
    assert not [guess for student in students for guess in verdicts_sent(student)]

    lecturer.press("reveal")
    tallies = dict(zip([guess.text for guess in guesses], np.reshape(lecturer.tally(), (-1, 2)).tolist(), strict=True))
    assert (tallies[right], tallies[wrong]) == ([1, 2], [2, 0])
    assert [student.sheet.link["guess"] for student in students] == [right, right, wrong]
    assert students[2].sheet.guide.prediction.guesses == guesses
    rows = rows_of(lecturer.download())
    assert [(row["round"], row["right"]) for row in rows] == [
        ("1", "1"),
        ("1", "0"),
        ("1", "0"),
        ("2", "1"),
        ("2", "1"),
    ]


def test_a_vote_is_judged_where_it_was_asked_whatever_is_dragged_after(lecturer, join):
    student = join()
    asked = lecturer.go(**VOTING).sheet.guide.prediction
    lecturer.press("vote").press("reveal").set("balance", "0.05")
    assert student.cards == lecturer.cards
    assert student.sheet.guide.prediction == lecturer.sheet.guide.prediction == asked


@pytest.mark.parametrize(("lesson", "step"), PREDICTIONS[::5])
def test_a_vote_can_be_taken_on_a_prediction_of_any_kind(lecturer, join, lesson, step):
    student = join(lang="ru")
    lecturer.go(lesson, step=step).press("vote")
    assert student.sheet and student.set("guess", "a").sheet.link["guess"] == "a"
    assert not verdicts_sent(student)
    assert sum(lecturer.press("reveal").tally()) == 1


def test_going_to_another_step_ends_the_question_and_a_late_vote_is_not_counted(lecturer, join):
    student = join()
    lecturer.go(**VOTING).press("vote")
    assert student.sheet
    lecturer.go("kappa", step="play").go(**VOTING).press("vote")
    student.set("guess", "a")
    assert lecturer.strip() == ["0 of 1 have answered"]


def risk_on_model_1(start, end):
    rule = nk.LinearRule.through(start, end)
    deviation = np.sqrt(rule.w @ [[2.5, 1.5], [1.5, 2.5]] @ rule.w)
    return (ndtr(-(rule.w[0] + rule.w0) / deviation) + ndtr((rule.w0 - rule.w[0]) / deviation)) / 2


def test_lines_are_ranked_by_their_exact_risks_and_nothing_is_sent_before(lecturer, join):
    lines = [((0, -2), (0, 2)), ((-1.2, -2), (1.2, 2)), ((0, 2), (0, -2)), ((0, -3), (0, 3))]
    students = [join() for _ in range(len(lines) + 1)]
    lecturer.go("explorer", model=1, seed=4).press("line")
    for student, (start, end) in zip(students, lines, strict=False):
        assert student.sheet
        student.set("from", list(start)).set("to", list(end)).set("reveal").set("quiz", "0").set("seed", "5")
        assert (student.cards, student.sheet.link["seed"]) == ({}, "4")
    assert len(lecturer.sheet.screen.plots[0].marks[0]["x"]) == 3 * len(lines)
    assert not lecturer.cards

    lecturer.press("reveal")
    risks = [f"{risk_on_model_1(*line):.4f}" for line in lines]
    assert [student.cards["yours"]["risk"] for student in students[:-1]] == risks
    assert [student.strip()[0] for student in students] == [
        *(f"Your line is in place {place} of 4." for place in (2, 1, 4, 2)),
        "You drew no line this time.",
    ]
    model = nk.paper_model(1)
    fisher = f"{model.risk(nk.Fisher().fit(*model.sample(30, 4))):.4f}"
    shown = {card.name: card["risk"] for card in lecturer.cards.values()}
    assert (shown["Bayes"], shown["Fisher"], shown["1. Fox 2"]) == ("0.2146", fisher, risks[1])
    assert list(shown.values()) == sorted(shown.values())
    assert f"Better than Fisher: {sum(risk < fisher for risk in risks)}" in lecturer.strip()
    assert [row["place"] for row in rows_of(lecturer.download())] == ["2", "1", "4", "2", ""]


def test_a_line_asked_at_infinite_n_gets_a_sample_and_a_reloaded_phone_has_its_line(lecturer, join):
    student = join()
    lecturer.go("explorer", n="inf").press("line")
    assert student.sheet.link["n"] == "30"
    student.set("to", [1, 1]).connect()
    assert student.go("explorer").sheet.screen.handles[1].at == (1, 1)
    assert lecturer.strip() == ["1 of 1 have answered"]


@pytest.mark.parametrize(
    ("key", "value"), [("kappa", "1"), ("n", "4"), ("n", "500"), ("n", "inf"), ("model", "5"), ("test_shift_1", "2")]
)
def test_the_projector_sums_up_exactly_what_the_phones_show(lecturer, join, key, value):
    students = [join() for _ in range(7)]
    lecturer.go("explorer", test=1).press("samples").set(key, value)
    methods = "fisher", "logistic", "svm"
    risks = np.array([[float(student.cards[method]["risk"]) for method in methods] for student in students])
    assert ("yours alone" in students[0].strip()[0]) == (value != "inf")
    assert len({student.sheet.link["seed"] for student in students}) == len(students)
    assert [float(lecturer.cards[method]["mean_risk"]) for method in methods] == pytest.approx(risks.mean(0), abs=1e-4)
    is_least = risks == risks.min(1, keepdims=True)
    wins = (is_least & (is_least.sum(1, keepdims=True) == 1)).sum(0)
    assert [int(lecturer.cards[method]["wins"]) for method in methods] == wins.tolist()
    late = [float(row["risk"]) for row in rows_of(lecturer.press("end").download())]
    assert late == pytest.approx(risks.ravel(), abs=5.1e-5)


def test_every_phone_of_a_large_class_has_the_risk_of_its_own_sample(lecturer, join):
    students = [join() for _ in range(own_scenes.BATCH + 2)]
    lecturer.go("explorer", model=1).press("samples")
    model = nk.paper_model(1)
    for student in students:
        rule = nk.Fisher().fit(*model.sample(30, int(student.sheet.link["seed"])))
        assert student.cards["fisher"]["risk"] == f"{model.risk(rule):.4f}"


def test_a_line_is_ranked_on_the_test_distribution_against_the_papers_methods(lecturer, join):
    student = join()
    lecturer.go("explorer", model=1, test_shift_1=2, fisher_ridge=10).press("line")
    assert student.sheet
    student.set("to", [1, 2])
    lecturer.press("reveal")
    plain = Visit("explorer", {"model": "1", "test_shift_1": "2"}).sheet().screen
    assert lecturer.cards["student_1"]["risk"] == student.cards["yours"]["risk"]
    assert lecturer.cards["fisher"]["risk"] == plain.card("fisher")["risk"]


def test_samples_are_of_a_built_distribution_and_a_missing_fit_is_explained(app, lecturer, join):
    student = join()
    link = next(block.link for block in app("build").blocks(PageLink) if block.page == "explorer")
    bayes = lecturer.go("explorer", **link).cards["bayes"]
    assert lecturer.press("samples").cards["bayes"] == student.cards["bayes"] == bayes
    lecturer.press("end").go("explorer", model=1, df=1).press("samples").set("n", "inf")
    assert "Fisher" in lecturer.sheet.screen.notices[0].text
    assert lecturer.download()


def test_the_fan_turns_with_the_frames_of_kappa(lecturer, join):
    for _ in range(3):
        join()
    sheet = lecturer.go("explorer", model=1, n="inf").press("samples").sheet
    lecturer.ask("explorer", sheet.link, slider="kappa", stops=["0", "1"])
    cards = [card for frame in lecturer.received[-1]["frames"] for card in frame["screen"]["cards"]]
    assert [card["headline"]["value"] for card in cards if card["id"] == "svm"] == ["0.2146", "0.2286"]


def test_a_task_counts_those_who_have_solved_it_once(lecturer, join):
    step = next(name for name, step in script_of("margin", "en").steps.items() if step.task)
    solver, idler = join(), join()
    lecturer.go("margin", step=step).press("task")
    slider = next(control for control in solver.controls.values() if control.type == "slider")
    assert any(solver.set(slider.key, stop.text).sheet.guide.task.solved for stop in slider.options)
    solver.set(slider.key, slider.text)
    assert idler.sheet and idler.go("svm").sheet.link["step"] == step
    assert lecturer.strip() == ["1 of 2 have solved it"]


TALK = """# My talk
## Draw
[scene](/?model=3&n=20)

Which?

- [ ] This
- [x] That
  A reason kept back.

## Later
Words kept back.
"""


def test_a_lecture_is_given_with_its_votes_and_its_text_stays_with_the_lecturer(lecturer, join, restart):
    student = join()
    lecturer.go("lecture", draft=TALK)
    assert "not shared" in student.sheet.screen.above[0].text
    lecturer.go("lecture", draft=TALK, slide=1).press("vote")
    assert student.sheet.title == "My talk"
    student.set("guess", "b").set("dialog", "export").go("lecture", slide=2, draft="")
    restart(lecturer, student)
    assert lecturer.sheet and student.sheet.link["guess"] == "b"
    assert "kept back" not in str(student.received)
    assert lecturer.press("reveal").tally() == [0, 1]
    assert "A reason kept back" in str(student.sheet.guide.prediction)

    lecturer.press("end").press("line")
    assert (student.sheet.page, student.sheet.link["n"]) == ("explorer", "20")
    assert lecturer.press("end").sheet.guide.heading == student.sheet.guide.heading == "Draw"
    lecturer.press("explore")
    assert (student.sheet.page, student.sheet.link["model"]) == ("explorer", "3")
    assert "Words kept back" not in str(student.received)


def test_every_slide_of_the_first_lecture_can_be_followed_and_asked(lecturer, join):
    student = join(lang="ru")
    asked = []
    for slide in range(1, len(lecturer.go("lecture", example=1).sheet.guide.steps) + 1):
        lecturer.go("lecture", example=1, slide=slide)
        for kind in [kind for kind in ("vote", "task", "line") if f"room_{kind}" in lecturer.controls]:
            lecturer.press(kind)
            assert student.sheet.room.blocks and not student.refusals
            asked.append(kind)
            lecturer.press("end")
        assert student.sheet.guide.index == slide - 1
    assert set(asked) == {"vote", "task", "line"}
