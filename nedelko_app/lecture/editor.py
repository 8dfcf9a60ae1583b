"""The draft as text, beside its slides, which can be previewed, moved and removed."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from nedelko_core.formats.links import Changes, Custom, Typed
from nedelko_core.words import _, composed, translate

from ..export.summary import safe_name
from ..export.work import Work
from ..ui.blocks import Block, Code, Download, Field, Group, Notice, PageLink, prose
from ..ui.controls import Button, Upload
from ..ui.form import Form
from ..ui.screen import Screen
from .document import LARGEST_FILE, MOST_CHARACTERS, NO_SLIDES, Lecture, example, text_of
from .slide import MOST_PROBLEMS, PAGE_NAME

ANY_TEXT = Custom(str, str, "")  # a draft that is too long must not be dropped, as a bad key of a link is
TEXT = Typed(_("The lecture, in Markdown"), lines=22, longest=2 * MOST_CHARACTERS)
OPEN = Upload(_("Open a lecture"), "", LARGEST_FILE)
UNDO = Button(_("Undo"), _("Bring back the draft as it was before the last button."))
NEW_SLIDE = Button(_("New slide"))
EXAMPLES = {"1": _("Copy our lecture 1"), "2": _("Copy our lecture 2")}
INTRODUCTION = _(
    "Set a scene on any page, and choose **More**, **Add to my lecture**: it becomes a slide here. Then give each "
    "slide your own words, and perhaps a vote. The draft stays in this browser."
)
SAMPLE = _(
    "# The lecture's title\n\n"
    "## A slide's heading\n"
    "Words, with formulas such as $w_0 = 0$.\n\n"
    "[scene](/?model=1&n=inf&slider=kappa)\n\n"
    "What does the line do as κ grows?\n\n"
    "- [ ] It stays\n"
    "- [x] It turns"
)


@dataclass(frozen=True)
class EditorState:
    lecture: Lecture

    @classmethod
    def read(cls, lecture: Lecture, form: Form) -> Self:
        draft = lecture.text
        earlier = form.value("earlier", ANY_TEXT, "", private=True)

        def replaced_by(text: str) -> Changes:
            return {"draft": text, "earlier": draft}

        def button(key: str, kind: Button, text: Callable[[], str]) -> None:
            form.private.add(key)
            form.offer(key, kind, None, lambda pressed: replaced_by(text()), place="inline")

        def rearranging(key: str, label: str, order: list[int]) -> None:
            button(key, Button(label, enabled=order != list(lecture.numbers)), lambda: lecture.rearranged(order))

        form.offer("draft", TEXT, draft, lambda text: {"draft": text}, place="inline")
        form.upload("open", OPEN, lambda file: replaced_by(text_of(file.content)), place="inline")
        heading = translate(NEW_SLIDE.label, form.language)
        button("new_slide", NEW_SLIDE, lambda: f"{draft.rstrip()}\n\n## {heading}\n".lstrip())
        if earlier:
            button("undo", UNDO, lambda: earlier)
        for name, title in EXAMPLES.items():
            button(f"copy_{name}", Button(title), lambda name=name: example(name, form.language))  # type: ignore[misc]
        for number in lecture.numbers:
            others = [other for other in lecture.numbers if other != number]
            up, down, remove = button_keys(lecture, number)
            rearranging(up, _("Move up"), _put(number, max(number - 2, 0), others))
            rearranging(down, _("Move down"), _put(number, number, others))
            rearranging(remove, _("Remove"), others)
        return cls(lecture)

    def screen(self) -> Screen:
        lecture = self.lecture
        problems = lecture.problems
        notices: list[Block] = [Notice(problem.message, "warning") for problem in problems[:MOST_PROBLEMS]]
        if more := problems[MOST_PROBLEMS:]:
            notices.append(Notice(_("Problems further on: {count}.", count=len(more)), "warning"))
        sample = Group([Code(SAMPLE)], "fold" if lecture.sections else "columns", _("How a slide is written"))
        slides = [*map(self._row, lecture.numbers), Group([Field("new_slide"), Field("undo")]), sample]
        examples = [Field(f"copy_{name}") for name in EXAMPLES]
        blocks = [
            prose(INTRODUCTION),
            Group(self._ways_out()),
            *notices,
            Group([Field("draft"), Group(slides, "box", _("Slides"))], "columns"),
            Group([Field("open"), *examples]),
        ]
        return Screen(above=blocks, exports=self._ways_out()[1:])

    def _row(self, number: int) -> Block:
        label = composed("{number}. {heading}", number=number, heading=self.lecture.sections[number - 1].heading)
        buttons = map(Field, button_keys(self.lecture, number))
        return Group([PageLink(PAGE_NAME, label, {"slide": str(number)}), *buttons])

    def _ways_out(self) -> list[Block]:
        lecture = self.lecture
        if not lecture.text.strip():
            return []

        def html(language: str) -> Work[str]:
            from .offline import lecture_file

            return (yield from lecture_file(lecture, language)).html

        name = lecture.title or PAGE_NAME
        save = Download("markdown", _("Save as Markdown"), safe_name(name, "md"), "text/markdown", lambda: lecture.text)
        if not lecture.sections:
            return [Notice(NO_SLIDES), save]
        offline = Download(
            "html", _("Offline file and handout"), safe_name(name, "html"), "text/html", html, worded=True
        )
        return [
            PageLink(PAGE_NAME, _("Start the lecture"), {"slide": "1", "present": "1"}, primary=True),
            save,
            offline,
        ]


def button_keys(lecture: Lecture, number: int) -> list[str]:
    """They go by the slide's heading. A press first sends what was typed, which may give the slide another number."""
    *earlier, heading = (section.heading for section in lecture.sections[:number])
    return [f"{action}_{zlib.crc32(heading.encode())}_{earlier.count(heading)}" for action in ("up", "down", "remove")]


def _put(number: int, place: int, others: list[int]) -> list[int]:
    return [*others[:place], number, *others[place:]]
