"""A bounded cache."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Memo(Generic[T]):
    """A function with its latest results remembered. Unlike lru_cache, it can be asked first."""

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
