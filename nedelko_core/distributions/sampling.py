"""Seeded samples from a list of parts. Links keep their numbers for years, so these streams must not change."""

import math
from collections.abc import Sequence
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached

from ..arrays import Array, read_only
from .part import Part

FEATURES_STREAM = 0
LABELS_STREAM = 1
FLIPS_STREAM = (LABELS_STREAM, 1)
FIRST_PART_STREAM = 2
# Every stop of a slider, and every model of a study, draws the same streams. So the latest are kept.
KEPT_BYTES = 8 * 2**20
LEAST_DRAWS = 1024  # to start a stream costs about as much as so many do
FEATURES_PER_STREAM = 8  # after the first two. A stream for each would cost more than a small sample does


def draw(parts: Sequence[Part], n: int, seed: Sequence[int], flip: float) -> tuple[Array, Array]:
    """X (n, d) and y (n,). A part of no weight must stay in the list, so that the others keep their streams."""
    normal = _normal_draws(n, parts[0].shape.dimensions, seed)
    uniform = _draws("random", (n,), seed, LABELS_STREAM)
    sources = _sources(parts, n, seed)
    X = np.empty_like(normal)
    records = _as_records(X)
    positive = np.empty(n, dtype=bool)
    for index, part in enumerate(parts):
        rows = (sources == index).nonzero()[0]
        if len(rows):
            points, positive[rows] = part.draw(normal.take(rows, axis=0), uniform.take(rows))
            records[rows] = _as_records(points)
    if flip:
        positive ^= _draws("random", (n,), seed, *FLIPS_STREAM) < flip
    return X, 2 * positive - 1


def _draws(law: str, shape: tuple[int, ...], seed: Sequence[int], *key: int) -> Array:
    """The first numbers of a stream. `law` names a method of NumPy's generator."""
    count = math.prod(shape)
    return _stream(law, max(count, LEAST_DRAWS), tuple(seed), key)[:count].reshape(shape)


@cached(LRUCache(KEPT_BYTES, getsizeof=lambda draws: draws.nbytes), lock=Lock())
def _stream(law: str, count: int, seed: tuple[int, ...], key: tuple[int, ...]) -> Array:
    generator = np.random.default_rng(np.random.SeedSequence(seed, spawn_key=key))
    return read_only(getattr(generator, law)(count))


def _normal_draws(n: int, dimensions: int, seed: Sequence[int]) -> Array:
    """(n, d) standard normal draws, to which a larger n only adds rows, and a larger d only columns."""
    plane = _draws("standard_normal", (n, 2), seed, FEATURES_STREAM)
    if dimensions == 2:
        return plane
    blocks = [plane]
    for start in range(2, dimensions, FEATURES_PER_STREAM):
        blocks.append(_draws("standard_normal", (n, FEATURES_PER_STREAM), seed, FEATURES_STREAM, start))
    return np.ascontiguousarray(np.hstack(blocks)[:, :dimensions])


def _sources(parts: Sequence[Part], n: int, seed: Sequence[int]) -> Array:
    """The index of each point's part.

    Each part claims its share of the points from the parts before it, and leaves the others as they were. So a
    small change of a weight moves only a few points.
    """
    sources = np.zeros(n, dtype=np.int16)
    earlier_weight = 0.0
    for index, part in enumerate(parts):
        if part.weight == 0:
            continue
        if earlier_weight == 0:
            sources[:] = index
        else:
            lots = _draws("random", (n,), seed, FIRST_PART_STREAM + index)
            sources[lots * (earlier_weight + part.weight) < part.weight] = index
        earlier_weight += part.weight
    return sources


def _as_records(X: Array) -> Array:
    """A view with each row as one item. NumPy scatters those several times faster than short rows."""
    X = np.ascontiguousarray(X)
    return X.view(f"V{X.itemsize * X.shape[1]}")[:, 0]
