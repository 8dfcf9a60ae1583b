"""The paper's open problem: find the distribution on which one method leads its rivals by most."""

import copy
import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array
from ..distributions import Mixture
from ..distributions.vectors import MAX_DIMENSIONS
from ..formats.toml import option_named
from ..pacing import checkpoint
from ..parameters import SAMPLE_SIZE, SEED, Number, decades
from ..words import _
from .estimate import Estimate
from .families import Family, families, usual_families
from .runner import REPEATS, Study

GENERATIONS = Number(
    _("Generations"),
    _("How many times the search replaces its candidates with better ones."),
    decades(2, 1000, (1, 2, 5)),
    low=1,
    high=1e4,
    whole=True,
)
FEATURES = Number(
    _("Features d"), _("How many features each point has."), (2, 3, 5, 10, 20), low=2, high=MAX_DIMENSIONS, whole=True
)
CONFIRMING = 0.15  # of the work
POPULATION = 32  # candidates in each generation of each family


class Effort(NamedTuple):
    generations: int
    repeats: int  # samples for each candidate
    confirm: int  # fresh samples for the best


PLANE_EFFORT = Effort(60, 1000, 100_000)
EFFORT = Effort(20, 100, 20_000)  # with many features a fit takes up to a hundred times as long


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
    confirmed: float = 0  # the share of the fresh samples that is done
    finding: Finding | None = None

    @property
    def done(self) -> float:
        """Roughly, the share of all the work."""
        return (1 - CONFIRMING) * self.share + CONFIRMING * self.confirmed


class _Pause(Exception):
    pass


class Search:
    """One run of `search`, which a page can follow step by step."""

    def __init__(
        self,
        method: Any,
        rivals: Mapping[str, Any],
        n: int,
        effort: Effort,
        *,
        dimensions: int = 2,
        heavy_tails: bool = False,
        trail: bool = False,
        family: str | None = None,
        seed: int = 0,
    ) -> None:
        if not isinstance(rivals, Mapping) or not rivals:
            raise ValueError("rivals must be a mapping of names to methods, with at least one entry")
        self.methods: dict[Any, Any] = {None: method, **rivals}  # None, as no rival can have that name
        self.n = SAMPLE_SIZE.check("n", n)
        self.dimensions = FEATURES.check("dimensions", dimensions)
        if not isinstance(heavy_tails, bool):
            raise ValueError(f"heavy_tails must be True or False, not {heavy_tails!r}")
        self.families = usual_families(self.dimensions, heavy_tails)
        if family:
            self.families = [option_named("family", family, families(self.dimensions, heavy_tails))]
        self.generations = GENERATIONS.check("generations", effort.generations)
        self.repeats = REPEATS.check("repeats", effort.repeats)
        self.confirm = REPEATS.check("confirm", effort.confirm)
        self.seed = SEED.check("seed", seed)
        self.sign = 1 if trail else -1  # SciPy minimises
        self.best = Progress(0, self.families[0].member(np.mean(self.families[0].bounds, -1)), self.sign * math.inf)
        self._study(self.best.model, max(self.repeats, self.confirm), seed)  # refuses bad methods before the long part

    def stream(self, progress: Callable[[Progress], Any] | None = None, pausing: bool = True) -> Iterator[Progress]:
        """Reports every few candidates if `pausing`, and otherwise after each family; then while confirming."""
        rng = np.random.default_rng(self.seed)
        stride = POPULATION if self.dimensions == 2 else 2
        for index, family in enumerate(self.families):
            # SciPy's evolution cannot be paused. So it is replayed ever further, on the leads that are known already.
            leads: list[float] = []
            before = rng
            finished = False
            while not finished:
                rng = copy.deepcopy(before)
                with suppress(_Pause):
                    self._evolve(family, len(leads) + stride if pausing else math.inf, rng, leads, index, progress)
                    finished = True
                yield self.best
        for results in self._study(self.best.model, self.confirm, self.seed + 1).stream():
            self.best = replace(self.best, confirmed=results.progress)
            if progress:
                progress(self.best)
            yield self.best
        yield replace(self.best, finding=Finding(self.best.model, results.lead("", None), self.best.lead))

    def _evolve(
        self,
        family: Family,
        pause_at: float,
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
            if len(leads) == pause_at:
                raise _Pause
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
        options = {"maxiter": self.generations, "init": start, "tol": 0, "polish": False, "rng": rng}
        differential_evolution(objective, family.bounds, **options)

    def _study(self, model: Mixture, repeats: int, seed: int) -> Study:
        return Study({"": model}, self.methods, self.n, repeats, seed)


def search(
    method: Any,
    rivals: Mapping[str, Any],
    n: int = 30,
    *,
    dimensions: int = 2,
    heavy_tails: bool = False,
    trail: bool = False,
    family: str | None = None,
    generations: int | None = None,
    repeats: int | None = None,
    confirm: int | None = None,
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
    dimensions : int
        The number of features.
    heavy_tails : bool
        Whether the classes may be Student's t, whose degrees of freedom are then sought too.
    trail : bool
        Seek the least lead instead: the method's weakness.
    family : {"normals", "discs", "masses"}, optional
        Search this family alone. Every member has a linear Bayes rule. Discs lie in the plane, and have no tails.
    generations : int
        How long to search each family: by default 60 in the plane, and 20 beyond.
    repeats, confirm : int
        How many samples each candidate gets, and how many fresh ones the best: 1,000 and 100,000, or 100 and 20,000.
    seed : int
    progress : callable, optional
        Called as the work goes on, with the `share` of the candidates that were tried, and the best `model` and `lead`.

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
    given = {"generations": generations, "repeats": repeats, "confirm": confirm}
    usual = PLANE_EFFORT if dimensions == 2 else EFFORT
    effort = usual._replace(**{name: value for name, value in given.items() if value is not None})
    run = Search(
        method, rivals, n, effort, dimensions=dimensions, heavy_tails=heavy_tails, trail=trail, family=family, seed=seed
    )
    *_earlier, last = run.stream(progress, pausing=False)
    assert last.finding is not None
    return last.finding


def default_rivals(key: str) -> list[str]:
    return [rival for rival in ("fisher", "logistic", "svm") if rival != key]
