"""Quadratic discriminant analysis."""

from dataclasses import dataclass, replace

from ..arrays import Array
from ..parameters import declare
from ..rules import QuadraticRule
from ..solvers.batch import Batch
from ..solvers.gaussian import class_covariances, class_scores, quadratic_discriminant
from ..words import _
from .base import COST, Method
from .fisher import RIDGE

QDA_RIDGE = replace(RIDGE, label=_("QDA's ridge λ"), help=_("Added to the diagonal of each class's covariance."))


@dataclass(frozen=True)
class QDA(Method):
    """Fits a normal to each class, with a covariance of its own, and gives their Bayes rule, which is quadratic.

    f(x) = ln N(x; μ₊, S₊ + λI) − ln N(x; μ₋, S₋ + λI) + ln(N₊/N₋), where each S is divided by its class's count.

    Parameters
    ----------
    ridge : float
        λ. At 0, a class with a singular covariance claims only the line or plane that its points lie on.
    cost : float
        How many times each point of class +1 counts.

    Examples
    --------
    >>> import nedelko_core as nk
    >>> rule = nk.QDA().fit([[-1], [1], [-5], [5]], [1, 1, -1, -1])
    >>> rule.predict([[-3], [0], [3]]).tolist()
    [-1, 1, -1]
    """

    label = _("QDA")
    colour = "#c2409a"
    penalty_name = "ridge"
    estimates_posterior = True
    is_linear = False
    moments_only = True
    rotation_invariant = True

    ridge: float = declare(0.0, QDA_RIDGE)
    cost: float = declare(1.0, COST)

    def solve(self, batch: Batch, penalty: Array) -> QuadraticRule:
        return quadratic_discriminant(batch, penalty)

    def solve_classes(self, sample: Batch, members: Array) -> QuadraticRule:
        return class_scores(sample, members, class_covariances(sample.z[0], members), self.ridge)

    def effort(self, n: int) -> float:
        return 5  # the fit is quick, but the risk of a curve is not

    def constant_notice(self, label: str) -> str:
        return _(
            "The two classes have the same mean and covariance, so the rule is constant: it always predicts {label}.",
            label=label,
        )

    def singular_notice(self) -> str:
        return _("A class's covariance is singular. A tiny ridge stands for the limit as the ridge goes to 0.")
