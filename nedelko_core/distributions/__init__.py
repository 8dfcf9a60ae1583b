"""Distributions whose risks are known exactly."""

from .base import Distribution
from .labellings import Coin, Posterior
from .logistic_ellipse import LogisticEllipse, LogisticEverywhere
from .loss_model import LossModel
from .many_features import ManyFeatures
from .mixture import Mixture
from .multivariate import MultivariateNormal, MultivariateStudentT
from .paper import paper_model
from .part import Part
from .shapes import Ellipse, Normal, Point, StudentT
from .two_normals import TwoNormals
