"""What all methods share: checking input, batching, and samples of one class."""

import math
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, finite, labelled
from ..losses import Loss
from ..parameters import Number, Parametrised, decades
from ..rules import LinearRule, Status
from ..solvers.axes import Axes, thin_samples
from ..solvers.batch import Batch, overwrite
from ..solvers.expected import Population

KAPPA = Number(
    "κ",
    "The weight of the penalty κ‖w‖²/2. A larger κ widens the band; 0 is the limit of ever smaller ones.",
    (0.0, *decades(1e-4, 10)),
    low=0,
    high=math.inf,
)
WORKING_SIZE = 2**19  # numbers in the samples that are solved at once


@dataclass(frozen=True)
class Method(Parametrised):
    """Turns samples into linear rules. A subclass gives `solve`, and `solve_distribution` if it needs its own."""

    label: ClassVar[str]
    colour: ClassVar[str]
    loss: ClassVar[Loss | None] = None
    penalty_name: ClassVar[str | None] = None  # the weight on ‖w‖², along which paths run
    estimates_posterior: ClassVar[bool] = False  # whether σ(f) estimates P(y = +1 | x)
    max_points: ClassVar[float] = math.inf

    def solve(self, batch: Batch, penalty: Array) -> LinearRule:
        """Fit samples that hold both classes, each with its own penalty."""
        raise NotImplementedError

    def solve_distribution(self, model: Population, penalty: Array) -> LinearRule:
        """The default suits any method that depends on first and second moments alone."""
        X, y, weights = model.nodes(LinearRule([1, 0]), ())
        return self._fit(X, y, weights / weights.sum(), penalty)

    def band(self, rule: LinearRule, class_means: Array) -> Array:
        """The two values of f (..., 2) at the edges of the band to draw, or NaN where there is none."""
        return np.full((*np.shape(rule.w0), 2), np.nan)

    def effort(self, n: int) -> float:
        """Roughly what a fit to n points costs, in SVM fits. Pages ration a shared server by it."""
        return 1

    @property
    def penalty(self) -> float:
        return getattr(self, self.penalty_name) if self.penalty_name else 0.0

    def fit(self, X: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None) -> LinearRule:
        """Fit X (N, d) and y (N,) = ±1. Leading axes on X, y or the rows' weights give a batch of rules."""
        return self.fit_path(X, y, self.penalty, weights)

    def fit_path(
        self, X: ArrayLike, y: ArrayLike, penalties: ArrayLike, weights: ArrayLike | None = None
    ) -> LinearRule:
        """As `fit`, with an array of penalties in the place of the method's own. It broadcasts with leading axes."""
        return self._fit(*labelled(X, y, weights), _checked(penalties))

    def fit_distribution(self, model: Population, penalties: ArrayLike | None = None) -> LinearRule:
        """The fit at N = ∞, where the mean over the sample is the expectation; with `penalties`, a path of them."""
        if not isinstance(model, Population):
            raise ValueError(f"model must be a distribution, not {type(model).__name__}")
        penalty = _checked(self.penalty if penalties is None else penalties)
        shares = model.class_shares()
        if shares.min() == 0:
            return LinearRule(np.zeros((*penalty.shape, 2)), np.sign(shares[0] - shares[1]), Status.ONE_CLASS)
        return self.solve_distribution(model, penalty.ravel()).reshape(*penalty.shape)

    def fit_batch(self, batch: Batch, penalty: Array | None = None) -> LinearRule:
        """Fit samples that are already checked and scaled, so that several methods can share that work."""
        penalty = np.full(len(batch), self.penalty) if penalty is None else penalty
        positive, negative = batch.shares.T
        mixed = (positive > 0) & (negative > 0)
        if mixed.all():
            return self.solve(batch, penalty)
        rules = LinearRule(np.zeros_like(batch.centre), np.sign(positive - negative), Status.ONE_CLASS)
        return overwrite(rules, mixed, self.solve(batch[mixed], penalty[mixed])) if mixed.any() else rules

    def criterion(self, rule: LinearRule, X: ArrayLike, y: ArrayLike, penalty: Array | None = None) -> Any:
        """κ‖w‖²/2 + the mean loss: what the method minimises. For a path of rules, give its penalties."""
        if self.loss is None:
            raise ValueError(f"{self.label} minimises no loss of the margin")
        penalty_term = (self.penalty if penalty is None else penalty) * rule.norm**2 / 2
        return penalty_term + self.loss(rule.margins(X, y)).mean(-1)

    def notice(self, rule: LinearRule, positive: str = "+1", negative: str = "−1") -> str:
        """What went oddly in one fit, in plain words; empty if nothing did."""
        always = f"always predicts {positive if rule.w0 >= 0 else negative}"
        words = {
            Status.ONE_CLASS: f"Only one class is present, so the rule is constant: it {always}.",
            Status.UNCONVERGED: "The solver stopped before it reached the optimum.",
            Status.CONSTANT: f"No line beats a constant rule here (w = 0): it {always}.",
            Status.SEPARABLE: "The classes are separable, so no finite optimum exists. This is the limiting line.",
            Status.SINGULAR: "The covariance is singular. This is the limit as the penalty goes to 0.",
        }
        return next((text for flag, text in words.items() if rule.has(flag)), "")

    def _fit(self, X: Array, y: Array, weights: Array, penalty: Array) -> LinearRule:
        leading = {"X": X.shape[:-2], "y": y.shape[:-1], "weights": weights.shape[:-1], "penalties": penalty.shape}
        try:
            shape = np.broadcast_shapes(*leading.values())
        except ValueError:
            raise ValueError(f"the shapes of the batch axes do not match: {leading}") from None
        n, d = X.shape[-2:]
        if d > n and self.penalty_name:
            axes = Axes.of(X, weights)  # with so many features, the points span the smaller space
            return axes.turn_back(self._fit(axes.turn(X), y, weights, penalty))

        grid = shape or (1,)
        X, penalty = np.broadcast_to(X, (*grid, n, d)), np.broadcast_to(penalty, grid)
        y, weights = np.broadcast_to(y, (*grid, n)), np.broadcast_to(weights, (*grid, n))
        count, size = math.prod(grid), max(1, WORKING_SIZE // (n * d))
        pieces = []
        for start in range(0, count, size):
            rows = np.unravel_index(np.arange(start, min(start + size, count)), grid)
            pieces.append(self._fit_piece(X[rows], y[rows], weights[rows], penalty[rows]))
        return LinearRule.concatenate(pieces).reshape(*shape)

    def _fit_piece(self, X: Array, y: Array, weights: Array, penalty: Array) -> LinearRule:
        batch = Batch.of(X, y, weights)
        if not self.penalty_name or not len(thin := thin_samples(batch)):
            return self.fit_batch(batch, penalty)
        axes, turned = Axes.of(X[thin], weights[thin]), X.copy()
        turned[thin] = axes.turn(X[thin])
        rules = self.fit_batch(Batch.of(turned, y, weights), penalty)
        return overwrite(rules, thin, axes.turn_back(rules[thin]))


def symmetric_band(rule: LinearRule, edge: float) -> Array:
    return np.where(rule.has(Status.CONSTANT)[..., None], np.nan, [-edge, edge])


def _checked(penalties: ArrayLike) -> Array:
    penalties = finite("penalties", penalties)
    if penalties.size == 0 or (penalties < 0).any():
        raise ValueError("penalties must be one or more numbers, none of them negative")
    return penalties
