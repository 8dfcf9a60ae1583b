"""The course as static files. A page is small, and loads each step's sheets when the step is opened."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from urllib.parse import quote, urlsplit

from nedelko_core.formats.links import FOREIGN_KEYS
from nedelko_core.text import listed
from nedelko_core.words import LANGUAGES

from ..course.contents import LESSONS
from ..course.outline import outline
from ..course.released_links import NUMBERED_STEPS
from ..course.steps import PLAY
from ..visits import menu
from ..visits.visit import Visit
from . import documents, handout
from .finishing import Finisher
from .recording import Budget, Recorder
from .standalone import Surroundings, notes_page, outward
from .work import Work, part

FILES = "nedelko-files"  # the folder of all that is not a page
FIRST = "start"
GLOSSARY = "glossary"
STEP_BUDGET = Budget(sheets=256, size=5_000_000)

Files = dict[PurePosixPath, str]


@dataclass(frozen=True)
class RecordedPage:
    files: Files
    tasks: Sequence[str]  # the steps whose task can be solved here


def surroundings(app: str = "", lessons: Sequence[str] = LESSONS) -> Surroundings:
    """A site of these lessons, in the course's order."""
    if unknown := [name for name in lessons if name not in LESSONS]:
        raise ValueError(f"there is no lesson “{listed(unknown)}”: the lessons are {listed(LESSONS, len(LESSONS))}")
    if app:
        address = urlsplit(app)
        if address.scheme not in ("http", "https") or not address.hostname or address.query or address.fragment:
            raise ValueError(f"the app's address must be like https://example.org/, with no query, and not {app}")
        app = quote(app.rstrip("/"), safe="%/:[]@~+") + "/"
    steps = {name: names for name, names in outline(with_practice=False).items() if name in lessons}
    return Surroundings({FIRST: ["page"], **steps, GLOSSARY: ["page"]}, app, is_site=True)


def shared_files(around: Surroundings) -> Files:
    """All that needs no solving."""
    mark = f"/* {documents.MARK} */\n"
    index = documents.filled("index.html", "en", menu.title(FIRST, "en"), languages=LANGUAGES, first=FIRST)
    files = {
        PurePosixPath("index.html"): index,
        PurePosixPath(FILES, "player.js"): mark + documents.script(),
        PurePosixPath(FILES, "player.css"): mark + documents.style(),
    }
    lessons = {name: names for name, names in around.pages.items() if name in LESSONS}
    for language in LANGUAGES:
        entries = list(_entries(menu.menu(language), around, language))
        for name, names in around.pages.items():
            steps = {"key": "step", "names": names, "numbered": NUMBERED_STEPS.get(name, names), "whole": PLAY}
            facts = {"steps": steps, "files": f"../{FILES}", "foreign": FOREIGN_KEYS}
            page = documents.page_text(name, language, entries, lessons, **facts)
            html = documents.filled("lesson.html", language, menu.title(name, language), files=FILES, page=page)
            files[PurePosixPath(language, f"{name}.html")] = html
    return files


def sheets_path(name: str, step: str, language: str) -> PurePosixPath:
    return PurePosixPath(FILES, language, f"{name}-{step}.js")


def notes_path(name: str, language: str) -> PurePosixPath:
    return PurePosixPath(language, f"{notes_page(name)}.html")


def recorded_paths(name: str, around: Surroundings) -> list[PurePosixPath]:
    """Those of `recorded_page`."""
    sheets = [sheets_path(name, step, language) for step in around.pages[name] for language in LANGUAGES]
    return sheets + [notes_path(name, language) for language in LANGUAGES if name in LESSONS]


def recorded_page(name: str, around: Surroundings) -> Work[RecordedPage]:
    """A page's steps and a lesson's notes, in every language."""
    steps = around.pages[name]
    # A page that has long work is slow in the rest too.
    budget = replace(STEP_BUDGET, sheets=STEP_BUDGET.sheets // 2) if menu.page_named(name).refine else STEP_BUDGET
    finisher = Finisher()
    files = {}
    tasks = []
    for done, step in enumerate(steps):
        start = Visit(name, {"step": step} if name in LESSONS else {})
        recorder = Recorder(start, budget, finisher, None if name in LESSONS else (), list(LANGUAGES), around)
        recording = yield from part(recorder.record(), done, 1, len(steps))
        if recording.can_be_solved:
            tasks.append(step)
        for language, text in recording.texts.items():
            script = f'/* {documents.MARK} */\ndocument.currentScript.recording = "{text}";\n'
            files[sheets_path(name, step, language)] = script
    if name in LESSONS:
        for language in LANGUAGES:
            files[notes_path(name, language)] = yield from part(handout.notes(name, language, finisher), 1, 0, 1)
    return RecordedPage(files, tasks)


def _entries(entries: Sequence[menu.Entry], around: Surroundings, language: str) -> Iterator[menu.Entry]:
    for entry in entries:
        if entry.page in around.pages:
            yield entry
        elif entry.page and around.app:
            yield menu.Entry(outward(entry.label), around.in_app(entry.page, {}, language))
        elif inner := list(_entries(entry.entries, around, language)):
            yield replace(entry, entries=inner)
