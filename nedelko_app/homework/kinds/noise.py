"""In the app: the noise weight at which SVM overtakes Fisher."""

import math
from dataclasses import dataclass
from typing import Self

from nedelko_core.lazy import cached_property
from nedelko_core.parameters import steps
from nedelko_core.words import _

from .. import tex
from ..dice import Dice
from ..explorer_scenes import Normals, explorer_link, root
from ..formulas import STANDARD
from ..sketch import RED, Sketch, padded
from ..task import Task

WEIGHTS = steps(0, 0.5, 0.01)  # the stops of the slider
LARGEST_RIDGE = 1e4  # far past the λ of any κ that is drawn


@dataclass(frozen=True)
class NoiseWinner(Task):
    """Round noise labelled by a coin acts on both methods as a ridge, so the smaller ridge has the smaller risk."""

    title = _("Noise changes the winner")
    lessons = ("findings",)
    way = "app"
    slider = "noise_weight"
    decimals = 4

    normals: Normals
    spread: float
    kappa: float

    @classmethod
    def draw(cls, dice: Dice) -> Self:
        return cls(Normals.draw(dice), dice.decimal(2.5, 5, 0.5), dice.decimal(0.1, 0.6, 0.05))

    def fisher_ridge(self, weight: float) -> float:
        return weight * self.spread**2 / (1 - weight)

    def kappa_for(self, ridge: float, weight: float) -> float:
        """The κ at which SVM takes this ridge's direction. The noise's hinge loss does part of the penalty's work."""
        kappa, norm = self.normals.svm(ridge)
        return (1 - weight) * kappa - weight * self.spread * STANDARD.pdf(1 / (self.spread * norm)) / norm

    def svm_leads(self, weight: float) -> bool:
        """Whether SVM would need a larger κ to turn as far as Fisher has."""
        return self.kappa < self.kappa_for(self.fisher_ridge(weight), weight)

    def risks(self, weight: float) -> list[float]:
        """Fisher's and SVM's."""
        svm_ridge = root(lambda ridge: self.kappa_for(ridge, weight) - self.kappa, 0, LARGEST_RIDGE)
        ridges = self.fisher_ridge(weight), svm_ridge
        return [(1 - weight) * self.normals.risk(ridge) + weight / 2 for ridge in ridges]

    @cached_property
    def crossing(self) -> int:
        """The place among the weights of the first at which SVM leads."""
        return next((place for place, weight in enumerate(WEIGHTS) if self.svm_leads(weight)), len(WEIGHTS))

    def is_fair(self) -> bool:
        if not 4 <= self.crossing <= 30 or not all(map(self.svm_leads, WEIGHTS[self.crossing :])):
            return False
        # The cards show four decimals, and must name the winner plainly on either side.
        sides = map(self.risks, WEIGHTS[self.crossing - 1 : self.crossing + 1])
        return all(abs(fisher - svm) > 3 * self.tolerance for fisher, svm in sides)

    def solve(self) -> float:
        return self.risks(WEIGHTS[self.crossing])[1]

    def link(self) -> dict[str, str]:
        noise = {"noise_weight": 0, "noise_sd": self.spread}
        return explorer_link("fisher,svm", **self.normals.keys(), **noise, n=math.inf, kappa=self.kappa)

    def question(self) -> str:
        return _(
            "{scene} Fisher's discriminant and SVM with $\\kappa = {kappa:g}$ are fitted to the distribution itself, "
            "at $N = \\infty$. Noise is a round normal with the standard deviation {spread:g}, labelled by a fair coin."
            "\n\nWithout noise, Fisher has the lower risk. Raise the noise weight in steps of 0.01, and find the first "
            "at which SVM wins. As your answer, give SVM's risk at that weight.",
            scene=self.normals.description(),
            kappa=self.kappa,
            spread=self.spread,
        )

    def solution(self) -> str:
        weights = [0, *WEIGHTS[self.crossing - 1 : self.crossing + 2]]
        fisher, svm = zip(*map(self.risks, weights), strict=True)
        return _(
            "Without noise Fisher gives the Bayes line, while the penalty has turned SVM away from it. Noise turns "
            "Fisher faster, since a far point enters the covariance by its square, and the hinge loss only in "
            "proportion.\n\n{table}\n\nSVM first wins at the noise weight {weight:g}, where its risk is {answer:.4f}. "
            "The figure shows Fisher's risk minus SVM's, against the noise weight $\\varepsilon$.",
            table=tex.table([_("Noise weight"), *weights], [_("Fisher's risk"), *fisher], [_("SVM's risk"), *svm]),
            weight=WEIGHTS[self.crossing],
            answer=self.solve(),
        )

    def solution_figure(self) -> Sketch:
        weights = WEIGHTS[: 2 * self.crossing + 1]
        leads = [fisher - svm for fisher, svm in map(self.risks, weights)]
        sketch = Sketch("ε", (0, weights[-1]), "ΔR", padded(leads))
        sketch.curve(zip(weights, leads, strict=True), RED)
        sketch.line(0, 1, 0, dashed=True)
        sketch.ring((weights[self.crossing], leads[self.crossing]))
        return sketch
