"""The line to the player: a hidden component, whose trigger is a request and whose data is the reply.

It lives in a fragment, so a request runs nothing else, and never beside another of its session.
"""

import logging
import secrets
from pathlib import Path
from typing import Any

import streamlit as st

from nedelko_core.player.session import Request, Session
from nedelko_core.player.wire import encode
from nedelko_core.screens.form import Visitor
from nedelko_core.screens.menu import NAMES
from nedelko_core.words import LANGUAGES

from . import turns
from .classroom import shared_root
from .turns import Urgency

SCRIPT = (Path(__file__).parent / "line.js").read_text("utf-8")
FRAMES_DEADLINE = 0.6  # seconds, after which the player is told to ask for fewer
LOG = logging.getLogger("nedelko")


@st.fragment
def answer() -> None:
    request = st.session_state.pop("request", None)
    lacks_plotly = bool(request) and request.pop("lacks_plotly")
    # A full run greets the player, which then repeats any request that a restarted server has missed.
    reply = _reply(request) if request else encode({"greeting": secrets.token_hex(4)}, "en")
    line = st.components.v2.component("line", js=SCRIPT, isolate_styles=False)
    line(key="line", data=reply, on_request_change=_received)
    if lacks_plotly:
        # Any chart makes Streamlit load Plotly, which the player finds as window.Plotly. The first picture goes first.
        st.plotly_chart({"data": [{}], "layout": {"template": {}}}, theme=None)


def _received() -> None:
    # Back makes Streamlit start a full run, in which the line is a new component. The player asks again.
    st.session_state["request"] = st.session_state.get("line", {}).get("request")


def _reply(fields: dict[str, Any]) -> bytes:
    stamp = {"id": fields.pop("id")}
    try:
        return _work(fields, stamp)
    except turns.Late:
        return encode(stamp, "en")
    except Exception:  # a fault of ours: the visitor keeps the last picture, and the log gets the traceback
        LOG.exception("a request to /%s failed", fields.get("page"))
        return encode(stamp | {"error": "the request failed"}, "en")


def _work(fields: dict[str, Any], stamp: dict[str, Any]) -> bytes:
    session = st.session_state.setdefault("session", Session())
    session.visitor = Visitor(_browser_language(), *shared_root(fields.pop("root")))
    awaited = fields.pop("awaited", False)
    request = Request(**fields)
    if request.page not in NAMES:
        raise ValueError(f"there is no page {request.page!r}")
    if request.slider and turns.is_busy():
        return encode(stamp | {"busy": True}, "en")
    with turns.turn(_urgency(request, awaited), FRAMES_DEADLINE if request.slider else None):
        reply = session.answer(request)
        return encode(stamp | reply, reply["language"])


def _urgency(request: Request, awaited: bool) -> Urgency:
    if request.refine or request.download:
        return Urgency.LONG
    return Urgency.FRAMES if request.slider and not awaited else Urgency.PICTURE


def _browser_language() -> str:
    language = (st.context.locale or "")[:2].lower()
    return language if language in LANGUAGES else "en"
