"""The controls for a model and for methods, and the link keys that they keep."""

import math
from collections.abc import Collection, Iterable, Mapping
from typing import Any, TypeVar

from nedelko_core.catalogue import MODELS, PLANE_MODELS, nearest_named
from nedelko_core.distributions import Distribution, Mixture
from nedelko_core.distributions.base import TEST_BALANCE
from nedelko_core.distributions.mixture import MAX_PARTS
from nedelko_core.edits import edits_to_text
from nedelko_core.formats import links
from nedelko_core.formats.links import Changes, Custom, Link, Several, Switch
from nedelko_core.formats.mixtures import parts_from_text, parts_to_text
from nedelko_core.formats.toml import key_of
from nedelko_core.methods import METHODS, Kernel, Method
from nedelko_core.methods.logistic import LOGISTIC_KAPPA
from nedelko_core.methods.svm import equivalent_c
from nedelko_core.parameters import Choice, Number, Parametrised
from nedelko_core.scenario import Scenario
from nedelko_core.text import exact, short
from nedelko_core.words import _, composed

from .blocks import PageLink
from .form import Form

D = TypeVar("D", bound=Distribution)
Models = Mapping[str, tuple[str, Distribution]]

PARTS = Custom(
    parts_from_text, parts_to_text, _("up to {most} whole parts, with some weight among them", most=MAX_PARTS)
)
PAPER_METHODS = ("fisher", "logistic", "svm")
METHOD_MENU = Several(_("Methods"), _("Which methods to fit."), {key: cls.label for key, cls in METHODS.items()})
NOISE_KEYS = ("noise_weight", "noise_sd")
TEST_KEYS = ("test_balance", "test_shift_1", "test_shift_2")
COMMON_KEYS = (*NOISE_KEYS, "flip", *TEST_KEYS)  # every model has these
MODEL_KEYS = frozenset(key for label, model in MODELS.values() for key in (*model.parameters(), *TEST_KEYS, "test"))
OTHER_TEST = Switch(
    _("Test on another distribution"),
    _("The methods still learn from this one, but their risks are taken after the balance changes or class +1 moves."),
)
C = Number(
    "C",
    _("As in scikit-learn and most books: C = 1/(κN). Type one to set κ."),
    low=1e-12,
    high=math.inf,
    allows_infinity=True,
)
OWN = "custom"
BALANCE_DECIMALS = 6
_DEFAULT_METHODS = {key: cls() for key, cls in METHODS.items()}


def model_options(form: Form, named: Models = PLANE_MODELS) -> Models:
    """The named models, and the visitor's own if the link holds one."""
    parts = form.value("parts", PARTS, None)
    if not parts:
        return named
    # While another model is on show, the visitor's own keeps its parameters under these keys.
    own = form.parameters(Mixture(parts), prefix="parts_", show=False)
    own = own.replace(test_balance=form.value("parts_test_balance", TEST_BALANCE, None))
    return {**named, OWN: (_("Your distribution"), own)}


def choose_model(form: Form, options: Models, default: str, resets: Iterable[str] = ()) -> Distribution:
    """The menu of models. Returns the model as it is named, before any slider."""
    labels = {key: label for key, (label, model) in options.items()}
    menu = Choice(_("Model"), _("The distribution that points are drawn from."), labels)
    key = form.value("model", menu, default)

    link = form.link  # a form that its own functions hold would wait for the garbage collector

    def change(new: str) -> Changes:
        changes: dict[str, str | None] = dict.fromkeys([*MODEL_KEYS, "view", *resets])
        if key == OWN:
            changes |= {f"parts_{name}": link[name] for name in COMMON_KEYS if name in link}
        return changes | {"model": new}

    form.offer("model", menu, key, change, menu=True)
    return options[key][1]


def shape_keys(model: Distribution) -> list[str]:
    """The parameters that are the model's own, the most telling first."""
    return [key for key in model.parameters() if key not in COMMON_KEYS]


def read_test(form: Form, model: D) -> D:
    """A switch, and under it the sliders of a test distribution. Returns the model with their values."""
    is_given = model.has_other_test or any(key in form.texts for key in TEST_KEYS)
    if not form.control("test", OTHER_TEST, is_given, resets=TEST_KEYS):
        return model.replace(test_balance=None, test_shift=(0, 0)) if model.has_other_test else model
    form.link["test"] = "1"  # so that the sliders stay when they pass their defaults
    in_training = round(model.signal_balance, BALANCE_DECIMALS)
    if 0 < in_training < 1:
        balance = form.control("test_balance", TEST_BALANCE, model.test_balance or in_training)
        model = model.replace(test_balance=None if balance == in_training else balance)
    return form.parameters(model, ["test_shift_1", "test_shift_2"])


def prefix(method_key: str) -> str:
    """What a method's keys begin with. SVM's κ is the paper's own, and plain `kappa`."""
    return "" if method_key == "svm" else f"{method_key}_"


_OWN_KEYS = {
    key: [name for name in method.parameters() if name != "cost" and prefix(key) + name != "kappa"]
    for key, method in _DEFAULT_METHODS.items()
}


def method_settings(
    form: Form, keys: Collection[str], varied: Collection[str] = (), n: float = math.inf
) -> dict[str, Method]:
    """The chosen methods, with controls for their parameters. The others keep their keys, for when they return.

    SVM's κ and the cost of a miss are left to the page. Keys that are `varied` along an axis get no control.
    With the sample's size `n`, logistic regression's C can be typed too.
    """
    methods = dict(_DEFAULT_METHODS)
    for key in METHODS:
        for name in _OWN_KEYS[key]:
            link_key = prefix(key) + name
            if key in keys or link_key in form.texts:
                shown = key in keys and link_key not in varied
                if link_key == "logistic_kappa":
                    kappa = kappa_control(form, LOGISTIC_KAPPA, 0.0, n, link_key, show=shown)
                    methods[key] = methods[key].with_penalty(kappa)
                else:
                    methods[key] = form.parameters(methods[key], [name], prefix(key), show=shown)
    return {key: methods[key] for key in keys}


def too_many_points(method: Method, most: float) -> str:
    return _("{method} is left out: it takes up to {most:,} points. Lower N.", method=method.label, most=most)


def kappa_control(form: Form, kind: Number, default: float, n: float, key: str = "kappa", **look: Any) -> float:
    """κ's slider. Beside it stands C = 1/(κN), which can be typed too, unless N is infinite."""
    kappa = form.value(key, kind, default)
    shown_c = float(f"{equivalent_c(kappa, n):.3g}")
    remark = composed("C = {c}", c=short(shown_c)) if n < math.inf else ""  # for files, which have no box
    form.control(key, kind, default, remark=remark, **look)
    if n == math.inf:
        return kappa

    def change(c: float) -> Changes:
        text = links.write(kind, float(f"{1 / (c * n):.6g}"))
        try:
            links.read(kind, text)
        except ValueError:
            facts = {"c": short(c), "kappa": text, "expected": links.expected(kind)}
            raise ValueError(
                _("C = {c} was not taken: it gives κ = {kappa}, which must be {expected}.", **facts)
            ) from None
        return {key: text}

    form.equivalent(f"{key}_c", key, C, shown_c, change)
    return kappa


def model_link(model: Distribution) -> dict[str, str]:
    key = nearest_named(model)
    if key is not None:
        return {"model": key, **_changed(model, MODELS[key][1])}
    assert isinstance(model, Mixture)
    return {"model": OWN, **mixture_link(model)}


def mixture_link(model: Mixture, prefix: str = "") -> dict[str, str]:
    """Its parts, and under the prefix those of its parameters that are set."""
    changed = _changed(model, Mixture(model.components))
    return {"parts": parts_to_text(model.components)} | {prefix + key: text for key, text in changed.items()}


def scenario_link(scenario: Scenario) -> Link:
    """The Explorer's link for a scenario. It shows one method of a kind, and all through one kernel or none."""
    link = model_link(scenario.model) | {"n": exact(scenario.n), "seed": str(scenario.seed)}
    keys = []
    for method in scenario.methods:
        if isinstance(method, Kernel):
            link |= {"kernel": method.kind, "degree": str(method.degree), "gamma": exact(method.gamma)}
            method = method.method
        key = key_of(method, METHODS)
        keys.append(key)
        changed = _changed(method, _DEFAULT_METHODS[key])
        link |= {name if name == "cost" else prefix(key) + name: text for name, text in changed.items()}
        if key == "svm":
            link["kappa"] = exact(method.penalty)  # the Explorer's default is not the method's
    link["methods"] = ",".join(keys)
    if scenario.edits:
        link["edits"] = edits_to_text(scenario.edits)
    return link


def in_explorer(scenario: Scenario) -> PageLink:
    return PageLink("explorer", _("Open in the Explorer"), scenario_link(scenario), given=True)


def _changed(thing: Parametrised, named: Parametrised) -> dict[str, str]:
    defaults = named.parameters()
    changed = {key: declared for key, declared in thing.parameters().items() if declared != defaults.get(key)}
    return {key: links.write(*declared) for key, declared in changed.items()}
