"""The plane: densities, the sample, the Bayes boundary, and the methods' lines with their bands."""

from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from ..arrays import Array
from ..distributions import Coin, Distribution, Ellipse, Point
from ..distributions.shapes import Spread
from ..edits import Sample
from ..methods import SVM
from ..rules import LinearRule
from ..scenario import Fit, Scenario
from . import layers
from .plot import Plot, Trace, View, plane
from .theme import BLUE, CLASS_COLOURS, CLASS_SYMBOLS, GREEN, GREY, INK

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

BAYES_STYLE: dict[str, Any] = {"name": "Bayes", "dash": "dot", "width": 2}


def plot(scenario: Scenario, contours: bool = False, view: View | None = None) -> "Figure":
    """The Explorer's picture as a Plotly figure, with SVM's band, support vectors and errors."""
    view = view or home_view(scenario.model)
    picture = backdrop(scenario.model, view, contours)
    marks = [bayes_boundary(scenario.model, view)]
    if scenario.sample:
        picture.marks += sample_marks(scenario.sample)
    for method in scenario.methods:
        svm = isinstance(method, SVM)
        marks += fit_marks(scenario.fit(method), view, scenario.sample if svm else None, band=svm)[0]
    picture.layout["showlegend"] = True
    return picture.figure(marks)


def home_view(model: Distribution) -> View:
    """A view about the origin that holds the bulk of every part."""
    reach = np.zeros(2)
    for part in model.signal():
        shape, spread = part.shape, np.ones(2)
        if isinstance(shape, Spread):
            spread = np.hypot(*shape.root.T) * (1.2 if isinstance(shape, Ellipse) or part.weight < 0.2 else 2.6)
        reach = np.maximum(reach, np.abs(shape.centre) + spread)
    half_height = max(reach[0] / 1.3, reach[1], model.noise_sd * (model.noise_weight > 0))
    return View.around(float(np.ceil(2 * half_height) / 2 + 0.5 * (half_height < 3)))


def backdrop(model: Distribution, view: View, contours: bool = False, zoomable: bool = True) -> Plot:
    """The distribution itself."""
    picture = Plot(plane(view, zoomable=zoomable) | {"images": [_density_image(model, view)]})
    for part in model.parts:
        if isinstance(part.shape, Point):
            x, y = part.shape.centre
            picture.marks.append(layers.dots([x], [y], GREY, size=10 + 40 * part.weight**0.5, opacity=0.6))
        elif isinstance(part.shape, Ellipse):
            picture.marks.append(layers.outline(part.shape.outline(), GREY, width=1))
    if contours:
        grid = view.grid(156, 120)
        densities = model.densities(grid)
        for density, colour in zip(densities, (BLUE, GREEN), strict=True):
            levels = densities.max() * np.array([0.1, 0.3, 0.5, 0.7, 0.9])
            picture.marks.append(layers.level_curves(grid, density, list(levels), colour, width=1))
    picture.marks = layers.given(picture.marks)
    return picture


@lru_cache(maxsize=64)
def _density_image(model: Distribution, view: View) -> dict[str, Any]:
    fine = any(isinstance(part.shape, Ellipse) for part in model.parts)  # it has an edge
    return layers.shading(model.densities(view.grid(*(234, 180) if fine else (130, 100))), (BLUE, GREEN), view)


@lru_cache(maxsize=64)
def bayes_boundary(model: Distribution, view: View) -> Trace:
    if rule := model.bayes_rule():
        return layers.lines(rule, view, INK, **BAYES_STYLE)
    grid = view.grid(208, 160)
    # Fair coins add the same to both classes, and would drown the difference in round-off.
    positive, negative = sum(part.weight * part.densities(grid) for part in model.parts if part.informative)  # type: ignore[misc]
    lean = np.where(positive + negative > 1e-250, (positive - negative) / (positive + negative + 1e-300), np.nan)
    return layers.level_curves(grid, lean, [0], **BAYES_STYLE)


def part_bubbles(model: Distribution) -> Trace:
    """For parts too small to see: a bubble each, as large as its weight, with its share of class +1."""
    parts = [(part, part.labelling.chance) for part in model.parts if isinstance(part.labelling, Coin)]
    x, y = np.reshape([part.shape.centre for part, _ in parts], (-1, 2)).T
    chances, weights = [chance for _, chance in parts], np.array([part.weight for part, _ in parts])
    scale = {"colorscale": [[0, GREEN], [0.5, GREY], [1, BLUE]], "cmin": 0, "cmax": 1}
    marker = {"size": 14 + 44 * np.sqrt(weights), "color": chances, "opacity": 0.9, "line": {"width": 0}, **scale}
    text = {"text": [f"{chance:.0%}" for chance in chances], "textfont": {"color": "white", "size": 11}}
    return {"x": x, "y": y, "mode": "markers+text", "marker": marker, "hoverinfo": "skip", "cliponaxis": False, **text}


def marker_size(count: int) -> float:
    return float(np.clip(22 / count**0.22, 3, 10))


def sample_marks(sample: Sample) -> list[Trace]:
    """The points by class, with a square round those that were edited."""
    x, y = sample.X.T
    size = marker_size(len(x))
    marks = [
        layers.dots(x, y, colour, CLASS_SYMBOLS[label], size, only=sample.y == label, name=f"class {label:+d}")
        for label, colour in CLASS_COLOURS.items()
    ]
    edited = layers.dots(x[sample.edited], y[sample.edited], INK, "square-open", 22, name="edited")
    return marks + [edited] * bool(sample.edited.any())


def fit_marks(fit: Fit, view: View, sample: Sample | None, band: bool, colour: str = "") -> list[list[Trace]]:
    """For each of the fit's rules: its line, perhaps its band, and on a sample its errors and support vectors."""
    colour, name = colour or fit.method.colour, fit.method.label
    marks: list[list[Trace]] = [[] for _ in fit.risk]
    if band:
        for row, edges in zip(marks, layers.segments(fit.rules, fit.band.T, view).swapaxes(0, 1), strict=True):
            row.append(layers.joined(edges, colour, dash="dash", width=1.3, legendgroup=f"{name} band"))
    if sample:
        (x, y), size = sample.X.T, marker_size(len(sample.y))
        faint = min(1, (100 / len(x)) ** 0.4)  # or they would hide a large sample
        if (support := fit.support(sample)) is not None:
            for row, only in zip(marks, support, strict=True):
                row.append(
                    layers.dots(x, y, colour, "circle-open", 1.8 * size, only=only, name="support", opacity=faint**2)
                )
        for row, only in zip(marks, fit.rules.predict(sample.X) != sample.y, strict=True):
            row.append(layers.dots(x, y, INK, "x-thin-open", 0.75 * size, only=only, name="errors", opacity=faint))
    for row, ends in zip(marks, layers.segments(fit.rules, 0, view), strict=True):
        row.append(layers.joined(ends, colour, name, width=3 if band else 2.2))
    return marks


def your_line_marks(start: tuple[float, float], end: tuple[float, float], view: View) -> list[Trace]:
    """The line through two points, with an arrow toward class +1."""
    rule, middle = LinearRule.through(start, end), np.add(start, end) / 2
    forward = rule.w * (view.top - view.bottom) / 16
    tip, sideways = middle + forward, forward[::-1] * [-0.25, 0.25]
    x, y = np.transpose([middle, tip, tip - forward / 3 + sideways, tip, tip - forward / 3 - sideways])
    return layers.given([layers.lines(rule, view, INK, "Your line"), layers.curve(x, y, BLUE)])


def point_hover(sample: Sample, figures: Mapping[str, Array], names: tuple[str, str] = ("+1", "−1")) -> dict[str, Any]:
    """What a page needs to find the point under the pointer, and to say these figures of it."""
    x, y = sample.X.T
    return {
        "x": x,
        "y": y,
        "classes": (sample.y < 0).astype(int),
        "ids": sample.ids,
        "names": names,
        "figures": dict(figures),
    }
