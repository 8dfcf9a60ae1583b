"""Mixtures to start from, each of which breaks one of the textbook's assumptions."""

from ..words import _
from .labellings import Coin
from .mixture import Mixture
from .part import Part
from .shapes import Ellipse, Normal, Oval


def _mirrored(weight: float, centre: tuple[float, float], axes: tuple[float, float], chance: float = 1) -> list[Part]:
    """Two normals at ±centre, each of which leans toward its own class with this chance."""
    opposite = (-centre[0], -centre[1])
    return [
        Part(weight, Normal(centre, axes, 45), Coin(chance)),
        Part(weight, Normal(opposite, axes, 45), Coin(round(1 - chance, 12))),
    ]


def _two_classes(share: float, positive: Oval, negative: Oval) -> list[Part]:
    return [Part(share, positive, Coin(1)), Part(round(1 - share, 12), negative, Coin(0))]


_UNEQUAL = _two_classes(0.5, Normal((1, 0), (1, 0.5), 45), Normal((-1, 0), (2.5, 1.5), -45))
_UNBALANCED = _two_classes(0.15, Normal((1, 0), (2, 1), 45), Normal((-1, 0), (2, 1), 45))
_HEAVY_TAILS = _mirrored(0.42, (1, 0), (1, 0.5)) + _mirrored(0.08, (1, 0), (4, 2))
_FLIPPED = _mirrored(0.5, (2.5, 0), (2, 1), chance=0.85)
_XOR = [Part(0.25, Normal((x1, x2)), Coin(1 if x1 == x2 else 0)) for x1 in (2, -2) for x2 in (2, -2)]
_INSIDE = _two_classes(0.5, Normal((0, 0), (0.8, 0.8)), Ellipse((0, 0), (4, 4)))

NAMED = {
    "unequal": (_("Unequal covariances"), Mixture(_UNEQUAL)),
    "unbalanced": (_("Unbalanced classes"), Mixture(_UNBALANCED)),
    "heavy_tails": (_("Heavy tails"), Mixture(_HEAVY_TAILS)),
    "flipped": (_("Flipped labels"), Mixture(_FLIPPED)),
    "xor": (_("XOR"), Mixture(_XOR)),
    "inside": (_("A class inside another"), Mixture(_INSIDE)),
}
