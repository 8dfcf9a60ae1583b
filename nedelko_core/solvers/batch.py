"""Samples as the solvers want them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Array
from ..rules import LinearRule


@dataclass(frozen=True, eq=False)
class Batch:
    """B weighted samples of N points in d dimensions, each centred and scaled: z = (x − centre)/scale."""

    z: Array  # (B, d, N)
    y: Array  # (B, N), ±1
    weights: Array  # (B, N), summing to 1
    centre: Array  # (B, d)
    scale: Array  # (B, d), positive

    @classmethod
    def of(cls, X: Array, y: Array, weights: Array) -> "Batch":
        """From X (B, N, d), y (B, N) and weights (B, N)."""
        # Subtracting a real row first makes a constant column exactly zero.
        origin = X[np.arange(len(X)), weights.argmax(-1)]
        z = np.subtract(X.swapaxes(1, 2), origin[..., None], order="C")
        shift = np.matvec(z, weights)
        z -= shift[..., None]
        scale = np.matvec(np.abs(z), weights)
        varies = scale > 1e-15 * np.abs(origin)
        scale = np.where(varies, scale, 0)
        scale = np.where(varies, scale, np.where(varies.any(-1), scale.max(-1), 1)[:, None])
        z *= (varies / scale)[..., None]
        return cls(z, np.asarray(y, dtype=float), weights, origin + shift, scale)

    def __len__(self) -> int:
        return len(self.z)

    def __getitem__(self, rows: Array | slice) -> "Batch":
        return Batch(self.z[rows], self.y[rows], self.weights[rows], self.centre[rows], self.scale[rows])

    @property
    def X(self) -> Array:
        """The points in their own units (B, N, d)."""
        return self.z.swapaxes(1, 2) * self.scale[:, None] + self.centre[:, None]

    @cached_property
    def class_weights(self) -> Array:
        """(B, 2, N): class +1, then class −1."""
        return np.stack([self.weights * (self.y > 0), self.weights * (self.y < 0)], axis=1)

    @cached_property
    def shares(self) -> Array:
        """(B, 2)"""
        return np.einsum("bkn->bk", self.class_weights)

    @cached_property
    def means(self) -> Array:
        """(B, 2, d)"""
        return self.class_weights @ self.z.swapaxes(1, 2) / self.shares[..., None]

    @cached_property
    def gap(self) -> Array:
        """μ₊ − μ₋ (B, d), with round-off taken to be zero."""
        gap = self.means[:, 0] - self.means[:, 1]
        return np.where(np.abs(gap) > self.round_off, gap, 0)

    @cached_property
    def round_off(self) -> Array:
        """(B, d): how far a mean of z may be from its exact value. Data far from the origin have fewer digits."""
        return 1e-13 + 2e-16 * np.minimum(np.abs(self.centre) / self.scale, 1e7)

    @cached_property
    def covariance(self) -> Array:
        """Of all points together (B, d, d)."""
        return (self.z * self.weights[:, None]) @ self.z.swapaxes(1, 2)

    @cached_property
    def signed(self) -> Array:
        """(B, d + 1, N): the columns y·(z, 1), so that the margins are θ·signed."""
        signed = np.empty((len(self), self.z.shape[1] + 1, self.z.shape[2]))
        np.multiply(self.z, self.y[:, None], out=signed[:, :-1])
        signed[:, -1] = self.y
        return signed

    def penalty(self, kappa: Array) -> Array:
        """(B, d): the weights on θ² that equal κ‖w‖²."""
        with np.errstate(over="ignore"):
            return np.minimum(kappa[:, None] / self.scale / self.scale, 1e200)

    def rule(self, w: Array, at_centre: Array, status: Array | int = 0) -> LinearRule:
        """The rule with weights `w`, in the features' own units, and this value of f at the centre."""
        return LinearRule(w, at_centre - np.einsum("bd,bd->b", w, self.centre), status)


def overwrite(rules: LinearRule, rows: Array, others: LinearRule) -> LinearRule:
    """`rules`, with `others` in the place of the given rows."""
    w, w0, status = rules.w.copy(), rules.w0.copy(), rules.status.copy()
    w[rows], w0[rows], status[rows] = others.w, others.w0, others.status
    return LinearRule(w, w0, status)
