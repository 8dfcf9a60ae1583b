"""Student's t as a law of z: a standard normal, divided by √(u/ν) for a chi-squared u with ν degrees of freedom.

One coordinate t has Student's law with the same ν. Given t, any other has it with ν + 1, at a scale growing with |t|.
"""

import math
from dataclasses import dataclass

import numpy as np
from scipy.special import betainccinv, betaincinv, gammaincc, gammaln, stdtr

from ..arrays import Array
from ..lazy import cached_property
from ..quadrature import join, panels, ratio
from .standard import ENDLESS, STANDARD_NORMAL, TAIL_DECAYS, Standard

# Integrals are taken over asinh(t), in which a power of t falls off exponentially.
OUTER_CUTS = np.array([0.9, 1.6, 2.1, 2.5, 3, 4, 5.5, 7.5, 10.5, 14])
CUTS = np.concatenate([-OUTER_CUTS[::-1], [0], OUTER_CUTS])
LAST_CUT = 18.5
RISE_CUTS = np.sinh([-13, -9, -6, -4, -2.7, -1.7, 0, 1.7, 2.7, 4, 6, 9, 13])  # follow the distribution function
STAND_IN_VARIANCE = 3.0


@dataclass(frozen=True)
class StandardT(Standard):
    """In any number of dimensions, with ν = `df`."""

    df: float

    reach = math.sinh(LAST_CUT)
    landmarks = (-reach, *np.sinh(CUTS).tolist(), reach)

    @property
    def variance(self) -> float:  # type: ignore[override]
        return self.df / (self.df - 2) if self.df > 2 else STAND_IN_VARIANCE

    def from_normal(self, z: Array) -> Array:
        """Each draw keeps its direction, and the share of all draws that lie further out."""
        half_dimensions = z.shape[-1] / 2
        squared_radius = np.maximum(np.vecdot(z, z), 1e-100)
        if z.shape[-1] == 2:
            odds = np.expm1(squared_radius / self.df)
        else:
            further = gammaincc(half_dimensions, squared_radius / 2)
            share = betainccinv(half_dimensions, self.df / 2, further)
            odds = share / betaincinv(self.df / 2, half_dimensions, further)  # that is 1 − share, with all its digits
        return z * np.sqrt(self.df * odds / squared_radius)[..., None]

    def log_density(self, squared_radius: Array, dimensions: int) -> Array:
        power = (self.df + dimensions) / 2
        at_centre = gammaln(power) - gammaln(self.df / 2) - dimensions / 2 * math.log(self.df * math.pi)
        return at_centre - power * np.log1p(squared_radius / self.df)

    def cdf(self, t: Array) -> Array:
        return stdtr(self.df, t)

    def along(self, cuts: Array, tails: bool = False) -> tuple[Array, Array]:
        cuts = np.arcsinh(cuts)
        if tails and cuts.shape[-1]:
            lowest = cuts.min(-1, keepdims=True)
            highest = cuts.max(-1, keepdims=True)
            cuts = join(cuts, lowest - self._tail_steps(lowest), highest + self._tail_steps(highest))
        nodes, weights = panels(join(cuts, CUTS), LAST_CUT)
        t = np.sinh(nodes)
        weights *= np.sqrt(1 + t * t) * np.exp(self.log_density(t * t, 1))
        far_t, far_weights = self._beyond_reach
        return join(t, far_t), join(weights, far_weights)

    def across(self, t: Array, cuts: Array) -> tuple[Array, Array]:
        scale = self.scale_across(t)[..., None]
        s, weights = self._given_one.along(cuts / scale)
        return s * scale, weights

    def scale_across(self, t: Array) -> Array:
        """What s is divided by, given t, to have Student's law with ν + 1."""
        return np.sqrt((self.df + t * t) / (self.df + 1))

    def variance_across(self, t: Array) -> Array:
        return self.scale_across(t) ** 2 * self._given_one.variance

    def cdf_across(self, t: Array, s: Array) -> Array:
        return self._given_one.cdf(s / self.scale_across(t))

    def bends(self, a: Array, b: Array, c: Array) -> Array:
        middle = np.clip(ratio(-c, a), -self.reach, self.reach)
        return np.where(b < np.abs(a), middle + ratio(b, a) * self.scale_across(middle) * RISE_CUTS, np.inf)

    @cached_property
    def _given_one(self) -> "StandardT":
        return StandardT(self.df + 1)

    def _tail_steps(self, cut: Array) -> Array:
        """How far past this cut the density has fallen by each of TAIL_DECAYS."""
        squared = np.sinh(np.clip(cut, -LAST_CUT, LAST_CUT)) ** 2
        rate = self.df * squared / (self.df + squared)
        return TAIL_DECAYS / np.maximum(rate, 4)

    @cached_property
    def _beyond_reach(self) -> tuple[Array, Array]:
        """Two nodes a side, with the mass, the mean and the mean square of the rest, whose law is Pareto's.

        Near ν = 1 most of a mean comes from there, and any loss is a line or a parabola so far out.
        """
        excess = 2 / (self.df - 2) if self.df > 2 else ENDLESS
        share = 1 / (self.df - 1) / excess if self.df > 1 else 0.5
        t = self.reach * np.array([1, 1 + excess])
        weights = stdtr(self.df, -self.reach) * np.array([1 - share, share])
        return np.append(t, -t), np.tile(weights, 2)


def standard_with(df: float) -> Standard:
    """Student's t, or at ν = ∞ the normal."""
    return STANDARD_NORMAL if df == math.inf else StandardT(df)
