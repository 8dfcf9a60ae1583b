"""What a mass at one point does to Fisher's threshold."""

from dataclasses import dataclass
from typing import Self

from nedelko_core.words import Numeral, _

from .. import tex
from ..dice import Dice
from ..formulas import STANDARD
from ..sketch import RED, Sketch
from ..task import Task


@dataclass(frozen=True)
class Outlier(Task):
    title = _("Outliers move Fisher's threshold")
    lessons = ("outlier",)

    mean: float
    deviation: int
    weight: float
    place: int

    @classmethod
    def draw(cls, dice: Dice) -> Self:
        # With these steps the arguments of Φ have two decimals, as a printed table's do.
        place = dice.sign() * dice.whole(6, 20)
        return cls(dice.decimal(1, 3, 0.2), dice.whole(1, 2), dice.decimal(0.04, 0.3, 0.02), place)

    @property
    def threshold(self) -> float:
        return round(self.weight * self.place, 10)

    def arguments(self) -> tuple[float, float]:
        """Of Φ, for the errors on class +1 and on class −1."""
        return (self.threshold - self.mean) / self.deviation, (-self.threshold - self.mean) / self.deviation

    def bayes_risk(self) -> float:
        return (1 - self.weight) * STANDARD.cdf(-self.mean / self.deviation) + self.weight / 2

    def is_fair(self) -> bool:
        within_a_table = min(self.arguments()) > -3.5
        return within_a_table and abs(self.threshold) != self.mean and self.solve() - self.bayes_risk() > 0.01

    def solve(self) -> float:
        return (1 - self.weight) * sum(map(STANDARD.cdf, self.arguments())) / 2 + self.weight / 2

    def question(self) -> str:
        return _(
            "There is one feature. A share {weight:g} of all points are outliers: they lie at $x = {place}$, and a "
            "fair coin gives them their class. The rest are split equally between class +1, which is normal with the "
            "mean {mean:g}, and class −1, which is normal with the mean $-{mean:g}$. Both have the standard deviation "
            "{deviation}.\n\nAt $N = \\infty$, Fisher's threshold is midway between the means of the classes, "
            "outliers included. Find its probability of error. You will need the normal distribution function "
            "$\\Phi$.",
            weight=self.weight,
            place=tex.signed(self.place),
            mean=self.mean,
            deviation=self.deviation,
        )

    def solution(self) -> str:
        rest = tex.number(1 - self.weight)
        shift = (1 - self.weight) * self.mean
        chances = [Numeral(rf"\Phi({tex.signed(z)}) = {STANDARD.cdf(z):.4f}") for z in self.arguments()]
        errors = tex.total(map(STANDARD.cdf, self.arguments()))
        return _(
            "Outliers make up the share {weight:g} of each class, so the means of the classes move to ${positive}$ "
            "and ${negative}$. The rule says +1 to the right of their midpoint, ${threshold}$. Of the normal points, "
            "it gets wrong the share ${misses}$ in class +1, and ${alarms}$ in class −1. Of the outliers, any rule "
            "gets half wrong.\n\n{risk}\n\nThe Bayes threshold is still 0, with the risk {bayes:.3f}. The figure "
            "shows the two normal parts, Fisher's threshold in red, and the Bayes threshold dashed.",
            weight=self.weight,
            positive=tex.signed(self.threshold + shift),
            negative=tex.signed(self.threshold - shift),
            threshold=tex.signed(self.threshold),
            misses=chances[0],
            alarms=chances[1],
            risk=tex.display(
                rf"R = {rest} \cdot {tex.fraction(errors, 2)} + {tex.fraction(self.weight, 2)} "
                rf"\approx {self.answer:.3f}"
            ),
            bayes=self.bayes_risk(),
        )

    def solution_figure(self) -> Sketch:
        share = (1 - self.weight) / 2
        sketch = Sketch.bells("x", (self.mean, -self.mean), self.deviation, (share, share))
        sketch.upright(0, dashed=True)
        sketch.upright(self.threshold, RED)
        return sketch
