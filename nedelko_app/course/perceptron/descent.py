"""The steps on gradients: one point at a time, and stopping early as a penalty."""

from dataclasses import replace

import numpy as np
from cachetools.func import lru_cache

from nedelko_core.arrays import Array
from nedelko_core.figures import charts, layers
from nedelko_core.figures.plot import axis
from nedelko_core.figures.theme import GREY
from nedelko_core.formats.links import Switch
from nedelko_core.methods import Logistic
from nedelko_core.methods.perceptron import RATE
from nedelko_core.parameters import Number
from nedelko_core.text import fixed, significant
from nedelko_core.words import _, composed

from ...ui import cards
from ...ui.screen import Card, Screen
from .. import primer
from ..training import landscape
from . import mathematics
from .mathematics import LAST_STEP, RATES, STEP_COUNTS, WIDE_MODEL, early_stops

STEP_COUNT = Number(_("Steps taken"), _("How far training has gone."), STEP_COUNTS, 1, LAST_STEP, whole=True)
LEARNING_RATE = replace(RATE, stops=RATES, high=RATES[-1])
SHRINK = Switch(_("Shrink the rate"), _("After n steps the rate is η/(1 + n/50)."))
STEPS_AXIS = primer.log_axis(STEP_COUNT.label, (1, 10, 100, 1000, LAST_STEP))
EARLY_STEP = 500  # from which the prediction on stochastic gradient looks ahead
MUCH_NEARER = 3  # times, to the minimum
DRAWN_STEPS = 300  # of a stochastic path: more would be a blot
NEARLY_BEST = 0.002  # of the risk, for the task on early stopping


@lru_cache(maxsize=32)
def _stochastic_run(rate: float, shrinks: bool) -> tuple[Array, Array, Array]:
    """The whole path; some step numbers, evenly spaced on a logarithmic scale; and Q − Q* after each of those."""
    path = mathematics.stochastic_descent(rate, shrinks)
    numbers = np.unique([*np.geomspace(1, LAST_STEP, DRAWN_STEPS).round().astype(int), *STEP_COUNTS])
    return path, numbers, landscape.excess(path[numbers])


def stochastic(steps: int, rate: float, shrink: bool) -> Screen:
    path, numbers, excess = _stochastic_run(rate, shrink)
    seen = numbers <= steps
    now = float(landscape.excess(path[steps]))
    marks = [
        primer.level(landscape.ARRIVED, (0.5, 2 * LAST_STEP), GREY),
        layers.curve(numbers[seen], excess[seen], landscape.COLOUR, width=1.5),
        *charts.spot(steps, now, landscape.COLOUR),
    ]
    # One step's figure is luck, so the prediction is judged on the half of the steps that lead up to it.
    early, late = (excess[(numbers > end / 2) & (numbers <= end)].mean() for end in (EARLY_STEP, LAST_STEP))
    return primer.with_facts(
        landscape.screen(_("Stochastic gradient"), path[[0, *numbers[seen], steps]], STEPS_AXIS, (1e-5, 3), marks),
        early=fixed(early),
        late=fixed(late),
        answer="a" if late < early / MUCH_NEARER else "b",
        solved=now < landscape.ARRIVED,
    )


def stopped_early(steps: int) -> Screen:
    stops = early_stops()
    index = int(np.searchsorted(STEP_COUNTS, steps, "right")) - 1
    counts, colour = STEP_COUNTS[: index + 1], Logistic.colour
    risks = primer.trail(counts, stops.penalised_risk[: index + 1], GREY, dash="dash")
    risks += primer.trail(counts, stops.risk[: index + 1], colour)
    criteria = primer.trail(counts, stops.criterion[: index + 1], colour)
    best = int(stops.risk.argmin())
    turns_up = stops.risk[-1] > stops.risk[best] + NEARLY_BEST
    still_falls = stops.risk[-1] < stops.risk[-2] - NEARLY_BEST
    penalised = composed("κ = {kappa}", kappa=significant(stops.kappas[index], 3))
    criterion = cards.CRITERION(fixed(stops.criterion[index]))
    return Screen(
        plots=[
            charts.chart(STEPS_AXIS, axis(_("True risk"), charts.span(0.2, stops.penalised_risk)), risks),
            charts.chart(STEPS_AXIS, axis(_("Criterion Q"), (0, 0.7)), criteria),
        ],
        cards=[
            Card("stopped", _("Stopped here"), colour, cards.RISK(fixed(stops.risk[index])), [criterion]),
            Card("penalised", penalised, GREY, cards.RISK(fixed(stops.penalised_risk[index])), dash="dash"),
        ],
        facts={
            "features": WIDE_MODEL.dimensions,
            "least": fixed(stops.risk[best], 3),
            "last": fixed(stops.risk[-1], 3),
            "answer": "c" if turns_up else "a" if still_falls else "b",
            "solved": bool(stops.risk[index] <= stops.risk[best] + NEARLY_BEST),
        },
    )
