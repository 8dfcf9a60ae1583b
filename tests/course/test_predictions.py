"""Every prediction is tried out, at settings all over its step's own controls.

experiments/LESSON.py has a function for each step with a prediction. It does what the question says, from the given
`Scene`, and returns the letter of what it sees, with any numbers that the reason for that answer must give.
If the question names the whole setting, the function takes no scene, and is run once.
"""

import random
import re
import runpy
from dataclasses import dataclass
from functools import cache
from inspect import signature
from pathlib import Path

import pytest

from nedelko_app.course.contents import LESSONS
from nedelko_app.course.script import script_of
from nedelko_app.ui.markup import html
from nedelko_app.ui.screen import Screen
from nedelko_app.visits.menu import page_named
from nedelko_app.visits.visit import Visit

PREDICTIONS = [
    (lesson, name) for lesson in LESSONS for name, step in script_of(lesson, "en").steps.items() if step.question
]
STOPS_TRIED = 5  # of each control, evenly spread from one end to the other
MIXED_SETTINGS = 3


@dataclass(frozen=True)
class Shown:
    screen: Screen

    def __getattr__(self, name):
        return getattr(self.screen, name)

    def number(self, card_id, figure_id=None):
        """A card's headline, or another of its figures."""
        card = self.screen.card(card_id)
        text = card[figure_id] if figure_id else card.headline.value
        return float(re.match(r"-?[\d.]+", text.replace("−", "-"))[0])


@cache
def rendered(page_name, state):
    (screen,) = page_named(page_name).render([state])
    return screen


@cache
def finished(page_name, state):
    screen = rendered(page_name, state)
    if screen.unfinished:
        *_, screen = page_named(page_name).refine(state)
    return screen


@dataclass(frozen=True)
class Scene:
    """A step at one setting. Calling it moves some controls, and gives what is then shown."""

    visit: Visit

    def __call__(self, **changes):
        visit = self.visit
        for key, value in changes.items():
            assert visit.form.takes(key)
            visit = visit.after(key, str(value))
        return Shown(finished(visit.name, visit.state))

    @property
    def state(self):
        return self.visit.state

    def stops(self, key):
        return stops_by_key(self.visit)[key]


def stops_by_key(visit):
    controls = [control for control in visit.form.controls if control.place != "inline"]
    stops = {control.key: [option.text for option in control.options] for control in controls if control.options}
    return stops | {control.key: ["0", "1"] for control in controls if control.type == "switch"}


def settings(first):
    yield first
    for key, stops in stops_by_key(first).items():
        places = {round(share * (len(stops) - 1) / (STOPS_TRIED - 1)) for share in range(STOPS_TRIED)}
        yield from (first.after(key, stops[place]) for place in sorted(places))
    rng = random.Random(0)
    for _ in range(MIXED_SETTINGS):
        visit = first
        for key, stops in stops_by_key(first).items():
            visit = visit.after(key, rng.choice(stops_by_key(visit).get(key, stops)))
        yield visit


@pytest.mark.parametrize(("lesson", "step"), PREDICTIONS)
def test_the_verdict_is_what_happens(lesson, step):
    experiment = runpy.run_path(str(Path(__file__).parent / "experiments" / f"{lesson}.py"))[step]
    first = Visit(lesson, {"step": step})
    assert first.sheet().guide.prediction == first.sheet(finished(lesson, first.state)).guide.prediction

    everywhere = None if signature(experiment).parameters else experiment()
    for visit in {visit.state: visit for visit in settings(first)}.values():
        letter, *numbers = everywhere or experiment(Scene(visit))
        sheet = visit.sheet(rendered(lesson, visit.state))
        guesses = sheet.guide.prediction.guesses
        (right,) = [guess for guess in guesses if guess.right]
        assert right.text == letter, sheet.address
        assert all(number in right.reason.source for number in numbers), sheet.address
        for guess in guesses:
            assert guess.reason.source.strip()
            assert not re.search(r"\bnan\b|\binf\b|{{|{%|\$|\\[a-z]", html(guess.reason.source)), sheet.address
