"""Messages for the player: deflated JSON, in which whatever repeats travels once.

The JSON is followed by the bytes of its arrays. `{"$piece": i}` stands for an entry of the list "pieces", and
`{"$array": i}` for one of "arrays", which gives its kind, start and length. web/wire.js is the other end.

A message that "follows" another goes on with the lists of that one, and so leaves out what the player has.
"""

import secrets
import zlib
from collections.abc import Callable, Collection, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import orjson

from nedelko_core.arrays import Array
from nedelko_core.figures.plot import Points
from nedelko_core.words import Message, Numeral, translate

from ..ui.blocks import Block, Markdown
from ..ui.controls import Control
from ..ui.screen import Card, Key, Screen
from ..visits.visit import Sheet

PLAIN_RECORDS = (Card, Key, Points)  # they hold nothing that is worth sharing, so orjson writes each whole
SINGLE_PRECISION = 2.0**-24
FINEST_STEP = 1e-5  # of an array's own range: a hundredth of a pixel
LENGTH_BYTES = 4
ALIGNMENT = 8  # a browser reads an array where it lies only if it starts at a multiple of its numbers' size
SHORT = 16  # an array of up to this many numbers is written as a list

MOST_HELD_BYTES = 1 << 20  # past this, a player starts its lists afresh


@dataclass
class Held:
    """What one player holds from its earlier messages: each piece's and array's number, by the hash of its content."""

    token: str = ""  # of the last message
    pieces: dict[int, int] = field(default_factory=dict)
    arrays: dict[int, int] = field(default_factory=dict)
    size: int = 0

    def confirmed(self, token: str) -> "Held":
        """What to build on, given the token of the last message that the player took."""
        return self if token and token == self.token and self.size < MOST_HELD_BYTES else Held()


def encode(message: Mapping[str, Any], language: str, level: int = 1, held: Held | None = None) -> bytes:
    """The message, with all its words in this language. `level` is zlib's. `held` is brought up to date."""
    token = secrets.token_hex(4) if held else ""
    held = held or Held()
    follows, held.token = held.token, ""  # if encoding fails, no message can follow
    encoder = _Encoder(language, held)
    body = encoder.json(message)
    places, arrays = _laid_out(encoder.arrays)
    head = b'{"follows":"%b","token":"%b","arrays":%b,"pieces":[%b],"message":%b}' % (
        follows.encode(),
        token.encode(),
        orjson.dumps(places),
        b",".join(encoder.pieces),
        body,
    )
    head += _padding(LENGTH_BYTES + len(head))
    held.token = token
    held.size += len(head) + len(arrays)
    return zlib.compress(len(head).to_bytes(LENGTH_BYTES, "little") + head + arrays, level)


class _Packed(NamedTuple):
    kind: str
    length: int
    raw: bytes


def _laid_out(arrays: Collection[_Packed]) -> tuple[list[tuple[str, int, int]], bytearray]:
    """Each array's kind, start and length, and the bytes of them all.

    They lie in sorted order, since zlib finds only near repeats, and a slider may leave most of a sample as it was.
    """
    whole = bytearray()
    starts = {}
    for array in sorted(arrays):
        starts[array] = len(whole)
        whole += array.raw + _padding(len(array.raw))
    return [(array.kind, starts[array], array.length) for array in arrays], whole


def _padding(size: int) -> bytes:
    return b" " * (-size % ALIGNMENT)


class _Encoder:
    def __init__(self, language: str, held: Held) -> None:
        self.language = language
        self.held = held
        self.pieces: list[bytes] = []  # the new ones
        self.arrays: list[_Packed] = []
        # A message is already an English string, which orjson can write without our help.
        self._word_options = 0 if language == "en" else orjson.OPT_PASSTHROUGH_SUBCLASS
        self._seen: dict[int, tuple[Any, Any]] = {}  # holds each object, so that its id is not used again

    def json(self, value: Any) -> bytes:
        return orjson.dumps(value, default=self._plain, option=self._word_options | orjson.OPT_PASSTHROUGH_DATACLASS)

    def _plain(self, value: Any) -> Any:
        """Something that JSON can hold, for a value that it cannot."""
        return self._once(value, self._converted)

    def _once(self, value: Any, convert: Callable[[Any], Any]) -> Any:
        seen = self._seen.get(id(value))
        if seen is None:
            seen = self._seen[id(value)] = value, convert(value)
        return seen[1]

    def _converted(self, value: Any) -> Any:
        if isinstance(value, Message | Numeral):
            return translate(value, self.language)
        if isinstance(value, PLAIN_RECORDS):
            return self._whole(value)
        if isinstance(value, np.generic):
            return value.item()
        if isinstance(value, np.ndarray):
            return self._array(value)
        if isinstance(value, bytes):
            return self._reference("bytes", value, len(value))
        if isinstance(value, Markdown):
            from ..ui.markup import html

            return html(translate(value.source, self.language))
        if isinstance(value, tuple):
            return list(value)
        fields = {name: part for name, part in vars(value).items() if not name.startswith("_")}
        if isinstance(value, Block):
            fields["type"] = type(value).__name__
        if isinstance(value, Control):
            fields["options"] = self._once(value.options, self._whole)  # a slider has the same stops in every frame
        if isinstance(value, Sheet | Screen):
            return fields
        return self._piece(self.json(fields))

    def _whole(self, value: Any) -> dict[str, int]:
        return self._piece(orjson.dumps(value, default=self._plain, option=self._word_options))

    def _piece(self, text: bytes) -> dict[str, int]:
        return {"$piece": _number(text, self.held.pieces, self.pieces)}

    def _array(self, values: Array) -> Any:
        if values.dtype == bool:
            return self._reference("bits", np.packbits(values).tobytes(), values.size)
        if values.dtype == np.uint8:
            return self._reference("bytes", values.tobytes(), values.size)
        if values.size <= SHORT:
            return values.tolist()
        if values.dtype.kind == "i":
            return self._reference("integers", values.astype("<i4").tobytes(), values.size)
        if _fits_single_precision(values):
            return self._reference("singles", values.astype("<f4").tobytes(), values.size)
        return self._reference("doubles", values.astype("<f8").tobytes(), values.size)

    def _reference(self, kind: str, raw: bytes, length: int) -> dict[str, int]:
        return {"$array": _number(_Packed(kind, length, raw), self.held.arrays, self.arrays)}


def _number(thing: Hashable, numbers: dict[int, int], new: list) -> int:
    """Its number in the player's list, which it joins unless it is there."""
    count = len(numbers)
    number = numbers.setdefault(hash(thing), count)
    if number == count:
        new.append(thing)
    return number


def _fits_single_precision(values: Array) -> bool:
    """A visitor's data may lie far from the origin, or be very large or small."""
    low, high = float(np.fmin.reduce(values)), float(np.fmax.reduce(values))
    size = max(-low, high)
    return 1e-30 < size < 1e30 and size * SINGLE_PRECISION < FINEST_STEP * (high - low)
