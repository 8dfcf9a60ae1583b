"""A slider's frames. Those that hold nothing of a visitor's own are made and written once, for all who ask."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from operator import attrgetter
from threading import Lock

from cachetools import LRUCache

from nedelko_core.formats.links import Link

from ..player.pieces import Piece, Writer
from ..visits.visit import MOST_HOVERED, Sheet, Visit, sheets

MOST_FRAMES = 128  # in one request
CACHE_BYTES = 32 << 20  # as if no frames had a piece in common

_made: LRUCache[Hashable, Piece] = LRUCache(CACHE_BYTES, attrgetter("size"))
_lock = Lock()


def frames(visit: Visit, slider: str, stops: Sequence[str], known: Hashable) -> list[Piece]:
    """The sheet at each stop. `known` stands for whatever they depend on besides the visit."""
    links = links_at(visit, slider, stops[:MOST_FRAMES])
    if not visit.is_public:
        return _rendered(visit, links)
    setting = visit.name, *vars(visit.visitor).values(), known
    keys: list[Hashable] = [(setting, *link, *link.values()) for link in links]
    with _lock:
        found = {key: _made[key] for key in keys if key in _made}
    missing = {key: link for key, link in zip(keys, links, strict=True) if key not in found}
    made = dict(zip(missing, _rendered(visit, list(missing.values())), strict=True))
    with _lock:
        _made.update({key: frame for key, frame in made.items() if frame.size < CACHE_BYTES})
    found |= made
    return [found[key] for key in keys]


def links_at(visit: Visit, slider: str, stops: Sequence[str]) -> list[Link]:
    return [_link_at(visit, slider, stop) for stop in stops]


def sheets_at(visit: Visit, links: Sequence[Link]) -> list[Sheet]:
    return [_light(sheet) for sheet in sheets([visit.at(link) for link in links])] if links else []


def _link_at(visit: Visit, slider: str, stop: str) -> Link:
    """A stop that cannot be taken, such as no weight for a mixture's only part, leaves the page as it is."""
    try:
        return visit.form.changed(slider, stop)
    except ValueError:
        return visit.form.link


def _rendered(visit: Visit, links: Sequence[Link]) -> list[Piece]:
    writer = Writer(visit.language)
    return [writer.piece(sheet) for sheet in sheets_at(visit, links)]


def _light(sheet: Sheet) -> Sheet:
    """A frame without the figures of a large sample's points, which would be most of its size."""
    plots = sheet.screen.plots
    if all(not plot.points or len(plot.points.x) <= MOST_HOVERED for plot in plots):
        return sheet
    screen = replace(sheet.screen, plots=[replace(plot, points=None) for plot in plots])
    return replace(sheet, screen=screen, partial=True)
