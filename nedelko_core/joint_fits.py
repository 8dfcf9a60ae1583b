"""Many fits, and their risks, in as few calls as possible: those of all the stops of a slider, for example."""

import math
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from operator import methodcaller
from typing import Any

import numpy as np

from .arrays import Array
from .distributions import Distribution
from .distributions.integrals import in_pieces, line_risks
from .edits import Sample
from .fits import Fit
from .methods import Method
from .methods.batching import shared_samples
from .pacing import checkpoint
from .rules import LinearRule

GUESSED_FROM = 4  # earlier fits
NUMBERS_A_RISK = 500  # roughly, in its integrals
MOST_PADDING = 10_000  # rows of no weight in one batch: solving more of them costs more than a second batch does


@dataclass(eq=False, slots=True)
class Job:
    """One method to fit: to the sample, or if there is none to the model itself."""

    method: Method
    sample: Sample | None
    model: Distribution

    @property
    def size(self) -> int:
        return len(self.sample.y) if self.sample else 0


def stands_alone(method: Method) -> bool:
    """Whether a method shares no work with its equals: it has its own `fit`, or state that `==` does not see."""
    return method.has_own_fit or not vars(method).keys() <= method.__dataclass_fields__.keys()


def fits_of(jobs: Collection[Job]) -> dict[Job, Fit]:
    """Each job's fit, of one rule."""
    batches = [batch for group in _groups(jobs) for batch in _with_little_padding(group)]
    rules = {}
    places = {}
    for batch, fitted, samples in _fitted(batches):
        whole = None
        if samples and isinstance(fitted, LinearRule):
            whole = Fit.of(batch[0].method, fitted, samples, None)
        for row, (job, rule) in enumerate(zip(batch, fitted.rows(), strict=True)):
            rules[job] = rule
            places[job] = whole, row
    risks = _risks_of(rules)
    return {job: Fit(job.method, rules[job], risks[job], job.sample, job.model, *places[job]) for job in jobs}


def _groups(jobs: Iterable[Job]) -> Iterable[list[Job]]:
    """The jobs in groups that one call can fit."""
    groups: dict[Hashable, list[Job]] = defaultdict(list)
    shared_form = cache(methodcaller("shared_form"))
    for job in jobs:
        method, sample = job.method, job.sample
        if stands_alone(method):
            groups[job].append(job)
        elif sample is None and method.fits_moment_sample:
            groups[method.with_penalty(0.0), job.model.moment_sample()[0].shape].append(job)
        elif sample is None:
            groups[method.with_penalty(0.0), job.model].append(job)
        else:
            # A method that limits N costs too much a row to be padded.
            size = job.size if method.max_points < math.inf else None
            groups[shared_form(method), sample.X.shape[1], size].append(job)
    return groups.values()


def _with_little_padding(group: list[Job]) -> Iterator[list[Job]]:
    """The group in batches, each with its largest sample first."""
    batch: list[Job] = []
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


def _fitted(batches: Iterable[list[Job]]) -> Iterator[tuple[list[Job], Any, Sample | None]]:
    """Each batch, with one rule a job, and its samples as one if they are of one size.

    Methods that fit the same samples prepare them once.
    """
    earlier: dict[type, list[Any]] = defaultdict(list)  # each kind of method's fits at N = ∞
    by_samples = defaultdict(list)
    for batch in batches:
        checkpoint()
        method, sample = batch[0].method, batch[0].sample
        if sample is None and len(batch) == 1:
            yield batch, _fit_next(batch[0], earlier[type(method)]), None
        elif sample is None:
            yield batch, _fit_distributions(batch), None
        elif len(batch) == 1:
            yield batch, method.fit_path(sample.X, sample.y, [method.penalty]), None
        else:
            by_samples[tuple(id(job.sample) for job in batch)].append(batch)
    for alike in by_samples.values():
        jobs = alike[0]
        X, y = _padded([job.sample for job in jobs if job.sample])
        with shared_samples(X, y):
            found = [_fit_samples(batch, X, y) for batch in alike]
        samples = Sample.plain(X, y) if jobs[0].size == jobs[-1].size else None
        for batch, rules in zip(alike, found, strict=True):
            yield batch, rules, samples


def _fit_next(job: Job, earlier: list[Any]) -> Any:
    """A rule (1,) at N = ∞, which joins the `earlier` ones.

    Along a slider the lines follow a smooth path, and a search from its next step takes a third as long.
    """
    method, model = job.method, job.model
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


def _fit_distributions(batch: list[Job]) -> Any:
    method = batch[0].method
    penalties = [job.method.penalty for job in batch]
    if not method.fits_moment_sample:
        return method.fit_distribution(batch[0].model, penalties)
    X, y, weights = map(np.array, zip(*(job.model.moment_sample() for job in batch), strict=True))
    return method.fit_path(X, y, penalties, weights)


def _padded(samples: list[Sample]) -> tuple[Array, Array]:
    """X (B, N, d) and y (B, N). The largest sample comes first, and the others repeat their rows up to its size."""
    rows = np.arange(len(samples[0].y))
    X = np.array([sample.X.take(rows, axis=0, mode="wrap") for sample in samples])
    y = np.array([sample.y.take(rows, mode="wrap") for sample in samples])
    return X, y


def _fit_samples(batch: list[Job], X: Array, y: Array) -> Any:
    """The rows that only pad a sample get no weight."""
    first = batch[0]
    if all(job.method == first.method and job.size == first.size for job in batch):
        return first.method.fit(X, y)
    shared = first.method.shared_form()
    is_own = np.arange(first.size) < np.array([[job.size] for job in batch])
    costs = np.array([[job.method.miss_cost] for job in batch]) / shared.miss_cost
    return shared.fit_path(X, y, [job.method.penalty for job in batch], is_own * np.where(y > 0, costs, 1))


def _risks_of(rules: Mapping[Job, Any]) -> dict[Job, Array]:
    """The risk (1,) of each job's rule (1,). The lines of all models that have equally many are scored in one call."""
    risks = {}
    by_model = defaultdict(list)
    for job, rule in rules.items():
        if isinstance(rule, LinearRule):
            by_model[job.model].append(job)
        else:
            risks[job] = job.model.test.risk(rule)
    alike = defaultdict(list)
    for model, jobs in by_model.items():
        alike[len(jobs), model.dimensions].append(model)
    for (count, d), models in alike.items():
        for rows in in_pieces(len(models), count * NUMBERS_A_RISK):
            jobs = [job for model in models[rows] for job in by_model[model]]
            w = np.reshape([rules[job].w for job in jobs], (-1, count, d))
            w0 = np.reshape([rules[job].w0 for job in jobs], (-1, count))
            found = line_risks([model.test.integrals for model in models[rows]], w, w0)
            risks.update(zip(jobs, found.reshape(-1, 1), strict=True))
    return risks
