"""A distribution as a picture: each class's density as the strength of its colour, and the Bayes boundary."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from ..arrays import Array
from ..distributions import Coin, Distribution, Ellipse, Part, Point
from ..distributions.labellings import Graded
from ..distributions.shapes import Spread
from ..words import _
from . import layers
from .plot import Plot, Trace, View, plane
from .shading import Shading
from .theme import BLUE, GREEN, GREY, INK

# Columns and rows of the shading. A player stretches it smoothly, so only an edge or a thin part needs many.
GRIDS = ((64, 48), (104, 80), (208, 160))
CONTOUR_GRID = (130, 100)
CONTOUR_LEVELS = (0.1, 0.3, 0.5, 0.7, 0.9)  # of the highest density
TEST_LEVELS = (0.04, 0.25, 0.7)  # likewise, for a test distribution
BAYES_STYLE: dict = {"name": _("Bayes"), "dash": "dot", "width": 2}
SUREST = 1e6  # log-odds are clipped to this, as a contour cannot pass by an infinite value


def backdrop(model: Distribution, view: View, contours: bool = False, zoomable: bool = True) -> Plot:
    """A plane with the distribution itself, and the dashed contours of its test distribution if that is another."""
    plot = plane(view, zoomable=zoomable)
    plot.shading = _shading(model, view)
    plot.marks = list(_outlines(model, view, contours))
    if model.has_other_test:
        plot.marks += _test_outlines(model.test, view)
    return plot


@lru_cache(maxsize=128)
def bayes_boundary(model: Distribution, view: View, cost: float = 1) -> Trace:
    """That of the test distribution, on which the risks are taken."""
    if rule := model.test.bayes_rule(cost):
        return layers.lines(rule, view, INK, **BAYES_STYLE)
    grid = view.grid(*CONTOUR_GRID)
    log_odds = np.clip(model.test.decisive_log_odds(grid, cost), -SUREST, SUREST)
    return layers.level_curves(grid, log_odds, [0], **BAYES_STYLE)


@lru_cache(maxsize=128)
def _shading(model: Distribution, view: View) -> Shading | None:
    parts = [part for part in model.parts if not isinstance(part.shape, Point)]
    if not parts:
        return None
    size = max(_grid_for(part.shape, view) for part in parts if isinstance(part.shape, Spread))
    first, *others = (part.weight * _densities(part.shape, part.labelling, view, size) for part in parts)
    for densities in others:
        first += densities
    return Shading.of(first, (BLUE, GREEN), view, given=True)


def _grid_for(shape: Spread, view: View) -> tuple[int, int]:
    """The coarsest grid on which the shape is at least a cell and a half thick."""
    thickness = shape.least_axis / max(view.width, view.height)
    grids = GRIDS[1:] if isinstance(shape, Ellipse) else GRIDS
    return next((grid for grid in grids if thickness * grid[0] >= 1.5), GRIDS[-1])


# While a slider changes one part, or only the weights, the other parts stay.
@lru_cache(maxsize=64)
def _densities(shape: Spread, labelling: Coin | Graded, view: View, size: tuple[int, int]) -> Array:
    grid = _grid(view, size)
    if not isinstance(shape, Ellipse):
        return Part(1, shape, labelling).densities(grid)
    return _uniform_density(shape, view, size) * np.array(labelling.factors(grid))


@lru_cache(maxsize=16)
def _uniform_density(shape: Ellipse, view: View, size: tuple[int, int]) -> Array:
    """A cell on the rim gets the share of it that is inside, or the rim would be a staircase."""
    z = (_grid(view, size) - shape.centre) @ shape.inverse_root.T
    radius = np.hypot(z[..., 0], z[..., 1])
    slope = z @ shape.inverse_root
    radius_across_cell = np.hypot(slope[..., 0], slope[..., 1]) / (radius + 1e-12) * view.width / size[0]
    inside = np.clip(0.5 + (1 - radius) / (radius_across_cell + 1e-12), 0, 1) ** 2  # opacity is a root
    return inside / (np.pi * shape.axes[0] * shape.axes[1])


@lru_cache(maxsize=16)
def _grid(view: View, size: tuple[int, int]) -> Array:
    return view.grid(*size)


@lru_cache(maxsize=128)
def _outlines(model: Distribution, view: View, contours: bool) -> list[Trace]:
    marks = []
    for part in model.parts:
        if isinstance(part.shape, Point):
            x, y = part.shape.centre
            marks.append(layers.dots([x], [y], GREY, size=_mass_size(part), opacity=0.6))
        elif isinstance(part.shape, Ellipse):
            marks.append(_rim(part.shape))
    if contours:
        marks += _contours(model.parts, view, CONTOUR_LEVELS)
    return layers.given(marks)


@lru_cache(maxsize=128)
def _test_outlines(test: Distribution, view: View) -> list[Trace]:
    unbounded = [part for part in test.parts if not part.shape.bounded]
    marks = _contours(unbounded, view, TEST_LEVELS, dash="dash") if unbounded else []
    for part in test.parts:
        positive, negative = part.labelling.factors(np.array(part.shape.centre))
        colour = GREY if positive and negative else BLUE if positive else GREEN
        if isinstance(part.shape, Point):
            x, y = part.shape.centre
            marks.append(layers.dots([x], [y], colour, "circle-open", _mass_size(part)))
        elif isinstance(part.shape, Ellipse):
            marks.append(layers.outline(part.shape.outline(), colour, width=1, dash="dash"))
    return layers.given(marks)


def _contours(parts: Sequence[Part], view: View, shares: tuple[float, ...], dash: str = "solid") -> list[Trace]:
    grid = _grid(view, CONTOUR_GRID)
    densities = np.sum([part.weight * part.densities(grid) for part in parts], axis=0)
    levels = [share * densities.max() for share in shares]
    return [
        layers.level_curves(grid, density, levels, colour, width=1, dash=dash)
        for density, colour in zip(densities, (BLUE, GREEN), strict=True)
    ]


def _mass_size(point: Part) -> float:
    return 10 + 40 * point.weight**0.5


@lru_cache(maxsize=64)
def _rim(shape: Ellipse) -> Trace:
    return layers.outline(shape.outline(), GREY, width=1)
