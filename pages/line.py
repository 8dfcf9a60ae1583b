"""The line to the player: a hidden component, whose trigger is a letter with a request and whose data is the reply.

It lives in a fragment, so a request runs nothing else, and never beside another of its session.
"""

import secrets
from pathlib import Path

import streamlit as st

SCRIPT = (Path(__file__).parent / "line.js").read_text("utf-8")


@st.fragment
def answer() -> None:
    letter = st.session_state.pop("letter", None)
    if letter is None:
        # A full run greets the player, which then repeats any request that a restarted server has missed.
        _send({"greeting": secrets.token_hex(4)})  # a bare text would make Streamlit import pandas
        return
    from .replies import Letter, reply  # the greeting must not wait for the mathematics to load

    letter = Letter(**letter)
    _send(reply(letter))
    if letter.lacks_plotly:
        # Any chart makes Streamlit load Plotly, which the player finds as window.Plotly. The first picture goes first.
        st.plotly_chart({"data": [{}], "layout": {"template": {}}}, theme=None)


def _send(data: dict | bytes) -> None:
    line = st.components.v2.component("line", js=SCRIPT, isolate_styles=False)
    line(key="line", data=data, on_letter_change=_received)


def _received() -> None:
    # Back makes Streamlit start a full run, in which the line is a new component. The player asks again.
    st.session_state["letter"] = st.session_state.get("line", {}).get("letter")
