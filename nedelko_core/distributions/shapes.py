"""Where a part of a distribution lies: at a point, or spread out as a normal, as Student's t or over an ellipse."""

import math
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from ..lazy import cached_property
from ..parameters import Number, Pair, declare, steps
from ..words import _
from .lattices import normal_lattice
from .standard import STANDARD_NORMAL, UNIT_DISC, Standard, StandardNormal
from .student import standard_with
from .vectors import InAnyDimension, Vector

LEAST_AXIS = 1e-6
AXIS_STOPS = steps(0.2, 4, 0.1)
ANGLE = Number(_("Angle"), _("The direction of the first axis, in degrees."), steps(-90, 90, 5))
CENTRE_X1 = Number(_("Centre x₁"), _("Where the part lies."), steps(-10, 10, 0.1))
CENTRE_X2 = Number(_("Centre x₂"), _("Where the part lies."), steps(-10, 10, 0.1))
CENTRE = Vector(CENTRE_X1, CENTRE_X2)
DF = Number(
    _("Degrees of freedom ν"),
    _("Student's t: a smaller ν gives heavier tails, and ∞ the normal. A mean needs ν > 1, and a variance ν > 2."),
    (1, 1.25, 1.5, 1.75, 2, 2.25, 2.5, 3, 3.5, 4, 5, 6, 8, 10, 15, 20, 30, 50, 100, math.inf),
    low=1,
    high=1000,
    allows_infinity=True,
    beyond_stops=True,
)


def axes(first_help: str, second_help: str) -> Pair:
    """The declaration of a shape's two axes."""
    first = Number(_("First axis"), first_help, AXIS_STOPS, low=LEAST_AXIS)
    second = Number(_("Second axis"), second_help, AXIS_STOPS, low=LEAST_AXIS)
    return Pair(first, second)


SIZES = axes(_("The size along the first axis."), _("The size along the second axis."))


class Shape(InAnyDimension):
    bounded: ClassVar[bool]
    centre: tuple[float, ...]

    @property
    def dimensions(self) -> int:
        return len(self.centre)

    def moved(self, centre: ArrayLike) -> Self:
        """A copy with another centre."""
        return self.replace(centre=centre)


@dataclass(frozen=True)
class Point(Shape):
    """The shape of a part whose whole mass lies at one point.

    Parameters
    ----------
    centre : sequence of d floats
        The point, in any number of dimensions.

    Examples
    --------
    >>> import nedelko_core as nk
    >>> model = nk.Mixture([nk.Part(1, nk.Point((6, 0)), nk.Coin(0.3))])
    >>> model.bayes_risk()
    0.3
    """

    bounded: ClassVar[bool] = True
    is_normal: ClassVar[bool] = False

    centre: tuple[float, ...] = declare((0.0, 0.0), CENTRE)

    def draw(self, normal: Array) -> Array:
        """The point, once for each row of draws."""
        return np.broadcast_to(self.centre, normal.shape)

    def lattice(self, count: int) -> Array:
        return np.array([self.centre])

    def outline(self, count: int = 1) -> Array:
        return self.lattice(count)


class Spread(Shape):
    """A shape with a density: x = centre + root·z, where z has the law `standard`."""

    standard: Standard
    root: Array  # (d, d)

    @property
    def is_normal(self) -> bool:
        return isinstance(self.standard, StandardNormal)

    @cached_property
    def inverse_root(self) -> Array:
        return np.linalg.inv(self.root)

    @cached_property
    def log_volume(self) -> float:
        """The log of the factor by which `root` enlarges volumes."""
        return float(np.linalg.slogdet(self.root).logabsdet)

    @property
    def least_axis(self) -> float:
        return float(np.linalg.svdvals(self.root)[-1])

    def place(self, z: Array) -> Array:
        """The points x (..., d) for these z."""
        points = z @ np.ascontiguousarray(self.root.T)
        return points + self.centre if any(self.centre) else points  # NumPy is slow along a short last axis

    def draw(self, normal: Array) -> Array:
        """Turn standard normal draws (n, d) into draws of x."""
        return self.place(self.standard.from_normal(normal))

    def log_density(self, X: Array) -> Array:
        """The log of the density at X (..., d)."""
        # Features first, since NumPy is slow along a short last axis.
        features = X.reshape(-1, self.dimensions).T
        z = self.inverse_root @ np.subtract(features, np.array(self.centre)[:, None], order="C")
        squared_radius = np.einsum("dn,dn->n", z, z).reshape(X.shape[:-1])
        return self.standard.log_density(squared_radius, self.dimensions) - self.log_volume

    def lattice(self, count: int) -> Array:
        """`count` points that share the mass equally and evenly."""
        return self.draw(normal_lattice(count, self.dimensions))

    def outline(self, count: int = 120, radius: float = 1) -> Array:
        """In the plane, a closed curve on which the density is level."""
        turn = np.linspace(0, 2 * np.pi, count + 1)
        return self.place(radius * np.column_stack([np.cos(turn), np.sin(turn)]))


@dataclass(frozen=True)
class Oval(Spread):
    """A shape in the plane, given by its two axes and the angle of the first."""

    centre: tuple[float, float] = declare((0.0, 0.0), Pair(CENTRE_X1, CENTRE_X2))
    axes: tuple[float, float] = declare((1.0, 1.0), SIZES)
    angle: float = declare(0.0, ANGLE)

    @cached_property
    def root(self) -> Array:  # type: ignore[override]
        return self._rotation * self.axes

    @cached_property
    def inverse_root(self) -> Array:
        return (self._rotation / self.axes).T

    @cached_property
    def log_volume(self) -> float:
        return float(np.log(self.axes[0] * self.axes[1]))

    @property
    def least_axis(self) -> float:
        return min(self.axes)

    @cached_property
    def _rotation(self) -> Array:
        cos = np.cos(np.radians(self.angle))
        sin = np.sin(np.radians(self.angle))
        return np.array([[cos, -sin], [sin, cos]])


@dataclass(frozen=True)
class Normal(Oval):
    """A normal shape in the plane. `MultivariateNormal` is the same in any number of dimensions.

    Parameters
    ----------
    centre : pair of floats
        The mean.
    axes : pair of floats
        The standard deviations along the two principal axes.
    angle : float
        The direction of the first axis, in degrees.

    Examples
    --------
    >>> import nedelko_core as nk
    >>> shape = nk.Normal(centre=(1, 0), axes=(2, 1), angle=45)
    >>> (shape.root @ shape.root.T).round(2).tolist()  # the covariance
    [[2.5, 1.5], [1.5, 2.5]]
    """

    bounded = False
    standard = STANDARD_NORMAL

    def with_df(self, df: float) -> "Normal | StudentT":
        """Student's t with the same centre and axes; at ∞, the normal itself."""
        return self if df == math.inf else StudentT(self.centre, self.axes, self.angle, df)


@dataclass(frozen=True)
class StudentT(Oval):
    """Student's t in the plane: a normal whose draws are each divided by √(u/ν), for a chi-squared u.

    Its tails fall off as a power. Every projection of it is a t with the same ν, so a line's risk is exact.

    Parameters
    ----------
    centre, axes, angle
        Those of the `Normal`. The t has a mean if ν > 1, and if ν > 2 its deviations are √(ν/(ν − 2)) times `axes`.
    df : float
        ν, the degrees of freedom: from 1, which is Cauchy's law, to 1,000; or `math.inf` for the normal.

    Examples
    --------
    >>> import nedelko_core as nk
    >>> model = nk.Mixture([nk.Part(1, nk.StudentT(centre=(1, 0), df=1), nk.Coin(1))])
    >>> round(model.risk(nk.LinearRule([1, 0])), 4)
    0.25
    """

    bounded = False

    df: float = declare(3.0, DF)

    @cached_property
    def standard(self) -> Standard:  # type: ignore[override]
        return standard_with(self.df)


@dataclass(frozen=True)
class Ellipse(Oval):
    """The shape of a part that is uniform inside an ellipse in the plane.

    Parameters
    ----------
    centre, axes, angle
        As in `Normal`, but `axes` are the semi-axes.

    Examples
    --------
    >>> import nedelko_core as nk
    >>> model = nk.Mixture([nk.Part(1, nk.Ellipse(axes=(2, 1)), nk.Coin(1))])
    >>> model.densities([[0, 0], [3, 0]])[0].round(4).tolist()  # 1/(2π) inside
    [0.1592, 0.0]
    """

    bounded = True
    standard = UNIT_DISC
