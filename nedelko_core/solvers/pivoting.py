"""An exact active-set method for the SVM criterion, which is piecewise quadratic in (w, w0).

A *basis* is up to d + 1 points held exactly on their margin. Each round moves along the face that they define or,
once that face is minimised, lets go of the point whose multiplier is furthest out of bounds. An exact line search
then crosses as many kinks as pay, and the kink at which it stops joins the basis.

Every slope is the sum of a part from the loss and a part from the penalty. The first is rounded to zero where it is
only round-off, so the second decides ties however small κ is: that gives the limit as κ → 0⁺.

Arrays with an entry a point have the batch axis first. Small ones have it last, which NumPy runs far faster.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from .linalg import frame

# The targets are shaken by this much, so that no two points reach their margins at once. The answer is then
# computed from the final basis with the true targets.
SHAKE = 1e-9
ROUND_OFF = 1e-12
INFINITY_BITS = np.float64(np.inf).view(np.uint64)


class Problem(NamedTuple):
    signed: Array  # (B, d + 1, N): the columns y·(x, 1)
    weights: Array  # (B, N)
    targets: Array  # (B, N)
    kappa: Array  # (B,)
    noise: Array  # (d, B): the round-off in a mean of each feature
    scale: Array  # (d, B): the size of each feature


class Face(NamedTuple):
    """The rules that keep a basis on its margins. The intercept is eliminated through the basis's first point."""

    labels: Array  # (d + 1, B)
    anchor: Array  # (d, B): the first point
    used: Array  # (d, B): which columns of q are pinned by the other points; the rest are free
    q: Array  # (d, d, B)
    r_inverse: Array  # (d, d, B)

    @classmethod
    def of(cls, signed: Array, basis: Array, size: Array) -> "Face":
        count, width, n = signed.shape
        columns = signed.take((np.arange(count) * width + np.arange(width)[:, None, None]) * n + basis)
        points, used = columns[:-1] * columns[-1], np.arange(1, width)[:, None] < size
        return cls(columns[-1], points[:, 0], used, *frame((points[:, 1:] - points[:, :1]) * used, used))

    def pinned(self, margins: Array) -> Array:
        """The shortest w, in the axes q, that gives the basis these margins (d + 1, B)."""
        f = margins * self.labels
        return _transposed(self.r_inverse, (f[1:] - f[0]) * self.used)

    def with_intercept(self, w: Array, margins: Array) -> Array:
        """θ (d + 1, B): w, and the intercept that gives the first point its margin."""
        return np.vstack([w, margins[0] * self.labels[0] - np.einsum("ib,ib->b", w, self.anchor)])

    def multipliers(self, force: Array) -> Array:
        """The weights on the basis's points (d + 1, B), signed by class, that balance a force on w in the axes q."""
        others = _times(self.r_inverse, force * self.used)
        return np.vstack([-others.sum(0), others])

    def uncertainty(self, noise: Array) -> Array:
        others = _times(np.abs(self.r_inverse), noise * self.used)
        return np.vstack([others.sum(0), others])


class Vertex(NamedTuple):
    """A rule θ (B, d + 1), and a basis: the first `size` (B,) points of `basis` (d + 1, B)."""

    theta: Array
    basis: Array
    size: Array


def pivot(problem: Problem, theta: Array, known: Sequence[Array] | None = None) -> tuple[Vertex, Array]:
    """The optimum and whether it was reached, from a guess θ, and perhaps a basis with its size."""
    signed, weights, targets, kappa, noise, scale = problem
    count, width, _ = signed.shape
    shake = SHAKE / np.maximum(kappa, 1)
    w, basis, size, slack = _enter(problem, theta, known, shake)
    answer = Vertex(theta.copy(), basis.copy(), size.copy())
    rows: Array = np.arange(count)
    converged = np.zeros(count, dtype=bool)

    for _ in range(1000 + 20 * width):
        local, slots = np.arange(len(rows)), np.arange(width)[:, None]
        face = Face.of(signed, basis, size)
        violated = np.matvec(signed, weights * (slack < 0)).T
        spread = np.abs(face.q)
        pull_noise = _transposed(spread, noise * (1 + np.abs(face.anchor) / scale))
        pull = _transposed(face.q, violated[:-1] - face.anchor * violated[-1])
        free_pull = _snap(pull, pull_noise) * ~face.used
        spring = kappa * _transposed(face.q, w)
        spring_noise = ROUND_OFF * kappa * _transposed(spread, np.abs(w) + shake)
        descent = _snap(free_pull - spring, spring_noise + pull_noise * (free_pull != 0)) * ~face.used
        settled = np.abs(descent).max(0) == 0

        # Each multiplier must lie between 0 and its point's weight.
        from_loss = -face.multipliers(pull)
        from_loss[0] -= violated[-1]
        from_loss *= face.labels
        loss_noise = face.uncertainty(pull_noise) + ROUND_OFF / 10
        from_penalty = _snap(face.multipliers(spring) * face.labels, face.uncertainty(spring_noise))
        under = _snap(-from_loss, loss_noise) - from_penalty
        over = _snap(from_loss - weights[local, basis], loss_noise) + from_penalty
        excess = np.maximum(under, over) * (slots < size)
        leaving = excess.argmax(0)
        slope = excess[leaving, local]

        done = settled & (slope <= 0)
        if done.any():
            margins = targets[rows, basis]
            exact = _times(face.q, face.pinned(margins) + free_pull / kappa)
            finished = rows[done]
            answer.theta[finished], converged[finished] = face.with_intercept(exact, margins).T[done], True
            answer.basis[:, finished], answer.size[finished] = basis[:, done], size[done]
            if done.all():
                return answer, converged

        release = (slots == leaving) * np.where(under > over, 1.0, -1.0) * settled
        longest = np.abs(descent).max(0) + settled
        move = face.pinned(release) + descent / longest
        slope = np.where(settled, slope, np.einsum("ib,ib->b", descent, move))
        direction = face.with_intercept(_times(face.q, move), release)

        if done.any():
            keep = np.flatnonzero(~done)
            rows, signed, weights, slack = _kept(keep, 0, rows, signed, weights, slack)
            kappa, shake, size, settled, leaving, slope = _kept(keep, 0, kappa, shake, size, settled, leaving, slope)
            w, basis, noise, scale, direction = _kept(keep, 1, w, basis, noise, scale, direction)
            local = np.arange(len(rows))

        move = direction[:-1]
        change = np.vecmat(np.ascontiguousarray(direction.T), signed)
        negligible = ROUND_OFF * (np.einsum("ib,ib->b", np.abs(move), scale) + np.abs(direction[-1]))
        change *= np.abs(change) > negligible[:, None]
        step, entering = _line_search(slack, change, weights, slope, kappa * np.einsum("ib,ib->b", move, move))

        freed = local[settled]
        slack[freed, basis[leaving[freed], freed]] = 0
        size = size - settled
        basis[leaving[freed], freed] = basis[size[freed], freed]
        w = w + step * move
        change *= step[:, None]
        slack += change
        caught = local[entering >= 0]
        slack[caught, entering[caught]] = np.inf
        basis[size[caught], caught] = entering[caught]
        size[caught] += 1

    answer.theta[rows, :-1] = w.T
    return answer, converged


def _enter(problem: Problem, theta: Array, known: Sequence[Array] | None, shake: Array) -> tuple[Array, ...]:
    """Move a guess onto its first basis. Returns w, the basis, its size, and each margin less its shaken target.

    A slack of infinity marks a point that can neither pull nor be hit: one in the basis, or one of no weight.
    """
    signed, local, width = problem.signed, np.arange(len(theta)), theta.shape[1]
    slack = np.vecmat(theta, signed) - problem.targets
    slack -= np.outer(shake, np.random.default_rng(0).random(slack.shape[1]))
    slack[problem.weights == 0] = np.inf
    basis, size = known or (np.zeros((width, len(theta)), dtype=int), np.zeros(len(theta), dtype=int))
    if not size.all():
        basis, size = np.where(size > 0, basis, np.abs(slack).argmin(-1)), np.maximum(size, 1)
    basis = np.where(np.arange(width)[:, None] < size, basis, basis[0])
    face, missing = Face.of(signed, basis, size), -slack[local, basis]
    move = face.with_intercept(_times(face.q, face.pinned(missing)), missing)
    slack += np.vecmat(np.ascontiguousarray(move.T), signed)
    slack[local, basis] = np.inf
    return theta[:, :-1].T + move[:-1], basis, size, slack


def _line_search(slack: Array, change: Array, weights: Array, slope: Array, curvature: Array) -> tuple[Array, Array]:
    """A step along a ray that starts downhill by `slope`, and the point whose kink stops it, or −1.

    It is the best step that crosses only the nearest kinks. Stopping short is harmless: the next round goes on.
    """
    local, n = np.arange(len(slack)), slack.shape[1]
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        # As unsigned integers, the times ahead sort first. With the index in their last bits, a sort does the work
        # of an argsort at a third of its cost.
        keys, index_bits = (slack / -change).view(np.uint64), np.uint64(2 ** n.bit_length() - 1)
        keys &= ~index_bits
        keys |= np.arange(n, dtype=np.uint64)
        keys.sort(-1)
        nearest = np.ascontiguousarray(keys[:, : 8 + n // 12].T)
        order = (nearest & index_bits).view(np.int64) + n * local
        speed = change.take(order)
        ahead = np.where(nearest < INFINITY_BITS, slack.take(order) / -speed, np.inf)
        lost = (np.abs(speed) * weights.take(order)).cumsum(0)
        # The margin of safety is for a kink after which the loss is flat: that one must not be passed.
        stop = (lost + curvature * ahead < (1 - 1e-9) * slope)[:-1].sum(0)
        smooth = (slope - np.where(stop > 0, lost[stop - 1, local], 0)) / curvature
    kink = ahead[stop, local]
    return np.minimum(smooth, kink), np.where(kink <= smooth, order[stop, local] - n * local, -1)


def _kept(rows: Array, axis: int, *arrays: Array) -> list[Array]:
    return [array.take(rows, axis) for array in arrays]


def _snap(values: Array, noise: Array) -> Array:
    return values * (np.abs(values) > noise)


def _times(matrices: Array, vectors: Array) -> Array:
    return np.einsum("ijb,jb->ib", matrices, vectors)


def _transposed(matrices: Array, vectors: Array) -> Array:
    return np.einsum("ijb,ib->jb", matrices, vectors)
