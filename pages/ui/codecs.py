"""Values as the text of a link. What these read and write may never change: links are kept for years."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from nedelko_core.figures.plot import View
from nedelko_core.parameters import Choice, Number
from nedelko_core.text import exact, listed, short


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
    expected: str  # completes "it must be …"


Kind = Number | Choice | Switch | Several | Custom


def read(kind: Kind, text: str) -> Any:
    """The value, or a ValueError."""
    match kind:
        case Number():
            value, (least, most) = kind.check("it", float(text)), _range(kind)
            if value not in kind.stops and not least <= value <= most:
                raise ValueError(f"it must be {expected(kind)}")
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


def expected(kind: Kind) -> str:
    """What `read` takes, in words that complete "it must be …"."""
    match kind:
        case Number():
            least, most = map(short, _range(kind))
            return f"a {'whole ' * kind.whole}number from {least} to {most}{', or inf' * kind.allows_infinity}"
        case Choice():
            return f"one of {listed(kind.options, 20)}"
        case Switch():
            return "0 or 1"
        case Several():
            return f"at least {kind.at_least} of {listed(kind.options, 20)}, parted by commas"
    return kind.expected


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


def _range(kind: Number) -> tuple[float, float]:
    """What a link may hold: as a rule, no more than the slider offers."""
    if kind.beyond_stops or not kind.stops:
        return kind.low, kind.high
    return kind.stops[0], max(stop for stop in kind.stops if stop < math.inf)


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


PLACE = Custom(lambda text: _numbers(text, 2, 1000), _joined, "a place within ±1,000, as in 2_-1.5")
VIEW = Custom(_view, _joined, "left, right, bottom and top, as in -4_4_-3_3")
WORDS = Custom(lambda text: tuple(filter(None, text.split(","))), ",".join, "keys parted by commas")
