"""The reference models that were found beforehand."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from nedelko_core.distributions.gallery import GALLERIES
from nedelko_core.figures.plot import Plot
from nedelko_core.methods import METHODS
from nedelko_core.text import fixed
from nedelko_core.words import Numeral, _, joined

from ...ui.blocks import Block, Code, Field, Group, Progress, Text, prose
from ...ui.screen import Card, Screen
from ...ui.settings import PAPER_METHODS
from .pictures import INTERVAL, LEAD, MEANING, picture, picture_keys, ways_on

N = 30
CHOICES = Group([Field(key, labelled=False, given=True) for key in ("show", "features")], given=True)


@cache
def first_screen(dimensions: int) -> Screen:
    """In the plane it is whole. Beyond, the pictures take a second, and come from `screens`."""
    gallery = GALLERIES[dimensions]
    cards = []
    columns: list[Block] = []
    for key, entry in gallery.items():
        interval = INTERVAL(Numeral(f"± {fixed(entry.margin)}"))
        colour = METHODS[key].colour if dimensions == 2 else ""  # it would make the card a key to a histogram's bar
        cards.append(Card(key, entry.label, colour, LEAD(fixed(entry.lead)), [interval], entry.why))
        blocks = [Text(entry.label, "caption"), Group(ways_on(entry.model, PAPER_METHODS, N))]
        columns.append(Group([*blocks, Group([Code(entry.command)], "fold", _("The command that found it"))], "box"))
    about = _(
        "Each of these distributions gives one method a large lead, at N = 30 with no penalties. On each, the best "
        "possible boundary is a straight line, so every method could have been right."
    )
    if dimensions != 2:
        about = _(
            "These have 20 features, and the best possible boundary is a plane. The leads are at N = 30 with no "
            "penalties, where the points hardly outnumber the features. Even a small penalty can change the winner."
        )
    screen = Screen(
        cards=cards,
        legend=picture_keys(gallery["fisher"].model, PAPER_METHODS),
        above=[CHOICES, prose(joined([MEANING, about]), given=True)],
        below=[Group(columns, "columns")],
    )
    return replace(screen, plots=list(_pictures(2))) if dimensions == 2 else _under_way(screen, 0)


def screens(dimensions: int) -> Iterator[Screen]:
    screen = first_screen(dimensions)
    if screen.unfinished:
        screen = replace(screen, above=screen.above[:-1], unfinished=False)
        plots = []
        for plot in _pictures(dimensions):
            plots.append(plot)
            yield _under_way(screen, len(plots) / len(screen.cards))
        screen = replace(screen, plots=plots)
    yield screen


def _pictures(dimensions: int) -> Iterator[Plot]:
    for entry in GALLERIES[dimensions].values():
        yield picture(entry.model, PAPER_METHODS, N).titled(entry.label)


def _under_way(screen: Screen, share: float) -> Screen:
    bar = Progress(share, _("Samples are being drawn for the pictures."))
    return replace(screen, above=[*screen.above, bar], unfinished=True)
