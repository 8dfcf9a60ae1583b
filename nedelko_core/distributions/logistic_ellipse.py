"""A uniform ellipse with a logistic posterior: the paper's models 3 to 6."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..lazy import cached_property
from ..parameters import Number, declare, steps
from ..quadrature import ratio, rising_root
from ..words import _
from .base import BALANCE, Distribution
from .labellings import Posterior
from .part import Part
from .shapes import ANGLE, Ellipse, axes

SLOPE = Number(_("Posterior slope"), _("How fast the chance of class +1 rises along x₁."), steps(0, 8, 0.1), -1e3, 1e3)
SEMI_AXES = axes(
    _("The ellipse's half-length along the first axis."), _("The ellipse's half-length along the second axis.")
)
LARGEST_LOG_ODDS = 15  # of any valid balance
# Most sliders leave it as it is, with all that has been worked out of it.
_kept_ellipse = lru_cache(maxsize=64)(Ellipse)


@dataclass(frozen=True)
class LogisticEllipse(Distribution):
    """x is uniform on an ellipse, and P(y = +1 | x) = σ(slope·x₁ + b): the paper's models 3, 4 and 6.

    Parameters
    ----------
    slope : float
        How fast the log-odds rise along x₁.
    semi_axes : pair of floats
        The ellipse's half-lengths.
    angle : float
        The direction of its first axis, in degrees.
    balance : float
        P(y = +1) before noise is added. It sets b.
    noise_weight, noise_sd, flip, test_balance, test_shift
        As in `Distribution`.

    Examples
    --------
    >>> import nedelko_core as nk
    >>> round(nk.LogisticEllipse(slope=2.5).bayes_risk(), 4)
    0.2014
    """

    slope: float = declare(1.0, SLOPE)
    semi_axes: tuple[float, float] = declare((2.0, 1.0), SEMI_AXES)
    angle: float = declare(45.0, ANGLE)
    balance: float = declare(0.5, BALANCE)

    def signal(self) -> list[Part]:
        return [Part(1, self._ellipse, self._posterior)]

    @cached_property
    def _ellipse(self) -> Ellipse:
        return _kept_ellipse((0, 0), self.semi_axes, self.angle)

    @cached_property
    def _posterior(self) -> Posterior:
        """With the intercept that gives the class balance."""
        centred = Posterior((self.slope, 0))
        if self.balance == 0.5:
            return centred
        rise = abs(self.slope) * np.hypot(*self._ellipse.root[0])  # of the log-odds, from the centre to the rim

        def excess(intercept: float) -> tuple[float, float]:
            """P(y = +1) less the balance, and its derivative."""
            t, weights = self._ellipse.standard.along(ratio(np.array(centred.knots) - intercept, rise))
            positive, negative = centred.profile(rise * t + intercept)
            return weights @ positive - self.balance, weights @ (positive * negative)

        reach = rise + LARGEST_LOG_ODDS
        return Posterior((self.slope, 0), rising_root(excess, -reach, reach))


@dataclass(frozen=True)
class LogisticEverywhere(LogisticEllipse):
    """As `LogisticEllipse`, but the noise follows the same posterior: the paper's model 5.

    So P(y = +1 | x) is logistic on the whole plane, and logistic regression is exactly right at N = ∞.

    Examples
    --------
    >>> import nedelko_core as nk
    >>> model = nk.LogisticEverywhere(noise_weight=0.1)
    >>> nk.Logistic().fit_distribution(model).w.round(4).tolist()
    [1.0, 0.0]
    """

    def noise_labelling(self) -> Posterior:
        return self._posterior
