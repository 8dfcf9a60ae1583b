"""The live plot. Python solves every stop of its slider, and the browser only draws the frames: see web/."""

import base64
import itertools
import json
import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import streamlit as st

from nedelko_core.figures.plot import Plot, Trace
from nedelko_core.figures.theme import INK
from nedelko_core.parameters import Number
from nedelko_core.text import exact, short

from . import quiz
from .glossary import GLOSSARY
from .legend import Key
from .page import Page
from .router import WEB
from .widgets import with_value

SCRIPT = "\n".join(
    (WEB / f"{name}.js").read_text("utf-8") for name in ("wire", "marks", "panel", "editor", "slider", "cards", "live")
)
STYLE = (WEB / "live.css").read_text("utf-8")
FEED_SCRIPT = (WEB / "feed.js").read_text("utf-8")


class Card(NamedTuple):
    """One entry beside the plot. All of it is shown as plain text."""

    name: str
    colour: str
    value: str
    caption: str = "risk"
    facts: Sequence[tuple[str, str]] = ()
    note: str = ""
    dash: str = "solid"


CONCEALED = Card("Answers hidden", "", "", "", note="Press Reveal to see them.")


class Frame(NamedTuple):
    """What one stop of the slider adds to each plot, and the cards that it puts in the place of their namesakes."""

    marks: Sequence[Sequence[Trace]]
    cards: Sequence[Card] = ()


class Handle(NamedTuple):
    """Something to drag on the first plot. Its place is kept in the link under `key`."""

    key: str
    at: tuple[float, float]
    label: str
    colour: str = INK


@dataclass
class Slider:
    """The plot's own slider, over any one parameter."""

    key: str
    kind: Number
    value: float
    caption: Callable[[float], str] = short
    stops: tuple[float, ...] = field(init=False)
    index: int = field(init=False)

    def __post_init__(self) -> None:
        self.stops = with_value(self.kind.stops, self.value)
        self.index = self.stops.index(self.value)

    @classmethod
    def of(
        cls, page: Page, key: str, kind: Number, default: float, caption: Callable[[float], str] = short
    ) -> "Slider":
        return cls(key, kind, page.link.get(key, kind, default), caption)


def show(
    page: Page,
    plots: Sequence[Plot],
    cards: Sequence[Card] = (),
    *,
    slider: Slider | None = None,
    frames: Mapping[int, Frame] | None = None,
    handles: Sequence[Handle] = (),
    edits: str | None = None,
    legend: Sequence[Key] = (),
    arrangement: str = "",
    size: str = "",
    name: str = "plot",
) -> Callable[..., None]:
    """Draw plots with their cards. Returns a function that sends more frames, or new plots, as they are solved.

    `edits`, the log's text, switches on the editing tools.
    From three plots on, all but the first are stacked, unless `arrangement` is "row". `size` can be "short".
    """
    key = f"live:{page.title}:{name}"
    stamp = secrets.token_hex(4)  # pairs later frames with this plot

    def received() -> None:
        change = st.session_state[key]["change"]
        st.session_state["dragging"] = change["dragging"]
        page.link.update(**change["texts"])

    def drawing(plots: Sequence[Plot], frames: Mapping[int, Frame]) -> dict[str, Any]:
        if page.concealed:
            plots = [quiz.question(plot) for plot in plots]
            frames = {index: Frame(list(map(quiz.given_only, frame.marks))) for index, frame in frames.items()}
        return {"stamp": stamp, "plots": [vars(plot) for plot in plots], "frames": frames}

    if page.concealed:
        cards, legend = [CONCEALED], [entry for entry in legend if entry.given]
    terms = {card.caption for card in cards} | {label for card in cards for label, _ in card.facts}
    message = drawing(plots, frames or {}) | {
        "seen": (st.session_state.get(key, {}).get("change") or {}).get("number"),
        "cards": cards,
        "terms": {term: meaning for term, meaning in GLOSSARY.items() if term in terms},
        "index": slider.index if slider else 0,
        "slider": _describe(slider) if slider and page.shows(slider.key, slider.kind.label) else None,
        "handles": handles,
        "edits": edits if edits is not None and page.shows("edits", "Editing points") else None,
        "legend": legend,
        "look": {"stacked": len(plots) > 2 and arrangement != "row", "short": size == "short"},
    }
    plot = st.components.v2.component("nedelko_plot", js=SCRIPT, css=STYLE, isolate_styles=False)
    plot(key=key, data=encode(message), on_change_change=received)
    offstage, order = st.container(key=f"offstage_{name}"), itertools.count()

    def send(more: Mapping[int, Frame], plots: Sequence[Plot] = ()) -> None:
        place = next(order)
        feed = st.components.v2.component("nedelko_feed", js=FEED_SCRIPT, isolate_styles=False)
        with offstage:
            # Without a key, each would be a new widget, and Streamlit keeps a record of every widget it has seen.
            feed(key=f"feed:{name}:{place}", data=encode(drawing(plots, more) | {"order": place}))

    return send


def encode(message: Mapping[str, Any]) -> bytes:
    """Two lines of JSON: the arrays, each once and in base 64, and then the message that refers to them."""
    arrays: dict[tuple[str, bytes], int] = {}

    def reference(value: Any) -> Any:
        if not isinstance(value, np.ndarray):
            return value.item()
        kind, packed = ("bits", np.packbits(value)) if value.dtype == bool else ("floats", value.astype("<f8"))
        return {"$": arrays.setdefault((kind, packed.tobytes()), len(arrays))}

    body = json.dumps(message, default=reference, separators=(",", ":"), allow_nan=False, check_circular=False)
    head = json.dumps([INK, [(kind, base64.b64encode(raw).decode()) for kind, raw in arrays]])
    return f"{head}\n{body}".encode()


def _describe(slider: Slider) -> dict[str, Any]:
    stops = [(exact(stop), slider.caption(stop)) for stop in slider.stops]
    return {"key": slider.key, "label": slider.kind.label, "help": slider.kind.help, "stops": stops}
