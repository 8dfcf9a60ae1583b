"""Marks from a key and a table of answers. Whatever is in doubt is named, and left without a mark."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from nedelko_core.pacing import checkpoint
from nedelko_core.text import fixed, listed
from nedelko_core.words import _, composed, joined, translate

from .answer_table import AnswerTable, Submission
from .answers import number_in
from .bank import KINDS
from .key import AnswerKey
from .roster import spelling_free

NO_ANSWER = ("", "-", "–", "—", "−")
# "7", "007", "Variant 7", or "BCDF-7", as beside each task of a handout.
VARIANT = re.compile(
    r"(?:variant|var|вариант|вар|no|v|в)?[\s.#№-]*(?:([a-z]{4})\W*)?(\d{1,9})(?:[.,]0*|[:)])?", re.IGNORECASE
)
LONGEST_QUOTED = 30


class Result(NamedTuple):
    """One row of the answers, marked."""

    line: int
    variant: int | str  # as it was written, if it is unknown
    student: str
    marks: Mapping[int, int]  # 1 or 0 by the task's number; one that cannot be marked is missing
    remarks: Sequence[str]
    is_blank: bool = False

    @property
    def score(self) -> int | None:
        return sum(self.marks.values()) if self.marks else None

    def account(self) -> str:
        """Its remarks, after whose they are."""
        whose = _("Line {line}, variant {variant}", line=self.line, variant=self.variant or "?")
        whose = composed("{whose} ({student})", whose=whose, student=self.student) if self.student else whose
        return composed("{whose}: {remarks}", whose=whose, remarks=joined(self.remarks))


class Share(NamedTuple):
    """How a task went, among those who handed anything in."""

    number: int
    title: str
    right: int
    marked: int

    @property
    def percent(self) -> str:
        return fixed(100 * self.right / self.marked, 0, "%") if self.marked else "–"


@dataclass(frozen=True)
class Marks:
    key: AnswerKey
    results: Sequence[Result]  # in the order of the table
    remarks: Sequence[str]  # on the table as a whole

    def shares(self) -> list[Share]:
        shares = []
        for number, kind in self.key.kinds.items():
            marks = [result.marks[number] for result in self.results if number in result.marks and not result.is_blank]
            shares.append(Share(number, KINDS[kind].title if kind in KINDS else kind, sum(marks), len(marks)))
        return shares

    def rows(self, language: str = "en") -> list[list[object]]:
        """For a spreadsheet. All the numbers are whole, so that no locale reads them otherwise."""
        rows: list[list[object]] = [["variant", "student", *map(str, self.key.kinds), "score", "remarks"]]
        for result in self.results:
            marks = [result.marks.get(number) for number in self.key.kinds]
            remarks = translate(joined(result.remarks), language)
            rows.append([result.variant, result.student, *marks, result.score, remarks])
        return rows


def mark(key: AnswerKey, table: AnswerTable) -> Marks:
    owners = _owners(key)
    variants = [_variant_of(submission, key, owners) for submission in table.submissions]
    lines = defaultdict(list)
    for submission, variant in zip(table.submissions, variants, strict=True):
        lines[variant].append(submission.line)

    results = []
    for submission, variant in zip(table.submissions, variants, strict=True):
        checkpoint()
        if variant is None:
            written = submission.variant[:LONGEST_QUOTED]
            results.append(_unmarked(submission, written, submission.student, _why_unknown(submission, key)))
        elif len(lines[variant]) > 1:
            why = _(
                "Variant {variant} is given more than once, on lines {lines}.",
                variant=variant,
                lines=listed(lines[variant]),
            )
            results.append(_unmarked(submission, variant, submission.student or key.students[variant], why))
        else:
            results.append(_result(submission, variant, key, owners))

    remarks = []
    handed_in = {result.variant for result in results if not result.is_blank}
    if absent := [_named(variant, key) for variant in key.students if variant not in handed_in]:
        remarks.append(_("Variants with no answers: {variants}.", variants=listed(absent, 30)))
    return Marks(key, results, remarks)


Owners = Mapping[tuple[str, ...], Sequence[int]]  # the variants of each name


def _owners(key: AnswerKey) -> Owners:
    owners = defaultdict(list)
    for variant, student in key.students.items():
        if student:
            owners[spelling_free(student)].append(variant)
    return dict(owners)


def _variant_of(submission: Submission, key: AnswerKey, owners: Owners) -> int | None:
    """By its number or, where none is written, by a name that only one variant has."""
    if not submission.variant:
        own = owners.get(spelling_free(submission.student), ())
        return own[0] if len(own) == 1 else None
    match = VARIANT.fullmatch(submission.variant)
    if not match or (match[1] or key.code).upper() != key.code or int(match[2]) not in key.students:
        return None
    return int(match[2])


def _why_unknown(submission: Submission, key: AnswerKey) -> str:
    if not submission.variant:
        return _("It has no variant, and no name that tells one.")
    text = submission.variant[:LONGEST_QUOTED]
    return _("The key of homework {code} has no variant “{text}”.", code=key.code, text=text)


def _unmarked(submission: Submission, variant: int | str, student: str, why: str) -> Result:
    return Result(submission.line, variant, student, {}, [why, _("Not marked.")])


def _result(submission: Submission, variant: int, key: AnswerKey, owners: Owners) -> Result:
    student = submission.student or key.students[variant]
    if submission.fault:
        return _unmarked(submission, variant, student, submission.fault)
    remarks = []
    own = owners.get(spelling_free(student), [variant])
    if variant not in own:
        remarks.append(_("In the key this name has variant {variant}.", variant=listed(own)))

    if missing := [task for task in key.kinds if task not in submission.answers]:
        remarks.append(_("Tasks with no column, which are not marked: {numbers}.", numbers=listed(missing, 99)))

    marks = {}
    wrong = {}
    for task, text in sorted(submission.answers.items()):
        if text in NO_ANSWER:
            marks[task] = 0
        elif (number := number_in(text)) is None:
            remarks.append(
                _("Answer {task}, “{text}”, is not a number, and has no mark.", task=task, text=text[:LONGEST_QUOTED])
            )
        else:
            marks[task] = int(key.answers[variant, task].accepts(number))
            if not marks[task]:
                wrong[task] = number
    is_blank = all(text in NO_ANSWER for text in submission.answers.values())
    return Result(submission.line, variant, student, marks, [*remarks, *_right_for_others(wrong, key)], is_blank)


def _right_for_others(wrong: Mapping[int, float], key: AnswerKey) -> list[str]:
    """The variant that most of the wrong answers fit comes first."""
    fitting = {
        variant: [task for task, number in wrong.items() if key.answers[variant, task].accepts(number)]
        for variant in key.students
    }
    return [
        _("Answer {task} is right for variant {variant}.", task=tasks[0], variant=_named(variant, key))
        if len(tasks) == 1
        else _(
            "Answers {tasks} are right for variant {variant}.", tasks=listed(tasks, 99), variant=_named(variant, key)
        )
        for variant, tasks in sorted(fitting.items(), key=lambda pair: -len(pair[1]))
        if tasks
    ]


def _named(variant: int, key: AnswerKey) -> str:
    return f"{variant} ({key.students[variant]})" if key.students[variant] else str(variant)
