"""The linear rule with the least risk: the least-error method at N = ∞.

The risk has many local minima, and some lie in gaps between parts that only a narrow range of lines can thread. So
the search scans lines that the parts themselves suggest, and then polishes the best of each kind.
"""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ..arrays import Array
from ..distributions import Distribution
from ..distributions.graded_stack import GradedStack
from ..distributions.integrals import Integrals, in_pieces
from ..distributions.stacks import PointStack, PureStack, SpreadStack
from ..distributions.standard import UNIT_DISC
from ..losses import Sigmoid
from ..pacing import checkpoint
from ..quadrature import join
from ..rules import LinearRule, Status
from ..solvers.batch import Batch
from ..solvers.fewest_errors import fewest_errors
from .criterion import Criterion

POINT_RADIUS = 1e-8  # in the search, a point mass is a disc this small, so that no line ends up on it
LEVELS = np.array([-2, -1, -0.35, 0.35, 1, 2])  # cuts are tried between these, in a part's own standard deviations
EVEN_ANGLES = 48  # in half a turn
NARROW = 0.25  # in radians: the even angles cannot be trusted to find a range of lines that is narrower
FINALISTS = 2000  # the best lines of the scan, which are sorted into kinds
STARTS = 12  # the best kinds, which are polished
STEPS = 0.5 * 4.0 ** -np.arange(14)  # the turns and shifts that one round of polishing tries
CLEAR = 1.5  # in standard deviations: a line that is further from a part's centre hardly cuts it
MAX_ROUNDS = 200
LEAST_GAIN = 1e-13
SHARPNESS = (1e2, 1e4, 1e6)  # of the smooth steps that stand in for an error, beyond the plane


def least_risk(model: Distribution) -> LinearRule:
    """With ‖w‖ = 1, or else constant. Beyond the plane the search is local, and flagged as such."""
    if bayes := model.bayes_rule():
        return _with_unit_length(bayes)
    if model.discrete:
        X, y, weights = model.moment_sample()  # the point masses themselves
        return _with_unit_length(fewest_errors(Batch.of(X[None], y[None], weights[None]))[0])

    frame = Criterion.of(model.integrals, norm=2)
    search = _Search.of(frame.whitened)
    if model.dimensions == 2:
        theta = search.polish_in_plane(search.scan(search.normals_in_plane()))
    else:
        theta = search.polish(search.scan(search.normals_between_parts()))
    status = Status.UNCONVERGED if model.dimensions > 2 else 0
    w = frame.weights(theta)
    line = _with_unit_length(LinearRule(w, theta[-1] - w @ frame.centre, status))

    positive, negative = model.class_shares()
    if model.risk(line) < min(positive, negative) - 1e-9:
        return line
    return LinearRule(np.zeros_like(w), positive - negative, status)


@dataclass(frozen=True, eq=False)
class _Search:
    """Works on whitened features, with lines θ = (normal, intercept) whose normals have the length 1."""

    integrals: Integrals
    centres: Array  # (P, d), of the distinct shapes
    roots: Array  # (P, d, d), of their covariances

    @classmethod
    def of(cls, integrals: Integrals) -> "_Search":
        stacks = integrals.stacks
        integrals = Integrals(tuple(_as_discs(stack) if isinstance(stack, PointStack) else stack for stack in stacks))
        centres = np.concatenate([stack.centres for stack in integrals.spread_stacks])
        roots = np.concatenate([stack.roots * _bulk(stack) for stack in integrals.spread_stacks])
        distinct = np.unique(np.hstack([centres, roots.reshape(len(roots), -1)]), axis=0, return_index=True)[1]
        return cls(integrals, centres[distinct], roots[distinct])

    def risks(self, theta: Array) -> Array:
        rows = theta.reshape(-1, theta.shape[-1])
        return (self.integrals.errors(rows[:, :-1], rows[:, -1]) @ np.ones(2)).reshape(theta.shape[:-1])

    def normals_in_plane(self) -> Array:
        """Evenly spaced ones, and one inside each narrow range between the common tangents of two parts."""
        angles = [np.arange(EVEN_ANGLES) * np.pi / EVEN_ANGLES]
        for (one, radius), (other, other_radius) in combinations(self._circles(), 2):
            dx, dy = other - one
            sine = (radius + other_radius) / max(np.hypot(dx, dy), 1e-300)
            if sine < NARROW:
                angles.append(np.arctan2(dx, -dy) + np.arcsin(sine) * np.array([-1, -0.3, 0.3, 1]))
        limits = np.unique(np.concatenate(angles) % np.pi)
        middles = limits + np.diff(limits, append=limits[0] + np.pi) / 2
        return np.vstack([np.column_stack([np.cos(middles), np.sin(middles)]), self._labelling_normals()])

    def normals_between_parts(self) -> Array:
        """Fisher's direction for each pair of parts, the first axis, and the labellings' own normals."""
        covariances = self.roots @ self.roots.mT
        normals = [np.eye(self.centres.shape[-1])[0]]
        for one, other in combinations(range(len(self.centres)), 2):
            checkpoint()
            gap = self.centres[one] - self.centres[other]
            if gap.any():
                normals.append(np.linalg.lstsq(covariances[one] + covariances[other], gap)[0])
        return np.vstack([_unit(np.array(normals)), self._labelling_normals()])

    def scan(self, normals: Array) -> Array:
        """The best lines across these normals, no two of which pass all the parts alike."""
        offsets, spreads = self._along(normals)
        marks = np.sort((offsets[..., None] + spreads[..., None] * LEVELS).reshape(len(normals), -1), axis=-1)
        marks = join(marks[:, :1] - 1, marks, marks[:, -1:] + 1)
        cuts = (marks[:, 1:] + marks[:, :-1]) / 2
        lines = join(normals[:, None], -cuts[..., None]).reshape(cuts.size, -1)
        risks = self.risks(lines)
        lines = np.where(risks[:, None] > 0.5, -lines, lines)

        # Of equally good lines, the one in the widest gap comes first.
        ranks = np.minimum(risks, 1 - risks) - LEAST_GAIN * np.minimum(np.diff(marks).ravel(), 1)
        lines = lines[np.argsort(ranks)[:FINALISTS]]
        return lines[self._first_of_each_kind(lines)[:STARTS]]

    def polish_in_plane(self, lines: Array) -> Array:
        """Move each line to its best neighbour until none is better, and give the best of them."""
        risks = self.risks(lines)
        rows = np.arange(len(lines))
        for round_number in range(MAX_ROUNDS):
            # Each round's steps fall between those of the last few.
            neighbours = self._neighbours(lines[rows], STEPS * 4.0 ** -(round_number * 0.382 % 1))
            their_risks = self.risks(neighbours)
            gains = risks[rows] - their_risks.min(-1)
            better = gains > LEAST_GAIN
            lines[rows[better]] = neighbours[better, their_risks[better].argmin(-1)]
            risks[rows[better]] -= gains[better]
            # A line that trails the best by many of its own gains will not catch up.
            rows = rows[better & (risks[rows] - risks.min() < 100 * gains)]
            if not len(rows):
                break
            rows = rows[np.argsort(risks[rows])]
            rows = rows[self._first_of_each_kind(lines[rows])]
        return lines[risks.argmin()]

    def polish(self, lines: Array) -> Array:
        """Descend from each line on ever sharper smooth steps, and give the best line that was met."""
        from scipy.optimize import minimize

        def smooth_risk(theta: Array, sharpness: float) -> tuple[float, Array]:
            length = np.linalg.norm(theta[:-1])
            steep = theta[None] * sharpness / length
            local = self.integrals.expansion(steep[:, :-1], steep[:, -1], Sigmoid())
            gradient = local.gradient[0] * sharpness / length
            gradient[:-1] -= (gradient @ theta) * theta[:-1] / length**2  # scaling θ changes nothing
            return local.value[0], gradient

        found = list(lines)
        for theta in lines[: STARTS // 3]:
            for sharpness in SHARPNESS:
                options = {"maxiter": 100, "ftol": 1e-12, "gtol": 1e-8}
                theta = minimize(smooth_risk, theta, (sharpness,), "L-BFGS-B", jac=True, options=options).x
                theta = theta / np.linalg.norm(theta[:-1])
                found.append(theta)
        return found[self.risks(np.array(found)).argmin()]

    def _first_of_each_kind(self, lines: Array) -> Array:
        """Indices, in order. Lines are of a kind if they pass each part on the same side, and about as closely."""
        offsets, spreads = self._along(lines[:, :-1])
        passes = np.digitize((offsets + lines[:, -1:]) / spreads, [-CLEAR, 0, CLEAR])
        return np.sort(np.unique(passes, axis=0, return_index=True)[1])

    def _neighbours(self, lines: Array, steps: Array) -> Array:
        """(B, K, 3): each line shifted, and turned about each part, by each step either way.

        It turns about the place where it comes nearest to that part, and so cuts off as much of it as before.
        """
        steps = np.concatenate([steps, -steps])
        normals = lines[:, :-1]
        offsets, spreads = self._along(normals)
        towards = np.matvec(self.roots @ self.roots.mT, normals[:, None]) / spreads[..., None] ** 2
        pivots = self.centres - (offsets + lines[:, -1:])[..., None] * towards  # (B, P, 2)

        angles = np.arctan2(normals[:, 1:], normals[:, :1]) + steps
        turned_normals = np.stack([np.cos(angles), np.sin(angles)], axis=-1)  # (B, steps, 2)
        turned = join(turned_normals[:, None], -(pivots @ turned_normals.mT)[..., None])
        shifted = lines[:, None] + np.outer(steps, [0, 0, 1])
        return np.concatenate([shifted, turned.reshape(len(lines), -1, 3)], axis=1)

    def _along(self, normals: Array) -> tuple[Array, Array]:
        """Each part's mean and standard deviation (B, P) along each normal."""
        spreads = np.empty((len(normals), len(self.roots)))
        for rows in in_pieces(len(normals), self.roots[..., 0].size):
            spreads[rows] = np.linalg.norm(normals[rows] @ self.roots, axis=-1).T
        return normals @ self.centres.T, spreads

    def _circles(self) -> list[tuple[Array, float]]:
        """Centres and radii of circles that outline the parts: one for a round part, and a long one's two ends."""
        circles = []
        for centre, root in zip(self.centres, self.roots, strict=True):
            directions, (long, short), _turn = np.linalg.svd(2 * root)
            if long < 2 * short:
                circles.append((centre, (long + short) / 2))
            else:
                circles += [(centre + side * (long - short) * directions[:, 0], short) for side in (-1, 1)]
        return circles

    def _labelling_normals(self) -> Array:
        normals = [np.empty((0, self.centres.shape[-1]))]
        for stack in self.integrals.stacks:
            if isinstance(stack, GradedStack):
                normals.append(np.vecmat(stack.axes, np.linalg.inv(stack.roots)))
        return _unit(np.vstack(normals))


def _bulk(stack: SpreadStack) -> float:
    """The deviation of z, less what heavy tails add to it."""
    return min(stack.standard.variance, 1) ** 0.5


def _as_discs(points: PointStack) -> PureStack:
    count, dimensions = points.centres.shape
    roots = np.tile(POINT_RADIUS * np.eye(dimensions), (count, 1, 1))
    return PureStack(points.weights, points.centres, UNIT_DISC, roots, points.y)


def _unit(vectors: Array) -> Array:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def _with_unit_length(rule: LinearRule) -> LinearRule:
    length = rule.norm or 1
    return LinearRule(rule.w / length, rule.w0 / length, rule.status)
