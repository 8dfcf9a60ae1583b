"""What the three kinds of workbook have in common."""

import io
import zipfile
from typing import Any, NamedTuple, Protocol

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from ...pacing import reserve
from ...words import _
from ..limits import MAX_BYTES, TooLarge

MAX_UNPACKED_BYTES = 5 * MAX_BYTES
BYTES_A_CELL = 160  # in the library's rectangle, and then as an object of Python's


class Merge(NamedTuple):
    """A cell that spans several rows. Rows and columns count from 0."""

    row: int
    column: int
    height: int


class Worksheet(NamedTuple):
    rows: list[list[Any]]  # from the cell A1 on; "" is an empty cell
    merges: list[Merge]
    formulas: list[tuple[int, int]]  # the rows and columns of those with no stored value


class Book(Protocol):
    visible: dict[str, bool]  # for each sheet's name
    active: str | None

    def worksheet(self, name: str) -> Worksheet: ...


def open_archive(content: bytes) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(io.BytesIO(content))
    size = sum(member.file_size for member in archive.infolist())
    if size > MAX_UNPACKED_BYTES:
        raise TooLarge(_("the workbook unpacks to more than the limit of {size} MB", size=MAX_UNPACKED_BYTES >> 20))
    reserve(len(content) + 3 * size)  # a part is unpacked whole, and a shared text becomes an object
    return archive


def visibility(book: CalamineWorkbook) -> dict[str, bool]:
    worksheets = [worksheet for worksheet in book.sheets_metadata if worksheet.typ == SheetTypeEnum.WorkSheet]
    return {worksheet.name: worksheet.visible == SheetVisibleEnum.Visible for worksheet in worksheets}
