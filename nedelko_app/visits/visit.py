"""From a link to all that a browser draws. Every host, a server, a file or a notebook, goes through here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pkgutil import resolve_name
from typing import Any, Protocol

from nedelko_core.formats.links import FOREIGN_KEYS, Link, Switch, query
from nedelko_core.parameters import Choice
from nedelko_core.text import listed
from nedelko_core.words import _

from ..ui.blocks import Block, Download, Notice, flattened
from ..ui.controls import Button, Control
from ..ui.form import LANGUAGE, File, Form, Visitor
from ..ui.guide import Guide
from ..ui.page import Page
from ..ui.screen import Screen
from ..ui.settings import MODEL_KEYS
from . import menu, quiz

# A dialog may stand on visits, as Export does. So it is found by name, as a page is.
DIALOG_CHOICES = {
    "share": "nedelko_app.visits.share:Sharing",
    "export": "nedelko_app.export.dialog:Exporting",
    "scorm": "nedelko_app.export.scorm_dialog:Packaging",
    "room": "nedelko_app.room.entrance:Entrance",
}
DIALOG = Choice(
    "", "", {"share": _("Share"), "export": _("Export"), "scorm": _("Lessons that report (SCORM)"), "room": _("Room")}
)
MOST_HOVERED = 300  # points whose figures travel with every frame of a slider; more are sent on release
REVEAL = Button(_("Reveal"), primary=True)
QUIZ_LEAD = _("The answers are hidden. Make your guess, then press Reveal.")  # a page's own lead may give them away


class DialogChoices(Protocol):
    """What has been chosen in a dialog. Its keys are private, and begin with its name."""

    @classmethod
    def read(cls, visit: "Visit", is_open: bool) -> "DialogChoices": ...

    def blocks(self, visit: "Visit", screen: Screen) -> list[Block]: ...


@dataclass(frozen=True)
class Dialog:
    id: str
    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class RoomStrip:
    """What stands over the page of anyone who is in a room."""

    title: str
    blocks: Sequence[Block] = ()
    led: bool = False  # whether the lecturer decides which page this visitor is on
    listens: bool = False  # whether the server must hear where a slider was left, though the player had its frame


@dataclass(frozen=True)
class Sheet:
    """A screen, with the page around it."""

    page: str
    language: str
    title: str
    lead: str
    link: Link  # the whole state, which the browser sends back with its next gesture
    address: str  # the part of it that is public, as a query
    carried: Link  # the keys that go along to other pages
    bare: bool
    present: bool  # whether it is laid out for a projector
    restricted: bool  # whether its link hides controls or answers. The menu does not lead back to such a page
    controls: Sequence[Control]
    warnings: Sequence[Notice]  # about the link itself
    screen: Screen
    guide: Guide | None
    dialog: Dialog | None
    concealed: bool
    zoomable: bool
    partial: bool = False  # whether it is a slider's frame that lacks what only a picture at rest needs
    room: RoomStrip | None = None

    def download(self, download_id: str) -> Download:
        places = [self.screen.above, self.screen.aside, self.screen.below, self.dialog.blocks if self.dialog else ()]
        for block in flattened([block for blocks in places for block in blocks]):
            if isinstance(block, Download) and block.id == download_id:
                return block
        raise ValueError(_("That file is no longer on this page."))


class Visit:
    """One page at one link."""

    def __init__(
        self,
        name: str,
        link: Link,
        visitor: Visitor | None = None,
        files: Mapping[str, File] | None = None,
        page: Page | None = None,  # in the place of the menu's
    ) -> None:
        self.name = name
        self.page = page or menu.page_named(name)
        self.visitor = visitor or Visitor()
        link = self.page.expand(link) if self.page.expand else link
        self.form = form = Form(link, self.visitor, files)
        self.language = form.language
        self.state = self.page.read(form)

        self.own_controls = list(form.controls)
        self.hideable = dict(form.hideable)
        self.dialog = form.value("dialog", DIALOG, None, private=True)
        form.section(_offer_modes, (), self.language, form.present, form.concealed, self.dialog)
        self._choices = self._read_choices()
        for key in form.hidden:
            if key in MODEL_KEYS and key in link and key not in form.asked:
                form.link[key] = link[key]  # it waits for the model that has it

    def _read_choices(self) -> DialogChoices | None:
        """Those of the open dialog. A closed one's are read too, so that they last, unless none was ever made."""
        choices: dict[str, DialogChoices] = {}
        prefixes = {key.partition("_")[0] for key in self.form.texts if "_" in key}
        for name, place in DIALOG_CHOICES.items():
            if name == self.dialog or name in prefixes:
                choices[name] = resolve_name(place).read(self, name == self.dialog)
        return choices.get(self.dialog)

    @property
    def page_address(self) -> str:
        """With no query."""
        return self.visitor.root + ("" if self.name == menu.HOME else self.name)

    @property
    def public_link(self) -> Link:
        return {key: text for key, text in self.form.link.items() if key not in self.form.private}

    @property
    def is_public(self) -> bool:
        """Whether it holds nothing but what its address tells anyone."""
        return not self.page.private and self.form.private.isdisjoint(self.form.link)

    def after(self, key: str, value: Any) -> "Visit":
        """The visit that one gesture leads to. A value that cannot be taken raises a ValueError."""
        return self.at(self.form.changed(key, value))

    def at(self, link: Link) -> "Visit":
        """The same page at a link that we made, in which a key that lost its meaning takes its default unremarked."""
        visit = self.another(link)
        visit.form.warnings.clear()
        visit.form.asked.update(visit.form.texts)
        return visit

    def another(self, link: Link) -> "Visit":
        return Visit(self.name, link, self.visitor, self.form.files, self.page)

    def screen(self) -> Screen:
        return self.page.render([self.state])[0]

    def sheet(self, screen: Screen | None = None) -> Sheet:
        """The whole page, with this screen of its state, or else the one that `render` gives."""
        form = self.form
        screen = screen or self.screen()
        screen = self.page.relink(self.state, screen) if self.page.relink else screen
        guide = self.page.guide(self.state, screen, form) if self.page.guide else None
        if form.concealed:
            screen = quiz.concealed(screen)
            guide = guide and quiz.concealed_guide(guide)
        return Sheet(
            page=self.name,
            language=self.language,
            title=(self.page.title and self.page.title(self.state)) or menu.title(self.name, self.language),
            lead=self._lead(),
            link=form.link,
            address=query(self.public_link),
            carried=self._carried(screen),
            bare=form.bare,
            present=form.present,
            restricted=bool(form.quiz or form.hidden or form.bare),
            controls=form.controls,
            warnings=[Notice(warning, "warning") for warning in self.warnings()],
            screen=replace(screen, exports=(), facts={}, worked_out={}),
            guide=guide,
            dialog=self._dialog(screen),
            concealed=form.concealed,
            zoomable=form.takes("view"),
        )

    def _carried(self, screen: Screen) -> Link:
        """A quiz goes on only from a page that has answers to hide. The player drops it for a link with no scene."""
        keys = ("lang", "present", "quiz") if screen.plots or self.page.guide else ("lang", "present")
        return {key: self.form.link[key] for key in keys if key in self.form.link}

    def _lead(self) -> str:
        if self.form.concealed:
            return QUIZ_LEAD
        return self.page.lead if isinstance(self.page.lead, str) else self.page.lead(self.language)

    def _dialog(self, screen: Screen) -> Dialog | None:
        if not self._choices:
            return None
        return Dialog(self.dialog, DIALOG.options[self.dialog], self._choices.blocks(self, screen))

    def warnings(self) -> list[str]:
        form = self.form
        known = form.asked | {"revealed", *MODEL_KEYS.intersection(form.hidden)}
        unknown = [key[:30] for key in form.texts if key not in known and not key.startswith(FOREIGN_KEYS)]
        if not unknown:
            return form.warnings
        return [*form.warnings, _("The link has {keys}, which has no effect here.", keys=listed(unknown))]


def _offer_modes(form: Form, language: str, present: bool, concealed: bool, dialog: str | None) -> None:
    form.offer("lang", LANGUAGE, language, lambda new: {"lang": new}, place="inline", menu=True)
    form.offer("present", Switch(), present, lambda on: {"present": "1" if on else None}, place="inline")
    form.button("reveal", REVEAL, {"revealed": "1"}, show=concealed, place="inline")
    form.offer("dialog", DIALOG, dialog or "", lambda new: {"dialog": new}, place="inline")


def sheets(visits: Sequence[Visit]) -> list[Sheet]:
    """Visits to one page, rendered as one batch."""
    screens = visits[0].page.render([visit.state for visit in visits])
    return [visit.sheet(screen) for visit, screen in zip(visits, screens, strict=True)]
