"""A mixture whose parts are too small to see, as bubbles."""

import math

from ..distributions import Coin, Distribution
from . import layers
from .plot import Trace
from .theme import BLUE, GREEN, GREY

MIXED = 0.15  # a part whose chance of class +1 is within this of a half is grey


def bubbles(model: Distribution) -> list[Trace]:
    """A bubble for each part that a coin labels, the larger the heavier, with its share of class +1."""
    marks = []
    for part in model.parts:
        if isinstance(part.labelling, Coin):
            x, y = part.shape.centre
            chance = part.labelling.chance
            colour = BLUE if chance > 0.5 else GREEN
            if abs(chance - 0.5) < MIXED:
                colour = GREY
            marks.append(layers.dots([x], [y], colour, size=20 + 36 * math.sqrt(part.weight), opacity=0.9))
            marks.append(layers.label(x, y, f"{chance:.0%}", "#ffffff", size=11))
    return layers.given(marks)
