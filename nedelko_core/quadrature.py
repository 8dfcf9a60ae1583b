"""Batched one-dimensional integration and root finding."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array

_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(7)
_NODES, _WEIGHTS = (_NODES + 1) / 2, _WEIGHTS / 2


def join(*groups: ArrayLike) -> Array:
    """Concatenate along the last axis, broadcasting the others."""
    arrays = [np.asarray(group, dtype=float) for group in groups]
    shape = np.broadcast_shapes(*(array.shape[:-1] for array in arrays))
    return np.concatenate([np.broadcast_to(array, (*shape, array.shape[-1])) for array in arrays], axis=-1)


def panels(cuts: Array, reach: float) -> tuple[Array, Array]:
    """Gauss nodes and weights (..., K) on [−reach, reach], split at `cuts` (..., C). Other cuts are ignored."""
    inside = np.abs(cuts) < reach
    cuts = np.sort(np.where(inside, cuts, reach), axis=-1)[..., : inside.sum(-1).max(initial=0)]
    edges = join([-reach], cuts, [reach])
    to_nodes, to_weights = _from_edges(edges.shape[-1] - 1)
    return edges @ to_nodes, np.diff(edges) @ to_weights


@cache
def _from_edges(count: int) -> tuple[Array, Array]:
    """Matrices that turn the panels' edges into nodes, and their widths into weights: BLAS is the quickest way."""
    starts, ends = np.eye(count + 1, count), np.eye(count + 1, count, -1)
    return np.kron(starts, 1 - _NODES) + np.kron(ends, _NODES), np.kron(np.eye(count), _WEIGHTS)


def bisect(passed: Callable[[Array], Array], low: ArrayLike, high: ArrayLike, halvings: int = 60) -> Array:
    """Where `passed` turns from False to True, between `low` and `high`."""
    low, high = np.asarray(low, dtype=float), np.asarray(high, dtype=float)
    for _ in range(halvings):
        middle = (low + high) / 2
        beyond = passed(middle)
        low, high = np.where(beyond, low, middle), np.where(beyond, middle, high)
    return (low + high) / 2
