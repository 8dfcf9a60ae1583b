"""A study's results: means, paired differences, the spread over samples, and sweeps."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array
from ..studies import Results
from ..studies.estimate import Estimate
from ..studies.reports import Labels, label
from ..studies.sweep import Sweep
from ..text import fixed, short
from ..words import _, composed, joined
from . import layers
from .charts import chart, kappa_axis, span, upright
from .plot import Plot, Region, Trace, axis
from .theme import INK

SYMBOLS = ("circle", "square", "diamond", "triangle-up", "triangle-down")
DASHES = ("solid", "dash", "dot")
SPARE_COLOURS = ("#0e9aa7", "#2f74e8", "#8c6d46", "#1fa352", "#d957b4", "#8b909a", "#c9b400")
LOG_TICKS = {"n": (4, 10, 30, 100, 300, 1000), "dimensions": (2, 5, 10, 30, 100)}
DODGE = 0.6  # the share of a column's width that its methods spread over
BINS = 80
# In pixels. A player can point only into a plot whose margins are fixed.
LEFT_MARGIN = 84  # holds −0.00005 beside the axis's title
SLANTED_NAMES_MARGIN = 104


class Style(NamedTuple):
    name: str
    colour: str
    symbol: str
    dash: str


def styles(methods: Mapping[str, Any], labels: Labels | None = None) -> dict[str, Style]:
    """A method keeps its colour. Another of its kind, and an outside classifier, get a spare one."""
    found: dict[str, Style] = {}
    spares = 0
    for index, (key, method) in enumerate(methods.items()):
        colour = getattr(method, "colour", None)
        dash = "solid"
        if colour is None or any(style.colour == colour for style in found.values()):
            rounds, place = divmod(spares, len(SPARE_COLOURS))
            colour = SPARE_COLOURS[place]
            dash = DASHES[rounds % len(DASHES)]
            spares += 1
        found[key] = Style(label(key, labels), colour, SYMBOLS[index % len(SYMBOLS)], dash)
    return found


def overview(results: Results) -> Plot:
    """Each method's mean with its 95% interval, in a column for each model and N. Lines join a model's sizes."""
    study = results.study
    cells = [(model, n) for model in results.models for n in sorted(results.n)]
    marks = []
    for index, (method, style) in enumerate(styles(study.methods).items()):
        estimates = [results.mean_risk(model, method, n) for model, n in cells]
        x = _dodged(len(cells), index, len(results.methods))
        means = np.array([estimate.mean for estimate in estimates])
        for rows in np.split(np.arange(len(cells)), len(results.models)):
            marks.append(layers.curve(x[rows], means[rows], style.colour, width=1, hoverinfo="skip"))
        marks += _whiskers(x, estimates, style)
    if study.scoring.has_bayes:
        best = {name: study.scoring.bayes(model) for name, model in study.models.items()}
        ends = [(place - 0.5, best[model], place + 0.5, best[model]) for place, (model, _n) in enumerate(cells)]
        marks.append(layers.segments(ends, INK, _("Bayes"), dash="dot", width=1.5))
    if len(results.models) == 1:
        x_axis = _columns(_("Sample size N"), [short(n) for _model, n in cells])
    elif len(results.n) == 1:
        x_axis = _columns(_("Model"), [str(model) for model, _n in cells])
    else:
        x_axis = _columns(
            _("Model"), [composed("{model}, N = {n}", model=str(model), n=short(n)) for model, n in cells]
        )
    return _fitted_chart(x_axis | {"automargin": True}, study.scoring.mean_label, marks)


def differences(results: Results, labels: Labels | None = None) -> Plot:
    """Each method's mean less the first's, on the same samples, with 95% intervals."""
    looks = styles(results.study.methods, labels)
    first, *others = results.methods
    columns = len(results.models)
    marks = [layers.curve([-0.5, columns - 0.5], [0, 0], looks[first].colour, looks[first].name)]
    regions = []
    for index, method in enumerate(others):
        gaps = [results.difference(model, method, first) for model in results.models]
        x = _dodged(columns, index, len(others))
        marks += _whiskers(x, gaps, looks[method])
        reach = DODGE / len(others) / 2
        regions += [
            (place - reach, place + reach, _tip(looks[method], gap)) for place, gap in zip(x, gaps, strict=True)
        ]
    ticks = [model if model.isdigit() else label(model, labels) for model in results.models]
    plot = _fitted_chart(_columns(_("Model"), ticks), _less(looks[first]), marks)
    if columns > 2 and not all(model.isdigit() for model in results.models):
        plot.layout["margin"] |= {"b": SLANTED_NAMES_MARGIN}
        plot.layout["xaxis"] |= {"autotickangles": [0, -30], "ticklabeloverflow": "allow"}
    return _with_tips(plot, regions)


def spread(results: Results, labels: Labels | None = None) -> Plot:
    """For each method, a histogram of its score over the first model's samples, with the median and the middle 90%."""
    scoring = results.study.scoring
    name, model = next(iter(results.study.models.items()))
    scores = {method: results.replicates_of(name, method) for method in results.methods}
    bayes = scoring.bayes(model)
    ends = span([bayes], *(_quantiles(values, [0.002, 0.995]) for values in scores.values()))
    edges = np.linspace(*ends, BINS + 1)
    if scoring.has_bayes:
        edges = np.linspace(bayes - 1e-6, ends[1], BINS + 1)  # no bar may reach below what is possible
    shares = {method: np.histogram(values, edges)[0] / len(values) for method, values in scores.items()}
    tallest = max(share.max() for share in shares.values()) or 1
    marks = []
    regions = []
    for index, (method, style) in enumerate(styles(results.study.methods, labels).items()):
        floor = -index
        heights = floor + 0.75 * np.repeat(shares[method], 2) / tallest
        marks.append(
            layers.ribbon(np.repeat(edges, 2)[1:-1], np.full_like(heights, floor), heights, style.colour, 0.55)
        )
        low, median, high = _quantiles(scores[method], [0.05, 0.5, 0.95]).tolist()
        marks.append(layers.curve([low, min(high, ends[1])], [floor, floor], style.colour))
        marks.append(layers.dots([median], [floor], style.colour))
        marks.append(layers.label(sum(ends) / 2, floor + 0.65, style.name, style.colour))
        facts = {"method": style.name, "median": fixed(median), "low": fixed(low), "high": fixed(high)}
        tip = _("{method}: median {median}, and 90% of the samples from {low} to {high}", **facts)
        regions.append(Region(*ends, floor - 0.15, floor + 0.85, tip))
    rows = (0.8 - len(scores), 0.9)
    if scoring.has_bayes:
        marks.append(upright(bayes, rows, INK, "dot") | {"name": _("Bayes"), "showlegend": True})
    x_axis = axis(_("{score} of the rule from one sample", score=scoring.label), ends)
    plot = chart(x_axis, axis(_("Share of the samples"), rows, showticklabels=False, showgrid=False), marks=marks)
    plot.regions = regions
    return plot


def sweep_curves(
    sweep: Sweep, results: Results, limits: Results | None, title: str, labels: Labels | None = None
) -> list[Plot]:
    """Means with 95% bands and, thinly, their `limits` at N = ∞; then each curve's difference from the first."""
    x = np.array(sweep.values, dtype=float)
    looks = styles(sweep.curves, labels)
    first = next(iter(looks))
    means = []
    gaps = []
    for curve, style in looks.items():
        means += _banded(x, *sweep.means(results, curve), style)
        gaps += _banded(x, *sweep.means(results, curve, less=first), style)
        if limits:
            at_infinity, _margins = sweep.means(limits, curve)
            means.append(layers.curve(x, _drawable(at_infinity), style.colour, dash=style.dash, width=1))
    if limits and sweep.scoring.has_bayes:
        means.append(layers.curve(x, sweep.bayes, INK, _("Bayes"), "dot", 2))
    x_axis = _sweep_axis(sweep, title)
    plots = [_fitted_chart(x_axis, sweep.scoring.mean_label, means), _fitted_chart(x_axis, _less(looks[first]), gaps)]
    for plot, less in zip(plots, (None, first), strict=True):
        _with_tips(plot, _sweep_tips(sweep, results, looks, less))
    return plots if len(looks) > 1 else plots[:1]


def _sweep_tips(
    sweep: Sweep, results: Results, looks: Mapping[str, Style], less: str | None
) -> list[tuple[float, float, str]]:
    """For the stretch of the axis that is nearest each value, all the curves' figures there."""
    x = np.array(sweep.values, dtype=float)
    edges = [x[0], *(x[:-1] + x[1:]) / 2, x[-1]]
    curves = [(style.name, sweep.means(results, curve, less)[0]) for curve, style in looks.items() if curve != less]
    tips = []
    for index, value in enumerate(sweep.values):
        figures = joined((composed("{a} {b}", a=name, b=fixed(means[index])) for name, means in curves), "\n")
        tips.append((edges[index], edges[index + 1], composed("{at}:\n{figures}", at=short(value), figures=figures)))
    return tips


def _sweep_axis(sweep: Sweep, title: str) -> dict[str, Any]:
    if sweep.against == "kappa":
        return kappa_axis(sweep.values)
    if ticks := LOG_TICKS.get(sweep.against):
        ends = 0.9 * sweep.values[0], 1.1 * sweep.values[-1]
        return axis(title, ends, log=True, tickvals=list(ticks), ticktext=[short(tick) for tick in ticks])
    return axis(title, span(sweep.values))


def _columns(title: str, names: Sequence[str]) -> dict[str, Any]:
    places = list(range(len(names)))
    return axis(title, (-0.5, len(names) - 0.5), tickvals=places, ticktext=list(names), showgrid=False)


def _fitted_chart(x_axis: dict[str, Any], title: str, marks: list[Trace]) -> Plot:
    heights = (np.array(mark["y"], dtype=float) for mark in marks)
    plot = chart(x_axis, axis(title, span(*heights), exponentformat="none"), marks=marks)
    plot.layout["margin"] |= {"l": LEFT_MARGIN}
    return plot


def _with_tips(plot: Plot, columns: Sequence[tuple[float, float, str]]) -> Plot:
    bottom, top = plot.layout["yaxis"]["range"]
    plot.regions = [Region(float(left), float(right), bottom, top, tip) for left, right, tip in columns]
    return plot


def _dodged(columns: int, index: int, count: int) -> Array:
    """The places of one of `count` things that stand side by side in each column."""
    return np.arange(columns) + DODGE * ((index + 0.5) / count - 0.5)


def _whiskers(x: Array, estimates: Sequence[Estimate], style: Style) -> list[Trace]:
    known = [(place, each) for place, each in zip(x, estimates, strict=True) if math.isfinite(each.mean + each.margin)]
    ends = [(place, each.mean - each.margin, place, each.mean + each.margin) for place, each in known]
    means = _drawable(np.array([estimate.mean for estimate in estimates]))
    dots = layers.dots(x, means, style.colour, style.symbol, name=style.name, showlegend=True)
    return [layers.segments(ends, style.colour, width=1.5), dots]


def _banded(x: Array, means: Array, margins: Array, style: Style) -> list[Trace]:
    known = np.isfinite(means + margins)
    band = layers.ribbon(x[known], (means - margins)[known], (means + margins)[known], style.colour)
    return [band, layers.curve(x, _drawable(means), style.colour, style.name, style.dash)]


def _drawable(values: Array) -> Array:
    """An infinite mean leaves a gap."""
    return np.where(np.isfinite(values), values, np.nan)


def _quantiles(values: Array, shares: list[float]) -> Array:
    return np.quantile(values, shares, method="nearest")  # between a number and ∞ nothing can be interpolated


def _less(first: Style) -> str:
    return _("Difference from {method}", method=first.name)


def _tip(style: Style, estimate: Estimate) -> str:
    return composed(
        "{name}: {mean} ± {margin}", name=style.name, mean=fixed(estimate.mean), margin=fixed(estimate.margin)
    )
