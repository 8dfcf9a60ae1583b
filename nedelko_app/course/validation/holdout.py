"""One rule on a test set that grows."""

import math

import numpy as np
from cachetools.func import lru_cache

from nedelko_core.distributions import Distribution
from nedelko_core.edits import Sample
from nedelko_core.figures import charts, layers
from nedelko_core.figures.plot import View, axis
from nedelko_core.figures.theme import INK
from nedelko_core.parameters import Number, decades
from nedelko_core.rules import LinearRule
from nedelko_core.text import fixed
from nedelko_core.words import Numeral, _

from ...ui import cards, legend, scene_plot
from ...ui.screen import Card, Key, Screen
from .. import primer

MOST = 10_000
DRAWN = 500  # test points: more would hide the line
SEED = 1000  # no sample of a lesson's slider has it
STANDARD_ERRORS = 1.96  # on each side of a 95% interval
NARROW = 0.03  # the half-width of the interval that a task asks for

SIZE = Number(_("Test points"), _("The size of the test set."), decades(20, MOST, (1, 2, 5)), 20, MOST, whole=True)
TEST_ERROR = cards.Quantity("error", _("test error"), _("The share of the test set that the rule gets wrong."))
HALF_WIDTH = cards.Quantity("half_width", _("95% interval"), _("1.96 standard errors on each side."))


def half_width(share: float, size: float) -> float:
    return STANDARD_ERRORS * math.sqrt(share * (1 - share) / size)


def size_for(risk: float, wanted_half_width: float) -> float:
    return (half_width(risk, 1) / wanted_half_width) ** 2


@lru_cache(maxsize=8)
def unseen_points(model: Distribution) -> Sample:
    return Sample.plain(*model.sample(MOST, SEED))


def holdout_screen(
    model: Distribution, view: View, rule: LinearRule, colour: str, size: int, rival: Card, rival_estimate: float
) -> Screen:
    """The test error with its interval, beside the true risk and a rival estimate of it."""
    test = unseen_points(model).rows(np.arange(size))
    sizes = np.array(primer.so_far(SIZE.stops, size), dtype=int)
    errors = primer.mistakes(rule, test).cumsum()[sizes - 1] / sizes
    margins = np.array([*map(half_width, errors, sizes)])
    risk, ends = model.risk(rule), (SIZE.low / 2, 2 * MOST)
    marks = [
        layers.ribbon(sizes, errors - margins, errors + margins, colour),
        primer.level(risk, ends, INK),
        primer.level(rival_estimate, ends, rival.colour, dash="dash"),
        charts.upright(size, (errors[-1] - margins[-1], errors[-1] + margins[-1]), colour),
        *primer.trail(sizes, errors, colour),
    ]
    drawn = test.rows(np.arange(min(size, DRAWN)))
    keys = [*legend.POINTS, primer.ERROR_KEY, Key("shade", colour, HALF_WIDTH.label), *scene_plot.outside(drawn, view)]
    if size > DRAWN:
        keys.append(legend.remark(_("the first {count} test points are drawn", count=DRAWN)))
    interval = HALF_WIDTH(Numeral(f"±{fixed(margins[-1], 3)}"))
    return Screen(
        plots=[
            scene_plot.picture(
                model, view, drawn, [layers.lines(rule, view, colour), primer.crosses(rule, drawn)], bayes=False
            ),
            charts.chart(primer.log_axis(SIZE.label, (20, 100, 1000, MOST)), axis(_("Error"), (0, 0.55)), marks),
        ],
        cards=[
            Card("test", _("Test set"), colour, TEST_ERROR(fixed(errors[-1], 3)), [interval]),
            rival,
            Card("risk", _("The truth"), INK, cards.RISK(fixed(risk)), dash="dot"),
        ],
        legend=keys,
        arrangement="stacked",
        facts={"solved": bool(margins[-1] < NARROW), "risk": fixed(risk, 3), "estimate": fixed(rival_estimate, 3)},
    )
