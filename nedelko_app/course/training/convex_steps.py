"""Two steps on the log-loss that have scenes of their own: gradient descent on its map, and IRLS from zero."""

from dataclasses import replace

import numpy as np
from cachetools.func import lru_cache

from nedelko_core.arrays import Array
from nedelko_core.distributions import TwoNormals
from nedelko_core.edits import Sample
from nedelko_core.figures import charts, layers
from nedelko_core.figures.plot import View, axis
from nedelko_core.figures.theme import GREY
from nedelko_core.fits import Fit
from nedelko_core.methods import Fisher, Logistic
from nedelko_core.text import fixed
from nedelko_core.words import _

from ...ui import cards, legend, scene_plot
from ...ui.screen import Key, Screen
from .. import primer
from . import landscape
from .landscape import ARRIVED
from .mathematics import DESCENT_STEPS, reweighting

FISHER_ANGLE = cards.Quantity("fisher_angle", _("Fisher's angle"), _("The angle of w in Fisher's discriminant."))
SLOW_RATE, FAST_RATE = 1.0, 8.0  # that the prediction compares
FEW_STEPS = 8  # that the task allows

GREATEST_WEIGHT = 0.25  # of a point in IRLS
IRLS_MODEL = TwoNormals(mean=(1.5, 0))  # apart enough for the points' weights to differ
IRLS_SAMPLE = Sample.plain(*IRLS_MODEL.sample(30, seed=1))
VIEW = View.around(5)


@lru_cache(maxsize=64)
def _descent(rate: float) -> tuple[Array, Array]:
    """The weights before each step and after the last, and their criterion above its minimum."""
    path = [landscape.START]
    for _step in range(DESCENT_STEPS):
        path.append(path[-1] - rate * landscape.gradient(path[-1]))
    return np.array(path), landscape.excess(np.array(path))


def _steps_to_settle(rate: float) -> int | None:
    last_away = int(np.flatnonzero(_descent(rate)[1] >= ARRIVED)[-1])
    return last_away + 1 if last_away < DESCENT_STEPS else None


def gradient_screen(rate: float, taken: int) -> Screen:
    path, excess = _descent(rate)
    marks = [
        primer.level(ARRIVED, (0, DESCENT_STEPS), GREY),
        *primer.trail(np.arange(taken + 1), np.maximum(excess[: taken + 1], 1e-6), landscape.COLOUR),
    ]
    steps_axis = axis(_("Steps taken"), charts.span([0, DESCENT_STEPS]))
    slow, fast = _steps_to_settle(SLOW_RATE), _steps_to_settle(FAST_RATE)
    assert slow
    return primer.with_facts(
        landscape.screen(_("Gradient descent"), path[: taken + 1], steps_axis, (1e-6, 100), marks),
        slow=slow,
        answer="c" if fast is None else "a" if fast < slow / 2 else "b",
        solved=bool(excess[taken] < ARRIVED and taken <= FEW_STEPS),
    )


def irls_screen(taken: int) -> Screen:
    model, sample, view = IRLS_MODEL, IRLS_SAMPLE, VIEW
    rules, weights, responses = reweighting(sample)
    fit = Fit.of(Logistic(), rules[taken : taken + 1], sample, model)
    colour, strengths = Logistic.colour, (weights[taken] / GREATEST_WEIGHT).round(1)
    marks = [*layers.halos(sample.X, strengths, colour), layers.lines(fit.rules, view, colour)]

    fitted = rules[taken + 1].decision(sample.X)
    across = charts.span(rules.decision(sample.X))
    regression = [
        layers.curve(across, across, colour, width=1.5),
        *layers.halos(np.column_stack([fitted, responses[taken]]), strengths, colour),
        *primer.class_dots(fitted, responses[taken], sample.y, 7),
    ]
    axes = axis(_("Score after the next step"), across), axis(_("Working response"), charts.span(1.15 * responses))

    fisher_angle = FISHER_ANGLE(fixed(Fisher().fit(sample.X, sample.y).angle, 2, "°"))
    criterion = cards.CRITERION(fixed(Logistic().criterion(rules[taken], sample.X, sample.y)))
    card = cards.fit_card("trained", fit, [cards.ANGLE], more=[fisher_angle, criterion])
    margins = rules[-1].margins(sample.X, sample.y)
    candidates = [margins.argmin(), np.abs(margins).argmin(), margins.argmax()]  # the points that the options name
    return Screen(
        plots=[scene_plot.picture(model, view, sample, marks, bayes=False), charts.chart(*axes, regression)],
        cards=[card if taken else replace(card, note=_("At w = 0 there is no line yet."))],
        legend=[
            *legend.POINTS,
            Key("circle-open", colour, _("a larger ring is a larger weight")),
            *scene_plot.outside(sample, view),
        ],
        arrangement="stacked",
        facts={"answer": "abc"[weights[-1, candidates].argmax()], "solved": card["angle"] == fisher_angle.value},
    )
