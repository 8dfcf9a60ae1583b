"""Firefox and WebKit, through WebDriver. `.ci/integration` installs them, and gives WebKit a display."""

import io
import os
import shutil
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest
from PIL import Image, ImageColor
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from benchmarks import harness

PATIENCE_SECONDS = 60
QUIET_FIREFOX = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.update.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disablePrefetch": True,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
}
# WebDriver runs no script before a page's own. An error in loading shows as a page that never settles.
COLLECT_ERRORS = """window.errors = [];
    addEventListener('error', event => errors.push(event.message));
    addEventListener('unhandledrejection', event => errors.push(String(event.reason)))"""
FRAME = """window.messages = [];
    addEventListener('message', event => messages.push(event.data));
    const frame = document.createElement('iframe');
    frame.sandbox = 'allow-downloads allow-forms allow-modals allow-popups allow-same-origin allow-scripts';
    frame.style = `position: fixed; inset: 0; width: ${arguments[1]}; height: ${arguments[2]}; border: 0`;
    frame.src = arguments[0];
    document.body.replaceChildren(frame)"""

PIXEL = """const { box, area } = document.querySelector('.nk').player.panels[0], corner = box.getBoundingClientRect();
    return [corner.x + area.x(arguments[0]), corner.y + area.y(arguments[1])]"""
COLOUR = """const marks = document.querySelector('.nk-marks'), corner = marks.getBoundingClientRect();
    const [x, y] = [arguments[0] - corner.x, arguments[1] - corner.y].map(place => place * devicePixelRatio);
    return [...marks.getContext('2d').getImageData(x, y, 1, 1).data]"""


class Tab:
    """A browser's window, or a frame in it, read by the coordinates and numbers that it shows."""

    def __init__(self, driver):
        self.driver = driver
        self.run = driver.execute_script

    def wait(self, condition):
        return WebDriverWait(self.driver, PATIENCE_SECONDS, poll_frequency=0.05).until(lambda _: condition())

    def open(self, url):
        self.driver.get(url)
        self.run(COLLECT_ERRORS)
        return self.settle()

    def open_in_frame(self, root, address, size=("100%", "100%")):
        """As Community Cloud does: a page of the app's own origin holds it, and hears its messages."""
        self.driver.get(f"{root}/_stcore/health")
        self.run(FRAME, f"{root}/{address}", *size)
        self.driver.switch_to.frame(0)
        self.wait(lambda: self.find_all(".nk"))
        self.run(COLLECT_ERRORS)
        return self.settle()

    def shows(self, text):
        self.wait(lambda: text in self.find(".nk").text)
        return self.settle()

    def command(self, name):
        """Press a button of the room's strip, once that takes clicks again."""
        self.wait(lambda: self.run("return !document.querySelector('.nk-room > .nk-row').getAnimations().length"))
        return self.press(name)

    def has_marks_of(self, colour):
        """Whether the plot has this colour on the screen, and not only in its canvas."""
        pixels = np.asarray(Image.open(io.BytesIO(self.find(".nk-plot").screenshot_as_png)).convert("RGB"), dtype=int)
        return (np.abs(pixels - ImageColor.getrgb(colour)).max(-1) < 12).sum() > 100

    def settle(self):
        """Wait until every gesture is answered, and the address is written."""
        self.driver.execute_async_script("requestAnimationFrame(() => setTimeout(arguments[0]))")
        is_idle = (
            "const root = document.querySelector('.nk[data-idle]'); return root && !root.player.host.address.waiting"
        )
        self.wait(lambda: self.run(is_idle))
        assert not self.run("return window.errors")
        return self

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def find_all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def box(self, element):
        return self.run("return arguments[0].getBoundingClientRect().toJSON()", element)

    def pixel(self, x, y):
        """Where a point of the plane is on screen."""
        return self.run(PIXEL, float(x), float(y))

    def colour_at(self, x, y):
        return self.run(COLOUR, *self.pixel(x, y))

    def mouse(self, *moves):
        """Each move is a pixel to go to, "down" or "up"."""
        actions = ActionBuilder(self.driver, duration=0)
        for move in moves:
            if move == "down":
                actions.pointer_action.pointer_down()
            elif move == "up":
                actions.pointer_action.pointer_up()
            else:
                actions.pointer_action.move_to_location(round(move[0]), round(move[1]))
        actions.perform()
        return self.settle()

    def click(self, x, y):
        return self.mouse(self.pixel(x, y), "down", "up")

    def drag(self, start, end):
        return self.mouse(self.pixel(*start), "down", self.pixel(*end), "up")

    def press(self, name):
        """Click the button or the link whose text starts so, or whose label this is."""
        named = f"//*[self::button or self::a][starts-with(., '{name}') or @aria-label='{name}']"
        self.driver.find_element(By.XPATH, named).click()
        return self.settle()

    def type(self, selector, *keys):
        self.find(selector).send_keys(*keys)
        return self.settle()

    def back(self):
        before = self.url
        self.run("history.back()")
        self.wait(lambda: self.url != before)
        return self.settle()

    def risk(self, card="svm"):
        return self.find(f".nk-card[data-id={card}] strong").get_property("textContent")

    @property
    def url(self):
        return self.run("return location.href")

    @property
    def link(self):
        return dict(parse_qsl(urlsplit(self.url).query))


def program(name):
    """Given no path, Selenium would download a driver and report its use."""
    return shutil.which(name) or pytest.fail(f"{name} is not on PATH: run .ci/integration")


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("--headless")
    options.preferences.update(QUIET_FIREFOX)
    environment = os.environ | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}  # or the settings' server is not overridden
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"), env=environment))


def webkit():
    """Its MiniBrowser has no telemetry or updates to turn off."""
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), webdriver.WebKitGTKService(program("WebKitWebDriver")))


@pytest.fixture(scope="session")
def drivers():
    with firefox() as first, webkit() as second:
        for launched in first, second:
            launched.set_window_size(1366, 900)
        yield {"firefox": first, "webkit": second}


@pytest.fixture(params=["firefox", "webkit"])
def driver(drivers, request):
    return drivers[request.param]


@pytest.fixture(scope="session")
def server():
    with harness.serve() as running:
        yield running


@pytest.fixture(scope="session")
def cloud():
    """The address of the app's root, under the path at which Community Cloud serves it."""
    with harness.serve([*harness.streamlit_command(), "--server.baseUrlPath=~/+"]) as running:
        yield f"{running.url}/~/+"


@pytest.fixture
def other_tab(drivers, driver):
    """In the browser that `tab` is not."""
    (other,) = [one for one in drivers.values() if one is not driver]
    yield Tab(other)
    other.switch_to.default_content()


@pytest.fixture
def tab(driver, tmp_path):
    """Each test leaves a screenshot in its temporary folder."""
    yield Tab(driver)
    driver.switch_to.default_content()
    driver.save_screenshot(tmp_path / "screenshot.png")
    ActionBuilder(driver).clear_actions()


@pytest.fixture
def visit(tab, server):
    return lambda address="": tab.open(f"{server.url}/{address}")
