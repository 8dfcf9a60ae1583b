"""What keeps a drag quick must show the same picture: stamped samples, and frames that come late."""

import io

import numpy as np
import pytest
from PIL import Image, ImageColor

import nedelko_core as nk
from nedelko_core.figures.theme import CLASS_COLOURS

MODEL = nk.paper_model(2)


def lone_points(X):
    """The rows in the view that have no near neighbour."""
    gaps = np.linalg.norm(X[:, None] - X, axis=-1) + np.eye(len(X))
    return np.flatnonzero((gaps.min(1) > 0.25) & (np.abs(X) < [5.8, 4.5]).all(1) & (np.abs(X[:, 0]) > 0.3))


def hold(tab, key, *shares):
    box = tab.page.locator(f"[data-key={key}] input[type=range]").bounding_box()
    for step, share in enumerate(shares):
        tab.page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2)
        if step == 0:
            tab.page.mouse.down()


@pytest.mark.parametrize("ratio", [1, 2])
def test_each_point_of_a_crowd_has_its_place_and_its_colour_and_an_error_its_cross(visit, show, ratio):
    address = "?n=600&methods=fisher"
    tab = show(address) if ratio == 1 else visit(address, device_scale_factor=ratio)
    X, y = MODEL.sample(600, seed=0)
    rule = nk.Fisher().fit(X, y)
    rows = np.intersect1d(lone_points(X), np.flatnonzero(np.abs(rule.decision(X)) > 0.3 * rule.norm))
    assert rows.min() < 250 and rows.max() > 500
    for row in rows[:: len(rows) // 12]:
        assert tab.colour_at(*X[row]) == pytest.approx([*ImageColor.getrgb(CLASS_COLOURS[y[row]]), 255], abs=3)
    assert tab.colour_at(*(X[rows[0]] + [0.125, 0]))[3] < 255

    if ratio == 2:  # a cross is too thin to be told at 1
        X, y = MODEL.sample(400, seed=0)
        wrong = nk.SVM(0.2).fit(X, y).predict(X) != y
        row = next(row for row in lone_points(X) if row >= 250 and wrong[row])
        tab.turn_to("?n=400&methods=svm").settle()
        assert sum(tab.colour_at(*X[row])[:3]) < sum(ImageColor.getrgb(CLASS_COLOURS[y[row]])) - 40


def test_a_saved_picture_has_its_crowd_over_the_density(show):
    tab = show("?n=2000&methods=fisher&dialog=export")
    with tab.page.expect_download() as download:
        tab.page.get_by_role("button", name="PNG").click()
    pixels = np.asarray(Image.open(io.BytesIO(download.value.path().read_bytes())).convert("RGBA"), dtype=int)
    assert (pixels[..., 3] == 255).all()
    for colour in CLASS_COLOURS.values():
        assert (np.abs(pixels[..., :3] - ImageColor.getrgb(colour)).max(-1) < 4).sum() > 5000


def test_the_experiment_follows_a_held_slider(show):
    tab = show("experiment?models=2&repeats=200")
    hold(tab, "noise_weight", 0.23, 0.7)
    weight = float(tab.settle().slider("Noise weight").get_attribute("aria-valuetext"))
    results = nk.study({"": MODEL.replace(noise_weight=weight)}, {"": nk.Fisher()}, repeats=200)
    assert weight > 0.3
    assert f"{results.risks.mean():.4f}" in tab.page.locator(".nk-table").inner_text()
    tab.page.mouse.up()


def test_a_played_experiment_has_estimates_at_every_stop(show):
    tab = show("experiment?models=2&repeats=200&noise_weight=0.46")
    shown = tab.calls("player.store", "show")
    tab.page.locator("[data-key=noise_weight]").get_by_role("button", name="Play").click()
    tab.page.wait_for_url("**noise_weight=0.5*")
    estimated = filter(None, shown("!values[0].screen.blank && values[0].link.noise_weight"))
    assert list(dict.fromkeys(estimated)) == ["0.47", "0.48", "0.49", "0.5"]


def test_a_picture_that_lags_behind_a_fast_drag_is_exact_for_its_own_label(show):
    tab = show("?model=5&n=inf&methods=logistic,svm")
    seen = tab.slider("Posterior slope").evaluate("""async input => {
        const send = kind => input.dispatchEvent(new PointerEvent(kind, { bubbles: true }));
        const seen = {};
        send('pointerdown');
        for (let stop = 10; stop <= 80; stop += 2) {
            input.value = stop;
            send('input');
            await new Promise(requestAnimationFrame);
            seen[input.ariaValueText] = document.querySelector('.nk-card[data-id=svm] strong').textContent }
        send('pointerup');
        return seen }""")
    assert tab.settle().link["slope"] == "8"
    for slope, risk in seen.items():
        model = nk.paper_model(5, slope=float(slope))
        assert risk == f"{model.risk(nk.SVM(0.2).fit_distribution(model)):.4f}"
