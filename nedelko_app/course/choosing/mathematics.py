"""Three ways to pick SVM's κ: cross-validation, a PAC-Bayes bound, and the true risk."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from cachetools.func import lru_cache
from scipy.special import ndtr, rel_entr

from nedelko_core.arrays import Array
from nedelko_core.distributions import Distribution
from nedelko_core.edits import Sample
from nedelko_core.fits import Fit
from nedelko_core.lazy import cached_property
from nedelko_core.methods import SVM
from nedelko_core.methods.cross_validation import held_out_errors, last_least
from nedelko_core.pacing import checkpoint
from nedelko_core.quadrature import bisect
from nedelko_core.rules import LinearRule

from ..generalisation.mathematics import DELTA
from ..validation.mathematics import FOLDS

SHARPNESSES = 32  # how many the bound tries


@dataclass(frozen=True, eq=False)
class Path:
    """SVM on one sample, at each κ. Each figure (K,) is computed when it is first asked for."""

    model: Distribution
    sample: Sample
    kappas: Array

    @cached_property
    def fit(self) -> Fit:
        return Fit.of(SVM(), SVM().fit_path(self.sample.X, self.sample.y, self.kappas), self.sample, self.model)

    @property
    def risk(self) -> Array:
        return self.fit.risk

    @cached_property
    def cross_validation(self) -> Array:
        """The share of the points that are misclassified by the rule that was fitted without their fold."""
        return held_out_errors(SVM(), self.sample.X, self.sample.y, self.kappas, FOLDS).mean(-1)

    @cached_property
    def bound(self) -> Array:
        return pac_bayes_bound(self.fit.rules, self.sample.X, self.sample.y)


@lru_cache(maxsize=128)
def path_of(model: Distribution, n: int, seed: int, kappas: tuple[float, ...]) -> Path:
    checkpoint()
    return Path(model, Sample.plain(*model.sample(n, seed)), np.array(kappas))


def pac_bayes_bound(rules: LinearRule, X: Array, y: Array) -> Array:
    """Langford's (2005) margin bound on each rule's risk, which holds with probability 1 − δ.

    It bounds the risk of a random rule near w, for every sharpness at once. The rule's own risk is at most twice that.
    """
    n = len(y)
    # The intercept is the weight of one more feature, which is always 1.
    lengths = np.hypot(rules.norm, rules.w0)[..., None] * np.sqrt(np.vecdot(X, X) + 1)
    cosines = rules.margins(X, y) / np.maximum(lengths, 1e-300)
    sharpness = np.geomspace(0.25, 2 * np.sqrt(n), SHARPNESSES)
    observed = ndtr(-sharpness[:, None] * cosines[..., None, :]).mean(-1)
    allowed = (sharpness**2 / 2 + np.log((n + 1) / DELTA)) / n

    def is_too_far(risk: Array) -> Array:
        return rel_entr(observed, risk) + rel_entr(1 - observed, 1 - risk) > allowed

    return 2 * bisect(is_too_far, observed, 1, halvings=40).min(-1)


class Tunings(NamedTuple):
    """The κ that cross-validation picks, on each of some samples."""

    estimates: Array  # its cross-validation error
    risks: Array
    regrets: Array  # how much more risk it has than the best κ


@lru_cache(maxsize=8)
def tunings(model: Distribution, n: int, samples: int, kappas: tuple[float, ...]) -> Tunings:
    """For the first few seeds."""
    drawn = [model.sample(n, seed) for seed in range(samples)]
    X = np.array([points for points, _labels in drawn])
    y = np.array([labels for _points, labels in drawn])
    errors = held_out_errors(SVM(), X, y, np.array(kappas), FOLDS).mean(-1)
    risks = model.risk(SVM().fit_path(X, y, np.array(kappas)[:, None]))
    picked = risks[last_least(errors), np.arange(samples)]
    return Tunings(errors.min(0), picked, picked - risks.min(0))
