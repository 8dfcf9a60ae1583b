"""SVM on a long sample, solved on the few points near the margin.

The other points are assumed to stay on their sides. Those with no loss are then left out, and since the loss is
linear in the violators, each class's are merged into their centre of mass. This can only lower the criterion, and
leaves it unchanged while the assumption holds. So if it holds at the smaller problem's optimum, that is the true one.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ..arrays import Array
from ..pacing import reserve
from .hinge_problem import HingeProblem, Solution

Solver = Callable[[HingeProblem, Array], Solution]

# A good guess misplaces fewer than √(N·d) points. With few features, chance can double that, so d is raised by this.
SPARE_FEATURES = 4
GROWTH = 3  # each working set is this many times larger than the one that failed
LARGEST_SHARE = 0.25  # a working set with more of the points than this saves too little
TOLERANCE = 1e-12  # a point that is this near its margin is on either side


def first_size(problem: HingeProblem) -> int:
    return round(np.sqrt(problem.points * (problem.features + SPARE_FEATURES)))


def solve_by_working_sets(problem: HingeProblem, guess: Array, solve: Solver) -> Solution:
    """The optimum, by calls of `solve` on ever more points, and on all of them at the last."""
    none = np.zeros(problem.weights.shape, dtype=bool)
    return _grow(problem, guess, problem.slack(guess), none, first_size(problem), solve)


def _grow(problem: HingeProblem, guess: Array, slack: Array, kept: Array, size: int, solve: Solver) -> Solution:
    """Solve on `size` points: those that are `kept` (B, N) from the last try, and the nearest to the margin."""
    if size > LARGEST_SHARE * problem.points:
        reserve(4 * problem.signed.nbytes)  # a solver's own copies of the whole sample
        return solve(problem, guess)
    weighed = problem.weights > 0
    # How far θ must move to put each point on its margin, squared. An outlier gets there with a small turn.
    distance = slack * slack
    distance /= np.einsum("bin,bin->bn", problem.signed, problem.signed)
    distance[~weighed] = np.inf
    distance[kept] = -1
    points = distance.argpartition(size, axis=-1)[:, :size]
    working = np.zeros_like(kept)
    np.put_along_axis(working, points, True, axis=-1)
    violating = slack < 0

    theta, optimal = solve(_reduced(problem, points, violating & ~working), guess)
    found = problem.slack(theta)
    crossed = (violating & (found > TOLERANCE) | ~violating & (found < -TOLERANCE)) & weighed & ~working
    solution = Solution(theta, optimal & ~crossed.any(-1))
    rest = ~solution.optimal
    if not rest.any():
        return solution
    # A smaller problem that has failed can end far from the optimum, so the next one starts from the same guess.
    return solution.completed(_grow(problem.keep(rest), guess[rest], slack[rest], working[rest], GROWTH * size, solve))


def _reduced(problem: HingeProblem, points: Array, merged: Array) -> HingeProblem:
    """The problem on these `points` (B, K), and on each class's centre of mass of the `merged` ones (B, N)."""
    count, width, n = problem.signed.shape
    size = points.shape[-1]
    places = points + n * np.arange(count)[:, None]  # in a flattened (B, N), which `take` reads fastest
    columns = points[:, None] + n * np.arange(count * width).reshape(count, width, 1)
    signed = np.empty((count, width, size + 2))
    weights = np.empty((count, size + 2))
    targets = np.empty((count, size + 2))
    signed[..., :size] = problem.signed.take(columns)
    weights[:, :size] = problem.weights.take(places)
    targets[:, :size] = problem.targets.take(places)

    masses = problem.weights * merged
    positive = np.maximum(masses * problem.signed[:, -1], 0)
    above_one = problem.targets - 1  # the mean of ones must be exactly 1
    for slot, label, own in (size, 1, positive), (size + 1, -1, masses - positive):
        sums = np.matvec(problem.signed, own)
        weights[:, slot] = np.abs(sums[:, -1])
        total = np.where(weights[:, slot] > 0, weights[:, slot], 1)
        signed[:, :-1, slot] = sums[:, :-1] / total[:, None]
        signed[:, -1, slot] = label
        targets[:, slot] = 1 + np.vecdot(above_one, own) / total
    return replace(problem, signed=signed, weights=weights, targets=targets)
