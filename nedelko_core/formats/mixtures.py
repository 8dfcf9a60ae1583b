"""Mixtures as the tables of a file, and as the text of a link."""

from collections.abc import Sequence
from typing import Any

from ..distributions import Coin, Ellipse, Mixture, Normal, Part, Point, Posterior, StudentT
from ..distributions.multivariate import Multivariate, MultivariateNormal, MultivariateStudentT
from ..words import _
from .toml import as_table, filled, key_of, option_named, pick, under

SHAPES: dict[str, type] = {"normal": Normal, "student": StudentT, "ellipse": Ellipse, "point": Point}
# A shape that has this key in a file is given by a matrix, in any number of dimensions.
BY_MATRIX: dict[str, tuple[str, type]] = {
    "normal": ("covariance", MultivariateNormal),
    "student": ("scale_matrix", MultivariateStudentT),
}
LABELLINGS: dict[str, type] = {"coin": Coin, "posterior": Posterior}


def mixture_to_table(model: Mixture) -> dict[str, Any]:
    values = {key: value for key, value in model.settings().items() if value is not None}
    return {**values, "parts": [_part_to_table(part) for part in model.components]}


def mixture_from_table(table: dict[str, Any]) -> Mixture:
    table = as_table(table)
    entries = table.pop("parts", None)
    if not isinstance(entries, list):
        raise ValueError(_("parts must be a list of tables, each written [[parts]]"))
    parts = []
    for number, entry in enumerate(entries, start=1):
        with under(f"parts[{number}]"):
            parts.append(_part_from_table(as_table(entry)))
    return filled(Mixture(parts), table)


def parts_to_text(parts: Sequence[Part]) -> str:
    """As in `0.5_normal_1_0_2_1_45_coin_1~…`: a part's weight, its shape with its numbers, its labelling likewise."""
    rows = []
    for part in in_plane(parts):
        words = [part.weight, *_words(part.shape, SHAPES), *_words(part.labelling, LABELLINGS)]
        rows.append("_".join(str(word).removesuffix(".0") for word in words))
    return "~".join(rows)


def parts_from_text(text: str) -> tuple[Part, ...]:
    parts = []
    for row in text.split("~"):
        weight, *words = row.split("_")
        shape = _take_piece(words, SHAPES)
        labelling = _take_piece(words, LABELLINGS)
        if words:
            raise ValueError(_("a part has too many numbers: {row}", row=row))
        parts.append(Part(_number(weight), shape, labelling))
    return tuple(Mixture(parts).components)


def in_plane(parts: Sequence[Part]) -> tuple[Part, ...]:
    """The parts as links and the builder hold them, or a ValueError if they do not have two features."""
    converted = []
    for part in parts:
        if part.shape.dimensions != 2:
            message = _("Only a distribution with 2 features can be drawn; this has {d}.", d=part.shape.dimensions)
            raise ValueError(message)
        shape = part.shape.by_axes() if isinstance(part.shape, Multivariate) else part.shape
        converted.append(Part(part.weight, shape, part.labelling))
    return tuple(converted)


def _part_to_table(part: Part) -> dict[str, Any]:
    shape: Any = part.shape
    kinds = {key: kind for key, (_matrix, kind) in BY_MATRIX.items()} if isinstance(shape, Multivariate) else SHAPES
    return {
        "weight": part.weight,
        "shape": key_of(shape, kinds),
        **shape.settings(),
        "labels": key_of(part.labelling, LABELLINGS),
        **part.labelling.settings(),
    }


def _part_from_table(entry: dict[str, Any]) -> Part:
    shape = pick(entry, "shape", SHAPES)()
    labelling = pick(entry, "labels", LABELLINGS)()
    matrix, multivariate = BY_MATRIX.get(key_of(shape, SHAPES), (None, Multivariate))
    if matrix in entry:
        values = {key: value for key, value in shape.settings().items() if key not in ("axes", "angle")}
        keys = [*values, matrix]
        as_table(entry, ["weight", *keys, *labelling.settings()])
        shape = multivariate(**values | {key: entry[key] for key in keys if key in entry})
    else:
        as_table(entry, ["weight", *shape.settings(), *labelling.settings()])
        shape = _with_values(shape, entry)
    return Part(entry.get("weight", 1), shape, _with_values(labelling, entry))


def _with_values(piece: Any, entry: dict[str, Any]) -> Any:
    """A shape or a labelling, with those of the entry's values that are its own."""
    return filled(piece, {key: entry[key] for key in piece.settings() if key in entry})


def _words(piece: Any, kinds: dict[str, type]) -> list[Any]:
    return [key_of(piece, kinds), *(value for _declaration, value in piece.parameters().values())]


def _take_piece(words: list[str], kinds: dict[str, type]) -> Any:
    """Read a shape or a labelling off the front of the words."""
    kind = words.pop(0) if words else None
    piece = option_named("kind", kind, kinds)()
    keys = list(piece.parameters())
    if len(words) < len(keys):
        raise ValueError(_("a part has too few numbers after {kind}", kind=kind))
    return piece.replace(**{key: _number(words.pop(0)) for key in keys})


def _number(word: str) -> float:
    try:
        return float(word)
    except ValueError:
        raise ValueError(_("a part has {word!r} where a number should be", word=word)) from None
