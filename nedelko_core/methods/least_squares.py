"""Least squares on the labels."""

from dataclasses import dataclass, replace

from ..arrays import Array
from ..losses import Squared
from ..parameters import declare
from ..rules import LinearRule, Rule
from ..solvers.batch import Batch
from ..solvers.discriminant import least_squares
from ..words import _
from .base import COST, KAPPA, Method, symmetric_band

SQUARES_KAPPA = replace(KAPPA, label=_("Least-squares penalty"), help=_("Its κ, as in κ‖w‖²/2."))


@dataclass(frozen=True)
class LeastSquares(Method):
    """Minimises κ‖w‖²/2 + mean (1 − M)². At κ = 0 its direction is Fisher's.

    Parameters
    ----------
    kappa : float
    cost : float
        How many times each point of class +1 counts.

    Examples
    --------
    >>> import nedelko_core as nk
    >>> rule = nk.LeastSquares().fit([[0], [2], [4], [6]], [-1, -1, 1, 1])
    >>> rule.w.round(3).tolist(), round(rule.w0, 3)
    ([0.4], -1.2)
    """

    label = _("Least squares")
    colour = "#a9744f"
    loss = Squared()
    penalty_name = "kappa"
    moments_only = True
    rotation_invariant = True

    kappa: float = declare(0.0, SQUARES_KAPPA)
    cost: float = declare(1.0, COST)

    def solve(self, batch: Batch, penalty: Array) -> LinearRule:
        return least_squares(batch, penalty)

    def band(self, rule: Rule, class_means: Array) -> Array:
        return symmetric_band(rule, 1)
