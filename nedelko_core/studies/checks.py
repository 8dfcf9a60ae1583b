"""A study that cannot be run is refused before any of its work."""

import math
import reprlib
from itertools import product
from typing import TYPE_CHECKING, Any

from ..text import short
from ..words import _, composed
from .data_set import DataSet
from .scores import Score
from .work_units import Model

if TYPE_CHECKING:
    from .runner import Study

MAX_RISKS = 10**9  # four bytes each
MAX_SAMPLE_NUMBERS = 2 * 10**7  # N × d; eight bytes each, and a fit makes a few copies


def check_study(study: "Study") -> None:
    largest = max((size for size in study.n if size < math.inf), default=0)
    for name in study.models:
        _check_model(study, name, largest)
    for name, method in study.methods.items():
        _check_method(name, method, largest, math.inf in study.n, study.scoring)
    _check_tables(study)
    _check_folds(study, largest)
    kept = 1 if study.folds is None else 3
    check_size(kept * len(study.models) * len(study.methods) * len(study.n) * study.repeats)


def check_size(risks: int) -> None:
    if risks > MAX_RISKS:
        facts = {"most": MAX_RISKS, "asked": risks}
        raise ValueError(_("repeats: a study keeps up to {most:,} risks, and this one has {asked:,}", **facts))


def too_few_rows(data: DataSet) -> str:
    return _("A sample from a table must leave a row to score on, so N must be below {rows:,}.", rows=data.rows)


def _check_model(study: "Study", name: str, n: float) -> None:
    model = study.models[name]
    if not isinstance(model, Model):
        raise ValueError(f"models[{name!r}] must be a distribution or a DataSet, not {reprlib.repr(model)}")
    test = study.test_of(name)
    if test.dimensions != model.dimensions:
        raise ValueError(f"test: it has {test.dimensions} features, but {name} has {model.dimensions}")
    if isinstance(model, DataSet) and study.tests.get(name) == model:
        raise ValueError(f"test: {name} would be scored on rows that it was fitted to; give it no test")
    if study.scoring.score == "auc" and not test.class_shares().all():
        raise ValueError(_("A distribution with only one class has no AUC"))
    d = model.dimensions
    if n * d > MAX_SAMPLE_NUMBERS:
        most = MAX_SAMPLE_NUMBERS // d
        raise ValueError(_("n: with {d} features a sample has up to {most:,} points, not {n:,}", d=d, most=most, n=n))


def _check_tables(study: "Study") -> None:
    """A size may be too large for some of the tables, as long as every model and every size has a cell."""
    for (name, model), n in product(study.models.items(), study.n):
        has_a_size = any(study.repeats_of(name, size) for size in study.n)
        has_a_model = any(study.repeats_of(other, n) for other in study.models)
        if isinstance(model, DataSet) and not (has_a_size and has_a_model):
            raise ValueError(composed("n = {n}: {problem}", n=short(n), problem=too_few_rows(model)))


def _check_folds(study: "Study", largest: float) -> None:
    if study.folds is None:
        return
    if not study.scoring.counts_errors:
        raise ValueError(f'folds: they estimate the scores "error" and "cost", not "{study.scoring.score}"')
    if min(study.n) < 2 or not largest:
        raise ValueError("folds: cross-validation needs samples, of at least two points")
    if largest < study.folds < math.inf:
        raise ValueError(f"folds: {largest} points cannot fill {study.folds} folds; for leave-one-out, give inf")


def _check_method(name: str, method: Any, n: float, at_infinity: bool, score: Score) -> None:
    if isinstance(method, type) or not hasattr(method, "fit"):
        raise ValueError(f"methods[{name!r}] must be a method or a classifier, not {method!r}")
    if n > getattr(method, "max_points", math.inf):
        raise ValueError(_("n: {name} takes up to {most:,} points, not {n:,}", name=name, most=method.max_points, n=n))
    if at_infinity and not hasattr(method, "fit_distribution"):
        raise ValueError(f"n: {name} cannot be fitted to a distribution, so it has no N = inf")
    if not score.suits(method):
        raise ValueError(f"score: {name} does not estimate the classes' probabilities, so it has no log-loss")
