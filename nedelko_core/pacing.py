"""Long loops call `checkpoint`, so that a host can let other visitors in, or end work that nobody waits for."""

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
