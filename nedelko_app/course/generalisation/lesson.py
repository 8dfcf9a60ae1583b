"""How far a training error can be from the risk: for one rule, for many, and for all lines at once."""

import math
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np
from cachetools.func import lru_cache

from nedelko_core.arrays import Array
from nedelko_core.edits import Sample
from nedelko_core.figures import charts, layers
from nedelko_core.figures.plot import Plot, Trace, View, axis, plane
from nedelko_core.figures.theme import GREY, INK
from nedelko_core.formats.links import Switch
from nedelko_core.methods import SVM
from nedelko_core.parameters import Number, decades, steps
from nedelko_core.rules import LinearRule
from nedelko_core.text import fixed
from nedelko_core.words import _

from ...ui import cards, legend, scene_plot
from ...ui.cards import Quantity
from ...ui.form import setting
from ...ui.screen import Card, Figure, Key, Screen
from .. import primer
from ..steps import PLAY, Lesson, LessonState, Step
from . import mathematics
from .mathematics import DELTA, LINES, MODEL, Labellings, N, WorstLine, hoeffding, vc_bound

SIZE = replace(primer.SIZE, stops=decades(10, 1000, (1, 2, 3, 5)), low=10, high=1000)
LINE_COUNT = Number(
    _("Lines"), _("All are fixed before any sample is drawn."), decades(1, LINES, (1, 2, 5)), 1, LINES, True
)
POINTS = Number(_("Points"), _("How many points are labelled."), steps(2, 6, 1), 2, 6, whole=True)
ONE_INSIDE = Switch(_("One point inside"), _("Move one point in among the others."))

GAP = Quantity("gap", "|R − R̂|", _("How far the training error is from the true risk."))
BOUND = Quantity("bound", _("gap at most"), _("For at least 95% of samples."))
FAILS = Quantity("fails", _("is exceeded with the chance"), _("The bound promises at most 0.05."))
BROKEN = Quantity("broken", _("share of samples past it"), _("On these, at least one of the lines has a larger gap."))
QUANTILE = Quantity("quantile", _("in 95% of samples, below"))
POSSIBLE = Quantity("possible", _("a line gives"))

COLOUR, BOUND_COLOUR = SVM.colour, "#a05cd6"
VIEW = View.around(5)
LINES_AXIS = primer.log_axis(LINE_COUNT.label, (1, 10, 100, LINES))
SIZE_AXIS = primer.log_axis(SIZE.label, (10, 100, 1000))
FIXED_RULE = LinearRule([1, 0])
TIGHT = 0.05  # the bound that the first task asks for
LINES_DRAWN = 50
PANEL = 3.2  # the side of a labelling's square, whose points are within 1 of its centre
PREDICTED_N = 300
CAUGHT_UP = 2  # times the true gap


@dataclass(frozen=True)
class State(LessonState):
    n: int = setting(N, SIZE)
    lines: int = setting(1, LINE_COUNT)
    points: int = setting(3, POINTS)
    inside: bool = setting(False, ONE_INSIDE)
    seed: int = 4


def _sample(n: int, seed: int) -> Sample:
    return Sample.plain(*MODEL.sample(n, seed))


def _line_card(name: str, risk: float, training_error: float) -> Card:
    figures = [cards.RISK(fixed(risk, 3)), cards.TRAINING_ERROR(fixed(training_error, 3))]
    return Card("line", name, COLOUR, GAP(fixed(abs(risk - training_error), 3)), figures)


def _hoeffding_card(n: int, *figures: Figure) -> Card:
    return Card("hoeffding", _("Hoeffding, for one rule"), GREY, BOUND(fixed(hoeffding(n), 3)), figures, dash="dash")


def _picture(sample: Sample, rule: LinearRule, *under: Trace) -> Plot:
    marks = [*under, layers.lines(rule, VIEW, COLOUR), primer.crosses(rule, sample)]
    return scene_plot.picture(MODEL, VIEW, sample, marks, bayes=False)


def _keys(sample: Sample, *more: Key) -> list[Key]:
    return [*legend.POINTS, primer.ERROR_KEY, *more, *scene_plot.outside(sample, VIEW)]


def _one(state: State) -> Screen:
    sample, risk, bound = _sample(state.n, state.seed), MODEL.risk(FIXED_RULE), float(hoeffding(state.n))
    training_error = float(FIXED_RULE.error_rate(sample.X, sample.y))
    shares, chances = np.arange(state.n + 1) / state.n, mathematics.error_chances(risk, state.n)
    tops = np.column_stack([shares, chances])[chances > 1e-3 * chances.max()]
    heights = (0, 1.1 * chances.max())
    marks = [
        primer.sticks(tops * [1, 0], tops, GREY, width=2),
        *(charts.upright(risk + side * bound, heights, GREY, "dash") for side in (-1, 1)),
        charts.upright(risk, heights, INK, "dot"),
        *charts.spot(training_error, chances[round(state.n * training_error)], COLOUR),
    ]
    fails = FAILS(fixed(chances[np.abs(shares - risk) > bound].sum()))
    halved = np.abs(hoeffding([100, 200, 500]) - hoeffding(50) / 2).argmin()  # of the options
    return Screen(
        plots=[
            _picture(sample, FIXED_RULE),
            charts.chart(axis(_("Training error"), (-0.02, 0.72)), axis(_("Its probability"), heights), marks),
        ],
        cards=[_line_card(_("The fixed line"), risk, training_error), _hoeffding_card(state.n, fails)],
        legend=_keys(sample, Key("dot", INK, _("true risk"))),
        arrangement="stacked",
        facts={"at_fifty": fixed(hoeffding(50), 3), "answer": "abc"[halved], "solved": bound < TIGHT},
    )


@lru_cache(maxsize=64)
def _among(lines: int) -> tuple[float, float]:
    """The worst gap that 95% of samples stay below, and the share of samples past the bound for one rule."""
    gaps = mathematics.running_worst_gaps()[lines - 1]
    return float(np.quantile(gaps, 1 - DELTA)), float((gaps > hoeffding(N)).mean())


def _many(state: State) -> Screen:
    sample, lines = _sample(N, state.seed), mathematics.fixed_lines()[: state.lines]
    worst = int(np.abs(MODEL.risk(lines) - lines.error_rate(sample.X, sample.y)).argmax())
    others = layers.lines(lines[:LINES_DRAWN], VIEW, GREY, width=1, opacity=0.5)
    counts = primer.so_far(LINE_COUNT.stops, state.lines)
    quantile, broken = _among(state.lines)
    marks = [
        primer.level(float(hoeffding(N)), (0.5, 2 * LINES), GREY, dash="dash"),
        layers.curve(counts, hoeffding(N, counts), BOUND_COLOUR),
        *primer.trail(counts, [_among(int(count))[0] for count in counts], COLOUR),
    ]
    keys = [Key("solid", COLOUR, _("the line with the largest gap on this sample"))]
    if state.lines > LINES_DRAWN:
        keys.append(legend.remark(_("the first {count} lines are drawn", count=LINES_DRAWN)))
    most_broken = _among(LINES)[1]
    return Screen(
        plots=[
            _picture(sample, lines[worst], others),
            charts.chart(LINES_AXIS, axis(_("Largest gap"), (0, 0.45)), marks),
        ],
        cards=[
            _hoeffding_card(N, BROKEN(fixed(broken, 2))),
            Card("worst", _("Largest gap"), COLOUR, QUANTILE(fixed(quantile, 2))),
            Card("union", _("Union bound"), BOUND_COLOUR, BOUND(fixed(hoeffding(N, state.lines), 3))),
        ],
        legend=_keys(sample, *keys),
        arrangement="stacked",
        facts={
            "one_rule": fixed(hoeffding(N), 3),
            "percent": round(100 * most_broken),
            "answer": "a" if most_broken <= DELTA else "b" if most_broken < 0.5 else "c",
            "solved": broken > DELTA,
        },
    )


def _chords(rules: LinearRule, radius: float) -> tuple[Array, Array]:
    """The ends of the lines within a circle about the origin."""
    normals, distances = rules.w / rules.norm[:, None], -rules.w0 / rules.norm
    feet = distances[:, None] * normals
    halves = np.sqrt(radius**2 - distances**2)[:, None] * normals[:, ::-1] * [-1, 1]
    return feet - halves, feet + halves


def _panels(found: Labellings) -> Plot:
    """Every labelling in a square of its own."""
    count, n = found.labels.shape
    columns = 2 ** math.ceil(n / 2)
    rows, places = count // columns, np.arange(count)
    centres = PANEL * np.column_stack([places % columns + 0.5, rows - 0.5 - places // columns])
    across, up = 0.47 * PANEL * np.array([[-1, 1, 1, -1], [-1, -1, 1, 1]])  # a square's corners
    tiles = [
        layers.area(x + across, y + up, GREY if possible else COLOUR, opacity=0.07 if possible else 0.25)
        for (x, y), possible in zip(centres, found.possible, strict=True)
    ]
    has_line = found.possible & (found.rules.norm > 0)
    starts, ends = _chords(found.rules[has_line], 0.45 * PANEL)
    x, y = (centres[:, None] + found.points).reshape(-1, 2).T

    plot = plane(View(0, PANEL * columns, 0, PANEL * rows), ("", ""), zoomable=False)
    for name in "xaxis", "yaxis":
        plot.layout[name] |= {"tickvals": [], "showticklabels": False}
    plot.marks = [
        *tiles,
        primer.sticks(centres[has_line] + starts, centres[has_line] + ends, INK, width=1.3),
        *layers.given(primer.class_dots(x, y, found.labels.ravel(), size=14 - columns)),
    ]
    return plot


@cache
def _shattering(points: int, inside: bool) -> Screen:
    found = mathematics.labellings(points, inside)
    possible, count = int(found.possible.sum()), len(found.possible)
    of_four = max(int(mathematics.labellings(4, one_inside).possible.sum()) for one_inside in (False, True))
    share = POSSIBLE(_("{errors} of {count}", errors=possible, count=count))
    impossible = [Key("shade", COLOUR, _("no line gives this labelling"))] if possible < count else []
    return Screen(
        plots=[_panels(found)],
        cards=[Card("labellings", _("Labellings"), "", share)],
        legend=[*legend.POINTS, *impossible],
        facts={
            "shattered": possible == count,
            "of_four": of_four,
            "answer": "a" if of_four == 2**4 else "b",
            "solved": 2 * possible <= count,
        },
    )


@lru_cache(maxsize=512)
def _worst_line(n: int, seed: int) -> WorstLine:
    return mathematics.worst_line(_sample(n, seed))


def _looseness(n: int, seed: int) -> float:
    return float(vc_bound(n)) / _worst_line(n, seed).gap


def _worst(state: State) -> Screen:
    sample, worst = _sample(state.n, state.seed), _worst_line(state.n, state.seed)
    sizes = primer.so_far(SIZE.stops, state.n)
    marks = [
        layers.curve(SIZE.stops, vc_bound(SIZE.stops), BOUND_COLOUR),
        layers.curve(SIZE.stops, hoeffding(SIZE.stops), GREY, dash="dash", width=1.5),
        *primer.trail(sizes, [_worst_line(int(size), state.seed).gap for size in sizes], COLOUR),
    ]
    bound = float(vc_bound(state.n))
    facts: dict[str, Any] = {"times": round(_looseness(state.n, state.seed)), "empty": bound >= 1, "solved": bound < 1}
    if state.step == "worst":
        later = _looseness(PREDICTED_N, state.seed)
        facts |= {"at_first": round(_looseness(N, state.seed)), "later": round(later)}
        facts["answer"] = "a" if later < CAUGHT_UP else "b"
    return Screen(
        plots=[
            scene_plot.picture(MODEL, VIEW, sample, [layers.lines(worst.rule, VIEW, COLOUR)], bayes=False),
            charts.chart(SIZE_AXIS, primer.log_axis(_("Largest gap"), (0.02, 0.1, 0.3, 1, 3)), marks),
        ],
        cards=[
            _line_card(_("Worst line"), worst.risk, worst.training_error),
            Card("vc", _("VC bound"), BOUND_COLOUR, BOUND(fixed(bound, 3))),
            _hoeffding_card(state.n),
        ],
        legend=[*legend.POINTS, *scene_plot.outside(sample, VIEW)],
        arrangement="stacked",
        facts=facts,
    )


STEPS = [
    Step("one", _one, ("n", "seed"), {"seed": "3"}),  # a typical sample: the later steps have an unlucky one
    Step("many", _many, ("lines",), printed={"lines": "1000"}),
    Step(
        "shatter", lambda state: _shattering(state.points, state.inside), ("points", "inside"), printed={"points": "4"}
    ),
    Step("worst", _worst, ("n",), printed={"n": "1000"}),
    Step(PLAY, _worst, ("n", "seed")),
]
COVER = {"step": "shatter", "points": "4"}
PAGE = Lesson("generalisation", State, STEPS).page()
