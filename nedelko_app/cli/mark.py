"""`nedelko mark`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from nedelko_core.formats.spreadsheet import csv_bytes, workbook_bytes
from nedelko_core.formats.toml import under
from nedelko_core.words import LANGUAGES, joined, translate

from ..homework.answer_table import read_answers
from ..homework.key import read_key
from ..homework.marking import mark
from .output import check_outputs, say, write_whole


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument("key", type=Path, help="the homework's key.csv")
    parser.add_argument("answers", type=Path, help="a CSV file or a workbook, with the columns variant, 1, 2, …")
    parser.add_argument(
        "--output", type=Path, metavar="FILE", help="the marks: a workbook if it ends in .xlsx, or else CSV"
    )
    parser.add_argument("--lang", choices=LANGUAGES, default="en", help="of the remarks (default: %(default)s)")


def run(options: Namespace) -> None:
    def tell(message: str) -> None:
        say(translate(message, options.lang))

    check_outputs([options.output], [options.key, options.answers])
    with under(str(options.key)):
        key = read_key(options.key.read_bytes())
    with under(str(options.answers)):
        table = read_answers(options.answers.read_bytes(), key)
    marks = mark(key, table)

    if options.output:
        rows = marks.rows(options.lang)
        is_workbook = options.output.suffix.lower() == ".xlsx"
        content = workbook_bytes(rows) if is_workbook else csv_bytes(rows, table.separator)
        write_whole(options.output, [content], encoding=None)
    else:
        tell("variant  score  student")
        for result in marks.results:
            tell(f"{result.variant:>7}  {'–' if result.score is None else result.score:>5}  {result.student}".rstrip())
        tell("")
    tell("task  right")
    for share in marks.shares():
        tell(joined([f"{share.number:>4}  {share.percent:>5} {f'{share.right}/{share.marked}':>8} ", share.title]))
    for remark in (*marks.remarks, *(result.account() for result in marks.results if result.remarks)):
        tell(remark)
