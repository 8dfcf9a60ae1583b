"""A kernel SVM through its dual, by libsvm, wherever libsvm's single precision is enough."""

import numpy as np

from ..arrays import Array
from ..kernels import KernelFunction, KernelRule, Similarities
from ..rules import LinearRule

# libsvm's tolerance on the margins. Its default of 1e-3 is visible in a risk. A small κ makes each further digit dear,
# but it also makes f steep, so that fewer are needed.
TOLERANCE = 1e-7
STEEP_TOLERANCE = 1e-5
STEEP_KAPPA = 1e-3
SINGLE_PRECISION = 6e-8  # libsvm keeps the kernel's values to this share of their size
MOST_ROUND_OFF = 1.5e-4  # in f
LEAST_SPREAD = 0.02  # of f over some points. A flatter f would have its boundary moved by that tolerance
PROBES = 16  # the points of that test
MOST_POLISHED = 150  # points on the margin: for more, solving for their multipliers costs more than the fit


def kernel_hinge(kernel: KernelFunction, X: Array, y: Array, weights: Array, kappa: float) -> KernelRule | None:
    """The minimum of κ‖w‖²/2 + Σ weights·(1 − M)₊ in the kernel's space, or None where libsvm is too coarse."""
    import sklearn
    from sklearn.svm import SVC

    # f sums the kernel's values with multipliers of up to weights/κ, so their round-off adds up to about this over κ.
    if SINGLE_PRECISION * np.linalg.norm(weights * kernel.diagonal(X)) >= MOST_ROUND_OFF * kappa:
        return None
    limits = weights / kappa
    # libsvm takes distances from dot products, which lose digits far from the origin.
    origin = X.mean(0) if kernel.kind == "rbf" else 0
    tolerance = STEEP_TOLERANCE if kappa < STEEP_KAPPA else TOLERANCE
    machine = SVC(kernel=kernel.kind, degree=kernel.degree, gamma=kernel.gamma, coef0=1, tol=tolerance)
    with sklearn.config_context(assume_finite=True, skip_parameter_validation=True):
        machine.fit(X - origin, y.astype(int), sample_weight=limits)
    support = machine.support_
    if not len(support):
        return None
    points, coefficients, w0 = X[support], machine.dual_coef_[0], machine.intercept_[0]
    if np.ptp(kernel(X[:: len(X) // PROBES + 1], points) @ coefficients) < LEAST_SPREAD:
        return None
    coefficients, w0 = _polished(kernel, points, coefficients, w0, limits[support])
    return KernelRule(Similarities(kernel, points), LinearRule(coefficients, w0))


def _polished(kernel: KernelFunction, points: Array, signed: Array, w0: float, limits: Array) -> tuple[Array, float]:
    """The multipliers `signed` = αy and w0, corrected so that each point with 0 < α < its limit has M = 1 exactly."""
    free = np.flatnonzero(np.abs(signed) < limits)
    if not 0 < len(free) <= MOST_POLISHED:
        return signed, w0
    y = np.sign(signed[free])
    rows = kernel(points[free], points)
    system = np.ones((len(free) + 1, len(free) + 1))
    system[:-1, :-1] = rows[:, free]
    system[-1, -1] = 0
    try:
        correction = np.linalg.solve(system, np.append(y - rows @ signed - w0, -signed.sum()))
    except np.linalg.LinAlgError:  # copies of a point
        return signed, w0
    alpha = y * (signed[free] + correction[:-1])
    if (alpha < 0).any() or (alpha > limits[free]).any():
        return signed, w0
    signed = signed.copy()
    signed[free] = y * alpha
    return signed, w0 + correction[-1]
