"""Pieces that the reference models and the search for them share."""

import numpy as np

from .labellings import Coin
from .multivariate import MultivariateNormal
from .part import Part
from .shapes import Normal, Point, Spread


def normals_and_masses(
    deviations: tuple[float, float], weight: float, place: tuple[float, float], chance: float
) -> list[Part]:
    """Normal classes at x₁ = ±1, and point masses at ±place that share `weight` and lean toward their side's class."""
    of_each_class = round((1 - weight) / 2, 12)
    return [
        Part(of_each_class, Normal((1, 0), deviations), Coin(1)),
        Part(of_each_class, Normal((-1, 0), deviations), Coin(0)),
        Part(weight / 2, Point(place), Coin(chance)),
        Part(weight / 2, Point((-place[0], -place[1])), Coin(round(1 - chance, 12))),
    ]


def with_more_features(shape: Spread | Point, dimensions: int, deviation: float) -> MultivariateNormal | Point:
    """A shape of the plane, with features that are 0 for a point, and for a normal are independent noise."""
    centre = np.append(shape.centre, np.zeros(dimensions - 2))
    if isinstance(shape, Point):
        return Point(tuple(centre.tolist()))
    covariance = np.diag(np.full(dimensions, deviation**2, dtype=float))
    covariance[:2, :2] = shape.root @ shape.root.T
    return MultivariateNormal(centre, covariance.round(12))
