"""A file's bytes as a grid of cells. The content decides the format, whatever the file is called."""

import re

import chardet

from ...pacing import checkpoint, reserve
from ...words import _
from ..grid import Grid
from ..limits import MAX_BYTES
from .arff import is_arff, read_arff
from .delimited import list_separator, read_delimited
from .foreign import refuse_foreign
from .libsvm import is_libsvm, read_libsvm

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1251", "cp1252"]
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # of a zip archive, and of an old Office file
_ASCII_LINES = re.compile(rb"^(?:[\t\r -~]*+\n){1,1000}", re.MULTILINE)


def read_grid(
    content: bytes | str,
    encoding: str | None = None,
    separator: str | None = None,
    worksheet: str | None = None,
    is_list: bool = False,
) -> Grid:
    """A list, such as one of names, may have only one column, and its cells may hold spaces."""
    if len(content) > MAX_BYTES:
        raise ValueError(_("the file is larger than the limit of {megabytes} MB", megabytes=MAX_BYTES >> 20))
    if isinstance(content, bytes) and content.startswith(WORKBOOK_SIGNATURES):
        from .workbook import read_workbook

        return read_workbook(content, worksheet)

    if isinstance(content, bytes):
        refuse_foreign(content)

    # Two copies of the text may stand side by side, and a Cyrillic letter gives every character two bytes.
    reserve(2 * len(content) * (1.25 if content.isascii() else 2.5))
    text = content if isinstance(content, str) else _decode(content, encoding)
    checkpoint()
    text = text.removeprefix("\N{BYTE ORDER MARK}")
    if "\0" in text:
        raise ValueError(_("the file is not a table: it holds binary data. Save its table as CSV or xlsx"))
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not text or text.isspace():
        raise ValueError(_("the file is empty"))

    if is_list:
        return read_delimited(text, list_separator(text))
    if is_arff(text):
        return read_arff(text)
    if is_libsvm(text):
        return read_libsvm(text)
    return read_delimited(text, separator)


def _decode(content: bytes, encoding: str | None) -> str:
    telling = _ASCII_LINES.sub(b"", content)  # chardet scores only 16 kB, which must not be all digits
    checkpoint()
    encoding = encoding or chardet.detect(telling, max_bytes=MAX_BYTES, include_encodings=ENCODINGS)["encoding"]
    try:
        return content.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        message = _(
            "byte {byte:,} is not valid {encoding}, so the file is binary or in another encoding. Save it as CSV",
            encoding=encoding or "utf-8",
            byte=error.start + 1,
        )
        raise ValueError(message) from None
    except (UnicodeError, LookupError) as error:
        raise ValueError(_("the file cannot be read as text: {problem}", problem=str(error))) from None


def worksheet_names(content: bytes) -> list[str]:
    """Empty for text, and for a workbook that cannot be opened."""
    if not content.startswith(WORKBOOK_SIGNATURES):
        return []
    from . import workbook

    return workbook.worksheet_names(content)
