"""What several tasks state: the losses, as TeX and on one margin, the standard normal, and the width of an interval."""

import math
from statistics import NormalDist

STANDARD = NormalDist()
STANDARD_ERRORS = 1.96  # on each side of a 95% interval
LOGISTIC_LOSS = r"\ln(1 + e^{-M})"
SVM_CRITERION = r"\frac{\kappa}{2}\|w\|^2 + \frac1N \sum_i \max(0,\ 1 - M_i)"


def logistic_loss(margin: float) -> float:
    return math.log1p(math.exp(-margin))


def hinge(margin: float) -> float:
    return max(0, 1 - margin)
