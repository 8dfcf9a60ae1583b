"""Where a newcomer begins: what the course is, its lessons as a path, and its sources."""

from dataclasses import dataclass
from typing import Self

from nedelko_core.words import _

from ...course.contents import COURSE, LESSONS, numbered_titles
from ...course.script import script_of
from ...course.thumbnails import thumbnail
from ...ui.blocks import Block, Group, PageLink, Resume, Text, Tile, prose
from ...ui.form import Form
from ...ui.page import Page, one_by_one
from ...ui.screen import Screen

WELCOME = _(
    "A linear classifier sorts things into two classes, such as ill and healthy, by drawing a straight line between "
    "them. This course shows three classic ways to choose that line, and when each of them fails. You need some "
    "calculus and probability, and for the derivations vectors and matrices."
)
HOW_TO_READ = _(
    "A lesson is a few short steps. Read a step, make your prediction, and then move the slider to see. A word with a "
    "dotted line under it explains itself when you point at it or tap it. Derivations and problems are folded away. "
    "Your place, guesses and solved tasks are remembered."
)
THE_PAPER = _(
    "**The paper**, wherever a lesson says so, is V. M. Nedel'ko's “Investigation of effectiveness of several linear "
    "classifiers by using synthetic distributions” (2016, in Russian, "
    "[DOI 10.21469/22233792.2.3.04](https://doi.org/10.21469/22233792.2.3.04)). It compares the three methods on seven "
    "invented distributions, for which the probability of an error can be worked out exactly. These are “model 1” to "
    "“model 7”, and “the paper's table” holds the results."
)
PROPOSITIONS = _(
    "**“Prop. 3”** is short for the paper's third proposition, and there are five. That one says that on two equally "
    "likely normal classes of one shape, all three methods, with unlimited data and no penalty, find the best possible "
    "line. A lesson states each proposition that it needs, so you do not have to read the paper."
)
THE_ARTICLE = _(
    "**The article** is “Линейный классификатор” (“Linear classifier”), on the Russian wiki MachineLearning.ru. It "
    "surveys the ways to train such a classifier."
)
OUR_OWN = _("The lessons' words and pictures are our own, and not the sources'.")


@dataclass(frozen=True)
class StartState:
    language: str  # the lessons' titles are not messages, so they are translated here

    @classmethod
    def read(cls, form: Form) -> Self:
        return cls(form.language)


def _screen(state: StartState) -> Screen:
    titles = numbered_titles(state.language)

    def tile(lesson: str) -> Tile:
        opening = script_of(lesson, state.language).opening
        return Tile(lesson, titles[lesson], text=opening, picture=thumbnail(lesson), given=True)

    blocks: list[Block] = [
        prose(WELCOME, given=True),
        prose(HOW_TO_READ, given=True),
        _way_in(titles),
        *(Group([tile(name) for name in names], "path", part, given=True) for part, names in COURSE),
        Group([PageLink("revise", _("Revise")), PageLink("glossary", _("Glossary"))], given=True),
        Text(_("The sources"), "heading", given=True),
        *(prose(text, given=True) for text in (THE_PAPER, PROPOSITIONS, THE_ARTICLE, OUR_OWN)),
    ]
    return Screen(above=blocks)


def _way_in(titles: dict[str, str]) -> Resume:
    return Resume(
        LESSONS[0],
        _("Begin with lesson 1"),
        primary=True,
        continue_label=_("Continue"),
        clear_label=_("Clear my progress"),
        clear_question=_("Forget your place, your guesses and your solved tasks?"),
        titles=titles,
        given=True,
    )


PAGE = Page(_("A course on linear classifiers, in pictures that you can move."), StartState.read, one_by_one(_screen))
