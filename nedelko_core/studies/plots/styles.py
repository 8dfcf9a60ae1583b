"""How each method of a study looks."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ...figures import theme
from ..reports import Labels, label

SHAPES = ("circle", "square", "diamond", "triangle-up", "triangle-down")
SYMBOLS = (*SHAPES, *(f"{shape}-open" for shape in SHAPES))
DASHES = tuple(dash for dash in theme.DASHES if dash != "dot")  # dots are the Bayes rule's
SPARE_COLOURS = ("#0e9aa7", "#2f74e8", "#8c6d46", "#1fa352", "#d957b4", "#8b909a", "#c9b400")


class Style(NamedTuple):
    name: str
    colour: str
    symbol: str
    dash: str


def styles(methods: Mapping[str, Any], labels: Labels | None = None) -> dict[str, Style]:
    """A method keeps its colour. Another of its kind, and an outside classifier, get a spare one."""
    found: dict[str, Style] = {}
    spares = 0
    for index, (key, method) in enumerate(methods.items()):
        colour = getattr(method, "colour", None)
        if colour is None or any(style.colour == colour for style in found.values()):
            colour = SPARE_COLOURS[spares % len(SPARE_COLOURS)]
            spares += 1
        found[key] = Style(label(key, labels), colour, SYMBOLS[index % len(SYMBOLS)], DASHES[index % len(DASHES)])
    return found
