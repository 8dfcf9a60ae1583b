"""Describing the classes, or only their boundary: Efron's efficiency, Ng and Jordan's curves, and QDA."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from cachetools.func import lru_cache

from nedelko_core.distributions import ManyFeatures, TwoNormals
from nedelko_core.distributions.base import NOISE_WEIGHT
from nedelko_core.distributions.many_features import CORRELATION, DIMENSIONS
from nedelko_core.distributions.two_normals import STRETCH
from nedelko_core.figures import charts, layers
from nedelko_core.figures.plot import View, axis
from nedelko_core.figures.scene import boundary, fit_marks
from nedelko_core.figures.theme import GREY, INK
from nedelko_core.methods import QDA, Fisher, Logistic, Method, NaiveBayes
from nedelko_core.parameters import Number, steps
from nedelko_core.scenario import Scenario, fit_all
from nedelko_core.text import fixed, short
from nedelko_core.words import _

from ...ui import cards, legend, scene_plot
from ...ui.form import setting
from ...ui.screen import Card, Key, Screen
from .. import averages, primer
from ..averages import Outcome, Trial
from ..gradual import Results
from ..steps import PLAY, Lesson, LessonState, Step
from .efficiency import efficiency, measured_efficiency

DISTANCE = Number(_("Distance Δ"), _("How many standard deviations apart the class means are."), steps(1, 4, 0.5))
RHO = replace(CORRELATION, stops=(0, 0.2, 0.4, 0.6, 0.8), beyond_stops=False)
SPREAD = replace(STRETCH, stops=(1, 1.25, 1.5, 2, 2.5))
SIZE = replace(primer.SIZE, stops=(10, 16, 25, 40, 60, 100, 200, 400))
FEATURES = replace(DIMENSIONS, stops=(2, 6, 10, 14))
NOISE = replace(NOISE_WEIGHT, label=_("Noise weight ε"), stops=(0, 0.1), beyond_stops=False)
MEAN_EXCESS = replace(cards.EXCESS, label=_("mean risk over Bayes"))
EFFICIENCY = cards.Quantity(
    "efficiency",
    _("efficiency"),
    _("The share of logistic regression's sample with which LDA does equally well, when N is large."),
)

FISHER, LOGISTIC, NAIVE, CURVED = Fisher(), Logistic(), NaiveBayes(), QDA()
IDS = {FISHER: "fisher", LOGISTIC: "logistic", NAIVE: "naive_bayes", CURVED: "qda"}
EFRON_N = 200
EFRON_REPEATS = 1600
CURVE_REPEATS = 320
PLAY_REPEATS = 160  # free play has many more curves to simulate
FEW = 10  # patients, in the prediction on QDA
FAN = 30  # lines
MANY = 10  # features, in Ng and Jordan's step
VIEW = View.around(4)
WIDE_VIEW = View.around(7)
SIZE_AXIS = primer.log_axis(_("sample size N"), (10, 25, 60, 150, 400))


@dataclass(frozen=True)
class State(LessonState):
    distance: float = setting(1.0, DISTANCE)
    d: int = setting(MANY, FEATURES)
    correlation: float = setting(0.0, RHO)
    stretch: float = setting(1.5, SPREAD)
    noise_weight: float = setting(0.0, NOISE)
    n: int = setting(25, SIZE)


@lru_cache(maxsize=64)
def _round_classes(distance: float) -> Trial:
    return Trial(TwoNormals(mean=(distance / 2, 0), sds=(1, 1)), (FISHER, LOGISTIC), EFRON_N, EFRON_REPEATS)


@lru_cache(maxsize=512)
def _correlated(
    n: int, correlation: float, d: int = MANY, noise_weight: float = 0, repeats: int = CURVE_REPEATS
) -> Trial:
    """The means differ on the first half of the features."""
    model = ManyFeatures(d, 2, correlation, d // 2, noise_weight)
    return Trial(model, (NAIVE, LOGISTIC, FISHER), n, repeats)


@lru_cache(maxsize=256)
def _unequal(n: int, stretch: float) -> Trial:
    return Trial(TwoNormals(stretch=stretch), (FISHER, CURVED), n, CURVE_REPEATS)


def trials(state: State) -> list[Trial]:
    sizes = (state.n, *SIZE.stops)
    match state.step:
        case "roads" | "efron":
            return [_round_classes(distance) for distance in (state.distance, *DISTANCE.stops)]
        case "naive":
            return []
        case "race":
            return [_correlated(n, rho) for rho in (state.correlation, *RHO.stops) for n in sizes]
        case "curve" | "worth":
            return [_unequal(n, stretch) for stretch in (state.stretch, *SPREAD.stops) for n in sizes]
    return [_correlated(n, state.correlation, state.d, state.noise_weight, PLAY_REPEATS) for n in sizes]


def _roads(state: State, outcome_of: Results) -> Screen:
    outcome = outcome_of(_round_classes(state.distance))
    model = scene_plot.reused(outcome.trial.model)
    X, y = averages.samples(model, EFRON_N, FAN)
    fans = [boundary(method.fit(X, y), VIEW, method.colour, width=1.2, opacity=0.7) for method in (LOGISTIC, FISHER)]
    excess = {method: fixed(outcome.mean(method).mean - model.bayes_risk()) for method in outcome.trial.methods}
    shown = [Card(IDS[method], method.label, method.colour, MEAN_EXCESS(excess[method])) for method in excess]
    return Screen(
        plots=[scene_plot.picture(model, VIEW, None, fans)],
        cards=shown,
        legend=[*legend.DENSITIES, legend.BAYES, averages.count_remark([outcome])],
        facts={"answer": "a" if efficiency(DISTANCE.stops[-1]) < 1 else "b"},
    )


def _efron(state: State, outcome_of: Results) -> Screen:
    distances = np.linspace(0, 4.3, 87)
    share = float(efficiency(state.distance))
    along = [outcome_of(_round_classes(distance)) for distance in DISTANCE.stops]
    measured = [measured_efficiency(outcome) for outcome in along]
    ends = (0, 1.1)
    marks = [charts.upright(state.distance, ends), layers.curve(distances, efficiency(distances), LOGISTIC.colour)]
    for distance, ratio in zip(DISTANCE.stops, measured, strict=True):
        marks.append(charts.upright(distance, (ratio.mean - ratio.margin, ratio.mean + ratio.margin), INK))
    marks.append(layers.dots(DISTANCE.stops, [ratio.mean for ratio in measured], INK, size=7))
    return Screen(
        plots=[charts.chart(axis(_("distance Δ"), (0, 4.3)), axis(EFFICIENCY.label, ends), marks)],
        cards=[Card("logistic", LOGISTIC.label, LOGISTIC.colour, EFFICIENCY(fixed(share, 3)))],
        legend=[Key("circle", INK, _("simulated at N = 200, with its 95% interval")), averages.count_remark(along)],
        facts={"patients": round(1000 * share), "solved": share <= 0.5},
    )


def _naive(state: State, outcome_of: Results) -> Screen:
    rho = state.correlation
    model = scene_plot.reused(TwoNormals(sds=(math.sqrt(1 + rho), math.sqrt(1 - rho))))
    (fits,) = fit_all([Scenario(model, (LOGISTIC, NAIVE), math.inf)])
    marks = [mark for fit in fits for mark in fit_marks(fit, VIEW)]
    return Screen(
        plots=[scene_plot.picture(model, VIEW, None, marks, contours=True)],
        cards=[cards.fit_card(IDS[fit.method], fit) for fit in reversed(fits)],
        legend=[*legend.DENSITIES, legend.BAYES],
        facts={"independent": rho == 0, "bias": fixed(fits[1].risk[0] - model.bayes_risk()), "answer": "b"},
    )


@lru_cache(maxsize=256)
def _limits(trial: Trial, methods: tuple[Method, ...]) -> list[float]:
    """The methods' risks at N = ∞."""
    return [trial.model.risk(method.fit_distribution(trial.model)) for method in methods]


def _learning_curves(
    along: Mapping[int, Outcome], n: int, methods: tuple[Method, ...], ends: Sequence[float]
) -> Screen:
    """The slider's N is among the keys of `along`."""
    sizes = sorted(along)
    marks = [charts.upright(n, ends)]
    for method, limit in zip(methods, _limits(along[sizes[0]].trial, methods), strict=True):
        marks.append(primer.level(limit, (1, 1e4), method.colour, dash="dash"))
        marks += averages.mean_curve(sizes, [along[size].mean(method) for size in sizes], method.colour)
    winner = along[n].winner(methods)
    return Screen(
        plots=[charts.chart(SIZE_AXIS, axis(primer.MEAN_RISK.label, ends), marks)],
        cards=[averages.mean_card(IDS[method], along[n], method) for method in methods],
        legend=[Key("dash", GREY, _("risk at N = ∞")), averages.INTERVAL, averages.count_remark(along.values())],
        facts={"n": n, "winner": IDS[winner] if winner else ""},
    )


def _race(state: State, outcome_of: Results) -> Screen:
    along = {int(n): outcome_of(_correlated(n, state.correlation)) for n in (state.n, *SIZE.stops)}
    screen = _learning_curves(along, state.n, (NAIVE, LOGISTIC), (0.14, 0.36))
    return primer.with_facts(screen, independent=state.correlation == 0, solved=screen.facts["winner"] == "logistic")


def _curve(state: State, outcome_of: Results) -> Screen:
    trial = _unequal(state.n, state.stretch)
    model = scene_plot.reused(trial.model)
    scenario = Scenario(model, trial.methods, state.n)
    (fits,) = fit_all([scenario])
    marks = [mark for fit in fits for mark in fit_marks(fit, WIDE_VIEW)]
    line_errors, curve_errors = (round(state.n * fit.training_error[0]) for fit in fits)
    keys = [*legend.POINTS_ON_DENSITIES, legend.BAYES, *scene_plot.outside(scenario.sample, WIDE_VIEW)]
    return Screen(
        plots=[scene_plot.picture(model, WIDE_VIEW, scenario.sample, marks)],
        cards=[averages.mean_card(IDS[method], outcome_of(trial), method) for method in trial.methods],
        legend=[*keys, averages.count_remark([outcome_of(trial)])],
        facts={
            "straight": state.stretch == 1,
            "stretch": short(state.stretch),
            "line_errors": line_errors,
            "curve_errors": curve_errors,
            "answer": _winner_with_few(state.stretch),
        },
    )


@lru_cache(maxsize=32)
def _winner_with_few(stretch: float) -> str:
    """The prediction's answer. It takes all the samples at once, so that it does not change while they come in."""
    winner = _unequal(FEW, stretch).final().winner((FISHER, CURVED))
    return "c" if winner is None else "a" if winner == CURVED else "b"


def _worth(state: State, outcome_of: Results) -> Screen:
    along = {int(n): outcome_of(_unequal(n, state.stretch)) for n in (state.n, *SIZE.stops)}
    screen = _learning_curves(along, state.n, (FISHER, CURVED), (0.16, 0.42))
    solved = screen.facts["winner"] == "qda" and state.n <= 25
    return primer.with_facts(screen, straight=state.stretch == 1, solved=solved)


def _play(state: State, outcome_of: Results) -> Screen:
    along = {trial.n: outcome_of(trial) for trial in trials(state)}
    return _learning_curves(along, state.n, (NAIVE, FISHER, LOGISTIC), (0.14, 0.5))


STEPS = [
    Step("roads", _roads, ("distance",), {"distance": "1.5"}),
    Step("efron", _efron, ("distance",), {"distance": "2"}),
    Step("naive", _naive, ("correlation",), printed={"correlation": "0.8"}),
    Step("race", _race, ("correlation", "n"), {"correlation": "0.6"}),
    Step("curve", _curve, ("stretch", "n"), {"n": "200"}),
    Step("worth", _worth, ("stretch", "n"), {"stretch": "1.25"}),
    Step(PLAY, _play, ("d", "correlation", "noise_weight", "n")),
]
COVER = {"step": "curve"}
PAGE = Lesson("generative", State, STEPS, needs=trials).page()
