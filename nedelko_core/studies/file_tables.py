"""The table that a study file names, read as `nedelko fit` reads it. What the reader has to say is a warning."""

import warnings
from pathlib import Path
from typing import Any

from ..formats.toml import as_table, option_named, under
from ..tables import BUNDLED, CodedTable, Doubt, Table, bundled, read_table
from ..tables.cautions import about_code
from ..tables.limits import MAX_BYTES
from ..tables.readers.delimited import SEPARATORS
from .data_set import DataSet

READING_KEYS = ("separator", "decimal", "encoding", "sheet", "header")
CLASS_KEYS = ("label", "positive", "negative")
LIST_KEYS = ("features", "missing")
KEYS = ("data", *CLASS_KEYS, *LIST_KEYS, *READING_KEYS)
MARKS = {"separator": SEPARATORS, "decimal": {".": ".", ",": ","}}


def read_data_set(entry: dict[str, Any], folder: Path) -> DataSet:
    options = {key: _option(key, value) for key, value in entry.items()}
    as_table(options, KEYS)
    name = options["data"]
    with under(name):
        try:
            table = bundled(name) if name in BUNDLED else _read_file(folder / name, options)
            table = table.without(dict.fromkeys(table.columns, options["missing"])) if "missing" in options else table
            label, positive, negative = map(options.get, CLASS_KEYS)
            # Filling gaps by the whole table's means would show each fit the rows that score it.
            coded = CodedTable.of(table, label, positive, negative, options.get("features"), fill=False)
        except Doubt as doubt:
            keys = " and ".join(key for key in doubt.settings if key in KEYS)
            raise ValueError(f"{doubt} (see {keys} among the model's keys)" if keys else str(doubt)) from None
    notices = [*coded.notices, *(caution.text for caution in coded.cautions)]
    notices += [
        f'{about_code(code, names)} If it is one, add missing = ["{code}"]' for code, names in coded.codes.items()
    ]
    rows = coded.rows if name in BUNDLED else coded.rows.without_copies()
    if (left := len(rows.y)) < len(coded.y):
        notices.append(f"Copies of a row are left out, or a rule would be scored on its own rows: {left:,} are left.")
    for notice in notices:
        warnings.warn(f"{name}: {notice}", stacklevel=1)
    return DataSet(rows.X, rows.y)


def _option(key: str, value: Any) -> Any:
    """A class or a code may be written as a number."""
    if key == "header":
        if type(value) is not int or value < 0:
            raise ValueError("header must be the number of a line, or 0 for none")
        return value
    if key in LIST_KEYS and not isinstance(value, list):
        raise ValueError(f"{key} must be a list")
    if key in MARKS:
        return option_named(key, value, MARKS[key])
    return [str(item) for item in value] if key in LIST_KEYS else str(value)


def _read_file(path: Path, options: dict[str, Any]) -> Table:
    if not path.is_file():
        raise ValueError(f"there is no such file in {path.parent.absolute()}")
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)  # enough for the reader to refuse a larger one
    separator, decimal, encoding, worksheet, header = map(options.get, READING_KEYS)
    return read_table(content, decimal, encoding, separator=separator, worksheet=worksheet, header=header)
