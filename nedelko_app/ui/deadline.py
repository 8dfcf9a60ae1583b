"""A limit on the work behind one picture, for pages whose settings can be combined in too many ways to list."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from nedelko_core.pacing import time_limit

from .screen import Screen

S = TypeVar("S")
Render = Callable[[Sequence[S]], list[Screen]]

MOST_SECONDS = 2.2  # of the processor
SECONDS_A_STATE = 0.05  # more, so that a large batch of quick ones stays whole
LONGEST_STRETCH = 0.2  # more between two checkpoints is a library's first import, which is not the picture's fault


class _TooSlow(Exception):
    pass


def with_deadline(render: Render[S], refusal: Callable[[S], Screen]) -> Render[S]:
    """`render`, but a state that takes too long by itself gets the screen that `refusal` makes."""

    def render_in_time(states: Sequence[S]) -> list[Screen]:
        try:
            with time_limit(MOST_SECONDS + SECONDS_A_STATE * len(states), _TooSlow(), LONGEST_STRETCH):
                return render(states)
        except _TooSlow:
            if len(states) == 1:
                return [refusal(states[0])]
        return [screen for state in states for screen in render_in_time([state])]

    return render_in_time
