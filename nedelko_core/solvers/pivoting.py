"""An exact active-set method for SVM's criterion, which is piecewise quadratic. docs/derivations.md derives it.

A *basis* is up to d + 1 points that are held exactly on their margins. Each round moves downhill along the face that
they define or, at that face's minimum, releases the point whose multiplier is furthest out of bounds. An exact line
search then crosses as many kinks as pay, and the point whose kink stops it joins the basis.

Every slope is the sum of a part from the loss and a part from the penalty. The first is set to zero where it is only
round-off, so the second decides ties however small κ is. That gives the limit as κ → 0⁺.

Past `pivot` and `start`, every array has the batch axis last: the other axes are short, and NumPy is quick only along
a long one.

Reference: Nocedal and Wright, Numerical Optimization, 2nd edition, section 16.5.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..pacing import checkpoint
from .faces import Basis, Face, at_points, dot
from .hinge_problem import HingeProblem, Solution
from .linalg import snap

# Targets are raised at random by up to this much, so that no two points reach their margins at once, which could
# make the method cycle. The answer is computed from the last basis, with the true targets.
PERTURBATION = 1e-9
# The relative error that w, or a direction, can gather over many rounds.
DRIFT = 1e-12
# The error in a sum of the points' weights, which add up to 1.
WEIGHT_ROUND_OFF = 1e-13
# A kink that leaves less than this share of the slope counts as leaving none: past it the loss may be flat for ever.
SLOPE_LEFT = 1e-9
# Most steps cross few kinks, so a line search looks only at this many, and at this share of the points more.
NEAREST_KINKS = 8
NEAREST_SHARE = 1 / 12
# Far more rounds than a fit needs: they only end a cycle that round-off has caused.
MAX_ROUNDS = 1000
MAX_ROUNDS_PER_FEATURE = 20


@dataclass
class Search:
    """The problems that are still unsolved, and where each stands. Here all features have one unit."""

    rows: Array  # (B,): their places in the whole batch
    signed: Array  # (d + 1, N, B): the columns y·(x, 1)
    weights: Array  # (N, B)
    # (N, B): each margin less its perturbed target. It is infinite for a point that can neither pull nor be hit:
    # one in the basis, or one of no weight.
    slack: Array
    kappa: Array  # (B,)
    perturbation: Array  # (B,)
    scale: Array  # (d, B): the size of each feature
    round_off: Array  # (d, B): the round-off in a mean of each feature
    w: Array  # (d, B)
    basis: Basis

    def keep(self, kept: Array) -> "Search":
        return Search(
            rows=self.rows[kept],
            signed=self.signed.take(kept, axis=-1),
            weights=self.weights.take(kept, axis=-1),
            slack=self.slack.take(kept, axis=-1),
            kappa=self.kappa[kept],
            perturbation=self.perturbation[kept],
            scale=self.scale.take(kept, axis=-1),
            round_off=self.round_off.take(kept, axis=-1),
            w=self.w.take(kept, axis=-1),
            basis=Basis(self.basis.points.take(kept, axis=-1), self.basis.size[kept]),
        )


class Forces(NamedTuple):
    """What acts on w, in the face's axes (d, B). Downhill is the loss's pull less the penalty's."""

    loss: Array  # Σ weight·y·(x − anchor), over the violators
    loss_round_off: Array
    free_loss: Array  # its part along the face
    penalty: Array  # κw
    penalty_round_off: Array
    on_intercept: Array  # (B,): Σ weight·y, over the violators


class Leaving(NamedTuple):
    """The point of each basis whose multiplier is furthest out of bounds. All are (B,)."""

    slot: Array
    excess: Array  # how far out, which is the slope downhill on releasing the point
    side: Array  # +1 if its margin should grow, and −1 if it should become a violator


class Ray(NamedTuple):
    direction: Array  # (d + 1, B): the change of θ in a step of 1
    slope: Array  # (B,): how fast the criterion falls at first
    released: Array  # (B,): the slot of the point that leaves the basis, or −1

    def keep(self, kept: Array) -> "Ray":
        return Ray(self.direction.take(kept, axis=-1), self.slope[kept], self.released[kept])


def pivot(problem: HingeProblem, guess: Array, basis: Basis | None = None) -> Solution:
    """The exact minimum, from a guess θ (B, d + 1) and perhaps a guess at the basis."""
    # One unit for all features makes the penalty round. QR is most accurate with the largest features first.
    order = np.append(np.argsort(-problem.scale.max(0), kind="stable"), problem.features)
    units = np.column_stack([problem.scale, np.ones(len(problem))])[:, order]
    search = start(problem, order, units, guess[:, order] / units, basis)
    found, optimal = minimise(search, problem.targets.T)
    theta = np.empty_like(guess)
    theta[:, order] = found.T * units
    return Solution(theta, optimal)


def minimise(search: Search, targets: Array) -> tuple[Array, Array]:
    """θ (d + 1, B), and whether it meets the optimality conditions. Problems leave the search as they are solved."""
    features, count = search.w.shape
    theta = np.zeros((features + 1, count))
    solved = np.zeros(count, dtype=bool)
    for _ in range(MAX_ROUNDS + MAX_ROUNDS_PER_FEATURE * features):
        checkpoint()
        face = Face.of(search.signed, search.basis)
        forces = forces_on(search, face)
        ray = choose_ray(search, face, forces)

        optimal = ray.slope <= 0
        if optimal.any():
            theta[:, search.rows[optimal]] = face_minimum(search, face, forces, targets)[:, optimal]
            solved[search.rows[optimal]] = True
            if optimal.all():
                return theta, solved
            unsolved = np.flatnonzero(~optimal)
            search = search.keep(unsolved)
            ray = ray.keep(unsolved)

        rates = margin_rates(search, ray)
        step, entering = line_search(search, ray, rates)
        release(search, ray.released)
        search.w += step * ray.direction[:-1]
        rates *= step
        search.slack += rates
        admit(search, entering)

    theta[:-1, search.rows] = search.w
    return theta, solved


def start(problem: HingeProblem, order: Array, units: Array, theta: Array, basis: Basis | None) -> Search:
    """Put the features in this order and these units (B, d + 1), and move θ onto the face of a first basis."""
    signed = np.multiply(problem.signed.transpose(1, 2, 0)[order], units.T[:, None], order="C")
    weights = np.ascontiguousarray(problem.weights.T)
    scale = units.T[:-1]
    round_off = problem.round_off.T[order[:-1]] * scale
    # A large κ shrinks w, and with it the gaps between the margins, which the perturbation must stay below.
    perturbation = PERTURBATION / np.maximum(problem.kappa, 1)
    slack = margins_of(np.ascontiguousarray(theta.T), signed)
    slack -= problem.targets.T + np.outer(np.random.default_rng(0).random(problem.points), perturbation)
    slack[weights == 0] = np.inf

    rows = np.arange(len(problem))
    basis = first_basis(slack, len(order), basis)
    face = Face.of(signed, basis)
    missing = -at_points(slack, basis.points)
    move = face.with_intercept(face.from_axes(face.shortest_w(missing)), missing)
    slack += margins_of(move, signed)
    slack[basis.points, rows] = np.inf
    w = theta.T[:-1] + move[:-1]
    return Search(rows, signed, weights, slack, problem.kappa, perturbation, scale, round_off, w, basis)


def margins_of(theta: Array, signed: Array) -> Array:
    """(N, B), for θ (d + 1, B)."""
    return np.einsum("ib,inb->nb", theta, signed)


def first_basis(slack: Array, slots: int, guess: Basis | None) -> Basis:
    """The guess or, where it is empty, the one point nearest its margin. Spare slots repeat the first point."""
    nearest = np.abs(slack).argmin(0)
    if guess is None:
        return Basis(np.tile(nearest, (slots, 1)), np.ones_like(nearest))
    first = np.where(guess.size > 0, guess.points[0], nearest)
    return Basis(np.where(guess.filled, guess.points, first), np.maximum(guess.size, 1))


def forces_on(search: Search, face: Face) -> Forces:
    """The two parts of the gradient, with the intercept tied to the anchor, and a bound on each one's round-off."""
    violators = search.weights * (search.slack < 0)
    pull = np.einsum("inb,nb->ib", search.signed, violators)
    on_intercept = pull[-1]
    loss = face.to_axes(pull[:-1] - face.anchor * on_intercept)
    loss_round_off = face.round_off_in_axes(search.round_off * (1 + np.abs(face.anchor) / search.scale))
    free_loss = snap(loss, loss_round_off) * ~face.pinned
    penalty = search.kappa * face.to_axes(search.w)
    penalty_round_off = DRIFT * search.kappa * face.round_off_in_axes(np.abs(search.w) + search.perturbation)
    return Forces(loss, loss_round_off, free_loss, penalty, penalty_round_off, on_intercept)


def descent_direction(face: Face, forces: Forces) -> Array:
    """Minus the gradient along the face, in its axes (d, B). It is exactly zero at the face's minimum.

    The Hessian is κI, so this is also Newton's direction.
    """
    round_off = forces.penalty_round_off + forces.loss_round_off * (forces.free_loss != 0)
    return snap(forces.free_loss - forces.penalty, round_off) * ~face.pinned


def choose_leaving(search: Search, face: Face, forces: Forces) -> Leaving:
    """Solve Σ a·y·(x, 1) = (κw, 0) − the violators' pull for the basis's multipliers a (d + 1, B).

    At the optimum each lies between 0 and its point's weight.
    """
    from_loss = -face.balance(forces.loss)
    from_loss[0] -= forces.on_intercept
    from_loss *= face.labels
    loss_round_off = face.round_off_in_balance(forces.loss_round_off) + WEIGHT_ROUND_OFF
    from_penalty = face.balance(forces.penalty) * face.labels
    from_penalty = snap(from_penalty, face.round_off_in_balance(forces.penalty_round_off))

    weights = at_points(search.weights, search.basis.points)
    below_zero = snap(-from_loss, loss_round_off) - from_penalty
    above_weight = snap(from_loss - weights, loss_round_off) + from_penalty
    excess = np.maximum(below_zero, above_weight) * search.basis.filled
    slot = excess.argmax(0)
    side = np.where(at_points(below_zero > above_weight, slot), 1.0, -1.0)
    return Leaving(slot, excess.max(0), side)


def choose_ray(search: Search, face: Face, forces: Forces) -> Ray:
    """Go along the face or, at its minimum, off it: the leaving point's margin changes by ±1, and the others' stay."""
    descent = descent_direction(face, forces)
    largest = np.abs(descent).max(0)
    at_minimum = largest == 0
    along_face = descent / np.where(at_minimum, 1, largest)
    slope = dot(descent, along_face)
    if not at_minimum.any():  # as in the first rounds, which are the costliest
        direction = face.with_intercept(face.from_axes(along_face), np.zeros(face.labels.shape))
        return Ray(direction, slope, np.full(len(slope), -1))

    leaving = choose_leaving(search, face, forces)
    released = np.where(at_minimum, leaving.slot, -1)
    margins = (np.arange(len(face.labels))[:, None] == released) * leaving.side
    direction = face.with_intercept(face.from_axes(along_face + face.shortest_w(margins)), margins)
    return Ray(direction, np.where(at_minimum, leaving.excess, slope), released)


def face_minimum(search: Search, face: Face, forces: Forces, targets: Array) -> Array:
    """θ (d + 1, B) for the true targets: the basis fixes w's pinned part, and its free part is the loss's pull/κ."""
    margins = targets[search.basis.points, search.rows]
    w = face.from_axes(face.shortest_w(margins) + forces.free_loss / search.kappa)
    return face.with_intercept(w, margins)


def margin_rates(search: Search, ray: Ray) -> Array:
    """How fast each margin changes along the ray (N, B). A point that depends on the basis gets exactly 0."""
    rates = margins_of(ray.direction, search.signed)
    typical = dot(np.abs(ray.direction[:-1]), search.scale) + np.abs(ray.direction[-1])
    rates *= np.abs(rates) > DRIFT * typical
    return rates


def line_search(search: Search, ray: Ray, rates: Array) -> tuple[Array, Array]:
    """The best step t (B,) along the ray, and the point whose kink stops it, or −1.

    The criterion falls at the rate  slope − κ‖Δw‖²·t − Σ weight·|rate|,  summed over the kinks that t has crossed.
    The step ends where that reaches 0, or at the last kink in view: the next round then goes on from there.
    """
    curvature = search.kappa * dot(ray.direction[:-1], ray.direction[:-1])
    with np.errstate(divide="ignore", invalid="ignore", over="ignore"):
        points, times = nearest_kinks(search.slack, rates)
        slope_lost = (np.abs(at_points(rates, points)) * at_points(search.weights, points)).cumsum(0)
        still_falling = slope_lost + curvature * times < (1 - SLOPE_LEFT) * ray.slope
        crossed = still_falling[:-1].sum(0)
        slope_left = ray.slope - np.where(crossed > 0, at_points(slope_lost, crossed - 1), 0)
        parabola_minimum = slope_left / curvature
    next_kink = at_points(times, crossed)
    entering = np.where(next_kink <= parabola_minimum, at_points(points, crossed), -1)
    return np.minimum(parabola_minimum, next_kink), entering


def nearest_kinks(slack: Array, rates: Array) -> tuple[Array, Array]:
    """The points (K, B) whose kinks come first along the ray, and their times. One behind the ray gets infinity."""
    times = slack / -rates
    # Read as unsigned integers, positive floats keep their order, and come before the negative ones.
    order = np.ascontiguousarray(times.T).view(np.uint64).argsort()
    points = np.ascontiguousarray(order.T[: NEAREST_KINKS + int(NEAREST_SHARE * len(times))])
    times = at_points(times, points)
    return points, np.where(np.signbit(times) | np.isnan(times), np.inf, times)


def release(search: Search, slots: Array) -> None:
    """Take the points in these slots (B,) out of the bases; −1 takes none. The last point fills the gap."""
    points, size = search.basis
    rows = np.flatnonzero(slots >= 0)
    slots = slots[rows]
    search.slack[points[slots, rows], rows] = 0
    size[rows] -= 1
    points[slots, rows] = points[size[rows], rows]


def admit(search: Search, entering: Array) -> None:
    """Add these points (B,) to the bases; −1 adds none."""
    points, size = search.basis
    rows = np.flatnonzero(entering >= 0)
    entering = entering[rows]
    search.slack[entering, rows] = np.inf
    points[size[rows], rows] = entering
    size[rows] += 1
