"""What a method minimises at N = ∞, a penalty plus an expected loss, and the smooth forms that stand in for it."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..distributions.integrals import Integrals
from ..distributions.stacks import CLASSES, Expansion, by_class
from ..lazy import cached_property
from ..losses import SIGMOID_KNOTS, LogLoss, Loss
from ..rules import LinearRule
from .safeguarded import Expand

SYMMETRY = 1e-9  # a standardised weight below this is the quadrature's error in what symmetry makes zero
ROUND_OFF = 1e-13  # of a mean, in standard deviations
EQUAL_SHARES = 1e-9
LEAST_SHARE = 1e-100  # a class with less is too light to have a mean of its own
TAIL_KNOTS = tuple(range(32, 1400, 12))  # e^−M is steep wherever it is: these resolve it until it underflows


@dataclass(frozen=True)
class SoftLoss(Loss):
    """width·ln(1 + e^((corner − M)/width)): by default the logistic loss, and as the width goes to 0, a hinge.

    Unlike a parabola's, its curvature at a point is in proportion to that point's pull, however small.
    """

    corner: float = 0.0
    width: float = 1.0
    with_tail: bool = False  # whether the whole criterion may come from far down the loss's tail

    def expansion(self, margins: Array) -> tuple[Array, Array, Array]:
        value, slope, curvature = LogLoss().expansion((margins - self.corner) / self.width)
        return value * self.width, slope, curvature / self.width

    @cached_property
    def knots(self) -> tuple[float, ...]:
        knots = SIGMOID_KNOTS + TAIL_KNOTS if self.with_tail else SIGMOID_KNOTS
        return tuple(self.corner + self.width * knot for knot in knots)


@dataclass(frozen=True, eq=False)
class Criterion:
    """κ·penalty(w) + E loss(M), in θ: the rule's coefficients on whitened features, whose covariance is I.

    So θ's last entry is the mean of f, and the length of the others is f's standard deviation.
    """

    original: Integrals
    whitened: Integrals
    centre: Array  # (d,): the mean of x
    scale: Array  # (d,): each feature's standard deviation
    to_weights: Array  # (d, d + 1): w = to_weights·θ
    shares: Array  # (2,)
    gap: Array  # (d,): μ₊ − μ₋, whitened
    norm: int

    @classmethod
    def of(cls, integrals: Integrals, norm: int) -> "Criterion":
        """For a distribution that holds both classes, and some part with a density."""
        X, y, weights = integrals.moment_sample
        centre = weights @ X
        centred = X - centre
        masses = by_class(y, weights)
        shares = masses.sum(0)
        # QR finds the covariance's root without squaring, which a thin distribution would not survive.
        root = np.linalg.qr(centred * np.sqrt(weights)[:, None], mode="r")
        whitening = np.linalg.inv(root)
        scale = np.linalg.norm(root, axis=0)
        gap = (masses @ (CLASSES / shares)) @ centred
        if (np.abs(gap) <= ROUND_OFF * scale).all() or shares.min() < LEAST_SHARE:
            gap = np.zeros_like(gap)
        to_weights = np.column_stack([whitening, np.zeros(len(centre))])
        whitened = integrals.transformed(centre, whitening.T)
        return cls(integrals, whitened, centre, scale, to_weights, shares, gap @ whitening, norm)

    @property
    def means_coincide(self) -> bool:
        """If they do, then by Jensen's inequality no line beats a constant rule, for any convex loss."""
        return not self.gap.any()

    @property
    def larger_class(self) -> int:
        """±1, or 0 if the classes are equally likely."""
        positive, negative = self.shares
        return int(np.sign(positive - negative)) if abs(positive - negative) > EQUAL_SHARES else 0

    @property
    def has_point_masses(self) -> bool:
        return len(self.original.spread_stacks) < len(self.original.stacks)

    @cached_property
    def reach(self) -> float:
        """How far out a part's centre can be, whitened."""
        return max(np.abs(stack.centres).max() for stack in self.whitened.stacks)

    def weights(self, theta: Array) -> Array:
        return theta @ self.to_weights.T

    def rule(self, theta: Array, status: Array | int = 0, least_weight: Array | float = 0) -> LinearRule:
        """The rules in the features' own units. A standardised weight of at most `least_weight` (B, 1) is 0."""
        w = self.weights(theta)
        sizes = np.abs(w * self.scale)
        unit = np.minimum(sizes.max(-1, keepdims=True), 1)
        w = np.where(sizes > np.maximum(SYMMETRY * unit, least_weight), w, 0)
        at_centre = np.where(np.abs(theta[:, -1]) > SYMMETRY, theta[:, -1], 0)
        w0 = at_centre - w @ self.centre
        return LinearRule(w, np.where(np.abs(w0) > ROUND_OFF * unit[:, 0], w0, 0), status)

    def theta(self, rule: LinearRule) -> Array:
        """θ (d + 1,) of one rule."""
        return np.append(np.linalg.solve(self.to_weights[:, :-1], rule.w), rule.w @ self.centre + rule.w0)

    def fisher(self, kappa: Array, ridge_per_kappa: float) -> Array:
        """θ (B, d + 1) of Fisher's discriminant, with a ridge in proportion to each κ: a first guess."""
        ridge = ridge_per_kappa * np.minimum(kappa, 1e100)
        positive, negative = self.shares
        identity = np.eye(len(self.gap))
        within = identity - positive * negative * np.outer(self.gap, self.gap)
        whitening = self.to_weights[:, :-1]
        matrices = within + ridge[:, None, None] * (whitening.T @ whitening)
        matrices *= 1 + 1e-9 * identity  # so that none is singular
        slopes = np.linalg.solve(matrices + 1e-9 * identity, self.gap[:, None])[..., 0]
        midpoint = self.gap * (negative - positive) / 2
        return np.column_stack([slopes, np.log(positive / negative) - slopes @ midpoint])

    def expander(self, loss: Loss, kappa: Array, width: float = 0) -> Expand:
        """The criterion for each κ. For norm 1, each |w| has its corner rounded, as far as changes f by `width`."""

        def expand(rows: Array, theta: Array, basis: Array) -> Expansion:
            local = self.whitened.expansion(theta[:, :-1], theta[:, -1], loss, basis)
            if not kappa.any():
                return local
            value, slope, curvature = self._penalty(self.weights(theta), width)
            rates = self.to_weights @ basis  # of each weight, along each column of the basis
            weight = kappa[rows, None]
            return Expansion(
                local.value + (weight * value).sum(-1),
                local.gradient + np.vecmat(weight * slope, rates),
                local.hessian + rates.mT @ ((weight * curvature)[..., None] * rates),
            )

        return expand

    def penalty(self, theta: Array) -> Array:
        """‖w‖²/2 or ‖w‖₁."""
        return (np.abs(self.weights(theta)) ** self.norm).sum(-1) / self.norm

    @property
    def unit_penalty(self) -> float:
        """About the least penalty of a rule whose f has a standard deviation of 1."""
        return float(self.scale.max() ** -self.norm / self.norm)

    def _penalty(self, w: Array, width: float) -> tuple[Array, Array, Array]:
        """Each weight's term of the penalty, with its two derivatives."""
        if self.norm == 2:
            return w * w / 2, w, np.ones_like(w)
        rounding = width / self.scale
        size = np.hypot(w, rounding)
        return w * w / (size + rounding), w / size, (rounding / size) ** 2 / size


def spread_of(theta: Array) -> Array:
    """The standard deviation of f, for whitened θ (B, d + 1)."""
    return np.linalg.norm(theta[:, :-1], axis=-1)
