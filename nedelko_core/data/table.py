"""A grid of cells as a table: where the header is, and what each column holds."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..text import listed
from .cells import MAX_ROWS, SPARE, read_cells
from .numbers import MISSING, looks_numeric, marks_used, readings

MAX_CLASSES = 100
ROW_NUMBER_NAMES = {"", "id", "#", "№", "no", "no.", "index", "row", "unnamed: 0"}


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    values: Array  # NaN where a cell is no number
    classes: tuple[str, ...] | None  # its different entries, in order; None if there are too many for a label
    codes: Array  # each row's place among the classes, or −1
    unfit: str = ""  # why it cannot be a feature
    doubt: str = ""  # why its numbers cannot be trusted


@dataclass(frozen=True, eq=False)
class Table:
    columns: dict[str, Column]
    lines: Array  # each row's line in the file
    notices: tuple[str, ...] = ()

    def column(self, name: str) -> Column:
        if name not in self.columns:
            raise ValueError(f"there is no column {name!r}; the columns are {listed(self.columns, 20)}")
        return self.columns[name]


def read_table(content: bytes | str, decimal: str | None = None, encoding: str | None = None) -> Table:
    """Read CSV, TSV, xlsx or pasted text. `decimal` settles whether 1,234 is about one or about a thousand."""
    cells, lines, notices = read_cells(content, encoding)
    cells, lines = _without_comments(cells, lines, notices)
    start, header = _find_header(cells)
    if above := [lines[row] for row in range(start) if row != header]:
        notices.append(f"{counted(len(above), 'line')} above the data left out: line {listed(above)}.")
    if header is None:
        notices.append("No header found, so the columns are numbered.")
    names = [" ".join(name.split()) for name in cells[header]] if header is not None else [""] * cells.shape[1]
    cells, lines = cells[start:], lines[start:]
    if len(cells) > MAX_ROWS:
        raise ValueError(f"the table has {len(cells):,} rows; the limit is {MAX_ROWS:,}")

    names, width = _align(names, cells, lines)
    if (spilled := (cells[:, width:] != "").any(1)).any():
        notices.append(
            f"{counted(spilled.sum(), 'row')} with more cells than columns left out: line {listed(lines[spilled])}."
        )
    if (repeated := (cells[:, :width] == np.array(names[:width], cells.dtype)).all(1)).any():
        notices.append(f"{counted(repeated.sum(), 'repeat')} of the header left out: line {listed(lines[repeated])}.")
    rows = ~spilled & ~repeated
    texts = {index: cells[rows, index] for index in range(width)}
    both = {index: readings(text) for index, text in texts.items() if (text != "").any()}
    if empty := [names[index] for index in range(width) if names[index] and index not in both]:
        notices.append(f"{counted(len(empty), 'empty column')} left out: {listed(empty)}.")
    if len(both) < 2:
        raise ValueError("only one column was found; a table needs a feature and a label")

    file_marks = set().union(*map(marks_used, both.values()))
    columns: dict[str, Column] = {}
    for number, index in enumerate(both, start=1):
        name = names[index] or f"column {number}"
        while name in columns:
            name += f" ({number})"
        marks = {decimal} if decimal else marks_used(both[index]) or file_marks
        may_number_rows = header is not None and names[index].lower() in ROW_NUMBER_NAMES
        columns[name] = _column(name, texts[index], both[index], marks, lines[rows], may_number_rows)
    return Table(columns, lines[rows], tuple(notices))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (int(count) != 1)}"


def _without_comments(cells: Array, lines: Array, notices: list[str]) -> tuple[Array, Array]:
    """Drop rows with a lone cell, such as titles, comments and footers."""
    lone = (cells != "").sum(1) == 1
    if lone.all():
        raise ValueError("only one column was found; part the columns with commas, semicolons or tabs")
    if lone.any():
        notices.append(f"{counted(lone.sum(), 'row')} with only one cell left out: line {listed(lines[lone])}.")
    return cells[~lone], lines[~lone]


def _find_header(cells: Array) -> tuple[int, int | None]:
    """The first row of data, and the header's row if there is one."""
    top = cells[: 4 * SPARE]
    numeric = np.array([[looks_numeric(cell) for cell in row] for row in top])
    words = ~numeric & np.array([[cell.lower() not in MISSING for cell in row] for row in top])
    lower = slice(len(top) // 3, None)
    columns = numeric[lower].sum(0) > words[lower].sum(0)
    if not columns.any():
        raise ValueError("no column of numbers was found")
    filled = (top != "").sum(1)
    is_data = numeric[:, columns].any(1) & ~words[:, columns].any(1)
    start = int((is_data if is_data.any() else numeric.any(1)).argmax())
    # Rows that are mostly numbers are data with a typing mistake, once a header has been seen.
    while start > 1 and numeric[start - 1, columns].mean() >= 0.5 and filled[: start - 1].max() >= filled[start - 1]:
        start -= 1
    labels = Counter(cells[start:, np.flatnonzero(top[start] != "")[-1]].tolist())
    first_label = next(iter(labels))
    if start == 0:
        # A header of numbers shows only by its last cell, which is not one of the classes.
        numbered = labels[first_label] == 1 and 2 < len(labels) <= max(3, len(cells) // 10) and len(cells) > 5
        return (1, 0) if numbered and sorted(labels.values())[1] > 1 else (0, None)
    header = int(filled[:start].argmax())
    if labels[top[header, np.flatnonzero(top[start] != "")[-1]]] > 1 and numeric[header].any():
        return header, None  # its last cell is a class, so it is data
    return start, header if 2 * filled[header] > filled[start] else None


def _align(names: list[str], cells: Array, lines: Array) -> tuple[list[str], int]:
    """The names, one for each column, and how many columns there are."""
    ends = cells.shape[1] - (cells != "")[:, ::-1].argmax(1)
    width, named = int(np.sort(ends)[len(ends) // 2]), max((i + 1 for i, name in enumerate(names) if name), default=0)
    if not named or named >= width:
        return names, max(named, width)
    first = cells[:, 0].tolist()
    if named == width - 1 and (first == [str(i + 1) for i in range(len(first))] or not looks_numeric(first[0])):
        return ["", *names[:-1]], width  # R leaves its row names without a heading
    if named == width - 1 and not looks_numeric(cells[0, width - 1]) and not np.strings.isdigit(cells[:, 1]).all():
        return names, width  # a label without a heading
    raise ValueError(
        f"the header names {named} columns, but line {lines[(ends > named).argmax()]} has {width}. "
        "If the numbers have decimal commas, part the columns with semicolons"
    )


def _column(name: str, cells: Array, both: Array, marks: set, lines: Array, may_number_rows: bool) -> Column:
    point, comma = both
    first, second = (comma, point) if marks == {","} else (point, comma)
    values, doubt = np.where(np.isnan(first), second, first), ""
    unclear = np.abs(point - comma) > 0
    if not marks and not (np.abs(point[point == comma]) >= 100).any():
        unclear &= np.strings.find(cells, ",") >= 0  # 1.234 is an ordinary number, unless it stands beside 987
    if len(marks) != 1 and unclear.any():
        row = unclear.argmax()
        doubt = (
            f"line {lines[row]}, column {name}: {cells[row]} could be {point[row]:g} or {comma[row]:g}. "
            "Say which decimal mark the file uses"
        )

    numbers = ~np.isnan(values)
    words = sum(cell.lower() not in MISSING for cell in cells[~numbers].tolist())
    unfit = "not numbers" if words >= numbers.sum() else "mostly empty" if numbers.mean() < 0.5 else ""
    if may_number_rows and len(values) > 2 and (np.diff(values) > 0).all() and not (values % 1).any():
        unfit = "row numbers"
    return Column(name, values, *_classes(cells, values), unfit, doubt)


def _classes(cells: Array, values: Array) -> tuple[tuple[str, ...] | None, Array]:
    """1 and 1.0 are one class. Numbers are in their order, so that 100 comes after 99, and then words."""
    if len(set(cells[: 10 * MAX_CLASSES].tolist())) > 2 * MAX_CLASSES:
        return None, np.empty(0)
    spelled = dict(zip(cells.tolist(), values.tolist(), strict=True))
    keys = {
        text: (0, value, "") if value == value else (1, 0, " ".join(text.split()))
        for text, value in spelled.items()
        if text
    }
    names = {key: text.removesuffix("e0") if key[0] == 0 else key[2] for text, key in reversed(keys.items())}
    if len(names) > MAX_CLASSES:
        return None, np.empty(0)
    places = {key: place for place, key in enumerate(sorted(names))}
    codes = {text: places[key] for text, key in keys.items()}
    return tuple(names[key] for key in places), np.array([codes.get(text, -1) for text in cells.tolist()], np.int8)
