"""A table's two classes and numeric features, with an account of all that was left out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Array
from ..lazy import cached_property
from ..pacing import paced_slices
from ..text import listed
from ..words import _, composed, counted, joined
from .cautions import about_code, about_deciding, find_codes
from .classes import Classes, choose_classes
from .coding import Feature, design_matrix, feature_of, known_means, rebased
from .copies import Copies, find_copies
from .doubt import Caution, Doubt
from .fitting import Rows
from .identifiers import is_identifier
from .label import about_found_label, find_label
from .matching import matched
from .new_rows import ROWS_AT_ONCE, NewRows
from .roles import Role, Use, assign_roles
from .table import LeftOut, Table
from .usable_rows import usable_rows


@dataclass(frozen=True, eq=False)
class CodedTable:
    X: Array  # (N, d)
    y: Array  # (N,), ±1
    lines: Array  # (N,): each row's line in the file
    table: Table
    uses: Mapping[str, Use]
    classes: Classes
    coding: tuple[Feature, ...]
    left_out: tuple[LeftOut, ...]
    notices: tuple[str, ...]
    fills: Array | None = None  # (d,): the means that stand in gaps; None if rows with gaps are left out
    gaps: Array | None = None  # (N, d): where they do; None if nowhere

    @classmethod
    def of(
        cls,
        table: Table,
        label: str | None = None,
        positive: str | None = None,
        negative: str | None = None,
        features: Sequence[str] | None = None,
        roles: Mapping[str, Role] | None = None,
        bases: Mapping[str, str] | None = None,
        fill: bool | None = None,
    ) -> "CodedTable":
        """By default the label and the other roles are found, and class +1 is the later of the label's two.

        With more classes, `positive` stands against `negative`, or else against the rest. `features` are the only
        columns to fit, `roles` override those found, and `bases` give categories their base levels. `fill` says
        whether gaps take their columns' means; by default they do if over a quarter of the rows would be lost.
        """
        notices = list(table.notices)
        try:
            if label is None:
                label = find_label(table, positive, taken=[*(features or ()), *(roles or ())])
                notices += about_found_label(table, label)
            classes = choose_classes(table, label, positive, negative)
        except Doubt as doubt:
            if not table.grid.notices:
                raise
            raise Doubt(_with_notices(doubt.args[0], table.grid.notices), *doubt.settings) from None

        uses = assign_roles(table, label, features, roles)
        notices += _about_roles(table, uses, classes, name_left_out=features is None)
        order = dict.fromkeys([*(features or ()), *uses])
        fitted = [name for name in order if uses[name].is_feature]
        if not fitted:
            raise ValueError(_with_notices(_("no column is left as a feature"), notices))
        coding = [feature_of(table.columns[name], uses[name].role) for name in fitted]
        kept, y, left_out, fill = usable_rows(table, classes, coding, fill)
        notices += [rows.notice for rows in left_out]
        for name, sign in (classes.positive, 1), (classes.negative, -1):
            if sign not in y:
                problem = _("no complete row of the class {name} is left", name=name)
                raise Doubt(_with_notices(problem, notices), "fill")

        coding = rebased(coding, table, kept, y, bases or {})
        X = design_matrix(coding, table, kept)
        fills = known_means(X, np.isnan(X)) if fill else None
        gaps = _fill(X, fills)
        if gaps is not None:
            notices += [_about_gaps(coding, gaps), _("In cross-validation, each fold takes its own means.")]
        notices += _about_features(coding, X)
        left_out = [*table.left_out, *left_out]
        lines = table.lines[kept]
        return cls(X, y, lines, table, uses, classes, tuple(coding), tuple(left_out), tuple(notices), fills, gaps)

    def like(self, table: Table) -> "CodedTable":
        """Another table, such as a test set, with this one's columns, levels, classes and means for gaps."""
        label = self.classes.label
        if label in table.empty and label not in table.columns:
            raise Doubt(
                _("its column {name} is empty, so there is no class to check a rule against", name=label), "predict"
            )
        table = matched(table, self.table)
        kept, y, X, left_out, notices = self._code(table, self.classes)
        left_out = (*table.left_out, *left_out)
        return replace(
            self, X=X, y=y, lines=table.lines[kept], table=table, left_out=left_out, notices=notices, gaps=None
        )

    def new_rows(self, table: Table) -> NewRows:
        """As `like`, for a table whose rows need no label."""
        table = matched(table, self.table, optional=self.classes.label)
        kept, _y, X, left_out, notices = self._code(table, None)
        numeric = frozenset(feature.column for feature in self.coding if not feature.levels)
        return NewRows(table, kept, X, numeric, self.classes, left_out, notices)

    def _code(
        self, table: Table, classes: Classes | None
    ) -> tuple[Array, Array, Array, tuple[LeftOut, ...], tuple[str, ...]]:
        kept, y, left_out, _filled = usable_rows(table, classes, self.coding, self.fills is not None)
        notices = [*table.notices, *(rows.notice for rows in left_out)]
        if not kept.any():
            raise ValueError(_with_notices(_("no row is left"), notices))
        X = design_matrix(self.coding, table, kept)
        if (gaps := _fill(X, self.fills)) is not None:
            notices.append(_about_gaps(self.coding, gaps))
        codes = self._codes_in(table)
        notices += [about_code(code, columns) for code, columns in codes.items() if code not in self.codes]
        return kept, y, X, tuple(left_out), tuple(notices)

    @property
    def rows(self) -> Rows:
        """With the copies, for cross-validation."""
        return Rows(self.X, self.y, self.gaps, self.copies.groups)

    @cached_property
    def cautions(self) -> tuple[Caution, ...]:
        """About columns and levels that give the class away."""
        kept = np.searchsorted(self.table.lines, self.lines)
        return tuple(about_deciding(((feature, feature.read(self.table)[kept]) for feature in self.coding), self.y))

    @cached_property
    def codes(self) -> dict[str, list[str]]:
        """The values that look like codes for "missing", each with the features in which it does."""
        return self._codes_in(self.table)

    def _codes_in(self, table: Table) -> dict[str, list[str]]:
        return find_codes(table.columns[feature.column] for feature in self.coding if not feature.levels)

    @property
    def features(self) -> tuple[str, ...]:
        """The names of X's columns."""
        return tuple(name for feature in self.coding for name in feature.names)

    @property
    def base_levels(self) -> dict[str, str]:
        return {feature.column: feature.levels[0] for feature in self.coding if feature.levels}

    @property
    def positive(self) -> str:
        return self.classes.positive

    @property
    def negative(self) -> str:
        return self.classes.negative

    @cached_property
    def copies(self) -> Copies:
        widths = [len(feature.names) for feature in self.coding]
        return find_copies(self.X, self.y, widths)

    @property
    def observations(self) -> int:
        """How many rows there are, if copies count once."""
        return len(self.y) if self.copies.groups is None else len(self.y) - self.copies.repeats

    def rows_left_out(self, test: "CodedTable | None" = None) -> Iterator[list]:
        """A header, and then each such row's line, its reason and its cells, here and in a test file."""
        yield [_("line"), _("reason"), _("cells")]
        yield from self._rows_left_out()
        for line, why, *cells in test._rows_left_out() if test else ():
            yield [line, _("in the test file: {why}", why=why), *cells]

    def _rows_left_out(self) -> Iterator[list]:
        reasons = {line: rows.reason for rows in self.left_out for line in rows.lines.tolist()}
        in_order = sorted(reasons)
        for piece in paced_slices(len(in_order), ROWS_AT_ONCE):
            lines = in_order[piece]
            cells = self.table.grid.rows(np.searchsorted(self.table.grid.lines, lines))
            yield from ([line, reasons[line], *row] for line, row in zip(lines, cells, strict=True))


def _fill(X: Array, fills: Array | None) -> Array | None:
    """Put the means into X's gaps, and give where those were, if there were any."""
    if fills is None or not (gaps := np.isnan(X)).any():
        return None
    np.copyto(X, fills, where=gaps)
    return gaps


def _about_gaps(coding: Sequence[Feature], gaps: Array) -> str:
    columns = [feature.column for feature in coding for _name in feature.names]
    holed = dict.fromkeys(columns[index] for index in np.flatnonzero(gaps.any(0)))
    return counted(
        "{count:,} row has gaps, in {names}. They are filled with the training rows' means.",
        "{count:,} rows have gaps, in {names}. They are filled with the training rows' means.",
        gaps.any(1).sum(),
        names=listed(holed),
    )


def _about_roles(table: Table, uses: Mapping[str, Use], classes: Classes, name_left_out: bool) -> Iterator[str]:
    unused = [composed("{name} ({why})", name=name, why=use.reason) for name, use in uses.items() if use.reason]
    if unused and name_left_out:
        yield counted(
            "{count:,} column left out: {names}.",
            "{count:,} columns left out: {names}.",
            len(unused),
            names=listed(unused, 30),
        )
    if len(classes.negatives) > 1:
        yield _("{name} stands against the rest: {rest}.", name=classes.positive, rest=listed(classes.negatives, 20))
    for place, (name, use) in enumerate(uses.items()):
        column = table.columns[name]
        if use.role == Role.NUMBER and is_identifier(column, is_first=place == 0):
            yield _("{name} is fitted, although it looks like an identifier.", name=name)
        if use.role in (Role.LABEL, Role.CATEGORY) and column.levels:
            for spelling, level in column.levels.respelt[:3]:
                yield _("In {name}, {spelling} is read as {level}.", name=name, spelling=spelling, level=level)


def _about_features(coding: Sequence[Feature], X: Array) -> Iterator[str]:
    bases = [composed("{name} = {base}", name=f.column, base=f.levels[0]) for f in coding if f.levels]
    if bases:
        yield _("A level's weight compares it with its category's base: {bases}.", bases=listed(bases, 30))
    names = [name for feature in coding for name in feature.names]
    if constant := [name for name, spread in zip(names, np.ptp(X, axis=0), strict=True) if spread == 0]:
        yield counted(
            "{count:,} constant column, with no effect on the fit: {names}.",
            "{count:,} constant columns, with no effect on the fit: {names}.",
            len(constant),
            names=listed(constant),
        )


def _with_notices(problem: str, notices: Sequence[str]) -> str:
    return composed("{problem}. {notices}", problem=problem, notices=joined(notices)) if notices else problem
