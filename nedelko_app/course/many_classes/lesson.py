"""Three to five classes, from the nearest prototype to the softmax."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from cachetools.func import lru_cache

from nedelko_core.arrays import Array
from nedelko_core.edits import Sample
from nedelko_core.figures.plot import View
from nedelko_core.figures.theme import GREY, INK, MANY_CLASSES
from nedelko_core.formats.links import PLACE
from nedelko_core.methods import SVM, Fisher, Logistic, NearestPrototype
from nedelko_core.parameters import Choice, Number, steps
from nedelko_core.rules import LinearRule, Status
from nedelko_core.text import fixed
from nedelko_core.words import _

from ...ui import cards, legend, scene_plot
from ...ui.controls import Button
from ...ui.form import Form, setting
from ...ui.screen import Card, Handle, Key, Screen
from ..steps import PLAY, Lesson, LessonState, Step
from . import picture, probabilities
from .mathematics import Circle, errors, fitted_scores, nearest_prototype

KAPPA = 0.01  # keeps the logistic fit finite on a separable sample; SVM uses it too
METHODS = {"fisher": Fisher(), "logistic": Logistic(KAPPA), "svm": SVM(KAPPA)}
NAMES = {"prototype": _("Prototypes")} | {key: method.label for key, method in METHODS.items()}
COLOURS = {"prototype": NearestPrototype.colour} | {key: method.colour for key, method in METHODS.items()}
PROTOTYPE_KEYS = tuple(f"prototype_{k + 1}" for k in range(len(MANY_CLASSES)))

RULE = Choice(_("Regions of"), _("Whose regions, errors and margins to draw."), NAMES)
CLASSES = Number(_("Classes"), _("How many classes there are."), steps(3, 5, 1), 3, 5, whole=True)
RADIUS = Number(_("Separation"), _("How far each class's mean is from the origin."), steps(0.5, 4, 0.25), low=0.1)
SQUEEZE = Number(
    _("Squeeze the prototypes"),
    _("Moves them from the class means toward one another, along the classes' long axis."),
    steps(0, 0.9, 0.05),  # at 1 two prototypes can coincide
    low=0,
    high=0.9,
)
RESET = Button(_("Reset the prototypes"), _("Put them back on the class means."))

PER_CLASS = 20
HOME = View.around(5.5)
GAIN = 0.01  # in risk, which the task asks of the prototypes
# The cards of the steps that do not show them all.
CARDS = {"scores": ["prototype"], "means": ["prototype"], "fitted": list(METHODS), "rest": ["logistic", "svm"]}


@dataclass(frozen=True)
class State(LessonState):
    rule: str = setting("prototype", RULE, menu=True)
    classes: int = setting(3, CLASSES, resets=PROTOTYPE_KEYS)
    radius: float = setting(2.5, RADIUS)
    squeeze: float = setting(0.0, SQUEEZE, resets=PROTOTYPE_KEYS)
    place: float = setting(70.0, probabilities.PLACE_ON_CIRCLE)
    shift: float = setting(0.0, probabilities.SHIFT)
    factor: float = setting(0.3, probabilities.FACTOR)
    seed: int = 0
    view: View | None = None
    prototypes: tuple[tuple[float, float], ...] = ()

    @classmethod
    def read(cls, form: Form) -> Self:
        values = cls.read_settings(form)
        homes = Circle(values["classes"], values["radius"]).squeezed_means(values["squeeze"]).round(3).tolist()
        places = tuple(form.control(key, PLACE, tuple(home)) for key, home in zip(PROTOTYPE_KEYS, homes, strict=False))
        form.button("reset", RESET, dict.fromkeys([*PROTOTYPE_KEYS, "squeeze"]))
        return cls(**values, prototypes=places)

    @property
    def model(self) -> Circle:
        return Circle(self.classes, self.radius)


class Scored(NamedTuple):
    scores: LinearRule
    risk: float


@lru_cache(maxsize=128)
def _sample(model: Circle, seed: int) -> tuple[Array, Array]:
    return model.sample(PER_CLASS, seed)


@lru_cache(maxsize=512)
def _fitted(model: Circle, seed: int, key: str) -> Scored:
    scores = fitted_scores(METHODS[key], *_sample(model, seed))
    return Scored(scores, model.risk(scores))


@lru_cache(maxsize=128)
def _landmarks(model: Circle) -> tuple[float, float]:
    """The Bayes risk, and the risk of prototypes on the true means."""
    return model.risk(model.bayes_rule()), model.risk(nearest_prototype(model.means))


def _rule(state: State, key: str) -> Scored:
    if key in METHODS:
        return _fitted(state.model, state.seed, key)
    scores = nearest_prototype(np.array(state.prototypes))
    return Scored(scores, state.model.risk(scores))


def _softmax(state: State) -> Screen:
    return probabilities.softmax_screen(state.model, state.place, state.shift, state.view or HOME)


def _entropy(state: State) -> Screen:
    model, view = state.model, state.view or HOME
    fitted = _fitted(model, state.seed, "logistic").scores
    return probabilities.entropy_screen(model, fitted, *_sample(model, state.seed), state.factor, view)


def _regions(state: State) -> Screen:
    model, view = state.model, state.view or HOME
    X, labels = _sample(model, state.seed)
    card_keys = CARDS.get(state.step, list(NAMES))
    rules = {key: _rule(state, key) for key in dict.fromkeys([*card_keys, state.rule])}
    drawn = rules[state.rule]
    bayes_risk, risk_at_means = _landmarks(model)

    keys = [*picture.class_keys(model.classes), Key("x-thin-open", INK, _("error"))]
    under = [picture.bayes_borders(model, view)]
    if state.step == "means":
        under += picture.class_shapes(model)
        keys.append(Key("circle-open", GREY, _("a class's spread"), given=True))
    handles = []
    if state.rule == "prototype":
        keys.append(legend.handle(_("a prototype: drag it")))
        for k, place in enumerate(state.prototypes):
            name = _("Prototype of class {number}", number=k + 1)
            handles.append(Handle(PROTOTYPE_KEYS[k], place, name, MANY_CLASSES[k][0]))

    facts = {
        "classes": model.classes,
        "points": len(labels),
        "errors": int(errors(drawn.scores, X, labels).sum()),
        "risk": fixed(drawn.risk),
        "bayes_risk": fixed(bayes_risk),
        "risk_at_means": fixed(risk_at_means),
        "constants": _constants(drawn.scores) if state.rule == "svm" else 0,
        "answer": _answer(state),
        "solved": drawn.risk <= risk_at_means - GAIN,
    }
    return Screen(
        plots=[picture.regions_plot(drawn.scores, X, labels, view, COLOURS[state.rule], under)],
        cards=[
            Card("bayes", _("Bayes"), INK, cards.LEAST_RISK(fixed(bayes_risk)), dash="dot"),
            *(_card(state, key, rule) for key, rule in rules.items()),
        ],
        legend=[*keys, *scene_plot.outside(Sample.plain(X, labels), view)],
        handles=handles,
        facts=facts,
    )


def _constants(scores: LinearRule) -> int:
    return int(scores.has(Status.CONSTANT).sum())


def _card(state: State, key: str, rule: Scored) -> Card:
    figures = []
    if state.step != "question":
        figures.append(cards.TRAINING_ERROR(fixed(errors(rule.scores, *_sample(state.model, state.seed)).mean(), 3)))
    note = ""
    if key == "svm" and _constants(rule.scores) == state.classes:
        note = _("All its scores are constant, so the rule is too: it always predicts class 1.")
    elif key == "svm" and (count := _constants(rule.scores)):
        note = _("Constant scores: {count} of {classes}.", count=count, classes=state.classes)
    return Card(key, NAMES[key], COLOURS[key], cards.RISK(fixed(rule.risk)), figures, note)


def _answer(state: State) -> str:
    if state.step == "rest":
        closest = Circle(state.classes, RADIUS.stops[0])
        return "c" if _constants(_fitted(closest, state.seed, "svm").scores) == state.classes else "a"
    return "a"  # a region is convex


STEPS = [
    Step("question", _regions, ("classes", "reset")),
    Step("scores", _regions, ("classes", "reset"), {"classes": "4"}),
    Step("means", _regions, ("squeeze", "reset")),
    Step("softmax", _softmax, ("place", "shift")),
    Step("entropy", _entropy, ("factor",)),
    Step("fitted", _regions, ("rule", "seed"), {"rule": "fisher"}),
    Step("rest", _regions, ("radius",), {"rule": "svm"}),
    Step(PLAY, _regions, ("rule", "classes", "radius", "squeeze", "seed", "reset")),
]
PAGE = Lesson("many_classes", State, STEPS).page()
