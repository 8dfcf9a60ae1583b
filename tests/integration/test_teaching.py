"""A room, a lecture of one's own and a student's progress, in a frame under Community Cloud's path."""

from selenium.webdriver import Keys

import nedelko_core as nk
from nedelko_app.course.script import script_of

PHONE = "390px", "664px"


def test_one_browser_gives_the_first_lecture_and_the_other_is_a_russian_phone(tab, other_tab, cloud):
    lecturer = tab.open_in_frame(cloud, "lecture?example=1&present=1").press("Room").press("Start a room")
    root, query = lecturer.find("dialog code").text.split("?")
    assert f"{root}~/+" == cloud
    phone = other_tab.open_in_frame(cloud, f"?lang=ru&{query}", PHONE)
    lecturer.press("Close").shows("1 student").command("A line")

    handles = "return document.querySelector('.nk').player.store.sheet.screen.handles.map(handle => handle.at)"
    ends = phone.drag(phone.shows("Проведите свою").run(handles)[1], (2, 2)).run(handles)
    lecturer.shows("1 of 1 have answered").command("Reveal")
    risk = f"{nk.paper_model(1).risk(nk.LinearRule.through(*ends)):.4f}"
    assert lecturer.risk("student_1") == phone.shows("1 из 1").risk("yours").replace(",", ".") == risk

    lecturer.command("Done").command("Take a vote")
    phone.shows("выберите один").press("Нет")
    lecturer.shows("1 of 1 have answered").command("Reveal")
    assert phone.shows("Верно").find(".nk-verdict.nk-success")
    assert lecturer.box(lecturer.find(".nk-surface"))["height"] > 300, "the cards leave the plane no room"

    lecturer.command("Done").command("A sample each")
    assert phone.shows("только ваша").risk().replace(",", ".") == lecturer.risk()

    lecturer.command("Done").press("7. Which curve fits the sample?")
    phone.shows("Какая кривая")
    lecturer.command("Set the task")
    slider = phone.shows("Выполните задание").find("[type=range]")
    assert phone.box(slider)["bottom"] < phone.run("return innerHeight")
    assert phone.has_marks_of(nk.Logistic.colour)

    lecturer.press("Room").find_all("dialog summary")[-1].click()
    lecturer.press("Delete the answers")
    phone.shows("закрыта")


def test_a_scene_becomes_a_slide_with_a_vote_and_the_draft_lasts(tab, cloud):
    risk = tab.open_in_frame(cloud, "?model=3&n=40").risk()
    tab.press("More").press("Add to my lecture").open_in_frame(cloud, "lecture")
    tab.type("textarea", Keys.CONTROL, Keys.END).type("textarea", "- [x] Yes", Keys.ENTER, "- [ ] No")
    tab.open_in_frame(cloud, "lecture").press("Start the lecture").press("Yes")
    assert (tab.risk(), tab.find(".nk-verdict").text) == (risk, "Right.")
    tab.run("localStorage.clear()")


def test_a_student_continues_on_another_day(tab, cloud):
    step = next(name for name, words in script_of("fisher", "en").steps.items() if words.question)
    tab.open_in_frame(cloud, f"fisher?step={step}", PHONE).find(".nk-prediction button").click()
    verdict = tab.settle().find(".nk-verdict").text
    tab.open_in_frame(cloud, "start", PHONE).press("Continue")
    assert (tab.link["step"], tab.find(".nk-verdict").text) == (step, verdict)
    tab.run("localStorage.clear()")
