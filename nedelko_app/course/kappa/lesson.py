"""SVM on two normals at N = ∞, along κ (Fig. 2 and Prop. 3)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from cachetools.func import lru_cache

from nedelko_core.distributions import TwoNormals
from nedelko_core.distributions.base import BALANCE
from nedelko_core.distributions.two_normals import STRETCH
from nedelko_core.figures import charts, layers
from nedelko_core.figures.density import bayes_boundary
from nedelko_core.figures.plot import Plot, Trace, View, axis, plane
from nedelko_core.figures.scene import fit_marks
from nedelko_core.figures.theme import CLASS_COLOURS, CLASS_SYMBOLS, GREY, INK
from nedelko_core.fits import Fit
from nedelko_core.formats.links import Switch
from nedelko_core.methods import SVM, Fisher, Logistic, Method, NearestPrototype
from nedelko_core.methods.fisher import RIDGE
from nedelko_core.methods.svm import SVM_KAPPA
from nedelko_core.parameters import decades
from nedelko_core.rules import Status
from nedelko_core.scenario import Scenario, fit_all
from nedelko_core.text import fixed, short, significant
from nedelko_core.words import _

from ...ui import cards, legend, scene_plot
from ...ui.form import Form, setting
from ...ui.screen import Card, Key, Screen
from ...ui.settings import in_explorer
from ..steps import PLAY, Lesson, LessonState, Step
from .mathematics import LARGEST_RIDGE, matching_ridge

KAPPA = replace(SVM_KAPPA, stops=(0.0, 1e-4, 3e-4, 1e-3, 3e-3, *decades(0.01, 10)))
OWN_RIDGE = replace(RIDGE, stops=(0.0, *decades(0.1, 100)))
WITH_RIDGE = Switch(_("Ridge Fisher"), _("Fisher's line at the λ that gives its w the direction of SVM's."))
WITH_BISECTOR = Switch(_("The bisector"), _("The line midway between the class means, square to the way between them."))
RIDGE_FIGURE = cards.Quantity("ridge", "λ", _("The ridge: what is added to the diagonal of Fisher's covariance."))

HOME = View.around(3.5)
MATCHED = 1.0  # degrees between two lines, for the task: the nearest of the slider's stops is that close
HEAVY = 0.5  # from this κ on, the text explains the slide that the student has just seen


@dataclass(frozen=True)
class State(LessonState):
    kappa: float = setting(0.2, KAPPA)
    ridge: bool = setting(False, WITH_RIDGE)
    limit: bool = setting(False, WITH_BISECTOR)
    balance: float = setting(0.5, BALANCE)
    stretch: float = setting(1.0, STRETCH)
    view: View | None = None
    own_ridge: float = 0

    @classmethod
    def read(cls, form: Form) -> Self:
        settings = cls.read_settings(form)
        own_ridge = form.control("fisher_ridge", OWN_RIDGE, 0.0, show=form.link["step"] == "ridge")
        return cls(**settings, own_ridge=own_ridge)

    @property
    def model(self) -> TwoNormals:
        return scene_plot.reused(TwoNormals(balance=self.balance, stretch=self.stretch))

    @property
    def is_textbook(self) -> bool:
        return self.balance == 0.5 and self.stretch == 1

    def scenario(self, *methods: Method) -> Scenario:
        return Scenario(self.model, methods, math.inf)


class Fits(NamedTuple):
    svm: Fit
    unpenalised: Fit
    fisher: Fit
    logistic: Fit
    bisector: Fit


def _fits(states: Sequence[State]) -> list[tuple[Fits]]:
    scenarios = [state.scenario(SVM(state.kappa), SVM(0), Fisher(), Logistic(), NearestPrototype()) for state in states]
    return [(Fits(*fits),) for fits in fit_all(scenarios)]


def _along_kappa(state: State, fits: Fits) -> Screen:
    view = state.view or HOME
    svm = fits.svm
    marks = fit_marks(svm, view, band=True)
    figures = [cards.ANGLE] if state.step == "slide" else [cards.ANGLE, cards.WIDTH]
    shown = [cards.bayes_card(state.model), cards.fit_card("svm", svm, figures, view)]
    keys = [legend.band(SVM)]
    side = []
    methods: list[Method] = [Fisher(), Logistic(), svm.method]

    if state.step == "turn":
        marks += _weights_arrow(svm)
        side = [_path_chart(state, svm, "angle", small=False)]
    if state.step == PLAY:
        marks = [*fit_marks(fits.unpenalised, view, band=True, colour=GREY), *marks]
        card = cards.fit_card("unpenalised", fits.unpenalised, figures, view)
        shown.insert(1, replace(card, name=_("SVM, κ = 0"), colour=GREY, note=""))
        keys.append(Key("dash", GREY, _("band at κ = 0")))
        side = [_path_chart(state, svm, quantity, small=True) for quantity in PATH_AXES]
    if state.limit:
        marks = [*fit_marks(fits.bisector, view), *marks]
        shown.append(replace(cards.fit_card("bisector", fits.bisector, [cards.ANGLE], view), name=_("Bisector")))
        methods.append(fits.bisector.method)
    if state.ridge and _has_line(svm):
        twin = state.scenario().fit(Fisher(matching_ridge(state.model, svm.rules[0], state.kappa)))
        marks += fit_marks(twin, view)
        shown.append(_ridge_card(twin, view))
        methods[0] = twin.method

    return Screen(
        plots=[_picture(state, marks), *side],
        cards=shown,
        legend=[*CLASS_KEYS, *keys],
        below=[in_explorer(state.scenario(*methods))] if state.step == PLAY else [],
        arrangement="stacked" if len(side) > 1 else "row",
        facts=_facts(state, fits),
    )


def _three_methods(state: State, fits: Fits) -> Screen:
    view = state.view or HOME
    three = {"fisher": fits.fisher, "logistic": fits.logistic, "svm": fits.unpenalised}
    marks = [mark for fit in three.values() for mark in fit_marks(fit, view)]
    worst = max(fit.risk[0] for fit in three.values())
    return Screen(
        plots=[_picture(state, marks)],
        cards=[cards.bayes_card(state.model), *(cards.fit_card(key, fit, view=view) for key, fit in three.items())],
        legend=CLASS_KEYS,
        facts={"textbook": state.is_textbook, "excess": fixed(max(worst - state.model.bayes_risk(), 0))},
    )


def _ridge_by_hand(state: State, fits: Fits) -> Screen:
    view = state.view or HOME
    fisher = state.scenario().fit(Fisher(state.own_ridge))
    solved = bool(abs(fisher.rules.angle[0] - fits.svm.rules.angle[0]) <= MATCHED)
    exact = matching_ridge(state.model, fits.svm.rules[0], state.kappa) if solved else math.nan
    modest = exact <= OWN_RIDGE.stops[-1]
    return Screen(
        plots=[_picture(state, [*fit_marks(fits.svm, view), *fit_marks(fisher, view)], bayes=False)],
        cards=[cards.fit_card("svm", fits.svm, [cards.ANGLE], view), _ridge_card(fisher, view)],
        legend=CLASS_KEYS,
        facts={"kappa": short(state.kappa), "solved": solved, "exact": fixed(exact, 2), "modest": modest},
    )


def _has_line(fit: Fit) -> bool:
    return not fit.rules.has(Status.CONSTANT)[0]


def _facts(state: State, fits: Fits) -> dict[str, Any]:
    svm, has_line = fits.svm, _has_line(fits.svm)
    return {
        "kappa": short(state.kappa),
        "balance": short(state.balance),
        "textbook": state.is_textbook,
        "percent": short(round(100 * state.balance, 6)),
        "unequal": state.balance != 0.5,
        "heavy": state.kappa >= HEAVY,
        "has_line": has_line,
        "turn": fixed(abs(svm.rules.angle[0] - fits.unpenalised.rules.angle[0]), 1, "°"),
        "distance": fixed(abs(svm.rules.w0[0]) / svm.rules.norm[0] if has_line else math.nan, 1),
        "smaller_share": fixed(min(state.balance, 1 - state.balance), 2),
        "risk": fixed(svm.risk[0]),
        "fisher": fixed(fits.fisher.risk[0]),
        "logistic": fixed(fits.logistic.risk[0]),
        "unpenalised": fixed(fits.unpenalised.risk[0]),
        "answer": _answer(state, fits),
    }


def _answer(state: State, fits: Fits) -> str:
    """The letter of the right option. Only the slide's question is about the classes as they are set."""
    if state.step != "slide":
        return "c"
    if not _has_line(fits.svm):
        return "d"
    return "a" if state.balance == 0.5 else "b" if state.balance > 0.5 else "c"


CLASS_KEYS = [*legend.classes(), legend.remark(_("An ellipse lies one standard deviation from its class's mean."))]


def _picture(state: State, marks: Sequence[Trace], bayes: bool = True) -> Plot:
    """Each class is its mean and an ellipse of equal density, as in the paper's figure."""
    view = state.view or HOME
    plot = plane(view)
    for label, part in zip((1, -1), state.model.signal(), strict=True):
        x, y = part.shape.centre
        colour = CLASS_COLOURS[label]
        ellipse = part.shape.outline()
        shade = layers.area(ellipse[:, 0], ellipse[:, 1], colour, opacity=0.3 * part.weight)
        mean = layers.dots([x], [y], colour, CLASS_SYMBOLS[label])
        plot.marks += layers.given([shade, layers.outline(ellipse, colour, width=1.5), mean])
    plot.marks += layers.uncovered(marks, view)
    if bayes:
        plot.marks.append(bayes_boundary(state.model, view))
    return plot


def _weights_arrow(fit: Fit) -> list[Trace]:
    w = fit.rules.w[0]
    x, y = w / 2
    return [layers.arrow((0, 0), w, INK, head=0.2), layers.label(x, y - 0.1, "w", position="bottom center", size=16)]


def _ridge_card(fit: Fit, view: View) -> Card:
    ridge = fit.method.penalty
    value = significant(ridge, 4) if ridge < LARGEST_RIDGE else "> 10⁹"
    return replace(cards.fit_card("ridge", fit, [cards.ANGLE], view, [RIDGE_FIGURE(value)]), name=_("Ridge Fisher"))


# Each chart along κ: its axis's title, and its values for a fit.
PATH_AXES = {
    "angle": (_("Angle of w, °"), lambda fit: fit.rules.angle),
    "width": (_("Band width"), lambda fit: fit.width),
    "risk": (_("Risk"), lambda fit: fit.risk),
}


@lru_cache(maxsize=128)
def _path(model: TwoNormals) -> Fit:
    return Scenario(model, (), math.inf).fit(SVM(), KAPPA.stops)


def _path_chart(state: State, svm: Fit, quantity: str, small: bool) -> Plot:
    title, values_of = PATH_AXES[quantity]
    values = values_of(_path(state.model))
    curve = layers.curve(charts.on_kappa_axis(KAPPA.stops), values, SVM.colour)
    spot = charts.spot(float(charts.on_kappa_axis(state.kappa)), values_of(svm)[0], SVM.colour)
    return charts.chart(
        charts.kappa_axis(KAPPA.stops), axis(title, charts.span(values, least=0.04)), [curve, *spot], small=small
    )


STEPS = [
    Step("endless", _along_kappa, ("kappa",), {"kappa": "0"}, printed={"kappa": "1"}),
    Step("agree", _three_methods, ("stretch",)),
    Step("turn", _along_kappa, ("kappa",), {"limit": "1"}),
    Step("ridge", _ridge_by_hand, ("fisher_ridge",), {"kappa": "1"}),
    Step("slide", _along_kappa, ("kappa", "balance"), {"kappa": "0", "balance": "0.7"}),
    Step(PLAY, _along_kappa),
]
COVER = {"step": "endless", "kappa": "0.2"}
PAGE = Lesson("kappa", State, STEPS, _fits).page()
