"""The seven models of Nedel'ko (2016)."""

from typing import Any

from .base import Distribution
from .logistic_ellipse import LogisticEllipse, LogisticEverywhere
from .loss_model import LossModel
from .two_normals import TwoNormals

PAPER_MODELS: dict[int, tuple[str, Distribution]] = {
    1: ("Two normals", TwoNormals()),
    2: ("Two normals, with noise", TwoNormals(noise_weight=0.1)),
    3: ("Logistic ellipse", LogisticEllipse()),
    4: ("Ellipse, with noise", LogisticEllipse(noise_weight=0.1)),
    5: ("Ellipse, logistic noise", LogisticEverywhere(noise_weight=0.1)),
    6: ("Steep logistic ellipse", LogisticEllipse(slope=2.5)),
    7: ("SVM's own density", LossModel()),
}
NAMED = {str(number): (f"{number}. {label}", model) for number, (label, model) in PAPER_MODELS.items()}


def paper_model(number: int, **changes: Any) -> Distribution:
    """Model 1 to 7, with any of its parameters changed, as in `paper_model(2, noise_weight=0.25)`."""
    if isinstance(number, bool) or number not in list(PAPER_MODELS):
        raise ValueError(f"the paper's models are numbered 1 to 7, not {number!r}")
    return PAPER_MODELS[number][1].replace(**changes)
