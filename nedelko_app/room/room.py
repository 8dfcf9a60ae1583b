"""A room: who is in it, what the lecturer shows and asks, and the answers. It lives only in the server's memory."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from threading import RLock

from nedelko_core.words import _

from .activity import Activity, Stage
from .scene import Scene

MOST_STUDENTS = 500
MOST_ACTIVITIES = 50
LONGEST_NAME = 80

# What a record is of: "room"; "student" and an identity; "activity" and its index; or "answer", the activity's index,
# the round's, and the student's number.
Subject = tuple[str | int, ...]


@dataclass
class Student:
    number: int  # from 1, in the order of joining
    name: str = ""
    removed: bool = False


class Room:
    """`ring` tells the lecturer's tabs, or else the students', that they have something new to show."""

    def __init__(self, code: str, ring: Callable[[bool], None]) -> None:
        self.code = code
        self.scene: Scene | None = None
        self.students: dict[str, Student] = {}  # by identity
        self.activities: list[Activity] = []
        self.locked = False
        self.exploring = False
        self.turn = 0  # counts the times when all students were sent somewhere. A gesture counts only in its own turn
        self.shift = 0  # counts the times when a tab of the lecturer's took the lead. Only the last to do so has it
        self.last_led = time.monotonic()
        self.versions: dict[Subject, int] = {}
        self._ring = ring
        self._clock = count(time.time_ns() // 1000)  # so that it goes on rising after a restart
        self._lock = RLock()
        self._changed(("room",))

    @property
    def activity(self) -> Activity | None:
        return self.activities[-1] if self.activities and self.activities[-1].stage != "ended" else None

    @property
    def present(self) -> list[int]:
        return sorted(student.number for student in list(self.students.values()) if not student.removed)

    def changed_since(self, version: int) -> dict[Subject, int]:
        with self._lock:
            return {subject: own for subject, own in self.versions.items() if own > version}

    # What students do.

    def admit(self, identity: str) -> Student:
        with self._lock:
            if identity not in self.students:
                if self.locked:
                    raise ValueError(_("The lecturer has locked this room."))
                if len(self.students) >= MOST_STUDENTS:
                    raise ValueError(_("This room is full: it holds {most} students.", most=MOST_STUDENTS))
                self.students[identity] = Student(len(self.students) + 1)
                self._changed(("student", identity))
            return self.students[identity]

    def rename(self, identity: str, name: str) -> None:
        self.students[identity].name = " ".join(name.split())[:LONGEST_NAME]
        self._changed(("student", identity))

    def take_answer(self, student: Student, answer: str, turn: int) -> None:
        activity = self.activity
        if not activity or activity.answers.get(student.number) == answer or not activity.accepts(answer):
            return
        with self._lock:
            if turn == self.turn and activity.stage == "open":
                activity.answers[student.number] = answer
                self._changed(("answer", len(self.activities) - 1, len(activity.rounds) - 1, student.number))

    # What the lecturer does.

    def begin_shift(self) -> int:
        with self._lock:
            self.shift += 1
            self._changed(("room",))
            return self.shift

    def show(self, scene: Scene) -> None:
        """Leaving the step of an activity ends it."""
        earlier, self.scene = self.scene, scene
        if scene == earlier and scene.is_finished == earlier.is_finished:
            return
        activity = self.activity
        if activity and activity.scene.place != scene.place:
            self.set_stage("ended")
        elif activity:
            activity.follow(scene)
            self._activity_changed()
        is_followed = not (self.exploring or (activity and activity.is_hands_on))
        if is_followed or not earlier:
            self._ring(False)

    def begin(self, activity: Activity) -> None:
        if len(self.activities) >= MOST_ACTIVITIES:
            raise ValueError(
                _("A room takes {most} questions. Download its answers, and start another.", most=MOST_ACTIVITIES)
            )
        with self._lock:
            self.set_stage("ended")
            self.activities.append(activity)
            self.exploring = False
            self._activity_changed()
            self._next_turn()

    def set_stage(self, stage: Stage) -> None:
        with self._lock:
            if not (activity := self.activity):
                return
            if stage == "open":
                activity.rounds.append({})
            activity.stage = stage
            activity.size = len(self.students)
            self._activity_changed()
            self._next_turn()

    def let_explore(self, exploring: bool) -> None:
        with self._lock:
            self.set_stage("ended")
            self.exploring = exploring
            self._next_turn()

    def lock(self, locked: bool) -> None:
        self.locked = locked
        self._changed(("room",))

    def remove(self, number: int) -> None:
        for identity, student in list(self.students.items()):
            if student.number == number:
                student.removed = True
                self._changed(("student", identity))
        self._ring(False)

    def _next_turn(self) -> None:
        self.turn += 1
        self._changed(("room",))
        self._ring(False)

    def _activity_changed(self) -> None:
        self._changed(("activity", len(self.activities) - 1))

    def _changed(self, subject: Subject) -> None:
        with self._lock:
            self.versions[subject] = next(self._clock)
        self._ring(True)
