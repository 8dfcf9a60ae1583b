"""What pages and printouts say of a study: the entries of its tables, and the notes on them."""

import math
from collections.abc import Mapping
from itertools import product
from typing import Any, NamedTuple

from ..distributions.accuracy import decimals
from ..text import fixed, short
from ..words import _, composed, joined
from .data_set import DataSet
from .paper_table import disagrees, printed, printed_bayes
from .results import COUNTED, ESTIMATES, Results
from .runner import Study
from .scores import Score
from .winners import Winners

ESTIMATE_NAMES = {"training": _("Training error"), "cv": _("Cross-validation")}
STRICTER_MAP = _(
    "The map asks for more evidence than a table does, because it looks at each cell again and again as samples come "
    "in, and may stop at a lucky moment. So a table of the same samples can name a winner where the map names none."
)

Labels = Mapping[Any, str]  # the words for models' and methods' keys; a key that has none stands for itself


class Entry(NamedTuple):
    value: str
    stderr: str = ""
    printed: str = ""  # the paper's value for these very settings
    wins: bool = False
    disagrees: bool = False


def label(key: Any, labels: Labels | None) -> str:
    return (labels or {}).get(key, str(key))


def with_size(model: str, n: float) -> str:
    return composed("{model}, N = {n}", model=model, n=short(n))


def table(results: Results, labels: Labels | None = None) -> list[list[Entry]]:
    """A header, then a row for each model and N: its name, the Bayes rule's score if known, and each method's mean."""
    study = results.study
    header = [_("Model"), _("Bayes")] if study.scoring.has_bayes else [_("Model")]
    rows = [[Entry(text) for text in (*header, *(label(method, labels) for method in study.methods))]]
    for (name, model), n in product(study.models.items(), study.n):
        title = label(name, labels)
        row = [Entry(with_size(title, n) if len(study.n) > 1 else title)]
        if study.scoring.has_bayes:
            paper = printed_bayes(model) if _is_scored_as_printed(study, name) else None
            row.append(Entry(_bayes_text(study, name), printed=_as_printed(paper)))
        winner = results.winner(name, n)
        row += [_mean(results, name, method, n)._replace(wins=method == winner) for method in study.methods]
        rows.append(row)
    return rows


def estimates_table(results: Results, labels: Labels | None = None) -> list[list[Entry]]:
    """With folds: a header, then for each cell and estimate its mean, bias, spread and correlation."""
    if not results.study.folds:
        return []
    header = [_("Estimate"), _("True mean"), _("Its mean"), _("Bias"), _("Spread"), _("Correlation")]
    rows = [[Entry(text) for text in header]]
    for model, n, method, by in product(results.models, results.n, results.methods, ESTIMATES):
        if n == math.inf or not results.study.repeats_of(model, n):
            continue
        names = [label(method, labels)]
        if len(results.models) > 1 or len(results.n) > 1:
            names.insert(0, with_size(label(model, labels), n))
        mean, bias, spread, correlation = results.agreement(model, method, n, by)
        title = composed("{a}: {b}", a=joined(names, ", "), b=ESTIMATE_NAMES[by])
        means = [Entry(fixed(results.mean_risk(model, method, n).mean)), Entry(fixed(mean))]
        errors = [Entry(fixed(bias.mean), fixed(bias.stderr)), Entry(fixed(spread)), Entry(fixed(correlation, 2))]
        rows.append([Entry(title), *means, *errors])
    return rows


def odd_fits(results: Results) -> str:
    names = (str(flag.name).lower() for flag in COUNTED)
    counts = dict(zip(names, results.odd_fits.sum((0, 1, 2)).tolist(), strict=True))
    return _(
        "Of {fits:,} fits: {constant:,} constant, {separable:,} separable, {singular:,} singular, "
        "{unconverged:,} unconverged, {failed:,} failed. All of them are in the means.",
        fits=results.fits_done,
        **counts,
    )


def why_infinite(results: Results | Winners) -> str:
    """What can have made a mean log-loss infinite."""
    if isinstance(results, Winners):
        tests: list[Any] = [cell.contest.model for cell in results.cells.values()]
    else:
        tests = [results.study.test_of(model) for model in results.models]
    certainty = _(
        "A mean of ∞: on some sample the fit was certain of itself, as when the classes are separable or only one is "
        "present, and an error made with certainty has infinite log-loss. A penalty cures the first. "
        "A larger N makes both rare."
    )
    tails = _("With ν = 1 the tails are so heavy that every line's log-loss is infinite.")
    has_no_mean = [not isinstance(test, DataSet) and test.least_df <= 1 for test in tests]
    if all(has_no_mean):
        return tails
    return joined([certainty, tails]) if any(has_no_mean) else certainty


def settings_text(thing: Any) -> str:
    """A model or a method with all its settings, on one line."""
    return " ".join(repr(thing).split())


def value_text(value: Any) -> str:
    """A value on an axis of a map. An endless fraction, such as a third, is cut short."""
    if isinstance(value, str):
        return value
    return short(value if float(f"{value:.6g}") == value else float(f"{value:.3g}"))


def _mean(results: Results, model: Any, method: Any, n: float) -> Entry:
    study = results.study
    estimate = results.mean_risk(model, method, n)
    has_error = n < math.inf and math.isfinite(estimate.mean)
    entry = Entry(fixed(estimate.mean), fixed(estimate.stderr) if has_error else "")
    paper = printed(study.models[model], study.methods[method], n) if _is_scored_as_printed(study, model) else None
    if paper is None:
        return entry
    return entry._replace(printed=_as_printed(paper), disagrees=disagrees(estimate, paper))


def _bayes_text(study: Study, model: Any) -> str:
    """With only the digits that hold."""
    test = study.test_of(model)
    if isinstance(test, DataSet):
        return fixed(math.nan)
    return fixed(study.bayes(model), decimals(test.bayes_accuracy(study.scoring.cost)))


def _is_scored_as_printed(study: Study, model: Any) -> bool:
    return study.scoring == Score() and model not in study.tests


def _as_printed(value: float | None) -> str:
    return "" if value is None else fixed(value, 3)
