"""The `nedelko` command."""

import argparse
import atexit
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from nedelko_core.text import terminal_text
from nedelko_core.version import __version__

from .output import use_utf8

OBJECTS_BETWEEN_COLLECTIONS = 200_000
COMMAND_MODULES = "study", "fit", "search", "homework", "mark", "export", "site", "lecture"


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
    # A command that has a module of its own name does not wait for the others' imports.
    for name in arguments[:1] if arguments[0] in COMMAND_MODULES else COMMAND_MODULES:
        import_module(f".{name}", __name__).register(commands)
    options = parser.parse_args(arguments)
    try:
        options.run(options)
    except (ValueError, OSError) as error:
        print(terminal_text(f"nedelko: {error}"), file=sys.stderr)
        return 2
    except MemoryError:
        print("nedelko: this machine has too little memory for that; ask for less", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("\nnedelko: interrupted", file=sys.stderr)
        return 130
    return 0


def _collect_garbage_rarely() -> None:
    """Walking the libraries' objects, as they load and again at exit, would take a fifth of a short command's time."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
