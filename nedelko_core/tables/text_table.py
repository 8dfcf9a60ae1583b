"""A file as plain rows of text, for lists that are not data to fit, such as one of names."""

import re
from typing import NamedTuple

import numpy as np

from .header import MANY_ROWS, count_filled
from .numbers import looks_numeric
from .readers import read_grid
from .vocabulary import LIST_HEADINGS, words_of

_EMAIL_ADDRESS = re.compile(r"\S+@\S+\.\S+")


class TextTable(NamedTuple):
    header: list[str] | None
    rows: list[list[str]]  # all of one width
    lines: list[int]  # each row's line in the file
    separator: str  # "" for a workbook, and for a file of one column


def read_text_table(content: bytes | str, header: bool = False) -> TextTable:
    """Any file that `read_table` takes, but one column is enough, and spaces never part cells.

    Empty rows and columns are dropped, and so are titles above a header. With `header`, the first row is one.
    """
    grid = read_grid(content, is_list=True)
    filled = np.array([column.filled() for column in grid.columns]).reshape(-1, len(grid.lines))
    kept = np.flatnonzero(filled.any(0))
    used = np.flatnonzero(filled.any(1))
    rows = [[row[index] for index in used] for row in grid.rows(kept)]
    lines = grid.lines[kept].tolist()
    separator = grid.separator if len(used) > 1 else ""

    place = 0 if header and rows else _find_header(rows)
    if place is None:
        return TextTable(None, rows, lines, separator)
    return TextTable(rows[place], rows[place + 1 :], lines[place + 1 :], separator)


def _find_header(rows: list[list[str]]) -> int | None:
    """The first row that reads as one. A title has one cell, so above a wider table it is passed over."""
    is_wide = 2 * sum(count_filled(row) > 1 for row in rows) > len(rows)
    for place, row in enumerate(rows[:MANY_ROWS]):
        if is_wide and count_filled(row) == 1:
            continue
        if any(map(_is_heading, row)) or _stands_out(row, rows[place + 1 :]):
            return place
        if is_wide:
            break
    return None


def _is_heading(cell: str) -> bool:
    """As "First name" is, and "Student 1" is not."""
    words = words_of(cell)
    return bool(words) and words <= LIST_HEADINGS


def _stands_out(row: list[str], below: list[list[str]]) -> bool:
    """Whether it has a word over a column of numbers or of addresses, and none of these itself."""
    if any(map(_has_a_form, row)):
        return False
    columns = ([cell for cell in column if cell] for column in zip(*below, strict=True))
    return any(cell and column and all(map(_has_a_form, column)) for cell, column in zip(row, columns, strict=False))


def _has_a_form(cell: str) -> bool:
    return looks_numeric(cell) or _EMAIL_ADDRESS.fullmatch(cell) is not None
