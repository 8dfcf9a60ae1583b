"""The marks that figures are made of: Plotly traces of the few kinds that a player can paint itself."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from ..rules import LinearRule
from .plot import Trace, View
from .theme import INK

GIVEN = "given"
Segment = tuple[float, float, float, float]  # x and y of one end, then of the other
REACH = 2  # how many views long each half of a line is, so that it outlasts a zoom
OUT_OF_SIGHT = 100  # views away
SAME_PLACE = 0.012  # of the view, at the far ends of two lines: about a line's width where they are seen
SHOWING_EDGE = 4  # pixels by which a line is widened, to show on both sides of one that covers it


def curve(
    x: ArrayLike, y: ArrayLike, colour: str, name: str = "", dash: str = "solid", width: float = 2.5, **more: Any
) -> Trace:
    """NaN or None breaks it. With a name it has a key in its chart's legend."""
    line = {"color": colour, "width": width, "dash": dash}
    return {"x": x, "y": y, "mode": "lines", "line": line, "name": name, "showlegend": bool(name), **more}


def dots(x: ArrayLike, y: ArrayLike, colour: str, symbol: str = "circle", size: float = 9, **more: Any) -> Trace:
    """With `only`, a boolean array, just those of the points."""
    outline = {"color": colour, "width": 1.3 if symbol.endswith("-open") else 0}
    marker = {"color": colour, "symbol": symbol, "size": size, "line": outline}
    return {"x": x, "y": y, "mode": "markers", "marker": marker, "showlegend": False, **more}


def label(x: float, y: float, text: str, colour: str = INK, position: str = "middle center", size: float = 13) -> Trace:
    """Words at a place. `position` is "top", "middle" or "bottom", and then "left", "center" or "right"."""
    font = {"color": colour, "size": size}
    return {
        "x": [x],
        "y": [y],
        "mode": "text",
        "text": [text],
        "textposition": position,
        "textfont": font,
        "showlegend": False,
    }


def area(x: ArrayLike, y: ArrayLike, colour: str, opacity: float = 0.2) -> Trace:
    """A filled polygon."""
    return curve(x, y, colour, width=0, fill="toself", fillcolor=colour, opacity=opacity, hoverinfo="skip")


def ribbon(x: ArrayLike, low: ArrayLike, high: ArrayLike, colour: str, opacity: float = 0.2) -> Trace:
    """The area between two curves, such as a confidence band."""
    return area(np.append(x, np.flip(x)), np.append(low, np.flip(high)), colour, opacity)


def outline(points: Array, colour: str, **style: Any) -> Trace:
    return curve(points[:, 0], points[:, 1], colour, **style)


def arrow(start: ArrayLike, end: ArrayLike, colour: str, head: float = 0.3, **style: Any) -> Trace:
    """For a plane with one scale. `head` is the length of the barbs, as a share of the arrow's."""
    start, end = np.asarray(start, dtype=float), np.asarray(end, dtype=float)
    back = (start - end) * head
    sideways = back[::-1] * [-0.6, 0.6]
    return outline(np.array([start, end, end + back + sideways, end, end + back - sideways]), colour, **style)


def halos(X: Array, strengths: Array, colour: str) -> list[Trace]:
    """Rings round the points, larger for strengths nearer 1, and none for 0."""
    x, y = X.T
    steps = np.ceil(5 * strengths)
    return [dots(x, y, colour, "circle-open", 11 + 3 * step, only=steps == step) for step in range(1, 6)]


def given(marks: Iterable[Trace]) -> list[Trace]:
    """Tag marks as part of the problem rather than its solution, so that a quiz shows them."""
    return [mark | {"meta": GIVEN} for mark in marks]


def segment(w1: float, w2: float, w0: float, view: View) -> Segment | None:
    """The line w·x + w0 = 0, from well past the view on one side to well past it on the other."""
    width, height = view.width, view.height
    centre_x, centre_y = view.left + width / 2, view.bottom + height / 2
    # All is measured in units of the view, which need not be alike on the two axes.
    length = math.hypot(w1 * width, w2 * height)
    offset = w1 * centre_x + w2 * centre_y + w0
    if not abs(offset) < OUT_OF_SIGHT * length:
        return None
    normal_x, normal_y = w1 * width / length, w2 * height / length
    foot_x = centre_x - width * normal_x * offset / length
    foot_y = centre_y - height * normal_y * offset / length
    along_x, along_y = -REACH * width * normal_y, REACH * height * normal_x
    return foot_x - along_x, foot_y - along_y, foot_x + along_x, foot_y + along_y


def lines(
    rules: LinearRule, view: View, colour: str, name: str = "", levels: Sequence[float] = (0,), **style: Any
) -> Trace:
    """The lines f = level of one rule, or of a whole batch, as one mark."""
    rows = zip(rules.w.reshape(-1, 2).tolist(), np.ravel(rules.w0).tolist(), strict=True)
    found = (segment(w1, w2, w0 - level, view) for (w1, w2), w0 in rows for level in levels)
    return segments(filter(None, found), colour, name, **style)


def segments(ends: Iterable[Sequence[float]], colour: str, name: str = "", **style: Any) -> Trace:
    x: list[Any] = []
    y: list[Any] = []
    for x1, y1, x2, y2 in ends:
        x += x1, x2, None
        y += y1, y2, None
    return curve(x, y, colour, name, hoverinfo="skip", **style)


def uncovered(marks: Sequence[Trace], view: View) -> list[Trace]:
    """The marks, with each solid line made wider than any later one that lies on top of it."""
    shown = list(marks)
    solid = [index for index, mark in enumerate(marks) if _is_one_solid_line(mark)]
    for place, index in reversed(list(enumerate(solid))):
        covers = [shown[later] for later in solid[place + 1 :] if _coincide(marks[index], marks[later], view)]
        if covers:
            width = max(cover["line"]["width"] for cover in covers) + SHOWING_EDGE
            shown[index] = marks[index] | {"line": marks[index]["line"] | {"width": width}}
    return shown


def _is_one_solid_line(mark: Trace) -> bool:
    return mark["mode"] == "lines" and mark["line"]["dash"] == "solid" and mark["showlegend"] and len(mark["x"]) == 3


def _coincide(one: Trace, other: Trace, view: View) -> bool:
    def near(end: int, other_end: int) -> bool:
        across = (one["x"][end] - other["x"][other_end]) / view.width
        up = (one["y"][end] - other["y"][other_end]) / view.height
        return math.hypot(across, up) < SAME_PLACE

    return (near(0, 0) and near(1, 1)) or (near(0, 1) and near(1, 0))


def crosses(w1: float, w2: float, w0: float, view: View) -> bool:
    """Whether the line w·x + w0 = 0 passes through the view."""
    corners = [w1 * x + w2 * y + w0 for x in view[:2] for y in view[2:]]
    return min(corners) < 0 < max(corners)


def level_curves(grid: Array, values: Array, levels: Sequence[float], colour: str = INK, **style: Any) -> Trace:
    """Where `values` on a view's grid cross the levels."""
    from contourpy import contour_generator

    tracer = contour_generator(grid[..., 0], grid[..., 1], values, line_type="ChunkCombinedNan")
    pieces = [piece for level in levels for piece in tracer.lines(level)[0] if piece is not None]
    points = np.vstack([np.vstack([piece, [np.nan, np.nan]]) for piece in pieces] or [np.empty((0, 2))])
    return outline(points, colour, hoverinfo="skip", **style)
