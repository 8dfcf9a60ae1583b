"""`nedelko export`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..export import summary
from ..export.addresses import page_and_link
from ..export.dialog import NO_SLIDER, sliders_among
from ..export.scene_file import scene_file
from ..export.work import result
from ..visits.visit import Visit
from .output import check_outputs, chosen_output, warn, write_whole

OTHER_FORMATS = (".png", ".svg", ".gif", ".mp4", ".pdf")


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("link", metavar="LINK", help='whole, or from its path on, as in "/?model=1&n=inf"')
    parser.add_argument(
        "--slider",
        action="append",
        metavar="KEY",
        help="a key of the link, such as kappa, or none; it may be given twice (default: the page's main slider)",
    )
    parser.add_argument("--output", type=Path, metavar="FILE", help="default: a new file, named for the scene")


def run(options: Namespace) -> None:
    name, link = page_and_link(options.link)
    visit = Visit(name, link)
    if warnings := visit.warnings():
        raise ValueError(f"mend the link first, as the page would say: {' '.join(warnings)}")
    if visit.page.private and not visit.sheet().screen.plots:
        raise ValueError(f"/{name} has no picture at this link")
    sliders = options.slider or list(sliders_among(visit.own_controls))[:1]
    sliders = [key for key in sliders if key not in NO_SLIDER]
    path = chosen_output(options.output, Path(summary.file_name(visit, "html", sliders)))
    if path.suffix.lower() in OTHER_FORMATS:
        raise ValueError(f"this command writes HTML, not {path.suffix}: for a picture, use Export on the page")
    check_outputs([path])

    file = result(scene_file(visit, sliders))
    write_whole(path, [file.html])
    report = [f"Wrote {path} ({len(file.html.encode()) / 1e6:.1f} MB).", *file.remarks]
    warn(" ".join(report))
