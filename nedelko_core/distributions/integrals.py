"""A whole distribution's exact integrals along linear rules: sums over its stacks of parts."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Array, read_only
from ..lazy import cached_property
from ..losses import Loss
from ..pacing import checkpoint, paced_slices
from .graded_stack import GradedStack
from .labellings import Graded
from .part import Part
from .shapes import Point, Spread
from .stacks import Expansion, PointStack, PureStack, SpreadStack, Stack, length_and_direction

NODES_AT_ONCE = 2**17  # keeps the quadrature's arrays in the processor's cache
SLICES_PER_ERROR = 1 / 64  # an error needs one integral fewer than an expected loss


@dataclass(frozen=True, eq=False)
class Integrals:
    """Every method takes rules as arrays: w (B, d) and w0 (B,)."""

    stacks: tuple[Stack, ...]

    @classmethod
    def of(cls, parts: Sequence[Part]) -> "Integrals":
        kinds: dict[Hashable, list[Part]] = defaultdict(list)
        for part in parts:
            kinds[_kind(part)].append(part)
        return cls(tuple(_stack(alike) for alike in kinds.values()))

    @property
    def spread_stacks(self) -> tuple[SpreadStack, ...]:
        return tuple(stack for stack in self.stacks if isinstance(stack, SpreadStack))

    def errors(self, w: Array, w0: Array) -> Array:
        """P(y = +1, f < 0) and P(y = −1, f ≥ 0), with the shape (B, 2)."""
        w, w0 = _rescaled(w, w0)
        errors = np.zeros((len(w), 2))
        for stack, rows in self._pieces(w, SLICES_PER_ERROR):
            errors[rows] += stack.errors(w[rows], w0[rows])
        return errors

    def class_shares(self) -> Array:
        """P(y = +1) and P(y = −1): the errors of the two constant rules."""
        dimensions = self.stacks[0].centres.shape[-1]
        return self.errors(np.zeros((2, dimensions)), np.array([-1.0, 1.0])).diagonal().copy()

    def expected_loss(self, w: Array, w0: Array, loss: Loss) -> Array:
        """E loss(y·f)."""
        value = np.zeros(len(w))
        for stack, rows in self._pieces(w):
            value[rows] += stack.expected_loss(w[rows], w0[rows], loss)
        return value

    def expansion(self, w: Array, w0: Array, loss: Loss, basis: Array | None = None) -> Expansion:
        """E loss(y·f), with its derivatives in (w, w0), or along the columns of `basis` (B, d + 1, d + 1).

        Turning the Hessian to that basis afterwards would lose its small eigenvalues to round-off.
        """
        count = len(w)
        size = w.shape[-1] + 1
        if basis is None:
            basis = np.broadcast_to(np.eye(size), (count, size, size))
        total = Expansion(np.zeros(count), np.zeros((count, size)), np.zeros((count, size, size)))
        for stack, rows in self._pieces(w, extra=size * size):
            for array, term in zip(total, stack.expansion(w[rows], w0[rows], loss, basis[rows]), strict=True):
                array[rows] += term
        return total

    @cached_property
    def moment_sample(self) -> tuple[Array, Array, Array]:
        """X, y and weights with the distribution's own share, mean and covariance in each class."""
        X, y, weights = map(np.concatenate, zip(*(stack.moment_sample() for stack in self.stacks), strict=True))
        return read_only(X), read_only(y), read_only(weights / weights.sum())

    def transformed(self, origin: Array, matrix: Array) -> "Integrals":
        """The same distribution in the coordinates matrix·(x − origin)."""
        return Integrals(tuple(stack.transformed(origin, matrix) for stack in self.stacks))

    def _pieces(self, w: Array, node_share: float = 1, extra: int = 0) -> Iterator[tuple[Stack, slice]]:
        """Each stack, with as many of the rules at a time as keep the work small."""
        for stack in self.stacks:
            numbers = len(stack.weights) * (stack.nodes_per_part * node_share + w.shape[-1] + extra)
            for rows in in_pieces(len(w), numbers):
                yield stack, rows


def line_risks(models: Sequence[Integrals], w: Array, w0: Array) -> Array:
    """The risks (M, B) of B lines for each of M models. A call costs more than a few lines do, so they share one."""
    w, w0 = _rescaled(w, w0)
    risks = np.zeros(w0.shape)
    kinds: dict[Hashable, list[tuple[int, SpreadStack]]] = defaultdict(list)
    for row, model in enumerate(models):
        for stack in model.stacks:
            if isinstance(stack, SpreadStack):
                kinds[stack.kind].append((row, stack))
            else:
                risks[row] += stack.errors(w[row], w0[row]).sum(-1)
    for members in kinds.values():
        checkpoint()
        rows, stacks = zip(*members, strict=True)
        joined = stacks[0].joined(stacks)
        owners = np.repeat(rows, [len(stack.weights) for stack in stacks])
        own_w = w[owners].swapaxes(0, 1)  # (B, P, d)
        errors = joined.part_errors(np.vecdot(own_w, joined.centres) + w0[owners].T, np.vecmat(own_w, joined.roots))
        np.add.at(risks, owners, errors.sum(-1).T)
    return np.clip(risks, 0, 1)


def in_pieces(count: int, numbers_per_row: float) -> Iterator[slice]:
    """Slices of `count` rows that each take a few milliseconds, with a checkpoint before each."""
    return paced_slices(count, int(NODES_AT_ONCE / numbers_per_row))


def _rescaled(w: Array, w0: Array) -> tuple[Array, Array]:
    """The same lines with w of length about 1. A power of two adds no round-off, so a point on a line stays on it."""
    size = np.abs(w) @ np.ones(w.shape[-1]) + np.abs(w0) * 1e-50
    exponent = np.frexp(size)[1]
    return np.ldexp(w, -exponent[..., None]), np.ldexp(w0, -exponent)


def _kind(part: Part) -> Hashable:
    if isinstance(part.shape, Point):
        return None
    return part.shape.standard, part.labelling.family if isinstance(part.labelling, Graded) else None


def _stack(parts: Sequence[Part]) -> Stack:
    """Parts of one kind as arrays."""
    shape, labelling = parts[0].shape, parts[0].labelling
    weights = np.array([part.weight for part in parts])
    centres = np.array([part.shape.centre for part in parts])
    if isinstance(shape, Point):
        rows, y, masses = _split_by_class(parts)
        return PointStack(masses, centres[rows], y)

    roots = np.array([part.shape.root for part in parts if isinstance(part.shape, Spread)])
    if not isinstance(labelling, Graded):
        rows, y, masses = _split_by_class(parts)
        return PureStack(masses, centres[rows], shape.standard, roots[rows], y)

    labellings = [part.labelling for part in parts if isinstance(part.labelling, Graded)]
    w = np.array([each.w for each in labellings])
    levels = np.vecdot(w, centres) + [each.w0 for each in labellings]
    slopes, axes = length_and_direction(np.vecmat(w, roots))
    axes[slopes[:, 0] == 0, 0] = 1  # a level labelling may have any axis
    return GradedStack(weights, centres, shape.standard, roots, labelling, levels[:, None], slopes, axes)


def _split_by_class(parts: Sequence[Part]) -> tuple[Array, Array, Array]:
    """For each class that each part holds: the part's index, the label and the mass."""
    masses = np.array([part.labelling.factors(np.array(part.shape.centre)) for part in parts])
    masses *= [[part.weight] for part in parts]
    rows, classes = np.nonzero(masses)
    return rows, np.where(classes == 0, 1, -1), masses[rows, classes]
