"""Least squares on the labels."""

from dataclasses import dataclass, replace

from ..arrays import Array
from ..losses import Squared
from ..parameters import declare
from ..rules import LinearRule
from ..solvers.batch import Batch
from ..solvers.discriminant import least_squares
from .base import KAPPA, Method, symmetric_band

SQUARES_KAPPA = replace(KAPPA, label="Least-squares penalty", help="Its κ, as in κ‖w‖²/2.")


@dataclass(frozen=True)
class LeastSquares(Method):
    """Minimises κ‖w‖²/2 + mean (1 − M)². At κ = 0 its direction is Fisher's."""

    label = "Least squares"
    colour = "#a9744f"
    loss = Squared()
    penalty_name = "kappa"

    kappa: float = declare(0.0, SQUARES_KAPPA)

    def solve(self, batch: Batch, penalty: Array) -> LinearRule:
        return least_squares(batch, penalty)

    def band(self, rule: LinearRule, class_means: Array) -> Array:
        return symmetric_band(rule, 1)
