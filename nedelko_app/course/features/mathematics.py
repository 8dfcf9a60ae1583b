"""The lesson's model: a few useful features among many."""

from cachetools.func import lru_cache

from nedelko_core.distributions import ManyFeatures
from nedelko_core.fits import Fit
from nedelko_core.methods import Method
from nedelko_core.scenario import Scenario

USEFUL = 3  # features whose means differ between the classes
DISTANCE = 3.0
PATIENTS = 40
MANY = 50  # features, in the steps that hold d still


@lru_cache(maxsize=48)
def model_of(d: int, correlation: float = 0) -> ManyFeatures:
    return ManyFeatures(d, DISTANCE, correlation, USEFUL)


@lru_cache(maxsize=32)
def fitted(method: Method, d: int, n: int = PATIENTS, seed: int = 0, correlation: float = 0) -> Fit:
    return Scenario(model_of(d, correlation), (), n, seed).fit(method)
