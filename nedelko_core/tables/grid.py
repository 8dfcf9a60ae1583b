"""What every reader gives: a rectangle of cells, to which no meaning is attached yet."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ..arrays import Array
from ..text import exact
from .arrow_arrays import blank_texts, from_indices, from_texts, to_numpy


@dataclass(frozen=True, eq=False)
class Cells:
    """One column. A cell is text, or a number that its format stores as one, or empty."""

    text: pa.StringArray  # (N,), stripped; "" where the cell is no text
    stored: Array | None = None  # (N,), NaN where the cell is no number; None if the format has only text

    @classmethod
    def of(cls, values: Sequence[Any]) -> "Cells":
        """From Python's values. Dates, True and False count as text."""
        stored = np.full(len(values), np.nan)
        text = [""] * len(values)
        for row, value in enumerate(values):
            if type(value) in (int, float):
                stored[row] = value
            else:
                text[row] = str(value).strip()
        return cls(from_texts(text), stored)

    @classmethod
    def of_numbers(cls, values: Array) -> "Cells":
        return cls(blank_texts(len(values)), np.ascontiguousarray(values, dtype=float))

    def __len__(self) -> int:
        return len(self.text)

    def __getitem__(self, rows: Array | slice) -> "Cells":
        """The cells in a slice of rows, or in the rows with these indices."""
        text = self.text[rows] if isinstance(rows, slice) else self.text.take(from_indices(rows))
        return Cells(text, None if self.stored is None else self.stored[rows])

    def blanked(self, rows: Array) -> "Cells":
        """With the cells empty where `rows` (N,) is true."""
        text = pc.if_else(from_indices(rows).cast(pa.bool_()), blank_texts(1)[0], self.text)
        return Cells(text, None if self.stored is None else np.where(rows, np.nan, self.stored))

    def filled(self) -> Array:
        has_text = to_numpy(pc.binary_length(self.text)) > 0
        return has_text if self.stored is None else has_text | ~np.isnan(self.stored)

    def matches(self, pattern: str) -> Array:
        """Which cells hold text that the regular expression finds, in any letter case."""
        return to_numpy(pc.match_substring_regex(self.text, pattern, ignore_case=True))

    def equal_to(self, row: int) -> Array:
        """Which cells are the same as this row's."""
        if self.stored is not None and not np.isnan(self.stored[row]):
            return self.stored == self.stored[row]
        same_text = to_numpy(pc.equal(self.text, self.text[row]))
        return same_text if self.stored is None else same_text & np.isnan(self.stored)

    def different(self) -> list[str]:
        """Each entry once, as a person would see it."""
        if self.stored is None:
            return self.text.unique().to_pylist()
        return list(dict.fromkeys(self.shown()))

    @property
    def size(self) -> int:
        """About how many characters it takes as text."""
        return self.text.nbytes + (0 if self.stored is None else 2 * self.stored.nbytes)

    def shown(self) -> list[str]:
        """Every cell as a person would see it."""
        text = self.text.to_pylist()
        if self.stored is not None:
            for row in np.flatnonzero(~np.isnan(self.stored)):
                text[row] = exact(float(self.stored[row]))
        return text


@dataclass(frozen=True, eq=False)
class Grid:
    columns: list[Cells]
    lines: Array  # (N,): each row's line in the file, from 1
    notices: tuple[str, ...] = ()
    separator: str = ""  # of a text file
    worksheet: str = ""  # of a workbook
    names: tuple[str, ...] = ()  # where the format declares them, so that no row is a header
    nominal: frozenset[str] = frozenset()  # columns that the format declares to be categories
    sparse: bool = False  # whether a column that is absent stands for zeros

    def rows(self, indices: Array) -> list[list[str]]:
        """These rows, as a person would see them."""
        return [list(row) for row in zip(*(column[indices].shown() for column in self.columns), strict=True)]
