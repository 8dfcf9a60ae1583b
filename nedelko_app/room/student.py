"""A student's side of a room. While they are led, the server alone says what their page is."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from nedelko_core.formats.links import Link, Typed, without
from nedelko_core.words import _, composed

from ..ui.blocks import Block, Download, Field, Group, PageLink, Text
from ..ui.controls import Button
from ..ui.guide import GUESS_KEYS
from ..ui.legend import handle as handle_key
from ..ui.page import Page
from ..ui.screen import Screen
from ..visits.menu import HOME
from ..visits.visit import RoomStrip, Sheet, Visit
from .nicknames import nickname
from .room import LONGEST_NAME, Room, Student
from .task_count import SOLVED
from .visit import RoomVisit, Surroundings, command, waiting_page, without_room
from .vote import undecided

NAME = Typed(_("Your name, if you like"), _("Only the lecturer sees it."), longest=LONGEST_NAME)
LEAVE = Button(_("Leave the room"))
NOT_SHARED = _("The lecturer is on a page that is not shared. Look at the projector.")
NOT_OPEN = _("Waiting for the lecturer to open the room again.")
OWN_KEYS = ("lang", "dialog")


@dataclass(frozen=True)
class Seat:
    room: Room
    identity: str

    @property
    def student(self) -> Student:
        return self.room.students[self.identity]


class StudentVisit(RoomVisit):
    """The link's `turn` says in which of the room's turns it was made."""

    def __init__(self, name: str, link: Link, surroundings: Surroundings, seat: Seat) -> None:
        self.seat = seat
        room = seat.room
        self.turn, self.activity = room.turn, room.activity
        self.is_current = link.get("turn") == str(self.turn)
        self.is_exploring = room.exploring and not self.activity
        self.is_hands_on = self.is_exploring or bool(self.activity and self.activity.is_hands_on)
        name, link, page = self._placed(name, link, surroundings)
        super().__init__(name, link, surroundings, page, room.code)

    def _placed(self, name: str, link: Link, surroundings: Surroundings) -> tuple[str, Link, Page]:
        scene = self.seat.room.scene
        assert scene
        if self.is_exploring and self.is_current:
            return name, link, surroundings.page_named(name)
        if self.activity:
            scene = self.activity.students_scene(scene, self.seat.student.number)
        if not self.is_hands_on:
            if not scene.is_shared:
                return HOME, _own(link), waiting_page(NOT_SHARED)
            return scene.name, {**scene.whole_link, **_own(link)}, scene.page()
        start_name, start = scene.without(*GUESS_KEYS, "quiz", "revealed").opened()
        is_there = self.is_current and name == start_name and link.get("step") == start.get("step")
        kept = without(link if is_there else start, OWN_KEYS)
        return start_name, {**kept, **_own(link)}, surroundings.page_named(start_name)

    def another(self, link: Link) -> "StudentVisit":
        return StudentVisit(self.name, {**link, "turn": str(self.turn)}, self.surroundings, self.seat)

    def after(self, key: str, value: Any) -> Visit:
        room, activity = self.seat.room, self.activity
        if key == "room_name":
            room.rename(self.seat.identity, str(value or ""))
        elif key in OWN_KEYS or (self.is_current and self.is_hands_on):
            return self.at(self.form.changed(key, value))
        elif self.is_current and activity and key in activity.gestures and activity.stage == "open":
            room.take_answer(self.seat.student, activity.answer_after(self, key, value), self.turn)
            return self.at(self.form.link)
        return self

    def note(self, sheet: Sheet, screen: Screen) -> None:
        if self.activity and sheet.guide and sheet.guide.task and sheet.guide.task.solved:
            self.seat.room.take_answer(self.seat.student, SOLVED, self.turn)

    def sheet(self, screen: Screen | None = None) -> Sheet:
        sheet = super().sheet(screen)
        student, activity = self.seat.student, self.activity
        if not self.is_exploring:
            sheet = self._led(sheet)
        blocks: list[Block] = []
        if activity:
            sheet = activity.on_phone(sheet, student.number)
            blocks += activity.message(student.number, self.seat.room.present, self.language)
        strip = RoomStrip(
            self._title(), blocks, led=not self.is_exploring, listens=bool(activity and activity.is_hands_on)
        )
        controls = [command("name", NAME, student.name), command("leave", LEAVE)] if self.dialog == "room" else []
        dialog = [Text(self._title(), "heading"), Field("room_name"), Text(NAME.help, "caption"), Field("room_leave")]
        sheet = self.framed(sheet, strip, controls, dialog)
        return replace(sheet, link={**sheet.link, "turn": str(self.turn)})

    def _title(self) -> str:
        you = _("You are {nickname}", nickname=nickname(self.seat.student.number))
        if self.activity:
            return you
        doing = _("explore on your own") if self.is_exploring else _("following the lecturer")
        return composed("{you} · {doing}", you=you, doing=doing)

    def _led(self, sheet: Sheet) -> Sheet:
        """With no way to another page, and unless it is hands on, with nothing to move but the answer."""
        activity, screen, guide = self.activity, sheet.screen, sheet.guide
        screen = replace(
            screen, above=_staying(screen.above), aside=_staying(screen.aside), below=_staying(screen.below)
        )
        if guide:
            guide = replace(guide, steps=[], back=None, next=None, more=_staying(guide.more))
            if guide.prediction:
                guide = replace(guide, prediction=undecided(guide.prediction, but=sheet.link.get("guess", "")))
        sheet = replace(only_room_dialog(sheet), screen=screen, guide=guide, warnings=[], restricted=True)
        if self.is_hands_on:
            return sheet
        link = without(sheet.link, self.form.private.difference(OWN_KEYS))  # here those are the lecturer's
        gestures = activity.gestures if activity and activity.stage == "open" else ()
        handles = [handle for handle in screen.handles if handle.key in gestures]
        legend = [key for key in screen.legend if handles or key != handle_key(key.meaning)]
        controls = [control for control in sheet.controls if control.key in (*OWN_KEYS, *gestures)]
        lead = sheet.lead if guide and not sheet.concealed else ""  # any other speaks of controls
        screen = replace(screen, handles=handles, legend=legend)
        return replace(sheet, link=link, screen=screen, controls=controls, lead=lead, zoomable=False)


class WaitingVisit(RoomVisit):
    """A student's, while the room is not open. It keeps their page and link for when it is."""

    def __init__(self, name: str, link: Link, surroundings: Surroundings, code: str) -> None:
        self.kept = link
        super().__init__(name, _own(link), surroundings, waiting_page(NOT_OPEN), code)

    def another(self, link: Link) -> "WaitingVisit":
        kept = without(self.kept, OWN_KEYS)
        return WaitingVisit(self.name, {**kept, **link}, self.surroundings, self.code)

    @property
    def shown_link(self) -> Link:
        return Visit(self.name, without_room(self.kept)).public_link

    def sheet(self, screen: Screen | None = None) -> Sheet:
        sheet = replace(only_room_dialog(super().sheet(screen)), link=self.kept, restricted=True)
        way_out = [Field("room_leave")]  # in the strip too, for a class that is over
        strip = RoomStrip(_("Room {code}", code=self.code), [Group(way_out)], led=True)
        return self.framed(sheet, strip, [command("leave", LEAVE)], way_out)


def only_room_dialog(sheet: Sheet) -> Sheet:
    controls = [
        replace(control, options=[option for option in control.options if option.text == "room"])
        if control.key == "dialog"
        else control
        for control in sheet.controls
        if control.key != "present"
    ]
    return replace(sheet, controls=controls)


def _own(link: Link) -> Link:
    """The student's language, and the room's own dialog. Export would hand out a lecture with its answers."""
    return {key: text for key, text in link.items() if key == "lang" or (key, text) == ("dialog", "room")}


def _staying(blocks: Sequence[Block]) -> list[Block]:
    """Without links and files."""
    kept = [block for block in blocks if not isinstance(block, PageLink | Download)]
    return [replace(block, blocks=_staying(block.blocks)) if isinstance(block, Group) else block for block in kept]
