"""SVM's primal and dual objectives at given multipliers."""

from dataclasses import dataclass
from typing import Self

from nedelko_core.words import _

from .. import tex
from ..dice import Dice
from ..formulas import hinge
from ..plane import Line, Point, by_point, has_both_classes, points_around, sample_figure, sample_table
from ..sketch import Sketch
from ..task import Task

DUAL = r"W = \sum_i \alpha_i - \frac12 \|w\|^2"
PRIMAL = r"P = \frac12 \|w\|^2 + C \sum_i \xi_i"


@dataclass(frozen=True)
class DualityGap(Task):
    title = _("The duality gap")
    lessons = ("dual",)
    decimals = 2

    points: tuple[Point, ...]
    known: tuple[float, ...]  # the multipliers of all the points but the last
    c: float
    w0: float

    @classmethod
    def draw(cls, dice: Dice) -> Self:
        points = points_around(dice, Line.draw(dice), 4, errors=1)
        known = tuple(dice.decimal(0.1, 0.5) for _point in points[1:])
        return cls(points, known, dice.pick((0.5, 1, 2)), dice.decimal(-1, 1))

    def multipliers(self) -> list[float]:
        *others, last = self.points
        balance = sum(alpha * point.y for alpha, point in zip(self.known, others, strict=True))
        return [*self.known, round(-last.y * balance, 10)]

    def line(self) -> Line:
        pairs = list(zip(self.multipliers(), self.points, strict=True))
        w1, w2 = (round(sum(alpha * point.y * point.x[axis] for alpha, point in pairs), 10) for axis in (0, 1))
        return Line(w1, w2, self.w0)

    def slacks(self) -> list[float]:
        return [hinge(self.line().margin(point)) for point in self.points]

    def primal(self) -> float:
        return self.line().norm ** 2 / 2 + self.c * sum(self.slacks())

    def dual(self) -> float:
        return sum(self.multipliers()) - self.line().norm ** 2 / 2

    def is_fair(self) -> bool:
        feasible = has_both_classes(self.points) and 0 < self.multipliers()[-1] <= self.c
        return feasible and self.line().norm > 0.3 and self.dual() > 0 and 0 < sum(map(bool, self.slacks())) < 4

    def solve(self) -> float:
        return self.primal() - self.dual()

    def question(self) -> str:
        return _(
            "A solver is fitting SVM with $C = {c:g}$ to this sample, and has reached these multipliers.\n\n{table}\n\n"
            "Find the missing multiplier from the dual's constraint, and then $w$. With $w_0 = {w0}$ and the least "
            "slacks that are allowed, find the duality gap $P - W$, where\n\n{objectives}",
            c=self.c,
            table=sample_table(self.points, (r"$\alpha$", [*self.known, "?"])),
            w0=tex.signed(self.w0),
            objectives=tex.display(PRIMAL, DUAL),
        )

    def solution(self) -> str:
        line = self.line()
        values = f"P = {tex.number(self.primal())}", f"W = {tex.number(self.dual())}"
        return _(
            "The constraint $\\sum_i \\alpha_i y_i = 0$ gives the last multiplier, {alpha:g}. "
            "Then $w = \\sum_i \\alpha_i y_i x_i = {w}$, and each slack is $\\xi = \\max(0,\\ 1 - M)$.\n\n{table}\n\n"
            "{values}\n\nThe optimum lies between $W$ and $P$. The figure shows this line, with its band dashed.",
            alpha=self.multipliers()[-1],
            w=tex.vector(line.w),
            table=by_point(self.points, ("$M$", map(line.margin, self.points)), (r"$\xi$", self.slacks())),
            values=tex.display(*values, rf"P - W \approx {self.answer:.2f}"),
        )

    def question_figure(self) -> Sketch:
        return sample_figure(self.points)

    def solution_figure(self) -> Sketch:
        sketch = sample_figure(self.points)
        sketch.band(*self.line())
        return sketch
