"""Stacks of parts whose chance of class +1 varies. Their integrals take a second coordinate, along the labelling.

The notation is that of stacks.py.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..lazy import cached_property
from ..quadrature import join, ratio
from .labellings import Graded
from .stacks import CLASSES, JUST_POSITIVE, Projected, Slices, SpreadStack, length_and_direction, sigma_points
from .standard import StandardNormal

PARALLEL = 1e-10  # at a smaller angle between two vectors, the direction from one to the other is round-off
WHOLLY_BLURRED = 4  # in scores: seen through a normal this wide, a labelling bends only at its blurred corners
# The trapezoid rule integrates the logistic function to 1e-10 with this step in the score. Its nodes serve every t,
# and up to this rate they are also fewer.
EVEN_STEP = 0.8
STEEPEST_EVEN = 8


@dataclass(frozen=True, eq=False)
class GradedStack(SpreadStack):
    """Spread parts whose labellings share a profile. Each has its own score: level + slope·(axis·z)."""

    nodes_per_part = 15_000

    labelling: Graded  # any one of them, for its profile
    levels: Array  # (P, 1)
    slopes: Array  # (P, 1)
    axes: Array  # (P, d), of length 1

    @property
    def kind(self) -> Hashable:
        return self.standard, self.labelling.family

    def part_errors(self, offset: Array, gradient: Array) -> Array:
        # Integrate along the labelling's axis. Across it, the chance that f = a·t + b·s + c < 0 is closed-form.
        a = np.einsum("...pd,pd->...p", gradient, self.axes)[..., None]
        across = gradient - a * self.axes
        b = np.sqrt(np.einsum("...d,...d->...", across, across))[..., None]
        c = offset[..., None] + JUST_POSITIVE
        t, weights = self.standard.along(join(self._knots, self.standard.bends(a, b, c)))
        steepness = -1 / np.maximum(b, 1e-140)
        below = weights * self.standard.cdf_across(t, (a * t + c) * steepness)
        positive, negative = self.labelling.profile(self.levels + self.slopes * t)
        misses = np.vecdot(below, positive) * self.weights
        false_alarms = np.vecdot(weights - below, negative) * self.weights
        return np.stack([misses, false_alarms], axis=-1)

    def log_densities(self, w: Array, w0: Array) -> Array:
        log_density, scores, weights = self._slice_at_zero(w, w0)
        log_factors = np.stack(self.labelling.log_profile(scores), axis=-2)
        largest = log_factors.max(-1)
        shift = np.where(np.isfinite(largest), largest, 0)  # a class may be absent
        with np.errstate(divide="ignore"):
            return log_density + shift + np.log(np.matvec(np.exp(log_factors - shift[..., None]), weights))

    def densities(self, w: Array, w0: Array) -> Array:
        log_density, scores, weights = self._slice_at_zero(w, w0)
        shares = np.stack([np.vecdot(factor, weights) for factor in self.labelling.profile(scores)], axis=-1)
        return (np.exp(log_density) * shares).sum(-2)

    def slices(self, projected: Projected, knots: Sequence[float]) -> Slices:
        # Along w and across it, the labelling's score is a·t + b·s + level.
        direction = np.where(projected.spread > 0, projected.direction, self.axes)
        cos, sin, across = _split(self.axes, direction)
        a = self.slopes * cos
        b = self.slopes * sin
        either_class = np.array(list({*knots, *(-knot for knot in knots)}))
        cuts = ratio(either_class - projected.offset, projected.spread)
        t, weights = self.standard.along(join(cuts, self._bends(a, b)))
        weights = weights * self.weights[:, None]

        # The mass, the mean and the variance of s in each slice: for class +1, and then for class −1.
        middle = (self.levels + a * t)[..., None]
        s, inner_weights = self._across(t, middle, b[..., None])
        weighted_s = inner_weights * s
        powers = inner_weights, weighted_s, weighted_s * s
        factors = self.labelling.profile(middle + b[..., None] * s)
        shares, sums, squares = (join(*(np.vecdot(power, factor) for factor in factors)) for power in powers)
        means = ratio(sums, shares)
        variances = np.maximum(ratio(squares, shares) - means**2, 0)

        y = np.repeat(CLASSES, t.shape[-1])
        t = join(t, t)
        return Slices(
            y,
            projected.offset + projected.spread * t,
            join(weights, weights) * shares,
            [direction, across],
            [t, means],
            [variances],
            self.standard.variance_across(t),
        )

    def moment_sample(self) -> tuple[Array, Array, Array]:
        t, weights = self.standard.along(self._knots, tails=True)
        weights = weights * np.array(self.labelling.profile(self.levels + self.slopes * t))  # (2, P, K)
        share = weights.sum(-1)
        mean = ratio(np.vecdot(weights, t), share)
        along = np.sqrt(ratio(np.vecdot(weights, (t - mean[..., None]) ** 2), share))
        across = np.sqrt(ratio((weights * self.standard.variance_across(t)).sum(-1), share))
        if self.standard.df <= 2:
            along = across = np.full(share.shape, self.standard.variance**0.5)
        if self.standard.df <= 1:
            mean = np.zeros(share.shape)

        # Within a class, z has the deviation `along` on the labelling's axis, and `across` on all others.
        axes_in_x = np.matvec(self.roots, self.axes)
        centres = self.centres + mean[..., None] * axes_in_x
        roots = across[..., None, None] * self.roots
        roots += (along - across)[..., None, None] * axes_in_x[:, :, None] * self.axes[:, None, :]
        y = np.repeat(CLASSES, len(self.weights))
        return sigma_points(np.concatenate(centres), np.concatenate(roots), y, (share * self.weights).ravel())

    def _landmarks(self, projected: Projected) -> Array:
        cos, sin, _across = _split(self.axes, projected.direction)
        bends = self._bends(self.slopes * cos, self.slopes * sin)
        return join(self.standard.landmarks, np.clip(bends, -self.standard.reach, self.standard.reach))

    def _slice_at_zero(self, w: Array, w0: Array) -> tuple[Array, Array, Array]:
        """The log-density of f at 0 (..., P, 1), and the labelling's scores at nodes on that line, with weights."""
        offset, spread, direction = self.project(w, w0)
        cos, sin, _across = _split(self.axes, direction)
        t = -offset / spread
        middle = self.levels + self.slopes * cos * t
        rate = self.slopes * sin
        s, weights = self._across(t[..., 0], middle, rate)
        return self.standard.log_density_along(t) + np.log(self.weights[:, None] / spread), middle + rate * s, weights

    def _across(self, t: Array, middle: Array, rate: Array) -> tuple[Array, Array]:
        """Nodes and weights for s given t, where the labelling's score is middle + rate·s."""
        if isinstance(self.standard, StandardNormal) and self.labelling.is_logistic and rate.max() < STEEPEST_EVEN:
            return self.standard.evenly(EVEN_STEP / max(rate.max(), 1))
        return self.standard.across(t, ratio(np.array(self.labelling.knots) - middle, rate))

    def _bends(self, a: Array, b: Array) -> Array:
        """The t at which a slice's shares of the classes bend, if the score is a·t + b·s + level."""
        blurred_corners = (self.standard.bends(a, b, self.levels - corner) for corner in self.labelling.corners)
        knots = ratio(np.array(self.labelling.knots) - self.levels, a)
        if isinstance(self.standard, StandardNormal):
            knots = np.where(b < WHOLLY_BLURRED, knots, np.inf)
        return join(knots, *blurred_corners)

    @cached_property
    def _knots(self) -> Array:
        """The labelling's knots along its own axis (P, C)."""
        return ratio(np.array(self.labelling.knots) - self.levels, self.slopes)


def _split(vector: Array, axis: Array) -> tuple[Array, Array, Array]:
    """Write a unit vector as cos·axis + sin·across, with sin ≥ 0. Both numbers have a last axis of length 1."""
    cos = np.vecdot(vector, axis)[..., None]
    sin, across = length_and_direction(vector - cos * axis)
    return cos, sin, np.where(sin > PARALLEL, across, 0)
