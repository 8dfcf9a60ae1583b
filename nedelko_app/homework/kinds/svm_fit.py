"""In code: fit an SVM to a file."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from nedelko_core.arrays import Array
from nedelko_core.lazy import cached_property
from nedelko_core.methods import SVM
from nedelko_core.rules import LinearRule
from nedelko_core.words import _

from .. import tex
from ..dice import Dice
from ..formulas import SVM_CRITERION
from ..sketch import Sketch, padded
from ..task import Task
from ..task_data import COLUMNS, ROWS, Rows, csv_text, draw_rows, features_and_labels

PROGRAM = """```python
import numpy as np
from sklearn.svm import SVC
table = np.loadtxt(path, delimiter=",", skiprows=1)
X, y = table[:, :4], table[:, 4]
kappa = {kappa}
svm = SVC(kernel="linear", C=1 / (kappa * len(y)))
M = y * svm.fit(X, y).decision_function(X)
penalty = kappa / 2 * np.sum(svm.coef_**2)
print(penalty + np.maximum(0, 1 - M).mean())
```"""


@dataclass(frozen=True)
class SvmFit(Task):
    title = _("Fit an SVM")
    lessons = ("choosing",)
    way = "code"

    rows: Rows
    kappa: float

    @classmethod
    def draw(cls, dice: Dice) -> Self:
        return cls(draw_rows(dice), dice.pick((0.05, 0.1, 0.2, 0.5)))

    @cached_property
    def rule(self) -> LinearRule:
        return SVM(self.kappa).fit(*features_and_labels(self.rows))

    def margins(self) -> Array:
        return self.rule.margins(*features_and_labels(self.rows))

    def mean_loss(self) -> float:
        return float(np.maximum(0, 1 - self.margins()).mean())

    def is_fair(self) -> bool:
        return 0.15 < self.answer < 0.9  # the classes neither lie far apart nor coincide

    def solve(self) -> float:
        return self.kappa / 2 * float(self.rule.norm) ** 2 + self.mean_loss()

    def data(self) -> str:
        return csv_text(COLUMNS, self.rows)

    def question(self) -> str:
        return _(
            "The file has $N = {rows}$ points, with the features x1 to x4 and the class y. SVM chooses "
            "$f(x) = w \\cdot x + w_0$ to minimise this criterion, where $M = y\\,f(x)$.\n\n{criterion}\n\n"
            "Fit it with $\\kappa = {kappa:g}$, to the features as they stand. Find the least value of the criterion.",
            rows=ROWS,
            criterion=tex.display(SVM_CRITERION),
            kappa=self.kappa,
        )

    def solution(self) -> str:
        return _(
            "Divided by $\\kappa$, the criterion is the one that scikit-learn minimises, with $C = 1/(\\kappa N)$. "
            "Here `path` is the name of the file.\n\n{program}\n\n"
            "The fit has $w = {w}$. The penalty is {penalty:.4f} and the mean loss is {loss:.4f}, so the criterion is "
            "about {answer:.3f}. The figure shows the score of each row of the file, and the band between $f = -1$ "
            "and $f = 1$.",
            program=PROGRAM.format(kappa=self.kappa),
            w=tex.vector(self.rule.w, 3),
            penalty=self.solve() - self.mean_loss(),
            loss=self.mean_loss(),
            answer=self.answer,
        )

    def solution_figure(self) -> Sketch:
        X, y = features_and_labels(self.rows)
        scores = self.rule.decision(X).tolist()
        sketch = Sketch("f", padded([-1, *scores, 1]), "i", padded([1, ROWS]))
        sketch.band(1, 0, 0)
        for row, score in enumerate(scores):
            sketch.point((score, row + 1), int(y[row]))
        return sketch
