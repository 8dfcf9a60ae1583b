"""The κ above which SVM's criterion prefers a constant rule to a given line."""

from dataclasses import dataclass
from statistics import fmean
from typing import Self

from nedelko_core.words import _

from .. import tex
from ..dice import Dice
from ..formulas import SVM_CRITERION, hinge
from ..plane import Line, LineTask, by_point, has_both_classes, points_around, sample_table
from ..sketch import Sketch

CONSTANT_COST = 0.8  # two points of five, at a loss of 2 each


@dataclass(frozen=True)
class GivingUp(LineTask):
    title = _("A line against a constant rule")
    lessons = ("giving_up",)
    decimals = 2

    @classmethod
    def draw(cls, dice: Dice) -> Self:
        line = Line.draw(dice)
        return cls(line, points_around(dice, line, 5, errors=1))

    def losses(self) -> list[float]:
        return [hinge(margin) for margin in self.margins()]

    def is_fair(self) -> bool:
        return has_both_classes(self.points) and 1 <= self.losses().count(0) <= 3 and 0.1 < self.answer < 6

    def solve(self) -> float:
        return 2 * (CONSTANT_COST - fmean(self.losses())) / self.line.norm**2

    def question(self) -> str:
        return _(
            "SVM scores a rule $f(x) = w \\cdot x + w_0$ by this criterion, where $M = y\\,f(x)$ is a point's margin."
            "\n\n{criterion}\n\n{table}\n\n"
            "Above which $\\kappa$ does the best constant rule, with $w = 0$ and any $w_0$, have a lower criterion on "
            "this sample than the line $f(x) = {score}$?",
            criterion=tex.display(SVM_CRITERION),
            table=sample_table(self.points),
            score=self.line.formula(),
        )

    def solution(self) -> str:
        loss, square = tex.number(fmean(self.losses())), tex.number(self.line.norm**2)
        return _(
            "A constant rule pays no penalty. Its best $w_0$ is ${larger}$, the label of the larger class: those three "
            "points then cost nothing, and the other two cost 2 each. So its criterion is $4/5 = 0.8$. "
            "Now for the line.\n\n{table}\n\n"
            "Its mean loss is {loss}, and $\\|w\\|^2 = {square}$. The two criteria are equal at\n\n{kappa}\n\n"
            "The figure shows the line's criterion against $\\kappa$, and the constant rule's dashed.",
            larger=f"{sum(point.y for point in self.points):+}",
            table=by_point(self.points, ("$M$", self.margins()), (_("Its loss"), self.losses())),
            loss=loss,
            square=square,
            kappa=tex.display(rf"\kappa = {tex.fraction(f'2(0.8 - {loss})', square)} \approx {self.answer:.2f}"),
        )

    def solution_figure(self) -> Sketch:
        loss = fmean(self.losses())
        sketch = Sketch("κ", (0, 2 * self.answer), "", (0, 1.4))
        sketch.graph(lambda kappa: kappa * self.line.norm**2 / 2 + loss)
        sketch.line(0, 1, -CONSTANT_COST, dashed=True)
        sketch.ring((self.answer, CONSTANT_COST))
        return sketch
