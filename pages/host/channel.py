"""The channel to the player: a hidden component, whose trigger is a request and whose data is the reply.

It lives in a fragment, so a request runs nothing else, and never beside another of its session.
"""

import secrets
from collections.abc import Callable
from functools import cache
from pathlib import Path

import streamlit as st

SCRIPT = (Path(__file__).parent / "channel.js").read_text("utf-8")


@st.fragment
def answer() -> None:
    fields = st.session_state.pop("envelope", None)
    if fields is None:
        # A full run greets the player, which then repeats any request that a restarted server has missed.
        _send({"greeting": secrets.token_hex(4)})  # a bare text would make Streamlit import pandas
        return
    from .replies import Envelope, reply  # the greeting must not wait for the mathematics to load

    _send(reply(Envelope(**fields)))


def _send(data: dict | bytes) -> None:
    _component()(key="channel", data=data, on_request_change=_received)


@cache
def _component() -> Callable[..., object]:
    return st.components.v2.component("channel", js=SCRIPT, isolate_styles=False)


def _received() -> None:
    # Back makes Streamlit start a full run, in which the channel is a new component. The player asks again.
    st.session_state["envelope"] = st.session_state.get("channel", {}).get("request")
