"""Any of our methods as a scikit-learn classifier."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit, log_expit, softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from .arrays import Array, row_weights
from .methods import SVM, Method
from .rules import LinearRule


class Classifier(ClassifierMixin, BaseEstimator):
    """Wraps a method, SVM by default. Its parameters are searched as `method__kappa` and the like.

    Once fitted it has `classes_`, `rules_` and `status_`, and for a linear method `coef_` and `intercept_`. There is
    one rule for two classes, and otherwise one a class.
    """

    def __init__(self, method: Method | None = None) -> None:
        self.method = method

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        settings = self.method.settings() if deep and isinstance(self.method, Method) else {}
        return {"method": self.method} | {f"method__{name}": value for name, value in settings.items()}

    def set_params(self, **params: Any) -> Self:
        nested = {key.removeprefix("method__"): params.pop(key) for key in list(params) if key.startswith("method__")}
        super().set_params(**params)
        if nested:
            self.method = self._method().replace(**nested)
        return self

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        rows, labels = validate_data(self, X, y, dtype=float)
        check_classification_targets(labels)
        weights = row_weights("sample_weight", sample_weight, rows)
        if weights.ndim != 1:
            raise ValueError(f"sample_weight must have one axis, not the shape {weights.shape}")
        used = weights > 0
        rows, weights = rows[used], weights[used]
        self.classes_, classes = np.unique(labels[used], return_inverse=True)
        if not self._method().has_own_fit:  # which may take no weights
            rows, classes, weights = _merge_copies(rows, classes, weights)
        if len(self.classes_) > 2:
            self.rules_ = self._method().fit_classes(rows, classes, weights)
        else:
            self.rules_ = self._method().fit(rows, np.where(classes == classes.max(), 1, -1)[None], weights)
        self.status_ = self.rules_.status.copy()
        return self

    @property
    def coef_(self) -> Array:
        return self._lines().w

    @property
    def intercept_(self) -> Array:
        return self._lines().w0

    def decision_function(self, X: ArrayLike) -> Array:
        check_is_fitted(self)
        f = self.rules_.decision(validate_data(self, X, dtype=float, reset=False))
        return f[0] if len(f) == 1 else f.T

    def predict(self, X: ArrayLike) -> Array:
        f = self.decision_function(X)
        return self.classes_[np.where(f >= 0, -1, 0) if f.ndim == 1 else f.argmax(1)]

    @available_if(lambda self: self._method().estimates_posterior)
    def predict_proba(self, X: ArrayLike) -> Array:
        f = self.decision_function(X)
        if len(self.classes_) == 1:
            return np.ones((len(f), 1))
        if f.ndim == 1:
            return expit(np.column_stack([-f, f]))
        return softmax(f if self._method().fits_classes_jointly else log_expit(f), axis=1)

    def _method(self) -> Method:
        if not isinstance(self.method, Method | None):
            raise ValueError(f"method must be one of Nedelko's methods, not {self.method!r}")
        return self.method or SVM()

    def _lines(self) -> LinearRule:
        if not isinstance(self.rules_, LinearRule):
            raise AttributeError("only a linear method has coef_ and intercept_")
        return self.rules_


def _merge_copies(rows: Array, classes: Array, weights: Array) -> tuple[Array, Array, Array]:
    """One weighted row for all copies of it, so that a weight of k is k copies even where a method cuts folds."""
    distinct, places = np.unique(np.column_stack([rows, classes]), axis=0, return_inverse=True)
    if len(distinct) == len(rows) and (weights == weights[0]).all():
        return rows, classes, weights
    return distinct[:, :-1], distinct[:, -1].astype(int), np.bincount(places, weights)


def as_estimator(method: Method) -> Classifier:
    """The method as a scikit-learn classifier, which takes any labels and `sample_weight`.

    Beyond two classes Fisher is LDA, logistic regression is multinomial, and QDA and naive Bayes fit one normal a
    class. Other methods fit each class against the rest.

    Examples
    --------
    >>> import nedelko_core as nk
    >>> from sklearn.datasets import load_iris
    >>> X, y = load_iris(return_X_y=True)
    >>> nk.as_estimator(nk.Fisher()).fit(X, y).score(X, y)
    0.98
    """
    return Classifier(method)
