"""A unit of a study's work: some replicates are drawn, and every method is fitted to them and scored."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array
from ..distributions import Distribution
from ..methods import Method
from ..methods.batching import shared_samples
from ..pacing import checkpoint, reserve
from .data_set import DataSet, Twin
from .folds import fold_count, splits
from .replicates import CHUNK_NUMBERS, draw, random_states
from .scores import Judge, Score, flags_of
from .standardising import Scaling
from .unseen_rows import UnseenRows

SPARE_BLOCK = 30 * 2**20  # bytes
BYTES_A_NUMBER = 160  # of the samples, at the peak of a fit
Model = Distribution | DataSet


class WorkUnit(NamedTuple):
    """The same replicates of one model, or of several of one kind and equally many features, which saves time."""

    models: Sequence[Model]
    methods: Sequence[Any]
    n: float
    seed: int
    replicates: range
    score: Score
    test: Model | None = None  # in the place of each model's own
    folds: float | None = None


class Outcome(NamedTuple):
    """Each array is (models, methods, replicates). A fit that does not exist has the score NaN."""

    scores: Array
    flags: Array
    estimates: Array | None = None  # with folds, on a first axis: the training error and the cross-validated one

    def of_model(self, place: int) -> "Outcome":
        estimates = None if self.estimates is None else self.estimates[:, place]
        return Outcome(self.scores[place], self.flags[place], estimates)


class _Samples(NamedTuple):
    """As the methods see them. With a `scaling`, that is standardised."""

    X: Array
    y: Array
    states: Array | None  # seeds, if an outside classifier needs them
    scaling: Scaling | None

    @classmethod
    def of(cls, X: Array, y: Array, states: Array | None, standardise: bool) -> "_Samples":
        scaling = Scaling.of(X) if standardise else None
        return cls(scaling(X) if scaling else X, y, states, scaling)

    def part(self, rows: slice) -> "_Samples":
        states = None if self.states is None else self.states[rows]
        return _Samples(self.X[rows], self.y[rows], states, self.scaling and self.scaling[rows])


def run_unit(unit: WorkUnit) -> Outcome:
    # Once it has freed a block this large, glibc reuses smaller ones rather than ask the kernel for each anew. That
    # saves a quarter of a study's time. The block is never touched, so it takes no memory.
    np.empty(SPARE_BLOCK, np.uint8)
    shape = len(unit.models), len(unit.methods), len(unit.replicates)
    scores = np.full(shape, np.nan, np.float32)  # holds a risk to 3e-8, in half the memory
    flags = np.zeros(shape, np.uint8)
    if unit.n == math.inf:
        for (row, model), (column, method) in product(enumerate(unit.models), enumerate(unit.methods)):
            assert isinstance(model, Distribution)
            if not method.objection_at_infinity(model):
                scores[row, column], flags[row, column] = _score_limit(unit, model, method)
            checkpoint()
        return Outcome(scores, flags)

    numbers = len(unit.models) * len(unit.replicates) * unit.n * unit.models[0].dimensions
    reserve(BYTES_A_NUMBER * max(numbers, CHUNK_NUMBERS if unit.folds else 0))
    X, y, judges = _draw(unit)
    samples = _Samples.of(X, y, _states(unit), isinstance(unit.models[0], DataSet | Twin))
    training = np.empty(shape, np.float32)
    with shared_samples(samples.X, samples.y):
        for column, method in enumerate(unit.methods):
            for row, outcome in enumerate(_score_fits(unit, method, samples, judges)):
                scores[row, column], flags[row, column], training[row, column] = outcome
                checkpoint()
    if unit.folds is None:
        return Outcome(scores, flags)
    cross_validated = _cross_validate(unit, X, samples).reshape(len(unit.methods), len(unit.models), -1)
    return Outcome(scores, flags, np.stack([training, cross_validated.swapaxes(0, 1)], dtype=np.float32))


def _score_limit(unit: WorkUnit, model: Distribution, method: Any) -> tuple[float, int]:
    if isinstance(model, Twin):
        standardised, scaling = model.standardised()
        rule = scaling.restore(method.fit_distribution(standardised))
    else:
        rule = method.fit_distribution(model)
    judge = _judge(unit.test or model.test)
    return unit.score.of(judge, rule), flags_of(judge, rule)


def _judge(test: Model, *batch: int) -> Judge:
    """A table that only tests has no rows that the rules have seen."""
    return UnseenRows(test, np.empty((*batch, 0), dtype=int)) if isinstance(test, DataSet) else test


def _draw(unit: WorkUnit) -> tuple[Array, Array, list[Judge]]:
    """All the models' samples, end to end, and what scores the fits to each model's."""
    points = []
    labels = []
    judges = []
    for model in unit.models:
        own_judge: Judge
        if isinstance(model, DataSet):
            rows = model.sampled_rows(int(unit.n), unit.seed, unit.replicates)
            X, y, own_judge = model.X[rows], model.y[rows], UnseenRows(model, rows)
        else:
            X, y = draw(model, int(unit.n), unit.seed, unit.replicates)
            own_judge = model.test
        points.append(X)
        labels.append(y)
        judges.append(_judge(unit.test, len(X)) if unit.test else own_judge)
    return np.concatenate(points), np.concatenate(labels), judges


def _states(unit: WorkUnit) -> Array | None:
    if all(isinstance(method, Method) for method in unit.methods):
        return None
    states = random_states(int(unit.n), unit.models[0].dimensions, unit.seed, unit.replicates)
    return np.tile(states, len(unit.models))


def _score_fits(unit: WorkUnit, method: Any, samples: _Samples, judges: Sequence[Judge]) -> Iterator[tuple]:
    """One method's scores, flags and training errors on each model in turn. The last are NaN without folds."""
    count = len(unit.replicates)
    own_rows = [slice(start, start + count) for start in range(0, len(samples.X), count)]
    fits = method.fit(samples.X, samples.y) if isinstance(method, Method) else None
    for model, judge, rows in zip(unit.models, judges, own_rows, strict=True):
        X, y, states, scaling = samples.part(rows)
        if fits is None:
            from .classifiers import score_classifier  # scikit-learn takes seconds to import

            yield score_classifier(method, model, judge, X, y, states, scaling, unit.score, unit.folds is not None)
            continue
        fitted = fits[rows]
        rules = scaling.restore(fitted) if scaling else fitted
        scores = unit.score.of(judge, rules, partial(fitted.error_rate, X, y))
        training = math.nan if unit.folds is None else unit.score.of_predictions(fitted.predict(X), y)
        yield scores, flags_of(judge, rules), training


def _cross_validate(unit: WorkUnit, X: Array, samples: _Samples) -> Array:
    """Each method's cross-validated error on each sample (methods, samples). X holds them in their own units."""
    points = X.reshape(-1, X.shape[-1])
    labels = samples.y.ravel()
    predicted = np.empty((len(unit.methods), len(labels)), np.int8)
    for training, held_out in splits(samples.y, X.shape[-1], fold_count(unit.folds, unit.n)):
        states = None if samples.states is None else np.resize(samples.states, len(training))
        fold = _Samples.of(points.take(training, axis=0), labels[training], states, bool(samples.scaling))
        unseen = points.take(held_out, axis=0)
        if fold.scaling:
            unseen = fold.scaling(unseen)
        with shared_samples(fold.X, fold.y):
            for row, method in enumerate(unit.methods):
                predicted[row, held_out] = _predictions(method, fold, unseen)
    return unit.score.of_predictions(predicted.reshape(-1, *samples.y.shape), samples.y)


def _predictions(method: Any, samples: _Samples, unseen: Array) -> Array:
    if isinstance(method, Method):
        return method.fit(samples.X, samples.y).predict(unseen)
    from .classifiers import predictions

    return predictions(method, samples.X, samples.y, samples.states, unseen)
