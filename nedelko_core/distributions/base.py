"""A distribution of (x, y), as a weighted sum of parts."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit

from ..arrays import Array, finite
from ..lazy import cached_property
from ..parameters import SEED, Number, Pair, Parametrised, decades, declare, steps
from ..rules import LinearRule, Rule
from ..words import _
from . import bayes, sampling
from .curved import Lattice, OddsRule
from .densities import log_odds
from .integrals import Integrals, line_risks
from .labellings import Coin, Graded, Relabelled
from .multivariate import round_normal
from .part import FAIR_COIN, Part
from .scoring import Scoring
from .shapes import Spread
from .stacks import by_class

# A distribution file may hold any valid noise, so a link must too.
NOISE_WEIGHT = Number(
    _("Noise weight"),
    _("The share of points from a wide round normal: the outliers."),
    steps(0, 0.5, 0.01),
    low=0,
    high=1,
    beyond_stops=True,
)
NOISE_SD = Number(
    _("Noise spread"), _("The standard deviation of the noise."), steps(1, 20, 0.5), low=1e-6, beyond_stops=True
)
BALANCE = Number(
    _("Class balance"), _("The chance of class +1, noise apart."), steps(0.05, 0.95, 0.05), low=1e-6, high=1 - 1e-6
)
FLIP = Number(
    _("Flipped labels"), _("The chance that a point's label is swapped for the other."), steps(0, 0.5, 0.01), 0, 0.5
)
TEST_BALANCE = replace(
    BALANCE,
    label=_("Test balance"),
    help=_("The chance of class +1 in the test distribution, noise apart. Each class keeps its shape."),
    beyond_stops=True,
    optional=True,
)
_SHIFT_HELP = _("How far class +1 has moved in the test distribution. The noise stays.")
TEST_SHIFT = Pair(
    Number(_("Test shift along x₁"), _SHIFT_HELP, steps(-3, 3, 0.1), -1e3, 1e3, beyond_stops=True),
    Number(_("Test shift along x₂"), _SHIFT_HELP, steps(-3, 3, 0.1), -1e3, 1e3, beyond_stops=True),
)
COST = Number(
    _("Cost of a miss"),
    _("How many false alarms are as bad as one missed point of class +1."),
    decades(0.05, 20),
    low=1e-9,
    high=1e9,
)
SIZE = Number("n", "", low=1, high=math.inf, whole=True)


@dataclass(frozen=True, kw_only=True)
class Distribution(Parametrised, Scoring):
    """The joint law of the features x and the label y = ±1. A subclass gives `signal`, and noise is mixed in here.

    The scores of a `LinearRule` are exact, and so are the errors and the AUC of a `QuadraticRule` on normal parts. All
    else, down to anything with a `predict`, is scored on an even lattice; `accuracy` says how well.

    Parameters
    ----------
    noise_weight : float
        The share of the points that come from N(0, noise_sd²·I), and are labelled by a fair coin.
    noise_sd : float
        The noise's standard deviation.
    flip : float
        The chance, up to 1/2, that a label is swapped for the other. Any rule's risk R becomes flip + (1 − 2·flip)·R.
    test_balance : float, optional
        P(y = +1) in `test`, before noise and flips. A signal of one class stays as it is.
    test_shift : pair of floats
        How far the signal's class +1 has moved in `test`, along the first two features.

    Examples
    --------
    >>> import nedelko_core as nk
    >>> class TwoDiscs(nk.Distribution):
    ...     def signal(self):
    ...         return [nk.Part(1, nk.Ellipse((2, 0)), nk.Coin(1)), nk.Part(1, nk.Ellipse((-2, 0)), nk.Coin(0))]
    >>> round(TwoDiscs(noise_weight=0.1).risk(nk.LinearRule([1, 0])), 4)
    0.05
    """

    noise_weight: float = declare(0.0, NOISE_WEIGHT)
    noise_sd: float = declare(5.0, NOISE_SD)
    flip: float = declare(0.0, FLIP)
    test_balance: float | None = declare(None, TEST_BALANCE)
    test_shift: tuple[float, float] = declare((0.0, 0.0), TEST_SHIFT)

    def signal(self) -> Sequence[Part]:
        """The parts other than the noise. Their weights need not sum to 1."""
        raise NotImplementedError

    def noise_labelling(self) -> Coin | Graded:
        """How the noise is labelled."""
        return FAIR_COIN

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        """The parts that have any weight, noise and flips included. The weights sum to 1."""
        return tuple(part.flipped(self.flip) if self.flip else part for part in self._slots if part.weight)

    @property
    def test(self) -> "Distribution":
        """The distribution on which studies and pages score a fit: this one, but for `test_balance` and `test_shift`.

        All else here is about the training distribution.

        Examples
        --------
        >>> import nedelko_core as nk
        >>> model = nk.paper_model(1, test_balance=0.1)
        >>> round(model.test.risk(model.bayes_rule()), 4), round(model.test.bayes_risk(), 4)
        (0.2146, 0.0857)
        """
        # A model that remembered itself would outlast its use, until the next garbage collection.
        return self._other_test if self.has_other_test else self

    @cached_property
    def _other_test(self) -> "Distribution":
        signal = self._signal_slots
        if self.test_balance is not None and self._signal_shares.all():
            gains = np.array([self.test_balance, 1 - self.test_balance]) / self._signal_shares
            signal = tuple(part.reweighted(tuple(gains.tolist())) for part in signal)
        if any(self.test_shift):
            shift = np.append(self.test_shift, np.zeros(self.dimensions))[: self.dimensions]
            signal = tuple(half for part in signal for half in part.parted(shift))
        return _Derived(signal + self._noise_slots, flip=self.flip)

    @property
    def has_other_test(self) -> bool:
        """Whether `test` is another distribution."""
        return self.test_balance is not None or any(self.test_shift)

    @property
    def signal_balance(self) -> float:
        """P(y = +1) before noise and flips."""
        return float(self._signal_shares[0])

    @property
    def least_df(self) -> float:
        """ν of the part with the heaviest tails, or ∞. Only moments of a lower order exist."""
        return min((part.shape.standard.df for part in self.parts if isinstance(part.shape, Spread)), default=math.inf)

    @cached_property
    def dimensions(self) -> int:
        """d, the number of features."""
        return self._slots[0].shape.dimensions

    def reweighted(self, cost: float) -> "Distribution":
        """The distribution in which class +1 has `cost` times the mass, scaled to a total of 1.

        A rule's risk there is in proportion to its expected cost here, and a fit there is a fit with class weights.
        """
        cost = COST.check("cost", cost)
        if cost == 1:
            return self
        total = float(self.class_shares() @ [cost, 1])
        return _Derived(tuple(part.reweighted((cost / total, 1 / total)) for part in self.parts))

    # Points and densities

    def sample(self, n: int, seed: int | Sequence[int] = 0) -> tuple[Array, Array]:
        """n independent draws: X (n, d) and y (n,).

        With one seed, a larger n only adds points, and a small change of a parameter only nudges them.
        """
        n = SIZE.check("n", n)
        words = seed if isinstance(seed, tuple | list) else [seed]
        return sampling.draw(self._slots, n, [SEED.check("seed", word) for word in words], self.flip)

    def densities(self, X: ArrayLike) -> Array:
        """p(x, +1) and p(x, −1) at X (..., d), on a new first axis. Point masses have no density."""
        X = self._points(X)
        total = np.zeros((2, *X.shape[:-1]))
        for part in self.parts:
            total += part.weight * part.densities(X)
        return total

    def posterior(self, X: ArrayLike) -> Array:
        """g(x) = P(y = +1 | x) at X (..., d); NaN where no point can fall."""
        return expit(self.log_odds(X))

    def log_odds(self, X: ArrayLike) -> Array:
        """ln(g/(1 − g)) at X (..., d), even where both densities underflow; NaN where no point can fall."""
        return log_odds(self.parts, self._points(X))

    def decisive_log_odds(self, X: ArrayLike, cost: float = 1) -> Array:
        """A function whose level 0 is the Bayes boundary, for drawing that. It can be ±∞, or NaN where all rules tie.

        It is the log-odds without the parts that a fair coin labels, which would drown the sign far from the rest.
        """
        informative = [part for part in self.reweighted(cost).parts if part.informative]
        return log_odds(informative, self._points(X))

    # Moments

    def class_means(self) -> Array:
        """(2, d): the mean of class +1, then of class −1. It is 0 for a class that never occurs, and NaN if ν = 1."""
        if self.least_df <= 1:
            return np.full((2, self.dimensions), np.nan)
        X, y, weights = self.moment_sample()
        masses = by_class(y, weights).T
        return masses @ X / np.maximum(masses.sum(-1, keepdims=True), 1e-300)

    def moment_sample(self) -> tuple[Array, Array, Array]:
        """X, y and weights with exactly the distribution's share, mean and covariance in each class.

        Where `least_df` is too low for one of those to exist, the bulk's place or size stands in.
        """
        return self.integrals.moment_sample

    def lattice(self, count: int) -> tuple[Array, Array, Array]:
        """X, y and weights: `count` evenly spread places a part, each once for either class that it can have."""
        lattice = Lattice.of(self.parts, count)
        return lattice.X[lattice.places], lattice.y, lattice.weights

    # The best of all rules

    def bayes_rule(self, cost: float = 1) -> LinearRule | None:
        """The rule with the least expected cost, if it is known to be linear. `odds_rule` gives it in any case."""
        return self.reweighted(cost)._bayes.rule

    def odds_rule(self, cost: float = 1) -> Rule:
        """The rule with f = ln(cost·g/(1 − g)). None is better in cost or in AUC, or at cost 1 in log-loss."""
        return OddsRule(self.parts, COST.check("cost", cost))

    def bayes_risk(self) -> float:
        """The least risk of any rule."""
        return self._bayes.risk

    def bayes_cost(self, cost: float) -> float:
        """The least expected cost of any rule, when a missed +1 costs `cost` false alarms."""
        return self.reweighted(cost).bayes_risk() * float(self.class_shares() @ [cost, 1])

    def bayes_accuracy(self, cost: float = 1) -> float:
        """How far `bayes_cost` may be off, or at cost 1 `bayes_risk`."""
        return self.reweighted(cost)._bayes.accuracy * max(1, cost)

    def _points(self, X: ArrayLike) -> Array:
        return self._checked("X", finite("X", X))

    @cached_property
    def _slots(self) -> tuple[Part, ...]:
        """All parts before any flips, even those of no weight, so that each keeps its random stream."""
        return self._signal_slots + self._noise_slots

    @cached_property
    def _signal_slots(self) -> tuple[Part, ...]:
        signal = self.signal()
        share = (1 - self.noise_weight) / sum(part.weight for part in signal)
        return tuple(Part(part.weight * share, part.shape, part.labelling) for part in signal)

    @cached_property
    def _noise_slots(self) -> tuple[Part, ...]:
        if not self.noise_weight:
            return ()
        shape = round_normal(self._signal_slots[0].shape.dimensions, self.noise_sd)
        return (Part(self.noise_weight, shape, self.noise_labelling()),)

    @cached_property
    def _signal_shares(self) -> Array:
        masses = Integrals.of([part for part in self.signal() if part.weight]).class_shares()
        return masses / masses.sum()

    @cached_property
    def _bayes(self) -> bayes.Bayes:
        return bayes.Bayes(self.parts, self.integrals)


@dataclass(frozen=True)
class _Derived(Distribution):
    """Parts whose total mass is 1 already, though their weights need not sum to that."""

    slots: tuple[Part, ...]

    def signal(self) -> Sequence[Part]:
        return self.slots

    @cached_property
    def _signal_slots(self) -> tuple[Part, ...]:
        return self.slots

    def sample(self, n: int, seed: int | Sequence[int] = 0) -> tuple[Array, Array]:
        if any(isinstance(part.labelling, Relabelled) for part in self.slots):
            raise ValueError(_("a reweighted posterior cannot be sampled: weight the rows of a sample instead"))
        return super().sample(n, seed)


def find_bayes_risks(models: Iterable[Distribution]) -> None:
    """Work out together the linear Bayes risks of models with equally many features, which each then remembers."""
    unknown = [model._bayes for model in models if "risk" not in vars(model._bayes)]
    lines = {best: best.rule for best in unknown if best.rule}
    if len(lines) > 1:
        rules = LinearRule.stack(list(lines.values())).reshape(-1, 1)
        for best, (risk,) in zip(lines, line_risks([best.integrals for best in lines], rules.w, rules.w0), strict=True):
            vars(best)["risk"] = float(risk)  # where `cached_property` keeps it
