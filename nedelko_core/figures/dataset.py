"""A user's data: on its plane if it has two features, and otherwise by each point's f(x)."""

from html import escape

import numpy as np

from ..arrays import Array
from . import layers
from .charts import chart, span, upright
from .plot import Plot, Trace, View, axis
from .scene import marker_size
from .theme import CLASS_COLOURS, CLASS_SYMBOLS


def data_view(X: Array) -> tuple[View, bool]:
    """A view of all the points, and whether its axes can share one scale and still show them."""
    (left, right), (bottom, top) = (
        span(column, least=0 if np.ptp(column) else 10 + abs(column[0]) / 1e6) for column in X.T
    )
    width, height = right - left, top - bottom
    if not 1 / 3 < width / height < 4:
        return View(left, right, bottom, top), False
    wider, taller = max(1.3 * height - width, 0) / 2, max(width / 1.3 - height, 0) / 2
    return View(left - wider, right + wider, bottom - taller, top + taller), True


def strip_heights(y: Array) -> Array:
    """A row for each class, with the points scattered in it so that they do not hide one another."""
    return y + np.random.default_rng(0).uniform(-0.7, 0.7, len(y))


def strips(f: Array, name: str, classes: tuple[str, str]) -> Plot:
    """The empty axes for `strip_marks`."""
    labels: dict = {
        "tickvals": [1, -1],
        "ticktext": [escape(name[:24], quote=False) for name in classes],
        "tickangle": -90,
        "type": "linear",
    }
    return chart(axis(f"{name}'s f(x) = w·x + w₀", span(f, [-1, 1])), axis("", (-2, 2), showgrid=False, **labels))


def strip_marks(f: Array, y: Array, band: Array, colour: str) -> list[Trace]:
    """In any number of features the boundary is f = 0, so this picture shows every error and every margin."""
    heights, size = strip_heights(y), 0.8 * marker_size(len(y))
    marks = layers.given(
        layers.dots(f, heights, CLASS_COLOURS[k], CLASS_SYMBOLS[k], size, only=y == k) for k in (1, -1)
    )
    marks += [upright(edge, (-2, 2), colour, "dash") for edge in band.tolist() if edge == edge]
    return [*marks, upright(0, (-2, 2), colour, width=3)]
