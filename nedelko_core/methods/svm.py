"""The support vector machine."""

import math
from dataclasses import dataclass, replace

from ..arrays import Array
from ..losses import Hinge
from ..parameters import declare
from ..rules import LinearRule, Rule
from ..solvers.batch import Batch
from ..solvers.expected import Population, expected_hinge
from ..solvers.hinge import hinge
from ..words import _
from .base import COST, KAPPA, Method, symmetric_band

SVM_KAPPA = replace(KAPPA, label=_("SVM's κ"))


@dataclass(frozen=True)
class SVM(Method):
    """Minimises κ‖w‖²/2 + mean (1 − M)₊. Where the best w0 is an interval, it takes the midpoint."""

    label = _("SVM")
    colour = "#e5383b"
    loss = Hinge()
    penalty_name = "kappa"
    has_support_vectors = True
    rotation_invariant = True

    kappa: float = declare(0.0, SVM_KAPPA)
    cost: float = declare(1.0, COST)

    def solve(self, batch: Batch, penalty: Array) -> LinearRule:
        return hinge(batch, penalty)

    def solve_distribution(self, model: Population, penalty: Array) -> LinearRule:
        return expected_hinge(self.weigh_distribution(model), penalty)

    def band(self, rule: Rule, class_means: Array) -> Array:
        return symmetric_band(rule, 1)

    def constant_notice(self, label: str) -> str:
        return _(
            "SVM's own criterion is least at w = 0, so the rule is constant: it always predicts {label}. "
            "That does not mean that no line makes fewer errors.",
            label=label,
        )


def equivalent_c(kappa: float, n: float) -> float:
    """scikit-learn's C = 1/(κN)."""
    return 1 / (kappa * n) if kappa else math.inf
