"""One server, a whole class: bounded caches, and long work that gives way to whoever is waiting for a plot."""

import gc
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

import streamlit as st
from threadpoolctl import threadpool_limits

import nedelko_core  # noqa: F401 (loads the BLAS that is limited below)

T = TypeVar("T")

threadpool_limits(1)  # the matrices are small, and BLAS's idle threads would spin on the class's other core
gc.freeze()  # later collections need not walk the libraries

_drawing: set[int] = set()
_long_work = threading.Lock()


class Memo(Generic[T]):
    """A function with its latest results remembered, for all visitors. Unlike lru_cache, it can be asked first."""

    def __init__(self, function: Callable[..., T], size: int) -> None:
        self._function, self._size, self._lock = function, size, threading.Lock()
        self._results: OrderedDict[Hashable, T] = OrderedDict()

    def known(self, *arguments: Hashable) -> T | None:
        with self._lock:
            if arguments in self._results:
                self._results.move_to_end(arguments)
            return self._results.get(arguments)

    def __call__(self, *arguments: Any) -> T:
        if (result := self.known(*arguments)) is None:
            result = self._function(*arguments)
            with self._lock:
                self._results[arguments] = result
                if len(self._results) > self._size:
                    self._results.popitem(last=False)
        return result


@contextmanager
def drawing() -> Iterator[None]:
    """Marks work that a visitor is waiting on."""
    _drawing.add(threading.get_ident())
    try:
        yield
    finally:
        _drawing.discard(threading.get_ident())


def give_way(pause: float = 0.002, patience: float = 0.3) -> None:
    """Wait a little, and longer while others wait for plots. Ends the run if its visitor has moved on."""
    time.sleep(pause)
    deadline = time.monotonic() + patience
    while _drawing - {threading.get_ident()} and time.monotonic() < deadline:
        time.sleep(0.005)
    st.session_state.get("page")  # Streamlit stops a superseded run at any touch of the session


@contextmanager
def long_work() -> Iterator[Callable[[], None]]:
    """Only one piece of long work runs at a time. It must call the function that it gets often, to let others in."""

    def pause() -> None:
        _long_work.release()
        try:
            give_way()
        finally:
            _long_work.acquire()

    with _long_work:
        yield pause


def in_turns(steps: Iterable[T]) -> Iterator[T]:
    """Take each step of long work in turn with all other long work."""
    remaining = iter(steps)
    while True:
        give_way()
        with _long_work:
            step = next(remaining, None)
        if step is None:
            return
        yield step
