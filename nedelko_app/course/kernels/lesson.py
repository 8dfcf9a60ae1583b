"""One kernel trick bends all three methods (the paper's §3.4)."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from cachetools.func import lru_cache

from nedelko_core.arrays import Array
from nedelko_core.distributions import Distribution
from nedelko_core.distributions.accuracy import decimals
from nedelko_core.edits import Sample
from nedelko_core.figures import layers
from nedelko_core.figures.plot import View, plane
from nedelko_core.figures.scene import CLASS_NAMES, CURVE_GRID, boundary, fit_marks, sample_marks
from nedelko_core.fits import Fit
from nedelko_core.formats.links import Switch
from nedelko_core.methods import SVM, Fisher, Kernel, Logistic, Method
from nedelko_core.methods.base import KAPPA
from nedelko_core.methods.kernel import DEGREE, GAMMA, KIND
from nedelko_core.parameters import Number, steps
from nedelko_core.scenario import Scenario, fit_all
from nedelko_core.text import fixed
from nedelko_core.words import _

from ...ui import cards, legend, scene_plot
from ...ui.cards import Quantity
from ...ui.form import Form, setting
from ...ui.screen import Card, Screen
from ...ui.settings import in_explorer, kappa_control
from ..chosen_model import ChosenModel, model_menu
from ..steps import PLAY, Lesson, Step
from .mathematics import feature_count, fit_through_one_kernel, lifted, lowered

MODEL = model_menu(("xor", "inside", "unequal"))
PENALTY = replace(
    KAPPA,
    label=_("Penalty"),
    help=_("κ for SVM and logistic regression, and the ridge λ for Fisher."),
    stops=KAPPA.stops[1:],
)
STRAIGHT = Switch(_("Straight lines only"), _("Fit the same methods without the kernel."))
BLEND = Number(_("Blend b"), _("At 0 the new feature z is x₂, and at 1 it is x₁x₂/2."), steps(0, 1, 0.05), 0, 1)
LINEAR_RISK = Quantity("linear_risk", _("risk without the kernel"), _("The risk of the same method's straight line."))

METHODS = {"fisher": Fisher(), "logistic": Logistic(), "svm": SVM()}
N = 80
LIFTED_VIEW = View(-6.5, 6.5, -7, 7)
# What the two tasks ask for.
GOOD_RISK = 0.1
NEAR_BAYES = 0.01


@dataclass(frozen=True)
class State(ChosenModel):
    model: str = setting("xor", MODEL, resets=["view"], menu=True)
    kind: str = setting("rbf", KIND, place="top")
    gamma: float = setting(0.2, GAMMA)
    penalty: float = 0.01
    straight: bool = setting(False, STRAIGHT)
    degree: int = 2
    blend: float = 0.0
    seed: int = 0

    @classmethod
    def read(cls, form: Form) -> Self:
        values = cls.read_settings(form)
        penalty = kappa_control(form, PENALTY, cls.penalty, N, key="penalty")
        preset = 1 if form.concealed else 2  # a quiz must not open on the degree that solves XOR
        degree = form.control("degree", DEGREE, preset, show=values["kind"] == "poly", place="top")
        blend = form.control("blend", BLEND, 0.0, show=form.link["step"] == "feature")
        return cls(**values, penalty=penalty, degree=degree, blend=blend)

    @property
    def sample(self) -> Sample:
        return _sample(self.distribution, self.seed)

    @property
    def plain_methods(self) -> dict[str, Method]:
        keys = ["svm"] if self.step == "reach" else METHODS  # three tangled curves would hide each other
        return {key: METHODS[key].with_penalty(self.penalty) for key in keys}

    @property
    def bent_methods(self) -> list[Kernel]:
        return [Kernel(method, self.kind, self.degree, self.gamma) for method in self.plain_methods.values()]

    def scenario(self, bent: bool) -> Scenario:
        methods = self.bent_methods if bent else self.plain_methods.values()
        return Scenario(self.distribution, tuple(methods), N, self.seed)


class Curve(NamedTuple):
    """A fit through a kernel, with its score on the grid of the view."""

    fit: Fit
    scores: Array

    @property
    def is_gone(self) -> bool:
        return bool(self.scores.min() >= 0 or self.scores.max() < 0)


@lru_cache(maxsize=64)
def _sample(model: Distribution, seed: int) -> Sample:
    return Sample.plain(*model.sample(N, seed))


def _curves_and_lines(states: Sequence[State]) -> list[tuple]:
    with_kernel = [state for state in states if state.step != "feature"]
    curves = _curves(with_kernel)
    lines = dict(zip(with_kernel, fit_all([state.scenario(bent=False) for state in with_kernel]), strict=True))
    return [(curves[state], lines[state]) if state in curves else () for state in states]


def _curves(states: Sequence[State]) -> dict[State, list[Curve]]:
    """States that differ only in the penalty share the kernel's values."""
    groups = defaultdict(list)
    for state in dict.fromkeys(states):
        groups[replace(state, penalty=0, straight=False)].append(state)
    found = {}
    for common, group in groups.items():
        model, sample = common.distribution, common.sample
        methods = [method for state in group for method in state.bent_methods]
        rules = fit_through_one_kernel(methods, sample.X, sample.y)
        risks = model.risk(rules)
        grid = common.frame.grid(*CURVE_GRID)
        scores = rules.decision(grid.reshape(-1, 2)).reshape(-1, *grid.shape[:2])
        curves = (
            Curve(Fit(method, rules[row : row + 1], risks[row : row + 1], sample, model), scores[row])
            for row, method in enumerate(methods)
        )
        for state in group:
            found[state] = [next(curves) for _key in state.plain_methods]
    return found


@lru_cache(maxsize=64)
def _curves_at(state: State) -> list[Curve]:
    """The fits at a setting that the words speak of, but that is not on show."""
    return _curves([state])[state]


def _screen(state: State, curves: Sequence[Curve], lines: Sequence[Fit]) -> Screen:
    model, view, sample = state.distribution, state.frame, state.sample
    grid = view.grid(*CURVE_GRID)
    marks = []
    shown = [cards.bayes_card(model)]
    for key, curve, line in zip(state.plain_methods, curves, lines, strict=True):
        if state.straight:
            marks += fit_marks(line, view)
            shown.append(cards.fit_card(key, line, [cards.TRAINING_ERROR], view))
        else:
            marks.append(layers.level_curves(grid, curve.scores, [0], line.method.colour, name=line.method.label))
            shown.append(_card(key, curve, line, state.step))

    unzoomed = _curves_at(replace(state, view=None)) if state.view else curves  # a zoom can hide a curve that exists
    positives = int((sample.y > 0).sum())
    best_curve = min(curve.fit.risk[0] for curve in curves)
    best_line = min(line.risk[0] for line in lines)
    facts = {
        "straight": state.straight,
        "poly": state.kind == "poly",
        "features": feature_count(state.bent_methods[0].function),
        "best_curve": fixed(best_curve, decimals(model.accuracy(curves[0].fit.rules))),
        "best_line": fixed(best_line),
        "errors": round(N * min(curve.fit.training_error[0] for curve in curves)),
        "gone": 0 if state.straight else sum(curve.is_gone for curve in unzoomed),
        "positives": positives,
        "negatives": N - positives,
        "answer": _answer(replace(state, view=None), best_curve, best_line),
        "solved": best_curve < model.bayes_risk() + NEAR_BAYES,
    }
    return Screen(
        plots=[scene_plot.picture(model, view, sample, marks)],
        cards=shown,
        legend=legend.POINTS_ON_DENSITIES,
        below=[in_explorer(state.scenario(bent=not state.straight))] if state.step == PLAY else [],
        facts=facts,
    )


def _card(key: str, curve: Curve, line: Fit, step: str) -> Card:
    more = [LINEAR_RISK(fixed(line.risk[0]))] if step == PLAY else []
    card = replace(cards.fit_card(key, curve.fit, [cards.TRAINING_ERROR], more=more), name=line.method.label)
    if not curve.is_gone or card.note:
        return card
    winner = CLASS_NAMES[int(curve.scores.max() < 0)]
    return replace(card, note=_("No curve: all of the view goes to {name}.", name=winner))


def _answer(state: State, best_curve: float, best_line: float) -> str:
    if state.step == "question":
        return "b" if best_line > 2 * best_curve else "a"
    if state.step == "reach":
        (first,), (last,) = (_curves_at(replace(state, gamma=gamma)) for gamma in (0.2, GAMMA.stops[-1]))
        return "b" if last.fit.risk[0] > first.fit.risk[0] else "a"
    if state.step == "penalty":
        return "c" if all(curve.is_gone for curve in _curves_at(replace(state, penalty=PENALTY.stops[-1]))) else "a"
    return "b"  # XOR's boundary x₁x₂ = 0 needs degree 2


def _feature(state: State) -> Screen:
    """Logistic regression on (x₁, z), and its line as it looks on (x₁, x₂)."""
    model, view, sample = state.distribution, state.frame, state.sample
    method = Logistic(state.penalty)
    moved = sample._replace(X=lifted(sample.X, state.blend))
    line = method.fit(moved.X, moved.y)
    fit = Fit.of(method, lowered(line, state.blend).reshape(1), sample, model)
    space = plane(LIFTED_VIEW, ("x₁", "z"), zoomable=False).titled(_("What the method sees"))
    space.marks = [*sample_marks(moved), layers.lines(line, LIFTED_VIEW, method.colour)]
    picture = scene_plot.picture(model, view, sample, [boundary(fit.rules, view, method.colour)])
    card = cards.fit_card("logistic", fit, [cards.TRAINING_ERROR])
    return Screen(
        plots=[picture.titled(_("What we see")), space],
        cards=[cards.bayes_card(model), card],
        legend=legend.POINTS,
        facts={"blended": state.blend > 0, "risk": card["risk"], "solved": fit.risk[0] < GOOD_RISK},
    )


STEPS = [
    Step("question", _screen, ("straight",)),
    Step("feature", _feature, ("blend",)),
    Step("trick", _screen, ("degree", "gamma"), {"kind": "poly", "degree": "1"}),
    Step("reach", _screen, ("gamma",), {"model": "inside", "penalty": "0.0001"}),
    Step("penalty", _screen, ("penalty",)),
    Step(PLAY, _screen),
]
PAGE = Lesson("kernels", State, STEPS, _curves_and_lines).page()
