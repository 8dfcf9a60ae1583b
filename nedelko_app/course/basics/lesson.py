"""A rule, its training error and its risk; the best rule; and methods, which can overfit."""

import math
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from nedelko_core.arrays import Array
from nedelko_core.edits import Sample
from nedelko_core.figures import charts, layers
from nedelko_core.figures.density import bayes_boundary
from nedelko_core.figures.plot import Plot, Trace, View, axis
from nedelko_core.figures.scene import boundary, fit_marks
from nedelko_core.figures.shading import Shading
from nedelko_core.figures.theme import BLUE, GREEN, INK
from nedelko_core.parameters import Number, steps
from nedelko_core.rules import LinearRule
from nedelko_core.scenario import Scenario
from nedelko_core.text import fixed
from nedelko_core.words import _

from ...ui import cards, legend, scene_plot
from ...ui.form import setting
from ...ui.screen import Card, Key, Screen
from ...ui.settings import in_explorer
from .. import primer
from ..steps import PLAY, Lesson, LessonState, Step
from .mathematics import MODEL, NEAREST_MEAN, PATIENTS, REPEATS, nearest_mean_rules, polynomial_fit, running_error

INTERCEPT = Number(_("Intercept w₀"), _("It moves the line without turning it."), steps(-1, 1, 0.25))
FACTOR = Number(_("Multiply w and w₀ by"), _("All the weights are multiplied by this number."), steps(0.5, 2, 0.25))
HIGHEST_DEGREE = 6  # the first at which the curve makes no error on the patients
DEGREE = Number(
    _("Degree"),
    _("Degree 1 gives a line. Each further degree lets the curve bend more."),
    steps(1, HIGHEST_DEGREE, 1),
    whole=True,
)
VIEW = View.around(5)
YOURS, FITTED = "#d957b4", "#e07b1a"
REGION_KEYS = [Key("shade", BLUE, _("the rule says +1")), Key("shade", GREEN, _("the rule says −1"))]
REGION_GRID = (208, 160)
FEW_ERRORS = 4  # the first task's goal
NEAR_BAYES = 0.001
SIZES = primer.SIZE.stops
SIZE_SPAN = (0.9 * SIZES[0], 1.1 * SIZES[-1])
SIZE_AXIS = axis(_("sample size N"), SIZE_SPAN, log=True, tickvals=[4, 10, 30, 100, 300])


@dataclass(frozen=True)
class State(LessonState):
    angle: float = setting(0.0, primer.DIRECTION)
    intercept: float = setting(0.0, INTERCEPT)
    factor: float = setting(1.0, FACTOR)
    degree: int = setting(1, DEGREE)
    n: int = setting(30, primer.SIZE)
    seed: int = setting(1, primer.SEED)

    @property
    def line(self) -> LinearRule:
        return LinearRule(primer.direction(self.angle), self.intercept)

    @property
    def scenario(self) -> Scenario:
        return Scenario(MODEL, (NEAREST_MEAN,), self.n, self.seed)


def _rule(state: State) -> Screen:
    line = state.line
    errors = int(primer.mistakes(line, PATIENTS).sum())
    return Screen(
        plots=[primer.sample_plot(PATIENTS, VIEW, _sides(line), _your_marks(line, PATIENTS))],
        cards=[Card("yours", _("Your line"), YOURS, primer.ERRORS(str(errors)))],
        legend=[*primer.PATIENT_KEYS, *REGION_KEYS, primer.ERROR_KEY],
        facts={"errors": errors, "goal": FEW_ERRORS, "solved": errors <= FEW_ERRORS},
    )


def _margin(state: State) -> Screen:
    unit = state.line
    line = LinearRule(state.factor * unit.w, state.factor * unit.w0)
    X, y = PATIENTS.X, PATIENTS.y
    feet = X - np.outer(unit.decision(X), unit.w)
    distances = primer.class_sticks(X, feet, y, width=1, opacity=0.5)
    wrong = primer.mistakes(line, PATIENTS)
    error = cards.TRAINING_ERROR(fixed(wrong.mean(), 3))
    return Screen(
        plots=[
            primer.sample_plot(PATIENTS, VIEW, distances, _your_marks(line, PATIENTS)),
            _margin_chart(line.margins(X, y), y),
        ],
        cards=[Card("yours", _("Your line"), YOURS, error)],
        legend=[*legend.POINTS, primer.ERROR_KEY],
        arrangement="stacked",
        facts={"errors": int(wrong.sum()), "error": error.value, "answer": "c"},
    )


def _margin_chart(margins: Array, labels: Array) -> Plot:
    places = 1.0 + margins.argsort().argsort()
    span = (0, len(labels) + 1)
    tips = np.column_stack([places, margins])
    marks = [
        primer.level(0, span, YOURS, dash="solid"),
        *primer.class_sticks(tips * [1, 0], tips, labels, width=1.5),
        *primer.class_dots(places, margins, labels, size=7),
    ]
    return charts.chart(axis(_("the points, in order of margin"), span), axis(_("margin M"), (-10, 12.5)), marks)


def _risk(state: State) -> Screen:
    line, sample = state.line, state.scenario.sample
    assert sample
    risk = MODEL.risk(line)
    errors = running_error(line, sample)
    marks = [
        primer.level(risk, SIZE_SPAN, INK, _("risk"), "dash"),
        *primer.trail(np.arange(1.0, len(errors) + 1), errors, YOURS, name=_("training error"), width=2),
    ]
    picture = scene_plot.picture(
        MODEL, VIEW, sample, [layers.lines(line, VIEW, YOURS), primer.crosses(line, sample)], bayes=False
    )
    return Screen(
        plots=[picture, charts.chart(SIZE_AXIS, axis(_("share of errors"), (-0.02, 1.02)), marks)],
        cards=[_your_card(line, sample)],
        legend=[*legend.POINTS_ON_DENSITIES, primer.ERROR_KEY, *scene_plot.outside(sample, VIEW)],
        arrangement="stacked",
        facts={"risk": fixed(risk), "error": fixed(errors[-1], 3), "answer": "b"},
    )


def _bayes(state: State) -> Screen:
    line, best = state.line, MODEL.bayes_rule()
    assert best
    risk = MODEL.risk(line)
    excess = risk - MODEL.bayes_risk()
    marks = [primer.between(line, best, VIEW, YOURS, 0.15), *_your_marks(line)]
    return Screen(
        plots=[scene_plot.picture(MODEL, VIEW, marks=marks)],
        cards=[Card("yours", _("Your line"), YOURS, cards.RISK(fixed(risk))), cards.bayes_card(MODEL)],
        legend=[*legend.DENSITIES, Key("shade", YOURS, _("where your line names the less probable class"))],
        facts={"least": fixed(MODEL.bayes_risk()), "goal": fixed(NEAR_BAYES, 3), "solved": excess < NEAR_BAYES},
    )


def _overfitting(state: State) -> Screen:
    degrees = list(range(1, state.degree + 1))
    fits = [polynomial_fit(degree) for degree in degrees]
    first, fit = fits[0], fits[-1]
    risk, error = fit.risk[0], fit.training_error[0]
    span = (0.7, HIGHEST_DEGREE + 0.3)
    curves = [
        layers.curve(degrees, [each.risk[0] for each in fits], INK, _("risk"), "dash", width=2),
        layers.curve(degrees, [each.training_error[0] for each in fits], FITTED, _("training error"), width=2),
        *charts.spot(state.degree, risk, INK),
        *charts.spot(state.degree, error, FITTED),
    ]
    marks = [primer.crosses(fit.rules[0], PATIENTS), boundary(fit.rules, VIEW, FITTED), bayes_boundary(MODEL, VIEW)]
    picture = replace(primer.sample_plot(PATIENTS, VIEW, over=marks), shading=_regions(state.degree))
    figures = [cards.TRAINING_ERROR(fixed(error, 3))]
    return Screen(
        plots=[
            picture,
            charts.chart(axis(_("degree"), span, dtick=1), axis(_("share of errors"), (-0.02, 0.5)), curves),
        ],
        cards=[Card("curve", _("Fitted curve"), FITTED, cards.RISK(fixed(risk, 3)), figures), cards.bayes_card(MODEL)],
        legend=[*legend.POINTS, *REGION_KEYS, primer.ERROR_KEY],
        arrangement="stacked",
        facts={
            "risk": fixed(risk, 3),
            "error": fixed(error, 3),
            "line_risk": fixed(first.risk[0], 3),
            "line_error": fixed(first.training_error[0], 3),
            "overfits": error < first.training_error[0] and risk > first.risk[0],
            "answer": "c" if polynomial_fit(HIGHEST_DEGREE).risk[0] > first.risk[0] else "a",
        },
    )


@cache
def _regions(degree: int) -> Shading:
    grid = VIEW.grid(*REGION_GRID)
    labels = polynomial_fit(degree).rules[0].predict(grid.reshape(-1, 2)).reshape(grid.shape[:2])
    return Shading.of(np.array([labels > 0, labels < 0], dtype=float), (BLUE, GREEN), VIEW, strength=0.16)


def _method(state: State) -> Screen:
    rules, mean_risk = nearest_mean_rules(state.n)
    colour = NEAREST_MEAN.colour
    limit = MODEL.risk(NEAREST_MEAN.fit_distribution(MODEL))
    sizes = primer.so_far(SIZES, state.n)
    mean_risks = [nearest_mean_rules(int(n))[1] for n in sizes]
    curves = [primer.level(MODEL.bayes_risk(), SIZE_SPAN), *primer.trail(sizes, mean_risks, colour)]
    lines = primer.some_lines(rules, VIEW, colour)
    headline = primer.MEAN_RISK(fixed(mean_risk, 3))
    return Screen(
        plots=[
            scene_plot.picture(MODEL, VIEW, marks=[lines]),
            charts.chart(SIZE_AXIS, axis(headline.label, (0, 0.45)), curves),
        ],
        cards=[Card("method", NEAREST_MEAN.label, colour, headline), cards.bayes_card(MODEL)],
        legend=legend.DENSITIES,
        arrangement="stacked",
        facts={
            "shown": primer.LINES_SHOWN,
            "repeats": REPEATS,
            "limit": fixed(limit, 3),
            "least": fixed(MODEL.bayes_risk(), 3),
            "answer": "c" if limit > MODEL.bayes_risk() + NEAR_BAYES else "b",
        },
    )


def _play(state: State) -> Screen:
    scenario, line = state.scenario, state.line
    fit, sample = scenario.fit(NEAREST_MEAN), scenario.sample
    assert sample
    return Screen(
        plots=[scene_plot.picture(MODEL, VIEW, sample, [*fit_marks(fit, VIEW), *_your_marks(line, sample)])],
        cards=[
            _your_card(line, sample),
            cards.fit_card("method", fit, [cards.TRAINING_ERROR], VIEW),
            cards.bayes_card(MODEL),
        ],
        legend=[
            *legend.POINTS_ON_DENSITIES,
            Key("x-thin-open", INK, _("your error")),
            *scene_plot.outside(sample, VIEW),
        ],
        below=[in_explorer(scenario)],
    )


def _your_card(line: LinearRule, sample: Sample) -> Card:
    error = cards.TRAINING_ERROR(fixed(primer.mistakes(line, sample).mean(), 3))
    return Card("yours", _("Your line"), YOURS, cards.RISK(fixed(MODEL.risk(line))), [error])


def _your_marks(line: LinearRule, sample: Sample | None = None) -> list[Trace]:
    nearest_origin = -line.w0 * line.w / line.norm**2
    marks = [layers.lines(line, VIEW, YOURS), *primer.weights_arrow(nearest_origin, line.w, YOURS)]
    return [*marks, primer.crosses(line, sample)] if sample else marks


def _sides(line: LinearRule) -> list[Trace]:
    """Each side of the line, tinted as the class that it is given."""
    far = math.hypot(VIEW.width, VIEW.height)
    shifted = (LinearRule(line.w, line.w0 + shift) for shift in (-far, far))
    return [primer.between(line, edge, VIEW, colour, 0.08) for edge, colour in zip(shifted, (BLUE, GREEN), strict=True)]


STEPS = [
    Step("rule", _rule, ("angle", "intercept"), {"angle": "40", "intercept": "0.5"}),
    Step("margin", _margin, ("factor", "angle")),
    Step("risk", _risk, ("n", "seed"), {"angle": "-10"}),
    Step("bayes", _bayes, ("angle", "intercept"), {"angle": "20", "intercept": "0.5"}),
    Step("overfitting", _overfitting, ("degree",), printed={"degree": "6"}),
    Step("method", _method, ("n",), {"n": "10"}, printed={"n": "500"}),
    Step(PLAY, _play, ("angle", "intercept", "n", "seed")),
]
COVER = {"step": "rule", "angle": "-30", "intercept": "0"}
PAGE = Lesson("basics", State, STEPS).page()
