"""One step of gradient descent on the logistic loss."""

import math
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
class GradientStep(LineTask):
    title = _("A step of gradient descent")
    lessons = ("training",)

    rate: float

    @classmethod
    def draw(cls, dice: Dice) -> Self:
        line = Line.draw(dice)
        return cls(line, points_around(dice, line, 4, errors=1), dice.pick((0.2, 0.4, 0.5)))

    def pulls(self) -> list[float]:
        """Minus the loss's derivative at each point's margin."""
        return [1 / (1 + math.exp(margin)) for margin in self.margins()]

    def descent(self) -> tuple[float, ...]:
        """Minus the gradient, by w1, w2 and w0."""
        pairs = zip(self.points, self.pulls(), strict=True)
        terms = [(pull * y * x1, pull * y * x2, pull * y) for (x1, x2, y), pull in pairs]
        return tuple(map(fmean, zip(*terms, strict=True)))

    def stepped(self) -> Line:
        return Line(*(weight + self.rate * step for weight, step in zip(self.line, self.descent(), strict=True)))

    def loss(self, line: Line) -> float:
        return fmean(logistic_loss(line.margin(point)) for point in self.points)

    def is_fair(self) -> bool:
        every_point_matters = all(point.x1 and abs(self.line.margin(point)) <= 3 for point in self.points)
        if not has_both_classes(self.points) or not every_point_matters:
            return False
        return abs(self.solve() - self.line.w1) > 0.05 and self.loss(self.stepped()) < self.loss(self.line) - 0.01

    def solve(self) -> float:
        return self.stepped().w1

    def question(self) -> str:
        return _(
            "Logistic regression minimises the mean of ${loss}$ over the sample, where $M = y\\,f(x)$ and "
            "$f(x) = w_1 x_1 + w_2 x_2 + w_0$. There is no penalty.\n\n{table}\n\n"
            "Start from $f(x) = {score}$, and take one step of gradient descent with the learning rate {rate:g}. "
            "Find the new $w_1$.",
            loss=LOGISTIC_LOSS,
            table=sample_table(self.points),
            score=self.line.formula(),
            rate=self.rate,
        )

    def solution(self) -> str:
        terms = [pull * point.y * point.x1 for point, pull in zip(self.points, self.pulls(), strict=True)]
        rows = ("$M$", self.margins()), (r"$\sigma({-M})$", self.pulls()), (r"$\sigma({-M})\,y\,x_1$", terms)
        step = rf"{self.line.w1} + {self.rate} \cdot {tex.operand(fmean(terms))}"
        return _(
            "The derivative of a point's loss with respect to $w_1$ is $-\\sigma(-M)\\,y\\,x_1$, where "
            "$\\sigma(-M) = 1/(1 + e^M)$.\n\n{table}\n\n"
            "The step goes against the gradient, so it adds the mean of the last row, times the rate.\n\n{step}\n\n"
            "The other weights move likewise, to $f(x) = {score}$, and the mean loss falls from {before:.3f} to "
            "{after:.3f}. The figure shows the new line, and the old one dashed.",
            table=by_point(self.points, *rows),
            step=tex.display(rf"w_1 = {step} \approx {tex.rounded(self.answer, 3)}"),
            score=self.stepped().formula(),
            before=self.loss(self.line),
            after=self.loss(self.stepped()),
        )

    def solution_figure(self) -> Sketch:
        sketch = sample_figure(self.points)
        sketch.line(*self.line, dashed=True)
        sketch.line(*self.stepped())
        return sketch
