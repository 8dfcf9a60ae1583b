"""One picture's whole state, and the figures that stand beside it."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array
from .distributions import Distribution
from .edits import Edit, Sample, edited_sample
from .joint_fits import Job, fitted_rules, risks_of, stands_alone
from .lazy import cached_property
from .methods import SVM, Fisher, Logistic, Method
from .parameters import SAMPLE_SIZE, SEED, Parametrised, declare
from .rules import LinearRule, Status
from .words import _

SIZE = replace(
    SAMPLE_SIZE,
    help=_("Raising it adds points and keeps the old ones. At ∞ the methods see the distribution itself."),
    stops=(*sorted({*range(2, 10), *SAMPLE_SIZE.stops}), math.inf),
    allows_infinity=True,
)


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

    @classmethod
    def of(cls, method: Method, rules: Any, sample: Sample | None, model: Distribution | None) -> "Fit":
        risk = model.test.risk(rules) if model else np.full(rules.shape, np.nan)
        return cls(method, rules, risk, sample, model)

    @cached_property
    def decisions(self) -> Array:
        """(K, N): f at the sample's points."""
        assert self.sample is not None
        return self.rules.decision(self.sample.X)

    @cached_property
    def mistakes(self) -> Array:
        """(K, N): which of the sample's points each rule gets wrong."""
        assert self.sample is not None
        return (self.decisions >= 0) != self.sample.positive

    @cached_property
    def training_error(self) -> Array:
        if self.sample is None:
            return self._nothing
        return np.add.reduce(self.mistakes, axis=-1, dtype=float) / len(self.sample.y)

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
    def band(self) -> Array:
        """(K, 2): f at the band's edges."""
        source = self.sample or self.model
        assert source is not None
        return self.method.band(self.rules, source.class_means())

    @cached_property
    def width(self) -> Array:
        """The distance between the band's edges. A curved band has no one width."""
        if not isinstance(self.rules, LinearRule):
            return self._nothing
        return np.abs(self.band[:, 1] - self.band[:, 0]) / np.where(self.rules.norm > 0, self.rules.norm, np.nan)

    @cached_property
    def has_band(self) -> bool:
        return not np.isnan(self.band).all()

    def support(self, sample: Sample) -> Array | None:
        """(K, N): the support vectors, or None for a method that has none."""
        return self.method.support_vectors(self.rules, sample.X, sample.y)

    @property
    def _nothing(self) -> Array:
        return np.full(self.rules.shape, np.nan)


@dataclass(frozen=True)
class Scenario(Parametrised):
    """A distribution, a sample of it, and methods to fit.

    Parameters
    ----------
    model : Distribution
    methods : tuple of Method
    n : int or math.inf
        The sample's size. At infinity the methods are fitted to the distribution itself.
    seed : int
    edits : tuple of Edit
        Changes made to the sample by hand.

    Examples
    --------
    >>> import nedelko_core as nk
    >>> import math
    >>> scenario = nk.Scenario(nk.paper_model(1), n=math.inf)
    >>> scenario.fit(nk.SVM(), penalties=[0, 1]).risk.round(4).tolist()
    [0.2146, 0.2286]
    """

    model: Distribution
    methods: tuple[Method, ...] = (Fisher(), Logistic(), SVM(0.2))
    n: float = declare(30, SIZE)
    seed: int = declare(0, SEED)
    edits: tuple[Edit, ...] = ()

    @cached_property
    def sample(self) -> Sample | None:
        return edited_sample(self.model, int(self.n), self.seed, self.edits) if self.n < math.inf else None

    def objection(self, method: Method) -> str:
        """Why the method has no fit at N = ∞, if that is this scenario's N; else empty."""
        return method.objection_at_infinity(self.model) if self.n == math.inf else ""

    def fit(self, method: Method, penalties: ArrayLike | None = None) -> Fit:
        """The method's fit at its own penalty, or along a path of them."""
        penalties = np.ravel(method.penalty if penalties is None else penalties)
        if self.sample is None:
            return Fit.of(method, method.fit_distribution(self.model, penalties), None, self.model)
        return Fit.of(method, method.fit_path(self.sample.X, self.sample.y, penalties), self.sample, self.model)


def fit_together(scenarios: Sequence[Scenario], methods: Sequence[Method]) -> list[Fit]:
    """`scenario.fit(method)` for each pair, but in as few batches as possible, and with equal work done once."""
    firsts: dict[Hashable, Scenario] = {}
    jobs: dict[Hashable, Job] = {}
    asked = []
    for scenario, method in zip(scenarios, methods, strict=True):
        if objection := scenario.objection(method):
            raise ValueError(objection)
        first = firsts.setdefault((scenario.model, scenario.n, scenario.seed, tuple(scenario.edits)), scenario)
        vars(scenario)["sample"] = first.sample  # where `cached_property` keeps it, so that it is drawn once
        key = id(first), id(method) if stands_alone(method) else method
        asked.append(jobs.setdefault(key, Job(method, first.sample, first.model)))

    rules = fitted_rules(jobs.values())
    risks = risks_of(rules)
    fits = {job: Fit(job.method, rules[job], risks[job], job.sample, job.model) for job in jobs.values()}
    return [fits[job] for job in asked]


def fit_all(scenarios: Sequence[Scenario]) -> list[tuple[Fit, ...]]:
    """For each scenario, the fits of all its own methods. They are fitted together."""
    repeated = [scenario for scenario in scenarios for _method in scenario.methods]
    fits = iter(fit_together(repeated, [method for scenario in scenarios for method in scenario.methods]))
    return [tuple(next(fits) for _method in scenario.methods) for scenario in scenarios]


def fit_possible(scenarios: Sequence[Scenario]) -> list[tuple[Fit | None, ...]]:
    """As `fit_all`, with None for a method that has no fit at N = ∞."""
    pairs = [(scenario, method) for scenario in scenarios for method in scenario.methods]
    possible = [(scenario, method) for scenario, method in pairs if not scenario.objection(method)]
    fits = iter(fit_together([scenario for scenario, _method in possible], [method for _scenario, method in possible]))
    return [tuple(None if each.objection(method) else next(fits) for method in each.methods) for each in scenarios]
