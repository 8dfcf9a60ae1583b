"""Two normal classes: the paper's models 1 and 2."""

import math
from dataclasses import dataclass
from functools import lru_cache

from ..parameters import Number, Pair, declare, steps
from ..words import _
from .base import BALANCE, Distribution
from .labellings import Coin
from .part import Part
from .shapes import ANGLE, DF, Normal, Spread, axes

POSITIVE = Coin(1)
NEGATIVE = Coin(0)
MEAN = Pair(
    Number(_("Separation"), _("The class means lie at plus and minus this, along x₁."), steps(0, 4, 0.05)),
    Number(_("Separation along x₂"), _("The class means lie at plus and minus this, along x₂."), steps(-3, 3, 0.1)),
)
DEVIATIONS = axes(_("The standard deviation along the first axis."), _("The standard deviation along the second axis."))
STRETCH = Number(
    _("Spread of class −1"),
    _("Its deviations, as a multiple of class +1's. Anything but 1 bends the Bayes boundary."),
    steps(0.3, 3, 0.1),
    low=1e-3,
    high=1e3,
)


@dataclass(frozen=True)
class TwoNormals(Distribution):
    """Two normal classes in the plane, with the means y·mean: the paper's models 1 and 2.

    Parameters
    ----------
    mean : pair of floats
        The mean of class +1. Class −1 lies opposite.
    sds : pair of floats
        The standard deviations along the two principal axes.
    angle : float
        The direction of the first axis, in degrees.
    balance : float
        P(y = +1) before noise is added.
    stretch : float
        Class −1's deviations, as a multiple of class +1's.
    df : float
        ν. Anything finite makes both classes Student's t, with the same centres and axes.
    noise_weight, noise_sd, flip, test_balance, test_shift
        As in `Distribution`.

    Examples
    --------
    >>> import nedelko_core as nk
    >>> nk.TwoNormals(mean=(1, 0), sds=(2, 1), angle=45).bayes_rule().w.round(2).tolist()
    [1.25, -0.75]
    """

    mean: tuple[float, float] = declare((1.0, 0.0), MEAN)
    sds: tuple[float, float] = declare((2.0, 1.0), DEVIATIONS)
    angle: float = declare(45.0, ANGLE)
    balance: float = declare(0.5, BALANCE)
    stretch: float = declare(1.0, STRETCH)
    df: float = declare(math.inf, DF)

    def signal(self) -> list[Part]:
        opposite = (-self.mean[0], -self.mean[1])
        stretched = (self.sds[0] * self.stretch, self.sds[1] * self.stretch)
        return [
            Part(self.balance, _class_shape(self.mean, self.sds, self.angle, self.df), POSITIVE),
            Part(1 - self.balance, _class_shape(opposite, stretched, self.angle, self.df), NEGATIVE),
        ]


@lru_cache(maxsize=64)  # most sliders leave a class's shape as it is, with all that has been worked out of it
def _class_shape(centre: tuple[float, float], sds: tuple[float, float], angle: float, df: float) -> Spread:
    return Normal(centre, sds, angle).with_df(df)
