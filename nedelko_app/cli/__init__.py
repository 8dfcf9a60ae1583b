"""The `nedelko` command."""

import argparse
import atexit
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from nedelko_core.version import __version__

from .output import use_utf8, warn

OBJECTS_BETWEEN_COLLECTIONS = 200_000
# Each has a module of its name, with `add_options` and `run`.
COMMANDS = {
    "table": "compute the paper's table, beside the printed values",
    "study": "run a study file: a table of means, or a map of winners",
    "fit": "fit the three methods to a table: text, xlsx, xls, ods, ARFF or libsvm",
    "search": "find the distribution on which a method leads its rivals by most",
    "homework": "write a variant for each student, with solutions, a key and a Moodle file",
    "mark": "mark a table of students' answers by a homework's key",
    "export": "save a scene and its sliders as one HTML file that needs no server",
    "site": "write the course as static pages, in English and in Russian",
    "lecture": "turn a lecture's Markdown into one HTML file that needs no server",
}


def main(arguments: Sequence[str] | None = None) -> int:
    use_utf8()
    has_own_process = arguments is None
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if not arguments or (arguments[0].startswith("--") and arguments[0] not in ("--help", "--version")):
        from .serve import serve

        return serve(arguments)
    if has_own_process:
        _collect_garbage_rarely()
        # Before NumPy loads. On a busy machine a second thread only spins, and --jobs is the way to use more cores.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

    parser = argparse.ArgumentParser(
        prog="nedelko",
        description="With no command, serves the dashboard on localhost. "
        "Options such as --server.port=9000 go to Streamlit.",
    )
    parser.add_argument("--version", action="version", version=f"nedelko {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, purpose in COMMANDS.items():
        command = commands.add_parser(name, help=purpose)
        if name == arguments[0]:  # no command waits for the others' imports
            module = import_module(f".{name}", __name__)
            module.add_options(command)
    options = parser.parse_args(arguments)
    try:
        module.run(options)
    except (ValueError, OSError) as error:
        warn(f"nedelko: {error}")
        return 2
    except MemoryError:
        warn("nedelko: this machine has too little memory for that; ask for less")
        return 2
    except KeyboardInterrupt:
        warn("\nnedelko: interrupted")
        return 130
    return 0


def _collect_garbage_rarely() -> None:
    """Walking the libraries' objects, as they load and again at exit, would take a fifth of a short command's time."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
