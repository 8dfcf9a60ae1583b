"""The scores of rules on a weighted sum of parts: exact where that can be, and otherwise on a lattice."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, finite, read_only
from ..lazy import cached_property
from ..losses import LogLoss, Loss
from ..rules import LinearRule, QuadraticRule, Rule
from ..words import _
from . import accuracy
from .curved import Lattice
from .integrals import Integrals, in_pieces
from .part import Part
from .projection import ExactProjection, Projection, Roc, SampledProjection, exact_auc
from .quadratic import are_normal, quadratic_auc, quadratic_errors
from .shapes import Point
from .stacks import CLASSES


class Scoring:
    """The side of a `Distribution` that judges rules. A batch of rules gives an array of scores."""

    @property
    def parts(self) -> tuple[Part, ...]:
        raise NotImplementedError

    @property
    def dimensions(self) -> int:
        raise NotImplementedError

    @property
    def discrete(self) -> bool:
        """Whether every part is a point mass."""
        return all(isinstance(part.shape, Point) for part in self.parts)

    @cached_property
    def integrals(self) -> Integrals:
        """The exact integrals along linear rules, on plain arrays: for solvers."""
        return Integrals.of(self.parts)

    def class_shares(self) -> Array:
        """P(y = +1) and P(y = −1)."""
        return self._class_shares

    def risk(self, rule: Any) -> Any:
        """The probability that the rule errs."""
        return _plain(np.clip(self.joint_errors(rule) @ np.ones(2), 0, 1))

    def accuracy(self, rule: Any) -> float:
        """How far the rule's risk, its classes' errors and its AUC may be off."""
        return accuracy.EXACT if self._is_exact(rule) else self.lattice_accuracy

    @property
    def lattice_accuracy(self) -> float:
        """How far a chance that is taken on the lattice may be off."""
        if self.discrete:
            return accuracy.EXACT
        return accuracy.PLANE_LATTICE if self.dimensions <= 2 else accuracy.LATTICE

    def joint_errors(self, rule: Any) -> Array:
        """P(y = +1 and the rule errs) and P(y = −1 and the rule errs), on a new last axis."""
        if not isinstance(rule, LinearRule):
            return self._curved_score(rule, quadratic_errors, Lattice.errors)
        return self.integrals.errors(*self._coefficients(rule)).reshape(*rule.shape, 2)

    def class_errors(self, rule: Any) -> Array:
        """The share of class +1 that the rule misses, and its false alarms' share of class −1, on a new last axis.

        It is NaN for a class that never occurs.

        Examples
        --------
        >>> import nedelko_core as nk
        >>> model = nk.paper_model(1, balance=0.1)
        >>> model.class_errors(model.bayes_rule()).round(4).tolist()
        [0.7254, 0.0146]
        """
        shares = self.class_shares() if self._is_exact(rule) else self._lattice.class_shares()
        with np.errstate(invalid="ignore"):
            return np.clip(self.joint_errors(rule) / shares, 0, 1)

    def expected_cost(self, rule: Any, cost: ArrayLike = 1) -> Any:
        """cost·P(y = +1, f < 0) + P(y = −1, f ≥ 0). An array of costs broadcasts with a batch of rules.

        Examples
        --------
        >>> import nedelko_core as nk
        >>> model = nk.paper_model(1)
        >>> round(model.expected_cost(model.bayes_rule(cost=5), cost=5), 4)
        0.3831
        """
        cost = finite("cost", cost)
        if (cost < 0).any():
            raise ValueError(_("cost must not be negative"))
        errors = self.joint_errors(rule)
        return _plain(cost * errors[..., 0] + errors[..., 1])

    def expected_loss(self, rule: Any, loss: Loss) -> Any:
        """E loss(y·f(x))."""
        if not isinstance(rule, LinearRule):
            return _plain(self._lattice.expected_loss(rule, loss))
        return _plain(self.integrals.expected_loss(*self._coefficients(rule), loss).reshape(rule.shape))

    def log_loss_risk(self, rule: Any) -> Any:
        """−E ln P̃(y | x), for the estimate P̃(+1 | x) = σ(f(x))."""
        return self.expected_loss(rule, LogLoss())

    def project(self, rule: Any) -> Projection:
        """The law of one rule's score f in each class: its densities, point masses, quantiles and calibration.

        Examples
        --------
        >>> import nedelko_core as nk
        >>> classes = nk.paper_model(1).project(nk.LinearRule([1, 0]))
        >>> classes.densities([1.0]).round(4).tolist()  # p(f = 1, y) for y = +1 and −1
        [[0.1262], [0.0567]]
        """
        if isinstance(rule, Rule) and rule.shape:
            raise ValueError(_("rule must be one rule, not a batch with the shape {shape}", shape=rule.shape))
        if not isinstance(rule, LinearRule):
            return self._lattice.project(rule)
        if self._checked("w", rule.w).any():
            return ExactProjection(self.integrals, rule.w, rule.w0)
        return SampledProjection(np.full(2, rule.w0), CLASSES, self.class_shares(), exact=np.ones(2, dtype=bool))

    def roc(self, rule: Any, thresholds: ArrayLike | None = None) -> Roc:
        """One rule's ROC curve, as `false_alarms`, `hits` and `thresholds`: whole, or at the given thresholds on f.

        Examples
        --------
        >>> import nedelko_core as nk
        >>> false_alarms, hits, thresholds = nk.paper_model(1).roc(nk.LinearRule([1, 0]), [1, 0])
        >>> false_alarms.round(3).tolist(), hits.round(3).tolist()
        ([0.103, 0.264], [0.5, 0.736])
        """
        return self.project(rule).roc(thresholds)

    def auc(self, rule: Any) -> Any:
        """The area under the ROC curve: the chance that f is larger in class +1 than in class −1, ties counting half.

        Examples
        --------
        >>> import nedelko_core as nk
        >>> round(nk.paper_model(1).auc(nk.LinearRule([1, 0])), 4)
        0.8145
        """
        if not isinstance(rule, LinearRule):
            return _plain(self._curved_score(rule, quadratic_auc, Lattice.auc))
        w, _w0 = self._coefficients(rule)
        varies = w.any(-1)
        areas = np.full(len(w), 0.5 if self.class_shares().all() else np.nan)
        areas[varies] = exact_auc(self.integrals, w[varies])
        return _plain(areas.reshape(rule.shape))

    def calibration(self, rule: Any, t: ArrayLike) -> Array:
        """P(y = +1 | f = t) for one rule; NaN where f cannot fall. It is σ(t) if the rule is calibrated.

        Examples
        --------
        >>> import nedelko_core as nk
        >>> model = nk.paper_model(3)
        >>> model.calibration(model.bayes_rule(), [0, 1]).round(4).tolist()
        [0.5, 0.7311]
        """
        return self.project(rule).posterior(t)

    @cached_property
    def _class_shares(self) -> Array:
        return read_only(self.integrals.class_shares())

    @cached_property
    def _lattice(self) -> Lattice:
        return Lattice.for_scores(self.parts)

    def _is_exact(self, rule: Any) -> bool:
        return isinstance(rule, LinearRule) or (isinstance(rule, QuadraticRule) and are_normal(self.parts))

    def _curved_score(self, rule: Any, exact: Callable[..., Array], on_lattice: Callable[..., Array]) -> Array:
        """A score that is exact for a quadratic rule on normal parts."""
        if not self._is_exact(rule):
            return on_lattice(self._lattice, rule)
        self._checked("w", rule.w)
        rules = rule.reshape(-1)
        pieces = in_pieces(len(rules.w), len(self.parts) * self.dimensions**2)
        scores = np.concatenate([exact(self.parts, rules[rows]) for rows in pieces])
        return scores.reshape(rule.shape + scores.shape[1:])

    def _coefficients(self, rule: LinearRule) -> tuple[Array, Array]:
        """A batch of rules as w (B, d) and w0 (B,)."""
        return self._checked("w", rule.w).reshape(-1, self.dimensions), np.ravel(rule.w0)

    def _checked(self, name: str, array: Array) -> Array:
        if array.shape[-1:] != (self.dimensions,):
            message = _(
                "the distribution has {features} features, but {name} has the shape {shape}",
                features=self.dimensions,
                name=name,
                shape=array.shape,
            )
            raise ValueError(message)
        return array


def _plain(scores: Array) -> Any:
    """A single rule's score as a plain number."""
    return scores if scores.ndim else float(scores)
