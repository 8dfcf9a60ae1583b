"""Minimising the number of errors itself."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..distributions import Distribution
from ..losses import ZeroOne
from ..rules import LinearRule
from ..solvers.batch import Batch
from ..solvers.fewest_errors import MAX_POINTS, fewest_errors
from ..solvers.least_risk import least_risk
from .base import Method


@dataclass(frozen=True)
class LeastError(Method):
    """A line with the fewest training errors: exactly in the plane, and by local search beyond it. Many lines tie."""

    label = "Least error"
    colour = "#8a9a1b"
    loss = ZeroOne()
    max_points = MAX_POINTS

    def solve(self, batch: Batch, penalty: Array) -> LinearRule:
        return fewest_errors(batch)

    def solve_distribution(self, model: Distribution, penalty: Array) -> LinearRule:
        return least_risk(model).reshape(1)[np.zeros(len(penalty), dtype=int)]

    def effort(self, n: int) -> float:
        return n / 5
