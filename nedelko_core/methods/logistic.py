"""Logistic regression."""

import math
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Array
from ..losses import LogLoss
from ..parameters import declare
from ..rules import LinearRule, Status
from ..solvers.batch import Batch
from ..solvers.expected import Population, expected_logistic
from ..solvers.logistic import logistic
from .base import KAPPA, Method, symmetric_band

LOGISTIC_KAPPA = replace(KAPPA, label="Logistic penalty", help="The logistic κ, as in κ‖w‖²/2. The paper uses none.")


@dataclass(frozen=True)
class Logistic(Method):
    """Minimises κ‖w‖²/2 + mean ln(1 + e^−M)."""

    label = "Logistic"
    colour = "#a05cd6"
    loss = LogLoss()
    penalty_name = "kappa"
    estimates_posterior = True

    kappa: float = declare(0.0, LOGISTIC_KAPPA)

    def solve(self, batch: Batch, penalty: Array) -> LinearRule:
        return logistic(batch, penalty)

    def solve_distribution(self, model: Population, penalty: Array) -> LinearRule:
        return expected_logistic(model, penalty)

    def band(self, rule: LinearRule, class_means: Array) -> Array:
        """Where both classes' loss is at most 1. With infinite weights that has no width."""
        return np.where(rule.has(Status.SEPARABLE)[..., None], np.nan, symmetric_band(rule, math.log(math.e - 1)))
