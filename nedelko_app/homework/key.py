"""A homework's key.csv: written with the homework, and read again to keep its variants or to mark it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from nedelko_core.formats.spreadsheet import csv_bytes
from nedelko_core.text import listed, spreadsheet_text
from nedelko_core.words import _

from .answers import is_within, number_in
from .assignment import MAX_PROBLEMS, MAX_VARIANTS, Homework, Variant
from .bank import FORMAT, KINDS, homework_tasks

NEEDED_COLUMNS = ("student", "variant", "number", "task", "answer", "tolerance", "homework")
COLUMNS = (*NEEDED_COLUMNS, "format")
NUMBERS = range(1, MAX_VARIANTS + 1)  # that a variant or a task may have


class RightAnswer(NamedTuple):
    value: float
    tolerance: float

    def accepts(self, number: float) -> bool:
        return is_within(number, self.value, self.tolerance)


@dataclass(frozen=True)
class AnswerKey:
    code: str  # the homework's four letters
    students: Mapping[int, str]  # by variant; a name is empty if the homework had none
    kinds: Mapping[int, str]  # by the task's number
    answers: Mapping[tuple[int, int], RightAnswer]  # by the variant and the task's number

    def comes_from(self, secret: str) -> bool:
        """Told by the answers, since the four letters depend on the tasks too."""
        known = {number: kind for number, kind in self.kinds.items() if kind in KINDS}
        variants = sorted(self.students)[:3]
        for number, kind in known.items():
            tasks = list(islice(homework_tasks(kind, secret), variants[-1]))
            if not all(self.answers[variant, number].accepts(tasks[variant - 1].answer) for variant in variants):
                return False
        return bool(known)


def key_csv(homework: Homework, variants: Iterable[Variant]) -> bytes:
    rows: list[Sequence[object]] = [COLUMNS]
    for variant in variants:
        for problem in variant.problems:
            place = variant.student, variant.number, problem.number, problem.kind
            answer = problem.task.answer_text, problem.task.tolerance_text
            rows.append((*place, *answer, homework.code, FORMAT))
    return csv_bytes(rows)


def read_key(content: bytes | str) -> AnswerKey:
    """As it was written, or as a spreadsheet has sorted and saved it."""
    from nedelko_core.tables import read_text_table

    table = read_text_table(content)
    header = [heading.lower() for heading in table.header or ()]
    if missing := [column for column in NEEDED_COLUMNS if column not in header]:
        raise ValueError(_("This is not a homework's key: it lacks the columns {columns}.", columns=listed(missing)))
    if not 1 <= len(table.rows) <= MAX_PROBLEMS:
        raise ValueError(
            _("A key has from 1 to {most:,} rows, not {count:,}.", most=MAX_PROBLEMS, count=len(table.rows))
        )

    rows = [dict(zip(header, row, strict=True)) for row in table.rows]
    code = rows[0]["homework"]
    students: dict[int, str] = {}
    kinds: dict[int, str] = {}
    answers: dict[tuple[int, int], RightAnswer] = {}
    for line, row in zip(table.lines, rows, strict=True):
        variant, number = (int(_number(row, column, line, NUMBERS)) for column in ("variant", "number"))
        student, kind = unguarded(row["student"]), row["task"]
        agrees = students.setdefault(variant, student) == student and kinds.setdefault(number, kind) == kind
        if not agrees or row["homework"] != code or (variant, number) in answers:
            raise ValueError(_("Line {line} of the key repeats or contradicts an earlier one.", line=line))
        answers[variant, number] = RightAnswer(_number(row, "answer", line), _number(row, "tolerance", line))
    for variant in students:
        for number in kinds:
            if (variant, number) not in answers:
                raise ValueError(_("The key lacks task {number} of variant {variant}.", number=number, variant=variant))
    return AnswerKey(code, students, dict(sorted(kinds.items())), answers)


def unguarded(name: str) -> str:
    """Without the apostrophe that kept a spreadsheet from taking it for a formula."""
    return name[1:] if name and spreadsheet_text(name[1:]) == name else name


def _number(row: Mapping[str, str], column: str, line: int, among: range | None = None) -> float:
    number = number_in(row[column])
    if number is None or (among and number not in among):
        cell = {"line": line, "text": row[column][:40], "column": column}
        raise ValueError(_("Line {line} of the key cannot have “{text}” in the column {column}.", **cell))
    return number
