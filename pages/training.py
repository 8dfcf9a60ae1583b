"""Lesson 8: gradient descent and IRLS, a step at a time."""

import numpy as np
import streamlit as st

from nedelko_core import Fisher, LeastError, LeastSquares, Logistic, Perceptron, Scenario, paper_model
from nedelko_core.figures import charts, layers
from nedelko_core.figures.plot import axis
from nedelko_core.figures.scene import fit_marks, home_view
from nedelko_core.figures.theme import GREY
from nedelko_core.lessons import training
from nedelko_core.methods.perceptron import RATE
from nedelko_core.parameters import Choice, Number, steps
from nedelko_core.scenario import Fit
from nedelko_core.text import fixed
from pages.ui import legend, lesson, live, scene
from pages.ui.codecs import Switch
from pages.ui.page import open_page

ALGORITHM = Choice(
    "Algorithm",
    "Gradient descent on the sigmoid loss, or IRLS on the logistic.",
    {"descent": "Descent", "irls": "IRLS"},
)
START = Number("Starting angle of w", "Where training starts, in degrees. Try 180.", steps(-180, 180, 15))
EXACT = Switch(
    "Least error and least squares", "Every line that ties for the fewest errors, and the least-squares line."
)

with open_page("Press play, and watch the line and its criterion.") as page:
    lesson.predict(page, "Which can end elsewhere from another start?", ["Gradient descent", "IRLS", "Both"], 0)
    with st.sidebar:
        descent = page.control("algorithm", ALGORITHM, "descent", resets=["step"]) == "descent"
        angle = page.control("start", START, 60.0)
        rate = page.control("rate", RATE, 3.0, show=descent)
        exact = page.control("exact", EXACT, True)
        seed = page.seed()

    model, method = paper_model(2), Perceptron() if descent else Logistic()
    scenario = Scenario(model, (Fisher(), Logistic(), LeastSquares(), Perceptron(), LeastError()), 30, seed)
    sample, view = scene.sample_of(scenario), scene.view_of(page, home_view(model))
    run, opposite = (
        training.descend(sample, start, rate) if descent else training.reweight(sample, start)
        for start in (angle, angle + 150)
    )
    last = len(run.criterion) - 1
    slider = live.Slider.of(
        page, "step", Number("Step", "How many steps have been taken.", steps(0, last, 1), 0, whole=True), 3
    )

    picture, fit, x = scene.picture(scenario, view), Fit.of(method, run.rules, sample, model), np.arange(last + 1)
    curves = [
        layers.curve(x, run.criterion, method.colour, "this start"),
        layers.curve(x, opposite.criterion, GREY, "a start 150° away", width=1.5),
    ]
    chart = charts.chart(
        axis("Step", charts.span(x)), axis("Criterion", charts.span(run.criterion, opposite.criterion)), curves
    )
    own_cards, frames = scene.cards(fit, model, view, ["training error"]), {}
    for i, marks in enumerate(fit_marks(fit, view, sample, band=False)):
        card = own_cards[i]._replace(facts=[*own_cards[i].facts, ("criterion", fixed(run.criterion[i]))])
        trail = layers.lines(run.rules[max(0, i - 6) : i], view, method.colour, width=1, opacity=0.3)
        frames[i] = live.Frame([[trail, *marks], charts.spot(i, run.criterion[i], method.colour)], [card])

    ties, cards = training.least_error_ties(sample), list(frames[slider.index].cards)
    fewest, squares, fisher = (scene.fit(scenario, other) for other in (LeastError(), LeastSquares(), Fisher()))
    if exact:
        picture.marks.append(layers.lines(ties, view, LeastError.colour, width=1.3))
        picture.marks.append(layers.lines(squares.rules, view, LeastSquares.colour, width=1.3))
        (tied,) = scene.cards(fewest, model, view, ["training error"])
        (squared,) = scene.cards(squares, model, view, ["angle of w"])
        cards.append(tied._replace(facts=[*tied.facts, ("lines that tie", str(len(ties.w)))]))
        cards.append(squared._replace(facts=[*squared.facts, ("Fisher's", fixed(fisher.rules.angle[0], 2, "°"))]))
    keys = [*legend.POINTS, legend.BAYES, legend.errors(method), legend.Key("╱", method.colour, "its last steps")]
    live.show(page, [picture, chart], cards, slider=slider, frames=frames, legend=keys)

    risks = model.risk(ties)
    lesson.explain(
        page,
        f"""
        After {last} steps the two starts have the criteria {fixed(run.criterion[-1])} and
        {fixed(opposite.criterion[-1])}. The logistic loss is convex, so IRLS, which is Newton's method, reaches the
        one minimum in a few steps. The perceptron's sigmoid loss is closer to the count of errors, but it is not
        convex: from a bad start, descent settles in a local minimum. (A penalty of κ = {training.DESCENT_KAPPA:g}
        keeps its w finite here.) Counting errors exactly is possible in the plane, but the answer need not be unique:
        the ways to part this sample with the fewest errors number {len(risks)}, with risks from
        {fixed(risks.min(), 3)} to {fixed(risks.max(), 3)}. Least squares needs no steps at all, and points the same
        way as Fisher's discriminant.
        """,
        r"w\leftarrow w-\eta\,\nabla Q\quad\text{(descent)},\qquad "
        r"w\leftarrow w-(\nabla^2Q)^{-1}\nabla Q\quad\text{(IRLS)}",
    )
    lesson.lead_on(page, scenario)
