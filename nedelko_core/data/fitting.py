"""Fits to a data set, and cross-validation in the place of the risk that nobody knows."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from ..methods import Method
from ..methods.cross_validation import stratified_folds
from ..rules import LinearRule
from ..text import spreadsheet_text

FOLDS = 5


class ErrorRate(NamedTuple):
    """A share of errors among `count` held-out rows."""

    rate: Array
    count: int  # type: ignore[assignment]

    @property
    def interval(self) -> tuple[Array, Array]:
        """Wilson's 95% interval. It counts the rows as independent, so it is a little narrow."""
        spread = 1.96**2 / self.count
        half = np.sqrt(spread * self.rate * (1 - self.rate) + spread**2 / 4)
        centre = self.rate + spread / 2
        return np.maximum(centre - half, 0) / (1 + spread), (centre + half) / (1 + spread)


def fit(method: Method, X: Array, y: Array, standardise: bool, penalties: ArrayLike | None = None) -> LinearRule:
    """The rule in the features' own units. With `standardise`, the penalty sees each at unit deviation."""
    deviation = (X - X[0]).std(0) if standardise else np.ones(X.shape[1])
    deviation[deviation <= 1e-15 * np.abs(X[0])] = 1
    rule = method.fit_path(X / deviation, y, method.penalty if penalties is None else penalties)
    return LinearRule(rule.w / deviation, rule.w0, rule.status)


def cross_validate(
    method: Method, X: Array, y: Array, standardise: bool, penalties: ArrayLike | None = None
) -> Iterator[ErrorRate]:
    """The error over the stratified folds done so far. Each fold learns its own standardisation."""
    folds, errors, count = stratified_folds(y, FOLDS), np.array(0), 0
    for fold in range(min(FOLDS, len(y))):
        test = folds == fold
        rule = fit(method, X[~test], y[~test], standardise, penalties)
        errors, count = errors + (rule.predict(X[test]) != y[test]).sum(-1), count + int(test.sum())
        yield ErrorRate(errors / count, count)


def thinned(y: Array, most: int) -> Array:
    """The indices of a fixed random choice of about `most` rows, with the classes in proportion."""
    return np.flatnonzero(stratified_folds(y, -(-len(y) // most)) == 0)


def weights_csv(features: Sequence[str], rules: Mapping[str, LinearRule]) -> str:
    columns = ([*rule.w.tolist(), rule.w0] for rule in rules.values())
    text = io.StringIO()
    csv.writer(text).writerows(
        [["feature", *rules], *zip([*map(spreadsheet_text, features), "w0"], *columns, strict=True)]
    )
    return text.getvalue()
