"""A file on its way from a player, piece by piece."""

import base64
import io
from collections.abc import Iterable
from dataclasses import dataclass

from nedelko_core.pacing import reserve
from nedelko_core.words import _

from ..ui.controls import Control, Upload
from ..ui.form import File

BROKEN_OFF = _("The upload was broken off. Please give the file again.")


@dataclass(frozen=True)
class Piece:
    key: str  # of the control
    name: str
    size: int  # of the whole file
    start: int
    data: str  # in base 64


class Uploads:
    """A tab takes one file at a time."""

    def __init__(self) -> None:
        self.arriving: ArrivingFile | None = None

    def take(self, piece: Piece, controls: Iterable[Control]) -> File | None:
        """The whole file, after its last piece. After a ValueError it must be sent from its start."""
        arriving, self.arriving = self.arriving, None
        kind = next((control.widget for control in controls if control.key == piece.key), None)
        if isinstance(kind, Upload) and piece.start == 0:
            arriving = ArrivingFile(piece, kind)
        if not arriving:
            raise ValueError(BROKEN_OFF)
        arriving.take(piece)
        file = arriving.whole()
        self.arriving = None if file else arriving
        return file


class ArrivingFile:
    """It takes all its memory at once, so that a file with no room is refused before it is sent."""

    def __init__(self, first: Piece, kind: Upload) -> None:
        if first.size > kind.largest:
            raise ValueError(_("The file is larger than the limit of {limit} MB.", limit=kind.largest >> 20))
        reserve(2 * first.size)
        self.key, self.name, self.size = first.key, first.name, first.size
        self.received = 0
        self._content = io.BytesIO(bytes(first.size))

    def take(self, piece: Piece) -> None:
        """A piece may come twice, if the reply to it was lost."""
        data = base64.b64decode(piece.data)
        end = piece.start + len(data)
        if piece.key != self.key or piece.start > self.received or end > self.size:
            raise ValueError(BROKEN_OFF)
        if end > self.received:
            self._content.seek(piece.start)
            self._content.write(data)
            self.received = end

    def whole(self) -> File | None:
        return File(self.name, self._content.getvalue()) if self.received == self.size else None
