"""A distribution of (x, y) on the plane, as a weighted sum of parts."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, finite
from ..losses import LogLoss, Loss
from ..parameters import SEED, Number, Parametrised, declare, steps
from ..quadrature import join
from ..rules import LinearRule
from . import bayes
from .labellings import Coin, Graded
from .part import Part
from .shapes import Normal, Point

# A distribution file may hold any valid noise, so a link must too.
NOISE_WEIGHT = Number(
    "Noise weight",
    "The share of points from a wide round normal: the outliers.",
    steps(0, 0.5, 0.01),
    0,
    1,
    beyond_stops=True,
)
NOISE_SD = Number(
    "Noise spread", "The standard deviation of the noise.", steps(1, 20, 0.5), low=1e-6, beyond_stops=True
)
BALANCE = Number("Class balance", "The chance of class +1, noise apart.", steps(0.05, 0.95, 0.05), 1e-6, 1 - 1e-6)
SIZE = Number("n", "", low=1, high=math.inf, whole=True)
RULES_AT_ONCE = 1024  # keeps the quadrature's arrays in the processor's cache


@dataclass(frozen=True, kw_only=True)
class Distribution(Parametrised):
    """A subclass gives `signal`. Noise is mixed in here."""

    noise_weight: float = declare(0.0, NOISE_WEIGHT)
    noise_sd: float = declare(5.0, NOISE_SD)

    def signal(self) -> Sequence[Part]:
        """The parts other than the noise. Their weights need not sum to 1."""
        raise NotImplementedError

    def noise_labelling(self) -> Coin | Graded:
        return Coin(0.5)

    @cached_property
    def _slots(self) -> tuple[Part, ...]:
        """Every part, even one of no weight, so that each keeps its own random stream."""
        signal = self.signal()
        share = (1 - self.noise_weight) / sum(part.weight for part in signal)
        noise = Part(self.noise_weight, Normal(axes=(self.noise_sd, self.noise_sd)), self.noise_labelling())
        return (*(Part(part.weight * share, part.shape, part.labelling) for part in signal), noise)

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        """The parts that have any weight, noise included. The weights sum to 1."""
        return tuple(part for part in self._slots if part.weight)

    def sample(self, n: int, seed: int | Sequence[int] = 0) -> tuple[Array, Array]:
        """n independent draws: X (n, 2) and y = ±1.

        With one seed, a larger n only adds points, and a small change of a parameter only nudges them.
        """
        n = SIZE.check("n", n)
        key = [SEED.check("seed", word) for word in (seed if isinstance(seed, tuple | list) else [seed])]

        def stream(number: int) -> np.random.Generator:
            return np.random.default_rng(np.random.SeedSequence(key, spawn_key=(number,)))

        normal, uniform = stream(0).standard_normal((n, 2)), stream(1).random(n)
        # Each part claims its share of the points from the parts before it, and leaves the others as they were.
        source, earlier = np.zeros(n, dtype=np.int16), 0.0
        for index, part in enumerate(self._slots):
            if part.weight:
                claimed = stream(2 + index).random(n) * (earlier + part.weight) < part.weight if earlier else ...
                source[claimed], earlier = index, earlier + part.weight
        X, positive = np.empty((n, 2)), np.empty(n, dtype=bool)
        for index, part in enumerate(self._slots):
            if len(rows := np.flatnonzero(source == index)):
                points, positive[rows] = part.draw(normal.take(rows, 0), uniform.take(rows))
                X[rows, 0], X[rows, 1] = points.T
        return X, 2 * positive - 1

    def densities(self, X: ArrayLike) -> Array:
        """p(x, +1) and p(x, −1) at X (..., 2), on a new first axis. Point masses have no density."""
        X = _in_plane("X", finite("X", X))
        return np.sum([part.weight * part.densities(X) for part in self.parts], axis=0)

    def posterior(self, X: ArrayLike) -> Array:
        """g(x) = P(y = +1 | x); NaN where no point can fall."""
        densities, masses = self.densities(X), bayes.point_masses(self.parts, finite("X", X))
        positive, negative = np.where(masses.any(0), masses, densities)
        with np.errstate(invalid="ignore"):
            return positive / (positive + negative)

    def class_shares(self) -> Array:
        """P(y = +1) and P(y = −1)."""
        return np.diag(self.class_errors(LinearRule(np.zeros((2, 2)), [-1, 1])))

    def class_means(self) -> Array:
        """(2, 2): the mean of class +1, then of class −1."""
        X, y, weights = self.nodes(LinearRule([1, 0]), ())
        by_class = weights * (y == [[1], [-1]])
        return by_class @ X / np.maximum(by_class.sum(-1, keepdims=True), 1e-300)

    def class_errors(self, rule: LinearRule) -> Array:
        """P(y = +1 and the rule errs) and P(y = −1 and the rule errs), on a new last axis."""
        w, w0 = _in_plane("w", rule.w).reshape(-1, 2), np.ravel(rule.w0)
        # A power of two rescales without round-off, so a point on the line stays on it.
        unit = np.ldexp(1.0, -np.frexp(np.abs(np.column_stack([w, w0 * 1e-100])).max(-1))[1])
        w, w0 = w * unit[:, None], w0 * unit
        errors = np.zeros(w.shape)
        for start in range(0, len(w), RULES_AT_ONCE):
            rows = slice(start, start + RULES_AT_ONCE)
            for part in self.parts:
                errors[rows] += part.weight * part.class_errors(w[rows], w0[rows])
        return errors.reshape(rule.w.shape)

    def risk(self, rule: LinearRule) -> Any:
        """The probability that the rule errs, exactly; an array for a batch of rules."""
        if not isinstance(rule, LinearRule):
            raise ValueError(f"rule must be a LinearRule, not {type(rule).__name__}")
        risk = np.clip(self.class_errors(rule) @ np.ones(2), 0, 1)
        return risk if risk.ndim else float(risk)

    def expected_loss(self, rule: LinearRule, loss: Loss) -> Any:
        X, y, weights = self.nodes(rule, loss.knots)
        return np.vecdot(loss(rule.margins(X, y)), weights)

    def log_loss_risk(self, rule: LinearRule) -> Any:
        """−E ln P̃(y | x), for the estimate P̃(+1 | x) = σ(f(x))."""
        return self.expected_loss(rule, LogLoss())

    def nodes(self, rule: LinearRule, levels: Sequence[float]) -> tuple[Array, Array, Array]:
        """A weighted sample for each rule that stands in for the distribution: see `Part.nodes`."""
        _in_plane("w", rule.w)
        X, y, weights = zip(*(part.nodes(rule, levels) for part in self.parts), strict=True)
        weighted = (part.weight * piece for part, piece in zip(self.parts, weights, strict=True))
        return np.concatenate(X, axis=-2), join(*y), join(*weighted)

    def lattice(self, count: int) -> tuple[Array, Array, Array]:
        """A fixed weighted sample with `count` places a part, each once for either class that it can have."""
        X = [part.shape.lattice(count) for part in self.parts]
        shares = [p.weight / len(x) * np.array(p.labelling.factors(x)) for p, x in zip(self.parts, X, strict=True)]
        weights = np.concatenate(shares, axis=1)
        classes, places = np.nonzero(weights)
        return np.concatenate(X)[places], 1 - 2 * classes, weights[classes, places]

    def curved_risk(self, rule: Any) -> Any:
        """The risk of anything with a `predict`, on a lattice: within about 0.001, where `risk` is exact."""
        X, y, weights = self._lattice
        return (rule.predict(X) != y) @ weights

    @cached_property
    def _lattice(self) -> tuple[Array, Array, Array]:
        return self.lattice(17711 if len(self.parts) < 3 else 6765)

    @property
    def discrete(self) -> bool:
        return all(isinstance(part.shape, Point) for part in self.parts)

    def outline(self) -> tuple[Array, Array, Array] | None:
        """The edges of the classes as a weighted sample, if every part is bounded and of one class."""
        edges, labels = [], []
        for part in self.parts:
            if not part.shape.bounded or part.labelling not in (Coin(0), Coin(1)):
                return None
            edges.append(part.shape.outline(20_000))
            labels.append(np.full(len(edges[-1]), 1 if part.labelling == Coin(1) else -1))
        y = np.concatenate(labels)
        return np.concatenate(edges), y, np.full(len(y), 1 / len(y))

    def bayes_rule(self) -> LinearRule | None:
        """The best rule of all, if it is known to be linear."""
        return self._bayes_rule

    def bayes_risk(self) -> float:
        """The least risk of any rule: exact where the Bayes rule is linear, and otherwise within 1e-4."""
        return self._bayes_risk

    @cached_property
    def _bayes_rule(self) -> LinearRule | None:
        return bayes.linear_bayes_rule(self.parts, self.risk)

    @cached_property
    def _bayes_risk(self) -> float:
        return self.risk(self._bayes_rule) if self._bayes_rule else bayes.bayes_risk(self.parts)


def _in_plane(name: str, array: Array) -> Array:
    if array.shape[-1:] != (2,):
        raise ValueError(f"a distribution has 2 features, but {name} has the shape {array.shape}")
    return array
