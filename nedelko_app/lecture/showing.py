"""A slide on the screen: its scene's own page, with the lecturer's words and vote as the guide."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from nedelko_core.formats.links import Link, without
from nedelko_core.parameters import Choice
from nedelko_core.words import _

from ..ui.blocks import Block, Group, Markdown, Notice, PageLink, prose
from ..ui.controls import Control
from ..ui.form import Form
from ..ui.guide import GUESS_KEYS, Guess, Guide, Prediction
from ..ui.page import Page
from ..ui.screen import Screen
from ..visits.menu import page_named
from .document import Lecture
from .slide import LETTERS, MOST_PROBLEMS, PAGE_NAME, Scene, Slide

Known = Mapping[Hashable, Any]

EDITOR = "0"  # in the place of a slide's number
OTHER_SETTINGS = _("Other settings")
EDIT = _("Edit my lecture")


@dataclass(frozen=True)
class SlideState:
    lecture: Lecture
    number: int
    scene_state: Any  # of the scene's page

    @classmethod
    def read(cls, lecture: Lecture, number: int, form: Form) -> Self:
        """The link holds the scene's own keys, beside the lecture's."""
        slide = lecture.slide(number)
        texts = form.texts
        if slide.options:
            form.texts = without(texts, GUESS_KEYS)
        scene_state = slide.scene and _read_scene(slide.scene, form)
        if slide.options:
            form.texts = texts
            form.controls[:] = [control for control in form.controls if control.key != "guess"]
            letters = Choice("", "", dict.fromkeys(LETTERS[: len(slide.options)], ""))
            form.value("guess", letters, None)
            form.offer("guess", letters, "", lambda letter: {"guess": letter}, place="inline")
            form.asked.add("guessed_at")
        return cls(lecture, number, scene_state)

    @property
    def slide(self) -> Slide:
        return self.lecture.slide(self.number)

    @property
    def borrows_words(self) -> bool:
        """A slide that has nothing but a lesson's step shows that step's words, prediction and task."""
        slide = self.slide
        return bool(slide.scene and page_named(slide.scene.page).guide and not slide.words and not slide.options)

    def scene_page(self, known: Known) -> Page:
        assert self.slide.scene
        page = page_named(self.slide.scene.page)
        return page.knowing(known) if page.knowing else page


def _read_scene(scene: Scene, form: Form) -> Any:
    """A step has few controls, and keeps them all unless the link names its sliders."""
    page = page_named(scene.page)
    state = page.read(form)
    if scene.sliders or not page.guide:
        form.controls[:] = [_calmer(control, scene.sliders) for control in form.controls]
    return state


def _calmer(control: Control, sliders: Sequence[str]) -> Control:
    """The named sliders stand over the plot, or else the page's own. The rest fold away."""
    if control.key in sliders:
        return replace(control, place="top", group="")
    if control.place == "side" or (control.place == "top" and control.type == "slider" and sliders):
        return replace(control, place="side", group=OTHER_SETTINGS)
    return control


def scene_link(state: SlideState, form: Form) -> tuple[str, Link] | None:
    """The page and the link at which the slide's scene, as it is now set, opens on its own."""
    if not state.slide.scene:
        return None
    not_its_own = (*form.private, *GUESS_KEYS, "slide", "scene", "example")
    return state.slide.scene.page, without(form.link, not_its_own)


def render(states: Sequence[SlideState], known: Known) -> list[Screen]:
    """Of one slide, as a slider's stops are."""
    if not states[0].slide.scene:
        return [_on_slide(Screen(), state) for state in states]
    screens = states[0].scene_page(known).render([state.scene_state for state in states])
    return [_on_slide(screen, state) for screen, state in zip(screens, states, strict=True)]


def refine(state: SlideState, known: Known) -> Iterator[Screen]:
    page = state.scene_page(known)
    assert page.refine
    return (_on_slide(screen, state) for screen in page.refine(state.scene_state))


def relink(state: SlideState, screen: Screen) -> Screen:
    own = state.slide.scene and state.scene_page({}).relink
    return own(state.scene_state, screen) if own else screen


def _on_slide(screen: Screen, state: SlideState) -> Screen:
    """It tells of the slide's mistakes, and does not lead the audience off to other pages."""
    problems = [Notice(problem.message, "warning") for problem in state.slide.problems[:MOST_PROBLEMS]]
    aside = [block for block in screen.aside if not isinstance(block, PageLink)]
    return replace(screen, notices=[*problems, *screen.notices], aside=aside)


def guide(state: SlideState, screen: Screen, form: Form, known: Known) -> Guide:
    lecture, index = state.lecture, state.number - 1
    same_lecture = {key: form.link[key] for key in ("example",) if key in form.link}
    steps = [
        PageLink(PAGE_NAME, section.heading or str(number), same_lecture | {"slide": str(number)})
        for number, section in enumerate(lecture.sections, 1)
    ]
    way_out: list[Block] = [] if form.present else [Group([PageLink(PAGE_NAME, EDIT, {"slide": EDITOR}, given=True)])]
    way = {"steps": steps, "index": index, "heading": lecture.sections[index].heading}
    way |= {"back": steps[index - 1] if index else None, "next": steps[index + 1] if steps[index + 1 :] else None}
    opening = "" if index else lecture.opening
    if state.borrows_words:
        step_guide = state.scene_page(known).guide
        assert step_guide
        step = step_guide(state.scene_state, screen, form)
        text = Markdown(f"{opening}\n\n{step.text.source}") if opening else step.text
        return replace(step, text=text, more=[*step.more, *way_out], **way)  # type: ignore[arg-type]

    slide = state.slide
    words = f"{opening}\n\n{slide.words}".strip()
    # A quiz hides a step's text, which may hold results. A lecturer's words are part of the question.
    asked = words if form.concealed else ""
    vote = _vote(slide, asked) if slide.options else None
    more = [prose(asked, given=True)] if asked and not vote else []
    return Guide(text=Markdown(words), prediction=vote, task=None, more=[*more, *way_out], **way)  # type: ignore[arg-type]


def _vote(slide: Slide, words: str) -> Prediction:
    """With no option ticked, none is right or wrong."""
    has_answer = any(option.is_right for option in slide.options)
    guesses = [
        Guess(letter, Markdown(option.label), option.is_right if has_answer else None, Markdown(option.reason))
        for letter, option in zip(LETTERS, slide.options, strict=False)
    ]
    return Prediction(Markdown(f"{words}\n\n{slide.question}".strip()), guesses)
