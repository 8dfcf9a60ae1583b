"""TOML files and their tables. A file holds only names and numbers, never code; a mistake in one names its key."""

import json
import re
import reprlib
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import tomli_w

from ..parameters import LONGEST_QUOTE, Number, Parametrised
from ..words import _, composed, joined, reason

FORMAT = 1
_FORMAT_NUMBER = Number("", "", whole=True)
TOML_MEDIA_TYPE = "application/toml"
MAX_DEPTH = 16  # of tables and lists within one another; our deepest files need 7
# A key with too many dots, as in a.b."c".d…, costs the parser time and memory in the square of their number.
_DEEP_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{10 * MAX_DEPTH}}}""")


@contextmanager
def under(key: str) -> Iterator[None]:
    """Put the key before the message of any ValueError."""
    try:
        yield
    except ValueError as error:
        raise ValueError(composed("{key}: {problem}", key=key, problem=reason(error))) from None


def read_toml(content: bytes | str) -> dict[str, Any]:
    too_deep = _("tables and lists can be nested {depth} deep at most", depth=MAX_DEPTH)
    try:
        # Windows PowerShell's > writes UTF-16.
        text = content if isinstance(content, str) else content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        raise ValueError(_("a TOML file must be saved as UTF-8")) from None
    if _DEEP_KEY.search(text):
        raise ValueError(too_deep)
    try:
        table = tomllib.loads(text)
    except RecursionError:
        raise ValueError(too_deep) from None
    except ValueError as error:
        raise ValueError(_("not valid TOML: {problem}", problem=_with_its_line(str(error), text))) from None
    if _deeper_than(table, MAX_DEPTH):
        raise ValueError(too_deep)
    if (version := _FORMAT_NUMBER.check("format", table.pop("format", FORMAT))) != FORMAT:
        raise ValueError(_("format: this release reads format {known}, not {given}", known=FORMAT, given=version))
    return table


def _with_its_line(problem: str, text: str) -> str:
    """The line is quoted as Python would write it, which shows what an editor hides, such as a no-break space."""
    place = re.search(r"\(at line (\d+), column \d+\)$", problem)
    if not place:
        return problem
    line = text.split("\n")[int(place[1]) - 1].removesuffix("\r")
    return f"{problem}: {line[:LONGEST_QUOTE]!r}"


def _deeper_than(value: Any, depth: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    items = value.values() if isinstance(value, dict) else value
    return depth == 0 or any(_deeper_than(item, depth - 1) for item in items)


def write_toml(table: Mapping[str, Any]) -> str:
    return tomli_w.dumps({"format": FORMAT, **table})


def as_table(value: Any, keys: Iterable[str] | None = None) -> dict[str, Any]:
    """A copy of a table, which may hold no other keys than `keys`."""
    if not isinstance(value, dict):
        raise ValueError(_("must be a table of keys and values, not {value}", value=reprlib.repr(value)))
    known = list(value if keys is None else keys)
    if unknown := value.keys() - known:
        raise ValueError(_("unknown key {key}; the keys are {keys}", key=repr(min(unknown)), keys=joined(known, ", ")))
    return dict(value)


def pick(table: dict[str, Any], key: str, options: Mapping[str, Any]) -> Any:
    """Take a key out of a table, and return the option that it names."""
    return option_named(key, table.pop(key, None), options)


def option_named(key: str, name: Any, options: Mapping[str, Any]) -> Any:
    names = joined(options, ", ")
    if name is None:
        raise ValueError(_("{key} is missing; it must be one of {names}", key=key, names=names))
    if str(name) not in options:
        quoted = reprlib.repr(name)
        raise ValueError(_("{key} is {name}, but must be one of {names}", key=key, name=quoted, names=names))
    return options[str(name)]


def filled(thing: Parametrised, table: Mapping[str, Any]) -> Any:
    """`thing` with a table's values. Only declared parameters can be set."""
    return thing.replace(**as_table(table, list(thing.settings())))


def key_of(thing: Any, options: Mapping[str, type]) -> str:
    for key, cls in options.items():
        if type(thing) is cls:
            return key
    raise ValueError(f"{type(thing).__name__} cannot be written to a file")
