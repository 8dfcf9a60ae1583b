"""Values as JSON in one language, cut into the pieces that repeat. A piece suits any player, so it can be shared."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import orjson

from nedelko_core.arrays import Array
from nedelko_core.figures.plot import Plot, Points
from nedelko_core.words import LANGUAGES, translate

from ..ui.blocks import Block, Markdown
from ..ui.controls import Control
from ..ui.screen import Card, Key, Screen
from ..visits.visit import Sheet

PLAIN_RECORDS = (Card, Key, Points)  # they hold nothing that is worth sharing, so orjson writes each whole
SINGLE_PRECISION = 2.0**-24
FINEST_STEP = 1e-5  # of an array's own range: a hundredth of a pixel
SHORT = 16  # an array of up to this many numbers is written as a list
HOLE = b"\0"  # which JSON itself never holds
_HOLE = orjson.Fragment(HOLE)


class Packed:
    """An array's bytes."""

    __slots__ = "key", "kind", "length", "raw", "size"

    def __init__(self, kind: str, length: int, raw: bytes) -> None:
        self.kind = kind
        self.length = length
        self.raw = raw
        self.size = len(raw)
        self.key = hash((kind, length, raw))


class Piece:
    """JSON, with a hole for each of its parts. Equal pieces have one `key`. The `size` counts the parts too."""

    __slots__ = "key", "parts", "size", "text"

    def __init__(self, text: bytes, parts: Sequence["Piece | Packed"]) -> None:
        self.text = text
        self.parts = parts
        self.size: int = len(text) + sum(map(_size, parts))
        self.key: int = hash((text, *map(_key, parts)))


_size = attrgetter("size")
_key = attrgetter("key")
# Equal controls are one object for all visitors, so each is written once in a language.
_written_controls = {language: WeakKeyDictionary[Control, Piece]() for language in LANGUAGES}


class Writer:
    """It converts each object once, however many of its values hold that object."""

    def __init__(self, language: str) -> None:
        self.language = language
        # A message is already an English string, which orjson can write without our help.
        self._word_options = 0 if language == "en" else orjson.OPT_PASSTHROUGH_SUBCLASS
        self._seen: dict[int, Any] = {}
        self._kept: list[Any] = []  # what was seen, so that its id is not used again
        self._known_controls: dict[Control, Piece] = {}

    def piece(self, value: Any) -> Piece:
        return self._dumped(value, orjson.OPT_PASSTHROUGH_DATACLASS)

    def _whole(self, value: Any) -> Piece:
        return self._dumped(value, 0)

    def _dumped(self, value: Any, options: int) -> Piece:
        parts = []
        seen = self._seen

        def plain(thing: Any) -> Any:
            """Something that JSON can hold, for a thing that it cannot."""
            converted = seen.get(id(thing))
            if converted is None:
                converted = seen[id(thing)] = self._converted(thing)
                self._kept.append(thing)
            if type(converted) in (Piece, Packed):
                parts.append(converted)
                return _HOLE
            return converted

        text = orjson.dumps(value, default=plain, option=self._word_options | options)
        return Piece(bytes(memoryview(text)), parts)  # a copy, as orjson's own keeps kilobytes of room

    def _converted(self, value: Any) -> Any:
        if isinstance(value, np.ndarray):
            return _array(value)
        if isinstance(value, PLAIN_RECORDS):
            return self._whole(value)
        if isinstance(value, str):
            return translate(value, self.language)
        if isinstance(value, Piece):
            return value
        if isinstance(value, np.generic):
            return value.item()
        if isinstance(value, bytes):
            return Packed("bytes", len(value), value)
        if isinstance(value, Markdown):
            from ..ui.markup import html

            return html(translate(value.source, self.language))
        if isinstance(value, tuple):
            return list(value)
        if isinstance(value, Screen):
            return vars(value)
        if isinstance(value, Sheet):
            return vars(value) | {"controls": self._controls(value.controls)}
        if isinstance(value, Plot):
            return self.piece(vars(value) | {"layout": self.piece(value.layout)})  # a slider seldom moves the axes
        fields = {name: part for name, part in vars(value).items() if not name.startswith("_")}
        if isinstance(value, Block):
            fields["type"] = type(value).__name__
        return self.piece(fields)

    def _controls(self, controls: Sequence[Control]) -> Piece:
        known = self._known_controls
        for control in controls:
            if control not in known:
                known[control] = self._control(control)
        return Piece(b"[%b]" % b",".join([HOLE] * len(controls)), [known[control] for control in controls])

    def _control(self, control: Control) -> Piece:
        written = _written_controls[self.language]
        if control not in written:
            options = self._whole(control.options)  # a slider has the same stops at every value
            written[control] = self.piece(vars(control) | {"options": options})
        return written[control]


def _array(values: Array) -> Any:
    if values.dtype == bool:
        return Packed("bits", values.size, np.packbits(values).tobytes())
    if values.dtype == np.uint8:
        return Packed("bytes", values.size, values.tobytes())
    if values.size <= SHORT:
        return values.tolist()
    if values.dtype.kind == "i":
        return Packed("integers", values.size, values.astype("<i4").tobytes())
    if _fits_single_precision(values):
        return Packed("singles", values.size, values.astype("<f4").tobytes())
    return Packed("doubles", values.size, values.astype("<f8").tobytes())


def _fits_single_precision(values: Array) -> bool:
    """A visitor's data may lie far from the origin, or be very large or small."""
    low, high = float(np.fmin.reduce(values)), float(np.fmax.reduce(values))
    size = max(-low, high)
    return 1e-30 < size < 1e30 and size * SINGLE_PRECISION < FINEST_STEP * (high - low)
