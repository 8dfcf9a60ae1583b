"""`nedelko search`."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from tqdm import tqdm

from nedelko_core.formats.files import write_distribution
from nedelko_core.methods import METHODS
from nedelko_core.studies.families import families
from nedelko_core.studies.search import EFFORT, PLANE_EFFORT, default_rivals, search

from .output import PROGRESS_BAR, check_outputs, write_whole

EFFORT_MEANINGS = {
    "generations": "how long to search",
    "repeats": "samples for each candidate",
    "confirm": "fresh samples for the final lead",
}
SETTINGS = ("n", "dimensions", "heavy_tails", "trail", "family", "seed", *EFFORT_MEANINGS)


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("method", choices=METHODS)
    parser.add_argument("--rivals", nargs="+", choices=METHODS, metavar="METHOD", help="default: the paper's others")
    parser.add_argument("--trail", action="store_true", help="find where it trails by most instead")
    parser.add_argument("--family", choices=families(), help="search this family alone (default: two in turn)")
    parser.add_argument("--heavy-tails", action="store_true", help="let the classes be Student's t")
    for name, default, meaning in [
        ("n", 30, "the sample size"),
        ("dimensions", 2, "the number of features"),
        ("seed", 0, "of the search"),
    ]:
        parser.add_argument(f"--{name}", type=int, default=default, help=f"{meaning} (default: %(default)s)")
    for name, meaning in EFFORT_MEANINGS.items():
        defaults = f"{getattr(PLANE_EFFORT, name)} in the plane, {getattr(EFFORT, name)} beyond"
        parser.add_argument(f"--{name}", type=int, help=f"{meaning} (default: {defaults})")
    parser.add_argument("--output", type=Path, metavar="FILE", help="write the distribution here, not to the screen")


def run(options: Namespace) -> None:
    check_outputs([options.output])
    rivals = {key: METHODS[key]() for key in options.rivals or default_rivals(options.method) if key != options.method}
    settings = {name: getattr(options, name) for name in SETTINGS}
    with tqdm(**PROGRESS_BAR) as bar:
        found = search(METHODS[options.method](), rivals, progress=lambda now: bar.update(now.done - bar.n), **settings)
    # In ASCII, which survives the way that Windows PowerShell re-encodes redirected output.
    verdict = (
        f"Lead of {options.method} over {', '.join(rivals)} at N = {options.n}: {found.lead.mean:.4f} +/- "
        f"{found.lead.margin:.4f} (95%, {found.lead.count:,} fresh samples; "
        f"the search's own figure was {found.search_lead:.4f})"
    )
    text = f"# {verdict}\n{write_distribution(found.model)}"
    if options.output:
        write_whole(options.output, [text])
    sys.stdout.write(f"{verdict}\n" if options.output else text)
