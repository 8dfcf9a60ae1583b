"""A table's two classes and numeric features, with an account of all that was left out."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Array
from ..text import listed
from .cells import MAX_FEATURES
from .table import MAX_CLASSES, Column, Table, counted

BUNDLED = {"iris": "Iris", "wine": "Wine", "breast_cancer": "Breast cancer", "digits": "Digits"}


@dataclass(frozen=True, eq=False)
class Dataset:
    X: Array
    y: Array
    features: tuple[str, ...]
    positive: str
    negative: str
    lines: Array
    notices: tuple[str, ...]

    @classmethod
    def of(
        cls,
        table: Table,
        label: str | None = None,
        positive: str | None = None,
        negative: str | None = None,
        features: Sequence[str] | None = None,
    ) -> "Dataset":
        """By default the label is the last column, class +1 the later of its two, and all numbers are features.

        With more classes, `positive` stands against `negative`, or else against the rest.
        """
        target, notices = label_column(table, label), list(table.notices)
        y, positive, negative = _two_classes(target, positive, negative)
        columns = _features(table, target, features, notices)
        X = np.column_stack([column.values for column in columns])

        gaps = np.isnan(X) & (y != 0)[:, None]
        holed = listed(column.name for column, hole in zip(columns, gaps.any(0), strict=True) if hole)
        for rows, reason in [
            (target.codes < 0, f"no {target.name}"),
            ((y == 0) & (target.codes >= 0), "another class"),
            (gaps.any(1), f"no number in {holed}"),
        ]:
            if rows.any():
                notices.append(
                    f"{counted(rows.sum(), 'row')} left out, with {reason}: line {listed(table.lines[rows])}."
                )
        kept = (y != 0) & ~gaps.any(1)
        X, y = X[kept], y[kept]
        for name, sign in (positive, 1), (negative, -1):
            if sign not in y:
                raise ValueError(f"no complete row of the class {name} is left. {' '.join(notices)}")
        names = tuple(column.name for column in columns)
        if constant := [name for name, spread in zip(names, np.ptp(X, axis=0), strict=True) if spread == 0]:
            notices.append(
                f"{counted(len(constant), 'constant column')}, with no effect on the fit: {listed(constant)}."
            )
        return cls(X, y, names, positive, negative, table.lines[kept], tuple(notices))


def label_column(table: Table, label: str | None) -> Column:
    column = table.column(list(table.columns)[-1] if label is None else label)
    if column.classes is None:
        raise ValueError(f"the column {column.name} has over {MAX_CLASSES} different values: pick another as the label")
    if len(column.classes) < 2:
        raise ValueError(f"the label column {column.name} holds only one class, {column.classes[0]}")
    return column


def bundled(name: str) -> Table:
    """One of the data sets that come with scikit-learn."""
    from sklearn import datasets

    if name not in BUNDLED:
        raise ValueError(f"the bundled data sets are {', '.join(BUNDLED)}, not {name!r}")
    data = getattr(datasets, f"load_{name}")()
    columns = [Column(str(f), x, None, np.empty(0)) for f, x in zip(data.feature_names, data.data.T, strict=True)]
    columns.append(
        Column("class", data.target * np.nan, tuple(map(str, data.target_names)), data.target, "not numbers")
    )
    return Table({column.name: column for column in columns}, np.arange(len(data.target)) + 1)


def _two_classes(column: Column, positive: str | None, negative: str | None) -> tuple[Array, str, str]:
    """+1, −1 or 0 for each row, and the two classes' names."""
    classes = column.classes or ()
    for name in positive, negative:
        if name is not None and name not in classes:
            raise ValueError(f"the column {column.name} has no class {name!r}; it has {listed(classes)}")
    if positive is None and len(classes) > 2:
        raise ValueError(
            f"the label column {column.name} has {len(classes)} classes ({listed(classes)}): "
            "pick the positive one, or another label column"
        )
    if positive is not None and positive == negative:
        raise ValueError(f"the two classes must differ, but both are {positive}")
    positive = positive or [name for name in classes if name != negative][-1]
    others = [name for name in classes if name != positive] if negative is None else [negative]
    signs = np.array([1 if name == positive else -(name in others) for name in classes] + [0])
    return signs[column.codes], positive, others[0] if len(others) == 1 else f"not {positive}"


def _features(table: Table, target: Column, names: Sequence[str] | None, notices: list[str]) -> list[Column]:
    if names is None:
        others = [column for column in table.columns.values() if column is not target]
        if unfit := [f"{column.name} ({column.unfit})" for column in others if column.unfit]:
            notices.append(f"{counted(len(unfit), 'column')} left out: {listed(unfit, 30)}.")
        columns = [column for column in others if not column.unfit]
    else:
        columns = [table.column(name) for name in names]
    for column in columns:
        if column is target or column.unfit == "not numbers":
            raise ValueError(f"the column {column.name} cannot be a feature: it is {column.unfit or 'the label'}")
        if column.doubt:
            raise ValueError(column.doubt)
    if not columns:
        raise ValueError(f"no column of numbers is left as a feature. {' '.join(notices)}")
    if len(columns) > MAX_FEATURES:
        raise ValueError(f"there are {len(columns)} features; the limit is {MAX_FEATURES}")
    return columns
