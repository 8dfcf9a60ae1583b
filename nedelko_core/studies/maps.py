"""The map of winners: which method is best in each cell of a grid over any two settings."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import numpy as np

from ..distributions import Distribution
from ..pacing import checkpoint
from ..parameters import SEED
from ..words import _
from .checks import check_size
from .contest import Contest, is_of_model
from .replicates import full_chunk
from .runner import REPEATS, SIZE_OR_INFINITY, Study, run_to_end
from .schedule import pieces
from .scores import Score
from .verdict import FIRST_LOOK, looks
from .winners import Cell, Winners
from .work_units import WorkUnit
from .workers import workers

MOST_REPEATS = replace(REPEATS, low=FIRST_LOOK)
MAX_CELLS = 10_000
GLIMPSE = 16  # samples for the first picture, which shows who leads but names no winner


@dataclass(frozen=True, init=False)
class WinnerMap:
    """What to run: the arguments of `winner_map`, as an object that can be saved, compared and streamed.

    Examples
    --------
    >>> import nedelko_core as nk
    >>> methods = {"fisher": nk.Fisher(), "svm": nk.SVM()}
    >>> plan = nk.WinnerMap(nk.paper_model(2), methods, {"n": [10, 30], "svm.kappa": [0, 1]})
    >>> plan.study_at(30, 1).methods["svm"].kappa
    1.0
    """

    contest: Contest
    axes: dict[str, tuple]
    repeats: int
    seed: int
    scoring: Score

    def __init__(
        self,
        model: Distribution,
        methods: Mapping[str, Any],
        axes: Mapping[str, Sequence[Any]],
        n: float = 30,
        repeats: int = 5000,
        seed: int = 0,
        *,
        score: str = "error",
        cost: float = 1.0,
    ) -> None:
        if not isinstance(model, Distribution):
            raise ValueError(f"model must be a distribution, not {model!r}")
        if not isinstance(methods, Mapping) or len(methods) < 2:
            raise ValueError("methods must be a mapping of names to methods, with at least two entries")
        contest = Contest(model, dict(methods), SIZE_OR_INFINITY.check("n", n))
        object.__setattr__(self, "contest", contest)
        object.__setattr__(self, "axes", _checked_axes(axes, contest))
        object.__setattr__(self, "repeats", MOST_REPEATS.check("repeats", repeats))
        object.__setattr__(self, "seed", SEED.check("seed", seed))
        object.__setattr__(self, "scoring", Score(score, cost))
        check_size(len(self.places) * len(methods) * self.repeats)
        for place in self.places:
            self.study_at(*place)  # refuses a bad cell before the long part
            checkpoint()

    @property
    def places(self) -> list[tuple[Any, Any]]:
        """Each cell's values on the two axes."""
        across, up = self.axes.values()
        return list(product(across, up))

    @property
    def gaps(self) -> list[str]:
        """Why any method has no mean in a cell, in words."""
        sizes = self.axes.get("n", [self.contest.n])
        studies = (self.study_at(*place) for place in self.places) if math.inf in sizes else ()
        return list(dict.fromkeys(gap for study in studies for gap in study.gaps))

    def contest_at(self, x: Any, y: Any) -> Contest:
        return self.contest.at(dict(zip(self.axes, (x, y), strict=True)))

    def study_at(self, x: Any, y: Any) -> Study:
        """One cell as an ordinary study, whose first samples are those that the map uses."""
        contest = self.contest_at(x, y)
        settings = self.scoring.settings()
        return Study({"model": contest.model}, contest.methods, contest.n, self.repeats, self.seed, **settings)

    def run(
        self, n_jobs: int = 1, scheduler: str | None = None, progress: Callable[[Winners], Any] | None = None
    ) -> Winners:
        """Run on `n_jobs` cores (−1 for all), or on the Dask cluster whose scheduler has this address."""
        return run_to_end(self.stream(n_jobs, scheduler), progress)

    def stream(self, n_jobs: int = 1, scheduler: str | None = None) -> Iterator[Winners]:
        """The same `Winners` again and again, a little surer each time. Stop iterating to cancel."""
        winners = Winners(self)
        with workers(n_jobs, scheduler) as run:
            start = 0
            for stop in GLIMPSE, *looks(self.repeats):
                units = list(self._shared_units(winners, range(start, stop)))
                outcomes = run(unit for _cells, unit in units)
                for outcome, (cells, _unit) in zip(outcomes, units, strict=True):
                    for cell, own_scores, own_flags in zip(cells, outcome.scores, outcome.flags, strict=True):
                        cell.add(own_scores, own_flags)
                        if cell.repeats == stop or cell.contest.n == math.inf:
                            cell.judge(self)
                    yield winners
                start = stop

    def _shared_units(self, winners: Winners, replicates: range) -> Iterator[tuple[list[Cell], WorkUnit]]:
        """Units that give these replicates to every unsettled cell. Cells that differ only in the model share them."""
        groups = defaultdict(list)
        for place, cell in winners.cells.items():
            if not cell.settled:
                others = tuple(value for axis, value in zip(self.axes, place, strict=True) if not is_of_model(axis))
                groups[others, cell.contest.model.dimensions].append(cell)
        for (_others, dimensions), cells in groups.items():
            n = cells[0].contest.n
            methods = list(cells[0].contest.methods.values())
            full = full_chunk(n, dimensions)
            for piece in pieces(range(1) if n == math.inf else replicates, full):
                for sharing in pieces(cells, full // len(piece)):
                    models = [cell.contest.model for cell in sharing]
                    yield sharing, WorkUnit(models, methods, n, self.seed, piece, self.scoring)


def winner_map(
    model: Distribution,
    methods: Mapping[str, Any],
    axes: Mapping[str, Sequence[Any]],
    n: float = 30,
    repeats: int = 5000,
    seed: int = 0,
    n_jobs: int = 1,
    scheduler: str | None = None,
    *,
    score: str = "error",
    cost: float = 1.0,
) -> Winners:
    """Find which method has the best mean score in each cell of a grid, by how much, and where none can be named.

    A cell is judged after 100, 200, 400, … samples, and gets more only while its contest is open. The chance that
    it names a wrong winner, at any of those looks, is at most 5%.

    Parameters
    ----------
    model : Distribution
    methods : mapping
        Two or more methods or scikit-learn classifiers, by name.
    axes : mapping
        Two keys, each with its values: first across, then up. A key is "n", a parameter of the model such as
        "noise_weight" or "dimensions", or a method's name and parameter, such as "svm.kappa".
    n : int
        The sample size, unless it is an axis.
    repeats : int
        The most samples that a cell can get; at least 100.
    seed, n_jobs, scheduler, score, cost
        As in `study`.

    Returns
    -------
    Winners

    Examples
    --------
    >>> import nedelko_core as nk
    >>> methods = {"fisher": nk.Fisher(), "svm": nk.SVM()}
    >>> winners = nk.winner_map(nk.paper_model(2), methods, {"n": [30, 100], "noise_weight": [0, 0.1]})
    >>> winners[30, 0].winner, winners[100, 0.1].winner
    ('fisher', 'svm')
    """
    return WinnerMap(model, methods, axes, n, repeats, seed, score=score, cost=cost).run(n_jobs, scheduler)


def _checked_axes(axes: Mapping[str, Sequence[Any]], contest: Contest) -> dict[str, tuple]:
    if not isinstance(axes, Mapping) or len(axes) != 2:
        raise ValueError(_("a map needs two different axes, each with its values"))
    declarations = contest.axes()
    checked = {}
    for key, values in axes.items():
        if key not in declarations:
            raise ValueError(f"a map has no axis {key!r}; the axes are {', '.join(declarations)}")
        if isinstance(values, str | Mapping) or not np.iterable(values):
            raise ValueError(f"{key} must be a list of values, not {values!r}")
        checked[key] = tuple(declarations[key].check(key, value) for value in values)
        if not checked[key] or len(set(checked[key])) < len(checked[key]):
            raise ValueError(f"{key} must have one value, or several different ones")
    if (cells := math.prod(map(len, checked.values()))) > MAX_CELLS:
        raise ValueError(f"a map has up to {MAX_CELLS:,} cells, not {cells:,}")
    return checked
