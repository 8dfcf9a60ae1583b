"""Every replicate's risk, and what can be concluded from them."""

from collections.abc import Iterator
from itertools import combinations, product
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from scipy.special import stdtrit

from ..arrays import Array
from ..rules import Status

if TYPE_CHECKING:
    from pandas import DataFrame

COUNTED = (Status.CONSTANT, Status.SEPARABLE, Status.SINGULAR, Status.UNCONVERGED)


class Estimate(NamedTuple):
    """A mean over `count` replicates."""

    mean: float
    stderr: float
    count: int  # type: ignore[assignment]

    @classmethod
    def of(cls, values: Array) -> "Estimate":
        values, count = values.astype(float), len(values)
        stderr = values.std(ddof=1) / count**0.5 if count > 1 else np.nan
        return cls(float(values.mean()) if count else np.nan, float(stderr), count)

    @property
    def margin(self) -> float:
        """Half the width of the 95% confidence interval."""
        return float(self.stderr * stdtrit(self.count - 1, 0.975))


class Results:
    """`risks` has the axes (model, method, n, repeat). While a study runs, all figures cover what is done so far."""

    def __init__(self, models: tuple, methods: tuple, n: tuple[int, ...], repeats: int, seed: int) -> None:
        self.models, self.methods, self.n, self.repeats, self.seed = models, methods, n, repeats, seed
        # Single precision holds a risk to 3e-8, and halves the memory.
        self.risks = np.empty((len(models), len(methods), len(n), repeats), dtype=np.float32)
        self.odd_fits = np.zeros((*self.risks.shape[:3], len(COUNTED)), dtype=int)
        self.done = np.zeros((len(models), len(n)), dtype=int)

    def add(self, model: int, size: int, risks: Array, statuses: Array) -> None:
        start = self.done[model, size]
        self.risks[model, :, size, start : start + risks.shape[1]] = risks
        self.odd_fits[model, :, size] += np.count_nonzero(statuses[:, None] & np.array(COUNTED, np.uint8)[:, None], -1)
        self.done[model, size] += risks.shape[1]

    @property
    def progress(self) -> float:
        return float(self.done.mean() / self.repeats)

    def replicates_of(self, model: Any, method: Any, n: int | None = None) -> Array:
        """One cell's risks, in the order of its samples. `n` is the study's first size by default."""
        i, j, k = self._place(model, method, n)
        return self.risks[i, j, k, : self.done[i, k]]

    def mean_risk(self, model: Any, method: Any, n: int | None = None) -> Estimate:
        return Estimate.of(self.replicates_of(model, method, n))

    def difference(self, model: Any, method: Any, rival: Any, n: int | None = None) -> Estimate:
        """The method's mean risk less the rival's, paired on the same samples."""
        return Estimate.of(self.replicates_of(model, method, n) - self.replicates_of(model, rival, n))

    def lead(self, model: Any, method: Any, n: int | None = None) -> Estimate:
        """The best rival's mean risk less the method's own."""
        leads = [self.difference(model, rival, method, n) for rival in self.methods if rival != method]
        return min(leads, default=Estimate(np.nan, np.nan, 0))

    def winner(self, model: Any, n: int | None = None) -> Any:
        """The method whose lead over every rival is significant at 95%, or None."""
        best = min(self.methods, key=lambda method: self.mean_risk(model, method, n).mean)
        leads = [self.difference(model, rival, best, n) for rival in self.methods if rival != best]
        # A lead below the risks' own accuracy is none, however steady.
        return best if leads and all(lead.mean - lead.margin > 1e-7 for lead in leads) else None

    def count(self, flag: Status, model: Any, method: Any, n: int | None = None) -> int:
        """How many of a cell's fits were constant, separable, singular or unconverged."""
        return int(self.odd_fits[self._place(model, method, n)][COUNTED.index(flag)])

    def summary(self) -> "DataFrame":
        """A row for each model, n and method."""
        rows = []
        for model, n in product(self.models, self.n):
            winner = self.winner(model, n)
            for method in self.methods:
                mean, stderr, count = self.mean_risk(model, method, n)
                counts = {str(flag.name).lower(): self.count(flag, model, method, n) for flag in COUNTED}
                estimate = {"mean_risk": mean, "stderr": stderr, "repeats": count, "winner": method == winner}
                rows.append({"model": model, "method": method, "n": n, **estimate, **counts})
        return _frame(rows)

    def differences(self) -> "DataFrame":
        """A row for each model, n and pair of methods, with the paired 95% interval."""
        rows = []
        for model, n, (method, rival) in product(self.models, self.n, combinations(self.methods, 2)):
            gap = self.difference(model, method, rival, n)
            rows.append((model, n, method, rival, gap.mean, gap.stderr, gap.mean - gap.margin, gap.mean + gap.margin))
        return _frame(rows, ["model", "n", "method", "rival", "difference", "stderr", "low", "high"])

    def replicates(self) -> "DataFrame":
        """A row for each single fit."""
        import pandas as pd

        return pd.concat(self.replicate_blocks(), ignore_index=True)

    def replicate_blocks(self, size: int = 100_000) -> Iterator["DataFrame"]:
        """The rows of `replicates`, a block at a time."""
        for model, n, method in product(self.models, self.n, self.methods):
            risks = self.replicates_of(model, method, n)
            for start in range(0, len(risks), size):
                block = risks[start : start + size]
                repeat = start + np.arange(len(block))
                yield _frame({"model": model, "method": method, "n": n, "repeat": repeat, "risk": block})

    def _place(self, model: Any, method: Any, n: int | None) -> tuple[int, int, int]:
        wanted = ("model", model, self.models), ("method", method, self.methods), ("n", n or self.n[0], self.n)
        for axis, name, names in wanted:
            if name not in names:
                raise ValueError(f"the study has no {axis} {name!r}; it has {', '.join(map(str, names))}")
        return self.models.index(model), self.methods.index(method), self.n.index(n or self.n[0])


def _frame(data: Any, columns: list[str] | None = None) -> "DataFrame":
    import pandas as pd  # a second to import, which the Explorer need not pay

    return pd.DataFrame(data, columns=columns)
