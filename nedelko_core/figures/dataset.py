"""A user's data: on its plane if it has two features, and otherwise by each point's f(x)."""

from collections.abc import Sequence

import numpy as np

from ..arrays import Array
from ..words import _
from . import layers
from .charts import chart, span, spot, upright
from .plot import ASPECT, Plot, Trace, View, axis
from .scene import marker_size
from .theme import CLASS_COLOURS, CLASS_SYMBOLS, GREY

STRIPS = (-2, 2)  # the range of heights
LONGEST_NAME = 24
SHAPES_WITH_ONE_SCALE = (1 / 3, 4)  # width over height


def data_view(X: Array) -> tuple[View, bool]:
    """A view of all the points, and whether its axes can share one scale and still show them."""
    view = View(*_extent(X[:, 0]), *_extent(X[:, 1]))
    narrowest, widest = SHAPES_WITH_ONE_SCALE
    if not narrowest < view.width / view.height < widest:
        return view, False
    wider = max(ASPECT * view.height - view.width, 0) / 2
    taller = max(view.width / ASPECT - view.height, 0) / 2
    return View(view.left - wider, view.right + wider, view.bottom - taller, view.top + taller), True


def _extent(values: Array) -> tuple[float, float]:
    """A constant gets a range that its own round-off cannot close."""
    return span(values, least=0 if np.ptp(values) else 10 + abs(values[0]) / 1e6)


def strip_heights(y: Array) -> Array:
    """A row for each class, with the points scattered in it so that they do not hide one another."""
    return y + np.random.default_rng(0).uniform(-0.7, 0.7, len(y))


def strips(f: Array, method: str, classes: tuple[str, str]) -> Plot:
    """The empty axes for `strip_marks`."""
    names = [name[:LONGEST_NAME] for name in classes]
    across = axis(_("f(x) = w·x + w₀ of {method}", method=method), span(f, [-1, 1]))
    return chart(across, axis("", STRIPS, showgrid=False, tickvals=[1, -1], ticktext=names, tickangle=-90))


def strip_marks(f: Array, y: Array, band: Array, colour: str) -> list[Trace]:
    """In any number of features the boundary is f = 0, so this picture shows every error and every margin."""
    heights = strip_heights(y)
    size = 0.8 * marker_size(len(y))
    marks = layers.given(
        layers.dots(f, heights, CLASS_COLOURS[k], CLASS_SYMBOLS[k], size, only=y == k) for k in (1, -1)
    )
    marks += [upright(edge, STRIPS, colour, "dash") for edge in band[~np.isnan(band)].tolist()]
    return [*marks, upright(0, STRIPS, colour, width=3)]


def roc_chart(marks: Sequence[Trace]) -> Plot:
    """The unit square, with the diagonal that guessing gives."""
    ends = (-0.02, 1.02)
    guessing = layers.curve([0, 1], [0, 1], GREY, dash="dot", width=1)
    return chart(axis(_("false positive rate"), ends), axis(_("true positive rate (recall)"), ends), [guessing, *marks])


def roc_marks(curve: tuple[Array, Array], class_errors: tuple[float, float], colour: str) -> list[Trace]:
    """A curve, with a dot where the rule's own threshold puts it."""
    misses, false_alarms = class_errors
    return [layers.curve(*curve, colour, width=2), *spot(false_alarms, 1 - misses, colour)]
