"""Work on a user's own table, studies and the search: in Python, by command and on a page, and at ten times the size.

    python -m benchmarks.analysis_speed [WORD …]

The words pick the cases that have them all in their names. Times are the processor's, with one thread for BLAS.
"""

import contextlib
import io
import math
import sys
import tempfile
import time
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit
from threadpoolctl import threadpool_limits

import nedelko_core as nk
from nedelko_app.cli import main as nedelko
from nedelko_core.tables import CodedTable, read_table
from tests.conftest import App

METHODS = {"fisher": nk.Fisher(), "logistic": nk.Logistic(), "svm": nk.SVM(0.2)}
ROWS = 3000
SIZES = [30, 100, 300, 1000]
MODEL = nk.ManyFeatures(8, correlation=0.6, balance=0.3, df=4)
SHIFTED = MODEL.replace(balance=0.1, flip=0.05)


@cache
def loans(rows: int) -> bytes:
    """A table as a bank might keep it: skewed amounts, categories with rare levels, gaps, and few of class +1."""
    random = np.random.default_rng(rows)
    common = random.normal(size=(rows, 1))
    amounts = np.exp(0.6 * common + 0.8 * random.normal(size=(rows, 6))) * [5e4, 2e4, 900, 300, 12, 1]
    table = pd.DataFrame(amounts.round(2), columns=["income", "debt", "rent", "fees", "months", "ratio"])
    table["age"] = random.integers(18, 80, rows)
    table["children"] = random.poisson(1, rows)
    for name, count in ("region", 9), ("job", 6), ("home", 3), ("sex", 2):
        table[name] = [f"{name} {level}" for level in np.minimum(random.geometric(0.45, rows), count)]
    log_odds = np.log(table.debt / table.income) - table.age / 30 + (table.job == "job 2")
    table["outcome"] = np.where(random.random(rows) < expit(log_odds), "default", "paid")
    table.loc[random.random(rows) < 0.1, "rent"] = np.nan
    return table.to_csv(index_label="id").encode()


@cache
def data_set(rows: int) -> nk.DataSet:
    coded = CodedTable.of(read_table(loans(rows)))
    return nk.DataSet(coded.X, coded.y)


def study_of_table(times: int, with_twin: bool = False, **options: object) -> None:
    data = data_set(times * ROWS)
    models = {"real": data, "twin": data.twin()} if with_twin else {"real": data}
    nk.study(models, METHODS, [*SIZES, math.inf] if with_twin else SIZES, 100, **options)


def command(words: str, times: int) -> None:
    """Without Python's start and its imports, which take 0.4 s more."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("loans.csv").write_bytes(loans(times * ROWS))
        Path("folds.toml").write_text(nk.write_study(nk.Study({"": MODEL}, METHODS, 50, 500 * times, folds=5)))
        with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
            assert nedelko(words.split()) == 0


def data_page(times: int, **link: object) -> App:
    return App("data", data="file", names=1, **link).upload("file", loans(times * ROWS))


def search(times: int, **options: object) -> None:
    nk.search(nk.Logistic(), {"svm": nk.SVM()}, generations=times, repeats=30, confirm=300 * times, **options)


CASES: dict[str, Callable[[int], object]] = {
    "Python: 500 samples of 50 × 8, five folds": lambda times: nk.study({"": MODEL}, METHODS, 50, 500 * times, folds=5),
    "Python: the same, with N growing": lambda times: nk.study({"": MODEL}, METHODS, 50 * times, 500, folds=5),
    "Python: 50 samples, leave-one-out": lambda times: nk.study({"": MODEL}, METHODS, 50, 50 * times, folds=math.inf),
    "Python: 2,000 samples, `test=`": lambda times: nk.study({"": MODEL}, METHODS, 50, 2000 * times, test=SHIFTED),
    "Python: the table's learning curves": study_of_table,
    "Python: the curves with its twin's": partial(study_of_table, with_twin=True),
    "Python: the curves by AUC": partial(study_of_table, score="auc"),
    "Python: a generation of the search, d = 12": partial(search, dimensions=12),
    "Python: the search with heavy tails": partial(search, dimensions=12, heavy_tails=True),
    "Command: `study` with folds, `--replicates`": partial(command, "study folds.toml --replicates all.csv"),
    "Command: `fit --json`": partial(command, "fit loans.csv --json"),
    "Command: `fit --fill --predict`": partial(command, "fit loans.csv --fill --predict loans.csv --output scored.csv"),
    "Command: `fit --tune`": partial(command, "fit loans.csv --tune"),
    "Command: `fit --tune --cost balanced`": partial(command, "fit loans.csv --tune --cost balanced"),
    "Page: Your data": data_page,
    "Page: Your data, every stop of κ": lambda times: data_page(times).frames("kappa"),
    "Page: Your data, tuned": partial(data_page, tune=1),
    "Page: Your data, who wins": partial(data_page, chart="learning"),
    "Page: the experiment's estimates, 500 samples": lambda times: App(
        "experiment", show="estimate", model=4, focus="svm_0.2", folds=10, repeats=500 * times
    ),
    "Page: a sweep over ν, 200 samples": lambda times: App(
        "experiment", show="sweep", model=2, against="df", test_balance=0.2, repeats=200 * times
    ),
    "Page: a map over ν and flips, 100 samples": lambda times: App(
        "experiment", show="map", model=1, across="df", up="flip", repeats=100 * times
    ),
}


def seconds(work: Callable[[int], object], times: int) -> float:
    data_set(times * ROWS)  # making the table is no part of the work
    start = time.process_time()
    work(times)
    return time.process_time() - start


def main(words: list[str]) -> None:
    print("| Work | Seconds | At ten times the size |\n|---|---|---|")
    for name, work in CASES.items():
        if all(word in name for word in words):
            print(f"| {name} | {seconds(work, 1):.2f} | {seconds(work, 10):.1f} |", flush=True)


if __name__ == "__main__":
    with threadpool_limits(1):
        main(sys.argv[1:])
