"""The density that a loss implies, the paper's form (1). With the hinge it is model 7."""

import math
from dataclasses import dataclass
from functools import lru_cache

from ..lazy import cached_property
from ..losses import Hinge, Loss
from ..parameters import Number, declare, steps
from ..words import _
from .base import BALANCE, Distribution
from .labellings import Tilt
from .part import Part
from .shapes import Normal

STANDARD_SHAPE = Normal()
_kept_tilt = lru_cache(maxsize=16)(Tilt)  # most sliders leave it as it is, with its table of quantiles
LENGTH = Number(
    _("Length of w"), _("‖w‖ in the density's exponent: longer parts the classes."), steps(0, 5, 0.1), 0, 100
)
DIRECTION = Number(_("Direction of w"), _("The angle of w, in degrees."), steps(-90, 90, 5))


@dataclass(frozen=True)
class LossModel(Distribution):
    """p(x, y) = A·exp(−loss(y·w·x))·N(x; 0, I): the paper's form (1), and with the hinge its model 7.

    Parameters
    ----------
    slope : float
        The length of w.
    angle : float
        The direction of w, in degrees.
    balance : float
        P(y = +1) before noise is added.
    loss : Loss
        Any loss of the margin.
    noise_weight, noise_sd, flip, test_balance, test_shift
        As in `Distribution`.

    Examples
    --------
    >>> import nedelko_core as nk
    >>> round(nk.LossModel(loss=nk.Hinge()).bayes_risk(), 4)
    0.2083
    """

    slope: float = declare(1.0, LENGTH)
    angle: float = declare(45.0, DIRECTION)
    balance: float = declare(0.5, BALANCE)
    loss: Loss = Hinge()  # noqa: RUF009 (frozen)

    @cached_property
    def tilt(self) -> Tilt:
        """The labelling that holds the loss, and the normaliser 1/(2A)."""
        turn = math.radians(self.angle)
        return _kept_tilt(
            (self.slope * math.cos(turn), self.slope * math.sin(turn)), loss=self.loss, balance=self.balance
        )

    def signal(self) -> list[Part]:
        return [Part(1, STANDARD_SHAPE, self.tilt)]
