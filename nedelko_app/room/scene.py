"""What the lecturer has on screen, as the students get it."""

from dataclasses import dataclass, field, replace
from typing import Any

from nedelko_core.formats.links import Link, only, without

from ..ui.page import Page, one_by_one
from ..ui.screen import Screen
from ..visits.menu import page_named
from ..visits.visit import DIALOG_CHOICES, Sheet, Visit

PERSONAL_KEYS = ("lang", "present", "hide", "bare", "dialog")
DIALOGS_KEYS = tuple(f"{name}_" for name in DIALOG_CHOICES)
TWIN = "twin"  # the one private key of a public page that holds a visitor's own data
Place = tuple[str, int | None]  # a page, and the number of its step


@dataclass(frozen=True)
class Scene:
    """With the lecturer's own screen, so that two hundred students need no two hundred renderings."""

    name: str
    link: Link
    step: int | None = None
    private_link: Link = field(default_factory=dict)  # such as a lecture's text. It never leaves the server
    is_shared: bool = True  # a table or a homework of the lecturer's is not
    state: Any = field(default=None, compare=False)
    screen: Screen | None = field(default=None, compare=False)

    @classmethod
    def of(cls, visit: Visit, sheet: Sheet, screen: Screen) -> "Scene":
        link, private_link = links_of(visit)
        holds_own_data = visit.page.private or TWIN in private_link
        is_shared = bool(sheet.guide) if visit.page.scene else not holds_own_data
        if not is_shared:
            return cls(visit.name, {}, is_shared=False)
        return cls(visit.name, link, place_of(sheet)[1], private_link, True, visit.state, screen)

    @property
    def place(self) -> Place:
        return self.name, self.step

    @property
    def whole_link(self) -> Link:
        return {**self.link, **self.private_link}

    @property
    def is_finished(self) -> bool:
        return self.screen is not None and not self.screen.unfinished

    def without(self, *keys: str) -> "Scene":
        return replace(self, link=without(self.link, keys))

    def page(self) -> Page:
        """Its page, with no long work: the lecturer's tab does that for all."""
        page = page_named(self.name)

        def draw(state: Any) -> Screen:
            # A state may hold a language, as a summary's does. A screen with plots has only messages, which suit any.
            if self.screen and (self.screen.plots or state == self.state):
                return replace(self.screen, unfinished=False)
            return replace(page.render([state])[0], unfinished=False)

        return replace(page, render=one_by_one(draw), refine=None)

    def sheet(self, language: str) -> Sheet:
        return Visit(self.name, {**self.whole_link, "lang": language}, page=self.page()).sheet()

    def opened(self) -> tuple[str, Link]:
        """The page and link at which a student can go on alone: for a lecture's slide, those of its picture.

        A scene that is not shared has no link, so its page opens empty.
        """
        page = page_named(self.name)
        if page.scene:
            visit = Visit(self.name, self.whole_link)
            return page.scene(visit.state, visit.form) or ("explorer", {})
        return self.name, self.link


def links_of(visit: Visit) -> tuple[Link, Link]:
    """The keys that make its scene: the public ones, and the private."""
    link = without(visit.form.link, personal_part(visit.form.link))
    return without(link, visit.form.private), only(link, visit.form.private)


def is_personal(key: str) -> bool:
    """Whether it says how the lecturer looks at a scene, and not what the scene is."""
    return key in PERSONAL_KEYS or key.startswith(DIALOGS_KEYS)


def personal_part(link: Link) -> Link:
    return {key: text for key, text in link.items() if is_personal(key)}


def place_of(sheet: Sheet) -> Place:
    return sheet.page, sheet.guide.index if sheet.guide else None
