"""One picture's whole state."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from .distributions import Distribution
from .edits import Edit, Sample, edited_sample
from .fits import Fit
from .joint_fits import Job, fits_of, stands_alone
from .lazy import cached_property
from .methods import SVM, Fisher, Logistic, Method
from .parameters import SAMPLE_SIZE, SEED, Parametrised, declare
from .words import _

SIZE = replace(
    SAMPLE_SIZE,
    help=_("Raising it adds points and keeps the old ones. At ∞ the methods see the distribution itself."),
    stops=(*sorted({*range(2, 10), *SAMPLE_SIZE.stops}), math.inf),
    allows_infinity=True,
)


@dataclass(frozen=True)
class Scenario(Parametrised):
    """A distribution, a sample of it, and methods to fit.

    Parameters
    ----------
    model : Distribution
    methods : tuple of Method
    n : int or math.inf
        The sample's size. At infinity the methods are fitted to the distribution itself.
    seed : int
    edits : tuple of Edit
        Changes made to the sample by hand.

    Examples
    --------
    >>> import nedelko_core as nk
    >>> import math
    >>> scenario = nk.Scenario(nk.paper_model(1), n=math.inf)
    >>> scenario.fit(nk.SVM(), penalties=[0, 1]).risk.round(4).tolist()
    [0.2146, 0.2286]
    """

    model: Distribution
    methods: tuple[Method, ...] = (Fisher(), Logistic(), SVM(0.2))
    n: float = declare(30, SIZE)
    seed: int = declare(0, SEED)
    edits: tuple[Edit, ...] = ()

    @cached_property
    def sample(self) -> Sample | None:
        return edited_sample(self.model, int(self.n), self.seed, self.edits) if self.n < math.inf else None

    def objection(self, method: Method) -> str:
        """Why the method has no fit at N = ∞, if that is this scenario's N; else empty."""
        return method.objection_at_infinity(self.model) if self.n == math.inf else ""

    def fit(self, method: Method, penalties: ArrayLike | None = None) -> Fit:
        """The method's fit at its own penalty, or along a path of them."""
        penalties = np.ravel(method.penalty if penalties is None else penalties)
        if self.sample is None:
            return Fit.of(method, method.fit_distribution(self.model, penalties), None, self.model)
        return Fit.of(method, method.fit_path(self.sample.X, self.sample.y, penalties), self.sample, self.model)


def fit_together(scenarios: Sequence[Scenario], methods: Sequence[Method]) -> list[Fit]:
    """`scenario.fit(method)` for each pair, but in as few batches as possible, and with equal work done once."""
    firsts: dict[Hashable, Scenario] = {}
    jobs: dict[Hashable, Job] = {}
    asked = []
    for scenario, method in zip(scenarios, methods, strict=True):
        if objection := scenario.objection(method):
            raise ValueError(objection)
        first = firsts.setdefault((scenario.model, scenario.n, scenario.seed, tuple(scenario.edits)), scenario)
        vars(scenario)["sample"] = first.sample  # where `cached_property` keeps it, so that it is drawn once
        key = id(first), id(method) if stands_alone(method) else method
        asked.append(jobs.setdefault(key, Job(method, first.sample, first.model)))

    fits = fits_of(jobs.values())
    return [fits[job] for job in asked]


def fit_all(scenarios: Sequence[Scenario]) -> list[tuple[Fit, ...]]:
    """For each scenario, the fits of all its own methods. They are fitted together."""
    repeated = [scenario for scenario in scenarios for _method in scenario.methods]
    fits = iter(fit_together(repeated, [method for scenario in scenarios for method in scenario.methods]))
    return [tuple(next(fits) for _method in scenario.methods) for scenario in scenarios]


def fit_possible(scenarios: Sequence[Scenario]) -> list[tuple[Fit | None, ...]]:
    """As `fit_all`, with None for a method that has no fit at N = ∞."""
    pairs = [(scenario, method) for scenario in scenarios for method in scenario.methods]
    possible = [(scenario, method) for scenario, method in pairs if not scenario.objection(method)]
    fits = iter(fit_together([scenario for scenario, _method in possible], [method for _scenario, method in possible]))
    return [tuple(None if each.objection(method) else next(fits) for method in each.methods) for each in scenarios]
