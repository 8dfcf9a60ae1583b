"""The pieces that figures are made of."""

import base64
import io
from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageColor

from ..arrays import Array
from ..rules import LinearRule
from .plot import Trace, View
from .theme import INK

GIVEN = "given"


def curve(
    x: ArrayLike, y: ArrayLike, colour: str, name: str = "", dash: str = "solid", width: float = 2.5, **more: Any
) -> Trace:
    line = {"color": colour, "width": width, "dash": dash}
    return {
        "x": x,
        "y": y,
        "mode": "lines",
        "line": line,
        "name": escape(name, quote=False),
        "showlegend": bool(name),
        **more,
    }


def dots(x: ArrayLike, y: ArrayLike, colour: str, symbol: str = "circle", size: float = 9, **more: Any) -> Trace:
    marker = {
        "color": colour,
        "symbol": symbol,
        "size": size,
        "line": {"color": colour, "width": 1.3 * ("-open" in symbol)},
    }
    return {"x": x, "y": y, "mode": "markers", "marker": marker, "showlegend": False, **more}


def given(marks: Iterable[Trace]) -> list[Trace]:
    """Tag marks as part of the problem rather than its solution, so that a quiz shows them."""
    return [mark | {"meta": GIVEN} for mark in marks]


def halos(X: Array, strengths: Array, colour: str) -> list[Trace]:
    """Rings round the points, larger for strengths nearer 1, and none for 0."""
    steps = np.ceil(5 * strengths)
    return [dots(X[:, 0], X[:, 1], colour, "circle-open", 11 + 3 * step, only=steps == step) for step in range(1, 6)]


def outline(points: Array, colour: str, **style: Any) -> Trace:
    return curve(points[:, 0], points[:, 1], colour, **style)


def ribbon(x: ArrayLike, low: ArrayLike, high: ArrayLike, colour: str) -> Trace:
    """A confidence band."""
    edge = curve(np.append(x, np.flip(x)), np.append(low, np.flip(high)), colour, width=0)
    return edge | {"fill": "toself", "fillcolor": colour, "opacity": 0.2, "hoverinfo": "skip"}


def segments(rules: LinearRule, levels: ArrayLike, view: View) -> Array:
    """The ends (..., 2 coordinates, 2 ends) of the lines f = level, well past the view; NaN where there is no line."""
    size = np.array([view.right - view.left, view.top - view.bottom])
    centre = np.array([view.left, view.bottom]) + size / 2
    normal = rules.w * size  # in units of the view, which need not be alike
    length = np.hypot(normal[..., 0], normal[..., 1])
    length = np.where(length > 0, length, np.nan)
    normal, distance = normal / length[..., None], (np.asarray(levels) - rules.decision(centre)) / length
    foot = centre + size * normal * np.where(np.abs(distance) < 100, distance, np.nan)[..., None]
    return foot[..., None] + (size * normal[..., ::-1] * [-1, 1])[..., None] * [-2, 2]


def lines(rules: LinearRule, view: View, colour: str, name: str = "", **style: Any) -> Trace:
    """One rule's line, or a whole batch's, as one trace."""
    return joined(segments(rules, 0, view), colour, name, **style)


def joined(ends: Array, colour: str, name: str = "", **style: Any) -> Trace:
    x: list[Any] = []
    y: list[Any] = []
    for (x1, x2), (y1, y2) in ends.reshape(-1, 2, 2).tolist():
        if x1 == x1:
            x += x1, x2, None
            y += y1, y2, None
    return curve(x, y, colour, name, hoverinfo="skip", **style)


def crosses(rules: LinearRule, view: View) -> Array:
    """Whether each rule's line passes through the view."""
    corners = rules.decision([(x, y) for x in view[:2] for y in view[2:]])
    return (corners.min(-1) < 0) & (corners.max(-1) > 0)


def shading(intensities: Array, colours: Sequence[str], view: View, strength: float = 0.6) -> dict[str, Any]:
    """A layout image of `intensities` (classes, rows, columns): their mix is its hue, and their sum its opacity."""
    total = intensities.sum(0)
    pixels = np.empty((*total.shape, 4), np.uint8)
    palette = np.array([ImageColor.getrgb(colour) for colour in colours], dtype=float)
    pixels[..., :3] = np.moveaxis((intensities + 1e-300) / (total + len(colours) * 1e-300), 0, -1) @ palette
    pixels[..., 3] = 255 * strength * np.sqrt(total / (total.max() or 1))  # the root keeps thin noise in sight
    png = io.BytesIO()
    Image.fromarray(pixels[::-1]).save(png, "png", compress_level=1)
    place = {"x": view.left, "y": view.top, "sizex": view.right - view.left, "sizey": view.top - view.bottom}
    source = "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()
    return {"source": source, "xref": "x", "yref": "y", "sizing": "stretch", "layer": "below", **place}


def level_curves(grid: Array, values: Array, levels: Sequence[float], colour: str = INK, **style: Any) -> Trace:
    """Where `values` on a view's grid cross the levels."""
    from contourpy import contour_generator

    tracer = contour_generator(grid[..., 0], grid[..., 1], values, line_type="ChunkCombinedNan")
    pieces = [piece for level in levels for piece in tracer.lines(level)[0] if piece is not None]
    points = np.vstack([np.vstack([piece, [np.nan, np.nan]]) for piece in pieces] or [np.empty((0, 2))])
    return outline(points, colour, hoverinfo="skip", **style)
