"""A point mass that the Bayes rule ignores, and the methods do not (Prop. 4)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from ...figures.plot import View
from ...figures.scene import fit_marks
from ...formats.links import PLACE
from ...methods import SVM, Fisher, Logistic
from ...parameters import Number, steps
from ...scenario import Fit, Scenario, fit_all
from ...screens import cards, legend, stage
from ...screens.form import setting
from ...screens.screen import Handle, Screen
from ...screens.settings import in_explorer
from ...text import fixed
from ...words import _
from ..lesson import Lesson, LessonState, Step
from .mathematics import with_outlier

WEIGHT = Number(_("The outlier's weight"), _("The share of all points that fall on it."), steps(0, 0.5, 0.01), 0, 1)
METHODS = {"fisher": Fisher(), "logistic": Logistic(), "svm": SVM(0)}
HOME = View.around(6.5)


@dataclass(frozen=True)
class State(LessonState):
    weight: float = setting(0.2, WEIGHT)
    at: tuple[float, float] = setting((6.0, 0.0), PLACE)
    view: View | None = None

    @property
    def scenario(self) -> Scenario:
        return Scenario(stage.reused(with_outlier(self.at, self.weight)), tuple(METHODS.values()), math.inf)


def render(states: Sequence[State]) -> list[Screen]:
    scenarios = [state.scenario for state in states]
    return [_screen(*row) for row in zip(states, scenarios, fit_all(scenarios), strict=True)]


def _screen(state: State, scenario: Scenario, fits: Sequence[Fit]) -> Screen:
    model, view = scenario.model, state.view or HOME
    by_key = dict(zip(METHODS, fits, strict=True))
    marks = [mark for key, fit in by_key.items() for mark in fit_marks(fit, view, band=key == "svm")]
    excess = {key: fit.risk[0] - model.bayes_risk() for key, fit in by_key.items()}
    return Screen(
        plots=[stage.picture(model, view, marks=marks)],
        cards=[
            cards.bayes_card(model),
            *(cards.fit_card(key, fit, [cards.EXCESS], view) for key, fit in by_key.items()),
        ],
        legend=[*legend.DENSITIES, legend.band(SVM), legend.handle(_("the outlier: drag it"))],
        handles=[Handle("at", state.at, _("The outlier"))],
        below=[in_explorer(scenario)] if state.step == "play" else [],
        facts={
            "worst": fixed(max(excess.values())),
            "hurts": max(excess.values()) > 1e-4,
            "answer": "a",
            "solved": excess["fisher"] > excess["svm"] + 0.01,
        },
    )


STEPS = [Step("question", controls=("weight",)), Step("fisher", scene={"weight": "0.1"})]
PAGE = Lesson("outlier", State, STEPS, render).page()
