"""Mixtures to start from, each of which breaks one of the textbook's assumptions."""

from .labellings import Coin
from .mixture import Mixture
from .part import Part
from .shapes import Ellipse, Normal


def _mirrored(weight: float, centre: tuple[float, float], axes: tuple[float, float], chance: float = 1) -> list[Part]:
    opposite = (-centre[0], -centre[1])
    return [
        Part(weight, Normal(centre, axes, 45), Coin(chance)),
        Part(weight, Normal(opposite, axes, 45), Coin(round(1 - chance, 12))),
    ]


NAMED = {
    key: (label, Mixture(tuple(parts)))
    for key, label, parts in [
        (
            "unequal",
            "Unequal covariances",
            [Part(0.5, Normal((1, 0), (1, 0.5), 45), Coin(1)), Part(0.5, Normal((-1, 0), (2.5, 1.5), -45), Coin(0))],
        ),
        (
            "unbalanced",
            "Unbalanced classes",
            [Part(0.15, Normal((1, 0), (2, 1), 45), Coin(1)), Part(0.85, Normal((-1, 0), (2, 1), 45), Coin(0))],
        ),
        ("heavy_tails", "Heavy tails", _mirrored(0.42, (1, 0), (1, 0.5)) + _mirrored(0.08, (1, 0), (4, 2))),
        ("flipped", "Flipped labels", _mirrored(0.5, (2.5, 0), (2, 1), chance=0.85)),
        (
            "xor",
            "XOR",
            [Part(0.25, Normal((x1, x2)), Coin(int(x1 * x2 > 0))) for x1 in (2, -2) for x2 in (2, -2)],
        ),
        (
            "inside",
            "A class inside another",
            [Part(0.5, Normal((0, 0), (0.8, 0.8)), Coin(1)), Part(0.5, Ellipse((0, 0), (4, 4)), Coin(0))],
        ),
    ]
}
