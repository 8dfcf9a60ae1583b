"""Mixtures as the tables of a file, and as the text of a link."""

from collections.abc import Sequence
from typing import Any

from ..distributions.labellings import Coin, Posterior
from ..distributions.mixture import Mixture
from ..distributions.part import Part
from ..distributions.shapes import Ellipse, Normal, Point
from .toml import as_table, filled, key_of, pick, under

SHAPES: dict[str, type] = {"normal": Normal, "ellipse": Ellipse, "point": Point}
LABELLINGS: dict[str, type] = {"coin": Coin, "posterior": Posterior}


def mixture_to_table(model: Mixture) -> dict[str, Any]:
    parts = [
        {"weight": part.weight, "shape": key_of(part.shape, SHAPES), **part.shape.settings()}
        | {"labels": key_of(part.labelling, LABELLINGS), **part.labelling.settings()}
        for part in model.components
    ]
    return {**model.settings(), "parts": parts}


def mixture_from_table(table: dict[str, Any]) -> Mixture:
    table = as_table(table)
    entries, parts = table.pop("parts", None), []
    if not isinstance(entries, list):
        raise ValueError("parts must be a list of tables, each written [[parts]]")
    for number, entry in enumerate(entries, start=1):
        with under(f"parts[{number}]"):
            entry = as_table(entry)
            shape, labelling = pick(entry, "shape", SHAPES)(), pick(entry, "labels", LABELLINGS)()
            as_table(entry, ["weight", *shape.settings(), *labelling.settings()])
            pieces = (
                filled(piece, {k: entry[k] for k in piece.settings() if k in entry}) for piece in (shape, labelling)
            )
            parts.append(Part(entry.get("weight", 1), *pieces))
    return filled(Mixture(tuple(parts)), table)


def parts_to_text(parts: Sequence[Part]) -> str:
    """As in `0.5_normal_1_0_2_1_45_coin_1~…`: a part's weight, its shape with its numbers, its labelling likewise."""

    def words(piece: Any, kinds: dict[str, type]) -> list[Any]:
        return [key_of(piece, kinds), *(value for _, value in piece.parameters().values())]

    rows = ([part.weight, *words(part.shape, SHAPES), *words(part.labelling, LABELLINGS)] for part in parts)
    return "~".join("_".join(str(word).removesuffix(".0") for word in row) for row in rows)


def parts_from_text(text: str) -> tuple[Part, ...]:
    parts = []
    for row in text.split("~"):
        weight, *words = row.split("_")
        pieces = []
        for kinds in SHAPES, LABELLINGS:
            piece = pick({"kind": words.pop(0) if words else None}, "kind", kinds)()
            keys = list(piece.parameters())
            pieces.append(piece.replace(**dict(zip(keys, map(float, words[: len(keys)]), strict=True))))
            words = words[len(keys) :]
        if words:
            raise ValueError(f"a part has too many numbers: {row}")
        parts.append(Part(float(weight), *pieces))
    return Mixture(tuple(parts)).components
