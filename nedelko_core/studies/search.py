"""The paper's open problem: find the distribution on which one method leads its rivals by most."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array
from ..distributions import Coin, Ellipse, Mixture, Normal, Part
from ..formats.toml import pick
from ..parameters import SEED, Number, decades
from .results import Estimate
from .runner import Study, study

GENERATIONS = Number("Generations", "How long the search runs.", decades(2, 1000, (1, 2, 5)), 1, 1e4, whole=True)
POPULATION = 32  # candidates in each generation of each family
AXIS, PLACE, TURN = (0.2, 4.0), (-10.0, 10.0), (-90.0, 90.0)


def _normals_and_outliers(*numbers: float) -> list[Part]:
    """Two normals with one covariance, and a cluster labelled by a fair coin."""
    gap, first, second, angle, balance, weight, x1, x2, spread = numbers
    return [
        Part(round(balance * (1 - weight), 2), Normal((gap, 0), (first, second), angle), Coin(1)),
        Part(round((1 - balance) * (1 - weight), 2), Normal((-gap, 0), (first, second), angle), Coin(0)),
        Part(weight, Normal((x1, x2), (spread, spread)), Coin(0.5)),
    ]


def _four_discs(radius: float, *numbers: float) -> list[Part]:
    """Two discs on either side of x₁ = 0, each leaning toward that side's class. A purity over 1 counts as 1."""
    parts = []
    for side, (weight, distance, height, purity) in zip((1, 1, -1, -1), np.reshape(numbers, (4, 4)), strict=True):
        disc = Ellipse((round(side * (radius + distance), 2), height), (radius, radius))
        parts.append(Part(weight, disc, Coin(round(0.5 + side * (min(purity, 1) - 0.5), 2))))
    return parts


# Every member of these has a linear Bayes rule.
FAMILIES: dict[str, tuple[Callable[..., list[Part]], list[tuple[float, float]]]] = {
    "normals": (_normals_and_outliers, [(0.1, 4), AXIS, AXIS, TURN, (0.5, 0.9), (0, 0.4), PLACE, PLACE, AXIS]),
    "discs": (_four_discs, [(0.3, 2), *[(0.02, 1), (0.05, 9), PLACE, (0.5, 1.2)] * 4]),
}


class Finding(NamedTuple):
    model: Mixture
    lead: Estimate  # on fresh samples
    search_lead: float  # on the search's own samples, and so biased in its favour


@dataclass(frozen=True)
class Progress:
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
    """Maximise the method's lead, its best rival's mean risk less its own; or with `trail`, minimise it.

    Differential evolution compares all candidates on the same `repeats` random draws. The lead of the best is then
    measured on `confirm` fresh samples. `family` limits the search to one of FAMILIES.
    """
    from scipy.optimize import differential_evolution

    if not isinstance(rivals, Mapping) or not rivals:
        raise ValueError("rivals must be a mapping of names to methods, with at least one entry")
    generations, seed = GENERATIONS.check("generations", generations), SEED.check("seed", seed)
    families = [pick({"family": family}, "family", FAMILIES)] if family else list(FAMILIES.values())
    methods: dict[Any, Any] = {None: method, **rivals}
    sign, budget = 1 if trail else -1, len(families) * POPULATION * (generations + 1)
    best, tried = Progress(0, Mixture((Part(),)), sign * np.inf), 0
    for count in repeats, confirm:
        Study({"": best.model}, methods, n, count, seed)  # refuses bad arguments before the long part

    def cost(numbers: Array, build: Callable[..., list[Part]]) -> float:
        nonlocal best, tried
        model = Mixture(tuple(part for part in build(*numbers.round(2)) if part.weight))
        lead = study({"": model}, methods, n, repeats, seed).lead("", None).mean
        tried += 1
        better = sign * lead < sign * best.lead
        best = Progress(tried / budget, model if better else best.model, lead if better else best.lead)
        if progress:
            progress(best)
        return sign * lead

    rng = np.random.default_rng(seed)
    for build, bounds in families:
        low, high = np.transpose(bounds)
        start = rng.uniform(low, high, size=(POPULATION, len(bounds)))
        differential_evolution(cost, bounds, (build,), maxiter=generations, init=start, tol=0, polish=False, rng=rng)
    return Finding(best.model, study({"": best.model}, methods, n, confirm, seed + 1).lead("", None), best.lead)


def default_rivals(key: str) -> list[str]:
    return [rival for rival in ("fisher", "logistic", "svm") if rival != key]
