"""Plug-in rules for normal classes: naive Bayes, QDA, and their kin for many classes."""

from typing import Any

import numpy as np

from ..arrays import Array
from ..rules import LinearRule, QuadraticRule, Status
from .batch import MEAN_ROUND_OFF, SUM_ROUND_OFF, Batch
from .discriminant import LEAST_GAP
from .linalg import FLAT

# A singular covariance gets a ridge between these shares of the smallest feature's variance, in place of λ → 0⁺.
VANISHING_RIDGE = (1e-9, 1e-6)
LEAST_RIDGE = 1e-12  # of any feature's own variance: less would drown in the covariance's round-off


def naive_bayes(batch: Batch) -> LinearRule:
    """Fisher's discriminant with only the diagonal of S: each weight is a gap of means over a pooled variance."""
    residuals = batch.z - batch.means.swapaxes(1, 2) @ (batch.class_weights > 0)
    variances = np.matvec(residuals**2, batch.weights)
    flat = variances < FLAT
    w = np.where(flat, 0, batch.gap) / np.maximum(variances, FLAT) / batch.scale

    # A feature that varies in neither class but parts them has an infinite weight. Only the direction is kept.
    direction = np.where(flat & (np.abs(batch.gap) > LEAST_GAP), batch.gap * batch.scale, 0)
    infinite = direction.any(-1)
    w[infinite] = 2 * direction[infinite] / (direction[infinite] ** 2).sum(-1, keepdims=True)  # f = ±1 at the means

    midpoint = batch.means.mean(1) * batch.scale
    at_centre = np.where(infinite, 0, batch.log_odds) - np.vecdot(w, midpoint)
    return batch.rule(w, at_centre, np.where(flat.any(-1), int(Status.SINGULAR), 0))


def quadratic_discriminant(batch: Batch, ridge: Array) -> QuadraticRule:
    """f = ln of the ratio of two normal densities, each with its class's own covariance, plus ln(N₊/N₋)."""
    covariances = class_covariances(batch.z, batch.class_weights)
    # Covariances that differ by round-off alone must give a straight line.
    equal = (np.abs(covariances[:, 0] - covariances[:, 1]) < FLAT).all((1, 2))
    covariances[equal, 1] = covariances[equal, 0]
    precisions, log_determinants, singular = inverted(covariances, batch, ridge)

    # Seen from their midpoint, the class means are at ±gap/2.
    A = (precisions[:, 1] - precisions[:, 0]) / 2
    w = np.matvec(precisions.mean(1), batch.gap)
    spreads = (log_determinants[:, 1] - log_determinants[:, 0]) / 2
    w0 = np.vecdot(batch.gap, np.matvec(A, batch.gap)) / 4 + spreads + batch.log_odds

    midpoint = batch.centre + batch.means.mean(1) * batch.scale
    # As in `Batch.rule`, f is raised by its round-off, so that an exact tie predicts +1.
    w0 += MEAN_ROUND_OFF * (np.abs(A).sum((1, 2)) + np.abs(w).sum(-1))
    w0 += SUM_ROUND_OFF * np.vecdot(np.abs(w), np.abs(midpoint) / batch.scale)
    A = A / batch.scale[:, None] / batch.scale[..., None]
    return QuadraticRule(A, w / batch.scale, w0, midpoint, np.where(singular, int(Status.SINGULAR), 0))


def class_scores(sample: Batch, members: Array, covariances: Array, ridge: float) -> QuadraticRule:
    """For one sample and K classes, the rules (K,) whose f is ln(share × density), up to a common constant.

    `members` (K, N) are the rows' weights in each class, and `covariances` (K, d, d) are standardised.
    """
    shares = members.sum(-1)
    means = sample.centre + members @ sample.z[0].T / shares[:, None] * sample.scale
    precisions, log_determinants, singular = inverted(covariances[None], sample, np.array([ridge]))
    A = -precisions[0] / 2 / sample.scale / sample.scale.T
    status = np.where(singular, int(Status.SINGULAR), 0)
    return QuadraticRule(A, np.zeros_like(means), np.log(shares) - log_determinants[0] / 2, means, status)


def linear_class_scores(sample: Batch, members: Array, covariance: Array, ridge: float) -> LinearRule:
    """As `class_scores`, for classes with one covariance (d, d). Their common quadratic term is dropped."""
    shares = members.sum(-1)
    means = members @ sample.z[0].T / shares[:, None]
    precisions, _, singular = inverted(covariance[None, None], sample, np.array([ridge]))
    w = means @ precisions[0, 0]
    w0 = np.log(shares) - np.vecdot(w, means) / 2 - w / sample.scale @ sample.centre[0]
    return LinearRule(w / sample.scale, w0, np.where(singular, int(Status.SINGULAR), 0))


def class_covariances(z: Array, members: Array) -> Array:
    """(..., K, d, d), for points z (..., d, N) and their weights in each class (..., K, N)."""
    weights = (members / members.sum(-1, keepdims=True))[..., None, :]
    residuals = z[..., None, :, :] - np.vecdot(z[..., None, :, :], weights)[..., None]
    return (residuals * weights) @ residuals.swapaxes(-1, -2)


def pooled_covariance(sample: Batch, members: Array) -> Array:
    """(d, d): the within-class covariance of one sample."""
    return np.tensordot(members.sum(-1), class_covariances(sample.z[0], members), axes=1)


def inverted(covariances: Array, batch: Batch, ridge: Array) -> tuple[Array, Array, Array]:
    """The inverses and log-determinants of S + λI, for S (B, K, d, d), and which samples (B,) needed the limit."""
    identity = np.eye(covariances.shape[-1])
    ridged = covariances + batch.penalty(ridge)[:, None, None] * identity
    variances = np.linalg.eigvalsh(covariances)
    flat: Any = (variances[..., 0] < FLAT * np.maximum(variances[..., -1], 1)).any(-1)

    missing = np.maximum(_vanishing_ridge(covariances, batch.scale) - batch.penalty(ridge), 0) * flat[:, None]
    ridged += missing[:, None, None] * identity
    return np.linalg.inv(ridged), np.linalg.slogdet(ridged).logabsdet, flat & (ridge == 0)


def _vanishing_ridge(covariances: Array, scale: Array) -> Array:
    """(B, d): a tiny λ in standardised units. It is one λ for all features, as far as round-off lets it be."""
    sizes = np.minimum(scale / scale.min(-1, keepdims=True), 1e100) ** 2
    least = LEAST_RIDGE * np.einsum("bkii->bki", covariances).max(1)
    level = np.clip((least * sizes).max(-1, keepdims=True), *VANISHING_RIDGE)
    return np.maximum(level / sizes, least)
