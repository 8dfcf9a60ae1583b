"""What every lesson has: a prediction before the plot, and after it an explanation and the way on."""

from collections.abc import Sequence

import streamlit as st

from nedelko_core import Scenario
from nedelko_core.parameters import Choice

from .course import page_after
from .page import Page
from .scene import explorer_link


def predict(page: Page, question: str, options: Sequence[str], right: int) -> None:
    """Ask for a guess, which the link keeps as a, b or c. `right` is the right option's place."""
    choice = Choice("The prediction", "", dict(zip("abcd", options, strict=False)))
    guess = page.link.get("guess", choice, None)
    if page.bare or not page.shows("guess", choice.label):
        return
    key = f"{page.title}:guess"
    st.session_state[key] = guess
    with st.container(horizontal=True, vertical_alignment="center", key="prediction"):
        st.markdown(f"**Predict:** {question}", width="content")
        st.pills(
            choice.label,
            list(choice.options),
            format_func=choice.options.__getitem__,
            key=key,
            on_change=lambda: page.link.update(guess=st.session_state[key]),
            label_visibility="collapsed",
        )
        if guess and not page.concealed:
            st.markdown(
                "**Right.** Now see it." if guess == "abcd"[right] else "**Try it**, and guess again.", width="content"
            )


def explain(page: Page, words: str, formula: str = "") -> None:
    if not page.bare and not page.concealed:
        with st.container(key="explanation"):
            st.markdown(words)
            if formula:
                st.latex(formula)


def lead_on(page: Page, scenario: Scenario | None = None) -> None:
    """Links to the lesson's scene in the Explorer, if it has one, and to the next page."""
    if not page.bare:
        with st.container(horizontal=True):
            if scenario:
                explorer_link(page, scenario)
            name, title = page_after(page.title)
            st.page_link(f"pages/{name}.py", label=f"Next: {title}", icon=":material/arrow_forward:")
