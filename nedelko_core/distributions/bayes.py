"""The Bayes rule and the Bayes risk of a weighted sum of parts."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations

import numpy as np

from ..arrays import Array
from ..rules import LinearRule
from ..solvers.batch import Batch
from ..solvers.hinge import hinge
from .labellings import Coin, Graded
from .part import Part
from .shapes import Normal, Point

COARSE, FINE = 1597, 121393  # lattice sizes; the coarse one only rules lines out quickly


def linear_bayes_rule(parts: Sequence[Part], risk: Callable[[LinearRule], Array]) -> LinearRule | None:
    """The Bayes rule, if it is one of the lines that the parts suggest."""
    parts = [part for part in parts if part.informative]
    lines = [labelling.bayes_rule for part in parts if isinstance(labelling := part.labelling, Graded)]
    if len(lines) == len(parts) and len({part.labelling for part in parts}) == 1:
        return lines[0]
    lines += [line for pair in combinations(parts, 2) if (line := _between_normals(*pair))]
    if len(parts) == 2 and lines and all(isinstance(part.labelling, Coin) for part in parts):
        return lines[0]
    lines += _between_clusters(parts)
    best = min([*lines, LinearRule([0, 0], 1), LinearRule([0, 0], -1)], key=lambda line: float(risk(line)))
    for count in COARSE, FINE:
        for _, X, positive, negative in _probes(parts, count):
            if ((positive - negative) * best.predict(X) < -1e-9 * (positive + negative)).any():
                return None
    return best


def bayes_risk(parts: Sequence[Part]) -> float:
    """E min(g, 1 − g), on a lattice laid over each part."""
    informative = [part for part in parts if part.informative]
    risk = (1 - sum(part.weight for part in informative)) / 2
    for weight, _, positive, negative in _probes(informative, FINE):
        risk += weight * np.mean(np.minimum(positive, negative) / (positive + negative))
    return max(float(risk), 0)


def point_masses(parts: Sequence[Part], X: Array) -> Array:
    """P(x, +1) and P(x, −1) of exactly these points, on a new first axis."""
    masses = np.zeros((2, *X.shape[:-1]))
    for part in parts:
        if isinstance(part.shape, Point):
            masses += part.weight * np.equal(X, part.shape.centre).all(-1) * np.array(part.labelling.factors(X))
    return masses


def _between_normals(first: Part, second: Part) -> LinearRule | None:
    """The Bayes rule of two normals that lean toward opposite classes and share a covariance."""
    match first, second:
        case Part(_, Normal() as one, Coin(p)), Part(_, Normal() as other, Coin(q)) if (p - 0.5) * (q - 0.5) < 0:
            covariance = one.root @ one.root.T
            if np.abs(covariance - other.root @ other.root.T).max() > 1e-12 * min(one.axes) ** 2:
                return None
            whiten = np.linalg.inv(one.root)
            w = whiten.T @ (whiten @ np.subtract(one.centre, other.centre))
            log_odds = np.log(first.weight * (p - 0.5) / (second.weight * (0.5 - q)))
            sign = np.sign(p - 0.5)
            return LinearRule(sign * w, sign * (log_odds - w @ np.add(one.centre, other.centre) / 2))
    return None


def _between_clusters(parts: Sequence[Part]) -> list[LinearRule]:
    """If all parts are bounded, the widest line between those that lean toward one class and toward the other."""
    leans = [part.labelling.chance > 0.5 for part in parts if isinstance(part.labelling, Coin) and part.shape.bounded]
    if len(leans) < len(parts) or len(set(leans)) < 2:
        return []
    edges = [part.shape.outline() for part in parts]
    y = np.repeat(np.where(leans, 1, -1), [len(edge) for edge in edges])[None]
    return [hinge(Batch.of(np.concatenate(edges)[None], y, np.full(y.shape, 1 / y.size)), np.zeros(1))[0]]


def _probes(parts: Sequence[Part], count: int) -> Iterator[tuple[float, Array, Array, Array]]:
    """For each part: its weight, its lattice, and both classes' density or mass there."""
    for part in parts:
        X = part.shape.lattice(count)
        if isinstance(part.shape, Point):
            positive, negative = point_masses(parts, X)
        else:
            positive, negative = np.sum([other.weight * other.densities(X) for other in parts], axis=0)
        yield part.weight, X, positive, negative
