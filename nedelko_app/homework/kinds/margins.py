"""Margins, and the mean logistic loss."""

from dataclasses import dataclass
from statistics import fmean
from typing import Self

from nedelko_core.words import _

from .. import tex
from ..dice import Dice
from ..formulas import LOGISTIC_LOSS, logistic_loss
from ..plane import Line, LineTask, by_point, has_both_classes, points_around, sample_figure, sample_table
from ..sketch import Sketch


@dataclass(frozen=True)
class Margins(LineTask):
    title = _("Margins and losses")
    lessons = ("losses",)

    @classmethod
    def draw(cls, dice: Dice) -> Self:
        line = Line.draw(dice)
        return cls(line, points_around(dice, line, 5, errors=dice.whole(1, 2)))

    def is_fair(self) -> bool:
        return has_both_classes(self.points) and max(map(abs, self.margins())) <= 4

    def solve(self) -> float:
        return fmean(map(logistic_loss, self.margins()))

    def question(self) -> str:
        return _(
            "A linear rule has the score $f(x) = {score}$. The margin of a point of class $y$ is $M = y\\,f(x)$."
            "\n\n{table}\n\nFind the five margins, and the mean of the logistic loss ${loss}$ over the sample.",
            score=self.line.formula(),
            table=sample_table(self.points),
            loss=LOGISTIC_LOSS,
        )

    def solution(self) -> str:
        losses = [logistic_loss(margin) for margin in self.margins()]
        scores = [self.line.score(point) for point in self.points]
        return _(
            "Put each point into $f$, and multiply by its class.\n\n{table}\n\n{mean}\n\n"
            "A negative margin is an error, and costs more than $\\ln\\,2$. "
            "The figure shows the line $f = 0$, with the errors ringed.",
            table=by_point(self.points, ("$f(x)$", scores), ("$M$", self.margins()), (_("Its loss"), losses)),
            mean=tex.display(rf"{tex.fraction(tex.number(sum(losses)), 5)} \approx {self.answer:.3f}"),
        )

    def solution_figure(self) -> Sketch:
        sketch = sample_figure(self.points)
        sketch.line(*self.line)
        for point in self.points:
            if self.line.margin(point) < 0:
                sketch.ring(point.x)
        return sketch
