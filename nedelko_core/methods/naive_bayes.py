"""Naive Bayes for normal features."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..parameters import declare
from ..rules import LinearRule
from ..solvers.batch import Batch
from ..solvers.gaussian import linear_class_scores, naive_bayes, pooled_covariance
from ..words import _
from .base import COST, Method, same_means_notice


@dataclass(frozen=True)
class NaiveBayes(Method):
    """Fisher's discriminant with only the diagonal of S, as if the features were independent within a class.

    Both classes share each feature's variance, so the rule is linear: wⱼ = (μ₊ − μ₋)ⱼ/Sⱼⱼ. The cut is midway between
    the means, moved by ln(N₊/N₋).

    Parameters
    ----------
    cost : float
        How many times each point of class +1 counts.

    Examples
    --------
    >>> import nedelko_core as nk
    >>> nk.NaiveBayes().fit_distribution(nk.paper_model(1)).w.round(3).tolist()
    [0.8, 0.0]
    """

    label = _("Naive Bayes")
    colour = "#7a869a"
    estimates_posterior = True
    moments_only = True
    needs_named_features = True

    cost: float = declare(1.0, COST)

    def solve(self, batch: Batch, penalty: Array) -> LinearRule:
        return naive_bayes(batch)

    def solve_classes(self, sample: Batch, members: Array) -> LinearRule:
        return linear_class_scores(sample, members, np.diag(np.diag(pooled_covariance(sample, members))), 0)

    def constant_notice(self, label: str) -> str:
        return same_means_notice(label)

    def singular_notice(self) -> str:
        return _("Some feature varies within neither class. This is the limit as its variance goes to 0.")
