"""A visit from within a room: an ordinary page, with the room's strip over it and the room's commands."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from nedelko_core.formats.links import Link, query, without
from nedelko_core.words import _

from ..ui.blocks import Block, Text
from ..ui.controls import Control, Widget, control
from ..ui.form import File, Visitor
from ..ui.page import Page, one_by_one
from ..ui.screen import Screen
from ..visits.visit import Dialog, DialogChoices, RoomStrip, Sheet, Visit

ROOM_KEYS = ("room", "turn")  # no page reads them


@dataclass(frozen=True)
class Surroundings:
    """What a tab's session gives each of its visits."""

    visitor: Visitor
    files: Mapping[str, File]
    page_named: Callable[[str], Page]


class RoomVisit(Visit):
    def __init__(self, name: str, link: Link, surroundings: Surroundings, page: Page, code: str) -> None:
        super().__init__(name, without_room(link), surroundings.visitor, surroundings.files, page)
        self.surroundings = surroundings
        self.code = code

    @property
    def is_public(self) -> bool:
        return False

    def _read_choices(self) -> DialogChoices | None:
        """The dialog Room is this visit's own, and not the entrance."""
        return None if self.dialog == "room" else super()._read_choices()

    def note(self, sheet: Sheet, screen: Screen) -> None:
        """This sheet, of this screen, is now on the visitor's display, as a slider's frame may never be."""

    def framed(self, sheet: Sheet, strip: RoomStrip, controls: Sequence[Control], dialog: Sequence[Block]) -> Sheet:
        """With the room's own parts, and with an address that leads into the room."""
        room = {"room": self.code}
        return replace(
            sheet,
            link={**sheet.link, **room},
            address=query({**self.shown_link, **room}),
            carried={**sheet.carried, **room},
            controls=[*sheet.controls, *controls],
            dialog=Dialog("room", _("Room"), dialog) if self.dialog == "room" else sheet.dialog,
            room=strip,
        )

    @property
    def shown_link(self) -> Link:
        return self.public_link


def without_room(link: Link) -> Link:
    return without(link, ROOM_KEYS)


def command(name: str, kind: Widget, value: Any = None) -> Control:
    """A control whose gesture changes the room, and not the link. It may hold a name, so no cache keeps it."""
    return control.__wrapped__(f"room_{name}", kind, value, "inline", "")


def waiting_page(text: str) -> Page:
    return Page(
        "", lambda form: text, one_by_one(lambda text: Screen(above=[Text(text)])), title=lambda text: _("Room")
    )
