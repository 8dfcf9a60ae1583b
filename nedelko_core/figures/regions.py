"""The regions of an argmax rule over several classes."""

from itertools import combinations

import numpy as np

from ..arrays import Array
from ..lessons.many_classes import margins
from ..rules import LinearRule
from . import layers
from .plot import Plot, View, plane
from .scene import BAYES_STYLE
from .theme import INK, MANY_CLASSES


def regions(scores: LinearRule, bayes: LinearRule, X: Array, labels: Array, view: View, colour: str) -> Plot:
    styles, grid, (x, y) = MANY_CLASSES[: len(scores.w)], view.grid(260, 200), X.T
    winners = scores.decision(grid.reshape(-1, 2)).argmax(0).reshape(grid.shape[:2])
    image = layers.shading(np.equal.outer(range(len(styles)), winners) * 1.0, [tint for tint, _ in styles], view, 0.16)
    point_margins = margins(scores, X, labels)
    marks = [layers.joined(borders(bayes, view), INK, **BAYES_STYLE), layers.joined(borders(scores, view), colour)]
    marks += layers.given(layers.dots(x, y, tint, symbol, only=labels == k) for k, (tint, symbol) in enumerate(styles))
    marks.append(layers.dots(x, y, INK, "x-thin-open", 7, only=point_margins < 0))
    names = [str(k + 1) for k in range(len(styles))]
    hover = {"x": x, "y": y, "classes": labels, "names": names, "figures": {"margin": point_margins}}
    return Plot(plane(view) | {"images": [image]}, marks=marks, hover=hover)


def borders(scores: LinearRule, view: View) -> Array:
    """The ends of each stretch on which two scores tie and no third beats them."""
    pieces = [np.empty((0, 2, 2))]
    for i, j in combinations(range(len(scores.w)), 2):
        start, end = layers.segments(LinearRule(scores.w[i] - scores.w[j], scores.w0[i] - scores.w0[j]), 0, view).T
        if np.isnan(start).any():
            continue
        f = scores.decision([start, end])
        first, last = np.delete(f[i] - f, [i, j], axis=0).T
        crossing = first / np.where(first == last, 1, first - last)
        low, high = crossing[first < 0].max(initial=0), crossing[last < 0].min(initial=1)
        if low < high and not ((first < 0) & (last < 0)).any():
            pieces.append((start[:, None] + np.outer(end - start, [low, high]))[None])
    return np.concatenate(pieces)
