"""What one picture of a drag costs the browser, in processor time, beside another checkout of Nedelko."""

import argparse
import os
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median

from playwright.sync_api import Page

from .dashboard_speed import go, header, row
from .driving import SHOWN, handle_rate, visit
from .harness import ROOT, chromium, serve, streamlit_command

DRAGS = [
    ({"model": "2"}, "noise_weight"),
    ({"model": "5", "n": "2000"}, "noise_weight"),
    ({"model": "5", "n": "inf"}, "kappa"),
]
ROUNDS = 7  # the checkouts take turns, since the machine's speed drifts
FETCH = """async slider => { const { store } = document.querySelector('.nk').player;
    window.fetched = [];
    for (const { text } of store.control(slider).options.slice(2, 26))
        fetched.push(...(await store.ask({ slider, stops: [text], awaited: true })).frames) }"""
REPLAY = """async () => { const { player } = document.querySelector('.nk');
    player.store.held = true;
    for (const sheet of [...fetched, ...fetched.toReversed().slice(1, -1)]) {
        player.store.show(sheet);
        player.draw();
        await new Promise(requestAnimationFrame) } }"""


def cost(page: Page, drag: Callable[[Page], object]) -> float:
    """Milliseconds of the page's main thread for each picture: script, style, layout and paint."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})
    before = page.evaluate(SHOWN)
    drag(page)
    metrics = {metric["name"]: metric["value"] for metric in session.send("Performance.getMetrics")["metrics"]}
    session.detach()
    return 1000 * metrics["TaskDuration"] / (page.evaluate(SHOWN) - before)


def compare(name: str, pages: list[Page], drag: Callable[[Page], object]) -> None:
    rounds = [[cost(page, drag) for page in pages] for _ in range(ROUNDS)]
    row(name, *(f"{median(costs):.1f}" for costs in zip(*rounds, strict=True)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path)
    checkouts = [parser.parse_args().other.resolve(), ROOT]
    with chromium() as browser, ExitStack() as servers:
        pages = []
        for checkout in checkouts:
            os.environ["PYTHONPATH"] = str(checkout)
            server = servers.enter_context(serve(streamlit_command(checkout / "app.py"), checkout))
            pages.append(visit(browser, server.url))
        header("A picture, ms", "The other", "This one")
        for link, slider in DRAGS:
            for page in pages:
                go(page, "explorer", link)
                page.evaluate(FETCH, slider)
            compare(f"{slider} at {link}", pages, lambda page: page.evaluate(REPLAY))
        for page in pages:
            go(page, "explorer", {"yours": "1"})
        compare("a handle, with its requests", pages, partial(handle_rate, seconds=1))


if __name__ == "__main__":
    main()
