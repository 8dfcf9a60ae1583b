"""Mean risk against one setting: N, κ, or any parameter of the model, such as its number of features."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..distributions import Distribution
from ..lazy import cached_property
from ..methods import SVM, Method
from ..parameters import Number, decades
from .contest import Contest, declared_parameters
from .results import Results
from .runner import Study
from .scores import Score

USUAL_COUNT = 10
# The values of these settings. Any other takes about that many of its slider's stops.
VALUES = {
    "n": (4, 6, 10, 15, 20, 30, 50, 100, 200, 500, 1000),
    "kappa": decades(1e-4, 10, (1, 3)),
    "df": (1, 1.25, 1.5, 2, 2.5, 3, 4, 6, 10, 30),
    "dimensions": (2, 3, 5, 10, 15, 20, 25, 30, 40, 50, 70, 100),
}
SVM_CURVE = "svm"


class CurvePoint(NamedTuple):
    """One point of one curve: its model's and its method's keys in the sweep's study, and its N."""

    model: str
    method: str
    n: float


@dataclass(frozen=True)
class Sweep:
    """`against` is "n", "kappa" (SVM's), or the key of one of the model's parameters."""

    model: Distribution
    methods: Mapping[str, Method]
    against: str = "n"
    n: float = 30
    repeats: int = 1000
    seed: int = 0
    scoring: Score = field(default_factory=Score)

    @cached_property
    def values(self) -> tuple[float, ...]:
        if self.against in VALUES:
            return VALUES[self.against]
        declaration = declared_parameters(self.model)[self.against]
        assert isinstance(declaration, Number)
        spaced = declaration.stops[:: max(1, round(len(declaration.stops) / USUAL_COUNT))]
        return tuple(stop for stop in spaced if stop < math.inf)

    @cached_property
    def curves(self) -> dict[str, Method]:
        """The methods, by name. Against κ all SVMs are one curve, which has the first one's other settings."""
        if self.against != "kappa":
            return dict(self.methods)
        svms = {name: method for name, method in self.methods.items() if isinstance(method, SVM)}
        others = {name: method for name, method in self.methods.items() if name not in svms}
        return others | {SVM_CURVE: next(iter(svms.values()), SVM())}

    @cached_property
    def study(self) -> Study:
        return self._study(self.values if self.against == "n" else [self.n])

    @cached_property
    def limit_study(self) -> Study:
        """The same curves at N = ∞."""
        return self._study([math.inf])

    def means(self, results: Results, curve: str, less: str | None = None) -> tuple[Array, Array]:
        """A curve's means and their 95% margins; with `less`, those of its paired difference from another curve.

        The results are those of `study` or of `limit_study`.
        """
        estimates = []
        for value in self.values:
            model, method, n = self.point(curve, value)
            if n not in results.n:
                n = math.inf
            if less is None:
                estimates.append(results.mean_risk(model, method, n))
            else:
                estimates.append(results.difference(model, method, self.point(less, value).method, n))
        return np.array([each.mean for each in estimates]), np.array([each.margin for each in estimates])

    @cached_property
    def bayes(self) -> Array:
        """The best score of all at each value, or NaN."""
        scores = {key: self.study.bayes(key) for key in self.study.models}
        return np.array([scores[self.point("", value).model] for value in self.values])

    def point(self, curve: str, value: float) -> CurvePoint:
        if self.against == "n":
            return CurvePoint("model", curve, value)
        if self.against == "kappa":
            return CurvePoint("model", f"svm_{value:g}" if curve == SVM_CURVE else curve, self.n)
        return CurvePoint(f"{self.against}={value:g}", curve, self.n)

    def _study(self, sizes: tuple[float, ...] | list[float]) -> Study:
        models = {}
        methods = {}
        whole = Contest(self.model, self.curves, self.n)
        axis = f"{SVM_CURVE}.kappa" if self.against == "kappa" else self.against
        for value in self.values:
            contest = whole.at({axis: value})
            for curve, method in contest.methods.items():
                point = self.point(curve, value)
                models[point.model] = contest.model
                methods[point.method] = method
        return Study(models, methods, sizes, self.repeats, self.seed, **self.scoring.settings())
