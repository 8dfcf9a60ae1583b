import os
from urllib.parse import parse_qsl, urlsplit

import pytest

from benchmarks import harness

EVERY_STEP = bool(os.environ.get("EVERY_STEP"))  # as in .ci/integration: all pages are tried, and not only some
DESK, PHONE = {"width": 1366, "height": 768}, {"width": 390, "height": 844}
# As a new visitor would find it. The page between takes the last one's folds and scrolling away.
START_AFRESH = """async () => { const { player } = document.querySelector('.nk');
    window.undo?.();
    window.undo = null;
    document.activeElement.blur();
    player.store.open('task', {}, true);
    while (player.store.stale) await new Promise(done => setTimeout(done, 5));
    player.store.memory.clear();
    player.progress.clear() }"""


class Tab:
    """A browser tab, read by the coordinates and numbers that it shows."""

    def __init__(self, page):
        self.page = page
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(error.stack))

    def settle(self):
        """Wait until every gesture is answered, and the address is written."""
        self.page.wait_for_function(
            "() => { const root = document.querySelector('.nk[data-idle]'); "
            "return root && !root.player.host.address.waiting }"
        )
        return self

    def turn_to(self, address):
        """As a link within the app does. It does not wait."""
        page, _, query = address.partition("?")
        self.player(f"player.go({page or 'explorer'!r}, Object.fromEntries(new URLSearchParams({query!r})))")
        return self

    def in_scheme(self, scheme):
        self.page.emulate_media(color_scheme=scheme)
        return self.repainted()

    def repainted(self):
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
        return self

    def player(self, expression):
        return self.page.evaluate(
            f"() => {{ const {{ player }} = document.querySelector('.nk'); return {expression} }}"
        )

    def calls(self, owner, method):
        """Notes each call's arguments, as `values`. It gives a function that lists them, or an expression of them."""
        self.player(f"""(owner => {{ window.undo?.();
            const own = owner.{method};
            window.calls = [];
            owner.{method} = (...values) => (calls.push(values), own.apply(owner, values));
            window.undo = () => {{ owner.{method} = own }} }})({owner})""")
        return lambda pick="values": self.page.evaluate(f"calls.map(values => {pick})")

    def pixel(self, x, y):
        """Where a point of the plane is on screen, from the places of the axes' labels."""
        return self.page.evaluate(
            """point => ['x', 'y'].map((axis, i) => {
                const ticks = [...document.querySelector('.nk-graph').querySelectorAll(`.${axis}tick`)];
                const [a, b] = [ticks[0], ticks.at(-2)].map(tick => {
                    const box = tick.getBoundingClientRect();
                    return [Number(tick.dataset.value), i ? box.y + box.height / 2 : box.x + box.width / 2] });
                return a[1] + (point[i] - a[0]) * (b[1] - a[1]) / (b[0] - a[0]) })""",
            [float(x), float(y)],
        )

    def colour_at(self, x, y):
        """The strongest colour that the marks have within a pixel or two of a point of the plane."""
        return self.page.evaluate(
            """([x, y]) => { const canvas = document.querySelector('.nk-marks');
                const box = canvas.getBoundingClientRect(), k = canvas.width / box.width;
                const data = canvas.getContext('2d').getImageData((x - box.x) * k - 2, (y - box.y) * k - 2, 5, 5).data;
                const best = [...Array(25).keys()].reduce((a, b) => data[4 * b + 3] > data[4 * a + 3] ? b : a);
                return [...data.slice(4 * best, 4 * best + 4)] }""",
            self.pixel(x, y),
        )

    def drag(self, start, end, release=True):
        self.page.mouse.move(*self.pixel(*start))
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(*end), steps=4)
        if release:
            self.page.mouse.up()
        return self.settle()

    def click(self, x, y):
        self.page.mouse.click(*self.pixel(x, y))
        return self.settle()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()
        return self.settle()

    def follow(self, name):
        self.page.get_by_role("link", name=name).first.click()
        return self.settle()

    def slider(self, name):
        return self.page.get_by_role("slider", name=name).first

    def risk(self, card="svm"):
        return self.page.locator(f".nk-card[data-id={card}] strong").inner_text()

    @property
    def link(self):
        return dict(parse_qsl(urlsplit(self.page.url).query))

    @property
    def notices(self):
        return self.page.locator(".nk-notice").all_inner_texts()


@pytest.fixture(scope="session")
def browser():
    if not harness.CHROMIUM and not os.environ.get("CI"):
        pytest.skip("Chromium is not on PATH")
    with harness.chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def server(browser):
    with harness.serve() as running:
        yield running


def blank_tab(browser, phone=False, **options):
    context = browser.new_context(viewport=PHONE if phone else DESK, has_touch=phone, is_mobile=phone, **options)
    context.set_default_timeout(30_000)
    return Tab(context.new_page())


@pytest.fixture
def new_tab(browser):
    """A blank tab. A test fails if its script raises an error."""
    tabs = []

    def open_tab(**options):
        tabs.append(blank_tab(browser, **options))
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.page.context.close()
    assert not [error for tab in tabs for error in tab.errors]


@pytest.fixture
def visit(new_tab, server):
    """Loads the app in a browser of its own. That takes seconds, so `show` is the one to prefer."""

    def open_page(address="", url=None, **options):
        tab = new_tab(**options)
        tab.page.goto(f"{url or server.url}/{address}")
        return tab.settle()

    return open_page


@pytest.fixture(scope="session")
def shared_tabs():
    """A desk's and a phone's, by whether it is a phone. They end with the browser."""
    return {}


@pytest.fixture
def show(browser, server, shared_tabs, request):
    """Turns a tab that tests share to an address. But for `calls`, a test must not alter its scripts or styles."""
    failures = request.session.testsfailed

    def open_page(address="", phone=False):
        if phone not in shared_tabs:
            shared_tabs[phone] = blank_tab(browser, phone)
            shared_tabs[phone].page.goto(f"{server.url}/task")
            shared_tabs[phone].settle()
        tab = shared_tabs[phone]
        tab.page.set_viewport_size(PHONE if phone else DESK)
        tab.page.emulate_media(color_scheme="light")
        tab.page.mouse.move(0, 0)
        return tab.turn_to(address).settle()

    yield open_page
    errors = [error for tab in shared_tabs.values() for error in tab.errors]
    if errors or request.session.testsfailed > failures:  # a button may have been left down
        while shared_tabs:
            shared_tabs.popitem()[1].page.context.close()
    for tab in shared_tabs.values():
        tab.page.evaluate(START_AFRESH)
    assert not errors
