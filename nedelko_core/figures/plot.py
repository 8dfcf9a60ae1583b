"""A figure in two layers, and its axes."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from html import escape
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ..arrays import Array
from .theme import GRID, INK

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

Trace = dict[str, Any]


class View(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float

    @classmethod
    def around(cls, half_height: float) -> "View":
        return cls(-half_height * 1.3, half_height * 1.3, -half_height, half_height)

    def grid(self, columns: int, rows: int) -> Array:
        """The centres of its cells (rows, columns, 2), from the bottom left."""
        x = self.left + (self.right - self.left) * (np.arange(columns) + 0.5) / columns
        y = self.bottom + (self.top - self.bottom) * (np.arange(rows) + 0.5) / rows
        return np.stack(np.meshgrid(x, y), axis=-1)

    def holds(self, X: Array) -> Array:
        return (X[:, 0] >= self.left) & (X[:, 0] <= self.right) & (X[:, 1] >= self.bottom) & (X[:, 1] <= self.top)


@dataclass
class Plot:
    """`traces` may be of any kind. `marks` are plain lines and markers, which a page can redraw at every frame.

    A mark with a boolean array under "only" shows just those of its points.
    """

    layout: dict[str, Any]
    traces: list[Trace] = field(default_factory=list)
    marks: list[Trace] = field(default_factory=list)
    hover: dict[str, Any] | None = None

    def titled(self, title: str) -> "Plot":
        """For one of several plots side by side. A legend moves into its upper right corner."""
        heading = {"text": f"<b>{escape(title, quote=False)}</b>", "showarrow": False, "font": {"size": 14}}
        heading |= {"xref": "x domain", "yref": "y domain", "x": 0.5, "y": 1, "yanchor": "bottom"}
        inside = {"orientation": "v", "x": 1, "xanchor": "right", "y": 1, "yanchor": "top"}
        layout = {"margin": self.layout["margin"] | {"t": 26}, "legend": self.layout["legend"] | inside}
        return replace(self, layout=self.layout | layout | {"annotations": [heading]})

    def figure(self, more: Sequence[Trace] = ()) -> "Figure":
        from plotly.graph_objects import Figure

        marks = []
        for mark in [*self.marks, *more]:
            rows = mark.get("only", slice(None))
            points = {axis: np.asarray(mark[axis])[rows] for axis in "xy"}
            marks.append({"showlegend": False, **{key: mark[key] for key in mark if key != "only"}, **points})
        return Figure({"data": self.traces + marks, "layout": {**self.layout, "template": "none"}})


def axis(title: str, span: Sequence[float] | None = None, log: bool = False, **more: Any) -> dict[str, Any]:
    made = {"title": {"text": escape(title, quote=False), "standoff": 6}, "gridcolor": GRID, "zeroline": False}
    made["ticklabelstandoff"] = 3  # or the two axes' first labels touch
    if log:
        made |= {"type": "log", "exponentformat": "none", "dtick": 1}
    if span is not None:
        made["range"] = [float(end) for end in (np.log10(span) if log else span)]
    return made | {"fixedrange": True, **more}


def layout(x: dict[str, Any], y: dict[str, Any], legend: bool = True) -> dict[str, Any]:
    return {
        "xaxis": x,
        "yaxis": y,
        "margin": {"l": 52, "r": 10, "t": 10, "b": 46},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "font": {"color": INK, "size": 13},
        "showlegend": legend,
        "legend": {
            "orientation": "h",
            "x": 0,
            "y": 1,
            "yanchor": "bottom",
            "itemclick": False,
            "itemdoubleclick": False,
        },
        "dragmode": False,
    }


def plane(
    view: View, names: Sequence[str] = ("x₁", "x₂"), equal_scales: bool = True, zoomable: bool = True
) -> dict[str, Any]:
    """The layout of a plane."""
    frame = {"constrain": "domain", "fixedrange": not zoomable, "showline": True, "mirror": True, "linecolor": GRID}
    x = axis(names[0], view[:2], False, showgrid=False, ticks="outside", tickcolor=GRID, **frame)
    y = axis(names[1], view[2:], False, showgrid=False, ticks="outside", tickcolor=GRID, **frame)
    return layout(x, y | ({"scaleanchor": "x"} if equal_scales else {}), legend=False) | {
        "dragmode": zoomable and "zoom"
    }
