"""Kernels, against explicit features and against the solver that needs no libsvm."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import pytest

import nedelko_core as nk
from nedelko_core.kernels import KernelFunction, Monomials

MODEL = nk.paper_model(2)


@dataclass(frozen=True)
class ExactSVM(nk.SVM):
    def solve_dual(self, kernel, X, y, weights):
        return None


@pytest.mark.parametrize(("d", "degree"), [(1, 3), (2, 5), (4, 3)])
def test_the_monomials_dot_products_are_the_kernel(d, degree):
    X, kernel = np.random.default_rng(0).normal(size=(6, d)), KernelFunction("poly", degree, 0.7)
    features = Monomials(kernel, d)(X)
    assert features @ features.T + 1 == pytest.approx(kernel(X, X))


def exact_fisher(X, y, probes, degree, gamma, ridge):
    """f at the probes, in rational arithmetic. A monomial's weight in the kernel divides its ridge."""
    powers = [(a, b) for a in range(degree + 1) for b in range(degree + 1 - a) if a + b]
    rows, at = (np.array([[Fraction(u) ** a * Fraction(v) ** b for a, b in powers] for u, v in P]) for P in (X, probes))
    plus, minus = rows[y > 0].mean(0), rows[y < 0].mean(0)
    residuals = rows - np.where(y[:, None] > 0, plus, minus)
    sizes = [math.comb(degree, a) * math.comb(degree - a, b) * gamma ** (a + b) for a, b in powers]
    system = np.column_stack(
        [residuals.T @ residuals / len(y) + np.diag([ridge / size for size in sizes]), plus - minus]
    )
    for i in range(len(powers)):
        pivot = system[i] / system[i, i]
        system -= np.outer(system[:, i], pivot)
        system[i] = pivot
    return ((at - (plus + minus) / 2) @ system[:, -1]).astype(float) + np.log((y > 0).sum() / (y < 0).sum())


@pytest.mark.parametrize("degree", [5, 7])
def test_a_steep_polynomial_keeps_all_its_features(degree):
    X, y = MODEL.sample(80, 1)
    X, probes = np.round(X * 16) / 16, np.round(MODEL.sample(20, 2)[0] * 16) / 16  # short fractions are quick
    rule = nk.Kernel(nk.Fisher(0.01), "poly", degree, 5).fit(X, y)
    assert rule.decision(probes) == pytest.approx(exact_fisher(X, y, probes, degree, 5, Fraction(1, 100)), rel=1e-4)


@pytest.mark.parametrize("kind", ["rbf", "poly"])
@pytest.mark.parametrize("kappa", [1e-4, 0.01, 1, 1e4])
@pytest.mark.parametrize(
    ("n", "gamma", "shift"), [(5, 0.3, 0), (60, 0.3, 0), (60, 1e-5, 0), (60, 2, 10), (200, 0.3, 0)]
)
def test_libsvm_changes_nothing(kind, kappa, n, gamma, shift):
    X, y = MODEL.sample(n, seed=n)
    X, weights = X + shift, np.random.default_rng(0).random(n)
    quick, exact = (nk.Kernel(cls(kappa, cost=2), kind, 2, gamma) for cls in (nk.SVM, ExactSVM))
    rule, expected = quick.fit(X, y, weights), exact.fit(X, y, weights)
    assert rule.decision(X + 0.2) == pytest.approx(expected.decision(X + 0.2), abs=1e-6)
    assert (quick.support_vectors(rule, X, y) == exact.support_vectors(expected, X, y)).all()


def test_a_scenario_fits_a_kernel():
    method, scenario = nk.Kernel(nk.SVM(0.01)), nk.Scenario(MODEL)
    fit, rule = scenario.fit(method, [0.01, 1]), method.fit(*MODEL.sample(30))
    assert fit.risk[0] == pytest.approx(MODEL.risk(rule))
    assert fit.training_error[0] == rule.error_rate(*MODEL.sample(30))
    assert fit.band.tolist() == [[-1, 1]] * 2
    assert fit.support(scenario.sample).shape == (2, 30)
    with pytest.raises(ValueError, match="N = ∞"):
        nk.Scenario(MODEL, n=math.inf).fit(method)


@pytest.mark.parametrize(("method", "cause"), [(nk.QDA(1), "linear method"), (nk.SVM(1, norm=1), "norm 1")])
def test_what_has_no_meaning_in_a_kernels_space_is_refused(method, cause):
    with pytest.raises(ValueError, match=cause):
        nk.Kernel(method).fit(*MODEL.sample(20))
