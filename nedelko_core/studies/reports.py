"""A study or a map as a table for people: in plain text, in HTML and in LaTeX."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape
from itertools import product
from typing import Any, NamedTuple

from ..distributions.accuracy import decimals
from ..text import fixed, latex_text, listed, short
from ..version import __version__
from ..words import LANGUAGES, _, composed, counted, joined, translate
from .data_set import DataSet
from .paper_table import disagrees, printed, printed_bayes
from .results import COUNTED, ESTIMATES, Results
from .runner import Study
from .scores import Score
from .winners import Cell, Winners

Labels = Mapping[Any, str]  # the words for models' and methods' keys; a key that has none stands for itself


class Entry(NamedTuple):
    value: str
    stderr: str = ""
    printed: str = ""  # the paper's value for these very settings
    wins: bool = False
    disagrees: bool = False


@dataclass(frozen=True)
class Report:
    caption: str
    rows: list[list[Entry]]  # the first is the header
    key: str  # what the marks mean
    notes: list[str]
    second_table: Sequence[list[Entry]] = ()


def label(key: Any, labels: Labels | None) -> str:
    return (labels or {}).get(key, str(key))


def table(results: Results, labels: Labels | None = None) -> list[list[Entry]]:
    """A header, then a row for each model and N: its name, the Bayes rule's score if known, and each method's mean."""
    study = results.study
    header = [_("Model"), _("Bayes")] if study.scoring.has_bayes else [_("Model")]
    rows = [[Entry(text) for text in (*header, *(label(method, labels) for method in study.methods))]]
    for (name, model), n in product(study.models.items(), study.n):
        title = label(name, labels)
        row = [Entry(composed("{model}, N = {n}", model=title, n=short(n)) if len(study.n) > 1 else title)]
        if study.scoring.has_bayes:
            paper = printed_bayes(model) if _is_scored_as_printed(study, name) else None
            row.append(Entry(_bayes_text(study, name), printed=_as_printed(paper)))
        winner = results.winner(name, n)
        row += [_mean(results, name, method, n)._replace(wins=method == winner) for method in study.methods]
        rows.append(row)
    return rows


ESTIMATES_KEY = "The bias and the spread are the mean and the standard deviation of the estimate less the true score."
ESTIMATE_NAMES = {"training": _("Training error"), "cv": _("Cross-validation")}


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
            names.insert(0, composed("{model}, N = {n}", model=label(model, labels), n=short(n)))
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


STRICTER_MAP = _(
    "The map asks for more evidence than a table does, because it looks at each cell again and again as samples come "
    "in, and may stop at a lucky moment. So a table of the same samples can name a winner where the map names none."
)


def settings_text(thing: Any) -> str:
    """A model or a method with all its settings, on one line."""
    return " ".join(repr(thing).split())


def plain_text(results: Results | Winners) -> str:
    report = _report(results)
    rows = []
    for row in report.rows:
        rows.append([_plain_entry(entry) for entry in row])
        if any(entry.printed for entry in row[2:]):
            rows.append(["  printed", *(f"{e.printed} !" if e.disagrees else e.printed for e in row[1:])])
    key = report.key
    if len(rows) > len(report.rows):
        key += "  ! is more than three standard errors from the printed value."
    paragraphs = [report.caption, _aligned(rows), "\n".join([key, *report.notes])]
    if report.second_table:
        paragraphs.append(_aligned([[_plain_entry(entry) for entry in row] for row in report.second_table]))
        paragraphs.append(ESTIMATES_KEY)
    return "\n\n".join(paragraphs)


def _aligned(rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)


def html(results: Results | Winners) -> str:
    def row(entries: list[Entry], tag: str) -> str:
        texts = ((escape(_plain_entry(entry)), entry.wins) for entry in entries)
        cells = (f"<b>{text}</b>" if wins else text for text, wins in texts)
        return "<tr>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in cells) + "</tr>"

    def tagged(header: list[Entry], *rows: list[Entry]) -> str:
        body = "".join(row(entries, "td") for entries in rows)
        return f"<table><thead>{row(header, 'th')}</thead><tbody>{body}</tbody></table>"

    report = _report(results)
    notes = "".join(f"<p><small>{escape(note)}</small></p>" for note in (report.key, *report.notes))
    second_table = f"{tagged(*report.second_table)}<p><small>{ESTIMATES_KEY}</small></p>" if report.second_table else ""
    return f"<p>{escape(report.caption)}</p>{tagged(*report.rows)}{notes}{second_table}"


def latex(results: Results, labels: Labels | None = None, language: str = "en") -> str:
    """A `tabular` of the means, and with folds one of the estimates, under comments that give all the settings."""
    if language not in LANGUAGES:
        raise ValueError(f"language must be one of {', '.join(LANGUAGES)}, not {language!r}")

    def entry_text(entry: Entry) -> str:
        text = latex_text(translate(entry.value, language))
        if entry.stderr:
            text += rf" $\pm$ {latex_text(translate(entry.stderr, language))}"
        return rf"\textbf{{{text}}}" if entry.wins else text

    def tabular(entries: list[list[Entry]]) -> str:
        header, *rows = (" & ".join(map(entry_text, row)) + r" \\" for row in entries)
        opening = rf"\begin{{tabular}}{{l{'r' * (len(entries[0]) - 1)}}}"
        return "\n".join([opening, r"\hline", header, r"\hline", *rows, r"\hline", r"\end{tabular}", ""])

    study = results.study
    things = (*study.models.items(), *study.methods.items())
    comments = [translate(_caption(results), language)]
    comments += [f"{translate(label(key, labels), language)}: {settings_text(thing)}" for key, thing in things]
    comments += [f"{key}, test: {settings_text(test)}" for key, test in study.tests.items()]
    if study.folds:
        comments.append(f"folds: {study.folds}")
    tables = "\n".join(map(tabular, filter(None, [table(results, labels), estimates_table(results, labels)])))
    if re.search("[А-яЁё«»]", tables):
        comments.append(r"With pdfLaTeX, the preamble needs \usepackage[T2A]{fontenc}.")
    return "".join(f"% {' '.join(comment.split())}\n" for comment in comments) + tables


def value_text(value: Any) -> str:
    """A value on an axis of a map. An endless fraction, such as a third, is cut short."""
    if isinstance(value, str):
        return value
    return short(value if float(f"{value:.6g}") == value else float(f"{value:.3g}"))


def _report(results: Results | Winners) -> Report:
    if isinstance(results, Winners):
        return _map_report(results)
    notes = [odd_fits(results), results.failures, *results.study.gaps]
    notes += [f"{name} is scored on {settings_text(test)}." for name, test in results.study.tests.items()]
    if any(isinstance(model, DataSet) for model in results.study.models.values()):
        notes.append("A table's means and standard errors are of its own rows, not of the population behind them.")
    if results.has_infinite_mean:
        notes.append(why_infinite(results))
    key = "* leads every rival at 95%, on paired samples."
    return Report(_caption(results), table(results), key, list(filter(None, notes)), estimates_table(results))


def _map_report(winners: Winners) -> Report:
    plan = winners.plan
    (across, x_values), (up, y_values) = plan.axes.items()
    rows = [[Entry(f"{up} \\ {across}"), *(Entry(value_text(x)) for x in x_values)]]
    for y in reversed(y_values):
        rows.append([Entry(value_text(y)), *(_verdict(winners[x, y]) for x in x_values)])
    size = "" if "n" in plan.axes else f" at N = {short(plan.contest.n)}"
    caption = (
        f"{_score_text(plan.scoring)}{size}: the winner and its lead, from up to {plan.repeats:,} samples "
        f"a cell (seed {plan.seed}, Nedelko {__version__})"
    )
    key = "Each cell's verdict holds at 95%. A dash means that no winner can be named."
    notes = [STRICTER_MAP, winners.failures, *plan.gaps]
    return Report(caption, rows, key, list(filter(None, notes)))


def _verdict(cell: Cell) -> Entry:
    if cell.verdict and cell.verdict.wins:
        return Entry(f"{cell.winner} {fixed(cell.verdict.lead)}")
    return Entry("–" if cell.settled else "…")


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


def _plain_entry(entry: Entry) -> str:
    text = f"{entry.value} ±{entry.stderr}" if entry.stderr else entry.value
    return f"{text}*" if entry.wins else text


def _caption(results: Results) -> str:
    score = _score_text(results.study.scoring)
    source = _("(seed {seed}, Nedelko {version})", seed=results.seed, version=__version__)
    counts = [count for row in results.done for count, n in zip(row, results.n, strict=True) if count and n < math.inf]
    if not counts:
        return _("{score} at N = ∞, from fits to the distribution itself {source}", score=score, source=source)
    return counted(
        "{score} ± standard error at N = {sizes}, from {count:,} sample {source}",
        "{score} ± standard error at N = {sizes}, from {count:,} samples {source}",
        min(counts),
        score=score,
        sizes=listed(map(short, results.n)),
        source=source,
    )


def _score_text(score: Score) -> str:
    if score.score == "cost":
        return _("{score} (a miss costs {cost:g})", score=score.mean_label, cost=score.cost)
    return score.mean_label


def _as_printed(value: float | None) -> str:
    return "" if value is None else fixed(value, 3)
