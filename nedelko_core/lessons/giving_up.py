"""How often SVM gives everything to one class (Prop. 1)."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..distributions import Distribution
from ..methods import SVM
from ..rules import Status

KAPPAS = (1e-4, 1e-3, 0.01, 0.05, 0.1, 0.2, 0.5, 1.0, 2.0, 10.0)
REPEATS = 400


class Surrender(NamedTuple):
    """Shares of samples, and SVM's optimal criterion, for each κ."""

    zero_w: Array
    one_sided: Array  # w = 0, or a line with the whole sample on one side
    useless: Array  # a risk within 0.001 of the best constant rule's, or above it
    mean_criterion: Array
    largest_criterion: Array
    stderr: float  # of any share, at most

    @property
    def missing(self) -> Array:
        """A line exists, but it misses the data."""
        return self.one_sided - self.zero_w


@lru_cache(maxsize=64)
def surrender(model: Distribution, n: int, kappas: tuple[float, ...] = KAPPAS, repeats: int = REPEATS) -> Surrender:
    X, y = model.sample(n * repeats, seed=0)
    X, y, kappa = X.reshape(repeats, n, 2), y.reshape(repeats, n), np.array(kappas)[:, None]
    rules = SVM().fit_path(X, y, kappa)
    criterion = SVM().criterion(rules, X, y, penalty=kappa)
    return Surrender(
        rules.has(Status.CONSTANT).mean(-1),
        (np.abs(rules.predict(X).sum(-1)) == n).mean(-1),
        (model.risk(rules) > model.class_shares().min() - 0.001).mean(-1),
        criterion.mean(-1),
        criterion.max(-1),
        0.5 / repeats**0.5,
    )
