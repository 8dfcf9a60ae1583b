"""`nedelko fit`."""

import json
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from nedelko_core.arrays import Array
from nedelko_core.formats.spreadsheet import csv_bytes
from nedelko_core.formats.toml import under
from nedelko_core.methods import SVM, Fisher, Logistic, Method
from nedelko_core.tables import CodedTable, Doubt, Reading, Role, Table, read_table
from nedelko_core.tables.fitting import balancing_cost
from nedelko_core.tables.limits import MAX_BYTES
from nedelko_core.tables.readers import worksheet_names
from nedelko_core.tables.readers.delimited import SEPARATORS

from .fit_report import Report
from .output import check_outputs, say, warn, write_whole

SVM_KAPPA = 0.2
BALANCED = "balanced"
READING: dict[str, dict[str, Any]] = {
    "sheet": {"metavar": "NAME", "help": "of a workbook (default: the active one)"},
    "header": {"type": int, "metavar": "LINE", "help": "the line that names the columns; 0 for none"},
    "separator": {"choices": ["comma", "semicolon", "tab", "bar", "space"], "help": "what parts the columns"},
    "decimal": {"choices": [".", ","], "metavar": "MARK", "help": "the decimal mark: . or ,"},
    "encoding": {"help": "such as cp1251, if names come out wrong"},
}


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")

    group = parser.add_argument_group("reading (by default, all is found from the content)")
    for name, settings in READING.items():
        group.add_argument(f"--{name}", **settings)
    group.add_argument(
        "--missing",
        action="append",
        default=[],
        metavar="[COLUMN=]VALUE",
        help="an entry that stands for a missing value, such as -999, in every column or in one",
    )

    group = parser.add_argument_group("roles")
    columns: dict[str, Any] = {"nargs": "+", "metavar": "COLUMN", "action": "extend"}
    group.add_argument("--label", metavar="COLUMN", help="the column of classes (default: one so named, or the last)")
    group.add_argument("--positive", metavar="CLASS", help="class +1 (default: yes, or the later in sorted order)")
    group.add_argument("--negative", metavar="CLASS", help="class -1 (default: all the rest)")
    group.add_argument("--features", **columns, help="fit only these (default: all numbers and categories)")
    group.add_argument("--leave-out", **columns, default=[], help="do not fit these")
    group.add_argument("--numbers", **columns, default=[], help="fit these as numbers")
    group.add_argument("--categories", **columns, default=[], help="fit these as categories, with a weight a level")
    group.add_argument(
        "--base",
        type=_base,
        action="append",
        default=[],
        metavar="COLUMN=LEVEL",
        help="default: the first level, unless it is rare",
    )

    group = parser.add_argument_group("fitting")
    group.add_argument("--kappa", type=float, help=f"SVM's penalty (default: {SVM_KAPPA})")
    group.add_argument("--logistic-kappa", type=float, metavar="KAPPA", help="default: 0")
    group.add_argument("--ridge", type=float, help="Fisher's ridge (default: 0)")
    group.add_argument(
        "--tune",
        action="store_true",
        help="choose each penalty that is not given by cross-validation, inside the folds",
    )
    group.add_argument(
        "--cost", type=_cost, default=1.0, help=f"how many times a row of class +1 counts, or {BALANCED} (default: 1)"
    )
    group.add_argument(
        "--fill",
        action=BooleanOptionalAction,
        help="fill gaps with the training rows' means (default: if over a quarter of the rows have gaps)",
    )
    group.add_argument(
        "--standardise",
        action=BooleanOptionalAction,
        default=True,
        help="penalise each feature at unit deviation, so that units do not matter (default: yes)",
    )
    group.add_argument("--no-cv", action="store_true", help="skip cross-validation, which is most of the work")

    group = parser.add_argument_group("other files (read as FILE is, unless a --test-… option says otherwise)")
    group.add_argument("--test", type=Path, metavar="FILE", help="also score the rules on this table")
    group.add_argument("--predict", type=Path, metavar="FILE", help="classify these rows, which need no label")
    for name, settings in READING.items():
        unexplained: dict[str, Any] = settings | {"help": None}
        group.add_argument(f"--test-{name}", **unexplained)

    group = parser.add_argument_group("output")
    group.add_argument("--json", action="store_true", help="print one JSON object, which also holds the ROC curves")
    group.add_argument("--output", type=Path, metavar="FILE", help="write --predict's rows with their classes, as CSV")
    group.add_argument("--left-out", type=Path, metavar="FILE", help="write every row that is left out, as CSV")


def _base(text: str) -> tuple[str, str]:
    column, equals, level = text.partition("=")
    if not equals:
        raise ArgumentTypeError("write it as COLUMN=LEVEL")
    return column, level


def _cost(text: str) -> float | str:
    try:
        return text if text == BALANCED else float(text)
    except ValueError:
        raise ArgumentTypeError(f"give a number, or {BALANCED}") from None


def run(options: Namespace) -> None:
    if (options.predict is None) != (options.output is None):
        raise ValueError("--predict and --output go together: the new rows, and the file for their classes")
    check_outputs([options.left_out, options.output], filter(None, [options.file, options.test, options.predict]))
    with _naming(options.file):
        table = _read(options.file, options)
        choices = options.label, options.positive, options.negative, options.features
        data = CodedTable.of(table, *choices, roles=_roles(options), bases=dict(options.base), fill=options.fill)
    test = new_rows = None
    if options.test:
        with _naming(options.test, "test-"):
            test = data.like(_read(options.test, options, like=table))
    if options.predict:
        with _naming(options.predict, "test-"):
            new_rows = data.new_rows(_read(options.predict, options, like=table))

    methods, tuned_keys = _methods(options, data.y)
    report = Report(data, methods, tuned_keys, options.standardise, not options.no_cv, test, new_rows)
    for notice in report.notices:
        warn(notice)
    if options.left_out:
        write_whole(options.left_out, [csv_bytes(data.rows_left_out(test))], encoding=None)
    if new_rows:
        write_whole(options.output, [new_rows.scored_csv(report.rules)], encoding=None)
    say(json.dumps(report.summary, indent=2) if options.json else report.as_text())


def _methods(options: Namespace, y: Array) -> tuple[dict[str, Method], list[str]]:
    """By their keys; and the keys of those whose penalty is to be tuned."""
    cost = balancing_cost(y) if options.cost == BALANCED else options.cost
    methods = {"fisher": Fisher(cost=cost), "logistic": Logistic(cost=cost), "svm": SVM(SVM_KAPPA, cost=cost)}
    penalties = {"fisher": options.ridge, "logistic": options.logistic_kappa, "svm": options.kappa}
    methods |= {key: methods[key].with_penalty(given) for key, given in penalties.items() if given is not None}
    return methods, [key for key, given in penalties.items() if options.tune and given is None]


def _read(path: Path, options: Namespace, like: Table | None = None) -> Table:
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    how = _reading(options, "")
    if like:
        how = _reading(options, "test_").following(how, worksheet_names(content))
    table = read_table(content, **how._asdict(), like=like)
    return table if like else table.without(_missing(options.missing, table))


def _reading(options: Namespace, prefix: str) -> Reading:
    given = {name: getattr(options, prefix + name) for name in READING}
    return Reading(
        given["decimal"], given["encoding"], SEPARATORS.get(given["separator"]), given["sheet"], given["header"]
    )


def _missing(texts: list[str], table: Table) -> dict[str, list[str]]:
    """The entries that stand for a missing value, for each column."""
    missing: dict[str, list[str]] = {}
    for text in texts:
        column, equals, entry = text.rpartition("=")
        for name in [column] if equals else table.columns:
            missing.setdefault(name, []).append(entry)
    return missing


def _roles(options: Namespace) -> dict[str, Role]:
    named = {Role.LEFT_OUT: options.leave_out, Role.NUMBER: options.numbers, Role.CATEGORY: options.categories}
    roles: dict[str, Role] = {}
    for role, columns in named.items():
        for column in columns:
            if roles.setdefault(column, role) != role:
                raise ValueError(f"the column {column} is given two roles")
    return roles


@contextmanager
def _naming(path: Path, prefix: str = "") -> Iterator[None]:
    """Name the file in any error, and the option that settles a doubt."""
    with under(str(path)):
        try:
            yield
        except Doubt as doubt:
            flags = [f"--{prefix}{name}" if name in READING else f"--{name}" for name in doubt.settings]
            raise ValueError(f"{doubt} (see {' and '.join(flags)})") from None
