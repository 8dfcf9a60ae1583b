"""SVM on two normals of unit deviation at ±m, in one dimension (Prop. 2)."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtr

from ..arrays import Array
from ..quadrature import bisect


class Margin(NamedTuple):
    half_width: Array  # s = 1/w
    criterion: Array
    risk: Array
    support: Array  # the chance of M ≤ 1


def bell(x: Array) -> Array:
    """The standard normal density."""
    return np.exp(-x * x / 2) / np.sqrt(2 * np.pi)


def margin(separation: ArrayLike, kappa: float = 0) -> Margin:
    """The criterion's slope in w is κw − m·Φ(s − m) + φ(s − m), which falls through 0 as s grows."""
    m = np.asarray(separation, dtype=float)
    s = bisect(lambda s: kappa / s + bell(s - m) < m * ndtr(s - m), 0, 40 + 2 * kappa / m)
    return Margin(s, kappa / s**2 / 2 + ((s - m) * ndtr(s - m) + bell(s - m)) / s, ndtr(-m), ndtr(s - m))
