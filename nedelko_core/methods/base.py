"""What a method is, and the one path by which any of them is fitted."""

import math
import warnings
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, finite, labelled
from ..distributions import Distribution
from ..distributions.base import COST as MISS_COST
from ..kernels import KernelFunction
from ..losses import Loss
from ..parameters import Number, Parametrised, decades
from ..rules import LinearRule, Rule, Status
from ..solvers.batch import Batch
from ..words import _
from . import batching, one_by_one

KAPPA = Number(
    "κ",
    _("The weight of the penalty κ‖w‖²/2. A larger κ widens the band; 0 is the limit of ever smaller ones."),
    (0.0, *decades(1e-4, 10)),
    low=0,
    high=math.inf,
)
COST = replace(
    MISS_COST,
    help=_("How many false alarms a missed +1 is worth. The fit counts each point of class +1 this many times."),
)
NORM = Number(
    _("Penalty's norm"),
    _("2 is the penalty κ‖w‖²/2. 1 is κ‖w‖₁, which makes some weights exactly zero."),
    (1, 2),
    low=1,
    high=2,
    whole=True,
)
LATTICE_PLACES = 46368  # a part, when a lattice stands in for a distribution: risks come out within about 1e-4
LATTICE_FEATURES = 10  # with more, a lattice is too coarse to stand in
# What a class says about its fit, or does in its place, with the methods whose replacement can make each one wrong.
FITTERS = ("solve", "fit", "fit_path")
SHORTCUTS = {
    "rotation_invariant": ("solve",),
    "moments_only": FITTERS,
    "solve_distribution": FITTERS,
    "solve_classes": FITTERS,
    "solve_dual": FITTERS,
    "solve_distribution_from": FITTERS,
}
ON_MARGIN = 1e-7  # a solver leaves a point that is on its margin within this of M = 1


@dataclass(frozen=True)
class Method(Parametrised):
    """Turns samples into rules. A subclass is a frozen dataclass that gives either `fit` or `solve`.

    `fit(X, y)` is written for one sample, and may also take `weights`. Batches, paths, folds and studies then call it
    once a sample. `solve(batch, penalty)` fits many samples at once, which is far quicker.

    Attributes
    ----------
    label, colour : str
        What pages show. The label is the class's name by default.
    loss : Loss or None
        The loss of the margin that it minimises, if any.
    penalty_name : str or None
        The parameter that weighs the penalty, along which paths run.
    estimates_posterior : bool
        Whether σ(f) estimates P(y = +1 | x).
    has_support_vectors : bool
        Whether the points with M ≤ 1 hold the rule.
    is_linear : bool
        Whether its rules are linear in the features. A kernel needs that.
    max_points : float
        The largest sample that it takes.
    moments_only : bool
        Whether the fit depends only on each class's share, mean and covariance. That makes N = ∞ exact and quick.
    moment_order : int
        At N = ∞ it needs the features' variances (2), only their means (1), or neither (0). Student's t may lack them.
    rotation_invariant : bool
        Whether turning the sample only turns the rule. Then thin and wide samples are solved on their own axes.

    Notes
    -----
    A subclass with a new `fit` or `solve` may fit other rules than its parent, so it cannot be given the parent's exact
    solvers for N = ∞, thin samples, kernels and many classes. Python warns of that unless the class says which it is:
    ``class Timed(nk.SVM, same_rules=True)`` keeps them, and ``same_rules=False`` does without.

    Examples
    --------
    >>> import nedelko_core as nk
    >>> import numpy as np
    >>> class Medians(nk.Method):
    ...     def fit(self, X, y):
    ...         plus, minus = np.median(X[y == 1], axis=0), np.median(X[y == -1], axis=0)
    ...         return nk.LinearRule(plus - minus, (minus @ minus - plus @ plus) / 2)
    >>> nk.study({"model": nk.paper_model(1)}, {"medians": Medians()}, repeats=20).risks.shape
    (1, 1, 1, 20)
    """

    label: ClassVar[str]
    colour: ClassVar[str] = "#6b7280"
    loss: ClassVar[Loss | None] = None
    penalty_name: ClassVar[str | None] = None
    estimates_posterior: ClassVar[bool] = False
    has_support_vectors: ClassVar[bool] = False
    is_linear: ClassVar[bool] = True
    max_points: ClassVar[float] = math.inf
    moments_only: ClassVar[bool] = False
    moment_order: ClassVar[int] = 2
    rotation_invariant: ClassVar[bool] = False

    def __init_subclass__(cls, same_rules: bool | None = None, **options: Any) -> None:
        super().__init_subclass__(**options)
        if not hasattr(cls, "label"):
            cls.label = cls.__name__
        if not same_rules:
            _drop_outdated_shortcuts(cls, warn=same_rules is None)
        if _is_outdated(cls, "solve_distribution_from", ("solve_distribution",)):
            cls.solve_distribution_from = Method.solve_distribution_from  # type: ignore[method-assign]
        if cls.fit is not Method.fit and not one_by_one.takes_batches(cls.fit):
            cls.fit = one_by_one.sample_by_sample(cls.fit)  # type: ignore[method-assign]

    def solve(self, batch: Batch, penalty: Array) -> Any:
        """Fit B samples that hold both classes, each with its own penalty (B,)."""
        raise NotImplementedError(f"{type(self).__name__} must give either fit or solve")

    def solve_distribution_from(self, guess: LinearRule | None, model: Distribution, penalty: Array) -> Any:
        """As `solve_distribution`, for a method whose search can start from a line near the answer."""
        return self.solve_distribution(model, penalty)

    def solve_distribution(self, model: Distribution, penalty: Array) -> Any:
        """Fit a distribution that holds both classes, at each penalty (K,). A weighted sample stands in for it."""
        X, y, weights = model.moment_sample() if self.moments_only else model.lattice(LATTICE_PLACES)
        return self.fit_path(X, y, penalty, weights)

    def solve_classes(self, sample: Batch, members: Array) -> Any:
        """Fit K classes jointly, if the method can. `members` (K, N) are the rows' weights in each class."""
        raise NotImplementedError

    def solve_dual(self, kernel: KernelFunction, X: Array, y: Array, weights: Array) -> Rule | None:
        """Fit one sample in a kernel's space without its features, if the method has a quicker way; else None."""
        return None

    def fit(self, X: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None) -> Any:
        """Fit X (N, d) and y (N,) = ±1. Leading axes on X, y or the rows' weights (N,) give a batch of rules."""
        return self.fit_path(X, y, self.penalty, weights)

    def fit_path(self, X: ArrayLike, y: ArrayLike, penalties: ArrayLike, weights: ArrayLike | None = None) -> Any:
        """As `fit`, with an array of penalties in the place of the method's own. It broadcasts with leading axes."""
        penalties = _checked(penalties)
        # An own `fit` that comes back here wants the solver that it inherited.
        inherited = one_by_one.is_running(type(self)) and type(self).solve is not Method.solve
        if inherited or not self.has_own_fit:
            return self._solve_all(X, y, weights, penalties)

        def fit_one(X: Array, y: Array, weights: Array, penalty: Array) -> Rule:
            return self.with_penalty(float(penalty)).fit(X[None], y[None], weights[None])[0]

        return one_by_one.each_sample(fit_one, *labelled(X, y, weights), penalties)

    def fit_distribution(
        self, model: Distribution, penalties: ArrayLike | None = None, guess: LinearRule | None = None
    ) -> Any:
        """The fit at N = ∞, where the mean over the sample is the expectation; with `penalties`, a path of them.

        A `guess` at the answer changes nothing but the time that it takes.
        """
        if not isinstance(model, Distribution):
            raise ValueError(f"model must be a distribution, not {type(model).__name__}")
        penalty = _checked(self.penalty if penalties is None else penalties)
        _X, y, weights = model.moment_sample()
        if len(labels := np.unique(y[weights > 0])) == 1:
            rules = batching.one_class(np.full(penalty.size, labels[0]), model.dimensions)
            return rules.reshape(*penalty.shape)
        if objection := self.objection_at_infinity(model):
            raise ValueError(objection)
        return self.solve_distribution_from(guess, model, penalty.ravel()).reshape(*penalty.shape)

    def fit_classes(self, X: Array, classes: Array, weights: Array) -> Any:
        """A rule for each of the classes 0, 1, …, K − 1. The one whose f is greatest predicts."""
        if self.miss_cost != 1:
            raise ValueError("cost needs two classes; with more, weigh the rows instead")
        is_member = np.equal.outer(np.arange(classes.max() + 1), classes)
        X, against_the_rest, weights = labelled(X, np.where(is_member, 1, -1), weights)
        if not self.fits_classes_jointly:
            return self.fit(X, against_the_rest, weights)
        return batching.solve_classes(self.solve_classes, X, is_member * weights, self._may_turn)

    @property
    def fits_classes_jointly(self) -> bool:
        """Whether `fit_classes` gives scores whose softmax is the posterior, and not each class against the rest."""
        return type(self).solve_classes is not Method.solve_classes

    @property
    def has_own_fit(self) -> bool:
        """Whether a subclass gives `fit`, so that samples are fitted one at a time."""
        return type(self).fit is not Method.fit

    @property
    def fits_moment_sample(self) -> bool:
        """Whether its fit at N = ∞ is simply its fit to `Distribution.moment_sample`."""
        return self.moments_only and type(self).solve_distribution is Method.solve_distribution

    @property
    def takes_weights(self) -> bool:
        """Whether rows can be weighted. A subclass's own `fit` may have no argument for that."""
        return one_by_one.takes_weights(type(self).fit)

    @property
    def penalty_norm(self) -> int:
        """2 for the penalty ‖w‖²/2, or 1 for ‖w‖₁, which changes when the features are turned."""
        return 2

    @property
    def needs_named_features(self) -> bool:
        """Whether it treats each feature by itself, which means nothing where a kernel leaves the axes arbitrary."""
        return self.penalty_norm == 1

    @property
    def penalty(self) -> float:
        """The weight of the penalty."""
        return getattr(self, self.penalty_name) if self.penalty_name else 0.0

    def with_penalty(self, penalty: float) -> Self:
        """A copy with this weight on its penalty, if it has one."""
        return self.replace(**{self.penalty_name: penalty}) if self.penalty_name and penalty != self.penalty else self

    @property
    def miss_cost(self) -> float:
        """How many times a point of class +1 counts: the parameter `cost`, of a method that declares it as COST."""
        return self.settings()["cost"] if self._declarations().get("cost") is COST else 1.0

    def criterion(self, rule: LinearRule, X: ArrayLike, y: ArrayLike, penalty: Array | None = None) -> Any:
        """κ times the penalty, plus the mean loss: what the method minimises. For a path of rules, give their κ."""
        if self.loss is None:
            raise ValueError(f"{self.label} minimises no loss of the margin")
        X, y, weights = labelled(X, y)
        kappa = self.penalty if penalty is None else penalty
        size = np.vecdot(rule.w, rule.w) / 2 if self.penalty_norm == 2 else np.abs(rule.w).sum(-1)
        return kappa * size + np.vecdot(self.loss(rule.margins(X, y)), self.weigh(y, weights))

    def weigh(self, y: Array, weights: Array) -> Array:
        """The rows' weights with the cost of a miss counted in. They still sum to 1."""
        if self.miss_cost == 1:
            return weights
        weights = weights * np.where(y > 0, self.miss_cost, 1)
        return weights / weights.sum(-1, keepdims=True)

    def weigh_distribution(self, model: Distribution) -> Distribution:
        """The distribution with the cost of a miss counted in, for a subclass's `solve_distribution`."""
        return model.reweighted(self.miss_cost)

    def shared_form(self) -> Self:
        """This method, less what can differ within one batch: its penalty, and its cost, which only weighs rows."""
        shared = self.with_penalty(0.0)
        return shared if self.miss_cost == 1 else shared.replace(cost=1.0)

    def band(self, rule: Rule, class_means: Array) -> Array:
        """The two values of f (..., 2) at the edges of the band to draw, or NaN where there is none.

        `class_means` is (2, d), or (..., 2, d) where each rule has a sample of its own.
        """
        return np.full((*rule.shape, 2), np.nan)

    def support_vectors(self, rule: Rule, X: ArrayLike, y: ArrayLike, tolerance: float = ON_MARGIN) -> Array | None:
        """Which points hold the rule (..., N): those with M ≤ 1, and none for a constant. None if none ever do."""
        if not self.has_support_vectors:
            return None
        return (rule.margins(X, y) <= 1 + tolerance) & ~rule.has(Status.CONSTANT)[..., None]

    def objection(self, dimensions: int) -> str:
        """Why it can fit no sample with this many features, in plain words; empty if it can."""
        return ""

    def objection_at_infinity(self, model: Distribution) -> str:
        """Why it has no fit to this distribution itself, in plain words; empty if it has one."""
        if type(self).solve_distribution is Method.solve_distribution:
            if not self.takes_weights or (self.max_points < LATTICE_PLACES and not self.moments_only):
                return _("{method} can be fitted only to a sample, and not at N = ∞.", method=self.label)
            if not self.moments_only and model.dimensions > LATTICE_FEATURES:
                facts = {"method": self.label, "most": LATTICE_FEATURES}
                return _("At N = ∞, {method} can be fitted only with up to {most} features.", **facts)
            if not self.moments_only and model.least_df <= 2:
                return _("At N = ∞, {method} can be fitted only if ν > 2.", method=self.label)
        if model.least_df > self.moment_order:
            return ""
        if self.moment_order == 1:
            return _("{method} has no fit at N = ∞: it needs means, and with ν = 1 there are none.", method=self.label)
        return _(
            "{method} has no fit at N = ∞: it needs variances, and with ν ≤ 2 they are infinite.", method=self.label
        )

    def effort(self, n: int) -> float:
        """Roughly what a fit to n points costs, in SVM fits. Pages ration a shared server by it."""
        return 1

    def notice(self, rule: Any, positive: str = "+1", negative: str = "−1") -> str:
        """What went oddly in one fit, in plain words; empty if nothing did."""
        constant = rule.has(Status.CONSTANT)
        label = positive if constant and rule.w0 >= 0 else negative
        if rule.has(Status.ONE_CLASS):
            return _("Only one class is present, so the rule is constant: it always predicts {label}.", label=label)
        if rule.has(Status.UNCONVERGED):
            return _("The solver stopped before it could make sure that this is the optimum.")
        if constant:
            return self.constant_notice(label)
        if rule.has(Status.TIED):
            return _(
                "The classes are separable but for points of both that lie on the boundary itself, "
                "so no finite optimum exists. This is the limiting boundary."
            )
        if rule.has(Status.SEPARABLE):
            return _("The classes are separable, so no finite optimum exists. This is the limiting boundary.")
        return self.singular_notice() if rule.has(Status.SINGULAR) else ""

    def constant_notice(self, label: str) -> str:
        """Why this method can end with a rule that always predicts `label`."""
        if self.loss is None:
            return _("The fitted rule is constant: it always predicts {label}.", label=label)
        return _(
            "This method's own criterion is least at w = 0, so the rule is constant: it always predicts {label}.",
            label=label,
        )

    def singular_notice(self) -> str:
        """What the flag SINGULAR means for this method."""
        return _(
            "On these points some feature is constant or a mix of the others, so many weights fit equally well. "
            "These are the smallest."
        )

    @property
    def _may_turn(self) -> bool:
        return self.rotation_invariant and self.penalty_norm == 2

    def _solve_all(self, X: ArrayLike, y: ArrayLike, weights: ArrayLike | None, penalties: Array) -> Any:
        as_they_are = weights is None and self.miss_cost == 1 and penalties.ndim == 0
        memo = batching.memo_for(X, y) if as_they_are else None
        X, y, weights = batching.once(memo, "checked", labelled, X, y, weights)
        return batching.solve_all(self.solve, X, y, self.weigh(y, weights), penalties, self._may_turn, memo)


def symmetric_band(rule: Rule, edge: float) -> Array:
    return np.where(rule.has(Status.CONSTANT)[..., None], np.nan, [-edge, edge])


def same_means_notice(label: str) -> str:
    return _("The two classes have the same mean, so the rule is constant: it always predicts {label}.", label=label)


def _drop_outdated_shortcuts(cls: type[Method], warn: bool) -> None:
    """Put the default in the place of each shortcut that was written for an older fit than the class's own."""
    outdated = [name for name, fitters in SHORTCUTS.items() if _is_outdated(cls, name, fitters)]
    lost = [name for name in outdated if getattr(cls, name) is not getattr(Method, name)]
    for name in lost:
        setattr(cls, name, getattr(Method, name))
    if lost and warn:
        warnings.warn(
            f"{cls.__name__} has a fit of its own, so it does not inherit {', '.join(lost)}, and general routes stand "
            f"in for those exact ones. Write `class {cls.__name__}(..., same_rules=True)` if it fits the same rules "
            "as its parent, or `same_rules=False` if it does not.",
            stacklevel=3,
        )


def _is_outdated(cls: type, shortcut: str, fitters: tuple[str, ...]) -> bool:
    """Whether the class inherits `shortcut` from further back than one of these methods."""
    for ancestor in cls.__mro__:
        if shortcut in vars(ancestor):
            return False
        if vars(ancestor).keys() & fitters:
            return True
    return False


def _checked(penalties: ArrayLike) -> Array:
    penalties = finite("penalties", penalties)
    if penalties.size == 0 or (penalties < 0).any():
        raise ValueError("penalties must be one or more numbers, none of them negative")
    return penalties
