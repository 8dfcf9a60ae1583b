"""Long loops call `checkpoint`, so that a host can let other visitors in, or end work that nobody waits for."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_pause: ContextVar[Callable[[], None] | None] = ContextVar("pause", default=None)


def checkpoint() -> None:
    """Call this every few milliseconds of work. Outside `paced` it does nothing."""
    if pause := _pause.get():
        pause()


@contextmanager
def paced(pause: Callable[[], None]) -> Iterator[None]:
    """Within this block every checkpoint calls `pause`, which may wait, or raise to end the work."""
    token = _pause.set(pause)
    try:
        yield
    finally:
        _pause.reset(token)


class _Overdue(BaseException):
    """No `except Exception` on the way may take it for a failed fit."""


@contextmanager
def time_limit(seconds: float, refusal: Exception) -> Iterator[None]:
    """End the block with `refusal` at the first checkpoint past this much of the thread's own work."""
    outer = _pause.get()
    end = time.thread_time() + seconds

    def pause() -> None:
        if outer:
            outer()
        if time.thread_time() > end:
            raise _Overdue

    try:
        with paced(pause):
            yield
    except _Overdue:
        raise refusal from None
