"""Distributions on the plane whose risks are known exactly."""

from .base import Distribution
from .labellings import Coin, Posterior
from .logistic_ellipse import LogisticEllipse, LogisticEverywhere
from .loss_model import LossModel
from .mixture import Mixture
from .paper import paper_model
from .part import Part
from .shapes import Ellipse, Normal, Point
from .two_normals import TwoNormals

__all__ = [
    "Coin",
    "Distribution",
    "Ellipse",
    "LogisticEllipse",
    "LogisticEverywhere",
    "LossModel",
    "Mixture",
    "Normal",
    "Part",
    "Point",
    "Posterior",
    "TwoNormals",
    "paper_model",
]
