"""The Explorer's controls, and the state that they make."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple, Self

from nedelko_core.distributions import Distribution
from nedelko_core.distributions.base import COST
from nedelko_core.figures.plot import View
from nedelko_core.figures.scene import home_view
from nedelko_core.formats import links
from nedelko_core.formats.links import PLACE, Switch
from nedelko_core.methods import METHODS, SVM, Kernel, LeastError, Method
from nedelko_core.methods.svm import SVM_KAPPA
from nedelko_core.parameters import Choice, Number
from nedelko_core.rules import LinearRule
from nedelko_core.scenario import SIZE, Scenario
from nedelko_core.words import _

from ...ui import settings
from ...ui.controls import Button
from ...ui.editing import read_edits
from ...ui.form import Form
from ...ui.scene_plot import reused

Place = tuple[float, float]

CONTOURS = Switch(_("Contours"), _("Draw lines of equal density for each class."))
OTHERS = Switch(_("Lines from 50 other samples"), _("See how much each method's line depends on the luck of the draw."))
YOUR_LINE = Switch(_("Your line"), _("Drag a line by its two handles, and compare its risk with the methods'."))
SWAP = Button(_("Swap its sides"), _("The arrow points to class +1."))
RESET = Button(_("Reset to the paper's values"), _("Put the sliders back. Edited points stay."))
NUMBERS = Choice(
    _("Numbers on the cards"),
    _("The main ones, all about each fit, or each class's errors."),
    {"main": _("Main"), "all": _("All"), "classes": _("By class")},
)
KERNEL = Choice(
    _("Kernel"),
    _("A kernel bends every method's boundary. It needs a sample."),
    {"none": _("None"), "poly": _("Polynomial"), "rbf": _("RBF")},
)
METHOD_KEYS = [settings.prefix(key) + name for key, cls in METHODS.items() for name in cls().parameters()]
METHOD_SECTION = frozenset([*METHOD_KEYS, "methods", "cost", "kernel", "degree", "gamma"])
LOOKS_SECTION = frozenset(["numbers", "focus", "contours", "others"])
RESET_CHANGES = dict.fromkeys([*settings.MODEL_KEYS, *METHOD_SECTION - {"methods"}, "n", "view"])
MORE_OF_MODEL = _("More of the model")
MOST_RBF_POINTS = 500  # it has up to N features, and at 2,000 one factorisation holds a shared server for seconds
# Least error sweeps a plane for each of a kernel's features, at N² log N a sweep.
MOST_LEAST_ERROR_POINTS = {"rbf": 200, "poly": 1000}
FEW_PARTS = 6  # with more, a curved Bayes risk is too slow to find while the link is read
NEARLY_BEST = 0.001  # a risk within this of the Bayes risk gives the answer away
_UPRIGHT = LinearRule([1, 0], 0)
_DEFAULT_KERNEL = Kernel(SVM())


@dataclass(frozen=True)
class ExplorerState:
    scenario: Scenario
    keys: tuple[str, ...]  # of the scenario's methods
    left_out: tuple[str, ...]  # why any of the chosen methods cannot take these settings
    cost: float
    view: View
    focus: str  # the key of the method whose band and errors are drawn; or "all" or "none"
    numbers: str
    contours: bool
    others: bool
    your_line: tuple[Place, Place] | None

    @classmethod
    def read(cls, form: Form) -> Self:
        named = settings.choose_model(form, settings.model_options(form), "2", resets=["edits", "cleared"])
        n = form.control("n", SIZE, 30)
        seed = form.seed(resets=["edits", "cleared"], show=n < math.inf)
        model = _read_model(form, named)
        edits = read_edits(form, model, n, seed)
        size = len(Scenario(model, (), n, seed, edits).sample.y) if edits else n  # type: ignore[union-attr]

        methods = form.section(_read_methods, METHOD_SECTION, size)
        numbers, focus, contours, others = form.section(_read_looks, LOOKS_SECTION, methods.chosen, n < math.inf)
        home = home_view(named)
        your_line = _read_your_line(form, model, home)
        form.button("reset", RESET, RESET_CHANGES)

        return cls(
            scenario=Scenario(model, methods.fitted, n, seed, edits),
            keys=methods.keys,
            left_out=methods.left_out,
            cost=methods.cost,
            view=form.view() or home,
            focus=focus,
            numbers=numbers,
            contours=contours,
            others=others,
            your_line=your_line,
        )


class _Methods(NamedTuple):
    chosen: tuple[str, ...]
    keys: tuple[str, ...]  # of those that can take these settings
    fitted: tuple[Method, ...]
    left_out: tuple[str, ...]
    cost: float


def _read_model(form: Form, named: Distribution) -> Distribution:
    foremost = {key: form.control(key, *declared) for key, declared in _foremost(named).items()}
    folded_keys = settings.MODEL_KEYS.intersection(form.texts) - foremost.keys()
    model = form.section(_read_folded, folded_keys, named, foremost["noise_weight"] > 0).replace(**foremost)
    with form.group(MORE_OF_MODEL):
        return reused(settings.read_test(form, model))


@lru_cache(maxsize=64)
def _foremost(named: Distribution) -> dict[str, tuple[Number | Choice, Any]]:
    """The parameters whose sliders are always in view."""
    declared = named.parameters()
    return {key: declared[key] for key in ["noise_weight", *settings.shape_keys(named)[:1]]}


def _read_folded(form: Form, named: Distribution, is_noisy: bool) -> Distribution:
    with form.group(MORE_OF_MODEL):
        model = form.parameters(named, settings.shape_keys(named)[1:])
        model = form.parameters(model, ["noise_sd"], show=is_noisy)
        return form.parameters(model, ["flip"])


def _read_methods(form: Form, size: float) -> _Methods:
    with form.group(_("Methods")):
        chosen = form.control("methods", settings.METHOD_MENU, settings.PAPER_METHODS)
        methods = settings.method_settings(form, chosen, n=size)
        cost = form.control("cost", COST, 1.0)
        kernel = _read_kernel(form, show=size < math.inf)
    kappa = settings.kappa_control(form, SVM_KAPPA, 0.2, size, show="svm" in chosen, place="top")
    if "svm" in methods:
        methods["svm"] = methods["svm"].with_penalty(kappa)
    methods = {key: _dressed(method, cost, kernel if size < math.inf else None) for key, method in methods.items()}
    left_out = {key: why for key, method in methods.items() if (why := _why_left_out(method, size))}
    fitted = {key: method for key, method in methods.items() if key not in left_out}
    return _Methods(chosen, tuple(fitted), tuple(fitted.values()), tuple(left_out.values()), cost)


def _read_looks(form: Form, chosen: tuple[str, ...], has_sample: bool) -> tuple[str, str, bool, bool]:
    with form.group(_("Show")):
        numbers = form.control("numbers", NUMBERS, "main")
        focus = form.control("focus", _focus_menu(chosen), "svm")
        contours = form.control("contours", CONTOURS, False)
        others = form.control("others", OTHERS, False, show=has_sample)
    return numbers, focus, contours, others and has_sample


def _read_kernel(form: Form, show: bool) -> Kernel | None:
    kind = form.control("kernel", KERNEL, "none", show=show, menu=True)
    kernel = form.parameters(_DEFAULT_KERNEL, ["degree"], show=show and kind == "poly")
    kernel = form.parameters(kernel, ["gamma"], show=show and kind != "none")
    return None if kind == "none" else kernel.replace(kind=kind)


def _dressed(method: Method, cost: float, kernel: Kernel | None) -> Method:
    if cost != 1 and "cost" in method.settings():
        method = method.replace(cost=cost)
    return kernel.replace(method=method) if kernel else method


def _why_left_out(method: Method, size: float) -> str:
    if objection := method.objection(dimensions=2):
        return _("{method} is left out. {reason}.", method=method.label, reason=objection)
    most = _most_points(method)
    return settings.too_many_points(method, most) if most < size < math.inf else ""


def _most_points(method: Method) -> float:
    if not isinstance(method, Kernel):
        return method.max_points
    if isinstance(method.method, LeastError) and (method.kind == "rbf" or method.degree > 2):
        return MOST_LEAST_ERROR_POINTS[method.kind]
    return MOST_RBF_POINTS if method.kind == "rbf" else method.max_points


def _focus_menu(chosen: tuple[str, ...]) -> Choice:
    options = {key: cls.label for key, cls in METHODS.items() if key in chosen or key == "svm"}
    return Choice(
        _("Band and errors of"), _("Whose band to draw."), options | {"all": _("All bands"), "none": _("None")}
    )


def _read_your_line(form: Form, model: Distribution, home: View) -> tuple[Place, Place] | None:
    shown = form.control("yours", YOUR_LINE, False)
    reach = home.top / 2
    lean = reach if shown and _is_nearly_best(model.test, _UPRIGHT) else 0  # it must not start on the answer
    start = form.control("from", PLACE, (-lean + 0.0, -reach))
    end = form.control("to", PLACE, (lean, reach))
    if not shown:
        return None
    if lean:  # written out, so that the line stays put when a slider turns the Bayes line
        form.link |= {"from": links.write(PLACE, start), "to": links.write(PLACE, end)}
    form.companion("swap", "yours", SWAP, {"from": links.write(PLACE, end), "to": links.write(PLACE, start)})
    return start, end


def _is_nearly_best(model: Distribution, rule: LinearRule) -> bool:
    if len(model.parts) > FEW_PARTS and not model.bayes_rule():
        return False
    return bool(model.risk(rule) < model.bayes_risk() + NEARLY_BEST)
