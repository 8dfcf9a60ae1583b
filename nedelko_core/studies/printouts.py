"""A study or a map as a table for people: in plain text, in HTML and in LaTeX."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from ..text import fixed, latex_text, listed, short
from ..version import __version__
from ..words import LANGUAGES, _, counted, translate
from .data_set import DataSet
from .reports import (
    STRICTER_MAP,
    Entry,
    Labels,
    estimates_table,
    label,
    odd_fits,
    settings_text,
    table,
    value_text,
    why_infinite,
)
from .results import Results
from .scores import Score
from .winners import Cell, Winners

ESTIMATES_KEY = "The bias and the spread are the mean and the standard deviation of the estimate less the true score."


@dataclass(frozen=True)
class Report:
    caption: str
    rows: list[list[Entry]]  # the first is the header
    key: str  # what the marks mean
    notes: list[str]
    second_table: Sequence[list[Entry]] = ()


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
