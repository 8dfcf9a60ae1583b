"""SVM as a quadratic programme: its dual, the KKT conditions, and which functions are kernels."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple, Self

import numpy as np
from cachetools.func import lru_cache

from nedelko_core.arrays import Array
from nedelko_core.distributions import TwoNormals
from nedelko_core.edits import Sample
from nedelko_core.figures import charts, layers
from nedelko_core.figures.plot import Plot, Trace, View, axis
from nedelko_core.figures.theme import GREY, INK
from nedelko_core.formats.links import PLACE
from nedelko_core.methods import SVM
from nedelko_core.methods.base import ON_MARGIN
from nedelko_core.methods.svm import SVM_KAPPA, equivalent_c
from nedelko_core.parameters import Number, decades, steps
from nedelko_core.rules import LinearRule
from nedelko_core.text import fixed, short
from nedelko_core.words import Numeral, _

from ...ui import cards, legend, scene_plot
from ...ui.form import Form, setting
from ...ui.screen import Card, Figure, Handle, Screen
from ...ui.settings import kappa_control
from .. import primer
from ..steps import PLAY, Lesson, LessonState, Step
from ..svm.marks import BAND_KEY, COLOUR, HALO_KEY, MARGIN, band_lines, box, multiplier_axis, staircase
from . import mercer
from .mathematics import DRAWN, MODEL, ROUND_OFF, Programme

LAST_STEP = 30
FIRST_WEIGHT = Number("w₁", _("The weight of the first feature."), steps(0, 1.6, 0.2), -10, 10)
SECOND_WEIGHT = Number("w₂", _("The weight of the second feature."), steps(-0.4, 1.2, 0.2), -10, 10)
# Within these limits, α₃ stays at most C.
FIFTH = Number("α₅", _("The multiplier of point 5."), steps(0, 0.5, 0.05), 0, 0.5)
SIXTH = Number("α₆", _("The multiplier of point 6."), steps(0, 1, 0.1), 0, 1)
ITERATION = Number(_("Steps taken"), _("How far training has gone."), steps(0, LAST_STEP, 1), 0, LAST_STEP, whole=True)
PUSH = Number(_("Push the boxed point"), _("How far it has moved toward the other class."), steps(0, 6, 0.2), 0, 6)
KAPPA = replace(SVM_KAPPA, stops=decades(0.002, 2, (1, 2, 5)), low=1e-4, high=100)

PRIMAL = cards.Quantity("primal", "P", _("The primal objective, which SVM minimises."))
DUAL = cards.Quantity("dual", "W", _("The dual objective. It is never above the least P."))
GAP = cards.Quantity("gap", "P − W", _("The duality gap. P is within this of its minimum."))
LENGTH_TERM = cards.Quantity("length", "‖w‖²/2")
SLACK_TERM = cards.Quantity("slack", "C·Σξ")
MULTIPLIER = cards.Quantity("multiplier", "α/C", _("The point's multiplier, as a share of its upper limit."))

DUAL_COLOUR = "#00a5b8"
VIEW = View.around(5)

SIX_POINTS = np.array([[0, 0], [1, 2], [2, 0], [3, 4], [4, 1], [1.5, 1]])
SMALL = Programme(Sample.plain(SIX_POINTS, np.repeat([-1, 1], 3)), c=1)
SMALL_VIEW = View(-1.7, 6.1, -1, 5)
SUBSCRIPTS = "₁₂₃₄₅₆"

SMALL_GAP = 0.01  # that the task asks for

APART = TwoNormals(mean=(2, 0))
OTHERS = 15  # points, beside the one that is moved
PUSH_START = 4.0  # along x₁


@dataclass(frozen=True)
class State(LessonState):
    w1: float = setting(1.2, FIRST_WEIGHT)
    w2: float = setting(-0.2, SECOND_WEIGHT)
    alpha5: float = setting(0.1, FIFTH)
    alpha6: float = setting(0.2, SIXTH)
    iteration: int = setting(1, ITERATION)
    push: float = setting(0.0, PUSH)
    power: float = setting(1.0, mercer.POWER)
    seed: int = setting(0, primer.SEED)
    at: tuple[float, float] = setting((1.0, 0.0), PLACE)
    kappa: float = 0.05

    @classmethod
    def read(cls, form: Form) -> Self:
        return cls(kappa=kappa_control(form, KAPPA, cls.kappa, OTHERS + 1), **cls.read_settings(form))


def _beside_the_points(texts: Sequence[str]) -> list[Trace]:
    labelled = zip(SIX_POINTS.tolist(), texts, strict=True)
    return [layers.label(x, y + 0.2, text, position="top center") for (x, y), text in labelled]


@cache
def _least_primal() -> float:
    return SMALL.primal(SVM(1 / (SMALL.c * len(SIX_POINTS))).fit(SMALL.sample.X, SMALL.sample.y))


def _programme(state: State) -> Screen:
    rule = SMALL.with_best_intercept(np.array([state.w1, state.w2]))
    slacks, primal = SMALL.slacks(rule), SMALL.primal(rule)
    labels = _beside_the_points(
        [Numeral(f"ξ{mark} = {short(round(xi, 2))}") for mark, xi in zip(SUBSCRIPTS, slacks, strict=True)]
    )
    terms = [LENGTH_TERM(fixed(rule.norm**2 / 2, 2)), SLACK_TERM(fixed(SMALL.c * slacks.sum(), 2))]
    return Screen(
        plots=[primer.sample_plot(SMALL.sample, SMALL_VIEW, band_lines(rule, SMALL_VIEW), labels)],
        cards=[Card("yours", _("Your line"), COLOUR, PRIMAL(fixed(primal, 2)), terms)],
        legend=[*legend.POINTS, BAND_KEY],
        facts={"least": fixed(_least_primal(), 1), "solved": primal < _least_primal() + ROUND_OFF},
    )


def _balanced(alpha5: float, alpha6: float) -> Array:
    """Multipliers with Σαy = 0. Point 6 lies midway between points 2 and 3, so those three cancel in w."""
    return np.array([0, alpha6 / 2, alpha6 / 2 + alpha5, 0, alpha5, alpha6])


def _lagrangian(state: State) -> Screen:
    multipliers = _balanced(state.alpha5, state.alpha6)
    rule = SMALL.with_best_intercept(SMALL.weights(multipliers))
    dual, primal = SMALL.dual(multipliers), SMALL.primal(rule)
    texts = [
        Numeral(f"α{mark} = {short(round(alpha, 3))}") for mark, alpha in zip(SUBSCRIPTS, multipliers, strict=True)
    ]
    under = [*band_lines(rule, SMALL_VIEW), *layers.halos(SIX_POINTS, multipliers / SMALL.c, COLOUR)]
    highest = max(SMALL.dual(_balanced(fifth, SIXTH.high)) for fifth in FIFTH.stops)
    short_of = _least_primal() - highest
    return Screen(
        plots=[primer.sample_plot(SMALL.sample, SMALL_VIEW, under, _beside_the_points(texts))],
        cards=[
            Card("dual", _("Your multipliers"), "", DUAL(fixed(dual, 3))),
            Card("primal", _("Their line"), COLOUR, PRIMAL(fixed(primal, 3))),
        ],
        legend=[*legend.POINTS, BAND_KEY, HALO_KEY],
        facts={
            "least": fixed(_least_primal(), 1),
            "answer": "b" if abs(short_of) < ROUND_OFF else "a" if short_of > 0 else "c",
            "solved": dual > highest - ROUND_OFF,
        },
    )


class Ascent(NamedTuple):
    """Before each step of the solver, and after the last."""

    multipliers: list[Array]
    rules: LinearRule
    primal: Array
    dual: Array
    risks: Array


@cache
def _ascent() -> Ascent:
    path = [np.zeros(len(DRAWN.sample.y))]
    for _step in range(LAST_STEP):
        path.append(DRAWN.improved(path[-1]))
    rules = [DRAWN.with_best_intercept(DRAWN.weights(multipliers)) for multipliers in path]
    primal, dual = np.array([*map(DRAWN.primal, rules)]), np.array([*map(DRAWN.dual, path)])
    batch = LinearRule.stack(rules)
    return Ascent(path, batch, primal, dual, MODEL.risk(batch))


def _gap(state: State) -> Screen:
    ascent, taken = _ascent(), state.iteration
    across = axis(ITERATION.label, charts.span(ITERATION.stops))

    def so_far(values: Array, colour: str, name: str = "") -> list[Trace]:
        return primer.trail(np.arange(taken + 1), values[: taken + 1], colour, name=name)

    objectives = [*so_far(ascent.primal, COLOUR, PRIMAL.label), *so_far(ascent.dual, DUAL_COLOUR, DUAL.label)]
    shares = (ascent.multipliers[taken] / DRAWN.c).round(7)
    marks = [*band_lines(ascent.rules[taken], VIEW), *layers.halos(DRAWN.sample.X, shares, COLOUR)]
    gap = ascent.primal[taken] - ascent.dual[taken]
    rises = int((np.diff(ascent.primal) > ROUND_OFF).sum())
    values = [
        PRIMAL(fixed(ascent.primal[taken])),
        DUAL(fixed(ascent.dual[taken])),
        cards.RISK(fixed(ascent.risks[taken])),
    ]
    return Screen(
        plots=[
            scene_plot.picture(MODEL, VIEW, DRAWN.sample, marks, bayes=False),
            charts.chart(across, axis(_("Objective"), charts.span(0, ascent.primal)), objectives, small=True),
            charts.chart(
                across, axis(_("True risk"), charts.span(ascent.risks)), so_far(ascent.risks, INK), small=True
            ),
        ],
        cards=[Card("svm", SVM.label, COLOUR, GAP(fixed(gap)), values)],
        legend=[*legend.POINTS, BAND_KEY, HALO_KEY, *scene_plot.outside(DRAWN.sample, VIEW)],
        arrangement="stacked",
        facts={"rises": rises, "answer": "b" if rises else "a", "solved": bool(gap < SMALL_GAP)},
    )


class Solution(NamedTuple):
    """SVM on a sample whose last point was placed by the student."""

    programme: Programme
    rule: LinearRule
    multipliers: Array

    @property
    def margins(self) -> Array:
        return self.rule.margins(self.programme.sample.X, self.programme.sample.y)

    @property
    def shares(self) -> Array:
        return (self.multipliers / self.programme.c).round(7)

    @property
    def is_on_edge(self) -> bool:
        return bool(abs(self.margins[-1] - 1) <= ON_MARGIN)


@lru_cache(maxsize=256)
def _solution(at: tuple[float, float], kappa: float, seed: int) -> Solution:
    X, y = APART.sample(OTHERS, seed)
    X, y = np.vstack([X, at]), np.append(y, 1)
    programme = Programme(Sample.plain(X, y), equivalent_c(kappa, len(y)))
    return Solution(programme, SVM(kappa).fit(X, y), SVM(kappa).multipliers(X, y))


def _with_a_moved_point(solution: Solution, more_plots: list[Plot], more_figures: list[Figure]) -> Screen:
    sample = solution.programme.sample
    marks = [
        *band_lines(solution.rule, VIEW),
        *layers.halos(sample.X, solution.shares, COLOUR),
        *layers.given([box(sample, 30)]),
    ]
    share, margin = MULTIPLIER(fixed(solution.shares[-1], 3)), MARGIN(fixed(solution.margins[-1], 3))
    return Screen(
        plots=[scene_plot.picture(APART, VIEW, sample, marks, bayes=False), *more_plots],
        cards=[
            Card("point", _("The boxed point"), "", share, [margin]),
            Card("svm", SVM.label, COLOUR, cards.RISK(fixed(APART.risk(solution.rule))), more_figures),
        ],
        legend=[*legend.POINTS, BAND_KEY, HALO_KEY, *scene_plot.outside(sample, VIEW)],
        arrangement="stacked",
        facts={"on_edge": solution.is_on_edge, "clear": bool(solution.margins[-1] > 1)},
    )


def _kkt(state: State) -> Screen:
    def pushed(distance: float) -> Solution:
        return _solution((round(PUSH_START - distance, 10), 0.0), state.kappa, state.seed)

    pushes = primer.so_far(PUSH.stops, state.push)
    path = [pushed(distance) for distance in pushes]
    ends = charts.span(PUSH.stops)

    def chart(values: list[float], heights: dict, *more: Trace) -> Plot:
        marks = [*more, *primer.trail(pushes, values, COLOUR)]
        return charts.chart(axis(_("Distance pushed"), ends), heights, marks, small=True)

    margins = chart([each.margins[-1] for each in path], axis(MARGIN.label, (-2.5, 4)), primer.level(1, ends, GREY))
    screen = _with_a_moved_point(path[-1], [margins, chart([each.shares[-1] for each in path], multiplier_axis())], [])
    on_edge = [distance for distance in PUSH.stops if pushed(distance).is_on_edge]
    return primer.with_facts(
        screen,
        first=short(on_edge[0]),
        last=short(on_edge[-1]),
        answer="b" if len(on_edge) > 1 else "a",
        solved=bool(0 < path[-1].margins[-1] < 1 - ON_MARGIN),
    )


def _play(state: State) -> Screen:
    solution = _solution(state.at, state.kappa, state.seed)
    programme, margins, shares = solution.programme, solution.margins, solution.shares
    ends = charts.span(-2, 5, margins)
    marks = [
        *staircase(margins, shares, programme.sample.y, ends),
        layers.dots(margins[-1:], shares[-1:], INK, "square-open", 20),
    ]
    objectives = [PRIMAL(fixed(programme.primal(solution.rule))), DUAL(fixed(programme.dual(solution.multipliers)))]
    screen = _with_a_moved_point(
        solution, [charts.chart(axis(MARGIN.label, ends), multiplier_axis(), marks)], objectives
    )
    return replace(screen, handles=[Handle("at", state.at, _("The boxed point"))])


STEPS = [
    Step("programme", _programme, ("w1", "w2")),
    Step("lagrangian", _lagrangian, ("alpha5", "alpha6"), printed={"alpha5": "0.4", "alpha6": "1"}),
    Step("gap", _gap, ("iteration",), printed={"iteration": "30"}),
    Step("kkt", _kkt, ("push",), printed={"push": "6"}),
    Step("kernels", lambda state: mercer.screen(state.power), ("power",), printed={"power": "4"}),
    Step(PLAY, _play, ("kappa", "seed", "at")),
]
COVER = {"step": "gap", "iteration": str(LAST_STEP)}
PAGE = Lesson("dual", State, STEPS).page()
