"""The keys under a plot. A thing has the same one on every page."""

from typing import NamedTuple

from nedelko_core import SVM, Method
from nedelko_core.figures.theme import BLUE, GREEN, GREY, INK


class Key(NamedTuple):
    symbol: str
    colour: str
    meaning: str
    given: bool = False  # whether a quiz shows it


def classes(symbols: str, names: tuple[str, str] = ("class +1", "class −1")) -> list[Key]:
    return [Key(*key, given=True) for key in zip(symbols, (BLUE, GREEN), names, strict=True)]


def band(method: Method | type[Method]) -> Key:
    return Key("┅", method.colour, f"{method.label}'s band")


def errors(method: Method | type[Method]) -> Key:
    return Key("✕", INK, f"{method.label}'s error")


def handle(meaning: str) -> Key:
    return Key("◯", INK, meaning, given=True)


POINTS = classes("●▲")
DENSITIES = classes("▒▒", ("density of class +1", "density of class −1"))
POINTS_ON_DENSITIES = [*POINTS, Key("▒", GREY, "true density", given=True)]
BAYES = Key("┈", INK, "Bayes, the best boundary")
SUPPORT = Key("◯", SVM.colour, "support vector")
EDITED = Key("□", INK, "edited", given=True)
