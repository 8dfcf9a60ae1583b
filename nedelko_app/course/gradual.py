"""Results that are too slow for a slider's frame: a screen has rough ones at once, and `refine` brings the final."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol


class Computation(Hashable, Protocol):
    """Equal ones give equal results, whatever is cached."""

    def rough(self) -> Any: ...

    def final(self) -> Any: ...


Results = Callable[[Computation], Any]  # gives the final result where it is worked out, and else the rough one
WorkedOut = Mapping[Any, Any]  # final results, by computation


@dataclass(frozen=True)
class SlowCall:
    """A computation that has no rough result."""

    function: Callable[..., Any]
    arguments: tuple[Hashable, ...]

    def rough(self) -> None:
        return None

    def final(self) -> Any:
        return self.function(*self.arguments)
