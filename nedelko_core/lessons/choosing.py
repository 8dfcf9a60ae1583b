"""Three ways to pick SVM's κ: cross-validation, a PAC-Bayes bound, and the true risk."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr, rel_entr

from ..arrays import Array
from ..methods import SVM
from ..methods.cross_validation import held_out_errors, last_least
from ..quadrature import bisect
from ..rules import LinearRule
from ..scenario import Fit, Scenario

FOLDS, DELTA = 5, 0.05


class Criteria(NamedTuple):
    fit: Fit
    cross_validation: Array
    bound: Array

    @property
    def picks(self) -> tuple[int, int, int]:
        """The places on the path that cross-validation, the bound and the true risk would choose."""
        return int(last_least(self.cross_validation)), int(last_least(self.bound)), int(last_least(self.fit.risk))


@lru_cache(maxsize=32)
def criteria(scenario: Scenario, kappas: tuple[float, ...]) -> Criteria:
    assert scenario.sample
    X, y, fit = scenario.sample.X, scenario.sample.y, scenario.fit(SVM(), kappas)
    return Criteria(
        fit, held_out_errors(SVM(), X, y, np.array(kappas), FOLDS).mean(-1), pac_bayes_bound(fit.rules, X, y)
    )


def pac_bayes_bound(rules: LinearRule, X: Array, y: Array, delta: float = DELTA) -> Array:
    """Langford's (2005) margin bound on each rule's risk, which holds with probability 1 − δ.

    It bounds the risk Q of a random rule near w, for every sharpness μ at once; the rule's own risk is at most 2Q.
    """
    lengths = np.hypot(rules.norm, rules.w0)[..., None] * np.sqrt((X**2).sum(-1) + 1)
    cosines = rules.margins(X, y) / np.maximum(lengths, 1e-300)
    sharpness = np.geomspace(0.25, 2 * len(y) ** 0.5, 32)
    observed = ndtr(-sharpness[:, None] * cosines[..., None, :]).mean(-1)
    allowed = (sharpness**2 / 2 + np.log((len(y) + 1) / delta)) / len(y)
    highest = bisect(lambda q: rel_entr(observed, q) + rel_entr(1 - observed, 1 - q) > allowed, observed, 1, 40)
    return 2 * highest.min(-1)
