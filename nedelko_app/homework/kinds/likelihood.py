"""The probabilities that the hinge loss implies."""

import math
from dataclasses import dataclass
from typing import Self

from nedelko_core.words import _

from .. import tex
from ..dice import Dice
from ..formulas import hinge
from ..plane import Line, LineTask, by_point, has_both_classes, points_around, sample_table
from ..sketch import Sketch, padded


def chance(margin: float) -> float:
    """P(y | x), for a point with this margin."""
    return 1 / (1 + math.exp(hinge(margin) - hinge(-margin)))


@dataclass(frozen=True)
class Likelihood(LineTask):
    title = _("A loss as a likelihood")
    lessons = ("likelihood",)
    decimals = 2

    @classmethod
    def draw(cls, dice: Dice) -> Self:
        line = Line.draw(dice)
        return cls(line, points_around(dice, line, 4, errors=1))

    def is_fair(self) -> bool:
        sizes = [abs(margin) for margin in self.margins()]
        return has_both_classes(self.points) and min(sizes) < 1 < max(sizes) <= 3.5

    def solve(self) -> float:
        return math.fsum(math.log(chance(margin)) for margin in self.margins())

    def question(self) -> str:
        return _(
            "In a model, the joint density of a point $x$ and its class $y$ is ${factor}$ times a function of $x$ "
            "alone. Here $L(M) = \\max(0,\\ 1 - M)$ is the hinge loss, $M = y\\,f(x)$ is the margin, and "
            "$f(x) = {score}$.\n\n{table}\n\n"
            "Find $P(y \\mid x)$ for each point. As your answer, give the sum of their natural logarithms.",
            factor="e^{-L(M)}",
            score=self.line.formula(),
            table=sample_table(self.points),
        )

    def solution(self) -> str:
        margins = self.margins()
        logarithms = [math.log(chance(margin)) for margin in margins]
        return _(
            "The other class at the same $x$ has the margin $-M$. In Bayes' formula the function of $x$ cancels."
            "\n\n{formula}\n\n{table}\n\nThe last row sums to ${answer}$. The denominator is not constant, so this is "
            "not simply minus the sum of the losses. The figure shows $P(y \\mid x)$ against the margin.",
            formula=tex.display(r"P(y \mid x) = \frac{e^{-L(M)}}{e^{-L(M)} + e^{-L(-M)}}"),
            table=by_point(
                self.points,
                ("$M$", margins),
                ("$L(M)$", map(hinge, margins)),
                ("$L({-M})$", (hinge(-margin) for margin in margins)),
                (r"$P(y \mid x)$", map(chance, margins)),
                (r"$\ln\,P$", logarithms),
            ),
            answer=tex.rounded(self.answer, 2),
        )

    def question_figure(self) -> None:
        return None

    def solution_figure(self) -> Sketch:
        sketch = Sketch("M", padded([-2, *self.margins(), 2]), "P(y | x)", (0, 1.1))
        sketch.graph(chance)
        for point, margin in zip(self.points, self.margins(), strict=True):
            sketch.point((margin, chance(margin)), point.y)
        return sketch
