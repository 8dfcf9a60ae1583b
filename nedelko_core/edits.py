"""Changes that a student makes to a sample by hand. They form a log, so undoing one is dropping the last."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .arrays import Array
from .distributions import Distribution
from .parameters import Number, Pair
from .text import exact

MAX_EDITS, MAX_POINT = 200, 10**6
_COORDINATE = Number("", "")


class Sample(NamedTuple):
    X: Array
    y: Array
    ids: Array  # a drawn point's index; −1, −2, … for added ones
    edited: Array

    @classmethod
    def plain(cls, X: Array, y: Array) -> "Sample":
        return cls(X, y, np.arange(len(y)), np.zeros(len(y), dtype=bool))

    def rows(self, index: Array) -> "Sample":
        return Sample(*(column[index] for column in self))

    def class_means(self) -> Array:
        members = np.equal.outer([1, -1], self.y)
        return members @ self.X / np.maximum(members.sum(-1, keepdims=True), 1)


@dataclass(frozen=True)
class Edit:
    """Give a point this label, or with 0 delete it; and with `at`, move it. `point=None` adds a new one."""

    point: int | None
    label: int
    at: tuple[float, float] | None = None

    def __post_init__(self) -> None:
        if self.label not in (-1, 0, 1):
            raise ValueError(f"an edit's label must be 1, -1, or 0 to delete, not {self.label!r}")
        if self.at is not None or self.point is None:
            object.__setattr__(self, "at", Pair(_COORDINATE, _COORDINATE).check("an edit's place", self.at))
        if self.point is not None:
            Number("", "", low=-MAX_EDITS, high=MAX_POINT, whole=True).check("an edit's point", self.point)


def edited_sample(model: Distribution, n: int, seed: int, edits: Sequence[Edit]) -> Sample:
    """The model's sample with the edits made. An edited point stays even when n falls below its index."""
    drawn = max([n, *(edit.point + 1 for edit in edits if edit.point is not None)])
    added = sum(edit.point is None for edit in edits)
    X, y = model.sample(drawn, seed)
    # Added points go at the end, last first, where their negative ids index them.
    X, y = np.vstack([X, np.zeros((added, X.shape[1]))]), np.append(y, np.zeros(added, dtype=int))
    ids, edited, newest = np.append(np.arange(drawn), np.arange(-added, 0)), np.zeros(len(y), dtype=bool), 0
    for edit in edits:
        newest -= edit.point is None
        point = newest if edit.point is None else edit.point
        if point < newest:
            raise ValueError(f"an edit names the added point {point}, which does not exist")
        y[point], edited[point] = edit.label, True
        if edit.at is not None:
            X[point] = edit.at
    kept = (y != 0) & (edited | (ids < n))
    if not kept.any():
        raise ValueError("the edits delete every point of the sample")
    return Sample(X, y, ids, edited).rows(kept)


def edits_to_text(edits: Sequence[Edit]) -> str:
    """As in `new_1_0.5_2~3_-1~7_0`: each edit's point, label, and perhaps place."""
    rows = ((edit.point if edit.point is not None else "new", edit.label, *map(exact, edit.at or ())) for edit in edits)
    return "~".join("_".join(map(str, row)) for row in rows)


def edits_from_text(text: str) -> tuple[Edit, ...]:
    edits = []
    for row in filter(None, text.split("~")):
        point, label, *at = row.split("_")
        edits.append(Edit(None if point == "new" else int(point), int(label), tuple(map(float, at)) or None))  # type: ignore[arg-type]
    if len(edits) > MAX_EDITS:
        raise ValueError(f"there can be up to {MAX_EDITS} edits")
    return tuple(edits)
