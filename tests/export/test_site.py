"""The static course. One lesson on a coarse grid stands for all, but every step of every lesson is recorded."""

import io
import re
import time
import zipfile
from dataclasses import replace
from itertools import count

import pytest

from nedelko_app.cli import main
from nedelko_app.course.contents import LESSONS, title_of
from nedelko_app.export import grid, site
from nedelko_app.export.finishing import Finisher
from nedelko_app.export.named_stops import asking_words, named_stops
from nedelko_app.export.recording import Recorder
from nedelko_app.export.standalone import NO_DRAGGING
from nedelko_app.export.work import result
from nedelko_app.ui.blocks import Markdown
from nedelko_app.visits.visit import Visit
from nedelko_core.words import translate

APP = "https://example.org/nedelko/"
MOST_SHEETS = 1500  # of one step, with the fewest stops on each slider


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.setattr(site, "STEP_BUDGET", replace(site.STEP_BUDGET, sheets=9))
    return lambda *options: main(["site", str(tmp_path), "--lessons", "outlier", *options])


def targets(node):
    """Wherever a sheet's blocks, regions and words lead."""
    if isinstance(node, dict):
        own = [node["page"]] if node.get("page") and "link" in node else []
        return own + targets(list(node.values()))
    if isinstance(node, list):
        return [target for item in node for target in targets(item)]
    return re.findall(r'href="([^"]*)"', node) if isinstance(node, str) else []


def test_both_languages_have_the_apps_own_numbers(write, tmp_path, recorded):
    assert write() == 0
    assert {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.html")} == {
        "index.html",
        *(
            f"{language}/{name}.html"
            for language in ("en", "ru")
            for name in ("start", "outlier", "outlier-notes", "glossary")
        ),
    }
    for language in "en", "ru":
        step = recorded((tmp_path / site.sheets_path("outlier", "play", language)).read_text("utf-8"))
        assert len(step.cells) == 9
        start = recorded((tmp_path / site.sheets_path("start", "page", language)).read_text("utf-8"))
        assert title_of("outlier", language) in str(start.sheets)
        for cell, sheet in zip(step.cells, step.sheets, strict=True):
            visit = Visit("outlier", {"step": "play", "lang": language})
            live = visit.after("weight", cell["weight"]).after("distance", cell["distance"]).sheet()
            assert sheet["guide"]["heading"] == live.guide.heading
            risks = [translate(card.headline.value, language) for card in live.screen.cards]
            assert list(step.risks(**cell).values()) == risks
            assert sheet["guide"]["more"][0]["text"] == translate(NO_DRAGGING, language)


def test_a_folder_keeps_its_other_files(write, tmp_path, capsys):
    (tmp_path / "notes.txt").write_text("mine")
    (tmp_path / "index.html").write_text("my own page")
    assert write() == 2
    assert "index.html is not from an earlier site" in capsys.readouterr().err
    assert (tmp_path / "index.html").read_text() == "my own page"
    assert len(list(tmp_path.iterdir())) == 2
    (tmp_path / "index.html").unlink()
    assert (write(), write("--app", APP)) == (0, 0)
    assert (tmp_path / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize("address", ["example.org", "javascript:alert(1)", "https://example.org/?n=3"])
def test_a_bad_address_is_refused(write, tmp_path, address):
    assert write("--app", address) == 2
    assert not list(tmp_path.iterdir())


def test_an_unknown_lesson_is_named(tmp_path, capsys):
    assert main(["site", str(tmp_path), "--lessons", "svm", "fishers"]) == 2
    assert "no lesson “fishers”" in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def one_sheet(start, around, recorded):
    recorder = Recorder(start, site.STEP_BUDGET, Finisher(0), keys=[], around=around)
    (sheet,) = recorded(f'.recording = "{result(recorder.record()).texts["en"]}"').sheets
    return sheet


@pytest.mark.parametrize("name", [site.FIRST, *LESSONS])
def test_every_link_leads_within_the_site_or_to_the_live_app(name, recorded):
    """Every other lesson is on a site of its own, with a live app beside it."""
    is_alone = name == site.FIRST or LESSONS.index(name) % 2
    around = site.surroundings(APP, ["svm" if name == site.FIRST else name]) if is_alone else site.surroundings()
    for step in around.pages[name]:
        sheet = one_sheet(Visit(name, {} if name == site.FIRST else {"step": step}), around, recorded)
        assert not sheet["screen"]["handles"]
        assert not sheet["guide"] or sheet["guide"]["next"]["page"] in around.pages
        for target in targets([sheet["screen"], sheet["guide"]]):
            is_outside = target.startswith("https://") and (is_alone or not target.startswith(APP))
            assert is_outside or target.partition(".html")[0] in (*around.pages, f"{name}-notes")


@pytest.mark.parametrize(("keys", "is_stuck"), [(None, False), ([], True)])
def test_a_task_that_the_copy_cannot_solve_is_marked(keys, is_stuck, recorded):
    recording = result(Recorder(Visit("svm", {"step": "width"}), site.STEP_BUDGET, keys=keys).record())
    file = recorded(f'.recording = "{recording.texts["en"]}"')
    assert any(sheet["guide"]["task"]["solved"] for sheet in file.sheets) == recording.can_be_solved != is_stuck
    assert file.is_stuck == is_stuck


@pytest.mark.parametrize("lesson", LESSONS)
def test_free_play_has_every_control_and_every_value_that_its_words_name(lesson):
    start = Visit(lesson, {"step": "play"})
    words = asking_words(start.sheet().guide)
    cells = grid.cells(start, None, 1, words)
    assert len(cells) <= MOST_SHEETS, "free play has too many controls for the static course"
    for control in start.own_controls:
        if control.type in ("slider", "menu", "buttons", "switch") and control.key != "guess":
            values = {cell.settings.get(control.key) for cell in cells} - {None}
            assert len(values) >= 2
            assert control.type != "slider" or named_stops(control, words) <= values


@pytest.mark.parametrize(
    ("key", "words", "stops"),
    [
        ("n", r"At $N = 10$, and then at $N = \infty$, as in Fig. 20.", {"10", "inf"}),
        ("kappa", r"Raise $\kappa$ from 0.1. Is $\kappa = 2$ better with 5 points?", {"0.1", "2"}),
        ("noise_weight", "Try a weight of 0.25, at $N = 0$.", {"0.25"}),
    ],
)
def test_words_name_a_sliders_stops(key, words, stops):
    slider = next(control for control in Visit("explorer", {}).own_controls if control.key == key)
    guide = replace(Visit("svm", {}).sheet().guide, text=Markdown(words), prediction=None, task=None, more=[])
    assert named_stops(slider, asking_words(guide)) == stops


def test_what_a_step_holds_does_not_depend_on_the_machines_speed(monkeypatch):
    def texts():
        return result(Recorder(Visit("svm", {"step": "play"}), replace(site.STEP_BUDGET, sheets=1)).record()).texts

    quick = texts()
    monkeypatch.setattr(time, "thread_time", count(step=100).__next__)
    assert texts() == quick


def test_notes_have_every_step_with_its_picture_and_its_answer(app):
    page = app("svm", lang="ru")
    notes = page.set("dialog", "export").download("notes")["content"].decode()
    guides = [Visit("svm", {"step": step, "lang": "ru"}).sheet() for step in site.surroundings().pages["svm"]]
    assert re.findall(r"<h2>\d+\. (.*)</h2>", notes) == [sheet.guide.heading for sheet in guides]
    assert notes.count('<img src="data:image/svg+xml') == sum(bool(sheet.screen.plots) for sheet in guides)
    guesses = [guess for sheet in guides if sheet.guide.prediction for guess in sheet.guide.prediction.guesses]
    assert re.findall(r"Ответ: (\w)\.", notes) == [guess.text for guess in guesses if guess.right]
    assert 'href="/' not in notes


def test_notes_show_a_predictions_outcome(app):
    notes = app("perceptron").set("dialog", "export").download("notes")["content"].decode()
    assert "After 12 corrections no mistake is left" in notes


def test_the_dialog_packs_the_chosen_lessons(app, monkeypatch):
    monkeypatch.setattr(site, "STEP_BUDGET", replace(site.STEP_BUDGET, sheets=1))
    page = app("homework", lang="ru").press("scorm").set("scorm_lessons", ["losses"])
    with zipfile.ZipFile(io.BytesIO(page.download("scorm")["content"])) as package:
        assert f"<title>{title_of('losses', 'ru')}</title>" in package.read("imsmanifest.xml").decode()
        pages = {name for name in package.namelist() if name.startswith("en/")}
    assert pages == {f"en/{name}.html" for name in ("start", "losses", "losses-notes", "glossary")}
