"""Everything that comes of a homework, as files. Only those under students/, and sheets.html, are for students."""

import io
import re
import zipfile
from collections.abc import Mapping, Sequence

from ..formats.spreadsheet import csv_bytes
from ..pacing import checkpoint
from ..words import _
from .assignment import Homework, Variant
from .bank import FORMAT
from .moodle import moodle_xml
from .sheets import document, sheet

STUDENTS = "students"
STUDENT_FILE = re.compile(r"variant-\d{3}(\.html|-task-\d+\.csv)")


def homework_files(homework: Homework) -> dict[str, bytes]:
    """Each file's content, by its path. None holds the secret."""
    variants = list(homework.variants())
    own_files, sheets, solutions = {}, [], []
    for variant in variants:
        checkpoint()
        sheets.append(sheet(homework, variant))
        solutions.append(sheet(homework, variant, solved=True))
        title = _("Homework, variant {number}", number=variant.number)
        own_files[f"{STUDENTS}/variant-{variant.number:03}.html"] = document(homework, title, sheets[-1:])
        for problem in variant.problems:
            if data := problem.task.data():
                own_files[f"{STUDENTS}/{problem.data_file}"] = data.encode()
    return {
        "sheets.html": document(homework, _("Homework"), sheets),
        "solutions.html": document(homework, _("Worked solutions"), solutions),
        "key.csv": key_csv(homework, variants),
        "moodle.xml": moodle_xml(homework, variants),
        **own_files,
    }


def key_csv(homework: Homework, variants: Sequence[Variant]) -> bytes:
    rows: list[Sequence[object]] = [
        ("student", "variant", "number", "task", "answer", "tolerance", "homework", "format")
    ]
    for variant in variants:
        for problem in variant.problems:
            place = variant.student, variant.number, problem.number, problem.kind
            answer = problem.task.answer_text, problem.task.tolerance_text
            rows.append((*place, *answer, homework.code, FORMAT))
    return csv_bytes(rows)


def zipped(files: Mapping[str, bytes]) -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, file in files.items():
            checkpoint()
            archive.writestr(path, file)
    return content.getvalue()
