"""A fit, with the figures that stand beside its picture."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

import numpy as np

from .arrays import Array
from .distributions import Distribution
from .edits import Sample
from .lazy import cached_property
from .methods import Method
from .rules import LinearRule, Status


def _for_whole_batch(figure: Callable[["Fit"], Array]) -> Callable[["Fit"], Array]:
    """A figure of many rules costs little more than that of one. So a fit of a batch takes its row of the batch's."""

    @wraps(figure)
    def own(fit: "Fit") -> Array:
        return getattr(fit.batch, figure.__name__)[fit.row : fit.row + 1] if fit.batch else figure(fit)

    return own


@dataclass(frozen=True, eq=False)
class Fit:
    """A method's rules (K,), one for each penalty, and their figures (K,). NaN stands for one that does not exist.

    Scores are taken on the model's test distribution. All figures but the risk are computed when first asked for.
    """

    method: Method
    rules: Any  # a Rule; most often a LinearRule
    risk: Array
    sample: Sample | None
    model: Distribution | None
    batch: "Fit | None" = None  # that of all the rules that were fitted with this one
    row: int = 0  # in the batch

    @classmethod
    def of(cls, method: Method, rules: Any, sample: Sample | None, model: Distribution | None) -> "Fit":
        risk = model.test.risk(rules) if model else np.full(rules.shape, np.nan)
        return cls(method, rules, risk, sample, model)

    @cached_property
    @_for_whole_batch
    def decisions(self) -> Array:
        """(K, N): f at the sample's points."""
        assert self.sample is not None
        return self.rules.decision(self.sample.X)

    @cached_property
    @_for_whole_batch
    def training_error(self) -> Array:
        if self.sample is None:
            return self._nothing
        return ((self.decisions >= 0) != self.sample.positive).mean(-1)

    @cached_property
    def log_loss(self) -> Array:
        if self.model is None or not self.method.estimates_posterior:
            return self._nothing
        undefined = self.rules.has(Status.ONE_CLASS | Status.SINGULAR)
        log_loss = np.where(undefined, np.nan, self.model.test.log_loss_risk(self.rules))
        # With infinite weights every error is infinitely surprising.
        log_loss[self.rules.has(Status.SEPARABLE)] = np.inf if self.sample else np.nan
        return log_loss

    @cached_property
    @_for_whole_batch
    def band(self) -> Array:
        """(K, 2): f at the band's edges."""
        source = self.sample or self.model
        assert source is not None
        return self.method.band(self.rules, source.class_means())

    @cached_property
    @_for_whole_batch
    def width(self) -> Array:
        """The distance between the band's edges. A curved band has no one width."""
        if not isinstance(self.rules, LinearRule):
            return self._nothing
        return np.abs(self.band[:, 1] - self.band[:, 0]) / np.where(self.rules.norm > 0, self.rules.norm, np.nan)

    @cached_property
    def has_band(self) -> bool:
        return not all(map(math.isnan, self.band.flat))

    def support(self, sample: Sample) -> Array | None:
        """(K, N): the support vectors, or None for a method that has none."""
        if sample is self.sample and self.method.has_support_vectors:
            return self._own_support
        return self.method.support_vectors(self.rules, sample.X, sample.y)

    @cached_property
    @_for_whole_batch
    def _own_support(self) -> Any:
        assert self.sample is not None
        return self.method.support_vectors(self.rules, self.sample.X, self.sample.y)

    @property
    def _nothing(self) -> Array:
        return np.full(self.rules.shape, np.nan)
