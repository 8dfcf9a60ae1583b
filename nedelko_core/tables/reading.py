"""From a grid of cells to a table: its header is found, and the rows that hold no data are set aside."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..pacing import checkpoint, reserve
from ..text import listed
from ..words import _, counted
from .column import Column, settle_numbers
from .doubt import Doubt
from .grid import Cells, Grid
from .header import Layout, column_names, find_layout, usual_width
from .limits import MAX_ROWS, SPARE, TooLarge, check_size
from .numbers import read_numbers
from .readers import read_grid
from .table import NO_HEADER, NUMBER_BYTES, LeftOut, Table
from .totals import find_footer, find_totals

TOP_ROWS = 4 * SPARE  # the header and the width are found from so many
WORKING_BYTES = 300  # a row, while a column is read


class Reading(NamedTuple):
    """How to read a file. None is for what its content shows."""

    decimal: str | None = None  # it settles whether 1,234 is about one or about a thousand
    encoding: str | None = None
    separator: str | None = None
    worksheet: str | None = None
    header: int | None = None  # its line, or NO_HEADER

    def following(self, training: "Reading", worksheets: Collection[str]) -> "Reading":
        """For a second file with these worksheets: what is not said of it is as it was said of the training file.

        A header is found by the training table's names, and that table's decimal mark only settles doubts.
        """
        return Reading(
            self.decimal,
            self.encoding or training.encoding,
            self.separator or training.separator,
            self.worksheet or (training.worksheet if training.worksheet in worksheets else None),
            NO_HEADER if self.header is None and training.header == NO_HEADER else self.header,
        )


def read_table(
    content: bytes | str,
    decimal: str | None = None,
    encoding: str | None = None,
    *,
    separator: str | None = None,
    worksheet: str | None = None,
    header: int | None = None,
    like: Table | None = None,
) -> Table:
    """Read a file of any known format, or pasted text. The options are those of `Reading` and of `table_of`."""
    return table_of(read_grid(content, encoding, separator, worksheet), decimal, header, like)


def table_of(grid: Grid, decimal: str | None = None, header: int | None = None, like: Table | None = None) -> Table:
    """`like` is the table that this one's rows go with. It may then have one column, and rows that have one cell."""
    if not grid.columns:
        raise ValueError(_("the file is empty"))
    reserve(_bytes_to_read(grid))
    if grid.names:
        columns = _columns(grid, list(grid.names), grid.columns, grid.lines, decimal, like)
        return Table({column.name: column for column in columns}, grid.lines, grid)

    rows = _RowSieve(grid)
    headings, header_row, start = _find_headings(rows, header, like)
    rows.drop_all_but_data(start, len(headings), header_row)
    kept = np.flatnonzero(rows.kept)
    if len(kept) > MAX_ROWS:
        raise TooLarge(_("the table has {rows:,} rows; the limit is {most:,} rows", rows=len(kept), most=MAX_ROWS))
    is_used = [filled[kept].any() for filled in rows.filled[: len(headings)]]
    empty = [heading for heading, used in zip(headings, is_used, strict=True) if heading and not used]
    used = np.flatnonzero(is_used)
    if not len(kept):
        raise ValueError(_("the table has no rows of data"))
    if len(used) < 2 and not like:
        raise ValueError(_("only one column was found; a table needs a feature and a label"))

    cells = [grid.columns[index][_as_slice(kept)] for index in used]
    columns = _columns(grid, [headings[index] for index in used], cells, grid.lines[kept], decimal, like)
    line = NO_HEADER if header_row is None else int(grid.lines[header_row])
    by_name = {column.name: column for column in columns}
    remarks = tuple(_remarks(headings, empty))
    return Table(by_name, grid.lines[kept], grid, line, remarks, tuple(rows.left_out), tuple(empty), decimal)


def _find_headings(
    rows: "_RowSieve", header: int | None, like: Table | None
) -> tuple[list[str | None], int | None, int]:
    """Each column's heading, the header's row in the grid, and the first row of data. None is for no header."""
    grid = rows.grid
    named = _line_that_names(grid, like.columns) if like and like.has_names and header is None else None
    if named is None and (like is None or 2 * rows.is_lone.sum() <= rows.kept.sum()):
        rows.drop_lone_cells()
    top = np.flatnonzero(rows.kept)[:TOP_ROWS]
    shown = grid.rows(top)
    if named is not None:
        layout = _below(grid.lines[top], named)
    elif like and len(shown) == 1:
        layout = Layout(0, None)
    else:
        layout = _layout(shown, grid.lines[top], header)
    start = top[layout.start]
    data = shown[layout.start :]
    if layout.header is None:
        return [None] * usual_width(data), None, start
    return [*column_names(shown[layout.header], data, grid, int(grid.lines[start]))], top[layout.header], start


def _remarks(headings: list[str | None], empty: list[str]) -> Iterator[str]:
    if None in headings:
        yield _("No header found, so the columns are numbered.")
    elif headings[-1] == "":
        yield _("The header is one name short, so the last column is taken to have none.")
    if empty:
        yield counted(
            "{count:,} empty column left out: {names}.",
            "{count:,} empty columns left out: {names}.",
            len(empty),
            names=listed(empty),
        )


def _bytes_to_read(grid: Grid) -> int:
    """Each cell's number, a copy of its text in case that rows are dropped, and the work on one column."""
    cells = sum(column.text.nbytes + 2 * NUMBER_BYTES * len(column) for column in grid.columns)
    return cells + WORKING_BYTES * len(grid.lines)


def _line_that_names(grid: Grid, names: Collection[str]) -> int | None:
    """The first line in which most cells are these names."""
    top = np.arange(min(len(grid.lines), SPARE))
    for line, row in zip(grid.lines[top].tolist(), grid.rows(top), strict=True):
        cells = {" ".join(cell.split()) for cell in row if cell}
        found = cells.intersection(names)
        if 2 * len(found) > len(cells) and 2 * len(found) >= len(names):
            return line
    return None


def _below(lines: Array, header: int) -> Layout:
    row = int(np.searchsorted(lines, header))
    if row + 1 == len(lines):
        raise ValueError(_("the table has no rows of data"))
    return Layout(row + 1, row)


class _RowSieve:
    """Which of a grid's rows are still taken for data, and why the others are not."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.filled: Array = np.array([column.filled() for column in grid.columns])  # (columns, N)
        self.left_out: list[LeftOut] = []
        cells_in_row = self.filled.sum(0)
        self.kept = cells_in_row > 0
        check_size(int(self.kept.sum()), int(self.filled.any(1).sum()))
        if not self.kept.any():
            raise ValueError(_("the file is empty"))
        self.is_lone = cells_in_row == 1

    def drop_lone_cells(self) -> None:
        self.drop(self.is_lone, _("only one cell"))
        if not self.kept.any():
            message = _("only one column was found; part the columns with commas, semicolons or tabs")
            raise Doubt(message, "sheet" if self.grid.worksheet else "separator")

    def drop_all_but_data(self, start: int, width: int, header: int | None) -> None:
        """`start` and `header` are rows of the grid."""
        grid = self.grid
        if header is not None:
            self.kept[header] = False
        self.drop(np.arange(len(grid.lines)) < start, _("above the data"))
        self.drop(grid.columns[0].matches(r"^(#|//|%)(\s|$)"), _("a comment"))
        self.drop(self.filled[width:].sum(0) > 0, _("more cells than columns"))
        if header is not None:
            self.drop(_copies_of(grid, header), _("the header again"))
        self.drop(find_totals(grid, np.flatnonzero(self.kept)), _("a total or a summary"))
        self.drop(find_footer(grid, np.flatnonzero(self.kept)), _("below the data"))

    def drop(self, rows: Array, reason: str) -> None:
        if (dropped := rows & self.kept).any():
            self.left_out.append(LeftOut(reason, self.grid.lines[dropped]))
            self.kept &= ~dropped


def _layout(rows: list[list[str]], lines: Array, header: int | None) -> Layout:
    """What is found, as far as it agrees with the header's line that the user gave."""
    if len(rows) < 2:
        raise ValueError(_("the table has no rows of data"))
    found = find_layout(rows)
    if header is None:
        return found
    if header == NO_HEADER:
        return Layout(found.start if found.header is None else found.header, None)
    if header not in lines[:-1]:
        raise Doubt(_("line {line} cannot be the header: it is not a row above the data", line=header), "header")
    row = int(np.searchsorted(lines, header))
    return Layout(max(found.start, row + 1), row)


def _copies_of(grid: Grid, row: int) -> Array:
    same = np.ones(len(grid.lines), dtype=bool)
    same[row] = False
    for column in grid.columns:
        if same.any():
            same &= column.equal_to(row)
    return same


def _as_slice(rows: Array) -> Array | slice:
    """A slice copies nothing."""
    return slice(rows[0], rows[-1] + 1) if rows[-1] - rows[0] + 1 == len(rows) else rows


def _columns(
    grid: Grid, headings: list[str | None], cells: list[Cells], lines: Array, decimal: str | None, like: Table | None
) -> Iterator[Column]:
    readings = []
    for column in cells:
        checkpoint()
        readings.append(read_numbers(column))
    file_marks = frozenset().union(*(reading.marks for reading in readings))
    if like and like.decimal and not file_marks:
        file_marks = frozenset(like.decimal)

    taken = set()
    for number, (heading, column, reading) in enumerate(zip(headings, cells, readings, strict=True), start=1):
        checkpoint()
        name = heading or _("column {number}", number=number)
        while name in taken:
            name = f"{name} ({number})"
        taken.add(name)
        marks = {decimal} if decimal else reading.marks or file_marks
        values, doubt = settle_numbers(name, column, reading, marks, lines)
        yield Column(name, column, values, doubt, heading, bool(grid.names), heading in grid.nominal)
