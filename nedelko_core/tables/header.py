"""Where a grid's data begin, which row names the columns, and how the names line up with them."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np

from ..words import _
from .doubt import Doubt
from .grid import Grid
from .numbers import looks_numeric
from .vocabulary import LABELS, MISSING, UNITS

TextRows = list[list[str]]

MANY_ROWS = 10  # with so many, a pattern in a column is no coincidence
_COMMENT_MARK = re.compile(r"^(#+|//|%)\s*(?!of\b|\s|n/a)", re.IGNORECASE)  # "# of rooms" is a name


class Layout(NamedTuple):
    start: int  # the first row of data
    header: int | None


def find_layout(rows: TextRows) -> Layout:
    """From the first rows of a grid, without those that are empty or have only one cell."""
    start = _first_data_row(rows)
    width = usual_width(rows[start:])
    if start == 0:
        return Layout(1, 0) if _is_header_of_numbers(rows, width) else Layout(0, None)

    # Of equally good rows the last is the header, and the others are titles.
    fitness = [(*_fitness_as_header(row, width), not _shares_a_level(row, rows[start:])) for row in rows[:start]]
    header = max(reversed(range(start)), key=lambda row: fitness[row])
    label_recurs = sum(row[width - 1] == rows[header][width - 1] for row in rows[start:]) > 1
    if label_recurs and any(looks_numeric(cell) for cell in rows[header]):
        return Layout(header, None)  # it is data, with a typing mistake
    if 2 * count_filled(rows[header]) <= max(count_filled(row) for row in rows[start : start + MANY_ROWS]):
        return Layout(start, None)
    return Layout(start, None if _is_remark(rows[header], width) else header)


def usual_width(rows: TextRows) -> int:
    """How far the median row reaches."""
    ends = sorted(_end(row) for row in rows)
    return ends[len(ends) // 2]


def column_names(header: list[str], data: TextRows, grid: Grid, first_line: int) -> list[str]:
    """A name for each column of the data, which is "" where the header gives none."""
    width = usual_width(data)
    names = _headings(header, width)
    if len(names) >= width:
        return names

    if len(names) == width - 1:
        has_points = any("." in cell for row in data for cell in row)
        may_be_fraction = grid.separator == "," and not has_points and all(row[1].isdigit() for row in data)
        first = [row[0] for row in data]
        counts_rows = first == [str(number + 1) for number in range(len(first))]
        if counts_rows or not looks_numeric(first[0]) or (not may_be_fraction and _are_row_names(first, names)):
            return ["", *names]  # R leaves its row names without a heading
        if not may_be_fraction and not looks_numeric(data[0][width - 1]):
            return [*names, ""]  # a label without a heading
    message = _(
        "the header names {named} columns, but line {line} has {width}. "
        "If the numbers have decimal commas, part the columns with semicolons; if not, give every column a heading",
        named=len(names),
        line=first_line,
        width=width,
    )
    raise Doubt(message, "header")


def _first_data_row(rows: TextRows) -> int:
    numeric = np.array([[looks_numeric(cell) for cell in row] for row in rows])
    words = ~numeric & np.array([[cell.lower() not in MISSING for cell in row] for row in rows])
    lower = slice(len(rows) // 3, None)
    of_numbers = numeric[lower].sum(0) > words[lower].sum(0)
    if not of_numbers.any():
        return _first_row_of_levels(rows)

    is_comment = np.array([row[0] in ("#", "%", "//") for row in rows])
    is_data = numeric[:, of_numbers].any(1) & ~words[:, of_numbers].any(1) & ~is_comment
    start = int((is_data if is_data.any() else numeric.any(1)).argmax())

    # Below a header, rows that are mostly numbers are data with a typing mistake.
    filled = np.array([count_filled(row) for row in rows])
    while start > 1 and numeric[start - 1, of_numbers].mean() >= 0.5 and filled[: start - 1].max() >= filled[start - 1]:
        start -= 1

    # So is a row whose numbers are all missing. The first row may instead be a header with a blank over an index.
    while start > 0 and not (numeric | words)[start - 1, of_numbers].any():
        if not _shares_a_level(rows[start - 1], rows[start:]) or (start == 1 and not rows[0][0]):
            break
        start -= 1

    # A short row above a row of names is a title, even with a number in it, as in "Year, 2024".
    is_names = words[:, of_numbers].all(1) & (filled >= np.median(filled))
    for row in range(start + 1, len(rows) // 2 + 1):
        if is_names[row] and filled[:row].max() < filled[row] and is_data[row:].any():
            return row + int(is_data[row:].argmax())
    return start


def _first_row_of_levels(rows: TextRows) -> int:
    """In a table of text alone, the first row with a cell that recurs in its column."""
    counts = [Counter(column) for column in zip(*rows, strict=True)]
    for index, row in enumerate(rows):
        if any(cell and count[cell] > 1 for cell, count in zip(row, counts, strict=True)):
            return index
    return min(1, len(rows) - 1)


def _is_header_of_numbers(rows: TextRows, width: int) -> bool:
    """Such a header shows only over the columns of classes, where its cell is not one of them."""
    first, data = rows[0], rows[1:]
    is_unlike_data = width > 3 or not any(row[0].isdecimal() for row in data)
    if is_unlike_data and first[:width] == [str(number) for number in range(width)]:
        return True  # as pandas numbers them
    is_new = []
    for index in range(width):
        counts = Counter(row[index] for row in data if row[index].lower() not in MISSING)
        is_text = not all(looks_numeric(cell) for cell in counts)
        is_few = 2 <= len(counts) <= max(3 if is_text else 2, len(rows) // 10) and min(counts.values()) > 1
        if is_few and (is_text or (index in (0, width - 1) and len(rows) > 5)):
            is_new.append(first[index] not in counts and first[index].lower() not in MISSING)
    return bool(is_new) and all(is_new)


def _fitness_as_header(row: list[str], width: int) -> tuple[bool, bool, int]:
    """Not a remark; not units; and with the most different names."""
    names = [name for name in _headings(row, width) if name]
    units = [name for name in names if name.lower() in UNITS | MISSING or name[0] + name[-1] in ("()", "[]")]
    is_units = 2 * len(units) > len(names) and any(len(unit) > 1 for unit in units)  # m, g and t may be names
    return not _is_remark(row, width), not is_units, min(len(set(names)), width)


def _shares_a_level(row: list[str], data: TextRows) -> bool:
    """Whether one of its words comes again in its column, as a class does and a heading seldom does."""
    words = {index: cell for index, cell in enumerate(row) if cell.lower() not in MISSING and not looks_numeric(cell)}
    return any(other[index] == cell for other in data if other != row for index, cell in words.items())


def _is_remark(row: list[str], width: int) -> bool:
    """A comment that does not have a word for each column."""
    return _COMMENT_MARK.match(row[0]) is not None and len(_headings(row, width)) != width


def _headings(row: list[str], width: int) -> list[str]:
    """Without the mark of a comment, behind which NumPy and gnuplot write a header. A lone # may also be a name."""
    names = [" ".join(cell.split()) for cell in row[: _end(row)]]
    if names and _COMMENT_MARK.match(names[0]):
        if bare := _COMMENT_MARK.sub("", names[0]):
            return [bare, *names[1:]]
        if len(names) > width:
            return names[1:]
    return names


def _are_row_names(cells: list[str], names: list[str]) -> bool:
    """R's, after a subset or a shuffle."""
    if not all(cell.isdecimal() for cell in cells) or len(set(cells)) < len(cells):
        return False
    numbers = [int(cell) for cell in cells]
    return numbers == sorted(numbers) or len(cells) >= 2 * MANY_ROWS or names[-1].lower() in LABELS


def count_filled(row: list[str]) -> int:
    return sum(cell != "" for cell in row)


def _end(row: list[str]) -> int:
    return max((index + 1 for index, cell in enumerate(row) if cell), default=0)
