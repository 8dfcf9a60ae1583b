"""CSV files that a spreadsheet opens as they were meant."""

import csv
import io
from collections.abc import Iterable
from typing import Any

from ..text import spreadsheet_text

CSV_ENCODING = "utf-8-sig"  # without the byte-order mark, Excel garbles κ and Cyrillic
CSV_MEDIA_TYPE = "text/csv"


def csv_bytes(rows: Iterable[Iterable[Any]]) -> bytes:
    """A whole file, in which no text can be taken for a formula. The first row is the header."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(spreadsheet_text, row) for row in rows)
    return text.getvalue().encode(CSV_ENCODING)
