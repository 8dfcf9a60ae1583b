"""Pictures that stay true in any number of features: the classes along w, and the weights themselves."""

import numpy as np

from nedelko_core.arrays import Array
from nedelko_core.figures import charts, layers
from nedelko_core.figures.plot import Plot, axis
from nedelko_core.figures.theme import BLUE, GREEN, GREY, INK
from nedelko_core.fits import Fit
from nedelko_core.rules import LinearRule
from nedelko_core.words import _

from ...ui import legend
from ...ui.screen import Key
from .. import primer

SPAN = (-5.5, 5.5)
DISTANCES = np.linspace(*SPAN, 111)
HEIGHTS = (-0.13, 0.22)  # the bells stand on 0, and the sample lies under them
ROW_MIDDLE = -0.065
ROW_HEIGHT = 0.06
GOLDEN = (5**0.5 - 1) / 2  # its multiples spread a row's points evenly, and a new point moves no old one

PROJECTION_KEYS = [
    *legend.classes(("shade", "shade"), (_("new ill patients"), _("new healthy patients"))),
    *legend.classes(names=(_("ill, in the sample"), _("healthy, in the sample"))),
]
WEIGHT_KEYS = [Key("solid", GREY, _("useless feature")), Key("circle-open", INK, _("weight in the Bayes rule"))]


def projection_chart(fit: Fit) -> Plot:
    """Each point's signed distance from the boundary, which shows every error and every margin."""
    assert fit.model
    assert fit.sample
    rule = fit.rules[0]
    marks = []
    if rule.norm > 0:
        distance = LinearRule(rule.w / rule.norm, rule.w0 / rule.norm)
        for heights, colour in zip(fit.model.project(distance).densities(DISTANCES), (BLUE, GREEN), strict=True):
            marks += [layers.ribbon(DISTANCES, 0 * heights, heights, colour), layers.curve(DISTANCES, heights, colour)]
        labels = fit.sample.y
        scatter = (np.arange(len(labels)) * GOLDEN % 1 - 0.5) * 0.8
        heights = ROW_MIDDLE + ROW_HEIGHT * (labels / 2 + scatter)
        marks += primer.class_dots(distance.decision(fit.sample.X), heights, labels, size=7)
        marks.append(charts.upright(0, HEIGHTS, fit.method.colour, width=2.5))
    up = axis(_("share × density"), HEIGHTS, tickvals=[0, 0.1, 0.2])
    return charts.chart(axis(_("distance from the boundary"), SPAN, dtick=2), up, marks)


def weights_chart(fit: Fit, slots: int = 0) -> Plot:
    """Against the Bayes rule's. Both are scaled to the length 1, since a rule does not depend on its length."""
    assert fit.model
    bayes = fit.model.bayes_rule()
    assert bayes
    own = _unit(fit.rules[0].w)
    numbers = np.arange(1, len(own) + 1)
    slots = max(slots, len(own))
    width = min(max(150 / slots, 1.5), 8)  # in pixels: the bars of a phone must not touch
    feet, tips = np.c_[numbers, 0 * own], np.c_[numbers, own]
    useless = np.isclose(bayes.w, 0)
    marks = [
        primer.sticks(feet[useless], tips[useless], GREY, width=width),
        primer.sticks(feet[~useless], tips[~useless], fit.method.colour, width=width),
        layers.dots(numbers, _unit(bayes.w), INK, "circle-open", size=width + 2),
    ]
    return charts.chart(
        axis(_("feature j"), (0, slots + 1)), axis(_("weight, with w of length 1"), (-0.8, 1.05)), marks
    )


def _unit(w: Array) -> Array:
    return w / (np.linalg.norm(w) or 1)
