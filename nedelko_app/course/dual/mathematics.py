"""SVM's primal and dual objectives, an ascent of the dual, and the eigenvalues of a similarity."""

from typing import NamedTuple

import numpy as np

from nedelko_core.arrays import Array
from nedelko_core.distributions import paper_model
from nedelko_core.edits import Sample
from nedelko_core.losses import Hinge
from nedelko_core.methods.svm import equivalent_c
from nedelko_core.rules import LinearRule

ROUND_OFF = 1e-9
REACH = 2  # the distance at which a similarity has fallen to 1/e


class Programme(NamedTuple):
    """Minimise ‖w‖²/2 + C·Σξ, keeping M ≥ 1 − ξ and ξ ≥ 0."""

    sample: Sample
    c: float

    def slacks(self, rule: LinearRule) -> Array:
        return Hinge()(rule.margins(self.sample.X, self.sample.y))

    def primal(self, rule: LinearRule) -> float:
        return float(rule.norm**2 / 2 + self.c * self.slacks(rule).sum())

    def weights(self, multipliers: Array) -> Array:
        return (multipliers * self.sample.y) @ self.sample.X

    def dual(self, multipliers: Array) -> float:
        w = self.weights(multipliers)
        return float(multipliers.sum() - w @ w / 2)

    def with_best_intercept(self, w: Array) -> LinearRule:
        """The slacks' sum has a corner wherever a point is on its edge. Of equally good w0 this takes the midpoint."""
        corners = self.sample.y - self.sample.X @ w
        totals = self.slacks(LinearRule(np.tile(w, (len(corners), 1)), corners)).sum(-1)
        best = corners[totals <= totals.min() + ROUND_OFF]
        return LinearRule(w, (best.min() + best.max()) / 2)

    def improved(self, multipliers: Array) -> Array:
        """One step of sequential minimal optimisation: the best change of the pair that is furthest from optimal."""
        X, y = self.sample.X, self.sample.y
        slopes = y - X @ self.weights(multipliers)  # of the dual, with respect to each α·y
        room_up = np.where(y > 0, self.c - multipliers, multipliers)
        room_down = self.c - room_up
        up = np.where(room_up > ROUND_OFF, slopes, -np.inf).argmax()
        down = np.where(room_down > ROUND_OFF, slopes, np.inf).argmin()
        if slopes[up] <= slopes[down]:
            return multipliers
        apart = X[up] - X[down]
        change = min((slopes[up] - slopes[down]) / (apart @ apart), room_up[up], room_down[down])
        better = multipliers.copy()
        better[up] += y[up] * change
        better[down] -= y[down] * change
        return better


MODEL = paper_model(1)
DRAWN = Programme(Sample.plain(*MODEL.sample(30)), equivalent_c(0.2, 30))


def similarity(distances: Array, power: float) -> Array:
    return np.exp(-((distances / REACH) ** power))


def eigenvalues(X: Array, power: float) -> Array:
    """Of the points' Gram matrix, from the least."""
    return np.linalg.eigvalsh(similarity(np.linalg.norm(X[:, None] - X, axis=-1), power))
