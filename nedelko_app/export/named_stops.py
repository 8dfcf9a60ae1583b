"""The stops of a slider that a step's words name. A copy keeps them, however few it has."""

import re
import unicodedata
from contextlib import suppress

from ..ui.blocks import Group, flattened
from ..ui.controls import Control
from ..ui.guide import Guide

NUMBER = r"(?<![\w.])(-?\d+(?:\.\d+)?|∞)"
SHORTEST_WORD = 4  # letters: a shorter word of a label, such as "the", does not name its slider


def asking_words(guide: Guide) -> str:
    """All that may ask a student for a setting: not the answers, which are full of other numbers."""
    texts = [guide.text.source, *(block.title for block in flattened(guide.more) if isinstance(block, Group))]
    if guide.prediction:
        texts.append(guide.prediction.question.source)
    if guide.task:
        texts.append(guide.task.text.source)
    return re.sub(r"\\([A-Za-z]+)", _character, "\n".join(texts)).replace("$", "").replace("−", "-")


def named_stops(slider: Control, words: str) -> set[str]:
    """Its symbol or a word of its label stands by the number, as in "N = 10", "a ridge of 1" or "14 features"."""
    *label, last = slider.label.split() or [""]
    nouns = "|".join(re.escape(word) for word in (*label, last) if len(word) >= SHORTEST_WORD) or "(?!)"
    symbol = re.escape(last.lstrip("±"))
    patterns = (
        rf"(?<!\w){symbol} ?(?:=|to|from) ?{NUMBER}",
        rf"(?i)(?:{nouns}) (?:of|to|at) {NUMBER}",
        rf"(?i){NUMBER} (?:{nouns})",
    )
    found = [text for pattern in patterns for text in re.findall(pattern, words)]
    values = {float(text.replace("∞", "inf")) for text in found}
    return {stop.text for stop in slider.options if float(stop.text) in values}


def _character(command: re.Match[str]) -> str:
    name = command[1].removeprefix("var")
    with suppress(KeyError):
        return unicodedata.lookup("INFINITY" if name == "infty" else f"GREEK SMALL LETTER {name}")
    return " "
