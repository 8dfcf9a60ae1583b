"""Methods turn samples, or distributions, into rules."""

from pkgutil import resolve_name

from .base import Method
from .fisher import Fisher
from .kernel import Kernel
from .least_error import LeastError
from .least_squares import LeastSquares
from .logistic import Logistic
from .naive_bayes import NaiveBayes
from .perceptron import Perceptron
from .prototypes import NearestPrototype
from .qda import QDA
from .rosenblatt import Rosenblatt
from .svm import SVM
from .tuned_svm import TunedSVM

# Each method's key, file and class. Links and study files use the keys, so none may change.
_PLACES = {
    "fisher": "fisher:Fisher",
    "logistic": "logistic:Logistic",
    "svm": "svm:SVM",
    "least_squares": "least_squares:LeastSquares",
    "perceptron": "perceptron:Perceptron",
    "least_error": "least_error:LeastError",
    "prototype": "prototypes:NearestPrototype",
    "tuned_svm": "tuned_svm:TunedSVM",
    "naive_bayes": "naive_bayes:NaiveBayes",
    "qda": "qda:QDA",
    "rosenblatt": "rosenblatt:Rosenblatt",
}
METHODS: dict[str, type[Method]] = {key: resolve_name(f"{__name__}.{place}") for key, place in _PLACES.items()}
