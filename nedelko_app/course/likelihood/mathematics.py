"""Losses as likelihoods: the paper's form (1), Prop. 5, model (2) and Hypothesis 1."""

from functools import cache
from typing import NamedTuple

import numpy as np
from cachetools.func import lru_cache
from scipy.special import expit, log_ndtr, ndtr

from nedelko_core.arrays import Array
from nedelko_core.distributions import LossModel, Normal
from nedelko_core.edits import Sample
from nedelko_core.losses import Hinge, Loss
from nedelko_core.methods import SVM
from nedelko_core.pacing import checkpoint
from nedelko_core.rules import LinearRule

from ..fisher.mathematics import covariance

# The search for the likeliest w: each round tries this many values of ln κ, within its reach of the last round's best.
TRIALS = 11
FIRST_LOG_KAPPA = -3.5
REACHES = (4.5, 0.9, 0.18, 0.036)


def posterior(loss: Loss, t: Array) -> Array:
    """g at t = w·x, under the density that the loss implies."""
    return expit(loss(-t) - loss(t))


def total(loss: Loss, t: Array) -> Array:
    """exp(−L(t)) + exp(−L(−t)): the factor by which the loss reshapes the spread of x."""
    return np.exp(-loss(t)) + np.exp(-loss(-t))


@cache
def total_range(loss: Loss) -> tuple[float, float]:
    """The sum is even in t. The single point t = 0 has no probability, and is left out."""
    totals = total(loss, np.arange(1, 10_001) / 1000)
    return float(totals.min()), float(totals.max())


def hinge_normaliser(length: Array) -> Array:
    """1/(2A) for the hinge loss, with the term Φ(−1/‖w‖) that the paper drops."""
    inverse = 1 / np.maximum(length, 1e-100)
    return np.exp(length**2 / 2 - 1 + log_ndtr(inverse - length)) + ndtr(-inverse)


def implied_penalty(length: Array) -> Array:
    """What the likelihood adds to the mean hinge loss: −ln A, counted from its value at w = 0."""
    return np.log(hinge_normaliser(length)) + 1


def svm_through_origin(X: Array, y: Array, kappas: Array | float) -> LinearRule:
    """SVM with w0 = 0, as the family has. Adding each point's mirror image makes that the best intercept."""
    rules = SVM().fit_path(np.concatenate([X, -X], axis=-2), np.concatenate([y, -y], axis=-1), kappas)
    return LinearRule(rules.w)


def maximum_likelihood(X: Array, y: Array) -> LinearRule:
    """The w of the hinge's family that makes each sample (B, N, 2) most likely.

    The implied penalty grows with ‖w‖ alone, so the answer lies on SVM's path over κ, and a search along it finds it.
    """
    rows = np.arange(len(X))
    centre = np.full(len(X), FIRST_LOG_KAPPA)
    for reach in REACHES:
        checkpoint()
        log_kappas = centre + np.linspace(-reach, reach, TRIALS)[:, None]
        rules = svm_through_origin(X, y, np.exp(log_kappas))
        surprise = Hinge()(rules.margins(X, y)).mean(-1) + implied_penalty(rules.norm)
        best = surprise.argmin(0)
        centre = log_kappas[best, rows]
    return rules[best, rows]


class Comparison(NamedTuple):
    samples: list[Sample]
    likelihood: LinearRule
    svm: LinearRule


@lru_cache(maxsize=64)
def likelihood_beside_svm(lengths: tuple[float, ...], n: int, seed: int) -> Comparison:
    """Maximum likelihood and SVM at κ = 1, on one sample for each true ‖w‖."""
    samples = [Sample.plain(*LossModel(slope=length).sample(n, seed)) for length in lengths]
    X = np.array([sample.X for sample in samples])
    y = np.array([sample.y for sample in samples])
    return Comparison(samples, maximum_likelihood(X, y), svm_through_origin(X, y, 1.0))


def slid_along(sample: Sample, rule: LinearRule, shear: float) -> Sample:
    """Each point moved parallel to the line, in proportion to its w·x. No score changes."""
    across = rule.w / (rule.norm or 1)
    along = np.array([-across[1], across[0]])
    return sample._replace(X=sample.X + shear * np.outer(sample.X @ across, along))


def fitted_normals(sample: Sample) -> list[Normal]:
    """The maximum-likelihood normals with one covariance: class +1's, then class −1's."""
    variances, axes = np.linalg.eigh(covariance(sample))
    longest = axes[:, -1]
    angle = (np.degrees(np.arctan2(longest[1], longest[0])) + 90) % 180 - 90
    return [Normal(mean, np.sqrt(variances[::-1]), angle) for mean in sample.class_means()]
