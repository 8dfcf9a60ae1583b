"""A lecturer's tab, after another of theirs has taken the lead. Two that led would undo each other's scenes."""

from nedelko_core.formats.links import Link
from nedelko_core.words import _

from ..ui.blocks import Field, Group, Text
from ..ui.controls import Button
from ..ui.screen import Screen
from ..visits.visit import RoomStrip, Sheet
from .room import Room
from .visit import RoomVisit, Surroundings, command

LEAD = "room_lead"
LEAD_BUTTON = Button(_("Lead from this tab"), primary=True)
RELIEVED = _("The students follow another of your tabs.")


class RelievedVisit(RoomVisit):
    def __init__(self, name: str, link: Link, surroundings: Surroundings, room: Room) -> None:
        self.room = room
        super().__init__(name, link, surroundings, surroundings.page_named(name), room.code)

    def another(self, link: Link) -> "RelievedVisit":
        return RelievedVisit(self.name, link, self.surroundings, self.room)

    def sheet(self, screen: Screen | None = None) -> Sheet:
        blocks = [Text(RELIEVED), Group([Field(LEAD)])]
        strip = RoomStrip(_("Room {code}", code=self.code), blocks)
        return self.framed(super().sheet(screen), strip, [command("lead", LEAD_BUTTON)], blocks)
