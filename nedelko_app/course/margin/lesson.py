"""SVM's band narrows as the classes part (Prop. 2)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from cachetools.func import lru_cache
from scipy.special import ndtr

from nedelko_core.arrays import Array
from nedelko_core.distributions import TwoNormals
from nedelko_core.figures import charts, layers
from nedelko_core.figures.plot import Plot, Trace, axis
from nedelko_core.figures.theme import CLASS_COLOURS, GREY, INK
from nedelko_core.methods import SVM, Fisher
from nedelko_core.methods.svm import SVM_KAPPA
from nedelko_core.parameters import Number, steps
from nedelko_core.scenario import Scenario
from nedelko_core.text import fixed, short
from nedelko_core.words import _, composed

from ...ui import cards, legend
from ...ui.form import Form, setting
from ...ui.screen import Card, Key, Screen
from ...ui.settings import in_explorer
from ..steps import PLAY, Lesson, LessonState, Step
from .mathematics import bell, criterion, half_width, moment_below

SEPARATION = Number(_("Separation m"), _("The classes lie at ±m, in standard deviations."), steps(0.1, 4, 0.05), low=0)
OWN_WIDTH = Number(_("Half-width s"), _("The distance from the line to each edge of the band."), steps(0.1, 2, 0.05))
HALF_WIDTH = cards.Quantity("half_width", _("half-width s"), OWN_WIDTH.help)
SUPPORT = cards.Quantity("support", _("chance of M ≤ 1"), _("The share of all points that are support vectors."))
PULL = cards.Quantity(
    "pull", _("term of the derivative"), _("Their share of the class, times their mean distance from the line.")
)
SHARE = cards.Quantity("share", _("share of the class"))

SEPARATIONS = np.array(SEPARATION.stops)
AROUND_MEAN = np.linspace(-4.5, 4.5, 121)
HEIGHTS = (0, 0.45)
WRONG_COLOUR, RIGHT_COLOUR = Fisher.colour, CLASS_COLOURS[1]
BALANCED = 0.03  # how near the task's s must be: just over half a step of its slider


@dataclass(frozen=True)
class State(LessonState):
    m: float = setting(1.0, SEPARATION)
    kappa: float = setting(0.0, SVM_KAPPA)
    own_width: float = 0

    @classmethod
    def read(cls, form: Form) -> Self:
        settings = cls.read_settings(form)
        return cls(**settings, own_width=form.control("s", OWN_WIDTH, 1.2, show=form.link["step"] == "balance"))

    @property
    def scenario(self) -> Scenario:
        return Scenario(TwoNormals((self.m, 0), (1, 1)), (SVM(self.kappa),), math.inf)


def _half_widths(states: Sequence[State]) -> list[list[float]]:
    """SVM's, at each state's m and at m = 1."""
    return half_width([(state.m, 1) for state in states], [[state.kappa] for state in states]).tolist()


def _fitted(state: State, s: float, s_at_one: float) -> Screen:
    figures = [cards.RISK(fixed(ndtr(-state.m)))]
    if state.step == PLAY:
        figures += [
            cards.WIDTH(fixed(2 * s, 3)),
            cards.CRITERION(fixed(criterion(s, state.m, state.kappa))),
            SUPPORT(fixed(ndtr(s - state.m))),
        ]
    plots = [_densities(state.m, s, (-7, 7))]
    if state.step != "apart":
        plots.append(_width_chart(state, s, s_at_one))
    curve = _widths(state.kappa)
    return Screen(
        plots=plots,
        cards=[Card("svm", SVM.label, SVM.colour, HALF_WIDTH(fixed(s)), figures)],
        legend=[*legend.classes(("solid", "solid")), legend.band(SVM)],
        below=[in_explorer(state.scenario)] if state.step == PLAY else [],
        facts={
            "m": short(state.m),
            "kappa": short(state.kappa),
            "s": fixed(s, 3),
            "penalised": state.kappa > 0,
            "turns_up": bool(curve[-1] > curve.min()),
            "narrowest": fixed(SEPARATIONS[curve.argmin()], 1),
            "solved": state.m > 1 and s > s_at_one,
            "answer": "c",
        },
    )


def _by_hand(state: State, best: float, _s_at_one: float) -> Screen:
    """The student sets s, and sees the two groups of class +1's support vectors pull against each other."""
    m, s = state.m, state.own_width
    wrong_pull = -float(moment_below(0, m))
    right_pull = float(moment_below(s, m)) + wrong_pull
    ends = (-3, 3)

    shaded, pulls = [], []
    for x, colour in (np.linspace(ends[0], 0, 61), WRONG_COLOUR), (np.linspace(0, s, 41), RIGHT_COLOUR):
        shaded.append(layers.ribbon(x, np.zeros_like(x), bell(x - m), colour, 0.45))
        pulls.append(layers.ribbon(x, np.zeros_like(x), np.abs(x) * bell(x - m), colour, 0.45))
    x = np.linspace(*ends, 121)
    heights = np.abs(x) * bell(x - m)
    pulls.append(layers.curve(x, heights, GREY, width=1.5))
    pull_axis = axis(_("Density × |x|"), (0, 1.1 * heights.max()), showgrid=False)

    wrong_share = SHARE(fixed(ndtr(-m), 3))
    right_share = SHARE(fixed(ndtr(s - m) - ndtr(-m), 3))
    return Screen(
        plots=[_densities(m, s, ends, shaded, INK), charts.chart(axis("x", ends), pull_axis, pulls)],
        cards=[
            Card("wrong", _("On the wrong side"), WRONG_COLOUR, PULL(fixed(wrong_pull, 3)), [wrong_share]),
            Card("right", _("On the correct side"), RIGHT_COLOUR, PULL(fixed(right_pull, 3)), [right_share]),
        ],
        legend=[*legend.classes(("solid", "solid")), Key("dash", INK, _("your band"))],
        facts={"solved": abs(s - best) <= BALANCED, "too_wide": s > best, "best": fixed(best, 3)},
    )


def _densities(
    m: float, s: float, ends: Sequence[float], under: Sequence[Trace] = (), colour: str = SVM.colour
) -> Plot:
    classes = [layers.curve(AROUND_MEAN + label * m, bell(AROUND_MEAN), CLASS_COLOURS[label]) for label in (1, -1)]
    band = [] if under else [layers.area([-s, s, s, -s], np.repeat(HEIGHTS, 2), colour, 0.1)]
    edges = [charts.upright(edge, HEIGHTS, colour, "dash") for edge in (-s, s)]
    marks = [*under, *band, *layers.given(classes), *edges, charts.upright(0, HEIGHTS, colour, width=3)]
    return charts.chart(axis(_("x, in standard deviations"), ends), axis(_("Density"), HEIGHTS, showgrid=False), marks)


@lru_cache(maxsize=64)
def _widths(kappa: float) -> Array:
    return half_width(SEPARATIONS, kappa)


def _width_chart(state: State, s: float, s_at_one: float) -> Plot:
    name = composed("κ = {kappa}", kappa=short(state.kappa))
    marks = [layers.curve(SEPARATIONS, _widths(0), GREY, "κ = 0")] if state.kappa else []
    marks += [layers.curve(SEPARATIONS, _widths(state.kappa), SVM.colour, name), *charts.spot(state.m, s, SVM.colour)]
    if state.step == "penalty":
        marks.append(layers.curve([1, 4], [s_at_one] * 2, INK, _("s at m = 1"), "dot", 1.5))
    # At a small m and a large κ the curve soars. It may leave the chart there, as long as the spot does not.
    heights = charts.span([0, 2, s, s_at_one, _widths(state.kappa)[-1]])
    return charts.chart(axis(SEPARATION.label, (0, 4.1)), axis(OWN_WIDTH.label, heights), marks)


STEPS = [
    Step("apart", _fitted, ("m",)),
    Step("balance", _by_hand, ("s",)),
    Step("shrinks", _fitted, ("m",)),
    Step("penalty", _fitted, ("kappa",), {"m": "3"}),
    Step(PLAY, _fitted),
]
PAGE = Lesson("margin", State, STEPS, _half_widths).page()
