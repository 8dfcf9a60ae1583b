"""An odds ratio's interval, from the weight of a standardised feature."""

import math
from dataclasses import asdict, dataclass
from functools import partial
from typing import Self

from nedelko_core.words import _

from .. import tex
from ..dice import Dice
from ..formulas import STANDARD_ERRORS
from ..sketch import Sketch
from ..task import Task


@dataclass(frozen=True)
class OddsRatio(Task):
    title = _("An odds ratio and its interval")
    lessons = ("scaling",)
    decimals = 2

    weight: float
    stderr: float
    deviation: int  # of the feature, in years
    years: int

    @classmethod
    def draw(cls, dice: Dice) -> Self:
        return cls(dice.decimal(0.2, 1.3, 0.01), dice.decimal(0.08, 0.35, 0.01), dice.whole(6, 16), dice.whole(5, 20))

    def log_ratio(self, side: int, years: float) -> float:
        """Its estimate at the side 0, and its interval's ends at ±1."""
        return (self.weight + side * STANDARD_ERRORS * self.stderr) * years / self.deviation

    def ratio(self, side: int, years: float) -> float:
        return math.exp(self.log_ratio(side, years))

    def is_fair(self) -> bool:
        return self.years != self.deviation and 1.5 < self.solve() < 12

    def solve(self) -> float:
        return self.ratio(1, self.years)

    def question(self) -> str:
        return _(
            "The patients' ages have a standard deviation of {deviation} years. Age was standardised, and logistic "
            "regression with no penalty gave it the weight {weight:g}, with the standard error {stderr:g}.\n\n"
            "Compare two patients who differ only in age, by {years} years. Find the upper end of the 95% confidence "
            "interval for the older one's odds of illness, divided by the younger one's. Take 1.96 standard errors.",
            **asdict(self),
        )

    def solution(self) -> str:
        share = tex.fraction(self.years, self.deviation)
        exponent = tex.number(self.log_ratio(1, self.years))
        return _(
            "The standardised feature changes by ${share}$. The log-odds change by that times the weight, "
            "so take the upper end of the weight's interval.\n\n{steps}\n\n"
            "The odds ratio itself is {ratio:.2f}, and the lower end is {low:.2f}. The figure shows the odds ratio "
            "against the difference in age, with its interval dashed.",
            share=share,
            steps=tex.display(
                rf"({self.weight} + 1.96 \cdot {self.stderr}) \cdot {share} \approx {exponent}",
                rf"e^{{{exponent}}} \approx {self.answer:.2f}",
            ),
            ratio=self.ratio(0, self.years),
            low=self.ratio(-1, self.years),
        )

    def solution_figure(self) -> Sketch:
        sketch = Sketch("Δx", (0, 1.1 * self.years), "OR", (0, 1.2 * self.answer))
        for side in -1, 0, 1:
            sketch.graph(partial(self.ratio, side), dashed=side != 0)
        sketch.ring((self.years, self.answer))
        return sketch
