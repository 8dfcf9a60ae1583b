"""From arrays with any leading axes to the batches that a method's `solve` takes, and back to rules."""

import math
from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager
from contextvars import ContextVar
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from ..pacing import holding, paced_slices, reserve
from ..rules import LinearRule, QuadraticRule, Rule, Status, stack
from ..solvers.axes import Axes, thin_samples
from ..solvers.batch import Batch

WORKING_SIZE = 2**19  # numbers in the samples that are solved at once

Solver = Callable[[Batch, Array], Any]
Memo = dict[Hashable, Any]


class _Shared(NamedTuple):
    X: Array
    y: Array
    memo: Memo


_shared: ContextVar[_Shared | None] = ContextVar("shared", default=None)


def shared_samples(X: Array, y: Array) -> AbstractContextManager[None]:
    """Within this block all methods that fit these very arrays scale them once. The arrays must not be changed."""
    return holding(_shared, _Shared(X, y, {}))


def memo_for(X: ArrayLike, y: ArrayLike) -> Memo | None:
    """Where to keep the work on these samples, if they are shared."""
    shared = _shared.get()
    return shared.memo if shared and shared.X is X and shared.y is y else None


def once(memo: Memo | None, key: Hashable, compute: Callable[..., Any], *arguments: Any) -> Any:
    if memo is None:
        return compute(*arguments)
    if key not in memo:
        memo[key] = compute(*arguments)
    return memo[key]


def solve_all(
    solve: Solver, X: Array, y: Array, weights: Array, penalty: Array, may_turn: bool, memo: Memo | None = None
) -> Any:
    """The rules for checked samples whose leading axes broadcast. With `may_turn`, `solve` is rotation invariant."""
    shape = batch_shape(X, y, weights, penalty)
    n, d = X.shape[-2:]
    if may_turn and d > n:
        # With so many features, the points span the smaller space.
        axes = once(memo, "axes", Axes.of, X, weights)
        turned = once(memo, "turned", axes.turn, X)
        return _turn_back(axes, solve_all(solve, turned, y, weights, penalty, may_turn, memo))

    grid = shape or (1,)
    X, y, weights, penalty = spread(grid, X, y, weights, penalty)
    rules = []
    for span in paced_slices(math.prod(grid), WORKING_SIZE // (n * d)):
        rows = span if len(grid) == 1 else np.unravel_index(np.arange(span.start, span.stop), grid)
        piece = once(memo, (span.start, may_turn), _Piece.of, X[rows], y[rows], weights[rows], may_turn)
        rules.append(piece.solved(solve, penalty[rows].copy()))
    return _joined(rules).reshape(*shape)


def solve_classes(solve: Solver, X: Array, members: Array, may_turn: bool) -> Any:
    """The rules (K,) for one sample X (N, d), whose rows have these weights in each class (K, N)."""
    weights = members.sum(0)
    no_labels = np.ones((1, len(X)))
    if may_turn and X.shape[1] > len(X):
        axes = Axes.of(X, weights)
        return _turn_back(axes, solve_classes(solve, axes.turn(X), members, may_turn))
    piece = _Piece.of(X[None], no_labels, weights[None], may_turn)
    rules = solve(piece.batch, members)
    return rules if piece.axes is None else _turn_back(piece.axes, rules)


def one_class(labels: Array, features: int) -> LinearRule:
    """The rules for samples that hold only these labels."""
    return LinearRule(np.zeros((*labels.shape, features)), labels, Status.ONE_CLASS)


def batch_shape(X: Array, y: Array, weights: Array, penalty: Array) -> tuple[int, ...]:
    leading = {"X": X.shape[:-2], "y": y.shape[:-1], "weights": weights.shape[:-1], "penalties": penalty.shape}
    try:
        return np.broadcast_shapes(*leading.values())
    except ValueError:
        raise ValueError(f"the shapes of the batch axes do not match: {leading}") from None


def spread(shape: tuple[int, ...], X: Array, y: Array, weights: Array, penalty: Array) -> list[Array]:
    """Views of the four arrays, each with these leading axes."""
    n, d = X.shape[-2:]
    tails = (X, (n, d)), (y, (n,)), (weights, (n,)), (penalty, ())
    return [np.broadcast_to(array, shape + tail) for array, tail in tails]


class _Piece(NamedTuple):
    """Samples that are solved at once. The `thin` ones among them are turned to their principal `axes`."""

    batch: Batch
    thin: Array | None = None
    axes: Axes | None = None

    @classmethod
    def of(cls, X: Array, y: Array, weights: Array, may_turn: bool) -> "_Piece":
        y, weights = np.ascontiguousarray(y), np.ascontiguousarray(weights)
        batch = Batch.of(X, y, weights)
        if not may_turn or not len(thin := thin_samples(batch)):
            return cls(batch)
        reserve(9 * X.nbytes)
        axes = Axes.of(X[thin], weights[thin])
        turned = X.copy()
        turned[thin] = axes.turn(X[thin])
        return cls(Batch.of(turned, y, weights), thin, axes)

    def solved(self, solve: Solver, penalty: Array) -> Rule:
        rules = _solve_mixed(solve, self.batch, penalty)
        if self.thin is None or self.axes is None:
            return rules
        others = np.delete(np.arange(len(penalty)), self.thin)
        turned_back = _turn_back(self.axes, rules[self.thin])
        return _joined([turned_back, rules[others]])[np.argsort(np.append(self.thin, others))]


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
