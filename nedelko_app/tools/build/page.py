"""Compose a mixture, part by part."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

from nedelko_core.distributions import Mixture, Part
from nedelko_core.distributions.mixture import MAX_PARTS
from nedelko_core.distributions.starters import NAMED as STARTERS
from nedelko_core.figures.plot import View
from nedelko_core.figures.scene import fit_marks, home_view
from nedelko_core.figures.theme import GREY, INK
from nedelko_core.fits import Fit
from nedelko_core.formats import links
from nedelko_core.formats.files import read_distribution, write_distribution
from nedelko_core.formats.links import PLACE, Changes
from nedelko_core.formats.mixtures import LABELLINGS, SHAPES, in_plane, parts_to_text
from nedelko_core.formats.toml import TOML_MEDIA_TYPE, key_of
from nedelko_core.methods import SVM, Fisher, Logistic
from nedelko_core.pacing import checkpoint
from nedelko_core.parameters import Choice, Number, Parametrised
from nedelko_core.scenario import Scenario, fit_possible
from nedelko_core.words import _

from ...ui import cards, legend, scene_plot, settings
from ...ui.blocks import Download, Field, Group, Notice, PageLink
from ...ui.controls import Button, Upload
from ...ui.deadline import with_deadline
from ...ui.form import File, Form
from ...ui.page import Page
from ...ui.screen import Handle, Screen

START = Choice(
    _("Start from"),
    _("Picking one replaces the parts below."),
    {key: label for key, (label, model) in STARTERS.items()},
)
SHAPE = Choice(
    _("Shape"),
    _("A normal, Student's t with its heavy tails, a uniform ellipse, or a mass at one point."),
    {"normal": _("Normal"), "student": _("Student's t"), "ellipse": _("Ellipse"), "point": _("Point")},
)
LABELS = Choice(
    _("Labelled by"),
    _("A coin, which may always give one class, or a logistic posterior."),
    {"coin": _("Coin"), "posterior": _("Posterior")},
)
FILE = Upload(_("Open a distribution file"), _("One that this page or the search has saved."), largest=2**20)
METHODS = {"fisher": Fisher(), "logistic": Logistic(), "svm": SVM(0)}
MODEL_KEYS = (*settings.COMMON_KEYS, "test")
NEW_PART = Part(0.1)


@dataclass(frozen=True)
class BuildState:
    model: Mixture
    chosen: int  # the place of the part that the controls change
    view: View

    @classmethod
    def read(cls, form: Form) -> Self:
        key = form.control("start", START, "unequal", resets=["parts", "part", "view", *MODEL_KEYS])
        start = STARTERS[key][1]
        parts = form.value("parts", settings.PARTS, start.components)
        numbers = {str(number): str(number) for number in range(1, len(parts) + 1)}
        menu = Choice(_("Part"), _("Which part the controls below change."), numbers)
        chosen = int(form.control("part", menu, "1")) - 1
        if "parts" not in form.hidden:
            form.hideable["parts"] = _("The parts' controls")
            _PartControls(form, parts, chosen).offer()
        with form.group(_("Noise and test")):
            model = form.parameters(Mixture(parts), [*settings.NOISE_KEYS, "flip"])
            model = settings.read_test(form, model)
        form.upload("distribution_file", FILE, _opened, place="inline", show="parts" not in form.hidden)
        return cls(scene_plot.reused(model), chosen, form.view() or home_view(start))


@dataclass(frozen=True)
class _PartControls:
    """Controls that are no keys of the link: each rewrites the key "parts"."""

    form: Form
    parts: tuple[Part, ...]
    chosen: int

    def offer(self) -> None:
        form, part = self.form, self.parts[self.chosen]
        rest = self.parts[: self.chosen] + self.parts[self.chosen + 1 :]
        add = Button(_("Add a part"), enabled=len(self.parts) < MAX_PARTS)
        remove = Button(_("Remove it"), enabled=any(other.weight for other in rest))
        form.offer("add_part", add, None, lambda pressed: _saved((*self.parts, NEW_PART), len(self.parts)))
        form.offer("remove_part", remove, None, lambda pressed: _saved(rest, 0))
        self._sliders(part, lambda new: new)
        self._control("shape", SHAPE, key_of(part.shape, SHAPES), lambda key: _reshaped(part, key))
        self._sliders(part.shape, lambda new: part.replace(shape=new))
        labels = key_of(part.labelling, LABELLINGS)
        self._control("labels", LABELS, labels, lambda key: part.replace(labelling=LABELLINGS[key]()))
        self._sliders(part.labelling, lambda new: part.replace(labelling=new))
        for index in range(len(self.parts)):
            form.offer(f"handle_{index + 1}", PLACE, None, partial(self._moved, index))

    def _sliders(self, thing: Parametrised, rebuild: Callable[[Any], Part]) -> None:
        def changed(key: str, new: float) -> Part:
            return rebuild(thing.replace(**{key: new}))

        for key, (kind, value) in thing.parameters().items():
            assert isinstance(kind, Number)
            # A file or a handle can take a number past its slider's ends, so a typed one may too.
            self._control(key, replace(kind, beyond_stops=True), value, partial(changed, key))

    def _control(self, key: str, kind: Any, value: Any, rebuild: Callable[[Any], Part]) -> None:
        self.form.offer(f"part_{key}", kind, value, lambda new: self._with(self.chosen, rebuild(new)))

    def _moved(self, index: int, place: tuple[float, float]) -> Changes:
        part = self.parts[index]
        return self._with(index, part.replace(shape=part.shape.replace(centre=place)))

    def _with(self, index: int, part: Part) -> Changes:
        return _saved((*self.parts[:index], part, *self.parts[index + 1 :]), index)


def _saved(parts: Sequence[Part], chosen: int) -> Changes:
    """`Mixture` refuses too many parts, or none with any weight."""
    return {"parts": parts_to_text(Mixture(tuple(parts)).components), "part": str(chosen + 1)}


def _reshaped(part: Part, key: str) -> Part:
    shape = SHAPES[key]()
    shared = {name: value for name, value in part.shape.settings().items() if name in shape.settings()}
    return part.replace(shape=shape.replace(**shared))


def _opened(file: File) -> Changes:
    model = read_distribution(file.content)
    model = replace(model, components=in_plane(model.components))
    view = links.write_numbers(home_view(model))
    return dict.fromkeys(MODEL_KEYS) | settings.mixture_link(model) | {"part": "1", "view": view}


def render(states: Sequence[BuildState]) -> list[Screen]:
    scenarios = [Scenario(state.model, tuple(METHODS.values()), math.inf) for state in states]
    return [_screen(state, fits) for state, fits in zip(states, fit_possible(scenarios), strict=True)]


def _screen(state: BuildState, fits: Sequence[Fit | None]) -> Screen:
    checkpoint()
    model, view = state.model, state.view
    marks = [mark for fit in fits if fit for mark in fit_marks(fit, view)]
    fit_cards = [
        cards.fit_card(key, fit, [cards.EXCESS, cards.ANGLE], view)
        if fit
        else cards.unfitted_card(key, method, method.objection_at_infinity(model))
        for (key, method), fit in zip(METHODS.items(), fits, strict=True)
    ]
    keys = [*legend.DENSITIES, cards.TEST_KEY] if model.has_other_test else legend.DENSITIES
    return Screen(
        plots=[scene_plot.picture(model, view, marks=marks, contours=not model.has_other_test)],
        cards=[cards.bayes_card(model), *fit_cards],
        legend=[*keys, legend.handle(_("part {number}: drag it", number=state.chosen + 1))],
        handles=_handles(state),
        notices=[] if any(fits) else [Notice(cards.NO_FITS, "warning")],
        aside=[_ways_on(model)],
    )


def _too_slow(state: BuildState) -> Screen:
    advice = _("The fits take too long for a live picture. Use fewer parts, or label more of them by a coin.")
    return Screen(
        plots=[scene_plot.picture(state.model, state.view, contours=True, bayes=False)],
        handles=_handles(state),
        notices=[Notice(advice, "warning")],
        aside=[_ways_on(state.model)],
    )


def _handles(state: BuildState) -> list[Handle]:
    return [_handle(index, part, index == state.chosen) for index, part in enumerate(state.model.components)]


def _handle(index: int, part: Part, is_chosen: bool) -> Handle:
    label = _("Part {number}", number=index + 1)
    x, y = part.shape.centre
    return Handle(f"handle_{index + 1}", (x, y), label, INK if is_chosen else GREY, on_top=is_chosen)


def _ways_on(model: Mixture) -> Group:
    own = settings.mixture_link(model, prefix="parts_")
    blocks = [
        PageLink("explorer", _("Open in the Explorer"), own | {"model": settings.OWN}),
        PageLink("experiment", _("Open in the experiment"), own | {"model": settings.OWN, "models": settings.OWN}),
        Download("file", _("Save as a file"), "distribution.toml", TOML_MEDIA_TYPE, lambda: write_distribution(model)),
        Field("distribution_file"),
    ]
    return Group(blocks, given=True)


PAGE = Page(
    _("A mixture of parts, with exact risks. Drag a part by its handle; the lines are the fits at N = ∞."),
    BuildState.read,
    with_deadline(render, _too_slow),
)
