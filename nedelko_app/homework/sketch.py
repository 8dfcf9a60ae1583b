"""A task's small figure, which needs no script and no request. It has symbols and numbers, but no words."""

from base64 import b64encode
from collections.abc import Callable, Iterable, Sequence
from statistics import NormalDist
from typing import Self

import numpy as np

from nedelko_core.arrays import Array
from nedelko_core.figures import layers
from nedelko_core.figures.drawing import drawing
from nedelko_core.figures.lettering import document
from nedelko_core.figures.plot import Plot, Trace, axis, layout
from nedelko_core.figures.theme import INK, MANY_CLASSES

Place = Sequence[float]
Span = tuple[float, float]

RED = "#e5383b"
# By class, where 0 is a point with none. They differ on a grey printer too.
LOOKS = {1: MANY_CLASSES[0], -1: MANY_CLASSES[1], 2: MANY_CLASSES[1], 3: MANY_CLASSES[2], 0: (INK, "diamond")}
COLOURS = {label: colour for label, (colour, _symbol) in LOOKS.items()}
SCALE = 0.8  # of an exported picture's type and strokes
AXES_ROOM = 50, 42  # pixels beside the frame and under it, for the axes' numbers and names
WHOLE_NUMBERS_REACH = 5  # a plane that is worked by hand has a line at every whole number
CURVE_POINTS = 61


class Sketch:
    def __init__(self, x_name: str, x_span: Span, y_name: str, y_span: Span, size: Span = (230, 150)) -> None:
        self._x_span = x_span
        self._y_span = y_span
        self.size = size[0] + AXES_ROOM[0], size[1] + AXES_ROOM[1]
        self._plot = Plot(layout(axis(x_name, x_span, showline=True), axis(y_name, y_span), legend=False))
        self._plot.layout["margin"]["l"] = 0  # the drawing gives the numbers what they need
        self._curves: list[Trace] = []
        self._points: list[Trace] = []  # drawn over them

    @classmethod
    def plane(cls, reach: float) -> Self:
        """A square around the origin."""
        sketch = cls("x₁", (-reach, reach), "x₂", (-reach, reach), (180, 180))
        sketch._plot.square = True
        for name in ("xaxis", "yaxis") if 2 <= reach <= WHOLE_NUMBERS_REACH else ():
            sketch._plot.layout[name]["dtick"] = 1
        return sketch

    @classmethod
    def bells(cls, name: str, means: tuple[float, float], deviation: float, weights: tuple[float, float]) -> Self:
        """Two normal classes on a line, +1 and −1: each one's density, times its weight."""
        positive, negative = (NormalDist(mean, deviation) for mean in means)
        span = min(means) - 3 * deviation, max(means) + 3 * deviation
        sketch = cls(name, span, "", (0, 1.1 * max(weights) * positive.pdf(positive.mean)))
        sketch.graph(lambda x: weights[0] * positive.pdf(x), COLOURS[1])
        sketch.graph(lambda x: weights[1] * negative.pdf(x), COLOURS[-1])
        return sketch

    def point(self, place: Place, label: int = 0, name: str = "") -> None:
        """A point of class `label`."""
        x, y = place
        self._points.append(layers.dots([x], [y], *LOOKS[label], size=10))
        if name:
            self._points.append(layers.label(x, y, f"\N{EN SPACE}{name}", position="top right", size=14))

    def ring(self, place: Place) -> None:
        self._points.append(layers.dots([place[0]], [place[1]], RED, "circle-open", 20))

    def curve(self, places: Iterable[Place], colour: str = INK, dashed: bool = False, width: float = 1.6) -> None:
        corners = np.array(list(places), dtype=float)
        self._curves.append(layers.outline(corners, colour, dash="dash" if dashed else "solid", width=width / SCALE))

    def graph(self, function: Callable[[float], float], colour: str = INK, dashed: bool = False) -> None:
        self.curve(((x, function(x)) for x in np.linspace(*self._x_span, CURVE_POINTS).tolist()), colour, dashed)

    def line(self, w1: float, w2: float, w0: float, colour: str = INK, dashed: bool = False) -> None:
        """Where w1·x + w2·y + w0 = 0."""
        if abs(w2) > abs(w1):
            self.curve([(x, -(w1 * x + w0) / w2) for x in self._x_span], colour, dashed)
        else:
            self.curve([(-(w2 * y + w0) / w1, y) for y in self._y_span], colour, dashed)

    def upright(self, x: float, colour: str = INK, dashed: bool = False) -> None:
        self.line(1, 0, -x, colour, dashed)

    def band(self, w1: float, w2: float, w0: float) -> None:
        """A line, between the dashed ones on which its score is ±1."""
        for level in -1, 0, 1:
            self.line(w1, w2, w0 - level, dashed=level != 0)

    def boundary(self, function: Callable[[Array, Array], Array]) -> None:
        """Where a function of the two coordinates is 0."""
        from contourpy import contour_generator

        x, y = np.meshgrid(np.linspace(*self._x_span, CURVE_POINTS), np.linspace(*self._y_span, CURVE_POINTS))
        for piece in contour_generator(x, y, function(x, y)).lines(0):
            self.curve(np.asarray(piece).tolist())

    def svg(self, language: str) -> str:
        """On white, since the colours of the page around it are not known."""
        width, height = self.size
        self._plot.marks = self._curves + self._points
        return document(drawing(self._plot, width / SCALE, height / SCALE, language), width)

    def data_address(self, language: str) -> str:
        return f"data:image/svg+xml;base64,{b64encode(self.svg(language).encode()).decode()}"


def padded(values: Iterable[float]) -> Span:
    """A span that holds these values, with a little room."""
    low, *_between, high = sorted(values)
    room = (high - low) / 12
    return low - room, high + room
