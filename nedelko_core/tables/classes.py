"""Which values of the label are class +1 and class −1."""

from collections.abc import Sequence
from typing import NamedTuple

from ..text import listed
from ..words import _
from .column import Levels, find_level
from .doubt import Doubt
from .label import other_labels
from .limits import MAX_CLASSES
from .table import Table


class Classes(NamedTuple):
    label: str
    positive: str
    negatives: tuple[str, ...]

    @property
    def negative(self) -> str:
        return self.negatives[0] if len(self.negatives) == 1 else _("not {name}", name=self.positive)


def class_levels(table: Table, label: str, wanted: Sequence[str | None] = ()) -> Levels:
    levels = table.column(label).levels_with(wanted)
    if levels is None:
        message = _(
            "the column {name} has over {most} different values, so it is no label", name=label, most=MAX_CLASSES
        )
        raise Doubt(message, "label")
    if not levels.names:
        raise Doubt(_("the column {name} is empty", name=label), "label")
    if len(levels.names) < 2:
        message = _("the label column {name} holds only one class: {names}", name=label, names=listed(levels.names))
        raise Doubt(message, "label")
    return levels


def choose_classes(table: Table, label: str, positive: str | None, negative: str | None) -> Classes:
    levels = class_levels(table, label, [positive, negative])
    names = levels.names

    def spelt_as_in_the_file(name: str) -> str:
        place = find_level(name, names)
        if place is None:
            raise ValueError(
                _("the column {label} has no class {name}; it has {names}", label=label, name=name, names=listed(names))
            )
        return names[place]

    positive = None if positive is None else spelt_as_in_the_file(positive)
    negative = None if negative is None else spelt_as_in_the_file(negative)
    if {positive, negative} <= {None, *levels.without_strays}:
        names = levels.without_strays
    if positive is None and len(names) > 2:
        message = _(
            "the label column {label} has {count} classes ({names}): pick the positive one",
            label=label,
            count=len(names),
            names=listed(names),
        )
        if others := other_labels(table, label):
            message = _("{pick_a_class}, or another label, such as {names}", pick_a_class=message, names=listed(others))
        raise Doubt(message, "positive", "label")
    if positive is not None and positive == negative:
        raise ValueError(_("the two classes must differ, but both are {name}", name=positive))
    if positive is None:
        positive = [name for name in names if name != negative][-1]
    return Classes(label, positive, (negative,) if negative else tuple(name for name in names if name != positive))
