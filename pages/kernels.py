"""Lesson 7: one kernel trick for all three methods (§3.4)."""

from dataclasses import replace

import streamlit as st

from nedelko_core import SVM, Kernel, Scenario
from nedelko_core.figures import layers
from nedelko_core.figures.scene import home_view
from nedelko_core.lessons.kernels import kernel_fits
from nedelko_core.methods.base import KAPPA
from nedelko_core.text import fixed
from pages.ui import legend, lesson, live, scene, settings
from pages.ui.page import open_page

PENALTY = replace(
    KAPPA, label="Penalty", help="κ for SVM and logistic regression, and Fisher's ridge.", stops=KAPPA.stops[1:]
)
N = 80

with open_page("No straight line will do here. The same trick bends all three methods.") as page:
    lesson.predict(page, "What is the least polynomial degree that solves XOR?", ["1", "2", "3"], 1)
    with st.sidebar:
        model = settings.choose_model(page, "xor", ["xor", "inside", "unequal"])
        kernel = page.parameters(Kernel(SVM(), gamma=0.2), ["kind"])
        kernel = page.parameters(kernel, ["degree"], show=kernel.kind == "poly")
        kernel = page.parameters(kernel, ["gamma"], show=kernel.kind == "rbf")
        penalty = page.control("penalty", PENALTY, 0.01)
        seed = page.seed()

    fits, view = kernel_fits(model, kernel, penalty, N, seed), scene.view_of(page, home_view(model))
    scenario, grid = Scenario(model, fits.methods, N, seed), view.grid(104, 80)
    picture, cards = scene.picture(scenario, view), [scene.bayes_card(model)]
    for i, (method, f) in enumerate(zip(fits.methods, fits.rules.decision(grid.reshape(-1, 2)), strict=True)):
        picture.marks.append(
            layers.level_curves(grid, f.reshape(grid.shape[:2]), [0], method.colour, name=method.label)
        )
        facts = [
            ("training error", fixed(fits.training_errors[i], 3)),
            ("risk without the kernel", fixed(fits.linear_risks[i], 3)),
        ]
        cards.append(
            live.Card(method.label, method.colour, fixed(fits.risks[i], 3), "risk", facts, method.notice(fits.rules[i]))
        )
    live.show(page, [picture], cards, legend=legend.POINTS_ON_DENSITIES, size="short")
    lesson.explain(
        page,
        f"""
        Each method's best w is a weighted sum of the sample's points, so it meets them only through dot products. Put
        a kernel in their place, and the line is drawn in another space, where it can be a curve in ours. Nothing in
        that is special to SVM. Here the kernel takes the best of the three from a risk of
        {fixed(fits.linear_risks.min(), 3)} to {fixed(fits.risks.min(), 3)}, beside the Bayes risk of
        {fixed(model.bayes_risk(), 3)}. A large γ or degree with a small penalty drives the training error to 0, and
        the true risk back up. These risks are good to about 0.001.
        """,
        r"f(x)=\sum_i\alpha_i K(x_i,x)+w_0,\qquad "
        r"K=(\gamma\,x\cdot x'+1)^d\quad\text{or}\quad e^{-\gamma\lVert x-x'\rVert^2}",
    )
    lesson.lead_on(page, scenario)
