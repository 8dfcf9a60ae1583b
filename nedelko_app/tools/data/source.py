"""A table's source, with the work already done on it. An upload keeps its own, so no other visitor can reach it."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, TypeVar

from cachetools import LRUCache

from nedelko_core.lazy import cached_property
from nedelko_core.tables import Doubt, Reading, Table, bundled
from nedelko_core.tables.grid import Grid
from nedelko_core.tables.readers import WORKBOOK_SIGNATURES, read_grid, worksheet_names
from nedelko_core.tables.reading import table_of
from nedelko_core.words import reason

from ...ui.form import File

T = TypeVar("T")

STEPS = ("grid", "table", "label", "uses", "codes", "data", "analysis")  # each is made from those before it


class Problem(NamedTuple):
    """Why a table cannot be used, and the control that settles it, if one does."""

    text: str
    control: str = ""


class Source:
    """Every request reads the link anew, so each step's result is remembered, and so is its failure."""

    def __init__(self, content: bytes, kept: int = 1) -> None:
        self._content = content
        self._kept = kept  # results of each step; a large file's are large
        self._steps: dict[str, LRUCache] = {}

    @staticmethod
    def of(file: File) -> "Source":
        return file.memo.setdefault(Source, Source(file.content))

    def remembered(self, step: str, key: Any, work: Callable[[], T]) -> T | Problem:
        results = self._steps.setdefault(step, LRUCache(self._kept))
        result = results.get(key)
        if result is None:
            self._make_room(step)
            try:
                result = work()
            except ValueError as error:
                result = Problem(reason(error), error.settings[0] if isinstance(error, Doubt) else "")
            results[key] = result
        return result

    def _make_room(self, step: str) -> None:
        """A step's old result, and all that was made from it, must go before the new one is made."""
        if self._kept == 1:
            for later in STEPS[STEPS.index(step) :]:
                self._steps.get(later, {}).clear()

    def grid(self, how: Reading) -> Grid | Problem:
        choices = how.encoding, how.separator, how.worksheet
        return self.remembered("grid", choices, lambda: read_grid(self._content, *choices))

    def table(self, how: Reading, like: Table | None = None) -> Table | Problem:
        """`like` is the training table, if this is a second file."""
        grid = self.grid(how)
        if isinstance(grid, Problem):
            return grid
        known = like and (tuple(like.columns), like.has_names, like.decimal)
        return self.remembered("table", (how, known), lambda: table_of(grid, how.decimal, how.header, like))

    @property
    def is_workbook(self) -> bool:
        return self._content.startswith(WORKBOOK_SIGNATURES)

    @cached_property
    def worksheets(self) -> list[str]:
        return worksheet_names(self._content)


class BundledSource(Source):
    """These data are public, so all visitors share the work on them."""

    def __init__(self, name: str) -> None:
        super().__init__(b"", kept=8)
        self._name = name

    def table(self, how: Reading, like: Table | None = None) -> Table:
        return bundled(self._name)


@cache
def bundled_source(name: str) -> Source:
    return BundledSource(name)
