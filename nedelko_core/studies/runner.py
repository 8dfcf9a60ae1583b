"""Mean risk over many samples: any models × any methods × several N."""

import math
import reprlib
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product, tee
from typing import Any

import numpy as np

from ..distributions import Distribution
from ..parameters import SAMPLE_SIZE, SEED, Number, decades
from ..words import _, joined
from .checks import check_study, too_few_rows
from .data_set import DataSet
from .folds import FOLDS
from .results import Results
from .schedule import schedule
from .scores import Score
from .work_units import Model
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

    models: dict[str, Model]
    methods: dict[str, Any]
    n: tuple[float, ...]
    repeats: int
    seed: int
    scoring: Score
    tests: dict[str, Model]  # of the models that were given one
    folds: float | None

    def __init__(
        self,
        models: Mapping[str, Model],
        methods: Mapping[str, Any],
        n: float | Sequence[float] = 30,
        repeats: int = 10_000,
        seed: int = 0,
        *,
        score: str = "error",
        cost: float = 1.0,
        test: Model | Mapping[str, Model] | None = None,
        folds: float | None = None,
    ) -> None:
        object.__setattr__(self, "models", _named("models", models))
        object.__setattr__(self, "methods", _named("methods", methods))
        object.__setattr__(self, "n", _sizes(n))
        object.__setattr__(self, "repeats", REPEATS.check("repeats", repeats))
        object.__setattr__(self, "seed", SEED.check("seed", seed))
        object.__setattr__(self, "scoring", Score(score, cost))
        object.__setattr__(self, "tests", _tests(test, self.models))
        object.__setattr__(self, "folds", None if folds is None else FOLDS.check("folds", folds))
        check_study(self)

    @property
    def fits(self) -> int:
        """How many fits are scored."""
        return len(self.methods) * sum(self.repeats_of(*cell) for cell in product(self.models, self.n))

    def repeats_of(self, name: str, n: float) -> int:
        """At N = ∞ nothing is random, so one fit is enough. A table has no sample that leaves no row to score on."""
        model = self.models[name]
        if isinstance(model, DataSet) and n >= model.rows:
            return 0
        return 1 if n == math.inf else self.repeats

    def test_of(self, name: str) -> Model:
        """What this model's fits are scored on."""
        model = self.models[name]
        return self.tests.get(name) or (model if isinstance(model, DataSet) else model.test)

    def bayes(self, name: str) -> float:
        """The best score that any rule has on this model's test; NaN if that is not known."""
        return self.scoring.bayes(self.test_of(name))

    @property
    def gaps(self) -> list[str]:
        """Why any cell has no mean, in words."""
        return list(dict.fromkeys(gap for name in self.models for gap in self.gaps_of(name)))

    def gaps_of(self, name: str) -> list[str]:
        model = self.models[name]
        if isinstance(model, DataSet):
            return [too_few_rows(model)] if max(self.n) >= model.rows else []
        objections = (method.objection_at_infinity(model) for method in self.methods.values())
        return list(filter(None, objections)) if math.inf in self.n else []

    @property
    def has_limits(self) -> bool:
        """Whether any of the methods has a fit at N = ∞ to any of the models."""
        models = (model for model in self.models.values() if isinstance(model, Distribution))
        return any(not method.objection_at_infinity(model) for model in models for method in self.methods.values())

    def with_sizes(self, n: Sequence[float]) -> "Study":
        settings = {**self.scoring.settings(), "test": self.tests, "folds": self.folds}
        return Study(self.models, self.methods, n, self.repeats, self.seed, **settings)

    def run(
        self, n_jobs: int = 1, scheduler: str | None = None, progress: Callable[[Results], Any] | None = None
    ) -> Results:
        """Run on `n_jobs` cores (−1 for all), or on the Dask cluster whose scheduler has this address."""
        return run_to_end(self._stream(n_jobs, scheduler, early_estimate=False), progress)

    def stream(self, n_jobs: int = 1, scheduler: str | None = None) -> Iterator[Results]:
        """The same `Results` again and again, one chunk fuller each time. Stop iterating to cancel."""
        return self._stream(n_jobs, scheduler, early_estimate=True)

    def _stream(self, n_jobs: int, scheduler: str | None, early_estimate: bool) -> Iterator[Results]:
        if math.inf in self.n and not self.has_limits:
            raise ValueError(joined(self.gaps))
        results = Results(self)
        to_send, to_receive = tee(schedule(self, early_estimate))
        with workers(n_jobs, scheduler) as run:
            for outcome, (rows, size, _unit) in zip(run(each.unit for each in to_send), to_receive, strict=True):
                for place, row in enumerate(rows):
                    results.add(row, size, outcome.of_model(place))
                yield results


def study(
    models: Mapping[str, Model],
    methods: Mapping[str, Any],
    n: float | Sequence[float] = 30,
    repeats: int = 10_000,
    seed: int = 0,
    n_jobs: int = 1,
    scheduler: str | None = None,
    *,
    score: str = "error",
    cost: float = 1.0,
    test: Model | Mapping[str, Model] | None = None,
    folds: float | None = None,
) -> Results:
    """Fit every method to the same samples of each model and size, and keep each fit's true score.

    The mean of the risks R(method.fit(X, y)) over the samples estimates the method's mean risk F_N.

    Parameters
    ----------
    models : mapping
        Distributions or `DataSet`s, by name, with any number of features.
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
    test : Distribution, DataSet or mapping, optional
        What to score the fits on, in the place of the model that they were fitted to; or one for each model's name.
    folds : int, optional
        Also keep each fit's training error, and its error by cross-validation in this many stratified folds.
        `math.inf` is leave-one-out.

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
    plan = Study(models, methods, n, repeats, seed, score=score, cost=cost, test=test, folds=folds)
    return plan.run(n_jobs, scheduler)


def run_to_end(stream: Iterator[Any], progress: Callable[[Any], Any] | None) -> Any:
    """A stream's last results, with a warning if any fit failed."""
    for results in stream:
        if progress:
            progress(results)
    if results.failures:
        warnings.warn(results.failures, stacklevel=3)
    return results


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


def _tests(test: Any, models: Mapping[str, Any]) -> dict[str, Model]:
    if test is None:
        return {}
    tests = dict(test) if isinstance(test, Mapping) else dict.fromkeys(models, test)
    for name, each in tests.items():
        if name not in models:
            raise ValueError(f"test: the study has no model {name!r}; it has {', '.join(map(str, models))}")
        if not isinstance(each, Model):
            raise ValueError(f"test must be a distribution or a DataSet, not {reprlib.repr(each)}")
    return tests
