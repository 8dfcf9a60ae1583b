"""The Bayes risk in the plane, ∫ min(p(x, +1), p(x, −1)) dx, when the Bayes boundary is curved.

The plane is swept by parallel lines. On each, the boundary's crossings are found, and between two crossings the
lesser class's mass is a closed form or a short integral. The lines lie closer together where that sum bends.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np

from ..arrays import Array
from ..quadrature import GRADED_ORDER, graded_panels, join, multisect, ratio
from .graded_stack import GradedStack
from .integrals import Integrals, in_pieces
from .labellings import Coin
from .part import Part
from .shapes import Spread
from .student import StandardT

# The lines are u·x = const, and v runs along them. The angle is one that no slider favours: a boundary that runs
# along the lines needs the most of them.
U = np.array([np.cos(0.37), np.sin(0.37)])
V = np.array([-U[1], U[0]])

PANEL_TOLERANCE = 5e-6  # on an estimate of a panel's error, which is several times the true one
MAX_ROUNDS = 12
EDGES = (-5.5, -1.8, 1.8, 5.5)  # of the first panels across a normal, in standard deviations
HEAVY_EDGES = np.outer([-1, 1], [16, 50, 200, 1e3, 1e4, 1e5, 1e6]).ravel()  # and more for Student's t
# Where to look for crossings on a line: in a normal's or a t's scale, and in an ellipse's half-chords.
NORMAL_PROBES = np.concatenate([[-8, -6.5, -5.3, -4.5], np.linspace(-3.9, 3.9, 25), [4.5, 5.3, 6.5, 8]])
HEAVY_PROBES = np.concatenate([NORMAL_PROBES, np.outer([-1, 1], np.geomspace(11, 4000, 10)).ravel()])
CHORD_PROBES = np.concatenate([[-1 - 1e-7], np.linspace(-1, 1, 11) * (1 - 1e-7), [1 + 1e-7]])
LEAST_LOG_DENSITY = -200  # no mass worth counting is thinner, and lower exponents are slow


def swept_bayes_risk(parts: Sequence[Part]) -> float:
    """For parts that all have densities."""
    views = [_View.of(part) for part in parts]
    edges = _first_edges(views)
    starts = edges[:-1]
    ends = edges[1:]
    risk = 0.0
    for _ in range(MAX_ROUNDS):
        u, weights = graded_panels(starts, ends)
        lines = u.reshape(-1, 1)
        pieces = in_pieces(len(lines), len(views) * len(NORMAL_PROBES) * len(views))
        terms = weights * np.concatenate([_least_mass(views, lines[rows]) for rows in pieces]).reshape(u.shape)
        rough = np.abs(terms @ _highest_polynomials()).max(-1) > PANEL_TOLERANCE
        risk += terms[~rough].sum()
        if not rough.any():
            break
        thirds = np.linspace(starts[rough], ends[rough], 4)
        starts = thirds[:-1].ravel()
        ends = thirds[1:].ravel()
    return float(risk + terms[rough].sum())


@dataclass(frozen=True, eq=False)
class _View:
    """A part as the lines see it: u = u0 + width·t and v = v0 + tilt·t + height·s, for its coordinates z = (t, s)."""

    part: Part
    shape: Spread
    u0: float
    v0: float
    width: float
    tilt: float
    height: float

    @classmethod
    def of(cls, part: Part) -> "_View":
        shape = part.shape
        assert isinstance(shape, Spread)
        width = np.hypot(*U @ shape.root)
        tilt = (V @ shape.root) @ (U @ shape.root) / width
        return cls(part, shape, U @ shape.centre, V @ shape.centre, width, tilt, np.exp(shape.log_volume) / width)

    def on(self, u: Array) -> tuple[Array, Array]:
        """t on each line, and the v at which s = 0 there."""
        t = (u - self.u0) / self.width
        return t, self.v0 + self.tilt * t

    def probes(self, u: Array) -> Array:
        t, middle = self.on(u)
        if isinstance(self.shape.standard, StandardT):
            s = self.shape.standard.scale_across(t) * HEAVY_PROBES
        elif self.shape.bounded:
            s = np.sqrt(np.maximum(1 - t * t, 0)) * CHORD_PROBES
        else:
            s = NORMAL_PROBES
        return middle + self.height * s

    def excess(self, u: Array, v: Array) -> Array:
        """p(x, +1) − p(x, −1)."""
        t, middle = self.on(u)
        squared_radius = t * t + np.square((v - middle) / self.height)
        density = np.exp(np.maximum(self.shape.standard.log_density(squared_radius, 2), LEAST_LOG_DENSITY))
        weight = self.part.weight / (self.width * self.height)
        labelling = self.part.labelling
        if isinstance(labelling, Coin):
            return density * (weight * (2 * labelling.chance - 1))
        return density * weight * np.subtract(*labelling.profile(self._score(u, v)))

    def masses_below(self, u: Array, v: Array) -> Array:
        """(2, lines, cuts): each class's mass on a line, for a unit of u, up to each v."""
        t, middle = self.on(u)
        standard = self.shape.standard
        labelling = self.part.labelling
        s = (v - middle) / self.height
        on_line = self.part.weight / self.width * np.exp(standard.log_density_along(t))
        if isinstance(labelling, Coin):
            return np.multiply.outer([labelling.chance, 1 - labelling.chance], on_line * standard.cdf_across(t, s))
        knots = ratio(np.array(labelling.knots) - self._score(u, middle), self.height * (V @ labelling.w))
        nodes, weights = standard.across(t[:, 0], join(knots, s))
        factors = np.array(labelling.profile(self._score(u, middle + self.height * nodes)))
        return on_line * np.matvec(nodes[:, None] < s[..., None], factors * weights)

    def _score(self, u: Array, v: Array) -> Array:
        labelling = self.part.labelling
        assert not isinstance(labelling, Coin)
        return (U @ labelling.w) * u + labelling.w0 + (V @ labelling.w) * v


def _least_mass(views: Sequence[_View], u: Array) -> Array:
    """∫ min(p(x, +1), p(x, −1)) dv along each of the lines u (lines, 1)."""

    def positive_wins(u: Array, v: Array) -> Array:
        return np.sum([view.excess(u, v) for view in views], axis=0) > 0

    v = np.sort(np.hstack([view.probes(u) for view in views]), axis=-1)
    wins = positive_wins(u, v)
    crosses = wins[:, 1:] != wins[:, :-1]
    lines, places = np.nonzero(crosses)

    def has_crossed(points: Array) -> Array:
        return positive_wins(u[lines], points) != wins[lines, places, None]

    # Each line is cut at its crossings, and for the rest of its row, at its far end.
    cuts = np.repeat(v[:, -1:], crosses.sum(-1).max() + 1, axis=-1)
    ranks = crosses.cumsum(-1)[lines, places] - 1
    cuts[lines, ranks] = multisect(has_crossed, v[lines, places], v[lines, places + 1], sections=16, rounds=3)
    below = np.sum([view.masses_below(u, cuts) for view in views], axis=0)
    return np.diff(below, prepend=0).min(0).sum(-1)


def _first_edges(views: Sequence[_View]) -> Array:
    """Values of u so close together that nothing can hide between their lines."""
    edges = [view.u0 + side * view.width for view in views if view.shape.bounded for side in (-1, 1)]
    for stack in Integrals.of([view.part for view in views]).stacks:
        if isinstance(stack, GradedStack):
            edges.extend(stack.landmarks(U, np.array(0.0)))
    bumps = [(view.width, view.u0) for view in views if not view.shape.bounded]
    for width, middle in sorted([*bumps, *_narrow_overlaps(views)]):
        for edge in middle + width * np.array(EDGES):
            if all(abs(edge - other) > width / 2 for other in edges):
                edges.append(edge)
    for view in views:
        if isinstance(view.shape.standard, StandardT):
            for distance in view.width * HEAVY_EDGES:
                if np.abs(view.u0 + distance - np.array(edges)).min() > abs(distance) / 4:
                    edges.append(view.u0 + distance)
    return np.unique(edges)


def _narrow_overlaps(views: Sequence[_View]) -> Iterator[tuple[float, float]]:
    """The deviation and the middle, in u, of each place where two long parts cross.

    Taking both for normals, it is their product: what least squares makes of "x is near both centres".
    """
    for pair in combinations(views, 2):
        rows = np.vstack([view.shape.inverse_root for view in pair])
        targets = np.concatenate([view.shape.inverse_root @ view.shape.centre for view in pair])
        solver = np.linalg.pinv(rows)
        width = float(np.linalg.norm(U @ solver))
        middle = solver @ targets
        if width < min(view.width for view in pair) / 2 and np.linalg.norm(rows @ middle - targets) < EDGES[-1]:
            yield width, U @ middle


@cache
def _highest_polynomials() -> Array:
    """The last Legendre polynomials that a panel's nodes resolve. A smooth integrand holds next to none of them."""
    nodes = np.polynomial.legendre.leggauss(GRADED_ORDER)[0]
    return np.polynomial.legendre.legvander(nodes, GRADED_ORDER - 1)[:, -2:]
