"""The sliders, marks and helpers that many lessons share."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nedelko_core.arrays import Array
from nedelko_core.edits import Sample
from nedelko_core.figures import charts, layers
from nedelko_core.figures.plot import Plot, Trace, View, axis, plane
from nedelko_core.figures.scene import fit_marks, marker_size, points_of, sample_marks
from nedelko_core.figures.theme import CLASS_COLOURS, CLASS_SYMBOLS, INK
from nedelko_core.fits import Fit
from nedelko_core.parameters import SAMPLE_SIZE, Number, steps
from nedelko_core.rules import LinearRule, Rule
from nedelko_core.text import significant
from nedelko_core.words import _

from ..ui import cards, legend, scene_plot
from ..ui.form import LINK_SEED
from ..ui.screen import Key, Screen

# A slider, unlike the usual button, also works in a lesson that was saved as a file.
SEED = replace(LINK_SEED, label=_("Sample (seed)"), stops=steps(0, 19, 1), beyond_stops=True)
SIZE = replace(SAMPLE_SIZE, stops=(4, 6, 10, 16, 20, 30, 50, 80, 100, 200, 300, 500))
SIZE_TO_INFINITY = replace(
    SIZE,
    help=_("How many points the sample has. At ∞ the method sees the distribution itself."),
    stops=(*SIZE.stops, math.inf),
    allows_infinity=True,
)
DIRECTION = Number(_("Direction of w"), _("In degrees, anticlockwise from the x₁ axis."), steps(-90, 90, 5))
MEAN = Number(_("Class means ±μ"), _("The classes lie at plus and minus this, along x₁."), steps(0.1, 2, 0.1))
ERRORS = cards.Quantity("errors", _("errors"), _("How many points of the sample are given the wrong label."))
MEAN_RISK = replace(cards.MEAN_RISK, label=_("mean risk"), meaning=_("The risk, averaged over many samples."))
PATIENT_KEYS = legend.classes(names=(_("ill, y = +1"), _("healthy, y = −1")))
ERROR_KEY = Key("x-thin-open", INK, _("error"))
LINES_SHOWN = 20
AXIS_ROOM = 1.2  # past each end of a logarithmic axis, as a factor


def with_facts(screen: Screen, **facts: Any) -> Screen:
    return replace(screen, facts={**screen.facts, **facts})


def direction(degrees: ArrayLike) -> Array:
    """Unit vectors (..., 2)."""
    radians = np.radians(degrees)
    return np.stack([np.cos(radians), np.sin(radians)], axis=-1)


def sample_plot(sample: Sample, view: View, under: Sequence[Trace] = (), over: Sequence[Trace] = ()) -> Plot:
    """A sample without its distribution."""
    plot = plane(view, zoomable=False)
    plot.marks = [*under, *sample_marks(sample), *over]
    plot.points = points_of(sample)
    return plot


def scene_keys(sample: Sample | None, view: View) -> list[Key]:
    """The legend of a distribution, with its sample unless N = ∞."""
    return [*(legend.POINTS_ON_DENSITIES if sample else legend.DENSITIES), *scene_plot.outside(sample, view)]


def beside_bayes(fits: dict[str, Fit], view: View, more: Sequence[Trace] = ()) -> Screen:
    """One scenario's fits, by the ids of their cards. The first one's line lies over the others."""
    first, *_others = fits.values()
    assert first.model
    marks = [mark for fit in reversed(fits.values()) for mark in fit_marks(fit, view)]
    return Screen(
        plots=[scene_plot.picture(first.model, view, first.sample, [*marks, *more])],
        cards=[*(cards.fit_card(key, fit, view=view) for key, fit in fits.items()), cards.bayes_card(first.model)],
        legend=scene_keys(first.sample, view),
    )


def class_dots(x: Array, height: Array, labels: Array, size: float = 9) -> list[Trace]:
    """A sample's points in some other chart, with their usual colours and shapes."""
    return [
        layers.dots(x, height, CLASS_COLOURS[label], CLASS_SYMBOLS[label], size, only=labels == label)
        for label in (1, -1)
    ]


def sticks(starts: Array, ends: Array, colour: str, **style: float) -> Trace:
    """A segment from each of the points (N, 2) to its partner."""
    breaks = np.full_like(starts, np.nan, dtype=float)
    return layers.outline(np.stack([starts, ends, breaks], axis=1).reshape(-1, 2), colour, **style)


def class_sticks(starts: Array, ends: Array, labels: Array, **style: float) -> list[Trace]:
    return [sticks(starts[labels == label], ends[labels == label], CLASS_COLOURS[label], **style) for label in (1, -1)]


def level(height: float, within: Sequence[float], colour: str = INK, name: str = "", dash: str = "dot") -> Trace:
    """A horizontal line across a chart."""
    return layers.curve(list(within), [height, height], colour, name, dash, width=1.5)


def between(one: LinearRule, other: LinearRule, view: View, colour: str, opacity: float) -> Trace:
    """The strip, or the two wedges, where two rules disagree. Both lines must pass near the view."""
    ends = np.array([layers.segment(rule.w[0], rule.w[1], rule.w0, view) for rule in (one, other)])
    x, y = ends.reshape(4, 2)[[0, 1, 3, 2]].T
    return layers.area(x, y, colour, opacity)


def so_far(stops: Sequence[float], value: float) -> list[float]:
    """A slider's stops up to its value. A chart that showed the rest would give a prediction's answer away."""
    return [*(stop for stop in stops if stop < value), value]


def trail(x: Sequence[float] | Array, y: Sequence[float] | Array, colour: str, **style: Any) -> list[Trace]:
    """A curve as far as a slider has come, with a spot at its end."""
    return [layers.curve(x, y, colour, **style), *charts.spot(x[-1], y[-1], colour)]


def log_axis(title: str, ticks: Sequence[float]) -> dict:
    """A logarithmic axis, from the first of the ticks to the last."""
    ends = ticks[0] / AXIS_ROOM, ticks[-1] * AXIS_ROOM
    return axis(title, ends, log=True, tickvals=list(ticks), ticktext=[significant(tick, 6) for tick in ticks])


def some_lines(rules: LinearRule, view: View, colour: str) -> Trace:
    """The first few lines of a batch. A constant rule has none."""
    return layers.lines(rules[np.flatnonzero(rules.norm)[:LINES_SHOWN]], view, colour, width=1.3, opacity=0.75)


def mistakes(rule: Rule, sample: Sample) -> Array:
    return rule.predict(sample.X) != sample.y


def crosses(rule: Rule, sample: Sample) -> Trace:
    """On the points that one rule gets wrong."""
    x, y = sample.X.T
    return layers.dots(x, y, INK, "x-thin-open", 1.1 * marker_size(len(x)), only=mistakes(rule, sample))


def weights_arrow(start: Array, w: Array, colour: str) -> list[Trace]:
    """The vector w, with its name past its tip."""
    length = np.hypot(*w)
    x, y = start + w * (1 + 0.35 / length)
    return [
        layers.arrow(start, start + w, colour, head=min(0.25 / length, 0.5)),
        layers.label(x, y, "w", colour, size=16),
    ]
