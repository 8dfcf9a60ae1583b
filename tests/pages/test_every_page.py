"""Every page, at the corners of every control and under mangled links."""

import random
from itertools import pairwise
from pathlib import Path

import pytest

from nedelko_core.methods import METHODS
from pages.ui.course import COURSE
from pages.ui.glossary import GLOSSARY

PAGES = sorted(path.stem for path in (Path(__file__).parents[2] / "pages").glob("[!_]*.py"))
STARTS = [(page, {"repeats": 100} if page == "experiment" else {}) for page in PAGES] + [
    ("explorer", {"n": "inf", "model": 5}),
    (
        "explorer",
        {"n": 2, "model": 7, "methods": "fisher,logistic,svm,least_squares,perceptron,least_error,prototype,tuned_svm"},
    ),
    ("likelihood", {"part": "svm"}),
    ("likelihood", {"part": "fisher"}),
    ("kernels", {"kind": "poly"}),
    ("training", {"algorithm": "irls"}),
    ("experiment", {"show": "spread", "repeats": 100}),
    ("experiment", {"show": "sweep", "against": "kappa", "repeats": 100, "methods": "svm"}),
]


def corners(widget):
    if widget.type == "slider":
        return [widget.min, widget.max]
    if widget.type == "toggle":
        return [not widget.value]
    if widget.type == "select_slider":
        return [float(text.replace(",", "").replace("∞", "inf")) for text in (widget.options[0], widget.options[-1])]
    return []


def has_picture(page):
    plots = page.messages[0]["plots"]
    return all(
        plot["marks"] or plot["traces"] or page.messages[0]["frames"] or plot["layout"].get("images") for plot in plots
    )


@pytest.mark.parametrize(("name", "link"), STARTS, ids=str)
def test_the_corners_of_every_control(app, name, link):
    page = app(name, **link)
    assert has_picture(page)
    assert not page.warnings
    for label, default, values in [(widget.label, widget.value, corners(widget)) for widget in page.widgets]:
        for value in values:
            page.set(label, value)
            assert any("shared server" in text or "left out" in text for text in page.warnings) or has_picture(page), (
                label
            )
        if values:
            page.set(label, default)


@pytest.mark.parametrize(("name", "link"), STARTS, ids=str)
def test_a_link_gives_the_same_page_and_a_mangled_one_a_notice(app, name, link):
    page, rng = app(name, **link), random.Random(name)
    for label in [widget.label for widget in page.widgets if widget.type == "slider"]:
        widget = next((widget for widget in page.widgets if widget.label == label), None)
        if widget:
            page.set(label, rng.choice(corners(widget)))
    assert has_picture(page)
    assert app(name, **page.link).cards == page.cards
    for nonsense in "nan", "-1e999", "<b>[x](y)", "1_2_3_4_5":
        mangled = app(name, **dict.fromkeys([*page.link, "view", "quiz"], nonsense) | link)
        assert mangled.warnings
        assert has_picture(mangled)


@pytest.mark.parametrize(
    ("name", "key", "options"),
    [
        ("explorer", "model", [*"1234567", "best_fisher", "best_logistic", "best_svm", "xor", "inside", "heavy_tails"]),
        ("losses", "loss", ["zero_one", "logistic", "squared", "sigmoid"]),
        ("likelihood", "loss", ["zero_one", "logistic", "squared", "sigmoid"]),
        ("kernels", "model", ["inside", "unequal"]),
        ("many_classes", "rule", ["fisher", "logistic", "svm"]),
        ("build", "start", ["unbalanced", "heavy_tails", "flipped", "xor", "inside"]),
        ("data", "data", ["wine", "breast_cancer", "digits"]),
    ],
)
def test_every_option(app, name, key, options):
    for option in options:
        page = app(name, **{key: option})
        assert has_picture(page)
        assert not page.warnings


@pytest.mark.parametrize(("name", "link"), STARTS, ids=str)
def test_a_quiz_gives_nothing_away(app, name, link):
    page = app(name, **link, quiz=1)
    assert not [element for element in page.test.get("html") if "<table" in element.proto.body]
    assert not page.test.latex
    assert all("quiz=1" in link.proto.query_string for link in page.test.get("page_link") if "Open" in link.proto.label)
    for message in page.messages:
        marks = [mark for plot in message["plots"] for mark in plot["marks"] + plot["traces"]]
        marks += [mark for own, _ in message["frames"].values() for group in own for mark in group]
        assert not [mark for mark in marks if mark.get("name") in ("Bayes", "errors", "support")]
        assert not [method for method in METHODS.values() if method.colour in str(marks)]
    if name != "experiment":
        assert list(page.cards) == ["Answers hidden"]
        first = page.messages[0]
        assert first["plots"][0]["marks"] or first["plots"][0]["traces"] or first["frames"]["0"][0][0]


def test_each_lesson_leads_to_the_next(app):
    course = [page for section in COURSE.values() for page in section]
    for (name, _), (_, following) in pairwise(course[2:13]):
        assert app(name).test.get("page_link")[-1].proto.label == f"Next: {following}"


def test_every_term_of_the_glossary_is_on_some_page(app):
    explained = set()
    for name in "explorer", "margin", "giving_up", "data", "reference":
        explained |= set(app(name).messages[0]["terms"])
    assert explained == set(GLOSSARY)
