import os
from urllib.parse import parse_qsl, urlsplit

import pytest

from benchmarks import harness


class Tab:
    """A browser tab, read by the coordinates and numbers that it shows."""

    def __init__(self, page):
        self.page = page

    def settle(self):
        """Wait until Python has seen every gesture, and has nothing more to send."""
        for _ in range(2):
            self.page.wait_for_function("""() => { const root = document.querySelector('.nk');
                return root?.dataset.drawn && root.live.panels[0].area && !root.live.outbox.sent
                    && document.querySelector('[data-test-script-state=notRunning]') }""")
            self.page.wait_for_timeout(150)
        return self

    def live(self, expression):
        return self.page.evaluate(f"() => {{ const live = document.querySelector('.nk').live; return {expression} }}")

    def pixel(self, x, y):
        """Where a point of the plane is on screen, from the places of the axes' own labels."""
        return self.page.evaluate(
            """point => ['x', 'y'].map((axis, i) => {
                const ticks = document.querySelector('.nk-graph').querySelectorAll(`path.${axis}tick`);
                const [a, b] = [...ticks].map(tick => {
                    const box = tick.getBoundingClientRect();
                    return [tick.__data__.x, i ? box.y + box.height / 2 : box.x + box.width / 2] });
                return a[1] + (point[i] - a[0]) * (b[1] - a[1]) / (b[0] - a[0]) })""",
            [float(x), float(y)],
        )

    def colour_at(self, x, y, canvas=1):
        """The strongest colour that a canvas has within a pixel or two of a point of the plane."""
        return self.page.evaluate(
            """([x, y, index]) => { const canvas = document.querySelectorAll('.nk-panel canvas')[index];
                const box = canvas.getBoundingClientRect(), k = canvas.width / box.width;
                const data = canvas.getContext('2d').getImageData((x - box.x) * k - 2, (y - box.y) * k - 2, 5, 5).data;
                const best = [...Array(25).keys()].reduce((a, b) => data[4 * b + 3] > data[4 * a + 3] ? b : a);
                return [...data.slice(4 * best, 4 * best + 4)] }""",
            [*self.pixel(x, y), canvas],
        )

    def drag(self, start, end, release=True):
        self.page.mouse.move(*self.pixel(*start))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(*end), steps=6)
        if release:
            self.page.mouse.up()
        return self.settle()

    def click(self, x, y):
        self.page.mouse.click(*self.pixel(x, y))
        return self.settle()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()
        return self.settle()

    def slider(self, name):
        return self.page.get_by_role("slider", name=name).first

    def risk(self, name="SVM"):
        return self.page.locator(f".nk-card[data-name='{name}'] strong").inner_text()

    @property
    def link(self):
        return dict(parse_qsl(urlsplit(self.page.url).query))


@pytest.fixture(scope="session")
def browser():
    if not harness.CHROMIUM:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chromium on PATH, so the browser tests cannot run")
    with harness.chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def server(browser):
    with harness.serve() as running:
        yield running


@pytest.fixture
def visit(browser, request):
    contexts, errors = [], []

    def open_tab(path="", phone=False, url=None, **options):
        size = {"width": 390, "height": 800} if phone else {"width": 1366, "height": 768}
        contexts.append(browser.new_context(viewport=size, has_touch=phone, is_mobile=phone, **options))
        page, root = contexts[-1].new_page(), url or request.getfixturevalue("server").url
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda sent: sent.url.startswith((root, "data:", "blob:")) or errors.append(sent.url))
        page.goto(f"{root}/{path}")
        return Tab(page).settle()

    yield open_tab
    for context in contexts:
        context.close()
    assert not errors, "a script failed, or the page reached for the network"
