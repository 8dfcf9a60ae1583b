"""A lesson is a page with steps. Each sets the scene, shows a few controls, and has its words beside the picture."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from importlib import import_module
from typing import Any
from urllib.parse import parse_qsl

from cachetools.func import lru_cache

from nedelko_core.formats.links import FOREIGN_KEYS, Link
from nedelko_core.parameters import Choice
from nedelko_core.words import _

from ..ui.blocks import Block, Group, PageLink, Prose
from ..ui.form import Form, State, Visitor
from ..ui.guide import Goal, Guide, Prediction
from ..ui.page import Page
from ..ui.screen import Screen
from . import guesses
from .contents import LESSONS, title_of
from .gradual import Gradual
from .practice import HEADING, PRACTICE, Practice
from .released_links import NUMBERED_STEPS
from .script import script_of
from .summary import SUMMARY, Summary
from .templates import filled

PLAY = "play"  # the step after a lesson's own, with all the controls


@dataclass(frozen=True)
class Step:
    """`scene` holds the keys whose defaults differ in this step, as the texts of a link.

    The opening picture hides a prediction's outcome, so `printed` says where the notes move the controls to show it.
    """

    name: str
    controls: tuple[str, ...] = ()
    scene: Link = field(default_factory=dict)
    printed: Link = field(default_factory=dict)


def printed_links(lesson: str) -> list[Link]:
    """A link to each step, as the lesson's notes show it."""
    moved = {step.name: step.printed for step in import_module(f"{__package__}.{lesson}.lesson").STEPS}
    return [{"step": name, **moved.get(name, {})} for name in script_of(lesson, "en").steps]


@dataclass(frozen=True)
class LessonState(State):
    step: str = PLAY


@dataclass(frozen=True, eq=False)
class Lesson:
    """Its words are filled from the screen's `facts`: see docs/lessons.md."""

    name: str
    state: type[LessonState]
    steps: Sequence[Step]
    render: Callable[[Sequence[Any]], list[Screen]]  # a `Gradual`, if some results are slow
    numbered_step_key: str = ""  # the key that a number in `step` stands for, if released links used it so
    play: tuple[str, ...] | None = None  # the controls of free play, if some keys belong to one step alone

    def page(self) -> Page:
        names, written = [*(step.name for step in self.steps), PLAY], list(script_of(self.name, "en").steps)
        if names != written[: len(names)]:
            raise ValueError(f"{self.name} has the steps {names}, but its en.md has {written}")
        for step in (*self.steps, Step(PLAY, self.play or ())):
            self._check(step)
        page = Page(self.lead, self.read, self.screens, guide=self.guide)
        return self._knowing(page, self.render, {}) if isinstance(self.render, Gradual) else page

    def _knowing(self, page: Page, gradual: Gradual, worked_out: Mapping[Any, Any]) -> Page:
        gradual = replace(gradual, worked_out=worked_out)

        def refine(state: LessonState | Summary | Practice) -> Iterator[Screen]:
            return gradual.refine(state) if isinstance(state, LessonState) else iter([state.screen()])

        render = replace(self, render=gradual).screens
        return replace(page, render=render, refine=refine, knowing=partial(self._knowing, page, gradual))

    def lead(self, language: str) -> str:
        return script_of(self.name, language).opening

    @property
    def step_names(self) -> list[str]:
        return [*script_of(self.name, "en").steps, PRACTICE]

    def read(self, form: Form) -> LessonState | Summary | Practice:
        name = self._read_step(form)
        if name == PRACTICE:
            return Practice.of_lessons([self.name], form)
        if name == SUMMARY:
            return Summary(self.name, form.language)
        other_keys = form.link.keys() - {"step"} | {"view"}
        state = self._read_scene(name, form)
        guesses.read_guess(form, {key: text for key, text in form.link.items() if key not in other_keys})
        return state

    def screens(self, states: Sequence[Any]) -> list[Screen]:
        own = [state for state in states if isinstance(state, LessonState)]
        rendered = iter(self.render(own) if own else ())
        return [next(rendered) if isinstance(state, LessonState) else state.screen() for state in states]

    def guide(self, state: LessonState | Summary | Practice, screen: Screen, form: Form) -> Guide:
        language = form.language
        script = script_of(self.name, language)
        headings = {name: words.heading for name, words in script.steps.items()} | {PRACTICE: HEADING}
        index = self.step_names.index(state.step)
        steps = [PageLink(self.name, headings[name], self._link_to(name, form)) for name in self.step_names]
        if isinstance(state, Practice):
            return state.guide(steps, steps[index - 1], self._next_page(language))
        words = script.steps[state.step]
        fill = partial(filled, facts=screen.facts, language=language)
        more: list[Block] = [Group([Prose(fill(fold.body))], "fold", fold.heading) for fold in words.folds]
        return Guide(
            steps=steps,
            index=index,
            heading=words.heading,
            text=fill(words.body),
            prediction=self._prediction(state.step, screen, form) if words.question else None,
            task=Goal(fill(words.task), bool(screen.facts["solved"])) if words.task else None,
            more=more,
            back=steps[index - 1] if index else None,
            next=steps[index + 1],
        )

    def _prediction(self, step: str, screen: Screen, form: Form) -> Prediction:
        now = guesses.asked(script_of(self.name, form.language).steps[step], screen.facts, form, form.language)
        if "guess" not in form.link:
            return now.prediction
        then = self._asked_at(step, form.link["guessed_at"], form.language)
        return guesses.with_verdict_kept(now, then, form.link["guess"], form.language)

    @lru_cache(maxsize=512)  # each frame of a slider asks for the same one
    def _asked_at(self, step: str, setting: str, language: str) -> guesses.Asked:
        form = Form(dict(parse_qsl(setting)), Visitor())
        form.link["step"] = step
        (screen,) = self.render([self._read_scene(step, form)])
        return guesses.asked(script_of(self.name, language).steps[step], screen.facts, form, language)

    def _read_step(self, form: Form) -> str:
        """A link that sets a scene but names no step is a released one, and opens on free play."""
        names, text = self.step_names, form.texts.get("step", "")
        numbered = NUMBERED_STEPS.get(self.name, names)
        if text.isdecimal() and self.numbered_step_key:
            form.texts = {self.numbered_step_key: text, **form.texts, "step": PLAY}
        elif text.isdecimal() and len(text) == 1 and 1 <= int(text) <= len(numbered):
            form.texts = {**form.texts, "step": numbered[int(text) - 1]}
        sets_scene = any(key not in ("lang", "present") and not key.startswith(FOREIGN_KEYS) for key in form.texts)
        name = form.value("step", Choice("", "", dict.fromkeys(names, "")), PLAY if sets_scene else names[0])
        form.link["step"] = name
        return name

    def _read_scene(self, name: str, form: Form) -> LessonState:
        step = next((step for step in self.steps if step.name == name), None)
        with form.in_scene(step.scene if step else {}, step.controls if step else self.play):
            return replace(self.state.read(form), step=name)

    def _check(self, step: Step) -> None:
        """A misspelt key would only leave the step without its control, or with another scene."""
        form = Form(step.scene, Visitor())
        form.link["step"] = step.name
        self.state.read(form)
        unknown = [key for key in (*step.controls, *step.scene) if key not in form.asked and not form.takes(key)]
        if unknown:
            raise ValueError(f"the step {step.name} of {self.name} has keys that its state lacks: {unknown}")
        if form.warnings:
            raise ValueError(f"the step {step.name} of {self.name} has a bad scene: {form.warnings[0]}")

    def _link_to(self, step: str, form: Form) -> Link:
        return {"step": step} | {key: form.link[key] for key in ("hide", "bare") if key in form.link}

    def _next_page(self, language: str) -> PageLink:
        following = LESSONS[LESSONS.index(self.name) + 1 :]
        if not following:
            return PageLink("experiment", _("The experiment"))
        return PageLink(following[0], title_of(following[0], language))
