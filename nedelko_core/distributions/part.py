"""One part of a distribution, a shape with a labelling, and its exact integrals."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..parameters import Number, Parametrised, declare, steps
from ..quadrature import join
from ..rules import LinearRule
from .labellings import Coin, Graded
from .shapes import Normal, Point, Spread, ratio

WEIGHT = Number("Weight", "The part's share of the mixture. Weights are scaled to sum to 1.", steps(0, 1, 0.01), low=0)


@dataclass(frozen=True)
class Part(Parametrised):
    weight: float = declare(1.0, WEIGHT)
    shape: Spread | Point = Normal()  # noqa: RUF009 (frozen)
    labelling: Coin | Graded = Coin()  # noqa: RUF009

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.shape, Spread | Point):
            raise ValueError(f"shape must be a Normal, an Ellipse or a Point, not {self.shape!r}")
        if not isinstance(self.labelling, Coin | Graded):
            raise ValueError(f"labelling must be a Coin or a Posterior, not {self.labelling!r}")

    @property
    def informative(self) -> bool:
        """A fair coin costs every rule the same, so it cannot move the Bayes rule."""
        return self.labelling != Coin(0.5)

    def draw(self, normal: Array, uniform: Array) -> tuple[Array, Array]:
        """Turn standard normal (n, 2) and uniform (n,) draws into points, and whether each is of class +1."""
        if isinstance(self.shape, Point):
            return self.labelling.label(np.broadcast_to(self.shape.centre, normal.shape), uniform)
        return self.labelling.label(self.shape.place(self.shape.from_normal(normal)), uniform)

    def densities(self, X: Array) -> Array:
        """p(x, +1) and p(x, −1) on a new first axis. A point has no density."""
        if isinstance(self.shape, Point):
            return np.zeros((2, *X.shape[:-1]))
        return self.shape.density(X) * np.array(self.labelling.factors(X))

    def class_errors(self, w: Array, w0: Array) -> Array:
        """P(y = +1, f < 0) and P(y = −1, f ≥ 0) on a new last axis, for w (..., 2) of length about 1, or 0."""
        shape, labelling = self.shape, self.labelling
        offset = w @ shape.centre + w0
        if isinstance(shape, Point):
            return np.stack([offset < 0, offset >= 0], -1) * labelling.factors(np.array(shape.centre))
        offset = np.where(offset == 0, 1e-100, offset)  # f = 0 everywhere predicts +1
        u = w @ shape.root
        if isinstance(labelling, Coin):
            depth = ratio(offset, np.hypot(u[..., 0], u[..., 1]))
            return np.stack([labelling.chance * shape.cdf(-depth), (1 - labelling.chance) * shape.cdf(depth)], -1)

        # Integrate along the labelling's direction; across it, the chance of f < 0 is closed-form.
        slope, direction, level = _in_frame(shape, np.array(labelling.w), np.array(labelling.w0))
        a, b, c = (u @ direction)[..., None], np.abs(u @ _turned(direction))[..., None], offset[..., None]
        t, weights = shape.along(join(ratio(np.array(labelling.knots) - level, slope), shape.bends(a, b, c)))
        steepness = -1 / np.maximum(b, 1e-140)
        below = weights * shape.cdf_across(t, (a * t + c) * steepness)
        positive, negative = labelling.profile(slope * t + level)
        return np.stack([np.vecdot(below, positive), np.vecdot(weights - below, negative)], -1)

    def nodes(self, rule: LinearRule, levels: Sequence[float]) -> tuple[Array, Array, Array]:
        """A weighted sample for each rule that stands in for the part: X (..., K, 2), y (K,), weights (..., K).

        It integrates any function of f that is smooth between `levels`, times any quadratic in x.
        """
        shape, labelling = self.shape, self.labelling
        if isinstance(shape, Point):
            weights = np.broadcast_to(labelling.factors(np.array(shape.centre)), (*np.shape(rule.w0), 2))
            return np.broadcast_to(shape.centre, (*weights.shape, 2)), np.array([1, -1]), weights
        slope, direction, level = _in_frame(shape, rule.w, np.asarray(rule.w0))
        cuts = ratio(np.array(levels) - level, slope)
        if isinstance(labelling, Coin):
            t, weights = shape.along(cuts, tails=True)
            chances = {1: labelling.chance, -1: 1 - labelling.chance}
            slices = {y: (weights * p, 0, shape.variance_across(t)) for y, p in chances.items() if p}
        else:
            t, slices = _graded_slices(shape, labelling, direction, cuts)

        # Two nodes a slice match its mean and its variance.
        s = join(*(mean + side * np.sqrt(variance) for _, mean, variance in slices.values() for side in (-1, 1)))
        weights = join(*(mass / 2 for mass, _, _ in slices.values() for _ in range(2)))
        z = np.tile(t, 2 * len(slices))[..., None] * direction[..., None, :]
        z += s[..., None] * _turned(direction)[..., None, :]
        return shape.place(z), np.repeat(list(slices), 2 * t.shape[-1]), weights


def _graded_slices(shape: Spread, labelling: Graded, direction: Array, cuts: Array) -> tuple[Array, dict]:
    """Nodes t along `direction`, and for each class the mass, mean and variance of the slice across each node."""
    u, knots = labelling.w @ shape.root, np.array(labelling.knots)
    a, b = (direction @ u)[..., None], (_turned(direction) @ u)[..., None]
    c = np.full_like(a, np.dot(labelling.w, shape.centre) + labelling.w0)
    blurred = (shape.bends(a, np.abs(b), c - corner) for corner in labelling.corners)
    t, weights = shape.along(join(cuts, ratio(knots - c, a), *blurred))
    middle, b = (a * t + c)[..., None], b[..., None]
    s, inner = shape.across(t, ratio(knots - middle, b))
    slices = {}
    for y, factor in zip((1, -1), labelling.profile(middle + b * s), strict=True):
        mass, moment = np.vecdot(inner, factor), inner * factor * s
        mean = ratio(moment.sum(-1), mass)
        slices[y] = weights * mass, mean, np.maximum(ratio(np.vecdot(moment, s), mass) - mean**2, 0)
    return t, slices


def _in_frame(shape: Spread, w: Array, w0: Array) -> tuple[Array, Array, Array]:
    """Write w·x + w0 as slope·(direction·z) + level. Slope and level have a last axis of length 1."""
    u = w @ shape.root
    slope = np.hypot(u[..., :1], u[..., 1:])
    return slope, np.where(slope > 1e-150, ratio(u, slope), [1, 0]), (w @ shape.centre + w0)[..., None]


def _turned(direction: Array) -> Array:
    return direction[..., ::-1] * [-1, 1]
