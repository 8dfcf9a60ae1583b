import base64
from urllib.parse import parse_qsl

import pytest
from hypothesis import settings

from nedelko_app.player.wire import encode
from nedelko_app.server.frames import links_at, sheets_at
from nedelko_app.server.session import Request, Session
from nedelko_app.ui.blocks import flattened

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


class App:
    """A page as a player would drive it, with neither Streamlit nor a browser. All long work is run to its end."""

    def __init__(self, page="explorer", query="", **link):
        self.session = Session()
        self.go(page, dict(parse_qsl(query)) | {key: str(value) for key, value in link.items()})

    def go(self, page, link):
        """In the same tab, with its uploads."""
        self.page = page
        return self._take(self.session.answer(Request(page, link)))

    def _take(self, reply):
        self.warnings = [notice.text for notice in (*reply["refusals"], *reply["sheet"].warnings)]
        self.sheet = reply["sheet"]
        while self.sheet.screen.unfinished:
            self.sheet = self._ask(refine=True)["sheet"]
        assert encode({"sheet": self.sheet}, self.sheet.language)
        return self

    def _ask(self, **request):
        return self.session.answer(Request(self.page, self.sheet.link, **request))

    def set(self, key, value):
        """One gesture: a control's text, a list of options, a place, or an edit's fields."""
        value = value if value is None or isinstance(value, list | dict) else str(value)
        return self._take(self._ask(changes=[{"key": key, "value": value}]))

    def press(self, key):
        assert key in self.controls
        return self.set(key, "pressed")

    def upload(self, key, content, name="file"):
        piece = {"key": key, "name": name, "size": len(content), "start": 0, "data": base64.b64encode(content)}
        reply = self._ask(upload=piece)
        if "sheet" not in reply:
            raise ValueError(reply["refusals"][0].text)
        return self._take(reply)

    def download(self, download_id):
        """Its name, media_type and content."""
        while "progress" in (reply := self._ask(download=download_id, finished=True)):
            pass
        return reply["file"]

    def frames(self, key):
        """The sheet at each stop of a slider, by the stop's text."""
        stops = [option.text for option in self.controls[key].options]
        visit = self.session._visit(Request(self.page, self.sheet.link), [])
        return dict(zip(stops, sheets_at(visit, links_at(visit, key, stops)), strict=True))

    def follow(self, page_link):
        return App(page_link.page, **{**self.sheet.carried, **page_link.link})

    def reopened(self):
        return App(self.page, self.sheet.address)

    def blocks(self, kind):
        screen, dialog, guide = self.screen, self.sheet.dialog, self.sheet.guide
        blocks = [*screen.above, *screen.aside, *screen.below, *(dialog.blocks if dialog else ())]
        return [block for block in flattened([*blocks, *(guide.more if guide else ())]) if isinstance(block, kind)]

    @property
    def screen(self):
        return self.sheet.screen

    @property
    def cards(self):
        """By id. A card gives its figures by their ids, as in cards["svm"]["risk"]."""
        return {card.id: card for card in self.screen.cards}

    @property
    def controls(self):
        return {control.key: control for control in self.sheet.controls}

    @property
    def link(self):
        """The address's keys."""
        return dict(parse_qsl(self.sheet.address, keep_blank_values=True))


@pytest.fixture
def app():
    return App
