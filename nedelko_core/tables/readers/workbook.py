"""One sheet of a workbook as a grid."""

import struct
import zlib
from typing import Any
from zipfile import BadZipFile

import numpy as np
from python_calamine import CalamineError
from xlrd import XLRDError, colname
from xlrd.compdoc import CompDocError

from ...pacing import checkpoint
from ...text import listed
from ...words import _
from ..doubt import Doubt
from ..grid import Cells, Grid
from ..limits import TooLarge
from ..numbers import looks_numeric
from .book import Book, Worksheet, open_archive
from .ods import OdsBook
from .xls import XlsBook
from .xlsx import XlsxBook

FORMULA_ROWS_ALLOWED = 2  # as of totals; with more rows of formulas that have no value, the data are not all there
# What the libraries raise on a damaged file.
DAMAGE = (CalamineError, XLRDError, CompDocError, BadZipFile, zlib.error, struct.error, EOFError, SyntaxError)
DAMAGE_IN_PLAIN_ERRORS = (LookupError, ValueError, AssertionError, RuntimeError, StopIteration, OSError)


def read_workbook(content: bytes, name: str | None = None) -> Grid:
    try:
        book = _open(content)
        if name is not None and name not in book.visible:
            names = listed(book.visible, 20)
            raise Doubt(_("there is no sheet {name}; the sheets are {names}", name=name, names=names), "sheet")
        name, worksheet = _default_worksheet(book) if name is None else (name, book.worksheet(name))
    except (Doubt, TooLarge):
        raise
    except DAMAGE + DAMAGE_IN_PLAIN_ERRORS as error:
        message = _(
            "the file cannot be read as an xlsx, xls or ods workbook; it may be damaged or locked ({cause})",
            cause=str(error),
        )
        raise ValueError(message) from None

    notices = []
    if others := [other for other in book.visible if other != name]:
        notices.append(_("Read the sheet {name}, and left out: {others}.", name=name, others=listed(others)))
    if worksheet.formulas:
        about_formulas = _(
            "The formulas in {cells} have no stored value. Open the file in a spreadsheet program, and save it again.",
            cells=listed(f"{colname(column)}{row + 1}" for row, column in worksheet.formulas),
        )
        if len({row for row, _column in worksheet.formulas}) > FORMULA_ROWS_ALLOWED:
            raise ValueError(about_formulas)
        notices.append(about_formulas)
    lines = np.arange(len(worksheet.rows)) + 1
    return Grid(_columns(worksheet), lines, tuple(notices), worksheet=name)


def worksheet_names(content: bytes) -> list[str]:
    """So that another sheet can be chosen where one is refused. Empty if the workbook cannot be opened at all."""
    try:
        return list(_open(content).visible)
    except DAMAGE + DAMAGE_IN_PLAIN_ERRORS:
        return []


def _open(content: bytes) -> Book:
    if not content.startswith(b"PK"):
        return XlsBook(content)
    return OdsBook(content) if "content.xml" in open_archive(content).namelist() else XlsxBook(content)


def _default_worksheet(book: Book) -> tuple[str, Worksheet]:
    """The active sheet. If it has no table of numbers, as a cover has none, the first visible sheet that has one."""
    names = [name for name, is_visible in book.visible.items() if is_visible] or list(book.visible)
    names.sort(key=lambda name: name != book.active)
    for name in names:
        worksheet = book.worksheet(name)
        if worksheet.formulas or sum(_is_data(row) for row in worksheet.rows[:100]) >= 2:
            return name, worksheet
    return names[0], book.worksheet(names[0])


def _is_data(row: list[Any]) -> bool:
    filled = [str(value) for value in row if value != ""]
    return len(filled) > 1 and any(looks_numeric(cell) for cell in filled)


def _columns(worksheet: Worksheet) -> list[Cells]:
    """A merged cell fills its rows, but not its columns, so that a title stays one cell."""
    for merge in worksheet.merges:
        rows = [row for row in worksheet.rows[merge.row : merge.row + merge.height] if merge.column < len(row)]
        for row in rows[1:]:
            row[merge.column] = rows[0][merge.column]
    columns = []
    for values in zip(*worksheet.rows, strict=True):
        checkpoint()
        columns.append(Cells.of(values))
    return columns
