"""The frame of every page: its title, controls, notices, link, and the work that can wait for the plot."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeVar

import streamlit as st

from nedelko_core.parameters import SEED, Parametrised

from . import codecs, widgets
from .codecs import WORDS, Switch
from .link import Link
from .router import routed_title
from .share import share_menu
from .widgets import Control
from .workload import Urgency, turn

P = TypeVar("P", bound=Parametrised)
LINK_SEED = replace(SEED, high=10**9)
QUIZ_LEAD = "The answers are hidden. Make your guess, then press Reveal."  # a page's own lead may give them away
BARE = """<style>
[data-testid=stHeader], [data-testid=stSidebar] { display: none !important }
.stMainBlockContainer { padding: 0.5rem !important }
</style>"""


class Page:
    def __init__(self, title: str, lead: str) -> None:
        self.title, self.link = title, Link(title)
        self.labels: dict[str, str] = {}  # of the controls that a link can hide
        self.deferred: list[Callable[[], None]] = []
        self._folded = False
        self.hidden = self.link.get("hide", WORDS, ())
        self.bare = self.link.get("bare", Switch("", ""), False)
        self.concealed = self.link.get("quiz", Switch("", ""), False)

        self.actions = st.container(horizontal=True, vertical_alignment="center", key="masthead")
        if self.bare:
            st.html(BARE)
        else:
            self.actions.title(title, anchor=False, width="content")
            self.actions.caption(QUIZ_LEAD if self.concealed else lead, width="stretch")
        if self.concealed:
            self.actions.button("Reveal", type="primary", on_click=lambda: self.link.update(quiz=None))
        self.notice_board = st.container()

    def shows(self, key: str, label: str) -> bool:
        """Whether to draw this control."""
        self.labels[key] = label
        return key not in self.hidden and not self._folded

    @contextmanager
    def section(self, label: str) -> Iterator[None]:
        """Controls one level down. While it is closed they keep their values, but cost no time to draw."""
        expander = st.expander(label, key=f"section:{label}", on_change="rerun")
        self._folded = not expander.open
        with expander:
            yield
        self._folded = False

    def control(
        self, key: str, kind: Control, default: Any, resets: Iterable[str] = (), show: bool = True, **look: bool
    ) -> Any:
        """Draw a control here, and return its value. A change puts the keys in `resets` back to their defaults."""
        value, cleared = self.link.get(key, kind, default), dict.fromkeys(resets)

        def changed(new: Any) -> None:
            enough = len(new) >= kind.at_least if isinstance(kind, codecs.Several) else new is not None
            self.link.update(**cleared | {key: codecs.write(kind, new)} if enough else {})

        if show and self.shows(key, kind.label):
            widgets.draw(f"{self.title}:{key}", kind, value, changed, **look)
        return value

    def parameters(self, thing: P, keys: Iterable[str] | None = None, prefix: str = "", show: bool = True) -> P:
        """Controls for a model's or a method's parameters, or those in `keys`. Returns it with their values."""
        declared = thing.parameters()
        values = {
            key: self.control(prefix + key, *declared[key], show=show) for key in (declared if keys is None else keys)
        }
        return thing.replace(**values)

    def seed(self, default: int = 0, show: bool = True) -> int:
        with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
            seed = self.control("seed", LINK_SEED, default, show=show)
            if show and "seed" not in self.hidden:
                following = str((seed + 1) % 10**9)
                st.button(
                    "New sample", help="Go on to the next seed.", on_click=lambda: self.link.update(seed=following)
                )
        return seed

    def offer(self, name: str, label: str, link: dict[str, str]) -> None:
        """A link to another page. A quiz stays one there."""
        if not self.bare:
            link = link | ({"quiz": "1"} if self.concealed else {})
            st.page_link(f"pages/{name}.py", label=label, icon=":material/open_in_new:", query_params=link)

    def later(self, work: Callable[[], None]) -> None:
        """Do this once the page is drawn and its link is in the address bar."""
        self.deferred.append(work)


@contextmanager
def open_page(lead: str) -> Iterator[Page]:
    """Every page is the body of `with open_page(...) as page`. `lead` says in a line what it shows."""
    title = routed_title()
    with turn(Urgency.PLOT):
        page = Page(title, lead)
        yield page
        if not page.bare:
            with page.actions:
                share_menu(page.link.written, page.labels)
        page.link.publish()
        for notice in page.link.notices:
            page.notice_board.warning(notice)
        st.session_state["plotly_loaded"] = True
    for work in page.deferred:
        work()
