"""The Bayes rule and the Bayes risk of a weighted sum of parts."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np
from scipy.special import expit

from ..arrays import Array, read_only
from ..lazy import cached_property
from ..pacing import checkpoint
from ..rules import LinearRule, QuadraticRule
from ..solvers.batch import Batch
from ..solvers.hinge import hinge
from . import accuracy
from .densities import log_odds, point_masses
from .integrals import Integrals
from .labellings import Coin, Graded
from .lattices import normal_lattice, sobol_count
from .part import Part
from .plane_sweep import swept_bayes_risk
from .quadratic import quadratic_errors
from .shapes import Point, Spread

TIED_LOG_ODDS = 2e-9
PROBE_RADIUS = 5  # in standard deviations: a boundary that is straight this far out counts as a line
PROBES_BEYOND_PLANE = 2**11
BESIDE_LINE = 1e-6  # in standard deviations


@dataclass(frozen=True, eq=False)
class Bayes:
    """The best of all rules."""

    parts: Sequence[Part]
    integrals: Integrals

    @cached_property
    def rule(self) -> LinearRule | None:
        """The Bayes rule, if it is one of the lines that the parts suggest."""
        parts = self._informative
        labellings = dict.fromkeys(part.labelling for part in parts)
        lines = [labelling.bayes_rule() for labelling in labellings if isinstance(labelling, Graded)]
        if len(lines) == len(labellings) == 1:
            return lines[0]
        pairs = [pair for pair in combinations(parts, 2) if _are_opposed(*pair) and _same_covariance(*pair)]
        lines += [_between_normals(*pair) for pair in pairs]
        if len(parts) == 2 and pairs and (_are_opposed_normals(parts) or _are_mirrored(*parts)):
            return lines[0]
        return self._checked([*lines, *_between_clusters(parts), *self._constants])

    @cached_property
    def risk(self) -> float:
        """E min(g, 1 − g)."""
        if self.rule:
            return float(self._risks([self.rule])[0])
        risk = sum(part.weight for part in self.parts if not part.informative) / 2

        # Point masses and densities do not overlap, so each has its own share of the risk.
        places = {part.shape.centre for part in self._informative if isinstance(part.shape, Point)}
        if places:
            risk += point_masses(self._informative, np.array(sorted(places))).min(0).sum()
        if self._spread_parts:
            risk += _curved_risk(self._spread_parts)
        return float(risk)

    @property
    def accuracy(self) -> float:
        """How far `risk` may be off."""
        if self.rule or not self._spread_parts or _are_opposed_normals(self._spread_parts):
            return accuracy.EXACT
        return accuracy.PLANE_SWEEP if self.parts[0].shape.dimensions == 2 else accuracy.LATTICE

    @cached_property
    def _spread_parts(self) -> list[Part]:
        return [part for part in self._informative if isinstance(part.shape, Spread)]

    @cached_property
    def _informative(self) -> list[Part]:
        return [part for part in self.parts if part.informative]

    @property
    def _constants(self) -> list[LinearRule]:
        return [LinearRule(np.zeros(self.parts[0].shape.dimensions), sign) for sign in (1, -1)]

    def _risks(self, lines: Sequence[LinearRule]) -> Array:
        w = np.array([line.w for line in lines])
        return self.integrals.errors(w, np.array([line.w0 for line in lines])).sum(-1)

    def _checked(self, lines: Sequence[LinearRule]) -> LinearRule | None:
        """The best of these lines, if it agrees with the sign of the log-odds all over every part."""
        line = lines[int(self._risks(lines).argmin())]
        for stride in 16, 1:  # a few probes rule most lines out
            for part in self._informative:
                checkpoint()
                X = _probes(part.shape, line, stride)
                if (log_odds(self._informative, X) * line.predict(X) < -TIED_LOG_ODDS).any():
                    return None
        return line


def _curved_risk(parts: Sequence[Part]) -> float:
    """The Bayes risk of parts with densities: that of two normals' conic, or a sweep of the plane, or a lattice's."""
    if _are_opposed_normals(parts):
        return float(quadratic_errors(parts, _quadratic_between(*parts).reshape(1)).sum())
    if parts[0].shape.dimensions == 2:
        return swept_bayes_risk(parts)

    count = sobol_count(parts[0].shape.dimensions, len(parts))
    risk = 0.0
    for part in parts:
        checkpoint()
        X = part.shape.lattice(count)
        masses = part.weight / count * np.add(*part.labelling.factors(X))
        risk += masses @ expit(-np.abs(log_odds(parts, X)))
    return float(risk)


def _lean(part: Part) -> float:
    """P(y = +1) − P(y = −1) of a part that is labelled by a coin, and 0 for any other."""
    return part.weight * (2 * part.labelling.chance - 1) if isinstance(part.labelling, Coin) else 0


def _are_opposed(first: Part, second: Part) -> bool:
    """Whether each is a normal or a t, and their coins lean toward opposite classes."""
    return not first.shape.bounded and not second.shape.bounded and _lean(first) * _lean(second) < 0


def _are_opposed_normals(parts: Sequence[Part]) -> bool:
    return len(parts) == 2 and _are_opposed(*parts) and all(part.shape.is_normal for part in parts)


def _are_mirrored(first: Part, second: Part) -> bool:
    """Whether two opposed parts have the same tails and lean equally, so that the nearer centre wins."""
    return _shape(first).standard == _shape(second).standard and math.isclose(_lean(first), -_lean(second))


def _shape(part: Part) -> Spread:
    assert isinstance(part.shape, Spread)
    return part.shape


def _same_covariance(first: Part, second: Part) -> bool:
    one = _shape(first)
    other = _shape(second)
    if one.root.tolist() == other.root.tolist():
        return True
    relative = one.inverse_root @ other.root
    return np.abs(relative @ relative.T - np.eye(len(relative))).max() < 1e-12


def _between_normals(first: Part, second: Part) -> LinearRule:
    """The Bayes rule of two opposed normals that share a covariance."""
    one = _shape(first)
    other = _shape(second)
    w = (one.inverse_root @ np.subtract(one.centre, other.centre)) @ one.inverse_root
    w0 = np.log(-_lean(first) / _lean(second)) - w @ np.add(one.centre, other.centre) / 2
    sign = np.sign(_lean(first))
    return LinearRule(sign * w, sign * w0)


def _quadratic_between(first: Part, second: Part) -> QuadraticRule:
    """The Bayes rule of any two opposed normals, written about the first one's centre."""
    one = _shape(first)
    other = _shape(second)
    gap = other.inverse_root @ np.subtract(one.centre, other.centre)
    A = (other.inverse_root.T @ other.inverse_root - one.inverse_root.T @ one.inverse_root) / 2
    w0 = np.log(-_lean(first) / _lean(second)) + other.log_volume - one.log_volume + gap @ gap / 2
    sign = np.sign(_lean(first))
    return QuadraticRule(sign * A, sign * gap @ other.inverse_root, sign * w0, one.centre)


def _between_clusters(parts: Sequence[Part]) -> list[LinearRule]:
    """If all parts are bounded, the widest line between those that lean toward one class and toward the other."""
    leans = [np.sign(_lean(part)) if part.shape.bounded else 0 for part in parts]
    if set(leans) != {1, -1}:
        return []
    edges = [part.shape.outline() for part in parts]
    y = np.repeat(leans, [len(edge) for edge in edges])[None]
    return [hinge(Batch.of(np.concatenate(edges)[None], y, np.full(y.shape, 1 / y.size)), np.zeros(1))[0]]


def _probes(shape: Spread | Point, line: LinearRule, stride: int) -> Array:
    """Points all over a shape, and close beside the line on both sides, where a slight bend would show."""
    if isinstance(shape, Point):
        return np.array([shape.centre])
    draws = _rings() if shape.dimensions == 2 else normal_lattice(PROBES_BEYOND_PLANE, shape.dimensions)
    z = shape.standard.from_normal(draws[::stride])
    gradient = line.w @ shape.root
    steepness = np.linalg.norm(gradient)
    if steepness == 0:
        return shape.place(z)
    normal = gradient / steepness
    some = z[::16]
    on_line = some - np.outer(some @ normal + line.decision(shape.centre) / steepness, normal)
    on_line = on_line[np.vecdot(on_line, on_line) < np.vecdot(some, some).max()]
    return shape.place(np.vstack([z, on_line + BESIDE_LINE * normal, on_line - BESIDE_LINE * normal]))


@cache
def _rings() -> Array:
    """A polar grid in the plane. Its odd number of spokes lets any stride visit them all."""
    radii = np.linspace(0.05, PROBE_RADIUS, 36)[:, None, None]
    turns = np.arange(101) * (2 * np.pi / 101)
    return read_only((radii * np.column_stack([np.cos(turns), np.sin(turns)])).reshape(-1, 2))
