"""The exact scores of a quadratic rule, such as QDA's, on normal parts and point masses.

On a normal part, f is a sum of independent terms λz² + βz. So its characteristic function is known, and inverting
that gives P(f < 0) (Davies, "Numerical inversion of a characteristic function", 1973).
"""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from ..arrays import Array
from ..pacing import checkpoint
from ..rules import QuadraticRule
from .integrals import in_pieces
from .labellings import Coin
from .part import Part
from .shapes import Point

FIRST_TERMS = 32
MOST_TERMS = 2**12
TOLERANCE = 1e-7  # between the sums of some terms and of twice as many
# f is almost never further from its mean than this many deviations, plus this many of its largest λ.
DEVIATIONS_REACH = 7
SQUARES_REACH = 45


class Form(NamedTuple):
    """For each of B rules, the random number constant + Σ (squares·z² + slopes·z), with z standard normal."""

    squares: Array  # (B, d)
    slopes: Array  # (B, d)
    constant: Array  # (B,)

    def less(self, other: "Form") -> "Form":
        """The difference from an independent one."""
        squares = np.hstack([self.squares, -other.squares])
        return Form(squares, np.hstack([self.slopes, other.slopes]), self.constant - other.constant)


def are_normal(parts: Sequence[Part]) -> bool:
    """Whether this file can score a rule on these parts."""
    return all(isinstance(p.shape, Point) or (not p.shape.bounded and isinstance(p.labelling, Coin)) for p in parts)


def quadratic_errors(parts: Sequence[Part], rules: QuadraticRule) -> Array:
    """(B, 2): P(y = +1, f < 0) and P(y = −1, f ≥ 0). NaN where the series converges too slowly."""
    errors = np.zeros((*rules.shape, 2))
    for part in parts:
        below = chance_below_zero(_form(part, rules), tie=0)
        errors += _masses(part) * np.column_stack([below, 1 - below])
    return errors


def quadratic_auc(parts: Sequence[Part], rules: QuadraticRule) -> Array:
    """(B,): P(f₊ > f₋) + P(f₊ = f₋)/2. NaN where the series converges too slowly."""
    masses = np.array([_masses(part) for part in parts])
    forms = [_form(part, rules) for part in parts]
    wins = np.zeros(rules.shape)
    for positive, negative in product(np.flatnonzero(masses[:, 0]), np.flatnonzero(masses[:, 1])):
        chance = chance_below_zero(forms[negative].less(forms[positive]), tie=0.5)
        wins += masses[positive, 0] * masses[negative, 1] * chance
    with np.errstate(invalid="ignore"):
        return wins / masses.sum(0).prod()


def chance_below_zero(form: Form, tie: float) -> Array:
    """P(form < 0), or `tie` for a form that is always 0."""
    mean = form.constant + form.squares.sum(-1)
    deviation = np.hypot.reduce(np.hstack([np.sqrt(2) * form.squares, form.slopes]), axis=-1, initial=0)
    reach = DEVIATIONS_REACH * deviation + SQUARES_REACH * np.abs(form.squares).max(-1, initial=0)
    chances = np.where(mean == 0, tie, mean < 0).astype(float)

    # Sampling the characteristic function at this spacing folds the law with a period too long to reach 0 again.
    rows = np.flatnonzero(np.abs(mean) < reach)
    spacing = 2 * np.pi / (np.abs(mean) + reach)[rows]
    chances[rows] = _inverted(Form(*(array[rows] for array in form)), spacing)
    return chances


def _inverted(form: Form, spacing: Array) -> Array:
    """1/2 − Σ Im φ((k + ½)·spacing)/(π(k + ½)), with ever more terms until the sum settles."""
    chances = np.full(len(spacing), np.nan)
    rows = np.arange(len(spacing))
    terms = np.empty((len(rows), 0))
    count = FIRST_TERMS
    while len(rows) and count <= MOST_TERMS:
        k = np.arange(terms.shape[-1], count) + 0.5
        more = np.empty((len(rows), len(k)))
        for piece in in_pieces(len(rows), len(k) * form.squares.shape[-1]):
            some = rows[piece]
            more[piece] = _imaginary_part(Form(*(array[some] for array in form)), spacing[some, None] * k) / (np.pi * k)
        terms = np.hstack([terms, more])

        total = terms @ _fade(count)
        settled = np.abs(total - terms[:, : count // 2] @ _fade(count // 2)) < TOLERANCE
        chances[rows[settled]] = np.clip(0.5 - total[settled], 0, 1)
        rows = rows[~settled]
        terms = terms[~settled]
        count *= 2
    return chances


def _imaginary_part(form: Form, t: Array) -> Array:
    """Im E exp(i·t·form) at t (B, K). One term gives the factor (1 − 2iλt)^−½·exp(−β²t²/(2(1 − 2iλt)))."""
    turn = 2 * form.squares[..., None] * t[:, None]
    size = 1 + turn * turn
    decay = np.square(form.slopes[..., None] * t[:, None]) / (2 * size)
    log_modulus = -(np.log(size) / 4 + decay).sum(1)
    phase = form.constant[:, None] * t + (np.arctan(turn) / 2 - decay * turn).sum(1)
    return np.exp(log_modulus) * np.sin(phase)


def _fade(count: int) -> Array:
    """Weights that fall smoothly from 1 to 0. An oscillating series converges far sooner so than when cut short."""
    return np.exp(-30 * ((np.arange(count) + 0.5) / count) ** 8)


def _form(part: Part, rules: QuadraticRule) -> Form:
    """f on this part."""
    checkpoint()
    at_centre = rules.decision(part.shape.centre)
    if isinstance(part.shape, Point):
        return Form(np.empty((len(at_centre), 0)), np.empty((len(at_centre), 0)), at_centre)
    root = part.shape.root
    squares, axes = np.linalg.eigh(root.T @ rules.A @ root)
    gradient = rules.w + 2 * np.matvec(rules.A, part.shape.centre - rules.centre)
    return Form(squares, np.vecmat(gradient @ root, axes), at_centre)


def _masses(part: Part) -> Array:
    return part.weight * np.array(part.labelling.factors(np.array(part.shape.centre)))
