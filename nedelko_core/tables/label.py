"""Which column is the label, if nobody says."""

from collections.abc import Collection
from itertools import pairwise

from ..text import listed
from ..words import _
from . import vocabulary
from .column import Column, find_level
from .doubt import Doubt
from .identifiers import is_identifier
from .roles import MAX_LEVELS, is_mostly_numbers, is_note
from .table import Table


def find_label(table: Table, positive: str | None = None, taken: Collection[str] = ()) -> str:
    """A column that is named as a label; else the last, if it looks like classes; else the only one that does.

    Columns that are `taken` for something else are passed over, and so are those that lack the class `positive`.
    """
    free = [column for name, column in table.columns.items() if name not in taken] or list(table.columns.values())
    last = free[-1]
    candidates = [column for column in free if _looks_like_classes(column)]
    if positive is not None:
        holders = [column for column in dict.fromkeys([*candidates, last]) if _has_level(column, positive)]
        candidates = holders or candidates

    named = [column for column in candidates if column is last or not _is_coordinate(column, table)]
    surely = [column for column in named if _is_named(column, vocabulary.SURE_LABELS)]
    perhaps = [column for column in named if _is_named(column, vocabulary.LABELS)]
    at_the_end = [last] if last in candidates else []
    for columns in (
        [column for column in surely if column is last],
        [column for column in surely if _has_two_classes(column)],
        surely,
        [column for column in perhaps if column is last or _has_two_classes(column)],
        [column for column in at_the_end if _has_two_classes(column)],
        perhaps,
        at_the_end,
    ):
        if columns:
            return columns[-1].name

    if len(candidates) == 1:
        return candidates[0].name
    if candidates:
        message = _(
            "the last column, {last}, cannot be the label, and several others can: {names}",
            last=last.name,
            names=listed([column.name for column in candidates], 20),
        )
        raise Doubt(message, "label")
    if last.levels and (last.words.total or len(last.levels.names) <= 3):
        return last.name
    raise Doubt(_("no column looks like a label: each has one value, or too many different ones"), "label")


def about_found_label(table: Table, label: str) -> list[str]:
    """What to say of a label that nobody chose."""
    is_last = label == list(table.columns)[-1]
    if is_last and table.columns[label].declared:
        return []
    said = _("The label is {name}, the last column.", name=label)
    if not is_last:
        said = _("The label is {name}, and not the last column.", name=label)
    if others := other_labels(table, label):
        return [_("{the_label_is} It could also be {others}.", the_label_is=said, others=listed(others))]
    return [] if is_last else [said]


def other_labels(table: Table, label: str) -> list[str]:
    """The other columns that could be the label: first those at either end, and then those with two classes."""
    names = list(table.columns)
    others = [column for name, column in table.columns.items() if name != label and _looks_like_classes(column)]
    if _has_two_classes(table.columns[label]):  # then counts and grades are hardly rivals
        others = [column for column in others if _has_two_classes(column) or not is_mostly_numbers(column)]
    others.sort(key=lambda column: (column.name not in (names[0], names[-1]), not _has_two_classes(column)))
    return [column.name for column in others]


def _looks_like_classes(column: Column) -> bool:
    levels = column.levels
    if levels is None or is_note(column) or is_identifier(column, is_first=False):
        return False
    if column.name.lower() in vocabulary.SURE_LABELS and column.words.total and not is_mostly_numbers(column):
        return True  # even with one class, so that a refusal says so
    rows = levels.counts.sum()
    if len(levels.names) < 2:
        return False
    if _is_named(column, vocabulary.LABELS) and not is_mostly_numbers(column):
        return True
    if 2 * rows < len(column.values) and not _is_named(column, vocabulary.SURE_LABELS):
        return False
    if _has_two_classes(column) or column.nominal:
        return True
    if is_mostly_numbers(column):
        return column.is_whole and len(levels.names) <= min(MAX_LEVELS, rows / 2)
    return len(levels.names) <= 2 * rows / 3


def _is_named(column: Column, names: frozenset[str]) -> bool:
    """As "Class label" is, and "passenger class" is not."""
    words = vocabulary.words_of(column.heading or "")
    return bool(words & names) and words <= vocabulary.LABELS | vocabulary.LABEL_FILLERS


def _is_coordinate(column: Column, table: Table) -> bool:
    """A y of numbers is no label if it has many values, or follows an x that has as few."""
    if column.name.lower() != "y" or not is_mostly_numbers(column):
        return False
    (before,) = [one for one, other in pairwise([None, *table.columns.values()]) if other is column]
    is_on_a_grid = before is not None and before.name.lower() == "x" and _has_two_classes(before)
    return is_on_a_grid or not _has_two_classes(column)


def _has_two_classes(column: Column) -> bool:
    return column.levels is not None and len(column.levels.without_strays) == 2


def _has_level(column: Column, name: str) -> bool:
    return column.levels is not None and find_level(name, column.levels.names) is not None
