"""The lecturer's side of a room. Their screen is the projector, so nothing on it may give any power."""

from dataclasses import replace
from typing import Any

from nedelko_core.formats.links import Link, Switch, only, without
from nedelko_core.formats.spreadsheet import CSV_MEDIA_TYPE
from nedelko_core.parameters import Choice
from nedelko_core.words import _, composed, counted

from ..ui.blocks import Block, Code, Download, Field, Group, Table, Text
from ..ui.controls import Button, Control
from ..ui.guide import GUESS_KEYS
from ..ui.screen import Screen
from ..visits.share import qr_code
from ..visits.visit import RoomStrip, Sheet, Visit
from .activity import Activity, Stage
from .answers import answers_csv
from .line_contest import LineContest
from .nicknames import nickname
from .room import Room
from .sample_each import SampleEach
from .scene import Scene, links_of, place_of
from .task_count import TaskCount
from .visit import RoomVisit, Surroundings, command
from .vote import Vote

BUTTONS = {
    "vote": Button(_("Take a vote"), _("On this step's prediction."), primary=True),
    "task": Button(_("Set the task"), _("Students get this step's controls."), primary=True),
    "line": Button(LineContest.label, _("Everyone draws a line through this sample.")),
    "samples": Button(SampleEach.label, _("Every student gets a sample of their own.")),
    "explore": Button(_("Let them explore")),
    "call_back": Button(_("Call them back"), primary=True),
    "tally": Button(_("Show the tally"), primary=True),
    "again": Button(_("Vote again")),
    "reveal": Button(_("Reveal")),
    "end": Button(_("Done")),
}
STAGE_AFTER: dict[str, Stage] = {"tally": "tallied", "again": "open", "reveal": "revealed"}
LOCK = Switch(_("Let no one else join"))
PICKED = Choice(_("Student"), "", {})
REMOVE = Button(_("Remove from the room"))
CLOSE = Button(_("Delete the answers and close"))
CLOSING = _("Closing the room deletes its answers, so download them first.")
VIEWING_KEYS = ("lang", "present")


class LecturerVisit(RoomVisit):
    def __init__(self, name: str, link: Link, surroundings: Surroundings, room: Room) -> None:
        self.room = room
        self.students = room.present
        page = surroundings.page_named(name)
        if (activity := room.activity) and activity.scene.name == name:
            link, page = activity.projected(link, page, self.students)
        super().__init__(name, link, surroundings, page, room.code)
        if activity and not room.scene:  # it was restored, and no record holds a lecture's text
            activity.scene = replace(activity.scene, private_link=links_of(self)[1])
        picked = replace(PICKED, options={"0": "…"} | {str(number): nickname(number) for number in self.students})
        look: dict[str, Any] = {"private": True, "place": "inline", "menu": True, "show": self.dialog == "room"}
        self.picked = int(self.form.control("room_student", picked, "0", **look))

    def another(self, link: Link) -> "LecturerVisit":
        return LecturerVisit(self.name, link, self.surroundings, self.room)

    def screen(self) -> Screen:
        """Every answer makes the lecturer's tab ask again, mostly for the screen that it has."""
        scene = self.room.scene
        if scene and scene.screen and scene.is_finished and (scene.name, scene.state) == (self.name, self.state):
            return scene.screen
        return super().screen()

    def note(self, sheet: Sheet, screen: Screen) -> None:
        self.room.show(Scene.of(self, sheet, screen))

    def after(self, key: str, value: Any) -> Visit:
        """A command that is no longer on offer does nothing, so one that arrives twice acts once."""
        name = key.removeprefix("room_")
        if key == "guess" and isinstance(self.room.activity, Vote):
            return self
        if key == "room_lock":
            self.room.lock(value == "1")
        elif key == "room_remove":
            self.room.remove(self.picked)
        elif key != name and name in BUTTONS:
            return self._commanded(name)
        else:
            return self.at(self.form.changed(key, value))
        return self.at(self.form.link)

    def _commanded(self, name: str) -> Visit:
        screen = self.screen()
        sheet = super().sheet(screen)
        self.note(sheet, screen)
        if name not in self._commands(sheet):
            return self
        if name in ("line", "samples", "vote", "task"):
            return self._ask(name, sheet)
        if name == "end":
            return self._end()
        if name in STAGE_AFTER:
            self.room.set_stage(STAGE_AFTER[name])
        else:
            self.room.let_explore(name == "explore")
        revealed = {"revealed": "1"} if name == "reveal" and self.form.quiz else {}
        return self.at(self.form.link | revealed)

    def _end(self) -> Visit:
        """An activity that left a slide for the Explorer leads back to it."""
        activity = self.room.activity
        assert activity
        self.room.set_stage("ended")
        if activity.origin:
            return self._sent_to(activity.origin.name, activity.origin.whole_link)
        return self.at(without(self.form.link, activity.own_keys))

    def _sent_to(self, name: str, link: Link) -> Visit:
        return LecturerVisit(name, {**link, **only(self.form.link, VIEWING_KEYS)}, self.surroundings, self.room)

    def _ask(self, kind: str, sheet: Sheet) -> Visit:
        scene = self.room.scene
        assert scene
        if sheet.guide and kind in ("vote", "task"):
            heading = str(sheet.guide.heading)
            self.room.begin(Vote.on(scene, heading) if kind == "vote" else TaskCount(heading, scene))
            return self.at(without(self.form.link, GUESS_KEYS))
        _name, link = scene.opened()
        activity = LineContest.at(link) if kind == "line" else SampleEach.at(link)
        activity.origin = scene if scene.name != "explorer" else None
        self.room.begin(activity)
        return self._sent_to("explorer", activity.scene.link)

    def sheet(self, screen: Screen | None = None) -> Sheet:
        sheet = super().sheet(screen)
        activity = self._activity_on(sheet)
        buttons = [command(name, BUTTONS[name]) for name in self._commands(sheet)]
        blocks: list[Block] = []
        if activity:
            blocks += activity.report(self.students, self.language)
            sheet = activity.on_projector(sheet, self.students)
        blocks.append(Group([Field(button.key) for button in buttons]))
        is_open = self.dialog == "room"
        controls = [*buttons, *(self._dialog_controls() if is_open else ())]
        return self.framed(
            sheet, RoomStrip(self._title(), blocks, listens=True), controls, self._dialog_blocks() if is_open else ()
        )

    def _activity_on(self, sheet: Sheet) -> Activity | None:
        activity = self.room.activity
        return activity if activity and activity.scene.place == place_of(sheet) else None

    def _commands(self, sheet: Sheet) -> list[str]:
        if activity := self._activity_on(sheet):
            return [*activity.next_steps(), "end"]
        scene = self.page.scene(self.state, self.form) if self.page.scene else (self.name, {})
        offered = {
            "vote": sheet.guide and sheet.guide.prediction,
            "task": sheet.guide and sheet.guide.task,
            "line": scene and scene[0] == "explorer",
            "samples": scene and scene[0] == "explorer",
            "call_back": self.room.exploring,
            "explore": not self.room.exploring,
        }
        return [name for name, is_offered in offered.items() if is_offered]

    def _title(self) -> str:
        return composed("{room} · {size}", room=_("Room {code}", code=self.code), size=self._size())

    def _size(self) -> str:
        return counted("{count} student", "{count} students", len(self.students))

    def _dialog_controls(self) -> list[Control]:
        remove = replace(REMOVE, enabled=bool(self.picked))
        return [command("lock", LOCK, self.room.locked), command("remove", remove), command("close", CLOSE)]

    def _dialog_blocks(self) -> list[Block]:
        address = f"{self.visitor.root}?room={self.code}"
        blocks: list[Block] = [
            Text(self._size(), "caption"),
            Text(self.code, "heading"),
            qr_code(address),
            Code(address),
        ]
        if self.visitor.remark:
            blocks.append(Text(self.visitor.remark, "caption"))
        students: list[Block] = [Group([Field("room_student", labelled=False), Field("room_remove")])]
        if not self.form.present:
            students.append(Group([self._names()], "fold", _("The names that they typed: not for the projector")))
        filename = f"room-{self.code}.csv"
        answers = Download("answers", _("Answers as CSV"), filename, CSV_MEDIA_TYPE, self._csv, worded=True)
        closing = Group([Text(CLOSING), Group([Field("room_close")])], "fold", _("Close the room"))
        return [*blocks, Group([answers, Field("room_lock")]), Group(students, "fold", _("Students")), closing]

    def _names(self) -> Table:
        named = [student for student in list(self.room.students.values()) if student.name and not student.removed]
        return Table([_("Nickname"), _("Name")], [[nickname(student.number), student.name] for student in named])

    def _csv(self, language: str) -> bytes:
        return answers_csv(self.room, language)
