"""The seven models of Nedel'ko (2016)."""

from typing import Any

from ..words import _, composed
from .base import Distribution
from .logistic_ellipse import LogisticEllipse, LogisticEverywhere
from .loss_model import LossModel
from .two_normals import TwoNormals

PAPER_MODELS: dict[int, tuple[str, Distribution]] = {
    1: (_("Two normals"), TwoNormals()),
    2: (_("Two normals, with noise"), TwoNormals(noise_weight=0.1)),
    3: (_("Logistic ellipse"), LogisticEllipse()),
    4: (_("Ellipse, with noise"), LogisticEllipse(noise_weight=0.1)),
    5: (_("Ellipse, logistic noise"), LogisticEverywhere(noise_weight=0.1)),
    6: (_("Steep logistic ellipse"), LogisticEllipse(slope=2.5)),
    7: (_("SVM's own density"), LossModel()),
}
NAMED = {
    str(number): (composed("{number}. {label}", number=number, label=label), model)
    for number, (label, model) in PAPER_MODELS.items()
}


def paper_model(number: int, **changes: Any) -> Distribution:
    """One of the seven models of Nedel'ko (2016), which docs/mathematics.md defines.

    Parameters
    ----------
    number : int
        From 1 to 7.
    **changes
        Other values for any of its parameters.

    Examples
    --------
    >>> import nedelko_core as nk
    >>> nk.paper_model(1, noise_weight=0.1) == nk.paper_model(2)
    True
    """
    if isinstance(number, bool) or number not in list(PAPER_MODELS):
        raise ValueError(_("the paper's models are numbered 1 to 7, not {number!r}", number=number))
    return PAPER_MODELS[number][1].replace(**changes)
