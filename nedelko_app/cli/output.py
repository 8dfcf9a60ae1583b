"""What commands write: UTF-8 on the standard streams, and files that are written whole or not at all."""

import io
import os
import shutil
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from nedelko_core.text import terminal_text

PROGRESS_BAR: dict[str, Any] = {"total": 1, "leave": False, "bar_format": "{l_bar}{bar}| {elapsed}<{remaining}"}


def use_utf8() -> None:
    """Redirected output on Windows is in a local code page, which has no κ, and which no TOML file may use."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def say(text: str) -> None:
    """Text that may come from a user's file must not steer the terminal."""
    print(terminal_text(text))


def warn(text: str) -> None:
    print(terminal_text(text), file=sys.stderr)


def chosen_output(named: Path | None, default: Path) -> Path:
    """A file is replaced only if --output names it."""
    if not named and default.exists():
        raise ValueError(f"{default} is there already: to replace it, name it with --output")
    return named or default


def check_outputs(outputs: Iterable[Path | None], inputs: Iterable[Path] = ()) -> None:
    """Refuse a path before the long work, rather than after it."""
    taken = {os.path.realpath(path) for path in inputs}
    for path in filter(None, outputs):
        if os.path.realpath(path) in taken:
            raise ValueError(f"{path} is named twice, and would be overwritten")
        taken.add(os.path.realpath(path))
        try:
            _rehearse(path)
        except OSError as error:
            raise ValueError(f"cannot write {path}: {error.strerror}") from None


def write_whole(path: Path, pieces: Iterable[str] | Iterable[bytes], encoding: str | None = "utf-8") -> None:
    """Write text, or bytes if `encoding` is None. A file that is already there keeps its mode."""
    mode = "w" if encoding else "wb"
    newline = "" if encoding else None
    if _is_stream(path):
        with path.open(mode, encoding=encoding, newline=newline) as stream:
            stream.writelines(pieces)
        return
    path = path.resolve()
    draft = _draft_of(path)
    try:
        with draft.open(mode, encoding=encoding, newline=newline) as file:
            if path.exists():
                shutil.copymode(path, draft)
            file.writelines(pieces)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _rehearse(path: Path) -> None:
    """Permissions do not tell of a read-only disk, a name too long or a file that Excel holds open. Trying does."""
    if _is_stream(path):
        return
    with suppress(FileNotFoundError):
        os.close(os.open(path, os.O_WRONLY))  # neither creates nor empties it
    draft = _draft_of(path.resolve())
    draft.touch()
    draft.unlink()


def _is_stream(path: Path) -> bool:
    """Such as /dev/stdout, which a rename would replace."""
    return path.is_char_device() or path.is_fifo()


def _draft_of(path: Path) -> Path:
    return path.with_name(f".nedelko.{os.getpid()}.part")
