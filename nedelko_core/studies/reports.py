"""A study or a map as a table for people: in plain text, in HTML and in LaTeX."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from itertools import product
from typing import Any, NamedTuple

from ..text import fixed, latex_text, listed, short
from ..version import __version__
from ..words import _, composed, counted, translate
from .paper_table import disagrees, printed, printed_bayes
from .results import COUNTED, Results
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
            paper = printed_bayes(model) if study.scoring == Score() else None
            row.append(Entry(fixed(study.scoring.bayes(model)), printed=_as_printed(paper)))
        winner = results.winner(name, n)
        row += [_mean(results, name, method, n)._replace(wins=method == winner) for method in study.methods]
        rows.append(row)
    return rows


def odd_fits(results: Results) -> str:
    names = (str(flag.name).lower() for flag in COUNTED)
    counts = dict(zip(names, results.odd_fits.sum((0, 1, 2)).tolist(), strict=True))
    return _(
        "Of {fits:,} fits: {constant:,} constant, {separable:,} separable, {singular:,} singular, "
        "{unconverged:,} unconverged, {failed:,} failed. All of them are in the means.",
        fits=int(results.done.sum()) * len(results.methods),
        **counts,
    )


INFINITE_LOG_LOSS = _(
    "A mean of ∞: on some sample the fit was certain of itself, as when the classes are separable or only one is "
    "present, and an error made with certainty has infinite log-loss. A penalty cures the first. "
    "A larger N makes both rare."
)


def settings_text(thing: Any) -> str:
    """A model or a method with all its settings, on one line."""
    return " ".join(repr(thing).split())


def plain_text(results: Results | Winners) -> str:
    report = _report(results)
    lines = []
    for row in report.rows:
        lines.append([_plain_entry(entry) for entry in row])
        if any(entry.printed for entry in row[2:]):
            lines.append(["  printed", *(f"{e.printed} !" if e.disagrees else e.printed for e in row[1:])])
    key = report.key
    if len(lines) > len(report.rows):
        key += "  ! is more than three standard errors from the printed value."
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    body = ["  ".join(map(str.ljust, line, widths)).rstrip() for line in lines]
    return "\n".join([report.caption, "", *body, "", key, *report.notes])


def html(results: Results | Winners) -> str:
    def row(entries: list[Entry], tag: str) -> str:
        texts = ((escape(_plain_entry(entry)), entry.wins) for entry in entries)
        cells = (f"<b>{text}</b>" if wins else text for text, wins in texts)
        return "<tr>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in cells) + "</tr>"

    report = _report(results)
    header, *rows = report.rows
    body = "".join(row(entries, "td") for entries in rows)
    notes = "".join(f"<p><small>{escape(note)}</small></p>" for note in (report.key, *report.notes))
    return (
        f"<p>{escape(report.caption)}</p><table><thead>{row(header, 'th')}</thead><tbody>{body}</tbody></table>{notes}"
    )


def latex(results: Results, labels: Labels | None = None, language: str = "en") -> str:
    """A `tabular`, under comments that give every model's and method's settings."""

    def entry_text(entry: Entry) -> str:
        text = latex_text(translate(entry.value, language))
        if entry.stderr:
            text += rf" $\pm$ {latex_text(entry.stderr)}"
        return rf"\textbf{{{text}}}" if entry.wins else text

    things = (*results.study.models.items(), *results.study.methods.items())
    comments = [translate(_caption(results), language)]
    comments += [f"{translate(label(key, labels), language)}: {settings_text(thing)}" for key, thing in things]
    entries = table(results, labels)
    header, *rows = (" & ".join(map(entry_text, row)) + r" \\" for row in entries)
    lines = ["% " + " ".join(comment.split()) for comment in comments]
    if re.search("[А-яЁё«»]", "".join([header, *rows])):
        lines.append(r"% With pdfLaTeX, the preamble needs \usepackage[T2A]{fontenc}.")
    lines.append(rf"\begin{{tabular}}{{l{'r' * (len(entries[0]) - 1)}}}")
    lines += [r"\hline", header, r"\hline", *rows, r"\hline", r"\end{tabular}", ""]
    return "\n".join(lines)


def value_text(value: Any) -> str:
    """A value on an axis of a map. An endless fraction, such as a third, is cut short."""
    if isinstance(value, str):
        return value
    return short(value if float(f"{value:.6g}") == value else float(f"{value:.3g}"))


def _report(results: Results | Winners) -> Report:
    if isinstance(results, Winners):
        return _map_report(results)
    notes = [odd_fits(results), results.failures]
    if results.has_infinite_mean:
        notes.append(INFINITE_LOG_LOSS)
    key = "* leads every rival at 95%, on paired samples."
    return Report(_caption(results), table(results), key, list(filter(None, notes)))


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
    return Report(caption, rows, key, list(filter(None, [winners.failures])))


def _verdict(cell: Cell) -> Entry:
    if cell.verdict and cell.verdict.wins:
        return Entry(f"{cell.winner} {fixed(cell.verdict.lead)}")
    return Entry("–" if cell.settled else "…")


def _mean(results: Results, model: Any, method: Any, n: float) -> Entry:
    study = results.study
    estimate = results.mean_risk(model, method, n)
    has_error = n < math.inf and math.isfinite(estimate.mean)
    entry = Entry(fixed(estimate.mean), fixed(estimate.stderr) if has_error else "")
    paper = printed(study.models[model], study.methods[method], n) if study.scoring == Score() else None
    if paper is None:
        return entry
    return entry._replace(printed=_as_printed(paper), disagrees=disagrees(estimate, paper))


def _plain_entry(entry: Entry) -> str:
    text = f"{entry.value} ±{entry.stderr}" if entry.stderr else entry.value
    return f"{text}*" if entry.wins else text


def _caption(results: Results) -> str:
    score = _score_text(results.study.scoring)
    source = _("(seed {seed}, Nedelko {version})", seed=results.seed, version=__version__)
    counts = [count for row in results.done for count, n in zip(row, results.n, strict=True) if n < math.inf]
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
    return "" if value is None else f"{value:.3f}"
