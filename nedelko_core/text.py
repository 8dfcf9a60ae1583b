"""Numbers as people read them, and users' words kept from being read as anything but words."""

import math
import re
import unicodedata
from typing import Any

from .words import Numeral, _, composed, joined

LATEX_GREEK = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΥΦΨΩ"  # those that have a command of their name
LATEX_SCRIPTS = {"<sub>": r"\textsubscript", "<super>": r"\textsuperscript"}
LATEX_SIGNS = {
    "−": "-",
    "<": "<",
    ">": ">",
    "|": "|",
    "′": "'",
    "‖": r"\|",
    "∞": r"\infty",
    "≤": r"\le",
    "≥": r"\ge",
    "≠": r"\ne",
    "≈": r"\approx",
}
PAST_A_HALF = 1 + 1e-15  # 3/80 is stored as a little less than 0.0375, and must still round up
LATEX_WORDS = {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    '"': r"\texttt{\char34}",  # babel's Russian makes a bare one a command
    "–": r"\textendash{}",
}


def fixed(value: Any, digits: int = 4, unit: str = "") -> str:
    """A fixed number of decimals, with a true minus sign; a dash where there is no number."""
    if math.isnan(value):
        return "–"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    style = ".3g" if abs(value) >= 1e5 else f"z.{digits}f"
    return Numeral(f"{float(value) * PAST_A_HALF:{style}}{unit}".replace("-", "−"))


def significant(value: float, digits: int) -> str:
    """Up to so many significant digits, with a true minus sign; a dash where there is no number."""
    if not math.isfinite(value):
        return fixed(value)
    return Numeral(f"{value:z.{digits}g}".replace("-", "−"))


def weight(value: float) -> str:
    """Three decimals, or three figures of a value so small that decimals would hide it."""
    return significant(value, 3) if 1e-12 < abs(value) < 0.01 else fixed(value, 3)


def weights_text(w1: str, w2: str, w0: str) -> str:
    """A line's w and w₀, each of them already written."""
    return Numeral(f"({w1}, {w2}), {w0}")


def short(value: float) -> str:
    """A setting, as on a slider."""
    if math.isinf(value):
        return "∞"
    if value == int(value) and 1000 <= value < 1e15:
        return composed("{number:,}", number=int(value))  # the thousands mark depends on the language
    return significant(value, 6)


def exact(value: float) -> str:
    """The shortest text that reads back as the same number."""
    return repr(value).removesuffix(".0")


def listed(names: Any, most: int = 8) -> str:
    """The first few names, and how many more there are."""
    names = list(names)
    first = joined((name if isinstance(name, str) else str(name) for name in names[:most]), ", ")
    if len(names) <= most:
        return first
    return _("{first} and {more:,} more", first=first, more=len(names) - most)


def spreadsheet_text(value: Any) -> Any:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it."""
    risky = isinstance(value, str) and re.match(r"\s*[=+\-@]", value) and not re.fullmatch(r"[+-]?[\d.]+", value)
    return f"'{value}" if risky else value


def terminal_text(text: str) -> str:
    return re.sub(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", text)


def latex_text(text: str) -> str:
    one_line = " ".join(terminal_text(text).split())
    return "".join(map(_latex_character, one_line)).replace("--", "-{}-")


def _latex_character(char: str) -> str:
    if char in "&%$#_{}":
        return f"\\{char}"
    if char in "[*":  # at the start of a row, they would be read as part of the line break before it
        return f"{{{char}}}"
    if char in LATEX_GREEK:
        name = unicodedata.name(char).split()[-1].replace("LAMDA", "LAMBDA")
        return f"$\\{name.title() if char.isupper() else name.lower()}$"
    kind, *codes = unicodedata.decomposition(char).split() or [""]
    if kind in LATEX_SCRIPTS:
        plain = "".join(chr(int(code, 16)) for code in codes)
        return f"{LATEX_SCRIPTS[kind]}{{{latex_text(plain)}}}"
    if char in LATEX_SIGNS:
        return f"${LATEX_SIGNS[char]}$"
    return LATEX_WORDS.get(char, char)
