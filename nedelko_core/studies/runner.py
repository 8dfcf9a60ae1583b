"""Mean risk over many samples: any models × any methods × several N."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, fields
from itertools import product
from typing import Any

import numpy as np

from ..arrays import Array
from ..distributions import Distribution
from ..methods import Method
from ..parameters import SAMPLE_SIZE, SEED, Number, decades
from .results import Results

REPEATS = Number(
    "Repeats", "How many samples each mean is taken over.", decades(100, 1e6, (1, 2, 5)), 1, 1e8, whole=True
)
MAX_RISKS = 10**9  # four bytes each
CHUNK_POINTS, CHUNK_SAMPLES = 120_000, 4096


@dataclass(frozen=True, init=False)
class Study:
    """What to run. The numbers depend on this alone, and each method's on no other method."""

    models: dict[str, Distribution]
    methods: dict[str, Any]
    n: tuple[int, ...]
    repeats: int
    seed: int

    def __init__(
        self,
        models: Mapping[str, Distribution],
        methods: Mapping[str, Any],
        n: int | Sequence[int] = 30,
        repeats: int = 10_000,
        seed: int = 0,
    ) -> None:
        for name, table in ("models", models), ("methods", methods):
            if not isinstance(table, Mapping) or not table:
                raise ValueError(f"{name} must be a mapping of names to {name}, with at least one entry")
        sizes = tuple(
            SAMPLE_SIZE.check("n", size) for size in (n if np.iterable(n) and not isinstance(n, str) else [n])
        )
        if not sizes or len(set(sizes)) < len(sizes):
            raise ValueError(f"n must be one sample size, or several different ones, not {n!r}")
        for name, model in models.items():
            if not isinstance(model, Distribution):
                raise ValueError(f"models[{name!r}] must be a distribution, not {model!r}")
        for name, method in methods.items():
            if isinstance(method, type) or not hasattr(method, "fit"):
                raise ValueError(f"methods[{name!r}] must be a method or a classifier, not {method!r}")
            if max(sizes) > getattr(method, "max_points", math.inf):
                raise ValueError(f"n: {name} takes up to {method.max_points:,} points, not {max(sizes):,}")
        checked = dict(models), dict(methods), sizes, REPEATS.check("repeats", repeats), SEED.check("seed", seed)
        for field, value in zip(fields(self), checked, strict=True):
            object.__setattr__(self, field.name, value)
        if self.fits > MAX_RISKS:
            raise ValueError(f"repeats: a study keeps up to {MAX_RISKS:,} risks, and this one has {self.fits:,}")

    @property
    def fits(self) -> int:
        return len(self.models) * len(self.methods) * len(self.n) * self.repeats

    def run(
        self, n_jobs: int = 1, scheduler: str | None = None, progress: Callable[[Results], Any] | None = None
    ) -> Results:
        """Run on `n_jobs` cores (−1 for all), or on the Dask cluster whose scheduler has this address."""
        for results in self.stream(n_jobs, scheduler):
            if progress:
                progress(results)
        return results

    def stream(self, n_jobs: int = 1, scheduler: str | None = None) -> Iterator[Results]:
        """The same `Results` again and again, one chunk fuller each time. Stop iterating to cancel."""
        if isinstance(n_jobs, bool) or not isinstance(n_jobs, int | np.integer) or n_jobs == 0:
            raise ValueError(f"n_jobs must be a whole number other than 0, not {n_jobs!r}")
        results = Results(tuple(self.models), tuple(self.methods), self.n, self.repeats, self.seed)
        models, methods = list(self.models.values()), list(self.methods.values())
        # Early chunks come first in every cell, so that the whole table sharpens together.
        chunks = sorted(
            (index, model, size, count)
            for model, size in product(range(len(models)), range(len(self.n)))
            for index, count in enumerate(_chunk_sizes(self.n[size], self.repeats))
        )
        calls = (
            (models[model], methods, self.n[size], count, (self.seed, index)) for index, model, size, count in chunks
        )
        with ExitStack() as stack:
            for (_, model, size, _), outcome in zip(chunks, _spread(calls, n_jobs, scheduler, stack), strict=True):
                results.add(model, size, *outcome)
                yield results


def study(
    models: Mapping[str, Distribution],
    methods: Mapping[str, Any],
    n: int | Sequence[int] = 30,
    repeats: int = 10_000,
    seed: int = 0,
    n_jobs: int = 1,
    scheduler: str | None = None,
) -> Results:
    """Fit every method to the same `repeats` samples of each model and size, and keep each fit's true risk.

    A method is one of ours, a `Kernel`, or any scikit-learn classifier.
    """
    return Study(models, methods, n, repeats, seed).run(n_jobs, scheduler)


def _chunk_sizes(n: int, repeats: int) -> Iterator[int]:
    """Small at first, for an early estimate. Each chunk has its own random stream, so these sizes must not change."""
    full = max(1, min(CHUNK_POINTS // n, CHUNK_SAMPLES))
    size = max(min(full, 4), full // 32)
    while repeats > 0:
        yield min(size, repeats)
        repeats, size = repeats - size, min(full, 8 * size)


def _spread(calls: Iterator[tuple], n_jobs: int, scheduler: str | None, stack: ExitStack) -> Iterator[tuple]:
    if n_jobs == 1 and scheduler is None:
        return (_run_chunk(*call) for call in calls)
    import joblib

    if scheduler is not None:
        try:
            from distributed import Client
        except ImportError:
            raise ValueError('a scheduler needs the dask extra: pip install ".[dask]"') from None
        try:
            client = stack.enter_context(Client(scheduler, timeout=10, set_as_default=False))
        except OSError:
            raise ValueError(f"no Dask scheduler answers at {scheduler}") from None
        stack.enter_context(joblib.parallel_config("dask", client=client))
        n_jobs = -1
    parallel = stack.enter_context(joblib.Parallel(n_jobs, return_as="generator"))
    return parallel(joblib.delayed(_run_chunk)(*call) for call in calls)


def _run_chunk(model: Distribution, methods: list, n: int, count: int, seed: tuple[int, int]) -> tuple[Array, Array]:
    """Each method's risks and statuses (methods, count)."""
    # Once it has freed a block this large, glibc keeps smaller ones rather than ask the kernel for each anew.
    np.empty(30 * 2**20, np.uint8)
    X, y = model.sample(count * n, (*seed, n))
    X, y = X.reshape(count, n, 2), y.reshape(count, n)
    risks, statuses = np.empty((len(methods), count), np.float32), np.empty((len(methods), count), np.uint8)
    for row, method in enumerate(methods):
        if isinstance(method, Method):
            rules = method.fit(X, y)
            risks[row], statuses[row] = model.risk(rules), rules.status
        else:
            from .classifiers import score_classifier

            risks[row], statuses[row] = score_classifier(method, model, X, y, seed)
    return risks, statuses
