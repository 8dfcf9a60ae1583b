"""Which solver serves when. All the routes to one criterion end at the same optimum, and differ only in speed.

| Criterion | Case | Route |
|---|---|---|
| SVM | A small class, and many points | `unless_constant`: a proof that w = 0, or else as below |
| | Many points a feature | `by_working_sets`: pivoting or the interior point, on the points near the margin |
| | Few features | `by_pivoting` |
| | More, with a penalty or few points | `by_admm`, and `by_interior_point` for what that cannot prove |
| | Otherwise | `by_interior_point`, with ties.py and pivoting for what that cannot prove |
| | Through a kernel | dual.py (libsvm) if its single precision is enough; else as above, on the kernel's features |
| Logistic | Two classes | newton.py; with no finite optimum, SVM's hard margin (logistic.py) or boundaries.py |
| | More classes | multinomial.py |
| Either, norm 1 | | sparse.py: a linear programme for SVM, proximal.py for logistic regression |
| Either, N = ∞ | | population/expected.py: a few Newton steps, and population/stages.py where those fail |
| Any that is the same in turned axes | A thin or wide sample | axes.py first, and then as above |

The first five are chosen here, by a sample's shape. The others follow from a method's own parameters.
"""

from collections.abc import Callable

from ..arrays import Array
from .admm import LEAST_PENALTY, admm
from .batch import Batch
from .block_pivoting import block_pivot
from .faces import Basis
from .guesses import least_squares_guess, refined_guess
from .hinge_problem import HingeProblem, Solution
from .interior import independent_points, interior_point
from .pivoting import pivot
from .ties import constant_rules, tied_rules
from .working_set import LARGEST_SHARE, first_size, solve_by_working_sets

# Pivoting moves one point a round. With more features than this, it is faster to move many at once.
FEW_FEATURES = 6
# With no penalty, ADMM places the points well only if the classes are separable: seldom with more points a feature.
SEPARABLE_POINTS = 3
LONG_SAMPLE = 1000  # with fewer points and few features, pivoting through ties is quick
SMALL_CLASS = 1 / 3  # on many points, SVM is seldom constant unless a class has a smaller share than this

Route = Callable[[HingeProblem, Batch], Solution]


def svm_route(problem: HingeProblem) -> Route:
    """The fastest for this shape of sample."""
    if problem.points > LONG_SAMPLE or FEW_FEATURES < problem.features < problem.points / SEPARABLE_POINTS:
        return unless_constant
    return _route_by_shape(problem)


def _route_by_shape(problem: HingeProblem) -> Route:
    if first_size(problem) <= LARGEST_SHARE * problem.points:
        return by_working_sets
    if problem.features <= FEW_FEATURES:
        return by_pivoting
    is_penalised = (problem.penalty[:, :-1] >= LEAST_PENALTY).any()
    if is_penalised or problem.points <= SEPARABLE_POINTS * problem.features:
        return by_admm
    return by_interior_point


def unless_constant(problem: HingeProblem, batch: Batch) -> Solution:
    """At w = 0 the whole larger class is on its margin, and every other route is slow on so many ties."""
    route = _route_by_shape(problem)
    if batch.shares.min() > SMALL_CLASS:
        return route(problem, batch)
    solution = constant_rules(problem)
    rest = ~solution.optimal
    if rest.all():
        return route(problem, batch)
    return solution.completed(route(problem.keep(rest), batch[rest])) if rest.any() else solution


def by_working_sets(problem: HingeProblem, batch: Batch) -> Solution:
    guess = refined_guess(problem, least_squares_guess(problem, batch))
    return solve_by_working_sets(problem, guess, pivot if problem.features <= FEW_FEATURES else by_interior_point)


def by_pivoting(problem: HingeProblem, batch: Batch) -> Solution:
    return pivot(problem, least_squares_guess(problem, batch))


def by_admm(problem: HingeProblem, batch: Batch) -> Solution:
    solution = block_pivot(problem, admm(problem, batch.moments))
    rest = ~solution.optimal
    return solution.completed(by_interior_point(problem.keep(rest))) if rest.any() else solution


def by_interior_point(problem: HingeProblem, _hint: Batch | Array | None = None) -> Solution:
    """The sure way with many features. It has no use for the batch, or for a guess."""
    estimate = interior_point(problem)
    solution = block_pivot(problem, estimate)
    rest = ~solution.optimal
    if not rest.any():
        return solution
    problem = problem.keep(rest)
    estimate = estimate.keep(rest)
    basis = independent_points(problem, estimate.on_margin)
    tied = tied_rules(problem, estimate, basis)
    if (rest := ~tied.optimal).any():
        basis = Basis(basis.points[:, rest], basis.size[rest])
        tied = tied.completed(pivot(problem.keep(rest), estimate.theta[rest], basis))
    return solution.completed(tied)
