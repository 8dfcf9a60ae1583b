"""The best threshold for given costs."""

import math
from dataclasses import asdict, dataclass
from typing import Self

from nedelko_core.words import _

from .. import tex
from ..dice import Dice
from ..sketch import RED, Sketch
from ..task import Task


@dataclass(frozen=True)
class Threshold(Task):
    title = _("A threshold for given costs")
    lessons = ("costs",)
    decimals = 2

    negative: int
    positive: int
    deviation: int
    prior: float
    cost: int

    @classmethod
    def draw(cls, dice: Dice) -> Self:
        negative = dice.whole(0, 9)
        deviation = dice.whole(2, 4)
        positive = negative + dice.whole(deviation, 3 * deviation)
        return cls(negative, positive, deviation, dice.decimal(0.05, 0.4, 0.05), dice.whole(2, 12))

    @property
    def midpoint(self) -> float:
        return (self.negative + self.positive) / 2

    def is_fair(self) -> bool:
        shift = abs(self.solve() - self.midpoint) / self.deviation
        return 0.15 < shift < 1.5  # the midpoint is a wrong answer, and the right one is among the data

    def solve(self) -> float:
        odds = (1 - self.prior) / (self.cost * self.prior)
        return self.midpoint + self.deviation**2 / (self.positive - self.negative) * math.log(odds)

    def question(self) -> str:
        return _(
            "A reading $x$ is normal with the standard deviation {deviation}. Its mean is {negative} for sound parts "
            "(class −1), and {positive} for faulty ones (class +1). A share {prior:g} of all parts are faulty. "
            "A missed fault costs {cost}, and a false alarm costs 1.\n\n"
            "The alarm is raised when $x \\ge t$. Find the threshold $t$ with the least expected cost.",
            **asdict(self),
        )

    def solution(self) -> str:
        missed, sound = rf"{self.cost} \cdot {self.prior}", tex.number(1 - self.prior)
        gap, variance, midpoint = self.positive - self.negative, self.deviation**2, tex.number(self.midpoint)
        return _(
            "Let $p_+$ and $p_-$ be the densities of the classes. At the best threshold, silence and an alarm have the "
            "same expected cost.\n\n{balance}\n\nFor two normals with one variance, the logarithm of the ratio of the "
            "densities is linear.\n\n{ratio}\n\n{threshold}\n\n"
            "The figure shows the two sides of the first equation, which cross at the threshold. The dashed line is "
            "midway between the means.",
            balance=tex.display(rf"{missed}\,p_+(t) = {sound}\,p_-(t)"),
            ratio=tex.display(rf"\ln\,\frac{{p_+(t)}}{{p_-(t)}} = {tex.fraction(gap, variance)}(t - {midpoint})"),
            threshold=tex.display(
                rf"t = {midpoint} + {tex.fraction(variance, gap)}\,\ln\,{tex.fraction(sound, missed)} "
                rf"\approx {tex.rounded(self.answer, 2)}"
            ),
        )

    def solution_figure(self) -> Sketch:
        weights = self.cost * self.prior, 1 - self.prior
        sketch = Sketch.bells("x", (self.positive, self.negative), self.deviation, weights)
        sketch.upright(self.midpoint, dashed=True)
        sketch.upright(self.answer, RED)
        return sketch
