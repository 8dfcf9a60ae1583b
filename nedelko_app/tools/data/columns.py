"""The controls for the roles of a table's columns, and for its two classes."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from nedelko_core.formats.links import Changes, Switch
from nedelko_core.parameters import Choice
from nedelko_core.tables import CodedTable, Doubt, Role, Table
from nedelko_core.tables.cautions import find_codes
from nedelko_core.tables.classes import class_levels
from nedelko_core.tables.column import Levels
from nedelko_core.tables.label import about_found_label, find_label
from nedelko_core.tables.roles import NOT_CHOSEN, ROLE_NAMES, Use, assign_roles, possible_roles
from nedelko_core.words import _

from ...ui.form import Form
from .reading import AUTO, HOW_TO_READ, MISSING_PREFIX, ROLE_PREFIX, Opened, chosen
from .released_links import THE_REST
from .source import Problem

T = TypeVar("T")

AFTER_LABEL = ("positive", "negative", "x1", "x2", "view", "twin")  # what a new label resets
MOST_CODES = 4  # that get a switch
FILL = Choice(
    _("Rows with gaps"),
    _("A gap can be filled with its column's mean, which each fold of cross-validation learns for itself."),
    {AUTO: _("Fill if over a quarter"), "1": _("Fill"), "0": _("Leave out")},
)


class ColumnChoices:
    """The choices about one table's columns and classes. Each is kept by name."""

    def __init__(self, form: Form, opened: Opened, table: Table) -> None:
        self.form = form
        self.opened = opened
        self.table = table
        self.roles: dict[str, Role] = {}  # those that the visitor chose
        self.codes: dict[str, list[str]] = {}  # values that look like codes for "missing", and their columns

    def read(self) -> tuple[Mapping[str, Use], CodedTable | Problem]:
        """Every column's use, and the data set that they make."""
        label = self._read_label()
        name = label if isinstance(label, str) else None
        uses = self._remembered("uses", name, partial(assign_roles, self.table, name, None, self.roles))
        assert not isinstance(uses, Problem)  # only possible roles are read
        if isinstance(label, Problem):
            self._offer_roles(uses, has_pair=False)
            return uses, label

        levels = self.table.columns[label].levels
        assert levels is not None
        positive, negative = self._read_classes(levels)
        pair = self._read_pair(uses)
        if pair:
            others = [name for name, use in uses.items() if use.is_feature and name not in pair]
            uses = uses | dict.fromkeys(others, NOT_CHOSEN)
        self._offer_roles(uses, has_pair=pair is not None)
        choices = label, positive, negative, pair, self._read_codes(uses), self._read_fill()
        return uses, self._remembered("data", choices, partial(self._dataset, *choices))

    def _remembered(self, step: str, choices: Any, work: Callable[[], T]) -> T | Problem:
        key = self.table, tuple(self.roles.items()), "label" in self.form.link, choices
        return self.opened.source.remembered(step, key, work)

    def _dataset(
        self,
        label: str,
        positive: str,
        negative: str | None,
        pair: tuple[str, str] | None,
        codes: tuple[str, ...],
        fill: bool | None,
    ) -> CodedTable:
        roles = {name: role for name, role in self.roles.items() if not pair or name in pair}
        missing: dict[str, list[str]] = {}
        for code in codes:
            for name in self.codes[code]:
                missing.setdefault(name, []).append(code)
        data = CodedTable.of(self.table.without(missing), label, positive, negative, pair, roles, fill=fill)
        if "label" in self.form.link:
            return data
        return replace(data, notices=(*about_found_label(self.table, label), *data.notices))

    def _read_codes(self, uses: Mapping[str, Use]) -> tuple[str, ...]:
        """Those that the visitor takes for missing values."""
        if not self.opened.is_own:
            return ()
        numbers = tuple(name for name, use in uses.items() if use.role == Role.NUMBER)
        found = self._remembered("codes", numbers, lambda: find_codes(self.table.columns[name] for name in numbers))
        assert not isinstance(found, Problem)
        self.codes = dict(islice(found.items(), MOST_CODES))
        switches = {code: Switch(_("Take {code} for a missing value", code=code)) for code in self.codes}
        return tuple(
            code
            for code, switch in switches.items()
            if self.form.control(MISSING_PREFIX + code, switch, False, ["view"], private=True, place="inline")
        )

    def _read_fill(self) -> bool | None:
        with self.form.group(HOW_TO_READ):
            fill = self.form.control("fill", FILL, AUTO, show=self.opened.is_own, menu=True)
        return None if fill == AUTO else fill == "1"

    def _read_label(self) -> str | Problem:
        """It also reads the other roles, since the default label is none of the columns that have one."""
        form, table = self.form, self.table
        can_be = [name for name, column in table.columns.items() if Role.LABEL in possible_roles(column)]
        given = chosen(form, "label", can_be, None)
        for name, column in table.columns.items():
            if ROLE_PREFIX + name in form.texts and name != given:
                others = [role for role in possible_roles(column) if role != Role.LABEL]
                if role := chosen(form, ROLE_PREFIX + name, others, None):
                    self.roles[name] = Role(role)
        label = given or self._remembered("label", None, partial(self._find_label, can_be))

        shown = label if isinstance(label, str) else ""
        menu = Choice(_("Label column"), _("The column of classes."), _named(can_be) | {shown: shown or _("Choose…")})
        form.offer("label", menu, shown, self._label_changes, place="side" if shown else "inline", menu=True)
        return label

    def _find_label(self, can_be: list[str]) -> str:
        label = find_label(self.table, taken=self.roles)
        if label in self.roles:
            raise Doubt(_("no column is the label"), "label")
        if label not in can_be:
            class_levels(self.table, label)  # which says why not
        return label

    def _label_changes(self, name: str) -> Changes:
        return dict.fromkeys([*AFTER_LABEL, ROLE_PREFIX + name]) | {"label": name or None}

    def _read_classes(self, levels: Levels) -> tuple[str, str | None]:
        """By default, the last two that are not rare."""
        classes = levels.without_strays
        is_rare = dict(zip(levels.names, levels.is_rare, strict=True))
        by_default = sorted(classes, key=lambda name: not is_rare[name])
        positive = self._menu("positive", _("Class +1"), _("Drawn as blue circles."), _named(classes), by_default[-1])
        others = [name for name in classes if name != positive]
        if len(others) == 1:
            return positive, None
        options = _named(others) | {THE_REST: _("all the rest")}
        default = [name for name in by_default if name != positive][-1]
        negative = self._menu("negative", _("Class −1"), _("Drawn as green triangles."), options, default)
        return positive, None if negative == THE_REST else negative

    def _read_pair(self, uses: Mapping[str, Use]) -> tuple[str, str] | None:
        """Two columns of numbers to fit alone, so that they can be drawn on a plane."""
        count = sum(use.is_feature for use in uses.values())
        numbers = [name for name, use in uses.items() if use.role == Role.NUMBER]
        if count <= 2 or len(numbers) < 2:
            return None
        options = {"two": _("Two"), "all": _("All {count}", count=count)}
        default = "two" if self.form.link.get("data", "iris") == "iris" else "all"
        if self._menu("use", _("Features"), _("Two can be drawn on a plane."), options, default, False) == "all":
            return None
        across = self._menu("x1", _("Across"), _("The feature on the horizontal axis."), _named(numbers), numbers[-2])
        rest = [name for name in numbers if name != across]
        return across, self._menu("x2", _("Up"), _("The feature on the vertical axis."), _named(rest), rest[-1])

    def _menu(self, key: str, label: str, help: str, options: dict[str, str], default: str, menu: bool = True) -> str:
        value = chosen(self.form, key, list(options), default)
        assert value is not None
        self.form.offer(key, Choice(label, help, options), value, lambda new: {key: new, "view": None}, menu=menu)
        return value

    def _offer_roles(self, uses: Mapping[str, Use], has_pair: bool) -> None:
        form = self.form

        def change(name: str, role: str) -> Changes:
            if role == Role.LABEL:
                return self._label_changes(name)
            changes: dict[str, str | None] = {"view": None}
            if has_pair:  # the other columns keep the roles that they show
                left_out = [other for other, use in uses.items() if use.role == Role.LEFT_OUT]
                changes |= {ROLE_PREFIX + other: Role.LEFT_OUT.value for other in left_out}
            if uses[name].role == Role.LABEL:
                changes |= dict.fromkeys(["label", *AFTER_LABEL])
            return changes | {"use": "all", ROLE_PREFIX + name: role}

        for name, use in uses.items():
            key = ROLE_PREFIX + name
            if self.opened.is_own:
                form.private.add(key)
            roles = {*possible_roles(self.table.columns[name]), use.role}
            options = {role.value: ROLE_NAMES[role] for role in Role if role in roles}
            kind = Choice(_("Role of {column}", column=name), "", options)
            form.offer(
                key, kind, use.role.value, partial(change, name), "roles" not in form.hidden, "inline", menu=True
            )
            form.hideable.pop(key, None)
        form.hideable["roles"] = _("The roles of the columns")


def _named(names: Iterable[str]) -> dict[str, str]:
    return {name: name for name in names}
