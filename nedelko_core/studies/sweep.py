"""Mean risk against one setting: N, κ, or any parameter of the model."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Array
from ..distributions import Distribution
from ..methods import SVM, Method
from ..parameters import Number, decades
from .results import Estimate, Results
from .runner import Study

SIZES = (4, 6, 10, 15, 20, 30, 50, 100, 200, 500, 1000)
KAPPAS = decades(1e-4, 10, (1, 3))


@dataclass(frozen=True)
class Sweep:
    """`against` is "n", "kappa" (SVM's), or the key of one of the model's parameters."""

    model: Distribution
    methods: Mapping[str, Method]
    against: str = "n"
    n: int = 30
    repeats: int = 1000
    seed: int = 0

    @cached_property
    def values(self) -> tuple[float, ...]:
        if self.against in ("n", "kappa"):
            return SIZES if self.against == "n" else KAPPAS
        declaration, _ = self.model.parameters().get(self.against, (None, None))
        if not isinstance(declaration, Number):
            raise ValueError(f"against must be n, kappa or one of {', '.join(self.model.parameters())}")
        return declaration.stops[:: round(len(declaration.stops) / 10)]

    @cached_property
    def curves(self) -> dict[str, Method]:
        """The methods, by name. Against κ all SVMs are one curve."""
        if self.against != "kappa":
            return dict(self.methods)
        return {name: method for name, method in self.methods.items() if not isinstance(method, SVM)} | {"SVM": SVM()}

    @cached_property
    def study(self) -> Study:
        cells = [self._cell(curve, value) for value in self.values for curve in self.curves]
        models, methods = dict(model for model, _, _ in cells), dict(method for _, method, _ in cells)
        return Study(models, methods, list(dict.fromkeys(n for _, _, n in cells)), self.repeats, self.seed)

    def mean_risks(self, results: Results, curve: str, less: str | None = None) -> tuple[Array, Array]:
        """A curve's means and their 95% margins; with `less`, those of its paired difference from another curve."""
        estimates: list[Estimate] = []
        for value in self.values:
            (model, _), (method, _), n = self._cell(curve, value)
            rival = less and self._cell(less, value)[1][0]
            estimates.append(
                results.difference(model, method, rival, n) if rival else results.mean_risk(model, method, n)
            )
        return np.array([e.mean for e in estimates]), np.array([e.margin for e in estimates])

    def limits(self, curve: str) -> Array:
        """The curve at N = ∞. What it lacks of the Bayes risk is the loss's own bias; the rest is sampling error."""
        pairs = [(model, method) for (_, model), (_, method), _ in (self._cell(curve, value) for value in self.values)]
        risks = {(model, method): model.risk(method.fit_distribution(model)) for model, method in set(pairs)}
        return np.array([risks[pair] for pair in pairs])

    def bayes_risks(self) -> Array:
        return np.array([self._cell(next(iter(self.curves)), value)[0][1].bayes_risk() for value in self.values])

    def _cell(self, curve: str, value: float) -> tuple[tuple[str, Distribution], tuple[str, Method], int]:
        """The named model, the named method and the N at one point of one curve."""
        model, method = ("model", self.model), (curve, self.curves[curve])
        if self.against == "n":
            return model, method, int(value)
        if self.against == "kappa":
            return model, (f"SVM κ={value:g}", SVM(value)) if curve == "SVM" else method, self.n
        return (f"{self.against}={value:g}", self.model.replace(**{self.against: value})), method, self.n
