"""The menu that builds a link for a class."""

from collections.abc import Mapping
from html import escape
from urllib.parse import urlencode

import streamlit as st


def share_menu(state: Mapping[str, str], controls: Mapping[str, str]) -> None:
    menu = st.popover("Share", icon=":material/link:", key="share", on_change="rerun")
    if not menu.open:
        return
    with menu:
        st.caption("The address bar always holds this page's settings. Here you can make a link that shows less.")
        hidden = st.multiselect("Hide these controls", list(controls), format_func=controls.__getitem__)
        quiz = st.toggle("Hide the answers until Reveal is pressed")
        bare = st.toggle("Only the plot, to embed in a course page")
        options = {"hide": ",".join(hidden), "quiz": "1" * quiz, "bare": "1" * bare, "embed": "true" * bare}
        query = {**state, **{key: text for key, text in options.items() if text}}
        address = f"{st.context.url or ''}?{urlencode(query, safe=',')}"
        st.code(address, language=None, wrap_lines=True)
        if bare:
            st.code(
                f'<iframe src="{escape(address)}" width="100%" height="640"></iframe>', language=None, wrap_lines=True
            )
