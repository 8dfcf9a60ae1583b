from .base import Method
from .fisher import Fisher
from .logistic import Logistic
from .svm import SVM
