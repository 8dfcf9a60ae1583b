"""Kernels and scikit-learn classifiers as the methods of a study. They are fitted one sample at a time."""

import warnings
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning

from ..arrays import Array
from ..distributions import Distribution
from ..methods import Kernel
from ..rules import LinearRule, Status


def score_classifier(
    classifier: Any, model: Distribution, X: Array, y: Array, seed: tuple[int, int]
) -> tuple[Array, Array]:
    """The risk and the status of a fit to each sample."""
    risks, statuses = np.empty(len(X)), np.zeros(len(X), dtype=int)
    probes = model.lattice(233)[0]
    for i, state in enumerate(np.random.SeedSequence(seed).generate_state(len(X))):
        if (y[i] == y[i, 0]).all():
            rule = LinearRule([0, 0], y[i, 0], Status.ONE_CLASS)
            risks[i], statuses[i] = model.risk(rule), rule.status
        elif isinstance(classifier, Kernel):
            curved = classifier.fit(X[i], y[i])
            risks[i], statuses[i] = model.curved_risk(curved), curved.status
        else:
            fitted, statuses[i] = _fit(classifier, X[i], y[i], int(state))
            line = _as_line(fitted, probes)
            risks[i] = model.risk(line) if line else model.curved_risk(fitted)
            statuses[i] |= line.status if line else 0
    return risks, statuses


def _fit(classifier: Any, X: Array, y: Array, state: int) -> tuple[Any, Status]:
    fresh = clone(classifier)
    unseeded = [key for key, value in fresh.get_params().items() if key.endswith("random_state") and value is None]
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", ConvergenceWarning)
        fresh.set_params(**dict.fromkeys(unseeded, state)).fit(X, y)
    stopped = any(issubclass(warning.category, ConvergenceWarning) for warning in caught)
    return fresh, Status.UNCONVERGED if stopped else Status(0)


def _as_line(fitted: Any, probes: Array) -> LinearRule | None:
    """The classifier as a linear rule, whose risk is exact, if it acts as one on all the probes."""
    if not hasattr(fitted, "decision_function"):
        return None
    f = np.ravel(fitted.decision_function(np.vstack([np.eye(3, 2), probes])))
    if len(f) != len(probes) + 3 or not np.isfinite(f).all():
        return None
    line = LinearRule(f[:2] - f[2], f[2])
    straight = np.abs(line.decision(probes) - f[3:]).max() <= 1e-9 * np.abs(f).max()
    return line if straight and (line.predict(probes) == fitted.predict(probes)).all() else None
