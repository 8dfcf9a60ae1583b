"""A scenario on the plane: what the Explorer and most lessons share."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TypeVar

import numpy as np

from nedelko_core.distributions import Distribution
from nedelko_core.edits import Sample
from nedelko_core.figures import layers
from nedelko_core.figures.density import backdrop, bayes_boundary
from nedelko_core.figures.plot import Plot, PointFigure, Trace, View
from nedelko_core.figures.scene import decisions, points_of, sample_marks
from nedelko_core.fits import Fit
from nedelko_core.words import _, counted

from . import legend
from .screen import Key

D = TypeVar("D", bound=Distribution)


@lru_cache(maxsize=512)
def reused(model: D) -> D:
    """An equal model that was seen before, which has its parts and its Bayes rule worked out already."""
    return model


def picture(
    model: Distribution,
    view: View,
    sample: Sample | None = None,
    marks: Sequence[Trace] = (),
    fits: Sequence[Fit] = (),
    contours: bool = False,
    bayes: bool = True,
) -> Plot:
    """The distribution, the sample, the marks, and on top the Bayes boundary.

    Pointing at a point gives its margin under each of the `fits`.
    """
    plot = backdrop(model, view, contours)
    if sample:
        plot.marks += sample_marks(sample)
        plot.points = points_of(sample, [margins(fit, sample) for fit in fits])
    plot.marks += layers.uncovered(marks, view)
    if bayes:
        plot.marks.append(bayes_boundary(model, view))
    return plot


def outside(sample: Sample | None, view: View) -> list[Key]:
    """A remark for the legend, if the view hides any points."""
    hidden = len(sample.y) - int(np.count_nonzero(view.holds(sample.X))) if sample else 0
    if not hidden:
        return []
    return [
        legend.remark(counted("{count:,} point is outside the view", "{count:,} points are outside the view", hidden))
    ]


def margins(fit: Fit, sample: Sample) -> PointFigure:
    return PointFigure(_("margin of {method}", method=fit.method.label), sample.y * decisions(fit, sample))
