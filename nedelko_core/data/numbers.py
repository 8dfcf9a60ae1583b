"""Numbers as people write them: with a decimal point or comma, thousands marks, a currency or a true minus."""

import re
from contextlib import suppress
from unicodedata import normalize

import numpy as np

from ..arrays import Array

TEXT = np.dtypes.StringDType()
MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "?", "-", "–", "—", "."}

_ORNAMENT = re.compile(r"^'|[$€£₽¥%]|(?<=\d)[\s'’](?=\d{3}(?!\d))")
_SPELLINGS = {
    mark: re.compile(
        rf"[+-]?(?=[{mark}]?\d)([1-9]\d{{0,2}}([{other}]\d{{3}})+(?!.*e)|\d*)([{mark}]\d*)?(e[+-]?\d+)?", re.I
    )
    for mark, other in (".,", ",.")
}


def _tidy(cell: str) -> str:
    cell = _ORNAMENT.sub("", normalize("NFKC", cell).replace("−", "-").replace("–", "-")).strip()
    return re.sub(r"^\((.+)\)$|^(.+)-$", r"-\1\2", cell)  # accountants' negatives


def looks_numeric(cell: str) -> bool:
    return any(spelling.fullmatch(_tidy(cell)) for spelling in _SPELLINGS.values())


def readings(cells: Array) -> Array:
    """(2, N): a column read with a decimal point, and with a decimal comma; NaN where a cell cannot be so read."""
    values = np.full((2, len(cells)), np.nan)
    commas, points = np.strings.find(cells, ",") >= 0, np.strings.find(cells, ".") >= 0
    rest = np.ones(len(cells), dtype=bool)
    with suppress(ValueError):  # one cast reads a column of plain numbers; any other is read a cell at a time
        plain = ~(commas & points) & (cells != "") & (np.strings.find(cells, "_") < 0)
        texts = np.strings.replace(cells[plain], ",", ".") if commas.any() else cells[plain]
        numbers = texts.astype(float)
        # The other reading takes the mark for a thousands mark, which needs exactly three digits after it.
        grouped = (np.strings.find(texts, ".") == np.strings.str_len(texts) - 4) & (np.abs(numbers) >= 1)
        grouped &= (np.abs(numbers) < 1000) & (np.strings.find(texts, "e") < 0) & (np.strings.find(texts, "E") < 0)
        thousands = np.where(grouped, np.round(1000 * np.where(grouped, numbers, 0)), np.nan)
        values[:, plain], rest = np.where([~commas[plain], ~points[plain]], numbers, thousands), ~plain
    others = cells[rest].tolist()
    read = {text: _read(_tidy(text)) for text in set(others)}
    values[:, rest] = np.reshape([read[text] for text in others], (-1, 2)).T
    return np.where(np.isfinite(values), values, np.nan)


def _read(cell: str) -> list[float]:
    return [
        float(cell.replace(other, "").replace(mark, ".")) if _SPELLINGS[mark].fullmatch(cell) else np.nan
        for mark, other in (".,", ",.")
    ]


def marks_used(both: Array) -> set[str]:
    """The decimal marks that some cell leaves no doubt about."""
    point, comma = ~np.isnan(both)
    return {mark for mark, sure in ((".", point & ~comma), (",", comma & ~point)) if sure.any()}
