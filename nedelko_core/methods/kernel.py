"""The kernel trick, once for all methods: map the points to features whose dot products are the kernel."""

import math
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, finite, labelled
from ..kernels import KernelFunction, KernelRule, Monomials, Similarities
from ..parameters import Choice, Number, decades, declare, steps
from ..rules import LinearRule, Rule
from ..words import _, composed
from .base import Method

MAX_POINTS = 2000  # the kernel matrix is N × N
MAX_MONOMIALS = 2000  # with more, the kernel matrix is the smaller problem
LEAST_PENALTY = 1e-12  # for an RBF kernel that has lost rank
RESOLUTION = 1e-12  # what is left of a point's features below this share of their squared length is dropped
ON_CURVED_MARGIN = 1e-5  # f is a long sum here, so a point on its margin is further from M = 1
KIND = Choice(_("Kernel"), _("(γ·x·x′ + 1)^degree, or exp(−γ‖x − x′‖²)."), {"poly": _("Polynomial"), "rbf": _("RBF")})
DEGREE = Number(_("Degree"), _("Degree 1 gives a line, and degree 2 any conic."), steps(1, 5, 1), 1, 10, whole=True)
GAMMA = Number(_("Kernel's γ"), _("A larger γ makes each point's reach shorter."), decades(0.02, 5), low=1e-9)


@dataclass(frozen=True)
class Kernel(Method):
    """A linear method, run in a kernel's space of features. Its penalty becomes the norm in that space.

    Parameters
    ----------
    method : Method
    kind : {"rbf", "poly"}
        K(x, x′) is exp(−γ‖x − x′‖²), or (γ·x·x′ + 1)^degree.
    degree : int
    gamma : float

    Examples
    --------
    >>> import nedelko_core as nk
    >>> X, y = [[0, 0], [1, 1], [0, 1], [1, 0]], [1, 1, -1, -1]
    >>> nk.Kernel(nk.SVM(), "poly", degree=2).fit(X, y).predict(X).tolist()
    [1, 1, -1, -1]
    """

    max_points = MAX_POINTS

    method: Method
    kind: str = declare("rbf", KIND)
    degree: int = declare(2, DEGREE)
    gamma: float = declare(0.3, GAMMA)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.method, Method):
            raise ValueError(f"method must be one of Nedelko's methods, not {self.method!r}")
        for name in "colour", "loss", "estimates_posterior", "has_support_vectors":
            object.__setattr__(self, name, getattr(self.method, name))
        object.__setattr__(self, "label", composed("{a}, {b}", a=self.method.label, b=KIND.options[self.kind]))

    @property
    def function(self) -> KernelFunction:
        return KernelFunction(self.kind, self.degree, self.gamma)

    @property
    def penalty(self) -> float:
        return self.method.penalty

    def with_penalty(self, penalty: float) -> Self:
        return self.replace(method=self.method.with_penalty(penalty))

    def fit(self, X: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None) -> Any:
        """Fit X (N, d) and y (N,) = ±1, of up to 2,000 points. Leading axes give a batch of rules."""
        X, y, weights = labelled(X, y, weights)
        if len(X) > MAX_POINTS:
            raise ValueError(_("A kernel takes up to {most:,} points, not {count:,}", most=MAX_POINTS, count=len(X)))
        if objection := self.objection(X.shape[1]):
            raise ValueError(objection)
        with np.errstate(over="ignore"):
            finite(_("the kernel matrix of X"), self.function.diagonal(X))
        if rule := self.method.solve_dual(self.function, X, y, weights):
            return rule
        if self._has_monomials(X.shape[1]):
            # The kernel matrix squares these features' range of sizes, and so would lose the small ones.
            monomials = Monomials(self.function, X.shape[1])
            return KernelRule(monomials, self._fit_features(monomials(X), y, weights, self.penalty))
        return self._fit_by_factoring(X, y, weights)

    def objection(self, dimensions: int) -> str:
        if not self.method.is_linear:
            return _not_linear(self.method)
        if self.method.needs_named_features and not self._has_monomials(dimensions):
            return _("Naive Bayes and the penalty with norm 1 need named features, and this kernel has none")
        return ""

    def band(self, rule: Rule, class_means: Array) -> Array:
        """A loss of the margin has its band in any space. The class means do not map to the features' means."""
        return self.method.band(rule, class_means) if self.loss else super().band(rule, class_means)

    def support_vectors(self, rule: Rule, X: ArrayLike, y: ArrayLike, tolerance: float = ON_CURVED_MARGIN) -> Any:
        return super().support_vectors(rule, X, y, tolerance)

    def effort(self, n: int) -> float:
        return 20 * self.method.effort(n)

    def constant_notice(self, label: str) -> str:
        return _("The fitted rule is constant: it always predicts {label}.", label=label)

    def singular_notice(self) -> str:
        return _("In the kernel's space the covariance is singular. This is the limit as the penalty goes to 0.")

    def _has_monomials(self, dimensions: int) -> bool:
        return self.kind == "poly" and math.comb(dimensions + self.degree, self.degree) <= MAX_MONOMIALS

    def _fit_by_factoring(self, X: Array, y: Array, weights: Array) -> KernelRule:
        """K = L·Lᵀ, so L's rows serve as features. Pivoting stops at K's rank, which is seldom over a few hundred."""
        from scipy.linalg import solve_triangular
        from scipy.linalg.lapack import dpstrf

        lengths = np.sqrt(self.function.diagonal(X))
        cosines = self.function(X, X) / lengths / lengths[:, None]
        factor, order, rank, _info = dpstrf(cosines, tol=RESOLUTION, lower=True)
        order = order - 1  # LAPACK counts from 1
        features = np.tril(factor[:, :rank]) * lengths[order, None]
        penalty = self.penalty
        # An RBF parts any distinct points, but once K has lost rank the weights that do so drown in round-off.
        if self.kind == "rbf" and rank < len(np.unique(X, axis=0)):
            penalty = max(penalty, LEAST_PENALTY)
        linear = self._fit_features(features[order.argsort()], y, weights, penalty)
        coefficients = solve_triangular(features[:rank], linear.w, "T", lower=True)
        similarities = Similarities(self.function, X[order[:rank]])
        return KernelRule(similarities, LinearRule(coefficients, linear.w0, linear.status))

    def _fit_features(self, features: Array, y: Array, weights: Array, penalty: float) -> LinearRule:
        rule = self.method.fit_path(features, y, penalty, weights)
        if not isinstance(rule, LinearRule):
            raise ValueError(_not_linear(self.method))
        return rule


def _not_linear(method: Method) -> str:
    return _("A kernel needs a linear method, and {method} is not one", method=method.label)
