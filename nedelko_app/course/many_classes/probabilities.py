"""The steps on the softmax and on the cross-entropy."""

import numpy as np
from scipy.special import softmax

from nedelko_core.arrays import Array
from nedelko_core.figures import charts, layers
from nedelko_core.figures.plot import Plot, View, axis, plane
from nedelko_core.figures.shading import Shading
from nedelko_core.figures.theme import GREY, INK, MANY_CLASSES
from nedelko_core.methods import Logistic
from nedelko_core.parameters import Number, steps
from nedelko_core.rules import LinearRule
from nedelko_core.text import fixed
from nedelko_core.words import Numeral, _

from ...ui import cards
from ...ui.screen import Card, Key, Screen
from .. import primer
from . import picture
from .mathematics import Circle, cross_entropies, scaled

PLACE_ON_CIRCLE = Number(_("The point's place"), _("In degrees, anticlockwise from the x₁ axis."), steps(0, 360, 10))
SHIFT = Number(_("Add to every score"), _("The same number is added to the scores of all classes."), steps(0, 5, 1))
FACTOR = Number(_("Multiply the scores by"), _("All the weights and intercepts are multiplied."), steps(0.2, 3, 0.1))
SCORE = cards.Quantity("score", _("score f"))
CHANCE = cards.Quantity("chance", _("probability g"), _("The softmax of the scores at the boxed point."))
ON_NEW = cards.Quantity("expected", _("loss on new points"), _("The cross-entropy, averaged over the distribution."))
ON_SAMPLE = cards.Quantity("mean_loss", _("loss on the sample"), _("The cross-entropy, averaged over the sample."))

CIRCLE_RADIUS = 1.5
DEGREES = np.linspace(0, 360, 121)
SHADING_GRID = (64, 48)
NEARLY_LEAST = 1.005  # of the least loss on new points


def softmax_screen(model: Circle, degrees: float, shift: float, view: View) -> Screen:
    bayes = model.bayes_rule()
    scores = LinearRule(bayes.w, bayes.w0 + shift)
    circle, point = CIRCLE_RADIUS * primer.direction(DEGREES), CIRCLE_RADIUS * primer.direction([degrees])
    f = scores.decision(point)[:, 0]
    chances = softmax(f)

    plot = _shaded(scores, view)
    plot.marks = [
        picture.bayes_borders(model, view),
        *layers.given(
            [layers.outline(circle, GREY, width=1.5), layers.dots(point[:, 0], point[:, 1], INK, "square-open", 16)]
        ),
    ]
    marks, shown = [], []
    for k, along in enumerate(softmax(scores.decision(circle), axis=0)):
        colour, name = MANY_CLASSES[k][0], picture.CLASS_NAMES[k]
        marks += [layers.curve(DEGREES, along, colour), *charts.spot(degrees, chances[k], colour)]
        shown.append(Card(f"class_{k + 1}", name, colour, CHANCE(fixed(chances[k], 3)), [SCORE(fixed(f[k], 2))]))
    chart = charts.chart(axis(_("place, in degrees"), (-5, 365), dtick=90), axis(CHANCE.label, (-0.03, 1.03)), marks)
    return Screen(
        plots=[plot, chart],
        cards=shown,
        legend=[Key("shade", GREY, _("the deeper a class's colour, the more probable it is"))],
        facts={
            "scores": Numeral(", ".join(card["score"] for card in shown)),
            "chances": Numeral(", ".join(card["chance"] for card in shown)),
            "answer": "c",
        },
    )


def entropy_screen(model: Circle, fitted: LinearRule, X: Array, labels: Array, factor: float, view: View) -> Screen:
    scores = scaled(fitted, factor)
    plot = _shaded(scores, view)
    plot.marks = [layers.segments(picture.borders(scores, view), Logistic.colour), *picture.class_dots(X, labels)]

    on_sample = [cross_entropies(scaled(fitted, stop), X, labels).mean() for stop in FACTOR.stops]
    on_new = [model.cross_entropy(scaled(fitted, stop)) for stop in FACTOR.stops]
    mean_loss, expected = cross_entropies(scores, X, labels).mean(), model.cross_entropy(scores)
    least = model.cross_entropy(model.bayes_rule())
    marks = [
        primer.level(least, (0, 4), name=_("the least possible")),
        layers.curve(FACTOR.stops, on_sample, GREY, ON_SAMPLE.label),
        layers.curve(FACTOR.stops, on_new, Logistic.colour, ON_NEW.label),
        *charts.spot(factor, mean_loss, GREY),
        *charts.spot(factor, expected, Logistic.colour),
    ]
    chart = charts.chart(axis(_("factor"), (0.1, 3.1)), axis(_("cross-entropy"), (0, 0.9)), marks)
    risk = cards.RISK(fixed(model.risk(scores)))
    card = Card(
        "logistic", Logistic.label, Logistic.colour, ON_NEW(fixed(expected, 3)), [ON_SAMPLE(fixed(mean_loss, 3)), risk]
    )
    return Screen(
        plots=[plot, chart],
        cards=[card],
        legend=picture.class_keys(model.classes),
        facts={
            "risk": risk.value,
            "expected": card["expected"],
            "least": fixed(least, 3),
            "solved": expected <= NEARLY_LEAST * min(on_new),
        },
    )


def _shaded(scores: LinearRule, view: View) -> Plot:
    """The plane, with each class's colour as deep as its probability is above an even share."""
    grid = view.grid(*SHADING_GRID)
    chances = softmax(scores.decision(grid.reshape(-1, 2)), axis=0).reshape(-1, *grid.shape[:2])
    above_even = np.maximum(chances - 1 / len(chances), 0)
    colours = [colour for colour, _symbol in MANY_CLASSES[: len(chances)]]
    plot = plane(view)
    plot.shading = Shading.of(above_even**2, colours, view, strength=0.4)
    return plot
