"""A table: named columns, the rows that hold data, and an account of the others."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..arrays import Array
from ..pacing import checkpoint, reserve
from ..text import listed
from ..words import _, counted
from .column import Column
from .grid import Grid

NO_HEADER = 0  # in the place of the header's line
NUMBER_BYTES = 8


class LeftOut(NamedTuple):
    """Rows that are not fitted, for one reason."""

    reason: str
    lines: Array

    @property
    def summary(self) -> str:
        return counted(
            "{count:,} row left out ({why}).", "{count:,} rows left out ({why}).", len(self.lines), why=self.reason
        )

    @property
    def notice(self) -> str:
        return counted(
            "{count:,} row left out ({reason}): line {lines}.",
            "{count:,} rows left out ({reason}): lines {lines}.",
            len(self.lines),
            reason=self.reason,
            lines=listed(self.lines.tolist()),
        )


@dataclass(frozen=True, eq=False)
class Table:
    columns: dict[str, Column]
    lines: Array  # (N,): each row's line in the file
    grid: Grid
    header: int = NO_HEADER  # the header's line
    remarks: tuple[str, ...] = ()
    left_out: tuple[LeftOut, ...] = ()
    empty: tuple[str, ...] = ()  # headings with nothing under them
    decimal: str | None = None  # the mark that the user gave
    missing: Mapping[str, Sequence[str]] = field(default_factory=dict)  # what `without` has blanked

    @property
    def notices(self) -> tuple[str, ...]:
        return *self.grid.notices, *self.remarks, *(rows.notice for rows in self.left_out)

    @property
    def has_names(self) -> bool:
        return self.header != NO_HEADER or bool(self.grid.names)

    def column(self, name: str) -> Column:
        if name in self.empty and name not in self.columns:
            raise ValueError(_("the column {name} is empty", name=name))
        if name not in self.columns:
            names = listed(self.columns, 20)
            raise ValueError(_("there is no column {name}; the columns are {names}", name=name, names=names))
        return self.columns[name]

    def without(self, missing: Mapping[str, Sequence[str]]) -> "Table":
        """With some entries of these columns taken for missing values, as where −999 stands for one."""
        reserve(3 * NUMBER_BYTES * len(self.lines) * len(missing))
        columns = dict(self.columns)
        for name, entries in missing.items():
            checkpoint()
            columns[name] = self.column(name).without(entries)
        return replace(self, columns=columns, missing=missing)
