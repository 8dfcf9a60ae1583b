"""A file that is being made for a player, slice by slice."""

import time
from collections.abc import Callable, Generator
from typing import Any, NamedTuple

from ..ui.blocks import Download
from .jobs import SLICE


class _Making(NamedTuple):
    request: object
    download: Download
    steps: Generator[float, None, bytes]


class Downloads:
    """A tab makes one file at a time, for as long as its player repeats the same request."""

    def __init__(self) -> None:
        self._making: _Making | None = None

    def advance(self, request: object, find: Callable[[], Download | None], language: str) -> dict[str, Any]:
        """The "progress" after one slice of work, or the "file". `find` gives None while the file must wait."""
        making, self._making = self._making, None  # so that work that fails is not taken up again
        if not making or making.request != request:
            download = find()
            if not download:
                return {"progress": 0}
            making = _Making(request, download, download.work(language))
        end = time.monotonic() + SLICE
        try:
            share = next(making.steps)
            while time.monotonic() < end:
                share = next(making.steps)
        except StopIteration as done:
            name, media_type = making.download.filename, making.download.media_type
            return {"file": {"name": name, "media_type": media_type, "content": done.value}}
        self._making = making
        return {"progress": share}
