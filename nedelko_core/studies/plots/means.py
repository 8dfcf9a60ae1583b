"""A study's means, and their paired differences."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ...arrays import Array
from ...figures import layers
from ...figures.plot import Plot, Trace, axis
from ...figures.theme import INK
from ...text import fixed, short
from ...words import _, composed
from ..estimate import Estimate
from ..reports import Labels, label, with_size
from ..results import Results
from .parts import difference_title, fitted_chart, with_tips
from .styles import Style, styles

DODGE = 0.6  # the share of a column's width that its methods spread over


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
            marks.append(layers.curve(x[rows], means[rows], style.colour, dash=style.dash, width=1, hoverinfo="skip"))
        marks += _whiskers(x, estimates, style)
    best = {model: study.bayes(model) for model in results.models}
    known = [(place, best[model]) for place, (model, _n) in enumerate(cells) if not math.isnan(best[model])]
    if known:
        ends = [(place - 0.5, score, place + 0.5, score) for place, score in known]
        marks.append(layers.segments(ends, INK, _("Bayes"), dash="dot", width=1.5))
    if len(results.models) == 1:
        x_axis = _columns(_("Sample size N"), [short(n) for _model, n in cells])
    elif len(results.n) == 1:
        x_axis = _columns(_("Model"), [str(model) for model, _n in cells])
    else:
        x_axis = _columns(_("Model"), [with_size(str(model), n) for model, n in cells])
    return fitted_chart(x_axis | {"automargin": True}, study.scoring.mean_label, marks)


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
    plot = fitted_chart(_columns(_("Model"), ticks), difference_title(looks[first]), marks)
    return with_tips(plot, regions)


def _columns(title: str, names: Sequence[str]) -> dict[str, Any]:
    places = list(range(len(names)))
    return axis(title, (-0.5, len(names) - 0.5), tickvals=places, ticktext=list(names), showgrid=False)


def _dodged(columns: int, index: int, count: int) -> Array:
    """The places of one of `count` things that stand side by side in each column."""
    return np.arange(columns) + DODGE * ((index + 0.5) / count - 0.5)


def _whiskers(x: Array, estimates: Sequence[Estimate], style: Style) -> list[Trace]:
    known = [(place, each) for place, each in zip(x, estimates, strict=True) if math.isfinite(each.mean + each.margin)]
    ends = [(place, each.mean - each.margin, place, each.mean + each.margin) for place, each in known]
    means = np.array([estimate.mean for estimate in estimates])
    dots = layers.dots(x, means, style.colour, style.symbol, name=style.name, showlegend=True)
    return [layers.segments(ends, style.colour, width=1.5), dots]


def _tip(style: Style, estimate: Estimate) -> str:
    return composed(
        "{name}: {mean} ± {margin}", name=style.name, mean=fixed(estimate.mean), margin=fixed(estimate.margin)
    )
