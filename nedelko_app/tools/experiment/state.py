"""The experiment's controls, and the state that they make."""

import math
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, Self
from urllib.parse import parse_qsl

from nedelko_core.distributions import Distribution
from nedelko_core.distributions.base import COST
from nedelko_core.formats import links
from nedelko_core.formats.links import Changes, Custom, Several, Switch
from nedelko_core.lazy import cached_property
from nedelko_core.methods import SVM, Method
from nedelko_core.methods.svm import SVM_KAPPA
from nedelko_core.parameters import Choice
from nedelko_core.studies import Study, WinnerMap
from nedelko_core.studies.folds import FOLDS
from nedelko_core.studies.paper_table import PAPER_N
from nedelko_core.studies.runner import REPEATS, SIZE_OR_INFINITY
from nedelko_core.studies.scores import SCORE, Score
from nedelko_core.studies.sweep import Sweep
from nedelko_core.words import Numeral, _, composed

from ...ui import settings
from ...ui.form import Form
from .axes import EVERY_AXIS, KAPPAS, Axis, axes_of, kappa_text
from .models import ModelControls, Named

VIEWS = Choice(
    _("Show"),
    "",
    {"table": _("Table"), "spread": _("Spread"), "sweep": _("Sweep"), "map": _("Map"), "estimate": _("Estimate")},
)
WEIGHTED = Switch(
    _("Tell the methods the cost"),
    _("Each method that can do so counts a point of class +1 that many times in its fit."),
)
MOST_REPEATS = replace(REPEATS, label=_("Most repeats"), help=_("A cell gets up to this many samples."))
PAPER_KAPPAS = ("0.0001", "0.2", "1/3")
AXIS_KEYS = ("against", "across", "up")
CARRIED_KEYS = ("lang", "quiz", "revealed", "present")  # the player takes these along by itself


def _read_way_back(text: str) -> dict[str, str]:
    texts = dict(parse_qsl(text, keep_blank_values=True, strict_parsing=True))
    if texts.get("repeats"):
        links.read(REPEATS, texts["repeats"])
    return texts


# In the link of a map's cell: the map's own texts of the keys that the cell has changed.
WAY_BACK = Custom(_read_way_back, links.query, _("what a cell of the map writes there"))


@dataclass(frozen=True)
class ExperimentState:
    """States are equal when their work and their words are, so that a job is found again."""

    view: str
    models: tuple[Named, ...]
    methods: tuple[Named, ...]
    left_out: tuple[str, ...]  # why any of the chosen methods is not among them
    axes: tuple[Axis, ...]  # one for a sweep, two for a map
    n: float
    repeats: int
    seed: int
    scoring: Score
    folds: float | None  # in the view of the estimates
    map_repeats: int | None  # for a cell of a map, that map's most repeats
    kappas: tuple[str, ...]  # on a map; with `shares_noise`, for the links of its cells
    shares_noise: bool
    link: tuple[tuple[str, str], ...] = field(compare=False)  # so no job may put it on a screen

    @classmethod
    def read(cls, form: Form) -> Self:
        view = form.value("show", VIEWS, "table")
        way_back = form.value("map", WAY_BACK, None)
        model_controls = ModelControls(form, is_table=view == "table")
        _offer_views(form, view, model_controls, way_back)
        model_controls.offer_menus()
        on_show = [model_controls.options[key][1] for key in model_controls.keys]
        score = form.value("score", SCORE, "error")
        chosen = form.value("methods", settings.METHOD_MENU, settings.PAPER_METHODS)
        axes = _read_axes(form, view, axes_of(view, on_show[0], chosen), score)
        varied = {axis.key for axis in axes}
        n = form.control("n", SIZE_OR_INFINITY, PAPER_N, show="n" not in varied)
        n = PAPER_N if "n" in varied else n
        folds = form.control("folds", FOLDS, 5, show=view == "estimate")

        usual_repeats = _usual_repeats(on_show, score)
        kind = MOST_REPEATS if view == "map" else REPEATS
        repeats = _kept_control(form, "repeats", kind, usual_repeats, show=n < math.inf)
        form.control("score", SCORE, "error", menu=True)
        cost = form.control("cost", COST, 5.0, show=score == "cost")
        weighted = form.control("weighted", WEIGHTED, True, show=score == "cost")
        scoring = Score(score, cost) if score == "cost" else Score(score)
        models = model_controls.read_sliders(varied)
        with form.group(_("Methods")):
            form.control("methods", settings.METHOD_MENU, settings.PAPER_METHODS)
            kappas = _read_kappas(form, view, show="svm" in chosen and "kappa" not in varied)
            methods = _read_methods(form, chosen, kappas, varied, scoring.cost if weighted else 1)
        methods = _read_focus(form, view, methods)
        seed = form.seed(show=n < math.inf)

        largest = 0 if "n" in varied or n == math.inf else n
        reasons = {method.key: _why_left_out(method.thing, largest, scoring) for method in methods}
        is_cell = way_back is not None and view == "spread"
        return cls(
            view=view,
            models=models,
            methods=tuple(method for method in methods if not reasons[method.key]),
            left_out=tuple(dict.fromkeys(filter(None, reasons.values()))),
            axes=axes,
            n=n,
            repeats=repeats,
            seed=seed,
            scoring=scoring,
            folds=min(folds, n) if view == "estimate" else None,
            map_repeats=links.read(REPEATS, way_back.get("repeats") or str(usual_repeats)) if is_cell else None,
            kappas=kappas if view == "map" else (),
            shares_noise=view == "map" and model_controls.shares_noise(models[0].key),
            link=tuple((key, text) for key, text in form.link.items() if key not in CARRIED_KEYS),
        )

    @cached_property
    def labels(self) -> dict[str, str]:
        """The words for each key of the plan."""
        labels = {named.key: named.label for named in (*self.models, *self.methods)}
        if self.view != "sweep":
            return labels
        (model,) = self.models
        (axis,) = self.axes
        for value in self.sweep.values:
            point = self.sweep.point("svm", value)
            if axis.key == "kappa":
                labels[point.method] = _svm_label(f"{value:g}")
            varied = composed("{model}, {setting}", model=model.label, setting=point.model)
            labels[point.model] = model.label if point.model == "model" else varied
        return labels

    @cached_property
    def sweep(self) -> Sweep:
        return Sweep(
            self.models[0].thing, _things(self.methods), self.axes[0].key, self.n, self.repeats, self.seed, self.scoring
        )

    @cached_property
    def plan(self) -> Study | WinnerMap:
        """What to run."""
        if self.view == "sweep":
            return self.sweep.study
        methods = _things(self.methods)
        scoring = self.scoring.settings()
        if self.view == "map":
            axes = {axis.study_key: axis.values for axis in self.axes}
            return WinnerMap(self.models[0].thing, methods, axes, self.n, self.repeats, self.seed, **scoring)
        return Study(_things(self.models), methods, self.n, self.repeats, self.seed, folds=self.folds, **scoring)


def _offer_views(form: Form, view: str, models: ModelControls, way_back: Mapping[str, str] | None) -> None:
    def change(new: str) -> Changes:
        changes = models.changes_for_view(is_table=new == "table") | {"show": new}
        if new == "map" and way_back is not None:
            still_valid = parse_qsl(changes.get("map") or form.link["map"], keep_blank_values=True)
            changes |= {key: text or None for key, text in still_valid} | {"map": None}
        return changes

    form.offer("show", VIEWS, view, change, place="inline")


def _kept_control(form: Form, key: str, kind: Any, default: Any, **look: Any) -> Any:
    """A control whose default depends on others. Once it is set, its key stays in the link even at that default."""
    value = form.control(key, kind, default, **look)
    if key in form.texts:
        with suppress(ValueError):  # a bad text has had its warning
            form.link[key] = links.write(kind, links.read(kind, form.texts[key]))
    return value


def _keep_for_later(form: Form, key: str, options: Collection[str]) -> None:
    """A key of another view waits in the link, if it may mean something there."""
    form.asked.add(key)
    if form.texts.get(key) in options:
        form.link[key] = form.texts[key]


def _usual_repeats(models: Collection[Distribution], score: str) -> int:
    """Fewer where each sample takes far longer. Links leave out a default, so these must not change."""
    if score in ("auc", "log_loss"):
        return 200
    return 5000 if all(model.dimensions == 2 for model in models) else 500


def _read_axes(form: Form, view: str, axes: Mapping[str, Axis], score: str) -> tuple[Axis, ...]:
    usable = {key: axis for key, axis in axes.items() if score != "log_loss" or axis.has_log_loss}

    def choose(key: str, label: str, default: str, taken: str = "") -> Axis:
        menu = Choice(label, _("What changes along this axis."), {k: a.label for k, a in usable.items() if k != taken})
        if form.texts.get(key) in axes.keys() - usable.keys():  # it waits for another score
            form.offer(key, menu, default, lambda new: {key: new}, menu=True)
            return usable[default]
        form.link.pop(key, None)
        return usable[_kept_control(form, key, menu, default, menu=True)]

    for key in AXIS_KEYS:
        _keep_for_later(form, key, EVERY_AXIS)
    if view == "sweep":
        return (choose("against", _("Against"), "n"),)
    if view != "map":
        return ()
    across = choose("across", _("Across"), "n")
    default = next(key for key in ("dimensions", "noise_weight", "n") if key in usable and key != across.key)
    return across, choose("up", _("Up"), default, taken=across.key)


def _read_kappas(form: Form, view: str, show: bool) -> tuple[str, ...]:
    """The usual values are on offer, and any other that the link brings."""
    texts = set(KAPPAS.options)
    for text in form.texts.get("kappas", "").split(",")[: len(texts)]:
        with suppress(ValueError):
            texts.add(kappa_text(links.read(SVM_KAPPA, text)))
    menu = Several(KAPPAS.label, KAPPAS.help, {text: Numeral(text) for text in sorted(texts, key=Fraction)})
    return _kept_control(form, "kappas", menu, PAPER_KAPPAS[:1] if view == "map" else PAPER_KAPPAS, show=show)


def _read_methods(
    form: Form, chosen: Collection[str], kappas: Collection[str], varied: Collection[str], cost: float
) -> list[Named]:
    methods = settings.method_settings(form, chosen, varied)
    if "kappa" in varied:
        methods.setdefault("svm", SVM())
    for key, method in methods.items():
        if cost != 1 and "cost" in method.settings():
            methods[key] = method.replace(cost=cost)
    named = [Named(key, method.label, method) for key, method in methods.items() if key != "svm"]
    if svm := methods.get("svm"):
        if "kappa" in varied:
            return [*named, Named("svm", svm.label, svm)]
        named += [Named(f"svm_{k}", _svm_label(k), svm.with_penalty(float(Fraction(k)))) for k in kappas]
    return named


def _read_focus(form: Form, view: str, methods: list[Named]) -> list[Named]:
    """The estimates are shown for one of the methods at a time."""
    menu = Choice(_("Method"), _("Whose estimates to show."), {method.key: method.label for method in methods})
    if view != "estimate":
        _keep_for_later(form, "focus", [*menu.options, *(f"svm_{kappa}" for kappa in KAPPAS.options)])
        return methods
    focus = form.control("focus", menu, methods[0].key, show=len(methods) > 1, place="inline", menu=True)
    return [method for method in methods if method.key == focus]


def _svm_label(kappa: str) -> str:
    return composed("{method} κ={kappa}", method=SVM.label, kappa=Numeral(kappa))


def _why_left_out(method: Method, n: float, scoring: Score) -> str:
    if not scoring.suits(method):
        return _("{method} is left out: it gives no probabilities, so it has no log-loss.", method=method.label)
    if n > method.max_points:
        return settings.too_many_points(method, method.max_points)
    return ""


def _things(named: tuple[Named, ...]) -> dict[str, Any]:
    return {each.key: each.thing for each in named}
