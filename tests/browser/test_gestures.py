"""The live plot in real Chromium, by the coordinates and numbers that gestures produce."""

import numpy as np
import pytest

import nedelko_core as nk

MODEL = nk.paper_model(2)
X, Y = MODEL.sample(30, seed=0)
LONE = int(np.argmin(np.abs(X - [4.4, 1.1]).sum(1)))  # a point with no near neighbour
RED = [229, 56, 59]


def risk(X=X, y=Y, kappa=0.2):
    return f"{MODEL.risk(nk.SVM(kappa).fit(X, y)):.4f}"


def is_red(pixel):
    return pixel[3] > 120 and pixel[:3] == pytest.approx(RED, abs=12)


def test_a_newcomer_turns_the_line(visit):
    tab = visit()
    tab.page.get_by_role("combobox").first.click()
    tab.page.get_by_role("option", name="1. Two normals").click()
    tab.settle().slider("Sample size").press("End")
    tab.settle().slider("κ").press("Home")
    card = tab.settle().page.locator(".nk-card[data-name=SVM]")
    assert (tab.risk(), "−30.96°" in card.inner_text()) == ("0.2146", True)
    while tab.slider("κ").get_attribute("aria-valuetext") != "0.2":
        tab.slider("κ").press("ArrowRight")
    assert (tab.risk(), "−26.84°" in card.inner_text()) == ("0.2162", True)
    assert tab.settle().link == {"model": "1", "n": "inf", "seed": "0", "noise_weight": "0", "kappa": "0.2"}


@pytest.mark.parametrize("n", [30, "inf"])
def test_the_line_follows_a_held_slider_without_the_server(visit, n):
    tab = visit(f"?n={n}")
    box, seen = tab.slider("κ").bounding_box(), set()
    tab.page.mouse.move(box["x"] + 9, box["y"] + box["height"] / 2)
    tab.page.mouse.down()
    for share in 0.3, 0.6, 0.75, 0.85:
        tab.page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2)
        kappa = float(tab.slider("κ").get_attribute("aria-valuetext").split()[0])
        rule = nk.SVM(kappa).fit(X, Y) if n == 30 else nk.SVM(kappa).fit_distribution(MODEL)
        assert tab.risk() == f"{MODEL.risk(rule):.4f}"
        assert is_red(tab.colour_at(-(rule.w0 + 4 * rule.w[1]) / rule.w[0], 4))
        seen.add(kappa)
    assert (len(seen), tab.link["kappa"]) == (4, "0.2")
    tab.page.mouse.up()
    assert float(tab.settle().link["kappa"]) == kappa


def test_play_sweeps_to_the_end(visit):
    tab = visit("?kappa=2")
    tab.page.get_by_role("button", name="Play").click()
    tab.page.wait_for_url("**kappa=10*")
    assert tab.risk() == risk(kappa=10)


def test_the_band_passes_through_its_two_points_at_right_angles(visit):
    tab = visit("?n=2&edits=0_-1_0_0~1_1_3_4&kappa=0.0001&methods=svm")
    (x0, y0), (x1, y1) = tab.pixel(0, 0), tab.pixel(1, 1)
    assert x1 - x0 == pytest.approx(y0 - y1, abs=0.3)
    for start in (0, 0), (3, 4):
        assert any(is_red(tab.colour_at(start[0] + 0.8 * t, start[1] - 0.6 * t)) for t in (1, 1.1, 1.2))
    assert is_red(tab.colour_at(1.5, 2))
    assert not is_red(tab.colour_at(0.75, 1))


def test_editing_points(visit):
    tab = visit().click(-4, 3)
    assert "edits" not in tab.link, "a stray click changed the sample"
    tab.press("Add ●").click(-4, 3)
    added = [float(word) for word in tab.link["edits"].split("_")[2:]]
    assert added == pytest.approx([-4, 3], abs=0.04)
    more, labels = np.vstack([X, added]), np.append(Y, 1)
    assert tab.risk() == risk(more, labels)
    assert tab.live("live.panels[0].moving.filter(mark => mark.legendgroup === 'ghost').length") == 1

    tab.press("Flip").click(*X[LONE])
    labels[LONE] *= -1
    assert tab.risk() == risk(more, labels)
    before = tab.risk()
    tab.press("Move").drag(X[LONE], (5, -4), release=False)
    assert tab.risk() != before, "the lines did not refit during the drag"
    tab.page.mouse.up()
    more[LONE] = [float(word) for word in tab.settle().link["edits"].split("_")[-2:]]
    assert more[LONE] == pytest.approx([5, -4], abs=0.04)
    assert tab.risk() == risk(more, labels)
    assert tab.press("Delete").click(*added).risk() == risk(more[:-1], labels[:-1])

    assert visit("?" + tab.page.url.split("?")[1]).risk() == tab.risk()
    assert tab.press("Undo").risk() == risk(more, labels)
    assert tab.press("Clear 3").risk() == risk()
    assert tab.press("Undo").risk() == risk(more, labels)


def test_quick_clicks_are_all_kept(visit):
    tab = visit().press("Add ▲")
    for pixel in [tab.pixel(x, -4) for x in range(-4, 5)]:
        tab.page.mouse.click(*pixel)
    assert [round(float(edit.split("_")[2])) for edit in tab.settle().link["edits"].split("~")] == list(range(-4, 5))


def test_hovering_gives_the_margins(visit):
    tab = visit()
    tab.page.mouse.move(*tab.pixel(*X[LONE]))
    assert f"SVM margin: {nk.SVM(0.2).fit(X, Y).margins(X, Y)[LONE]:.3f}" in tab.page.locator(".nk-tip").inner_text()


def test_your_line(visit):
    tab = visit("?yours=1").drag((0, 2.5), (1.5, 2.5))
    end = [float(word) for word in tab.link["to"].split("_")]
    assert end == pytest.approx([1.5, 2.5], abs=0.04)
    assert tab.risk("Your line") == f"{MODEL.risk(nk.LinearRule.through((0, -2.5), end)):.4f}"


def test_a_zoom_survives_sliders_and_nothing_remounts(visit):
    tab = visit()
    home = tab.pixel(1, 1)
    tab.live("live.panels[0].graph.marked = true")
    zoomed = tab.drag((-2, 2), (2, -1)).pixel(1, 1)
    assert zoomed != pytest.approx(home, abs=20)
    for name in "Noise weight", "κ", "Sample size", "Separation":
        tab.slider(name).press("ArrowRight")
        assert tab.settle().pixel(1, 1) == pytest.approx(zoomed, abs=1)
    assert tab.live("live.panels[0].graph.marked")
    assert visit("?" + tab.page.url.split("?")[1]).pixel(1, 1) == pytest.approx(zoomed, abs=1)
    assert tab.press("Reset the zoom").pixel(1, 1) == pytest.approx(home, abs=1)


def test_touch_on_a_phone(visit):
    tab = visit(phone=True)
    assert tab.page.evaluate("document.querySelector('.stMain').scrollWidth") <= 390
    box = tab.slider("κ").bounding_box()
    tab.page.touchscreen.tap(box["x"] + 3, box["y"] + box["height"] / 2)
    assert tab.settle().risk() == risk(kappa=0)
    tab.page.get_by_role("button", name="Add ●").tap()
    tab.page.touchscreen.tap(*tab.pixel(-4, 3))
    touch = tab.settle().page.context.new_cdp_session(tab.page)
    for kind, places in ("touchStart", [(-4, 3)]), ("touchMove", [(0, 3)]), ("touchMove", [(3, -3)]), ("touchEnd", []):
        points = [dict(zip("xy", tab.pixel(*place), strict=True)) for place in places]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    added, moved = ([float(word) for word in edit.split("_")[2:]] for edit in tab.settle().link["edits"].split("~"))
    assert [*added, *moved] == pytest.approx([-4, 3, 3, -3], abs=0.1)
    assert tab.risk() == risk(np.vstack([X, moved]), np.append(Y, 1), 0)


@pytest.mark.parametrize(("kind", "start"), [("SVG", b"<svg"), ("PNG", b"\x89PNG")])
def test_exporting_the_picture(visit, kind, start):
    tab = visit()
    with tab.page.expect_download() as download:
        tab.page.get_by_role("button", name=kind).click()
    content = download.value.path().read_bytes()
    assert content.startswith(start)
    assert kind == "PNG" or (
        b"rgb(229, 56, 59)" in content and content.count(b'class="point"') > 30 and b"<image" in content
    )


def test_dragging_in_lessons_and_the_builder(visit):
    tab = visit("outlier")
    assert tab.risk() == "0.4206"
    assert (tab.drag((6, 0), (0.5, 3)).risk("Bayes"), float(tab.risk()) < 0.3) == ("0.2717", True)
    tab = visit("build")
    before = tab.risk("Bayes")
    assert tab.drag((1, 0), (4, 3)).risk("Bayes") < before
    assert [float(word) for word in tab.link["parts"].split("_")[2:4]] == pytest.approx([4, 3], abs=0.05)
