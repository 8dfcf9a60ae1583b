"""The page of one's own lecture: its editor, or with `slide` one of its slides.

The Markdown is the private key `draft`, which web/lecture.js keeps in the browser and adds to every request.
"""

from collections.abc import Sequence
from functools import partial

from nedelko_core.formats.links import FOREIGN_KEYS, Link, without
from nedelko_core.parameters import Choice
from nedelko_core.words import _

from ..ui.form import Form
from ..ui.guide import Guide
from ..ui.page import Page
from ..ui.screen import Screen
from . import showing
from .document import Lecture, example, parsed
from .editor import ANY_TEXT, EXAMPLES, EditorState
from .showing import EDITOR, Known, SlideState

State = EditorState | SlideState

EXAMPLE = Choice("", "", EXAMPLES)
LASTING_KEYS = ("draft", "earlier", "example", "slide", "lang", "present", "room", "dialog")  # whatever the scene is


def expand(link: Link) -> Link:
    """A link that only names a slide gets its scene's keys, and `scene` to say that it has them."""
    # The examples have the same scenes in every language.
    lecture = _lecture(link, "en")
    number = _number(link, lecture)
    scene = lecture.slide(number).scene if number else None
    if scene and link.get("scene") == scene.mark:
        return link
    if not scene and "scene" not in link:
        return without(link, ("quiz", "revealed"))  # those of the last slide
    kept = {key: text for key, text in link.items() if key in LASTING_KEYS or key.startswith(FOREIGN_KEYS)}
    return {**scene.link, **kept, "scene": scene.mark} if scene else kept


def read(form: Form) -> State:
    form.value("draft", ANY_TEXT, "", private=True)
    form.value("example", EXAMPLE, None)
    lecture = _lecture(form.texts, form.language)
    number = _number(form.texts, lecture)
    form.asked.add("slide")
    if not number:
        if form.texts.get("slide", EDITOR) != EDITOR:
            form.warnings.append(_("The lecture in this browser has no such slide. Open its file here."))
        form.link.pop("example", None)
        return EditorState.read(parsed(form.texts.get("draft", "")), form)
    form.link["slide"] = str(number)
    form.value("scene", ANY_TEXT, None)
    return SlideState.read(lecture, number, form)


def _lecture(link: Link, language: str) -> Lecture:
    return parsed(example(link["example"], language) if link.get("example") in EXAMPLES else link.get("draft", ""))


def _number(link: Link, lecture: Lecture) -> int:
    """The slide's, or 0 for the editor."""
    text = link.get("slide", "1" if "example" in link else EDITOR)
    return int(text) if text in map(str, lecture.numbers) else 0


def render(known: Known, states: Sequence[State]) -> list[Screen]:
    slides = [state for state in states if isinstance(state, SlideState)]
    return showing.render(slides, known) if slides else [state.screen() for state in states]  # type: ignore[union-attr]


def guide(known: Known, state: State, screen: Screen, form: Form) -> Guide | None:
    return showing.guide(state, screen, form, known) if isinstance(state, SlideState) else None


def relink(state: State, screen: Screen) -> Screen:
    return showing.relink(state, screen) if isinstance(state, SlideState) else screen


def scene(state: State, form: Form) -> tuple[str, Link] | None:
    return showing.scene_link(state, form) if isinstance(state, SlideState) else None


def title(state: State) -> str:
    return state.lecture.title if isinstance(state, SlideState) else ""


def knowing(known: Known) -> Page:
    return Page(
        lead="",
        read=read,
        render=partial(render, known),
        refine=partial(showing.refine, known=known),
        guide=partial(guide, known),  # type: ignore[arg-type]
        private=True,
        knowing=knowing,
        relink=relink,
        expand=expand,
        title=title,
        scene=scene,
    )


PAGE = knowing({})
