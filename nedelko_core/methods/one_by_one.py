"""A method's own `fit` is written for one sample. Here it is made to take batches."""

import inspect
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache, wraps
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, labelled
from ..pacing import checkpoint, holding
from ..rules import Rule, stack
from .batching import batch_shape, one_class, spread

_running: ContextVar[type | None] = ContextVar("running", default=None)


def each_sample(fit_one: Callable[..., Rule], X: Array, y: Array, weights: Array, penalty: Array) -> Rule:
    """The batch of `fit_one(X, y, weights, penalty)` over the leading axes."""
    shape = batch_shape(X, y, weights, penalty)
    arrays = spread(shape, X, y, weights, penalty)
    rules = []
    for place in np.ndindex(shape):
        checkpoint()
        rules.append(fit_one(*(array[place] for array in arrays)))
    return stack(rules).reshape(*shape)


def sample_by_sample(fit: Callable[..., Rule]) -> Callable[..., Any]:
    """Let a `fit` that is written for one sample of both classes take batches, and rows of no weight."""

    @wraps(fit)
    def batched_fit(method: Any, X: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None, **options: Any) -> Rule:
        def fit_one(X: Array, y: Array, weights: Array, _penalty: Array) -> Rule:
            used = weights > 0
            X, y, weights = X[used], y[used].astype(int), weights[used]  # copies, which `fit` is free to change
            if (y == y[0]).all():
                return one_class(y[0], X.shape[-1])
            if (weights == weights[0]).all() and not _needs_weights(fit):
                rule = fit(method, X, y, **options)
            elif takes_weights(fit):
                rule = fit(method, X, y, weights=weights, **options)
            else:
                raise ValueError(f"{type(method).__name__}.fit has no argument `weights`, so rows cannot be weighted")
            if not isinstance(rule, Rule) or rule.shape:
                raise ValueError(f"{type(method).__name__}.fit must return one Rule, not {rule!r}")
            return rule

        with holding(_running, type(method)):
            return each_sample(fit_one, *labelled(X, y, weights), np.zeros(()))

    batched_fit.takes_batches = True  # type: ignore[attr-defined]
    return batched_fit


def is_running(kind: type) -> bool:
    """Whether the caller is within this class's own `fit`."""
    return _running.get() is kind


def takes_batches(fit: Callable[..., Rule]) -> bool:
    return getattr(fit, "takes_batches", False)


@cache
def takes_weights(fit: Callable[..., Rule]) -> bool:
    parameters = inspect.signature(fit).parameters
    return "weights" in parameters or any(each.kind is each.VAR_KEYWORD for each in parameters.values())


@cache
def _needs_weights(fit: Callable[..., Rule]) -> bool:
    weights = inspect.signature(fit).parameters.get("weights")
    return weights is not None and weights.default is weights.empty
