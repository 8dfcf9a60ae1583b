"""The penalty as a normal prior on the weight, for eight patients with one feature."""

import numpy as np
from scipy.special import expit, log_expit

from nedelko_core.arrays import Array
from nedelko_core.figures import charts, layers
from nedelko_core.figures.plot import Plot, axis
from nedelko_core.figures.theme import GREY, INK
from nedelko_core.methods import Logistic
from nedelko_core.parameters import Number
from nedelko_core.text import fixed, short
from nedelko_core.words import _

from ...ui.cards import Quantity
from ...ui.screen import Card, Screen
from .. import primer

DEVIATION = Number(
    _("The prior's width τ"),
    _("The standard deviation of the weight, before any data."),
    (0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 7, 10, 15, 20),
)
MOST_PROBABLE = Quantity("weight", _("most probable w"), _("Where the posterior density is highest."))

ILL = np.array([0.4, 0.9, 1.5, 2.4])
RESULTS = np.concatenate([ILL, -ILL])  # mirror images, so the best intercept is 0
LABELS = np.sign(RESULTS)
WEIGHTS = np.linspace(-3, 13, 401)
GRID = np.linspace(-3, 3, 121)
HEIGHTS = (-0.06, 1.06)


def screen(deviation: float) -> Screen:
    kappa = 1 / (len(RESULTS) * deviation**2)
    weight = float(Logistic(kappa).fit(RESULTS[:, None], LABELS).w[0])
    headline = MOST_PROBABLE(fixed(weight, 3))
    return Screen(
        plots=[_weight_chart(deviation, weight), _patients_chart(weight)],
        cards=[Card("map", Logistic.label, Logistic.colour, headline)],
        legend=primer.PATIENT_KEYS,
        facts={"kappa": short(float(f"{kappa:.3g}")), "weight": headline.value, "answer": "c"},
    )


def _peaking_at_one(logarithms: Array) -> Array:
    return np.exp(logarithms - logarithms.max())


def _weight_chart(deviation: float, most_probable: float) -> Plot:
    weights = np.sort(np.append(WEIGHTS, most_probable))
    log_likelihood = log_expit(np.outer(weights, LABELS * RESULTS)).sum(-1)
    log_prior = -((weights / deviation) ** 2) / 2
    marks = [
        layers.curve(weights, np.exp(log_likelihood), INK, _("likelihood"), "dash", 1.5),
        layers.curve(weights, _peaking_at_one(log_prior), GREY, _("prior")),
        layers.curve(weights, _peaking_at_one(log_likelihood + log_prior), Logistic.colour, _("posterior")),
        *charts.spot(most_probable, 1, Logistic.colour),
    ]
    across = axis(_("weight w"), (WEIGHTS[0], WEIGHTS[-1]), dtick=2)
    return charts.chart(across, axis(_("share of the greatest value"), HEIGHTS), marks)


def _patients_chart(weight: float) -> Plot:
    patients = primer.class_dots(RESULTS, (LABELS > 0).astype(float), LABELS, size=11)
    marks = [layers.curve(GRID, expit(weight * GRID), Logistic.colour), *layers.given(patients)]
    across = axis(_("test result x"), (GRID[0], GRID[-1]))
    return charts.chart(across, axis(_("probability of illness"), HEIGHTS, dtick=0.25), marks)
