"""Fisher's linear discriminant."""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Array
from ..parameters import Choice, decades, declare
from ..rules import LinearRule, Status
from ..solvers.batch import Batch
from ..solvers.discriminant import discriminant
from .base import KAPPA, Method

RIDGE = replace(
    KAPPA,
    label="Fisher's ridge λ",
    help="Added to the diagonal of the covariance. It turns the line toward the bisector of the class means.",
    stops=(0.0, *decades(1e-3, 1000)),
)
THRESHOLD = Choice(
    "Fisher's threshold",
    "Cut midway between the class means, or shift the cut by ln(N₊/N₋) as the paper does.",
    {"prior": "Class shares", "midpoint": "Midpoint"},
)


@dataclass(frozen=True)
class Fisher(Method):
    """w = (S + λI)⁻¹(μ₊ − μ₋), where S is the pooled within-class covariance, divided by N."""

    label = "Fisher"
    colour = "#d98e04"
    penalty_name = "ridge"
    estimates_posterior = True

    ridge: float = declare(0.0, RIDGE)
    threshold: str = declare("prior", THRESHOLD)

    def solve(self, batch: Batch, penalty: Array) -> LinearRule:
        return discriminant(batch, penalty, use_shares=self.threshold == "prior")

    def band(self, rule: LinearRule, class_means: Array) -> Array:
        """The lines through the two class means."""
        return np.where(rule.has(Status.CONSTANT)[..., None], np.nan, rule.decision(class_means[::-1]))
