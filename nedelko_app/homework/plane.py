"""A few points with small whole coordinates, and a line among them: what most tasks by hand are about."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any, NamedTuple, Self

from nedelko_core.words import _

from . import tex
from .dice import Dice
from .sketch import Sketch
from .task import Task

REACH = 4  # no coordinate is larger


class Point(NamedTuple):
    x1: int
    x2: int
    y: int = 0  # the class, if it has one

    @classmethod
    def draw(cls, dice: Dice, y: int = 0, reach: int = REACH) -> Self:
        return cls(dice.whole(-reach, reach), dice.whole(-reach, reach), y)

    @property
    def x(self) -> tuple[int, int]:
        return self.x1, self.x2


class Line(NamedTuple):
    w1: float
    w2: float
    w0: float

    @classmethod
    def draw(cls, dice: Dice) -> Self:
        """Weights in tenths, none of them 0."""
        return cls(*(dice.sign() * dice.decimal(0.1, 0.9) for _weight in cls._fields))

    @property
    def w(self) -> tuple[float, float]:
        return self.w1, self.w2

    @property
    def norm(self) -> float:
        return math.hypot(self.w1, self.w2)

    def score(self, point: Point) -> float:
        """f(x), rounded so that a point on the line gets exactly 0."""
        return round(self.w1 * point.x1 + self.w2 * point.x2 + self.w0, 10)

    def margin(self, point: Point) -> float:
        return point.y * self.score(point)

    def formula(self) -> str:
        return tex.linear((self.w1, "x_1"), (self.w2, "x_2"), (self.w0, ""))


@dataclass(frozen=True)
class LineTask(Task):
    """A task on a given line and a few labelled points."""

    line: Line
    points: tuple[Point, ...]

    def margins(self) -> list[float]:
        return [self.line.margin(point) for point in self.points]

    def question_figure(self) -> Sketch | None:
        return sample_figure(self.points)


def points_around(dice: Dice, line: Line, count: int, errors: int) -> tuple[Point, ...]:
    """Points from left to right, of which the line gets `errors` wrong. One on the line has the class 0."""
    points = []
    for index in range(count):
        point = Point.draw(dice)
        side = (line.score(point) > 0) - (line.score(point) < 0)
        points.append(point._replace(y=-side if index < errors else side))
    return tuple(sorted(points))


def are_distinct(points: Sequence[Point]) -> bool:
    return len({point.x for point in points}) == len(points)


def has_both_classes(points: Sequence[Point], least: int = 2) -> bool:
    """Whether the points are distinct, all have a class, and each class has at least this many."""
    labels = [point.y for point in points]
    return are_distinct(points) and 0 not in labels and min(labels.count(1), labels.count(-1)) >= least


def letters(points: Sequence[Point]) -> str:
    return ascii_uppercase[: len(points)]


def by_point(points: Sequence[Point], *rows: tuple[str, Iterable[Any]], decimals: int = 4) -> str:
    """A table with a column for each point."""
    heading = [_("Point"), *letters(points)]
    return tex.table(heading, *([name, *cells] for name, cells in rows), decimals=decimals)


def sample_table(points: Sequence[Point], *more_rows: tuple[str, Iterable[Any]]) -> str:
    x1, x2, y = zip(*points, strict=True)
    labels = [f"{label:+}".replace("-", "−") for label in y] if -1 in y else y
    return by_point(points, ("$x_1$", x1), ("$x_2$", x2), ("$y$", labels), *more_rows)


def sample_figure(points: Sequence[Point], reach: int = REACH) -> Sketch:
    """The points on a grid, with their letters."""
    sketch = Sketch.plane(reach + 1)
    for point, letter in zip(points, letters(points), strict=True):
        sketch.point(point.x, point.y, letter)
    return sketch
