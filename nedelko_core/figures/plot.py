"""A figure in layers, and its axes."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from html import escape
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ..arrays import Array
from ..words import _
from .shading import Shading
from .theme import GRID, INK

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

Trace = dict[str, Any]
ASPECT = 1.3  # a plane's width over its height
TEXT_KEYS = ("text", "ticktext", "name")  # where Plotly would read markup
PLAYER_KEYS = ("only", "through", "endless")  # of a mark, which Plotly does not know
SEPARATORS = _(".,")  # the decimal point and the thousands mark of Plotly's numbers


class View(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float

    @classmethod
    def around(cls, half_height: float) -> "View":
        return cls(-half_height * ASPECT, half_height * ASPECT, -half_height, half_height)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    def grid(self, columns: int, rows: int) -> Array:
        """The centres of its cells (rows, columns, 2), from the bottom left."""
        centres = np.empty((rows, columns, 2))
        centres[..., 0] = self.left + self.width * (np.arange(columns) + 0.5) / columns
        centres[..., 1] = self.bottom + self.height * (np.arange(rows)[:, None] + 0.5) / rows
        return centres

    def holds(self, X: Array) -> Array:
        return (X[:, 0] >= self.left) & (X[:, 0] <= self.right) & (X[:, 1] >= self.bottom) & (X[:, 1] <= self.top)


@dataclass(frozen=True, eq=False)
class PointFigure:
    label: str
    values: Array


@dataclass(frozen=True, eq=False)
class Points:
    """What a player needs to find the point under the pointer, and to describe it."""

    x: Array
    y: Array
    ids: Array
    classes: Array  # each point's place among the names
    names: Sequence[str]
    figures: Sequence[PointFigure] = ()


@dataclass(frozen=True)
class Region:
    """A rectangle of a chart that has a tip, and opens a page when it is clicked."""

    left: float
    right: float
    bottom: float
    top: float
    tip: str
    page: str = ""
    link: Mapping[str, str] = field(default_factory=dict)


@dataclass(eq=False)
class Plot:
    """Marks from layers.py, on two axes that each have a range."""

    layout: dict[str, Any]
    marks: list[Trace] = field(default_factory=list)
    shading: Shading | None = None
    points: Points | None = None
    regions: Sequence[Region] = ()
    title: str = ""
    square: bool = False  # whether both axes have one scale
    zoomable: bool = False

    def titled(self, title: str) -> "Plot":
        return replace(self, title=title)

    def figure(self) -> "Figure":
        """The same picture as Plotly's own figure."""
        from .still import FigureWithStill

        layout: dict[str, Any] = self.layout | {"template": "none", "title": {"text": self.title}}
        if self.title:
            layout["margin"] = layout["margin"] | {"t": 60}
        if self.square:
            layout["yaxis"] = layout["yaxis"] | {"scaleanchor": "x", "constrain": "domain"}
            layout["xaxis"] = layout["xaxis"] | {"constrain": "domain"}
        if self.shading:
            layout["images"] = [self.shading.layout_image()]
        data = [as_trace(mark) for mark in self.marks]
        return FigureWithStill.of(self, _escaped({"data": data, "layout": layout}))


def as_trace(mark: Trace) -> Trace:
    """A mark with a boolean array under "only" shows just those of its points."""
    trace = {key: value for key, value in mark.items() if key not in PLAYER_KEYS}
    rows = mark.get("only", slice(None))
    return trace | {"x": np.asarray(mark["x"])[rows], "y": np.asarray(mark["y"])[rows]}


def _escaped(node: Any, is_text: bool = False) -> Any:
    if isinstance(node, dict):
        return {key: _escaped(value, key in TEXT_KEYS) for key, value in node.items()}
    if isinstance(node, list):
        return [_escaped(item, is_text) for item in node]
    if isinstance(node, str):
        return escape(node, quote=False) if is_text else str(node)
    return node


def axis(title: str, span: Sequence[float] | None = None, log: bool = False, **more: Any) -> dict[str, Any]:
    made = {"title": {"text": title, "standoff": 6}, "gridcolor": GRID, "zeroline": False, "type": "linear"}
    made["ticklabelstandoff"] = 3  # or the two axes' first labels touch
    made["exponentformat"] = "power"  # Plotly's own 10k and 2B are English
    if log:
        made |= {"type": "log", "exponentformat": "none", "dtick": 1}
    if span is not None:
        made["range"] = [math.log10(end) if log else float(end) for end in span]
    return made | more


def round_step(least: float) -> float:
    """The least of …, 1, 2, 5, 10, … that is so long, for the distance between ticks."""
    decade = 10.0 ** math.floor(math.log10(least))
    return next(decade * factor for factor in (1, 2, 5, 10) if decade * factor >= least)


def layout(x: dict[str, Any], y: dict[str, Any], legend: bool = True) -> dict[str, Any]:
    return {
        "xaxis": x,
        "yaxis": y,
        "margin": {"l": 60, "r": 12, "t": 8, "b": 46},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "font": {"color": INK, "size": 13},
        "separators": SEPARATORS,
        "showlegend": legend,
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
    }


def plane(view: View, names: Sequence[str] = ("x₁", "x₂"), square: bool = True, zoomable: bool = True) -> Plot:
    """An empty plane."""
    frame = {"showgrid": False, "ticks": "outside", "tickcolor": GRID, "showline": True, "mirror": True}
    x = axis(names[0], view[:2], False, linecolor=GRID, **frame)
    y = axis(names[1], view[2:], False, linecolor=GRID, **frame)
    made = layout(x, y, legend=False)
    made["margin"] |= {"l": 48 if square else 60, "r": 8, "b": 48}
    return Plot(made, square=square, zoomable=zoomable)
