"""A link on its way to becoming a state. Reading a key also declares its control, and what a change of it does."""

import dataclasses
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Final, Self, TypeVar

from nedelko_core.figures.plot import View
from nedelko_core.formats import links
from nedelko_core.formats.links import VIEW, Changes, Custom, Kind, Link, Switch
from nedelko_core.parameters import SEED, Choice, Number, Parametrised
from nedelko_core.words import LANGUAGES, _

from .controls import Button, Control, Gesture, Place, Upload, Widget, box_beside, control
from .link_reader import LONGEST_QUOTED, LinkReader

P = TypeVar("P", bound=Parametrised)
T = TypeVar("T")

MODE = Switch()
LANGUAGE = Choice(_("Language"), "", LANGUAGES)
LINK_SEED = replace(SEED, high=10**9)
NEW_SAMPLE = Button(_("New sample"), _("Go on to the next seed."))


@dataclass(frozen=True)
class File:
    """What a visitor uploaded or pasted."""

    name: str
    content: bytes = field(repr=False)
    memo: dict = field(default_factory=dict, compare=False, repr=False)  # a page's work on it, which ends with it


@dataclass(frozen=True)
class Visitor:
    """What a host knows besides the link."""

    language: str = "en"  # the browser's own
    root: str = "http://localhost:8501/"  # where others can reach the app
    remark: str = ""  # on who can reach it
    kept_room: str = ""  # the code of a room whose key the browser holds


@dataclass(slots=True)
class _Input:
    """What a gesture on one key does: its own `change`, or else it writes the key, and `resets` these."""

    kind: Widget | Custom
    value: Any
    change: Callable[[Any], Changes] | None = None
    resets: Iterable[str] = ()


class Form(LinkReader):
    def __init__(self, texts: Link, visitor: Visitor, files: Mapping[str, File] | None = None) -> None:
        super().__init__(texts)
        self.visitor: Final = visitor
        self.files = {} if files is None else files
        self.controls: Final[list[Control]] = []
        self.hideable: Final[dict[str, str]] = {}  # the label of each control that a link can hide
        self._inputs: Final[dict[str, _Input]] = {}
        self._group = ""

        # The modes, which any page's link may set.
        self.language: Final[str] = self.value("lang", LANGUAGE, None) or visitor.language
        self.bare: Final[bool] = self.value("bare", MODE, False)
        self.present: Final[bool] = self.value("present", MODE, False)
        self.quiz: Final[bool] = self.value("quiz", MODE, False)
        self.concealed: Final[bool] = self.quiz and not self.value("revealed", MODE, False)

    def control(
        self,
        key: str,
        kind: Any,
        default: Any,
        resets: Iterable[str] = (),
        private: bool = False,
        show: bool = True,
        place: Place = "side",
        remark: str = "",
        menu: bool = False,
    ) -> Any:
        """A key's value, with a control as in `offer`. A change puts the keys in `resets` back to their defaults."""
        value = self.value(key, kind, default, private)
        if show:
            self._declare(key, _Input(kind, value, None, resets), place, remark, menu, is_set=value != default)
        return value

    def offer(
        self,
        key: str,
        kind: Widget | Custom,
        value: Any,
        change: Callable[[Any], Changes],
        show: bool = True,
        place: Place = "side",
        remark: str = "",
        menu: bool = False,
    ) -> None:
        """A control that is no key of the link itself: `change` turns its new value into changes of other keys.

        `remark` stands beside the value. `menu` asks for a drop-down menu, however short the choice is.
        """
        if show:
            self._declare(key, _Input(kind, value, change), place, remark, menu, is_set=False)

    def _declare(self, key: str, taken: _Input, place: Place, remark: str, menu: bool, is_set: bool) -> None:
        if key in self.hidden:
            return
        self._inputs[key] = taken
        if isinstance(taken.kind, Custom) or not self._scene.frees(key):
            return
        is_private = key in self.private
        make = control.__wrapped__ if is_private else control  # a secret must not stay in a shared cache
        self.controls.append(make(key, taken.kind, taken.value, place, self._group, remark, menu, is_set))
        if not is_private:
            self.hideable[key] = taken.kind.label

    def _shows(self, key: str) -> bool:
        return key in self._inputs and self._scene.frees(key)

    def button(self, key: str, kind: Button, changes: Changes, **look: Any) -> None:
        self.offer(key, kind, None, lambda pressed: changes, **look)

    def companion(self, key: str, owner: str, kind: Button, changes: Changes, place: Place = "side") -> None:
        """A button that is shown and hidden together with the control `owner`."""
        if self._shows(owner):
            self._inputs[key] = _Input(kind, None, lambda pressed: changes)
            self.controls.append(control(key, kind, None, place, self._group))

    def equivalent(self, key: str, slider: str, kind: Number, value: float, change: Callable[[float], Changes]) -> None:
        """A box for a slider's value in other units. It takes the place of that slider's remark, if it is shown."""
        if self._shows(slider):
            self._inputs[key] = _Input(kind, value, change)
            self.controls.append(box_beside(slider, key, kind, value))

    def upload(self, key: str, kind: Upload, change: Callable[[File], Changes], **look: Any) -> File | None:
        """The visitor's file, if there is one. `change` says what a new one does, or refuses it with a ValueError."""
        file = self.files.get(key)
        self.private.add(key)
        self.offer(key, kind, file.name if file else "", change, **look)
        return file

    def parameters(self, thing: P, keys: Iterable[str] | None = None, prefix: str = "", **look: Any) -> P:
        """Controls for a model's or a method's parameters, or for those in `keys`. Returns it with their values."""
        declared = thing.parameters()
        changed = {}
        for key in declared if keys is None else keys:
            kind, default = declared[key]
            value = self.control(prefix + key, kind, default, **look)
            if value != default:
                changed[key] = value
        return thing.replace(**changed) if changed else thing

    def section(self, read: Callable[..., T], keys: Collection[str], *arguments: Hashable) -> T:
        """`read(form, *arguments)`, on a form that has only these public keys. So most gestures leave it as it was,
        and it is read once for all visitors. Its result must not be changed."""
        texts = tuple([(key, text) for key, text in self.texts.items() if key in keys or key == "hide"])
        part, result = _section(read, texts, *arguments)
        self.link |= part.link
        self.asked.update(part.asked)
        self.warnings.extend(part.warnings)
        self.controls.extend(part.controls)
        self.hideable.update(part.hideable)
        self._inputs.update(part._inputs)
        return result

    def seed(self, default: int = 0, resets: Iterable[str] = (), show: bool = True) -> int:
        seed = self.control("seed", LINK_SEED, default, resets, show=show)
        self.companion("new_sample", "seed", NEW_SAMPLE, dict.fromkeys(resets) | {"seed": str((seed + 1) % 10**9)})
        return seed

    def takes(self, key: str) -> bool:
        """Whether a gesture can change this key."""
        return key in self._inputs

    def view(self) -> View | None:
        """The part of the plane that the visitor zoomed to, if any."""
        ends = self.control("view", VIEW, None)
        return View(*ends) if ends else None

    @contextmanager
    def group(self, title: str) -> Iterator[None]:
        """The controls made in this block are folded away under the title."""
        self._group = title
        yield
        self._group = ""

    def changed(self, key: str, given: Any) -> Link:
        """The link after one gesture. One that repeats a value, or is on something that has gone, changes nothing."""
        if key not in self._inputs:
            return self.link
        changes = _changes(key, self._inputs[key], given)
        link = self.link | {key: text for key, text in changes.items() if key not in self.hidden}
        return {key: text for key, text in link.items() if text is not None}


@lru_cache(maxsize=512)
def _section(read: Callable[..., Any], texts: tuple[tuple[str, str], ...], *arguments: Hashable) -> tuple[Form, Any]:
    part = Form(dict(texts), Visitor())
    return part, read(part, *arguments)


def _changes(key: str, taken: _Input, given: Any) -> Changes:
    kind = taken.kind
    if given is None:
        return {key: None}
    if isinstance(kind, Button | Upload | Gesture):
        assert taken.change
        return taken.change(given)
    new = _understood(kind, given)
    if new == taken.value:
        return {}
    return taken.change(new) if taken.change else dict.fromkeys(taken.resets) | {key: links.write(kind, new)}


def _understood(kind: Kind, given: str | list) -> Any:
    """The value of what a browser sent: a text, the chosen options, or the numbers of a place."""
    if isinstance(given, list):
        given = links.write(kind, given)
    if isinstance(kind, Number):
        given = _as_link_text(given, kind)
    try:
        return links.read(kind, given)
    except ValueError:
        problem = _(
            "“{text}” was not taken: it must be {expected}.", text=given[:LONGEST_QUOTED], expected=links.expected(kind)
        )
        raise ValueError(problem) from None


def _as_link_text(typed: str, kind: Number) -> str:
    """People type 0,2, 1/3 and 10,000, and copy the − and ∞ that the page shows."""
    text = "".join(typed.split()).replace("−", "-").replace("∞", "inf")
    if "/" in text:
        with suppress(ValueError, ZeroDivisionError):
            top, bottom = (float(part.replace(",", ".")) for part in text.split("/"))
            return str(top / bottom)
    groups = text.split(",")
    has_thousands = kind.whole and all(len(group) == 3 for group in groups[1:])
    return text.replace(",", "" if has_thousands else ".")


def setting(default: Any, kind: Kind, **options: Any) -> Any:
    """A field of a `State` that is a key of the link, with `Form.control`'s options.

    `show` may be a function of the values of the fields before it.
    """
    return field(default=default, metadata={"kind": kind, "options": options})


@dataclass(frozen=True)
class State:
    """All that a page's screen depends on. Its `setting` fields give the controls, the link and its checks.

    Fields named `seed` and `view` get the usual controls. A page whose keys depend on one another overrides `read`.
    """

    @classmethod
    def read(cls, form: Form) -> Self:
        return cls(**cls.read_settings(form))

    @classmethod
    def read_settings(cls, form: Form) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for declared in dataclasses.fields(cls):
            if declared.metadata:
                options = dict(declared.metadata["options"])
                if callable(options.get("show")):
                    options["show"] = options["show"](values)
                values[declared.name] = form.control(
                    declared.name, declared.metadata["kind"], declared.default, **options
                )
            elif declared.name == "seed":
                values["seed"] = form.seed(declared.default)  # type: ignore[arg-type]
            elif declared.name == "view":
                values["view"] = form.view()
        return values
