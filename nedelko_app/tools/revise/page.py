"""Revision: the predictions that the student got wrong, and then problems from the lessons that they have done.

The browser keeps the progress, and adds two private keys to the link: the steps `done`, and the predictions `missed`.
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple, Self

from nedelko_core.formats.links import KEYS, Several, only
from nedelko_core.parameters import Choice
from nedelko_core.words import _

from ...course.contents import LESSONS, numbered_titles, title_of
from ...course.outline import outline
from ...course.practice import HEADING, PRACTICE, Practice
from ...course.script import script_of
from ...ui.blocks import Field, Group, Markdown, Notice, PageLink
from ...ui.form import Form, State
from ...ui.guide import Guide
from ...ui.page import Page, one_by_one
from ...ui.screen import Screen

WorkedOut = Mapping[Hashable, Any]

NAME = "revise"
LESSON = Choice("", "", dict.fromkeys(LESSONS, ""))
MOST_MISSED = 9  # in one round
LEAD = _("First the predictions that you got wrong, and then problems from the lessons that you have done.")
INTRODUCTION = _("These problems take the chosen lessons in turn. Work one out, type your answer, and check it.")
NO_LESSONS = _(
    "Once you have done half of a lesson in this browser, its problems come up here. Or choose lessons yourself."
)


class Missed(NamedTuple):
    """A step whose prediction the student got wrong."""

    lesson: str
    step: str

    def __str__(self) -> str:
        return f"{self.lesson}/{self.step}"


@dataclass(frozen=True)
class Revision(State):
    missed: tuple[Missed, ...]
    current: Missed | None  # None at the problems
    scene: Any  # the current step's own state, or a `Practice`; None if no lesson is chosen

    @classmethod
    def read(cls, form: Form) -> Self:
        lessons = _read_lessons(form)
        missed_keys = form.value("missed", KEYS, (), private=True)
        missed = [place for place in _predictions() if str(place) in missed_keys][:MOST_MISSED]
        asked = Missed(form.value("lesson", LESSON, None), form.texts.get("step", ""))
        form.asked.update(["step", "problem", "answer", "solution"])  # the problem in hand comes along to every step
        form.link.pop("lesson", None)
        if asked in _predictions():
            current = asked
        elif missed and asked.step != PRACTICE:
            current = missed[0]
        else:
            form.link["step"] = PRACTICE
            return cls(tuple(missed), None, Practice.of_lessons(lessons, form) if lessons else None)

        form.link["lesson"] = current.lesson
        form.texts = {**form.texts, "step": current.step}
        missed = [place for place in _predictions() if place in (*missed, current)]
        return cls(tuple(missed), current, _page_of(current.lesson).read(form))


def _predictions() -> list[Missed]:
    """All that can be missed, in the order of the course."""
    steps = ((lesson, *step) for lesson in LESSONS for step in script_of(lesson, "en").steps.items())
    return [Missed(lesson, step) for lesson, step, words in steps if words.question]


def _read_lessons(form: Form) -> tuple[str, ...]:
    done = set(form.value("done", KEYS, (), private=True))
    half_done = tuple(
        lesson
        for lesson, steps in outline(with_practice=False).items()
        if 2 * sum(f"{lesson}/{step}" in done for step in steps) >= len(steps)
    )
    menu = Several(_("Lessons to revise"), "", numbered_titles(form.language), at_least=0)
    return form.control("lessons", menu, half_done, resets=["answer", "solution"], place="inline")


def _page_of(lesson: str, worked_out: WorkedOut | None = None) -> Page:
    page = import_module(f"...course.{lesson}.lesson", __package__).PAGE
    return page.knowing(worked_out) if worked_out and page.knowing else page


def draw(worked_out: WorkedOut, state: Revision) -> Screen:
    if state.current:
        return _page_of(state.current.lesson, worked_out).render([state.scene])[0]
    if not state.scene:
        course = Group([PageLink("start", _("Go to the course"), primary=True)], given=True)
        return Screen(above=[Notice(NO_LESSONS, given=True), course, Field("lessons", given=True)])
    chooser = Group([Field("lessons", labelled=False)], "fold", _("Lessons to revise"), given=True)
    return replace(state.scene.screen(), below=[chooser])


def refine(worked_out: WorkedOut, state: Revision) -> Iterator[Screen]:
    """Only a lesson's step can be unfinished."""
    own_refine = state.current and _page_of(state.current.lesson, worked_out).refine
    yield from own_refine(state.scene) if own_refine else [draw(worked_out, state)]


def guide(state: Revision, screen: Screen, form: Form) -> Guide:
    steps = _steps(state.missed, form)
    if not state.current:
        back = steps[-2] if state.missed else None
        if state.scene:
            return state.scene.guide(steps, back, None, INTRODUCTION)
        return Guide(steps, len(steps) - 1, HEADING, Markdown(""), None, None, [], back, None)
    lesson, step = state.current
    lesson_guide = _page_of(lesson).guide
    own = lesson_guide and lesson_guide(state.scene, screen, form)
    assert own
    index = state.missed.index(state.current)
    source = PageLink(lesson, _("Open the lesson “{title}”", title=title_of(lesson, form.language)), {"step": step})
    return replace(
        own,
        steps=steps,
        index=index,
        task=None,
        more=[Group([source])],
        back=steps[index - 1] if index else None,
        next=steps[index + 1],
    )


def _steps(missed: Sequence[Missed], form: Form) -> list[PageLink]:
    kept = only(form.link, ["lessons"]) | {"missed": ",".join(map(str, missed))}
    steps = []
    for place in missed:
        heading = script_of(place.lesson, form.language).steps[place.step].heading
        steps.append(PageLink(NAME, heading, kept | place._asdict()))
    return [*steps, PageLink(NAME, HEADING, kept | {"step": PRACTICE})]


def _page_knowing(worked_out: WorkedOut) -> Page:
    render = one_by_one(partial(draw, worked_out))
    return Page(LEAD, Revision.read, render, partial(refine, worked_out), guide, private=True, knowing=_page_knowing)


PAGE = _page_knowing({})
