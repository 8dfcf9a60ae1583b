"""Multinomial logistic regression: P(class k | x) is the softmax of K linear scores."""

from itertools import combinations

import numpy as np
from scipy.special import logsumexp, softmax

from ..arrays import Array
from ..rules import LinearRule, Status
from .batch import Batch
from .proximal import proximal_newton

# κ = 0 is the limit of ever smaller penalties. These two, in standardised units, stand for the way there.
SMALL, VANISHING = 1e-8, 1e-11
GROWTH = 0.1  # scores that still move this much between the two are on their way to infinity


def multinomial(sample: Batch, members: Array, kappa: float, sparse: bool) -> LinearRule:
    """The rules (K,) that minimise κ·Σ‖w‖²/2, or with `sparse` κ·Σ‖w‖₁, plus the mean of −ln P(own class).

    `members` (K, N) are the rows' weights in each class, for a batch of one sample.
    """
    median = np.median(sample.z[0], axis=-1)  # a far point drags the mean away from all the others
    points = np.vstack([sample.z[0] - median[:, None], np.ones(members.shape[-1])])
    power = 1 if sparse else 2
    scale = sample.scale[0]
    theta = np.zeros((len(members), len(points)))
    status = Status(0)
    if kappa:
        theta, converged = _minimise(points, members, kappa / scale**power, sparse, theta)
    else:
        relative = (scale.min() / scale) ** power
        earlier, _ = _minimise(points, members, SMALL * relative, sparse, theta)
        theta, converged = _minimise(points, members, VANISHING * relative, sparse, earlier)
        if np.ptp((theta - earlier) @ points, axis=0).max() > GROWTH:
            status |= Status.SEPARABLE
    if not converged:
        status |= Status.UNCONVERGED

    w = theta[:, :-1] / scale
    w0 = theta[:, -1] - w @ (sample.centre[0] + median * scale)
    # Adding one rule to all the classes changes no chance. Only the penalty ‖w‖₁ can prefer a sum other than zero.
    return LinearRule(w if sparse else w - w.mean(0), w0 - w0.mean(), status)


def _minimise(points: Array, members: Array, penalty: Array, sparse: bool, start: Array) -> tuple[Array, bool]:
    """θ (K, d + 1), for points (d + 1, N) whose last row is ones, and a penalty (d,) on each feature."""
    classes, width = start.shape
    weights = members.sum(0)
    penalty = np.tile(np.append(penalty, 0), classes)
    ridge = np.zeros_like(penalty) if sparse else penalty
    own = members.argmax(0), np.arange(len(weights))

    def scores(theta: Array) -> Array:
        """(K, N), less each point's own class's: so a tiny loss keeps its digits."""
        f = theta.reshape(classes, width) @ points
        return f - f[own]

    def value(theta: Array) -> float:
        return weights @ logsumexp(scores(theta), axis=0) + ridge @ theta**2 / 2

    def derivatives(theta: Array) -> tuple[Array, Array]:
        chances = softmax(scores(theta), axis=0)
        errors = chances.copy()
        errors[own] = 0
        errors[own] = -errors.sum(0)
        gradient = ((errors * weights) @ points.T).ravel() + ridge * theta
        # Each pair of classes is like a two-class problem on the difference of their scores.
        hessian = np.zeros((classes, width, classes, width))
        for first, second in combinations(range(classes), 2):
            block = (points * (weights * chances[first] * chances[second])) @ points.T
            hessian[first, :, first] += block
            hessian[second, :, second] += block
            hessian[first, :, second] = hessian[second, :, first] = -block
        return gradient, hessian.reshape(len(theta), -1) + np.diag(ridge)

    theta, converged = proximal_newton(scores, value, derivatives, penalty - ridge, start.ravel())
    return theta.reshape(classes, width), converged
