"""What all pages share: links, quizzes, sharing, and freedom from their host."""

import random
import re
from urllib.parse import parse_qsl, urlsplit

import pytest

from nedelko_app.course.contents import LESSONS
from nedelko_app.ui.blocks import Code, Picture, Table
from nedelko_app.visits.menu import NAMES
from nedelko_app.visits.visit import Visit, sheets
from nedelko_core.methods import METHODS

STARTS = [(name, {"step": "play"} if name in LESSONS else {}) for name in NAMES] + [
    ("explorer", {"n": "inf", "model": "5"}),
    ("explorer", {"n": "2", "model": "7", "methods": ",".join(METHODS)}),
    ("explorer", {"model": "xor", "kernel": "poly", "yours": "1"}),
]


def numbers(sheet):
    return [(card.id, card.headline.value, [figure.value for figure in card.figures]) for card in sheet.screen.cards]


def settings(visit):
    """The texts that each of a page's own controls can take."""
    controls = [control for control in visit.form.controls if control.place != "inline"]
    texts = {control.key: [option.text for option in control.options] for control in controls if control.options}
    return texts | {control.key: ["0", "1"] for control in controls if control.type == "switch"}


@pytest.mark.parametrize(("name", "link"), STARTS, ids=str)
def test_after_any_gestures_the_address_gives_the_same_page(name, link):
    visit, rng, visits = Visit(name, link), random.Random(name), []
    for _ in range(6):
        if texts := settings(visit):
            key = rng.choice(list(texts))
            visit = visit.after(key, rng.choice(texts[key][:30]))
        visits.append(visit)
    for sheet in sheets(visits):
        again = Visit(name, dict(parse_qsl(sheet.address, keep_blank_values=True))).sheet()
        assert not again.warnings
        assert (numbers(again), again.address) == (numbers(sheet), sheet.address)


@pytest.mark.parametrize(("name", "link"), STARTS, ids=str)
def test_a_mangled_link_gets_a_warning_and_the_defaults(name, link):
    visit = Visit(name, link)
    keys = {*visit.form.asked - visit.form.private - {"hide", "step"}, "unheard_of"}
    address = visit.sheet().address
    for nonsense in "nan", "-1e999", "<b>[x](y)", "1_2_3_4_x":
        sheet = Visit(name, dict.fromkeys(keys, nonsense) | link).sheet()
        assert sheet.warnings
        assert sheet.address == address


@pytest.mark.parametrize(("name", "link"), STARTS, ids=str)
def test_a_quiz_gives_nothing_away(app, name, link):
    page = app(name, **link, quiz=1)
    marks = [mark for plot in page.screen.plots for mark in plot.marks]
    assert not page.cards
    assert not [mark for mark in marks if mark.get("name") == "Bayes"]
    assert not [method for method in METHODS.values() if method.colour in str(marks)]
    assert not [plot for plot in page.screen.plots if plot.points and plot.points.figures]
    cells = [cell for table in page.blocks(Table) for row in table.rows for cell in row[1:]]
    assert name == "data" or not re.search(r"\d", str(cells))
    assert not [code for code in page.set("dialog", "export").blocks(Code) if "nedelko_core" in code.text]


def test_a_quiz_stays_one_on_the_next_page_before_and_after_reveal(app):
    page = app("outlier", step="play", quiz=1)
    assert not page.follow(page.sheet.guide.next).cards
    assert page.press("reveal").cards["svm"]["risk"] == "0.4206"
    assert page.reopened().cards
    assert not page.follow(page.sheet.guide.next).cards


def test_the_range_of_an_axis_is_no_hint(app):
    for plot in app("choosing", step="play", quiz=1).screen.plots[1:]:
        assert plot.layout["yaxis"]["showticklabels"] is False


@pytest.mark.parametrize(
    ("key", "text", "expected"),
    [
        ("kappa", "0,2", "a number from 0 to 10"),
        ("n", "1e9", "a whole number from 2 to 10,000, or inf"),
        ("model", "8", "one of 1, 2, 3"),
        ("edits", "new_1_0.5_2~3_", "up to 200 whole edits"),
    ],
)
def test_a_bad_value_is_told_what_it_should_be(app, key, text, expected):
    (warning,) = app(**{key: text}).warnings
    assert f"{key}={text}" in warning
    assert f"must be {expected}" in warning


@pytest.mark.parametrize(
    ("key", "typed", "text"), [("kappa", " 0,37", "0.37"), ("n", "1,500", "1500"), ("n", "∞", "inf")]
)
def test_a_value_can_be_typed_as_people_write_it(app, key, typed, text):
    assert app().set(key, typed).link[key] == text


def test_a_typed_value_out_of_range_changes_nothing_and_says_why(app):
    page = app(kappa=1).set("kappa", "11")
    assert (page.link["kappa"], "from 0 to 10" in page.warnings[0]) == ("1", True)


@pytest.mark.parametrize("name", ["explorer", "outlier"])
def test_what_social_networks_add_to_a_link_is_passed_over(app, name):
    page = app(name, fbclid="IwAR0", utm_source="telegram", utm_medium="post")
    assert (page.warnings, page.link) == ([], app(name).link)


def shared(page):
    return dict(parse_qsl(urlsplit(page.blocks(Code)[0].text).query))


def test_a_quiz_link_leaves_out_the_lecturers_own_answers(app):
    page = app(query="yours=1&from=1_1&to=2_2").set("dialog", "share")
    assert shared(page)["from"] == "1_1"
    assert not {"from", "to"} & shared(page.set("share_quiz", 1)).keys()
    assert "guess" not in shared(app("outlier", guess="a").set("dialog", "share").set("share_quiz", 1))
    assert page.blocks(Picture)


def test_share_keeps_its_choices_and_what_was_hidden_already(app):
    page = app(hide="kappa", quiz=1).press("reveal").set("dialog", "share").set("share_hide", ["n"])
    page.set("dialog", None).set("noise_weight", 0.2).set("dialog", "share")
    link = shared(page)
    assert (link["hide"], link["quiz"], link["noise_weight"], "revealed" in link) == ("kappa,n", "1", "0.2", False)
    assert not {"kappa", "n"} & app(**link).controls.keys()
    assert not [key for key in page.link if key.startswith(("share", "dialog"))]
