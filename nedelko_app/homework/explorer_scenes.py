"""The Explorer's model 1 as the tasks in the app set it, and what the methods do on it at N = ∞.

These are closed forms, so that a variant owes nothing to a solver's last digits. On two normals at ±μ with one
covariance Σ, every method here has w along (Σ + λI)⁻¹μ for some ridge λ, and w0 = 0.
"""

import math
from collections.abc import Callable
from typing import NamedTuple, Self

from nedelko_core.text import exact
from nedelko_core.words import _

from . import tex
from .dice import Dice
from .formulas import STANDARD


class Normals(NamedTuple):
    """Equally likely classes at ±(mean, 0), with deviations `long` and `short` on axes turned by `angle` degrees."""

    mean: float
    long: float
    short: float
    angle: int

    @classmethod
    def draw(cls, dice: Dice) -> Self:
        angle = dice.sign() * dice.whole(6, 12) * 5
        return cls(dice.decimal(0.8, 1.6), dice.decimal(2, 3), dice.decimal(0.3, 0.8), angle)

    def keys(self) -> dict[str, float]:
        return {"mean_1": self.mean, "sds_1": self.long, "sds_2": self.short, "angle": self.angle}

    def description(self) -> str:
        return _(
            "The scene has two equally likely normal classes, with the means $\\pm{mean}$ and one covariance: "
            "the standard deviations are {long:g} and {short:g}, along axes turned by ${angle}°$.",
            mean=tex.vector((self.mean, 0)),
            long=self.long,
            short=self.short,
            angle=self.angle,
        )

    def covariance(self) -> tuple[float, float]:
        """Σ₁₂ and Σ₂₂, which settle the direction."""
        cos, sin = math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))
        return (self.long**2 - self.short**2) * cos * sin, (self.long * sin) ** 2 + (self.short * cos) ** 2

    def direction(self, ridge: float) -> float:
        """The angle of (Σ + λI)⁻¹μ, in degrees."""
        between, second = self.covariance()
        return -math.degrees(math.atan(between / (second + ridge)))

    def ridge(self, direction: float) -> float:
        """The inverse of `direction`."""
        between, second = self.covariance()
        return -between / math.tan(math.radians(direction)) - second

    def projection(self, ridge: float) -> tuple[float, float]:
        """The mean and the deviation of class +1 along that direction."""
        direction = math.radians(self.direction(ridge))
        turn = direction - math.radians(self.angle)
        return self.mean * math.cos(direction), math.hypot(self.long * math.cos(turn), self.short * math.sin(turn))

    def risk(self, ridge: float) -> float:
        mean, deviation = self.projection(ridge)
        return STANDARD.cdf(-mean / deviation)

    def svm(self, ridge: float) -> tuple[float, float]:
        """The κ at which SVM takes that direction, and its ‖w‖ there.

        With s² = wᵀΣw and z = (1 − w·μ)/s, the criterion's gradient is κw − Φ(z)μ + φ(z)Σw/s. It is 0 where
        λ = κs/φ(z) and φ(z)/Φ(z) takes the value below.
        """
        mean, deviation = self.projection(ridge)
        ratio = mean * deviation / (deviation**2 + ridge)
        z = root(lambda z: density_over_tail(z) - ratio, -6, 10)
        norm = 1 / (mean + z * deviation)
        return ridge * STANDARD.pdf(z) / (deviation * norm), norm


def density_over_tail(z: float) -> float:
    """φ(z)/Φ(z), which falls as z grows."""
    return STANDARD.pdf(z) / STANDARD.cdf(z)


def root(function: Callable[[float], float], low: float, high: float) -> float:
    from scipy.optimize import brentq

    return brentq(function, low, high)


def explorer_link(methods: str, **settings: float) -> dict[str, str]:
    return {"model": "1", **{key: exact(value) for key, value in settings.items()}, "methods": methods}
