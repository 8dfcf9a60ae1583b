"""Where a part of a distribution lies: a normal, a uniform ellipse or a point.

The first two are x = centre + root·z, for a z that looks the same from every direction. So every integral can be
taken along one coordinate t of z, and across it along s.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np
from scipy.special import ndtr

from ..arrays import Array
from ..parameters import Number, Pair, Parametrised, declare, steps
from ..quadrature import join, panels

ANGLE = Number("Angle", "The direction of the first axis, in degrees.", steps(-90, 90, 5))


def axes(noun: str) -> Pair:
    return Pair(
        *(
            Number(f"{which} axis", f"The {noun} along the {which.lower()} axis.", steps(0.2, 4, 0.1), low=1e-6)
            for which in ("First", "Second")
        )
    )


CENTRE = Pair(*(Number(f"Centre {name}", "Where the part lies.", steps(-10, 10, 0.1)) for name in ("x₁", "x₂")))


@dataclass(frozen=True)
class Point(Parametrised):
    bounded: ClassVar[bool] = True

    centre: tuple[float, float] = declare((0.0, 0.0), CENTRE)

    def lattice(self, count: int) -> Array:
        return np.array([self.centre])

    def outline(self, count: int = 1) -> Array:
        return self.lattice(count)


@dataclass(frozen=True)
class Spread(Parametrised):
    """A shape with an area."""

    bounded: ClassVar[bool]

    centre: tuple[float, float] = declare((0.0, 0.0), CENTRE)
    axes: tuple[float, float] = declare((1.0, 1.0), axes("size"))
    angle: float = declare(0.0, ANGLE)

    @cached_property
    def root(self) -> Array:
        cos, sin = np.cos(np.radians(self.angle)), np.sin(np.radians(self.angle))
        return np.array([[cos, -sin], [sin, cos]]) * self.axes

    def place(self, z: Array) -> Array:
        return z @ self.root.T + self.centre

    def squared_radius(self, X: Array) -> Array:
        z = (X - self.centre) @ np.linalg.inv(self.root).T
        return z[..., 0] ** 2 + z[..., 1] ** 2

    def outline(self, count: int = 120, radius: float = 1) -> Array:
        """A closed curve on which the density is level."""
        turn = np.linspace(0, 2 * np.pi, count + 1)
        return self.place(radius * np.column_stack([np.cos(turn), np.sin(turn)]))

    def lattice(self, count: int) -> Array:
        """Points that share the mass equally and evenly. A Fibonacci number of them is the most even."""
        index = np.arange(count)
        radius = np.sqrt(-2 * np.log((index + 0.5) / count))
        turn = 2 * np.pi * (index * round(count * (5**0.5 - 1) / 2) % count + 0.5) / count
        return self.place(self.from_normal(np.column_stack([radius * np.cos(turn), radius * np.sin(turn)])))

    def from_normal(self, z: Array) -> Array:
        """Turn standard normal draws into draws of z, smoothly."""
        raise NotImplementedError

    def density(self, X: Array) -> Array:
        raise NotImplementedError

    def cdf(self, t: Array) -> Array:
        raise NotImplementedError

    def along(self, cuts: Array, tails: bool = False) -> tuple[Array, Array]:
        """Nodes and weights for t, split at `cuts`. With `tails`, they resolve what lies beyond far cuts too."""
        raise NotImplementedError

    def across(self, t: Array, cuts: Array) -> tuple[Array, Array]:
        """Nodes and weights for s given t, on a new last axis."""
        raise NotImplementedError

    def variance_across(self, t: Array) -> Array:
        raise NotImplementedError

    def cdf_across(self, t: Array, s: Array) -> Array:
        raise NotImplementedError

    def bends(self, a: Array, b: Array, c: Array) -> Array:
        """The t at which P(a·t + b·s + c < 0 | t) bends. Arguments have a last axis of length 1; b ≥ 0."""
        raise NotImplementedError


@dataclass(frozen=True)
class Normal(Spread):
    """`axes` are its standard deviations."""

    bounded = False
    reach = 8.5  # no mass worth counting lies further out
    _CUTS = (-5.5, -2.75, 0, 2.75, 5.5)
    _FINE_CUTS = (-11, -8.5, -6, -4, -2, 0, 2, 4, 6, 8.5, 11)

    def from_normal(self, z: Array) -> Array:
        return z

    def density(self, X: Array) -> Array:
        return np.exp(-np.minimum(self.squared_radius(X), 1400) / 2) / (2 * np.pi * self.axes[0] * self.axes[1])

    def cdf(self, t: Array) -> Array:
        return ndtr(t)

    def along(self, cuts: Array, tails: bool = False) -> tuple[Array, Array]:
        if tails and cuts.shape[-1]:
            ends = np.stack([cuts.min(-1), cuts.max(-1)], axis=-1)[..., None]
            beyond = ends + np.outer([-1, 1], [3, 8, 16, 28]) / np.maximum(np.abs(ends), 4)
            t, weights = panels(join(cuts, self._FINE_CUTS, beyond.reshape(*cuts.shape[:-1], 8)), 37)
        else:
            t, weights = panels(join(cuts, self._CUTS), self.reach)
        return t, weights * np.exp(t * t / -2) / np.sqrt(2 * np.pi)

    def across(self, t: Array, cuts: Array) -> tuple[Array, Array]:
        return self.along(cuts)

    def variance_across(self, t: Array) -> Array:
        return np.ones_like(t)

    def cdf_across(self, t: Array, s: Array) -> Array:
        return ndtr(s)

    def bends(self, a: Array, b: Array, c: Array) -> Array:
        return np.where(b < np.abs(a), ratio(b * self._CUTS - c, a), np.inf)  # a gentler rise needs no cuts


@dataclass(frozen=True)
class Ellipse(Spread):
    """Uniform inside; `axes` are its semi-axes."""

    bounded = True

    def from_normal(self, z: Array) -> Array:
        squared = np.maximum(z[..., 0] ** 2 + z[..., 1] ** 2, 1e-300)
        return z * np.sqrt(-np.expm1(-squared / 2) / squared)[..., None]

    def density(self, X: Array) -> Array:
        return (self.squared_radius(X) <= 1) / (np.pi * self.axes[0] * self.axes[1])

    def cdf(self, t: Array) -> Array:
        t = np.clip(t, -1, 1)
        return np.arccos(-t) / np.pi + t * np.sqrt(1 - t * t) / np.pi

    def along(self, cuts: Array, tails: bool = False) -> tuple[Array, Array]:
        # With t = sin(turn) the integrand is smooth at the rim.
        turn, weights = panels(join(np.arcsin(np.clip(cuts, -1, 1)), [-0.5, 0.5]), np.pi / 2)
        t = np.sin(turn)
        return t, weights * (1 - t * t) * (2 / np.pi)

    def across(self, t: Array, cuts: Array) -> tuple[Array, Array]:
        half_chord = np.sqrt(1 - t * t)[..., None]
        s, weights = panels(ratio(cuts, half_chord), 1)
        return s * half_chord, weights / 2

    def variance_across(self, t: Array) -> Array:
        return (1 - t * t) / 3

    def cdf_across(self, t: Array, s: Array) -> Array:
        return np.clip(0.5 + s / np.sqrt(4 * (1 - t * t) + 1e-30), 0, 1)

    def bends(self, a: Array, b: Array, c: Array) -> Array:
        """The two ends of the chord."""
        norm = np.hypot(a, b)
        offset = np.clip(ratio(c, norm), -1, 1)
        return ratio(-a * offset + b * np.sqrt(1 - offset**2) * [-1, 1], norm)


def ratio(top: Array, bottom: Array) -> Array:
    """top/bottom, with a huge number of the right sign for a division by zero."""
    return np.clip(top, -1e150, 1e150) / np.where(np.abs(bottom) > 1e-150, bottom, 1e-150)
