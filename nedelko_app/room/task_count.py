"""A lesson's task, which each student does with the step's own controls."""

from collections.abc import Iterator
from dataclasses import dataclass

from nedelko_core.words import _

from ..ui.blocks import Block, Progress, Text
from .activity import Activity, Result, Students

SOLVED = "solved"


@dataclass
class TaskCount(Activity):
    kind = "task"
    is_hands_on = True

    def report(self, students: Students, language: str) -> list[Block]:
        count = len(self.answers_of(students))
        solved = _("{count} of {size} have solved it", count=count, size=len(students))
        return [Text(solved, "heading"), Progress(count / max(len(students), 1), "")]

    def accepts(self, answer: str) -> bool:
        return answer == SOLVED

    def message(self, student: int, students: Students, language: str) -> list[Block]:
        return [Text(_("Do the task of this step."))]

    def results(self, students: Students) -> Iterator[Result]:
        for student in self.asked_among(students):
            yield Result(student, self.answers.get(student, ""), right=student in self.answers)
