"""A whole lecture as one page that needs no network, and that prints as a handout."""

from dataclasses import replace

from nedelko_core.words import reason

from ..export import documents, grid
from ..export.dialog import sliders_among
from ..export.finishing import Finisher
from ..export.handout import handout
from ..export.recording import Budget, Recorder, Recording
from ..export.scene_file import SceneFile
from ..export.standalone import NO_DRAGGING, Surroundings, copy_of
from ..export.work import Work, part
from ..ui.blocks import Notice
from ..visits import menu
from ..visits.visit import Visit
from .document import NO_SLIDES, Lecture
from .page import PAGE
from .showing import SlideState
from .slide import PAGE_NAME, Problem

SLIDE_BUDGET = Budget(sheets=130, size=450_000)  # every stop of one slider, and ten slides within 6 MB
STILL_BUDGET = Budget(sheets=1, size=20_000_000)
MOST_CONTROLS = 2  # of a step, which are all kept though the slide names none


def lecture_file(lecture: Lecture, language: str) -> Work[SceneFile]:
    if not lecture.sections:
        raise ValueError(NO_SLIDES)
    page = replace(PAGE, private=False)  # no scene can hold a visitor's own rows
    names = [str(number) for number in lecture.numbers]
    links = [{"draft": lecture.text, "slide": name, "lang": language} for name in names]
    starts = [copy_of(Visit(PAGE_NAME, link, page=page)) for link in links]
    around = Surroundings({PAGE_NAME: names}, step_key="slide")
    finisher = Finisher()
    problems = lecture.problems
    texts = []
    for done, (start, section) in enumerate(zip(starts, lecture.sections, strict=True)):
        try:
            recording = yield from part(_recorded(start, finisher, around), done, 1, len(starts))
        except ValueError as refusal:  # it is too large with its sliders
            problems.append(Problem(section.line, reason(refusal)))
            still = Recorder(start, STILL_BUDGET, finisher, (), around=around)
            recording = yield from part(still.record(), done, 1, len(starts))
        texts.append(recording.texts[language])

    title = lecture.title or menu.title(PAGE_NAME, language)
    printed = yield from part(handout(title, "", starts, finisher, with_answers=False), 1, 0, 1)
    facts = documents.page_text(PAGE_NAME, language, steps={"key": "slide", "names": names})
    html = documents.single_file(title, language, facts, texts, printed)
    return SceneFile(html, [problem.message for problem in sorted(problems)])


def _recorded(start: Visit, finisher: Finisher, around: Surroundings) -> Work[Recording]:
    """With the sliders that the slide names; or else a step's own controls, or the page's main slider."""
    state: SlideState = start.state
    scene = state.slide.scene
    keys = list(scene.sliders) if scene else []
    is_step = bool(scene and menu.page_named(scene.page).guide)
    # Where each stop is an experiment of its own, a slider has to be asked for.
    if scene and not keys and scene.page != "experiment":
        own = [control.key for control in grid.recordable(start, None)]
        keeps_all = is_step and (state.borrows_words or len(own) <= MOST_CONTROLS)
        keys = own if keeps_all else list(sliders_among(start.own_controls))[:1]
    has_lost_its_line = scene and "yours" in scene.link and "yours" not in start.form.link
    notices = [Notice(NO_DRAGGING, given=True)] if has_lost_its_line else []
    return Recorder(start, SLIDE_BUDGET, finisher, keys, around=around, notices=notices).record()
