"""Losses as likelihoods: form (1), Prop. 5, model (2) and Hypothesis 1."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy.special import expit, log_ndtr, ndtr

from ..arrays import Array
from ..distributions import LossModel, Normal
from ..edits import Sample
from ..losses import Hinge, Loss
from ..methods import SVM
from ..rules import LinearRule


def posterior(loss: Loss, t: Array) -> Array:
    """g at t = w·x, under the density that the loss implies."""
    return expit(loss(-t) - loss(t))


def total(loss: Loss, t: Array) -> Array:
    """exp(−L(t)) + exp(−L(−t)), which is 1 everywhere exactly if exp(−L) is P(y | x)."""
    return np.exp(-loss(t)) + np.exp(-loss(-t))


def total_range(loss: Loss) -> tuple[float, float]:
    totals = total(loss, np.append(np.linspace(-10, 10, 20_000), 1))
    return float(totals.min()), float(totals.max())


def hinge_normaliser(length: Array) -> Array:
    """1/(2A) for model 7's family, with the term Φ(−1/‖w‖) that the paper drops."""
    inverse = 1 / np.maximum(length, 1e-100)
    return np.exp(length**2 / 2 - 1 + log_ndtr(inverse - length)) + ndtr(-inverse)


def svm_through_origin(X: Array, y: Array, kappas: Array | float) -> LinearRule:
    """SVM with w0 = 0, as the family has. Adding each point's mirror image makes that the best intercept."""
    rules = SVM().fit_path(np.concatenate([X, -X], axis=-2), np.concatenate([y, -y], axis=-1), kappas)
    return LinearRule(rules.w)


def maximum_likelihood(X: Array, y: Array) -> LinearRule:
    """The w of model 7's family that makes each sample (B, N, 2) most likely.

    It minimises mean hinge + ln(1/2A). The second term grows with ‖w‖ alone, so the answer lies on SVM's path over
    κ, and a search along that path finds it.
    """
    centre, rows = np.full(len(X), -3.5), np.arange(len(X))
    for reach in 4.5, 0.9, 0.18, 0.036:
        log_kappas = centre + np.linspace(-reach, reach, 11)[:, None]
        rules = svm_through_origin(X, y, np.exp(log_kappas))
        best = (Hinge()(rules.margins(X, y)).mean(-1) + np.log(hinge_normaliser(rules.norm))).argmin(0)
        centre = log_kappas[best, rows]
    return rules[best, rows]


class Comparison(NamedTuple):
    samples: list[Sample]
    likelihood: LinearRule
    svm: LinearRule


@lru_cache(maxsize=16)
def likelihood_beside_svm(lengths: tuple[float, ...], n: int, seed: int) -> Comparison:
    """Both fits, to one sample for each true ‖w‖."""
    samples = [Sample.plain(*LossModel(slope=length).sample(n, seed)) for length in lengths]
    X, y = np.array([sample.X for sample in samples]), np.array([sample.y for sample in samples])
    return Comparison(samples, maximum_likelihood(X, y), svm_through_origin(X, y, 1.0))


def slid_along(sample: Sample, rule: LinearRule, shear: float) -> Sample:
    """Each point moved parallel to the line, in proportion to its distance from it. No f(x) changes."""
    normal = rule.w / (rule.norm or 1)
    return sample._replace(X=sample.X + shear * np.outer(sample.X @ normal, normal[::-1] * [-1, 1]))


def fitted_normals(sample: Sample) -> list[Normal]:
    """The maximum-likelihood normals with one covariance: class +1's, then class −1's."""
    means = sample.class_means()
    residuals = sample.X - means[(sample.y < 0).astype(int)]
    variances, axes = np.linalg.eigh(residuals.T @ residuals / len(residuals))
    angle = (np.degrees(np.arctan2(axes[1, 1], axes[0, 1])) + 90) % 180 - 90
    return [Normal(mean, np.sqrt(variances[::-1]), angle) for mean in means]
