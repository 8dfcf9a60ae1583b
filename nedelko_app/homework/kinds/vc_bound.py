"""A guarantee for a line that was fitted to its sample."""

import math
from dataclasses import asdict, dataclass
from typing import Self

from nedelko_core.words import _

from .. import tex
from ..dice import Dice
from ..sketch import Sketch
from ..task import Task

BOUND = r"|R - \hat R| \le \sqrt{\frac{8 \ln(4\,G(2N)/\delta)}{N}}"


@dataclass(frozen=True)
class VcBound(Task):
    title = _("A guarantee for a fitted line")
    lessons = ("generalisation",)

    n: int
    errors: int
    delta: float

    @classmethod
    def draw(cls, dice: Dice) -> Self:
        n = 500 * dice.whole(6, 80)
        return cls(n, round(n * dice.decimal(0.01, 0.3, 0.002)), dice.pick((0.01, 0.02, 0.05, 0.1)))

    def logarithm(self, n: float) -> float:
        labellings = (2 * n) ** 2 - 2 * n + 2
        return math.log(4 * labellings / self.delta)

    def gap(self, n: float) -> float:
        return math.sqrt(8 / n * self.logarithm(n))

    def is_fair(self) -> bool:
        return self.solve() < 0.5

    def solve(self) -> float:
        return self.errors / self.n + self.gap(self.n)

    def question(self) -> str:
        return _(
            "A line in the plane was fitted to $N = {n}$ points, and its count of errors on them is {errors}. "
            "With a probability of at least $1 - \\delta$, all lines have\n\n{bound}\n\n"
            "where $G$ is the growth function of lines in the plane. "
            "What upper bound on this line's risk follows, at $\\delta = {delta:g}$?",
            bound=tex.display(BOUND),
            **asdict(self),
        )

    def solution(self) -> str:
        logarithm, gap = tex.number(self.logarithm(self.n)), tex.number(self.gap(self.n))
        return _(
            "Lines label $N$ points in at most $G(N) = N^2 - N + 2$ ways. Put {double} in the place of $N$: "
            "the logarithm is then {logarithm}. Add the bound on the gap to the training error.\n\n{steps}\n\n"
            "Hoeffding's bound for one rule does not apply, as the line was chosen by this sample. "
            "The figure shows the bound on the gap against $N$, in thousands.",
            double=2 * self.n,
            logarithm=logarithm,
            steps=tex.display(
                rf"\sqrt{{8 \cdot {logarithm} / {self.n}}} \approx {gap}",
                rf"R \le {tex.number(self.errors / self.n)} + {gap} \approx {self.answer:.3f}",
            ),
        )

    def solution_figure(self) -> Sketch:
        sketch = Sketch("N/1000", (1, 42), "R − R̂", (0, 0.45))
        sketch.graph(lambda thousands: self.gap(1000 * thousands))
        sketch.ring((self.n / 1000, self.gap(self.n)))
        return sketch
