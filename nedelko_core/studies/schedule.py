"""How a study's work is cut into units, and in which order they run. Neither changes any number.

Each unit has a fixed cost. So the first few samples are a unit of their own only for an `early_estimate`.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from typing import TYPE_CHECKING, Any, NamedTuple

from ..methods import Method
from .data_set import DataSet, Twin
from .folds import fold_count
from .replicates import chunks, full_chunk
from .work_units import WorkUnit

if TYPE_CHECKING:
    from .runner import Study

SHARED_CHUNKS = 2  # in a unit. A solver's fixed cost is a tenth of one chunk's time; more no longer fit in the cache
SLOW_SCORE = 20  # an AUC, a log-loss or a curved rule's risk costs at least as much as this many fits
UNIT_PREDICTIONS = 2 * 10**7  # at a table's rows, in a unit of work: about a tenth of a second


class PlacedUnit(NamedTuple):
    rows: list[int]  # the places of the unit's models in the study
    size: int  # and of its N
    unit: WorkUnit


def schedule(study: "Study", early_estimate: bool) -> Iterator[PlacedUnit]:
    """Whichever cells have the fewest samples go next, so that the whole table sharpens together."""
    alike = defaultdict(list)
    for row, (name, model) in enumerate(study.models.items()):
        is_plain = not isinstance(model, DataSet | Twin) and name not in study.tests
        alike[model.dimensions if is_plain else (name,)].append(row)
    cells = product(alike.values(), range(len(study.n)))
    return heapq.merge(
        *(_units_of(study, *cell, early_estimate) for cell in cells), key=lambda each: each.unit.replicates.start
    )


def _units_of(study: "Study", rows: list[int], size: int, early_estimate: bool) -> Iterator[PlacedUnit]:
    """The units of models that are alike. A few replicates of several share a unit, which has a fixed cost."""
    name = list(study.models)[rows[0]]
    models = list(study.models.values())
    methods = list(study.methods.values())
    n = study.n[size]
    longest = _unit_length(study, name, n)
    all_chunks = chunks(n, models[rows[0]].dimensions, study.repeats_of(name, n))
    for chunk in all_chunks if early_estimate else _joined(all_chunks, longest):
        for replicates in pieces(chunk, longest):
            for sharing in pieces(rows, SHARED_CHUNKS * longest // len(replicates)):
                own = [models[row] for row in sharing]
                test = study.tests.get(name)
                unit = WorkUnit(own, methods, n, study.seed, replicates, study.scoring, test, study.folds)
                yield PlacedUnit(sharing, size, unit)


def _joined(all_chunks: Iterator[range], longest: int) -> Iterator[range]:
    """The same replicates, with neighbouring chunks joined where they fit in one unit."""
    start = stop = 0
    for chunk in all_chunks:
        if chunk.stop - start > longest:
            yield range(start, stop)
            start = stop
        stop = chunk.stop
    yield range(start, stop)


def _unit_length(study: "Study", name: str, n: float) -> int:
    """The most replicates in a unit of work, so that progress is reported often however costly each one is."""
    effort = max(_effort(method, n) for method in study.methods.values()) * (1 + fold_count(study.folds, n))
    full = full_chunk(n, study.models[name].dimensions)
    length = int(full / effort)
    scoring_effort = 1 if study.scoring.counts_errors else SLOW_SCORE
    if isinstance(test := study.test_of(name), DataSet):
        return max(1, min(length, UNIT_PREDICTIONS // (test.rows * scoring_effort)))
    return max(1, min(length, full // scoring_effort))


def _effort(method: Any, n: float) -> float:
    """Roughly what a fit and its risk cost, in those of SVM; at least 1."""
    if not isinstance(method, Method) or n == math.inf:
        return SLOW_SCORE
    return max(method.effort(int(n)), 1 if method.is_linear else SLOW_SCORE)


def pieces(items: Any, size: int) -> Iterator[Any]:
    return (items[start : start + size] for start in range(0, len(items), size))
