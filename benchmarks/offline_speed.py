"""Files that need no server: their size and time, their frame rate in Chromium, and a lesson's first plot."""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser

from nedelko_app.cli import main as nedelko
from nedelko_app.export import site
from nedelko_app.export.work import result

from .harness import chromium, serve, streamlit_command

PROJECTOR = {"width": 1366, "height": 768}
SCENES = [
    ("/?model=2", "kappa"),
    ("/?model=2", "noise_weight"),
    ("/?model=5&n=inf", "noise_weight"),
    ("/?model=2&n=2000", "noise_weight"),
    ("/?model=2&n=10000", "noise_weight"),
]
LESSON = "outlier"
TIMED_LESSONS = "svm", "kappa", "features"
RUNS = 3
SETTLED = ".nk[data-idle] .xtick"
BASELINE_PLOT = ".js-plotly-plot .scatterlayer .trace"
# Notes when the frame ended in which the plot was first painted, with its marks and its axes.
STOPWATCH = """const watch = () => {
    if (document.querySelector('.nk')?.player.panels[0]?.area) setTimeout(() => { window.paintedAt = Date.now() });
    else requestAnimationFrame(watch) };
    requestAnimationFrame(watch)"""
# Moves the slider one stop at every animation frame, and counts the frames by which the picture had followed.
DRAG = """() => new Promise(done => {
    const root = document.querySelector('.nk'), input = root.querySelector('[type=range]');
    let frames = 0, step = 1, start = performance.now(), last;
    input.dispatchEvent(new PointerEvent('pointerdown'));
    const tick = now => {
        const shown = root.querySelector('.nk-value').value;
        if (last !== undefined && shown !== last) frames++;
        last = shown;
        if (now - start > 2000) return done(1000 * frames / (now - start));
        if (+input.value + step > +input.max || +input.value + step < 0) step = -step;
        input.value = +input.value + step;
        input.dispatchEvent(new Event('input'));
        requestAnimationFrame(tick) };
    requestAnimationFrame(now => { start = now; tick(now) }) })"""


def files(browser: Browser, folder: Path) -> None:
    print("| Scene | Slider | Written in, s | MB | Stops | Frames a second |\n|---|---|---|---|---|---|")
    for link, slider in SCENES:
        path = folder / "scene.html"
        start = time.process_time()
        assert nedelko(["export", link, "--slider", slider, "--output", str(path)]) == 0
        seconds = time.process_time() - start
        page = browser.new_page(viewport=PROJECTOR)
        page.goto(path.as_uri())
        page.wait_for_selector(SETTLED, state="attached")
        stops = int(page.get_by_role("slider").get_attribute("max") or 0) + 1
        size = path.stat().st_size / 1e6
        print(f"| {link} | {slider} | {seconds:.1f} | {size:.1f} | {stops} | {page.evaluate(DRAG):.0f} |", flush=True)
        page.close()


def lecture_and_lessons(folder: Path) -> None:
    """Processor time, with the imports done."""
    links = [f"/?model={model}&slider=kappa" for model in range(1, 8)]
    links += ["/?model=2&n=inf&slider=noise_weight", "/kappa?step=turn", "/svm?step=penalty"]
    (folder / "talk.md").write_text("".join(f"## A slide\n[scene]({link})\n" for link in links))
    commands = {"Ten scenes with a slider each": ["lecture", str(folder / "talk.md"), "--output"]}
    commands |= {f"The lesson /{name}, for SCORM": ["site", "--lessons", name, "--scorm"] for name in TIMED_LESSONS}
    print("\n| File | Written in, s | MB |\n|---|---|---|")
    for label, command in commands.items():
        start = time.perf_counter()
        subprocess.run(
            [Path(sys.executable).with_name("nedelko"), *command, folder / "made"], check=True, capture_output=True
        )
        seconds = time.perf_counter() - start
        print(f"| {label} | {seconds:.1f} | {(folder / 'made').stat().st_size / 1e6:.1f} |", flush=True)


def first_plot(browser: Browser, folder: Path, baseline: Path) -> None:
    around = site.surroundings()
    for path, text in (site.shared_files(around) | result(site.recorded_page(LESSON, around)).files).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")
    painted, theirs = [], []
    for _ in range(RUNS):
        page = browser.new_page(viewport=PROJECTOR)  # in a new context, with nothing cached
        page.add_init_script(STOPWATCH)
        start = time.time()
        page.goto((folder / "en" / f"{LESSON}.html").as_uri(), wait_until="commit")
        page.wait_for_function("selector => window.paintedAt && document.querySelector(selector)", arg=SETTLED)
        painted.append(page.evaluate("window.paintedAt") / 1000 - start)
        page.close()

        page = browser.new_page(viewport=PROJECTOR)
        start = time.perf_counter()
        with serve(streamlit_command(baseline), folder) as server:
            page.goto(server.url)
            page.wait_for_function("selector => document.querySelector(selector)", arg=BASELINE_PLOT, timeout=120_000)
            theirs.append(time.perf_counter() - start)
            page.close()
    usual = median(theirs)
    print(f"\nThe baseline's first plot, from a cold start: {usual:.2f} s")
    print(f"A static lesson's first plot: {median(painted):.2f} s, {usual / median(painted):.1f}×")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("baseline", type=Path, nargs="?", help="a Streamlit app with a plot, to compare the start with")
    options = parser.parse_args()
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        files(browser, Path(folder))
        lecture_and_lessons(Path(folder))
        if options.baseline:
            first_plot(browser, Path(folder), options.baseline.resolve())


if __name__ == "__main__":
    main()
