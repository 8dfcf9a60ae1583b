"""How a line is found: by a formula, by a search, by gradient descent, and by Newton's method."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np
from cachetools.func import lru_cache

from nedelko_core.distributions import paper_model
from nedelko_core.edits import Sample
from nedelko_core.figures import charts, layers
from nedelko_core.figures.plot import Plot, Trace, View, axis
from nedelko_core.figures.scene import fit_marks, home_view
from nedelko_core.figures.theme import GREY
from nedelko_core.fits import Fit
from nedelko_core.formats.links import Switch
from nedelko_core.methods import Fisher, LeastError, LeastSquares, Logistic, Method, Perceptron
from nedelko_core.methods.perceptron import RATE
from nedelko_core.parameters import Choice, Number, decades, steps
from nedelko_core.rules import LinearRule, Status
from nedelko_core.scenario import Scenario
from nedelko_core.text import fixed
from nedelko_core.words import _

from ...ui import cards, legend, scene_plot
from ...ui.cards import Quantity
from ...ui.form import Form, setting
from ...ui.screen import Card, Key, Screen
from ...ui.settings import in_explorer
from ..steps import PLAY, Lesson, LessonState, Step
from . import mathematics
from .convex_steps import FISHER_ANGLE, gradient_screen, irls_screen
from .mathematics import DESCENT_STEPS, HOPELESS, NEWTON_STEPS, Run

ALGORITHM = Choice(
    _("Algorithm"),
    _("Gradient descent on the sigmoid loss, or Newton's method (IRLS) on the logistic loss."),
    {"descent": _("Descent"), "irls": _("Newton")},
)
START = Number(_("Starting angle of w"), _("Where training starts, in degrees."), steps(-180, 180, 15))
LEARNING_RATE = replace(RATE, stops=decades(0.1, 40))  # far enough for steps to overshoot
HALVING = Switch(_("Halve bad steps"), _("A step that would raise the criterion is halved until it does not."))
EXACT = Switch(
    _("Least error and least squares"), _("The lines that tie for the fewest errors, and the least-squares line.")
)
ITERATIONS = {
    key: Number(_("Steps taken"), _("How far training has gone."), steps(0, last, 1), low=0, whole=True)
    for key, last in (("descent", DESCENT_STEPS), ("irls", NEWTON_STEPS))
}
LENGTH = Quantity("length", "‖w‖", _("The length of w. The longer it is, the surer the rule's probabilities are."))
TIES = Quantity("ties", _("lines that tie"), _("The ways to split this sample with the fewest errors."))

MODEL = paper_model(2)
HOME = home_view(MODEL)
N = 30
USUAL_START = 60.0
FAR_TURN = 150  # degrees from the chosen start to the one that it is compared with
ALL_STARTS = (0.55, 1.55)  # a range of the criterion that holds still while the start turns
TRAIL = 6  # earlier lines that stay in sight
SAME = 1e-4  # criteria this close are equal, as the cards show them
MUCH_HIGHER = 0.1  # of one criterion over another
STILL_GROWING = 0.01  # of ‖w‖, in one step
# What the task on the learning rate asks for.
LOW_CRITERION = 0.6
FEW_STEPS = 20


def _descends(values: dict) -> bool:
    return values["algorithm"] == "descent"


@dataclass(frozen=True)
class State(LessonState):
    algorithm: str = setting("descent", ALGORITHM, resets=["iteration"])
    start: float = setting(USUAL_START, START)
    rate: float = setting(3.0, LEARNING_RATE, show=_descends)
    halving: bool = setting(True, HALVING, show=lambda values: not _descends(values))
    exact: bool = setting(True, EXACT)
    seed: int = 0
    view: View | None = None
    iteration: int = 3

    @classmethod
    def read(cls, form: Form) -> Self:
        values = cls.read_settings(form)
        return cls(**values, iteration=form.control("iteration", ITERATIONS[values["algorithm"]], 3, place="top"))

    @property
    def method(self) -> Method:
        return Perceptron() if self.algorithm == "descent" else Logistic()

    def run(self, **changes: Any) -> Run:
        """The whole course of training, perhaps with other settings."""
        state = replace(self, **changes)
        return _run(state.seed, state.algorithm, state.start, state.rate, state.halving)


@lru_cache(maxsize=512)
def _run(seed: int, algorithm: str, start: float, rate: float, halving: bool) -> Run:
    sample = _solved(seed).sample
    if algorithm == "descent":
        return mathematics.descend(sample, start, rate)
    newton = mathematics.newton_with_halving if halving else mathematics.newton_in_full_steps
    return newton(sample, start)


class Solved(NamedTuple):
    """A sample, and what is known of it without taking steps."""

    scenario: Scenario
    sample: Sample
    ties: LinearRule
    cards: list[Card]
    facts: dict[str, Any]
    least_log_loss: float  # 0 for a separable sample, where no w reaches it


@lru_cache(maxsize=64)
def _solved(seed: int) -> Solved:
    scenario = Scenario(MODEL, (LeastSquares(), LeastError()), N, seed)
    sample = scenario.sample
    assert sample
    ties = mathematics.least_error_ties(sample)
    risks = MODEL.risk(ties)
    fewest = Fit.of(LeastError(), ties[:1], sample, MODEL)
    fisher_angle = FISHER_ANGLE(fixed(Fisher().fit(sample.X, sample.y).angle, 2, "°"))
    shown = [
        cards.fit_card("least_error", fewest, [cards.TRAINING_ERROR], more=[TIES(str(len(risks)))]),
        cards.fit_card("least_squares", scenario.fit(LeastSquares()), [cards.ANGLE], more=[fisher_angle]),
    ]
    optimum = Logistic().fit(sample.X, sample.y)
    separable = bool(optimum.has(Status.SEPARABLE))
    facts = {
        "fewest": round(N * fewest.training_error[0]),
        "ways": len(risks),
        "least_risk": fixed(risks.min()),
        "most_risk": fixed(risks.max()),
        "separable": separable,
    }
    least = 0 if separable else Logistic().criterion(optimum, sample.X, sample.y)
    return Solved(scenario, sample, ties, shown, facts, least)


@lru_cache(maxsize=64)
def _exact_marks(seed: int, view: View) -> list[Trace]:
    solved = _solved(seed)
    return [
        layers.lines(solved.ties[1:], view, LeastError.colour, dash="dash", width=1.3),
        layers.lines(solved.ties[:1], view, LeastError.colour, width=1.8),
        layers.lines(solved.scenario.fit(LeastSquares()).rules, view, LeastSquares.colour, width=1.8),
    ]


def _gradient(state: State) -> Screen:
    return gradient_screen(state.rate, state.iteration)


def _training(state: State) -> Screen:
    solved, run, method = _solved(state.seed), state.run(), state.method
    view = state.view or HOME
    taken = min(state.iteration, len(run.criterion) - 1)
    fit = Fit.of(method, run.rules[taken : taken + 1], solved.sample, MODEL)
    other = _other_run(state)

    marks = list(_exact_marks(state.seed, view)) if state.exact else []
    keys = [*legend.POINTS]
    if state.exact and solved.facts["ways"] > 1:
        keys.append(Key("dash", LeastError.colour, _("a line with as few errors")))
    if state.step != "question":
        marks.append(layers.lines(run.rules[max(0, taken - TRAIL) : taken], view, method.colour, width=1, opacity=0.3))
        keys.append(legend.errors(method))
    marks += fit_marks(fit, view, marked=state.step != "question")
    in_play = state.step == PLAY
    if in_play:
        keys.append(legend.BAYES)
    return Screen(
        plots=[scene_plot.picture(MODEL, view, solved.sample, marks, bayes=in_play), _chart(state, run, taken, other)],
        cards=[_card(state, fit, run, taken), *(solved.cards if state.exact else ())],
        legend=[*keys, *scene_plot.outside(solved.sample, view)],
        arrangement="stacked",
        below=[in_explorer(solved.scenario)] if in_play and state.exact else [],
        facts=solved.facts | _facts(state, run, taken, solved.least_log_loss) | _answers(state, run, taken),
    )


def _other_run(state: State) -> tuple[Run, str] | None:
    """A second curve for the chart, and its name."""
    if state.step == PLAY:
        return state.run(start=state.start + FAR_TURN), _("a start {turn}° away", turn=FAR_TURN)
    if state.step == "start":
        return state.run(start=USUAL_START), _("from {angle:g}°", angle=USUAL_START)
    return None


def _card(state: State, fit: Fit, run: Run, taken: int) -> Card:
    more = [cards.CRITERION(fixed(run.criterion[taken]))]
    if state.step == "separable":
        more.append(LENGTH(fixed(fit.rules.norm[0], 2)))
    card = cards.fit_card("trained", fit, [cards.TRAINING_ERROR], state.view or HOME, more)
    if taken == state.iteration:
        return card
    return replace(card, note=_("Stopped after step {step}: the criterion is over {most}.", step=taken, most=HOPELESS))


def _chart(state: State, run: Run, taken: int, other: tuple[Run, str] | None) -> Plot:
    colour = state.method.colour
    marks = [layers.curve(np.arange(len(run.criterion)), run.criterion, colour, _("this start") if other else "")]
    if other:
        other_run, name = other
        marks.insert(0, layers.curve(np.arange(len(other_run.criterion)), other_run.criterion, GREY, name, width=1.5))
    marks += charts.spot(taken, run.criterion[taken], colour)
    curves = [mark["y"] for mark in marks if mark["mode"] == "lines"]
    if state.algorithm == "irls":
        # A blow-up leaves by the top.
        heights = charts.span(0, *(np.minimum(curve, 0.9 * HOPELESS) for curve in curves))
    else:
        heights = charts.span(*curves, ALL_STARTS if state.step == "start" else ())
    across = charts.span(ITERATIONS[state.algorithm].stops)
    return charts.chart(axis(_("Steps taken"), across), axis(_("Criterion Q"), heights), marks)


def _facts(state: State, run: Run, taken: int, least_log_loss: float) -> dict[str, Any]:
    arrivals = np.flatnonzero(run.criterion < least_log_loss + SAME)
    return {
        "descent": state.algorithm == "descent",
        "last": fixed(run.criterion[-1]),
        "rises": bool((np.diff(run.criterion) > SAME).any()),
        "blows_up": bool(run.criterion[-1] > HOPELESS),
        "arrives": len(arrivals) > 0,
        "arrival": int(arrivals[0]) if len(arrivals) else 0,
        "length": fixed(run.rules.norm[taken], 2),
    }


def _answers(state: State, run: Run, taken: int) -> dict[str, Any]:
    """The answer to a step's prediction, and whether its task is done."""
    if state.step == "descent":
        quick = run.criterion[taken] < LOW_CRITERION and taken <= FEW_STEPS
        goal = state.run(rate=1.0).criterion[20]
        gaps = np.abs(state.run(rate=2.0).criterion[[5, 10, 20]] - goal)  # at the three options
        return {"after_twenty": fixed(goal, 2), "answer": "abc"[gaps.argmin()], "solved": bool(quick)}
    if state.step == "start":
        usual = state.run(start=USUAL_START).criterion[-1]
        reversed_is_stuck = state.run(start=180.0).criterion[-1] > usual + MUCH_HIGHER
        return {"answer": "b" if reversed_is_stuck else "a", "usual": fixed(usual)}
    if state.step == "newton":
        return {"answer": "b" if state.run(halving=False).criterion[-1] > HOPELESS else "a"}
    if state.step == "separable":
        *_earlier, before_last, last = run.rules.norm
        return {"answer": "b" if last > before_last + STILL_GROWING else "a"}
    return {"answer": "b"}  # the count of errors is flat between its jumps, on any sample


STEPS = [
    Step("question", _training, ("seed",)),
    Step("gradient", _gradient, ("iteration", "rate"), {"iteration": "20", "rate": "1"}),
    Step("newton", _training, ("iteration", "halving"), {"exact": "0", "algorithm": "irls", "iteration": "0"}),
    Step("irls", lambda state: irls_screen(state.iteration), ("iteration",), {"algorithm": "irls", "iteration": "0"}),
    Step("separable", _training, ("iteration",), {"exact": "0", "algorithm": "irls", "seed": "121"}),
    Step("descent", _training, ("iteration", "rate"), {"exact": "0", "iteration": "0", "rate": "1"}),
    Step("start", _training, ("start", "iteration"), {"exact": "0", "iteration": str(DESCENT_STEPS)}),
    Step(PLAY, _training),
]
PAGE = Lesson("training", State, STEPS, numbered_step_key="iteration").page()
