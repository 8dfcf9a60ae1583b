"""The reference models. Each was found by its command, and its lead confirmed on 100,000 fresh samples.

Links name these models, so a better one gets a new name rather than an old one's place.
"""

from dataclasses import dataclass

from ..words import _, joined
from .labellings import Coin
from .mixture import Mixture
from .part import Part
from .shapes import Ellipse


@dataclass(frozen=True)
class Reference:
    """A distribution on which one method leads by most, with its lead as confirmed on fresh samples."""

    model: Mixture
    label: str
    why: str
    command: str
    lead: float
    margin: float  # half the width of the lead's 95% interval


def _discs(radius: float, *discs: tuple[float, tuple[float, float], float]) -> Mixture:
    """Equal discs, each given by its weight, its centre and its chance of class +1."""
    return Mixture([Part(weight, Ellipse(centre, (radius, radius)), Coin(chance)) for weight, centre, chance in discs])


GALLERY = {
    "fisher": Reference(
        _discs(
            0.33,
            (0.15, (3.77, 7.74), 1),
            (0.14, (6.78, -6.0), 1),
            (0.94, (-5.31, 2.86), 0.38),
            (0.3, (-7.71, 3.62), 0),
        ),
        label=_("Fisher's best"),
        why=_(
            "The far blue clusters set Fisher's mean, and keep its line in the gap. The others heed only doubtful"
            " points, and cut into the mixed cluster."
        ),
        command="nedelko search fisher --generations 150 --repeats 500",
        lead=0.0313,
        margin=0.0003,
    ),
    "logistic": Reference(
        _discs(
            0.37,
            (0.73, (7.13, 7.16), 0.78),
            (0.57, (1.52, -3.52), 1),
            (0.71, (-7.93, 8.52), 0.21),
            (0.55, (-0.69, -3.49), 0),
        ),
        label=_("Logistic's best"),
        why=_(
            "The two pure clusters lie close together. SVM gives one up even at N = ∞, and the far mixed ones "
            "sway Fisher's means."
        ),
        command="nedelko search logistic --family discs --generations 200 --repeats 3000",
        lead=0.0381,
        margin=0.0005,
    ),
    "svm": Reference(
        _discs(
            0.3,
            (0.21, (6.5, 8.91), 1),
            (0.41, (8.12, -8.42), 1),
            (0.44, (-1.09, 0.6), 0),
            (0.68, (-8.8, 3.11), 0.5),
        ),
        label=_("SVM's best"),
        why=_(
            "A far coin-toss cluster drags the other two lines past the green one, even at N = ∞. SVM only needs "
            "it inside its band."
        ),
        command="nedelko search svm --family discs --generations 220 --seed 1",
        lead=0.1325,
        margin=0.0008,
    ),
}
NAMED = {f"best_{name}": (entry.label, entry.model) for name, entry in GALLERY.items()}


def reference_model(name: str) -> Mixture:
    """The distribution on which one method leads the other two by most, at N = 30.

    Parameters
    ----------
    name : {"fisher", "logistic", "svm"}
        The method that leads.

    Examples
    --------
    >>> import nedelko_core as nk
    >>> len(nk.reference_model("svm").parts)
    4
    """
    if not isinstance(name, str) or name not in GALLERY:
        raise ValueError(_("the reference models are {names}, not {name!r}", names=joined(GALLERY, ", "), name=name))
    return GALLERY[name].model
