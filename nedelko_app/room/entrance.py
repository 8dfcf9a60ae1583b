"""The dialog Room, for a visitor who is in none. Its gestures are carried out by `Attendance`."""

from dataclasses import dataclass

from nedelko_core.formats.links import Typed
from nedelko_core.words import _

from ..ui.blocks import Block, Field, Group, Text
from ..ui.controls import Button
from ..ui.screen import Screen
from ..visits.visit import Visit

START, RESUME, JOIN = "room_start", "room_resume", "room_code"
ABOUT = _(
    "Students join from their phones, and follow your screen. You can then ask for a vote, a line, a sample each or a "
    "task. Nothing is written to the server's disk."
)


@dataclass(frozen=True)
class Entrance:
    @classmethod
    def read(cls, visit: Visit, is_open: bool) -> "Entrance":
        form, kept = visit.form, visit.visitor.kept_room
        form.button(START, Button(_("Start a room"), primary=not kept), {}, place="inline", show=is_open)
        resume = Button(_("Go back to your room {code}", code=kept), primary=True)
        form.button(RESUME, resume, {}, place="inline", show=is_open and bool(kept))
        form.offer(JOIN, Typed(_("The room's code"), longest=20), "", lambda code: {}, place="inline", show=is_open)
        return cls()

    def blocks(self, visit: Visit, screen: Screen) -> list[Block]:
        return [
            Group([Text(ABOUT), Group([Field(START), Field(RESUME)])], "box", _("For a lecturer")),
            Group([Field(JOIN), Text(_("Type it, and press Enter to join."), "caption")], "box", _("For a student")),
        ]
