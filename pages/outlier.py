"""Lesson 5: a point mass that the Bayes rule ignores, and the methods do not (Prop. 4)."""

import math

import numpy as np
import streamlit as st

from nedelko_core import SVM, Fisher, Logistic, Scenario
from nedelko_core.figures import charts, layers
from nedelko_core.figures.plot import Plot, View, axis
from nedelko_core.figures.scene import fit_marks
from nedelko_core.figures.theme import INK
from nedelko_core.lessons.outlier import DISTANCES, polar, risks_at, with_outlier
from nedelko_core.parameters import Number, steps
from nedelko_core.text import fixed
from pages.ui import legend, lesson, live, scene
from pages.ui.codecs import PLACE
from pages.ui.page import open_page
from pages.ui.workload import in_turns, linger

WEIGHT = Number("The outlier's weight", "The share of all points that fall on it.", steps(0, 0.5, 0.01), 0, 1)
METHODS = (Fisher(), Logistic(), SVM(0))

with open_page("Model 1, and a mass at one point whose label is a coin toss. Drag it.") as page:
    lesson.predict(page, "Which line ignores the outlier?", ["Only Bayes", "SVM too", "Logistic too"], 0)
    with st.sidebar:
        weight = page.control("weight", WEIGHT, 0.2)
    place, view = page.link.get("at", PLACE, (6.0, 0.0)), scene.view_of(page, View.around(6.5))
    model, (distance, bearing) = with_outlier(place, weight), polar(place)
    distances = np.union1d(DISTANCES, [distance])
    scenario = Scenario(model, METHODS, math.inf)
    fits, bayes = [scene.fit(scenario, method) for method in METHODS], model.bayes_risk()

    picture = scene.picture(scenario, view)
    picture.marks += [mark for fit in fits for mark in fit_marks(fit, view, None, band=fit is fits[-1])[0]]

    def against_distance(risks: list) -> Plot:
        curves = [layers.curve([0, 12], [bayes] * 2, INK, dash="dot", width=2)]
        curves += [
            layers.curve(distances, y, method.colour) for method, y in zip(METHODS, np.transpose(risks), strict=False)
        ]
        spots = [mark for fit in fits for mark in charts.spot(distance, fit.risk[0], fit.method.colour)]
        x_axis = axis("The outlier's distance, in this direction", (0, max(12, distance) + 0.3))
        return charts.chart(x_axis, axis("Risk", (0.2, 0.52)), curves, spots)

    cards = [scene.bayes_card(model), *(scene.cards(fit, model, view, ["over Bayes"])[0] for fit in fits)]
    keys = [*legend.DENSITIES, legend.band(SVM), legend.handle("the outlier: drag it")]
    handle = live.Handle("at", place, "The outlier")
    send = live.show(page, [picture, against_distance([])], cards, handles=[handle], legend=keys)

    def add_curves() -> None:
        linger(0.15)
        send({}, [picture, against_distance(list(in_turns(risks_at(d, bearing, weight, METHODS) for d in distances)))])

    page.later(add_curves)
    lesson.explain(
        page,
        f"""
        Every rule errs on half of the outlier's mass, so it cannot move the Bayes line. But each method's loss grows
        without limit on the half that it gets wrong, and the line pays for relief by moving toward the point. Here
        that costs from {fixed(min(fit.risk[0] for fit in fits) - bayes)} to
        {fixed(max(fit.risk[0] for fit in fits) - bayes)} in risk, with endless data and a Bayes rule that is a
        straight line. Inside SVM's band the two halves' hinge losses sum to a constant, so a heavy outlier pulls the
        band's edge exactly onto itself: here SVM's f at the point is {fixed(fits[-1].rules[0].decision(place), 3)}.
        """,
        r"\tfrac12(1-f)_+ + \tfrac12(1+f)_+=\max\left(1,\ \tfrac{1+\lvert f\rvert}{2}\right)",
    )
    lesson.lead_on(page, scenario)
