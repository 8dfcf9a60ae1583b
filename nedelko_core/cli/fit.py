"""`nedelko fit`."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..formats.toml import under
from ..methods import METHODS, SVM, Fisher, Logistic
from ..text import terminal_text

if TYPE_CHECKING:
    from ..data import Dataset


def register(commands: Any) -> None:
    parser = commands.add_parser("fit", help="fit the three methods to a CSV, TSV or xlsx file")
    parser.add_argument("file", type=Path, metavar="FILE")
    parser.add_argument("--label", metavar="COLUMN", help="the column of classes (default: the last)")
    parser.add_argument("--positive", metavar="CLASS", help="class +1 (default: the later of two, in sorted order)")
    parser.add_argument("--negative", metavar="CLASS", help="class -1 (default: all the rest)")
    parser.add_argument("--features", nargs="+", metavar="COLUMN", help="default: every other column of numbers")
    parser.add_argument("--kappa", type=float, default=0.2, help="SVM's penalty (default: %(default)s)")
    parser.add_argument("--logistic-kappa", type=float, default=0, metavar="KAPPA", help="default: 0")
    parser.add_argument("--ridge", type=float, default=0, help="Fisher's ridge (default: 0)")
    parser.add_argument("--standardise", action="store_true", help="penalise each feature at unit deviation")
    parser.add_argument("--decimal", choices=".,", help="the decimal mark, where the file leaves it in doubt")
    parser.add_argument("--encoding", help="such as cp1251, if names come out wrong")
    parser.add_argument("--no-cv", action="store_true", help="skip cross-validation, which is most of the work")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.set_defaults(run=_fit)


def _fit(options: Namespace) -> None:
    from ..data import Dataset, read_table
    from ..data.cells import MAX_BYTES
    from ..data.fitting import cross_validate, fit

    methods = {"fisher": Fisher(options.ridge), "logistic": Logistic(options.logistic_kappa), "svm": SVM(options.kappa)}
    with options.file.open("rb") as file, under(str(options.file)):
        table = read_table(file.read(MAX_BYTES + 1), options.decimal, options.encoding)
        data = Dataset.of(table, options.label, options.positive, options.negative, options.features)
    notices, fits = list(data.notices), {}
    for key, method in methods.items():
        rule = fit(method, data.X, data.y, options.standardise)
        if notice := method.notice(rule, data.positive, data.negative):
            notices.append(f"{method.label}: {notice}")
        training_error = float(rule.error_rate(data.X, data.y))
        fits[key] = {"w": rule.w.tolist(), "w0": rule.w0, **method.settings(), "training_error": training_error}
        if not options.no_cv:
            *_, error = cross_validate(method, data.X, data.y, options.standardise)
            fits[key] |= {"cv_error": float(error.rate), "cv_interval": [float(end) for end in error.interval]}
    for notice in notices:
        print(terminal_text(notice), file=sys.stderr)

    about = {"features": data.features, "positive": data.positive, "negative": data.negative, "rows": len(data.y)}
    if options.json:
        print(json.dumps({**fits, **about, "standardised": options.standardise}, indent=2))
    else:
        print(terminal_text(_report(data, fits)))


def _report(data: "Dataset", fits: dict[str, dict]) -> str:
    """A column for each method."""

    def row(name: str, show: Callable[[dict], str]) -> tuple[str, list[str]]:
        return name, [show(fit) for fit in fits.values()]

    rows = [("", [METHODS[key].label for key in fits])]
    rows += [(name, [f"{fit['w'][i]:.6g}" for fit in fits.values()]) for i, name in enumerate(data.features)]
    rows += [row("w0", "{0[w0]:.6g}".format), row("training error", "{0[training_error]:.4f}".format)]
    if "cv_error" in fits["svm"]:
        rows.append(row("cross-validation estimate", "{0[cv_error]:.4f}".format))
        rows.append(row("  its 95% interval", lambda fit: "{:.3f} to {:.3f}".format(*fit["cv_interval"])))
    width = max(len(name) for name, _ in rows)
    heading = f"{len(data.y):,} rows. w·x + w0 ≥ 0 predicts {data.positive}, and otherwise {data.negative}.\n"
    return "\n".join([heading, *(name.ljust(width) + "".join(c.rjust(17) for c in cells) for name, cells in rows)])
