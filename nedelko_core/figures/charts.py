"""Ordinary charts: one quantity against another."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from ..text import short
from . import layers
from .plot import Plot, Trace, axis, layout
from .theme import GREY

ZERO_KAPPA = 3e-5  # where κ = 0 stands on a logarithmic axis


def span(*values: ArrayLike, least: float = 1e-3) -> tuple[float, float]:
    """A range that holds all the finite values, with a little room. Its ends are round, so that it seldom moves."""
    flat = np.concatenate([np.ravel(group) for group in values]).astype(float)
    flat = flat[np.isfinite(flat)]
    low, high = (flat.min(), flat.max()) if len(flat) else (0, 1)
    extent = max(high - low, least)
    step = 2.0 ** math.floor(math.log2(extent / 8))
    room = 0.03 * extent
    return step * math.floor((low - room) / step), step * math.ceil((high + room) / step)


def chart(x: dict, y: dict, marks: Sequence[Trace] = (), small: bool = False) -> Plot:
    """A `small` one is for a stack, and gives less room to its horizontal axis."""
    made = layout(x, y, legend=any(mark["showlegend"] for mark in marks))
    if small:
        made["xaxis"] = x | {"title": x["title"] | {"standoff": 0}}
        made["margin"] |= {"b": 36, "t": 4}
    return Plot(made, list(marks))


def on_kappa_axis(kappas: ArrayLike) -> Array:
    return np.maximum(kappas, ZERO_KAPPA)


def kappa_axis(kappas: Sequence[float]) -> dict:
    ticks = [tick for tick in (0, 0.001, 0.01, 0.1, 1, 10) if kappas[0] <= tick <= kappas[-1]]
    ends = on_kappa_axis([kappas[0], kappas[-1]]) * [0.8, 1.25]
    labels = [short(tick) for tick in ticks]
    return axis("κ", list(ends), log=True, tickvals=on_kappa_axis(ticks).tolist(), ticktext=labels)


def upright(x: float, within: Sequence[float], colour: str = GREY, dash: str = "solid", width: float = 1.5) -> Trace:
    """A vertical line, such as a slider's place."""
    return layers.curve([x, x], list(within), colour, dash=dash, width=width)


def spot(x: float, y: float, colour: str) -> list[Trace]:
    """The point of a curve where a slider stands, if the curve has one there."""
    return [layers.dots([x], [y], colour, size=11)] if np.isfinite(y) else []
