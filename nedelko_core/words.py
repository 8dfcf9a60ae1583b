"""Words are messages: English text that remembers how it was made, so that it can be translated last of all.

Write `_("{name} has no line", name=label)`, never an f-string, and build longer texts with `joined`. A message is
never a key. The translations are gettext catalogues: each folder has its own ru.po, beside its source.
"""

import gettext
import io
import re
from collections.abc import Iterable, Mapping
from functools import cache
from numbers import Real
from pathlib import Path
from string import Formatter
from typing import Any, Self

LANGUAGES = {"en": "English", "ru": "Русский"}
RUSSIAN_MARKS = str.maketrans({".": ",", ",": "\N{NARROW NO-BREAK SPACE}"})  # for 10,000.5
# Beside decimal commas, a list is parted by semicolons. In TeX the space after one is "\ " or " \qquad".
LIST_COMMA = re.compile(r",(?=\\? (?:[{−+-]*\d|\\qquad))")
CATALOGUE_ROOTS = [Path(__file__).parent]


class Message(str):
    """A string in English, with the template and the values that `translate` needs."""

    template: str
    plural: str
    values: Mapping[str, Any]

    def __new__(cls, template: str, plural: str, values: Mapping[str, Any]) -> Self:
        english = plural if plural and values["count"] != 1 else template
        message = super().__new__(cls, english.format_map(values) if values else english)
        message.template = template
        message.plural = plural
        message.values = values
        return message

    def __reduce__(self) -> tuple[type, tuple]:
        return Message, (self.template, self.plural, self.values)


class Numeral(str):
    """Numbers, or a formula, with no words and no thousands marks. Russian gives it decimal commas.

    An f-string or `str.join` makes a plain string of it, so wrap the result again.
    """

    __slots__ = ()


def _(template: str, /, **values: Any) -> str:
    """A message. Its values may be messages too."""
    return Message(template, "", values)


def counted(singular: str, plural: str, count: int, /, **values: Any) -> str:
    """A message whose form depends on a count, as in `counted("{count:,} row", "{count:,} rows", 3)`."""
    return Message(singular, plural, {"count": int(count), **values})


def composed(pattern: str, /, **values: Any) -> str:
    """Messages and numbers in a pattern that has no words of its own, as in `composed("{a}: {b}", a=…, b=…)`."""
    return Message(pattern, "", values)


def joined(texts: Iterable[str], separator: str = " ") -> str:
    """As `separator.join`, but the messages among the texts can still be translated."""
    values = {f"text_{index}": text for index, text in enumerate(texts)}
    return composed(separator.join(f"{{{name}}}" for name in values), **values)


def reason(error: Exception) -> str:
    """An error's message, which `str(error)` would turn into plain English."""
    if len(error.args) == 1 and isinstance(error.args[0], str):
        return error.args[0]
    return str(error)


def translate(text: str, language: str) -> str:
    """A message or a numeral in this language, as a plain string. Any other text, such as a user's, stays as it is."""
    if language == "en" or not isinstance(text, Message | Numeral) or not text:
        return str(text)
    if isinstance(text, Numeral):
        return LIST_COMMA.sub(";", text).replace(".", ",")
    if text.plural:
        template = catalogue(language).ngettext(text.template, text.plural, text.values["count"])
    else:
        template = catalogue(language).gettext(text.template)
    return _Translator(language).vformat(template, (), text.values) if text.values else template


def add_catalogues(package: Path) -> None:
    """Translate by the catalogues in this package's folders too."""
    CATALOGUE_ROOTS.append(package)
    catalogue.cache_clear()


@cache
def catalogue(language: str) -> gettext.GNUTranslations:
    """Every folder's in one. It is compiled on first use, so that no binary copy can go stale."""
    from babel.messages import Catalog
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    whole = Catalog(locale=language)
    for root in CATALOGUE_ROOTS:
        for path in root.rglob(f"{language}.po"):
            for entry in read_po(io.BytesIO(path.read_bytes())):
                if entry.id:
                    whole[entry.id] = entry
    compiled = io.BytesIO()
    write_mo(compiled, whole)
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


class _Translator(Formatter):
    def __init__(self, language: str) -> None:
        self.language = language

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, Real):
            return format(value, format_spec).translate(RUSSIAN_MARKS)
        return format(translate(value, self.language) if isinstance(value, str) else value, format_spec)
