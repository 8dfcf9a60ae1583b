"""An exact active-set method for the SVM criterion, which is piecewise quadratic in (w, w0).

A *basis* is up to d + 1 points held exactly on their margin. Each round moves along the face that they define or,
once that face is minimised, lets go of the point whose multiplier is furthest out of bounds. An exact line search
then crosses as many kinks as pay, and the kink at which it stops joins the basis.

Every slope is the sum of a part from the loss and a part from the penalty. The first is rounded to zero where it is
only round-off, so the second decides ties however small κ is: that gives the limit as κ → 0⁺.

Arrays with an entry a point have the batch axis first. Small ones have it last, which NumPy runs far faster.
"""

from typing import NamedTuple

import numpy as np

from ..arrays import Array
from .linalg import frame

# The targets are shaken by this much, so that no two points reach their margins at once. The answer is then
# computed from the final basis with the true targets.
SHAKE = 1e-9
ROUND_OFF = 1e-12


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

    def multipliers(self, force: Array) -> Array:
        """The weights on the basis's points (d + 1, B), signed by class, that balance a force on w in the axes q."""
        others = _times(self.r_inverse, force * self.used)
        return np.vstack([-others.sum(0), others])

    def uncertainty(self, noise: Array) -> Array:
        others = _times(np.abs(self.r_inverse), noise * self.used)
        return np.vstack([others.sum(0), others])


def pivot(problem: Problem, theta: Array, on_margin: Array | None) -> tuple[Array, Array]:
    """The optimal w (B, d) and whether it was reached, from a guess θ and perhaps at the points on its margins."""
    signed, weights, targets, kappa, noise, scale = problem
    count, width, n = signed.shape
    shake = SHAKE / np.maximum(kappa, 1)
    shaken = targets + shake[:, None] * np.random.default_rng(0).random(n)
    w, basis, size, slack = _enter(problem, theta, shaken, on_margin)
    answer, converged, rows = np.empty((count, width - 1)), np.zeros(count, dtype=bool), np.arange(count)

    for _ in range(200 + 100 * width):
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
        settled = ~descent.any(0)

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
            exact = face.pinned(targets[rows, basis]) + free_pull / kappa
            answer[rows[done]], converged[rows[done]] = _times(face.q, exact).T[done], True
            if done.all():
                return answer, converged

        release = (slots == leaving) * np.where(under > over, 1.0, -1.0) * settled
        longest = np.abs(descent).max(0) + settled
        move = face.pinned(release) + descent / longest
        slope = np.where(settled, slope, np.einsum("ib,ib->b", descent, move))
        move = _times(face.q, move)
        direction = np.vstack([move, release[0] * face.labels[0] - np.einsum("ib,ib->b", move, face.anchor)])

        if done.any():
            keep = np.flatnonzero(~done)
            rows, signed, weights, slack, kappa, shake, size, settled, leaving, slope = (
                array.take(keep, 0) for array in (rows, signed, weights, slack, kappa, shake, size, settled, leaving, slope)
            )
            w, basis, noise, scale, direction = (array.take(keep, 1) for array in (w, basis, noise, scale, direction))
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

    answer[rows] = w.T
    return answer, converged


def _enter(problem: Problem, theta: Array, targets: Array, on_margin: Array | None) -> tuple[Array, ...]:
    """Move a guess onto its first basis. Returns w, the basis, its size, and each margin less its target.

    A slack of infinity marks a point that can neither pull nor be hit: one in the basis, or one of no weight.
    """
    signed, local = problem.signed, np.arange(len(theta))
    slack = np.where(problem.weights > 0, np.vecmat(theta, signed) - targets, np.inf)
    basis, size = np.tile(np.abs(slack).argmin(-1), (signed.shape[1], 1)), np.ones(len(theta), dtype=int)
    if on_margin is not None:
        from scipy.linalg import qr

        for row in np.flatnonzero(on_margin.any(-1)):
            candidates = np.flatnonzero(on_margin[row])
            r, order = qr(signed[row][:, candidates] / np.append(problem.scale[:, row], 1)[:, None], mode="r", pivoting=True)
            size[row] = (np.abs(np.diag(r)) > 1e-7 * abs(r[0, 0])).sum()
            basis[: size[row], row] = candidates[order[: size[row]]]
    face, missing = Face.of(signed, basis, size), -slack[local, basis]
    move = _times(face.q, face.pinned(missing))
    shift = missing[0] * face.labels[0] - np.einsum("ib,ib->b", move, face.anchor)
    slack += np.vecmat(np.column_stack([move.T, shift]), signed)
    slack[local, np.where(np.arange(len(basis))[:, None] < size, basis, basis[0])] = np.inf
    return theta[:, :-1].T + move, basis, size, slack


def _line_search(slack: Array, change: Array, weights: Array, slope: Array, curvature: Array) -> tuple[Array, Array]:
    """The best step along a ray that starts downhill by `slope`, and the point whose kink stops it, or −1."""
    local, n = np.arange(len(slack)), slack.shape[1]
    with np.errstate(divide="ignore", invalid="ignore"):
        urgency = change / slack  # negative for a point on its way to its kink, which it reaches at −1/urgency
        order = urgency.argsort(-1)
        order += n * local[:, None]
        ahead = -1 / np.minimum(urgency.take(order), -1e-200)
        jumps = np.abs(change * weights).take(order)
        lost = jumps.cumsum(-1)
        # Stopping a hair early is harmless; passing a kink after which the loss is flat is not.
        stops = (lost + (curvature[:, None] + 1e-150) * ahead >= (1 - 1e-9) * slope[:, None]) | (ahead >= 1e200)
        stops[:, -1] = True
        stop = stops.argmax(-1)
        smooth = (slope - np.where(stop > 0, lost[local, stop - 1], 0)) / curvature
    kink = ahead[local, stop]
    return np.minimum(smooth, kink), np.where(kink <= smooth, order[local, stop] - n * local, -1)


def _snap(values: Array, noise: Array) -> Array:
    return values * (np.abs(values) > noise)


def _times(matrices: Array, vectors: Array) -> Array:
    return np.einsum("ijb,jb->ib", matrices, vectors)


def _transposed(matrices: Array, vectors: Array) -> Array:
    return np.einsum("ijb,ib->jb", matrices, vectors)
