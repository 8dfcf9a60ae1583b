"""Every replicate's score, and what can be concluded from them."""

import math
from collections.abc import Iterator, Mapping
from itertools import combinations, product
from typing import TYPE_CHECKING, Any

import numpy as np

from ..arrays import Array
from ..rules import Status
from .estimate import Agreement, Estimate
from .folds import fold_count
from .replicates import replicate_work
from .scores import ON_LATTICE, accuracy
from .work_units import Outcome

if TYPE_CHECKING:
    from pandas import DataFrame
    from plotly.graph_objects import Figure

    from .runner import Study

COUNTED = (Status.CONSTANT, Status.SEPARABLE, Status.SINGULAR, Status.UNCONVERGED, Status.FAILED)
ESTIMATES = ("training", "cv")  # what a study with folds keeps beside each true score


class Results:
    """A study's scores. It prints as a table. While the study runs, all figures cover what is done so far.

    Wherever a name says "risk", it is the study's score, which is the risk unless another was asked for.

    Attributes
    ----------
    study : Study
        What was run.
    risks : ndarray of shape (models, methods, sizes, repeats)
        Every fit's score. At N = ∞ the one fit's score is repeated. A cell that cannot be run has NaN.

    Examples
    --------
    >>> import math
    >>> import nedelko_core as nk
    >>> methods = {"fisher": nk.Fisher(), "svm": nk.SVM(0.2)}
    >>> results = nk.study({"normals": nk.paper_model(1)}, methods, n=[30, math.inf], repeats=1000)
    >>> round(results.lead("normals", "fisher", math.inf).mean, 4)
    0.0016
    >>> results.summary()[["method", "n", "winner"]]
       method     n  winner
    0  fisher  30.0    True
    1     svm  30.0   False
    2  fisher   inf    True
    3     svm   inf   False
    """

    def __init__(self, study: "Study") -> None:
        self.study = study
        self.models = tuple(study.models)
        self.methods = tuple(study.methods)
        self.n = study.n
        self.repeats = study.repeats
        self.seed = study.seed
        cells = len(self.models), len(self.methods), len(self.n)
        self.risks = np.empty((*cells, self.repeats), dtype=np.float32)
        self.odd_fits = np.zeros((*cells, len(COUNTED)), dtype=int)
        self.done = np.zeros((len(self.models), len(self.n)), dtype=int)
        self._estimates = np.full((len(ESTIMATES) if study.folds else 0, *self.risks.shape), np.nan, dtype=np.float32)
        self._on_lattice = np.zeros(cells, dtype=bool)
        self._planned = np.array([[study.repeats_of(model, n) for n in self.n] for model in self.models])
        self._work = np.array(
            [
                [replicate_work(n, model.dimensions) * (1 + fold_count(study.folds, n)) for n in self.n]
                for model in study.models.values()
            ]
        )
        for row, size in np.argwhere(self._planned == 0):
            self.risks[row, :, size] = np.nan

    def add(self, model: int, size: int, outcome: Outcome) -> None:
        """Record the next replicates of one model and size, which are given by their places."""
        scores, flags, estimates = outcome
        start = self.done[model, size]
        count = scores.shape[1]
        stop = self.repeats if self.n[size] == math.inf else start + count
        self.risks[model, :, size, start:stop] = scores
        if estimates is not None:
            self._estimates[:, model, :, size, start:stop] = estimates
        for place, flag in enumerate(COUNTED):
            self.odd_fits[model, :, size, place] += np.count_nonzero(flags & int(flag), axis=-1)
        self._on_lattice[model, :, size] |= (flags & ON_LATTICE).any(-1)
        self.done[model, size] += count

    def joined(self, other: "Results") -> "Results":
        """These results and those of the same study at other sizes, as one."""
        whole = Results(self.study.with_sizes([*self.n, *other.n]))
        for name, sizes_axis in ("risks", 2), ("odd_fits", 2), ("done", 1), ("_estimates", 3), ("_on_lattice", 2):
            np.concatenate([getattr(self, name), getattr(other, name)], sizes_axis, out=getattr(whole, name))
        return whole

    @property
    def progress(self) -> float:
        """The share of the work that is done. A larger sample is more work."""
        return float((self.done * self._work).sum() / (self._planned * self._work).sum())

    @property
    def fits_done(self) -> int:
        """Less those at N = ∞ that do not exist."""
        return int((self.done[:, None] * ~np.isnan(self.risks[..., 0])).sum())

    @property
    def complete_picture(self) -> bool:
        """Whether every cell that can have an estimate has one."""
        return bool(self.done[self._planned > 0].all())

    @property
    def has_infinite_mean(self) -> bool:
        return any(self.mean_risk(*cell).mean == math.inf for cell in product(self.models, self.methods, self.n))

    @property
    def failures(self) -> str:
        """Which methods' fits raised an error, in words; empty if none did."""
        counts = self.odd_fits[..., COUNTED.index(Status.FAILED)].sum((0, 2))
        return failures_text(dict(zip(self.methods, counts.tolist(), strict=True)), int(self.done.sum()))

    def replicates_of(self, model: Any, method: Any, n: float | None = None) -> Array:
        """One cell's scores, in the order of its samples. `n` is the study's first size by default."""
        row, column, size = self._place(model, method, n)
        return self.risks[row, column, size, : self.done[row, size]]

    def estimates_of(self, model: Any, method: Any, n: float | None = None, by: str = "cv") -> Array:
        """What each of a cell's samples says of its own rule's score: `by` "cv", or by "training" error."""
        if not self.study.folds:
            raise ValueError("the study has no estimates: give it folds")
        row, column, size = self._place(model, method, n)
        return self._estimates[_index("estimate", by, ESTIMATES), row, column, size, : self.done[row, size]]

    def agreement(self, model: Any, method: Any, n: float | None = None, by: str = "cv") -> Agreement:
        """The `mean` of those estimates, and their `bias`, `spread` and `correlation` against the true scores."""
        return Agreement.of(self.estimates_of(model, method, n, by), self.replicates_of(model, method, n))

    def mean_risk(self, model: Any, method: Any, n: float | None = None) -> Estimate:
        return Estimate.of(self.replicates_of(model, method, n), exact=self._size(n) == math.inf)

    def difference(self, model: Any, method: Any, rival: Any, n: float | None = None) -> Estimate:
        """The method's mean score less the rival's, paired on the same samples."""
        own = self.replicates_of(model, method, n)
        rivals = self.replicates_of(model, rival, n)
        return Estimate.of_difference(own, rivals, exact=self._size(n) == math.inf)

    def lead(self, model: Any, method: Any, n: float | None = None) -> Estimate:
        """By how much the method is better than its best rival; negative if it is worse."""
        return min(self._leads(model, method, n).values(), default=Estimate(math.nan, math.nan, 0))

    def winner(self, model: Any, n: float | None = None) -> Any:
        """The method whose lead over every rival holds at 95%, beyond the scores' own accuracy; or None."""
        sign = self.study.scoring.sign
        fitted = self._fitted(model, n)
        if not fitted:
            return None
        best = min(fitted, key=lambda method: sign * self.mean_risk(model, method, n).mean)
        leads = self._leads(model, best, n)
        for rival, lead in leads.items():
            least = max(self._accuracy(model, best, n), self._accuracy(model, rival, n))
            if not lead.mean - lead.margin > least:
                return None
        return best if leads else None

    def accuracies(self, model: Any, n: float | None = None) -> list[float]:
        """How far each method's mean may be off, however many samples it has."""
        return [self._accuracy(model, method, n) for method in self.methods]

    def count(self, flag: Status, model: Any, method: Any, n: float | None = None) -> int:
        """How many of a cell's fits were constant, separable, singular, unconverged or failed."""
        return int(self.odd_fits[self._place(model, method, n)][COUNTED.index(flag)])

    def summary(self) -> "DataFrame":
        """A row for each model, n and method."""
        rows = []
        for model, n in product(self.models, self.n):
            winner = self.winner(model, n)
            for method in self.methods:
                estimate = self.mean_risk(model, method, n)
                row = {
                    "model": model,
                    "method": method,
                    "n": n,
                    f"mean_{self.study.scoring.column}": estimate.mean,
                    "stderr": estimate.stderr,
                    "repeats": estimate.count,
                    "winner": method == winner,
                }
                row |= {str(flag.name).lower(): self.count(flag, model, method, n) for flag in COUNTED}
                for by, column in self._estimate_columns.items():
                    mean, bias, spread, correlation = self.agreement(model, method, n, by)
                    row |= {f"mean_{column}": mean, f"{by}_bias": bias.mean}
                    row |= {f"{by}_spread": spread, f"{by}_correlation": correlation}
                rows.append(row)
        return data_frame(rows)

    def differences(self) -> "DataFrame":
        """A row for each model, n and pair of methods, with the paired 95% interval."""
        rows = []
        for model, n, (method, rival) in product(self.models, self.n, combinations(self.methods, 2)):
            gap = self.difference(model, method, rival, n)
            rows.append((model, n, method, rival, gap.mean, gap.stderr, gap.mean - gap.margin, gap.mean + gap.margin))
        return data_frame(rows, ["model", "n", "method", "rival", "difference", "stderr", "low", "high"])

    def replicates(self) -> "DataFrame":
        """A row for each single fit."""
        import pandas as pd

        return pd.concat(self.replicate_blocks(), ignore_index=True)

    def replicate_blocks(self, size: int = 100_000) -> Iterator["DataFrame"]:
        """The rows of `replicates`, a block at a time."""
        for model, n, method in product(self.models, self.n, self.methods):
            scores = self.replicates_of(model, method, n)
            columns = {"repeat": np.arange(len(scores)), self.study.scoring.column: scores}
            columns |= {name: self.estimates_of(model, method, n, by) for by, name in self._estimate_columns.items()}
            for start in range(0, len(scores), size):
                block = {name: values[start : start + size] for name, values in columns.items()}
                yield data_frame({"model": model, "method": method, "n": n} | block)

    def to_latex(self, language: str = "en") -> str:
        """The table of means as a LaTeX `tabular`, under comments that say what was run."""
        from .printouts import latex

        return latex(self, language=language)

    def plot(self) -> "Figure":
        """A Plotly figure of the means with their 95% intervals: for each model and N."""
        from .plots.means import overview

        return overview(self).figure()

    def __repr__(self) -> str:
        from .printouts import plain_text

        return plain_text(self)

    def _repr_html_(self) -> str:
        from .printouts import html

        return html(self)

    @property
    def _estimate_columns(self) -> dict[str, str]:
        return {by: f"{by}_{self.study.scoring.score}" for by in ESTIMATES if self.study.folds}

    def _fitted(self, model: Any, n: float | None) -> list[Any]:
        """The methods that have a score in this cell."""
        return [method for method in self.methods if not np.isnan(self.replicates_of(model, method, n)[:1]).all()]

    def _leads(self, model: Any, method: Any, n: float | None) -> dict[Any, Estimate]:
        gaps = {rival: self.difference(model, rival, method, n) for rival in self._fitted(model, n) if rival != method}
        return {rival: gap._replace(mean=self.study.scoring.sign * gap.mean) for rival, gap in gaps.items()}

    def _accuracy(self, model: Any, method: Any, n: float | None) -> float:
        on_lattice = self._on_lattice[self._place(model, method, n)]
        return accuracy(self._size(n), self.study.models[model].dimensions, on_lattice)

    def _size(self, n: float | None) -> float:
        return self.n[0] if n is None else n

    def _place(self, model: Any, method: Any, n: float | None) -> tuple[int, int, int]:
        return (
            _index("model", model, self.models),
            _index("method", method, self.methods),
            _index("n", self._size(n), self.n),
        )


def failures_text(counts: Mapping[Any, int], fits: int) -> str:
    """From each method's failed fits, and how many fits each method made."""
    failed = [f"{count:,} of the {fits:,} fits of {name}" for name, count in counts.items() if count]
    if not failed:
        return ""
    return f"An error ended {' and '.join(failed)}. Each is scored as the constant rule for its sample's larger class."


def data_frame(data: Any, columns: list[str] | None = None) -> "DataFrame":
    import pandas as pd  # a second to import, which the Explorer need not pay

    return pd.DataFrame(data, columns=columns)


def _index(kind: str, name: Any, names: tuple) -> int:
    if name not in names:
        raise ValueError(f"the study has no {kind} {name!r}; it has {', '.join(map(str, names))}")
    return names.index(name)
