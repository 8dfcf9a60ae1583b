"""The tab that marks: a key, and the answers as a file or as typed."""

from dataclasses import dataclass, field
from typing import Self

from nedelko_core.formats.links import Typed
from nedelko_core.formats.spreadsheet import CSV_MEDIA_TYPE, WORKBOOK_MEDIA_TYPE, csv_bytes, workbook_bytes
from nedelko_core.words import _, composed, joined, reason

from ...homework.answer_table import read_answers, typed_answers
from ...homework.key import AnswerKey
from ...homework.marking import Marks, Result, Share, mark
from ...ui.blocks import Block, Cell, Download, Field, Group, Notice, Table, Text
from ...ui.controls import Upload
from ...ui.form import File, Form, State
from ...ui.screen import Screen
from .uploads import LARGEST, given_file, given_key

KEY = Upload(_("The homework's key"), _("Its file key.csv."), LARGEST)
ANSWERS = Upload(
    _("The table of answers"),
    _("A workbook or a CSV file, from a spreadsheet or an online form. Its columns are variant, 1, 2, …"),
    LARGEST,
)
TYPED = Typed(_("Or type the answers"), lines=6, longest=50_000)
HOW_TO_TYPE = _(
    "A line for each student: the variant, and then the answers, parted by spaces, as in “7  0.224  1/3  -  −4,5”. "
    "A dash stands for no answer. A reload clears the box."
)
NEEDS_KEY = _("Give the homework's key.csv, and then the students' answers. The server keeps neither after you leave.")
BY_CHANCE = _("One wrong answer is often right for another variant by chance. Several for the same variant seldom are.")
SIGNS = {1: Cell("1"), 0: Cell("0", look="faint"), None: Cell("?", look="alert")}


@dataclass(frozen=True)
class Marking(State):
    key: AnswerKey | None = field(hash=False)
    file: File | None
    typed: str

    @classmethod
    def read(cls, form: Form, show: bool = True) -> Self:
        key = given_key(form, "key", KEY, show)
        file = given_file(form, "answers", ANSWERS, lambda file: None, show)
        typed = form.control("typed", TYPED, "", private=True, place="inline", show=show and not file)
        return cls(key, file, typed)

    def screen(self) -> Screen:
        if not self.key:
            return Screen(above=[Notice(NEEDS_KEY)])
        box: list[Block] = [] if self.file else [Field("typed"), Text(HOW_TO_TYPE, "caption")]
        if not self.file and not self.typed.strip():
            return Screen(above=box)
        try:
            table = read_answers(self.file.content, self.key) if self.file else typed_answers(self.typed, self.key)
        except ValueError as error:
            return Screen(above=[*box, Notice(reason(error), "error")])
        marks = mark(self.key, table)
        downloads = _downloads(marks, table.separator)
        title = _("Marks for homework {code}", code=self.key.code)
        return Screen(
            above=box,
            below=[Text(title, "heading"), *_notices(marks), downloads, *_tables(marks)],
            exports=[downloads],
        )


def _downloads(marks: Marks, separator: str) -> Block:
    def workbook(language: str) -> bytes:
        return workbook_bytes(marks.rows(language))

    def csv(language: str) -> bytes:
        return csv_bytes(marks.rows(language), separator)

    return Group(
        [
            Download("marks.xlsx", _("Marks for Excel"), "marks.xlsx", WORKBOOK_MEDIA_TYPE, workbook, worded=True),
            Download("marks.csv", _("Marks as CSV"), "marks.csv", CSV_MEDIA_TYPE, csv, worded=True),
        ]
    )


def _notices(marks: Marks) -> list[Block]:
    notices: list[Block] = [Notice(remark) for remark in marks.remarks]
    if in_doubt := sum(len(result.marks) < len(marks.key.kinds) for result in marks.results):
        notices.insert(0, Notice(_("Rows that lack a mark: {count}. Each shows a ?.", count=in_doubt), "warning"))
    return notices


def _tables(marks: Marks) -> list[Block]:
    def row(result: Result) -> list[str | Cell]:
        whose = composed("{variant}. {student}", variant=result.variant, student=result.student)
        remarks = [joined(result.remarks)] if result.remarks else []
        signs = [SIGNS[result.marks.get(number)] for number in marks.key.kinds]
        score = SIGNS[None] if result.score is None else Cell(str(result.score), look="strong")
        return [Cell(whose if result.student else str(result.variant), remarks), *signs, score]

    def share_row(share: Share) -> list[str | Cell]:
        title = composed("{number}. {title}", number=share.number, title=share.title)
        return [title, Cell(share.percent, [f"{share.right} / {share.marked}"])]

    return [
        Table([_("Task"), _("Right answers")], list(map(share_row, marks.shares()))),
        Table([_("Variant"), *map(str, marks.key.kinds), _("Total")], list(map(row, marks.results)), compact=True),
        *([Text(BY_CHANCE, "caption")] if any(result.remarks for result in marks.results) else []),
    ]
