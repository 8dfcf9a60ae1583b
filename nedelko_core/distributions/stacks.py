"""Parts of one kind, stacked into arrays, and their exact integrals along a linear rule.

A rule f = w·x + w0 sees a part x = centre + root·z as f = offset + spread·t, where t is one coordinate of z. In the
shapes below, ... are the rules' axes, P counts the parts and K the nodes. Pairs are for class +1, then for class −1.
docs/derivations.md derives every formula.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, NamedTuple, Self

import numpy as np

from ..arrays import Array
from ..losses import Loss
from ..quadrature import join, ratio
from .labellings import Graded
from .standard import Standard

CLASSES = np.array([1, -1])
JUST_POSITIVE = 1e-100  # stands for f = 0 under a constant rule, which predicts +1


class Expansion(NamedTuple):
    """An expected loss with its derivatives in θ = (w, w0)."""

    value: Array  # (...)
    gradient: Array  # (..., d + 1)
    hessian: Array  # (..., d + 1, d + 1)


class Shadow(NamedTuple):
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
    variances: list[Array | float]  # likewise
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
    def expansion(self, w: Array, w0: Array, loss: Loss) -> Expansion:
        """E loss(y·f), with its gradient and its Hessian."""

    @abstractmethod
    def moment_sample(self) -> tuple[Array, Array, Array]:
        """X, y and weights with the same mass, mean and covariance in each class."""

    def transformed(self, origin: Array, matrix: Array) -> Self:
        """The same parts in the coordinates matrix·(x − origin)."""
        return replace(self, centres=(self.centres - origin) @ matrix.T)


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

    def expansion(self, w: Array, w0: Array, loss: Loss) -> Expansion:
        value, slope, curvature = loss.expansion(self.y * self.scores(w, w0))
        points = join(self.centres, [1])
        gradient = (slope * self.y * self.weights) @ points
        hessian = (points.T * (curvature * self.weights)[..., None, :]) @ points
        return Expansion(value @ self.weights, gradient, hessian)

    def moment_sample(self) -> tuple[Array, Array, Array]:
        return self.centres, self.y, self.weights


@dataclass(frozen=True, eq=False)
class SpreadStack(Stack):
    """Parts with a density."""

    standard: Standard
    roots: Array  # (P, d, d)

    @abstractmethod
    def log_densities(self, w: Array, w0: Array) -> Array:
        """The logs of each part's density of f at 0, jointly with each class (..., P, 2)."""

    @abstractmethod
    def slices(self, shadow: Shadow, levels: Sequence[float]) -> Slices:
        """Slices that integrate any function of f that is smooth between `levels`, times any quadratic in x."""

    def landmarks(self, w: Array, w0: Array) -> Array:
        """The values of f (..., C) between which each class's density of f is smooth."""
        shadow = self.shadow(w, w0)
        f = shadow.offset + shadow.spread * self._landmarks(shadow)
        return f.reshape(*f.shape[:-2], -1)

    def shadow(self, w: Array, w0: Array) -> Shadow:
        count, dimensions = self.centres.shape
        offset = w @ self.centres.T + w0[..., None]
        gradient = (w @ self._roots_side_by_side).reshape(*w.shape[:-1], count, dimensions)
        spread, direction = length_and_direction(gradient)
        return Shadow(offset[..., None], spread, direction)

    def expected_loss(self, w: Array, w0: Array, loss: Loss) -> Array:
        slices = self.slices(self.shadow(w, w0), loss.knots)
        return np.vecdot(loss(slices.y * slices.f), slices.mass).sum(-1)

    def expansion(self, w: Array, w0: Array, loss: Loss) -> Expansion:
        slices = self.slices(self.shadow(w, w0), loss.knots)
        value, slope, curvature = loss.expansion(slices.y * slices.f)
        slope = slope * slices.y * slices.mass
        curvature = curvature * slices.mass

        # A slice's mean of (x, 1) is a sum of a few vectors: (centre, 1), and (root·direction, 0) for each direction.
        count = 1 + len(slices.directions)
        vectors = np.zeros((*slope.shape[:-1], count, w.shape[-1] + 1))
        vectors[..., 0, :-1] = self.centres
        vectors[..., 0, -1] = 1
        amounts = np.ones((*slope.shape[:-1], count, slope.shape[-1]))
        for index, (direction, mean) in enumerate(zip(slices.directions, slices.means, strict=True), start=1):
            vectors[..., index, :-1] = np.matvec(self.roots, direction)
            amounts[..., index, :] = mean
        gradient = np.vecmat(np.matvec(amounts, slope), vectors).sum(-2)

        # The Hessian is the mean of curvature·(x, 1)(x, 1)ᵀ: that of the slices' means, plus their covariances.
        # These are other_variance·root·rootᵀ, corrected along the directions.
        products = (amounts * curvature[..., None, :]) @ amounts.mT
        for index, variance in enumerate(slices.variances, start=1):
            products[..., index, index] += (curvature * (variance - slices.other_variance)).sum(-1)
        hessian = (vectors.mT @ products @ vectors).sum(-3)
        isotropic = (curvature * slices.other_variance).sum(-1)
        hessian[..., :-1, :-1] += np.einsum("...p,pij->...ij", isotropic, self._root_squares)
        return Expansion(np.vecdot(value, slices.mass).sum(-1), gradient, hessian)

    def transformed(self, origin: Array, matrix: Array) -> Self:
        return replace(super().transformed(origin, matrix), roots=matrix @ self.roots)

    def _landmarks(self, shadow: Shadow) -> Array:
        return np.array(self.standard.landmarks)

    @cached_property
    def _roots_side_by_side(self) -> Array:
        return np.concatenate(self.roots, axis=-1)

    @cached_property
    def _root_squares(self) -> Array:
        return self.roots @ self.roots.mT


@dataclass(frozen=True, eq=False)
class PureStack(SpreadStack):
    """Spread parts, each of one class. A part that is labelled by a coin is two of these."""

    nodes_per_part = 200

    y: Array  # (P,)

    def errors(self, w: Array, w0: Array) -> Array:
        offset, spread, _direction = self.shadow(w, w0)
        depth = ratio(np.where(offset == 0, JUST_POSITIVE, offset), spread)[..., 0]
        return self.standard.cdf(-self.y * depth) @ by_class(self.y, self.weights)

    def log_densities(self, w: Array, w0: Array) -> Array:
        offset, spread, _direction = self.shadow(w, w0)
        with np.errstate(divide="ignore"):
            log_weights = np.log(by_class(self.y, self.weights))
        return log_weights + self.standard.log_density_along(-offset / spread) - np.log(spread)

    def slices(self, shadow: Shadow, levels: Sequence[float]) -> Slices:
        t, weights = self.standard.along(ratio(np.array(levels) - shadow.offset, shadow.spread), tails=True)
        f = shadow.offset + shadow.spread * t
        mass = weights * self.weights[:, None]
        # A constant rule has no direction, so that all of the variance must count as across it.
        across = np.where(shadow.spread > 0, self.standard.variance_across(t), self.standard.variance)
        return Slices(self.y[:, None], f, mass, [shadow.direction], [t], [0.0], across)

    def moment_sample(self) -> tuple[Array, Array, Array]:
        return sigma_points(self.centres, self.roots * self.standard.variance**0.5, self.y, self.weights)


@dataclass(frozen=True, eq=False)
class GradedStack(SpreadStack):
    """Spread parts whose labellings share a profile. Each has its own score: level + slope·(axis·z)."""

    nodes_per_part = 15_000

    labelling: Graded  # any one of them, for its profile
    levels: Array  # (P, 1)
    slopes: Array  # (P, 1)
    axes: Array  # (P, d), of length 1

    def errors(self, w: Array, w0: Array) -> Array:
        # Integrate along the labelling's axis. Across it, the chance that f = a·t + b·s + c < 0 is closed-form.
        offset, spread, direction = self.shadow(w, w0)
        cos, sin, _across = split(direction, self.axes)
        a = spread * cos
        b = spread * sin
        c = np.where(offset == 0, JUST_POSITIVE, offset)
        t, weights = self.standard.along(join(self._knots, self.standard.bends(a, b, c)))
        steepness = -1 / np.maximum(b, 1e-140)
        below = weights * self.standard.cdf_across(t, (a * t + c) * steepness)
        positive, negative = self.labelling.profile(self.levels + self.slopes * t)
        misses = np.vecdot(below, positive) @ self.weights
        false_alarms = np.vecdot(weights - below, negative) @ self.weights
        return np.stack([misses, false_alarms], axis=-1)

    def log_densities(self, w: Array, w0: Array) -> Array:
        offset, spread, direction = self.shadow(w, w0)
        cos, sin, _across = split(self.axes, direction)
        t = -offset / spread
        middle = self.levels + self.slopes * cos * t
        s, weights = self.standard.across(t[..., 0], ratio(np.array(self.labelling.knots) - middle, self.slopes * sin))
        log_factors = np.stack(self.labelling.log_profile(middle + self.slopes * sin * s), axis=-2)
        largest = log_factors.max(-1)
        log_means = largest + np.log(np.matvec(np.exp(log_factors - largest[..., None]), weights))
        return log_means + self.standard.log_density_along(t) + np.log(self.weights[:, None] / spread)

    def slices(self, shadow: Shadow, levels: Sequence[float]) -> Slices:
        # Along w and across it, the labelling's score is a·t + b·s + level.
        direction = np.where(shadow.spread > 0, shadow.direction, self.axes)
        cos, sin, across = split(self.axes, direction)
        a = self.slopes * cos
        b = self.slopes * sin
        cuts = ratio(np.array(levels) - shadow.offset, shadow.spread)
        t, weights = self.standard.along(join(cuts, self._bends(a, b)))
        weights = weights * self.weights[:, None]

        # The mass, the mean and the variance of s in each slice: for class +1, and then for class −1.
        middle = (self.levels + a * t)[..., None]
        s, inner_weights = self.standard.across(t, ratio(np.array(self.labelling.knots) - middle, b[..., None]))
        shares, means, variances = [], [], []
        for factor in self.labelling.profile(middle + b[..., None] * s):
            weighted = inner_weights * factor
            share = np.einsum("...k->...", weighted)
            mean = ratio(np.vecdot(weighted, s), share)
            shares.append(share)
            means.append(mean)
            variances.append(ratio(np.vecdot(weighted * s, s), share) - mean**2)

        y = np.repeat(CLASSES, t.shape[-1])
        t = join(t, t)
        return Slices(
            y,
            shadow.offset + shadow.spread * t,
            join(weights * shares[0], weights * shares[1]),
            [direction, across],
            [t, join(*means)],
            [0.0, join(*variances)],
            self.standard.variance_across(t),
        )

    def moment_sample(self) -> tuple[Array, Array, Array]:
        t, weights = self.standard.along(self._knots, tails=True)
        weights = weights * np.array(self.labelling.profile(self.levels + self.slopes * t))  # (2, P, K)
        share = weights.sum(-1)
        mean = ratio(np.vecdot(weights, t), share)
        along = np.sqrt(ratio(np.vecdot(weights, (t - mean[..., None]) ** 2), share))
        across = np.sqrt(ratio((weights * self.standard.variance_across(t)).sum(-1), share))

        # Within a class, z has the deviation `along` on the labelling's axis, and `across` on all others.
        axes_in_x = np.matvec(self.roots, self.axes)
        centres = self.centres + mean[..., None] * axes_in_x
        roots = across[..., None, None] * self.roots
        roots += (along - across)[..., None, None] * axes_in_x[:, :, None] * self.axes[:, None, :]
        y = np.repeat(CLASSES, len(self.weights))
        return sigma_points(np.concatenate(centres), np.concatenate(roots), y, (share * self.weights).ravel())

    def _landmarks(self, shadow: Shadow) -> Array:
        cos, sin, _across = split(self.axes, shadow.direction)
        bends = self._bends(self.slopes * cos, self.slopes * sin)
        return join(self.standard.landmarks, np.clip(bends, -self.standard.reach, self.standard.reach))

    def _bends(self, a: Array, b: Array) -> Array:
        """The t at which a slice's shares of the classes bend, if the score is a·t + b·s + level."""
        blurred_corners = (self.standard.bends(a, b, self.levels - corner) for corner in self.labelling.corners)
        return join(ratio(np.array(self.labelling.knots) - self.levels, a), *blurred_corners)

    @cached_property
    def _knots(self) -> Array:
        """The labelling's knots along its own axis (P, C)."""
        return ratio(np.array(self.labelling.knots) - self.levels, self.slopes)


def by_class(y: Array, weights: Array) -> Array:
    """(P, 2): each weight in its own class's column."""
    return (y[:, None] == CLASSES) * weights[:, None]


def length_and_direction(vectors: Array) -> tuple[Array, Array]:
    """The lengths (..., 1) of vectors (..., d), and the vectors divided by them; 0 stays 0."""
    length = np.hypot.reduce(vectors, axis=-1, keepdims=True, initial=0)
    return length, vectors / np.where(length > 0, length, 1)


def split(vector: Array, axis: Array) -> tuple[Array, Array, Array]:
    """Write a unit vector as cos·axis + sin·across, with sin ≥ 0. Both numbers have a last axis of length 1."""
    cos = np.vecdot(vector, axis)[..., None]
    sin, across = length_and_direction(vector - cos * axis)
    return cos, sin, across


def sigma_points(means: Array, roots: Array, y: Array, weights: Array) -> tuple[Array, Array, Array]:
    """For each of P clouds, 2d equally heavy points that have its mean and its covariance root·rootᵀ."""
    dimensions = means.shape[-1]
    arms = np.sqrt(dimensions) * roots.mT
    X = means[:, None] + np.concatenate([arms, -arms], axis=1)
    count = 2 * dimensions
    return X.reshape(-1, dimensions), np.repeat(y, count), np.repeat(weights / count, count)
