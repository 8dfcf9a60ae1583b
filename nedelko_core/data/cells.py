"""A file's bytes as a grid of text cells."""

import csv
import io
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import chardet
import numpy as np

from ..arrays import Array
from .numbers import TEXT, looks_numeric

MAX_BYTES, MAX_ROWS, MAX_FEATURES, MAX_CELLS = 50 * 2**20, 200_000, 200, 5_000_000
SPARE = 50  # rows and columns beyond the limits, for titles, labels and names
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1251", "cp1252"]
DELIMITERS = "\t;|, "


def read_cells(content: bytes | str, encoding: str | None = None) -> tuple[Array, Array, list[str]]:
    """The stripped cells of all rows that hold anything, each row's line number, and notices."""
    if len(content) > MAX_BYTES:
        raise ValueError(f"the file is larger than the limit of {MAX_BYTES >> 20} MB")
    notices: list[str] = []
    if isinstance(content, bytes) and content.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValueError("this is an old or password-protected Excel file: save it as .xlsx or CSV")
    if isinstance(content, bytes) and content.startswith(b"PK\x03\x04"):
        rows = _sheet_rows(content, notices)
    else:
        rows = _text_rows(content if isinstance(content, str) else _decode(content, encoding))
    return *_grid(rows), notices


def _decode(content: bytes, encoding: str | None) -> str:
    encoding = encoding or chardet.detect(content, max_bytes=MAX_BYTES, include_encodings=ENCODINGS)["encoding"]
    try:
        return content.decode(encoding or "utf-8")
    except (UnicodeError, LookupError) as error:
        raise ValueError(f"the file cannot be read as text: {error}") from None


def _text_rows(text: str) -> Iterator[tuple[int, Sequence[str]]]:
    text = text.removeprefix("\ufeff")
    if "\0" in text:
        raise ValueError("the file is not a table: it holds binary data")
    head = text[:100_000].splitlines()[:200]
    delimiter = max(DELIMITERS, key=lambda mark: _numeric_share(head, mark))
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    try:
        line = 0
        for row in reader:
            if reader.line_num > line + 1 and any(cell.count(delimiter) and "\n" in cell for cell in row[-1:]):
                raise ValueError(f"line {line + 1} opens a quotation mark that is not closed on that line")
            yield line + 1, row
            line = reader.line_num
    except csv.Error as error:
        raise ValueError(f"line {line + 1} cannot be read; is a quotation mark left open? ({error})") from None


def _numeric_share(lines: list[str], delimiter: str) -> tuple[float, bool]:
    """The right delimiter is the one that leaves the most cells as numbers. Commas and spaces also occur in them."""
    rows = [row for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True) if row]
    numeric = sum(looks_numeric(cell) for row in rows if len(row) > 1 for cell in row)
    share = numeric / max(1, sum(bool(cell.strip()) for row in rows for cell in row))
    return share * (0.6 if delimiter in ", " else 1), any(len(row) > 1 for row in rows)


def _sheet_rows(content: bytes, notices: list[str]) -> Iterator[tuple[int, Sequence[str]]]:
    from openpyxl import load_workbook

    try:
        if sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(content)).infolist()) > 5 * MAX_BYTES:
            raise OverflowError(f"it unpacks to more than {5 * MAX_BYTES >> 20} MB")
        sheets = load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets
        for sheet in sheets:
            sheet.reset_dimensions()
        sheet = max(
            sheets, key=lambda sheet: any(isinstance(v, int | float) for row in islice(sheet.values, 100) for v in row)
        )
        if others := [other.title for other in sheets if other is not sheet]:
            notices.append(f"Read the sheet {sheet.title}, and left out: {', '.join(others)}.")
        for line, row in enumerate(sheet.values, start=1):
            # An exponent marks a true number, whose point cannot be mistaken for a thousands mark.
            yield (
                line,
                ["" if v is None else f"{v}e0" if isinstance(v, float) and "e" not in str(v) else str(v) for v in row],
            )
    except Exception as error:  # a damaged workbook raises errors of many kinds
        raise ValueError(f"the file cannot be read as an .xlsx workbook: {error}") from None


def _grid(rows: Iterable[tuple[int, Sequence[str]]]) -> tuple[Array, Array]:
    filled = ((line, row) for line, row in rows if "".join(row).strip())
    blocks, lines, width = [], [], 0
    while block := list(islice(filled, 2000)):
        lines += [line for line, _ in block]
        cells = [row if len(row) <= MAX_FEATURES else _without_empty_end(row) for _, row in block]
        width = max(width, *map(len, cells))
        if width > MAX_FEATURES + SPARE:
            raise ValueError(f"the table has {width:,} columns; the limit is {MAX_FEATURES} features")
        if len(lines) > MAX_ROWS + SPARE or len(lines) * width > MAX_CELLS:
            raise ValueError(f"the table is past the limit of {MAX_ROWS:,} rows or {MAX_CELLS:,} cells")
        blocks.append(np.strings.strip(np.array([[*row, *[""] * (width - len(row))] for row in cells], TEXT)))
    if not blocks:
        raise ValueError("the file is empty")
    grid, start = np.zeros((len(lines), width), TEXT), 0
    for piece in blocks:
        grid[start : start + len(piece), : piece.shape[1]] = piece
        start += len(piece)
    return grid, np.array(lines)


def _without_empty_end(row: Sequence[str]) -> Sequence[str]:
    return row[: max(index for index, cell in enumerate(row) if cell.strip()) + 1]
