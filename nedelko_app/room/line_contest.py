"""Everyone draws a line through the same sample, and the lines are ranked by their exact risks."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from nedelko_core.figures.theme import GREY
from nedelko_core.formats import links
from nedelko_core.formats.links import PLACE, Link, without
from nedelko_core.lazy import cached_property
from nedelko_core.rules import LinearRule
from nedelko_core.scenario import fit_all
from nedelko_core.text import fixed
from nedelko_core.words import _, composed

from ..tools.explorer.state import METHOD_KEYS, ExplorerState
from ..ui import cards
from ..ui.blocks import Block, Text
from ..ui.page import Page
from ..ui.screen import Card, Key
from ..visits.visit import Sheet, Visit
from .activity import Activity, Result, Students
from .fan import fan
from .nicknames import nickname
from .own_scenes import own_scene
from .scene import Scene, is_personal, personal_part

# The rivals are the paper's three methods, with no setting but SVM's κ.
OF_THE_METHODS = ("methods", "kernel", "cost", *(key for key in METHOD_KEYS if key != "kappa"))
NOT_OF_THE_SAMPLE = ("yours", "from", "to", "quiz", "revealed", "others", "numbers", *OF_THE_METHODS)
UNANSWERED = {"quiz": "1", "methods": "fisher"}  # no fit is shown yet, so each phone gets only the quickest
BEST_SHOWN = 5  # students on the projector. The others see their places on their own screens
LINES_KEY = Key("solid", GREY, _("the students' lines"), given=True)


@dataclass
class LineContest(Activity):
    """An answer is the two places of the Explorer's handles, with a space between them."""

    kind = "line"
    label = _("A line")
    gestures = ("from", "to", "swap")
    own_keys = (*UNANSWERED, "focus")

    _risks: dict[str, float] = field(default_factory=dict)  # by answer

    @classmethod
    def at(cls, link: Link) -> "LineContest":
        link = without(link, NOT_OF_THE_SAMPLE)
        if Visit("explorer", link).state.scenario.n == math.inf:
            del link["n"]
        visit = Visit("explorer", link | {"focus": "none"})
        (screen,) = visit.page.render([visit.state])
        return cls("", Scene("explorer", visit.form.link, state=visit.state, screen=screen))

    @cached_property
    def state(self) -> ExplorerState:
        return Visit("explorer", self.scene.link).state

    def next_steps(self) -> list[str]:
        return ["reveal"] if self.stage == "open" else []

    def projected(self, link: Link, page: Page, students: Students) -> tuple[Link, Page]:
        return {**self._shown_link, **personal_part(link)}, self.scene.page()

    def on_projector(self, sheet: Sheet, students: Students) -> Sheet:
        answers = list(self.answers_of(students).values())
        (plot,) = sheet.screen.plots
        if answers:
            plot = replace(plot, marks=[fan(_rules(answers), self.state.view, GREY), *plot.marks])
        screen = replace(sheet.screen, plots=[plot], aside=[], legend=[*sheet.screen.legend, LINES_KEY])
        if self.stage == "revealed":
            screen = replace(screen, cards=self._ranking(students))
        controls = [control for control in sheet.controls if is_personal(control.key)]
        return replace(sheet, screen=screen, controls=controls, zoomable=False, title=self.label, lead=self._lead)

    def report(self, students: Students, language: str) -> list[Block]:
        blocks = super().report(students, language)
        if self.stage == "revealed":
            risks = self._students_risks(students).values()
            for card in self._rivals[1:]:
                count = sum(risk < _risk_on(card) for risk in risks)
                blocks.append(Text(_("Better than {method}: {count}", method=card.name, count=count)))
        return blocks

    def students_scene(self, live: Scene, student: int) -> Scene:
        if self.stage == "open":  # each release changes one link, which is not worth a batch
            return Scene("explorer", self._link_of(student))
        return own_scene(self._link_of, student)

    def answer_after(self, visit: Visit, key: str, value: object) -> str:
        ends = Visit("explorer", visit.form.changed(key, value)).state.your_line
        return " ".join(links.write(PLACE, end) for end in ends)

    def accepts(self, answer: str) -> bool:
        try:
            start, end = _ends(answer)
        except ValueError:
            return False
        return start != end

    def on_phone(self, sheet: Sheet, student: int) -> Sheet:
        return replace(sheet, title=self.label, lead=self._lead)

    def message(self, student: int, students: Students, language: str) -> list[Block]:
        if self.stage == "open":
            done = _("Your line is in. You can still move it.")
            return [Text(done if student in self.answers else _("Drag the two handles to draw your line."))]
        places = self._places(students)
        if student not in places:
            return [Text(_("You drew no line this time."))]
        own = _("Your line is in place {place} of {size}.", place=places[student], size=len(places))
        return [Text(own, "heading")]

    def results(self, students: Students) -> Iterator[Result]:
        risks = self._students_risks(students)
        for student, place in self._places(students).items():
            yield Result(student, self.answers[student], risk=risks[student], place=place)

    def _link_of(self, student: int) -> Link:
        answer = self.answers.get(student)
        handles = dict(zip(("from", "to"), answer.split(), strict=True)) if answer else {}
        has_line = answer or self.stage == "open"
        return {**self._shown_link, "yours": "1" if has_line else "0", **handles}

    @property
    def _shown_link(self) -> Link:
        return {**self.scene.link, **UNANSWERED} if self.stage == "open" else self.scene.link

    @property
    def _lead(self) -> str:
        if self.stage == "open":
            return _("Draw the line that will err least on new points. Its arrow points to class +1.")
        return _("The risk of a line is its true chance of error on a new point.")

    @cached_property
    def _rivals(self) -> list[Card]:
        """Bayes, and then the methods."""
        (fits,) = fit_all([self.state.scenario])
        methods = [cards.fit_card(key, fit) for key, fit in zip(self.state.keys, fits, strict=True)]
        return [cards.bayes_card(self.state.scenario.model), *methods]

    def _students_risks(self, students: Students) -> dict[int, float]:
        answers = self.answers_of(students)
        if new := [answer for answer in answers.values() if answer not in self._risks]:
            self._risks.update(zip(new, map(_shown, self.state.scenario.model.test.risk(_rules(new))), strict=True))
        return {student: self._risks[answer] for student, answer in answers.items()}

    def _places(self, students: Students) -> dict[int, int]:
        risks = self._students_risks(students)
        in_order = sorted(risks.values())
        return {student: 1 + bisect_left(in_order, risk) for student, risk in risks.items()}

    def _ranking(self, students: Students) -> list[Card]:
        risks, places = self._students_risks(students), self._places(students)
        best = []
        for student in sorted(places, key=places.__getitem__)[:BEST_SHOWN]:
            name = composed("{place}. {nickname}", place=places[student], nickname=nickname(student))
            best.append(Card(f"student_{student}", name, GREY, cards.RISK(fixed(risks[student]))))
        return sorted([*self._rivals, *best], key=_risk_on)


def _risk_on(card: Card) -> float:
    return float(card["risk"])


def _shown(risk: float) -> float:
    """Risks that look equal share a place."""
    return float(fixed(risk))


def _ends(answer: str) -> list[tuple[float, float]]:
    return [links.read(PLACE, text) for text in answer.split()]


def _rules(answers: Sequence[str]) -> LinearRule:
    rules = [LinearRule.through(*_ends(answer)) for answer in answers]
    return LinearRule(np.array([rule.w for rule in rules]), np.array([rule.w0 for rule in rules]))
