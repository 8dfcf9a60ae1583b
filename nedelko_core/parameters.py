"""A parameter declares its label, range and default once. Sliders, links, files and validation read that."""

import dataclasses
import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from numbers import Real
from typing import Any, Self

import numpy as np


def steps(low: float, high: float, step: float) -> tuple[float, ...]:
    """Evenly spaced slider stops, free of round-off."""
    return tuple(round(low + step * i, 10) + 0.0 for i in range(round((high - low) / step) + 1))


def decades(low: float, high: float, marks: tuple[float, ...] = (1, 1.25, 1.6, 2, 2.5, 3, 4, 5, 6.5, 8)) -> tuple:
    """Round slider stops that are about evenly spaced on a logarithmic scale."""
    stops = (float(f"{mark}e{power}") for power in range(-9, 10) for mark in marks)
    return tuple(stop for stop in stops if low <= stop <= high)


@dataclass(frozen=True)
class Number:
    """A numeric parameter. `low` and `high` bound what is valid; `stops` are what a slider offers."""

    label: str
    help: str
    stops: tuple[float, ...] = ()
    low: float = -1e6
    high: float = 1e6
    whole: bool = False
    endless: bool = False  # whether infinity is a value
    roomy: bool = False  # whether a link may go past the slider's ends

    def check(self, name: str, value: Any) -> Any:
        if isinstance(value, bool) or not isinstance(value, Real):
            raise ValueError(f"{name} must be a number, not {value!r}")
        if self.endless and value == math.inf:
            return math.inf
        if not self.low <= value <= self.high or abs(value) == math.inf:  # type: ignore[operator]
            bounds = f"at least {self.low:g}" if self.high == math.inf else f"from {self.low:g} to {self.high:g}"
            raise ValueError(f"{name} must be a finite number, {bounds}, not {value}")
        if self.whole and value % 1:
            raise ValueError(f"{name} must be a whole number, not {value}")
        return math.floor(value) if self.whole else float(value)


@dataclass(frozen=True)
class Choice:
    """One of a few options: stable keys, each with the words that a page shows."""

    label: str
    help: str
    options: Mapping[str, str]

    def check(self, name: str, value: Any) -> Any:
        if not isinstance(value, str) or value not in self.options:
            raise ValueError(f"{name} must be one of {', '.join(self.options)}, not {value!r}")
        return value


@dataclass(frozen=True)
class Pair:
    """Two numbers under one name. Alone they are called `name_1` and `name_2`."""

    first: Number
    second: Number

    def check(self, name: str, value: Any) -> Any:
        if not isinstance(value, tuple | list | np.ndarray) or getattr(value, "ndim", 1) != 1 or len(value) != 2:
            raise ValueError(f"{name} must be a pair of numbers, not {value!r}")
        return self.first.check(name, value[0]), self.second.check(name, value[1])


def declare(default: Any, declaration: Number | Choice | Pair) -> Any:
    """A dataclass field that is a parameter."""
    return dataclasses.field(default=default, metadata={"declaration": declaration})


@dataclass(frozen=True)
class Parametrised:
    """A frozen dataclass whose declared fields are checked on creation."""

    def __post_init__(self) -> None:
        for name, declaration in self._declarations().items():
            object.__setattr__(self, name, declaration.check(name, getattr(self, name)))

    @classmethod
    @cache
    def _declarations(cls) -> dict[str, Number | Choice | Pair]:
        return {field.name: field.metadata["declaration"] for field in dataclasses.fields(cls) if field.metadata}

    def settings(self) -> dict[str, Any]:
        """The declared fields' values, by name."""
        return {name: getattr(self, name) for name in self._declarations()}

    def parameters(self) -> dict[str, tuple[Number | Choice, Any]]:
        """Each single parameter's declaration and value, by key."""
        found: dict[str, tuple[Number | Choice, Any]] = {}
        for name, declaration in self._declarations().items():
            value = getattr(self, name)
            if isinstance(declaration, Pair):
                found |= {f"{name}_1": (declaration.first, value[0]), f"{name}_2": (declaration.second, value[1])}
            else:
                found[name] = declaration, value
        return found

    def replace(self, **changes: Any) -> Self:
        """A copy with other values. One half of a pair can be given alone, as in `mean_1=2`."""
        for name, declaration in self._declarations().items():
            if isinstance(declaration, Pair):
                first, second = declaration.check(name, changes.get(name, getattr(self, name)))
                changes[name] = changes.pop(f"{name}_1", first), changes.pop(f"{name}_2", second)
        known = [field.name for field in dataclasses.fields(self)]
        for name in changes.keys() - set(known):
            raise ValueError(f"{type(self).__name__} has no parameter {name!r}; it has: {', '.join(known) or 'none'}")
        return dataclasses.replace(self, **changes)


SEED = Number("Seed", "The same seed always gives the same random draws.", low=0, high=math.inf, whole=True)
