"""One tab's place in a room: from the ticket that its browser keeps, to the visit that it gets."""

import hashlib
import secrets
import time
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, replace
from functools import partial
from typing import Any

from nedelko_core.formats.links import Link, only
from nedelko_core.words import _, reason

from ..visits.menu import HOME
from ..visits.visit import Visit
from . import records, rooms
from .entrance import JOIN, RESUME, START
from .lecturer import LecturerVisit
from .relieved import LEAD, RelievedVisit
from .room import Room
from .student import Seat, StudentVisit, WaitingVisit
from .visit import RoomVisit, Surroundings, without_room

IDENTITY_LETTERS = 16


@dataclass(frozen=True)
class Ticket:
    """The secret is the lecturer's key, or a student's own. It is never in a link."""

    code: str = ""
    secret: str = ""
    leads: bool = False
    turn: int = -1  # a student's last, and their answer in it, which a restarted room may lack
    answer: str = ""
    shift: int | None = None  # a lecturer's last: see `Room.shift`. With none, the tab asks for one


@dataclass(frozen=True)
class Papers:
    """What the browser sends with a request: see pages/host/membership.js."""

    ticket: Ticket  # this tab's
    kept_seat: Ticket  # the last that any tab of this browser had as a student
    kept_key: Ticket  # and as a lecturer
    version: int  # of the records that it has
    records: records.Records | None  # only when they are asked for

    @classmethod
    def of(cls, fields: Mapping[str, Any]) -> "Papers":
        ticket, seat, key = (Ticket(**fields.get(name) or {}) for name in ("ticket", "kept_seat", "kept_key"))
        return cls(ticket, seat, key, int(fields.get("version", 0)), fields.get("records"))


class RecordsWanted(Exception):
    """The lecturer's room is not on this server, and their browser must send it."""


class Attendance:
    def __init__(self, bell: Callable[[], None] = lambda: None) -> None:
        self._bell = bell
        self._is_rung = False
        self._door = rooms.Door()
        self._papers = Papers.of({})
        self._ticket = Ticket()
        self._shift: int | None = None
        self.refusals: list[str] = []

    @property
    def leads(self) -> bool:
        return self._ticket.leads

    def ring(self) -> None:
        """Once is enough, until the tab has asked again."""
        if not self._is_rung:
            self._is_rung = True
            self._bell()

    def arrive(self, name: str, link: Link, papers: Papers, surroundings: Surroundings) -> Visit:
        self._is_rung = False
        self._papers, self._ticket = papers, papers.ticket
        self._surroundings = replace(
            surroundings, visitor=replace(surroundings.visitor, kept_room=papers.kept_key.code)
        )
        self.refusals = []
        return self._visit(name, link, rooms.tidy(link.get("room", "")) or papers.ticket.code)

    def after(self, visit: Visit, key: str, value: Any) -> Visit:
        """The visit that a gesture leads to, which may be into a room or out of it."""
        link = visit.form.link
        closed_dialog = {name: text for name, text in link.items() if name != "dialog" and not name.startswith("room_")}
        if key == LEAD and isinstance(visit, RelievedVisit):
            return self._taking_lead(visit, self._ticket)
        if isinstance(visit, RoomVisit):
            if key == "room_close" and isinstance(visit, LecturerVisit):
                rooms.close(visit.code)
            elif key != "room_leave":
                return visit.after(key, value)
            return self._outside(visit.name, closed_dialog)
        if key == START:
            secret = secrets.token_urlsafe()
            return self._taking_lead(visit, Ticket(rooms.open_room(secret).code, secret, leads=True))
        if key == RESUME:
            return self._taking_lead(visit, self._papers.kept_key)
        if key == JOIN and (code := rooms.tidy(str(value or ""))):
            joined = self._visit(visit.name, closed_dialog, code)
            return joined if isinstance(joined, RoomVisit) else visit
        return visit.after(key, value)

    def papers(self, visit: Visit) -> dict[str, Any]:
        """What the browser must keep from now on."""
        ticket = self._ticket
        if isinstance(visit, LecturerVisit | RelievedVisit):
            changed, version = records.records_since(visit.room, self._papers.version)
            return {"ticket": asdict(ticket), "records": changed, "version": version}
        if isinstance(visit, StudentVisit):
            answer = visit.activity.answers.get(visit.seat.student.number, "") if visit.activity else ""
            ticket = replace(ticket, turn=visit.turn, answer=answer)
        closed = next(filter(rooms.was_closed, (self._papers.kept_key.code, self._papers.ticket.code)), "")
        return {"ticket": asdict(ticket) if ticket.code else None, "closed": closed}

    def _taking_lead(self, visit: Visit, key: Ticket) -> Visit:
        self._ticket, self._shift = replace(key, shift=None), None
        return self._visit(visit.name, visit.form.link, key.code)

    def _visit(self, name: str, link: Link, code: str) -> Visit:
        try:
            if code:
                # First, or a change of the room while this request is answered would go unheard.
                rooms.listen(self, code, leads=self._ticket.leads and code == self._ticket.code)
                return self._in_room(name, link, code)
        except ValueError as error:
            self.refusals.append(reason(error))
            rooms.listen(self, "", leads=False)
            if self._ticket.code not in ("", code):  # a wrong code costs nobody the room that they are in
                return self._visit(name, link, self._ticket.code)
        return self._outside(name, link)

    def _outside(self, name: str, link: Link) -> Visit:
        surroundings = self._surroundings
        if self._ticket.code:
            rooms.listen(self, "", leads=False)
            if not self._ticket.leads and surroundings.page_named(name).scene:  # the lecture stays with its lecturer
                name, link = HOME, only(link, ["lang"])
        self._ticket = Ticket()
        page = surroundings.page_named(name)
        return Visit(name, without_room(link), surroundings.visitor, surroundings.files, page)

    def _in_room(self, name: str, link: Link, code: str) -> RoomVisit:
        if rooms.was_closed(code):
            raise ValueError(_("The room {code} has been closed.", code=code))
        if self._ticket.leads and self._ticket.code == code:
            return self._as_lecturer(name, link)
        known = [ticket for ticket in (self._ticket, self._papers.kept_seat) if ticket.code == code]
        ticket = known[0] if known else Ticket(code, secrets.token_urlsafe())
        identity = hashlib.sha256(ticket.secret.encode()).hexdigest()[:IDENTITY_LETTERS]
        room = rooms.find(code)
        if not (room and identity in room.students):
            room = self._door.knock(code)
        if not room and not known:
            raise ValueError(_("There is no room {code}. Check the code on the projector.", code=code))
        if not room or not room.scene:
            self._ticket = ticket
            return WaitingVisit(name, link, self._surroundings, code)
        student = room.admit(identity)
        if student.removed:
            raise ValueError(_("The lecturer has removed you from the room."))
        if ticket.answer and room.activity and student.number not in room.activity.answers:
            room.take_answer(student, ticket.answer, ticket.turn)
        # A new tab starts from the lecturer's scene, but a reloaded one goes on from its address.
        turn = str(ticket.turn) if ticket is self._ticket else ""
        self._ticket = ticket
        return StudentVisit(name, {"turn": turn, **link}, self._surroundings, Seat(room, identity))

    def _as_lecturer(self, name: str, link: Link) -> RoomVisit:
        room = self._led_room()
        if self._shift is None:
            # A reloaded tab begins a new shift too, as it cannot be told from a copy of one that is still open.
            last = self._ticket.shift
            self._shift = room.begin_shift() if last is None or last >= room.shift else last
        self._ticket = replace(self._ticket, shift=self._shift)
        kind = LecturerVisit if self._shift >= room.shift else RelievedVisit
        return kind(name, link, self._surroundings, room)

    def _led_room(self) -> Room:
        ticket = self._ticket
        room = rooms.find(ticket.code)
        if not (room and rooms.is_key_of(room, ticket.secret)):
            # The same slow answer whether or not the room is open, or this would be a quick way to try codes.
            if rooms.code_of(ticket.secret) != ticket.code:
                raise ValueError(_("This browser does not have the key of the room {code}.", code=ticket.code))
            if self._papers.records is None:
                raise RecordsWanted
            room = rooms.open_room(ticket.secret, partial(records.restore, records=self._papers.records))
        room.last_led = time.monotonic()
        return room
