"""Parameters that hold one number a feature."""

from dataclasses import dataclass
from typing import Any

from ..parameters import Choice, Number, Pair, Parametrised, is_list
from ..words import _

MAX_DIMENSIONS = 200


@dataclass(frozen=True)
class Vector(Pair):
    """A pair in the plane, where it has sliders, and elsewhere a longer or shorter list with the same limits."""

    def check(self, name: str, value: Any) -> Any:
        if not is_list(value) or not 1 <= len(value) <= MAX_DIMENSIONS:
            raise ValueError(_("{name} must be a list of 1 to {most} numbers", name=name, most=MAX_DIMENSIONS))
        return tuple(self.first.check(name, number) for number in value)


@dataclass(frozen=True)
class InAnyDimension(Parametrised):
    """Something with a `Vector`. Only in the plane do its numbers have keys of their own, such as `centre_1`."""

    @property
    def dimensions(self) -> int:
        """The number of features."""
        raise NotImplementedError

    def parameters(self) -> dict[str, tuple[Number | Choice, Any]]:
        return super().parameters() if self.dimensions == 2 else {}
