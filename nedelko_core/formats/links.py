"""Values as the text of a link. What these kinds read and write may never change: links are kept for years."""

import math
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from ..parameters import Choice, Number
from ..text import exact, listed, short
from ..words import _

Link = Mapping[str, str]  # a page's whole state: the text of each key
Changes = Mapping[str, str | None]  # None takes a key back to its default

FARTHEST_PLACE = 1000
# What social networks, mail and Streamlit add to a link.
FOREIGN_KEYS = ("utm_", "fbclid", "gclid", "yclid", "ysclid", "msclkid", "igsh", "mc_", "_ga", "_gl", "_hs", "embed")


@dataclass(frozen=True)
class Switch:
    """On or off."""

    label: str = ""
    help: str = ""


@dataclass(frozen=True)
class Several:
    """Any number of the options, in their own order."""

    label: str
    help: str
    options: Mapping[str, str] = field(hash=False)
    at_least: int = 1


@dataclass(frozen=True)
class Typed:
    """Whatever a visitor types."""

    label: str
    help: str = ""
    lines: int = 1
    longest: int = 200
    live: bool = False  # whether each key acts at once, as in a search box


@dataclass(frozen=True)
class Custom:
    """A value with a grammar of its own, and no control."""

    read: Callable[[str], Any]
    write: Callable[[Any], str]
    expected: str  # completes "it must be …"


Kind = Number | Choice | Switch | Several | Typed | Custom


def query(link: Link) -> str:
    """The part of an address that follows the question mark."""
    return "&".join([_encoded(key, text) for key, text in link.items()])


@lru_cache(maxsize=256)  # a slider's frames have all but one key in common
def _encoded(key: str, text: str) -> str:
    return urlencode({key: text}, safe=",")


def only(link: Link, keys: Container[str]) -> dict[str, str]:
    return {key: text for key, text in link.items() if key in keys}


def without(link: Link, keys: Container[str]) -> dict[str, str]:
    return {key: text for key, text in link.items() if key not in keys}


def read(kind: Kind, text: str) -> Any:
    """The value that a text stands for. A ValueError means that it is not what `expected` says."""
    match kind:
        case Number():
            value = kind.check("it", float(text))
            least, most = _range(kind)
            if least <= value <= most or value in kind.stops:
                return value
        case Choice() if text in kind.options:
            return text
        case Switch() if text in ("0", "1"):
            return text == "1"
        case Several():
            chosen = set(text.split(",")) - {""}
            if chosen <= kind.options.keys() and len(chosen) >= kind.at_least:
                return tuple(key for key in kind.options if key in chosen)
        case Typed() if len(text) <= kind.longest:
            return text
        case Custom():
            return kind.read(text)
    raise ValueError(expected(kind))


def write(kind: Kind, value: Any) -> str:
    match kind:
        case Number():
            return exact(round(value, 12) if abs(value) > 1e-3 else value)
        case Switch():
            return "1" if value else "0"
        case Several():
            return ",".join(value)
        case Custom():
            return kind.write(value)
    return str(value)


def expected(kind: Kind) -> str:
    """What `read` takes, in words that complete "it must be …"."""
    match kind:
        case Number():
            least, most = map(short, _range(kind))
            if kind.whole:
                numbers = _("a whole number from {least} to {most}", least=least, most=most)
            else:
                numbers = _("a number from {least} to {most}", least=least, most=most)
            return _("{numbers}, or inf", numbers=numbers) if kind.allows_infinity else numbers
        case Choice():
            return _("one of {options}", options=listed(kind.options, 20))
        case Switch():
            return _("0 or 1")
        case Several():
            options = listed(kind.options, 20)
            return _("at least {least} of {options}, parted by commas", least=kind.at_least, options=options)
        case Typed():
            return _("no longer than {longest:,} characters", longest=kind.longest)
    return kind.expected


def _range(kind: Number) -> tuple[float, float]:
    """What a link may hold: as a rule, no more than the slider offers."""
    if kind.beyond_stops or not kind.stops:
        return kind.low, kind.high
    return kind.stops[0], kind.stops[-2] if kind.stops[-1] == math.inf else kind.stops[-1]


def _numbers(text: str, count: int, limit: float) -> tuple[float, ...]:
    numbers = tuple(float(word) for word in text.split("_"))
    if len(numbers) != count or not all(abs(number) <= limit for number in numbers):
        raise ValueError(f"it must be {count} numbers within ±{limit:g}")
    return numbers


def write_numbers(numbers: Any) -> str:
    return "_".join(exact(float(number)) for number in numbers)


def _read_view(text: str) -> tuple[float, ...]:
    left, right, bottom, top = _numbers(text, 4, 1e15)
    if min(right - left, top - bottom) <= 1e-12:
        raise ValueError("it must have a width and a height")
    return left, right, bottom, top


PLACE = Custom(lambda text: _numbers(text, 2, FARTHEST_PLACE), write_numbers, _("a place within ±1,000, as in 2_-1.5"))
VIEW = Custom(_read_view, write_numbers, _("left, right, bottom and top, as in -4_4_-3_3"))
KEYS = Custom(lambda text: tuple(filter(None, text.split(","))), ",".join, _("keys parted by commas"))
