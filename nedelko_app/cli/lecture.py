"""`nedelko lecture`."""

import re
from argparse import ArgumentParser, Namespace
from pathlib import Path

from tqdm import tqdm

from nedelko_core.formats.toml import under
from nedelko_core.words import LANGUAGES

from ..export.work import result
from ..lecture.document import LARGEST_FILE, parsed, text_of
from ..lecture.offline import lecture_file
from .output import PROGRESS_BAR, check_outputs, chosen_output, warn, write_whole


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the lecture: see docs/lectures.md")
    parser.add_argument("--output", type=Path, metavar="FILE", help="default: a new file beside it, ending in .html")
    parser.add_argument(
        "--language", choices=list(LANGUAGES), help="of the scenes (default: ru if a heading is in Cyrillic, else en)"
    )


def run(options: Namespace) -> None:
    with under(str(options.file)), options.file.open("rb") as source:
        lecture = parsed(text_of(source.read(LARGEST_FILE + 1)))
    path = chosen_output(options.output, options.file.with_suffix(".html"))
    check_outputs([path], [options.file])
    is_russian = any(re.search("[а-я]", section.heading) for section in lecture.sections)
    language = options.language or ("ru" if is_russian else "en")

    with tqdm(desc="Slides", **PROGRESS_BAR) as bar:
        file = result(lecture_file(lecture, language), lambda share: bar.update(share - bar.n))
    write_whole(path, [file.html])
    for remark in (*file.remarks, f"Wrote {path} ({len(file.html.encode()) / 1e6:.1f} MB)."):
        warn(remark)
