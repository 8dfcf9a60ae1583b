"""The paper's open problem: find the distribution on which one method leads its rivals by most."""

import copy
import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array
from ..distributions import Coin, Ellipse, Mixture, Normal, Part
from ..formats.toml import pick
from ..pacing import checkpoint
from ..parameters import SAMPLE_SIZE, SEED, Number, decades
from ..words import _
from .estimate import Estimate
from .runner import REPEATS, Study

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
    """The share of the candidates that were tried, and the best of them. The last report has the `finding`."""

    share: float
    model: Mixture
    lead: float
    finding: Finding | None = None


class Search:
    """One run of `search`, which a page can follow step by step."""

    def __init__(
        self,
        method: Any,
        rivals: Mapping[str, Any],
        n: int,
        trail: bool,
        family: str | None,
        generations: int,
        repeats: int,
        confirm: int,
        seed: int,
    ) -> None:
        if not isinstance(rivals, Mapping) or not rivals:
            raise ValueError("rivals must be a mapping of names to methods, with at least one entry")
        self.methods: dict[Any, Any] = {None: method, **rivals}  # None, as no rival can have that name
        self.n = SAMPLE_SIZE.check("n", n)
        self.families = [pick({"family": family}, "family", FAMILIES)] if family else list(FAMILIES.values())
        self.generations = GENERATIONS.check("generations", generations)
        self.repeats = REPEATS.check("repeats", repeats)
        self.confirm = REPEATS.check("confirm", confirm)
        self.seed = SEED.check("seed", seed)
        self.sign = 1 if trail else -1  # SciPy minimises
        self.best = Progress(0, Mixture((Part(),)), self.sign * math.inf)
        self._study(self.best.model, max(self.repeats, self.confirm), seed)  # refuses bad methods before the long part

    def stream(self, progress: Callable[[Progress], Any] | None = None, pausing: bool = True) -> Iterator[Progress]:
        """Reports after each generation if `pausing`, and otherwise after each family; then while confirming."""
        rng = np.random.default_rng(self.seed)
        for index, family in enumerate(self.families):
            # SciPy's evolution cannot be paused. So it is replayed ever further, on the leads that are known already.
            leads: list[float] = []
            before = rng
            for generations in range(0 if pausing else self.generations, self.generations + 1):
                rng = copy.deepcopy(before)
                self._evolve(family, generations, rng, leads, index, progress)
                yield self.best
        for results in self._study(self.best.model, self.confirm, self.seed + 1).stream():
            yield self.best
            lead = results.lead("", None)
        yield replace(self.best, finding=Finding(self.best.model, lead, self.best.lead))

    def _evolve(
        self,
        family: Family,
        generations: int,
        rng: np.random.Generator,
        leads: list[float],
        families_done: int,
        progress: Callable[[Progress], Any] | None,
    ) -> None:
        from scipy.optimize import differential_evolution

        replayed = iter(leads.copy())

        def objective(numbers: Array) -> float:
            checkpoint()
            if (known := next(replayed, None)) is not None:
                return self.sign * known
            model = family.member(numbers)
            lead = self._study(model, self.repeats, self.seed).run().lead("", None).mean
            leads.append(lead)
            if self.sign * lead < self.sign * self.best.lead:
                self.best = replace(self.best, model=model, lead=lead)
            share_of_family = len(leads) / (POPULATION * (self.generations + 1))
            self.best = replace(self.best, share=(families_done + share_of_family) / len(self.families))
            if progress:
                progress(self.best)
            return self.sign * lead

        low, high = np.transpose(family.bounds)
        start = rng.uniform(low, high, size=(POPULATION, len(family.bounds)))
        differential_evolution(objective, family.bounds, maxiter=generations, init=start, tol=0, polish=False, rng=rng)

    def _study(self, model: Mixture, repeats: int, seed: int) -> Study:
        return Study({"": model}, self.methods, self.n, repeats, seed)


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
    run = Search(method, rivals, n, trail, family, generations, repeats, confirm, seed)
    *_earlier, last = run.stream(progress, pausing=False)
    assert last.finding is not None
    return last.finding


def default_rivals(key: str) -> list[str]:
    return [rival for rival in ("fisher", "logistic", "svm") if rival != key]
