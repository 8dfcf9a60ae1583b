"""`nedelko table`."""

import textwrap
from argparse import ArgumentParser, Namespace

from nedelko_core.studies.paper_table import ERRATUM, paper_study

from .study import add_running_options, run_plan


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--repeats", type=int, default=10_000, help="samples for each model (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=0, help="default: %(default)s")
    add_running_options(parser)


def run(options: Namespace) -> None:
    run_plan(paper_study(options.repeats, options.seed), options, [])
    print(textwrap.fill(ERRATUM, 110))
