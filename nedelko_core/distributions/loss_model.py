"""The density that a loss implies, the paper's form (1). With the hinge it is model 7."""

import math
from dataclasses import dataclass

from ..losses import Hinge, Loss
from ..parameters import Number, declare, steps
from .base import BALANCE, Distribution
from .labellings import Tilt
from .part import Part
from .shapes import Normal

LENGTH = Number("Length of w", "‖w‖ in the density's exponent: longer parts the classes.", steps(0, 5, 0.1), 0, 100)
DIRECTION = Number("Direction of w", "The angle of w, in degrees.", steps(-90, 90, 5))


@dataclass(frozen=True)
class LossModel(Distribution):
    """p(x, y) = A·exp(−loss(y·w·x))·N(x; 0, I), where w has the length `slope` and the direction `angle`."""

    slope: float = declare(1.0, LENGTH)
    angle: float = declare(45.0, DIRECTION)
    balance: float = declare(0.5, BALANCE)
    loss: Loss = Hinge()  # noqa: RUF009 (frozen)

    @property
    def tilt(self) -> Tilt:
        turn = math.radians(self.angle)
        return Tilt((self.slope * math.cos(turn), self.slope * math.sin(turn)), loss=self.loss, balance=self.balance)

    def signal(self) -> list[Part]:
        return [Part(1, Normal(), self.tilt)]
