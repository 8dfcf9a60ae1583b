"""Everything that comes of a homework, as files. Only sheets.html and those under students/ are for students."""

import io
import re
import zipfile
from collections.abc import Iterable

from markupsafe import Markup

from nedelko_core.formats.spreadsheet import csv_bytes, workbook_bytes
from nedelko_core.lazy import cached_property
from nedelko_core.pacing import checkpoint
from nedelko_core.version import __version__
from nedelko_core.words import _

from .answer_table import blank_rows
from .assignment import Homework, Variant
from .key import key_csv
from .moodle import moodle_xml
from .writing import fill, handout_title

KEY = "key.csv"
BLANK_CSV, BLANK_WORKBOOK = "answers.csv", "answers.xlsx"
STUDENTS = "students"
STUDENT_FILE = re.compile(r"variant-\d{3}(\.html|-task-\d+\.csv)")


class HomeworkFiles:
    """Draws the variants once, and writes any of the files. None holds the secret."""

    def __init__(self, homework: Homework) -> None:
        self._homework = homework
        self._variants = homework.variants()

    def handouts(self) -> bytes:
        return self._document(_("Homework"), self._handouts)

    def solutions(self) -> bytes:
        handouts = (self._handout(variant, solved=True) for variant in self._variants)
        return self._document(_("Worked solutions"), handouts)

    def key(self) -> bytes:
        return key_csv(self._homework, self._variants)

    def moodle(self) -> bytes:
        return moodle_xml(self._homework, self._variants)

    def blank_workbook(self) -> bytes:
        return workbook_bytes(blank_rows(self._homework))

    def by_path(self) -> dict[str, bytes]:
        files = {
            KEY: self.key(),
            "moodle.xml": self.moodle(),
            "solutions.html": self.solutions(),
            "sheets.html": self.handouts(),
            BLANK_CSV: csv_bytes(blank_rows(self._homework)),
            BLANK_WORKBOOK: self.blank_workbook(),
        }
        for variant, own_handout in zip(self._variants, self._handouts, strict=True):
            own_document = self._document(handout_title(variant), [own_handout])
            files[f"{STUDENTS}/variant-{variant.number:03}.html"] = own_document
            for problem in variant.problems:
                if data := problem.task.data():
                    files[f"{STUDENTS}/{problem.data_file}"] = data.encode()
        return files

    def zipped(self) -> bytes:
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
            for path, file in self.by_path().items():
                checkpoint()
                archive.writestr(path, file)
        return content.getvalue()

    @cached_property
    def _handouts(self) -> list[str]:
        return [self._handout(variant) for variant in self._variants]

    def _handout(self, variant: Variant, solved: bool = False) -> str:
        """One student's part of a document."""
        checkpoint()
        title = handout_title(variant, solved)
        return fill("handout.html", self._homework, variant=variant, solved=solved, title=title)

    def _document(self, title: str, handouts: Iterable[str]) -> bytes:
        """HTML that needs no script and makes no request. Each handout starts a new page when printed."""
        body = Markup("".join(handouts))
        return fill("document.html", self._homework, title=title, body=body, version=__version__).encode()
