"""Two normal classes with any number of features."""

import math
from dataclasses import dataclass

import numpy as np

from ..parameters import Number, declare, steps
from ..words import _
from .base import BALANCE, Distribution
from .labellings import Coin
from .multivariate import MultivariateNormal
from .part import Part
from .shapes import DF
from .vectors import MAX_DIMENSIONS

FEATURE_COUNTS = (*range(1, 11), *range(12, 41, 2), *range(45, 61, 5), *range(70, 101, 10), *range(120, 201, 20))
DIMENSIONS = Number(
    _("Features d"), _("How many features each point has."), FEATURE_COUNTS, low=1, high=MAX_DIMENSIONS, whole=True
)
DISTANCE = Number(
    _("Distance Δ"),
    _("The Mahalanobis distance between the class means. The Bayes risk does not depend on the number of features."),
    steps(0, 6, 0.1),
    low=0,
    high=1e3,
)
CORRELATION = Number(
    _("Correlation ρ"),
    _("Neighbouring features have this correlation. It fades as its powers do for those further apart."),
    steps(0, 0.95, 0.05),
    low=-0.9999,
    high=0.9999,
    beyond_stops=True,
)
INFORMATIVE = Number(
    _("Informative features"),
    _("The class means differ on this many of the first features, or on all of them if there are fewer."),
    (*FEATURE_COUNTS, math.inf),
    low=1,
    high=MAX_DIMENSIONS,
    whole=True,
    allows_infinity=True,
)


@dataclass(frozen=True, init=False)
class ManyFeatures(Distribution):
    """Two normal classes at ±μ in d dimensions, with one covariance Σᵢⱼ = ρ^|i−j|.

    μ is equal on the informative features and 0 on the rest, and 2·√(μᵀΣ⁻¹μ) = Δ. With equally likely classes and
    a noise weight ε, the Bayes risk is (1 − ε)·Φ(−Δ/2) + ε/2. With one seed, a larger d adds columns to a sample,
    and changes the others only as far as it changes μ.

    Parameters
    ----------
    dimensions : int
        d, from 1 to 200.
    distance : float
        Δ, the Mahalanobis distance between the class means.
    correlation : float
        ρ, between −1 and 1.
    informative : int or None
        On how many of the first features the means differ. None, or any number above d, means all. None is kept as ∞.
    noise_weight, noise_sd, flip, test_balance, test_shift
        As in `Distribution`.
    balance : float
        P(y = +1) before noise is added.
    df : float
        ν. Anything finite makes both classes Student's t, with Σ as their scale matrix. A larger d then changes
        all the columns.

    Examples
    --------
    >>> import nedelko_core as nk
    >>> model = nk.ManyFeatures(dimensions=50, distance=2)
    >>> X, y = model.sample(100)
    >>> X.shape, round(model.bayes_risk(), 4)
    ((100, 50), 0.1587)
    >>> round(model.risk(nk.Fisher().fit_distribution(model)), 4)
    0.1587
    """

    dimensions: int = declare(50, DIMENSIONS)
    distance: float = declare(2.0, DISTANCE)
    correlation: float = declare(0.0, CORRELATION)
    informative: float = declare(math.inf, INFORMATIVE)
    balance: float = declare(0.5, BALANCE)
    df: float = declare(math.inf, DF)

    def __init__(
        self,
        dimensions: int = 50,
        distance: float = 2.0,
        correlation: float = 0.0,
        informative: float | None = None,
        noise_weight: float = 0.0,
        *,
        noise_sd: float = 5.0,
        balance: float = 0.5,
        df: float = math.inf,
        flip: float = 0.0,
        test_balance: float | None = None,
        test_shift: tuple[float, float] = (0.0, 0.0),
    ) -> None:
        vars(self).update(
            dimensions=dimensions,
            distance=distance,
            correlation=correlation,
            informative=math.inf if informative is None else informative,
            noise_weight=noise_weight,
            noise_sd=noise_sd,
            balance=balance,
            df=df,
            flip=flip,
            test_balance=test_balance,
            test_shift=test_shift,
        )
        self.__post_init__()

    def signal(self) -> list[Part]:
        features = np.arange(self.dimensions)
        covariance = (self.correlation**features)[np.abs(features - features[:, None])]
        shape = MultivariateNormal(np.zeros(self.dimensions), covariance).with_df(self.df)
        pattern = np.where(features < self.informative, 1.0, 0.0)
        mean = pattern * self.distance / 2 / np.linalg.norm(shape.inverse_root @ pattern)
        return [Part(self.balance, shape.moved(mean), Coin(1)), Part(1 - self.balance, shape.moved(-mean), Coin(0))]


NAMED = {"many": (_("Many features"), ManyFeatures())}
