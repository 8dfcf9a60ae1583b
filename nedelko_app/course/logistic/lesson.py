"""Logistic regression: from two bell curves to the sigmoid, and from the likelihood to a loss."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit

from nedelko_core.arrays import Array
from nedelko_core.distributions import TwoNormals
from nedelko_core.distributions.base import BALANCE
from nedelko_core.figures import charts, layers
from nedelko_core.figures.plot import Plot, Trace, View, axis
from nedelko_core.figures.scene import boundary
from nedelko_core.figures.theme import BLUE, GREEN, GREY, INK
from nedelko_core.fits import Fit
from nedelko_core.losses import LogLoss
from nedelko_core.methods import Fisher, Logistic
from nedelko_core.parameters import Number, steps
from nedelko_core.rules import Status
from nedelko_core.scenario import Scenario
from nedelko_core.text import fixed
from nedelko_core.words import _

from ...ui import cards, legend, scene_plot
from ...ui.form import setting
from ...ui.screen import Card, Key, Screen
from ...ui.settings import in_explorer
from .. import primer
from ..steps import PLAY, Lesson, LessonState, Step, scenario_fits
from .mathematics import LABELS, RESULTS, Bells, fitted, margins_of, moved_apart

SHARE = replace(BALANCE, label=_("Share of the ill π₊"), help=_("The chance of class +1, before any test."))
SLOPE = Number(_("Weight w"), _("How steeply the curve rises."), steps(0, 3, 0.1))
INTERCEPT = Number(_("Intercept w₀"), _("It moves the curve sideways."), steps(-1.5, 1, 0.25))
APART = Number(_("Pull the classes apart"), _("Each class moves this far toward its own side."), steps(0, 1.5, 0.1))
LIKELIHOOD = cards.Quantity(
    "likelihood", _("likelihood"), _("The probability that the curve gives to all the sample's labels together.")
)
CRITERION = replace(cards.CRITERION, label=_("criterion Q"), meaning=_("The mean log-loss of the sample's points."))
WEIGHT = cards.Quantity("slope", _("weight w"))

COLOUR = Logistic.colour
LOSS = LogLoss()
VIEW = View.around(4.5)
SPAN = (-5.5, 5.5)
GRID = np.linspace(*SPAN, 221)
RESULT_AXIS = axis(_("test result x"), SPAN, dtick=2)
EVEN_POINTS = (0.9, 1.1)  # the goal of the task on log-odds
NEARLY_BEST = 0.95  # of the greatest likelihood
SURE = 0.9  # the probability on a dashed line
SURE_KEY = Key("dash", COLOUR, _("estimated probability 0.1 and 0.9"))
STEEPEST = 12  # where the chart of the criterion ends
MARGINS = np.linspace(-5, 10, 100)  # as far as the slider takes any patient
SLOPES = np.linspace(0, STEEPEST, 97)


@dataclass(frozen=True)
class State(LessonState):
    mean: float = setting(1.0, primer.MEAN)
    share: float = setting(0.5, SHARE)
    slope: float = setting(0.3, SLOPE)
    intercept: float = setting(0.0, INTERCEPT)
    apart: float = setting(0.0, APART)
    n: float = setting(30, primer.SIZE_TO_INFINITY)
    seed: int = setting(0, primer.SEED)

    @property
    def scenario(self) -> Scenario:
        """Only the steps on the plane have methods to fit."""
        model = scene_plot.reused(TwoNormals(mean=(self.mean, 0), balance=self.share))
        methods = (Logistic(), Fisher()) if self.step in ("plane", PLAY) else ()
        return Scenario(model, methods, self.n, self.seed)


def _bells(state: State) -> Screen:
    bells = Bells(state.mean, state.share)
    marks = []
    for heights, colour in zip(bells.heights(GRID), (BLUE, GREEN), strict=True):
        marks += layers.given([layers.ribbon(GRID, 0 * GRID, heights, colour), layers.curve(GRID, heights, colour)])
    marks.append(charts.upright(bells.even_point, (0, 1), INK, "dot"))
    top = 0.5 * max(state.share, 1 - state.share)
    return Screen(
        plots=[charts.chart(RESULT_AXIS, axis(_("share × density"), (0, top)), marks), _posterior_chart(bells)],
        legend=[*legend.classes(("shade", "shade"), (_("ill"), _("healthy"))), legend.BAYES],
        facts={"at_one": fixed(expit(bells.slope + bells.intercept), 3), "answer": "a"},
    )


def _odds(state: State) -> Screen:
    bells = Bells(state.mean, state.share)
    marks = [
        primer.level(0, SPAN, GREY, dash="solid"),
        layers.curve(GRID, bells.slope * GRID + bells.intercept, COLOUR),
        charts.upright(bells.even_point, (-8, 8), INK, "dot"),
    ]
    return Screen(
        plots=[charts.chart(RESULT_AXIS, axis(_("log-odds"), (-8, 8)), marks), _posterior_chart(bells)],
        legend=[legend.BAYES],
        facts={
            "slope": fixed(bells.slope, 2),
            "intercept": fixed(bells.intercept, 2),
            "even": fixed(bells.even_point, 2),
            "solved": EVEN_POINTS[0] <= round(bells.even_point, 2) <= EVEN_POINTS[1],
        },
    )


def _posterior_chart(bells: Bells) -> Plot:
    marks = [
        layers.curve(GRID, expit(bells.slope * GRID + bells.intercept), COLOUR),
        charts.upright(bells.even_point, (-1, 2), INK, "dot"),
    ]
    return _probability_chart(marks)


def _probability_chart(marks: Sequence[Trace]) -> Plot:
    return charts.chart(RESULT_AXIS, axis(_("probability of illness"), (-0.06, 1.06), dtick=0.25), marks)


def _patients_chart(results: Array, curve: Trace, estimates: Array) -> Plot:
    """The ill at the height 1 and the healthy at 0, each tied to the curve."""
    heights = (LABELS > 0).astype(float)
    ties = primer.class_sticks(np.c_[results, heights], np.c_[results, estimates], LABELS, width=1.5)
    marks = [*ties, curve, *layers.given(primer.class_dots(results, heights, LABELS, size=11))]
    return _probability_chart(marks)


def _sigmoid_chart(slope: float, intercept: float, results: Array = RESULTS) -> Plot:
    curve = layers.curve(GRID, expit(slope * GRID + intercept), COLOUR)
    return _patients_chart(results, curve, expit(slope * results + intercept))


def _best_margins() -> Array:
    best = fitted()
    return margins_of(best.w[0], best.w0)


def _likelihood(state: State) -> Screen:
    likelihood = expit(margins_of(state.slope, state.intercept)).prod()
    greatest = expit(_best_margins()).prod()
    return Screen(
        plots=[_sigmoid_chart(state.slope, state.intercept)],
        cards=[Card("yours", _("Your curve"), COLOUR, LIKELIHOOD(fixed(likelihood, 5)))],
        legend=primer.PATIENT_KEYS,
        facts={
            "greatest": fixed(greatest, 5),
            "goal": fixed(NEARLY_BEST * greatest, 5),
            "solved": bool(round(likelihood, 5) >= round(NEARLY_BEST * greatest, 5)),
        },
    )


def _loss(state: State) -> Screen:
    margins = margins_of(state.slope, state.intercept)
    losses = LOSS(margins)
    marks = [
        charts.upright(0, (-1, 20), GREY),
        layers.curve(MARGINS, LOSS(MARGINS), COLOUR),
        *primer.class_dots(margins, losses, LABELS),
    ]
    loss_chart = charts.chart(axis(_("margin M"), (MARGINS[0], MARGINS[-1])), axis(_("loss L"), (-0.2, 5.5)), marks)
    headline = CRITERION(fixed(losses.mean(), 3))
    return Screen(
        plots=[loss_chart, _sigmoid_chart(state.slope, state.intercept)],
        cards=[Card("yours", _("Your curve"), COLOUR, headline)],
        legend=primer.PATIENT_KEYS,
        facts={
            "criterion": headline.value,
            "least": fixed(LOSS(_best_margins()).mean(), 3),
            "answer": "c" if (LABELS * RESULTS < 0).any() else "a",
        },
    )


def _separable(state: State) -> Screen:
    rule, results = fitted(state.apart), moved_apart(state.apart)
    separable = bool(rule.has(Status.SEPARABLE))
    middle = -rule.w0 / rule.w[0]
    criteria = LOSS(margins_of(SLOPES, -SLOPES * middle, results)).mean(-1)
    marks = [layers.curve(SLOPES, criteria, COLOUR)]
    if separable:
        slope = np.inf
        step = layers.curve([SPAN[0], middle, middle, SPAN[1]], [0, 0, 1, 1], COLOUR)
        picture = _patients_chart(results, step, (1 + np.sign(results - middle)) / 2)
    else:
        slope = rule.w[0]
        marks += charts.spot(slope, LOSS(margins_of(slope, rule.w0, results)).mean(), COLOUR)
        picture = _sigmoid_chart(slope, rule.w0, results)
    return Screen(
        plots=[picture, charts.chart(axis(WEIGHT.label, (0, STEEPEST)), axis(CRITERION.label, (-0.02, 0.8)), marks)],
        cards=[Card("logistic", Logistic.label, COLOUR, WEIGHT(fixed(slope, 2)))],
        legend=primer.PATIENT_KEYS,
        facts={"separable": separable, "slope": fixed(slope, 2), "solved": separable},
    )


def _plane(state: State, logistic: Fit, fisher: Fit) -> Screen:
    rule, edge = logistic.rules[0], np.log(SURE / (1 - SURE))
    graded = not rule.has(Status.SEPARABLE | Status.CONSTANT)
    edges = [boundary(rule, VIEW, COLOUR, (-edge, edge), dash="dash", width=1.3)] if graded else []
    screen = primer.beside_bayes({"logistic": logistic, "fisher": fisher}, VIEW, edges)
    return replace(
        screen,
        legend=[*screen.legend, SURE_KEY] if graded else screen.legend,
        below=[in_explorer(state.scenario)] if state.step == PLAY else [],
        facts={"exact": logistic.sample is None, "graded": graded, "separable": bool(rule.has(Status.SEPARABLE))},
    )


STEPS = [
    Step("bells", _bells, ("mean",), {"mean": "0.7"}),
    Step("odds", _odds, ("mean", "share"), {"mean": "0.7"}),
    Step("likelihood", _likelihood, ("slope", "intercept")),
    Step("loss", _loss, ("slope",), {"slope": "0.7", "intercept": "-0.75"}),  # the stop nearest to the best curve's w₀
    Step("separable", _separable, ("apart",)),
    Step("plane", _plane, ("n", "seed")),
    Step(PLAY, _plane, ("mean", "share", "n", "seed")),
]
COVER = {"step": "likelihood", "slope": "1.2", "intercept": "-0.75"}
PAGE = Lesson("logistic", State, STEPS, scenario_fits).page()
