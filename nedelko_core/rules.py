"""Decision rules: what a fit gives."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from enum import IntFlag
from functools import cache
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, finite, labelled, read_only


class Status(IntFlag):
    """What went oddly in a fit. Flags combine; an ordinary fit has none.

    Attributes
    ----------
    CONSTANT
        f is the same everywhere.
    ONE_CLASS
        Only one class was present.
    SEPARABLE
        No finite optimum exists, and the rule is the limit.
    TIED
        Beside SEPARABLE: points of both classes lie on the boundary itself.
    SINGULAR
        A covariance has no inverse, and the rule is the limit of ever smaller penalties.
    UNCONVERGED
        The solver could not make sure of the optimum.
    FAILED
        An outside classifier raised an error in a study.

    Examples
    --------
    >>> import nedelko_core as nk
    >>> nk.Logistic().fit([[0], [1]], [-1, 1]).status
    <Status.SEPARABLE: 4>
    """

    CONSTANT = 1
    ONE_CLASS = 2
    SEPARABLE = 4
    SINGULAR = 8
    UNCONVERGED = 16
    FAILED = 32
    TIED = 64


class Rule:
    """Predicts +1 where f(x) ≥ 0, and −1 elsewhere. A subclass gives f, as `decision`.

    One object can be a batch of rules. Then `status` is an array, and the batch can be indexed and reshaped.

    Examples
    --------
    >>> import nedelko_core as nk
    >>> import numpy as np
    >>> class UnitDisc(nk.Rule):
    ...     def decision(self, X):
    ...         return 1 - np.square(X).sum(-1)
    >>> UnitDisc().predict([[0, 0], [2, 0]]).tolist()
    [1, -1]
    """

    status: Any = Status(0)

    def decision(self, X: ArrayLike) -> Array:
        """f at each row of X (..., N, d). The leading axes of X broadcast with the batch's, giving (..., N)."""
        raise NotImplementedError

    @classmethod
    def stack(cls, rules: Sequence[Any]) -> "Rule":
        """Single rules of this class as one batch."""
        return RuleArray.of(rules)

    @property
    def shape(self) -> tuple[int, ...]:
        """The batch's axes; none for a single rule."""
        return np.shape(self.status)

    def __getitem__(self, index: Any) -> "Rule":
        return RuleArray(RuleArray.of([self]).rules.reshape(()))[index]

    def rows(self) -> Sequence["Rule"]:
        """A batch (B,) as B batches of one rule."""
        return [self[row : row + 1] for row in range(self.shape[0])]

    def reshape(self, *shape: int) -> "Rule":
        return RuleArray.of([self]).reshape(*shape) if shape else self

    def has(self, flag: Status) -> Any:
        """Whether each rule's status holds the flag."""
        return np.asarray(self.status) & int(flag) != 0

    def predict(self, X: ArrayLike) -> Array:
        """±1 at each row of X."""
        return np.where(self.decision(X) >= 0, 1, -1)

    def error_rate(self, X: ArrayLike, y: ArrayLike) -> Any:
        """The share of the points that the rule gets wrong."""
        X, y, _ = labelled(X, y)
        return (self.predict(X) != y).mean(-1)

    def margins(self, X: ArrayLike, y: ArrayLike) -> Array:
        """M = y·f(x), which is negative on errors."""
        f, y = self.decision(X), finite("y", y)
        if y.shape[-1:] != f.shape[-1:]:
            raise ValueError(f"y must have one entry a row: X has the shape {np.shape(X)}, y {y.shape}")
        return y * f


def stack(rules: Sequence[Rule]) -> Rule:
    """Single rules of any kinds as one batch."""
    kinds = {type(rule) for rule in rules}
    return kinds.pop().stack(rules) if len(kinds) == 1 else RuleArray.of(rules)


@dataclass(frozen=True, eq=False, init=False)
class Coefficients(Rule):
    """A rule that is a few arrays of coefficients, each with the batch's axes first. None can be written."""

    @classmethod
    def concatenate(cls, batches: Sequence[Self]) -> Self:
        """Join batches along their first axis."""
        return cls(*map(np.concatenate, zip(*(batch._arrays() for batch in batches), strict=True)))

    @classmethod
    def stack(cls, rules: Sequence[Self]) -> Self:
        return cls(*map(np.stack, zip(*(rule._arrays() for rule in rules), strict=True)))

    @property
    def shape(self) -> tuple[int, ...]:
        return getattr(self.status, "shape", ())

    def rows(self) -> list[Self]:
        # Views of arrays that cannot be written need no checks, and a slider takes hundreds of them.
        rules = [object.__new__(type(self)) for _row in range(self.shape[0])]
        for name in self._names():
            for rule, row in zip(rules, getattr(self, name)[:, None], strict=True):
                vars(rule)[name] = row
        return rules

    def __getitem__(self, index: Any) -> Self:
        batch_axes = len(self.shape)
        index = np.index_exp[index]
        return self._trusted(*(array[*index, *[slice(None)] * (array.ndim - batch_axes)] for array in self._arrays()))

    def reshape(self, *shape: int) -> Self:
        batch_axes = len(self.shape)
        return self._trusted(*(array.reshape(shape + array.shape[batch_axes:]) for array in self._arrays()))

    def __reduce__(self) -> tuple[type, tuple]:
        return type(self), self._arrays()  # through the constructor, so that a copy cannot be written either

    def _arrays(self) -> tuple[Array, ...]:
        return tuple(np.asarray(getattr(self, name)) for name in self._names())

    @classmethod
    @cache
    def _names(cls) -> tuple[str, ...]:
        return tuple(field.name for field in fields(cls))

    @classmethod
    def _trusted(cls, *arrays: Array) -> Self:
        """A rule from parts of another, which need neither checks nor copies."""
        rule = object.__new__(cls)
        rule._keep(*arrays)
        return rule

    def _keep(self, *arrays: Array) -> None:
        """Set the fields in their order. A single rule's numbers become plain ones."""
        for name, array in zip(self._names(), arrays, strict=True):
            if array.ndim:
                vars(self)[name] = read_only(array)
            else:
                vars(self)[name] = Status(int(array)) if name == "status" else float(array)


@dataclass(frozen=True, eq=False, init=False)
class LinearRule(Coefficients):
    """The rule with f(x) = w·x + w0.

    Parameters
    ----------
    w : array (..., d)
        With leading axes it is a batch of rules.
    w0 : float or array (...)
    status : Status or array (...)
        CONSTANT is added where w = 0.

    Examples
    --------
    >>> import nedelko_core as nk
    >>> rule = nk.LinearRule([3, 4], -5)
    >>> rule.decision([[0, 0], [3, 4]]).tolist(), float(rule.norm)
    ([-5.0, 20.0], 5.0)
    """

    w: Array
    w0: Any
    status: Any

    def __init__(self, w: ArrayLike, w0: ArrayLike = 0.0, status: ArrayLike = 0) -> None:
        w, w0 = _linear_part(w, w0)
        self._keep(w, w0, np.asarray(status) | np.where(w.any(-1), 0, int(Status.CONSTANT)))

    @classmethod
    def through(cls, start: ArrayLike, end: ArrayLike) -> "LinearRule":
        """The line through two points of the plane, with class +1 on the right of the way from start to end."""
        start, end = finite("start", start), finite("end", end)
        along = end - start
        w = np.array([along[1], -along[0]]) / (np.hypot(*along) or 1)
        return cls(w, -w @ start)

    def decision(self, X: ArrayLike) -> Array:
        X = checked_points(X, self.w.shape[-1])
        if X.ndim == 1:
            return self.w @ X + self.w0
        w0 = np.asarray(self.w0)[..., None]
        if X.ndim == 2:
            return self.w @ X.T + w0  # one product for the whole batch
        return (X @ self.w[..., None])[..., 0] + w0

    def rescaled(self, units: Array) -> "LinearRule":
        """The rule on x, if this one is on x/units."""
        return LinearRule(self.w / units, self.w0, self.status)

    @property
    def norm(self) -> Any:
        """‖w‖."""
        return np.hypot.reduce(np.abs(self.w), axis=-1)

    @property
    def angle(self) -> Any:
        """The direction of w in the plane, in degrees; NaN for a constant rule."""
        return np.where(self.has(Status.CONSTANT), np.nan, np.degrees(np.arctan2(self.w[..., 1], self.w[..., 0])))[()]


@dataclass(frozen=True, eq=False, init=False)
class QuadraticRule(Coefficients):
    """The rule with f(x) = uᵀAu + w·u + w0, where u = x − centre. Its boundary in the plane is a conic.

    Parameters
    ----------
    A : array (..., d, d)
    w : array (..., d)
    w0 : float or array (...)
    centre : float or array (..., d)
        A place among the points, so that f keeps its digits when they are far from the origin.
    status : Status or array (...)
        CONSTANT is added where A and w are 0.

    Examples
    --------
    >>> import nedelko_core as nk
    >>> unit_disc = nk.QuadraticRule([[-1, 0], [0, -1]], [0, 0], 1)
    >>> unit_disc.decision([[0, 0], [2, 0]]).tolist()
    [1.0, -3.0]
    """

    A: Array
    w: Array
    w0: Any
    centre: Array
    status: Any

    def __init__(
        self, A: ArrayLike, w: ArrayLike, w0: ArrayLike = 0.0, centre: ArrayLike = 0.0, status: ArrayLike = 0
    ) -> None:
        A = finite("A", A)
        w, w0 = _linear_part(w, w0)
        if A.shape != (*w.shape, w.shape[-1]):
            raise ValueError(f"A must be one square matrix a rule: w has the shape {w.shape}, A {A.shape}")
        symmetric = (A + A.swapaxes(-1, -2)) / 2
        varies = symmetric.any((-1, -2)) | w.any(-1)
        flags = np.asarray(status) | np.where(varies, 0, int(Status.CONSTANT))
        self._keep(symmetric, w, w0, finite("centre", centre) + np.zeros_like(w), flags)

    @classmethod
    def of(cls, rule: "LinearRule | QuadraticRule") -> "QuadraticRule":
        """The same rule as a quadratic one."""
        if isinstance(rule, QuadraticRule):
            return rule
        return cls(np.zeros((*rule.w.shape, rule.w.shape[-1])), rule.w, rule.w0, 0, rule.status)

    def decision(self, X: ArrayLike) -> Array:
        X = checked_points(X, self.w.shape[-1])
        if X.ndim == 1:
            return self.decision(X[None])[..., 0]
        u = np.subtract(X.swapaxes(-1, -2), self.centre[..., None], order="C")
        square = np.einsum("...dn,...dn->...n", self.A @ u, u)
        return square + np.vecmat(self.w, u) + np.expand_dims(self.w0, -1)

    def rescaled(self, units: Array) -> "QuadraticRule":
        """The rule on x, if this one is on x/units."""
        A = self.A / units[..., None] / units[..., None, :]
        return QuadraticRule(A, self.w / units, self.w0, self.centre * units, self.status)


@dataclass(frozen=True, eq=False)
class RuleArray(Rule):
    """A batch of rules that share no arrays, such as kernel rules on different samples."""

    rules: Array  # of objects

    @classmethod
    def of(cls, rules: Sequence[Rule]) -> "RuleArray":
        return cls(read_only(np.fromiter(rules, dtype=object, count=len(rules))))

    @property
    def status(self) -> Any:
        return read_only(np.array([rule.status for rule in self.rules.flat], dtype=int).reshape(self.shape))

    @property
    def shape(self) -> tuple[int, ...]:
        return self.rules.shape

    def __getitem__(self, index: Any) -> Rule:
        chosen = self.rules[index]
        return chosen if isinstance(chosen, Rule) else RuleArray(read_only(chosen))

    def reshape(self, *shape: int) -> Rule:
        return RuleArray(self.rules.reshape(shape)) if shape else self.rules.item()

    def decision(self, X: ArrayLike) -> Array:
        X = finite("X", X)
        if X.ndim == 1:
            return self.decision(X[None])[..., 0]
        shape = np.broadcast_shapes(self.shape, X.shape[:-2])
        rules: Any = np.broadcast_to(self.rules, shape)
        X = np.broadcast_to(X, shape + X.shape[-2:])
        return np.reshape([rules[place].decision(X[place]) for place in np.ndindex(shape)], X.shape[:-1])


def checked_points(X: ArrayLike, features: int) -> Array:
    """The points at which a rule on this many features is asked for f."""
    X = finite("X", X)
    if X.shape[-1:] != (features,):
        raise ValueError(f"the rule has {features} features, but X has the shape {X.shape}")
    return X


def _linear_part(w: ArrayLike, w0: ArrayLike) -> tuple[Array, Array]:
    """Checked copies of w (..., d) and w0 (...). Adding zero copies, and turns −0 into 0."""
    w, w0 = finite("w", w), finite("w0", w0)
    if w.ndim == 0 or w.shape[-1] == 0:
        raise ValueError("w must hold one weight a feature")
    if w0.ndim and w0.shape != w.shape[:-1]:
        raise ValueError(f"w0 must be one number a rule: w has the shape {w.shape}, w0 {w0.shape}")
    return w + 0.0, w0 + np.zeros(w.shape[:-1])
