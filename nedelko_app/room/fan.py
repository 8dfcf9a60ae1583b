"""A class's lines as one mark."""

import math

import numpy as np

from nedelko_core.figures import layers
from nedelko_core.figures.plot import Trace, View
from nedelko_core.rules import LinearRule

FEW = 25  # lines, which can be told apart
WIDTH, HAIRLINE = 1.5, 0.55


def fan(rules: LinearRule, view: View, colour: str) -> Trace:
    count = rules.shape[0]
    opacity = 0.7 if count <= FEW else max(0.3, 0.9 * math.sqrt(FEW / count))
    mark = layers.lines(rules, view, colour, width=WIDTH if count <= FEW else HAIRLINE, opacity=opacity)
    return mark | {side: np.array(mark[side], dtype=float) for side in "xy"}  # arrays travel lighter than lists
