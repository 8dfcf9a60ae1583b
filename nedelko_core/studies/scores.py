"""What a study measures of each fitted rule."""

import math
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
        return self.score in ("error", "cost")

    def suits(self, method: Any) -> bool:
        """Only an estimate of P(y | x) has a log-loss."""
        if self.score != "log_loss":
            return True
        return method.estimates_posterior if isinstance(method, Method) else hasattr(method, "predict_proba")

    def of(self, model: Distribution, rules: Any, X: Array | None = None, y: Array | None = None) -> Any:
        """The score of a rule or a batch of them, fitted to the samples X, y or else to the distribution."""
        if self.score == "error":
            return model.risk(rules)
        if self.score == "cost":
            return model.expected_cost(rules, self.cost)
        if self.score == "auc":
            return model.auc(rules)
        if not isinstance(rules, Rule):
            return model.log_loss_risk(rules)
        certain = rules.has(CERTAIN)
        if X is not None and y is not None and rules.has(Status.SINGULAR).any():
            # A direction in which the classes differ but neither varies gets an infinite weight too.
            certain = certain | (rules.has(Status.SINGULAR) & (rules.error_rate(X, y) == 0))
        losses = model.log_loss_risk(rules)
        if not certain.any():
            return losses
        return np.where(certain, np.where(model.risk(rules) > 0, math.inf, 0), losses)

    def bayes(self, model: Distribution) -> float:
        """The score of the best rule of all; NaN unless `has_bayes`."""
        if self.score == "error":
            return model.bayes_risk()
        if self.score == "cost":
            return model.bayes_cost(self.cost)
        return math.nan


def flags_of(model: Distribution, rules: Any) -> Any:
    """The rules' statuses, with ON_LATTICE if their scores on this model are not exact."""
    statuses = np.asarray(rules.status if isinstance(rules, Rule) else 0)
    return statuses if isinstance(rules, LinearRule) or model.discrete else statuses | ON_LATTICE


def accuracy(n: float, dimensions: int, on_lattice: bool) -> float:
    """How far a method's mean score may be off, however many samples it has."""
    if on_lattice:
        return PLANE_LATTICE_ACCURACY if dimensions <= 2 else LATTICE_ACCURACY
    return LIMIT_ACCURACY if n == math.inf else ROUND_OFF
