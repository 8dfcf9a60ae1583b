"""The slower way to a fit at N = ∞, which copes with corners, ties and classes that are far apart.

The criterion's corners are rounded widely and then ever less, and each minimum is the start for the next.
"""

from dataclasses import replace

import numpy as np

from ..arrays import Array
from ..distributions.integrals import Integrals
from ..distributions.standard import StandardNormal
from ..rules import LinearRule, Status
from ..solvers.batch import overwrite
from .criterion import Criterion, SoftLoss, spread_of
from .safeguarded import UNDERFLOW, Limits, Minimum, minimise

TAIL_VALUE = 1e-6  # a smaller criterion comes from the loss's tail, which needs more nodes
NARROWING = 30  # of the rounding, from one stage to the next
LAST_WIDTH = 1e-8  # as a share of f's spread, or of 1 if that is less
LEAST_WIDTH = 1e-13  # as a share of f's terms: any less would be lost in their round-off
WITHIN_ROUNDING = 1e3  # a standardised weight within this many widths of 0 is 0
TIE_BREAK = 1e-8  # the penalty is at least this share of the criterion, so that of equal minima the shortest w wins
TIE_RESOLUTION = 1e-5  # so slight a penalty settles f only to about this
SEPARATION = 15  # in standard deviations: as far apart as classes can be while their losses are still well resolved


def fit_in_stages(criterion: Criterion, kappa: Array, is_hinge: bool) -> LinearRule:
    """For each κ, the minimum with the hinge or else with the logistic loss."""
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

        spread = spread_of(found.theta)
        last_width = np.maximum(LAST_WIDTH * np.minimum(spread, 1), LEAST_WIDTH * (1 + spread * criterion.reach))
        # A smooth criterion needs a second stage only if it is too flat to settle without the tie-break.
        goes_on = width > last_width if has_corners else ~found.converged & (width == 1)
        rows = rows[goes_on & (found.value >= UNDERFLOW)]
        width /= NARROWING

    underflows = values < UNDERFLOW
    rounding = np.where(has_corners & ~underflows, WITHIN_ROUNDING * widths, 0)
    spread = spread_of(theta)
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
    normals = [stack for stack in criterion.original.spread_stacks if isinstance(stack.standard, StandardNormal)]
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
        projections = [stack.project(line.w, np.array(line.w0)) for stack in normals]
        clearance = min(np.abs(projected.offset / projected.spread).min() for projected in projections)
        variance = max(2 * variance, (clearance / SEPARATION) ** 2)
        line, underflows = widened(variance)
    wider, _underflows = widened(2 * variance)
    stretch = 2 * (variance - 1)
    return LinearRule(line.w + stretch * (line.w - wider.w), line.w0 + stretch * (line.w0 - wider.w0), line.status)
