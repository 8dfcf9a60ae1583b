"""A mass at one point, labelled by a fair coin (Prop. 4)."""

import numpy as np

from ...arrays import Array
from ...distributions import Coin, Mixture, Part, Point, paper_model
from ...methods import Method

DISTANCES = np.array([*np.arange(0, 8, 0.5), 8, 9, 10, 12])


def with_outlier(place: tuple[float, float], weight: float) -> Mixture:
    """Model 1, with this weight moved to the point."""
    classes = (part.replace(weight=(1 - weight) / 2) for part in paper_model(1).parts)
    return Mixture((*classes, Part(weight, Point(place), Coin(0.5))))


def polar(place: tuple[float, float]) -> tuple[float, float]:
    """The distance from the origin, and the bearing."""
    return float(np.hypot(*place)), float(np.arctan2(place[1], place[0]))


def risks_at(distance: float, bearing: float, weight: float, methods: tuple[Method, ...]) -> Array:
    """Each method's risk at N = ∞, with the outlier at this distance."""
    model = with_outlier((distance * np.cos(bearing), distance * np.sin(bearing)), weight)
    return np.array([model.risk(method.fit_distribution(model)) for method in methods])
