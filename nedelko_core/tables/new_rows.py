"""A table of unlabelled rows, and the file that gives each its predicted class."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import expit

from ..arrays import Array
from ..formats.spreadsheet import csv_bytes
from ..pacing import paced_slices, reserve
from ..rules import LinearRule, Status
from ..words import _, translate
from .classes import Classes
from .column import Column
from .table import LeftOut, Table

ROWS_AT_ONCE = 200
BYTES_A_CHARACTER = 6  # while a CSV file is built


@dataclass(frozen=True, eq=False)
class NewRows:
    table: Table
    kept: Array  # (N,): which of its rows can be scored
    X: Array  # of those rows
    numeric: frozenset[str]  # the columns that are read as numbers
    classes: Classes
    left_out: tuple[LeftOut, ...]
    notices: tuple[str, ...]

    def scored_csv(self, rules: Mapping[str, LinearRule], language: str = "en") -> bytes:
        """The table, with each rule's class under its key, and the chance of class +1 by the rule `logistic`.

        A row that cannot be scored keeps its place, and has the reason in a last column.
        """
        names = np.array([translate(name, language) for name in (self.classes.negative, self.classes.positive)], object)
        added = {key: self._in_place(names[(rule.predict(self.X) > 0) * 1]) for key, rule in rules.items()}
        if "logistic" in rules and not rules["logistic"].has(Status.SEPARABLE):
            added["logistic_probability"] = self._in_place(expit(rules["logistic"].decision(self.X)))
        if self.left_out:
            added["not_scored"] = np.full(len(self.kept), "", object)
            for rows in self.left_out:
                added["not_scored"][np.searchsorted(self.table.lines, rows.lines)] = translate(rows.reason, language)
        given = [_("{name} (as given)", name=name) if name in added else name for name in self.table.columns]
        reserve(BYTES_A_CHARACTER * sum(column.cells.size for column in self.table.columns.values()))
        return csv_bytes(self._rows([*(translate(name, language) for name in given), *added], added))

    def _in_place(self, values: Array) -> Array:
        spread = np.full(len(self.kept), "", object)
        spread[self.kept] = values
        return spread

    def _rows(self, header: list[str], added: Mapping[str, Array]) -> Iterator[Any]:
        yield header
        for rows in paced_slices(len(self.kept), ROWS_AT_ONCE):
            given = [_cells(column, rows, name in self.numeric) for name, column in self.table.columns.items()]
            yield from zip(*given, *(column[rows] for column in added.values()), strict=True)


def _cells(column: Column, rows: slice, is_numeric: bool) -> list[Any]:
    """A feature's numbers are written plainly, as the file that holds them has commas and points."""
    shown = column.cells[rows].shown()
    if not is_numeric:
        return shown
    numbers = [
        int(value) if value.is_integer() and abs(value) < 1e15 else value for value in column.values[rows].tolist()
    ]
    return [cell if math.isnan(number) else number for cell, number in zip(shown, numbers, strict=True)]
