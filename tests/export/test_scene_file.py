"""One HTML file: from the command, from the dialog and from a notebook."""

import base64
import html
import io
import math
import re
import sys
import time
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import plotly.io
import pytest
from PIL import Image, ImageColor

import nedelko_core as nk
from nedelko_app.cli import main
from nedelko_app.export import scene_file as files
from nedelko_app.export.animation import stills_along
from nedelko_app.export.standalone import UNFINISHED
from nedelko_app.export.work import result
from nedelko_app.tools.explorer import page as explorer
from nedelko_app.ui.blocks import Download
from nedelko_app.visits.visit import Visit
from nedelko_core.distributions.accuracy import decimals
from nedelko_core.methods import METHODS
from nedelko_core.pacing import checkpoint
from nedelko_core.text import fixed

HOSTILE = "</script><img src=x onerror=alert(1)>"


@pytest.fixture
def export(tmp_path, recorded):
    def run(link, *sliders):
        path = tmp_path / "scene.html"
        assert main(["export", link, *(f"--slider={key}" for key in sliders), "--output", str(path)]) == 0
        assert path.stat().st_size < 6e6
        return recorded(path.read_text("utf-8"))

    return run


def test_a_large_sample_that_a_slider_hardly_changes_keeps_every_stop(export):
    assert len(export("/?n=10000&methods=fisher", "noise_weight").cells) == 51


def test_every_stop_is_the_exact_solution(export):
    file = export("http://localhost:8501/?model=2&n=40&seed=3&kappa=0.23", "noise_weight")
    assert [float(cell["noise_weight"]) for cell in file.cells] == [step / 100 for step in range(51)]
    for weight in "0", "0.1", "0.37":
        model = nk.paper_model(2, noise_weight=float(weight))
        X, y = model.sample(40, seed=3)
        risks = file.risks(noise_weight=weight)
        assert risks["Fisher"] == f"{model.risk(nk.Fisher().fit(X, y)):.4f}"
        assert risks["SVM"] == f"{model.risk(nk.SVM(0.23).fit(X, y)):.4f}"


def test_other_controls_are_told_and_not_offered(export):
    sheet = export("/?model=1&n=inf&kappa=0.23&yours=1", "kappa").at()
    (slider,) = [control for control in sheet["controls"] if control["key"] != "present"]
    assert (slider["key"], slider["options"][slider["index"]]["text"]) == ("kappa", "0.23")
    assert "Sample size N: ∞" in sheet["screen"]["legend"][-1]["meaning"]
    assert not sheet["screen"]["handles"]
    assert "drag" not in str(sheet["screen"]["legend"]) + sheet["lead"].lower()
    assert not sheet["screen"]["aside"]


def test_two_sliders_are_thinned_only_when_they_must_be_and_say_so(export, monkeypatch, capsys):
    monkeypatch.setattr(files, "MOST_SHEETS", 40)
    file = export("/?noise_weight=0.13", "noise_weight", "kappa")
    weights = list(dict.fromkeys(cell["noise_weight"] for cell in file.cells))
    assert weights == ["0", "0.13", "0.2", "0.3", "0.4", "0.5"]
    assert len(file.cells) == 36
    remark = "keeps only some stops: Noise weight (6 of 51), SVM's κ (6 of"
    assert remark in capsys.readouterr().err
    assert remark in file.at()["screen"]["below"][0]["text"]


def test_a_file_that_would_be_too_large_is_thinned_or_refused(recorded, monkeypatch):
    visit = Visit("explorer", {"n": "10000", "methods": "fisher"})
    monkeypatch.setitem(files.LARGEST_FILE, 1, 2_000_000)
    html = result(files.scene_file(visit, ["sds_1"])).html
    assert 1_400_000 < len(html.encode()) <= 2_000_000
    assert 10 < len(recorded(html).cells) < len(nk.paper_model(2).parameters()["sds_1"][0].stops)
    monkeypatch.setitem(files.LARGEST_FILE, 1, 300_000)
    with pytest.raises(ValueError, match="MB, even with few stops"):
        result(files.scene_file(visit, ["sds_1"]))


@pytest.mark.parametrize("link", ["/?quiz=1&hide=model&model=5", "/?quiz=1&revealed=1&hide=model&model=5"])
def test_a_quiz_stays_one(export, link):
    file = export(link + "&yours=1&from=1_2&to=3_1", "kappa")
    assert file.start["revealed"] == "0"
    for cell, sheet, presses in zip(file.cells, file.sheets, file.presses, strict=True):
        if cell["revealed"] == "0":
            assert not sheet["screen"]["cards"]
            assert not [method for method in METHODS.values() if method.colour in str(sheet["screen"])]
            assert presses["reveal"] == cell | {"revealed": "1"}
    assert "Model" not in str(file.at()["screen"]["legend"])
    untouched = Visit("explorer", {"model": "5"}).sheet().screen  # a line that cannot be moved is not scored
    assert file.risks(revealed="1") == {card.name: card.headline.value for card in untouched.cards}


def test_long_work_is_finished_or_said_not_to_be(export, monkeypatch, app):
    screen = export("/?numbers=all&methods=fisher", "none").at()["screen"]
    shown = app(numbers="all", methods="fisher").screen.cards[-1].figures[-1].value
    assert screen["cards"][-1]["figures"][-1]["value"] == shown != "…"
    assert not screen["notices"]
    monkeypatch.setitem(files.MOST_REFINING, 0, 0)
    screen = export("/?numbers=all&methods=fisher", "none").at()["screen"]
    assert ([notice["text"] for notice in screen["notices"]], screen["unfinished"]) == ([UNFINISHED], False)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["/nowhere"], "no page /nowhere"),
        (["/nowhere/"], "no page /nowhere"),
        (["https://example.org/app/nowhere?n=5"], "no page /nowhere"),
        (["/homework"], "no picture"),
        (["/?n=many"], "n=many"),
        (["/", "--slider=colour"], "It has: n, noise_weight"),
        (["/?hide=kappa", "--slider=kappa"], "no slider"),
        (["/", "--slider=n", "--slider=n"], "two different"),
        (["/", "--slider=n", "--slider=kappa", "--slider=noise_weight"], "two different"),
        (["/", "--output=scene.gif"], "writes HTML"),
        (["/", "--output=missing/scene.html"], "cannot write"),
    ],
)
def test_bad_input_is_named_and_nothing_is_written(arguments, complaint, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["export", *arguments]) == 2
    assert complaint in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("link", ["https://example.org/app/?n=12", "localhost:8501/?n=12", " /?n=12 \n"])
def test_a_link_is_taken_as_it_was_copied(export, link):
    assert (
        export(link, "none").risks()["SVM"] == Visit("explorer", {"n": "12"}).sheet().screen.card("svm").headline.value
    )


def test_too_much_work_is_refused_in_the_dialog(app, monkeypatch):
    monkeypatch.setattr(files, "MOST_SECONDS", 1e-6)
    page = app().set("dialog", "export")
    assert "would take more than" in page._ask(download="html")["refusals"][0].text


def timed_visit(monkeypatch, seconds_at):
    """A visit to an Explorer whose screens cost `seconds_at(n)` each, and the clock that counts those."""
    clock = SimpleNamespace(seconds=0)
    monkeypatch.setattr(time, "thread_time", lambda: clock.seconds)

    def render(states):
        for state in states:
            for _ in range(seconds_at(state.scenario.n)):
                clock.seconds += 1
                checkpoint()
        return explorer.render(states)

    return Visit("explorer", {}, page=replace(explorer.PAGE, render=render)), clock


@pytest.mark.parametrize("seconds_at", [lambda n: 19, lambda n: 19 if n == math.inf else 0], ids=["all", "one end"])
@pytest.mark.parametrize(
    ("make", "seconds"),
    [
        (lambda visit: files.scene_file(visit, ["n"]), 11),
        (lambda visit: files.scene_file(visit, ["n", "kappa"]), 4),
        (lambda visit: stills_along(visit, "n"), 11),
    ],
    ids=["one slider", "two sliders", "animation"],
)
def test_a_refusal_comes_at_the_first_slow_picture(monkeypatch, seconds_at, make, seconds):
    visit, clock = timed_visit(monkeypatch, seconds_at)
    with pytest.raises(ValueError, match="would take more than"):
        result(make(visit))
    assert clock.seconds == seconds


def test_a_slow_scene_whose_three_stops_fit_is_not_refused(monkeypatch, recorded):
    visit, _ = timed_visit(monkeypatch, lambda n: 9)
    assert len(recorded(result(files.scene_file(visit, ["kappa"])).html).cells) == 3


def test_the_dialog_remembers_its_choices_and_keeps_them_out_of_the_address(app, recorded):
    page = app(lang="ru").set("dialog", "export").set("export_slider", "noise_weight").set("export_quiz", 1)
    page.set("dialog", None).set("dialog", "export")
    file = page.download("html")
    assert file["name"] == "explorer_noise_weight_model-2_n-30_seed-0_mean_1-1_kappa-0.2.html"
    scene = recorded(file["content"].decode())
    assert (scene.start, scene.at()["language"]) == ({"noise_weight": "0.1", "revealed": "0"}, "ru")
    assert "export" not in page.sheet.address


def test_a_file_of_ones_own_data_holds_names_as_text_and_no_unfitted_column(app, recorded):
    rows = [f"Student {i},{i % 7},{i * i % 11},{HOSTILE if i % 2 else 'plain'}" for i in range(20)]
    page = app("data").set("data", "file").upload("file", "\n".join(["name,a,b,class", *rows]).encode())
    text = page.set("dialog", "export").download("html")["content"].decode()
    sheet = recorded(text).at()
    assert HOSTILE not in text
    assert HOSTILE in [key["meaning"] for key in sheet["screen"]["legend"]]
    assert "Student" not in str(sheet)


def test_the_homeworks_secret_is_in_no_scene(app):
    downloads = app("homework").set("dialog", "export").blocks(Download)
    assert "html" not in [download.id for download in downloads]


@pytest.mark.parametrize(
    ("scenario", "sliders", "key"),
    [
        (nk.Scenario(nk.paper_model(1), (nk.SVM(0), nk.SVM(0.2)), n=math.inf), "noise_weight", "noise_weight"),
        (nk.Scenario(nk.paper_model(3), (nk.Fisher(), nk.Kernel(nk.SVM(0.037))), n=11, seed=10**9 + 5), None, "kappa"),
        (nk.Scenario(nk.paper_model(2), (nk.Fisher(),), n=12_345), ["n"], "n"),
        (nk.Scenario(nk.ManyFeatures(2), (nk.QDA(),)), None, "noise_weight"),
        (nk.Scenario(nk.paper_model(2), (nk.Fisher(0.5),)), ["1.ridge"], "1.ridge"),
    ],
)
def test_a_notebook_shows_the_very_scenario(scenario, sliders, key, recorded):
    picture = nk.explore(scenario, sliders)
    assert html.unescape(picture._repr_html_().split('srcdoc="')[1].split('"')[0]) == picture.html
    assert len(repr(picture)) < 100
    file = recorded(picture.html)
    assert list(file.start) == [key]
    risks = list(file.risks().values())[1:]
    fits = [scenario.fit(method) for method in scenario.methods]
    assert risks == [fixed(fit.risk[0], decimals(scenario.model.accuracy(fit.rules))) for fit in fits]
    screen = file.at()["screen"]
    lines = [mark["line"] for mark in screen["plots"][0]["marks"] if mark["mode"] == "lines" and mark["showlegend"]]
    keys = {(card["colour"], card["dash"]) for card in screen["cards"]}
    assert {(line["color"], line["dash"]) for line in lines} == keys
    assert len(keys) == len(screen["cards"])


def test_a_notebook_refuses_what_it_cannot_draw():
    scenario = nk.Scenario(nk.paper_model(1))
    with pytest.raises(ValueError, match="two features"):
        nk.explore(replace(scenario, model=nk.ManyFeatures(5)))
    with pytest.raises(ValueError, match="no slider"):
        nk.explore(scenario, "colour")


def test_a_long_export_says_how_far_it_is():
    shares = []
    result(files.scene_file(Visit("explorer", {"methods": "fisher"}), ["noise_weight"]), shares.append)
    assert shares == sorted(shares)
    assert shares[-1] == 1
    assert len(set(shares)) > 3


def test_a_files_name_keeps_its_letters(app):
    rows = "\n".join(["a,b,class", *(f"{i % 7},{i * i % 11},{i % 2}" for i in range(20))])
    page = app("data").set("data", "file").upload("file", rows.encode(), name="мои данные/1.csv")
    assert "мои_данные_1.csv" in page.set("dialog", "export").download("svg")["name"]


def has_the_lines(png, methods):
    pixels = np.asarray(Image.open(io.BytesIO(base64.b64decode(png))).convert("RGB"))
    return all((pixels == ImageColor.getrgb(method.colour)).all(-1).sum() > 200 for method in methods)


def test_a_notebook_that_runs_no_script_still_has_the_picture():
    scenario = nk.Scenario(nk.paper_model(2), seed=1)
    picture = nk.explore(scenario, [])
    untrusted = re.sub(r"<(iframe|style).*?</\1>", "", picture._repr_html_(), flags=re.DOTALL)
    assert has_the_lines(re.search(r'<img [^>]*base64,([^"]*)', untrusted)[1], scenario.methods)
    assert has_the_lines(picture._repr_png_(), scenario.methods)


@pytest.mark.parametrize("renderer", ["plotly_mimetype", "vscode"])
def test_a_figure_gives_nbconvert_a_picture(monkeypatch, renderer):
    scenario = nk.Scenario(nk.paper_model(2), seed=1)
    monkeypatch.setattr(plotly.io.renderers, "default", renderer)
    shown = []
    monkeypatch.setitem(
        sys.modules, "IPython.display", SimpleNamespace(display=lambda bundle, raw: shown.append(bundle))
    )
    nk.plot(scenario)._ipython_display_()
    (bundle,) = shown
    assert bundle.keys() == {"image/png", "application/vnd.plotly.v1+json"}
    assert has_the_lines(bundle["image/png"], scenario.methods)
