"""The kernel SVM beside scikit-learn's SVC, which is libsvm at its default tolerance, in one run on one core."""

import time
from collections.abc import Callable
from functools import partial
from itertools import product

import numpy as np
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

import nedelko_core as nk

CASES = [  # the model, the kernel and its γ
    ("2", nk.paper_model(2), "rbf", 0.3),
    ("20 features", nk.ManyFeatures(20), "rbf", 0.05),
    ("2", nk.paper_model(2), "poly", 0.3),
]
SIZES = (30, 300, 2000)
KAPPAS = (0.1, 0.01, 1e-4)
DEGREE = 2
ROUNDS = 5


def seconds(fit: Callable[[], object]) -> float:
    start = time.process_time()
    fit()
    return time.process_time() - start


def main() -> None:
    print("| Model | Kernel | N | κ | libsvm, ms | Nedelko, ms | Nedelko's time over libsvm's |\n" + "|---" * 7 + "|")
    with threadpool_limits(1):
        for (name, model, kind, gamma), n, kappa in product(CASES, SIZES, KAPPAS):
            theirs = SVC(C=1 / (kappa * n), kernel=kind, degree=DEGREE, gamma=gamma, coef0=1)
            ours = nk.Kernel(nk.SVM(kappa), kind, DEGREE, gamma)
            samples = (model.sample(n, seed) for seed in range(ROUNDS))
            times = [[seconds(partial(each.fit, X, y)) for each in (theirs, ours)] for X, y in samples]
            libsvm, nedelko = 1000 * np.median(times, axis=0)
            print(f"| {name} | {kind} | {n:,} | {kappa:g} | {libsvm:.1f} | {nedelko:.1f} | {nedelko / libsvm:.2f} |")


if __name__ == "__main__":
    main()
