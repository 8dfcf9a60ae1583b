"""The support vector machine: the widest band, the slack that softens it, and the points that hold it."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from nedelko_core.arrays import Array
from nedelko_core.distributions import TwoNormals
from nedelko_core.edits import Sample
from nedelko_core.figures import charts, layers
from nedelko_core.figures.plot import Plot, Trace, View, axis
from nedelko_core.figures.scene import fit_marks
from nedelko_core.figures.theme import GREY, INK
from nedelko_core.fits import Fit
from nedelko_core.methods import SVM
from nedelko_core.methods.base import KAPPA, ON_MARGIN
from nedelko_core.methods.svm import equivalent_c
from nedelko_core.parameters import Number, decades, steps
from nedelko_core.rules import LinearRule
from nedelko_core.scenario import Scenario
from nedelko_core.text import fixed
from nedelko_core.words import _

from ...ui import cards, legend, scene_plot
from ...ui.form import Form, setting
from ...ui.screen import Card, Key, Screen
from ...ui.settings import in_explorer, kappa_control
from .. import primer
from ..steps import PLAY, Lesson, LessonState, Step, scenario_fits
from .marks import BAND_KEY, COLOUR, HALO_KEY, MARGIN, band_lines, box, multiplier_axis, staircase
from .mathematics import ACROSS, HALF_WIDTH, WIDEST, fitted, free_strip, pushed, slacks

DIRECTION = replace(primer.DIRECTION, stops=steps(-30, 90, 2.5))
LENGTH = Number(_("Length of w"), _("The line stays, and only the scale of the score changes."), steps(0.3, 2, 0.05))
PUSH = Number(_("Push the boxed point"), _("How far it has moved toward the other class."), steps(0, 5.5, 0.1))
PENALTY = replace(
    KAPPA,
    label=_("Penalty's weight κ"),
    help=_("The larger it is, the more a long w costs."),
    stops=decades(0.001, 3, marks=(1, 1.5, 2, 3, 5, 7)),
)
MEAN = replace(primer.MEAN, stops=steps(0.5, 4, 0.25))
WIDTH = replace(cards.WIDTH, meaning=_("The distance between the dashed lines."))
SLACK = cards.Quantity("slack", _("slack ξ"), _("How far the point's margin falls short of 1."))
MEAN_SLACK = cards.Quantity("mean_slack", _("mean slack"), _("The hinge loss, averaged over the sample."))
SUPPORT = cards.Quantity("support", _("support vectors"), _("The points with a margin of 1 or less."))

VIEW, WIDE_VIEW = View.around(3.8), View.around(5)
SLACK_KEY = Key("solid", INK, _("slack: the way back to the edge"))
STRAY = 3.7  # the push in the steps on κ: the sample is still separable, but only just
NEARLY_BEST = 0.995
MARGIN_SPAN = (-2.5, 4.5)


@dataclass(frozen=True)
class State(LessonState):
    angle: float = setting(5.0, DIRECTION)
    length: float = setting(1.6, LENGTH)
    push: float = setting(0.0, PUSH)
    kappa: float = 0.1
    mean: float = setting(2.0, MEAN)
    n: int = setting(30, primer.SIZE)
    seed: int = setting(0, primer.SEED)

    @classmethod
    def read(cls, form: Form) -> Self:
        n = form.value("n", primer.SIZE, cls.n) if form.link["step"] == PLAY else len(pushed().y)
        return cls(kappa=kappa_control(form, PENALTY, cls.kappa, n), **cls.read_settings(form))

    @property
    def scenario(self) -> Scenario:
        """Only free play fits to a drawn sample."""
        methods = (SVM(self.kappa),) if self.step == PLAY else ()
        return Scenario(scene_plot.reused(TwoNormals(mean=(self.mean, 0))), methods, self.n, self.seed)


def _band(state: State) -> Screen:
    sample, w = pushed(), primer.direction(state.angle)
    low, high = free_strip(sample, w)
    parts = bool(high > low)
    line = LinearRule(w, -(low + high) / 2)
    if parts:
        marks = _band_marks(LinearRule(2 * line.w / (high - low), 2 * line.w0 / (high - low)))
    else:
        marks = [layers.lines(line, VIEW, COLOUR)]
    width = WIDTH(fixed(high - low, 2) if parts else cards.NOTHING)
    return Screen(
        plots=[primer.sample_plot(sample, VIEW, marks, [primer.crosses(line, sample)])],
        cards=[Card("yours", _("Your line"), COLOUR, width)],
        legend=[*primer.PATIENT_KEYS, BAND_KEY if parts else primer.ERROR_KEY],
        facts={"parts": parts, "width": width.value, "solved": bool(high - low >= NEARLY_BEST * 2 * HALF_WIDTH)},
    )


def _width(state: State) -> Screen:
    sample, rule = pushed(), LinearRule(state.length * ACROSS)
    inside = slacks(rule, sample) > 0
    x, y = sample.X.T
    over = [*primer.weights_arrow(np.zeros(2), rule.w, INK), layers.dots(x, y, INK, "circle-open", 20, only=inside)]
    width = WIDTH(fixed(2 / state.length, 2))
    return Screen(
        plots=[primer.sample_plot(sample, VIEW, _band_marks(rule), over)],
        cards=[Card("yours", _("Your line"), COLOUR, width)],
        legend=[*legend.POINTS, Key("dash", COLOUR, "f = ±1"), Key("circle-open", INK, _("margin below 1"))],
        facts={
            "inside": int(inside.sum()),
            "least": fixed(rule.margins(sample.X, sample.y).min(), 2),
            "solved": not inside.any() and NEARLY_BEST * state.length <= 1 / HALF_WIDTH,
        },
    )


def _support(state: State) -> Screen:
    fit, sample = fitted(state.push, 0), pushed(state.push)
    rule = fit.rules[0]
    separable = not slacks(rule, sample).any()
    holds = rule.margins(sample.X, sample.y) <= 1 + ON_MARGIN
    x, y = sample.X.T
    rings = layers.dots(x, y, COLOUR, "circle-open", 19, only=holds)
    marks = [*_band_marks(rule), rings] if separable else []
    width = WIDTH(fixed(fit.width[0], 2) if separable else cards.NOTHING)
    return Screen(
        plots=[primer.sample_plot(sample, VIEW, marks, [box(sample)])],
        cards=[Card("svm", _("The widest band"), COLOUR, width)],
        legend=[*legend.POINTS, BAND_KEY, legend.support(SVM)],
        facts={"separable": separable, "holds": bool(holds[-1]), "count": int(holds.sum()), "answer": "b"},
    )


def _slack(state: State) -> Screen:
    sample = pushed(state.push)
    margins, losses = WIDEST.margins(sample.X, sample.y), slacks(WIDEST, sample)
    corners = np.array([MARGIN_SPAN[0], 1, MARGIN_SPAN[1]])
    marks = [
        layers.curve([MARGIN_SPAN[0], 0, 0, MARGIN_SPAN[1]], [1, 1, 0, 0], GREY, _("error: 0 or 1"), "dash", 1.5),
        layers.curve(corners, np.maximum(1 - corners, 0), COLOUR, _("hinge loss")),
        *primer.class_dots(margins, losses, sample.y),
        layers.dots(margins[-1:], losses[-1:], INK, "square-open", 20),
    ]
    margin, slack = MARGIN(fixed(margins[-1], 2)), SLACK(fixed(losses[-1], 2))
    under = [*_band_marks(WIDEST), _slack_sticks(WIDEST, sample)]
    return Screen(
        plots=[
            primer.sample_plot(sample, VIEW, under, [box(sample)]),
            charts.chart(axis(MARGIN.label, MARGIN_SPAN, dtick=1), axis(SLACK.label, (-0.15, 3.3), dtick=1), marks),
        ],
        cards=[Card("point", _("The boxed point"), "", slack, [margin])],
        legend=[*legend.POINTS, BAND_KEY, SLACK_KEY],
        arrangement="stacked",
        facts={"margin": margin.value, "slack": slack.value, "solved": bool(margins[-1] > ON_MARGIN and losses[-1])},
    )


def _penalty(state: State) -> Screen:
    fit, sample = fitted(STRAY, state.kappa), pushed(STRAY)
    rule = fit.rules[0]
    losses = slacks(rule, sample)
    under = [*_band_marks(rule), _slack_sticks(rule, sample)]
    widths = [fitted(STRAY, kappa).width[0] for kappa in (PENALTY.stops[0], PENALTY.stops[-1])]
    return Screen(
        plots=[primer.sample_plot(sample, VIEW, under, [box(sample)])],
        cards=[Card("svm", SVM.label, COLOUR, WIDTH(fixed(fit.width[0], 2)), [MEAN_SLACK(fixed(losses.mean(), 3))])],
        legend=[*legend.POINTS, BAND_KEY, SLACK_KEY],
        facts={
            "hard": not losses.any(),
            "gives_up": bool(primer.mistakes(rule, sample)[-1]),
            "answer": "a" if widths[1] > widths[0] else "b",
        },
    )


def _multipliers(state: State) -> Screen:
    fit, sample = fitted(STRAY, state.kappa), pushed(STRAY)
    rule = fit.rules[0]
    bound = equivalent_c(state.kappa, len(sample.y))
    shares = SVM(state.kappa).multipliers(sample.X, sample.y) / bound
    pushing, at_bound = int((shares > ON_MARGIN).sum()), int((shares > 1 - ON_MARGIN).sum())
    under = [*_band_marks(rule), *layers.halos(sample.X, shares.round(7), COLOUR)]
    return Screen(
        plots=[primer.sample_plot(sample, VIEW, under), _multiplier_chart(rule, sample, shares)],
        cards=[Card("svm", SVM.label, COLOUR, WIDTH(fixed(fit.width[0], 2)))],
        legend=[*legend.POINTS, BAND_KEY, HALO_KEY],
        arrangement="stacked",
        facts={"pushing": pushing, "at_bound": at_bound, "n": len(sample.y), "solved": at_bound == 0},
    )


def _multiplier_chart(rule: LinearRule, sample: Sample, shares: Array) -> Plot:
    margins = rule.margins(sample.X, sample.y)
    span = (-1.5, max(4.5, np.ceil(margins.max()) + 0.5))
    marks = staircase(margins, shares, sample.y, span)
    return charts.chart(axis(MARGIN.label, span, tickvals=[-1, 0, 1, 2, 4, 8, 12]), multiplier_axis(), marks)


def _play(state: State, fit: Fit) -> Screen:
    scenario, sample = state.scenario, fit.sample
    assert sample
    support = fit.support(sample)
    assert support is not None
    marks = fit_marks(fit, WIDE_VIEW, band=True, marked=True)
    return Screen(
        plots=[scene_plot.picture(scenario.model, WIDE_VIEW, sample, marks, [fit])],
        cards=[
            cards.fit_card("svm", fit, [WIDTH], WIDE_VIEW, [SUPPORT(str(support.sum()))]),
            cards.bayes_card(scenario.model),
        ],
        legend=[
            *legend.POINTS,
            BAND_KEY,
            legend.support(SVM),
            primer.ERROR_KEY,
            *scene_plot.outside(sample, WIDE_VIEW),
        ],
        below=[in_explorer(scenario)],
    )


def _band_marks(rule: LinearRule) -> list[Trace]:
    """The line f = 0, and the tinted band between f = −1 and f = 1."""
    edges = [LinearRule(rule.w, rule.w0 + level) for level in (-1, 1)]
    return [primer.between(edges[0], edges[1], VIEW, COLOUR, 0.08), *band_lines(rule, VIEW)]


def _slack_sticks(rule: LinearRule, sample: Sample) -> Trace:
    """From each point that has slack to its own class's edge of the band."""
    ways_back = np.outer(sample.y * slacks(rule, sample), rule.w) / rule.norm**2
    return primer.sticks(sample.X, sample.X + ways_back, INK, width=2)


STEPS = [
    Step("band", _band, ("angle",)),
    Step("width", _width, ("length",)),
    Step("support", _support, ("push",)),
    Step("slack", _slack, ("push",), {"push": "4.5"}),
    Step("penalty", _penalty, ("kappa",), {"kappa": "0.001"}),
    Step("multipliers", _multipliers, ("kappa",), {"kappa": "0.2"}),
    Step(PLAY, _play, ("kappa", "mean", "n", "seed")),
]
COVER = {"step": "support"}
PAGE = Lesson("svm", State, STEPS, scenario_fits).page()
