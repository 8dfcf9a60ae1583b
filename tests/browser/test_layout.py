"""Every size of screen, the projector, and what a screen reader meets.

A few pages are tried. With EVERY_STEP=1, as in .ci/integration, all pages and steps are, in both languages; and with
ONLY_PAGES=svm,data as well, all the steps of those.
"""

import os
from pathlib import Path

import pytest

from benchmarks.harness import ROOT
from nedelko_app.course.contents import LESSONS
from nedelko_app.course.outline import outline
from nedelko_app.visits.menu import TOOLS
from tests.browser.conftest import EVERY_STEP

FAULTS = Path(__file__).with_name("layout_faults.js").read_text("utf-8").rstrip(";\n")
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
SCREENS = {390: 844, 1000: 640, 1366: 768, 1920: 1080}
PHONE_ROOM = 664  # pixels that Safari leaves of a phone that is 844 high
OTHER_STATES = [
    "explorer?yours=1&numbers=all&kappa=0.0001&n=1000",
    "explorer?dialog=share",
    "explorer?dialog=export",
    "experiment?repeats=100",
    "explorer?dialog=room",
    "lecture?example=1&slide=11",
    "experiment?show=map&n=inf&across=noise_weight&up=angle&methods=fisher,logistic",
]
SOME = [*OTHER_STATES[:2], OTHER_STATES[3], "start?", "data?", "costs?step=play", "basics?step=rule"]


def addresses(language):
    if not EVERY_STEP:
        return [f"{address}&lang={language}" for address in SOME]
    steps = [f"{lesson}?step={step}" for lesson in LESSONS for step in outline()[lesson]]
    tools = [f"{tool}?" for tool in TOOLS if tool != "experiment"]
    chosen = [address for address in [*tools, *OTHER_STATES, *steps] if address.startswith(ONLY)]
    return [f"{address}&lang={language}" for address in chosen]


ONLY = tuple(os.environ.get("ONLY_PAGES", "").split(","))
LANGUAGES = ["en", "ru"] if EVERY_STEP else ["ru"]  # whose words are the longer


def turned(tab, address):
    """Long work is not awaited, as its first results are laid out like its last."""
    tab.turn_to(address).page.wait_for_function(
        "() => { const { store } = document.querySelector('.nk').player; "
        "return !store.stale && !store.sheet.screen.blank }"
    )
    return tab


def resized(tab, width, height=None):
    tab.page.set_viewport_size({"width": width, "height": height or SCREENS[width]})
    return tab.repainted()


def box_of(tab, selector):
    """The top and bottom of all that the selector finds."""
    return tab.page.evaluate(
        """selector => { const boxes = [...document.querySelectorAll(selector)].map(one => one.getBoundingClientRect());
            const seen = boxes.filter(box => box.height);
            return [Math.min(...seen.map(box => box.top)), Math.max(...seen.map(box => box.bottom))] }""",
        selector,
    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_text_overflows_or_overlaps_and_on_a_projector_none_is_small(show, language):
    tab, faults = show(), []
    for address in addresses(language):
        turned(tab, address)
        for width in SCREENS:
            faults += [f"{address} at {width}: {fault}" for fault in resized(tab, width).page.evaluate(FAULTS, 0)]
        resized(turned(tab, f"{address}&present=1"), 1920)
        faults += [f"{address}, presented: {fault}" for fault in tab.page.evaluate(FAULTS, 24)]
    assert not faults, "\n".join(faults)


def test_the_check_finds_text_that_overflows_overlaps_or_is_small(show):
    tab = show()
    spoiling = ".nk-card { width: 60px; white-space: nowrap } .nk-key { margin-right: -50px }"
    style = tab.page.add_style_tag(content=spoiling)
    faults = " ".join(tab.page.evaluate(FAULTS, 24))
    style.evaluate("style => style.remove()")
    assert all(words in faults for words in ("sticks out of nk-card", "lies on", "is 13 px"))


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(show, scheme):
    if not AXE.exists() and not os.environ.get("CI"):
        pytest.skip("`npm install` has not been run")
    tab, faults = show().in_scheme(scheme), []
    tab.page.evaluate(AXE.read_text("utf-8"))
    tried = addresses("en") if EVERY_STEP else addresses("en")[scheme == "dark" :: 2]
    for address in [*tried, "svm?present=1"]:
        turned(tab, address).repainted()
        found = tab.page.evaluate("axe.run({ resultTypes: ['violations'] }).then(result => result.violations)")
        serious = [violation for violation in found if violation["impact"] in ("serious", "critical")]
        faults += [f"{address}: {one['id']}: {node['html'][:150]}" for one in serious for node in one["nodes"][:3]]
    assert not faults, "\n".join(faults)


def test_a_screen_reader_is_told_what_each_plot_shows(show):
    tab = show()
    plane = tab.page.get_by_role("img").get_attribute("aria-label")
    assert all(words in plane for words in ("Across: x₁, −6.5 … 6.5", "A line: Fisher", "A line: Bayes", "class +1"))
    turned(tab, "basics?step=overfitting&degree=6").settle()
    chart = tab.page.get_by_role("img").nth(1).get_attribute("aria-label")
    assert "Across: degree" in chart
    assert "ends at 0, and stays between 0 and" in chart.split("A curve: training error")[1]


def test_lines_that_differ_only_in_colour_bear_their_names(show):
    tab = show("?yours=1")
    for width in 390, 1366:
        drawn = resized(tab, width).calls("player.panels[0].marksPen", "drawImage")
        tab.player("(window.labels = [...player.panels[0].labels.images.values()], player.panels[0].paint())")
        written = filter(None, drawn("labels.find(({ image }) => image === values[0])?.text.slice(0, 3)"))
        assert sorted(written) == ["Fis", "Log", "SVM"]


def test_on_a_projector_the_picture_fills_the_screen_with_only_the_controls_in_use(visit):
    tab = resized(visit("?noise_weight=0.2&n=30"), 1920).press("Present")
    resized(tab, 1920)
    top, bottom = box_of(tab, ".nk-surface")
    assert (tab.link["present"], bottom - top > 750, box_of(tab, ".nk-legend")[1] <= 1080) == ("1", True, True)
    assert (tab.page.get_by_role("slider").count(), tab.slider("Noise weight").is_visible()) == (2, True)
    tab.press("All controls").slider("Separation").press("ArrowRight")
    tab.settle().slider("Separation").press("ArrowLeft")
    assert tab.settle().press("All controls").page.get_by_role("slider").count() == 3
    assert "present" not in tab.press("Stop presenting").link


def test_a_clicker_goes_through_a_lesson(show):
    tab, steps = show("svm?present=1"), outline()["svm"]
    assert tab.link["step"] == steps[0]
    for key in "PageDown", "ArrowRight", "PageDown":  # faster than the server answers
        tab.page.keyboard.press(key)
    assert (tab.settle().link["step"], tab.link["present"]) == (steps[3], "1")
    tab.page.get_by_role("slider").first.press("ArrowRight")
    assert tab.settle().link["step"] == steps[3]
    tab.page.keyboard.press("PageUp")
    assert tab.settle().link["step"] == steps[2]
    tab.page.keyboard.press("Escape")
    assert "present" not in tab.settle().link


def test_a_clicker_leaves_the_slider_alone_on_a_page_with_no_steps(show):
    tab = show("?present=1")
    tab.slider("κ").press("PageDown")
    assert tab.settle().link["kappa"] == "0.2"


def test_every_risk_is_in_sight_while_kappa_is_dragged(show):
    tab = resized(show("?yours=1"), 1000)
    assert box_of(tab, ".nk-score[data-id=svm], [data-key=kappa], .nk-plot")[1] <= 640
    resized(tab, 390).slider("Separation").evaluate("input => input.scrollIntoView({ block: 'end' })")
    tab.page.evaluate("document.querySelector('.stMain').scrollBy(0, 300)")
    top, bottom = box_of(tab, ".nk-score")
    assert 0 <= top < bottom <= box_of(tab, ".nk-panel")[0]


@pytest.mark.parametrize("language", LANGUAGES)
def test_on_a_phone_a_task_s_numbers_picture_and_controls_are_on_screen_together(show, language):
    tab, heights = resized(show(phone=True), 390, PHONE_ROOM), {}
    for address in addresses(language):
        if "step=" not in address or "practice" in address:
            continue
        if turned(tab, address).page.locator(".nk-prediction").count():  # a task waits for the guess
            turned(tab, f"{address}&guess=a")
        if tab.page.locator(".nk-task").count():
            resized(tab, 390, PHONE_ROOM)
            top, bottom = box_of(tab, ".nk-task, .nk-scores, .nk-panel:first-child, .nk-top")
            heights[address] = bottom - top
    assert heights
    assert not {address: height for address, height in heights.items() if height > PHONE_ROOM}


def test_on_a_phone_a_problem_s_question_picture_slider_and_answer_are_on_screen_together(show):
    tab = resized(show("findings?step=practice&lang=ru", phone=True), 390, PHONE_ROOM)  # the longest question
    top, bottom = box_of(tab, ".nk-problem, .nk-scores, .nk-panel, .nk-top, [data-key=answer]")
    assert bottom - top <= PHONE_ROOM


@pytest.mark.parametrize("height", [600, 2000], ids=["scrolled", "with nothing to scroll"])
def test_on_a_phone_a_tap_never_moves_the_control(show, height):
    tab = resized(show("svm?step=support", phone=True), 390, height)
    slider, places, heights = tab.page.get_by_role("slider").first, set(), set()
    slider.evaluate("input => input.scrollIntoView({ block: 'end' })")
    box = slider.bounding_box()
    for share in 0.97, 0.1, 0.6, 0.97:
        tab.page.touchscreen.tap(box["x"] + share * box["width"], box["y"] + box["height"] / 2)
        tab.page.wait_for_timeout(100)  # a tap becomes a click only after a moment
        heights.add(tab.settle().page.locator(".nk-step > .nk-prose").bounding_box()["height"])
        places.add(slider.bounding_box()["y"])
    assert len(heights) > 1
    assert max(abs(place - box["y"]) for place in places) < 2
