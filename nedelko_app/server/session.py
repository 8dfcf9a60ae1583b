"""One tab's side of the talk with a player. The player holds the link; a session holds the tab's jobs and uploads."""

import time
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal

from nedelko_core.formats.links import Link
from nedelko_core.pacing import OutOfMemory
from nedelko_core.words import _, reason

from ..course.contents import meanings
from ..course.outline import outline
from ..export.dialog import FRAMES
from ..player.phrases import PHRASES
from ..room.attendance import Attendance, Papers, RecordsWanted
from ..room.visit import RoomVisit, Surroundings
from ..ui.blocks import Download, Notice
from ..ui.form import File, Visitor
from ..ui.page import Page
from ..ui.screen import Screen
from ..visits.menu import menu, page_named
from ..visits.visit import Sheet, Visit
from .downloads import Downloads
from .frames import frames
from .jobs import Job, Jobs
from .uploads import Piece, Uploads

Reply = dict[str, Any]


@dataclass(frozen=True)
class Request:
    """What a player asks. With nothing but a page and a link, that is the sheet of that link."""

    page: str
    link: Link
    changes: Sequence[Mapping[str, Any]] = ()  # gestures to apply in turn, each a key and a value
    slider: str = ""  # in the place of the sheet, one for each of this slider's `stops`
    stops: Sequence[str] = ()
    refine: bool = False  # a fuller sheet, after some more work
    download: str = ""  # in the place of the sheet, this file of it, or the `progress` made toward that
    finished: bool = False  # whether the screen that offers the download is
    upload: Mapping[str, Any] | None = None  # the fields of a Piece
    room: Mapping[str, Any] | None = None  # the fields of a room's Papers
    knows: str = ""  # the language whose menu and phrases the player has


@dataclass
class Session:
    visitor: Visitor = field(default_factory=Visitor)
    files: dict[str, File] = field(default_factory=dict)
    attendance: Attendance = field(default_factory=Attendance)
    _jobs: Jobs = field(default_factory=Jobs)
    _worked_out: dict[str, Mapping[Hashable, Any]] = field(default_factory=dict)  # by page
    _uploads: Uploads = field(default_factory=Uploads)
    _downloads: Downloads = field(default_factory=Downloads)
    _unread: str = ""  # the key of a file whose first results are still to come

    @property
    def holds_much(self) -> bool:
        return bool(self.files or self._uploads.arriving or len(self._jobs))

    def answer(self, request: Request) -> Reply:
        """The reply, to be encoded in its "language". A request that is refused gets only its "refusals"."""
        start = time.thread_time()  # waiting for other visitors is no cost of this request
        refusals: list[Notice] = []
        reply: Reply = {"language": request.knows or self.visitor.language}
        try:
            visit = self._visit(request, refusals)
            reply["language"] = visit.language
            reply |= self._carry_out(request, visit)
            if request.room is not None:
                reply["room"] = self.attendance.papers(visit)
        except RecordsWanted:
            return {"wants_records": True}
        except (_Refusal, OutOfMemory) as refusal:
            if isinstance(refusal, OutOfMemory):
                self._drop_unread()
            refusals.append(Notice(reason(refusal), "error"))
        if request.knows != (language := reply["language"]):
            reply |= {"menu": menu(language), "phrases": PHRASES, "terms": meanings(language), "outline": outline()}
        return reply | {"refusals": refusals, "seconds": time.thread_time() - start}

    def _visit(self, request: Request, refusals: list[Notice]) -> Visit:
        surroundings = Surroundings(self.visitor, self.files, partial(_page_knowing, self._worked_out))
        visit = self.attendance.arrive(request.page, request.link, Papers.of(request.room or {}), surroundings)
        for change in request.changes:
            try:
                visit = self.attendance.after(visit, change["key"], change["value"])
            except ValueError as error:
                level: Literal["error", "warning"] = "error" if change["key"].startswith("room_") else "warning"
                refusals.append(Notice(reason(error), level))
        refusals += [Notice(refusal, "error") for refusal in self.attendance.refusals]
        return visit

    def _carry_out(self, request: Request, visit: Visit) -> Reply:
        if request.slider:
            known = frozenset(self._worked_out.get(visit.name, ()))
            return {"frames": frames(visit, request.slider, request.stops, known)}
        if request.download:
            return self._download(request, visit)
        if request.upload:
            return self._upload(Piece(**request.upload), visit)
        job = None
        if _has_jobs(visit):
            job = self._jobs.find_or_start(visit) if request.refine else self._jobs.find(visit)
        others_work = bool(job and request.refine and not job.advance())
        return {"sheet": _shown(visit, self._latest(visit, job) or visit.screen()), "others_work": others_work}

    def _drop_unread(self) -> None:
        """Or tables that all wait for room would leave none for any of them to be read in."""
        if self.files.pop(self._unread, None):
            self._jobs.forget_private()

    def _latest(self, visit: Visit, job: Job | None) -> Screen | None:
        screen = job.latest if job else None
        if job and job.private and job.finished:
            self._unread = ""
        if screen and screen.worked_out:
            self._worked_out[visit.name] = screen.worked_out
        return screen

    def _download(self, request: Request, visit: Visit) -> Reply:
        with _refusing():
            reply = self._downloads.advance(request, partial(self._offered, request, visit), visit.language)
        if "file" in reply:
            self.files.pop(FRAMES, None)  # an animation's, which are of no further use
        return reply

    def _offered(self, request: Request, visit: Visit) -> Download | None:
        """None while the results on the player's screen are worked out again, as they must be after a restart."""
        job = self._jobs.find(visit) if _has_jobs(visit) else None
        sheet = visit.sheet(self._latest(visit, job))
        if request.finished and sheet.screen.unfinished:
            self._jobs.find_or_start(visit).advance()
            return None
        return sheet.download(request.download)

    def _upload(self, piece: Piece, visit: Visit) -> Reply:
        """Take in one piece. After the last, the reply has the sheet that the whole file leads to."""
        with _refusing():
            file = self._uploads.take(piece, visit.form.controls)
        if not file:
            return {"progress": piece.start / piece.size}
        try:
            link = visit.form.changed(piece.key, file)
        except ValueError as error:
            raise _Refusal(_("The file cannot be opened: {problem}", problem=reason(error))) from None
        earlier = dict(self.files)
        self.files[piece.key] = file
        try:
            uploaded = visit.at(link)
            sheet = _shown(uploaded, uploaded.screen())
        except OutOfMemory:  # the tab keeps its earlier file
            self.files.clear()
            self.files.update(earlier)
            raise
        if visit.page.private and piece.key != FRAMES:
            self._jobs.forget_private()
            self._unread = piece.key if sheet.screen.unfinished else ""
        return {"sheet": sheet}


class _Refusal(Exception):
    """Something that cannot be done, for a reason that the visitor can mend."""


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise _Refusal(reason(error)) from None


def _has_jobs(visit: Visit) -> bool:
    """A quiz would hide all that long work finds."""
    return bool(visit.page.refine) and not visit.form.concealed


def _page_knowing(worked_out: Mapping[str, Mapping[Hashable, Any]], name: str) -> Page:
    page = page_named(name)
    return page.knowing(worked_out[name]) if page.knowing and name in worked_out else page


def _shown(visit: Visit, screen: Screen) -> Sheet:
    sheet = visit.sheet(screen)
    if isinstance(visit, RoomVisit):
        visit.note(sheet, screen)
    return sheet
