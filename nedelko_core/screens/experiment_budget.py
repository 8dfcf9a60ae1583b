"""How much work the experiment takes on for one visitor of a shared server."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from ..studies.replicates import replicate_work
from ..studies.runner import REPEATS
from .experiment_state import ExperimentState

BUDGET = 150_000_000  # in points fitted by SVM: about a minute of one core
MAX_FITS = 1_000_000  # bounds the memory for the replicates, and their CSV
MAP_SHARE = 0.4  # of its most repeats, about what a map's cell gets


def share_of_budget(state: ExperimentState) -> float:
    """Worked out from the settings alone, since even building a map's cells takes too long for a slider's frame."""
    work = 0.0
    fits = 0
    for n, dimensions, count in _cells(state):
        repeats = 1 if n == math.inf else state.repeats
        for method in state.methods:
            effort = method.thing.effort(30 if n == math.inf else n)
            work += count * repeats * replicate_work(n, dimensions) * effort
        fits += count * repeats * len(state.methods)
    if state.view == "map":
        return MAP_SHARE * work / BUDGET  # it keeps no replicates
    return max(work / BUDGET, fits / MAX_FITS)


def affordable_repeats(state: ExperimentState) -> int | None:
    """The most repeats, of the slider's stops, that are within the budget."""
    fewer = (stop for stop in reversed(REPEATS.stops) if stop < state.repeats)
    return next((int(stop) for stop in fewer if share_of_budget(replace(state, repeats=int(stop))) <= 1), None)


def _cells(state: ExperimentState) -> Iterator[tuple[float, int, int]]:
    """Each N and number of features, with how many cells have them."""
    varied = {axis.key: state.sweep.values if state.view == "sweep" else axis.values for axis in state.axes}
    sizes = varied.pop("n", [state.n])
    dimensions = varied.pop("dimensions", [model.thing.dimensions for model in state.models])
    count = math.prod(map(len, varied.values()))
    for n, features in product(sizes, dimensions):
        yield n, int(features), count
