"""Mean risk over many samples: any models × any methods × several N."""

import heapq
import math
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product, tee
from typing import Any, NamedTuple

import numpy as np

from ..distributions import Distribution
from ..parameters import SAMPLE_SIZE, SEED, Number, decades
from ..words import _
from .replicates import Task, chunks
from .results import Results
from .scores import Score
from .workers import workers

SIZE_OR_INFINITY = replace(
    SAMPLE_SIZE,
    help=_("How many points each sample has. At ∞ the methods see the distribution itself."),
    stops=(*SAMPLE_SIZE.stops, math.inf),
    allows_infinity=True,
)
REPEATS = Number(
    _("Repeats"),
    _("How many samples each mean is taken over."),
    decades(100, 1e6, (1, 2, 5)),
    low=1,
    high=1e8,
    whole=True,
)
MAX_RISKS = 10**9  # four bytes each
MAX_SAMPLE_NUMBERS = 2 * 10**7  # N × d; eight bytes each, and a fit makes a few copies


@dataclass(frozen=True, init=False)
class Study:
    """What to run: the arguments of `study`, as an object that can be saved, compared and streamed.

    The numbers depend on this alone, and each method's on no other method.

    Examples
    --------
    >>> import nedelko_core as nk
    >>> plan = nk.Study({"noisy": nk.paper_model(2)}, {"fisher": nk.Fisher()}, n=30, repeats=2000)
    >>> [results.mean_risk("noisy", "fisher").count for results in plan.stream()]
    [125, 1125, 2000]
    """

    models: dict[str, Distribution]
    methods: dict[str, Any]
    n: tuple[float, ...]
    repeats: int
    seed: int
    scoring: Score

    def __init__(
        self,
        models: Mapping[str, Distribution],
        methods: Mapping[str, Any],
        n: float | Sequence[float] = 30,
        repeats: int = 10_000,
        seed: int = 0,
        *,
        score: str = "error",
        cost: float = 1.0,
    ) -> None:
        object.__setattr__(self, "models", _named("models", models))
        object.__setattr__(self, "methods", _named("methods", methods))
        object.__setattr__(self, "n", _sizes(n))
        object.__setattr__(self, "repeats", REPEATS.check("repeats", repeats))
        object.__setattr__(self, "seed", SEED.check("seed", seed))
        object.__setattr__(self, "scoring", Score(score, cost))
        largest = max((size for size in self.n if size < math.inf), default=0)
        for name, model in self.models.items():
            _check_model(name, model, largest, self.scoring)
        for name, method in self.methods.items():
            _check_method(name, method, largest, math.inf in self.n, self.scoring)
        check_size(len(self.models) * len(self.methods) * len(self.n) * self.repeats)

    @property
    def fits(self) -> int:
        return len(self.models) * len(self.methods) * sum(map(self.repeats_at, self.n))

    def repeats_at(self, n: float) -> int:
        """At N = ∞ nothing is random, so one fit is enough."""
        return 1 if n == math.inf else self.repeats

    def run(
        self, n_jobs: int = 1, scheduler: str | None = None, progress: Callable[[Results], Any] | None = None
    ) -> Results:
        """Run on `n_jobs` cores (−1 for all), or on the Dask cluster whose scheduler has this address."""
        return run_to_end(self.stream(n_jobs, scheduler), progress)

    def stream(self, n_jobs: int = 1, scheduler: str | None = None) -> Iterator[Results]:
        """The same `Results` again and again, one chunk fuller each time. Stop iterating to cancel."""
        results = Results(self)
        models = list(self.models.values())
        methods = list(self.methods.values())
        # Whichever cell has the fewest samples goes next, so that the whole table sharpens together.
        cells = product(range(len(models)), range(len(self.n)))
        in_order = heapq.merge(*(self._steps(row, size, models[row].dimensions) for row, size in cells))
        to_send, to_receive = tee(in_order)
        tasks = (
            Task([models[step.row]], methods, self.n[step.size], self.seed, step.replicates, self.scoring)
            for step in to_send
        )
        with workers(n_jobs, scheduler) as run:
            for (scores, flags), step in zip(run(tasks), to_receive, strict=True):
                results.add(step.row, step.size, scores[0], flags[0])
                yield results

    def _steps(self, row: int, size: int, dimensions: int) -> Iterator["_Step"]:
        n = self.n[size]
        for replicates in chunks(n, dimensions, self.repeats_at(n)):
            yield _Step(replicates.start, row, size, replicates)


class _Step(NamedTuple):
    start: int
    row: int
    size: int
    replicates: range


def study(
    models: Mapping[str, Distribution],
    methods: Mapping[str, Any],
    n: float | Sequence[float] = 30,
    repeats: int = 10_000,
    seed: int = 0,
    n_jobs: int = 1,
    scheduler: str | None = None,
    *,
    score: str = "error",
    cost: float = 1.0,
) -> Results:
    """Fit every method to the same samples of each model and size, and keep each fit's true score.

    The mean of the risks R(method.fit(X, y)) over the samples estimates the method's mean risk F_N.

    Parameters
    ----------
    models : mapping
        Distributions, by name, with any number of features.
    methods : mapping
        Nedelko's methods, or any scikit-learn classifiers, by name.
    n : int or sequence of int
        The sample sizes. At `math.inf` each method is fitted once, to the distribution itself.
    repeats : int
        How many samples to draw of each model and size.
    seed : int
        The numbers depend on it, and not on `n_jobs` or on the other models, methods and sizes.
    n_jobs : int
        How many cores to use; −1 for all.
    scheduler : str, optional
        The address of a Dask scheduler, to run on its cluster.
    score : {"error", "cost", "auc", "log_loss"}
        What to measure of each fit. Log-loss needs methods that estimate P(y | x).
    cost : float
        With ``score="cost"``, how many false alarms a missed +1 costs.

    Returns
    -------
    Results

    References
    ----------
    V. M. Nedel'ko (2016), DOI 10.21469/22233792.2.3.04, section 6.

    Examples
    --------
    >>> import nedelko_core as nk
    >>> results = nk.study({"noisy": nk.paper_model(2)}, {"fisher": nk.Fisher(), "svm": nk.SVM()}, repeats=2000)
    >>> round(results.mean_risk("noisy", "svm").mean, 3), results.winner("noisy")
    (0.306, 'svm')
    """
    return Study(models, methods, n, repeats, seed, score=score, cost=cost).run(n_jobs, scheduler)


def run_to_end(stream: Iterator[Any], progress: Callable[[Any], Any] | None) -> Any:
    """A stream's last results, with a warning if any fit failed."""
    for results in stream:
        if progress:
            progress(results)
    if results.failures:
        warnings.warn(results.failures, stacklevel=3)
    return results


def check_size(risks: int) -> None:
    if risks > MAX_RISKS:
        facts = {"most": MAX_RISKS, "asked": risks}
        raise ValueError(_("repeats: a study keeps up to {most:,} risks, and this one has {asked:,}", **facts))


def _named(kind: str, things: Mapping[str, Any]) -> dict[str, Any]:
    if not isinstance(things, Mapping) or not things:
        raise ValueError(f"{kind} must be a mapping of names to {kind}, with at least one entry")
    return dict(things)


def _sizes(n: Any) -> tuple[float, ...]:
    several = np.iterable(n) and not isinstance(n, str)
    sizes = tuple(SIZE_OR_INFINITY.check("n", size) for size in (n if several else [n]))
    if not sizes or len(set(sizes)) < len(sizes):
        raise ValueError(f"n must be one sample size, or several different ones, not {n!r}")
    return sizes


def _check_model(name: str, model: Any, n: float, score: Score) -> None:
    if not isinstance(model, Distribution):
        raise ValueError(f"models[{name!r}] must be a distribution, not {model!r}")
    if score.score == "auc" and not model.class_shares().all():
        raise ValueError(_("A distribution with only one class has no AUC"))
    if n * model.dimensions > MAX_SAMPLE_NUMBERS:
        most = MAX_SAMPLE_NUMBERS // model.dimensions
        problem = _(
            "n: with {d} features a sample has up to {most:,} points, not {n:,}", d=model.dimensions, most=most, n=n
        )
        raise ValueError(problem)


def _check_method(name: str, method: Any, n: float, at_infinity: bool, score: Score) -> None:
    if isinstance(method, type) or not hasattr(method, "fit"):
        raise ValueError(f"methods[{name!r}] must be a method or a classifier, not {method!r}")
    if n > getattr(method, "max_points", math.inf):
        raise ValueError(_("n: {name} takes up to {most:,} points, not {n:,}", name=name, most=method.max_points, n=n))
    if at_infinity and not hasattr(method, "fit_distribution"):
        raise ValueError(f"n: {name} cannot be fitted to a distribution, so it has no N = inf")
    if not score.suits(method):
        raise ValueError(f"score: {name} does not estimate the classes' probabilities, so it has no log-loss")
