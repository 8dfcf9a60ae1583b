"""A lecturer and two phones, through the real server, its bell, and the browsers' storage."""

import csv

import pytest

import nedelko_core as nk
from benchmarks import harness

NO_STORAGE = """for (const name of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, name, { get() { throw new DOMException("refused") } })"""


def started(lecturer):
    lecturer.press("Room").press("Start a room")
    address = lecturer.page.locator("dialog code").inner_text()
    lecturer.press("Close")
    return address


def shows(tab, text):
    tab.page.locator(".nk-room").get_by_text(text).wait_for()
    return tab.settle()


def test_a_class_follows_draws_and_is_ranked_through_a_restart_and_reloads(visit, new_tab):
    with harness.serve() as first:
        lecturer = visit("?model=1&present=1", url=first.url)
        address = started(lecturer)
        phone = visit("?" + address.split("?")[1], url=first.url, phone=True)
        forgetful = new_tab(locale="ru-RU")
        forgetful.page.add_init_script(NO_STORAGE)
        forgetful.page.goto(address)
        shows(lecturer, "2 students")

        lecturer.slider("κ").press("End")
        phone.page.wait_for_url("**kappa=10*")
        assert phone.settle().risk() == lecturer.settle().risk()
        assert not phone.page.get_by_role("slider").count()

        lecturer.press("A line")
        handle = shows(phone, "Drag the two handles").player("player.store.sheet.screen.handles[1].at")
        phone.drag(handle, (2, 2))
        shows(lecturer, "1 of 2 have answered")
        ends = phone.player("player.store.sheet.screen.handles.map(handle => handle.at)")
        assert ends[1] == pytest.approx([2, 2], abs=0.1)
        shows(forgetful, "Проведите свою прямую")
    with harness.serve(port=first.port):
        for tab in lecturer, phone:
            tab.page.reload()
        shows(lecturer, "1 of 2 have answered").press("Reveal")
        risk = f"{nk.paper_model(1).risk(nk.LinearRule.through(*ends)):.4f}"
        assert shows(phone, "place 1 of 1").risk("yours") == lecturer.risk("student_1") == risk
        shows(forgetful, "Лиса 2")

        with lecturer.press("Room").page.expect_download() as download:
            lecturer.page.get_by_role("button", name="Answers as CSV").click()
        rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
        assert [(row["nickname"], row["risk"]) for row in rows] == [("Owl 1", str(float(risk))), ("Fox 2", "")]
        lecturer.page.get_by_text("Close the room").click()
        lecturer.press("Delete the answers and close")
        phone.page.get_by_text("has been closed").wait_for()
        assert lecturer.page.evaluate("localStorage.getItem('nedelko-room')") is None


def test_a_clicker_leads_a_lecture_and_a_second_scan_is_the_same_student(visit):
    lecturer = visit("lecture?example=1&present=1")
    query = "?" + started(lecturer).split("?")[1]
    phone = visit(query, phone=True)
    lecturer.page.keyboard.press("PageDown")
    phone.page.get_by_role("heading", name="Fisher: two numbers").wait_for()
    lecturer.press("Take a vote")
    shows(phone, "Vote: pick").page.locator(".nk-options button").first.click()
    shows(lecturer, "1 of 1 have answered")
    assert not phone.settle().page.locator(".nk-verdict").count()

    phone.page = phone.page.context.new_page()
    phone.page.goto(f"{lecturer.page.url.split('lecture')[0]}{query}")
    assert shows(phone, "Your vote is in").page.locator(".nk-options [aria-pressed=true]").count() == 1
    lecturer.press("Reveal")
    phone.page.locator(".nk-verdict").wait_for()
    assert "1 student" in lecturer.page.locator(".nk-room").inner_text()


def test_the_menu_remembers_a_page_but_not_the_room_or_its_turn(visit):
    lecturer = visit("?model=1")
    student = visit("?" + started(lecturer).split("?")[1])

    def opens(page):
        student.page.locator(f".nk-menu a[href^='/{page}']").first.dispatch_event("click")
        return student.settle().player("player.store.sheet.page") == page

    for _time in range(2):
        lecturer.press("Let them explore")
        shows(student, "explore on your own")
        assert opens("glossary")
        lecturer.press("Call them back")
        shows(student, "following the lecturer")
    student.press("Room").press("Leave the room")
    assert opens("glossary")
    assert not student.player("player.store.sheet.room")


def test_back_returns_an_exploring_student_to_what_they_made_before_they_were_called(visit):
    lecturer = visit("?model=1")
    student = visit("?" + started(lecturer).split("?")[1])
    lecturer.press("Let them explore")
    shows(student, "explore on your own").slider("κ").press("End")
    student.page.wait_for_url("**kappa=10*")
    own_risk = student.settle().risk()
    lecturer.press("Call them back")
    shows(student, "following the lecturer")
    lecturer.press("Let them explore")
    assert shows(student, "explore on your own").risk() == lecturer.risk() != own_risk
    student.page.go_back()
    student.page.wait_for_url("**kappa=10*")
    assert student.settle().risk() == own_risk


def test_a_wrong_code_is_told_in_the_dialog(show):
    tab = show().press("Room")
    tab.page.get_by_label("The room's code").fill("aaa aaa")
    tab.page.keyboard.press("Enter")
    assert "There is no room AAAAAA" in tab.settle().page.locator("dialog .nk-notice").inner_text()
