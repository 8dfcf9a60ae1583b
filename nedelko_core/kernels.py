"""Kernel functions, and the rules that are linear in their features."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, read_only
from .pacing import paced_slices
from .rules import LinearRule, Rule, RuleArray, checked_points

FEATURES_AT_ONCE = 2**17  # numbers in one block of features: they stay in the processor's cache


@dataclass(frozen=True)
class KernelFunction:
    """K(x, x′) = exp(−γ‖x − x′‖²) for the kind "rbf", and (γ·x·x′ + 1)^degree for "poly"."""

    kind: str
    degree: int
    gamma: float

    def __call__(self, X: Array, points: Array) -> Array:
        """(N, M), for X (N, d) and points (M, d)."""
        from scipy.spatial.distance import cdist

        if self.kind == "poly":
            return (self.gamma * X @ points.T + 1) ** self.degree
        exponents = cdist(X, points, "sqeuclidean")
        exponents *= -self.gamma
        return np.exp(exponents, out=exponents)

    def diagonal(self, X: Array) -> Array:
        """K(x, x) for each row."""
        return (self.gamma * np.vecdot(X, X) + 1) ** self.degree if self.kind == "poly" else np.ones(len(X))


@dataclass(frozen=True)
class Monomials:
    """The polynomial kernel's own features: all products of up to `degree` coordinates, but for the constant."""

    kernel: KernelFunction
    dimensions: int

    def __call__(self, X: Array) -> Array:
        # Expanding (γ·x·x′ + 1)^degree gives each product a multinomial coefficient, which x and x′ share.
        factors = np.vstack([np.ones(len(X)), math.sqrt(self.kernel.gamma) * X.T])
        products = list(combinations_with_replacement(range(len(factors)), self.kernel.degree))[1:]
        repeats = [math.prod(map(math.factorial, Counter(product).values())) for product in products]
        features = np.sqrt(math.factorial(self.kernel.degree) / np.array(repeats))[:, None]
        for chosen in np.transpose(products):
            features = features * factors[chosen]
        return features.T


@dataclass(frozen=True, eq=False)
class Similarities:
    """The features K(x, point), one for each of some points (M, d)."""

    kernel: KernelFunction
    points: Array

    def __post_init__(self) -> None:
        object.__setattr__(self, "points", read_only(np.array(self.points, dtype=float)))

    def __call__(self, X: Array) -> Array:
        return self.kernel(X, self.points)

    def __reduce__(self) -> tuple[type, tuple]:
        return Similarities, (self.kernel, self.points)  # through the constructor, which locks the copy

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Similarities):
            return False
        return self.kernel == other.kernel and np.array_equal(self.points, other.points)

    @property
    def dimensions(self) -> int:
        return self.points.shape[1]


@dataclass(frozen=True, eq=False)
class KernelRule(Rule):
    """The rule with f(x) = w·features(x) + w0. A batch of them shares its features."""

    features: Monomials | Similarities
    linear: LinearRule

    @classmethod
    def stack(cls, rules: Sequence["KernelRule"]) -> Rule:
        if all(rule.features == rules[0].features for rule in rules):
            return cls(rules[0].features, LinearRule.stack([rule.linear for rule in rules]))
        return RuleArray.of(rules)

    @property
    def status(self) -> Any:
        return self.linear.status

    @property
    def w0(self) -> Any:
        return self.linear.w0

    def __getitem__(self, index: Any) -> "KernelRule":
        return KernelRule(self.features, self.linear[index])

    def reshape(self, *shape: int) -> "KernelRule":
        return KernelRule(self.features, self.linear.reshape(*shape))

    def decision(self, X: ArrayLike) -> Array:
        X = checked_points(X, self.features.dimensions)
        if X.ndim == 1:
            return self.decision(X[None])[..., 0]
        count = self.linear.w.shape[-1]
        blocks = []
        for rows in paced_slices(max(X.shape[-2], 1), FEATURES_AT_ONCE // (count * math.prod(X.shape[:-2]))):
            block = X[..., rows, :]
            features = self.features(block.reshape(-1, X.shape[-1]))
            blocks.append(self.linear.decision(features.reshape(*block.shape[:-1], count)))
        return np.concatenate(blocks, axis=-1)
