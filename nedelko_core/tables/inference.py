"""How sure the weights of unpenalised logistic regression are: Wald's standard errors, and the odds ratios."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit, ndtr

from ..arrays import Array
from ..methods import Logistic, Method
from ..methods.cross_validation import deviations
from ..pacing import reserve
from ..rules import LinearRule, Status
from ..text import fixed, significant
from ..words import Numeral, _
from .estimates import Z_95

AFTER_FILLING = _("The standard errors are too small, as they take the filled gaps for observed values.")
LEAST_P = 0.0001  # that is shown
BYTES_A_ROW = 40
FLAT = 1e-11  # a direction with less than this share of the greatest information has none
OFF_FLAT = 1e-5  # a weight that leans less than this on such directions is still determined


class Inference(NamedTuple):
    """NaN stands where the data do not determine a weight: it is infinite, or its feature is a mix of others."""

    w: Array  # (d,)
    w0: float
    stderr: Array  # (d,)
    w0_stderr: float

    @property
    def odds_ratios(self) -> Array:
        """(d,): by how much the odds of class +1 are multiplied when a feature grows by 1."""
        return _exp(np.where(np.isnan(self.stderr), np.nan, self.w))

    @property
    def odds_ratio_intervals(self) -> Array:
        """(d, 2), at 95%."""
        return _exp(self.w[:, None] + np.outer(self.stderr, [-Z_95, Z_95]))

    @property
    def p_values(self) -> Array:
        """(d,): two-sided, against a weight of 0."""
        return 2 * ndtr(-np.abs(self.w / self.stderr))

    def table(self, features: Sequence[str], intercept: str) -> list[list[str]]:
        """To be read: a header, a row for each feature, and one for the intercept."""
        rows = [[_("Logistic"), _("weight"), _("standard error"), _("p-value"), _("odds ratio"), _("its 95% interval")]]
        columns = self.w, self.stderr, self.p_values, self.odds_ratios, *self.odds_ratio_intervals.T
        for name, w, stderr, p, ratio, low, high in zip(features, *columns, strict=True):
            digits = _digits_to_part(low, high)
            interval = _("{low} to {high}", low=significant(low, digits), high=significant(high, digits))
            p_value = Numeral(f"< {LEAST_P}") if p < LEAST_P else significant(p, 2)
            odds = [significant(ratio, digits), fixed(low) if np.isnan(low) else interval]
            rows.append([name, significant(w, 6), significant(stderr, 4), p_value, *odds])
        return [*rows, [intercept, significant(self.w0, 6), significant(self.w0_stderr, 4), "", "", ""]]


def _digits_to_part(low: float, high: float) -> int:
    """The odds ratio of a small unit, such as a dollar, is near 1, and needs more figures to show its interval."""
    if not low < high < 2 * low:
        return 3
    return 2 - int(np.floor(np.log10(1 - low / high)))


def is_maximum_likelihood(method: Method) -> bool:
    """A penalty or a cost would make Wald's errors false."""
    return isinstance(method, Logistic) and method.kappa == 0 and method.cost == 1


def logistic_inference(rule: LinearRule, X: Array) -> Inference:
    """For the rule that unpenalised logistic regression fitted to X (N, d), from the inverse information."""
    d = X.shape[1]
    if rule.has(Status.UNCONVERGED | Status.ONE_CLASS) or (rule.has(Status.SEPARABLE) and not rule.has(Status.TIED)):
        return Inference(rule.w, rule.w0, np.full(d, np.nan), np.nan)
    reserve(2 * X.nbytes + BYTES_A_ROW * len(X))
    f = rule.decision(X)
    curvature = expit(f) * expit(-f)
    total = curvature.sum()

    # About this centre the intercept's error is independent of the weights', and in these units no digits are lost.
    centre = curvature @ X / total
    units = deviations(X, curvature)
    z = X - centre
    z -= curvature @ z / total  # the centre's own round-off
    z /= units
    z *= np.sqrt(curvature)[:, None]
    information, axes = np.linalg.eigh(z.T @ z)
    is_flat = information <= FLAT * total * d

    contrasts = np.vstack([np.eye(d), centre / units]) @ axes  # each weight, and then w·centre
    variances = contrasts[:, ~is_flat] ** 2 @ (1 / information[~is_flat])
    leans = np.linalg.norm(contrasts[:, is_flat], axis=1) > OFF_FLAT * np.linalg.norm(contrasts, axis=1)
    variances[leans] = np.nan
    return Inference(rule.w, rule.w0, np.sqrt(variances[:-1]) / units, float(np.sqrt(1 / total + variances[-1])))


def _exp(values: Array) -> Array:
    with np.errstate(over="ignore"):
        return np.exp(values)
