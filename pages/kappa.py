"""Lesson 2: SVM on two normals, along κ (Fig. 2 and Prop. 3)."""

import math

import numpy as np
import streamlit as st

from nedelko_core import SVM, Fisher, Logistic, NearestPrototype, Scenario, TwoNormals
from nedelko_core.figures import charts, layers
from nedelko_core.figures.plot import Plot, View, axis, plane
from nedelko_core.figures.scene import bayes_boundary, fit_marks
from nedelko_core.figures.theme import BLUE, GREEN, INK
from nedelko_core.lessons.turning import equal_density_ellipses, equivalent_ridge
from nedelko_core.methods.svm import SVM_KAPPA
from nedelko_core.text import fixed, short
from pages.ui import legend, lesson, live, scene
from pages.ui.codecs import Switch
from pages.ui.page import open_page

RIDGE = Switch("Ridge Fisher", "Fisher's line at the λ that matches this κ.")
LIMIT = Switch("The limit κ → ∞", "The perpendicular bisector of the class means.")
FACTS = ["angle of w", "band width"]
STOPS = tuple(stop for stop in SVM_KAPPA.stops if stop >= 0.01 or stop in (0, 1e-4, 3e-4, 1e-3, 3e-3))

with open_page("The paper's Fig. 2: SVM on the distribution itself, where no sample is to blame.") as page:
    lesson.predict(page, "As κ grows, the band widens. And the line?", ["It stays", "It shifts", "It turns"], 2)
    with st.sidebar:
        with_ridge, with_limit = page.control("ridge", RIDGE, False), page.control("limit", LIMIT, False)
        st.caption("Break the textbook case:")
        model = page.parameters(TwoNormals(), ["balance", "stretch"])

    slider, view = scene.kappa_slider(page, 0.2, math.inf, STOPS), scene.view_of(page, View.around(3.5))
    scenario, textbook = Scenario(model, (Fisher(), Logistic(), SVM(slider.value)), math.inf), model == TwoNormals()
    path, kappas = scene.fit(scenario, SVM(), slider.stops), np.array(slider.stops)
    rows = list(zip(fit_marks(path, view, None, band=True), scene.cards(path, model, view, FACTS), strict=True))

    picture = Plot(plane(view))
    picture.marks += layers.given(map(layers.outline, equal_density_ellipses(model), (BLUE, GREEN)))
    picture.marks += fit_marks(path, view, None, band=True, colour=INK)[0]
    picture.marks += [] if textbook else [bayes_boundary(model, view)]
    bayes = scene.bayes_card(model)._replace(note="Its line is SVM's for κ = 0." * textbook)
    cards = [bayes, rows[0][1]._replace(name="SVM, κ = 0", colour=INK), rows[slider.index][1]]
    if with_limit:
        limit = scene.fit(scenario, NearestPrototype())
        picture.marks += fit_marks(limit, view, None, band=False)[0]
        cards += scene.cards(limit, model, view, ["angle of w"], name="Bisector")

    x = charts.on_kappa_axis(kappas)
    series = {"Angle, °": path.rules.angle, "Band": path.width, "Risk": path.risk}
    side = [
        charts.chart(
            charts.kappa_axis(slider.stops), axis(name, charts.span(y)), [layers.curve(x, y, SVM.colour)], small=True
        )
        for name, y in series.items()
    ]
    frames = {
        i: live.Frame([marks, *(charts.spot(x[i], y[i], SVM.colour) for y in series.values())], [card])
        for i, (marks, card) in enumerate(rows)
    }
    ridges = equivalent_ridge(model, path.rules, kappas)
    if with_ridge:
        twin = scene.fit(scenario, Fisher(), tuple(ridges))
        for i, card in enumerate(scene.cards(twin, model, view, ["angle of w"], name="Ridge Fisher")):
            line = layers.lines(twin.rules[i], view, Fisher.colour, dash="dash", width=3)
            card = card._replace(facts=[*card.facts, ("λ", f"{ridges[i]:.4g}")], dash="dashed")
            frames[i] = live.Frame([[*frames[i].marks[0], line], *frames[i].marks[1:]], [*frames[i].cards, card])
        cards.append(frames[slider.index].cards[-1])
    keys = [*legend.classes("◯◯"), legend.band(SVM), legend.Key("┅", INK, "its band for κ = 0")]
    live.show(page, [picture, *side], cards, slider=slider, frames=frames, legend=keys)

    fisher, logistic = (scene.fit(scenario, method).risk[0] for method in (Fisher(), Logistic()))
    lesson.explain(
        page,
        f"""
        Without a penalty, Fisher, logistic regression and SVM have the risks {fixed(fisher)}, {fixed(logistic)} and
        {fixed(path.risk[0])}, beside the Bayes risk of {fixed(model.bayes_risk())}. Prop. 3 promises that all four
        are equal for equally likely normals with one covariance{"" if textbook else ", which these are not"}. A
        penalty on ‖w‖² costs most where w is long, across the ellipses' thin side, so w turns toward the line between
        the means: at κ = {short(slider.value)} the risk is {fixed(path.risk[slider.index])}. In the textbook case a
        ridge λ on Fisher's covariance gives exactly the same line, and as κ → ∞ both become the bisector of the
        means.
        """,
        r"(\Sigma+\lambda I)\,w\propto\mu,\qquad \lambda=\frac{\kappa s}{\varphi(z)},\quad s^2=w^\top\Sigma w,"
        r"\quad z=\frac{1-w\cdot\mu}{s}",
    )
    lesson.lead_on(page, scenario)
