"""The Bayes rule and the Bayes risk of a weighted sum of parts."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np
from scipy.special import expit

from ..arrays import Array
from ..pacing import checkpoint
from ..rules import LinearRule
from ..solvers.batch import Batch
from ..solvers.hinge import hinge
from .densities import log_odds
from .integrals import Integrals
from .labellings import Coin, Graded
from .part import Part
from .shapes import Spread

COARSE, FINE = 1597, 121393  # lattice sizes; the coarse one only rules lines out quickly


@dataclass(frozen=True, eq=False)
class Bayes:
    """The best of all rules."""

    parts: Sequence[Part]
    integrals: Integrals

    @cached_property
    def rule(self) -> LinearRule | None:
        return linear_bayes_rule(self.parts, self._risk_of)

    @cached_property
    def risk(self) -> float:
        return self._risk_of(self.rule) if self.rule else bayes_risk(self.parts)

    def _risk_of(self, rule: LinearRule) -> float:
        return float(self.integrals.errors(rule.w[None], np.array([rule.w0])).sum())


def linear_bayes_rule(parts: Sequence[Part], risk: Callable[[LinearRule], float]) -> LinearRule | None:
    """The Bayes rule, if it is one of the lines that the parts suggest."""
    dimensions = parts[0].shape.dimensions
    parts = [part for part in parts if part.informative]
    lines = [labelling.bayes_rule() for part in parts if isinstance(labelling := part.labelling, Graded)]
    if len(lines) == len(parts) and len({part.labelling for part in parts}) == 1:
        return lines[0]
    lines += [line for pair in combinations(parts, 2) if (line := _between_normals(*pair))]
    if len(parts) == 2 and lines and all(isinstance(part.labelling, Coin) for part in parts):
        return lines[0]
    lines += _between_clusters(parts)
    constants = [LinearRule(np.zeros(dimensions), sign) for sign in (1, -1)]
    best = min([*lines, *constants], key=lambda line: float(risk(line)))
    for count in (COARSE, FINE) if dimensions == 2 else (2**10, 2**14):
        for X, _weights, odds in _probes(parts, count):
            if (odds * best.predict(X) < -2e-9).any():
                return None
    return best


def bayes_risk(parts: Sequence[Part]) -> float:
    """E min(g, 1 − g), on a lattice laid over each part."""
    informative = [part for part in parts if part.informative]
    risk = sum(part.weight for part in parts if not part.informative) / 2
    for _X, weights, odds in _probes(informative, FINE if parts[0].shape.dimensions == 2 else 2**14):
        risk += weights @ expit(-np.abs(odds))
    return max(float(risk), 0)


def _between_normals(first: Part, second: Part) -> LinearRule | None:
    """The Bayes rule of two normals that lean toward opposite classes and share a covariance."""
    match first, second:
        case Part(_, Spread(bounded=False) as one, Coin(p)), Part(_, Spread(bounded=False) as other, Coin(q)):
            if (p - 0.5) * (q - 0.5) >= 0 or not _same_covariance(one, other):
                return None
            w = (one.inverse_root @ np.subtract(one.centre, other.centre)) @ one.inverse_root
            prior_log_odds = np.log(first.weight * (p - 0.5) / (second.weight * (0.5 - q)))
            w0 = prior_log_odds - w @ np.add(one.centre, other.centre) / 2
            sign = np.sign(p - 0.5)
            return LinearRule(sign * w, sign * w0)
    return None


def _same_covariance(one: Spread, other: Spread) -> bool:
    if np.array_equal(one.root, other.root):
        return True
    relative = one.inverse_root @ other.root
    return np.abs(relative @ relative.T - np.eye(len(relative))).max() < 1e-12


def _between_clusters(parts: Sequence[Part]) -> list[LinearRule]:
    """If all parts are bounded, the widest line between those that lean toward one class and toward the other."""
    leans = [part.labelling.chance > 0.5 for part in parts if isinstance(part.labelling, Coin) and part.shape.bounded]
    if len(leans) < len(parts) or len(set(leans)) < 2:
        return []
    edges = [part.shape.outline() for part in parts]
    y = np.repeat(np.where(leans, 1, -1), [len(edge) for edge in edges])[None]
    return [hinge(Batch.of(np.concatenate(edges)[None], y, np.full(y.shape, 1 / y.size)), np.zeros(1))[0]]


def _probes(parts: Sequence[Part], count: int) -> Iterator[tuple[Array, Array, Array]]:
    """For each part: its lattice, the mass that each point stands for, and the log-odds there."""
    for part in parts:
        checkpoint()
        X = part.shape.lattice(count)
        yield X, part.weight / len(X) * np.add(*part.labelling.factors(X)), log_odds(parts, X)
