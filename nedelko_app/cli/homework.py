"""`nedelko homework`."""

from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Collection, Mapping
from pathlib import Path

from nedelko_core.formats.toml import under
from nedelko_core.words import LANGUAGES

from ..homework.answer_table import is_blank
from ..homework.assignment import DEFAULT_KINDS, LOCAL_ADDRESS, MAX_VARIANTS, Homework, new_secret, plain_secret
from ..homework.bank import FORMAT, KINDS, has_links
from ..homework.files import BLANK_CSV, BLANK_WORKBOOK, KEY, STUDENT_FILE, STUDENTS, HomeworkFiles
from ..homework.key import read_key
from ..homework.roster import changes, kept_numbers, names_in
from ..homework.task import WAYS
from .folder import replace_files, restore
from .output import check_outputs, say


def add_options(parser: ArgumentParser) -> None:
    kinds = "\n".join(f"  {key:18}{WAYS[kind.way]}: {kind.title}" for key, kind in KINDS.items())
    parser.epilog = f"tasks:\n{kinds}"
    parser.formatter_class = RawDescriptionHelpFormatter
    parser.add_argument("--output", type=Path, required=True, metavar="FOLDER", help="it is made if need be")
    students = parser.add_mutually_exclusive_group()
    students.add_argument(
        "--variants", type=int, default=Homework.count, metavar="N", help=f"up to {MAX_VARIANTS} (default: %(default)s)"
    )
    students.add_argument(
        "--names",
        type=Path,
        metavar="FILE",
        help="one student a line, or any table with names. Those in the folder's earlier key keep their variants",
    )
    parser.add_argument("--secret", help="the same secret gives the same variants (default: a random one, printed)")
    parser.add_argument(
        "--tasks",
        nargs="+",
        choices=KINDS,
        default=DEFAULT_KINDS,
        metavar="TASK",
        help=f"in the order of the sheet (default: {' '.join(DEFAULT_KINDS)})",
    )
    parser.add_argument("--lang", choices=LANGUAGES, default="en", help="default: %(default)s")
    parser.add_argument("--address", default=LOCAL_ADDRESS, help="where students open the app (default: %(default)s)")
    parser.add_argument("--overwrite", action="store_true", help="replace another homework that is in the folder")


def run(options: Namespace) -> None:
    folder: Path = options.output
    secret = new_secret() if options.secret is None else plain_secret(options.secret)
    names = _read_names(options.names) if options.names else ()
    restore(folder)
    earlier = _earlier_students(folder / KEY, secret) if names else {}
    numbers = kept_numbers(names, earlier)
    homework = Homework(secret, tuple(options.tasks), options.variants, names, options.lang, options.address, numbers)

    files = HomeworkFiles(homework).by_path()
    filled = [path for path in (BLANK_CSV, BLANK_WORKBOOK) if _has_answers(folder / path)]
    files = {path: content for path, content in files.items() if path not in filled}
    (folder / STUDENTS).mkdir(parents=True, exist_ok=True)
    check_outputs([folder / path for path in files], filter(None, [options.names]))
    left_over = _left_over(folder, files)
    changed = [path for path in files if (folder / path).exists() and (folder / path).read_bytes() != files[path]]
    if (changed or left_over) and not options.overwrite:
        lost = folder / min([*changed, *left_over])
        # In another folder, the names would be numbered afresh.
        advice = (
            "add --overwrite, and each name keeps its variant"
            if earlier
            else "choose another folder, or add --overwrite"
        )
        raise ValueError(f"{lost} would be lost: {advice}")
    if options.secret is None:
        print(f"The secret is {secret}. Keep it, to get these variants again.", flush=True)
    replace_files(folder, files, left_over)

    say(f"Homework {homework.code} (format {FORMAT}) is in {folder}. Variants: {homework.count}.")
    if earlier:
        say("\n".join(changes(homework.students, earlier)))
    elif names:
        print("To add a student later, use this folder and secret again: each name then keeps its variant.")
    print(f"For students: sheets.html to print, and {STUDENTS}/ to send.")
    print("For you alone: solutions.html, key.csv and moodle.xml.")
    print(f"To mark it, fill in {BLANK_WORKBOOK} or {BLANK_CSV}, and give that and the key to `nedelko mark`.")
    for path in filled:
        print(f"{path} has answers in it, so it is left as it was. Check that they are this homework's.")
    if homework.is_local and has_links(homework.kinds):
        print("The links ask students to run the app themselves. If you host it, give its --address.")


def _read_names(path: Path) -> tuple[str, ...]:
    with under(str(path)):
        names = names_in(path.read_bytes())
    if not names:
        raise ValueError(f"{path} has no names")
    return names


def _earlier_students(path: Path, secret: str) -> Mapping[int, str]:
    """The names in the folder's key, unless it is another secret's."""
    if not path.is_file():
        return {}
    try:
        key = read_key(path.read_bytes())
    except ValueError as error:
        raise ValueError(f"{path}: {error} Mend it, or move it away to number the names afresh.") from None
    return key.students if any(key.students.values()) and key.comes_from(secret) else {}


def _has_answers(path: Path) -> bool:
    return path.is_file() and not is_blank(path.read_bytes())


def _left_over(folder: Path, files: Collection[str]) -> list[str]:
    """Another homework's handouts, which would be marked against the wrong key."""
    names = [path.name for path in (folder / STUDENTS).iterdir() if STUDENT_FILE.fullmatch(path.name)]
    return [path for name in names if (path := f"{STUDENTS}/{name}") not in files]
