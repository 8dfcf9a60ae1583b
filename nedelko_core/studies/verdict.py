"""Naming a winner while the samples come in, at an error rate that the repeated looks do not inflate.

A contest is judged after 100, 200, 400, … samples. The 5% chance of error is shared equally among those looks and
the pairs of methods (Bonferroni), so with 95% confidence every paired interval holds at every look. Then it does not
matter at which look the contest stops: a winner is truly the best, and its lead lies within its interval.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from .estimate import ALPHA, Estimate
from .scores import ROUND_OFF

FIRST_LOOK = 100  # with fewer samples, the mean of skewed differences is too far from normal
NEGLIGIBLE = 2e-4  # a contest in which no lead can exceed this is not worth more samples


class Verdict(NamedTuple):
    """`lead` is by how much the leader's mean is better than its best rival's. It lies from `low` to `high`."""

    leader: int
    lead: float
    low: float
    high: float
    wins: bool
    settled: bool


def looks(repeats: int) -> list[int]:
    """The numbers of samples at which a contest is judged."""
    counts = [FIRST_LOOK]
    while counts[-1] < repeats:
        counts.append(min(2 * counts[-1], repeats))
    return counts


def verdict_on(losses: Array, repeats: int, accuracies: ArrayLike = ROUND_OFF, exact: bool = False) -> Verdict:
    """The verdict on losses (methods, samples), less being better, in a contest of at most `repeats` samples.

    Between looks it gives only the leader so far. `accuracies` say how far each method's mean may be off however
    many samples it has. `exact` losses are of fits at N = ∞. One that does not exist is NaN, and does not compete.
    """
    methods, count = losses.shape
    fitted = np.flatnonzero(~np.isnan(losses[:, 0]))
    leader = int(fitted[losses[fitted].mean(-1, dtype=float).argmin()]) if len(fitted) else 0
    if len(fitted) < 2 or np.isinf(losses[leader]).any():
        return Verdict(leader, math.nan, math.nan, math.nan, wins=False, settled=True)
    rivals = fitted[fitted != leader]
    estimates = [Estimate.of_difference(losses[rival], losses[leader], exact) for rival in rivals]
    leads = np.array([estimate.mean for estimate in estimates])
    lead = float(leads.min())
    if not exact and count not in looks(repeats):
        return Verdict(leader, lead, -math.inf, math.inf, wins=False, settled=False)

    accuracies = np.broadcast_to(accuracies, methods)
    margins = np.maximum(accuracies[rivals], accuracies[leader])
    if not exact:
        alpha = ALPHA / len(looks(repeats)) / math.comb(methods, 2)
        margins += [estimate.margin_at(alpha) for estimate in estimates]
        # Student's interval cannot know of a rare, bad fit that has not come up yet. Leave room for one.
        margins += np.ptp(losses[np.isfinite(losses)]) / count
    low = float((leads - margins).min())
    high = float((leads + margins).min())
    hopeless = max(high, -low) < NEGLIGIBLE
    return Verdict(leader, lead, low, high, wins=low > 0, settled=low > 0 or hopeless or exact or count == repeats)
