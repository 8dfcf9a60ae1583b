"""Rows that sum up other rows, or remark on them, and so belong to no class."""

import numpy as np

from ..arrays import Array
from .grid import Cells, Grid
from .numbers import looks_numeric, read_numbers
from .vocabulary import MISSING, SUBTOTAL, SUMMARY, TOTAL

FOOTER_ROWS = 6  # summaries stand among so many last rows
ROUNDING = 1e-6  # how far, relatively, a printed total may be from the sum


def find_totals(grid: Grid, rows: Array) -> Array:
    """Which of the grid's rows are totals or summaries, given the indices of those that are taken for data."""
    is_total = np.zeros(len(grid.lines), dtype=bool)
    if len(rows) < 3:
        return is_total
    in_footer = np.arange(len(rows)) >= len(rows) - FOOTER_ROWS
    footer = zip(*grid.rows(rows[in_footer]), strict=True)
    for column, last_cells in zip(grid.columns, footer, strict=True):
        if any(cell and not looks_numeric(cell) for cell in last_cells):
            is_total[rows] |= _named_totals(column[rows], in_footer)
    if not is_total[rows[-1]]:
        is_total[rows[-1]] = _sums_the_rest(grid, rows)
    return is_total


def find_footer(grid: Grid, rows: Array) -> Array:
    """The last rows, such as "Source: the lab", that have only words where the rows before them have numbers."""
    is_footer = np.zeros(len(grid.lines), dtype=bool)
    last = grid.rows(rows[-FOOTER_ROWS:])
    has_number = [any(map(looks_numeric, row)) for row in last]
    if any(has_number):
        data = last[np.flatnonzero(has_number)[-1]]
        for offset in range(1, has_number[::-1].index(True) + 1):
            cells = [cell for cell, above in zip(last[-offset], data, strict=True) if looks_numeric(above)]
            is_footer[rows[-offset]] = any(cell.lower() not in MISSING for cell in cells)
    return is_footer


def _named_totals(cells: Cells, in_footer: Array) -> Array:
    """Total or Average may also be a class, but then it recurs, or stands among ordinary rows."""
    found = cells.matches(SUBTOTAL)
    totals = cells.matches(TOTAL) & ~found
    summaries = cells.matches(SUMMARY)
    for row in np.flatnonzero((totals | summaries) & in_footer).tolist():
        is_last = (found | totals | summaries)[row:].all()
        found[row] = is_last and cells.equal_to(row).sum() == 1
    return found | totals if totals.sum() == 1 else found


def _sums_the_rest(grid: Grid, rows: Array) -> bool:
    """Whether each number of the last row is its column's sum, and none of its words is met above."""
    has_new_number = False
    for column in grid.columns:
        (last,) = column[rows[-1:]].shown()
        if looks_numeric(last):
            readings = read_numbers(column[rows])
            if not any(_ends_with_sum(values) for values in (readings.point, readings.comma)):
                return False
            has_new_number = has_new_number or _last_is_new(column[rows])
        elif last and not _last_is_new(column[rows]):
            return False
    return has_new_number and len(rows) > 4  # 1, 2, 3 is no sum


def _last_is_new(cells: Cells) -> bool:
    return cells.equal_to(len(cells) - 1).sum() == 1


def _ends_with_sum(values: Array) -> bool:
    with np.errstate(over="ignore", invalid="ignore"):
        return bool(values[-1] != 0 and abs(np.nansum(values[:-1]) - values[-1]) <= ROUNDING * abs(values[-1]))
