"""What is left of a picture while its answers are hidden: the problem itself, and empty axes for the rest."""

from collections.abc import Sequence
from dataclasses import replace

from nedelko_core.figures.layers import GIVEN
from nedelko_core.figures.plot import Plot, Trace


def given_only(marks: Sequence[Trace]) -> list[Trace]:
    return [mark for mark in marks if mark.get("meta") == GIVEN]


def question(plot: Plot) -> Plot:
    marks = given_only(plot.marks)
    hover: dict | None = plot.hover | {"figures": {}} if marks and plot.hover else None
    return replace(plot, traces=given_only(plot.traces), marks=marks, hover=hover)
