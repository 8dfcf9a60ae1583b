"""Methods turn samples, or distributions, into rules."""

from .base import Method
from .fisher import Fisher
from .kernel import Kernel
from .least_error import LeastError
from .least_squares import LeastSquares
from .logistic import Logistic
from .perceptron import Perceptron
from .prototypes import NearestPrototype
from .svm import SVM
from .tuned_svm import TunedSVM

# Links and study files use these keys, so none may change. Pages and contract tests read this table.
METHODS: dict[str, type[Method]] = {
    "fisher": Fisher,
    "logistic": Logistic,
    "svm": SVM,
    "least_squares": LeastSquares,
    "perceptron": Perceptron,
    "least_error": LeastError,
    "prototype": NearestPrototype,
    "tuned_svm": TunedSVM,
}

__all__ = [
    "METHODS",
    "SVM",
    "Fisher",
    "Kernel",
    "LeastError",
    "LeastSquares",
    "Logistic",
    "Method",
    "NearestPrototype",
    "Perceptron",
    "TunedSVM",
]
