"""Where the exact fit has f = 0, the prediction is +1. The truth here is worked out in fractions."""

import math
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

import nedelko_core as nk

# Samples are counts of each class at a few places, so all of one size can be enumerated.
PAIRS = [((0, 0), (1, 0)), ((0.1, 0.7), (0.3, -0.2)), ((1e6 + 0.1, 5), (1e6, 5.3)), ((0, 3e-7), (1e-7, 0))]


def counts_summing_to(n, cells):
    return [(*counts, n - sum(counts)) for counts in product(range(n + 1), repeat=cells - 1) if sum(counts) <= n]


def samples(places, counts, seed):
    """Each sample's rows, shuffled. Its counts are class +1's and class −1's at the first place, then at the next."""
    cells = np.array([np.repeat(np.arange(len(row)), row) for row in counts])
    cells = np.random.default_rng(seed).permuted(cells, axis=1)
    return np.array(places, dtype=float)[cells // 2], 1 - 2 * (cells % 2)


def majorities(counts):
    """The labels of two places, for a method that can follow the majority at each. An empty place takes the other's."""
    first, second = counts[0] - counts[1], counts[2] - counts[3]
    if counts[0] + counts[1] == 0:
        first = second
    if counts[2] + counts[3] == 0:
        second = first
    return [1 if lead >= 0 else -1 for lead in (first, second)]


@pytest.mark.parametrize("method", [nk.Logistic(), nk.LeastSquares()], ids=str)
@pytest.mark.parametrize("places", PAIRS, ids=str)
@pytest.mark.parametrize("n", [8, 13])
def test_two_places_follow_their_majorities(method, places, n):
    counts = counts_summing_to(n, 4)
    predicted = method.fit(*samples(places, counts, n)).predict(places)
    assert predicted.tolist() == [majorities(row) for row in counts]


def test_a_study_of_point_masses_agrees_with_enumeration():
    chances = [Fraction(3, 20), Fraction(7, 20), Fraction(9, 20), Fraction(1, 20)]
    counts = counts_summing_to(8, 4)
    mean_risk = 0
    for row in counts:
        chance = math.factorial(8) * math.prod(p**k / math.factorial(k) for p, k in zip(chances, row, strict=True))
        first, second = majorities(row)
        mean_risk += chance * (chances[1 if first > 0 else 0] + chances[3 if second > 0 else 2])
    assert float(mean_risk) == pytest.approx(0.2626, abs=5e-5)

    model = nk.Mixture([nk.Part(1, nk.Point((0, 0)), nk.Coin(0.3)), nk.Part(1, nk.Point((1, 0)), nk.Coin(0.9))])
    results = nk.study({"masses": model}, {"logistic": nk.Logistic(), "squares": nk.LeastSquares()}, 8, 4000)
    logistic, squares = results.risks[0, :, 0].astype(float)
    assert (logistic == squares).all()
    assert logistic.mean() == pytest.approx(float(mean_risk), abs=4 * logistic.std() / 4000**0.5)


def exact(values):
    return np.vectorize(Fraction, otypes=[object])(np.asarray(values).astype(object))


def solve(matrix, vector):
    """Gauss–Jordan elimination in fractions. None if the matrix is singular."""
    rows = np.column_stack([matrix, vector])
    for i in range(len(rows)):
        nonzero = [j for j in range(i, len(rows)) if rows[j, i]]
        if not nonzero:
            return None
        rows[[i, nonzero[0]]] = rows[[nonzero[0], i]]
        rows[i] = rows[i] / rows[i, i]
        for j in range(len(rows)):
            if j != i:
                rows[j] = rows[j] - rows[j, i] * rows[i]
    return rows[:, -1]


def exact_nearest_mean(X, y):
    positive, negative = X[y > 0].mean(0), X[y < 0].mean(0)
    w = positive - negative
    return w, -w @ (positive + negative) / 2


def exact_fisher(X, y):
    positive, negative = X[y > 0].mean(0), X[y < 0].mean(0)
    residuals = X - np.where(y[:, None] > 0, positive, negative)
    w = solve(residuals.T @ residuals / len(y), positive - negative)
    return None if w is None else (w, -w @ (positive + negative) / 2)


def exact_least_squares(X, y):
    rows = np.column_stack([X, exact(np.ones_like(y))])
    theta = solve(rows.T @ rows, rows.T @ exact(y))
    return None if theta is None else (theta[:-1], theta[-1])


def exact_svm(X, y, kappa=Fraction(1, 4)):
    """Guess the points on the margin in floats, then solve the optimality conditions and check them exactly."""
    margins = nk.SVM(float(kappa)).fit(X.astype(float), y).margins(X.astype(float), y)
    on, violating = np.abs(margins - 1) < 1e-9, margins < 1 - 1e-9
    signed = X * exact(y)[:, None]
    multipliers = exact(1 * violating) / len(y)
    if on.any():
        matrix = np.block([[signed[on] @ signed[on].T / kappa, exact(y[on, None])], [exact(y[on]), exact([0])]])
        solution = solve(matrix, [*(1 - signed[on] @ (multipliers @ signed) / kappa), -multipliers @ exact(y)])
        if solution is None:
            return None  # dependent points on the margin, which the mirrored samples below cover
        multipliers[on] = solution[:-1]
    w = multipliers @ signed / kappa
    kinks = sorted(exact(y) - X @ w)
    w0 = (kinks[(y > 0).sum() - 1] + kinks[(y > 0).sum()]) / 2

    # With no duality gap, this is the optimum.
    assert multipliers @ exact(y) == 0
    assert all(0 <= a <= Fraction(1, len(y)) for a in multipliers)
    assert kappa * w @ w + np.maximum(1 - exact(y) * (X @ w + w0), Fraction(0)).mean() == multipliers.sum()
    return w, w0


@pytest.mark.parametrize(
    ("method", "fit_exactly"),
    [
        (nk.NearestPrototype(), exact_nearest_mean),
        (nk.Fisher(), exact_fisher),
        (nk.LeastSquares(), exact_least_squares),
        (nk.SVM(0.25), exact_svm),
    ],
    ids=["nearest mean", "Fisher", "least squares", "SVM"],
)
@pytest.mark.parametrize(("n", "d"), [(6, 1), (6, 2), (8, 3)])
def test_integer_grids_are_labelled_as_in_exact_arithmetic(method, fit_exactly, n, d):
    rng = np.random.default_rng([n, d])
    X = rng.integers(-1, 3, size=(60, n, d))
    y = rng.permuted(np.tile([1, -1], (60, n // 2)), axis=1)
    grid = np.array(list(product(range(-1, 3), repeat=d)))
    together = method.fit(X, y).predict(grid)
    backwards = method.fit(X[:, ::-1] + 1000, y[:, ::-1]).predict(grid + 1000)
    ties = 0
    for i in range(len(X)):
        if (rule := fit_exactly(exact(X[i]), y[i])) is not None:
            f = exact(grid) @ rule[0] + rule[1]
            ties += (f == 0).sum()
            assert together[i].tolist() == backwards[i].tolist() == np.where(f >= 0, 1, -1).tolist(), i
    assert ties > 0


ALL = [
    nk.Fisher(),
    nk.Fisher(0.1),
    nk.Logistic(),
    nk.Logistic(0.001),
    nk.SVM(0),
    nk.SVM(0.2),
    nk.SVM(100),
    nk.LeastSquares(),
    nk.NearestPrototype(),
    nk.Perceptron(),
]


@pytest.mark.parametrize("method", ALL, ids=str)
@pytest.mark.parametrize(("half", "d"), [(2, 2), (5, 2), (200, 2), (8, 3), (3, 9), (20, 9), (60, 45)])
@pytest.mark.parametrize(("unit", "shift"), [(1, 0), (0.1, 7.3), (1e5, 0)])
def test_classes_that_mirror_each_other_tie_on_the_mirror(method, half, d, unit, shift):
    """Swapping the first two features swaps the classes, so the exact f is 0 wherever those two are equal."""
    rng = np.random.default_rng([half, d])
    count = 400 // (half + d)
    positive = rng.integers(-2, 3, size=(count, half, d)).astype(float)
    positive[..., 0] += 1
    X = np.concatenate([positive, positive[..., [1, 0, *range(2, d)]]], axis=1) * unit + shift
    y = np.repeat([1, -1], half)
    order = rng.permutation(2 * half)
    if method.penalty:
        method = method.replace(**{method.penalty_name: method.penalty * unit**2})  # the same fit in other units
    mirror = rng.integers(-3, 4, size=(30, d)).astype(float)
    mirror[:, 1] = mirror[:, 0]
    assert (method.fit(X[:, order], y[order]).predict(mirror * unit + shift) == 1).all()
