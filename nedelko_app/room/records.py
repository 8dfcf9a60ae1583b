"""A room as records, which the lecturer's browser keeps so that a restart of the server loses nothing.

Only those that have changed are sent. They are read back by the same release, within hours, so they are no format.
"""

from collections.abc import Mapping
from typing import Any, get_args

from ..visits.menu import NAMES
from .activity import Activity, Stage
from .line_contest import LineContest
from .room import LONGEST_NAME, MOST_ACTIVITIES, MOST_STUDENTS, Room, Student, Subject
from .sample_each import SampleEach
from .scene import Scene
from .task_count import TaskCount
from .vote import MOST_ROUNDS, Vote

KINDS: dict[str, type[Activity]] = {kind.kind: kind for kind in (Vote, LineContest, SampleEach, TaskCount)}
LONGEST_ANSWER = 100
Records = Mapping[str, Any]


def records_since(room: Room, version: int) -> tuple[Records, int]:
    """And the version that they bring a copy up to."""
    changed = room.changed_since(version)
    records = {"/".join(map(str, subject)): _record(room, subject) for subject in changed}
    return records, max(changed.values(), default=version)


def _record(room: Room, subject: Subject) -> Any:
    match subject:
        case "student", str(identity):
            student = room.students[identity]
            return [student.number, student.name, student.removed]
        case "activity", int(index):
            one = room.activities[index]
            scene = [one.scene.name, one.scene.link, one.scene.step]
            return [one.kind, one.question, scene, one.stage, one.right, one.size, len(one.rounds)]
        case "answer", int(index), int(round_index), int(number):
            return room.activities[index].rounds[round_index][number]
    return [room.locked, room.exploring, room.turn, room.shift]


def restore(room: Room, records: Records) -> None:
    """Fill a new room. Records that are not ours raise a ValueError."""
    try:
        _restore(room, records)
    except (TypeError, LookupError, AttributeError) as error:
        raise ValueError("these are not a room's records") from error


def _restore(room: Room, records: Records) -> None:
    locked, exploring, turn, shift = records.get("room", (False, False, 0, 0))
    room.locked, room.exploring = bool(locked), bool(exploring)
    room.turn, room.shift = int(turn), int(shift)
    for index in range(MOST_ACTIVITIES):
        if record := records.get(f"activity/{index}"):
            room.activities.append(_activity(*record))
    for key, record in records.items():
        match key.split("/"):
            case "student", identity if len(room.students) < MOST_STUDENTS:
                number, name, removed = record
                room.students[identity] = Student(int(number), str(name)[:LONGEST_NAME], bool(removed))
            case "answer", *place:
                index, round_index, number = map(int, place)
                if 0 < number <= MOST_STUDENTS:
                    room.activities[index].rounds[round_index][number] = str(record)[:LONGEST_ANSWER]


def _activity(kind: str, question: str, scene: list, stage: Stage, right: str, size: int, rounds: int) -> Activity:
    name, link, step = scene
    if name not in NAMES or stage not in get_args(Stage) or not 1 <= rounds <= MOST_ROUNDS:
        raise ValueError("this is not an activity")
    answers: list[dict[int, str]] = [{} for _round in range(rounds)]
    return KINDS[kind](str(question), Scene(name, dict(link), step), stage, str(right), int(size), answers)
