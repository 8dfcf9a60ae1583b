"""Two normal classes: the paper's models 1 and 2."""

from dataclasses import dataclass

from ..parameters import Number, Pair, declare, steps
from .base import BALANCE, Distribution
from .labellings import Coin
from .part import Part
from .shapes import ANGLE, Normal, axes

MEAN = Pair(
    Number("Separation", "The class means lie at plus and minus this, along x₁.", steps(0, 4, 0.05)),
    Number("Separation along x₂", "The class means lie at plus and minus this, along x₂.", steps(-3, 3, 0.1)),
)
STRETCH = Number(
    "Spread of class −1",
    "Its deviations, as a multiple of class +1's. Anything but 1 bends the Bayes boundary.",
    steps(0.3, 3, 0.1),
    low=1e-3,
    high=1e3,
)


@dataclass(frozen=True)
class TwoNormals(Distribution):
    """x given y is normal, at y·mean, with standard deviations `sds` on axes turned by `angle`."""

    mean: tuple[float, float] = declare((1.0, 0.0), MEAN)
    sds: tuple[float, float] = declare((2.0, 1.0), axes("standard deviation"))
    angle: float = declare(45.0, ANGLE)
    balance: float = declare(0.5, BALANCE)
    stretch: float = declare(1.0, STRETCH)

    def signal(self) -> list[Part]:
        (x1, x2), (first, second) = self.mean, self.sds
        negative = Normal((-x1, -x2), (first * self.stretch, second * self.stretch), self.angle)
        return [
            Part(self.balance, Normal(self.mean, self.sds, self.angle), Coin(1)),
            Part(1 - self.balance, negative, Coin(0)),
        ]
