from copy import copy

import pytest

from nedelko_app.player.wire import encode
from nedelko_app.room import rooms
from nedelko_app.room.attendance import Attendance
from nedelko_app.server.session import Request, Session
from nedelko_app.ui.blocks import Progress, Text, flattened
from tests.export.conftest import decoded


class Browser:
    """A tab that keeps its papers as membership.js does, and asks again whenever its bell has rung."""

    def __init__(self, page="explorer", **link):
        self.ticket, self.records, self.version = None, {}, 0
        self.received = []  # all that the server has sent it, decoded
        self.connect()
        self.go(page, **link)

    def connect(self):
        self.is_rung = False
        self.session = Session(attendance=Attendance(lambda: setattr(self, "is_rung", True)))

    def duplicate(self):
        """As a browser's Duplicate does, which copies the tab's storage."""
        other = copy(self)
        other.records, other.received = dict(self.records), []
        other.connect()
        return other

    def ask(self, page, link, **fields):
        papers = {"ticket": self.ticket, "version": self.version}
        reply = self.session.answer(Request(page, link, room=papers, knows="en", **fields))
        if reply.get("wants_records"):
            reply = self.session.answer(Request(page, link, room=papers | {"records": self.records}, **fields))
        message = decoded(encode(reply, reply["language"]))
        self.received.append(message)
        if room := message.get("room"):
            self.ticket, self.version = room["ticket"], room.get("version", 0)
            self.records |= room.get("records", {})
        self.refusals = [notice.text for notice in reply["refusals"]]
        self.last = reply.get("sheet") or self.last
        return reply

    def go(self, page, **link):
        self.ask(page, {key: str(value) for key, value in link.items()})
        return self

    def set(self, key, value="pressed"):
        self.ask(self.last.page, self.last.link, changes=[{"key": key, "value": value}])
        return self

    def press(self, command):
        assert f"room_{command}" in self.controls
        return self.set(f"room_{command}")

    @property
    def sheet(self):
        if self.is_rung:
            self.is_rung = False
            self.ask(self.last.page, self.last.link)
        return self.last

    @property
    def controls(self):
        return {control.key: control for control in self.sheet.controls}

    @property
    def cards(self):
        return {card.id: card for card in self.sheet.screen.cards}

    def strip(self, kind=Text):
        return [block.text for block in flattened(self.sheet.room.blocks) if isinstance(block, kind)]

    def tally(self):
        return [int(count) for count in self.strip(Progress)]

    def download(self):
        link = self.last.link | {"dialog": "room"}
        return self.ask(self.last.page, link, download="answers").get("file")


@pytest.fixture
def restart(monkeypatch):
    """The server forgets everything, and the tabs connect again."""

    def forget(*browsers):
        for table in rooms._rooms, rooms._keys, rooms._closed, rooms._wrong_codes, rooms._listeners:
            table.clear()
        for browser in browsers:
            browser.connect()
            browser.is_rung = True

    forget()
    return forget


@pytest.fixture
def lecturer(restart):
    return Browser().set("dialog", "room").press("start").set("dialog", None)


@pytest.fixture
def join(lecturer):
    return lambda **link: Browser(room=lecturer.ticket["code"], **link)


@pytest.fixture
def stranger(restart):
    return Browser
