"""One picture's whole state, and the figures that stand beside it."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from operator import methodcaller
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array
from .distributions import Distribution
from .distributions.integrals import in_pieces, line_risks
from .edits import Edit, Sample, edited_sample
from .lazy import cached_property
from .methods import SVM, Fisher, Logistic, Method
from .methods.batching import shared_samples
from .pacing import checkpoint
from .parameters import SAMPLE_SIZE, SEED, Parametrised, declare
from .rules import LinearRule, Status
from .words import _

SIZE = replace(
    SAMPLE_SIZE,
    help=_("Raising it adds points and keeps the old ones. At ∞ the methods see the distribution itself."),
    stops=(*sorted({*range(2, 10), *SAMPLE_SIZE.stops}), math.inf),
    allows_infinity=True,
)
GUESSED_FROM = 4  # earlier fits
NUMBERS_A_RISK = 500  # roughly, in its integrals
MOST_PADDING = 10_000  # rows of no weight in one batch: solving more of them costs more than a second batch does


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
    jobs: dict[Hashable, _Job] = {}
    keys = []
    for scenario, method in zip(scenarios, methods, strict=True):
        if objection := scenario.objection(method):
            raise ValueError(objection)
        first = firsts.setdefault((scenario.model, scenario.n, scenario.seed, tuple(scenario.edits)), scenario)
        vars(scenario)["sample"] = first.sample  # where `cached_property` keeps it, so that it is drawn once
        keys.append((id(first), id(method) if _stands_alone(method) else method))
        jobs.setdefault(keys[-1], _Job(keys[-1], first, method))

    rules: dict[Hashable, Any] = {}
    for batch, fitted in _fitted(_batches(list(jobs.values()))):
        rules.update(zip([job.key for job in batch], fitted.rows(), strict=True))

    risks = _risks(list(jobs.values()), rules)
    fits = {
        key: Fit(job.method, rules[key], risks[key], job.scenario.sample, job.scenario.model)
        for key, job in jobs.items()
    }
    return [fits[key] for key in keys]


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


class _Job(NamedTuple):
    key: Hashable
    scenario: Scenario
    method: Method

    @property
    def size(self) -> int:
        return len(self.scenario.sample.y) if self.scenario.sample else 0


def _stands_alone(method: Method) -> bool:
    """Whether a method shares no work with its equals: it has its own `fit`, or state that `==` does not see."""
    return method.has_own_fit or not vars(method).keys() <= method.__dataclass_fields__.keys()


def _batches(jobs: list[_Job]) -> Iterator[list[_Job]]:
    """The jobs in groups that one call can fit."""
    groups: dict[Hashable, list[_Job]] = defaultdict(list)
    shared_form = cache(methodcaller("shared_form"))
    for job in jobs:
        method, sample = job.method, job.scenario.sample
        if _stands_alone(method):
            groups[job.key].append(job)
        elif sample is None and method.fits_moment_sample:
            groups[method.with_penalty(0.0), job.scenario.model.moment_sample()[0].shape].append(job)
        elif sample is None:
            groups[method.with_penalty(0.0), job.scenario.model].append(job)
        else:
            # A method that limits N costs too much a row to be padded.
            size = job.size if method.max_points < math.inf else None
            groups[shared_form(method), sample.X.shape[1], size].append(job)
    for group in groups.values():
        batch: list[_Job] = []
        padding = 0
        for job in sorted(group, key=lambda job: -job.size):
            if batch:
                padding += batch[0].size - job.size
            if padding > MOST_PADDING:
                yield batch
                batch = []
                padding = 0
            batch.append(job)
        yield batch


def _fitted(batches: Iterable[list[_Job]]) -> Iterator[tuple[list[_Job], Any]]:
    """Each batch, with one rule a job. Methods that fit the same samples prepare them once."""
    earlier: dict[type, list[Any]] = defaultdict(list)  # each kind of method's fits at N = ∞
    by_samples = defaultdict(list)
    for batch in batches:
        checkpoint()
        method, sample = batch[0].method, batch[0].scenario.sample
        if sample is None:
            yield batch, _fit_next(batch[0], earlier[type(method)]) if len(batch) == 1 else _fit_distributions(batch)
        elif len(batch) == 1:
            yield batch, method.fit_path(sample.X, sample.y, [method.penalty])
        else:
            by_samples[tuple(id(job.scenario) for job in batch)].append(batch)
    for alike in by_samples.values():
        X, y = _padded([job.scenario.sample for job in alike[0] if job.scenario.sample])
        with shared_samples(X, y):
            found = [_fit_samples(batch, X, y) for batch in alike]
        yield from zip(alike, found, strict=True)


def _fit_next(job: _Job, earlier: list[Any]) -> Any:
    """A rule (1,) at N = ∞, which joins the `earlier` ones.

    Along a slider the lines follow a smooth path, and a search from its next step takes a third as long.
    """
    method, model = job.method, job.scenario.model
    last = [rule[0] for rule in earlier[-GUESSED_FROM:]]
    if last and all(_is_usual_line(rule, model.dimensions) for rule in last):
        # The polynomial through the last k lines has a k-th difference of 0.
        shares = np.array([-((-1) ** back) * math.comb(len(last), back) for back in range(len(last), 0, -1)])
        guess = LinearRule(shares @ [rule.w for rule in last], shares @ [rule.w0 for rule in last])
        earlier.append(method.fit_distribution(model, [method.penalty], guess))
    else:
        earlier.append(method.fit_distribution(model, [method.penalty]))
    return earlier[-1]


def _is_usual_line(rule: Any, dimensions: int) -> bool:
    return isinstance(rule, LinearRule) and not rule.status and len(rule.w) == dimensions


def _fit_distributions(batch: list[_Job]) -> Any:
    method = batch[0].method
    penalties = [job.method.penalty for job in batch]
    if not method.fits_moment_sample:
        return method.fit_distribution(batch[0].scenario.model, penalties)
    X, y, weights = map(np.array, zip(*(job.scenario.model.moment_sample() for job in batch), strict=True))
    return method.fit_path(X, y, penalties, weights)


def _padded(samples: list[Sample]) -> tuple[Array, Array]:
    """X (B, N, d) and y (B, N). The largest sample comes first, and the others repeat their rows up to its size."""
    rows = np.arange(len(samples[0].y))
    X = np.array([sample.X.take(rows, axis=0, mode="wrap") for sample in samples])
    y = np.array([sample.y.take(rows, mode="wrap") for sample in samples])
    return X, y


def _fit_samples(batch: list[_Job], X: Array, y: Array) -> Any:
    """The rows that only pad a sample get no weight."""
    first = batch[0]
    if all(job.method == first.method and job.size == first.size for job in batch):
        return first.method.fit(X, y)
    shared = first.method.shared_form()
    is_own = np.arange(first.size) < np.array([[job.size] for job in batch])
    costs = np.array([[job.method.miss_cost] for job in batch]) / shared.miss_cost
    return shared.fit_path(X, y, [job.method.penalty for job in batch], is_own * np.where(y > 0, costs, 1))


def _risks(jobs: list[_Job], rules: dict[Hashable, Any]) -> dict[Hashable, Array]:
    """The risk (1,) of each job's rule (1,). The lines of all models that have equally many are scored in one call."""
    risks = {}
    by_model = defaultdict(list)
    for job in jobs:
        if isinstance(rules[job.key], LinearRule):
            by_model[job.scenario.model].append(job.key)
        else:
            risks[job.key] = job.scenario.model.test.risk(rules[job.key])
    alike = defaultdict(list)
    for model, keys in by_model.items():
        alike[len(keys), model.dimensions].append(model)
    for (count, d), models in alike.items():
        for rows in in_pieces(len(models), count * NUMBERS_A_RISK):
            keys = [key for model in models[rows] for key in by_model[model]]
            w = np.reshape([rules[key].w for key in keys], (-1, count, d))
            w0 = np.reshape([rules[key].w0 for key in keys], (-1, count))
            found = line_risks([model.test.integrals for model in models[rows]], w, w0)
            risks.update(zip(keys, found.reshape(-1, 1), strict=True))
    return risks
