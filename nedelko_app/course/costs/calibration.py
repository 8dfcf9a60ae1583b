"""Whether a score's probabilities can be believed."""

import math

import numpy as np
from scipy.special import logit

from nedelko_core.figures import charts, layers
from nedelko_core.figures.plot import axis
from nedelko_core.figures.theme import GREY
from nedelko_core.fits import Fit
from nedelko_core.rules import Status
from nedelko_core.text import fixed
from nedelko_core.words import _

from ...ui import cards
from ...ui.screen import Card, Key, Screen

TRUTH = cards.Quantity(
    "truth", _("truth behind a claim of 0.9"), _("The share of the ill among those whose σ(f) is 0.9.")
)
CLAIMS = np.linspace(0.002, 0.998, 101)
SURE = 0.9  # the claim that the text checks
CLOSE = 0.01  # a curve within this of the diagonal counts as calibrated
FAR = 0.1  # by how much the task's claim must be wrong


def reliability(fit: Fit) -> Screen:
    """The true chance of illness against the one that the score claims."""
    assert fit.model
    rule, method = fit.rules[0], fit.method
    ends = (-0.02, 1.02)
    marks = layers.given([layers.curve([0, 1], [0, 1], GREY, dash="dot", width=1.5)])
    graded = not rule.has(Status.SEPARABLE | Status.CONSTANT)
    truths, truth = np.full_like(CLAIMS, math.nan), math.nan
    if graded:
        projection = fit.model.project(rule)
        truths, truth = projection.posterior(logit(CLAIMS)), float(projection.posterior(logit(SURE)))
        marks += [layers.curve(CLAIMS, truths, method.colour), *charts.spot(SURE, truth, method.colour)]
    claimed = axis(_("claimed probability σ(f)"), ends, dtick=0.2)
    card = Card("method", method.label, method.colour, TRUTH(fixed(truth, 2)), note=cards.note(fit, None))
    return Screen(
        plots=[charts.chart(claimed, axis(_("true probability"), ends, dtick=0.2), marks)],
        cards=[card],
        legend=[Key("dot", GREY, _("every claim is true"), given=True)],
        facts={
            "graded": graded,
            "calibrated": bool(np.abs(truths - CLAIMS).max() < CLOSE),
            "truth": card["truth"],
            "overconfident": round(truth, 2) <= round(SURE - FAR, 2),
        },
    )
