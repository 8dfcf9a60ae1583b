"""One step of a lesson, as it stands beside the picture."""

from collections.abc import Sequence
from dataclasses import dataclass

from .blocks import Block, Markdown, PageLink

GUESS_KEYS = ("guess", "guessed_at")  # in a link: the answer that was picked, and the setting at that time


@dataclass(frozen=True)
class Guess:
    text: str  # as in a link
    label: Markdown
    right: bool | None  # None while a quiz hides it
    reason: Markdown


@dataclass(frozen=True)
class Prediction:
    question: Markdown
    guesses: Sequence[Guess]  # the one in the link is judged at the setting where it was made, the rest at this one


@dataclass(frozen=True)
class Goal:
    """What a step asks the student to do with its controls."""

    text: Markdown
    solved: bool | None  # None while a quiz hides it


@dataclass(frozen=True)
class Guide:
    steps: Sequence[PageLink]
    index: int
    heading: str
    text: Markdown
    prediction: Prediction | None
    task: Goal | None
    more: Sequence[Block]  # folded derivations and problems, or the practice
    back: PageLink | None
    next: PageLink | None  # a file that holds one step has none
