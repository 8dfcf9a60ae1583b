"""The support vector machine."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, labelled
from ..distributions import Distribution
from ..kernels import KernelFunction
from ..losses import Hinge
from ..parameters import declare
from ..population.expected import expected_hinge
from ..rules import LinearRule, Rule, Status
from ..solvers.batch import Batch
from ..solvers.dual import kernel_hinge
from ..solvers.hinge import hinge
from ..solvers.multipliers import balancing_multipliers
from ..solvers.sparse import sparse_hinge, sparse_multipliers
from ..words import _
from .base import COST, KAPPA, NORM, ON_MARGIN, Method, symmetric_band

SVM_KAPPA = replace(KAPPA, label=_("SVM's κ"))
SVM_NORM = replace(NORM, label=_("SVM penalty's norm"))
ROUND_OFF = 1e-14  # of the intercept: far from the origin a margin has fewer digits


@dataclass(frozen=True)
class SVM(Method):
    """The support vector machine: minimises κ‖w‖²/2 + mean (1 − M)₊. Of equally good w0 it takes the midpoint.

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
    >>> rule = nk.SVM(0.2).fit(X, y)
    >>> rule.w.round(3).tolist(), round(rule.w0, 3)
    ([0.8, 0.4], -2.6)
    >>> nk.SVM(0.2).multipliers(X, y).round(3).tolist()
    [0.0, 0.417, 0.817, 0.0, 0.4, 0.833]
    """

    label = _("SVM")
    colour = "#e5383b"
    loss = Hinge()
    penalty_name = "kappa"
    has_support_vectors = True
    rotation_invariant = True
    moment_order = 1

    kappa: float = declare(0.0, SVM_KAPPA)
    norm: int = declare(2, SVM_NORM)
    cost: float = declare(1.0, COST)

    @property
    def penalty_norm(self) -> int:
        return self.norm

    def solve(self, batch: Batch, penalty: Array) -> LinearRule:
        return hinge(batch, penalty) if self.norm == 2 else sparse_hinge(batch, penalty)

    def solve_distribution(self, model: Distribution, penalty: Array) -> LinearRule:
        return SVM.solve_distribution_from(self, None, model, penalty)

    def solve_distribution_from(self, guess: LinearRule | None, model: Distribution, penalty: Array) -> LinearRule:
        return expected_hinge(self.weigh_distribution(model), penalty, self.norm, SVM(norm=self.norm).fit_path, guess)

    def solve_dual(self, kernel: KernelFunction, X: Array, y: Array, weights: Array) -> Rule | None:
        return kernel_hinge(kernel, X, y, self.weigh(y, weights), self.kappa) if self.norm == 2 else None

    def multipliers(self, X: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None) -> Array:
        """The Lagrange multipliers α (N,) of one sample: 0 ≤ α ≤ C = 1/(κN), Σαy = 0 and w = Σαyx.

        A row's weight and the cost scale its C. At κ = 0 they are finite only for separable classes. With norm 1,
        Σαyx is instead the sign of each weight that is not zero.
        """
        X, y, weights = labelled(X, y, weights)
        if X.ndim != 2 or y.ndim != 1 or weights.ndim != 1:
            raise ValueError(f"multipliers takes one sample, but X has the shape {X.shape} and y {y.shape}")
        rule = self.fit(X, y, weights)
        if rule.has(Status.ONE_CLASS):
            return np.zeros(len(y))
        weights = self.weigh(y, weights)
        margins = rule.margins(X, y)
        tolerance = ON_MARGIN + ROUND_OFF * abs(rule.w0)
        inside = (margins < 1 - tolerance) & (weights > 0)
        if self.kappa == 0 and inside.any():
            raise ValueError(_("No line parts the classes, so at κ = 0 the multipliers are infinite. Raise κ."))
        limits = weights / self.kappa if self.kappa else np.where(weights > 0, np.inf, 0)
        if self.norm == 2:
            return balancing_multipliers(X, y, rule.w, limits, inside, np.abs(margins - 1) <= tolerance)
        if self.kappa == 0:
            raise ValueError(_("With norm 1 the multipliers need a κ above 0."))
        return limits * sparse_multipliers(Batch.of(X[None], y[None], weights[None]), self.kappa)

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
