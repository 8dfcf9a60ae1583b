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
    marks = np.maximum(np.strings.rfind(cells, ","), np.strings.rfind(cells, "."))
    # One cast reads all but the cells whose mark may be a thousands mark, or that are not plain.
    doubtful = (marks > 0) & (marks < 5) & (np.strings.str_len(cells) - marks == 4)
    plain = ~doubtful & ~(commas & points) & (cells != "") & (np.strings.find(cells, "_") < 0)
    rest = np.ones(len(cells), dtype=bool)
    with suppress(ValueError):
        numbers = (np.strings.replace(cells[plain], ",", ".") if commas.any() else cells[plain]).astype(float)
        values[:, plain] = np.where([~commas[plain], ~points[plain]], numbers, np.nan)
        rest = ~plain
    texts = cells[rest].tolist()
    read = {text: _read(_tidy(text)) for text in set(texts)}
    values[:, rest] = np.reshape([read[text] for text in texts], (-1, 2)).T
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
