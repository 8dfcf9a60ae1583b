"""A sheet as a copy with no Python shows it. What would not work there is taken out, or leads to the live app."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, is_dataclass, replace
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from nedelko_core.figures import layers
from nedelko_core.figures.plot import Plot, Region
from nedelko_core.formats.links import Link, query, without
from nedelko_core.words import _, composed, joined, translate

from ..course.contents import LESSONS
from ..ui import legend, markup
from ..ui.blocks import Block, Download, Group, Markdown, Notice, PageLink, Text
from ..ui.controls import Button, Control
from ..ui.guide import GUESS_KEYS, Guide
from ..ui.screen import Screen
from ..visits import menu
from ..visits.share import OWN_WORK
from ..visits.visit import MOST_HOVERED, Sheet, Visit
from . import summary
from .grid import Cell, offered

CODE_OR_LINK = re.compile(rf"{markup.CODE}|\[(?P<words>[^\[\]]*)\]\((?P<address>/[^)\s]*)\)", re.MULTILINE)
PASSING_KEYS = ("dialog", "revealed", "present", *GUESS_KEYS)
NOTES = _("This lesson as notes, to print")
RING = 20  # pixels across
UNFINISHED = _("This was saved before its work was finished, so its numbers are not final.")
NO_DRAGGING = _("Dragging and clicking on the plot work only in the live app, and not in this copy.")


@dataclass(frozen=True)
class Surroundings:
    """Where a copy's links can lead."""

    pages: Mapping[str, Sequence[str]] = field(default_factory=dict)  # those of the same site, each with its steps
    app: str = ""  # the live app's address, with its last slash
    step_key: str = "step"
    is_site: bool = False  # whether it has every language, and leads on from each page to the next

    def holds(self, page: str, link: Link) -> bool:
        if page not in self.pages or not link.keys() <= {self.step_key}:
            return False
        return not link or link[self.step_key] in self.pages[page]

    def in_app(self, page: str, link: Link, language: str) -> str:
        """The whole address, if the app's is known."""
        if not self.app:
            return ""
        path = "" if page == menu.HOME else page
        return f"{self.app}{path}?{query({**link, 'lang': language})}"


def relinked(markdown: str, rewrite: Callable[[str, str], str]) -> str:
    """With each link from the app's root rewritten, from its words and its address. Code stays as it is."""
    return CODE_OR_LINK.sub(lambda one: rewrite(one["words"], one["address"]) if one["address"] else one[0], markdown)


def notes_page(lesson: str) -> str:
    return f"{lesson}-notes"


def outward(label: str) -> str:
    return composed("{label} ↗", label=label)


def copy_of(visit: Visit, quiz: bool = False) -> Visit:
    """Where a copy starts. A quiz stays a quiz, with no line of one's own: nobody could move it before it is scored."""
    link = without(visit.form.link, PASSING_KEYS)
    if quiz or visit.form.quiz:
        link = without(link, (*OWN_WORK, "yours")) | {"quiz": "1"}
    return visit.at(link)


def standalone(visit: Visit, screen: Screen, cell: Cell, buttons: Mapping[str, bool], around: Surroundings) -> Sheet:
    """`buttons` holds those that the copy has, and whether each works in this cell."""
    sheet = visit.sheet(screen)
    cleaner = _Cleaner(around, sheet.language)
    screen = without_handles(sheet.screen, visit)
    notes = _notes(visit, sheet, cell, around)
    settings = summary.settings(visit, apart_from=cell.options)
    keys = list(screen.legend)
    # Under a private page's picture stand a visitor's own rows, with names and columns that were never fitted.
    below = [] if visit.page.private else cleaner.clean(screen.below)
    if settings and screen.plots:
        keys.append(legend.remark(settings))
    elif settings:
        below.append(Text(settings, "caption"))
    guide = sheet.guide and cleaner.guide(sheet.guide, notes)
    screen = replace(
        screen,
        plots=[cleaner.plot(plot) for plot in screen.plots],
        legend=keys,
        notices=[*screen.notices, Notice(UNFINISHED, "warning")] if screen.unfinished else screen.notices,
        above=cleaner.clean(screen.above),
        aside=cleaner.clean(screen.aside),
        below=below if guide else [*below, *notes],
        unfinished=False,
    )
    controls = _controls(sheet.controls, cell, buttons, has_languages=around.is_site)
    keeps_lead = sheet.guide or sheet.concealed or around.is_site  # a tool's own speaks of controls that are gone
    return replace(
        sheet,
        lead=sheet.lead if keeps_lead else "",
        link={},
        address="",
        carried={},
        controls=controls,
        warnings=(),
        screen=screen,
        guide=guide,
        zoomable=False,
    )


def without_handles(screen: Screen, visit: Visit) -> Screen:
    """The keys that ask for a drag go too. A lesson's words speak of its handles, so there they stay as plain rings."""
    if not screen.handles:
        return screen
    first, *others = screen.plots
    if visit.page.guide:
        rings = [layers.dots([one.at[0]], [one.at[1]], one.colour, "circle-open", RING) for one in screen.handles]
        first = replace(first, marks=[*first.marks, *rings])
    keys = [key for key in screen.legend if key != legend.handle(key.meaning)]
    return replace(screen, plots=[first, *others], legend=keys, handles=())


def thinning_remarks(visit: Visit, cell: Cell) -> list[str]:
    counts = [
        _("{label} ({kept} of {total})", label=control.label, kept=len(cell.options[control.key]), total=total)
        for control in visit.own_controls
        if (total := cell.thinned.get(control.key))
    ]
    if not counts:
        return []
    return [_("To fit, this copy keeps only some stops: {sliders}.", sliders=joined(counts, ", "))]


def _controls(
    controls: Sequence[Control], cell: Cell, buttons: Mapping[str, bool], has_languages: bool
) -> list[Control]:
    kept = []
    for control in controls:
        if control.key in cell.options:
            control = offered(control, cell.options[control.key])
        elif control.key in buttons and isinstance(control.widget, Button):
            control = replace(control, group="", widget=replace(control.widget, enabled=buttons[control.key]))
        elif control.key != "present" and (control.key != "lang" or not has_languages):
            continue
        kept.append(replace(control, place="top") if control.place == "side" else control)
    return kept


def _notes(visit: Visit, sheet: Sheet, cell: Cell, around: Surroundings) -> list[Block]:
    """What the copy lacks."""
    notes: list[Block] = []
    has_edits = sheet.page in LESSONS and any(control.type == "gesture" for control in sheet.controls)
    if sheet.guide and (sheet.screen.handles or has_edits):  # only a step's words ask for them
        notes.append(Notice(NO_DRAGGING))
    remarks = thinning_remarks(visit, cell)
    if remarks:
        notes.append(Text(joined(remarks), "caption"))
    if notes and around.app:
        address = around.in_app(sheet.page, visit.public_link, sheet.language)
        notes.append(Group([PageLink(address, outward(_("Open this in the live app")))]))
    return notes


@dataclass(frozen=True)
class _Cleaner:
    """The offline host takes a whole address in the place of a page's name."""

    around: Surroundings
    language: str

    def guide(self, guide: Guide, notes: Sequence[Block]) -> Guide:
        """On a site, Next never leads out of it."""
        cleaned = self.clean(guide)
        more = [*notes, *cleaned.more]
        if not self.around.is_site or (cleaned.next and cleaned.next.page in self.around.pages):
            return replace(cleaned, more=more)
        lesson = guide.steps[0].page
        ways = [PageLink(notes_page(lesson), NOTES), *filter(None, [cleaned.next])]
        return replace(cleaned, more=[*more, Group(ways)], next=self._after(lesson))

    def plot(self, plot: Plot) -> Plot:
        """The figures of a large sample's points would be most of the copy's size."""
        if plot.points and len(plot.points.x) > MOST_HOVERED:
            plot = replace(plot, points=None)
        return replace(plot, regions=[self._region(region) for region in plot.regions]) if plot.regions else plot

    def clean(self, node: Any) -> Any:
        """The same blocks, less the downloads, and with links that lead somewhere. None stands for nothing left."""
        match node:
            case Download():
                return None
            case PageLink():
                return self._page_link(node)
            case Markdown():
                return Markdown(relinked(translate(node.source, self.language), self._written_link))
            case list() | tuple():
                return [cleaned for item in node if (cleaned := self.clean(item)) is not None]
            case Group():
                blocks = self.clean(node.blocks)
                return replace(node, blocks=blocks) if blocks else None
        if is_dataclass(node) and not isinstance(node, Plot | type):
            return replace(node, **{name: self.clean(value) for name, value in vars(node).items()})
        return node

    def _after(self, page: str) -> PageLink:
        """The site's next lesson, or after the last its first page."""
        first, *others = self.around.pages
        pages = [first, *(name for name in others if name in LESSONS)]
        following = pages[(pages.index(page) + 1) % len(pages)]
        return PageLink(following, menu.title(following, self.language))

    def _page_link(self, way: PageLink) -> PageLink | None:
        if self.around.holds(way.page, way.link):
            return way
        if way.primary and way.page == LESSONS[0] and self.around.is_site:  # the way into a course that lacks it
            first = next(page for page in self.around.pages if page in LESSONS)
            return replace(way, page=first, label=menu.title(first, self.language))
        address = self.around.in_app(way.page, way.link, self.language)
        return replace(way, page=address, link={}, label=outward(way.label)) if address else None

    def _region(self, region: Region) -> Region:
        if not region.page or self.around.holds(region.page, region.link):
            return region
        return replace(region, page=self.around.in_app(region.page, region.link, self.language), link={})

    def _written_link(self, words: str, written: str) -> str:
        target = urlsplit(written)
        page = target.path.strip("/") or menu.HOME
        link = dict(parse_qsl(target.query))
        if self.around.holds(page, link):
            return f"[{words}]({page}.html?{query(link)})" if self.around.is_site else f"[{words}]({written})"
        address = self.around.in_app(page, link, self.language)
        return f"[{outward(words)}](<{address}>)" if address else words
