"""A table's rows as the judge of the rules that were not fitted to them. It scores rules as a distribution does."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Array
from ..distributions.curved import Lattice
from ..losses import LogLoss
from ..pacing import checkpoint, paced_slices
from ..words import _
from .data_set import DataSet

PREDICTIONS_AT_ONCE = 2**18


@dataclass(frozen=True, eq=False)
class UnseenRows:
    """`seen` holds the rows that are left out of the score: (n,) for one rule, or (B, n) for a batch."""

    data: DataSet
    seen: Array

    def __getitem__(self, index: int | slice) -> "UnseenRows":
        return UnseenRows(self.data, self.seen[index])

    def risk(self, rules: Any) -> Any:
        return self.expected_cost(rules, 1)

    def expected_cost(self, rules: Any, cost: float) -> Any:
        if self.seen.ndim == 1:
            return self._mean_cost(rules, cost)
        pieces = paced_slices(len(self.seen), PREDICTIONS_AT_ONCE // self.data.rows)
        return np.concatenate([self[piece]._mean_cost(rules[piece], cost) for piece in pieces])

    def auc(self, rules: Any) -> Any:
        def area(rows: Lattice, rule: Any) -> Array:
            if not rows.class_shares().all():
                problem = _(
                    "A sample of {n:,} rows took every row of one class, so the rest have no AUC. Lower N",
                    n=self.seen.shape[-1],
                )
                raise ValueError(problem)
            return rows.auc(rule)

        return self._one_by_one(rules, area)

    def log_loss_risk(self, rules: Any) -> Any:
        return self._one_by_one(rules, lambda rows, rule: rows.expected_loss(rule, LogLoss()))

    def _mean_cost(self, rules: Any, cost: float) -> Any:
        checkpoint()
        wrong = rules.predict(self.data.X) != self.data.y
        np.put_along_axis(wrong, self.seen, False, axis=-1)
        return wrong @ np.where(self.data.y > 0, cost, 1.0) / (self.data.rows - self.seen.shape[-1])

    def _one_by_one(self, rules: Any, score: Callable[[Lattice, Any], Array]) -> Any:
        if self.seen.ndim > 1:
            return np.array([self[index]._one_by_one(rules[index], score) for index in range(len(self.seen))])
        checkpoint()
        unseen = np.delete(np.arange(self.data.rows), self.seen)
        weights = np.full(len(unseen), 1 / len(unseen))
        return score(Lattice(self.data.X, unseen, self.data.y[unseen], weights, np.ones(len(unseen), bool)), rules)
