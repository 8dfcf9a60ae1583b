"""The risk of a rule that gives weight to useless features."""

import math
from dataclasses import dataclass
from typing import Self

from nedelko_core.words import _

from .. import tex
from ..dice import Dice
from ..formulas import STANDARD
from ..sketch import Sketch
from ..task import Task


@dataclass(frozen=True)
class UselessFeatures(Task):
    title = _("The price of useless features")
    lessons = ("features",)

    mean: tuple[float, float]  # on the two useful features
    useful: tuple[int, int]
    useless: tuple[int, ...]

    @classmethod
    def draw(cls, dice: Dice) -> Self:
        mean = dice.decimal(0.3, 2), dice.decimal(0.3, 2)
        useful = dice.whole(1, 4), dice.whole(1, 4)
        return cls(mean, useful, tuple(dice.sign() * dice.whole(1, 4) for _feature in range(3)))

    @property
    def w(self) -> tuple[int, ...]:
        return self.useful + self.useless

    @property
    def mean_margin(self) -> float:
        return self.mean[0] * self.useful[0] + self.mean[1] * self.useful[1]

    @property
    def z(self) -> float:
        return self.mean_margin / math.hypot(*self.w)

    def risk_without_useless(self) -> float:
        return STANDARD.cdf(-self.mean_margin / math.hypot(*self.useful))

    def is_fair(self) -> bool:
        # A printed table of Φ takes two decimals, and must be enough.
        table_suffices = abs(STANDARD.cdf(-round(self.z, 2)) - self.solve()) < 0.4 * self.tolerance
        return table_suffices and self.solve() - self.risk_without_useless() > 0.02

    def solve(self) -> float:
        return STANDARD.cdf(-self.z)

    def question(self) -> str:
        return _(
            "A point of class $y = \\pm 1$ has five independent normal features, each with the variance 1. Their means "
            "are $y\\,\\mu$, where $\\mu = {mean}$, so the last three are useless. The classes are equally likely.\n\n"
            "A small sample gave the rule $f(x) = w \\cdot x$, with $w = {w}$. Find its probability of error. "
            "You will need the normal distribution function $\\Phi$.",
            mean=tex.vector((*self.mean, 0, 0, 0)),
            w=tex.vector(self.w),
        )

    def solution(self) -> str:
        square = sum(weight**2 for weight in self.w)
        ratio = tex.fraction(tex.number(self.mean_margin), rf"\sqrt{{{square}}}")
        return _(
            "In either class the margin $M = y\\,f(x)$ is normal, with the mean $w \\cdot \\mu = {mean}$ and the "
            "variance $\\|w\\|^2 = {square}$. The rule errs when $M < 0$.\n\n{risk}\n\n"
            "The useless features add to the variance, but not to the mean. With their weights set to 0, the risk "
            "would be {without:.3f}. The figure shows the density of $f$ in each class.",
            mean=tex.number(self.mean_margin),
            square=square,
            risk=tex.display(rf"R = \Phi\left(-{ratio}\right) = \Phi({tex.signed(-self.z)}) \approx {self.answer:.3f}"),
            without=self.risk_without_useless(),
        )

    def solution_figure(self) -> Sketch:
        sketch = Sketch.bells("f", (self.mean_margin, -self.mean_margin), math.hypot(*self.w), (1, 1))
        sketch.upright(0)
        return sketch
