"""Batched fits with many features beside a scikit-learn loop, in one run on one core.

Both fit Fisher's discriminant, logistic regression and SVM at κ = 0.2 to the same samples of `ManyFeatures`. Nedelko's
fits are exact, and scikit-learn's stop at its default tolerances. Then one RBF SVM is timed beside libsvm.
"""

import argparse
import time
import warnings
from collections.abc import Callable
from functools import partial

import numpy as np
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

import nedelko_core as nk

FEATURES = 5, 10, 20, 50, 100
SIZES = 30, 100, 200, 350, 500
SVM_KAPPA = 0.2
LOGISTIC_KAPPAS = 0.01, 0
MOST_SAMPLES = 200  # in a batch, if they hold no more numbers than this:
MOST_NUMBERS = 1_500_000
LOOP_SAMPLES = 10
KERNEL_SIZES = 100, 500, 2000
GAMMA = 0.3


def seconds(work: Callable[[], object], rounds: int) -> float:
    laps = []
    for _ in range(rounds):
        start = time.process_time()
        work()
        laps.append(time.process_time() - start)
    return min(laps)


def loop(X: np.ndarray, y: np.ndarray, logistic_kappa: float) -> None:
    n = y.shape[-1]
    for points, labels in zip(X, y, strict=True):
        LinearDiscriminantAnalysis(solver="lsqr").fit(points, labels)
        LogisticRegression(C=1 / (logistic_kappa * n) if logistic_kappa else np.inf).fit(points, labels)
        SVC(kernel="linear", C=1 / (SVM_KAPPA * n)).fit(points, labels)


def batched(X: np.ndarray, y: np.ndarray, logistic_kappa: float) -> None:
    for method in nk.Fisher(), nk.Logistic(logistic_kappa), nk.SVM(SVM_KAPPA):
        method.fit(X, y)


def speedup(d: int, n: int, logistic_kappa: float, rounds: int) -> float:
    count = min(MOST_SAMPLES, MOST_NUMBERS // (n * d))
    X, y = nk.ManyFeatures(dimensions=d).sample(count * n, seed=d)
    X = X.reshape(count, n, d)
    y = y.reshape(count, n)
    theirs = seconds(partial(loop, X[:LOOP_SAMPLES], y[:LOOP_SAMPLES], logistic_kappa), rounds) / LOOP_SAMPLES
    ours = seconds(partial(batched, X, y, logistic_kappa), rounds) / count
    return theirs / ours


def print_speedups(logistic_kappa: float, rounds: int) -> None:
    print(f"\n| Logistic κ = {logistic_kappa:g} |", *(f"N = {n} |" for n in SIZES))
    print("|---" * (1 + len(SIZES)) + "|")
    for d in FEATURES:
        print(f"| d = {d} |", *(f"{speedup(d, n, logistic_kappa, rounds):.1f}× |" for n in SIZES), flush=True)


def print_kernel_times(rounds: int) -> None:
    print("\n| RBF SVM | κ | libsvm, ms | Nedelko, ms | Nedelko's time over libsvm's |\n|---|---|---|---|---|")
    for n in KERNEL_SIZES:
        X, y = nk.paper_model(2).sample(n, seed=1)
        for kappa in 0.001, SVM_KAPPA:
            theirs = seconds(partial(SVC(gamma=GAMMA, C=1 / (kappa * n)).fit, X, y), 2 * rounds)
            ours = seconds(partial(nk.Kernel(nk.SVM(kappa), "rbf", gamma=GAMMA).fit, X, y), 2 * rounds)
            print(f"| N = {n:,} | {kappa:g} | {theirs * 1e3:.1f} | {ours * 1e3:.1f} | {ours / theirs:.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3, help="each time is the least of this many")
    rounds = parser.parse_args().rounds
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        for logistic_kappa in LOGISTIC_KAPPAS:
            print_speedups(logistic_kappa, rounds)
        print_kernel_times(rounds)


if __name__ == "__main__":
    main()
