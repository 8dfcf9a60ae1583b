"""One picture's whole state, and the figures that stand beside it."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array
from .distributions import Distribution
from .edits import Edit, Sample, edited_sample
from .methods import SVM, Fisher, Logistic, Method
from .methods.svm import support_vectors
from .parameters import SEED, Parametrised, declare
from .rules import LinearRule, Status
from .studies.runner import SAMPLE_SIZE

SIZE = replace(
    SAMPLE_SIZE,
    help="Raising it adds points and keeps the old ones. At ∞ the methods see the distribution itself.",
    stops=(*sorted({*range(2, 10), *(round(stop) for stop in SAMPLE_SIZE.stops)}), math.inf),
    allows_infinity=True,
)


def excess_risk(risk: ArrayLike, bayes_risk: float) -> Array:
    """The risk less the Bayes risk, which round-off must not make negative."""
    return np.maximum(np.subtract(risk, bayes_risk), 0)


@dataclass(frozen=True, eq=False)
class Fit:
    """A method's rules (K,), one for each penalty, and their figures. NaN stands for a figure that does not exist."""

    method: Method
    rules: LinearRule
    band: Array  # (K, 2): f at the band's edges
    risk: Array
    training_error: Array
    log_loss: Array

    @classmethod
    def of(cls, method: Method, rules: LinearRule, sample: Sample | None, model: Distribution | None) -> "Fit":
        nothing = np.full(len(rules.w), np.nan)
        source = sample or model
        assert source is not None
        log_loss = nothing
        if model and method.estimates_posterior:
            # With infinite weights every error is infinitely surprising.
            log_loss = np.where(rules.has(Status.ONE_CLASS | Status.SINGULAR), np.nan, model.log_loss_risk(rules))
            log_loss[rules.has(Status.SEPARABLE)] = np.inf if sample else np.nan
        return cls(
            method,
            rules,
            method.band(rules, source.class_means()),
            model.risk(rules) if model else nothing,
            rules.error_rate(sample.X, sample.y) if sample else nothing,
            log_loss,
        )

    @cached_property
    def width(self) -> Array:
        """The distance between the band's edges."""
        return np.abs(self.band[:, 1] - self.band[:, 0]) / np.where(self.rules.norm > 0, self.rules.norm, np.nan)

    @property
    def has_band(self) -> bool:
        return not np.isnan(self.band).all()

    def support(self, sample: Sample) -> Array | None:
        """(K, N), for SVM alone."""
        return support_vectors(self.rules, sample.X, sample.y) if isinstance(self.method, SVM) else None


@dataclass(frozen=True)
class Scenario(Parametrised):
    """A distribution, methods and a sample. With n = math.inf the methods are fitted to the distribution itself."""

    model: Distribution
    methods: tuple[Method, ...] = (Fisher(), Logistic(), SVM(0.2))
    n: float = declare(30, SIZE)
    seed: int = declare(0, SEED)
    edits: tuple[Edit, ...] = ()

    @cached_property
    def sample(self) -> Sample | None:
        return edited_sample(self.model, int(self.n), self.seed, self.edits) if self.n < math.inf else None

    def fit(self, method: Method, penalties: ArrayLike | None = None) -> Fit:
        """The method's fit at its own penalty, or along a path of them."""
        penalties = np.ravel(method.penalty if penalties is None else penalties)
        if self.sample is None:
            return Fit.of(method, method.fit_distribution(self.model, penalties), None, self.model)
        return Fit.of(method, method.fit_path(self.sample.X, self.sample.y, penalties), self.sample, self.model)
