"""Mean risks for the lessons, simulated while the student reads: a rough picture at once, and then the full one."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import ArrayLike

from nedelko_core.arrays import Array
from nedelko_core.distributions import Distribution
from nedelko_core.figures import layers
from nedelko_core.figures.plot import Trace
from nedelko_core.figures.theme import GREY
from nedelko_core.methods import Method
from nedelko_core.methods.batching import shared_samples
from nedelko_core.pacing import checkpoint
from nedelko_core.studies.estimate import Estimate
from nedelko_core.text import fixed
from nedelko_core.words import _, composed, counted

from ..ui import legend
from ..ui.screen import Card, Key
from .primer import MEAN_RISK

FIRST_SHARE = 16  # the first picture has one in so many of the samples
LATER_ROUND = 5  # times as many as the first
DOUBT = 0.002  # the chance that luck alone makes a difference look clear: about three standard errors
CACHE_BYTES = 8_000_000
ENTRY_BYTES = 2000  # for a trial itself, beside its risks

INTERVAL = Key("shade", GREY, _("95% interval of a mean"))


@dataclass(frozen=True)
class Trial:
    """Methods to be fitted to the same samples of one model. It is a `Computation`, whose result is an `Outcome`.

    Trials with equal `repeats` share their random numbers: a larger N adds points to each sample, and a larger d adds
    features. So a curve through them is much smoother than its points are exact.
    """

    model: Distribution
    methods: tuple[Method, ...]
    n: int
    repeats: int

    def rough(self) -> "Outcome":
        return Outcome(self, _round(self, 0, self.repeats // FIRST_SHARE))

    def final(self) -> "Outcome":
        first = self.repeats // FIRST_SHARE
        ends = [0, *range(first, self.repeats, LATER_ROUND * first), self.repeats]
        return Outcome(self, np.hstack([_round(self, start, end) for start, end in pairwise(ends)]))


@dataclass(frozen=True, eq=False)
class Outcome:
    """The risks on some or all of a trial's samples."""

    trial: Trial
    risks: Array  # (methods, samples)

    @property
    def count(self) -> int:
        return self.risks.shape[1]

    @property
    def is_final(self) -> bool:
        return self.count == self.trial.repeats

    def risks_of(self, method: Method) -> Array:
        return self.risks[self.trial.methods.index(method)]

    def mean(self, method: Method) -> Estimate:
        return Estimate.of(self.risks_of(method))

    def lead(self, method: Method, rival: Method) -> Estimate:
        """The rival's mean risk minus the method's."""
        return Estimate.of_difference(self.risks_of(rival), self.risks_of(method))

    def winner(self, among: Sequence[Method]) -> Method | None:
        """The method that is clearly ahead of each of the others, if there is one."""
        best = min(among, key=lambda method: self.mean(method).mean)
        return best if all(is_clear(self.lead(best, rival)) for rival in among if rival != best) else None


@cached(LRUCache(CACHE_BYTES, lambda risks: risks.nbytes + ENTRY_BYTES), lock=Lock())
def _round(trial: Trial, start: int, end: int) -> Array:
    """The risks (methods, samples) on these of the trial's samples."""
    model = trial.model.replace()  # a copy, or the cache would keep the d × d matrices that it works out
    X, y = samples(model, trial.n, end - start, seed=start)
    risks = np.empty((len(trial.methods), end - start), np.float32)
    with shared_samples(X, y):
        for row, method in enumerate(trial.methods):
            checkpoint()
            risks[row] = model.risk(method.fit(X, y))
    return risks


def samples(model: Distribution, n: int, count: int, seed: int = 0) -> tuple[Array, Array]:
    """X (count, n, d) and y (count, n). The points are dealt out like cards, so a larger n keeps the earlier ones."""
    X, y = model.sample(n * count, seed)
    return X.reshape(n, count, -1).swapaxes(0, 1).copy(), y.reshape(n, count).T.copy()


def is_clear(difference: Estimate) -> bool:
    """Whether it is above 0 by more than luck explains."""
    return difference.mean > difference.margin_at(DOUBT)


def is_clearly_above(one: Estimate, other: Estimate) -> bool:
    """For means from different trials. Their shared random numbers only make this more cautious."""
    return one.mean - other.mean > math.hypot(one.margin_at(DOUBT), other.margin_at(DOUBT))


def mean_card(card_id: str, outcome: Outcome, method: Method) -> Card:
    estimate = outcome.mean(method)
    digits = 4 if estimate.stderr < 0.001 else 3
    value = composed("{mean} ± {error}", mean=fixed(estimate.mean, digits), error=fixed(estimate.stderr, digits))
    return Card(card_id, method.label, method.colour, MEAN_RISK(value))


def mean_curve(x: ArrayLike, estimates: Sequence[Estimate], colour: str) -> list[Trace]:
    """A curve within its interval."""
    means = np.array([estimate.mean for estimate in estimates])
    margins = np.array([estimate.margin for estimate in estimates])
    return [layers.ribbon(x, means - margins, means + margins, colour), layers.curve(x, means, colour)]


def count_remark(outcomes: Iterable[Outcome]) -> Key:
    count = min(outcome.count for outcome in outcomes)
    return legend.remark(counted("means of at least {count:,} sample", "means of at least {count:,} samples", count))
