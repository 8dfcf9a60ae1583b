"""The mean log-loss of one sample as a map. There is no intercept, so the two weights are all there is to find."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from scipy.special import expit

from nedelko_core.arrays import Array
from nedelko_core.distributions import paper_model
from nedelko_core.figures import charts, layers
from nedelko_core.figures.plot import Trace, View, axis, plane
from nedelko_core.figures.theme import GREY, INK
from nedelko_core.losses import LogLoss
from nedelko_core.methods import Logistic
from nedelko_core.rules import LinearRule
from nedelko_core.text import fixed
from nedelko_core.words import _

from ...ui import cards
from ...ui.screen import Card, Key, Screen

MODEL = paper_model(1)
X, Y = MODEL.sample(100, seed=1)
SIGNED = Y[:, None] * X  # the margins are SIGNED @ w
START = np.array([-0.5, 1.0])
VIEW = View(-1.5, 3.7, -2.5, 1.5)
LEVELS = (0.003, 0.02, 0.06, 0.15, 0.3, 0.5, 0.8, 1.2, 1.7)  # above the minimum
ARRIVED = 0.001  # above the minimum, as the tasks ask
COLOUR = Logistic.colour
KEYS = [Key("solid", GREY, _("equal Q"), given=True), Key("diamond", INK, _("the minimum"), given=True)]
EXCESS = cards.Quantity("above", "Q − Q*", _("How far the criterion is above its minimum."))


def criterion(w: Array) -> Array:
    """At the weights (..., 2)."""
    return LogLoss()(w @ SIGNED.T).mean(-1)


def gradient(w: Array) -> Array:
    return -expit(-SIGNED @ w) @ SIGNED / len(Y)


@cache
def minimum() -> Array:
    # A sample and its mirror image need no intercept.
    return Logistic().fit(np.vstack([X, -X]), np.append(Y, -Y)).w


def excess(w: Array) -> Array:
    return criterion(w) - criterion(minimum())


@cache
def _contours() -> Trace:
    grid = VIEW.grid(78, 60)
    return layers.level_curves(grid, excess(grid), LEVELS, GREY, width=1)


def screen(name: str, path: Array, steps_axis: dict, ends: tuple[float, float], marks: Sequence[Trace]) -> Screen:
    """The map, with the weights (steps, 2) that a descent has passed through, beside a chart of its Q − Q*."""
    w = path[-1]
    plot = plane(VIEW, ("w₁", "w₂"), zoomable=False)
    plot.marks = [
        *layers.given([_contours(), layers.dots(minimum()[:1], minimum()[1:], INK, "diamond", 10)]),
        layers.outline(path, COLOUR, width=1.5),
        layers.dots(w[:1], w[1:], COLOUR, size=11),
    ]
    heights = axis(EXCESS.label, (0.7 * ends[0], ends[1]), log=True, exponentformat="power")
    card = Card("trained", name, COLOUR, EXCESS(fixed(excess(w))), [cards.RISK(fixed(MODEL.risk(LinearRule(w))))])
    return Screen([plot, charts.chart(steps_axis, heights, marks)], [card], KEYS, arrangement="stacked")
