"""`nedelko table` and `nedelko study`."""

import logging
import sys
import textwrap
import warnings
from argparse import Namespace
from pathlib import Path
from typing import Any

from tqdm import tqdm

from nedelko_core.formats.spreadsheet import CSV_ENCODING
from nedelko_core.formats.toml import under
from nedelko_core.studies import Results, Study, WinnerMap, spreadsheets
from nedelko_core.studies.files import read_study
from nedelko_core.studies.paper_table import ERRATUM, paper_study
from nedelko_core.text import terminal_text

from .output import PROGRESS_BAR, check_outputs, write_whole


def register(commands: Any) -> None:
    table = commands.add_parser("table", help="compute the paper's table, beside the printed values")
    table.add_argument("--repeats", type=int, default=10_000, help="samples for each model (default: %(default)s)")
    table.add_argument("--seed", type=int, default=0, help="default: %(default)s")
    table.set_defaults(run=_table)
    study = commands.add_parser("study", help="run a study file: a table of means, or a map of winners")
    study.add_argument("file", type=Path, metavar="FILE.toml")
    study.set_defaults(run=_study)
    for parser in table, study:
        parser.add_argument("--jobs", type=int, default=1, help="how many cores to use; -1 for all (default: 1)")
        parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask scheduler's cluster")
        parser.add_argument("--csv", type=Path, metavar="FILE", help="write the summary here")
        parser.add_argument("--replicates", type=Path, metavar="FILE", help="write every fit's risk here, as CSV")
        parser.add_argument("--latex", type=Path, metavar="FILE", help="write the table here, as a LaTeX tabular")


def _table(options: Namespace) -> None:
    _run(paper_study(options.repeats, options.seed), options, [])
    print(textwrap.fill(ERRATUM, 110))


def _study(options: Namespace) -> None:
    with under(str(options.file)), warnings.catch_warnings(record=True, action="always") as notices:
        plan = read_study(options.file.read_bytes(), options.file.parent)
    for notice in notices:
        print(terminal_text(str(notice.message)), file=sys.stderr)
    if isinstance(plan, WinnerMap) and options.replicates:
        raise ValueError("a map keeps no replicates: use --csv, or run one of its cells as a study")
    if isinstance(plan, WinnerMap) and options.latex:
        raise ValueError("a map has no LaTeX table: use --csv")
    _run(plan, options, [options.file])


def _run(plan: Study | WinnerMap, options: Namespace, inputs: list[Path]) -> None:
    check_outputs([options.csv, options.replicates, options.latex], inputs)
    if options.scheduler:
        logging.disable()  # Dask logs a traceback for each lost connection, where our one line will do
    with tqdm(**PROGRESS_BAR) as bar:
        results = plan.run(options.jobs, options.scheduler, lambda now: bar.update(now.progress - bar.n))
    try:
        if options.csv:
            write_whole(options.csv, spreadsheets.summary_csv(results), CSV_ENCODING)
        if options.replicates and isinstance(results, Results):
            write_whole(options.replicates, spreadsheets.replicates_csv(results), CSV_ENCODING)
        if options.latex and isinstance(results, Results):
            write_whole(options.latex, [results.to_latex()])
    finally:
        print(terminal_text(repr(results)))  # a full disk must not cost the whole run
