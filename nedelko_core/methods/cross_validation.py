"""Stratified cross-validation, in which folds and penalties are one batch."""

import numpy as np

from ..arrays import Array
from .base import Method


def stratified_folds(y: Array, count: int) -> Array:
    """A fold number for each point of y (..., N). Each class is dealt round the folds, in a fixed shuffled order."""
    shuffle = np.random.default_rng(0).random(y.shape[-1])
    return np.argsort(np.argsort(y + shuffle, axis=-1), axis=-1) % count


def held_out_errors(
    method: Method, X: Array, y: Array, penalties: Array, folds: int, weights: Array | None = None
) -> Array:
    """Whether each point is misclassified by the rule that was fitted without its fold: (penalties, ..., N)."""
    held_out = np.equal.outer(np.arange(min(folds, y.shape[-1])), stratified_folds(y, folds))
    training = ~held_out * (1 if weights is None else weights)
    rules = method.fit_path(X, y, penalties.reshape(-1, *[1] * y.ndim), training)
    return np.array([((rules[i].predict(X) != y) & held_out).any(0) for i in range(len(penalties))])


def last_least(errors: Array) -> Array:
    """The index along the first axis of the least error; of equals, the last, which is the most penalised."""
    return len(errors) - 1 - (errors <= errors.min(0) + 1e-12)[::-1].argmax(0)
