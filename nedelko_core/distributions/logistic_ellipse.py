"""A uniform ellipse with a logistic posterior: the paper's models 3 to 6."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Array
from ..parameters import Number, declare, steps
from ..quadrature import bisect
from .base import BALANCE, Distribution
from .labellings import Posterior
from .part import Part
from .shapes import ANGLE, Ellipse, axes

SLOPE = Number("Posterior slope", "How fast the chance of class +1 rises along x₁.", steps(0, 8, 0.1), -1e3, 1e3)


@dataclass(frozen=True)
class LogisticEllipse(Distribution):
    """x is uniform on an ellipse, and g = σ(slope·x₁ + b), with the b that gives the class balance."""

    slope: float = declare(1.0, SLOPE)
    semi_axes: tuple[float, float] = declare((2.0, 1.0), axes("ellipse's half-length"))
    angle: float = declare(45.0, ANGLE)
    balance: float = declare(0.5, BALANCE)

    @cached_property
    def _ellipse(self) -> Part:
        shape = Ellipse((0, 0), self.semi_axes, self.angle)

        def part(intercept: float) -> Part:
            return Part(1, shape, Posterior((self.slope, 0), intercept))

        def enough(intercept: Array) -> Array:
            return part(float(intercept)).class_errors(np.zeros(2), np.array(-1.0))[0] > self.balance

        reach = abs(self.slope) * max(self.semi_axes) + 15
        return part(0 if self.balance == 0.5 else float(bisect(enough, -reach, reach, halvings=40)))

    def signal(self) -> list[Part]:
        return [self._ellipse]


@dataclass(frozen=True)
class LogisticEverywhere(LogisticEllipse):
    """As `LogisticEllipse`, but the noise follows g too, so the posterior is logistic on the whole plane."""

    def noise_labelling(self) -> Posterior:
        assert isinstance(self._ellipse.labelling, Posterior)
        return self._ellipse.labelling
