"""/lecture: the editor, the slides, and the file that they become."""

import re
from pathlib import Path

import pytest

import nedelko_core as nk
from nedelko_app.cli import main
from nedelko_app.export.standalone import NO_DRAGGING
from nedelko_app.export.work import result
from nedelko_app.lecture.document import example, parsed
from nedelko_app.lecture.editor import EXAMPLES, button_keys
from nedelko_app.lecture.offline import lecture_file
from nedelko_app.lecture.page import LASTING_KEYS
from nedelko_app.ui.blocks import Notice, PageLink, Prose
from nedelko_app.visits.menu import NAMES
from nedelko_app.visits.visit import Visit

DRAFT = """# Mine {{ 7 * 7 }}

## Tool
Braces {{ 7 * 7 }} and {name} stay.

[scene](/?model=1&n=inf&kappa=0&slider=noise_weight)

## Vote
[scene](/kappa?step=play)

What happens?

- [ ] It stays
- [x] It turns
- [ ] c
- [ ] d
- [ ] e

## Step
[scene](/svm?step=support)

## Quiz
Draw a line.

[scene](/?yours=1&quiz=1)

## Only words
- [ ] Tea
- [ ] Coffee
"""


def headings(page):
    return [section.heading for section in parsed(page.controls["draft"].text).sections]


def button(page, action, number):
    keys = button_keys(parsed(page.controls["draft"].text), number)
    return keys[("up", "down", "remove").index(action)]


def test_a_slide_is_its_scene_with_the_lecturers_words(app):
    page = app("lecture", draft=DRAFT, slide=1)
    assert (page.sheet.title, page.warnings) == ("Mine {{ 7 * 7 }}", [])
    assert page.sheet.guide.text.source == "Braces {{ 7 * 7 }} and {name} stay."
    assert [key for key, control in page.controls.items() if control.place == "top"] == ["noise_weight"]
    model = nk.paper_model(1, noise_weight=0.2)
    risk = model.risk(nk.SVM(0).fit_distribution(model))
    assert page.set("noise_weight", 0.2).cards["svm"]["risk"] == f"{risk:.4f}"
    assert page.set("n", 30).link["n"] == "30", "a key at its page's default does not go back to the scene's"
    assert "draft" not in page.link


def test_an_address_from_before_the_slides_were_moved_does_not_mix_two_scenes(app):
    link = app("lecture", draft=DRAFT, slide=1).set("noise_weight", 0.2).link
    page = app("lecture", draft="## Other\n[scene](/?model=3)", **link)
    assert page.cards["svm"]["risk"] == app(model=3).cards["svm"]["risk"]


def test_a_vote_takes_the_place_of_the_steps_prediction(app):
    page = app("lecture", draft=DRAFT, slide=2).set("guess", "e").set("kappa", 1)
    vote = page.sheet.guide.prediction
    assert (vote.question.source, page.link["guess"], page.warnings) == ("What happens?", "e", [])
    assert [guess.right for guess in vote.guesses] == [False, True, False, False, False]
    assert [guess.right for guess in app("lecture", draft=DRAFT, slide=5).sheet.guide.prediction.guesses] == [None] * 2


def test_a_bare_step_brings_its_own_words(app):
    ours, its = app("lecture", draft=DRAFT, slide=3).sheet.guide, app("svm", step="support").sheet.guide
    assert (ours.heading, ours.text, ours.prediction) == ("Step", its.text, its.prediction)
    assert [way.link for way in (ours.back, ours.next)] == [{"slide": "2"}, {"slide": "4"}]


def test_a_quiz_keeps_the_lecturers_words_and_ends_with_its_slide(app):
    page = app("lecture", draft=DRAFT, slide=4)
    assert not page.cards
    assert [block.text.source for block in page.blocks(Prose)] == ["Draw a line."]
    for way in page.sheet.guide.back, page.sheet.guide.next:
        assert not app("lecture", draft=DRAFT, **page.sheet.carried, **way.link).sheet.concealed
    assert page.press("reveal").cards


@pytest.mark.parametrize("name", [name for name in NAMES if name != "lecture"])
def test_any_page_can_be_a_scene(name):
    alone = Visit(name, {})
    assert not alone.form.asked & {*LASTING_KEYS, "scene", "slider"} - {"lang", "present", "room", "dialog"}
    sheet = Visit("lecture", {"draft": f"## A\n[scene](/{name})", "slide": "1"}).sheet()
    assert not sheet.warnings
    assert sheet.screen.cards == alone.sheet().screen.cards


def test_a_button_keeps_to_its_slide_when_typing_has_moved_it(app):
    page = app("lecture", draft="## A\none\n## B\n## A\ntwo")
    second_a = button(page, "remove", 3)
    page.set("draft", "## New\n## A\none\n## B\n## A\ntwo").press(second_a)
    assert headings(page) == ["New", "A", "B"]


def test_the_editor_moves_removes_opens_and_takes_back(app):
    page = app("lecture", draft=DRAFT)
    assert not page.controls[button(page, "up", 1)].widget.enabled
    page.press(button(page, "down", 1))
    assert headings(page.press(button(page, "up", 5))) == ["Vote", "Tool", "Step", "Only words", "Quiz"]
    assert headings(page.press(button(page, "remove", 3))) == ["Vote", "Tool", "Only words", "Quiz"]
    assert len(headings(page.press("undo"))) == 5
    page.upload("open", "# Моя лекция\r\n## Слайд\r\n$x^$".encode("utf-8-sig"))
    assert [notice.text for notice in page.blocks(Notice)] == ["Line 3: The formula $x^$ cannot be read."]
    saved = page.download("markdown")
    assert (saved["name"], saved["content"].decode()) == ("Моя_лекция.md", "# Моя лекция\n## Слайд\n$x^$")
    assert len(headings(page.press("undo"))) == 5
    assert {"slide": "1", "present": "1"} in [way.link for way in page.blocks(PageLink)]


def test_a_slide_that_the_draft_lacks_opens_the_editor_and_says_so(app):
    page = app("lecture", slide=3, scene="abcd", model=1)
    assert "draft" in page.controls
    assert ["no such slide" in warning for warning in page.warnings] == [True]


@pytest.mark.parametrize("name", EXAMPLES)
def test_our_lectures_are_sound_and_alike_in_both_languages(name):
    def skeleton(lecture):
        slides = map(lecture.slide, lecture.numbers)
        return [(slide.scene, bool(slide.words), [option.is_right for option in slide.options]) for slide in slides]

    english, russian = parsed(example(name, "en")), parsed(example(name, "ru"))
    assert english.problems == russian.problems == []
    assert skeleton(english) == skeleton(russian)


def test_the_first_lectures_votes_are_true(app):
    model = nk.paper_model(1)
    X, y = model.sample(30, seed=0)
    weak, strong = ((nk.SVM(kappa).fit(X, y).margins(X, y) <= 1 + 1e-6).sum() for kappa in (0.01, 1))
    assert weak < strong
    page = app("lecture", example=1, slide=13)
    before = {key: card["risk"] for key, card in page.cards.items() if key != "bayes"}
    after = page.follow(page.sheet.guide.next).cards
    assert [key for key, risk in before.items() if after[key]["risk"] != risk] == ["fisher"]
    assert after["fisher"]["risk"] > before["fisher"]


def test_the_command_makes_one_file_with_live_sliders_and_a_handout(tmp_path, capsys, recorded, app):
    source = tmp_path / "talk.md"
    source.write_text(DRAFT.replace("step=play", "step=turn") + "\n## Bad </script>\n[scene](/nowhere)\n", "utf-8")
    assert main(["lecture", str(source)]) == 0
    assert "Line 32: There is no page /nowhere" in capsys.readouterr().err
    html = (tmp_path / "talk.html").read_text("utf-8")
    first, quiz = recorded(html, 0), recorded(html, 3)
    assert len(first.cells) == 51
    assert (
        first.risks(noise_weight="0.2")["SVM"] == app(model=1, n="inf", kappa=0, noise_weight=0.2).cards["svm"]["risk"]
    )
    assert list(quiz.risks(revealed="1")) == ["Bayes", "Fisher", "Logistic", "SVM"]
    assert [notice["text"] for notice in quiz.at()["screen"]["notices"]] == [NO_DRAGGING]
    printed = re.search("<article.*</article>", html, re.DOTALL)[0]
    assert (printed.count("<h2>"), printed.count("<img ")) == (6, 4)
    assert "Bad &lt;/script&gt;" in printed
    assert "Answer:" not in printed
    assert main(["lecture", str(source)]) == 2, "it replaces no file that it was not told to"
    assert main(["lecture", str(source), "--output", str(source)]) == 2


def test_a_file_with_no_slides_is_refused(tmp_path, capsys):
    (tmp_path / "talk.md").write_text("Only words.")
    assert main(["lecture", str(tmp_path / "talk.md")]) == 2
    assert "has no slides" in capsys.readouterr().err


def test_one_slide_can_be_exported_without_the_rest_of_the_draft(app, recorded):
    page = app("lecture", draft=DRAFT, slide=1).set("dialog", "export")
    assert "Mine {{ 7 * 7 }} · Tool" in page.download("svg")["content"].decode()
    file = recorded(page.download("html")["content"].decode())
    assert list(file.start) == ["noise_weight"]
    assert "It turns" not in str(file.sheets)


def test_the_docs_lecture_is_sound():
    manual = (Path(__file__).parents[2] / "docs" / "lectures.md").read_text("utf-8")
    lecture = parsed(re.search("```markdown\n(.*?)```", manual, re.DOTALL)[1])
    assert (len(lecture.sections), lecture.problems) == (3, [])


def test_code_and_prices_stay_as_they_were_typed(recorded):
    words = '$5 and $10, `[a](/svm)`\n\n```\nx = "[b](/?n=5)"\n```'
    html = result(lecture_file(parsed(f"## A\n{words}"), "en")).html
    for shown in recorded(html).at()["guide"]["text"], re.search("<article.*</article>", html, re.DOTALL)[0]:
        assert [text for text in ("$5 and $10", "[a](/svm)", "[b](/?n=5)") if text not in shown] == []


@pytest.mark.parametrize(("scene", "sliders"), [("/data?names=1&data=wine", ["kappa"]), ("/experiment?repeats=50", [])])
def test_an_offline_slide_keeps_its_main_slider_unless_each_stop_is_an_experiment(recorded, scene, sliders):
    html = result(lecture_file(parsed(f"## A\n[scene]({scene})"), "en")).html
    assert [control["key"] for control in recorded(html).at()["controls"] if control["type"] == "slider"] == sliders
