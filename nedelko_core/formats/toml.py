"""TOML files and their tables. A file holds only names and numbers, never code; a mistake in one names its key."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import tomli_w

from ..parameters import Parametrised
from ..words import composed, reason

FORMAT = 1


@contextmanager
def under(key: str) -> Iterator[None]:
    """Put the key before the message of any ValueError."""
    try:
        yield
    except ValueError as error:
        raise ValueError(composed("{key}: {problem}", key=key, problem=reason(error))) from None


def read_toml(content: bytes | str) -> dict[str, Any]:
    try:
        table = tomllib.loads(content if isinstance(content, str) else content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise ValueError("a TOML file must be saved as UTF-8") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise ValueError(f"not valid TOML: {error}") from None
    if (version := table.pop("format", FORMAT)) != FORMAT:
        raise ValueError(f"format: this release reads format {FORMAT}, not {version!r}")
    return table


def write_toml(table: Mapping[str, Any]) -> str:
    return tomli_w.dumps({"format": FORMAT, **table})


def as_table(value: Any, keys: Iterable[str] | None = None) -> dict[str, Any]:
    """A copy of a table, which may hold no other keys than `keys`."""
    if not isinstance(value, dict):
        raise ValueError(f"must be a table of keys and values, not {value!r}")
    for key in value if keys is not None else ():
        if key not in (keys or ()):
            raise ValueError(f"unknown key {key!r}; the keys are {', '.join(keys or ())}")
    return dict(value)


def pick(table: dict[str, Any], key: str, options: Mapping[str, Any]) -> Any:
    """Take a key out of a table, and return the option that it names."""
    name = table.pop(key, None)
    if str(name) not in options:
        problem = "is missing; it" if name is None else f"is {name!r}, but"
        raise ValueError(f"{key} {problem} must be one of {', '.join(options)}")
    return options[str(name)]


def filled(thing: Parametrised, table: Mapping[str, Any]) -> Any:
    """`thing` with a table's values. Only declared parameters can be set."""
    return thing.replace(**as_table(table, list(thing.settings())))


def key_of(thing: Any, options: Mapping[str, type]) -> str:
    for key, cls in options.items():
        if type(thing) is cls:
            return key
    raise ValueError(f"{type(thing).__name__} cannot be written to a file")
