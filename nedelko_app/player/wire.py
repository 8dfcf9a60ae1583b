"""Messages for the player: deflated JSON, in which whatever repeats travels once.

The JSON is followed by the bytes of its arrays. `{"$piece": i}` stands for an entry of the list "pieces", and
`{"$array": i}` for one of "arrays", which gives its kind, start and length. web/wire.js is the other end.

A message that "follows" another goes on with the lists of that one, and so leaves out what the player has.
"""

import secrets
import zlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any

import orjson
from isal import isal_zlib

from .pieces import HOLE, Packed, Piece, Writer

LENGTH_BYTES = 4
ALIGNMENT = 8  # a browser reads an array where it lies only if it starts at a multiple of its numbers' size
MOST_HELD_BYTES = 1 << 20  # past this, a player starts its lists afresh


@dataclass
class Held:
    """What one player holds from its earlier messages."""

    token: str = ""  # of the last message
    references: dict[int, bytes] = field(default_factory=dict)  # to each piece and array, by its key
    pieces: int = 0
    arrays: int = 0
    size: int = 0

    def confirmed(self, token: str) -> "Held":
        """What to build on, given the token of the last message that the player took."""
        return self if token and token == self.token and self.size < MOST_HELD_BYTES else Held()


def encode(message: Mapping[str, Any], language: str, level: int | None = None, held: Held | None = None) -> bytes:
    """The message, with all its words in this language. `held` is brought up to date.

    A file asks for a `level` of zlib's. A reply is deflated by ISA-L, which is six times as fast as the lowest.
    """
    token = secrets.token_hex(4) if held else ""
    held = held or Held()
    follows, held.token = held.token, ""  # if encoding fails, no message can follow
    news = _News(held)
    body = news.filled(Writer(language).piece(message))
    places, arrays = _laid_out(news.arrays)
    head = b'{"follows":"%b","token":"%b","arrays":%b,"pieces":[%b],"message":%b}' % (
        follows.encode(),
        token.encode(),
        orjson.dumps(places),
        b",".join(news.pieces),
        body,
    )
    head += _padding(LENGTH_BYTES + len(head))
    held.token = token
    held.size += len(head) + len(arrays)
    whole = len(head).to_bytes(LENGTH_BYTES, "little") + head + arrays
    return isal_zlib.compress(whole) if level is None else zlib.compress(whole, level)


class _News:
    """The pieces and arrays that a player lacks, as they join its lists."""

    def __init__(self, held: Held) -> None:
        self.held = held
        self.pieces: list[bytes] = []
        self.arrays: list[Packed] = []

    def filled(self, piece: Piece) -> bytes:
        """Its JSON, with a reference in each hole."""
        if not piece.parts:
            return piece.text
        known = self.held.references
        references = tuple([known.get(part.key) or self._added(part) for part in piece.parts])
        return piece.text.replace(b"%", b"%%").replace(HOLE, b"%b") % references

    def _added(self, part: Piece | Packed) -> bytes:
        held = self.held
        if isinstance(part, Piece):
            self.pieces.append(self.filled(part))
            reference = b'{"$piece":%d}' % held.pieces
            held.pieces += 1
        else:
            self.arrays.append(part)
            reference = b'{"$array":%d}' % held.arrays
            held.arrays += 1
        held.references[part.key] = reference
        return reference


def _laid_out(arrays: Collection[Packed]) -> tuple[list[tuple[str, int, int]], bytearray]:
    """Each array's kind, start and length, and the bytes of them all.

    They lie in sorted order, since zlib finds only near repeats, and a slider may leave most of a sample as it was.
    """
    whole = bytearray()
    starts = {}
    for array in sorted(arrays, key=attrgetter("kind", "length", "raw")):
        starts[array] = len(whole)
        whole += array.raw + _padding(len(array.raw))
    return [(array.kind, starts[array], array.length) for array in arrays], whole


def _padding(size: int) -> bytes:
    return b" " * (-size % ALIGNMENT)
