"""The array type, and the checks that users' arrays pass on their way in."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .words import _

Array = NDArray[Any]

LARGEST = 1e150  # beyond this, squares overflow


def finite(name: str, values: ArrayLike) -> Array:
    """`values` as an array of floats, or a ValueError that names what is wrong with them."""
    try:
        array = np.asarray(values)
        if array.dtype.kind == "c":
            raise TypeError("complex numbers are not supported")
        array = array.astype(float, copy=False)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be a rectangular array of real numbers: {error}") from None
    if np.count_nonzero(np.isfinite(array)) < array.size:  # quicker than `all`, on a small array
        if np.isnan(array).any():
            raise ValueError(_("{name} contains NaN", name=name))
        raise ValueError(_("{name} contains an infinite value", name=name))
    return array


def read_only(array: Array) -> Array:
    """The array itself, locked. It must be the caller's own."""
    array.flags.writeable = False
    return array


def labelled(X: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None) -> tuple[Array, Array, Array]:
    """Check a sample X (..., N, d), y (..., N), and return it with weights (..., N) that sum to 1."""
    X, y = finite("X", X), finite("y", y)
    if X.ndim < 2:
        raise ValueError(f"X must have the shape (rows, features), not {X.shape}")
    if X.size == 0:
        raise ValueError(f"X is empty: its shape is {X.shape}")
    if max(X.max(), -X.min()) > LARGEST:
        raise ValueError(_("X contains a value beyond ±{largest:g}: rescale the features", largest=LARGEST))
    _check_rows("y", y, X)
    if (np.abs(y) != 1).any():
        raise ValueError(f"y must hold the labels -1 and +1, not {y[np.abs(y) != 1][0]:g}")
    weights = row_weights("weights", weights, X)
    return X, y, weights / weights.sum(-1, keepdims=True)


def row_weights(name: str, weights: ArrayLike | None, X: Array) -> Array:
    """Checked weights (..., N) for the rows of X. None makes them equal."""
    weights = np.ones(X.shape[-2]) if weights is None else finite(name, weights)
    _check_rows(name, weights, X)
    if (weights < 0).any() or not weights.any(-1).all():
        raise ValueError(f"{name} must not be negative, nor all zero")
    return weights


def _check_rows(name: str, column: Array, X: Array) -> None:
    if column.shape[-1:] != X.shape[-2:-1]:
        raise ValueError(f"{name} must have one entry a row: X has the shape {X.shape}, {name} {column.shape}")
