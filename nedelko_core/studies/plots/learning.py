"""Learning curves: each method's mean score against N, for models that are to be compared side by side."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from ...arrays import Array
from ...figures import layers
from ...figures.plot import Plot, Trace, axis
from ...text import fixed, short
from ...words import Numeral, _, composed, joined
from ..reports import Labels, label
from ..results import Results
from .parts import INFINITY_GAP, banded, fitted_chart, log_ticks, nearest_columns, with_tips
from .styles import Style, styles

ROOM = 0.04  # at each end of the axis, as a share of its finite part


def learning_curves(results: Results, labels: Labels | None = None, titles: Labels | None = None) -> list[Plot]:
    """A plot for each model, all on the same axes. Bands are 95% intervals, and N = ∞ is a symbol at the right."""
    sizes = sorted(results.n)
    x, x_axis = _size_axis(sizes)
    looks = styles(results.study.methods, labels)
    marks = {model: _curves(results, model, sizes, x, looks) for model in results.models}
    every_mark = [mark for own in marks.values() for mark in own]
    plots = []
    for model, own in marks.items():
        plot = fitted_chart(x_axis, results.study.scoring.mean_label, own, beside=every_mark)
        columns = nearest_columns(x, [_tip(results, model, n, looks) for n in sizes])
        known = [column for column, n in zip(columns, sizes, strict=True) if results.study.repeats_of(model, n)]
        plots.append(with_tips(plot, known).titled(label(model, titles)))
    return plots


def _size_axis(sizes: list[float]) -> tuple[Array, dict[str, Any]]:
    """Where each size lies, and the axis: logarithmic, with ∞ a little past the largest."""
    finite = [n for n in sizes if n < math.inf] or [1]
    low, high = math.log10(finite[0]), math.log10(finite[-1])
    extent = high - low or 1
    infinity = high + INFINITY_GAP * extent
    x = np.minimum(np.log10(sizes), infinity)
    round_sizes = log_ticks(finite[0], finite[-1])
    ticks = {math.log10(n): short(n) for n in (round_sizes if len(round_sizes) > 1 else finite)}
    if math.inf in sizes:
        ticks[infinity] = "∞"
    ends = x[0] - ROOM * extent, x[-1] + ROOM * extent
    return x, axis(_("Sample size N"), ends, tickvals=list(ticks), ticktext=list(ticks.values()))


def _curves(results: Results, model: Any, sizes: list[float], x: Array, looks: Mapping[str, Style]) -> list[Trace]:
    sampled = np.isfinite(sizes)
    marks = []
    for method, style in looks.items():
        estimates = [results.mean_risk(model, method, n) for n in sizes]
        means = np.array([estimate.mean for estimate in estimates])
        margins = np.array([estimate.margin for estimate in estimates])
        marks += banded(x[sampled], means[sampled], margins[sampled], style)
        marks.append(layers.dots(x, means, style.colour, style.symbol, size=6))
    return marks


def _tip(results: Results, model: Any, n: float, looks: Mapping[str, Style]) -> str:
    rows = [composed("N = {n}", n=short(n))]
    for method, style in looks.items():
        mean, stderr, _count = results.mean_risk(model, method, n)
        figure = Numeral(f"{fixed(mean)} ± {fixed(stderr)}") if stderr > 0 else fixed(mean)
        rows.append(composed("{a}: {b}", a=style.name, b=figure))
    winner = results.winner(model, n)
    rows.append(_("No winner can be named") if winner is None else _("{method} wins", method=looks[winner].name))
    return joined(rows, "\n")
