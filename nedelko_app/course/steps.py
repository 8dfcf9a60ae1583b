"""A lesson is a page with steps. Each sets the scene, shows a few controls, and has its words beside the picture."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from importlib import import_module
from typing import Any
from urllib.parse import parse_qsl

from cachetools.func import lru_cache

from nedelko_core.fits import Fit
from nedelko_core.formats.links import FOREIGN_KEYS, Link
from nedelko_core.pacing import checkpoint
from nedelko_core.parameters import Choice
from nedelko_core.scenario import fit_all
from nedelko_core.words import _

from ..ui.blocks import Block, Group, PageLink, Prose
from ..ui.form import Form, State, Visitor
from ..ui.guide import Goal, Guide, Prediction
from ..ui.page import Page
from ..ui.screen import Screen
from . import guesses
from .contents import LESSONS, title_of
from .gradual import Computation, WorkedOut
from .practice import HEADING, PRACTICE, Practice
from .released_links import NUMBERED_STEPS
from .script import script_of
from .summary import SUMMARY, Summary
from .templates import filled

PLAY = "play"  # the step after a lesson's own, in which the student sets the scene


@dataclass(frozen=True)
class Step:
    """`scene` holds the keys whose defaults differ in this step, as the texts of a link.

    The opening picture hides a prediction's outcome, so `printed` says where the notes move the controls to show it.
    """

    name: str
    draw: Callable[..., Screen]  # from the state, then what the lesson has `shared`, then the `Results` of its `needs`
    controls: tuple[str, ...] | None = None  # with None, all of them
    scene: Link = field(default_factory=dict)
    printed: Link = field(default_factory=dict)


def printed_links(lesson: str) -> list[Link]:
    """A link to each step, as the lesson's notes show it."""
    moved = {step.name: step.printed for step in import_module(f"{__package__}.{lesson}.lesson").STEPS}
    return [{"step": name, **moved.get(name, {})} for name in script_of(lesson, "en").steps]


@dataclass(frozen=True)
class LessonState(State):
    step: str = PLAY


def scenario_fits(states: Sequence[Any]) -> list[tuple[Fit, ...]]:
    """What most lessons share: the fits of each state's `scenario`."""
    return fit_all([state.scenario for state in states])


@dataclass(frozen=True, eq=False)
class Lesson:
    """Its words are filled from the screen's `facts`: see docs/lessons.md.

    `shared` does the work that a slider's frames can do together, and gives a row of results for each state.

    `needs` lists the slow computations that a state shows, and then those that its step's sliders lead to. Once they
    are all worked out, the sliders move through final numbers at no cost.
    """

    name: str
    state: type[LessonState]
    steps: Sequence[Step]  # the last is free play
    shared: Callable[[Sequence[Any]], Iterable[Sequence[Any]]] = lambda states: [()] * len(states)
    needs: Callable[[Any], Sequence[Computation]] | None = None
    numbered_step_key: str = ""  # the key that a number in `step` stands for, if released links used it so

    def page(self) -> Page:
        names = [step.name for step in self.steps]
        written = [name for name in script_of(self.name, "en").steps if name != SUMMARY]
        if names != written:
            raise ValueError(f"{self.name} has the steps {names}, but its en.md has {written}")
        for step in self.steps:
            self._check(step)
        return self._knowing({})

    def _knowing(self, worked_out: WorkedOut) -> Page:
        page = Page(self.lead, self.read, partial(self.screens, worked_out), guide=self.guide)
        return replace(page, refine=partial(self.refine, worked_out), knowing=self._knowing) if self.needs else page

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

    def screens(self, worked_out: WorkedOut, states: Sequence[Any]) -> list[Screen]:
        own = [state for state in states if isinstance(state, LessonState)]
        rows = zip(own, self.shared(own) if own else (), strict=True)
        drawn = (self._screen(worked_out, state, shared) for state, shared in rows)
        return [next(drawn) if isinstance(state, LessonState) else state.screen() for state in states]

    def _screen(self, worked_out: WorkedOut, state: LessonState, shared: Sequence[Any]) -> Screen:
        checkpoint()
        draw = self._step(state.step).draw
        if not self.needs:
            return draw(state, *shared)
        screen = draw(state, *shared, lambda needed: worked_out[needed] if needed in worked_out else needed.rough())
        needs = set(self.needs(state))
        done = {computation: result for computation, result in worked_out.items() if computation in needs}
        return replace(screen, unfinished=len(done) < len(needs), worked_out=done)

    def refine(self, worked_out: WorkedOut, state: LessonState | Summary | Practice) -> Iterator[Screen]:
        worked_out = dict(worked_out)
        needs = self.needs(state) if self.needs and isinstance(state, LessonState) else ()
        missing = [needed for needed in dict.fromkeys(needs) if needed not in worked_out]
        if not missing:
            yield from self.screens(worked_out, [state])
        for computation in missing:
            worked_out[computation] = computation.final()
            yield from self.screens(worked_out, [state])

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
        (screen,) = self.screens({}, [self._read_scene(step, form)])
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

    def _step(self, name: str) -> Step:
        return next(step for step in self.steps if step.name == name)

    def _read_scene(self, name: str, form: Form) -> LessonState:
        step = self._step(name)
        with form.in_scene(step.scene, step.controls):
            return replace(self.state.read(form), step=name)

    def _check(self, step: Step) -> None:
        """A misspelt key would only leave the step without its control, or with another scene."""
        form = Form(step.scene, Visitor())
        form.link["step"] = step.name
        self.state.read(form)
        keys = [*(step.controls or ()), *step.scene]
        unknown = [key for key in keys if key not in form.asked and not form.takes(key)]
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
