"""Fits on a distribution: Newton's method on the expected loss, with the nodes laid anew along each w."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ..arrays import Array
from ..distributions import Coin, Distribution
from ..losses import Hinge, LogLoss, Loss
from ..quadrature import bisect
from ..rules import LinearRule, Status
from .batch import Batch, overwrite
from .discriminant import discriminant
from .hinge import hinge
from .linalg import add_diagonal
from .logistic import logistic
from .newton import Local, newton

# The hinge's kink is rounded ever less. Only a point mass on the margin, or w = 0, needs the last two.
ROUNDINGS = (1e-1, 1e-3, 1e-5, 1e-7)


Population = Distribution


class _Criterion:
    """κ‖w‖²/2 + E loss(M) for each κ, in the units θ of the standardised distribution."""

    def __init__(self, model: Population, kappa: Array) -> None:
        X, y, weights = model.moment_sample()
        self.model, self.kappa = model, kappa
        self.moments = Batch.of(X[None], y[None], weights[None] / weights.sum())[np.zeros(len(kappa), dtype=int)]
        self.integrals = model.integrals.transformed(self.moments.centre[0], np.diag(1 / self.moments.scale[0]))
        self.penalty = np.pad(self.moments.penalty(kappa), ((0, 0), (0, 1)))

    def rule(self, theta: Array, status: Array | int = 0) -> LinearRule:
        w = theta[:, :-1] / self.moments.scale[0]
        return LinearRule(w, theta[:, -1] - w @ self.moments.centre[0], status)

    def fisher(self, ridge: Array) -> Array:
        rule = discriminant(self.moments, ridge, use_shares=True)
        return np.column_stack([rule.w * self.moments.scale, rule.decision(self.moments.centre[0])])

    def expander(self, loss: Loss) -> Callable[[Array | slice, Array], Local]:
        def expand(rows: Array | slice, theta: Array) -> Local:
            value, gradient, hessian = self.integrals.expansion(theta[:, :-1], theta[:, -1], loss)
            penalty = self.penalty[rows]
            return Local(
                value + np.vecdot(penalty * theta, theta) / 2,
                gradient + penalty * theta,
                add_diagonal(hessian, penalty),
            )

        return expand

    def finish(self, theta: Array, converged: Array) -> LinearRule:
        # What symmetry makes zero comes out as quadrature error.
        return self.rule(np.where(np.abs(theta) > 1e-9, theta, 0), ~converged * int(Status.UNCONVERGED))


def expected_logistic(model: Population, kappa: Array) -> LinearRule:
    criterion = _Criterion(model, kappa)
    if model.discrete:
        return logistic(criterion.moments, kappa)
    theta, _, converged = newton(criterion.expander(LogLoss()), criterion.fisher(4 * kappa), floor=1e-9)
    return _with_hard_margin(model, kappa, criterion.finish(theta, converged), Status.SEPARABLE)


def expected_hinge(model: Population, kappa: Array) -> LinearRule:
    criterion = _Criterion(model, kappa)
    if model.discrete:
        return hinge(criterion.moments, kappa)
    theta = start = 0.7 * criterion.fisher(2.5 * kappa)
    for stage, rounding in enumerate(ROUNDINGS):
        previous = theta
        theta, _, converged = newton(criterion.expander(Hinge(rounding)), start, floor=1e-7)
        # Next to a kink the optimum moves in proportion to the rounding.
        start = theta + (theta - previous) / 100 * (stage > 0)
    constant = np.abs(theta[:, :-1]).max(-1) < 100 * ROUNDINGS[-1] / np.maximum(criterion.penalty.max(-1), 1)
    positive, negative = model.class_shares()
    lead = positive - negative if abs(positive - negative) > 1e-9 else 0
    theta[constant] = np.append(np.zeros(model.dimensions), np.sign(lead))
    rule = criterion.finish(theta, converged | constant)
    return _with_hard_margin(model, kappa, rule if lead else _centre_intercept(model, rule), Status(0))


def expected_descent(model: Population, loss: Loss, steps: int, rate: float) -> LinearRule:
    """Gradient descent from zero, in the units that a very large sample would be standardised to."""
    criterion, (X, y, weights) = _Criterion(model, np.zeros(1)), model.lattice(46368 if model.dimensions == 2 else 4096)
    criterion.moments = replace(criterion.moments, scale=Batch.of(X[None], y[None], weights[None]).scale)
    criterion.integrals = model.integrals.transformed(
        criterion.moments.centre[0], np.diag(1 / criterion.moments.scale[0])
    )
    expand, theta = criterion.expander(loss), np.zeros((1, model.dimensions + 1))
    for _ in range(steps):
        theta -= rate * expand(slice(None), theta).gradient
    return criterion.finish(theta, np.ones(1, dtype=bool))


def least_risk(model: Population) -> LinearRule:
    """The best linear rule: the Bayes rule if that is linear, or else the best of a grid of lines, polished."""
    if bayes := model.bayes_rule():
        return LinearRule(bayes.w / (bayes.norm or 1), bayes.w0 / (bayes.norm or 1))
    from scipy.optimize import minimize

    def line(angle: Array, cut: Array) -> LinearRule:
        return LinearRule(np.stack([np.cos(angle), np.sin(angle)], axis=-1), -cut)

    X, _, weights = model.lattice(6765)
    angles = np.linspace(0, 2 * np.pi, 72, endpoint=False)
    X = X[np.random.default_rng(0).choice(len(X), 2000, p=weights / weights.sum())]
    heights = np.sort(line(angles, 0 * angles).decision(X), axis=-1)
    heights = np.column_stack([heights[:, 0] - 1, heights[:, ::40], heights[:, -1] + 1])
    angles, cuts = np.repeat(angles, heights.shape[1] - 1), (heights[:, 1:] + heights[:, :-1]).ravel() / 2
    best = model.joint_errors(line(angles, cuts)).sum(-1).argmin()
    found = minimize(
        lambda at: model.joint_errors(line(*at)).sum(),
        (angles[best], cuts[best]),
        method="Nelder-Mead",
        options={"xatol": 1e-7, "fatol": 1e-12, "initial_simplex": np.eye(3, 2) / 20 + (angles[best], cuts[best])},
    )
    positive, negative = model.class_shares()
    return line(*found.x) if found.fun < min(positive, negative) - 1e-9 else LinearRule([0, 0], positive - negative)


def _centre_intercept(model: Population, rule: LinearRule) -> LinearRule:
    """With equal classes and a band that holds nearly everything, w0 hardly matters: set it from the far tails."""

    def beyond_band(line: LinearRule, shift: Array | float) -> Array:
        positive = model.joint_errors(LinearRule(-line.w, 1 - line.w0 - shift))[..., 0]
        negative = model.joint_errors(LinearRule(-line.w, -1 - line.w0 - shift))[..., 1]
        return np.array([positive, negative])

    flat = (beyond_band(rule, 0).sum(0) < 1e-4) & ~rule.has(Status.CONSTANT)
    if not flat.any():
        return rule
    twice = rule[np.tile(np.flatnonzero(flat), (2, 1))]
    edges = np.array([[-1e-300], [1e-300]])  # the two ends of the interval on which the slope is zero
    ends = bisect(lambda shift: np.subtract(*beyond_band(twice, shift)) > edges, -2, 2, halvings=26)
    shift = np.round(twice.w0[0] + ends.mean(0), 6)
    return overwrite(rule, flat, LinearRule(twice.w[0], shift, twice.status[0]))


def _with_hard_margin(model: Population, kappa: Array, rule: LinearRule, status: Status) -> LinearRule:
    """Where κ = 0 and a line parts the classes' supports, put the widest such line in the place of `rule`."""
    if kappa.all() or (outline := _outline(model)) is None:
        return rule
    X, y, weights = outline
    line = hinge(Batch.of(X[None], y[None], weights[None]), np.zeros(1))
    if line.margins(X, y).min() < 1 - 1e-6:
        return rule
    return overwrite(rule, kappa == 0, LinearRule(line.w, line.w0, status))


def _outline(model: Distribution) -> tuple[Array, Array, Array] | None:
    """The edges of the classes as a weighted sample, if every part is bounded and of one class."""
    edges, labels = [], []
    for part in model.parts:
        if not part.shape.bounded or part.labelling not in (Coin(0), Coin(1)):
            return None
        edges.append(part.shape.outline(20_000))
        labels.append(np.full(len(edges[-1]), 1 if part.labelling == Coin(1) else -1))
    y = np.concatenate(labels)
    return np.concatenate(edges), y, np.full(len(y), 1 / len(y))
