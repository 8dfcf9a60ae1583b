"""Judging a rule from data alone: a test set, a validation set, cross-validation, and a leak."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from cachetools.func import lru_cache

from nedelko_core.arrays import Array
from nedelko_core.catalogue import MODELS
from nedelko_core.edits import Sample
from nedelko_core.figures import charts, layers
from nedelko_core.figures.plot import Plot, Trace, View, axis, plane
from nedelko_core.figures.scene import sample_marks
from nedelko_core.figures.theme import GREY, INK
from nedelko_core.methods import Fisher
from nedelko_core.parameters import Choice, Number, decades
from nedelko_core.text import fixed, short
from nedelko_core.words import _

from ...ui import cards, legend, scene_plot
from ...ui.form import setting
from ...ui.screen import Card, Key, Screen
from .. import primer
from ..chosen_model import PAPER_MODEL
from ..steps import PLAY, Lesson, LessonState, Step
from . import holdout
from .folds import COLOUR, FOLD, fold_screen
from .mathematics import FEATURE_COUNTS, MODEL, REPEATS, TRIES, N, contest, estimates, leaks

TRIED = Number(_("Rules tried"), _("How many rules compete."), decades(1, TRIES, (1, 2, 5)), 1, TRIES, whole=True)
SHOWN = Number(_("Samples"), _("How many samples are drawn."), decades(1, REPEATS, (1, 2, 5)), 1, REPEATS, whole=True)
FEATURES = Number(
    _("Features to choose from"), _("None of them has any link with the labels."), FEATURE_COUNTS, 2, 1000, whole=True
)
SIZE = Choice(_("Sample size N"), _("How many points each sample has."), {size: size for size in ("30", "100")})
FOLD_COUNT = Choice(_("Folds"), _("Into how many parts a sample is cut."), {count: count for count in ("2", "5", "10")})

VALUE = cards.Quantity("value", _("on this sample"))
MEAN = cards.Quantity("mean", _("on average"))
SPREAD = cards.Quantity("spread", _("typical miss"), _("The standard deviation of the estimate minus the true risk."))
CORRELATION = cards.Quantity("correlation", _("correlation with the risk"))

DIAGONAL = Key("solid", INK, _("estimate = true risk"), given=True)
VIEW = View.around(5)
TRIED_AXIS = primer.log_axis(TRIED.label, (1, 10, TRIES))
ERROR_SPAN = (-0.02, 0.72)
COIN = 0.5
CLEARLY = 0.02  # a difference of two means that their simulation cannot explain
WEAK, STRONG = 0.3, 0.7  # correlations
SEEMS_GOOD = 0.25  # an error, for the prediction on the leak


@dataclass(frozen=True)
class State(LessonState):
    test_size: int = setting(20, holdout.SIZE)
    tries: int = setting(1, TRIED)
    fold: int = setting(1, FOLD)
    seed: int = setting(1, primer.SEED)
    samples: int = setting(REPEATS, SHOWN)
    model: str = setting("1", PAPER_MODEL, menu=True)
    n: str = setting("30", SIZE)
    folds: str = setting("5", FOLD_COUNT)
    features: int = setting(2, FEATURES)

    @property
    def sample(self) -> Sample:
        return Sample.plain(*MODEL.sample(N, self.seed))


def _test(state: State) -> Screen:
    sample = state.sample
    rule = Fisher().fit(sample.X, sample.y)
    training_error = float(rule.error_rate(sample.X, sample.y))
    trained = Card("training", _("Training error"), GREY, VALUE(fixed(training_error, 3)), dash="dash")
    screen = holdout.holdout_screen(MODEL, VIEW, rule, Fisher.colour, state.test_size, trained, training_error)
    needed = holdout.size_for(MODEL.risk(rule), wanted_half_width=0.01)
    nearest = np.abs(np.log(np.array([100, 1000, 10_000]) / needed)).argmin()  # of the options
    return primer.with_facts(screen, needed=short(round(needed, -2)), answer="abc"[nearest])


def _against_the_risk(risks: Array, errors: Array, title: str, span: tuple[float, float], *more: Trace) -> Plot:
    """Each rule is a dot. On the diagonal, its estimate is right."""
    many = len(risks) > TRIES
    marks = [
        *layers.given([layers.curve([0, 1], [0, 1], INK, width=1)]),
        layers.dots(risks, errors, COLOUR, size=5 if many else 8, opacity=0.3 if many else 0.7),
    ]
    return charts.chart(axis(_("True risk"), span), axis(title, ERROR_SPAN), [*marks, *more])


@lru_cache(maxsize=TRIES)
def _mean_winner(tries: int) -> tuple[float, float]:
    errors, risks = contest().winners(tries)
    return float(errors.mean()), float(risks.mean())


@cache
def _typical_set() -> int:
    """One validation set is drawn. On a lucky one, all the rules would lie below the diagonal together."""
    errors, risks = contest()
    return int(np.abs((errors - risks).mean(-1)).argmin())


def _best(state: State) -> Screen:
    errors, risks = (values[_typical_set(), : state.tries] for values in contest())
    winner = errors.argmin()
    ring = layers.dots([risks[winner]], [errors[winner]], INK, "circle-open", 20)
    counts = primer.so_far(TRIED.stops, state.tries)
    mean_errors, mean_risks = np.transpose([_mean_winner(int(count)) for count in counts])
    bayes = primer.level(MODEL.bayes_risk(), (0.5, 2 * TRIES), GREY, _("Bayes"))
    marks = [bayes, *primer.trail(counts, mean_risks, INK), *primer.trail(counts, mean_errors, COLOUR)]

    last_error, last_risk = _mean_winner(TRIES)
    if_optimistic = "c" if last_error < MODEL.bayes_risk() else "b"
    return Screen(
        plots=[
            _against_the_risk(risks, errors, _("Validation error"), (0.19, 0.72), ring),
            charts.chart(TRIED_AXIS, axis(_("The winner, on average"), (0.1, 0.35)), marks),
        ],
        cards=[
            Card("validation", _("The winner's validation error"), COLOUR, MEAN(fixed(mean_errors[-1], 3))),
            Card("risk", _("The winner's true risk"), INK, MEAN(fixed(mean_risks[-1], 3))),
        ],
        legend=[Key("circle", COLOUR, _("a rule")), Key("circle-open", INK, _("the winner")), DIAGONAL],
        facts={
            "error": fixed(last_error, 2),
            "risk": fixed(last_risk, 2),
            "bayes": fixed(MODEL.bayes_risk(), 2),
            "answer": if_optimistic if last_error < last_risk - CLEARLY else "a",
        },
    )


def _folds(state: State) -> Screen:
    return fold_screen(MODEL, VIEW, state.sample, Fisher(), state.fold, VALUE)


def _samples(state: State) -> Screen:
    model = MODELS[state.model][1]
    whole = estimates(model, int(state.n), int(state.folds))
    risks, training, cross_validation = shown = whole.first(state.samples)
    span = charts.span(model.bayes_risk() - 0.02, whole.risks)
    several = state.samples > 1
    figures = [
        SPREAD(fixed((cross_validation - risks).std(ddof=1), 3) if several else cards.NOTHING),
        CORRELATION(fixed(shown.correlation, 2)),
    ]
    return Screen(
        plots=[_against_the_risk(risks, cross_validation, _("Cross-validation error"), span)],
        cards=[
            Card("cross_validation", _("Cross-validation"), "", MEAN(fixed(cross_validation.mean(), 3)), figures),
            Card("risk", _("True risk"), "", MEAN(fixed(risks.mean(), 3))),
            Card("training", _("Training error"), "", MEAN(fixed(training.mean(), 3))),
        ],
        legend=[Key("circle", COLOUR, _("a sample, and its rule")), DIAGONAL],
        facts={
            "correlation": fixed(whole.correlation, 2),
            "mean_estimate": fixed(whole.cross_validation.mean(), 3),
            "mean_risk": fixed(whole.risks.mean(), 3),
            "answer": "a" if whole.correlation > STRONG else "b" if whole.correlation > WEAK else "c",
        },
    )


def _leak(state: State) -> Screen:
    counts = [count for count in FEATURE_COUNTS if count <= state.features]
    path = [leaks()[count] for count in counts]
    example, before, within = path[-1]
    view = View.around(3.3)
    rule = Fisher().fit(example.X, example.y)
    picture = plane(view, (_("one chosen feature"), _("the other")), zoomable=False)
    picture.marks = [*sample_marks(example), layers.lines(rule, view, Fisher.colour, Fisher.label)]

    marks = [primer.level(COIN, (1, 2 * FEATURE_COUNTS[-1]), INK)]
    marks += primer.trail(counts, [leak.within for leak in path], GREY)
    marks += primer.trail(counts, [leak.before for leak in path], COLOUR)
    axes = primer.log_axis(FEATURES.label, (2, 10, 100, 1000)), axis(_("Cross-validation error"), (0, 0.6))
    lowest = leaks()[FEATURE_COUNTS[-1]].before
    return Screen(
        plots=[picture, charts.chart(*axes, marks)],
        cards=[
            Card("before", _("Chosen first"), COLOUR, MEAN(fixed(before, 2))),
            Card("within", _("Chosen without the fold"), GREY, MEAN(fixed(within, 2))),
            Card("risk", _("Any rule"), INK, cards.RISK(fixed(COIN, 2)), dash="dot"),
        ],
        legend=[*legend.POINTS, *scene_plot.outside(example, view)],
        arrangement="stacked",
        facts={
            "count": short(counts[-1]),
            "lowest": fixed(lowest, 2),
            "answer": "c" if lowest < SEEMS_GOOD else "b" if lowest < COIN - CLEARLY else "a",
        },
    )


STEPS = [
    Step("test", _test, ("test_size",), printed={"test_size": "10000"}),
    Step("best", _best, ("tries",), printed={"tries": "200"}),
    Step("folds", _folds, ("fold", "seed")),
    Step("samples", _samples, ("samples", "n"), {"samples": "1"}, printed={"samples": "2000"}),
    Step("leak", _leak, ("features",), printed={"features": "1000"}),
    Step(PLAY, _samples, ("model", "n", "folds")),
]
COVER = {"step": "samples", "samples": "200"}
PAGE = Lesson("validation", State, STEPS).page()
