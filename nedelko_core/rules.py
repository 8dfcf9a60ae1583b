"""Linear decision rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntFlag
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, finite, labelled


class Status(IntFlag):
    """What went oddly in a fit. Flags combine; an ordinary fit has none."""

    CONSTANT = 1
    ONE_CLASS = 2
    SEPARABLE = 4
    SINGULAR = 8
    UNCONVERGED = 16
    FAILED = 32
    TIED = 64


@dataclass(frozen=True, eq=False, init=False)
class LinearRule:
    """Predicts +1 where f(x) = w·x + w0 ≥ 0, and −1 elsewhere.

    With leading axes on `w` (..., d), `w0` (...) and `status` (...), it is a batch of rules, and can be indexed.
    """

    w: Array
    w0: Any
    status: Any

    def __init__(self, w: ArrayLike, w0: ArrayLike = 0.0, status: ArrayLike = 0) -> None:
        w, w0 = finite("w", w) + 0.0, finite("w0", w0)
        if w.ndim == 0 or w.shape[-1] == 0:
            raise ValueError("w must hold one weight a feature")
        if w0.ndim and w0.shape != w.shape[:-1]:
            raise ValueError(f"w0 must be one number a rule: w has the shape {w.shape}, w0 {w0.shape}")
        w0 = w0 + np.zeros(w.shape[:-1])
        flags = np.asarray(status) | np.where(w.any(-1), 0, int(Status.CONSTANT))
        w.flags.writeable = False
        object.__setattr__(self, "w", w)
        object.__setattr__(self, "w0", w0 if w0.ndim else float(w0))
        object.__setattr__(self, "status", flags if w0.ndim else Status(int(flags)))

    @classmethod
    def through(cls, start: ArrayLike, end: ArrayLike) -> "LinearRule":
        """The line through two points of the plane, with class +1 on the right of the way from start to end."""
        start, end = finite("start", start), finite("end", end)
        along = end - start
        w = np.array([along[1], -along[0]]) / (np.hypot(*along) or 1)
        return cls(w, -w @ start)

    @classmethod
    def concatenate(cls, batches: Sequence["LinearRule"]) -> "LinearRule":
        return cls(*(np.concatenate([getattr(batch, name) for batch in batches]) for name in ("w", "w0", "status")))

    def __getitem__(self, index: Any) -> "LinearRule":
        return LinearRule(self.w[index], np.asarray(self.w0)[index], np.asarray(self.status)[index])

    def reshape(self, *shape: int) -> "LinearRule":
        w = self.w.reshape(*shape, self.w.shape[-1])
        return LinearRule(w, np.reshape(self.w0, shape), np.reshape(self.status, shape))

    def has(self, flag: Status) -> Any:
        """Whether each rule's status holds the flag."""
        return np.asarray(self.status) & int(flag) != 0

    def decision(self, X: ArrayLike) -> Array:
        """f at each row of X."""
        X = finite("X", X)
        if X.shape[-1:] != self.w.shape[-1:]:
            raise ValueError(f"the rule has {self.w.shape[-1]} features, but X has the shape {X.shape}")
        if X.ndim == 1:
            return self.w @ X + self.w0
        return (X @ self.w[..., None])[..., 0] + np.expand_dims(self.w0, -1)

    def predict(self, X: ArrayLike) -> Array:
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

    @property
    def norm(self) -> Any:
        return np.hypot.reduce(np.abs(self.w), axis=-1)

    @property
    def angle(self) -> Any:
        """The direction of w in the plane, in degrees; NaN for a constant rule."""
        return np.where(self.has(Status.CONSTANT), np.nan, np.degrees(np.arctan2(self.w[..., 1], self.w[..., 0])))[()]
