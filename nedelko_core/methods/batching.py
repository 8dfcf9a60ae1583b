"""From arrays with any leading axes to what a method was written for: a `Batch` for `solve`, one sample for `fit`."""

import inspect
import math
from collections.abc import Callable
from functools import cache, wraps
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, labelled
from ..pacing import checkpoint
from ..rules import LinearRule, QuadraticRule, Rule, Status, stack
from ..solvers.axes import Axes, thin_samples
from ..solvers.batch import Batch

WORKING_SIZE = 2**19  # numbers in the samples that are solved at once

Solver = Callable[[Batch, Array], Any]


def solve_all(solve: Solver, X: Array, y: Array, weights: Array, penalty: Array, may_turn: bool) -> Any:
    """The rules for checked samples whose leading axes broadcast. With `may_turn`, `solve` is rotation invariant."""
    shape = _batch_shape(X, y, weights, penalty)
    n, d = X.shape[-2:]
    if may_turn and d > n:
        axes = Axes.of(X, weights)  # with so many features, the points span the smaller space
        return _turn_back(axes, solve_all(solve, axes.turn(X), y, weights, penalty, may_turn))

    grid = shape or (1,)
    arrays = _spread(grid, X, y, weights, penalty)
    count = math.prod(grid)
    size = max(1, WORKING_SIZE // (n * d))
    pieces = []
    for start in range(0, count, size):
        checkpoint()
        stop = min(start + size, count)
        rows = slice(start, stop) if len(grid) == 1 else np.unravel_index(np.arange(start, stop), grid)
        pieces.append(_solve_piece(solve, may_turn, *(array[rows] for array in arrays)))
    return _joined(pieces).reshape(*shape)


def one_class(labels: Array, features: int) -> LinearRule:
    """The rules for samples that hold only these labels."""
    return LinearRule(np.zeros((*labels.shape, features)), labels, Status.ONE_CLASS)


def each_sample(fit_one: Callable[..., Rule], X: Array, y: Array, weights: Array, penalty: Array) -> Rule:
    """The batch of `fit_one(X, y, weights, penalty)` over the leading axes."""
    shape = _batch_shape(X, y, weights, penalty)
    arrays = _spread(shape, X, y, weights, penalty)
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

        return each_sample(fit_one, *labelled(X, y, weights), np.zeros(()))

    batched_fit.takes_batches = True  # type: ignore[attr-defined]
    return batched_fit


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


def _batch_shape(X: Array, y: Array, weights: Array, penalty: Array) -> tuple[int, ...]:
    leading = {"X": X.shape[:-2], "y": y.shape[:-1], "weights": weights.shape[:-1], "penalties": penalty.shape}
    try:
        return np.broadcast_shapes(*leading.values())
    except ValueError:
        raise ValueError(f"the shapes of the batch axes do not match: {leading}") from None


def _spread(shape: tuple[int, ...], X: Array, y: Array, weights: Array, penalty: Array) -> list[Array]:
    """Views of the four arrays, each with these leading axes."""
    n, d = X.shape[-2:]
    tails = (X, (n, d)), (y, (n,)), (weights, (n,)), (penalty, ())
    return [np.broadcast_to(array, shape + tail) for array, tail in tails]


def _solve_piece(solve: Solver, may_turn: bool, X: Array, y: Array, weights: Array, penalty: Array) -> Rule:
    y, weights, penalty = (np.ascontiguousarray(array) for array in (y, weights, penalty))
    batch = Batch.of(X, y, weights)
    if not may_turn or not len(thin := thin_samples(batch)):
        return _solve_mixed(solve, batch, penalty)
    axes = Axes.of(X[thin], weights[thin])
    turned = X.copy()
    turned[thin] = axes.turn(X[thin])
    rules = _solve_mixed(solve, Batch.of(turned, y, weights), penalty)
    others = np.delete(np.arange(len(X)), thin)
    return _joined([_turn_back(axes, rules[thin]), rules[others]])[np.argsort(np.append(thin, others))]


def _turn_back(axes: Axes, rule: Any) -> Rule:
    if isinstance(rule, LinearRule):
        return axes.turn_back(rule)
    if not isinstance(rule, QuadraticRule):
        raise ValueError("only a method whose rules are linear or quadratic can be rotation_invariant")
    A = axes.directions.swapaxes(-1, -2) @ rule.A @ axes.directions
    centre = axes.origin + np.vecmat(rule.centre, axes.directions)
    return QuadraticRule(A, np.vecmat(rule.w, axes.directions), rule.w0, centre, rule.status)


def _solve_mixed(solve: Solver, batch: Batch, penalty: Array) -> Any:
    """Solve the samples that hold both classes, and give the others their constant rules."""
    positive, negative = batch.shares.T
    mixed = (positive > 0) & (negative > 0)
    if mixed.all():
        return solve(batch, penalty)
    pieces = [one_class(np.sign(positive - negative)[~mixed], batch.centre.shape[-1])]
    if mixed.any():
        pieces.append(solve(batch[mixed], penalty[mixed]))
    places = np.argsort(mixed, kind="stable")  # where each rule of the pieces belongs
    return _joined(pieces)[np.argsort(places)]


def _joined(pieces: list[Any]) -> Any:
    """Batches of one axis, end to end."""
    if len(pieces) == 1:
        return pieces[0]
    kinds = {type(piece) for piece in pieces}
    if kinds == {LinearRule}:
        return LinearRule.concatenate(pieces)
    if kinds <= {LinearRule, QuadraticRule}:
        return QuadraticRule.concatenate([QuadraticRule.of(piece) for piece in pieces])
    return stack([piece[row] for piece in pieces for row in range(piece.shape[0])])
