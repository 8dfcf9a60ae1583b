"""A replicate is one sample, with each method's fit to it and that fit's score.

A model's replicates at one N and one seed are numbered 0, 1, 2, …, and any range of them can be made on its own.
They are drawn in chunks, each from its own random stream. Links depend on that, so the chunks' sizes must not change.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array
from ..distributions import Distribution
from ..methods import Method
from ..methods.batching import shared_samples
from ..pacing import checkpoint
from .scores import Score, flags_of

CHUNK_NUMBERS = 240_000  # coordinates in a full chunk's samples
CHUNK_SAMPLES = 4096
FIT_OVERHEAD = 20  # what a fit costs besides its points, in points
INFINITE_POINTS = 20_000  # a fit to a distribution takes about as long as fits to this many
SPARE_BLOCK = 30 * 2**20  # bytes
Outcome = tuple[Array, Array]  # scores and flags, each (models, methods, replicates)


class Task(NamedTuple):
    """Some replicates of models that have equally many features. Fitting them together saves time."""

    models: Sequence[Distribution]
    methods: Sequence[Any]
    n: float
    seed: int
    replicates: range
    score: Score


def run_task(task: Task) -> Outcome:
    # Once it has freed a block this large, glibc reuses smaller ones rather than ask the kernel for each anew. That
    # saves a quarter of a study's time. The block is never touched, so it takes no memory.
    np.empty(SPARE_BLOCK, np.uint8)
    shape = len(task.models), len(task.methods), len(task.replicates)
    scores = np.empty(shape, np.float32)  # holds a risk to 3e-8, in half the memory
    flags = np.empty(shape, np.uint8)
    if task.n == math.inf:
        for (row, model), (column, method) in product(enumerate(task.models), enumerate(task.methods)):
            rule = method.fit_distribution(model)
            scores[row, column] = task.score.of(model, rule)
            flags[row, column] = flags_of(model, rule)
            checkpoint()
        return scores, flags

    samples = [draw(model, int(task.n), task.seed, task.replicates) for model in task.models]
    X = np.concatenate([points for points, _labels in samples])
    y = np.concatenate([labels for _points, labels in samples])
    with shared_samples(X, y):
        for column, method in enumerate(task.methods):
            for row, outcome in enumerate(_outcomes(task, method, X, y)):
                scores[row, column], flags[row, column] = outcome
                checkpoint()
    return scores, flags


def _outcomes(task: Task, method: Any, X: Array, y: Array) -> Iterator[tuple[Array, Array]]:
    """One method's scores and flags on each model in turn, whose samples lie end to end in X and y."""
    count = len(task.replicates)
    own_rows = [slice(start, start + count) for start in range(0, len(X), count)]
    if isinstance(method, Method):
        rules = method.fit(X, y)
        for model, rows in zip(task.models, own_rows, strict=True):
            yield task.score.of(model, rules[rows], X[rows], y[rows]), flags_of(model, rules[rows])
    else:
        from .classifiers import score_classifier  # scikit-learn takes seconds to import

        states = _random_states(int(task.n), X.shape[-1], task.seed, task.replicates)
        for model, rows in zip(task.models, own_rows, strict=True):
            yield score_classifier(method, model, X[rows], y[rows], states, task.score)


def draw(model: Distribution, n: int, seed: int, replicates: range) -> tuple[Array, Array]:
    """These replicates' samples: X (replicates, n, d) and y (replicates, n)."""
    points = []
    labels = []
    for index, first, last in _within_chunks(n, model.dimensions, replicates):
        X, y = model.sample(last * n, (seed, index, n))  # a larger sample only adds points
        points.append(X[first * n :])
        labels.append(y[first * n :])
        checkpoint()
    return np.concatenate(points).reshape(len(replicates), n, -1), np.concatenate(labels).reshape(-1, n)


def full_chunk(n: float, dimensions: int) -> int:
    """How many samples to hold at once. A fit may keep a d × d matrix, even for fewer than d points."""
    if n == math.inf:
        return 1
    return max(1, min(CHUNK_NUMBERS // (max(int(n), dimensions) * dimensions), CHUNK_SAMPLES))


def chunks(n: float, dimensions: int, repeats: int) -> Iterator[range]:
    """The replicates of each chunk. The first chunks are small, for an early estimate."""
    start = 0
    for _index, _first, size in _within_chunks(n, dimensions, range(repeats)):
        yield range(start, start + size)
        start += size


def replicate_work(n: float, dimensions: int) -> int:
    """Roughly what one replicate costs SVM, in points of the plane."""
    if n == math.inf:
        return INFINITE_POINTS * max(1, dimensions // 50)
    return (int(n) + FIT_OVERHEAD) * max(1, dimensions // 4) + min(int(n), dimensions) ** 3 // 1000


def _chunk_of(replicate: int, n: float, dimensions: int) -> tuple[int, range]:
    """The number of the chunk that holds a replicate, and all of its replicates. Chunks grow until they are full."""
    full = full_chunk(n, dimensions)
    size = max(min(full, 4), full // 32)
    index = 0
    start = 0
    while size < full and replicate >= start + size:
        index += 1
        start += size
        size = min(full, 8 * size)
    skipped = (replicate - start) // size
    start += skipped * size
    return index + skipped, range(start, start + size)


def _within_chunks(n: float, dimensions: int, replicates: range) -> Iterator[tuple[int, int, int]]:
    """Each chunk that holds some of these replicates: its number, and where in it they start and stop."""
    start = replicates.start
    while start < replicates.stop:
        index, chunk = _chunk_of(start, n, dimensions)
        stop = min(chunk.stop, replicates.stop)
        yield index, start - chunk.start, stop - chunk.start
        start = stop


def _random_states(n: int, dimensions: int, seed: int, replicates: range) -> Array:
    """A seed for each replicate's fit, for a classifier that draws random numbers of its own."""
    pieces = _within_chunks(n, dimensions, replicates)
    return np.concatenate(
        [np.random.SeedSequence((seed, index)).generate_state(last)[first:] for index, first, last in pieces]
    )
