"""A vote on a prediction, in one round or two."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from nedelko_core.formats.links import without
from nedelko_core.words import _, composed

from ..ui.blocks import Block, Group, Markdown, Progress, Prose, Text
from ..ui.guide import GUESS_KEYS, Guess, Prediction
from ..visits.visit import Sheet, Visit
from .activity import Activity, Result, Students
from .scene import Scene

MOST_ROUNDS = 2


@dataclass
class Vote(Activity):
    """It is judged at the setting at which it was asked, whatever the lecturer drags to show the answer."""

    kind = "vote"
    gestures = ("guess",)

    _predictions: dict[str, Prediction] = field(default_factory=dict)  # by language

    @classmethod
    def on(cls, scene: Scene, question: str) -> "Vote":
        vote = cls(question, scene.without(*GUESS_KEYS))
        vote.follow(vote.scene)
        return vote

    def prediction(self, language: str) -> Prediction:
        if language not in self._predictions:
            guide = self.scene.without("quiz").sheet(language).guide
            assert guide and guide.prediction
            self._predictions[language] = guide.prediction
        return self._predictions[language]

    def next_steps(self) -> list[str]:
        if self.stage == "open":
            return ["tally", "reveal"]
        if self.stage == "tallied":
            return ["again", "reveal"] if len(self.rounds) < MOST_ROUNDS else ["reveal"]
        return []

    def follow(self, scene: Scene) -> None:
        """A verdict may rest on means that were still being worked out."""
        if scene.link == self.scene.link and self.stage != "revealed":
            self.scene = scene
            self._predictions = {}
            self.right = next((guess.text for guess in self.prediction("en").guesses if guess.right), "")

    def on_projector(self, sheet: Sheet, students: Students) -> Sheet:
        sheet = replace(sheet, controls=[control for control in sheet.controls if control.key != "reveal"])  # a quiz's
        return self._with_prediction(sheet, self.right if self.stage == "revealed" else "")

    def report(self, students: Students, language: str) -> list[Block]:
        count = super().report(students, language)
        return count if self.stage == "open" else [*count, self._tally(students, language)]

    def students_scene(self, live: Scene, student: int) -> Scene:
        return live if self.stage == "revealed" else self.scene

    def answer_after(self, visit: Visit, key: str, value: object) -> str:
        return str(value)

    def accepts(self, answer: str) -> bool:
        return any(guess.text == answer for guess in self.prediction("en").guesses)

    def on_phone(self, sheet: Sheet, student: int) -> Sheet:
        return self._with_prediction(sheet, self._last_vote(student))

    def message(self, student: int, students: Students, language: str) -> list[Block]:
        if self.stage == "revealed":
            return [self._tally(students, language)]
        if self.stage == "tallied":
            return [Text(_("The vote is closed. Talk it over with your neighbour."))]
        if student in self.answers:
            return [Text(_("Your vote is in. You can still change it."))]
        return [Text(_("Vote: pick one of the answers.") if len(self.rounds) == 1 else _("Vote again."))]

    def results(self, students: Students) -> Iterator[Result]:
        for round_number, answers in enumerate(self.rounds, 1):
            for student in students:
                if answer := answers.get(student):
                    yield Result(student, answer, round_number, answer == self.right if self.right else None)

    def _last_vote(self, student: int) -> str:
        """Once it is revealed, one who sat out the second round gets the verdict on the first."""
        rounds = self.rounds if self.stage == "revealed" else [self.answers]
        return next((answers[student] for answers in reversed(rounds) if student in answers), "")

    def _with_prediction(self, sheet: Sheet, picked: str) -> Sheet:
        if not sheet.guide:  # the lecturer is just leaving the step
            return sheet
        prediction = self.prediction(sheet.language)
        if sheet.concealed and sheet.guide.prediction:  # there the question holds a slide's words too
            prediction = replace(prediction, question=sheet.guide.prediction.question)
        guide = replace(sheet.guide, prediction=prediction)
        if self.stage != "revealed":
            # A derivation or a task may give the answer away.
            guide = replace(guide, prediction=undecided(prediction), task=None, more=[])
        link = without(sheet.link, GUESS_KEYS)
        return replace(sheet, guide=guide, link=link | {"guess": picked} if picked else link)

    def _tally(self, students: Students, language: str) -> Block:
        tallies = [Counter(answers[student] for student in students if student in answers) for answers in self.rounds]
        rows: list[Block] = []
        for guess in self.prediction(language).guesses:
            is_right = self.stage == "revealed" and guess.text == self.right
            label = Markdown(composed("✓ **{label}**", label=guess.label.source)) if is_right else guess.label
            bars = [Progress(tally[guess.text] / max(tally.total(), 1), str(tally[guess.text])) for tally in tallies]
            rows.append(Group([Prose(label), *bars]))
        if len(tallies) > 1:
            rows.insert(0, Group([Text(""), Text(_("First vote"), "caption"), Text(_("Second vote"), "caption")]))
        return Group(rows, "box")


def undecided(prediction: Prediction, but: str = "") -> Prediction:
    """With no verdicts, or with only that of one guess."""
    guesses = [
        guess if guess.text == but else Guess(guess.text, guess.label, None, Markdown(""))
        for guess in prediction.guesses
    ]
    return replace(prediction, guesses=guesses)
