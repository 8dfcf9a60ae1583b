"""Changes that a student makes to a sample by hand. They form a log, so undoing one is dropping the last."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from .arrays import Array
from .distributions import Distribution
from .lazy import cached_property
from .parameters import Number, Pair
from .text import exact

MAX_EDITS = 200
MAX_POINT = 10**6
NEW = "new"  # in a link, in the place of a point's id
_COORDINATE = Number("", "")


class _SampleArrays(NamedTuple):
    X: Array
    y: Array
    ids: Array  # a drawn point's index; −1, −2, … for added ones
    edited: Array


class Sample(_SampleArrays):
    @cached_property
    def columns(self) -> tuple[Array, ...]:
        """Each feature's values. Marks that share these arrays send them to a browser once."""
        return tuple(self.X.T)

    @cached_property
    def positive(self) -> Array:
        return self.y > 0

    @classmethod
    def plain(cls, X: Array, y: Array) -> "Sample":
        return cls(X, y, np.arange(y.shape[-1]), np.zeros(y.shape[-1], dtype=bool))

    def rows(self, index: Array | slice) -> "Sample":
        return Sample(*[column[index] for column in self])

    def class_means(self) -> Array:
        """(..., 2, d): class +1's, then class −1's. Leading axes of X and y make a batch of samples."""
        members = np.stack([self.positive, ~self.positive], axis=-2, dtype=float)
        return members @ self.X / np.maximum(members.sum(-1, keepdims=True), 1)


@dataclass(frozen=True)
class Edit:
    """One change to a sample.

    Parameters
    ----------
    point : int or None
        A drawn point's index; −1, −2, … for the added ones in their order; or None to add a point.
    label : {1, -1, 0}
        The point's label from now on. 0 deletes it.
    at : (float, float), optional
        Its new place. An added point must have one.

    Examples
    --------
    >>> import nedelko_core as nk
    >>> edits = (nk.Edit(0, 0), nk.Edit(None, 1, (4, 2)))
    >>> nk.Scenario(nk.paper_model(1), n=3, edits=edits).sample.ids.tolist()
    [1, 2, -1]
    """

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


def numbered(edits: Sequence[Edit]) -> Iterator[tuple[int, Edit]]:
    """Each edit with the id of its point. One that names an added point that does not exist yet is left out."""
    newest = 0
    for edit in edits:
        if edit.point is None:
            newest -= 1
            yield newest, edit
        elif edit.point >= newest:
            yield edit.point, edit


def edited_sample(model: Distribution, n: int, seed: int, edits: Sequence[Edit]) -> Sample:
    """The model's sample with the edits made. An edited point stays even when n falls below its index."""
    if not edits:
        return Sample.plain(*model.sample(n, seed))
    made = list(numbered(edits))
    if len(made) < len(edits):
        raise ValueError("an edit names an added point that does not exist")
    drawn = max(n, 1 + max(point for point, _edit in made))
    added = sum(edit.point is None for edit in edits)

    # Added points go at the end, last first, where their negative ids index them.
    X, y = model.sample(drawn, seed)
    X = np.pad(X, ((0, added), (0, 0)))
    y = np.pad(y, (0, added))
    ids = np.append(np.arange(drawn), np.arange(-added, 0))
    edited = np.zeros(len(y), dtype=bool)
    for point, edit in made:
        y[point] = edit.label
        edited[point] = True
        if edit.at is not None:
            X[point] = edit.at

    kept = (y != 0) & (edited | (ids < n))
    if not kept.any():
        raise ValueError("the edits delete every point of the sample")
    return Sample(X, y, ids, edited).rows(kept)


def edits_to_text(edits: Sequence[Edit]) -> str:
    """As in `new_1_0.5_2~3_-1~7_0`: each edit's point, label, and perhaps place."""
    rows = []
    for edit in edits:
        point = NEW if edit.point is None else str(edit.point)
        rows.append("_".join([point, str(edit.label), *map(exact, edit.at or ())]))
    return "~".join(rows)


def edits_from_text(text: str) -> tuple[Edit, ...]:
    edits = []
    for row in filter(None, text.split("~")):
        point, label, *coordinates = row.split("_")
        at: Any = tuple(map(float, coordinates)) or None  # `Edit` checks that there are two
        edits.append(Edit(None if point == NEW else int(point), int(label), at))
    if len(edits) > MAX_EDITS:
        raise ValueError(f"there can be up to {MAX_EDITS} edits")
    return tuple(edits)
