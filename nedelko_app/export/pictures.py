"""A screen as one picture: its plots, cards, legend and settings, on white."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from nedelko_core.figures.drawing import drawing
from nedelko_core.figures.lettering import Item, document, flowed, keyed, paragraph, stacked
from nedelko_core.words import composed, translate

from ..player.wire import encode
from ..ui import legend
from ..ui.screen import Card, Key, Screen
from ..visits.visit import Sheet, Visit
from . import summary
from .standalone import UNFINISHED, without_handles


class Size(NamedTuple):
    """A picture is laid out small and then enlarged: its type comes to 17 points on a slide, and to 8 in a column."""

    width: int
    height: int  # 0 for as much as its plots need, one under another
    padding: int
    pixels: int  # across a PNG
    shown: tuple[int, str]  # an SVG's width, and the unit


SIZES = {"slide": Size(800, 450, 12, 1920, (1920, "")), "column": Size(420, 0, 6, 1680, (85, "mm"))}
GAP = 6
SIDE_WIDTH = 256
LEAST_PLOT_HEIGHT = 220  # on a slide; with more words than that leaves room for, all is made smaller
GROWTH = 80  # of the width, each time that it is
PLANE_HEIGHT, CHART_HEIGHT = 330, 250  # in a column
FIRST_PLOT_SHARE = 0.55  # of the width, beside a stack of others
TRACK_WIDTH = 300
TITLE_SIZE = 16
FAINT_INK = "#4d5360"
LONGEST_NOTES = 160  # letters; more of the cards' notes would crowd out the plot


class Slider(NamedTuple):
    setting: str
    share: float  # of its track


@dataclass(frozen=True)
class Still:
    """What one picture shows."""

    screen: Screen
    keys: Sequence[Key]
    settings: str
    title: str = ""
    slider: Slider | None = None

    @classmethod
    def of(cls, visit: Visit, sheet: Sheet, slider: Slider | None = None, apart_from: Collection[str] = ()) -> Self:
        screen = without_handles(sheet.screen, visit)
        keys = list(screen.legend)
        notes = [composed("{name}: {note}", name=card.name, note=card.note) for card in screen.cards if card.note]
        if sum(map(len, notes)) <= LONGEST_NOTES:
            keys += map(legend.remark, notes)
        if screen.unfinished:
            keys.append(legend.remark(UNFINISHED))
        # A tool's name would say nothing of the picture.
        title = composed("{lesson} · {step}", lesson=sheet.title, step=sheet.guide.heading) if sheet.guide else ""
        return cls(screen, keys, summary.settings(visit, apart_from), title, slider)


class _Words(NamedTuple):
    above: Item
    beside: Item
    below: Item


class Layout:
    """Every still leaves as much room for words as the wordiest needs, so that an animation's plots hold still."""

    def __init__(self, stills: Sequence[Still], size: str, language: str) -> None:
        self.size, self.language = SIZES[size], language
        self.width = self.size.width
        while not self._fits(stills):
            self.width += GROWTH

    def _fits(self, stills: Sequence[Still]) -> bool:
        padding = self.size.padding
        self.room = self.width - 2 * padding
        words = [self._words(still) for still in stills]
        above, beside, below = (max(item.height for item in items) for items in zip(*words, strict=True))
        self.top = padding + (above + GAP if above else 0)
        self.footer = GAP + below + padding
        self.plots_width = self.room - (SIDE_WIDTH + 2 * GAP if beside else 0)
        self.plots_height = self.width * self.size.height / self.size.width - self.top - self.footer
        return not self.size.height or self.plots_height >= max(LEAST_PLOT_HEIGHT, beside + GAP)

    def svg(self, still: Still, pixels: int | None = None) -> str:
        """So many pixels across, or else at the size in which it is shown."""
        padding = self.size.padding
        words = self._words(still)
        plots = self._plots(still.screen)
        bottom = self.top + plots.height
        parts = [
            words.above.at(padding, padding),
            plots.at(padding, self.top),
            words.beside.at(self.width - padding - SIDE_WIDTH, self.top + GAP),
            words.below.at(padding, bottom + GAP),
        ]
        whole = Item("".join(parts), self.width, round(bottom + self.footer, 1))
        return document(whole, pixels) if pixels else document(whole, *self.size.shown)

    def _plots(self, screen: Screen) -> Item:
        """As on the screen; or in a column, one under another."""
        width, height = self.plots_width, self.plots_height
        first, *others = screen.plots
        if not self.size.height:
            heights = [PLANE_HEIGHT if plot.square or not others else CHART_HEIGHT for plot in screen.plots]
            panels = zip(screen.plots, heights, strict=True)
            return stacked([drawing(plot, width, own, self.language) for plot, own in panels], 0)
        if screen.arrangement == "stacked" and others:
            split = FIRST_PLOT_SHARE * width
            stack = [drawing(plot, width - split, height / len(others), self.language) for plot in others]
            columns = [drawing(first, split, height, self.language), stacked(stack, 0)]
        else:
            columns = [drawing(plot, width / len(screen.plots), height, self.language) for plot in screen.plots]
        return flowed(columns, width + 1, 0)

    def _words(self, still: Still) -> _Words:
        cards = still.screen.cards
        first, *others = still.screen.plots
        are_beside = bool(self.size.height and not others and (cards or first.square))
        room = SIDE_WIDTH if are_beside else self.room
        lists = (
            [self._card(card, room, are_beside) for card in cards],
            [keyed(key.shape, key.colour, self._said(key.meaning), room) for key in still.keys],
        )
        title = paragraph(self._said(still.title), self.room, TITLE_SIZE, bold=True)
        above = stacked([title, self._slider(still.slider) if still.slider else Item()], GAP)
        caption = paragraph(self._said(still.settings), self.room, colour=FAINT_INK)
        if are_beside:
            return _Words(above, stacked([stacked(items, GAP / 3) for items in lists], 2 * GAP), caption)
        return _Words(above, Item(), stacked([*(flowed(items, room) for items in lists), caption], GAP / 2))

    def _card(self, card: Card, room: float, is_beside: bool) -> Item:
        """Beside the plot, the figures stand in a column at the right."""
        name = keyed(card.colour and card.dash, card.colour, self._said(card.name), room, bold=True)
        figure = paragraph(f"{self._said(card.headline.label)} {self._said(card.headline.value)}", room)
        return flowed([name, figure], room, max(GAP, int(room - name.width - figure.width)) if is_beside else GAP)

    def _slider(self, slider: Slider) -> Item:
        track = f'<path d="M8 10H{TRACK_WIDTH - 8}" stroke="#c5c9d2" stroke-width="4"/>'
        thumb = f'<circle cx="{8 + slider.share * (TRACK_WIDTH - 16):.1f}" cy="10" r="8" fill="#4b5876"/>'
        setting = paragraph(self._said(slider.setting), self.room - TRACK_WIDTH - 2 * GAP, TITLE_SIZE, bold=True)
        return flowed([Item(track + thumb, TRACK_WIDTH, 20), setting], self.room, GAP)

    def _said(self, message: str) -> str:
        return translate(message, self.language)


def picture(still: Still, size: str, language: str, in_pixels: bool = False) -> str:
    return Layout([still], size, language).svg(still, SIZES[size].pixels if in_pixels else None)


def for_painter(pictures: Sequence[str]) -> bytes:
    """web/painter.js turns them into pixels, since a browser has the fonts that a server may lack."""
    return encode({"pictures": pictures}, "en")
