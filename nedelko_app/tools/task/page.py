"""Where a handout's short link leads: one task of a homework, with its question and its picture."""

from dataclasses import dataclass, replace
from typing import Self

from nedelko_core.formats.links import Typed
from nedelko_core.words import _

from ...homework.codes import task_with_code
from ...homework.scene import TaskScene
from ...homework.task import Task
from ...homework.task_blocks import problem_block
from ...ui.blocks import Field, Notice
from ...ui.form import Form
from ...ui.page import Page, one_by_one
from ...ui.screen import Screen

CODE = Typed(_("The task's code"), _("The capital letters in the link on your sheet."), longest=40)
MISTYPED = _("No task has this code. Check each letter against your sheet.")


@dataclass(frozen=True)
class TaskState:
    language: str
    code: str
    task: Task | None
    scene: TaskScene | None

    @classmethod
    def read(cls, form: Form) -> Self:
        code = form.control("code", CODE, "", place="inline")
        task = task_with_code(code)
        if not task:
            form.private.add("code")  # it stays in the box, to be mended, but no link passes it on
        return cls(form.language, code, task, TaskScene.read(task, form) if task else None)


def draw(state: TaskState) -> Screen:
    if not state.task or not state.scene:
        return Screen(above=[Field("code", given=True)], notices=[Notice(MISTYPED, "error")] if state.code else [])
    return replace(state.scene.screen(), above=[problem_block(state.task, state.language)])


PAGE = Page(
    _("Find the answer with the slider, and write it on your sheet or in Moodle."), TaskState.read, one_by_one(draw)
)
