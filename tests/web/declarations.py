"""Writes the types of what Python sends the player, for `npm run types` to check the JavaScript against.

Records are read from their dataclasses. Marks and axes are dictionaries, so web/types.d.ts describes them, and examples
made here must fit that description.
"""

import dataclasses
import json
from collections import abc
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import numpy as np

from nedelko_app.player.phrases import PHRASES
from nedelko_app.ui.blocks import Block, Markdown
from nedelko_app.ui.controls import Button, Control, Upload
from nedelko_app.visits.menu import Entry
from nedelko_app.visits.visit import Sheet
from nedelko_core.figures import charts, layers
from nedelko_core.figures.plot import Plot, View, axis, plane
from nedelko_core.figures.scene import your_line_marks
from nedelko_core.figures.theme import INK
from nedelko_core.formats.links import Several, Typed

TARGET = Path(__file__).parents[2] / ".types_cache" / "python.ts"
PLAIN = {str: "string", Markdown: "string", bool: "boolean", int: "number", float: "number", NoneType: "null"}
DESCRIBED = {
    (Plot, "layout"): "Layout",
    (Plot, "marks"): "Mark[]",
    (Control, "widget"): "Button & Upload & Typed & Several",  # the control's type says which
}


class Declarations:
    def __init__(self) -> None:
        self.interfaces: dict[type, str] = {}

    def type_of(self, hint: Any) -> str:
        origin, arguments = get_origin(hint), get_args(hint)
        if origin in (Union, UnionType):
            return f"({' | '.join(map(self.type_of, arguments))})"
        if origin is Literal:
            return f"({' | '.join(map(json.dumps, arguments))})"
        if origin in (abc.Mapping, dict):
            return f"Record<string, {self.type_of(arguments[1])}>"
        if origin is tuple and ... not in arguments:
            return f"[{', '.join(map(self.type_of, arguments))}]"
        if origin in (abc.Sequence, list, tuple):
            return f"{self.type_of(arguments[0])}[]"
        if (origin or hint) is np.ndarray:
            return "Numbers"
        if hint is Any:
            return "unknown"
        if hint is Block:
            return "Block"
        return PLAIN.get(hint) or self.interface(hint)

    def interface(self, record: type) -> str:
        """As wire.py writes a record: without its private fields, and a block with its type."""
        if record not in self.interfaces:
            self.interfaces[record] = ""  # it may hold others of its kind
            hints = get_type_hints(record)
            names = [field.name for field in dataclasses.fields(record) if not field.name.startswith("_")]
            fields = [f"{name}: {DESCRIBED.get((record, name)) or self.type_of(hints[name])}" for name in names]
            if issubclass(record, Block):
                fields.append(f'type: "{record.__name__}"')
            self.interfaces[record] = f"interface {record.__name__} {{ {'; '.join(fields)} }}"
        return record.__name__


def kinds_of(base: type) -> list[type]:
    return [kind for child in base.__subclasses__() for kind in (child, *kinds_of(child))]


def examples() -> dict[str, list]:
    view = View.around(1)
    marks = [
        layers.curve([0], [0], INK, "a name"),
        layers.area([0], [0], INK),
        layers.label(0, 0, "a text"),
        *layers.halos(np.zeros((1, 2)), np.ones(1), INK),
        *your_line_marks((0, 0), (1, 1), view),
    ]
    chart = charts.chart(charts.kappa_axis([0, 1]), axis("a title", (1, 10), log=True), small=True)
    return {"Mark": marks, "Layout": [plane(view).layout, chart.layout]}


def _literal(example: list) -> str:
    """The player takes a null among coordinates as it does a NaN: for a gap."""
    return json.dumps(example, default=lambda array: (1 * array).tolist()).replace("null", "NaN")


def text() -> str:
    declarations = Declarations()
    for record in Sheet, Entry, Button, Upload, Typed, Several:
        declarations.interface(record)
    blocks = " | ".join(map(declarations.interface, kinds_of(Block)))
    lines = [
        *declarations.interfaces.values(),
        f"type Block = {blocks}",
        f"type Phrases = Record<{' | '.join(map(json.dumps, PHRASES))}, string>",
        f"type Ink = {json.dumps(INK)}",
    ]
    checks = [f"({_literal(made)}) satisfies nk.{name}[];" for name, made in examples().items()]
    return "declare namespace nk {\n" + "\n".join(lines) + "\n}\n" + "\n".join(checks) + "\n"


if __name__ == "__main__":
    TARGET.parent.mkdir(parents=True, exist_ok=True)
    TARGET.write_text(text(), "utf-8")
