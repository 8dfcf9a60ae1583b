"""What a study measures of each fitted rule."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Array
from ..distributions import Distribution
from ..distributions.base import COST
from ..methods import Method
from ..parameters import Choice, Parametrised, declare
from ..rules import LinearRule, Rule, Status
from ..words import _
from .unseen_rows import UnseenRows

Judge = Distribution | UnseenRows  # what a rule is scored on

SCORE = Choice(
    _("Score"),
    _("What is measured of each fitted rule, under the true distribution."),
    {"error": _("Risk"), "cost": _("Cost"), "auc": _("AUC"), "log_loss": _("Log-loss")},
)
COLUMNS = {"error": "risk", "cost": "cost", "auc": "auc", "log_loss": "log_loss"}
# Such a fit is the limit of ever larger weights, so its probabilities are 0 and 1.
CERTAIN = Status.ONE_CLASS | Status.SEPARABLE | Status.FAILED
ON_LATTICE = 128  # a flag beside those of Status: the rule is curved, so its score is not exact

# A steady lead below these can come of the scores' own errors.
ROUND_OFF = 1e-7
LIMIT_ACCURACY = 1e-4  # fits at N = ∞ are numerical
PLANE_LATTICE_ACCURACY = 3e-4  # of a mean over many curved rules
LATTICE_ACCURACY = 2e-3  # the same with more features


@dataclass(frozen=True)
class Score(Parametrised):
    score: str = declare("error", SCORE)
    cost: float = declare(1.0, COST)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.cost != 1 and self.score != "cost":
            raise ValueError(f'cost is {self.cost:g}, which counts only with score = "cost", not "{self.score}"')

    @property
    def column(self) -> str:
        """Its name in a table of results."""
        return COLUMNS[self.score]

    @property
    def label(self) -> str:
        return SCORE.options[self.score]

    @property
    def mean_label(self) -> str:
        labels = {"error": _("Mean risk"), "cost": _("Mean cost"), "auc": _("Mean AUC"), "log_loss": _("Mean log-loss")}
        return labels[self.score]

    @property
    def sign(self) -> int:
        """Times this, less is better."""
        return -1 if self.score == "auc" else 1

    @property
    def has_bayes(self) -> bool:
        """Whether the best score of all is known."""
        return self.counts_errors

    def suits(self, method: Any) -> bool:
        """Only an estimate of P(y | x) has a log-loss."""
        if self.score != "log_loss":
            return True
        return method.estimates_posterior if isinstance(method, Method) else hasattr(method, "predict_proba")

    def of(self, judge: Judge, rules: Any, training_errors: Callable[..., Array] | None = None) -> Any:
        """The score of a rule or a batch of them. Those that were fitted to samples come with `training_errors`."""
        if self.score == "error":
            return judge.risk(rules)
        if self.score == "cost":
            return judge.expected_cost(rules, self.cost)
        if self.score == "auc":
            return judge.auc(rules)
        if not isinstance(rules, Rule):
            return judge.log_loss_risk(rules)
        certain = rules.has(CERTAIN)
        if training_errors and rules.has(Status.SINGULAR).any():
            # A direction in which the classes differ but neither varies gets an infinite weight too.
            certain = certain | (rules.has(Status.SINGULAR) & (training_errors() == 0))
        losses = judge.log_loss_risk(rules)
        if not certain.any():
            return losses
        return np.where(certain, np.where(judge.risk(rules) > 0, math.inf, 0), losses)

    @property
    def counts_errors(self) -> bool:
        """Whether it depends on a rule's predictions alone, so that a sample's own can estimate it."""
        return self.score in ("error", "cost")

    def of_predictions(self, predicted: Array, y: Array) -> Any:
        """The share of the labels y (..., N) that are missed, or the mean cost of that."""
        return ((predicted != y) * np.where(y > 0, self.cost, 1)).mean(-1)

    def bayes(self, test: Any) -> float:
        """The score of the best rule of all; NaN unless `has_bayes`, and for a table."""
        if not self.has_bayes or not isinstance(test, Distribution):
            return math.nan
        return test.bayes_risk() if self.score == "error" else test.bayes_cost(self.cost)


def flags_of(judge: Judge, rules: Any) -> Any:
    """The rules' statuses, with ON_LATTICE if their scores are not exact."""
    statuses = np.asarray(rules.status if isinstance(rules, Rule) else 0)
    is_exact = isinstance(rules, LinearRule) or isinstance(judge, UnseenRows) or judge.discrete
    return statuses if is_exact else statuses | ON_LATTICE


def accuracy(n: float, dimensions: int, on_lattice: bool) -> float:
    """How far a method's mean score may be off, however many samples it has."""
    if on_lattice:
        return PLANE_LATTICE_ACCURACY if dimensions <= 2 else LATTICE_ACCURACY
    return LIMIT_ACCURACY if n == math.inf else ROUND_OFF
