"""The step on which functions are kernels: the least eigenvalues of a Gram matrix."""

from itertools import filterfalse

import numpy as np
from cachetools.func import lru_cache

from nedelko_core.arrays import Array
from nedelko_core.figures import charts, layers
from nedelko_core.figures.plot import axis
from nedelko_core.figures.theme import GREY, INK
from nedelko_core.parameters import Number, steps
from nedelko_core.text import fixed, short
from nedelko_core.words import Numeral, _

from ...ui.cards import Quantity
from ...ui.screen import Card, Screen
from .. import primer
from ..svm.marks import COLOUR
from .mathematics import DRAWN, ROUND_OFF, eigenvalues, similarity

POWER = Number(_("Power q"), _("At 2 this is the RBF kernel."), steps(0.5, 6, 0.25), 0.5, 6)
LEAST = Quantity("least", _("least eigenvalue"), _("A kernel never makes it negative."))
EIGENVALUES_SHOWN = 15
PREDICTED_POWER = 4


@lru_cache(maxsize=64)
def _spectrum(power: float) -> Array:
    return eigenvalues(DRAWN.sample.X, power)[:EIGENVALUES_SHOWN]


def _is_refuted(power: float) -> bool:
    return bool(_spectrum(power)[0] < -ROUND_OFF)


def screen(power: float) -> Screen:
    distances = np.linspace(0, 5, 101)
    profiles = [
        layers.curve(distances, similarity(distances, 2), GREY, "RBF", "dash", 1.5),
        layers.curve(distances, similarity(distances, power), INK, Numeral(f"q = {short(power)}")),
    ]
    values, ranks = _spectrum(power), np.arange(1, EIGENVALUES_SHOWN + 1)
    tops = np.column_stack([ranks, values])
    negative = values < -ROUND_OFF
    bars = [
        primer.sticks(tops[rows] * [1, 0], tops[rows], colour, width=8)
        for rows, colour in ((negative, COLOUR), (~negative, GREY))
    ]
    ends = (0, EIGENVALUES_SHOWN + 1)
    return Screen(
        plots=[
            charts.chart(
                axis(_("The 15 least eigenvalues"), ends),
                axis(_("Eigenvalue"), (-1.7, 1.7)),
                [primer.level(0, ends), *bars],
            ),
            charts.chart(axis(_("Distance between two points"), (0, 5)), axis("K", (0, 1.05)), profiles),
        ],
        cards=[Card("gram", _("Gram matrix"), "", LEAST(fixed(values[0], 5)))],
        facts={
            "refuted": _is_refuted(power),
            "least": fixed(_spectrum(PREDICTED_POWER)[0], 2),
            "answer": "b" if _is_refuted(PREDICTED_POWER) else "a",
            "solved": not _is_refuted(power) and power >= max(filterfalse(_is_refuted, POWER.stops)),
        },
    )
