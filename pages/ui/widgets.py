"""A Streamlit widget for each kind of value."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
import streamlit as st

from nedelko_core.parameters import Choice, Number
from nedelko_core.text import short

from .codecs import Several, Switch

Control = Number | Choice | Switch | Several


def draw(
    name: str, kind: Control, value: Any, changed: Callable[[Any], None], long: bool = False, labelled: bool = True
) -> None:
    """Show `value`, and call `changed` with a new one before the next run.

    `long` asks for a drop-down menu, which also shows its options as plain text.
    """
    value = list(value) if isinstance(kind, Several) else value
    if st.session_state.get(name) != value:
        st.session_state[name] = value
    common: dict[str, Any] = {"key": name, "help": kind.help, "on_change": lambda: changed(st.session_state[name])}
    common["label_visibility"] = "visible" if labelled else "collapsed"
    match kind:
        case Switch():
            st.toggle(kind.label, **common)
        case Several() if long:
            st.multiselect(kind.label, list(kind.options), format_func=kind.options.__getitem__, **common)
        case Several():
            st.pills(
                kind.label, list(kind.options), selection_mode="multi", format_func=kind.options.__getitem__, **common
            )
        case Choice() if not long and len(kind.options) <= 5 and len("".join(kind.options.values())) < 23:
            st.segmented_control(
                kind.label, list(kind.options), required=True, format_func=kind.options.__getitem__, **common
            )
        case Choice():
            st.selectbox(kind.label, list(kind.options), format_func=kind.options.__getitem__, **common)
        case Number(stops=()):
            st.number_input(kind.label, int(kind.low), int(kind.high), **common)
        case Number() if (step := _even_step(kind.stops)) and kind.stops[0] <= value <= kind.stops[-1]:
            cast = int if kind.whole else float
            st.slider(kind.label, cast(kind.stops[0]), cast(kind.stops[-1]), step=cast(step), format="%g", **common)
        case Number():
            st.select_slider(kind.label, with_value(kind.stops, value), format_func=short, **common)


def with_value(stops: tuple[float, ...], value: float) -> tuple[float, ...]:
    """A link may hold a value between two stops."""
    return stops if value in stops else tuple(sorted({*stops, value}))


@cache
def _even_step(stops: tuple[float, ...]) -> float | None:
    gaps = np.diff(stops).round(9)
    return float(gaps[0]) if (gaps == gaps[0]).all() else None
