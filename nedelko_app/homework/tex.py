"""Numbers, formulas and tables for a task's Markdown. Formulas with braces go into messages as values."""

from collections.abc import Iterable, Sequence
from typing import Any

from nedelko_core.words import Numeral, composed, joined


def number(value: float, decimals: int = 4) -> str:
    """With no trailing zeros."""
    return Numeral(f"{value:z.{decimals}f}".rstrip("0").rstrip("."))


def plain(value: float, decimals: int = 4) -> str:
    """A number that stands outside a formula."""
    return Numeral(number(value, decimals).replace("-", "−"))


def operand(value: float) -> str:
    """A number that may follow a sign."""
    text = number(value)
    return Numeral(f"({{{text}}})") if text.startswith("-") else text


def signed(value: float, decimals: int = 4) -> str:
    """A number that stands alone. The braces keep its minus from being spaced as a subtraction."""
    text = number(value, decimals)
    return Numeral(f"{{{text}}}") if text.startswith("-") else text


def rounded(value: float, decimals: int) -> str:
    """A final result, whose trailing zeros count."""
    return Numeral(f"{{{value:z.{decimals}f}}}")


def linear(*terms: tuple[float, str]) -> str:
    """Coefficients times symbols, as in `-w_1 + 2 w_2`, with no 0 or 1 that is not needed."""
    text = ""
    for coefficient, symbol in terms:
        size = number(abs(coefficient))
        if size != "0":
            term = rf"{size}\,{symbol}".removeprefix(r"1\,") if symbol else size
            if text:
                text += f" - {term}" if coefficient < 0 else f" + {term}"
            else:
                text = f"{{-{term}}}" if coefficient < 0 else term
    return Numeral(text)


def vector(values: Iterable[float], decimals: int = 4) -> str:
    return Numeral("(" + r",\ ".join(signed(value, decimals) for value in values) + ")")


def matrix(rows: Iterable[Iterable[float]]) -> str:
    body = r" \\ ".join(" & ".join(map(number, row)) for row in rows)
    return rf"\begin{{pmatrix}} {body} \end{{pmatrix}}"


def fraction(above: Any, below: Any) -> str:
    return rf"\frac{{{above}}}{{{below}}}"


def total(values: Iterable[float]) -> str:
    """As in `1 - 2 + 3`."""
    return " + ".join(map(number, values)).replace("+ -", "- ")


def display(*formulas: str) -> str:
    """Formulas on a line of their own, which a narrow screen may break between them."""
    return Numeral("$$" + r", \qquad ".join(formulas) + "$$")


def table(*rows: Sequence[Any], decimals: int = 4) -> str:
    """The first row is the heading. A cell is a number or a text, which may be a message."""

    def line(row: Sequence[Any]) -> str:
        cells = (cell if isinstance(cell, str) else plain(cell, decimals) for cell in row)
        return composed("| {cells} |", cells=joined(cells, " | "))

    heading, *body = rows
    return joined([line(heading), line(["--:"] * len(heading)), *map(line, body)], "\n")
