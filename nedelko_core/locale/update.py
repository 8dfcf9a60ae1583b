"""Bring each catalogue into line with the source: `python -m nedelko_core.locale.update`.

Babel's own extractor misses a message among the arguments of another, so the syntax tree is walked here.
"""

import ast
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.pofile import read_po, write_po

from ..words import LANGUAGES

ROOT = Path(__file__).parents[2]
SOURCES = ("nedelko_core", "pages")
TRANSLATED = [language for language in LANGUAGES if language != "en"]
TEMPLATE_COUNTS = {"_": 1, "counted": 2}  # how many of each function's first arguments are templates
LINE_WIDTH = 120
# In the place of Babel's header, which has blanks to fill in and a date that changes.
HEADER = r"""# Nedelko in {catalogue.locale.english_name}. The translation is model-made.
msgid ""
msgstr ""
"Language: {catalogue.locale}\n"
"Plural-Forms: {catalogue.plural_forms}\n"
"Content-Type: text/plain; charset=utf-8\n"

"""

Templates = str | tuple[str, ...]  # one, or a singular and a plural


def templates_in(source: str, filename: str) -> Iterator[Templates]:
    """The templates of a module's messages, in the order of its text."""
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if isinstance(call.func, ast.Name) and (count := TEMPLATE_COUNTS.get(call.func.id)):
            constants = [argument.value for argument in call.args[:count] if isinstance(argument, ast.Constant)]
            texts = [constant for constant in constants if isinstance(constant, str)]
            if len(texts) < count:
                raise ValueError(f"{filename}, line {call.lineno}: a message's template must be a literal")
            yield texts[0] if count == 1 else tuple(texts)


def source_messages() -> dict[Templates, list[str]]:
    """Every message of the app, with the files that use it."""
    paths = [path for folder in SOURCES for path in (ROOT / folder).rglob("*.py")]
    found: dict[Templates, list[str]] = {}
    for filename in sorted(path.relative_to(ROOT).as_posix() for path in paths):
        for templates in dict.fromkeys(templates_in((ROOT / filename).read_text("utf-8"), filename)):
            found.setdefault(templates, []).append(filename)
    return found


def path_of(language: str) -> Path:
    return Path(__file__).with_name(f"{language}.po")


def read_catalogue(language: str) -> Catalog:
    with path_of(language).open("rb") as file:
        return read_po(file)


def updated(old: Catalog, messages: dict[Templates, list[str]]) -> Catalog:
    """These messages in their order, with the translations that they had. A reworded one keeps its own, as fuzzy."""
    template = Catalog()
    for templates, filenames in messages.items():
        template.add(templates, locations=[(filename, 0) for filename in filenames])
    old.update(template)
    for entry in old:
        entry.flags &= {"fuzzy"}  # Babel guesses at formats, and takes "5% of" for one
    return old


def write_catalogue(language: str, catalogue: Catalog) -> None:
    with path_of(language).open("wb") as file:
        file.write(HEADER.format(catalogue=catalogue).encode())
        write_po(file, catalogue, width=LINE_WIDTH, omit_header=True, ignore_obsolete=True, include_lineno=False)


def unfinished(catalogue: Catalog) -> list[Message]:
    """The entries that wait for a translator: the fuzzy ones, and those with a form left empty."""
    return [entry for entry in catalogue if entry.id and (entry.fuzzy or not all(forms(entry.string)))]


def forms(texts: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return list(texts) if isinstance(texts, tuple | list) else [texts or ""]


def main() -> None:
    messages = source_messages()
    for language in TRANSLATED:
        catalogue = updated(read_catalogue(language), messages)
        write_catalogue(language, catalogue)
        print(f"{path_of(language).name}: {len(catalogue)} messages, {len(unfinished(catalogue))} empty or fuzzy")


if __name__ == "__main__":
    main()
