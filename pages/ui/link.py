"""A page's state, which is the text of its link. Each visitor has one for each page, and keeps it across pages."""

from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from nedelko_core.text import markdown_text

from . import codecs
from .codecs import Kind

ALWAYS_WRITTEN = {"model", "n", "seed", "kappa", "noise_weight"}


class Link:
    def __init__(self, page: str) -> None:
        session, address = st.session_state, st.query_params.to_dict()
        self._texts: dict[str, str] = session.setdefault(f"link:{page}", {})
        self.written: dict[str, str] = {}  # the link, as far as this run has read it
        self.notices: list[str] = []
        self.private: set[str] = set()  # keys that stay out of the link
        self._asked: set[str] = set()

        # The address lags behind the controls, so it counts only on arrival (the menu clears it), or after Back.
        same_page, run = session.get("page") == page, get_script_run_ctx()
        self._from_history = same_page and run is not None and run.is_history_navigation
        self._adopted = self._from_history if same_page else bool(address)
        if self._adopted:
            self._texts.clear()
            self._texts.update(address)
        session["page"] = page

    def get(self, key: str, kind: Kind, default: Any) -> Any:
        """The key's value. A bad one gets the default, with a notice if it came from a link."""
        self._asked.add(key)
        value = default
        if key in self._texts:
            try:
                value = codecs.read(kind, self._texts[key])
            except ValueError:
                given = markdown_text(f"{key}={self._texts.pop(key)[:60]}")
                if self._adopted:  # otherwise another control has just changed the options
                    self.notices.append(
                        f"The link has {given}, but it must be {codecs.expected(kind)}. "
                        "The default stands in its place."
                    )
        if (value != default or key in ALWAYS_WRITTEN) and key not in self.private:
            self.written[key] = codecs.write(kind, value)
        return value

    def take(self, key: str, kind: Kind) -> Any:
        """A value that is a message rather than a setting: it is read once, and then forgotten."""
        value = self.get(key, kind, None)
        self._texts.pop(key, None)
        self.written.pop(key, None)
        return value

    def put(self, key: str, text: str) -> None:
        """Set a key during a run."""
        self._texts[key] = self.written[key] = text

    def update(self, **texts: str | None) -> None:
        """Set keys to these texts, or with None back to their defaults. Call it from a callback."""
        for key, text in texts.items():
            if text is None:
                self._texts.pop(key, None)
            else:
                self._texts[key] = text

    def publish(self) -> None:
        """Put the link in the address bar. Call it once every key has been read."""
        if self._adopted and (unknown := [key[:30] for key in self._texts if key not in self._asked]):
            self.notices.append(f"The link has {markdown_text(', '.join(unknown[:8]))}, which has no effect here.")
        dragging = st.session_state.pop("dragging", False)  # the history need not hold every step of a drag
        # Rewriting an address that the Back button just reached would trap the visitor there.
        if not self._from_history and not dragging:
            st.query_params.from_dict(self.written)  # even if it looks unchanged: another may be on its way
