"""A parameter declares its label, range and default once. Sliders, links, files and validation read that."""

import dataclasses
import math
import reprlib
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from numbers import Integral, Real
from typing import Any, Self

import numpy as np

from .words import _, joined

LONGEST_QUOTE = 40  # characters of a bad value that an error repeats


def steps(low: float, high: float, step: float) -> tuple[float, ...]:
    """Evenly spaced slider stops, free of round-off."""
    return tuple(round(low + step * i, 10) + 0.0 for i in range(round((high - low) / step) + 1))


def decades(low: float, high: float, marks: tuple[float, ...] = (1, 1.25, 1.6, 2, 2.5, 3, 4, 5, 6.5, 8)) -> tuple:
    """Round slider stops that are about evenly spaced on a logarithmic scale."""
    stops = (float(f"{mark}e{power}") for power in range(-9, 10) for mark in marks)
    return tuple(stop for stop in stops if low <= stop <= high)


@dataclass(frozen=True)
class Number:
    """A numeric parameter.

    Parameters
    ----------
    label, help : str
        What a control shows.
    stops : tuple of float
        What a slider offers. A whole parameter's stops are rounded.
    low, high : float
        The least and the greatest valid value.
    whole : bool
        Whether only whole numbers are valid.
    allows_infinity : bool
        Whether infinity is valid too.
    beyond_stops : bool
        Whether a link may go past the slider's ends.
    optional : bool
        Whether None is valid too, for a parameter that is not set.

    Examples
    --------
    >>> import nedelko_core as nk
    >>> nk.Number("Steps", "How many steps to take.", (1, 2.5, 5), low=1, whole=True).stops
    (1, 2, 5)
    """

    label: str
    help: str
    stops: tuple[float, ...] = dataclasses.field(default=(), hash=False)
    low: float = -1e6
    high: float = 1e6
    whole: bool = False
    allows_infinity: bool = False
    beyond_stops: bool = False
    optional: bool = False

    def __post_init__(self) -> None:
        if self.whole:
            rounded = (stop if stop == math.inf else round(stop) for stop in self.stops)
            object.__setattr__(self, "stops", tuple(dict.fromkeys(rounded)))

    def check(self, name: str, value: Any) -> Any:
        """The value as a plain int or float, or a ValueError that names the parameter."""
        # Asking `Real` is slow, so the usual types come first.
        if type(value) is not float and type(value) is not int:
            if value is None and self.optional:
                return None
            if isinstance(value, bool) or not isinstance(value, Real):
                raise ValueError(_("{name} must be a number, not {value}", name=name, value=_quoted(value)))
            value = int(value) if isinstance(value, Integral) else float(value)
        if value == math.inf and self.allows_infinity:
            return math.inf
        if not self.low <= value <= self.high or abs(value) > sys.float_info.max:
            raise ValueError(self._out_of_range(name, _quoted(value)))
        if not self.whole:
            return float(value)
        if value % 1:
            raise ValueError(_("{name} must be a whole number, not {value}", name=name, value=_quoted(value)))
        return int(value)

    def _out_of_range(self, name: str, value: str) -> str:
        facts = {"name": name, "low": self.low, "high": self.high, "value": value}
        if self.high == math.inf:
            return _("{name} must be a finite number, at least {low:g}, not {value}", **facts)
        return _("{name} must be a finite number, from {low:g} to {high:g}, not {value}", **facts)


@dataclass(frozen=True)
class Choice:
    """A parameter that is one of a few options.

    Parameters
    ----------
    label, help : str
        What a control shows.
    options : mapping
        Stable keys, each with the words that a page shows.

    Examples
    --------
    >>> import nedelko_core as nk
    >>> nk.Choice("Centre", "How to find a class's centre.", {"mean": "Mean", "median": "Median"}).check("by", "mean")
    'mean'
    """

    label: str
    help: str
    options: Mapping[str, str] = dataclasses.field(hash=False)

    def check(self, name: str, value: Any) -> Any:
        if not isinstance(value, str) or value not in self.options:
            facts = {"name": name, "options": joined(self.options, ", "), "value": _quoted(value)}
            raise ValueError(_("{name} must be one of {options}, not {value}", **facts))
        return value


@dataclass(frozen=True)
class Pair:
    """Two numbers under one name. Alone they are called `name_1` and `name_2`."""

    first: Number
    second: Number

    def check(self, name: str, value: Any) -> Any:
        if not is_list(value) or len(value) != 2:
            raise ValueError(_("{name} must be a pair of numbers, not {value}", name=name, value=_quoted(value)))
        return self.first.check(name, value[0]), self.second.check(name, value[1])


def is_list(value: Any) -> bool:
    return isinstance(value, (tuple, list)) or (isinstance(value, np.ndarray) and value.ndim == 1)


def declare(default: Any, declaration: Number | Choice | Pair) -> Any:
    """A dataclass field that is a parameter: it is checked, and pages and files can set it.

    Examples
    --------
    >>> import nedelko_core as nk
    >>> from dataclasses import dataclass
    >>> @dataclass(frozen=True)
    ... class Trimmed(nk.Method):
    ...     share: float = nk.declare(0.1, nk.Number("Share", "How much to trim.", low=0, high=0.5))
    >>> Trimmed(share=2)
    Traceback (most recent call last):
    ValueError: share must be a finite number, from 0 to 0.5, not 2
    """
    return dataclasses.field(default=default, metadata={"declaration": declaration})


@dataclass(frozen=True)
class Parametrised:
    """A frozen dataclass whose declared fields are checked on creation."""

    def __post_init__(self) -> None:
        for name, declaration in self._declarations().items():
            given = getattr(self, name)
            if (checked := declaration.check(name, given)) is not given:
                object.__setattr__(self, name, checked)

    @classmethod
    @cache
    def _declarations(cls) -> dict[str, Number | Choice | Pair]:
        declared = (field for field in dataclasses.fields(cls) if "declaration" in field.metadata)
        return {field.name: field.metadata["declaration"] for field in declared}

    @classmethod
    @cache
    def _field_names(cls) -> tuple[str, ...]:
        return tuple(field.name for field in dataclasses.fields(cls) if field.init)

    def settings(self) -> dict[str, Any]:
        """The declared fields' values, by name."""
        return {name: getattr(self, name) for name in self._declarations()}

    def parameters(self) -> dict[str, tuple[Number | Choice, Any]]:
        """Each single parameter's declaration and value, by key. One that is not set is left out."""
        found: dict[str, tuple[Number | Choice, Any]] = {}
        for name, declaration in self._declarations().items():
            value = getattr(self, name)
            if isinstance(declaration, Pair):
                found |= {f"{name}_1": (declaration.first, value[0]), f"{name}_2": (declaration.second, value[1])}
            elif value is not None:
                found[name] = declaration, value
        return found

    def replace(self, **changes: Any) -> Self:
        """A copy with other values. One half of a pair can be given alone, as in `mean_1=2`."""
        values = {name: getattr(self, name) for name in self._field_names()}
        halves = {key: changes.pop(key) for key in changes.keys() - values.keys()}
        values |= changes
        for key, value in halves.items():
            name, _separator, half = key.rpartition("_")
            declaration = self._declarations().get(name)
            if not isinstance(declaration, Pair) or half not in ("1", "2"):
                facts = {"kind": type(self).__name__, "key": key, "known": ", ".join(values) or _("none")}
                raise ValueError(_("{kind} has no parameter {key!r}; it has: {known}", **facts))
            first, second = declaration.check(name, values[name])
            values[name] = (value, second) if half == "1" else (first, value)
        return type(self)(**values)


def _quoted(value: Any) -> str:
    """A bad value, short enough to repeat in an error."""
    if isinstance(value, int) and abs(value) >= 10**LONGEST_QUOTE:
        return _("a number of over {digits} digits", digits=LONGEST_QUOTE)
    text = str(value) if isinstance(value, Real) else reprlib.repr(value)
    return text if len(text) <= LONGEST_QUOTE else text[:LONGEST_QUOTE] + "…"


SEED = Number(_("Seed"), _("The same seed always gives the same random draws."), low=0, high=math.inf, whole=True)
SAMPLE_SIZE = Number(
    _("Sample size N"), _("How many points each sample has."), decades(2, 10_000), low=1, high=1e6, whole=True
)
