"""Parts of one kind, stacked into arrays, and their exact integrals along a linear rule.

A rule f = w·x + w0 sees a part x = centre + root·z as f = offset + spread·t, where t is one coordinate of z. In the
shapes below, ... are the rules' axes, P counts the parts and K the nodes. Pairs are for class +1, then for class −1.
docs/derivations.md derives every formula.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from ..arrays import Array
from ..lazy import cached_property
from ..losses import Loss
from ..quadrature import ratio
from .standard import ENDLESS, Standard

CLASSES = np.array([1, -1])
JUST_POSITIVE = 1e-100  # added to f, so that a constant rule with f = 0 predicts +1


class Expansion(NamedTuple):
    """An expected loss with its derivatives in θ = (w, w0), or along other directions of θ."""

    value: Array  # (...)
    gradient: Array  # (..., d + 1)
    hessian: Array  # (..., d + 1, d + 1)


class Projected(NamedTuple):
    """How rules see spread parts: f = offset + spread·(direction·z)."""

    offset: Array  # (..., P, 1)
    spread: Array  # (..., P, 1)
    direction: Array  # (..., P, d): of length 1, or 0 for a constant rule


class Slices(NamedTuple):
    """Spread parts cut into slices, on each of which f and y are constant."""

    y: Array  # broadcasts to (..., P, K)
    f: Array  # (..., P, K)
    mass: Array  # (..., P, K)
    directions: list[Array]  # orthonormal in z, each (..., P, d): along w, and perhaps across it toward the labelling
    means: list[Array]  # of z along each direction, each (..., P, K)
    variances: list[Array]  # likewise, but for the first direction, along which z is constant
    other_variance: Array | float  # of z along every other direction


@dataclass(frozen=True, eq=False)
class Stack(ABC):
    """Parts whose integrals are taken together."""

    nodes_per_part: ClassVar[int]  # roughly, in an expected loss

    weights: Array  # (P,)
    centres: Array  # (P, d)

    @abstractmethod
    def errors(self, w: Array, w0: Array) -> Array:
        """P(y = +1, f < 0) and P(y = −1, f ≥ 0) on a new last axis, for a w of length about 1, or 0."""

    @abstractmethod
    def expected_loss(self, w: Array, w0: Array, loss: Loss) -> Array:
        """E loss(y·f)."""

    @abstractmethod
    def expansion(self, w: Array, w0: Array, loss: Loss, basis: Array) -> Expansion:
        """E loss(y·f) for rules (B, d), with its derivatives along the columns of `basis` (B, d + 1, d + 1)."""

    @abstractmethod
    def moment_sample(self) -> tuple[Array, Array, Array]:
        """X, y and weights with the same mass, mean and covariance in each class, as far as those exist."""

    def transformed(self, origin: Array, matrix: Array) -> Self:
        """The same parts in the coordinates matrix·(x − origin)."""
        return replace(self, centres=(self.centres - origin) @ matrix.T)

    def _centres_in(self, basis: Array) -> Array:
        """(B, P, d + 1): how fast f changes at each centre, along each column of the basis."""
        return self.centres @ basis[:, :-1] + basis[:, -1:]


@dataclass(frozen=True, eq=False)
class PointStack(Stack):
    """Point masses, each of one class."""

    nodes_per_part = 1

    y: Array  # (P,)

    def scores(self, w: Array, w0: Array) -> Array:
        """f at each point (..., P), summed as `LinearRule.decision` sums it."""
        return (self.centres @ w[..., None])[..., 0] + w0[..., None]

    def errors(self, w: Array, w0: Array) -> Array:
        wrong = (self.scores(w, w0) >= 0) != (self.y > 0)
        return wrong @ by_class(self.y, self.weights)

    def expected_loss(self, w: Array, w0: Array, loss: Loss) -> Array:
        return loss(self.y * self.scores(w, w0)) @ self.weights

    def expansion(self, w: Array, w0: Array, loss: Loss, basis: Array) -> Expansion:
        value, slope, curvature = loss.expansion(self.y * self.scores(w, w0))
        points = self._centres_in(basis)
        gradient = np.vecmat(slope * self.y * self.weights, points)
        hessian = (points.mT * (curvature * self.weights)[..., None, :]) @ points
        return Expansion(value @ self.weights, gradient, hessian)

    def moment_sample(self) -> tuple[Array, Array, Array]:
        return self.centres, self.y, self.weights


@dataclass(frozen=True, eq=False)
class SpreadStack(Stack):
    """Parts with a density."""

    standard: Standard
    roots: Array  # (P, d, d)

    @classmethod
    def joined(cls, stacks: Sequence[Self]) -> Self:
        """The parts of stacks of one kind, end to end."""
        names = [field.name for field in fields(cls) if isinstance(getattr(stacks[0], field.name), np.ndarray)]
        arrays: dict[str, Any] = {name: np.concatenate([getattr(each, name) for each in stacks]) for name in names}
        return replace(stacks[0], **arrays)

    @property
    def kind(self) -> Hashable:
        return self.standard

    @abstractmethod
    def part_errors(self, offset: Array, gradient: Array) -> Array:
        """Each part's share of `errors` (..., P, 2), where f = offset + gradient·z on it."""

    def errors(self, w: Array, w0: Array) -> Array:
        return np.einsum("...pc->...c", self.part_errors(*self._in_z(w, w0)))

    @abstractmethod
    def log_densities(self, w: Array, w0: Array) -> Array:
        """The logs of each part's density of f at 0, jointly with each class (..., P, 2)."""

    @abstractmethod
    def slices(self, projected: Projected, knots: Sequence[float]) -> Slices:
        """Slices that integrate any function of the margin that is smooth between `knots`, times any quadratic in x."""

    def densities(self, w: Array, w0: Array) -> Array:
        """All the parts' density of f at 0, jointly with each class (..., 2)."""
        return np.exp(self.log_densities(w, w0)).sum(-2)

    def landmarks(self, w: Array, w0: Array) -> Array:
        """The values of f (..., C) between which each class's density of f is smooth."""
        projected = self.project(w, w0)
        f = projected.offset + projected.spread * self._landmarks(projected)
        return f.reshape(*f.shape[:-2], -1)

    def project(self, w: Array, w0: Array) -> Projected:
        offset, gradient = self._in_z(w, w0)
        return Projected(offset[..., None], *length_and_direction(gradient))

    def expected_loss(self, w: Array, w0: Array, loss: Loss) -> Array:
        slices = self.slices(self.project(w, w0), loss.knots)
        value = np.vecdot(loss(slices.y * slices.f), slices.mass).sum(-1)
        return value if self.standard.df > 2 else np.where(value > ENDLESS**0.5, np.inf, value)

    def expansion(self, w: Array, w0: Array, loss: Loss, basis: Array) -> Expansion:
        slices = self.slices(self.project(w, w0), loss.knots)
        value, slope, curvature = loss.expansion(slices.y * slices.f)
        slope = slope * slices.y * slices.mass
        curvature = curvature * slices.mass

        # A slice's mean of (x, 1) is a sum of a few vectors: (centre, 1), and (root·direction, 0) for each direction.
        roots = self.roots.mT @ basis[:, None, :-1]  # (B, P, d, d + 1): row i is the image of z's axis i
        directions = np.stack(slices.directions, axis=-2)
        arms = directions @ roots
        amounts = np.stack([np.ones_like(slope), *slices.means], axis=-2)
        # Measured from where the curvature is, and not from the centre, the Hessian's terms cannot cancel.
        totals = np.matvec(amounts, np.abs(curvature))
        middle = totals[..., 1:] / np.maximum(totals[..., :1], 1e-300)
        amounts[..., 1:, :] -= middle[..., None]
        origins = self._centres_in(basis) + np.vecmat(middle, arms)
        vectors = np.concatenate([origins[:, :, None], arms], axis=-2)
        gradient = np.vecmat(np.matvec(amounts, slope), vectors).sum(1)

        # The Hessian is the mean of curvature·(x, 1)(x, 1)ᵀ: that of the slices' means, plus their covariances.
        products = (amounts * curvature[..., None, :]) @ amounts.mT
        for index, variance in enumerate(slices.variances, start=2):
            products[..., index, index] += np.vecdot(curvature, variance)
        others = roots - directions.mT @ arms
        other_weight = (curvature * slices.other_variance).sum(-1)[..., None, None]
        hessian = vectors.mT @ products @ vectors + other_weight * (others.mT @ others)
        return Expansion(np.vecdot(value, slices.mass).sum(1), gradient, hessian.sum(1))

    def transformed(self, origin: Array, matrix: Array) -> Self:
        return replace(super().transformed(origin, matrix), roots=matrix @ self.roots)

    def _in_z(self, w: Array, w0: Array) -> tuple[Array, Array]:
        """f = offset + gradient·z on each part, with the shapes (..., P) and (..., P, d)."""
        offset = w @ self.centres.T + w0[..., None]
        gradient = w @ self._roots_side_by_side
        return offset, gradient.reshape(*w.shape[:-1], *self.centres.shape)

    def _landmarks(self, projected: Projected) -> Array:
        return np.array(self.standard.landmarks)

    @cached_property
    def _roots_side_by_side(self) -> Array:
        return np.concatenate(self.roots, axis=-1)


@dataclass(frozen=True, eq=False)
class PureStack(SpreadStack):
    """Spread parts, each of one class. A part that is labelled by a coin is two of these."""

    nodes_per_part = 200

    y: Array  # (P,)

    def part_errors(self, offset: Array, gradient: Array) -> Array:
        spread = np.sqrt(np.einsum("...d,...d->...", gradient, gradient))
        depth = (offset + JUST_POSITIVE) / (spread + JUST_POSITIVE**2)
        return self.standard.cdf(-self.y * depth)[..., None] * by_class(self.y, self.weights)

    def log_densities(self, w: Array, w0: Array) -> Array:
        offset, spread, _direction = self.project(w, w0)
        with np.errstate(divide="ignore"):
            log_weights = np.log(by_class(self.y, self.weights))
        return log_weights + self.standard.log_density_along(-offset / spread) - np.log(spread)

    def slices(self, projected: Projected, knots: Sequence[float]) -> Slices:
        cuts = ratio(self.y[:, None] * knots - projected.offset, projected.spread)
        t, weights = self.standard.along(cuts, tails=True)
        f = projected.offset + projected.spread * t
        mass = weights * self.weights[:, None]
        # A constant rule has no direction, so that all of the variance must count as across it.
        across = np.where(projected.spread > 0, self.standard.variance_across(t), self.standard.variance)
        return Slices(self.y[:, None], f, mass, [projected.direction], [t], [], across)

    def moment_sample(self) -> tuple[Array, Array, Array]:
        return sigma_points(self.centres, self.roots * self.standard.variance**0.5, self.y, self.weights)


def by_class(y: Array, weights: Array) -> Array:
    """(P, 2): each weight in its own class's column."""
    return (y[:, None] == CLASSES) * weights[:, None]


def length_and_direction(vectors: Array) -> tuple[Array, Array]:
    """The lengths (..., 1) of vectors (..., d), and the vectors divided by them; 0 stays 0."""
    length = np.hypot.reduce(vectors, axis=-1, keepdims=True, initial=0)
    return length, vectors / np.where(length > 0, length, 1)


def sigma_points(means: Array, roots: Array, y: Array, weights: Array) -> tuple[Array, Array, Array]:
    """For each of P clouds, 2d equally heavy points that have its mean and its covariance root·rootᵀ."""
    dimensions = means.shape[-1]
    arms = np.sqrt(dimensions) * roots.mT
    X = means[:, None] + np.concatenate([arms, -arms], axis=1)
    count = 2 * dimensions
    return X.reshape(-1, dimensions), np.repeat(y, count), np.repeat(weights / count, count)
