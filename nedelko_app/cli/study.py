"""`nedelko study`."""

import logging
import warnings
from argparse import ArgumentParser, Namespace
from pathlib import Path

from tqdm import tqdm

from nedelko_core.formats.spreadsheet import CSV_ENCODING
from nedelko_core.formats.toml import under
from nedelko_core.studies import Results, Study, WinnerMap, spreadsheets
from nedelko_core.studies.files import read_study

from .output import PROGRESS_BAR, check_outputs, say, warn, write_whole


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE.toml")
    add_running_options(parser)


def add_running_options(parser: ArgumentParser) -> None:
    parser.add_argument("--jobs", type=int, default=1, help="how many cores to use; -1 for all (default: 1)")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask scheduler's cluster")
    parser.add_argument("--csv", type=Path, metavar="FILE", help="write the summary here")
    parser.add_argument("--replicates", type=Path, metavar="FILE", help="write every fit's risk here, as CSV")
    parser.add_argument("--latex", type=Path, metavar="FILE", help="write the table here, as a LaTeX tabular")


def run(options: Namespace) -> None:
    with under(str(options.file)), warnings.catch_warnings(record=True, action="always") as notices:
        plan = read_study(options.file.read_bytes(), options.file.parent)
    for notice in notices:
        warn(str(notice.message))
    if isinstance(plan, WinnerMap) and options.replicates:
        raise ValueError("a map keeps no replicates: use --csv, or run one of its cells as a study")
    if isinstance(plan, WinnerMap) and options.latex:
        raise ValueError("a map has no LaTeX table: use --csv")
    run_plan(plan, options, [options.file])


def run_plan(plan: Study | WinnerMap, options: Namespace, inputs: list[Path]) -> None:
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
        say(repr(results))  # a full disk must not cost the whole run
