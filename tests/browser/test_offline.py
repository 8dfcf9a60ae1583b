"""What is taken away, in a real browser: a file, the static course, pictures, an animation and a printed page."""

import io
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageColor

import nedelko_core as nk
from nedelko_app.cli import main
from nedelko_app.export import site
from nedelko_app.visits.visit import Visit

HOSTILE = "</script><img src=x onerror=alert(1)>&amp;"
SVG = "{http://www.w3.org/2000/svg}"


def risk(page, card="svm", **link):
    return Visit(page, link).sheet().screen.card(card).headline.value


@pytest.fixture
def open_file(new_tab):
    """A tab with no network. A test fails if it asks for anything outside the file's folder."""
    strays = []

    def open_tab(path, query="", **options):
        tab = new_tab(offline=True, **options)
        allowed = (path.parent.as_uri(), "data:", "blob:")
        tab.page.on("request", lambda request: request.url.startswith(allowed) or strays.append(request.url))
        tab.page.on("console", lambda message: message.type == "error" and strays.append(message.text))
        tab.page.goto(path.as_uri() + query)
        return tab.settle()

    yield open_tab
    assert not strays


def saved(tab, label):
    with tab.page.expect_download() as download:
        tab.page.get_by_role("button", name=label).click()
    return download.value.path().read_bytes()


def where(image, colour, within=12):
    """The columns and rows of the pixels of this colour."""
    distance = np.abs(np.asarray(image.convert("RGB"), dtype=int) - ImageColor.getrgb(colour)).max(-1)
    return np.nonzero(within >= distance.T)


def test_a_quiz_in_one_file_follows_a_held_slider_and_reveals(open_file, tmp_path):
    path = tmp_path / "scene.html"
    assert main(["export", "/?quiz=1", "--slider", "noise_weight", "--output", str(path)]) == 0
    tab = open_file(path)
    tab.slider("Noise weight").press("End")
    assert not tab.settle().page.locator(".nk-card").count()
    assert tab.press("Reveal").risk() == risk("explorer", noise_weight="0.5")
    box = tab.slider("Noise weight").bounding_box()
    tab.page.mouse.move(box["x"] + box["width"] - 5, box["y"] + box["height"] / 2)
    tab.page.mouse.down()
    tab.page.mouse.move(box["x"], box["y"] + box["height"] / 2, steps=5)
    assert tab.settle().risk("fisher") == risk("explorer", "fisher", noise_weight="0")
    assert not tab.page.locator(".nk-value").is_editable()


def test_a_long_value_is_seen_whole_in_the_systems_font(open_file, tmp_path):
    path = tmp_path / "scene.html"
    assert main(["export", "/?kappa=0.0001&methods=svm", "--output", str(path)]) == 0
    box = open_file(path).page.locator(".nk-value")
    assert box.input_value() == "0.0001"
    assert box.evaluate("box => box.scrollWidth <= box.clientWidth")


def test_a_notebooks_picture_works_in_a_sandboxed_frame(new_tab):
    frame_html = nk.explore(nk.Scenario(nk.paper_model(2)))._repr_html_()
    page = new_tab(offline=True).page
    page.set_content(frame_html.replace("<iframe ", '<iframe sandbox="allow-scripts" '))
    frame = page.frame_locator("iframe")
    frame.get_by_role("slider").press("Home")
    frame.locator(".nk[data-idle] .xtick").first.wait_for(state="attached")
    assert frame.locator(".nk-card[data-id='3'] strong").inner_text() == risk("explorer", kappa="0")


def test_the_static_course(open_file, tmp_path, monkeypatch):
    monkeypatch.setattr(site, "STEP_BUDGET", replace(site.STEP_BUDGET, sheets=12))
    assert main(["site", str(tmp_path), "--lessons", "outlier"]) == 0
    tab = open_file(tmp_path / "index.html", locale="ru-RU", phone=True)
    assert tab.page.url.split("?")[0].endswith("/ru/start.html")
    tab.page.locator("main a[href^='outlier.html']").first.click()
    tab.page.wait_for_url("**/ru/outlier.html*")
    steps = tab.settle().page.locator(".nk-steps a")

    names = site.surroundings().pages["outlier"]
    guides = [Visit("outlier", {"step": name}).sheet().guide for name in names]
    number, guide = next((number, guide) for number, guide in enumerate(guides) if guide.prediction)
    steps.nth(number).click()
    right = next(index for index, guess in enumerate(guide.prediction.guesses) if guess.right)
    tab.settle().page.locator(".nk-prediction button").nth(right).click()
    assert tab.settle().page.locator(".nk-verdict.nk-success").is_visible()

    steps.nth(names.index("play")).click()
    tab.settle().page.get_by_role("slider").first.press("End")
    link = tab.settle().link
    assert tab.risk().replace(",", ".") == risk("outlier", **link) != risk("outlier", step="play")
    tab.page.locator("[data-key=lang] select").select_option("en")
    tab.page.wait_for_url("**/en/outlier.html*")
    assert (tab.settle().link, tab.risk()) == (link, risk("outlier", **link))
    assert not tab.page.locator("a[href^='/'], a[href^='http'], .nk-handle").count()
    tab.page.go_back()
    tab.page.wait_for_url("**/ru/outlier.html*")
    tab.settle().page.go_back()
    assert tab.settle().risk().replace(",", ".") == risk("outlier", step="play")


def test_a_picture_has_every_panel_key_and_number_and_names_stay_text(visit, open_file, tmp_path):
    tab = visit("data?data=file")
    rows = [f"{i % 7},{i * i % 11},{HOSTILE if i % 2 else 'plain'}" for i in range(20)]
    content = "\n".join([f"<b>a</b>,{HOSTILE},class", *rows]).encode()
    tab.page.locator("[data-key=file] input").set_input_files({"name": "a.csv", "mimeType": "", "buffer": content})
    tab.page.locator(".nk-card").first.wait_for()
    on_screen = tab.settle().page.locator(".nk-card b, .nk-card strong, .xtitle, .ytitle").all_text_contents()
    keys = [key["meaning"] for key in tab.player("player.store.sheet.screen.legend")]
    assert HOSTILE in keys
    assert "<b>a</b>" in on_screen

    svg = ElementTree.fromstring(saved(tab.press("Export"), "SVG"))
    words = " ".join("".join(text.itertext()) for text in svg.iter(f"{SVG}text"))
    assert not [text for text in (*on_screen, *keys, "SVM's κ: 0.2") if text not in words]
    assert not [node for node in svg.iter() if node.tag.endswith(("script", "img")) or "onerror" in node.attrib]
    assert Image.open(io.BytesIO(saved(tab, "PNG"))).size == (1920, 1080)
    assert ElementTree.fromstring(saved(tab.press("For a column"), "SVG")).get("width") == "85mm"

    (tmp_path / "own.html").write_bytes(saved(tab, "HTML"))
    page = open_file(tmp_path / "own.html").page
    assert HOSTILE in page.locator(".nk-legend").inner_text()
    assert not page.locator("img").count()


def test_an_animation_turns_the_line(show):
    tab = show("?model=1&n=inf&methods=svm&focus=none").press("Export")
    tab.page.locator("[data-key=export_slider] select").select_option("norm")
    gif = Image.open(io.BytesIO(saved(tab.settle(), "GIF")))
    assert gif.n_frames == 2
    for norm in 1, 2:
        gif.seek(norm - 1)
        x, y = where(gif.crop((0, 0, 850, 720)), nk.SVM.colour, within=30)  # the plot, without the keys
        w = nk.SVM(0.2, norm=norm).fit_distribution(nk.paper_model(1)).w
        assert np.polyfit(y, x, 1)[0] == pytest.approx(w[1] / w[0], abs=0.01)


def test_printed_marks_stay_on_their_axes(show):
    tab = show("?model=1&n=inf&methods=svm&focus=none&kappa=10")
    printed = pypdfium2.PdfDocument(tab.page.pdf())[0]
    words, height = printed.get_textpage(), printed.get_height()

    def centre_of(label, scale=3):
        left, bottom, right, top = words.get_charbox(words.search(label).get_next()[0])
        return scale * (left + right) / 2, scale * (height - (bottom + top) / 2)

    # With so large a penalty the line is upright, through the origin. Each axis's title stands at its middle.
    x, y = where(printed.render(scale=3).to_pil(), nk.SVM.colour)
    in_plot = y < centre_of("x₁")[1]
    assert x[in_plot].mean() == pytest.approx(centre_of("x₁")[0], abs=12)
    assert y[in_plot].mean() == pytest.approx(centre_of("x₂")[1], abs=12)
    assert len(where(printed.render().to_pil(), "#b5cdf0", within=25)[0]) > 1000, "the densities are covered"


def test_a_wide_plot_is_printed_as_large_as_a_narrow_one_and_with_no_blank_sheet(show):
    def title_height(address):
        (sheet,) = pypdfium2.PdfDocument(show(address).page.pdf())
        words = sheet.get_textpage()
        _, bottom, _, top = words.get_charbox(words.search("Explorer").get_next()[0])
        return top - bottom

    assert title_height("?quiz=1") == pytest.approx(title_height(""), rel=0.01)


def test_a_long_export_shows_its_progress_and_ends_with_its_dialog(show):
    tab = show("?n=inf").press("Export")
    tab.page.locator("[data-key=export_second] select").select_option("noise_weight")
    files = []
    tab.page.on("download", files.append)
    tab.settle().page.get_by_role("button", name="HTML").click()
    tab.page.locator("dialog progress").wait_for()
    tab.page.keyboard.press("Escape")
    tab.settle().slider("SVM's κ").press("Home")
    assert tab.settle().risk() == risk("explorer", n="inf", kappa="0")
    assert not files
