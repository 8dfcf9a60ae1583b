"""Cross-validation of one method on one sample, a fold at a time."""

import numpy as np

from nedelko_core.distributions import Distribution
from nedelko_core.edits import Sample
from nedelko_core.figures import layers
from nedelko_core.figures.plot import View
from nedelko_core.figures.scene import marker_size
from nedelko_core.figures.theme import INK
from nedelko_core.fits import Fit
from nedelko_core.methods import Method, TunedSVM
from nedelko_core.methods.cross_validation import stratified_folds
from nedelko_core.parameters import Number, steps
from nedelko_core.text import fixed
from nedelko_core.words import _

from ...ui import cards, legend, scene_plot
from ...ui.screen import Card, Key, Screen
from .mathematics import FOLDS

FOLD = Number(_("Fold set aside"), _("The part that the line is not fitted to."), steps(1, FOLDS, 1), 1, FOLDS, True)
FOLD_ERRORS = cards.Quantity("errors", _("errors on the fold"), _("How many of the ringed points the line gets wrong."))
COLOUR = TunedSVM.colour
FAR_OFF = 0.1  # of an estimate from the true risk


def fold_screen(
    model: Distribution, view: View, sample: Sample, method: Method, fold: int, shown_as: cards.Quantity
) -> Screen:
    """`fold` counts from 1. The estimate and the true risk are `shown_as` that quantity."""
    held_out = np.equal.outer(np.arange(FOLDS), stratified_folds(sample.y, FOLDS))
    rules = method.fit(sample.X, sample.y, np.vstack([np.ones(len(sample.y)), ~held_out]))  # the first on all points
    mistakes = held_out & (rules[1:].predict(sample.X) != sample.y)
    by_fold, aside = mistakes.sum(-1), held_out[fold - 1]
    estimate, risk = by_fold.sum() / len(sample.y), model.risk(rules[0])

    x, y = sample.X.T
    size = marker_size(len(x))
    marks = [
        *layers.given([layers.dots(x, y, COLOUR, "circle-open", 2 * size, only=aside)]),
        layers.dots(x, y, INK, "x-thin-open", 0.75 * size, only=mistakes[fold - 1]),
        layers.lines(rules[fold], view, method.colour, method.label, width=3),
    ]
    errors = FOLD_ERRORS(_("{errors} of {count}", errors=int(by_fold[fold - 1]), count=int(aside.sum())))
    note = cards.note(Fit.of(method, rules[fold : fold + 1], sample, model), view)
    return Screen(
        plots=[scene_plot.picture(model, view, sample, marks, bayes=False)],
        cards=[
            Card("fold", _("{method} without the fold", method=method.label), method.colour, errors, note=note),
            Card("cross_validation", _("Cross-validation"), "", shown_as(fixed(estimate))),
            Card("risk", _("True risk"), "", shown_as(fixed(risk))),
        ],
        legend=[
            *legend.POINTS,
            Key("circle-open", COLOUR, _("set aside"), given=True),
            Key("x-thin-open", INK, _("error on the fold")),
            *scene_plot.outside(sample, view),
        ],
        facts={
            "n": len(x),
            "by_fold": " + ".join(map(str, by_fold)),
            "estimate": fixed(estimate),
            "solved": bool(abs(estimate - risk) > FAR_OFF),
        },
    )
