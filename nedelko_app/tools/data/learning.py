"""Each method's learning curve on the table, beside its curve on the table's normal twin."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cachetools import LRUCache

from nedelko_core.lazy import cached_property
from nedelko_core.methods import Method
from nedelko_core.studies import DataSet, Study
from nedelko_core.studies.data_set import Twin
from nedelko_core.studies.results import Results
from nedelko_core.tables.fitting import Rows

from ...ui.settings import PAPER_METHODS

TABLE, TWIN = "table", "twin"  # the study's two models
SIZES = (10, 20, 50, 100, 200, 500, 1000)
FEWEST_ROWS = 15  # so that the first size leaves some to score on
MOST_CELLS = 150_000  # every fit is scored on all the other rows, so there are no more rows × features than this,
ENOUGH_ROWS = 2000  # or else this many rows
REPEATS = 200
FEW_FEATURES = 30  # with more, fits are slower, and are fewer in proportion


class Curves(NamedTuple):
    results: Results
    is_finished: bool


class Learning:
    """The curves of one table, for any methods. Only finished ones are kept."""

    def __init__(self, rows: Rows) -> None:
        self._rows = rows
        self._finished: LRUCache[Sequence[Method], Results] = LRUCache(8)

    @cached_property
    def rows(self) -> Rows:
        """Those that samples are drawn from. Copies go, or a rule would be scored on what it was fitted to."""
        return self._rows.without_copies().thinned(max(ENOUGH_ROWS, MOST_CELLS // self._rows.X.shape[1]))

    @cached_property
    def data(self) -> DataSet:
        return DataSet(self.rows.X, self.rows.y).standardised()

    @cached_property
    def twin(self) -> Twin:
        return self.data.twin()

    @property
    def is_possible(self) -> bool:
        y = self.rows.y
        return len(y) >= FEWEST_ROWS and min((y > 0).sum(), (y < 0).sum()) >= 2

    @property
    def sizes(self) -> list[float]:
        """With N = d + 2, where Fisher's covariance first has an inverse, and its risk peaks."""
        peak = max(self.data.dimensions + 2, SIZES[0])
        return sorted({*SIZES, peak, math.inf})

    def known(self, methods: Sequence[Method]) -> Curves | None:
        results = self._finished.get(methods)
        return None if results is None else Curves(results, True)

    def trace(self, methods: Sequence[Method]) -> Iterator[Curves]:
        """Ever surer curves, of which the last are finished."""
        repeats = round(REPEATS * min(1, FEW_FEATURES / self.data.dimensions))
        by_key = dict(zip(PAPER_METHODS, methods, strict=True))
        for results in Study({TABLE: self.data, TWIN: self.twin}, by_key, self.sizes, repeats).stream():
            yield Curves(results, False)
        self._finished[methods] = results
        yield Curves(results, True)
