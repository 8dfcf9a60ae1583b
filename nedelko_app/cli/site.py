"""`nedelko site`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from joblib import Parallel, delayed
from tqdm import tqdm

from nedelko_core.words import LANGUAGES

from ..course.contents import LESSONS
from ..export import scorm, site
from ..export.documents import MARK
from ..export.standalone import Surroundings
from ..export.work import result
from .output import PROGRESS_BAR, check_outputs, say, write_whole

MARK_WITHIN = 100  # bytes from the start of a file
MOST_PAGES_ALONE = 3  # one lesson, with the first page and the glossary, is done before other processes could start


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder", type=Path, nargs="?", metavar="FOLDER", help="it is made if need be, and keeps its other files"
    )
    parser.add_argument("--lessons", nargs="+", metavar="NAME", help="as in their addresses (default: all)")
    parser.add_argument("--scorm", type=Path, metavar="FILE", help="a SCORM 1.2 package, as well or instead")
    parser.add_argument("--language", choices=list(LANGUAGES), default="en", help="of that package's title")
    parser.add_argument("--app", default="", metavar="ADDRESS", help="a live app, to link to for what needs Python")
    parser.add_argument("--jobs", type=int, default=-1, metavar="N", help="processes (default: one for each core)")


def run(options: Namespace) -> None:
    folder: Path | None = options.folder
    if not folder and not options.scorm:
        raise ValueError("name a FOLDER for the site, before any --lessons, or a package with --scorm FILE")
    around = site.surroundings(options.app, ",".join(options.lessons or LESSONS).split(","))
    files = site.shared_files(around)
    recorded = [path for name in around.pages for path in site.recorded_paths(name, around)]
    _prepare([folder / path for path in (*files, *recorded)] if folder else [], options.scorm)

    # Nothing is written until all is made, so that a run that is broken off leaves an earlier site whole.
    pages = _recorded(around, options.jobs)
    if folder:
        files |= {path: text for page in pages.values() for path, text in page.files.items()}
        for path, text in files.items():
            write_whole(folder / path, [text])
        size = sum(len(text.encode()) for text in files.values())
        say(f"Wrote {len(files)} files ({size / 1e6:.1f} MB). Open {folder / 'index.html'}.")
    if options.scorm:
        package = result(scorm.zipped(scorm.files_of(around, pages, options.language)))
        write_whole(options.scorm, [package], encoding=None)
        say(f"Wrote {options.scorm} ({len(package) / 1e6:.1f} MB), a SCORM 1.2 package.")
    if not options.app:
        print("What needs Python is left out. To link to it in a live app, give its address with --app.")


def _recorded(around: Surroundings, jobs: int) -> dict[str, site.RecordedPage]:
    if len(around.pages) <= MOST_PAGES_ALONE:
        jobs = 1
    work = (delayed(_recorded_page)(name, around) for name in around.pages)
    bar = PROGRESS_BAR | {"total": len(around.pages), "desc": "Lessons"}
    return dict(tqdm(Parallel(jobs, return_as="generator_unordered")(work), **bar))


def _recorded_page(name: str, around: Surroundings) -> tuple[str, site.RecordedPage]:
    return name, result(site.recorded_page(name, around))


def _prepare(paths: list[Path], package: Path | None) -> None:
    """Refuse before the long work. Only a file of an earlier site may be replaced."""
    for path in filter(Path.is_file, paths):
        with path.open("rb") as file:
            if MARK.encode() not in file.read(MARK_WITHIN):
                raise ValueError(f"{path} is not from an earlier site, and would be lost: choose another folder")
    for path in paths:
        path.parent.mkdir(parents=True, exist_ok=True)
    check_outputs([*paths, package])
