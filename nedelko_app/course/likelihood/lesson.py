"""Penalties as priors, the densities that losses imply, and maximum likelihood (Figs. 3 and 4, Prop. 5)."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Self

import numpy as np
from cachetools.func import lru_cache

from nedelko_core.arrays import Array
from nedelko_core.distributions import LossModel, paper_model
from nedelko_core.distributions.loss_model import LENGTH
from nedelko_core.edits import Sample
from nedelko_core.figures import charts, layers
from nedelko_core.figures.density import backdrop
from nedelko_core.figures.plot import Plot, View, axis, plane
from nedelko_core.figures.scene import sample_marks
from nedelko_core.figures.theme import BLUE, GREEN, GREY, INK
from nedelko_core.losses import LOSSES, Loss
from nedelko_core.methods import SVM, Fisher
from nedelko_core.parameters import Choice, Number, steps
from nedelko_core.rules import LinearRule
from nedelko_core.scenario import Scenario
from nedelko_core.text import fixed, short, weight, weights_text
from nedelko_core.words import Numeral, _

from ...ui import cards, legend, scene_plot
from ...ui.form import Form, setting
from ...ui.screen import Card, Key, Screen
from ...ui.settings import in_explorer
from ..steps import PLAY, Lesson, LessonState, Step
from . import mathematics, prior

PART = Choice(_("Topic"), "", {"densities": _("Densities"), "svm": _("SVM"), "fisher": _("Fisher")})
LOSS = Choice(_("Loss"), _("The loss whose density is drawn."), {key: loss.label for key, loss in LOSSES.items()})
ELLIPSE_SLOPE = paper_model(3).parameters()["slope"][0]
TRUE_LENGTH = Number(
    _("True ‖w‖"),
    _("The length of w in the density that the points are drawn from."),
    (0.1, 0.2, 0.3, 0.5, 0.75, 1, 1.5, 2, 2.5, 3),
    low=0,
)
SHEAR = Number(_("Slide along the line"), _("Moves each point parallel to Fisher's line."), steps(-2, 2, 0.1))

BAYES_RISK = cards.Quantity("risk", _("Bayes risk"), _("The least risk that any rule can have on this distribution."))
NORMALISER = cards.Quantity("normaliser", "1/(2A)", _("A is the factor that makes the density's total 1."))
SUM = cards.Quantity("sum", _("its range"), _("The least and the greatest value of exp(−L(t)) + exp(−L(−t))."))
FITTED_LENGTH = cards.Quantity(
    "length", _("fitted ‖w‖"), _("The length of w. The dashed lines are 1/‖w‖ from the solid one.")
)
MEAN = cards.Quantity("mean", _("mean of class +1"), _("The centre of the blue ellipse."))
DEVIATIONS = cards.Quantity("deviations", _("standard deviations"), _("Along the two axes of either ellipse."))

DENSITY_VIEW = View(-3, 3, -3, 3)
SVM_VIEW = View.around(3.5)
FISHER_VIEW = View.around(5.5)
SVM_POINTS = 200
FISHER_POINTS = 60
CHART_ROOM = 1.2  # past the longer fit, as a factor
SHORTEST_CHART = 0.35
HIGHEST_PENALTY = 0.8
CLOSE = 0.01  # two lengths agree if they differ by less than this share


def _in_part(part: str) -> Callable[[dict], bool]:
    return lambda values: values["part"] == part


@dataclass(frozen=True)
class State(LessonState):
    part: str = setting("densities", PART, place="top", resets=["seed"])
    loss: str = setting("hinge", LOSS, show=_in_part("densities"), menu=True)
    slope: float = setting(1.0, LENGTH, show=_in_part("densities"))
    ellipse_slope: float = setting(1.0, ELLIPSE_SLOPE, show=_in_part("densities"))
    length: float = setting(1.0, TRUE_LENGTH, show=_in_part("svm"))
    shear: float = setting(-1.5, SHEAR, show=_in_part("fisher"))
    tau: float = setting(1.0, prior.DEVIATION)
    draw: int = 0  # the seed, whose default depends on the part

    @classmethod
    def read(cls, form: Form) -> Self:
        values = cls.read_settings(form)
        part = values["part"]
        return cls(**values, draw=form.seed(1 if part == "fisher" else 0, show=part != "densities"))


def _densities(state: State) -> Screen:
    loss = LOSSES[state.loss]
    model = scene_plot.reused(LossModel(state.slope, loss=loss))
    low, high = mathematics.total_range(loss)
    is_flat = math.isclose(low, high)
    is_one = is_flat and math.isclose(high, 1)

    plots = [backdrop(model, DENSITY_VIEW, zoomable=False).titled(_("The loss's density (Fig. 3b)")), _sum_chart(loss)]
    normaliser = NORMALISER(fixed(model.tilt.normaliser))
    shown = [
        Card("density", _("The loss's density"), "", BAYES_RISK(fixed(model.bayes_risk())), [normaliser]),
        Card("sum", _("The red curve"), SVM.colour, SUM(_("{low} to {high}", low=fixed(low, 3), high=fixed(high, 3)))),
    ]
    if state.step != "sum":
        ellipse = scene_plot.reused(paper_model(3).replace(slope=state.ellipse_slope))
        plots.append(backdrop(ellipse, DENSITY_VIEW, zoomable=False).titled(_("A logistic posterior (Fig. 3a)")))
        shown.append(Card("ellipse", _("A logistic posterior"), "", BAYES_RISK(fixed(ellipse.bayes_risk()))))
    return Screen(
        plots=plots,
        cards=shown,
        legend=legend.DENSITIES,
        arrangement="row" if state.step == "sum" else "stacked",
        below=[in_explorer(Scenario(model))] if state.step == PLAY and state.loss == "hinge" else [],
        facts={
            "flat": is_flat,
            "one": is_one,
            "low": fixed(low, 3),
            "high": fixed(high, 3),
            "answer": "b" if state.step == "sum" else "a",
            "solved": is_flat and not is_one,
        },
    )


@cache
def _sum_chart(loss: Loss) -> Plot:
    t = np.linspace(-4, 4, 240)  # an even count leaves out t = 0
    curves = [
        layers.curve(t, mathematics.posterior(loss, t), BLUE, _("posterior g")),
        layers.curve(t, mathematics.total(loss, t), SVM.colour, _("the sum")),
    ]
    return charts.chart(axis("t = w·x", (-4, 4)), axis(_("value (Fig. 4)"), (0, 1.7)), curves, small=True)


def _svm(state: State) -> Screen:
    lengths = tuple(sorted({*TRUE_LENGTH.stops, state.length}))
    fits = mathematics.likelihood_beside_svm(lengths, SVM_POINTS, state.draw)
    index = lengths.index(state.length)
    rivals = [
        ("likelihood", _("Maximum likelihood"), INK, fits.likelihood),
        ("svm", _("SVM, κ = 1"), SVM.colour, fits.svm),
    ]
    picture = plane(SVM_VIEW, zoomable=False)
    picture.marks = sample_marks(fits.samples[index])
    lines = []
    shown = []
    for card_id, name, colour, rules in rivals:
        rule = rules[index]
        picture.marks.append(layers.lines(rule, SVM_VIEW, colour, levels=(-1, 1), dash="dash", width=1.3))
        lines.append(layers.lines(rule, SVM_VIEW, colour, name))
        angle = [cards.ANGLE(fixed(rule.angle, 1, "°"))] if state.step == PLAY else []
        shown.append(Card(card_id, name, colour, FITTED_LENGTH(fixed(rule.norm, 3)), angle))
    picture.marks += layers.uncovered(lines, SVM_VIEW)

    likeliest, by_svm = fits.likelihood.norm, fits.svm.norm
    agree = np.abs(likeliest - by_svm) < CLOSE * likeliest
    if state.step == PLAY:
        chart = _length_chart(np.array(lengths), likeliest, by_svm, index)
    else:
        chart = _penalty_chart(likeliest[index], by_svm[index])
    return Screen(
        plots=[picture, chart],
        cards=shown,
        legend=[*legend.POINTS, Key("dash", GREY, _("where the score is ±1"))],
        facts={
            "length": short(state.length),
            "likeliest": fixed(likeliest[index], 3),
            "by_svm": fixed(by_svm[index], 3),
            "answer": "c" if agree[-1] else "a" if likeliest[-1] > by_svm[-1] else "b",
            "solved": bool(likeliest[index] > 2 * by_svm[index]),
        },
    )


def _penalty_chart(likeliest: float, by_svm: float) -> Plot:
    """It reaches only a little past the fits: where the two curves part, they would give the prediction away."""
    longest = max(CHART_ROOM * likeliest, SHORTEST_CHART)
    highest = min(longest**2 / 2, HIGHEST_PENALTY)
    lengths = np.linspace(0, longest, 81)
    marks = [
        layers.curve(lengths, lengths**2 / 2, SVM.colour, "‖w‖²/2"),
        layers.curve(lengths, mathematics.implied_penalty(lengths), INK, _("−ln A + const")),
        *charts.spot(likeliest, float(mathematics.implied_penalty(np.array(likeliest))), INK),
        *charts.spot(by_svm, by_svm**2 / 2, SVM.colour),
    ]
    return charts.chart(axis("‖w‖", (0, longest)), axis(_("Penalty"), (0, highest)), marks)


def _length_chart(lengths: Array, likeliest: Array, by_svm: Array, index: int) -> Plot:
    marks = [layers.curve(lengths, lengths, GREY, _("truth"), "dot", 2)]
    for fitted, colour in (likeliest, INK), (by_svm, SVM.colour):
        marks += [layers.curve(lengths, fitted, colour), *charts.spot(lengths[index], fitted[index], colour)]
    return charts.chart(axis(_("True ‖w‖"), (0, 3.1)), axis(_("Fitted ‖w‖"), charts.span([0, 3], likeliest)), marks)


def _fisher(state: State) -> Screen:
    scenario, line, first_plot, first_card = _first_sample(state.draw)
    assert scenario.sample
    slid = mathematics.slid_along(scenario.sample, line, state.shear)
    second_plot, second_card = _fitted("second", _("After the slide"), slid)
    return Screen(
        plots=[first_plot, second_plot],
        cards=[first_card, second_card],
        legend=[*legend.POINTS, Key("circle-open", GREY, _("the fitted normals"))],
        below=[in_explorer(scenario)] if state.step == PLAY else [],
        facts={"slid": state.shear != 0, "answer": "b"},
    )


@lru_cache(maxsize=64)
def _first_sample(seed: int) -> tuple[Scenario, LinearRule, Plot, Card]:
    scenario = Scenario(paper_model(1), (Fisher(),), FISHER_POINTS, seed)
    sample = scenario.sample
    assert sample
    return scenario, Fisher().fit(sample.X, sample.y), *_fitted("first", _("The sample"), sample)


def _fitted(card_id: str, name: str, sample: Sample) -> tuple[Plot, Card]:
    """A sample with its own normals and Fisher's line."""
    rule = Fisher().fit(sample.X, sample.y)
    plus, minus = mathematics.fitted_normals(sample)
    plot = plane(FISHER_VIEW, zoomable=False).titled(name)
    plot.marks = [
        *sample_marks(sample),
        layers.outline(plus.outline(48, 1.5), BLUE),
        layers.outline(minus.outline(48, 1.5), GREEN),
        layers.lines(rule, FISHER_VIEW, Fisher.colour, width=3),
    ]
    figures = [
        cards.WEIGHTS(weights_text(*map(weight, [*rule.w, rule.w0]))),
        MEAN(Numeral("({}, {})".format(*(fixed(x, 2) for x in plus.centre)))),
        DEVIATIONS(Numeral(", ".join(fixed(deviation, 2) for deviation in plus.axes))),
    ]
    return plot, Card(card_id, name, Fisher.colour, cards.ANGLE(fixed(rule.angle, 2, "°")), figures)


def _play(state: State) -> Screen:
    return {"densities": _densities, "svm": _svm, "fisher": _fisher}[state.part](state)


STEPS = [
    Step("question", _densities, ("loss", "slope")),
    Step("sum", _densities, ("loss", "slope")),
    Step("prior", lambda state: prior.screen(state.tau), ("tau",)),
    Step("svm", _svm, ("length",), {"part": "svm", "length": "0.3"}, printed={"length": "3"}),
    Step("fisher", _fisher, ("shear",), {"part": "fisher", "shear": "0"}, printed={"shear": "-1.5"}),
    Step(PLAY, _play, ("part", "loss", "slope", "ellipse_slope", "length", "shear", "seed")),
]
PAGE = Lesson("likelihood", State, STEPS).page()
