"""What the plots of a study are made of."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ...arrays import Array
from ...figures import layers
from ...figures.charts import chart, span
from ...figures.plot import Plot, Region, Trace, axis, round_step
from ...parameters import decades
from ...text import short
from ...words import _
from .styles import Style

LEFT_MARGIN = 84  # pixels: it holds −0.00005 beside the title. A player can point only into fixed margins
MOST_TICKS = 6
# As shares of the range of the finite values:
INFINITY_GAP = 0.2  # from that range to where ∞ is drawn
INFINITY_LANE = 0.03  # between the methods that are there

Column = tuple[float, float, str]  # its two ends on the horizontal axis, and its tip


def fitted_chart(x_axis: dict[str, Any], title: str, marks: Sequence[Trace], beside: Sequence[Trace] = ()) -> Plot:
    """A chart whose vertical axis holds the marks, and those `beside` them on other charts.

    An infinite value is drawn past the finite ones, at a tick of its own: left out, it would look like no loss at all.
    """
    every = [*marks, *beside]
    low, high = span(*map(_heights, every))
    y_axis = axis(title, (low, high), exponentformat="none")
    finite = {height for mark in every for height in _heights(mark).tolist() if math.isfinite(height)}
    ticks = {tick: short(tick) for tick in (round_ticks(low, high) if len(finite) > 1 else finite)}
    for side, infinity, edge in (0, -math.inf, low), (1, math.inf, high):
        colours = list(dict.fromkeys(_colour(mark) for mark in every if infinity in _heights(mark)))
        if not colours:
            continue
        outward = math.copysign(high - low, infinity)
        lanes = edge + outward * (INFINITY_GAP + INFINITY_LANE * np.arange(len(colours)))
        for colour, lane in zip(colours, lanes, strict=True):
            marks = [_moved(mark, infinity, lane) if _colour(mark) == colour else mark for mark in marks]
        ticks[float(lanes.mean())] = "∞" if side else "−∞"
        y_axis["range"][side] = float(lanes[-1] + outward * 2 * INFINITY_LANE)
        y_axis |= {"tickvals": list(ticks), "ticktext": list(ticks.values())}
    plot = chart(x_axis, y_axis, marks=marks)
    plot.layout["margin"] |= {"l": LEFT_MARGIN}
    return plot


def round_ticks(low: float, high: float) -> list[float]:
    """A few evenly spaced round numbers in this range."""
    step = round_step((high - low) / MOST_TICKS)
    return [float(f"{step * count:.12g}") for count in range(math.ceil(low / step), math.floor(high / step) + 1)]


def log_ticks(low: float, high: float) -> Sequence[float]:
    """A few round numbers in this range, for a logarithmic axis."""
    for marks in (1, 2, 5), (1, 3), (1,):
        if len(ticks := decades(low, high, marks)) <= MOST_TICKS:
            return ticks
    return ticks[:: math.ceil(len(ticks) / MOST_TICKS)]


def with_tips(plot: Plot, columns: Sequence[Column]) -> Plot:
    bottom, top = plot.layout["yaxis"]["range"]
    plot.regions = [Region(float(left), float(right), bottom, top, tip) for left, right, tip in columns]
    return plot


def nearest_columns(x: Array, tips: Sequence[str]) -> list[Column]:
    """Each tip over the stretch of the axis that is nearest its place."""
    edges = [x[0], *(x[:-1] + x[1:]) / 2, x[-1]]
    return list(zip(edges[:-1], edges[1:], tips, strict=True))


def banded(x: Array, means: Array, margins: Array, style: Style) -> list[Trace]:
    known = np.isfinite(means + margins)
    band = layers.ribbon(x[known], (means - margins)[known], (means + margins)[known], style.colour)
    return [band, layers.curve(x, means, style.colour, style.name, style.dash)]


def difference_title(first: Style) -> str:
    return _("Difference from {method}", method=first.name)


def _heights(mark: Trace) -> Array:
    return np.array(mark["y"], dtype=float)


def _colour(mark: Trace) -> str:
    return (mark.get("line") or mark["marker"])["color"]


def _moved(mark: Trace, infinity: float, lane: float) -> Trace:
    heights = _heights(mark)
    return mark | {"y": np.where(heights == infinity, lane, heights)} if infinity in heights else mark
