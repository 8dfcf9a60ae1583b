"""The hard-margin line, held by three support vectors."""

from dataclasses import dataclass
from typing import Self

from nedelko_core.words import _

from .. import tex
from ..dice import Dice
from ..plane import Line, Point, are_distinct, by_point, has_both_classes, letters, sample_figure, sample_table
from ..sketch import Sketch
from ..task import Task

CLEAR_MARGIN = 1.4  # the other points lie visibly outside the band


def place_of_foot(first: Point, second: Point, lone: Point) -> float:
    """Where the perpendicular from the lone point meets the pair's line: 0 at the first, and 1 at the second."""
    d1, d2 = second.x1 - first.x1, second.x2 - first.x2
    return ((lone.x1 - first.x1) * d1 + (lone.x2 - first.x2) * d2) / (d1**2 + d2**2)


def line_held_by(first: Point, second: Point, lone: Point) -> Line | None:
    """The line with M = 1 at all three, unless they are in a row."""
    n1, n2 = second.x2 - first.x2, first.x1 - second.x1
    height = n1 * (first.x1 - lone.x1) + n2 * (first.x2 - lone.x2)
    if height == 0:
        return None
    w1, w2 = 2 * first.y * n1 / height, 2 * first.y * n2 / height
    return Line(w1, w2, first.y - w1 * first.x1 - w2 * first.x2)


@dataclass(frozen=True)
class HardMargin(Task):
    title = _("The widest band")
    lessons = ("svm",)
    decimals = 2

    support: tuple[Point, Point, Point]  # two of one class, and one of the other
    others: tuple[Point, ...]
    point: Point

    @classmethod
    def draw(cls, dice: Dice) -> Self:
        while True:
            y = dice.sign()
            first, second = sorted([Point.draw(dice, y, reach=3), Point.draw(dice, y, reach=3)])
            support = first, second, Point.draw(dice, -y, reach=3)
            line = line_held_by(*support)
            # With the foot between the pair, all three multipliers are positive, so the line is the optimum.
            if line and 0 not in line.w and 0.5 < line.norm < 1.3 and 0.2 <= place_of_foot(*support) <= 0.8:
                break
        others: list[Point] = []
        while len(others) < 4:
            point = Point.draw(dice, dice.sign())
            if line.margin(point) >= CLEAR_MARGIN:
                others.append(point)
        return cls(support, tuple(sorted(others)), Point.draw(dice))

    @property
    def points(self) -> list[Point]:
        return sorted(self.support + self.others)

    @property
    def line(self) -> Line:
        line = line_held_by(*self.support)
        assert line
        return line

    def is_fair(self) -> bool:
        needs_the_line = abs(self.solve()) not in (0, 1)
        return has_both_classes(self.points, 3) and are_distinct([*self.points, self.point]) and needs_the_line

    def solve(self) -> float:
        return self.line.score(self.point)

    def question(self) -> str:
        return _(
            "A line can separate these two classes. The hard-margin SVM takes the line with the widest empty band "
            "around it, and scales its score $f(x) = w \\cdot x + w_0$ so that $f = y$ at the support vectors."
            "\n\n{table}\n\nFind the support vectors and the line. As your answer, give $f$ at the point ${point}$.",
            table=sample_table(self.points),
            point=tex.vector(self.point.x),
        )

    def solution(self) -> str:
        names = dict(zip(self.points, letters(self.points), strict=True))
        first, second, lone = (names[point] for point in self.support)
        equations = [
            tex.linear((x1, "w_1"), (x2, "w_2"), (1, "w_0")) + f" = {tex.signed(y)}" for x1, x2, y in self.support
        ]
        return _(
            "The gap between the classes is narrowest from the point {lone} to the segment {first}{second}, so these "
            "three points are the support vectors. Each gives an equation.\n\n{equations}\n\n"
            "Hence $f(x) = {score}$. No margin $M = y\\,f(x)$ is below 1.\n\n{table}\n\n"
            "No band can be wider than the distance from {lone} to that segment, and this one's width, "
            "$2/\\|w\\| = {width}$, equals it. At the given point $f = {answer}$. "
            "The figure shows the band, with the support vectors ringed.",
            first=first,
            second=second,
            lone=lone,
            equations=tex.display(*equations),
            score=self.line.formula(),
            table=by_point(self.points, ("$M$", map(self.line.margin, self.points)), decimals=2),
            width=tex.number(2 / self.line.norm, 3),
            answer=tex.signed(self.answer),
        )

    def question_figure(self) -> Sketch:
        return sample_figure(self.points)

    def solution_figure(self) -> Sketch:
        sketch = sample_figure(self.points)
        sketch.band(*self.line)
        for point in self.support:
            sketch.ring(point.x)
        sketch.point(self.point.x, name="x")
        return sketch
