"""A small sample with a clear gap, and one point that is pushed across it."""

import numpy as np
from cachetools.func import lru_cache

from nedelko_core.arrays import Array
from nedelko_core.edits import Sample
from nedelko_core.fits import Fit
from nedelko_core.methods import SVM
from nedelko_core.methods.base import ON_MARGIN
from nedelko_core.rules import LinearRule

from ..primer import direction

BEST_ANGLE = 30.0
HALF_WIDTH = 1.25
ACROSS, ALONG = direction(BEST_ANGLE), direction(BEST_ANGLE + 90)
WIDEST = LinearRule(ACROSS / HALF_WIDTH)
# Each point's place across the widest band, and along it.
ILL = ((1.25, -1.0), (1.25, 1.4), (2.0, 0.7), (2.6, -1.8), (2.4, 2.0), (3.3, -0.8), (3.5, 1.0), (1.9, -2.4))
HEALTHY = ((-1.25, 0.4), (-1.9, -1.5), (-2.1, 1.7), (-2.6, -0.3), (-3.0, -1.9), (-3.4, 1.2), (-3.6, -0.6), (-1.8, 2.6))
TRAVELLER = (3.0, 0.0)  # where the last point starts; it is ill


def pushed(distance: float = 0) -> Sample:
    """The sample, with its last point moved this far toward the other class."""
    places = np.array([*ILL, *HEALTHY, (TRAVELLER[0] - distance, TRAVELLER[1])])
    labels = np.repeat([1, -1, 1], [len(ILL), len(HEALTHY), 1])
    return Sample.plain(places @ [ACROSS, ALONG], labels)


def free_strip(sample: Sample, w: Array) -> tuple[float, float]:
    """The highest projection of class −1 and the lowest of class +1. If they are in order, no point is between."""
    projections = sample.X @ w
    return projections[sample.y < 0].max(), projections[sample.y > 0].min()


@lru_cache(maxsize=256)
def fitted(distance: float, kappa: float) -> Fit:
    sample, method = pushed(distance), SVM(kappa)
    return Fit.of(method, method.fit_path(sample.X, sample.y, [kappa]), sample, None)


def slacks(rule: LinearRule, sample: Sample) -> Array:
    """(1 − M)₊, and exactly 0 on the band's edge."""
    short = 1 - rule.margins(sample.X, sample.y)
    return np.where(short > ON_MARGIN, short, 0)
