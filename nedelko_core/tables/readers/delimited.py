"""Text parted by commas, semicolons, tabs, bars or spaces. Arrow reads it; we only say which mark parts it."""

import csv
import io
import re
import sys
from collections import Counter
from collections.abc import Callable
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv as arrow_csv

from ...arrays import Array
from ...pacing import checkpoint, reserve
from ...words import _
from ..arrow_arrays import blank_texts, from_indices, from_texts, to_numpy
from ..doubt import Doubt
from ..grid import Cells, Grid
from ..limits import MAX_FEATURES, TooLarge, check_size
from ..numbers import looks_measured, looks_numeric

SEPARATORS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "space": " "}  # a tie goes to the earlier
SAMPLE_LINES = 200
SAMPLE_CHARACTERS = 100_000
SPACE_HANDICAP = 0.8  # spaces also stand inside cells, as in "Class 1", so they must win clearly
HEADER_BONUS = 1.15  # for a mark that also parts a first row of names
TEXT = 0.5  # what a cell of text is worth beside a number, which a wrong mark seldom leaves whole
BLANK_LINES_ALLOWANCE = 3  # blank lines do not count as rows, and some programs write two after each row
BLOCK_BYTES = 2**20  # parsed between checkpoints
BUFFER_BYTES = 48 * BLOCK_BYTES  # what the parser's buffers come to, on a long file
OFFSET_BYTES = 4  # what Arrow keeps for a cell, beside its text
STRING_BYTES = 80  # and what Python does
_IN_SINGLE_QUOTES = re.compile(r"(?<![^,;|\s])'((?:[^'\n]|'(?=\w)|'')*)'(?![^,;|\s])")


def read_delimited(text: str, separator: str | None = None) -> Grid:
    check_size(text.count("\n") // BLANK_LINES_ALLOWANCE, 1)
    sample = _sample(text)
    if '"' not in text and 2 * sum(bool(_IN_SINGLE_QUOTES.search(line)) for line in sample) > len(sample):
        text = _line_by_line(text, partial(_IN_SINGLE_QUOTES.sub, r'"\1"'))
        sample = _sample(text)
    separator = separator or _find_separator(sample)
    if separator == " ":
        text = _line_by_line(text, _single_spaced)
    elif ' "' in text:  # Arrow knows a quotation mark only right after the separator
        text = _line_by_line(text, partial(re.compile(f'{re.escape(separator)} +"').sub, f'{separator}"'))

    columns = _merge(*_parse(text, separator, _usual_width(_split(sample, separator))))
    lines = _line_numbers(columns, text, separator) if '"' in text else np.arange(len(columns[0])) + 1
    if not text.isascii() or any(mark in text for mark in ' \t"' if mark != separator):
        for index, column in enumerate(columns):
            checkpoint()
            columns[index] = pc.utf8_trim_whitespace(column)
    return Grid([Cells(column) for column in columns], lines, separator=separator)


def list_separator(text: str) -> str:
    """The first mark, but for a space, that parts most lines. A list of one column is read as if tabs parted it."""
    sample = _sample(text)
    for mark in "\t;|,":
        if 2 * sum(len(row) > 1 for row in _split(sample, mark)) > len(sample):
            return mark
    return "\t"


def _sample(text: str) -> list[str]:
    lines = [line for line in text[:SAMPLE_CHARACTERS].split("\n") if line.strip()]
    if len(text) > SAMPLE_CHARACTERS:
        lines = lines[:-1]  # it is cut short
    if not lines:
        raise TooLarge(_("a line is longer than the limit of {most:,} characters", most=SAMPLE_CHARACTERS))
    uncommented = [line for line in lines if not line.startswith(("#", "%", "//"))]
    return (uncommented if len(uncommented) > 1 else lines)[:SAMPLE_LINES]


def _find_separator(sample: list[str]) -> str:
    """The mark that cuts the most lines into equally many whole cells."""
    rows = {mark: _split(sample, mark) for mark in SEPARATORS.values()}
    scores = {mark: _score(rows[mark], mark) for mark in rows}
    best = max(scores, key=scores.__getitem__)
    if best != "\t" or len({len(row) for row in rows[" "]}) > 1:
        return best

    # Tabs part the lines well, but so does all white space taken alike.
    tabbed, spaced = rows["\t"], rows[" "]
    if _usual_width(tabbed) == _usual_width(spaced):
        is_padded = any(len(row) > len(spaced[0]) and row[-1] for row in tabbed)
        is_mixed = any(len(row) < len(spaced[0]) and re.search(r"\d", "".join(row)) for row in tabbed)
        return " " if is_padded or is_mixed else best
    for cell in tabbed[-1]:
        if " " in cell.strip() and looks_numeric(cell):
            message = _("{cell} could be one number or several, since both spaces and tabs stand between", cell=cell)
            raise Doubt(message, "separator")
    return best


def _score(rows: list[list[str]], separator: str) -> float:
    width = _usual_width(rows)
    if width < 2:
        return 0
    regular = [row for row in rows if len(row) == width]
    cells = [cell.strip() for row in regular for cell in row if cell.strip()]
    score = len(regular) * sum(_wholeness(cell, separator) for cell in cells) / max(1, len(cells))
    if all(cell and _wholeness(cell.strip(), separator) == TEXT for cell in regular[0]):
        score *= HEADER_BONUS
    return score * SPACE_HANDICAP if separator == " " else score


def _wholeness(cell: str, separator: str) -> float:
    """1 for a number, less for plain text, and 0 for what looks like several cells, or like part of one."""
    if looks_numeric(cell) and not cell.endswith(","):
        return 1
    holds_separator = any(mark in cell for mark in "\t;|," if mark != separator) and not looks_measured(cell)
    holds_numbers = all(looks_numeric(word) for word in cell.split())
    if holds_separator or holds_numbers:
        return 0
    may_end_a_number = separator == "," and re.match(r"\d+ ", cell)  # as in "3,14 yes"
    return TEXT / 2 if may_end_a_number else TEXT


def _split(lines: list[str], separator: str) -> list[list[str]]:
    if separator == " ":
        lines = [_single_spaced(line) for line in lines]
    return list(csv.reader(lines, delimiter=separator, skipinitialspace=True))


def _single_spaced(line: str) -> str:
    return " ".join(line.split())


def _line_by_line(text: str, change: Callable[[str], str]) -> str:
    reserve(2 * sys.getsizeof(text) + STRING_BYTES * text.count("\n"))
    lines = text.split("\n")
    for index, line in enumerate(lines):
        checkpoint()
        lines[index] = change(line)
    return "\n".join(lines)


def _usual_width(rows: list[list[str]]) -> int:
    """The commonest number of cells among the rows that have several; of equals, the later rows'."""
    widths = Counter(len(row) for row in reversed(rows) if len(row) > 1)
    return widths.most_common(1)[0][0] if widths else 1


def _parse(text: str, separator: str, width: int) -> tuple[list[list[pa.StringArray]], dict[int, list[str]]]:
    """The rows of the usual width, as each column's pieces; and the others, such as titles, by their places."""
    if width > 20 * MAX_FEATURES:  # a spreadsheet may pad its rows with empty cells, but not this far
        check_size(1, width)
    names = [str(index) for index in range(width)]
    set_aside: dict[int, str] = {}

    def keep_for_later(row: arrow_csv.InvalidRow) -> str:
        set_aside[row.number - 1] = row.text
        return "skip"

    cell_count = text.count(separator) + text.count("\n")
    text_bytes = len(text) * (1 if text.isascii() else 2)
    reserve(4 * text_bytes + 4 * OFFSET_BYTES * cell_count + min(3 * text_bytes, BUFFER_BYTES))
    pieces: list[list[pa.StringArray]] = [[blank_texts(0)] for _name in names]
    try:
        blocks = arrow_csv.open_csv(
            pa.BufferReader((text if text.endswith("\n") else text + "\n").encode(errors="replace")),
            arrow_csv.ReadOptions(column_names=names, use_threads=False, block_size=BLOCK_BYTES),
            arrow_csv.ParseOptions(
                delimiter=separator,
                newlines_in_values=True,
                ignore_empty_lines=False,
                invalid_row_handler=keep_for_later,
            ),
            arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )
        for block in blocks:
            checkpoint()
            for column, piece in zip(pieces, block.columns, strict=True):
                column.append(piece)
        return pieces, _split_each(set_aside, separator)
    except (pa.ArrowInvalid, csv.Error):
        raise ValueError(_("a cell is too long to be read; is a quotation mark left open?")) from None


def _split_each(rows: dict[int, str], separator: str) -> dict[int, list[str]]:
    if rows:
        reserve(sum(2 * len(row) + STRING_BYTES * (row.count(separator) + 2) for row in rows.values()))
    split = {}
    for place, row in rows.items():
        checkpoint()
        split[place] = next(csv.reader(io.StringIO(row), delimiter=separator))
    return split


def _merge(pieces: list[list[pa.StringArray]], irregular: dict[int, list[str]]) -> list[pa.StringArray]:
    """All rows as columns, in the file's order, with short rows padded and without empty columns at the end."""
    columns = []
    while pieces:  # each column's pieces are freed as it is joined
        checkpoint()
        columns.append(pa.concat_arrays(pieces.pop(0)))
    while len(columns) > 1 and not pc.max(pc.binary_length(columns[-1])).as_py():
        columns.pop()
    rows = [_without_empty_end(row) for row in irregular.values()]
    width = max([len(columns), *map(len, rows)])
    regular = len(columns[0])
    count = regular + len(rows)
    check_size(count // BLANK_LINES_ALLOWANCE, width)
    if not rows:
        return columns

    reserve(2 * OFFSET_BYTES * count * width + sum(column.nbytes for column in columns) + STRING_BYTES * count)
    is_irregular = np.zeros(count, dtype=bool)
    is_irregular[list(irregular)] = True
    file_order = from_indices(np.argsort(np.argsort(is_irregular, kind="stable")))
    columns += [blank_texts(regular)] * (width - len(columns))
    for index, column in enumerate(columns):
        checkpoint()
        extra = from_texts(row[index] if index < len(row) else "" for row in rows)
        columns[index] = pa.concat_arrays([column, extra]).take(file_order)
    return columns


def _without_empty_end(row: list[str]) -> list[str]:
    while row and not row[-1].strip():
        row.pop()
    return row


def _line_numbers(columns: list[pa.StringArray], text: str, separator: str) -> Array:
    """A quoted cell may hold line breaks. Arrow lets one run on if it is never closed, so such rows are checked."""
    breaks = np.zeros(len(columns[0]), dtype=int)
    for column in columns:
        checkpoint()
        breaks += to_numpy(pc.count_substring(column, "\n"))
    numbers = np.arange(len(breaks)) + 1 + np.cumsum(breaks) - breaks
    lines = text.split("\n") if breaks.any() else []
    for row in np.flatnonzero(breaks):
        checkpoint()
        first = int(numbers[row])
        try:
            next(csv.reader(lines[first - 1 : first + breaks[row]], delimiter=separator, strict=True))
        except csv.Error:
            raise ValueError(_("line {line} opens a quotation mark that is not closed", line=first)) from None
    return numbers
