"""The normal and Student's t in any number of dimensions, each given by a matrix."""

import math
from copy import copy
from functools import lru_cache
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, finite, read_only
from ..words import _
from .shapes import CENTRE, DF, LEAST_AXIS, Normal, Spread, StudentT
from .standard import STANDARD_NORMAL
from .student import standard_with


class Multivariate(Spread):
    """A shape in any number of dimensions, given by the matrix root·rootᵀ."""

    bounded = False

    def _set(self, centre: ArrayLike, matrix_name: str, matrix: ArrayLike) -> None:
        centre = CENTRE.check("centre", centre)
        matrix = finite(matrix_name, matrix) + 0.0  # a copy, with no −0 to change the hash
        if matrix.shape != (len(centre), len(centre)):
            message = _(
                "{name} must have the shape ({d}, {d}), as centre has {d} numbers, not {shape}",
                name=matrix_name,
                d=len(centre),
                shape=matrix.shape,
            )
            raise ValueError(message)
        root = read_only(_cholesky(matrix_name, matrix))
        vars(self).update({"centre": centre, matrix_name: read_only(matrix), "root": root})

    def replace(self, **changes: Any) -> Self:
        """A copy with other values."""
        return type(self)(**self.settings() | changes)

    def moved(self, centre: ArrayLike) -> Self:
        """A copy with another centre of the same length. It shares the factors of the matrix."""
        other = copy(self)
        vars(other).update(centre=CENTRE.check("centre", centre))
        return other

    def by_axes(self) -> Normal | StudentT:
        """In the plane, the same shape by its axes and their angle."""
        directions, deviations, _turn = np.linalg.svd(self.root)
        x1, x2 = directions[:, 0] * np.copysign(1, directions[0, 0])
        normal = Normal((self.centre[0], self.centre[1]), tuple(deviations), np.degrees(np.arctan2(x2, x1)))
        return normal.with_df(self.standard.df)

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError("a shape cannot be changed: use replace()")

    def __eq__(self, other: Any) -> bool:
        return type(other) is type(self) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def __repr__(self) -> str:
        arguments = ", ".join(f"{name}={value}" for name, value in self.settings().items())
        return f"{type(self).__name__}({arguments})"

    @property
    def _identity(self) -> tuple:
        return self.centre, self.root.tobytes(), self.standard.df


class MultivariateNormal(Multivariate):
    """A normal shape with any covariance, in up to 200 dimensions.

    Parameters
    ----------
    centre : array_like, shape (d,)
        The mean.
    covariance : array_like, shape (d, d)
        A symmetric positive definite matrix.

    Examples
    --------
    >>> import nedelko_core as nk
    >>> covariance = [[1, 0.5, 0], [0.5, 1, 0], [0, 0, 2]]
    >>> positive = nk.Part(1, nk.MultivariateNormal((0, 0, 1), covariance), nk.Coin(1))
    >>> negative = nk.Part(1, nk.MultivariateNormal((0, 0, -1), covariance), nk.Coin(0))
    >>> round(nk.Mixture([positive, negative]).bayes_risk(), 4)  # Φ(−1/√2)
    0.2398
    """

    standard = STANDARD_NORMAL
    covariance: Array

    def __init__(self, centre: ArrayLike, covariance: ArrayLike) -> None:
        self._set(centre, "covariance", covariance)

    def settings(self) -> dict[str, Any]:
        """The arguments that make this shape, by name."""
        return {"centre": self.centre, "covariance": self.covariance.tolist()}

    def with_df(self, df: float) -> Multivariate:
        """Student's t with this covariance as its scale matrix; at ∞, the normal itself."""
        return self if df == math.inf else MultivariateStudentT(self.centre, self.covariance, df)


class MultivariateStudentT(Multivariate):
    """As `StudentT`, in up to 200 dimensions.

    Parameters
    ----------
    centre : array_like, shape (d,)
    scale_matrix : array_like, shape (d, d)
        The covariance of the normal that is divided by √(u/ν). The t's own is ν/(ν − 2) times it.
    df : float
        ν, the degrees of freedom.

    Examples
    --------
    >>> import nedelko_core as nk
    >>> shape = nk.MultivariateStudentT((1, 0, 0), [[1, 0, 0], [0, 2, 0], [0, 0, 3]], df=1)
    >>> round(nk.Mixture([nk.Part(1, shape, nk.Coin(1))]).risk(nk.LinearRule([1, 0, 0])), 4)
    0.25
    """

    scale_matrix: Array
    df: float

    def __init__(self, centre: ArrayLike, scale_matrix: ArrayLike, df: float = 3.0) -> None:
        df = DF.check("df", df)
        vars(self).update(df=df, standard=standard_with(df))
        self._set(centre, "scale_matrix", scale_matrix)

    def settings(self) -> dict[str, Any]:
        """The arguments that make this shape, by name."""
        return {"centre": self.centre, "scale_matrix": self.scale_matrix.tolist(), "df": self.df}


@lru_cache(maxsize=16)
def round_normal(dimensions: int, deviation: float) -> Spread:
    """N(0, deviation²·I)."""
    if dimensions == 2:
        return Normal(axes=(deviation, deviation))
    return MultivariateNormal(np.zeros(dimensions), deviation**2 * np.eye(dimensions))


def _cholesky(name: str, matrix: Array) -> Array:
    """A lower triangular root: with it the first features of a normal draw do not depend on how many follow."""
    deviations = np.sqrt(np.abs(matrix.diagonal()))
    if (np.abs(matrix - matrix.T) > 1e-9 * np.outer(deviations, deviations)).any():
        raise ValueError(_("{name} must be symmetric", name=name))
    try:
        root = np.linalg.cholesky(matrix)
    except np.linalg.LinAlgError:
        raise ValueError(_("{name} must be positive definite", name=name)) from None
    if deviations.min() < LEAST_AXIS or deviations.max() > 1 / LEAST_AXIS:
        raise ValueError(_("the variances on the diagonal of {name} must be from 1e-12 to 1e12", name=name))
    return root
