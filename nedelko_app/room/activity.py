"""Something that the lecturer asks of the class. By default it leaves everyone on the lecturer's page."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import ClassVar, Literal, NamedTuple

from nedelko_core.formats.links import Link
from nedelko_core.words import _

from ..ui.blocks import Block, Text
from ..ui.page import Page
from ..visits.visit import Sheet, Visit
from .scene import Scene

Stage = Literal["open", "tallied", "revealed", "ended"]
Students = Collection[int]  # the numbers of those who are in the room


class Result(NamedTuple):
    """A row of the lecturer's table."""

    student: int
    answer: str
    round: int = 1
    right: bool | None = None
    risk: float | None = None
    place: int | None = None


@dataclass
class Activity:
    kind: ClassVar[str]
    gestures: ClassVar[Collection[str]] = ()  # the keys by which a student answers
    own_keys: ClassVar[Collection[str]] = ()  # that it adds to the lecturer's link while it lasts
    is_hands_on: ClassVar[bool] = False  # whether students get the page's own controls

    question: str  # in plain text, for the lecturer's table
    scene: Scene
    stage: Stage = "open"
    right: str = ""  # the right answer, if there is one
    size: int = 0  # how many students had joined by its end
    rounds: list[dict[int, str]] = field(default_factory=lambda: [{}])  # the answers, by the student's number
    origin: Scene | None = None  # where the lecturer was, if it took them to another page

    @property
    def answers(self) -> dict[int, str]:
        return self.rounds[-1]

    def answers_of(self, students: Students) -> dict[int, str]:
        """Not those of students who were removed."""
        return {student: self.answers[student] for student in students if student in self.answers}

    def asked_among(self, students: Students) -> list[int]:
        """Not those who joined after its end."""
        return [student for student in students if self.stage != "ended" or student <= self.size]

    def next_steps(self) -> list[str]:
        """The lecturer's commands, besides ending it."""
        return []

    def follow(self, scene: Scene) -> None:
        """The lecturer's screen has changed, within the same step."""

    def projected(self, link: Link, page: Page, students: Students) -> tuple[Link, Page]:
        return link, page

    def on_projector(self, sheet: Sheet, students: Students) -> Sheet:
        return sheet

    def report(self, students: Students, language: str) -> list[Block]:
        """For the strip over the projector's page."""
        count = len(self.answers_of(students))
        return [Text(_("{count} of {size} have answered", count=count, size=len(students)), "heading")]

    def students_scene(self, live: Scene, student: int) -> Scene:
        return self.scene

    def answer_after(self, visit: Visit, key: str, value: object) -> str:
        """The answer that one of its `gestures` gives."""
        raise NotImplementedError

    def accepts(self, answer: str) -> bool:
        return False

    def on_phone(self, sheet: Sheet, student: int) -> Sheet:
        return sheet

    def message(self, student: int, students: Students, language: str) -> list[Block]:
        """For the strip over a student's page."""
        return []

    def results(self, students: Students) -> Iterator[Result]:
        raise NotImplementedError
