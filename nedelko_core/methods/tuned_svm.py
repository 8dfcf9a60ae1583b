"""SVM with κ chosen by cross-validation."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..parameters import Number, decades, declare, steps
from ..rules import LinearRule
from ..solvers.batch import Batch
from ..solvers.expected import Population
from .base import Method, symmetric_band
from .cross_validation import held_out_errors, last_least
from .svm import SVM

FOLDS = Number("Folds", "How many parts the sample is cut into, each left out in turn.", steps(2, 10, 1), 2, 100, True)
CANDIDATES = np.array(decades(1e-3, 3, (1, 3)))


@dataclass(frozen=True)
class TunedSVM(Method):
    """SVM at the κ, of eight from 0.001 to 3, with the least cross-validation error. Ties go to the larger κ."""

    label = "Tuned SVM"
    colour = "#f2743a"

    folds: int = declare(5, FOLDS)

    def solve(self, batch: Batch, penalty: Array) -> LinearRule:
        errors = held_out_errors(SVM(), batch.X, batch.y, CANDIDATES, self.folds, batch.weights)
        return SVM().solve(batch, CANDIDATES[last_least(np.vecdot(errors, batch.weights))])

    def solve_distribution(self, model: Population, penalty: Array) -> LinearRule:
        """With endless data, the cross-validation error is the risk."""
        path = SVM().solve_distribution(model, CANDIDATES)
        return path[np.full(len(penalty), last_least(model.class_errors(path).sum(-1)))]

    def band(self, rule: LinearRule, class_means: Array) -> Array:
        return symmetric_band(rule, 1)

    def effort(self, n: int) -> float:
        return len(CANDIDATES) * self.folds
