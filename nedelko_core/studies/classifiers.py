"""scikit-learn classifiers as the methods of a study. They are fitted one sample at a time."""

import warnings
from types import SimpleNamespace
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning

from ..arrays import Array
from ..distributions import Distribution
from ..pacing import checkpoint
from ..rules import LinearRule, Rule, Status
from .scores import Score, flags_of

PROBES = 1000  # points of the distribution on which a classifier must act as a line, to be scored as one
STRAIGHT = 1e-9  # how far its f may stray from that line's, as a share of its largest value
FIT_ERRORS = (ValueError, ArithmeticError, LookupError, RuntimeError)  # what an awkward sample can cause


def score_classifier(
    classifier: Any, model: Distribution, X: Array, y: Array, states: Array, score: Score
) -> tuple[Array, Array]:
    """The score and the flags of a fit to each sample. `states` seed a classifier that has no seed of its own."""
    scores = np.empty(len(X))
    flags = np.zeros(len(X), dtype=int)
    probes, _labels = model.sample(PROBES)
    for index, state in enumerate(states):
        checkpoint()
        try:
            rule, status = _fit(classifier, X[index], y[index], int(state))
            rule = _scorable(rule, probes, score)
            scores[index] = score.of(model, rule)  # some classifiers fail only when they first predict
        except TypeError as error:  # scikit-learn's word for a bad parameter, which no other sample would cure
            raise ValueError(f"{type(classifier).__name__} cannot be fitted: {error}") from error
        except FIT_ERRORS:
            status = Status.FAILED
            rule = _constant_rule(X[index], y[index], status)
            scores[index] = score.of(model, rule)
        flags[index] = int(status) | flags_of(model, rule)
    return scores, flags


def _fit(classifier: Any, X: Array, y: Array, state: int) -> tuple[Any, Status]:
    if (y == y[0]).all():
        return _constant_rule(X, y, Status.ONE_CLASS), Status.ONE_CLASS
    fresh = clone(classifier, safe=False)
    if hasattr(fresh, "get_params"):
        unseeded = [key for key, value in fresh.get_params().items() if key.endswith("random_state") and value is None]
        fresh.set_params(**dict.fromkeys(unseeded, state))
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", ConvergenceWarning)
        fitted = fresh.fit(X.copy(), y.copy())  # the other methods get this sample too
    stopped = any(issubclass(warning.category, ConvergenceWarning) for warning in caught)
    return fitted if isinstance(fitted, Rule) else fresh, Status.UNCONVERGED if stopped else Status(0)


def _constant_rule(X: Array, y: Array, status: Status) -> LinearRule:
    """Always the sample's larger class."""
    return LinearRule(np.zeros(X.shape[-1]), 1 if y.sum() >= 0 else -1, status)


def _scorable(fitted: Any, probes: Array, score: Score) -> Any:
    if isinstance(fitted, Rule):
        return fitted
    line = _as_line(fitted, probes)
    if score.score != "log_loss":
        return line or fitted
    # A decision function need not be the log-odds, as SVC's is not.
    if line and np.allclose(np.tanh(line.decision(probes) / 2), np.diff(fitted.predict_proba(probes))[:, 0]):
        return line
    return SimpleNamespace(predict=fitted.predict, predict_proba=fitted.predict_proba)


def _as_line(fitted: Any, probes: Array) -> LinearRule | None:
    """The classifier as a linear rule, whose scores are exact, if it acts as one on all the probes."""
    if not hasattr(fitted, "decision_function"):
        return None
    dimensions = probes.shape[-1]
    points = np.vstack([np.zeros(dimensions), np.eye(dimensions), probes])
    f = np.ravel(fitted.decision_function(points))
    if len(f) != len(points) or not np.isfinite(f).all():
        return None
    line = LinearRule(f[1 : dimensions + 1] - f[0], f[0])
    straight = np.abs(line.decision(points) - f).max() <= STRAIGHT * np.abs(f).max()
    return line if straight and (line.predict(probes) == fitted.predict(probes)).all() else None
