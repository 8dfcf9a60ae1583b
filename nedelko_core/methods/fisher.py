"""Fisher's linear discriminant."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ..arrays import Array
from ..parameters import Choice, decades, declare
from ..rules import LinearRule, Rule, Status
from ..solvers.batch import Batch
from ..solvers.discriminant import discriminant
from ..solvers.gaussian import linear_class_scores, pooled_covariance
from ..words import _
from .base import COST, KAPPA, ON_MARGIN, Method, same_means_notice

RIDGE = replace(
    KAPPA,
    label=_("Fisher's ridge λ"),
    help=_("Added to the diagonal of the covariance. It turns w toward the way between the class means."),
    stops=(0.0, *decades(1e-3, 1000)),
    beyond_stops=True,  # the ridge that matches a large κ of SVM is far larger
)
THRESHOLD = Choice(
    _("Fisher's threshold"),
    _("Cut midway between the class means, or shift the cut by ln(N₊/N₋), which reproduces the paper's table."),
    {"prior": _("Class shares"), "midpoint": _("Midpoint")},
)


@dataclass(frozen=True)
class Fisher(Method):
    """Fisher's discriminant: w = (S + λI)⁻¹(μ₊ − μ₋), where S is the pooled within-class covariance, divided by N.

    Parameters
    ----------
    ridge : float
        λ. At 0 a singular S gives the limit of ever smaller ones.
    threshold : {"prior", "midpoint"}
        The cut is midway between the class means, and "prior" moves it by ln(N₊/N₋).
    cost : float
        How many times each point of class +1 counts. Either cut moves by its logarithm.

    Examples
    --------
    >>> import nedelko_core as nk
    >>> rule = nk.Fisher().fit([[0], [2], [4], [6]], [-1, -1, 1, 1])
    >>> rule.w.round(3).tolist(), round(rule.w0, 3)
    ([4.0], -12.0)
    """

    label = _("Fisher")
    colour = "#d98e04"
    penalty_name = "ridge"
    estimates_posterior = True
    moments_only = True
    rotation_invariant = True

    ridge: float = declare(0.0, RIDGE)
    threshold: str = declare("prior", THRESHOLD)
    cost: float = declare(1.0, COST)

    def solve(self, batch: Batch, penalty: Array) -> LinearRule:
        rule = discriminant(batch, penalty, use_shares=self.threshold == "prior")
        if self.threshold == "prior" or self.cost == 1:
            return rule
        # The midpoint ignores the classes' weights, so the cost must move it. No cost moves infinite weights.
        on_means = (np.abs(rule.margins(batch.X, batch.y) - 1) < ON_MARGIN) | (batch.weights == 0)
        fixed = rule.has(Status.CONSTANT) | (rule.has(Status.SINGULAR) & on_means.all(-1))
        return LinearRule(rule.w, rule.w0 + np.where(fixed, 0, np.log(self.cost)), rule.status)

    def solve_classes(self, sample: Batch, members: Array) -> LinearRule:
        """Linear discriminant analysis. The midpoint threshold treats the classes as equally likely."""
        covariance = pooled_covariance(sample, members)
        if self.threshold == "midpoint":
            members = members / members.sum(-1, keepdims=True)
        return linear_class_scores(sample, members, covariance, self.ridge)

    def shared_form(self) -> Self:
        return super().shared_form() if self.threshold == "prior" else self.with_penalty(0.0)

    def band(self, rule: Rule, class_means: Array) -> Array:
        """The lines through the two class means."""
        return np.where(rule.has(Status.CONSTANT)[..., None], np.nan, rule.decision(class_means[..., ::-1, :]))

    def constant_notice(self, label: str) -> str:
        return same_means_notice(label)

    def singular_notice(self) -> str:
        return _("The within-class covariance is singular. This is the limit as the ridge goes to 0.")
