"""A plot as a small SVG picture: its shading, lines and points, with no axes and no words."""

import numpy as np

from ..arrays import Array
from .plot import Plot, Trace, as_trace
from .theme import GREY, INK

SIZE = np.array([156, 120])
LINE_SCALE, DOT_SCALE = 0.7, 0.33  # of the sizes in the full plot
MOST_DOTS = 150  # of one mark
FARTHEST = 1e4  # pixels: a place beyond this is brought nearer, to keep the file short


def miniature(plot: Plot) -> str:
    """Of Plotly's own traces it draws only lines and markers."""
    traces = [as_trace(trace) for trace in (*plot.traces, *plot.marks) if "x" in trace and "mode" in trace]
    frame = _Frame(plot, traces)
    shapes = [_shading(plot, frame)] if plot.shading else []
    for trace in traces:
        places = frame.pixels(trace["x"], trace["y"])
        if "lines" in trace["mode"]:
            shapes.append(_line(trace, places))
        if "markers" in trace["mode"]:
            shapes.append(_dots(trace, places))
    body = "\n".join(filter(None, shapes))
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {SIZE[0]} {SIZE[1]}">\n{body}\n</svg>\n'


class _Frame:
    """From a plot's units to the picture's pixels."""

    def __init__(self, plot: Plot, traces: list[Trace]) -> None:
        axes = plot.layout["xaxis"], plot.layout["yaxis"]
        self.logarithmic = [axis.get("type") == "log" for axis in axes]
        places = np.vstack([np.empty((0, 2)), *(self._places(trace["x"], trace["y"]) for trace in traces)])
        spans = [
            axis.get("range") or (np.nanmin(values), np.nanmax(values))
            for axis, values in zip(axes, places.T, strict=True)
        ]
        low, high = np.transpose(spans)
        self.centre = (low + high) / 2
        self.scale = SIZE / (high - low)
        if plot.square:
            self.scale[:] = self.scale.max()

    def pixels(self, x: Array, y: Array) -> Array:
        offsets = (self._places(x, y) - self.centre) * self.scale * [1, -1]
        return (SIZE / 2 + offsets.clip(-FARTHEST, FARTHEST)).round(1)

    def _places(self, x: Array, y: Array) -> Array:
        places = np.column_stack([x, y]).astype(float)
        with np.errstate(divide="ignore", invalid="ignore"):
            return np.where(self.logarithmic, np.log10(places), places)


def _shading(plot: Plot, frame: _Frame) -> str:
    shading = plot.shading
    assert shading
    corners = frame.pixels(np.array([shading.left, shading.right]), np.array([shading.top, shading.bottom]))
    (x, y), (width, height) = corners[0], corners[1] - corners[0]
    box = f'x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}"'
    return f'<image {box} preserveAspectRatio="none" href="{shading.layout_image()["source"]}"/>'


def _line(trace: Trace, places: Array) -> str:
    there = np.isfinite(places.sum(-1))
    continues = np.append(False, there[:-1])[there]
    path = "".join(f"{'L' if on else 'M'}{x:g} {y:g}" for on, (x, y) in zip(continues, places[there], strict=True))
    line = trace.get("line", {})
    colour = _colour(line)
    fill = colour if trace.get("fill") == "toself" else "none"
    dashes = "" if line.get("dash", "solid") == "solid" else ' stroke-dasharray="3 3"'
    stroke = f'stroke="{colour}" stroke-width="{LINE_SCALE * line.get("width", 2):.1f}"{dashes}'
    return path and f'<path d="{path}" fill="{fill}" {stroke} opacity="{trace.get("opacity", 1):g}"/>'


def _dots(trace: Trace, places: Array) -> str:
    """Every symbol becomes a circle. Crosses would be mere specks, and are left out."""
    marker = trace.get("marker", {})
    symbol, colour = marker.get("symbol", "circle"), _colour(marker)
    radius = DOT_SCALE * float(np.mean(marker.get("size", 6)))
    inside = places[((places >= 0) & (places <= SIZE)).all(-1)][:MOST_DOTS]
    if symbol.startswith("x-") or not len(inside):
        return ""
    paint = f'fill="none" stroke="{colour}"' if symbol.endswith("-open") else f'fill="{colour}"'
    circles = "".join(f'<circle cx="{x:g}" cy="{y:g}" r="{radius:.1f}"/>' for x, y in inside)
    return f'<g {paint} opacity="{trace.get("opacity", 1):g}">{circles}</g>'


def _colour(style: dict) -> str:
    """An image cannot follow the page's theme, so grey stands for the ink."""
    colour = style.get("color", INK)
    return colour if isinstance(colour, str) and colour != INK else GREY
