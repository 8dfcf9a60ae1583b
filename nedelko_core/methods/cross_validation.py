"""Stratified cross-validation, and the standardising that each fold learns for itself."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from ..pacing import checkpoint
from ..words import _
from .base import Method
from .batching import shared_samples

ONE_BATCH = 50_000  # numbers in a sample, up to which its folds are one batch; beyond, dropping rows is quicker
TIE = 1e-12  # error rates this close are equal
CONSTANT_COLUMN = 1e-15  # a deviation below this share of a column's size is round-off


def stratified_folds(y: Array, count: int, weights: Array | None = None) -> Array:
    """A fold number for each point of y (..., N). Each class is dealt round the folds, in a fixed shuffled order.

    Rows of no weight are dealt last, so that the others fall as they would without them.
    """
    shuffle: Array = np.random.default_rng(0).random(y.shape[-1:])
    keys = y + shuffle
    if weights is not None:
        used = weights > 0
        keys = np.where(used, y + shuffle[used.cumsum(-1) - 1], np.inf)
    return np.argsort(np.argsort(keys, axis=-1), axis=-1) % count


def deviations(X: Array, weights: Array | None = None) -> Array:
    """Each feature's standard deviation (..., d) in X (..., N, d); 1 for a constant feature."""
    weights = np.ones(X.shape[-2]) if weights is None else weights
    weights = weights / weights.sum(-1, keepdims=True)
    mean = np.vecmat(weights, X)
    residuals = X - mean[..., None, :]
    drift = np.vecmat(weights, residuals)  # the mean's own round-off
    residuals *= residuals
    deviation = np.sqrt(np.maximum(np.vecmat(weights, residuals) - drift**2, 0))
    return np.where(deviation > CONSTANT_COLUMN * np.abs(mean), deviation, 1)


def fit_each(
    methods: Sequence[Method], X: Array, y: Array, penalties: ArrayLike | None = None, weights: Array | None = None
) -> list[Any]:
    """Each method's rule, or its path. The methods check and scale the sample once between them."""
    with shared_samples(X, y):
        return [
            method.fit_path(X, y, method.penalty if penalties is None else penalties, weights) for method in methods
        ]


def fit_each_standardised(
    methods: Sequence[Method], X: Array, y: Array, penalties: ArrayLike | None = None
) -> list[Any]:
    """Fit the features at unit deviation, so that a penalty treats them alike. The rules are in their own units."""
    units = deviations(X)
    return [rule.rescaled(units) for rule in fit_each(methods, X / units, y, penalties)]


def held_out_decisions(
    method: Method | Sequence[Method],
    X: Array,
    y: Array,
    folds: int | Array,
    penalties: ArrayLike | None = None,
    weights: Array | None = None,
    standardise: bool = False,
) -> Array:
    """f at each point, by the rule that was fitted without that point's fold.

    Parameters
    ----------
    method : Method, or a sequence of them
        Several share the work on each fold, and add a first axis to the result.
    X, y, weights : arrays (..., N, d), (..., N) and (..., N)
    folds : int or array (..., N)
        How many stratified folds to make, or each row's fold number.
    penalties : array, optional
        A path of them, in the place of the method's own.
    standardise : bool
        Whether each fit sees its own training rows at unit deviation.

    Returns
    -------
    array (*penalties.shape, ..., N)
    """
    if isinstance(method, Method):
        return held_out_decisions([method], X, y, folds, penalties, weights, standardise)[0]
    numbers = stratified_folds(y, folds, weights) if isinstance(folds, int | np.integer) else np.asarray(folds)
    held_out = np.equal.outer(np.unique(numbers), np.broadcast_to(numbers, y.shape))  # (folds, ..., N)
    training = ~held_out * (1.0 if weights is None else weights)
    if not training.any(-1).all():
        raise ValueError(_("Cross-validation needs rows in at least two folds"))
    decisions = np.empty((len(method), *np.shape(0 if penalties is None else penalties), *y.shape))

    if y.ndim == 1 and X.size > ONE_BATCH:
        for test in held_out:
            checkpoint()
            rows = X.compress(~test, axis=0).astype(float, copy=False)
            kept = None if weights is None else weights[~test]
            units = deviations(rows, kept) if standardise else 1
            rows /= units
            unseen = X[test] / units
            decisions[..., test] = [rule.decision(unseen) for rule in fit_each(method, rows, y[~test], penalties, kept)]
        return decisions

    scaled = X / deviations(X, training)[..., None, :] if standardise else X
    # The path runs along a new first axis, before the folds.
    path = None if penalties is None else np.reshape(penalties, (-1, *[1] * y.ndim))
    for found, rules in zip(decisions, fit_each(method, scaled, y, path, training[None]), strict=True):
        for row, by_fold in zip(found.reshape(-1, *y.shape), rules, strict=True):
            row[:] = by_fold.decision(scaled).sum(0, where=held_out)
    return decisions


def held_out_errors(
    method: Method, X: Array, y: Array, penalties: Array, folds: int, weights: Array | None = None
) -> Array:
    """Whether each point is misclassified by the rule that was fitted without its fold: (penalties, ..., N)."""
    return (held_out_decisions(method, X, y, folds, penalties, weights) >= 0) != (y > 0)


def last_least(errors: Array) -> Array:
    """The index along the first axis of the least error; of equals, the last, which is the most penalised."""
    return len(errors) - 1 - (errors <= errors.min(0) + TIE)[::-1].argmax(0)
