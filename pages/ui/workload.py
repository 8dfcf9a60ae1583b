"""One server, a whole class. Visitors' threads take turns, the most urgent first.

Python runs one thread at a time anyway. Left to fight over it, forty of them spend most of it on switching.
"""

import math
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from enum import IntEnum
from typing import NamedTuple, TypeVar

import streamlit as st

from . import process

T = TypeVar("T")

process.tune_for_a_class()


class Urgency(IntEnum):
    PLOT = 0  # a visitor is waiting to see it
    FRAMES = 1  # the other stops of a slider
    LONG = 2  # only one piece at a time, which bounds its memory


# After this many seconds a turn no longer holds up more urgent work, which then runs beside it.
PATIENCE = {Urgency.PLOT: 0.08, Urgency.FRAMES: 0.025, Urgency.LONG: 0.015}


class _Ticket(NamedTuple):
    urgency: Urgency
    since: float
    thread: int
    called: threading.Event


_lock = threading.Lock()
_waiting: dict[int, _Ticket] = {}
_running: dict[int, _Ticket] = {}


@contextmanager
def turn(urgency: Urgency) -> Iterator[Callable[[], None]]:
    """Wait for a turn. Work that goes on should call the function that it gets often, to let others in."""
    if threading.get_ident() in _running:
        yield lambda: None
        return

    def pause() -> None:
        _leave()
        _enter(urgency)

    try:
        _enter(urgency)
        yield pause
    finally:
        _leave()


def in_turns(steps: Iterable[T]) -> Iterator[T]:
    """Long work, with a turn for each step."""
    remaining = iter(steps)
    while True:
        with turn(Urgency.LONG):
            step = next(remaining, None)
        if step is None:
            return
        yield step


def linger(seconds: float = 0) -> None:
    """Wait, and end the run if its visitor has moved on: Streamlit stops such a run at any touch of its session."""
    time.sleep(seconds)
    st.session_state.get("page")


def _enter(urgency: Urgency) -> None:
    ticket = _Ticket(urgency, time.monotonic(), threading.get_ident(), threading.Event())
    with _lock:
        _waiting[ticket.thread] = ticket
    while True:
        linger()
        with _lock:
            ticket.called.clear()
            if (delay := _delay(ticket)) <= 0:
                _running[ticket.thread] = _waiting.pop(ticket.thread)._replace(since=time.monotonic())
                return _call_next()
        ticket.called.wait(min(delay, 0.5))


def _delay(ticket: _Ticket) -> float:
    """How long the ticket must wait, unless it is called sooner."""
    long_work = ticket.urgency == Urgency.LONG and any(other.urgency == Urgency.LONG for other in _running.values())
    if long_work or ticket is not min(_waiting.values()):
        return math.inf
    return max((other.since + PATIENCE[other.urgency] for other in _running.values()), default=0) - time.monotonic()


def _leave() -> None:
    with _lock:
        for tickets in _waiting, _running:
            tickets.pop(threading.get_ident(), None)
        _call_next()


def _call_next() -> None:
    if _waiting:
        min(_waiting.values()).called.set()
