"""Nearest neighbour with one prototype a class."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..rules import LinearRule
from ..solvers.batch import Batch
from .base import Method


@dataclass(frozen=True)
class NearestPrototype(Method):
    """Each class's prototype is its mean, so the line is the perpendicular bisector of the two."""

    label = "Nearest mean"
    colour = "#00a5b8"

    def solve(self, batch: Batch, penalty: Array) -> LinearRule:
        w, midpoint = batch.gap * batch.scale, batch.means.mean(1) * batch.scale
        larger_class = np.sign(np.round(batch.shares[:, 0] - batch.shares[:, 1], 12))
        return batch.rule(w, np.where(w.any(-1), -np.vecdot(w, midpoint), larger_class))
