"""What the SVM solvers take and give. docs/derivations.md derives the conditions that they solve."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..lazy import cached_property
from .batch import penalty_on_theta

# κ = 0 means the limit. The optimum stops moving below some positive κ, and this one is below any that matters.
INFINITESIMAL = 1e-100


@dataclass(frozen=True, eq=False)
class HingeProblem:
    """B criteria κ‖w‖²/2 + Σ weights·(targets − θ·signed)₊, where θ = (w·scale, f at the centre)."""

    signed: Array  # (B, d + 1, N): the columns y·(z, 1)
    weights: Array  # (B, N)
    targets: Array  # (B, N): the margin at which each point's loss ends
    kappa: Array  # (B,), positive
    scale: Array  # (B, d): each feature's size, as a share of the largest one's
    round_off: Array  # (B, d): the round-off in a mean of z

    def __len__(self) -> int:
        return len(self.signed)

    def keep(self, wanted: Array) -> "HingeProblem":
        """The problems for which `wanted` (B,) is true."""
        if wanted.all():
            return self
        return HingeProblem(
            self.signed[wanted],
            self.weights[wanted],
            self.targets[wanted],
            self.kappa[wanted],
            self.scale[wanted],
            self.round_off[wanted],
        )

    @property
    def features(self) -> int:
        return self.scale.shape[-1]

    @property
    def points(self) -> int:
        return self.weights.shape[-1]

    @cached_property
    def penalty(self) -> Array:
        """(B, d + 1): the weights on θ² that equal κ‖w‖²."""
        return penalty_on_theta(self.kappa, self.scale)

    def slack(self, theta: Array) -> Array:
        """(B, N): each margin less its target. It is negative on the violators, the points that have a loss."""
        slack = np.vecmat(theta, self.signed)
        slack -= self.targets
        return slack


class Estimate(NamedTuple):
    """A rule near the optimum, and where the points seem to lie at the optimum itself."""

    theta: Array  # (B, d + 1)
    on_margin: Array  # (B, N)
    violating: Array  # (B, N)

    def keep(self, wanted: Array) -> "Estimate":
        return Estimate(self.theta[wanted], self.on_margin[wanted], self.violating[wanted])


class Solution(NamedTuple):
    theta: Array  # (B, d + 1)
    optimal: Array  # (B,): where θ is proved to be the minimum

    def completed(self, rest: "Solution") -> "Solution":
        """This solution, with `rest` in the place of its rows that are not optimal."""
        theta = self.theta.copy()
        optimal = self.optimal.copy()
        theta[~self.optimal] = rest.theta
        optimal[~self.optimal] = rest.optimal
        return Solution(theta, optimal)
