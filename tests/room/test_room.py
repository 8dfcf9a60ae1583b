"""Who is in a room, what they see, and who may do what."""

import csv
import io
import json
from urllib.parse import parse_qsl

import pytest

import nedelko_core as nk
from nedelko_app.room import room as limits
from nedelko_app.room import rooms
from nedelko_app.room.lecturer import BUTTONS
from nedelko_app.tools.experiment.links import in_experiment
from nedelko_app.visits.visit import Visit

VOTING = {"page": "kappa", "step": "slide"}


def rows_of(file):
    return list(csv.DictReader(io.StringIO(file["content"].decode("utf-8-sig"))))


def test_students_follow_in_their_own_language_with_nothing_to_move(lecturer, join):
    english, russian = join(), join(lang="ru")
    lecturer.go("explorer", model=3, kappa=1, present=1)
    assert english.cards == lecturer.cards
    assert (russian.sheet.language, russian.cards["svm"]["risk"]) == ("ru", lecturer.cards["svm"]["risk"])
    assert set(english.controls) == {"lang", "dialog"}
    assert "present" not in english.sheet.link
    assert english.set("kappa", "0").go("svm").cards == lecturer.cards
    lecturer.go("svm", step="summary")
    assert "Формул" in json.dumps(russian.sheet and russian.received[-1], ensure_ascii=False)


def test_exploring_starts_from_the_scene_and_ends_when_they_are_called_back(lecturer, join):
    student = join()
    lecturer.go("explorer", model=3).press("explore")
    assert student.sheet.link["model"] == join().sheet.link["model"] == "3"
    assert student.set("kappa", "1").go("fisher", **student.sheet.carried).sheet.page == "fisher"
    lecturer.go("svm")
    assert not student.is_rung
    lecturer.press("call_back")
    assert student.sheet.page == "svm"


@pytest.mark.parametrize("command", ["vote", "task", "line", "samples", "explore"])
def test_students_keep_their_language_whatever_they_are_asked(lecturer, join, command):
    student = join(lang="ru")
    lecturer.go("lecture", example=1, slide=7 if command == "task" else 1, lang="en").press(command)
    assert student.sheet.language == "ru"


@pytest.mark.parametrize("page", ["data", "homework"])
def test_the_lecturers_table_and_homework_are_not_shared(lecturer, join, page):
    student = join()
    lecturer.go(page, secret="my-own-secret")
    assert "not shared" in student.sheet.screen.above[0].text
    assert "my-own-secret" not in str([student.received, lecturer.records])
    lecturer.press("explore")
    assert student.sheet.page == page
    assert "my-own-secret" not in str(student.received)


def test_a_twin_that_no_address_holds_is_not_shared(lecturer, join):
    twin = nk.DataSet(*nk.ManyFeatures(40).sample(300)).standardised().twin()
    student = join()
    lecturer.go("experiment", **in_experiment(twin, {"fisher": nk.Fisher()}, 20).link, quiz=1)
    assert "not shared" in student.sheet.screen.above[0].text


@pytest.mark.parametrize(
    ("page", "link", "key", "value"),
    [
        ("svm", {"step": "practice"}, "show_solution", "pressed"),
        ("svm", {"step": "practice"}, "answer", "0.5"),
        ("glossary", {}, "search", "margin"),
        ("explorer", {"edits": "new_1_0_0"}, "clear", "pressed"),
    ],
)
def test_a_passing_private_key_blanks_no_phone(lecturer, join, page, link, key, value):
    student = join()
    lecturer.go(page, **link).set(key, value)
    assert lecturer.sheet.link.keys() & {"solution", "answer", "search", "cleared"}
    assert student.sheet.page == page
    assert not student.sheet.link.keys() & {"solution", "answer", "search", "cleared"}


def test_showing_the_solution_does_not_end_the_task(lecturer, join):
    student = join()
    lecturer.go("svm", step="practice").press("task").set("show_solution")
    assert "0 of 1 have solved it" in lecturer.strip()
    assert "solution" not in student.sheet.link


def test_a_student_keeps_a_typed_answer_and_is_not_counted_after_the_solution(lecturer, join):
    solver, reader = join(), join()
    lecturer.go("svm", step="practice").press("task")
    answer = f"{Visit('svm', lecturer.sheet.link).state.task.answer:.6f}"
    assert "answer" in solver.controls and "answer" in reader.controls
    assert solver.set("answer", answer).set("check").controls["answer"].text == answer
    assert solver.sheet.guide.task.solved
    assert not reader.set("show_solution").set("answer", answer).sheet.guide.task.solved
    assert "1 of 2 have solved it" in lecturer.strip()


def test_only_the_lecturer_has_the_key_and_the_commands(lecturer, join, stranger):
    student, other = join(), join()
    lecturer.go(**VOTING).press("vote").set("dialog", "room")
    key, code = lecturer.ticket["secret"], lecturer.ticket["code"]
    assert key not in str([lecturer.received[-1]["sheet"], student.sheet, student.received])
    before = dict(lecturer.sheet and lecturer.records)
    for command in *BUTTONS, "lock", "remove", "close":
        student.set(f"room_{command}", "1")
    assert (lecturer.sheet and lecturer.records) == before
    assert student.download() is None
    other.ticket |= {"leads": True}
    assert other.go("svm").refusals == [f"This browser does not have the key of the room {code}."]
    assert stranger(lecturer.sheet.page, **dict(parse_qsl(lecturer.sheet.address))).sheet.room.led


def test_a_typed_name_reaches_only_the_lecturer_and_stays_text(lecturer, join):
    student, other = join(), join()
    student.set("dialog", "room").set("room_name", "=Ann <b>")
    assert "Ann" in str(lecturer.set("dialog", "room").sheet.dialog)
    assert "Ann" not in str([lecturer.set("present", "1").sheet, other.sheet, other.received])
    assert [(row["nickname"], row["name"]) for row in rows_of(lecturer.download())] == [
        ("Owl 1", "'=Ann <b>"),
        ("Fox 2", ""),
    ]


def test_a_locked_room_keeps_its_own_and_a_removed_student_stays_out(lecturer, join):
    first, second = join(), join()
    lecturer.set("dialog", "room").set("room_lock", "1").set("room_student", "2").press("remove")
    assert join().refusals == ["The lecturer has locked this room."]
    first.connect()
    assert first.go("explorer").sheet.room.title.startswith("You are Owl 1")
    assert (second.sheet.room, second.refusals) == (None, ["The lecturer has removed you from the room."])
    assert lecturer.sheet.room.title.endswith("1 student")


def test_closing_ends_it_for_all_and_nothing_opens_it_again(lecturer, join):
    student, ticket = join(), lecturer.ticket
    lecturer.set("dialog", "room").press("close")
    assert (lecturer.sheet.room, student.sheet.room) == (None, None)
    assert "has been closed" in student.refusals[0]
    lecturer.ticket = ticket
    assert lecturer.go("explorer").sheet.room is None


def test_a_code_is_taken_as_people_type_it(lecturer, stranger):
    code = lecturer.ticket["code"]
    typed = f" {code[:3]}-{code[3:]}".lower().translate(str.maketrans("acekx", "асекх"))
    assert stranger().set("dialog", "room").set("room_code", typed).ticket["code"] == code


def test_a_wrong_code_is_named_and_guessing_is_slowed(lecturer, stranger):
    guesser = stranger()
    for code in "AAAAAA", "CCCCCC", "DDDDDD":
        assert guesser.go("explorer", room=code).refusals == [
            f"There is no room {code}. Check the code on the projector."
        ]
    assert guesser.go("explorer", room=lecturer.ticket["code"]).refusals[0].startswith("Too many wrong codes")


def test_guessing_from_many_tabs_is_slowed_too_but_not_for_those_inside(lecturer, join, stranger, monkeypatch):
    monkeypatch.setattr(rooms, "SLOW_ENTRY", 60)
    student = join()
    refusals = [stranger(room=f"A{tab}").refusals[0] for tab in range(rooms.CROWD_OF_GUESSES + 2)]
    assert refusals[-1].startswith("Too many wrong codes")
    student.connect()
    assert not student.go("explorer").refusals


def test_a_restart_loses_neither_the_room_nor_an_answer(lecturer, join, restart):
    early, late = join(), join()
    lecturer.go(**VOTING).press("vote")
    assert early.sheet and late.sheet
    early.set("guess", "a")
    assert lecturer.strip() == ["1 of 2 have answered"]
    late.set("guess", "b")  # the lecturer's browser never hears of this one
    restart(lecturer, early, late)
    assert "Waiting for the lecturer" in late.sheet.screen.above[0].text
    assert lecturer.strip() == ["1 of 2 have answered"]
    assert (late.sheet.link["guess"], late.sheet.room.title) == ("b", "You are Fox 2")
    assert early.sheet.link["guess"] == "a"
    assert lecturer.press("tally").tally()[:2] == [1, 1]


def test_only_the_lecturers_latest_tab_leads_and_a_restart_keeps_it_so(lecturer, join, restart):
    student = join()
    second = lecturer.duplicate().go(**VOTING).press("vote")
    assert lecturer.strip() == ["The students follow another of your tabs."]
    lecturer.go("svm").set("room_end")
    assert student.sheet.page == "kappa"
    student.set("guess", "a")
    assert ("room_lead" in lecturer.controls, second.strip()) == (True, ["1 of 1 have answered"])

    restart(lecturer, second, student)
    assert "room_lead" in lecturer.controls  # though it is the first to come back
    assert second.strip() == ["1 of 1 have answered"]

    lecturer.press("lead")
    assert (student.sheet.page, "room_lead" in second.controls) == ("svm", True)


def test_an_idle_room_ends_and_its_lecturer_can_open_it_again(lecturer, join):
    join()
    assert lecturer.sheet
    rooms.end_idle()
    assert rooms.find(lecturer.ticket["code"])
    rooms.end_idle(seconds=0)
    assert not rooms.find(lecturer.ticket["code"])
    assert lecturer.go("explorer").sheet.room.title.endswith("1 student")


@pytest.mark.parametrize("records", [{"room": 1}, {"activity/0": ["vote"]}, {"answer/0/0/1": "a"}, {"student/x": None}])
def test_spoilt_records_are_refused(lecturer, restart, records):
    restart(lecturer)
    lecturer.records = records
    assert (lecturer.sheet.room, len(lecturer.refusals)) == (None, 1)


def test_the_limits_are_named(lecturer, join, stranger, monkeypatch):
    monkeypatch.setattr(limits, "MOST_STUDENTS", 1)
    monkeypatch.setattr(limits, "MOST_ACTIVITIES", 1)
    monkeypatch.setattr(rooms, "MOST_ROOMS", 1)
    join()
    assert "is full" in join().refusals[0]
    assert "A room takes 1 questions" in lecturer.press("line").press("end").press("line").refusals[0]
    assert "all are in use" in stranger().set("dialog", "room").press("start").refusals[0]
