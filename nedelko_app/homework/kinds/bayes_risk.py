"""The Bayes risk of one feature with four values."""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

from nedelko_core.words import Numeral, _

from .. import tex
from ..dice import Dice
from ..sketch import COLOURS, Sketch
from ..task import Task

VALUES = (1, 2, 3, 4)


@dataclass(frozen=True)
class BayesRisk(Task):
    title = _("The Bayes risk")
    lessons = ("basics",)
    decimals = 4

    prior: float
    positive: tuple[float, ...]  # P(x | y = +1)
    negative: tuple[float, ...]

    @classmethod
    def draw(cls, dice: Dice) -> Self:
        def chances() -> tuple[float, ...]:
            cuts = sorted(dice.whole(1, 19) for _value in VALUES[1:])
            return tuple((high - low) / 20 for low, high in pairwise([0, *cuts, 20]))

        return cls(dice.decimal(0.25, 0.75, 0.01), chances(), chances())

    def joint(self) -> list[tuple[float, float]]:
        """P(x, +1) and P(x, −1) for each x."""
        pairs = zip(self.positive, self.negative, strict=True)
        return [(round(self.prior * plus, 10), round((1 - self.prior) * minus, 10)) for plus, minus in pairs]

    def is_fair(self) -> bool:
        if 0 in self.positive + self.negative or any(plus == minus for plus, minus in self.joint()):
            return False
        says_positive = [plus > minus for plus, minus in self.joint()]
        pairs = zip(self.positive, self.negative, says_positive, strict=True)
        prior_matters = any(plus != minus and (plus > minus) != says for plus, minus, says in pairs)
        return prior_matters and len(set(says_positive)) == 2

    def solve(self) -> float:
        return math.fsum(map(min, self.joint()))

    def question(self) -> str:
        return _(
            "Class +1 has the prior probability {prior:g}, and class −1 the rest. The one feature $x$ takes four "
            "values, with these probabilities within each class.\n\n{table}\n\n"
            "Find the Bayes risk: the least probability of error that any rule can have.",
            prior=self.prior,
            table=tex.table(
                ["$x$", *VALUES], [r"$P(x \mid {+1})$", *self.positive], [r"$P(x \mid {-1})$", *self.negative]
            ),
        )

    def solution(self) -> str:
        positive, negative = zip(*self.joint(), strict=True)
        choices = ["+1" if plus > minus else "−1" for plus, minus in self.joint()]
        return _(
            "Multiply each row by the prior of its class, to get $P(x, y)$. At each $x$ the Bayes rule names the "
            "class with the larger product.\n\n{table}\n\n"
            "It errs when the other class comes, so its risk is the sum of the smaller products.\n\n{risk}\n\n"
            "The figure shows the products, blue for class +1 and green for class −1, with the errors ringed.",
            table=tex.table(
                ["$x$", *VALUES], ["$P(x, {+1})$", *positive], ["$P(x, {-1})$", *negative], [_("Bayes rule"), *choices]
            ),
            risk=Numeral(f"$R$ = {tex.total(map(min, self.joint()))} = {tex.number(self.answer)}"),  # text can wrap
        )

    def solution_figure(self) -> Sketch:
        sketch = Sketch("x", (0.4, 4.6), "P(x, y)", (0, 1.15 * max(map(max, self.joint()))))
        for x, chances in zip(VALUES, self.joint(), strict=True):
            for y, chance in zip((1, -1), chances, strict=True):
                top = x - 0.17 * y, chance
                sketch.curve([(top[0], 0), top], COLOURS[y], width=3)
                sketch.point(top, y)
                if chance == min(chances):
                    sketch.ring(top)
        return sketch
