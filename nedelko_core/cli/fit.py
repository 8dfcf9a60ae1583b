"""`nedelko fit`."""

import json
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from ..methods import SVM, Fisher, Logistic
from ..tables import under
from ..text import terminal_text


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
        return
    lines = [("", [method.label for method in methods.values()])]
    lines += [(name, [f"{fit['w'][i]:.6g}" for fit in fits.values()]) for i, name in enumerate(data.features)]
    for name, key in ("w0", "w0"), ("training error", "training_error"), ("cross-validation estimate", "cv_error"):
        lines += (
            [(name, [f"{fit[key]:.6g}" if key == "w0" else f"{fit[key]:.4f}" for fit in fits.values()])]
            if key in fits["svm"]
            else []
        )
    if not options.no_cv:
        lines.append(("  its 95% interval", ["{:.3f} to {:.3f}".format(*fit["cv_interval"]) for fit in fits.values()]))
    width = max(len(name) for name, _ in lines)
    print(
        terminal_text(f"{len(data.y):,} rows. w·x + w0 ≥ 0 predicts {data.positive}, and otherwise {data.negative}.\n")
    )
    print(
        terminal_text("\n".join(name.ljust(width) + "".join(cell.rjust(17) for cell in cells) for name, cells in lines))
    )
