"""Values as the text of a link. What these read and write may never change: links are kept for years."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from nedelko_core.figures.plot import View
from nedelko_core.parameters import Choice, Number
from nedelko_core.text import exact, short


@dataclass(frozen=True)
class Switch:
    label: str
    help: str


@dataclass(frozen=True)
class Several:
    """Any number of the options, in their own order."""

    label: str
    help: str
    options: Mapping[str, str]
    at_least: int = 1


@dataclass(frozen=True)
class Custom:
    read: Callable[[str], Any]
    write: Callable[[Any], str]


Kind = Number | Choice | Switch | Several | Custom


def read(kind: Kind, text: str) -> Any:
    """The value, or a ValueError."""
    match kind:
        case Number():
            value = kind.check("it", float(text))
            largest = max((stop for stop in kind.stops if stop < math.inf), default=kind.high)
            if kind.stops and not kind.roomy and value not in kind.stops and not kind.stops[0] <= value <= largest:
                raise ValueError(f"it must be from {short(kind.stops[0])} to {short(largest)}")
            return value
        case Choice():
            return kind.check("it", text)
        case Switch():
            return Choice("", "", {"0": "", "1": ""}).check("it", text) == "1"
        case Several():
            chosen = [Choice("", "", kind.options).check("each", key) for key in text.split(",") if key]
            if len(set(chosen)) < kind.at_least:
                raise ValueError(f"choose at least {kind.at_least}")
            return tuple(key for key in kind.options if key in chosen)
    return kind.read(text)


def write(kind: Kind, value: Any) -> str:
    match kind:
        case Number():
            return exact(round(value, 12) if abs(value) > 1e-3 else value)
        case Choice():
            return value
        case Switch():
            return str(int(value))
        case Several():
            return ",".join(value)
    return kind.write(value)


def _numbers(text: str, count: int, limit: float) -> tuple[float, ...]:
    numbers = tuple(Number("", "", low=-limit, high=limit).check("each", float(word)) for word in text.split("_"))
    if len(numbers) != count:
        raise ValueError(f"it must be {count} numbers")
    return numbers


def _joined(numbers: Any) -> str:
    return "_".join(map(exact, numbers))


def _view(text: str) -> View:
    view = View(*_numbers(text, 4, 1e15))
    if not (view.right - view.left > 1e-12 and view.top - view.bottom > 1e-12):
        raise ValueError("it must have a width and a height")
    return view


PLACE = Custom(lambda text: _numbers(text, 2, 1000), _joined)
VIEW = Custom(_view, _joined)
WORDS = Custom(lambda text: tuple(filter(None, text.split(","))), ",".join)
