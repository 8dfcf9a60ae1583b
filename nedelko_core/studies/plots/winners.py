"""The map of winners."""

import math
from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from html import escape
from typing import Any

from ...figures import layers
from ...figures.charts import chart
from ...figures.plot import Plot, Region, Trace, axis
from ...figures.theme import GREY, INK
from ...text import fixed
from ...words import _, composed, counted, joined
from ..reports import Labels, value_text
from ..winners import Cell, Winners
from .styles import Style, styles

LEAD_STEPS = (0.001, 0.003, 0.01, 0.03)  # at each of these a winner's colour gets stronger
OPACITIES = (0.2, 0.33, 0.46, 0.6, 0.75)
UNDECIDED_OPACITY = 0.06
HALF_CELL = 0.48  # a little under a half, so that cells stand apart
CORNER = 0.33  # from the middle of a cell, to where its winner's symbol stands
MOST_NUMBERED = 20  # cells along an axis; with more, their numbers would run together


def winners_plot(winners: Winners, labels: Labels | None = None, titles: Sequence[str] = ()) -> Plot:
    """A won cell has its winner's colour, symbol and lead, in thousandths. Any other has its leader's symbol, hollow.

    The plot's regions are the cells, in the order of `winners.cells`.
    """
    plan = winners.plan
    across, up = plan.axes.values()
    looks = styles(plan.contest.methods, labels)
    fills = defaultdict(list)
    hollow = defaultdict(list)
    corners = defaultdict(list)
    numbers = []
    regions = []
    for (x_value, y_value), cell in winners.cells.items():
        x = across.index(x_value)
        y = up.index(y_value)
        regions.append(Region(x - 0.5, x + 0.5, y - 0.5, y + 0.5, cell_tip(cell, looks)))
        if cell.verdict and cell.verdict.wins:
            fills[looks[cell.winner].colour, OPACITIES[bisect(LEAD_STEPS, cell.verdict.lead)]].append((x, y))
            corners[cell.winner].append((x - CORNER, y + CORNER))
            numbers.append((x, y, _thousandths(cell.verdict.lead)))
            continue
        fills[GREY, UNDECIDED_OPACITY].append((x, y))
        if cell.verdict and cell.verdict.lead > 0:
            hollow[cell.leader].append((x, y))

    marks = [_squares(places, *shade) for shade, places in fills.items()]
    for method, style in looks.items():
        key = layers.dots([math.nan], [math.nan], style.colour, style.symbol, 12, name=style.name, showlegend=True)
        marks.append(key)
        if hollow[method]:
            marks.append(_dots(hollow[method], style.colour, f"{style.symbol.removesuffix('-open')}-open", 8))
        if corners[method]:
            marks.append(_dots(corners[method], INK, style.symbol, 5))
    if numbers and max(len(across), len(up)) <= MOST_NUMBERED:
        x_places, y_places, texts = map(list, zip(*numbers, strict=True))
        marks.append(layers.label(0, 0, "", INK, size=11) | {"x": x_places, "y": y_places, "text": texts})
    x_title, y_title = titles or plan.axes
    plot = chart(_grid_axis(x_title, across), _grid_axis(y_title, up), marks=marks)
    plot.regions = regions
    return plot


def with_hover(plot: Plot) -> Any:
    """The Plotly figure, which shows the regions' tips on hover."""
    x = [(region.left + region.right) / 2 for region in plot.regions]
    y = [(region.bottom + region.top) / 2 for region in plot.regions]
    tips = [escape(region.tip, quote=False).replace("\n", "<br>") for region in plot.regions]
    figure = plot.figure().update_traces(hoverinfo="skip")
    return figure.add_scatter(x=x, y=y, mode="markers", opacity=0, hovertext=tips, hoverinfo="text", showlegend=False)


def cell_tip(cell: Cell, looks: dict[str, Style]) -> str:
    verdict = cell.verdict
    if verdict is None:
        return _("No samples yet.")
    if sum(not math.isnan(mean) for mean in cell.means.values()) < 2:
        return _("No contest: fewer than two of the methods have a fit at N = ∞.")
    if math.isnan(verdict.lead):
        return _("No winner: every method's mean is infinite.")
    facts = {"method": looks[cell.leader].name, "lead": fixed(verdict.lead)}
    means = [composed("{a}: {b}", a=looks[key].name, b=fixed(mean)) for key, mean in cell.means.items()]
    if cell.contest.n == math.inf:
        outcome = _("{method} wins by {lead}", **facts) if verdict.wins else _("A tie")
        return joined([outcome, *means], "\n")
    if verdict.wins:
        rows = [_("{method} wins by {lead}", **facts)]
    else:
        rows = [_("No winner can be named") if verdict.settled else _("Still open")]
        rows.append(_("{method} is ahead by {lead}", **facts))
    if math.isfinite(verdict.high):
        rows.append(_("(from {low} to {high})", low=fixed(verdict.low), high=fixed(verdict.high)))
    rows.append(counted("Means over {count:,} sample:", "Means over {count:,} samples:", cell.repeats))
    return joined([*rows, *means], "\n")


def _dots(places: Sequence[tuple[float, float]], colour: str, symbol: str, size: float) -> Trace:
    x, y = map(list, zip(*places, strict=True))
    return layers.dots(x, y, colour, symbol, size)


def _thousandths(lead: float) -> str:
    return "<1" if lead < 0.001 else fixed(1000 * lead, 0)


def _squares(places: Sequence[tuple[int, int]], colour: str, opacity: float) -> Trace:
    x: list[Any] = []
    y: list[Any] = []
    for column, row in places:
        left, right = column - HALF_CELL, column + HALF_CELL
        bottom, top = row - HALF_CELL, row + HALF_CELL
        x += left, right, right, left, left, None
        y += bottom, bottom, top, top, bottom, None
    return layers.area(x, y, colour, opacity)


def _grid_axis(title: str, values: Sequence[Any]) -> dict[str, Any]:
    every = math.ceil(len(values) / MOST_NUMBERED)
    places = list(range(0, len(values), every))
    texts = [value_text(value) for value in values[::every]]
    return axis(title, (-0.5, len(values) - 0.5), showgrid=False, tickvals=places, ticktext=texts)
