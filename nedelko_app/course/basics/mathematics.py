"""The lesson's patients, and what two simple methods make of such samples."""

from functools import cache

import numpy as np
from cachetools.func import lru_cache

from nedelko_core.arrays import Array
from nedelko_core.distributions import paper_model
from nedelko_core.edits import Sample
from nedelko_core.fits import Fit
from nedelko_core.methods import Kernel, LeastSquares, NearestPrototype
from nedelko_core.rules import LinearRule

from ..primer import SIZE, mistakes

MODEL = paper_model(1)
PATIENTS = Sample.plain(*MODEL.sample(30, seed=1))
NEAREST_MEAN = NearestPrototype()
LARGEST = int(SIZE.stops[-1])
REPEATS = 400  # the mean risk's standard error is then at most 0.007, and 0.002 at N = 30


def running_error(rule: LinearRule, sample: Sample) -> Array:
    """The training error on the first 1, 2, … points of a sample."""
    return mistakes(rule, sample).cumsum() / np.arange(1, len(sample.y) + 1)


@cache
def polynomial_fit(degree: int) -> Fit:
    """The polynomial that is nearest to the patients' labels, by least squares."""
    method = Kernel(LeastSquares(), "poly", degree)
    return Fit.of(method, method.fit_path(PATIENTS.X, PATIENTS.y, [0]), PATIENTS, MODEL)


@lru_cache(maxsize=32)
def nearest_mean_rules(n: int) -> tuple[LinearRule, float]:
    """The rules from many samples of size n, and their mean risk."""
    X, y = _many_samples()
    rules = NEAREST_MEAN.fit(X[:, :n], y[:, :n])
    return rules, float(MODEL.risk(rules).mean())


@cache
def _many_samples() -> tuple[Array, Array]:
    """Every size takes the first points of these, so that the lines move smoothly as N grows."""
    X, y = MODEL.sample(REPEATS * LARGEST)
    return X.reshape(REPEATS, LARGEST, 2), y.reshape(REPEATS, LARGEST)
