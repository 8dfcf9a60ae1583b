"""A control as the browser draws it. It holds no state of its own: it shows one key of the link."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

from nedelko_core.formats import links
from nedelko_core.formats.links import Several, Switch, Typed
from nedelko_core.parameters import Choice, Number
from nedelko_core.text import short
from nedelko_core.words import Numeral

Place = Literal["side", "top", "inline"]  # with the other controls; over the plot; or where a `Field` puts it
# A choice with more options or more letters is a drop-down menu. An inline one has a row to itself.
MOST_BUTTONS = {"side": 4, "top": 4, "inline": 5}
MOST_LETTERS = {"side": 26, "top": 26, "inline": 32}


@dataclass(frozen=True)
class Button:
    label: str
    help: str = ""
    primary: bool = False
    enabled: bool = True


@dataclass(frozen=True)
class Upload:
    """A file, or with `lines` a pasted text, that stays in its visitor's session and out of the link."""

    label: str
    help: str
    largest: int  # bytes
    lines: int = 0


@dataclass(frozen=True)
class Gesture:
    """Something done on the plot, which reaches the page as named fields."""

    label: str


Widget = Number | Choice | Switch | Several | Typed | Button | Upload | Gesture


@dataclass(frozen=True)
class Option:
    text: str  # as in a link
    label: str


@dataclass(frozen=True, eq=False)
class Control:
    key: str
    type: Literal["slider", "number", "typed", "menu", "buttons", "several", "switch", "button", "upload", "gesture"]
    label: str
    help: str
    place: Place
    group: str  # the title of the fold that holds it
    text: str = ""  # its value, as in a link
    shown: str = ""  # and as people read it
    remark: str = ""
    options: Sequence[Option] = ()  # a slider's stops, or a menu's entries
    index: int = 0  # the stop at the slider's value, or the next above it
    only_stops: bool = False  # whether a slider takes no typed value
    widget: Button | Upload | Typed | Several | None = None  # what else these kinds need
    is_set: bool = False  # whether the link takes it off its default, which on a projector keeps it in view
    beside: str = ""  # the key of the slider whose value this number box gives in other units


@lru_cache(maxsize=4096)
def control(
    key: str,
    kind: Widget,
    value: Any,
    place: Place,
    group: str,
    remark: str = "",
    menu: bool = False,
    is_set: bool = False,
) -> Control:
    """Equal controls are one object, so a slider's frames share all the others."""
    common: dict[str, Any] = {"key": key, "label": kind.label, "place": place, "group": group, "remark": remark}
    common |= {"help": getattr(kind, "help", ""), "is_set": is_set}
    match kind:
        case Button():
            return Control(type="button", widget=kind, **common)
        case Upload():
            return Control(type="upload", text=value, widget=kind, **common)
        case Gesture():
            return Control(type="gesture", index=value, **common)
    common["text"] = links.write(kind, value)
    match kind:
        case Number(stops=()):
            return Control(type="number", shown=Numeral(common["text"]), **common)
        case Number():
            index = min(bisect_left(kind.stops, value), len(kind.stops) - 1)
            return Control(type="slider", shown=short(value), options=_stops(kind), index=index, **common)
        case Switch():
            return Control(type="switch", **common)
        case Typed():
            return Control(type="typed", widget=kind, **common)
    options = [Option(text, label) for text, label in kind.options.items()]
    if isinstance(kind, Several):
        return Control(type="several", options=options, widget=kind, **common)
    fits = len(options) <= MOST_BUTTONS[place] and len("".join(kind.options.values())) <= MOST_LETTERS[place]
    return Control(type="buttons" if fits and not menu else "menu", options=options, **common)


@lru_cache(maxsize=1024)
def box_beside(slider: str, key: str, kind: Number, value: float) -> Control:
    return Control(key, "number", kind.label, kind.help, "inline", "", shown=short(value), beside=slider)


@lru_cache(maxsize=256)
def _stops(kind: Number) -> tuple[Option, ...]:
    return tuple(Option(links.write(kind, stop), short(stop)) for stop in kind.stops)
