"""The player in real Chromium, by the coordinates and numbers that gestures produce."""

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


def swipe(tab, start, *places):
    """A browser may take the next tap for the end of a fling, so a tab that is swiped is not shared."""
    touch = tab.page.context.new_cdp_session(tab.page)
    events = [("touchStart", [tab.pixel(*start)]), *(("touchMove", [tab.pixel(*place)]) for place in places)]
    for kind, pixels in *events, ("touchEnd", []):
        points = [dict(zip("xy", pixel, strict=True)) for pixel in pixels]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    return tab.settle()


def test_a_newcomer_turns_the_line(show):
    tab = show()
    tab.page.get_by_role("combobox", name="Model").select_option(label="1. Two normals")
    tab.settle().slider("Sample size").press("End")
    tab.settle().slider("SVM's κ").press("Home")
    card = tab.settle().page.locator(".nk-card[data-id=svm]")
    assert (tab.risk(), "−30.96°" in card.inner_text()) == ("0.2146", True)
    tab.page.get_by_role("textbox", name="SVM's κ").fill("0.2")
    tab.page.keyboard.press("Enter")
    assert (tab.settle().risk(), "−26.84°" in card.inner_text()) == ("0.2162", True)
    assert tab.link == {"model": "1", "n": "inf", "seed": "0", "noise_weight": "0", "kappa": "0.2"}


@pytest.mark.parametrize(("n", "label", "key"), [(30, "SVM's κ", "kappa"), ("inf", "Noise weight", "noise_weight")])
def test_the_picture_follows_a_held_slider_and_the_address_its_release(show, n, label, key):
    tab = show(f"?n={n}&methods=svm")
    box, seen, before = tab.slider(label).bounding_box(), set(), tab.link
    tab.page.mouse.move(box["x"] + 9, box["y"] + box["height"] / 2)
    tab.page.mouse.down()
    for share in 0.3, 0.6, 0.75, 0.85:
        tab.page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2)
        value = float(tab.settle().slider(label).get_attribute("aria-valuetext"))
        model = MODEL if key == "kappa" else MODEL.replace(noise_weight=value)
        rule = nk.SVM(value).fit(X, Y) if key == "kappa" else nk.SVM(0.2).fit_distribution(model)
        assert tab.risk() == f"{model.risk(rule):.4f}"
        assert is_red(tab.colour_at(-(rule.w0 + 4 * rule.w[1]) / rule.w[0], 4))
        seen.add(value)
    assert (len(seen), tab.link) == (4, before)
    tab.page.mouse.up()
    assert float(tab.settle().link[key]) == value


@pytest.mark.parametrize(("key", "stop"), [("ArrowLeft", "0.12"), ("ArrowRight", "0.13")])
def test_a_key_steps_from_a_typed_value_to_its_neighbour(show, key, stop):
    tab = show("?noise_weight=0.123")
    tab.slider("Noise weight").press(key)
    assert tab.settle().link["noise_weight"] == stop


def test_play_from_a_typed_value_skips_no_stop_and_ends_at_the_last(show):
    tab = show("?noise_weight=0.485")
    changes = tab.calls("player.store", "change")
    tab.page.locator("[data-key=noise_weight]").get_by_role("button", name="Play").click()
    tab.page.wait_for_url("**noise_weight=0.5&*")
    assert [value for _key, value, _options in changes()] == ["0.49", "0.5"]
    assert tab.risk("bayes") == f"{MODEL.replace(noise_weight=0.5).bayes_risk():.4f}"


def test_the_band_passes_through_its_two_points_at_right_angles(show):
    tab = show("?n=2&edits=0_-1_0_0~1_1_3_4&kappa=0.0001&methods=svm")
    (x0, y0), (x1, y1) = tab.pixel(0, 0), tab.pixel(1, 1)
    assert x1 - x0 == pytest.approx(y0 - y1, abs=0.3)
    for start in (0, 0), (3, 4):
        assert any(is_red(tab.colour_at(start[0] + 0.8 * t, start[1] - 0.6 * t)) for t in (1, 1.1, 1.2))
    assert is_red(tab.colour_at(1.5, 2))
    assert not is_red(tab.colour_at(0.75, 1))


def test_editing_points(show):
    tab = show().click(-4, 3)
    assert "edits" not in tab.link, "a stray click changed the sample"
    tab.press("Add ●").click(-4, 3)
    added = [float(word) for word in tab.link["edits"].split("_")[2:]]
    assert added == pytest.approx([-4, 3], abs=0.04)
    more, labels = np.vstack([X, added]), np.append(Y, 1)
    assert tab.risk() == risk(more, labels)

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

    assert tab.press("Undo").risk() == risk(more, labels)
    assert tab.press("Clear").risk() == risk()
    assert tab.press("Undo").risk() == risk(more, labels)


def test_quick_clicks_are_all_kept_but_a_double_click_or_a_slip_is_one_click(show):
    tab = show().press("Add ▲")
    for pixel in [tab.pixel(x, -4) for x in range(-4, 4)]:
        tab.page.mouse.click(*pixel)
    tab.page.mouse.dblclick(*tab.pixel(4, -4))
    assert [round(float(edit.split("_")[2])) for edit in tab.settle().link["edits"].split("~")] == list(range(-4, 5))
    assert tab.press("Delete").drag(X[LONE], X[LONE] + 0.2).link["edits"].endswith(f"~{LONE}_0")


def test_a_point_can_be_added_and_moved_by_keyboard(show):
    tab = show("?edits=new_1_0_0&n=2").press("Move")
    tab.page.get_by_role("application").focus()
    for key in "Enter", "ArrowRight", "ArrowRight", "Enter":
        tab.page.keyboard.press(key)
    point, _, x, y = tab.settle().link["edits"].split("~")[-1].split("_")
    assert (point, float(x) > 0.2, float(y)) == ("-1", True, 0)


def test_pointing_gives_the_margins_and_a_label_its_meaning(show):
    tab = show()
    tab.page.mouse.move(*tab.pixel(*X[LONE]))
    assert f"SVM: {nk.SVM(0.2).fit(X, Y).margins(X, Y)[LONE]:.3f}" in tab.page.locator(".nk-point-tip").inner_text()
    tab.page.get_by_text("least risk").hover()
    assert "The Bayes risk" in tab.page.get_by_role("tooltip").inner_text()


def test_your_line(show):
    tab = show("?yours=1").drag((0, 2.5), (1.5, 2.5))
    end = [float(word) for word in tab.link["to"].split("_")]
    assert end == pytest.approx([1.5, 2.5], abs=0.04)
    assert tab.risk("yours") == f"{MODEL.risk(nk.LinearRule.through((0, -2.5), end)):.4f}"


def test_a_zoom_survives_sliders_and_a_reload(visit):
    tab = visit()
    home = tab.pixel(1, 1)
    zoomed = tab.drag((-2, 2), (2, -1)).pixel(1, 1)
    assert zoomed != pytest.approx(home, abs=20)
    for name in "Noise weight", "SVM's κ", "Sample size", "Separation":
        tab.slider(name).press("ArrowRight")
        assert tab.settle().pixel(1, 1) == pytest.approx(zoomed, abs=1)
    tab.page.reload()
    assert tab.settle().pixel(1, 1) == pytest.approx(zoomed, abs=1)
    assert tab.press("Reset the zoom").pixel(1, 1) == pytest.approx(home, abs=1)


def test_touch_on_a_phone(visit):
    tab = visit(phone=True)
    assert tab.page.evaluate("document.querySelector('.stMain').scrollWidth") <= 390
    tab.page.touchscreen.tap(*tab.pixel(*X[LONE]))
    assert "margin" in tab.page.locator(".nk-point-tip").inner_text()
    box = tab.slider("SVM's κ").bounding_box()
    tab.page.touchscreen.tap(box["x"] + 3, box["y"] + box["height"] / 2)
    assert (tab.settle().risk(), tab.link["kappa"]) == (risk(kappa=0), "0")
    tab.page.get_by_role("button", name="Move").tap()
    swipe(tab.settle(), X[LONE], (0, 3), (3, -3))
    assert [float(word) for word in tab.settle().link["edits"].split("_")[2:]] == pytest.approx([3, -3], abs=0.1)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_phone_has_the_tools_in_one_row(show, language):
    buttons = show(f"?lang={language}", phone=True).page.locator(".nk-tools button").all()
    assert len({button.bounding_box()["y"] for button in buttons}) == 1


def test_a_phone_keeps_the_plot_and_the_risks_in_sight_of_a_far_control(show):
    tab = show(phone=True)
    tab.page.get_by_text("More of the model").tap()
    tab.slider("Noise spread").press("ArrowRight")
    score = tab.settle().page.locator(".nk-score[data-id=svm] strong")
    assert risk() != tab.risk() == score.inner_text()
    plot = tab.page.locator(".nk-panel").bounding_box()
    assert 0 <= score.bounding_box()["y"] < plot["y"] + plot["height"] < tab.slider("Noise spread").bounding_box()["y"]


def test_on_a_phone_a_held_slider_stays_put_while_the_words_above_it_change(show):
    tab = show("svm?step=support", phone=True)
    slider, places, heights = tab.page.get_by_role("slider").first, set(), set()
    tab.page.set_viewport_size({"width": 390, "height": 600})
    slider.evaluate("input => input.scrollIntoView({ block: 'end' })")
    box = slider.bounding_box()
    tab.page.mouse.move(box["x"] + 9, box["y"] + box["height"] / 2)
    tab.page.mouse.down()
    for share in 0.1, 0.4, 0.6, 0.99:
        tab.page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2)
        heights.add(tab.settle().page.locator(".nk-step > .nk-prose").bounding_box()["height"])
        places.add(slider.bounding_box()["y"])
    assert len(heights) > 1
    assert max(places) - min(places) < 2


def test_dragging_in_a_lesson_and_in_the_builder(show):
    tab = show("outlier?step=play")
    assert tab.risk() == "0.4206"
    assert (tab.drag((6, 0), (0.5, 3)).risk("bayes"), float(tab.risk()) < 0.3) == ("0.2717", True)
    tab = show("build?start=inside").drag((0, 0), (4, 3))
    assert [float(word) for word in tab.link["parts"].split("_")[2:4]] == pytest.approx([4, 3], abs=0.05)


def test_in_a_quiz_the_player_draws_your_line_and_the_server_hears_only_the_release(show):
    tab = show("?model=2&yours=1&quiz=1&n=2&edits=0_1_-6_4~1_-1_-6_-4")
    asked = tab.calls("player.host", "ask")
    tab.drag((0, 2.5), (5, 2.5), release=False)
    line, arrow, old = (tab.colour_at(*place) for place in [(-1.5, -4), (2.5 + 0.3, -0.3), (0, 4)])
    assert (line[3] > 120, arrow[2] > 200, old[3], len(asked())) == (True, True, 0, 0)
    tab.page.mouse.up()
    assert [float(word) for word in tab.settle().link["to"].split("_")] == pytest.approx([5, 2.5], abs=0.04)
    assert len(asked()) == 1
    assert tab.colour_at(-1.5, -4)[3] > 120


def test_one_undo_takes_back_one_move(show):
    tab = show().press("Move").drag(X[LONE], (5, -4))
    first = tab.link["edits"]
    assert tab.drag((5, -4), (-5, 4)).link["edits"].count("~") == 1
    assert tab.press("Undo").link["edits"] == first


def test_a_number_typed_just_before_a_click_on_a_link_is_kept(show):
    tab = show("build?start=inside")
    box = tab.page.locator("[data-key=part_weight] .nk-value")
    box.fill("many")
    assert "was not taken" in tab.follow("Open in the Explorer").notices[0]
    box.fill("0.37")
    assert tab.follow("Open in the Explorer").link["parts"].split("~")[0].count("0.37") == 1


def test_a_finger_s_tip_leaves_the_plot_clear_and_a_swipe_adds_no_point(visit):
    tab = visit(phone=True)
    tip = tab.page.locator(".nk-point-tip")
    tab.page.touchscreen.tap(*tab.pixel(*X[LONE]))
    plot = tab.page.get_by_role("application").bounding_box()
    assert tip.bounding_box()["y"] >= plot["y"] + plot["height"]
    tab.page.get_by_role("button", name="Add ●").tap()
    assert tip.count() == 0
    tab.page.touchscreen.tap(*tab.pixel(-4, 3))
    for end in (3, 0), (0, 3):
        assert swipe(tab, (0, 0), end).link["edits"].count("new") == 1
