"""The study engine beside a scikit-learn loop, in one run on one core.

The loop is given its samples and its risks for free; the engine pays for both.
"""

import argparse
import time
import warnings

import numpy as np
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

import nedelko_core as nk

MODELS = {number: nk.paper_model(number) for number in range(1, 8)}
CASES = [  # N, and SVM's two κ
    (30, 1e-4, 0.2),
    (10, 1e-4, 0.2),
    (200, 1e-4, 0.2),
    (300, 1e-4, 0.2),
    (400, 1e-4, 0.2),
    (3000, 1e-4, 0.2),
    (30, 0.01, 1),
    (30, 0.05, 10),
]


def loop_seconds(n: int, kappas: list[float], seed: int) -> float:
    samples = [model.sample(n, (seed, i)) for model in MODELS.values() for i in range(max(1, min(20, 3000 // n)))]
    samples = [(X, y) for X, y in samples if abs(y.sum()) < n]
    start = time.perf_counter()
    for X, y in samples:
        LinearDiscriminantAnalysis(solver="lsqr").fit(X, y)
        LogisticRegression(C=np.inf).fit(X, y)
        for kappa in kappas:
            SVC(kernel="linear", C=1 / (kappa * n)).fit(X, y)
    return (time.perf_counter() - start) / len(samples)


def engine_seconds(n: int, kappas: list[float], seed: int) -> float:
    methods = {"fisher": nk.Fisher(), "logistic": nk.Logistic()} | {str(kappa): nk.SVM(kappa) for kappa in kappas}
    repeats = 300_000 // n
    start = time.perf_counter()
    nk.study(MODELS, methods, n, repeats, seed)
    return (time.perf_counter() - start) / repeats / len(MODELS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    rounds = parser.parse_args().rounds
    print("| N | SVM's κ | scikit-learn, ms a sample | Nedelko, µs a sample | Ratio |\n|---|---|---|---|---|")
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        for n, *kappas in CASES:
            times = [(loop_seconds(n, kappas, seed), engine_seconds(n, kappas, seed)) for seed in range(rounds)]
            loop, engine = np.median(times, axis=0)
            print(
                f"| {n:,} | {kappas[0]:g} and {kappas[1]:g} | "
                f"{loop * 1e3:.1f} | {engine * 1e6:.1f} | {loop / engine:.0f}× |"
            )


if __name__ == "__main__":
    main()
