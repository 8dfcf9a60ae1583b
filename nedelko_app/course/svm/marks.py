"""How this lesson and the one on the dual draw the band, a moved point and the multipliers."""

from collections.abc import Sequence

from nedelko_core.arrays import Array
from nedelko_core.edits import Sample
from nedelko_core.figures import layers
from nedelko_core.figures.plot import Trace, View, axis
from nedelko_core.figures.theme import INK
from nedelko_core.methods import SVM
from nedelko_core.rules import LinearRule
from nedelko_core.words import _

from ...ui import cards
from ...ui.screen import Key
from .. import primer

MARGIN = cards.Quantity("margin", _("margin M"))
COLOUR = SVM.colour
BAND_KEY = Key("dash", COLOUR, _("edge of the band"))
HALO_KEY = Key("circle-open", COLOUR, _("α above 0: the larger, the nearer to C"))


def band_lines(rule: LinearRule, view: View) -> list[Trace]:
    return [layers.lines(rule, view, COLOUR, levels=(-1, 1), dash="dash", width=1.3), layers.lines(rule, view, COLOUR)]


def box(sample: Sample, size: float = 24) -> Trace:
    """Round the last point, which the student moves."""
    return layers.dots(sample.X[-1:, 0], sample.X[-1:, 1], INK, "square-open", size)


def multiplier_axis() -> dict:
    return axis(_("multiplier α"), (-0.06, 1.1), tickvals=[0, 0.5, 1], ticktext=["0", "C/2", "C"])


def staircase(margins: Array, shares: Array, labels: Array, span: Sequence[float]) -> list[Trace]:
    """Each point's α/C against its margin, on the step that the KKT conditions allow."""
    step = layers.curve([span[0], 1, 1, span[1]], [1, 1, 0, 0], COLOUR, width=1.5)
    return [step, *primer.class_dots(margins, shares, labels)]
