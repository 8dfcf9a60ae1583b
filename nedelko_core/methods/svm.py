"""The support vector machine."""

import math
from dataclasses import dataclass, replace

from numpy.typing import ArrayLike

from ..arrays import Array
from ..losses import Hinge
from ..parameters import declare
from ..rules import LinearRule, Status
from ..solvers.batch import Batch
from ..solvers.expected import Population, expected_hinge
from ..solvers.hinge import hinge
from .base import KAPPA, Method, symmetric_band

SVM_KAPPA = replace(KAPPA, label="SVM's κ")


@dataclass(frozen=True)
class SVM(Method):
    """Minimises κ‖w‖²/2 + mean (1 − M)₊. Where the best w0 is an interval, it takes the midpoint."""

    label = "SVM"
    colour = "#e5383b"
    loss = Hinge()
    penalty_name = "kappa"

    kappa: float = declare(0.0, SVM_KAPPA)

    def solve(self, batch: Batch, penalty: Array) -> LinearRule:
        return hinge(batch, penalty)

    def solve_distribution(self, model: Population, penalty: Array) -> LinearRule:
        return expected_hinge(model, penalty)

    def band(self, rule: LinearRule, class_means: Array) -> Array:
        return symmetric_band(rule, 1)


def support_vectors(rule: LinearRule, X: ArrayLike, y: ArrayLike) -> Array:
    """Which points hold an SVM's line: those with M ≤ 1. A constant rule has no line, and so none."""
    return (rule.margins(X, y) <= 1 + 1e-7) & ~rule.has(Status.CONSTANT)[..., None]


def equivalent_c(kappa: float, n: float) -> float:
    """scikit-learn's C = 1/(κN)."""
    return 1 / (kappa * n) if kappa else math.inf
