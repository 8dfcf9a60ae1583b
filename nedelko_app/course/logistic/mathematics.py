"""One feature: two bell curves, and a dozen patients to fit a sigmoid to."""

import math
from typing import NamedTuple

import numpy as np
from cachetools.func import lru_cache
from numpy.typing import ArrayLike

from nedelko_core.arrays import Array
from nedelko_core.methods import Logistic
from nedelko_core.rules import LinearRule

from ..margin.mathematics import bell

ILL = (-0.4, 0.8, 1.4, 2.0, 2.6, 3.5)
HEALTHY = (-2.3, -1.6, -0.9, 0.0, 0.5, 1.7)
RESULTS = np.array([*ILL, *HEALTHY])
LABELS = np.repeat([1, -1], [len(ILL), len(HEALTHY)])


class Bells(NamedTuple):
    """Two normal classes with the deviation 1 and the means ±`mean`. Class +1 has the share `share`."""

    mean: float
    share: float

    def heights(self, x: Array) -> tuple[Array, Array]:
        """Each class's density times its share."""
        return self.share * bell(x - self.mean), (1 - self.share) * bell(x + self.mean)

    @property
    def slope(self) -> float:
        return 2 * self.mean

    @property
    def intercept(self) -> float:
        return math.log(self.share / (1 - self.share))

    @property
    def even_point(self) -> float:
        """Where the two classes are equally probable."""
        return -self.intercept / self.slope


def margins_of(slope: ArrayLike, intercept: ArrayLike, results: Array = RESULTS) -> Array:
    """(..., N), for any number of rules."""
    return LABELS * (np.multiply.outer(slope, results) + np.expand_dims(intercept, -1))


def moved_apart(distance: float) -> Array:
    """The results, with each class moved this far toward its own side."""
    return RESULTS + distance * LABELS


@lru_cache(maxsize=64)
def fitted(distance: float = 0) -> LinearRule:
    return Logistic().fit(moved_apart(distance)[:, None], LABELS)
