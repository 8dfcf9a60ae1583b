"""The plane: the sample, and the methods' boundaries with their bands, over the distribution."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from ..arrays import Array
from ..distributions import Distribution, Ellipse
from ..distributions.shapes import Spread
from ..edits import Sample
from ..fits import Fit
from ..methods import Kernel, Method
from ..rules import LinearRule, Rule
from ..scenario import Scenario, fit_all
from ..text import short
from ..words import _, composed, joined
from . import layers
from .density import backdrop, bayes_boundary
from .plot import ASPECT, PointFigure, Points, Trace, View
from .theme import BLUE, CLASS_COLOURS, CLASS_SYMBOLS, DASHES, INK

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

CLASS_NAMES = (_("class +1"), _("class −1"))
CURVE_GRID = (104, 80)  # on which a curved boundary is traced
LAYER = 250  # points of a large sample that are painted before the classes change places
MARKED = 2000  # points that can get a ring or a cross: more would be a haze


def plot(scenario: Scenario, contours: bool = False, view: View | None = None) -> "Figure":
    """The Explorer's picture as a Plotly figure.

    Parameters
    ----------
    scenario : Scenario
        Its model must have two features. Its methods may be curved, as kernels are.
    contours : bool
        Whether to draw lines of equal density.
    view : (left, right, bottom, top), optional
        By default, one that holds the bulk of the distribution.

    Returns
    -------
    plotly.graph_objects.Figure
        The densities, the sample, the Bayes boundary and each method's. A method that has support vectors also has
        its band drawn, and the first such method its support vectors and errors.

    Examples
    --------
    >>> import nedelko_core as nk
    >>> figure = nk.plot(nk.Scenario(nk.paper_model(1), methods=(nk.SVM(0), nk.SVM(0.2))))
    >>> [trace.name for trace in figure.data if trace.showlegend and trace.mode == "lines"]
    ['SVM, kappa = 0', 'SVM, kappa = 0.2', 'Bayes']
    """
    check_drawable(scenario.model)
    view = View(*view) if view else home_view(scenario.model)
    (fits,) = fit_all([scenario])
    picture = backdrop(scenario.model, view, contours)
    if scenario.sample:
        picture.marks += sample_marks(scenario.sample)
    marked = next((fit for fit in fits if fit.method.has_support_vectors), None)
    for fit, name, dash in zip(fits, distinct_names(scenario.methods), distinct_dashes(scenario.methods), strict=True):
        *others, line = fit_marks(fit, view, fit.method.has_support_vectors, marked=fit is marked)
        picture.marks += [*others, line | {"name": name, "line": line["line"] | {"dash": dash}}]
    picture.marks = [*layers.uncovered(picture.marks, view), bayes_boundary(scenario.model, view)]
    picture.layout["showlegend"] = True
    return picture.figure()


def check_drawable(model: Distribution) -> None:
    if model.dimensions != 2:
        raise ValueError(f"only a model with two features can be drawn, and this one has {model.dimensions}")


def distinct_names(methods: Sequence[Method]) -> list[str]:
    """The methods' labels, with the settings that tell those of one label apart."""
    names = []
    for method in methods:
        namesakes = [_all_settings(other) for other in methods if other.label == method.label]
        settings = _all_settings(method)
        differing = [key for key, value in settings.items() if any(other.get(key) != value for other in namesakes)]
        words = [composed("{key} = {value}", key=key, value=_shown(settings[key])) for key in differing]
        names.append(joined([method.label, *words], ", "))
    return names


def distinct_dashes(methods: Sequence[Method]) -> list[str]:
    """A dash for each method's line, so that those of one colour differ."""
    colours = [method.colour for method in methods]
    return [DASHES[colours[:place].count(colour) % len(DASHES)] for place, colour in enumerate(colours)]


def _all_settings(method: Method) -> dict:
    return method.settings() | (method.method.settings() if isinstance(method, Kernel) else {})


def _shown(value: object) -> str:
    return short(value) if isinstance(value, int | float) else str(value)


@lru_cache(maxsize=64)
def home_view(model: Distribution) -> View:
    """A view about the origin that holds the bulk of every part."""
    reach = np.zeros(2)
    for part in model.signal():
        shape = part.shape
        spread = np.ones(2)
        if isinstance(shape, Spread):
            spread = np.hypot(*shape.root.T) * (1.2 if isinstance(shape, Ellipse) or part.weight < 0.2 else 2.6)
        reach = np.maximum(reach, np.abs(shape.centre) + spread)
    half_height = max(reach[0] / ASPECT, reach[1], model.noise_sd if model.noise_weight else 0)
    margin = 0.5 if half_height < 3 else 0
    return View.around(float(np.ceil(2 * half_height) / 2 + margin))


def marker_size(count: int) -> float:
    return min(max(22 / count**0.22, 3), 10)


def sample_marks(sample: Sample) -> list[Trace]:
    """The points by class, with a square round those that were edited.

    A large sample is painted in layers, with each class on top in turn, or the later one would seem the larger.
    """
    size = marker_size(len(sample.y))
    marks = []
    for layer, start in enumerate(range(0, len(sample.y), LAYER)):
        points = sample if len(sample.y) <= LAYER else sample.rows(slice(start, start + LAYER))
        x, y = points.columns
        for label in (-1, 1) if layer % 2 else (1, -1):
            members = points.positive if label > 0 else ~points.positive
            style = {"only": members, "name": CLASS_NAMES[label < 0], "showlegend": layer == 0}
            marks.append(layers.dots(x, y, CLASS_COLOURS[label], CLASS_SYMBOLS[label], size, **style))
    if np.count_nonzero(sample.edited):
        x, y = sample.X[sample.edited].T
        marks.append(layers.dots(x, y, INK, "square-open", 22))
    return layers.given(marks)


def points_of(sample: Sample, figures: Sequence[PointFigure] = (), names: Sequence[str] = CLASS_NAMES) -> Points:
    x, y = sample.columns
    return Points(x, y, sample.ids, (~sample.positive).view(np.uint8), names, figures)


def boundary(rule: Rule, view: View, colour: str, levels: Sequence[float] = (0,), **style: Any) -> Trace:
    """Where a rule's f takes these levels, whether it is straight or curved. A batch gives one mark."""
    if isinstance(rule, LinearRule):
        return layers.lines(rule, view, colour, levels=levels, **style)
    grid = view.grid(*CURVE_GRID)
    values = rule.decision(grid.reshape(-1, 2)).reshape(-1, *grid.shape[:2])
    curves = [layers.level_curves(grid, f, levels, colour, **style) for f in values]
    return curves[0] | {axis: np.concatenate([curve[axis] for curve in curves]) for axis in "xy"}


def fit_marks(fit: Fit, view: View, band: bool = False, marked: bool = False, colour: str = "") -> list[Trace]:
    """A fit of one rule: perhaps its band; if `marked`, its support vectors and errors; and last its boundary."""
    colour = colour or fit.method.colour
    marks = []
    if band and fit.has_band:
        marks.append(boundary(fit.rules, view, colour, fit.band[0].tolist(), dash="dash", width=1.3))
    if marked and fit.sample:
        marks += rings_and_crosses(fit, fit.sample, colour)
    marks.append(boundary(fit.rules, view, colour, name=fit.method.label, width=3 if band else 2.2))
    return marks


def decisions(fit: Fit, sample: Sample) -> Array:
    """f of a fit of one rule at these points. The fit has it already for its own sample."""
    return (fit.decisions if sample is fit.sample else fit.rules.decision(sample.X))[0]


def rings_and_crosses(fit: Fit, whole: Sample, colour: str) -> list[Trace]:
    sample = whole if len(whole.y) <= MARKED else whole.rows((whole.ids < MARKED) | whole.edited)
    x, y = sample.columns
    size = marker_size(len(whole.y))
    faint = min(1, (100 / len(x)) ** 0.4)  # or they would hide a large sample
    marks = []
    if (support := fit.support(sample)) is not None:
        marks.append(layers.dots(x, y, colour, "circle-open", 1.8 * size, only=support[0], opacity=faint**2))
    errors = (decisions(fit, sample) >= 0) != sample.positive
    marks.append(layers.dots(x, y, INK, "x-thin-open", 0.75 * size, only=errors, opacity=faint))
    return marks


def your_line_marks(start: tuple[float, float], end: tuple[float, float], view: View) -> list[Trace]:
    """The line through two points, with an arrow toward class +1. Both follow the handles at those points."""
    rule = LinearRule.through(start, end)
    middle = np.add(start, end) / 2
    arrow = layers.arrow(middle, middle + rule.w * view.height / 16, BLUE)
    tie = {"through": [list(start), list(end)]}
    line = layers.lines(rule, view, INK, _("Your line"), endless=True)
    return layers.given([line | tie, arrow | tie])
