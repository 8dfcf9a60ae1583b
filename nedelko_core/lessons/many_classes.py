"""More than two classes: the rule argmax f_k(x), on equally likely normal classes set round a circle."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from ..arrays import Array
from ..distributions import Normal
from ..methods import SVM
from ..parameters import Number, Parametrised, declare, steps
from ..rules import LinearRule

KAPPA = 0.01  # keeps the logistic fit finite on separable samples; SVM uses it too
CLASSES = Number("Classes", "How many classes there are.", steps(3, 5, 1), 3, 5, whole=True)
RADIUS = Number("Separation", "How far each class's mean is from the origin.", steps(0.5, 4, 0.25), low=0.1)


def margins(scores: LinearRule, X: Array, labels: Array | int) -> Array:
    """M = f_y(x) − the largest other f_k(x), for a batch of rules that are the K scores."""
    f = scores.decision(X)
    own = np.arange(len(f))[:, None] == labels
    return np.where(own, f, -np.inf).max(0) - np.where(own, -np.inf, f).max(0)


def error_rate(scores: LinearRule, X: Array, labels: Array) -> float:
    return float((scores.decision(X).argmax(0) != labels).mean())


def nearest_prototype(prototypes: Array) -> LinearRule:
    """−‖x − p‖²/2 is p·x − ‖p‖²/2, but for a term that all classes share."""
    return LinearRule(prototypes, -(np.asarray(prototypes) ** 2).sum(-1) / 2)


@dataclass(frozen=True)
class Circle(Parametrised):
    classes: int = declare(3, CLASSES)
    radius: float = declare(2.5, RADIUS)
    spread: Normal = Normal((0, 0), (1.8, 0.8), 30)  # noqa: RUF009 (frozen)

    @cached_property
    def means(self) -> Array:
        turn = 2 * np.pi * np.arange(self.classes) / self.classes
        return self.radius * np.column_stack([np.cos(turn), np.sin(turn)])

    def sample(self, per_class: int, seed: int) -> tuple[Array, Array]:
        z = np.random.default_rng(seed).standard_normal((per_class, self.classes, 2))
        return (self.spread.place(z) + self.means).reshape(-1, 2), np.tile(np.arange(self.classes), per_class)

    def bayes_rule(self) -> LinearRule:
        w = np.linalg.solve(self.spread.root @ self.spread.root.T, self.means.T).T
        return LinearRule(w, -np.vecdot(w, self.means) / 2)

    def risk(self, scores: LinearRule, rays: int = 8192) -> float:
        """A class's region is convex, so a ray from its mean is inside it between two radii: a closed-form mass."""
        turn = 2 * np.pi * (np.arange(rays) + 0.5) / rays
        directions, right = self.spread.place(np.column_stack([np.cos(turn), np.sin(turn)])), 0.0
        for k, mean in enumerate(self.means):
            f = scores.decision(mean)
            lead, gain = (f[k] - f)[:, None], (scores.w[k] - scores.w) @ directions.T
            crossing = np.clip(-lead / np.where(gain == 0, 1, gain), 0, 40)
            # Of scores that are equal everywhere, the first wins.
            beaten = (gain == 0) & ((lead < 0) | (lead == 0) & (np.arange(len(f)) < k)[:, None])
            enter = np.where(gain > 0, crossing, 0).max(0)
            leave = np.where(gain < 0, crossing, 40 * ~beaten).min(0)
            right += np.maximum(np.exp(-(enter**2) / 2) - np.exp(-(leave**2) / 2), 0).mean()
        return 1 - right / self.classes


@lru_cache(maxsize=32)
def fitted_scores(model: Circle, per_class: int, seed: int) -> dict[str, LinearRule]:
    """Fisher with one pooled covariance, multinomial logistic regression, and SVM with each class against the rest."""
    from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
    from sklearn.linear_model import LogisticRegression

    X, labels = model.sample(per_class, seed)
    fisher = LinearDiscriminantAnalysis(solver="lsqr").fit(X, labels)
    logistic = LogisticRegression(C=1 / (KAPPA * len(X)), tol=1e-9, max_iter=1000).fit(X, labels)
    return {
        "fisher": LinearRule(fisher.coef_, fisher.intercept_),
        "logistic": LinearRule(logistic.coef_, logistic.intercept_),
        "svm": SVM(KAPPA).fit(X, np.where(np.arange(model.classes)[:, None] == labels, 1, -1)),
    }
