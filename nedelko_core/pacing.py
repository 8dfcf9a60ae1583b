"""How the core shares a machine. Long loops call `checkpoint`, and large steps call `reserve`.

A host can then let other visitors in, end work that nobody waits for, and keep within its memory.
"""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import Any

_pause: ContextVar[Callable[[], None] | None] = ContextVar("pause", default=None)
_make_room: ContextVar[Callable[[int], None] | None] = ContextVar("make_room", default=None)


@contextmanager
def holding(variable: ContextVar, value: Any) -> Iterator[None]:
    """Within this block the variable has this value."""
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


def checkpoint() -> None:
    """Call this every few milliseconds of work. Outside `paced` it does nothing."""
    if pause := _pause.get():
        pause()


def paced_slices(count: int, size: int) -> Iterator[slice]:
    """`count` rows, so many at a time but at least one, with a checkpoint before each slice."""
    size = max(1, size)
    for start in range(0, count, size):
        checkpoint()
        yield slice(start, min(start + size, count))


def paced(pause: Callable[[], None]) -> AbstractContextManager[None]:
    """Within this block every checkpoint calls `pause`, which may wait, or raise to end the work."""
    return holding(_pause, pause)


class OutOfMemory(Exception):
    """The host cannot spare the memory just now. The host itself tells the visitor, so let it pass."""


def reserve(nbytes: float) -> None:
    """Call this before a step that needs so much more memory at its peak. Outside `budgeted` it does nothing."""
    if make_room := _make_room.get():
        make_room(int(nbytes))


def budgeted(make_room: Callable[[int], None]) -> AbstractContextManager[None]:
    """Within this block `reserve` calls `make_room`, which may wait, or raise `OutOfMemory`."""
    return holding(_make_room, make_room)


class _Overdue(BaseException):
    """No `except Exception` on the way may take it for a failed fit."""


@contextmanager
def time_limit(seconds: float, refusal: Exception, longest_stretch: float = math.inf) -> Iterator[None]:
    """End the block with `refusal` at the first checkpoint past this much of the thread's own work.

    Of the work between two checkpoints, no more than `longest_stretch` counts.
    """
    outer = _pause.get()
    overdue = _Overdue()
    left = seconds
    last = time.thread_time()

    def pause() -> None:
        nonlocal left, last
        if outer:
            outer()
        now = time.thread_time()
        left -= min(now - last, longest_stretch)
        last = now
        if left < 0:
            raise overdue

    try:
        with paced(pause):
            yield
    except _Overdue as raised:
        if raised is not overdue:  # an outer limit's
            raise
        raise refusal from None
