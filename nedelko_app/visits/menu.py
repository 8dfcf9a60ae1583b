"""Every page, in the order of the menu. A page's name is its address, which links keep for years."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from nedelko_core.words import _

from ..course.contents import COURSE, LESSONS, numbered_titles, title_of

if TYPE_CHECKING:
    from ..ui.page import Page

HOME = "explorer"
# Each of these is a folder of tools/, whose page.py has a PAGE.
TOOLS = {
    "start": _("Start here"),
    "explorer": _("Explorer"),
    "experiment": _("The experiment"),
    "data": _("Your data"),
    "build": _("Build a distribution"),
    "reference": _("Reference models"),
    "lecture": _("My lecture"),
    "homework": _("Homework"),
    "revise": _("Revise"),
    "glossary": _("Glossary"),
    "task": _("A task in the app"),
}
OWN_PACKAGES = {"lecture": "lecture.page"}  # it stands on the other pages, so it is not among them
IN_THE_BAR = ("explorer", "experiment")
AFTER_THE_LESSONS = ("revise", "glossary")
UNLISTED = ("task",)  # only a handout's link leads there
NAMES = (*TOOLS, *LESSONS)


@dataclass(frozen=True)
class Entry:
    """A page, or with `entries` a list of them."""

    label: str
    page: str = ""
    entries: Sequence["Entry"] = ()


def page_named(name: str) -> "Page":
    """Pages are imported when they are first opened, so that the first plot waits for one alone."""
    module = f"course.{name}.lesson" if name in LESSONS else OWN_PACKAGES.get(name, f"tools.{name}.page")
    return import_module(f"..{module}", __package__).PAGE


def title(name: str, language: str) -> str:
    return title_of(name, language) if name in LESSONS else TOOLS[name]


@cache
def menu(language: str) -> tuple[Entry, ...]:
    labels = TOOLS | numbered_titles(language)

    def entry(name: str) -> Entry:
        return Entry(labels[name], name)

    parts = [Entry(label, entries=[entry(name) for name in names]) for label, names in COURSE]
    parts.append(Entry(_("To revise from"), entries=[entry(name) for name in AFTER_THE_LESSONS]))
    others = [entry(name) for name in TOOLS if name not in ("start", *IN_THE_BAR, *AFTER_THE_LESSONS, *UNLISTED)]
    return entry("start"), Entry(_("Lessons"), entries=parts), *map(entry, IN_THE_BAR), Entry(_("More"), entries=others)
