"""The paper's open problem: find the distribution on which one method leads its rivals by most."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array
from ..distributions import Coin, Ellipse, Mixture, Normal, Part
from ..formats.toml import pick
from ..parameters import SEED, Number, decades
from ..words import _
from .estimate import Estimate
from .runner import Study, study

GENERATIONS = Number(
    _("Generations"),
    _("How many times the search replaces its candidates with better ones."),
    decades(2, 1000, (1, 2, 5)),
    low=1,
    high=1e4,
    whole=True,
)
POPULATION = 32  # candidates in each generation of each family
DECIMALS = 2  # so that a finding can be written in a link, and typed in the builder

# The least and the greatest value of each kind of number that a family takes.
AXIS = (0.2, 4.0)
PLACE = (-10.0, 10.0)
TURN = (-90.0, 90.0)
GAP = (0.1, 4)
BALANCE = (0.5, 0.9)
OUTLIERS = (0, 0.4)
RADIUS = (0.3, 2)
WEIGHT = (0.02, 1)
DISTANCE = (0.05, 9)
PURITY = (0.5, 1.2)  # over 1 counts as 1, so that pure discs are easy to find


def _normals_and_outliers(*numbers: float) -> list[Part]:
    """Two normals with one covariance, and a cluster labelled by a fair coin."""
    gap, first, second, angle, balance, weight, x1, x2, spread = numbers
    return [
        Part(round(balance * (1 - weight), DECIMALS), Normal((gap, 0), (first, second), angle), Coin(1)),
        Part(round((1 - balance) * (1 - weight), DECIMALS), Normal((-gap, 0), (first, second), angle), Coin(0)),
        Part(weight, Normal((x1, x2), (spread, spread)), Coin(0.5)),
    ]


def _four_discs(radius: float, *numbers: float) -> list[Part]:
    """Two discs on either side of x₁ = 0, each leaning toward that side's class."""
    parts = []
    for side, (weight, distance, height, purity) in zip((1, 1, -1, -1), np.reshape(numbers, (4, 4)), strict=True):
        disc = Ellipse((round(side * (radius + distance), DECIMALS), height), (radius, radius))
        chance = round(0.5 + side * (min(purity, 1) - 0.5), DECIMALS)
        parts.append(Part(weight, disc, Coin(chance)))
    return parts


class Family(NamedTuple):
    """Mixtures whose Bayes rule is linear, each given by a few numbers within these bounds."""

    parts: Callable[..., list[Part]]
    bounds: list[tuple[float, float]]

    def member(self, numbers: Array) -> Mixture:
        return Mixture(tuple(part for part in self.parts(*numbers.round(DECIMALS)) if part.weight))


FAMILIES = {
    "normals": Family(_normals_and_outliers, [GAP, AXIS, AXIS, TURN, BALANCE, OUTLIERS, PLACE, PLACE, AXIS]),
    "discs": Family(_four_discs, [RADIUS, *[WEIGHT, DISTANCE, PLACE, PURITY] * 4]),
}


class Finding(NamedTuple):
    model: Mixture
    lead: Estimate  # on fresh samples
    search_lead: float  # on the search's own samples, and so biased in its favour


@dataclass(frozen=True)
class Progress:
    """The best candidate so far."""

    share: float
    model: Mixture
    lead: float


def search(
    method: Any,
    rivals: Mapping[str, Any],
    n: int = 30,
    *,
    trail: bool = False,
    family: str | None = None,
    generations: int = 60,
    repeats: int = 1000,
    confirm: int = 100_000,
    seed: int = 0,
    progress: Callable[[Progress], Any] | None = None,
) -> Finding:
    """Find the distribution on which a method's lead, its best rival's mean risk less its own, is largest.

    Differential evolution compares all candidates on the same random draws. That favours the lucky, so the lead of
    the best is then measured on fresh samples.

    Parameters
    ----------
    method : Method or classifier
    rivals : mapping
        The methods that it must beat, by name.
    n : int
        The sample size.
    trail : bool
        Seek the least lead instead: the method's weakness.
    family : {"normals", "discs"}, optional
        Search this family alone. Every member of either has a linear Bayes rule.
    generations : int
        How long to search each family.
    repeats, confirm : int
        How many samples each candidate gets, and how many fresh ones the best.
    seed : int
    progress : callable, optional
        Called after each candidate with the `share` of the work that is done, and the best `model` and `lead`.

    Returns
    -------
    Finding
        The `model`, its `lead` on fresh samples, and the biased `search_lead`.

    References
    ----------
    R. Storn and K. Price (1997), "Differential evolution", Journal of Global Optimization 11, 341–359.

    Examples
    --------
    >>> import nedelko_core as nk
    >>> found = nk.search(nk.SVM(), {"fisher": nk.Fisher()}, family="normals", generations=1, repeats=50, confirm=1000)
    >>> found.lead.mean > found.lead.margin
    True
    """
    from scipy.optimize import differential_evolution

    if not isinstance(rivals, Mapping) or not rivals:
        raise ValueError("rivals must be a mapping of names to methods, with at least one entry")
    generations = GENERATIONS.check("generations", generations)
    seed = SEED.check("seed", seed)
    families = [pick({"family": family}, "family", FAMILIES)] if family else list(FAMILIES.values())
    methods: dict[Any, Any] = {None: method, **rivals}  # None, as no rival can have that name
    for count in repeats, confirm:
        Study({"": Mixture((Part(),))}, methods, n, count, seed)  # refuses bad arguments before the long part

    sign = 1 if trail else -1  # SciPy minimises
    candidates = len(families) * POPULATION * (generations + 1)
    tried = 0
    best = Progress(0, Mixture((Part(),)), sign * np.inf)

    def objective(numbers: Array, family: Family) -> float:
        nonlocal best, tried
        model = family.member(numbers)
        lead = study({"": model}, methods, n, repeats, seed).lead("", None).mean
        if sign * lead < sign * best.lead:
            best = replace(best, model=model, lead=lead)
        tried += 1
        if progress:
            progress(replace(best, share=tried / candidates))
        return sign * lead

    rng = np.random.default_rng(seed)
    for each in families:
        low, high = np.transpose(each.bounds)
        start = rng.uniform(low, high, size=(POPULATION, len(each.bounds)))
        differential_evolution(
            objective, each.bounds, (each,), maxiter=generations, init=start, tol=0, polish=False, rng=rng
        )
    confirmed = study({"": best.model}, methods, n, confirm, seed + 1).lead("", None)
    return Finding(best.model, confirmed, best.lead)


def default_rivals(key: str) -> list[str]:
    return [rival for rival in ("fisher", "logistic", "svm") if rival != key]
