"""Logistic regression and SVM on a distribution (N = ∞), where the mean loss is an exact integral.

Most fits take a few Newton steps from Fisher's discriminant. Where that fails, as at a point mass on SVM's margin,
the criterion's corners are rounded widely and then ever less, each minimum being the start for the next.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ..arrays import Array
from ..distributions import Distribution
from ..distributions.integrals import Integrals
from ..losses import Hinge, LogLoss, Loss
from ..quadrature import multisect
from ..rules import LinearRule, Status
from .batch import overwrite
from .criterion import Criterion, SoftLoss
from .safeguarded import UNDERFLOW, Limits, Minimum, minimise
from .separation import Separator, separating_limit

QUICK_HINGE = Hinge(rounding=1e-7)
TAIL_VALUE = 1e-6  # a smaller criterion comes from the loss's tail, which needs more nodes
QUICK = Limits(steps=20, trials=8, least_value=TAIL_VALUE)
LEAST_QUICK_SPREAD = 1e-3  # of f: with less, QUICK_HINGE's rounding may matter

NARROWING = 30  # of the rounding, from one stage to the next
LAST_WIDTH = 1e-8  # as a share of f's spread, or of 1 if that is less
LEAST_WIDTH = 1e-13  # as a share of f's terms: any less would be lost in their round-off
WITHIN_ROUNDING = 1e3  # a standardised weight within this many widths of 0 is 0
TIE_BREAK = 1e-8  # the penalty is at least this share of the criterion, so that of equal minima the shortest w wins
TIE_RESOLUTION = 1e-5  # so slight a penalty settles f only to about this
HEAVIEST_KAPPA = 1e7  # in units of the largest variance. Past it, w only shrinks, as 1/κ
SEPARATION = 15  # in standard deviations: as far apart as classes can be while their losses are still well resolved
NEARLY_ALL = 1 - 1e-4  # with this much of the mass inside SVM's band, its criterion hardly depends on w0

# A method's fit to X, y, penalties and weights, which is a batch of rules with one for each penalty.
FitPath = Callable[[Array, Array, Array, Array], LinearRule]
Fit = Callable[[Criterion, Array], LinearRule]


def expected_logistic(model: Distribution, kappa: Array, norm: int, fit_sample: FitPath) -> LinearRule:
    """For each κ, the minimum of κ·penalty(w) + E ln(1 + e^−M), or its limit as κ → 0⁺."""

    def separate(X: Array, y: Array, weights: Array) -> LinearRule | None:
        line = fit_sample(X, y, np.zeros(1), weights)[0]
        return line if line.has(Status.SEPARABLE) else None

    return _fit(model, kappa, norm, _logistic, fit_sample, separate)


def expected_hinge(model: Distribution, kappa: Array, norm: int, fit_sample: FitPath) -> LinearRule:
    """For each κ, the minimum of κ·penalty(w) + E (1 − M)₊, or its limit as κ → 0⁺."""

    def separate(X: Array, y: Array, weights: Array) -> LinearRule | None:
        line = fit_sample(X, y, np.zeros(1), weights)[0]
        return line if line.margins(X, y).min() > 0.5 else None  # the hard-margin line has every M ≥ 1

    return _fit(model, kappa, norm, _hinge, fit_sample, separate)


def _fit(
    model: Distribution, kappa: Array, norm: int, fit: Fit, fit_sample: FitPath, separate: Separator
) -> LinearRule:
    if model.discrete:
        X, y, weights = model.moment_sample()  # the point masses themselves
        return fit_sample(X, y, kappa, weights)
    limit = None if kappa.all() else separating_limit(model, separate)
    if limit is None:
        return fit(Criterion.of(model.integrals, norm), kappa)
    rules = limit.reshape(1)[np.zeros(len(kappa), dtype=int)]
    penalised = kappa > 0
    if not penalised.any():
        return rules
    return overwrite(rules, penalised, fit(Criterion.of(model.integrals, norm), kappa[penalised]))


def _logistic(criterion: Criterion, kappa: Array) -> LinearRule:
    if criterion.means_coincide:
        positive, negative = criterion.shares
        return _constant(criterion, np.log(positive / negative) if criterion.larger_class else 0, len(kappa))

    # The loss's curvature is at most 1/4, so that κ acts like a ridge of 4κ.
    theta, solved = _quick(criterion, LogLoss(), kappa, criterion.fisher(kappa, ridge_per_kappa=4))
    rules = criterion.rule(theta)
    if solved.all():
        return rules
    return overwrite(rules, ~solved, _careful(criterion, kappa[~solved], is_hinge=False))


def _hinge(criterion: Criterion, wanted: Array) -> LinearRule:
    larger_class = criterion.larger_class
    if criterion.means_coincide or _gives_up(criterion):
        return _constant(criterion, larger_class, len(wanted))

    kappa = wanted if criterion.norm == 1 else np.minimum(wanted, HEAVIEST_KAPPA * criterion.scale.max() ** 2)
    # These two factors make Fisher's discriminant about right on overlapping normal classes.
    theta, solved = _quick(criterion, QUICK_HINGE, kappa, 0.7 * criterion.fisher(kappa, ridge_per_kappa=2.5))
    if larger_class:
        solved &= _spread(theta) > LEAST_QUICK_SPREAD
    rules = criterion.rule(theta)
    if not solved.all():
        rules = overwrite(rules, ~solved, _careful(criterion, kappa[~solved], is_hinge=True))

    # As κ grows without bound, f tends to the constant rule.
    shrinkage = np.divide(kappa, wanted, out=np.ones_like(kappa), where=wanted > kappa)
    shrinkage[~rules.w.any(-1)] = 0
    w0 = np.where(shrinkage < 1, larger_class + (rules.w0 - larger_class) * shrinkage, rules.w0)
    rules = LinearRule(rules.w * shrinkage[:, None], w0, rules.status)
    return rules if larger_class else _centre_intercept(criterion.original, rules)


def _quick(criterion: Criterion, loss: Loss, kappa: Array, start: Array) -> tuple[Array, Array]:
    """θ after a few steps, and whether that is surely the answer."""
    theta = start.copy()
    solved = np.zeros(len(kappa), dtype=bool)
    smooth = np.flatnonzero((kappa == 0) | (criterion.norm == 2))
    if len(smooth):
        found = minimise(criterion.expander(loss, kappa[smooth]), start[smooth], QUICK)
        is_unique = found.firm | (kappa[smooth] * criterion.penalty(found.theta) > TIE_BREAK * found.value)
        theta[smooth] = found.theta
        solved[smooth] = found.converged & is_unique
    return theta, solved


def _careful(criterion: Criterion, kappa: Array, is_hinge: bool) -> LinearRule:
    """The slower way, which copes with kinks, ties and classes that are far apart."""
    rules, underflows = _in_stages(criterion, kappa, is_hinge)
    if not underflows.any():
        return rules
    return overwrite(rules, underflows, _far_apart(criterion, rules[underflows.argmax()], is_hinge))


def _in_stages(criterion: Criterion, kappa: Array, is_hinge: bool) -> tuple[LinearRule, Array]:
    """Minimise with the corners of the hinge and of ‖w‖₁ rounded ever less. Say where the criterion underflows."""
    count = len(kappa)
    theta = np.zeros((count, len(criterion.centre) + 1))
    starts = theta.copy()
    values = np.zeros(count)
    widths = np.ones(count)
    converged = np.zeros(count, dtype=bool)
    has_corners = is_hinge or criterion.norm == 1

    rows = np.arange(count)
    width = 1.0
    while len(rows):
        loss = SoftLoss(corner=1, width=width) if is_hinge else SoftLoss()
        least_kappa = TIE_BREAK * values[rows] / (criterion.penalty(theta[rows]) + criterion.unit_penalty)
        found = _stage(criterion, loss, np.maximum(kappa[rows], least_kappa), width, starts[rows])

        # Next to a corner, the minimum moves in proportion to the width. In the tail, overshooting would cost dear.
        drifts = (found.value > TAIL_VALUE) & (width < 1 / NARROWING)
        starts[rows] = found.theta + np.where(drifts[:, None], found.theta - theta[rows], 0) / NARROWING
        theta[rows] = found.theta
        values[rows] = found.value
        widths[rows] = width
        converged[rows] = found.converged

        spread = _spread(found.theta)
        last_width = np.maximum(LAST_WIDTH * np.minimum(spread, 1), LEAST_WIDTH * (1 + spread * criterion.reach))
        # A smooth criterion needs a second stage only if it is too flat to settle without the tie-break.
        goes_on = width > last_width if has_corners else ~found.converged & (width == 1)
        rows = rows[goes_on & (found.value >= UNDERFLOW)]
        width /= NARROWING

    underflows = values < UNDERFLOW
    rounding = np.where(has_corners & ~underflows, WITHIN_ROUNDING * widths, 0)
    spread = _spread(theta)
    # A w that is tiny, though the penalty does not hold it so, is what is left of a tie with the constant rule.
    is_leftover = is_hinge & (spread < TIE_RESOLUTION) & (kappa * criterion.penalty(theta) <= TIE_BREAK * spread)
    theta[(spread < rounding) | is_leftover, :-1] = 0
    status = np.where(converged | underflows, 0, int(Status.UNCONVERGED))
    return criterion.rule(theta, status, rounding[:, None] if criterion.norm == 1 else 0), underflows


def _stage(criterion: Criterion, loss: SoftLoss, kappa: Array, width: float, starts: Array) -> Minimum:
    """The minimum at one width. Rows whose criterion comes from the loss's tail start again, with nodes there."""
    limits = Limits(last_step=width)
    found = minimise(criterion.expander(loss, kappa, width), starts, limits._replace(least_value=TAIL_VALUE))
    in_tail = found.value < TAIL_VALUE
    if in_tail.any():
        expand = criterion.expander(replace(loss, with_tail=True), kappa[in_tail], width)
        for array, again in zip(found, minimise(expand, starts[in_tail], limits), strict=True):
            array[in_tail] = again
    return found


def _far_apart(criterion: Criterion, parting: LinearRule, is_hinge: bool) -> LinearRule:
    """The fit without a penalty, where the `parting` line leaves so little loss that it underflows.

    So far apart, with every normal's variance multiplied by v, the optimal f is nearly A/v + B. Two fits with
    variances large enough to be resolved give A and B.
    """
    normals = criterion.original.normal_stacks
    others = [stack for stack in criterion.original.stacks if stack not in normals]
    if not normals:
        return parting

    def widened(variance: float) -> tuple[LinearRule, bool]:
        stacks = (*others, *(replace(stack, roots=stack.roots * variance**0.5) for stack in normals))
        rules, underflows = _in_stages(Criterion.of(Integrals(stacks), criterion.norm), np.zeros(1), is_hinge)
        return rules[0], underflows[0]

    variance = 1.0
    line = parting
    underflows = True
    while underflows:
        shadows = [stack.shadow(line.w, np.array(line.w0)) for stack in normals]
        clearance = min(np.abs(shadow.offset / shadow.spread).min() for shadow in shadows)
        variance = max(2 * variance, (clearance / SEPARATION) ** 2)
        line, underflows = widened(variance)
    wider, _underflows = widened(2 * variance)
    stretch = 2 * (variance - 1)
    return LinearRule(line.w + stretch * (line.w - wider.w), line.w0 + stretch * (line.w0 - wider.w0), line.status)


def _gives_up(criterion: Criterion) -> bool:
    """Whether a quick test shows that SVM's optimum has w = 0 at κ = 0, and so at every κ.

    If the minimum of a rounded hinge still misses all of the smaller class, its multipliers prove w = 0 optimal.
    """
    positive, negative = criterion.shares
    # The test is worth its cost only if Fisher's discriminant misses even the smaller class's mean.
    squared_gap = criterion.gap @ criterion.gap
    if squared_gap / 2 > abs(np.log(positive / negative)) * (1 - positive * negative * squared_gap):
        return False
    start = np.append(np.zeros_like(criterion.centre), criterion.larger_class)[None]
    expand = criterion.expander(SoftLoss(1, LEAST_QUICK_SPREAD), np.zeros(1))
    found = minimise(expand, start, Limits(steps=8, trials=3))  # if it is so, the start is very near
    # What the opposite rule gets wrong, this one gets right.
    right = criterion.whitened.errors(-found.theta[:, :-1], -found.theta[:, -1])[0] / criterion.shares
    return bool(found.converged[0] and right[criterion.shares.argmin()] < 1e-12)


def _centre_intercept(integrals: Integrals, rules: LinearRule) -> LinearRule:
    """With equal classes and a band that holds nearly everything, w0 hardly matters: set it from the far tails."""

    def beyond_band(w: Array, w0: Array) -> tuple[Array, Array]:
        """P(y = +1, f > 1) and P(y = −1, f ≤ −1), for w (B, d) and w0 (B, ...). The slope in w0 is their difference."""
        opposite = np.repeat(-w, 2 * w0[0].size, axis=0)
        errors = integrals.errors(opposite, (np.array([1, -1]) - w0[..., None]).ravel()).reshape(*w0.shape, 2, 2)
        return errors[..., 0, 0], errors[..., 1, 1]

    flat = (1 - np.add(*beyond_band(rules.w, rules.w0)) > NEARLY_ALL) & rules.w.any(-1)
    if not flat.any():
        return rules
    lines = rules[flat]

    def rises(w0: Array) -> Array:
        slope = np.subtract(*beyond_band(lines.w, w0))
        return slope > [[-1e-300], [1e-300]]  # for the two ends of the interval on which it is 0

    guesses = np.column_stack([lines.w0, lines.w0])
    ends = multisect(rises, guesses - 2, guesses + 2, sections=4, rounds=13)
    return overwrite(rules, flat, LinearRule(lines.w, np.round(ends.mean(-1), 6), lines.status))


def _spread(theta: Array) -> Array:
    """The standard deviation of f."""
    return np.linalg.norm(theta[:, :-1], axis=-1)


def _constant(criterion: Criterion, w0: float, count: int) -> LinearRule:
    return LinearRule(np.zeros((count, len(criterion.centre))), w0)
