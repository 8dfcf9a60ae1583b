"""Single fits, a file and a study, at sizes far past a class's."""

import io
import time
import tracemalloc
from collections.abc import Callable

import numpy as np
from scipy.special import expit

import nedelko_core as nk
from nedelko_core.data import Dataset, read_table

METHODS = {"Fisher": nk.Fisher(), "Logistic": nk.Logistic(), "SVM κ=0": nk.SVM(0), "SVM κ=0.2": nk.SVM(0.2)}


def seconds(work: Callable, *arguments: object) -> str:
    start = time.perf_counter()
    work(*arguments)
    return f"{time.perf_counter() - start:.2f}"


def overlapping_classes(n: int, d: int) -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng(0)
    z = rng.normal(size=(n, d))
    return z * rng.uniform(0.1, 10, d), np.where(rng.random(n) < expit(2 * z.sum(1) / d**0.5), 1, -1)


def main() -> None:
    print(f"| Rows × features | {', s | '.join(METHODS)}, s |\n|---|---|---|---|---|")
    for n, d in (1_000_000, 2), (100_000, 20), (20_000, 200), (300, 200):
        X, y = overlapping_classes(n, d)
        print(f"| {n:,} × {d} | {' | '.join(seconds(method.fit, X, y) for method in METHODS.values())} |")

    file = io.BytesIO()
    np.savetxt(file, np.column_stack(overlapping_classes(100_000, 20)), fmt="%.3f", delimiter=",")
    print(f"\nReading 100,000 × 20 as CSV takes {seconds(lambda: Dataset.of(read_table(file.getvalue())))} s.")
    for n, repeats in (30, 1_000_000), (10_000, 1000):
        tracemalloc.start()
        taken = seconds(nk.study, {"": nk.paper_model(2)}, METHODS, n, repeats)
        peak = tracemalloc.get_traced_memory()[1] / 2**20
        tracemalloc.stop()
        print(f"A study of model 2 at N = {n:,} with {repeats:,} repeats takes {taken} s, and allocates {peak:.0f} MB.")


if __name__ == "__main__":
    main()
