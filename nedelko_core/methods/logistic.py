"""Logistic regression."""

import math
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Array
from ..distributions import Distribution
from ..losses import LogLoss
from ..parameters import declare
from ..population.expected import expected_logistic
from ..rules import LinearRule, Rule, Status
from ..solvers.batch import Batch
from ..solvers.logistic import logistic
from ..solvers.multinomial import multinomial
from ..solvers.sparse import sparse_logistic, sparse_logistic_limit
from ..words import _
from .base import COST, KAPPA, NORM, Method, symmetric_band

LOGISTIC_KAPPA = replace(
    KAPPA, label=_("Logistic penalty"), help=_("The logistic κ, as in κ‖w‖²/2. The paper uses none.")
)
LOGISTIC_NORM = replace(NORM, label=_("Logistic penalty's norm"))


@dataclass(frozen=True)
class Logistic(Method):
    """Logistic regression: minimises κ‖w‖²/2 + mean ln(1 + e^−M).

    Parameters
    ----------
    kappa : float
        The weight of the penalty. 0 is the limit of ever smaller ones.
    norm : {2, 1}
        With 1 the penalty is κ‖w‖₁, which makes some weights exactly zero.
    cost : float
        How many times each point of class +1 counts.

    Examples
    --------
    >>> import nedelko_core as nk
    >>> X, y = [[0, 0], [1, 2], [2, 0], [3, 4], [4, 1], [1.5, 1]], [-1, -1, -1, 1, 1, 1]
    >>> nk.Logistic(0.3, norm=1).fit(X, y).w.round(4).tolist()
    [0.3878, 0.0]
    """

    label = _("Logistic")
    colour = "#a05cd6"
    loss = LogLoss()
    penalty_name = "kappa"
    estimates_posterior = True
    rotation_invariant = True
    moment_order = 1

    kappa: float = declare(0.0, LOGISTIC_KAPPA)
    norm: int = declare(2, LOGISTIC_NORM)
    cost: float = declare(1.0, COST)

    @property
    def penalty_norm(self) -> int:
        return self.norm

    def solve(self, batch: Batch, penalty: Array) -> LinearRule:
        if self.norm == 2:
            return _with_ties_flagged(batch, penalty)
        if (penalty > 0).all():  # a long sample is then not copied
            return sparse_logistic(batch, penalty)
        penalised, limits = np.flatnonzero(penalty > 0), np.flatnonzero(penalty == 0)
        pieces = []
        if len(penalised):
            pieces.append(sparse_logistic(batch[penalised], penalty[penalised]))
        if len(limits):
            rest = batch[limits]
            pieces.append(sparse_logistic_limit(rest, Logistic().fit(rest.X, rest.y, rest.weights)))
        return LinearRule.concatenate(pieces)[np.argsort(np.append(penalised, limits))]

    def solve_classes(self, sample: Batch, members: Array) -> LinearRule:
        return multinomial(sample, members, self.kappa, sparse=self.norm == 1)

    def solve_distribution(self, model: Distribution, penalty: Array) -> LinearRule:
        return Logistic.solve_distribution_from(self, None, model, penalty)

    def solve_distribution_from(self, guess: LinearRule | None, model: Distribution, penalty: Array) -> LinearRule:
        return expected_logistic(
            self.weigh_distribution(model), penalty, self.norm, Logistic(norm=self.norm).fit_path, guess
        )

    def band(self, rule: Rule, class_means: Array) -> Array:
        """Where both classes' loss is at most 1. With infinite weights that has no width."""
        return np.where(rule.has(Status.SEPARABLE)[..., None], np.nan, symmetric_band(rule, math.log(math.e - 1)))


def _with_ties_flagged(batch: Batch, kappa: Array) -> LinearRule:
    rule = logistic(batch, kappa)
    rows = np.flatnonzero(rule.has(Status.SEPARABLE))
    if not len(rows):
        return rule
    separable = batch[rows]
    tied = np.zeros(len(batch), dtype=bool)
    # The hard-margin line gives every point M ≥ 1. Of points on the boundary, some have M ≤ 0.
    tied[rows] = ((rule[rows].margins(separable.X, separable.y) < 0.5) & (separable.weights > 0)).any(-1)
    return LinearRule(rule.w, rule.w0, rule.status | np.where(tied, int(Status.TIED), 0))
