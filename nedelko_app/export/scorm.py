"""The static course as a SCORM 1.2 package. It is one activity, whose page talks to the platform: see web/scorm.js."""

import io
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

from nedelko_core.words import LANGUAGES, _, translate

from ..course.contents import LESSONS, title_of
from ..player import bundle
from . import documents, site
from .standalone import Surroundings
from .work import Work, part

LAUNCH = PurePosixPath("launch.html")
MANIFEST = PurePosixPath("imsmanifest.xml")
MOST_NAMED = 3  # lessons in a package's title, which the standard holds to 200 characters
COURSE_TITLE = _("Linear classifiers")
NO_PLATFORM = _("No learning platform was found, so your progress stays in this browser and is not reported.")


def package_of(lessons: Sequence[str], language: str) -> Work[bytes]:
    around = site.surroundings(lessons=lessons)
    pages = {}
    for done, name in enumerate(around.pages):
        pages[name] = yield from part(site.recorded_page(name, around), done, 1, len(around.pages))
    return (yield from part(zipped(files_of(around, pages, language)), 1, 0, 1))


def files_of(around: Surroundings, pages: Mapping[str, site.RecordedPage], language: str) -> site.Files:
    """`language` is that of the title. The lessons are in every one."""
    lessons = [name for name in around.pages if name in LESSONS]
    titles = [title_of(name, language) for name in lessons]
    title = " · ".join(titles) if len(titles) <= MOST_NAMED else translate(COURSE_TITLE, language)
    course = {
        "first": lessons[0] if len(lessons) == 1 else site.FIRST,
        "steps": [f"{name}/{step}" for name in lessons for step in around.pages[name]],
        "tasks": [f"{name}/{step}" for name in lessons for step in pages[name].tasks],
        "no_platform": {code: translate(NO_PLATFORM, code) for code in LANGUAGES},
    }
    files = site.shared_files(around)
    for name in around.pages:
        files |= pages[name].files
    script = bundle.script(bundle.WEB / "scorm.js")
    files[LAUNCH] = documents.filled("launch.html", language, title, course=course, script=script)
    # A platform keeps its students' records when a package is replaced by one of the same name.
    name = f"nedelko-{zlib.crc32(' '.join(lessons).encode()):08x}"
    manifest = documents.filled("imsmanifest.xml", language, title, name=name, launch=LAUNCH, paths=list(files))
    return {MANIFEST: manifest, **files}


def zipped(files: site.Files) -> Work[bytes]:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for done, (path, text) in enumerate(files.items()):
            archive.writestr(str(path), text)
            yield done / len(files)
    return content.getvalue()
