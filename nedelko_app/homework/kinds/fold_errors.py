"""Choosing by cross-validation, and reporting from a test set."""

import math
from dataclasses import dataclass
from typing import Self

from nedelko_core.words import _

from .. import tex
from ..dice import Dice
from ..formulas import STANDARD_ERRORS
from ..sketch import Sketch, padded
from ..task import Task

NAMES = "ABC"
FOLDS = 5
FOLD_SIZE = 20


@dataclass(frozen=True)
class FoldErrors(Task):
    title = _("Choose by cross-validation, and report by the test set")
    lessons = ("validation", "choosing")

    fold_errors: tuple[tuple[int, ...], ...]  # a row for each method
    test_errors: tuple[int, ...]
    test_size: int

    @classmethod
    def draw(cls, dice: Dice) -> Self:
        usual = dice.whole(2, 8)  # errors on a fold
        size = dice.pick((225, 400, 625))
        folds = tuple(tuple(usual + dice.whole(-2, 2) for _fold in range(FOLDS)) for _name in NAMES)
        tests = tuple(round(size * (usual / FOLD_SIZE + dice.decimal(-0.03, 0.05, 0.001))) for _name in NAMES)
        return cls(folds, tests, size)

    def totals(self) -> list[int]:
        return [sum(row) for row in self.fold_errors]

    def chosen(self) -> int:
        return self.totals().index(min(self.totals()))

    def test_error(self) -> float:
        return self.test_errors[self.chosen()] / self.test_size

    def stderr(self) -> float:
        return math.sqrt(self.test_error() * (1 - self.test_error()) / self.test_size)

    def is_fair(self) -> bool:
        """Another method looks better on the test set, to tempt the student."""
        one_winner = self.totals().count(min(self.totals())) == 1
        return one_winner and min(self.test_errors) < self.test_errors[self.chosen()] - 1

    def solve(self) -> float:
        return self.test_error() + STANDARD_ERRORS * self.stderr()

    def question(self) -> str:
        columns = zip(*self.fold_errors, strict=True)
        folds = ([_("Fold {number}", number=number), *errors] for number, errors in enumerate(columns, 1))
        return _(
            "Three methods were cross-validated on five folds of 20 points. Then each was fitted to all 100 points, "
            "and its rule was run on a test set of {size}. The table counts the errors.\n\n{table}\n\n"
            "Choose a method so that the test set still gives an unbiased estimate of its rule's risk. Find the upper "
            "end of the 95% interval for that risk, 1.96 standard errors above the estimate. In the standard error, "
            "take the two square roots before you divide.",
            size=self.test_size,
            table=tex.table([_("Method"), *NAMES], *folds, [_("Test set"), *self.test_errors]),
        )

    def solution(self) -> str:
        error, stderr = tex.number(self.test_error()), tex.number(self.stderr())
        share = tex.fraction(self.test_errors[self.chosen()], self.test_size)
        spread = tex.fraction(rf"\sqrt{{{error}\,(1 - {error})}}", rf"\sqrt{{{self.test_size}}}")
        return _(
            "The choice must not depend on the test set. On the folds the methods make {first}, {second} and {third} "
            "errors, so choose {name}. Its test error, standard error and upper end are\n\n{steps}\n\n"
            "Another rule did better on the test set, but choosing it for that would make its figure too low on "
            "average. The figure shows the normal curve behind the interval, whose ends are dashed.",
            **dict(zip(("first", "second", "third"), self.totals(), strict=True)),
            name=NAMES[self.chosen()],
            steps=tex.display(
                rf"{share} \approx {error}",
                rf"{spread} \approx {stderr}",
                rf"{error} + 1.96 \cdot {stderr} \approx {self.answer:.3f}",
            ),
        )

    def solution_figure(self) -> Sketch:
        error, stderr = self.test_error(), self.stderr()
        sketch = Sketch("R", padded([error - 3 * stderr, error + 3 * stderr]), "", (0, 1.1))
        sketch.graph(lambda risk: math.exp(-(((risk - error) / stderr) ** 2) / 2))
        for side in -1, 1:
            sketch.upright(error + side * STANDARD_ERRORS * stderr, dashed=True)
        return sketch
