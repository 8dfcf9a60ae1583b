"""`nedelko table` and `nedelko study`."""

import textwrap
from argparse import Namespace
from pathlib import Path
from typing import Any

from tqdm import tqdm

from ..formats.files import read_study
from ..formats.spreadsheet import CSV_ENCODING
from ..formats.toml import under
from ..studies import Study, reports
from ..studies.paper_table import ERRATUM, paper_study
from ..text import terminal_text
from .output import check_outputs, write_whole


def register(commands: Any) -> None:
    table = commands.add_parser("table", help="compute the paper's table, beside the printed values")
    table.add_argument("--repeats", type=int, default=10_000, help="samples for each model (default: %(default)s)")
    table.add_argument("--seed", type=int, default=0, help="default: %(default)s")
    table.set_defaults(run=_table)
    study = commands.add_parser("study", help="run a study file")
    study.add_argument("file", type=Path, metavar="FILE.toml")
    study.set_defaults(run=_study)
    for parser in table, study:
        parser.add_argument("--jobs", type=int, default=1, help="how many cores to use; -1 for all (default: 1)")
        parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask scheduler's cluster")
        parser.add_argument("--csv", type=Path, metavar="FILE", help="write the summary here")
        parser.add_argument("--replicates", type=Path, metavar="FILE", help="write every fit's risk here, as CSV")


def _table(options: Namespace) -> None:
    _run(paper_study(options.repeats, options.seed), options, [])
    print(textwrap.fill(ERRATUM, 110))


def _study(options: Namespace) -> None:
    with under(str(options.file)):
        study = read_study(options.file.read_bytes())
    _run(study, options, [options.file])


def _run(study: Study, options: Namespace, inputs: list[Path]) -> None:
    check_outputs([options.csv, options.replicates], inputs)
    with tqdm(total=study.fits, unit=" fits", unit_scale=True, leave=False) as bar:
        results = study.run(options.jobs, options.scheduler, lambda now: bar.update(now.progress * study.fits - bar.n))
    for path, pieces in (options.replicates, reports.replicates_csv), (options.csv, reports.summary_csv):
        if path:
            write_whole(path, pieces(results), CSV_ENCODING)
    print(terminal_text(reports.plain_text(study, results)))
