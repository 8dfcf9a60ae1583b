"""What a weight depends on: its feature's units, the other features, and the sample's luck."""

import math
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from cachetools.func import lru_cache
from scipy.special import expit

from nedelko_core.arrays import Array
from nedelko_core.edits import Sample
from nedelko_core.figures import charts, layers
from nedelko_core.figures.plot import View, axis, plane
from nedelko_core.figures.theme import GREY, INK
from nedelko_core.fits import Fit
from nedelko_core.formats.links import Switch
from nedelko_core.methods import SVM, Fisher, Logistic, Method
from nedelko_core.methods.svm import SVM_KAPPA
from nedelko_core.parameters import Number, decades, steps
from nedelko_core.text import fixed, short, significant
from nedelko_core.words import _, composed

from ...ui import cards, legend, scene_plot
from ...ui.form import Form, setting
from ...ui.screen import Card, Key, Screen
from ...ui.settings import kappa_control
from .. import primer
from ..gradual import Results
from ..steps import PLAY, Lesson, LessonState, Step
from . import mathematics
from .mathematics import MODEL, ROUGH_SAMPLES, Coverage, N, in_units, true_weights, twin_fits, twins

UNIT = Number(_("Unit of x₁"), _("Every value of x₁ is divided by this."), decades(0.01, 100, (1, 2, 5)), 0.01, 100)
STANDARDISE = Switch(_("Standardise"), _("Give each feature the standard deviation 1 before the fit."))
KAPPA = replace(SVM_KAPPA, stops=(0.0, *decades(1e-3, 2, (1, 2, 5))))
CORRELATION = Number(
    _("Correlation ρ"), _("Of the two features, within a class."), (0, 0.5, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99), 0, 0.99
)
FIRST = Number("x₁", _("The patient's first feature."), steps(-4, 3, 0.5), -4, 3)
SECOND = Number("x₂", _("The patient's second feature."), steps(-2, 2, 1), -2, 2)
FEATURES = Number(_("Features"), _("All but the first two are useless."), (2, 5, 10, 20, 30, 40), 2, 40, whole=True)

SPREAD = cards.Quantity("spread", _("standard deviation of w₁"), _("From sample to sample."))
WRONG_SIGN = cards.Quantity("wrong_sign", _("with a weight of the wrong sign"))
PROBABILITY = cards.Quantity("probability", _("probability of class +1"))
ODDS = cards.Quantity("odds", _("odds"))
RATIO = cards.Quantity("ratio", _("odds ratio"))
RISE = cards.Quantity("rise", _("rise of the probability"))
COVERAGE = cards.Quantity("coverage", _("hold the true weight"), _("The share of the intervals, ± its standard error."))
MEAN_WEIGHT = cards.Quantity("mean_weight", _("mean estimate of w₁"))

COLOUR, MISS_COLOUR = Logistic.colour, SVM.colour
VIEW, TWIN_VIEW = View.around(5), View.around(3.2)
WEIGHT_VIEW = View(-6.8, 8.8, -5, 7)
UNIT_AXIS = primer.log_axis(UNIT.label, (0.01, 1, 100))
TICKS = (-4, 0, 4)  # of x₁, in its own units
SUFFERS = 0.01  # a rise of the risk
SAME = 5e-5  # risks this close are equal, as the cards show them
OFTEN = 0.25  # a share of the samples
SMALL_RISE = 0.05  # of the probability
NOMINAL = 0.95
FAR_BELOW = 0.8  # a coverage


@dataclass(frozen=True)
class State(LessonState):
    unit: float = setting(1.0, UNIT)
    standardise: bool = setting(False, STANDARDISE)
    seed: int = setting(0, replace(primer.SEED, stops=steps(0, 4, 1)))
    correlation: float = setting(0.0, CORRELATION)
    x1: float = setting(0.0, FIRST)
    x2: float = setting(0.0, SECOND)
    features: int = setting(2, FEATURES)
    kappa: float = 0.2

    @classmethod
    def read(cls, form: Form) -> Self:
        return cls(**cls.read_settings(form), kappa=kappa_control(form, KAPPA, cls.kappa, N))


@lru_cache(maxsize=512)
def _along_units(method: Method, units: tuple[float, ...], standardise: bool, seed: int) -> Fit:
    return Fit.of(method, in_units(method, units, standardise, seed), Sample.plain(*MODEL.sample(N, seed)), MODEL)


def _units(state: State, _results: Results) -> Screen:
    units = tuple(sorted({*UNIT.stops, state.unit}))
    here = units.index(state.unit)
    methods = {"fisher": Fisher(), "svm": SVM(state.kappa)}
    paths = {key: _along_units(method, units, state.standardise, state.seed) for key, method in methods.items()}
    sample = paths["svm"].sample
    assert sample
    # The first step's chart has only the way from the unit 1, or it would give the prediction away.
    first, last = sorted([units.index(1), here]) if state.step == "units" else (0, len(units) - 1)

    lines, curves, shown = [], [], []
    for key, path in paths.items():
        fit, colour = Fit.of(path.method, path.rules[here : here + 1], sample, MODEL), path.method.colour
        lines.append(layers.lines(fit.rules, VIEW, colour, path.method.label))
        curves.append(layers.curve(units[first : last + 1], path.risk[first : last + 1], colour))
        curves += charts.spot(state.unit, path.risk[here], colour)
        shown.append(cards.fit_card(key, fit, view=VIEW))
    picture = scene_plot.picture(MODEL, VIEW, sample, lines, bayes=False)
    labels = {"tickvals": list(TICKS), "ticktext": [short(tick / state.unit) for tick in TICKS]}
    picture.layout["xaxis"] = picture.layout["xaxis"] | labels
    picture.points, picture.zoomable = None, False  # either would speak in the old units

    risks = {key: path.risk for key, path in paths.items()}
    suffers = {key: risk[-1] > risk[units.index(1)] + SUFFERS for key, risk in risks.items()}
    return Screen(
        plots=[picture, charts.chart(UNIT_AXIS, axis(_("True risk"), (0.19, 0.52)), curves)],
        cards=shown,
        legend=[*legend.POINTS, *scene_plot.outside(sample, VIEW)],
        arrangement="stacked",
        facts={
            "svm_before": fixed(risks["svm"][units.index(1)], 3),
            "svm_after": fixed(risks["svm"][-1], 3),
            "answer": "abcd"[suffers["fisher"] + 2 * suffers["svm"]],
            "standardised": state.standardise,
            "solved": bool(np.ptp(risks["svm"]) < SAME),
        },
    )


@lru_cache(maxsize=64)
def _twin_figures(correlation: float) -> tuple[float, float]:
    """The standard deviation of w₁, and the mean risk."""
    rules = twin_fits(correlation)
    return float(rules.w[:, 0].std(ddof=1)), float(twins(correlation).risk(rules).mean())


def _collinear(state: State, _results: Results) -> Screen:
    model, rules = twins(state.correlation), twin_fits(state.correlation)
    X, y = mathematics.twin_samples(state.correlation)
    sample = Sample.plain(X[0].copy(), y[0])
    weights = plane(WEIGHT_VIEW, ("w₁", "w₂"), zoomable=False)
    weights.marks = [
        *layers.given([primer.level(0, WEIGHT_VIEW[:2], GREY), charts.upright(0, WEIGHT_VIEW[2:], GREY, "dot")]),
        layers.dots(rules.w[:, 0], rules.w[:, 1], COLOUR, size=5, opacity=0.6),
        *layers.given([layers.dots([1], [1], INK, "diamond", 10)]),
    ]
    spread, mean_risk = _twin_figures(state.correlation)
    wrong_sign = (rules.w < 0).any(-1).mean()
    (first_spread, first_risk), (last_spread, last_risk) = map(_twin_figures, (0, CORRELATION.high))
    figures = [WRONG_SIGN(fixed(wrong_sign, 2)), primer.MEAN_RISK(fixed(mean_risk, 3))]
    return Screen(
        plots=[
            scene_plot.picture(model, TWIN_VIEW, sample, [primer.some_lines(rules, TWIN_VIEW, COLOUR)], bayes=False),
            weights,
        ],
        cards=[Card("logistic", Logistic.label, COLOUR, SPREAD(fixed(spread, 2)), figures)],
        legend=[
            *legend.POINTS,
            Key("circle", COLOUR, _("the weights from one sample")),
            Key("diamond", INK, _("the true weights"), given=True),
            *scene_plot.outside(sample, TWIN_VIEW),
        ],
        facts={
            "first_spread": fixed(first_spread, 2),
            "last_spread": fixed(last_spread, 2),
            "mean_risk": fixed(last_risk, 3),
            "answer": "abcd"[(last_spread > 2 * first_spread) + 2 * (last_risk > first_risk + SUFFERS)],
            "solved": bool(wrong_sign > OFTEN),
        },
    )


def _odds(state: State, _results: Results) -> Screen:
    w1, w2 = true_weights()

    def probability(x1: Any) -> Array:
        return expit(w1 * x1 + w2 * state.x2)

    places = np.array([state.x1, state.x1 + 1])
    before, after = probability(places)
    odds = before / (1 - before), after / (1 - after)
    across = np.linspace(-5, 5, 101)
    marks = [
        *layers.given([layers.curve(across, probability(across), COLOUR)]),
        layers.curve([*places, places[1]], [before, before, after], INK, width=1.5),
        layers.dots(places, [before, after], INK, size=11),
    ]
    return Screen(
        plots=[charts.chart(axis("x₁", (-5, 5)), axis(PROBABILITY.label, (-0.03, 1.03)), marks)],
        cards=[
            Card("before", _("This patient"), "", PROBABILITY(fixed(before, 3)), [ODDS(significant(odds[0], 4))]),
            Card("after", "x₁ + 1", "", PROBABILITY(fixed(after, 3)), [ODDS(significant(odds[1], 4))]),
            Card("change", _("The change"), "", RATIO(fixed(odds[1] / odds[0], 2)), [RISE(fixed(after - before, 3))]),
        ],
        facts={
            "w1": fixed(w1, 2),
            "w2": fixed(w2, 2),
            "ratio": fixed(math.exp(w1), 2),
            "answer": "b" if w2 else "a",
            "solved": bool(after - before < SMALL_RISE),
        },
    )


def _intervals(state: State, results: Results) -> Screen:
    counts = [int(count) for count in primer.so_far(FEATURES.stops, state.features)]
    found = results(Coverage(state.features))
    coverages = [results(Coverage(count)).cover.mean() for count in counts]
    numbers = np.arange(1, ROUGH_SAMPLES + 1)
    weights, half_widths, cover = (values[:ROUGH_SAMPLES] for values in (*found, found.cover))
    lows, highs = (np.column_stack([numbers, weights + side * half_widths]) for side in (-1, 1))
    ends = (0, ROUGH_SAMPLES + 1)
    bars = [primer.level(true_weights()[0], ends, INK)]
    for rows, colour in (cover, COLOUR), (~cover, MISS_COLOUR):
        bars += [
            primer.sticks(lows[rows], highs[rows], colour, width=2),
            layers.dots(numbers, weights, colour, size=6, only=rows),
        ]
    curve = [primer.level(NOMINAL, (0, FEATURES.high + 2), GREY), *primer.trail(counts, coverages, COLOUR)]
    error = math.sqrt(coverages[-1] * (1 - coverages[-1]) / len(found.cover))
    coverage = COVERAGE(composed("{mean} ± {error}", mean=fixed(coverages[-1], 2), error=fixed(error, 2)))
    widest = Coverage(int(FEATURES.high)).rough().cover.mean()  # the same before and after the rest is worked out
    return Screen(
        plots=[
            charts.chart(axis(_("The first samples"), ends), axis(_("w₁, and its interval"), (0, 4.5)), bars),
            charts.chart(axis(FEATURES.label, (0, FEATURES.high + 2)), axis(_("Coverage"), (0, 1.02)), curve),
        ],
        cards=[Card("intervals", _("95% intervals"), COLOUR, coverage, [MEAN_WEIGHT(fixed(found.weights.mean(), 2))])],
        legend=[
            Key("dot", INK, _("the true weight"), given=True),
            Key("solid", MISS_COLOUR, _("an interval that misses it")),
        ],
        arrangement="stacked",
        facts={"samples": len(found.cover), "answer": "b" if widest < FAR_BELOW else "a"},
    )


def needs(state: State) -> list[Coverage]:
    if state.step != "intervals":
        return []
    return [Coverage(int(count)) for count in (state.features, *FEATURES.stops)]


STEPS = [
    Step("units", _units, ("unit",), printed={"unit": "100"}),
    Step("standardise", _units, ("standardise", "unit"), {"unit": "100"}, printed={"standardise": "1"}),
    Step("collinear", _collinear, ("correlation",), printed={"correlation": "0.99"}),
    Step("odds", _odds, ("x1", "x2")),
    Step("intervals", _intervals, ("features",), printed={"features": "40"}),
    Step(PLAY, _units, ("unit", "standardise", "kappa", "seed")),
]
COVER = {"step": "intervals", "features": "20"}
PAGE = Lesson("scaling", State, STEPS, needs=needs).page()
