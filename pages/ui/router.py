"""What must happen before any page runs. It imports no mathematics, so the browser can start loading at once."""

import runpy
import sys
from pathlib import Path

import streamlit as st
from streamlit.runtime.state import get_session_state

ROOT = Path(__file__).parents[2]
WEB = Path(__file__).parent / "web"
STYLE = f"<style>{(WEB / 'page.css').read_text(encoding='utf-8')}</style>"

# The thread that talks to browsers needs the interpreter often and briefly. By default it waits 5 ms each time.
sys.setswitchinterval(0.0005)


def prepare(title: str) -> None:
    _share_lock_between_runs()
    st.set_page_config(page_title=f"{title} · Nedelko", layout="wide")
    st.html(STYLE)
    st.session_state["routed"] = title
    with st.container(key="offstage"):
        if "plotly_loaded" not in st.session_state:
            # The browser fetches the code for components and for charts while Python is still importing.
            st.components.v2.component("nedelko_loader")()
            # Any chart makes Streamlit load Plotly, which the live plot then finds as window.Plotly.
            st.plotly_chart({"data": [{}], "layout": {"template": {}}}, theme=None)


def routed_title() -> str:
    """The page's title. A deep link to a fresh server skips app.py, so in that case run it, and stop."""
    if "routed" not in st.session_state:
        runpy.run_path(str(ROOT / "app.py"))
        st.stop()
    return st.session_state.pop("routed")


def _share_lock_between_runs() -> None:
    """Streamlit starts a run while the last one is still ending, and gives each its own lock on their one session.

    In a busy class, one then changes the session while the other walks it. `fastReruns = false` would cure that too,
    but every gesture would wait for the work that it outdates.
    """
    session = get_session_state()
    object.__setattr__(session, "_lock", st.session_state.setdefault("lock", session._lock))
