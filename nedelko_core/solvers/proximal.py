"""The proximal Newton method, for a smooth convex criterion plus Σ costs·|θ|.

Each step minimises a quadratic model of the smooth part plus the true penalty, which is a lasso problem. That is
solved exactly, so weights come out exactly zero. See Lee, Sun and Saunders, "Proximal Newton-type methods for
minimizing composite functions" (2014).
"""

from collections.abc import Callable

import numpy as np

from ..arrays import Array
from ..losses import LogLoss
from ..pacing import checkpoint
from .linalg import scatter

MAX_STEPS = 200
MAX_HALVINGS = 50
TOLERANCE = 1e-12  # a step that promises less than this share of the criterion needs no line search
SETTLED = 1e-4  # such a step is the last if it moves no margin by more than this
SUFFICIENT_FALL = 1e-4  # the share of its promise that a step must keep
DAMPING = 1e-12  # added to each curvature, as a share of it, so that flat directions get no step


def proximal_newton(
    margins: Callable[[Array], Array],
    value: Callable[[Array], float],
    derivatives: Callable[[Array], tuple[Array, Array]],
    costs: Array,
    theta: Array,
) -> tuple[Array, bool]:
    """The minimum of value(θ) + costs·|θ| from a start θ (m,), and whether it was reached.

    `value` is a positive loss of the `margins`, and `derivatives` gives its gradient (m,) and its Hessian (m, m).
    """

    def criterion(theta: Array) -> float:
        return value(theta) + costs @ np.abs(theta)

    current = criterion(theta)
    for _ in range(MAX_STEPS):
        checkpoint()
        gradient, hessian = derivatives(theta)
        # In units of the criterion, the model's numbers stay near 1 however small it gets.
        target = _model_minimum(gradient / current, hessian / current, costs / current, theta)
        promise = gradient @ (theta - target) + costs @ (np.abs(theta) - np.abs(target))
        if promise <= TOLERANCE * current:
            # One far point can make every step look worthless, until its margin has grown enough to lose its pull.
            if np.allclose(margins(target), margins(theta), rtol=SETTLED, atol=SETTLED):
                return target, True
            theta, current = target, criterion(target)
            continue
        for halvings in range(MAX_HALVINGS):
            length = 0.5**halvings
            trial = (1 - length) * theta + length * target
            reached = criterion(trial)
            if reached <= current - SUFFICIENT_FALL * length * promise:
                break
        else:
            return theta, False
        theta, current = trial, reached
    return theta, False


def logistic_lasso(
    signed: Array, weights: Array, costs: Array, theta: Array, target: float = 0, width: float = 1
) -> tuple[Array, bool]:
    """The same for the logistic loss of one sample's columns (d + 1, N), bent at M = `target` over this `width`."""

    def margins(theta: Array) -> Array:
        return theta @ signed

    def value(theta: Array) -> float:
        return width * float(weights @ LogLoss()((margins(theta) - target) / width))

    def derivatives(theta: Array) -> tuple[Array, Array]:
        _value, slope, curvature = LogLoss().expansion((margins(theta) - target) / width)
        return signed @ (weights * slope), scatter(signed[None], (weights * curvature / width)[None])[0]

    return proximal_newton(margins, value, derivatives, costs, theta)


def _model_minimum(gradient: Array, hessian: Array, costs: Array, theta: Array) -> Array:
    """The t that minimises gradient·(t − θ) + (t − θ)ᵀH(t − θ)/2 + costs·|t|."""
    units = np.sqrt(np.diag(hessian))
    units[units == 0] = 1
    hessian = hessian / units / units[:, None] + DAMPING * np.eye(len(theta))
    if not costs.any():
        return theta - np.linalg.solve(hessian, gradient / units) / units
    pull = hessian @ (theta * units) - gradient / units
    return _lasso(hessian, pull, costs / units) / units


def _lasso(hessian: Array, pull: Array, costs: Array) -> Array:
    """The t that minimises tᵀHt/2 − pull·t + costs·|t|.

    With H = RᵀR, the point Rt is the shortest x for which |Rᵀx − pull| ≤ costs. Lawson and Hanson (1974, ch. 23) turn
    that into non-negative least squares, whose unknowns are the positive and the negative parts of t, up to a factor.
    """
    from scipy.optimize import nnls

    root = np.linalg.cholesky(hessian).T
    bounds = np.concatenate([pull - costs, -pull - costs])
    system = np.vstack([np.hstack([root, -root]), bounds])
    last = np.append(np.zeros(len(pull)), 1)
    parts = nnls(system, last, maxiter=50 * len(bounds))[0]
    positive, negative = np.split(parts / (1 - bounds @ parts), 2)
    return positive - negative
