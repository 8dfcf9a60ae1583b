"""The scores of rules that are not linear, taken on an even lattice over each part."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from ..kernels import KernelRule
from ..losses import Loss
from ..pacing import checkpoint, paced_slices
from ..rules import Rule, checked_points
from ..words import _
from .densities import log_odds
from .integrals import in_pieces
from .lattices import sobol_count
from .part import Part
from .projection import SampledProjection
from .shapes import Point
from .stacks import by_class

# Fibonacci numbers of places a part, in the plane.
FINE_COUNT = 17711
COARSE_COUNT = 6765
CERTAIN = 745.0  # log-odds beyond which the lesser chance underflows
PLACES_AT_ONCE = 2**13
SHARING = 12  # times as many kernel rules are scored at once, since the features that they share are most of the work


@dataclass(frozen=True, eq=False)
class OddsRule(Rule):
    """f = ln(cost·g/(1 − g)), for the true posterior g. It is 0 where no point can fall."""

    parts: tuple[Part, ...]
    cost: float

    def decision(self, X: ArrayLike) -> Array:
        X = checked_points(X, self.parts[0].shape.dimensions)
        return np.nan_to_num(log_odds(self.parts, X) + np.log(self.cost), posinf=CERTAIN, neginf=-CERTAIN)


@dataclass(frozen=True, eq=False)
class Lattice:
    """A weighted sample that stands for a distribution. A place has a row for each class that it can have."""

    X: Array  # (places, d)
    places: Array  # (rows,): indices into X
    y: Array  # (rows,)
    weights: Array  # (rows,)
    exact: Array  # (rows,): whether the row is a point mass

    @classmethod
    def of(cls, parts: Sequence[Part], count: int) -> "Lattice":
        """With `count` places a part."""
        points, masses, exact = [], [], []
        for part in parts:
            checkpoint()
            X = part.shape.lattice(count)
            points.append(X)
            masses.append(part.weight / len(X) * np.array(part.labelling.factors(X)))
            exact.append(np.full(len(X), isinstance(part.shape, Point)))
        weights = np.concatenate(masses, axis=1)
        classes, places = np.nonzero(weights)
        y = np.where(classes == 0, 1, -1)
        return cls(np.concatenate(points), places, y, weights[classes, places], np.concatenate(exact)[places])

    @classmethod
    def for_scores(cls, parts: Sequence[Part]) -> "Lattice":
        """As fine as a study can afford for each of its fits."""
        dimensions = parts[0].shape.dimensions
        if dimensions != 2:
            return cls.of(parts, sobol_count(dimensions, len(parts)))
        return cls.of(parts, FINE_COUNT if len(parts) < 3 else COARSE_COUNT)

    def class_shares(self) -> Array:
        return by_class(self.y, self.weights).sum(0)

    def errors(self, rule: Any) -> Array:
        """P(y = +1 and the rule errs) and P(y = −1 and the rule errs), on a new last axis."""
        masses = by_class(self.y, self.weights)
        return self._for_each(rule, lambda some: (self._at_rows(some.predict) != self.y) @ masses)

    def expected_loss(self, rule: Any, loss: Loss) -> Array:
        return self._for_each(rule, lambda some: loss(self.y * self._scores(some)) @ self.weights)

    def auc(self, rule: Any) -> Array:
        def areas(some: Any) -> Array:
            return np.apply_along_axis(lambda scores: self._projection(scores).auc(), -1, self._scores(some))

        return self._for_each(rule, areas)

    def project(self, rule: Any) -> SampledProjection:
        return self._projection(self._scores(_checked(rule)))

    def _projection(self, scores: Array) -> SampledProjection:
        return SampledProjection(scores, self.y, self.weights, self.exact)

    def _for_each(self, rule: Any, score: Callable[[Any], Array]) -> Array:
        """Score a rule, or a batch of them a few at a time."""
        if not isinstance(_checked(rule), Rule) or not rule.shape:
            return np.asarray(score(rule))
        rules = rule.reshape(-1)
        work = self.X.size / SHARING if isinstance(rules, KernelRule) else self.X.size
        scores = np.concatenate([score(rules[rows]) for rows in in_pieces(rules.shape[0], work)])
        return scores.reshape(*rule.shape, *scores.shape[1:])

    def _scores(self, rule: Any) -> Array:
        """f at each row: the rule's own, a scikit-learn classifier's, or else just the label that it predicts."""
        for name in "decision", "decision_function":
            if hasattr(rule, name):
                return self._at_rows(getattr(rule, name))
        if hasattr(rule, "predict_proba"):
            with np.errstate(divide="ignore"):
                odds = self._at_rows(lambda X: np.diff(np.log(rule.predict_proba(X)))[:, 0])
            return np.clip(odds, -CERTAIN, CERTAIN)
        return self._at_rows(rule.predict).astype(float)

    def _at_rows(self, function: Callable[[Array], Array]) -> Array:
        pieces = [function(self.X[rows]) for rows in paced_slices(len(self.X), PLACES_AT_ONCE)]
        return np.concatenate(pieces, axis=-1)[..., self.places]


def _checked(rule: Any) -> Any:
    if not hasattr(rule, "predict"):
        raise ValueError(_("rule must be a rule, or have a predict method; it is a {kind}", kind=type(rule).__name__))
    return rule
