"""Logistic regression."""

import math
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Array
from ..losses import LogLoss
from ..parameters import declare
from ..rules import LinearRule, Rule, Status
from ..solvers.batch import Batch
from ..solvers.expected import Population, expected_logistic
from ..solvers.logistic import logistic
from ..words import _
from .base import COST, KAPPA, Method, symmetric_band

LOGISTIC_KAPPA = replace(
    KAPPA, label=_("Logistic penalty"), help=_("The logistic κ, as in κ‖w‖²/2. The paper uses none.")
)
NO_ERRORS = 1e-12  # an error rate below this is an integral's round-off


@dataclass(frozen=True)
class Logistic(Method):
    """Minimises κ‖w‖²/2 + mean ln(1 + e^−M)."""

    label = _("Logistic")
    colour = "#a05cd6"
    loss = LogLoss()
    penalty_name = "kappa"
    estimates_posterior = True
    rotation_invariant = True

    kappa: float = declare(0.0, LOGISTIC_KAPPA)
    cost: float = declare(1.0, COST)

    def solve(self, batch: Batch, penalty: Array) -> LinearRule:
        rule = logistic(batch, penalty)
        rows = np.flatnonzero(rule.has(Status.SEPARABLE))
        if not len(rows):
            return rule
        separable = batch[rows]
        tied = np.zeros(len(batch), dtype=bool)
        # The hard-margin line gives every point M ≥ 1. Of points on the boundary, some have M ≤ 0.
        tied[rows] = ((rule[rows].margins(separable.X, separable.y) < 0.5) & (separable.weights > 0)).any(-1)
        return _flag_ties(rule, tied)

    def solve_distribution(self, model: Population, penalty: Array) -> LinearRule:
        rule = expected_logistic(self.weigh_distribution(model), penalty)
        if not rule.has(Status.SEPARABLE).any():
            return rule
        return _flag_ties(rule, rule.has(Status.SEPARABLE) & (model.risk(rule) > NO_ERRORS))

    def band(self, rule: Rule, class_means: Array) -> Array:
        """Where both classes' loss is at most 1. With infinite weights that has no width."""
        return np.where(rule.has(Status.SEPARABLE)[..., None], np.nan, symmetric_band(rule, math.log(math.e - 1)))


def _flag_ties(rule: LinearRule, tied: Array) -> LinearRule:
    return LinearRule(rule.w, rule.w0, rule.status | np.where(tied, int(Status.TIED), 0))
