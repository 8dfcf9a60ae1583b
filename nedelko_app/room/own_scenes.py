"""The Explorer at a link of each student's own. All ask at once, and a batch costs each a fifth of what one would."""

from collections.abc import Callable
from functools import lru_cache

from nedelko_core.formats.links import Link

from ..ui.screen import Screen
from ..visits.visit import Visit
from .scene import Scene

BATCH = 20  # students with neighbouring numbers
LARGEST_SAMPLE = 200  # the screens of larger ones would fill the memory


def own_scene(link_of: Callable[[int], Link], student: int) -> Scene:
    link = link_of(student)
    if float(link["n"]) > LARGEST_SAMPLE:
        return Scene("explorer", link)
    first = student - student % BATCH
    screens = _screens(tuple(tuple(link_of(number).items()) for number in range(first, first + BATCH)))
    return Scene("explorer", link, screen=screens[student - first])


@lru_cache(maxsize=32)
def _screens(links: tuple[tuple[tuple[str, str], ...], ...]) -> list[Screen]:
    visits = [Visit("explorer", dict(link)) for link in links]
    return visits[0].page.render([visit.state for visit in visits])
