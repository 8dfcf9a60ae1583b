"""Learning from one point at a time: Rosenblatt's rule, Novikoff's bound, stochastic gradient and early stopping."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np
from cachetools.func import lru_cache

from nedelko_core.arrays import Array
from nedelko_core.distributions import Distribution, TwoNormals
from nedelko_core.edits import Sample
from nedelko_core.figures import charts, layers
from nedelko_core.figures.plot import Plot, View, axis
from nedelko_core.figures.theme import GREY, INK
from nedelko_core.methods.rosenblatt import Rosenblatt
from nedelko_core.parameters import Number, decades, steps
from nedelko_core.rules import LinearRule
from nedelko_core.text import fixed, short, weights_text
from nedelko_core.words import _

from ...ui import cards, legend, scene_plot
from ...ui.form import Form, setting
from ...ui.screen import Card, Key, Screen
from .. import primer
from ..steps import PLAY, Lesson, LessonState, Step
from . import descent, mathematics
from .mathematics import ACROSS, RADIUS, novikoff_bound

MOST_CORRECTIONS = 100
CORRECTIONS = Number(
    _("Corrections made"), _("How many mistakes have been corrected."), steps(0, MOST_CORRECTIONS, 1), 0, whole=True
)
ALL_OF_THE_FIRST_RUN = replace(CORRECTIONS, stops=steps(0, 12, 1))
MEAN = replace(primer.MEAN, stops=steps(0.5, 4, 0.25))
SIZE = replace(primer.SIZE, stops=decades(10, 1000, (1, 2, 5)))
HALF_WIDTH = Number(
    _("Half-width s"), _("No point is nearer than this to the true boundary."), (0.05, 0.1, 0.2, 0.3, 0.5, 1), 0.05, 1
)

MISTAKES = cards.Quantity("mistakes", _("corrections"), _("How many the perceptron makes before it stops."))
BOUND = cards.Quantity("bound", _("at most"))

COLOUR = Rosenblatt.colour
VIEW, DISC_VIEW = View.around(5), View.around(3.3)
SIZE_AXIS = primer.log_axis(SIZE.label, (10, 100, 1000))
NEXT_KEY = Key("circle-open", COLOUR, _("the next mistake"))
RISK_SPAN = (0, 0.7)
SETTLED = 0.02  # a range of the risk, over the last half of a run


@dataclass(frozen=True)
class State(LessonState):
    mean: float = setting(2.0, MEAN)
    n: int = setting(20, SIZE)
    seed: int = setting(12, primer.SEED)
    s: float = setting(0.2, HALF_WIDTH)
    steps: int = setting(10, descent.STEP_COUNT)
    rate: float = setting(0.3, descent.LEARNING_RATE)
    shrink: bool = setting(False, descent.SHRINK)
    corrections: int = 1

    @classmethod
    def read(cls, form: Form) -> Self:
        slider = ALL_OF_THE_FIRST_RUN if form.link["step"] == "rule" else CORRECTIONS
        return cls(corrections=form.control("corrections", slider, 1), **cls.read_settings(form))


class Run(NamedTuple):
    """The perceptron on one sample. Its arrays have an entry before each correction, and one after the last."""

    model: Distribution
    sample: Sample
    rules: LinearRule
    points: list[int]
    risks: Array
    training_errors: Array

    @property
    def stops(self) -> bool:
        return bool((self.rules[-1].margins(self.sample.X, self.sample.y) > 0).all())

    @property
    def pocket(self) -> Array:
        """After each correction, the first of the rules so far that have the fewest training errors."""
        records = np.diff(np.minimum.accumulate(self.training_errors), prepend=np.inf) < 0
        return np.maximum.accumulate(records * np.arange(len(records)))


@lru_cache(maxsize=256)
def _run(mean: float, n: int, seed: int) -> Run:
    model = scene_plot.reused(TwoNormals(mean=(mean, 0)))
    sample = Sample.plain(*model.sample(n, seed))
    rules, points = mathematics.corrections(sample, MOST_CORRECTIONS)
    return Run(model, sample, rules, points, model.risk(rules), rules.error_rate(sample.X, sample.y))


def _mistake_by_mistake(state: State) -> Screen:
    run = _run(state.mean, state.n, state.seed)
    made = min(state.corrections, len(run.points))
    rule, sample = run.rules[made], run.sample
    ahead = sample.X[run.points[made : made + 1]]
    marks = [
        layers.lines(run.rules[max(0, made - 1) : made], VIEW, COLOUR, dash="dash", width=1.3),
        layers.lines(rule, VIEW, COLOUR),
        primer.crosses(rule, sample),
        layers.dots(ahead[:, 0], ahead[:, 1], COLOUR, "circle-open", 22),
    ]
    weights = weights_text(*(fixed(weight, 2) for weight in (*rule.w, rule.w0)))
    figures = [cards.TRAINING_ERROR(fixed(run.training_errors[made], 3)), cards.WEIGHTS(weights)]
    shown = [Card("perceptron", _("Perceptron"), COLOUR, cards.RISK(fixed(run.risks[made])), figures)]
    if state.step != "rule":
        shown.append(Card("pocket", _("In the pocket"), GREY, cards.RISK(fixed(run.risks[run.pocket[made]]))))
    keys = [*legend.POINTS, primer.ERROR_KEY, NEXT_KEY, Key("dash", COLOUR, _("before the last correction"))]
    return Screen(
        plots=[scene_plot.picture(run.model, VIEW, sample, marks, bayes=False), _risk_chart(state, run, made)],
        cards=shown,
        legend=[*keys, *scene_plot.outside(sample, VIEW)],
        arrangement="stacked",
        facts={"stops": run.stops, "total": len(run.points), "done": run.stops and made == len(run.points)}
        | (_rises(run, made) if state.step == "rule" else _jumps(run)),
    )


def _risk_chart(state: State, run: Run, made: int) -> Plot:
    across = charts.span([0, len(run.points)] if run.stops else [0, MOST_CORRECTIONS])
    so_far = np.arange(made + 1)
    marks = [primer.level(run.model.bayes_risk(), across, name=_("Bayes"))]
    marks.append(layers.curve(so_far, run.risks[so_far], COLOUR, width=2))
    if state.step != "rule":
        marks.append(layers.curve(so_far, run.risks[run.pocket[so_far]], GREY))
    marks += charts.spot(made, run.risks[made], COLOUR)
    heights = (0, max(RISK_SPAN[1], 1.05 * run.risks.max()))
    return charts.chart(axis(CORRECTIONS.label, across), axis(_("True risk"), heights), marks)


def _rises(run: Run, made: int) -> dict[str, Any]:
    changes = np.diff(run.risks)
    worst = changes.argmax()
    return {
        "answer": "b" if changes[worst] > 0 else "a",
        "rises": int((changes > 0).sum()),
        "before": fixed(run.risks[worst], 2),
        "after": fixed(run.risks[worst + 1], 2),
        "last": fixed(run.risks[-1]),
        "solved": made == int(run.risks.argmin()),
    }


def _jumps(run: Run) -> dict[str, Any]:
    late = run.risks[len(run.risks) // 2 :]
    if_settled = "a" if late.mean() < run.model.bayes_risk() + SETTLED else "b"
    answer = "c" if np.ptp(late) > SETTLED else if_settled
    return {"answer": answer, "low": fixed(late.min(), 2), "high": fixed(late.max(), 2)}


@lru_cache(maxsize=128)
def _on_the_disc(half_width: float, n: int) -> tuple[Sample, LinearRule, int]:
    """The sample, the line at which the perceptron stops, and its count of corrections."""
    sample = mathematics.banded_disc(half_width, n)
    rules, points = mathematics.corrections(sample)
    return sample, rules[-1], len(points)


def _novikoff(state: State) -> Screen:
    sample, rule, count = _on_the_disc(state.s, state.n)
    bound = novikoff_bound(state.s)
    edges = [LinearRule(ACROSS, side * state.s) for side in (-1, 1)]
    rim = layers.outline(RADIUS * primer.direction(np.linspace(0, 360, 91)), GREY, width=1)
    under = layers.given([rim, primer.between(edges[0], edges[1], DISC_VIEW, GREY, 0.25)])

    sizes = primer.so_far(SIZE.stops, state.n)
    marks = [
        primer.level(bound, (SIZE.stops[0] / 2, SIZE.stops[-1] * 2), INK, dash="dash"),
        *primer.trail(sizes, [_on_the_disc(state.s, int(size))[2] for size in sizes], COLOUR),
    ]
    most = _on_the_disc(state.s, int(SIZE.stops[-1]))[2]
    return Screen(
        plots=[
            primer.sample_plot(sample, DISC_VIEW, under, [layers.lines(rule, DISC_VIEW, COLOUR)]),
            charts.chart(SIZE_AXIS, primer.log_axis(CORRECTIONS.label, (1, 10, 100, 1000, 5000)), marks),
        ],
        cards=[
            Card("perceptron", _("Perceptron"), COLOUR, MISTAKES(str(count))),
            Card("bound", _("Novikoff's bound"), INK, BOUND(short(round(bound))), dash="dash"),
        ],
        legend=[*legend.POINTS, Key("shade", GREY, _("the empty band"), given=True)],
        arrangement="stacked",
        facts={
            "bound": short(round(bound)),
            "most": most,
            "answer": "a" if most > bound else "b" if most > bound / 2 else "c",
        },
    )


STEPS = [
    Step("rule", _mistake_by_mistake, ("corrections",), printed={"corrections": "12"}),
    Step("novikoff", _novikoff, ("n", "s"), {"n": "10"}, printed={"n": "1000"}),
    Step(
        "overlap",
        _mistake_by_mistake,
        ("corrections",),
        {"mean": "1", "n": "50", "seed": "2"},
        printed={"corrections": "100"},
    ),
    Step(
        "stochastic",
        lambda state: descent.stochastic(state.steps, state.rate, state.shrink),
        ("steps", "rate", "shrink"),
        printed={"steps": "5000"},
    ),
    Step("early", lambda state: descent.stopped_early(state.steps), ("steps",), printed={"steps": "5000"}),
    Step(PLAY, _mistake_by_mistake, ("corrections", "mean", "n", "seed")),
]
COVER = {"step": "rule", "corrections": "9"}
PAGE = Lesson("perceptron", State, STEPS).page()
