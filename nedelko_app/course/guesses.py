"""A student's guess at a prediction. The link keeps it together with the setting at which it was made."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from nedelko_core.formats.links import Link, Typed, query
from nedelko_core.parameters import Choice
from nedelko_core.words import _, composed, joined, translate

from ..ui.blocks import Markdown
from ..ui.form import Form
from ..ui.guide import Guess, Prediction
from .script import StepScript
from .templates import filled

GUESS = Choice("", "", dict.fromkeys("abcd", ""))
SETTING = Typed("", longest=1000)  # the query of a link to the step


class Asked(NamedTuple):
    """A prediction at one setting."""

    prediction: Prediction
    sliders: Mapping[str, str]  # by key, each one's label and value


def read_guess(form: Form, setting: Link) -> None:
    """`setting` is the present one. A guess that comes with none of its own was made at it."""
    here = query(setting)
    letter = form.value("guess", GUESS, None)
    made_at = form.value("guessed_at", SETTING, None)
    form.link.pop("guessed_at", None)
    if letter:
        form.link["guessed_at"] = made_at or here
    form.offer("guess", GUESS, "", lambda new: {"guess": new, "guessed_at": here}, place="inline")


def asked(words: StepScript, facts: Mapping[str, Any], form: Form, language: str) -> Asked:
    fill = partial(filled, facts=facts, language=language)
    guesses = [
        Guess(letter, fill(guess.heading), letter == facts["answer"], fill(guess.body))
        for letter, guess in words.guesses.items()
    ]
    sliders = [control for control in form.controls if control.type == "slider"]
    values = {slider.key: composed("{label}: {value}", label=slider.label, value=slider.shown) for slider in sliders}
    return Asked(Prediction(fill(words.question), guesses), values)


def with_verdict_kept(now: Asked, then: Asked, letter: str, language: str) -> Prediction:
    """The prediction as it stands now, but for the guess that was made then."""
    moved = joined((value for key, value in then.sliders.items() if now.sliders.get(key) != value), "; ")
    note = (
        _("You guessed at another setting ({values}).", values=moved) if moved else _("You guessed at another setting.")
    )
    advice = _("To guess for the present one, choose again.")
    guesses = []
    for present, past in zip(now.prediction.guesses, then.prediction.guesses, strict=True):
        if past.text == letter and past != present:
            reason = f"{past.reason.source}\n\n*{translate(note, language)} {translate(advice, language)}*"
            guesses.append(replace(past, reason=Markdown(reason)))
        else:
            guesses.append(present)
    return replace(now.prediction, guesses=guesses)
