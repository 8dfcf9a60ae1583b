"""The last step of every lesson: a fresh task from the homework's bank, a check, and the solution.

The bank is imported only when a problem is asked for, to keep it off the way to a lesson's first plot.
"""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self

from nedelko_core.formats.links import Changes, Switch, Typed
from nedelko_core.parameters import Number
from nedelko_core.words import _

from ..homework.answers import number_in
from ..homework.task import Task
from ..ui.blocks import Block, Field, Group, Markdown, Notice, PageLink
from ..ui.controls import Button
from ..ui.form import Form, State
from ..ui.guide import Goal, Guide
from ..ui.screen import Screen

if TYPE_CHECKING:
    from ..homework.scene import TaskScene

PRACTICE = "practice"  # the step's name
FRESH_SEEDS = range(10**6, 10**7)  # lower ones are in released links, and choose among the released kinds
SEED = Number("", "", low=0, high=FRESH_SEEDS[-1], whole=True)
ANSWER = Typed(_("Your answer"), longest=30)
CHECK = Button(_("Check"), primary=True)
SHOW_SOLUTION = Button(_("Show the solution"))
ANOTHER = Button(_("Another problem"))
HEADING = _("Practice")
INTRODUCTION = _(
    "Here is a problem on this lesson, with numbers of its own. Work it out, type your answer, and check it. "
    "The solution shows each step. You can take as many problems as you like."
)
GOAL = _("Solve one problem without looking at its solution.")
NEAR_MISS = 10  # tolerances


@dataclass(frozen=True)
class Practice(State):
    task: Task
    language: str
    seed: int
    answer: str
    solution_shown: bool
    scene: "TaskScene | None" = None  # of a task in the app
    step: str = PRACTICE

    @classmethod
    def of_lessons(cls, lessons: Sequence[str], form: Form) -> Self:
        """The problem's number goes into the address, so that it outlasts a reload."""
        from ..homework.bank import kinds_for, practice_task
        from ..homework.scene import TaskScene

        seed = form.value("problem", SEED, None)
        if seed is None:
            seed = random.choice(FRESH_SEEDS)
            form.link["problem"] = str(seed)
        kinds = kinds_for(lessons, released_only=seed not in FRESH_SEEDS)
        task = practice_task(kinds[seed % len(kinds)], seed)
        scene = TaskScene.read(task, form) if task.way == "app" else None

        answer = form.control("answer", ANSWER, "", private=True, place="inline")
        shown = form.value("solution", Switch(), False, private=True)
        form.button("check", CHECK, {}, place="inline")  # leaving the box has sent the answer already
        # It stays in its place, or the second click of a double click would land on the next button.
        form.button("show_solution", replace(SHOW_SOLUTION, enabled=not shown), {"solution": "1"}, place="inline")
        following = seed + 1 if seed + 1 in FRESH_SEEDS else FRESH_SEEDS.start + seed % FRESH_SEEDS.start
        another: Changes = dict.fromkeys(["answer", "solution", task.slider]) | {"problem": str(following)}
        form.button("another", ANOTHER, another, place="inline")
        return cls(task, form.language, seed, answer, shown, scene)

    def screen(self) -> Screen:
        """Only a task in the app has a plot: the lesson's own would show other numbers than the problem's."""
        return self.scene.screen() if self.scene else Screen(above=self._blocks())

    def guide(
        self, steps: Sequence[PageLink], back: PageLink | None, onward: PageLink | None, text: str = INTRODUCTION
    ) -> Guide:
        """For the last of these steps. The question of a task in the app stands here, beside its picture."""
        solved = bool(self.answer) and verdict(self.task, self.answer).level == "success" and not self.solution_shown
        return Guide(
            steps=steps,
            index=len(steps) - 1,
            heading=HEADING,
            text=Markdown("" if self.scene else text),
            prediction=None,
            task=Goal(Markdown(GOAL), solved),
            more=self._blocks() if self.scene else [],
            back=back,
            next=onward,
        )

    def _blocks(self) -> list[Block]:
        from ..homework.task_blocks import problem_block, solution_block

        blocks: list[Block] = [
            problem_block(self.task, self.language, f"problem-{self.seed}.csv"),
            Group([Field("answer"), Field("check"), Field("show_solution"), Field("another")]),
        ]
        if self.answer.strip():
            blocks.append(verdict(self.task, self.answer))
        if self.solution_shown:
            blocks.append(solution_block(self.task, self.language))
        return [replace(block, given=True) for block in blocks]


def verdict(task: Task, typed: str) -> Notice:
    number = number_in(typed)
    if number is None:
        return Notice(_("Type one number, such as 0.25 or −1,5."), "warning")
    if task.accepts(number):
        return Notice(_("That is right."), "success")
    if abs(number - task.answer) <= NEAR_MISS * task.tolerance:
        return Notice(_("That is close, but not close enough. Check your rounding."), "warning")
    return Notice(_("That is not the answer. Try again, or look at the solution."), "warning")
