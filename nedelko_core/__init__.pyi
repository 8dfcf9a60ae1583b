from .distributions import (
    Coin,
    Distribution,
    Ellipse,
    LogisticEllipse,
    LogisticEverywhere,
    LossModel,
    Mixture,
    Normal,
    Part,
    Point,
    Posterior,
    TwoNormals,
    paper_model,
)
from .distributions.gallery import reference_model
from .edits import Edit
from .estimator import as_estimator
from .figures.scene import plot
from .formats.files import read_distribution, read_study, write_distribution, write_study
from .losses import Hinge, LogLoss, Sigmoid, Squared, ZeroOne
from .methods import (
    SVM,
    Fisher,
    Kernel,
    LeastError,
    LeastSquares,
    Logistic,
    Method,
    NearestPrototype,
    Perceptron,
    TunedSVM,
)
from .rules import LinearRule, Status
from .scenario import Scenario
from .studies import Results, Study, study
from .studies.search import search
from .version import __version__

__all__ = [
    "SVM",
    "Coin",
    "Distribution",
    "Edit",
    "Ellipse",
    "Fisher",
    "Hinge",
    "Kernel",
    "LeastError",
    "LeastSquares",
    "LinearRule",
    "LogLoss",
    "Logistic",
    "LogisticEllipse",
    "LogisticEverywhere",
    "LossModel",
    "Method",
    "Mixture",
    "NearestPrototype",
    "Normal",
    "Part",
    "Perceptron",
    "Point",
    "Posterior",
    "Results",
    "Scenario",
    "Sigmoid",
    "Squared",
    "Status",
    "Study",
    "TunedSVM",
    "TwoNormals",
    "ZeroOne",
    "__version__",
    "as_estimator",
    "paper_model",
    "plot",
    "read_distribution",
    "read_study",
    "reference_model",
    "search",
    "study",
    "write_distribution",
    "write_study",
]
