"""How a part of a distribution is labelled. Each gives the two classes' factors on its shape's density."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np
from scipy.special import ndtr

from ..arrays import Array
from ..losses import SIGMOID_KNOTS, Loss
from ..parameters import Number, Pair, Parametrised, declare, steps
from ..quadrature import bisect
from ..rules import LinearRule
from .shapes import Normal, ratio

CHANCE = Number("Chance of class +1", "1 or 0 for one class, 0.5 for a fair coin.", steps(0, 1, 0.05), low=0, high=1)
SLOPES = Pair(*(Number(f"Posterior {w}", "g = σ(w₁x₁ + w₂x₂ + w₀).", steps(-5, 5, 0.1)) for w in ("w₁", "w₂")))


@dataclass(frozen=True)
class Coin(Parametrised):
    """Class +1 with the same chance everywhere: Coin(1) and Coin(0) are the two classes."""

    chance: float = declare(0.5, CHANCE)

    def factors(self, X: Array) -> tuple[Array, Array]:
        return np.full(X.shape[:-1], self.chance), np.full(X.shape[:-1], 1 - self.chance)

    def label(self, X: Array, uniform: Array) -> tuple[Array, Array]:
        return X, uniform < self.chance


@dataclass(frozen=True)
class Graded(Parametrised):
    """A labelling that depends on x through t = w·x + w0 alone."""

    corners: ClassVar[tuple[float, ...]]  # the values of t at which the factors have a kink or their steepest rise

    w: tuple[float, float] = declare((1.0, 0.0), SLOPES)
    w0: float = declare(0.0, Number("Posterior w₀", SLOPES.first.help, steps(-5, 5, 0.1)))

    @property
    def knots(self) -> tuple[float, ...]:
        """The values of t at which the factors bend."""
        raise NotImplementedError

    @property
    def bayes_rule(self) -> LinearRule:
        raise NotImplementedError

    def profile(self, t: Array) -> tuple[Array, Array]:
        raise NotImplementedError

    def factors(self, X: Array) -> tuple[Array, Array]:
        return self.profile(X @ self.w + self.w0)

    def label(self, X: Array, uniform: Array) -> tuple[Array, Array]:
        """Turn draws from the shape, and uniform ones, into points and whether each is of class +1."""
        return X, uniform < self.factors(X)[0]


@dataclass(frozen=True)
class Posterior(Graded):
    """Class +1 with the chance g = σ(w·x + w0)."""

    knots = SIGMOID_KNOTS
    corners = (0,)

    @property
    def bayes_rule(self) -> LinearRule:
        return LinearRule(self.w, self.w0)

    def profile(self, t: Array) -> tuple[Array, Array]:
        chance = 1 / (1 + np.exp(np.minimum(-t, 700)))  # twice as fast as scipy's expit
        return chance, 1 - chance


@dataclass(frozen=True, kw_only=True)
class Tilt(Graded):
    """The paper's form (1) on a standard normal: the factors A·exp(−loss(y·w·x)), with w0 = 0."""

    corners = (-1, 0, 1)

    loss: Loss
    balance: float = 0.5

    @property
    def knots(self) -> tuple[float, ...]:
        # exp(−loss) falls off along t, so a steep w needs cuts out there too.
        return tuple(sorted({*self.loss.knots, -15, -8, -3.5, 3.5, 8, 15}))

    @cached_property
    def _slope(self) -> float:
        return float(np.hypot(*self.w))

    @cached_property
    def normaliser(self) -> float:
        """1/(2A): the mean of exp(−loss(w·x)) over the standard normal."""
        t, weights = Normal().along(ratio(np.array(self.knots), np.array(self._slope)), tails=True)
        return float(weights @ np.exp(-self.loss(self._slope * t)))

    @cached_property
    def bayes_rule(self) -> LinearRule:
        def positive_wins(t: Array) -> Array:
            return self.balance * np.exp(self.loss(-t) - self.loss(t)) > 1 - self.balance

        return LinearRule(self.w, 0 if self.balance == 0.5 else -bisect(positive_wins, -50, 50))

    def profile(self, t: Array) -> tuple[Array, Array]:
        positive, negative = self.balance / self.normaliser, (1 - self.balance) / self.normaliser
        return positive * np.exp(-self.loss(t)), negative * np.exp(-self.loss(-t))

    @cached_property
    def _quantiles(self) -> tuple[Array, Array]:
        edges = np.linspace(-Normal.reach, Normal.reach, 8193)
        middles = (edges[1:] + edges[:-1]) / 2
        mass = np.cumsum(np.exp(-self.loss(self._slope * middles) - middles**2 / 2))
        return np.append(0, mass / mass[-1]), edges

    def label(self, X: Array, uniform: Array) -> tuple[Array, Array]:
        """Draw the class, then slide each point along w to the same quantile of that class."""
        direction = np.array(self.w) / self._slope if self._slope else np.array([1.0, 0.0])
        y, t = np.where(uniform < self.balance, 1, -1), X @ direction
        return X + (y * np.interp(ndtr(y * t), *self._quantiles) - t)[..., None] * direction, y > 0
