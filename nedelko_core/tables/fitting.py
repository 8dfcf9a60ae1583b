"""Fits to a table's rows, and cross-validation in the place of the risk that nobody knows."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from ..methods import Fisher, Logistic, Method
from ..methods.cross_validation import (
    deviations,
    fit_each,
    fit_each_standardised,
    held_out_decisions,
    last_least,
    stratified_folds,
)
from ..pacing import checkpoint, reserve
from ..parameters import decades
from ..rules import LinearRule, Status
from ..words import _
from .coding import known_means
from .estimates import CrossValidated, larger_class

FOLDS = 5
KAPPAS = decades(1e-4, 10, (1, 3))  # among which tuning chooses
RIDGES = decades(1e-3, 100, (1, 3))
TUNING_CELLS = 200_000  # tuning takes some sixty fits, so it sees no more rows × features than this,
TUNING_ROWS = 2000  # or else this many rows
ROUND_OFF = 1e-10  # a weight that moves f by less than this, as a share of f's size, is 0
# At its peak a fit needs so many times X's bytes, and so many more for each row. See benchmarks/table_memory.py.
# The solvers' rare routes, as for separable classes, reserve more for themselves.
COPIES = 5
SPARSE_LIMIT_COPIES = 9  # for logistic regression as its penalty ‖w‖₁ goes to 0
BYTES_A_ROW = 150


class Rows(NamedTuple):
    """What is fitted."""

    X: Array  # (N, d)
    y: Array  # (N,), ±1
    gaps: Array | None = None  # (N, d): where X holds a mean in the place of a value
    groups: Array | None = None  # (N,): rows with one number are copies, and share a fold

    def only(self, rows: Array) -> "Rows":
        """These rows, with their gaps filled from them alone."""
        X, y, gaps, groups = (None if array is None else array[rows] for array in self)
        assert X is not None
        assert y is not None
        if gaps is not None:
            np.copyto(X, known_means(X, gaps), where=gaps)
        return Rows(X, y, gaps, groups)

    def without_copies(self) -> "Rows":
        if self.groups is None:
            return self
        _numbers, first_rows = np.unique(self.groups, return_index=True)
        return self._replace(groups=None).only(first_rows)

    def thinned(self, most: int) -> "Rows":
        return self if len(self.y) <= most else self.only(thinned(self.y, most))


def fit(
    methods: Sequence[Method], rows: Rows, standardise: bool, penalties: ArrayLike | None = None
) -> list[LinearRule]:
    """Linear rules in the features' own units. With `standardise`, the penalties see each at unit deviation."""
    reserve(_bytes_to_fit(methods, rows.X, penalties))
    rules = (fit_each_standardised if standardise else fit_each)(methods, rows.X, rows.y, penalties)
    checkpoint()
    spread = deviations(rows.X)
    return [_without_round_off(rule, spread, rows.X.mean(0)) for rule in rules]


def tuned(method: Method, rows: Rows, standardise: bool) -> Method:
    """The method with the penalty of least cross-validated error, by its own cost. Ties go to the larger penalty."""
    penalties = RIDGES if isinstance(method, Fisher) else KAPPAS
    rows = rows.thinned(max(TUNING_ROWS, TUNING_CELLS // rows.X.shape[1]))
    (path,) = cross_validate([method], rows, standardise, penalties)
    return method.with_penalty(penalties[last_least(path.weighted_error(method.miss_cost))])


def cross_validate(
    methods: Sequence[Method],
    rows: Rows,
    standardise: bool,
    penalties: ArrayLike | None = None,
    tune: Collection[Method] = (),
) -> list[CrossValidated]:
    """Score each row by the rule that was fitted without its fold.

    All that is learned is learned without that fold too: the means that fill gaps, the units, and the penalties of
    the methods in `tune`.
    """
    folds, observations = _folds(rows)
    reserve(_bytes_to_fit(methods, rows.X, penalties))
    if rows.gaps is None and not tune:
        scores = held_out_decisions(methods, rows.X, rows.y, folds, penalties, standardise=standardise)
    else:
        scores = np.empty((len(methods), *np.shape(0 if penalties is None else penalties), len(folds)))
        for fold in np.unique(folds):
            checkpoint()
            scores[..., folds == fold] = _fold_scores(methods, rows, folds == fold, standardise, penalties, tune)
    return [CrossValidated(f, rows.y, observations, rows.X.shape[1], folds) for f in scores]


def _fold_scores(
    methods: Sequence[Method],
    rows: Rows,
    test: Array,
    standardise: bool,
    penalties: ArrayLike | None,
    tune: Collection[Method],
) -> list[Array]:
    if test.all():
        raise ValueError(_("Cross-validation needs rows in at least two folds"))
    reserve(2 * rows.X.nbytes)
    training = rows.only(~test)
    unseen = rows.X[test]
    if rows.gaps is not None:
        np.copyto(unseen, known_means(training.X, rows.gaps[~test]), where=rows.gaps[test])
    methods = [tuned(method, training, standardise) if method in tune else method for method in methods]
    return [rule.decision(unseen) for rule in fit(methods, training, standardise, penalties)]


def _folds(rows: Rows) -> tuple[Array, int]:
    """Each row's fold, and how many of the rows are independent."""
    if rows.groups is None:
        return _dealt(rows.y, FOLDS), len(rows.y)
    _numbers, first_rows, group_of_row = np.unique(rows.groups, return_index=True, return_inverse=True)
    return _dealt(rows.y[first_rows], FOLDS)[group_of_row], len(first_rows)


def _dealt(y: Array, count: int) -> Array:
    """Stratified folds that do not depend on which class is called +1."""
    return stratified_folds(-y * larger_class(y), count)


def thinned(y: Array, most: int) -> Array:
    """The indices of a fixed random choice of about `most` rows, with the classes in proportion."""
    return np.flatnonzero(_dealt(y, -(-len(y) // most)) == 0)


def balancing_cost(y: Array) -> float:
    """The cost of a miss at which the two classes weigh the same."""
    return float((y < 0).sum() / (y > 0).sum())


def _bytes_to_fit(methods: Sequence[Method], X: Array, penalties: ArrayLike | None) -> float:
    def is_sparse_limit(method: Method) -> bool:
        least = np.min(method.penalty if penalties is None else penalties)
        return isinstance(method, Logistic) and method.norm == 1 and least == 0

    copies = SPARSE_LIMIT_COPIES if any(map(is_sparse_limit, methods)) else COPIES
    return copies * X.nbytes + BYTES_A_ROW * len(X)


def _without_round_off(rule: LinearRule, spread: Array, centre: Array) -> LinearRule:
    effects = np.abs(rule.w) * spread
    negligible = rule.w * (effects < ROUND_OFF * effects.max(-1, keepdims=True).clip(max=1))
    return LinearRule(rule.w - negligible, rule.w0 + negligible @ centre, rule.status)


def fit_notice(method: Method, rule: LinearRule, rows: Rows, positive: str, negative: str) -> str:
    """What went oddly in a fit. A line may also pass by all the rows, which the method itself cannot see."""
    if notice := method.notice(rule, positive, negative):
        return notice
    predictions = rule.predict(rows.X)
    if rule.has(Status.CONSTANT) or predictions.min() < predictions.max():
        return ""
    return _("The rule predicts {label} for every row.", label=positive if predictions[0] > 0 else negative)


def needs_weighing(method: Method, rule: LinearRule, rows: Rows) -> bool:
    """Whether the rule gives every row to the larger class, while the rows count equally."""
    return method.miss_cost == 1 and bool((rule.predict(rows.X) == np.sign(rows.y.sum())).all())
