"""The kernel trick, once for all methods: map the points to features whose dot products are the kernel."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, finite, labelled
from ..parameters import Choice, Number, Parametrised, decades, declare, steps
from ..rules import LinearRule
from .base import Method

MAX_POINTS = 2000  # the kernel matrix is N × N
LEAST_PENALTY = 1e-12  # for an RBF kernel that has lost rank
RESOLUTION = 1e-12  # what is left of the kernel below this share of its size is dropped
KIND = Choice("Kernel", "(γ·x·x′ + 1)^degree, or exp(−γ‖x − x′‖²).", {"poly": "Polynomial", "rbf": "RBF"})
DEGREE = Number("Degree", "Degree 1 gives a line, and degree 2 any conic.", steps(1, 5, 1), 1, 10, whole=True)
GAMMA = Number("Kernel's γ", "A larger γ makes each point's reach shorter.", decades(0.02, 5), low=1e-9)


@dataclass(frozen=True, eq=False)
class KernelRule:
    """f(x) = Σ coefficients·K(x, points) + w0. `linear` is the same rule in the space of features."""

    kernel: "Kernel"
    points: Array
    coefficients: Array
    linear: LinearRule

    @property
    def status(self) -> Any:
        return self.linear.status

    def decision(self, X: ArrayLike) -> Array:
        return self.coefficients @ self.kernel.matrix(self.points, finite("X", X)) + np.expand_dims(self.linear.w0, -1)

    def predict(self, X: ArrayLike) -> Array:
        return np.where(self.decision(X) >= 0, 1, -1)


@dataclass(frozen=True)
class Kernel(Parametrised):
    """Any method, run in a kernel's space of features. Its penalty becomes the norm in that space."""

    method: Method
    kind: str = declare("rbf", KIND)
    degree: int = declare(2, DEGREE)
    gamma: float = declare(0.3, GAMMA)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.method, Method):
            raise ValueError(f"method must be one of Nedelko's methods, not {self.method!r}")

    def matrix(self, X: Array, points: Array) -> Array:
        from sklearn.metrics.pairwise import pairwise_kernels

        return pairwise_kernels(X, points, self.kind, filter_params=True, degree=self.degree, gamma=self.gamma)

    def fit(self, X: ArrayLike, y: ArrayLike) -> KernelRule:
        from scipy.linalg import solve_triangular
        from scipy.linalg.lapack import dpstrf

        X, y, _ = labelled(X, y)
        if X.ndim != 2 or len(X) > MAX_POINTS:
            raise ValueError(f"a kernel takes one sample of up to {MAX_POINTS:,} points; X has the shape {X.shape}")
        # K = L·Lᵀ, so L's rows are the features. Pivoting stops at K's rank, which is seldom more than a few hundred.
        with np.errstate(over="ignore"):
            matrix = finite("the kernel matrix of X", self.matrix(X, X))
        factor, order, rank, _ = dpstrf(matrix, tol=RESOLUTION * matrix.diagonal().max(), lower=True)
        features, order = np.tril(factor[:, :rank]), order - 1
        # An RBF parts any distinct points, but once K has lost rank the weights that do so drown in round-off.
        least = LEAST_PENALTY if self.kind == "rbf" and rank < len(np.unique(X, axis=0)) else 0
        linear = self.method.fit_path(features[order.argsort()], y, max(self.method.penalty, least))
        return KernelRule(self, X[order[:rank]], solve_triangular(features[:rank], linear.w, "T", lower=True), linear)
