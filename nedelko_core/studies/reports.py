"""A study's results as a table for people, as CSV and as LaTeX."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from ..text import fixed, latex_text, listed, spreadsheet_text
from ..version import __version__
from .paper_table import disagrees, printed, printed_bayes
from .results import COUNTED, Results
from .runner import Study

if TYPE_CHECKING:
    from pandas import DataFrame


class Cell(NamedTuple):
    value: str
    stderr: str = ""
    printed: str = ""  # the paper's value for these very settings
    wins: bool = False
    disagrees: bool = False


def table(study: Study, results: Results) -> list[list[Cell]]:
    """A header, then a row for each model and N: its name, the Bayes risk and each method's mean risk."""
    rows = [[Cell(str(name)) for name in ("Model", "Bayes", *study.methods)]]
    for (name, model), n in product(study.models.items(), study.n):
        title = Cell(f"{name}, N = {n}" if len(study.n) > 1 else str(name))
        row = [title, Cell(fixed(model.bayes_risk()), printed=_three(printed_bayes(model)))]
        winner = results.winner(name, n)
        for key, method in study.methods.items():
            estimate, paper = results.mean_risk(name, key, n), printed(model, method, n)
            differs = paper is not None and disagrees(estimate, paper)
            row.append(Cell(fixed(estimate.mean), fixed(estimate.stderr), _three(paper), key == winner, differs))
        rows.append(row)
    return rows


def plain_text(study: Study, results: Results) -> str:
    lines = []
    for row in table(study, results):
        lines.append([cell.value + f" ±{cell.stderr}" * bool(cell.stderr) + "*" * cell.wins for cell in row])
        if any(cell.printed for cell in row[2:]):
            lines.append(["  printed", *(cell.printed + " !" * cell.disagrees for cell in row[1:])])
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    body = ["  ".join(map(str.ljust, line, widths)).rstrip() for line in lines]
    key = "* leads every rival at 95%, on paired samples."
    if any(line[0] == "  printed" for line in lines):
        key += "  ! is more than three standard errors from the printed value."
    return "\n".join([_caption(results), "", *body, "", key, odd_fits(results)])


def odd_fits(results: Results) -> str:
    counts = results.odd_fits.sum((0, 1, 2))
    kinds = ", ".join(f"{count:,} {str(flag.name).lower()}" for flag, count in zip(COUNTED, counts, strict=True))
    return f"Of {results.done.sum() * len(results.methods):,} fits: {kinds}. All of them are in the means."


def latex(study: Study, results: Results) -> str:
    def entry(cell: Cell) -> str:
        text = latex_text(cell.value) + rf" $\pm$ {cell.stderr}" * bool(cell.stderr)
        return rf"\textbf{{{text}}}" if cell.wins else text

    header, *rows = (" & ".join(map(entry, row)) + r" \\" for row in table(study, results))
    start = rf"\begin{{tabular}}{{l{'r' * (len(study.methods) + 1)}}}"
    return "\n".join(
        [f"% {_caption(results)}", start, r"\hline", header, r"\hline", *rows, r"\hline", "\\end{tabular}\n"]
    )


def summary_csv(results: Results) -> Iterator[str]:
    return _csv([results.summary()], results)


def replicates_csv(results: Results) -> Iterator[str]:
    return _csv(results.replicate_blocks(), results)


def _csv(blocks: Iterable["DataFrame"], results: Results) -> Iterator[str]:
    safe = {name: spreadsheet_text(name) for name in (*results.models, *results.methods)}
    for index, block in enumerate(blocks):
        block = block.assign(model=block["model"].map(safe), method=block["method"].map(safe))
        yield block.assign(seed=results.seed, version=__version__).to_csv(
            index=False, header=index == 0, lineterminator="\n"
        )


def _caption(results: Results) -> str:
    return (
        f"Mean risk ± standard error at N = {listed(results.n)}, from {results.done.min():,} samples "
        f"(seed {results.seed}, Nedelko {__version__})"
    )


def _three(value: float | None) -> str:
    return "" if value is None else f"{value:.3f}"
