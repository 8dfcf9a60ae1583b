"""Any of our methods as a scikit-learn classifier."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import log_expit, softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from .arrays import Array
from .methods import SVM, Method
from .rules import LinearRule


class Classifier(ClassifierMixin, BaseEstimator):
    """Wraps a method, SVM by default. Its parameters are searched as `method__kappa` and the like.

    With more than two classes, each is fitted against the rest.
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

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        rows, labels = validate_data(self, X, y, dtype=float)
        check_classification_targets(labels)
        self.classes_ = np.unique(labels)
        positives = self.classes_[-1:] if len(self.classes_) <= 2 else self.classes_
        rules = self._method().fit(rows, np.where(labels == positives[:, None], 1, -1))
        self.coef_, self.intercept_, self.status_ = rules.w.copy(), rules.w0, rules.status
        return self

    def decision_function(self, X: ArrayLike) -> Array:
        check_is_fitted(self)
        f = LinearRule(self.coef_, self.intercept_).decision(validate_data(self, X, dtype=float, reset=False))
        return f[0] if len(f) == 1 else f.T

    def predict(self, X: ArrayLike) -> Array:
        f = self.decision_function(X)
        return self.classes_[np.where(f >= 0, -1, 0) if f.ndim == 1 else f.argmax(1)]

    @available_if(lambda self: self._method().estimates_posterior)
    def predict_proba(self, X: ArrayLike) -> Array:
        f = self.decision_function(X)
        return softmax(log_expit(np.column_stack([-f, f])[:, -len(self.classes_) :] if f.ndim == 1 else f), axis=1)

    def _method(self) -> Method:
        if not isinstance(self.method, Method | None):
            raise ValueError(f"method must be one of Nedelko's methods, not {self.method!r}")
        return self.method or SVM()


def as_estimator(method: Method) -> Classifier:
    """The method as a scikit-learn classifier."""
    return Classifier(method)
