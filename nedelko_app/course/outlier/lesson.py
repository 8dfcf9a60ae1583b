"""A point mass that the Bayes rule ignores, and the methods do not (Prop. 4)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from cachetools.func import lru_cache

from nedelko_core.arrays import Array
from nedelko_core.figures import charts, layers
from nedelko_core.figures.plot import Plot, View, axis
from nedelko_core.figures.scene import fit_marks
from nedelko_core.figures.theme import GREY, INK
from nedelko_core.fits import Fit
from nedelko_core.formats.links import PLACE, write_numbers
from nedelko_core.methods import SVM, Fisher, Logistic
from nedelko_core.parameters import Number, steps
from nedelko_core.scenario import Scenario, fit_all
from nedelko_core.text import fixed
from nedelko_core.words import _

from ...ui import cards, legend, scene_plot
from ...ui.form import Form, setting
from ...ui.screen import Handle, Key, Screen
from ...ui.settings import in_explorer
from ..gradual import Results, SlowCall
from ..steps import PLAY, Lesson, LessonState, Step, scenario_fits
from .mathematics import at_distance, coin_loss, undisturbed_svm, with_outlier

WEIGHT = Number(_("The outlier's weight ε"), _("The share of all points that fall on it."), steps(0, 0.5, 0.01), 0, 1)
DISTANCE = Number(_("The outlier's distance"), _("From the origin, in the same direction."), steps(0, 8, 0.25))
SCORE = cards.Quantity("score", _("f at the outlier"), _("The rule's score there. SVM's band runs from −1 to 1."))

METHODS = {"fisher": Fisher(), "logistic": Logistic(), "svm": SVM(0)}
METHODS_OF_STEP = {"price": ("logistic", "svm"), "band": ("svm",)}  # the other steps show them all
CHARTED_STEPS = ("worst", PLAY)  # those with the risks against the distance
HOME = View.around(6.5)
DISTANCES = (*steps(0, 8, 0.5), 9, 10, 12)
SCORES = np.array(steps(-6, 6, 0.1))
SAME_SCORE = 1e-5  # the fits are more exact than this
LEAD = 0.01  # in risk, for the task


@dataclass(frozen=True)
class State(LessonState):
    weight: float = setting(0.2, WEIGHT)
    at: tuple[float, float] = setting((6.0, 0.0), PLACE)
    view: View | None = None

    @classmethod
    def read(cls, form: Form) -> Self:
        state = super().read(form)
        form.offer(
            "distance",
            DISTANCE,
            round(state.distance, 2),
            lambda distance: {"at": write_numbers(at_distance(state.at, distance))},
            show="at" not in form.hidden,
        )
        return state

    @property
    def distance(self) -> float:
        return math.hypot(*self.at)

    @property
    def method_keys(self) -> Sequence[str]:
        return METHODS_OF_STEP.get(self.step, tuple(METHODS))

    @property
    def scenario(self) -> Scenario:
        model = scene_plot.reused(with_outlier(self.at, self.weight))
        return Scenario(model, tuple(METHODS[key] for key in self.method_keys), math.inf)

    @property
    def curves(self) -> SlowCall:
        """The curves of risk depend on the bearing, in whole degrees, and on the weight."""
        return SlowCall(_risks_along, (round(math.degrees(math.atan2(self.at[1], self.at[0]))), self.weight))


def needs(state: State) -> list[SlowCall]:
    at_origin = replace(state, at=(0.0, 0.0))  # where the distance's slider loses the bearing
    return [state.curves, at_origin.curves] if state.step in CHARTED_STEPS else []


def _fits(states: Sequence[State]) -> list[tuple[Sequence[Fit]]]:
    """Each state's as one argument, since the steps differ in how many they have."""
    return [(fits,) for fits in scenario_fits(states)]


@lru_cache(maxsize=256)
def _risks_along(degrees: int, weight: float) -> Array:
    """(distances, methods), with the outlier at this bearing."""
    direction = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    scenarios = [State(weight=weight, at=at_distance(direction, distance)).scenario for distance in DISTANCES]
    return np.array([[fit.risk[0] for fit in fits] for fits in fit_all(scenarios)])


def _screen(state: State, own: Sequence[Fit], result_of: Results) -> Screen:
    scenario = state.scenario
    model, view = scenario.model, state.view or HOME
    fits = dict(zip(state.method_keys, own, strict=True))
    scores = {key: float(fit.rules[0].decision(state.at)) for key, fit in fits.items()}
    with_band = state.step in ("price", "band", PLAY)

    marks = [mark for key, fit in fits.items() for mark in fit_marks(fit, view, band=with_band and key == "svm")]
    plots = [scene_plot.picture(model, view, marks=marks)]
    if state.step == "price":
        plots.append(_price_chart(fits, scores))
    if state.step in CHARTED_STEPS:
        plots.append(_risk_chart(state, own, result_of(state.curves)))

    shown = [cards.bayes_card(model)]
    for key, fit in fits.items():
        if state.step in METHODS_OF_STEP:
            shown.append(cards.fit_card(key, fit, [], view, [SCORE(fixed(scores[key], 3))]))
        else:
            shown.append(cards.fit_card(key, fit, [cards.EXCESS], view))

    keys = [*legend.DENSITIES, Key("circle", GREY, _("the outlier"), given=True)]
    if with_band:
        keys.append(legend.band(SVM))
    if state.step == PLAY:
        keys.append(legend.handle(_("drag it")))
    return Screen(
        plots=plots,
        cards=shown,
        legend=keys,
        handles=[Handle("at", state.at, _("The outlier"))] if state.step == PLAY else [],
        below=[in_explorer(scenario)] if state.step == PLAY else [],
        facts=_facts(state, fits, scores["svm"]),
    )


def _facts(state: State, fits: dict[str, Fit], svm_score: float) -> dict[str, Any]:
    bayes_risk = state.scenario.model.bayes_risk()
    excess = {key: max(fit.risk[0] - bayes_risk, 0) for key, fit in fits.items()}
    clean_score = abs(float(undisturbed_svm().decision(state.at)))
    all_ignore = state.weight == 0 or clean_score < SAME_SCORE
    svm_ignores = all_ignore or clean_score <= 1
    on_edge = not svm_ignores and abs(abs(svm_score) - 1) < SAME_SCORE
    risks = sorted(fixed(fit.risk[0]) for fit in fits.values())  # as the cards show them
    fisher_trails = state.step == "worst" and bool(excess["fisher"] >= excess["svm"] + LEAD)
    return {
        "absent": state.weight == 0,
        "all_ignore": all_ignore,
        "svm_ignores": svm_ignores,
        "on_edge": on_edge,
        "score": fixed(svm_score, 3),
        "least": fixed(min(excess.values())),
        "most": fixed(max(excess.values())),
        "worst": max(excess, key=excess.__getitem__),
        "tie": risks.count(risks[-1]) > 1,
        "solved": on_edge if state.step == "band" else fisher_trails,
        "answer": "b" if state.step == "price" else "a",
    }


def _price_chart(fits: dict[str, Fit], scores: dict[str, float]) -> Plot:
    """What a point of the outlier costs on average, against the score that it is given.

    The hinge's flat middle would give the prediction away, so the curves stop at their dots until the outlier is in it.
    """
    is_close = abs(scores["svm"]) < 1 - SAME_SCORE
    marks = [layers.curve(SCORES[[0, -1]], [0.5, 0.5], INK, _("errors"), "dot", 2)]
    for key, fit in fits.items():
        loss, colour = fit.method.loss, fit.method.colour
        assert loss
        nearest = 0 if is_close else abs(scores[key])
        outward = np.array([nearest, *SCORES[nearest < SCORES]])
        both_sides = np.array([*-outward[::-1], np.nan, *outward])
        marks.append(layers.curve(both_sides, coin_loss(loss, both_sides), colour, loss.label))
        marks += charts.spot(scores[key], float(coin_loss(loss, np.array(scores[key]))), colour)
    return charts.chart(axis(_("Score f at the outlier"), (-4, 4)), axis(_("Its mean loss"), (0, 2.6)), marks)


def _risk_chart(state: State, fits: Sequence[Fit], curves: Array | None) -> Plot:
    farthest = max(DISTANCES[-1], state.distance)
    marks = [layers.curve([0, farthest], [state.scenario.model.bayes_risk()] * 2, INK, dash="dot", width=2)]
    for column, fit in enumerate(fits):
        if curves is not None:
            risks = dict(zip(DISTANCES, curves[:, column], strict=True)) | {state.distance: fit.risk[0]}
            marks.append(layers.outline(np.array(sorted(risks.items())), fit.method.colour))
        marks += charts.spot(state.distance, fit.risk[0], fit.method.colour)
    return charts.chart(axis(DISTANCE.label, (0, farthest + 0.3)), axis(_("Risk"), (0.2, 0.52)), marks)


STEPS = [
    Step("sensor", _screen, ("weight",)),
    Step("price", _screen, ("distance",), printed={"at": "0.75_0"}),
    Step("band", _screen, ("weight", "distance"), {"weight": "0.05", "at": "4_0"}),
    Step("worst", _screen, ("weight", "distance")),
    Step(PLAY, _screen),
]
PAGE = Lesson("outlier", State, STEPS, _fits, needs).page()
