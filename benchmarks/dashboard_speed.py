"""The dashboard beside a baseline app, in real Chromium: dragging, key presses, pages and start-up."""

import argparse
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Locator, Page

from pages.ui.course import COURSE

from .harness import ROOT, chromium, serve, streamlit_command

# Each gives a value that changes when a new plot is complete, and is empty until then.
OURS = """() => { const root = document.querySelector('.nk'), panel = root?.live.panels[0];
    return panel?.area && panel.image?.source === panel.wantedImage?.source ? root.dataset.drawn : '' }"""
BASELINE = """() => { const plot = document.querySelector('.js-plotly-plot');
    return plot?.querySelector('.scatterlayer .trace')
        ? JSON.stringify(plot.data.at(-1).y) + plot.data[0].z.bdata.slice(0, 99) : '' }"""
STOPWATCH = """probe => { const read = eval(probe), before = read();
    window.lap = new Promise((done, fail) => addEventListener('keydown', event => {
        const poll = () => read() && read() !== before
            ? setTimeout(() => done(performance.now() - event.timeStamp)) : requestAnimationFrame(poll);
        setTimeout(() => fail(new Error('the plot did not change')), 20000);
        requestAnimationFrame(poll);
    }, {once: true, capture: true})) }"""
# Moves the slider one stop at every animation frame, and counts the frames that showed a new exact solution.
DRAG = """() => new Promise(done => { const root = document.querySelector('.nk'), input = root.querySelector('input');
    let frames = 0, step = 1, start = performance.now(), last;
    const tick = now => {
        if (root.dataset.drawn && root.dataset.drawn !== last) frames++;
        last = root.dataset.drawn;
        if (now - start > 3000) return done(1000 * frames / (now - start));
        if (+input.value + step > +input.max || +input.value + step < 0) step = -step;
        input.value = +input.value + step;
        input.dispatchEvent(new Event('input'));
        requestAnimationFrame(tick) };
    requestAnimationFrame(tick) })"""
PROJECTOR = {"width": 1366, "height": 768}


def visit(browser: Browser, url: str, probe: str = OURS) -> Page:
    page = browser.new_page(viewport=PROJECTOR)
    page.goto(url)
    page.wait_for_function(probe, timeout=60_000)
    return page


def rest(page: Page) -> None:
    page.wait_for_timeout(250)
    page.wait_for_selector("[data-test-script-state=notRunning]", timeout=60_000)
    page.wait_for_timeout(150)


def lap(page: Page, key: str, probe: str = OURS) -> float:
    page.evaluate(STOPWATCH, probe)
    page.keyboard.press(key)
    return page.evaluate("window.lap")


def key_press(page: Page, slider: Locator, probe: str = OURS, presses: int = 9) -> float:
    """The median milliseconds from a key press to the repainted plot. Every press reaches a value not seen before."""
    laps = []
    slider.focus()
    for _ in range(presses):
        rest(page)
        laps.append(lap(page, "ArrowRight", probe))
    return median(laps)


def start_up(browser: Browser, command: list[str], folder: Path, probe: str) -> float:
    page, start = browser.new_page(viewport=PROJECTOR), time.perf_counter()
    with serve(command, folder) as server:
        page.goto(server.url)
        page.wait_for_function(probe)
        seconds = time.perf_counter() - start
        page.close()
    return seconds


def compare(browser: Browser, ours: str, baseline: str) -> None:
    page = visit(browser, baseline, BASELINE)
    usual = {
        name: key_press(page, page.get_by_role("slider", name=name).first, BASELINE) for name in ("κ", "Noise weight")
    }
    page.close()
    cases = [("κ", "2", "κ"), *(("Noise weight", str(k), "Noise weight") for k in range(1, 8))]
    cases += [
        ("Sample size", "2", "Noise weight"),
        ("Separation", "2", "Noise weight"),
        ("Posterior slope", "5", "Noise weight"),
        ("Noise weight", "2&n=10000", "Noise weight"),
        ("Noise weight", "5&n=inf", "Noise weight"),
    ]
    print("| Key press | Model | Baseline, ms | Nedelko, ms | Ratio |\n|---|---|---|---|---|")
    for seed, (name, model, like) in enumerate(cases):
        page = visit(browser, f"{ours}/?model={model}&seed={seed}")
        wait = key_press(page, page.get_by_role("slider", name=name).first)
        model = model.replace("&n=", ", N = ")
        print(f"| {name} | {model} | {usual[like]:.0f} | {wait:.0f} | {usual[like] / wait:.1f}× |", flush=True)
        page.close()


def drag(browser: Browser, url: str) -> None:
    print("\n| Dragging κ at N | Frames a second |\n|---|---|")
    for n in "30", "2000", "10000", "inf":
        page = visit(browser, f"{url}/?n={n}")
        rest(page)
        print(f"| {n} | {page.evaluate(DRAG):.0f} |", flush=True)
        page.close()


def pages(browser: Browser, url: str) -> None:
    print(
        "\n| Page | Opens from the menu, ms | Its plot's slider, ms | Its first other slider, ms |\n|---|---|---|---|"
    )
    for name in [name for section in COURSE.values() for name, _ in section if name != "explorer"]:
        visit(browser, f"{url}/{name}").close()  # a warm server has imported what the page needs
        page = visit(browser, url)
        rest(page)
        link = page.locator(f"a[href$='/{name}']").first
        for section in page.get_by_test_id("stTopNavSection").all():
            if not link.is_visible():
                section.click()
                page.wait_for_timeout(300)
        link.focus()
        laps = [lap(page, "Enter")]
        rest(page)
        for slider in page.locator(".nk-slider input"), page.get_by_test_id("stSidebar").get_by_role("slider"):
            moves_plot = slider.count() and slider.first.is_visible()
            laps.append(key_press(page, slider.first, presses=2) if moves_plot else None)
        print(f"| {name} | {' | '.join('–' if wait is None else f'{wait:.0f}' for wait in laps)} |", flush=True)
        page.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("baseline", type=Path, help="a Streamlit app with sliders named κ and Noise weight")
    parser.add_argument("--only", nargs="+", choices=["keys", "drag", "pages", "start"])
    options = parser.parse_args()
    parts, baseline = options.only or ["keys", "drag", "pages", "start"], streamlit_command(options.baseline.resolve())
    with chromium() as browser, tempfile.TemporaryDirectory() as empty:
        with serve() as ours:
            if "keys" in parts:
                with serve(baseline, Path(empty)) as theirs:
                    compare(browser, ours.url, theirs.url)
            if "drag" in parts:
                drag(browser, ours.url)
            if "pages" in parts:
                pages(browser, ours.url)
        if "start" in parts:
            runs = [
                (start_up(browser, baseline, Path(empty), BASELINE), start_up(browser, [], ROOT, OURS))
                for _ in range(5)
            ]
            usual, new = map(median, zip(*runs, strict=True))
            print(f"\nServer start to first plot: baseline {usual:.2f} s, Nedelko {new:.2f} s, {usual / new:.2f}×")


if __name__ == "__main__":
    main()
