"""A map's results: each cell's contest, and its verdict."""

import math
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from ..arrays import Array
from ..rules import Status
from .contest import Contest
from .replicates import replicate_work
from .results import data_frame, failures_text
from .scores import ON_LATTICE, accuracy
from .verdict import Verdict, verdict_on

if TYPE_CHECKING:
    from pandas import DataFrame
    from plotly.graph_objects import Figure

    from .maps import WinnerMap


@dataclass
class Cell:
    """One contest of a map. Until it has had its first samples, `verdict` is None."""

    contest: Contest
    repeats: int = 0
    verdict: Verdict | None = None
    means: dict[str, float] = field(default_factory=dict)
    _scores: list[Array] = field(default_factory=list, repr=False)

    def __post_init__(self) -> None:
        self.failed = np.zeros(len(self.contest.methods), dtype=int)  # each method's fits that raised an error
        self._on_lattice = np.zeros(len(self.contest.methods), dtype=bool)

    @property
    def settled(self) -> bool:
        return self.verdict is not None and self.verdict.settled

    @property
    def leader(self) -> Any:
        """The method with the best mean so far."""
        return list(self.contest.methods)[self.verdict.leader] if self.verdict else None

    @property
    def winner(self) -> Any:
        """The leader, if its lead is beyond doubt; otherwise None."""
        return self.leader if self.verdict and self.verdict.wins else None

    def add(self, scores: Array, flags: Array) -> None:
        self._scores.append(scores)
        self.repeats += scores.shape[1]
        self.failed += np.count_nonzero(flags & int(Status.FAILED), axis=-1)
        self._on_lattice |= (flags & ON_LATTICE).any(-1)

    def judge(self, plan: "WinnerMap") -> None:
        scores = np.concatenate(self._scores, axis=1)
        self.means = dict(zip(self.contest.methods, scores.mean(-1, dtype=float).tolist(), strict=True))
        n = self.contest.n
        accuracies = [accuracy(n, self.contest.model.dimensions, curved) for curved in self._on_lattice]
        self.verdict = verdict_on(plan.scoring.sign * scores, plan.repeats, accuracies, exact=n == math.inf)
        if self.settled:
            self._scores.clear()


class Winners:
    """A map's verdicts. It prints as a grid, and `winners[x, y]` is one cell.

    Attributes
    ----------
    plan : WinnerMap
        What was run.
    cells : dict
        By their values on the two axes. Each has `winner` (or None), `leader`, `means`, `repeats`, and a `verdict`
        with the leader's `lead` and its interval from `low` to `high`.

    Examples
    --------
    >>> import nedelko_core as nk
    >>> twins = {"one": nk.Fisher(), "other": nk.Fisher()}
    >>> winners = nk.winner_map(nk.paper_model(1), twins, {"n": [30], "other.ridge": [0, 100]}, repeats=400)
    >>> winners.summary()[["other.ridge", "winner", "repeats"]].fillna("none")
       other.ridge winner  repeats
    0          0.0   none      400
    1        100.0    one      100
    """

    def __init__(self, plan: "WinnerMap") -> None:
        self.plan = plan
        self.cells = {place: Cell(plan.contest_at(*place)) for place in plan.places}

    def __getitem__(self, place: tuple[Any, Any]) -> Cell:
        if place not in self.cells:
            raise ValueError(f"the map has no cell at {place!r}; its axes are {self.plan.axes}")
        return self.cells[place]

    @property
    def complete_picture(self) -> bool:
        """Whether every cell has a leader."""
        return all(cell.verdict for cell in self.cells.values())

    @property
    def has_infinite_mean(self) -> bool:
        return any(math.inf in cell.means.values() for cell in self.cells.values())

    @property
    def progress(self) -> float:
        """The share of the greatest possible work that is done, or no longer needed."""
        done = 0
        total = 0
        for cell in self.cells.values():
            work = replicate_work(cell.contest.n, cell.contest.model.dimensions)
            most = 1 if cell.contest.n == math.inf else self.plan.repeats
            done += work * (most if cell.settled else cell.repeats)
            total += work * most
        return done / total

    @property
    def failures(self) -> str:
        """Which methods' fits raised an error, in words; empty if none did."""
        counts = np.sum([cell.failed for cell in self.cells.values()], axis=0)
        fits = sum(cell.repeats for cell in self.cells.values())
        return failures_text(dict(zip(self.plan.contest.methods, counts.tolist(), strict=True)), fits)

    def summary(self) -> "DataFrame":
        """A row for each cell: its winner, the leader's lead with its interval, and each method's mean."""
        rows = []
        for place, cell in self.cells.items():
            if cell.verdict:
                row = dict(zip(self.plan.axes, place, strict=True))
                row |= {"winner": cell.winner, "leader": cell.leader}
                row |= {"lead": cell.verdict.lead, "low": cell.verdict.low, "high": cell.verdict.high}
                row |= {"repeats": cell.repeats, "failed": int(cell.failed.sum())}
                row |= {f"mean_{self.plan.scoring.column}_{name}": mean for name, mean in cell.means.items()}
                rows.append(row)
        return data_frame(rows)

    def plot(self) -> "Figure":
        """The map as a Plotly figure: each winner's colour, the stronger the larger its lead."""
        from .plots.winners import winners_plot, with_hover

        return with_hover(winners_plot(self))

    def __repr__(self) -> str:
        from .printouts import plain_text

        return plain_text(self)

    def _repr_html_(self) -> str:
        from .printouts import html

        return html(self)
