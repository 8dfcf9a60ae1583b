"""Lesson 1: the losses against the margin, with the sample's points on them (Fig. 1)."""

import numpy as np
import streamlit as st

from nedelko_core import Scenario, paper_model
from nedelko_core.figures import charts, layers
from nedelko_core.figures.plot import axis
from nedelko_core.figures.scene import fit_marks, home_view, point_hover, sample_marks
from nedelko_core.lessons.losses import FAINT, MINIMISERS, loss_curve, pull
from nedelko_core.losses import LOSSES
from nedelko_core.parameters import Choice
from nedelko_core.text import fixed
from pages.ui import legend, lesson, live, scene
from pages.ui.codecs import Switch
from pages.ui.page import open_page

LOSS = Choice(
    "Loss to fit", "The line is the one that minimises it.", {key: loss.label for key, loss in LOSSES.items()}
)
BOUND = Switch("Logistic loss in bits", "Divided by ln 2, it too lies above the 0-1 loss, as in the article.")

with open_page("Each method is a loss of the margin M = y·f(x). Point at a dot to find it in both plots.") as page:
    lesson.predict(page, "Which loss still pulls on a point far on its own side?", ["Hinge", "Squared", "0-1"], 1)
    with st.sidebar:
        key = page.control("loss", LOSS, "hinge")
        in_bits = page.control("bits", BOUND, False)
        seed = page.seed(default=1)

    method = MINIMISERS[key]
    scenario = Scenario(paper_model(1), (method,), 30, seed)
    sample, fit = scene.sample_of(scenario), scene.fit(scenario, method)
    view = scene.view_of(page, home_view(scenario.model))
    margins = fit.rules[0].margins(sample.X, sample.y)
    pulls, losses = pull(key, margins), loss_curve(key, margins, in_bits)
    on_curve = sample._replace(X=np.column_stack([margins, losses]))

    plane = scene.picture(scenario, view, [fit])
    plane.marks += fit_marks(fit, view, None, band=True)[0]
    ends = charts.span(margins, [-2.5, 3])
    grid = np.linspace(*ends, 801)
    curves = [
        layers.curve(
            grid, loss_curve(k, grid, in_bits), MINIMISERS[k].colour, loss.label, width=3.5 if k == key else 1.3
        )
        for k, loss in LOSSES.items()
    ]
    chart = charts.chart(
        axis("Margin M", ends), axis("Loss", charts.span(losses, [0, 3.5])), curves, sample_marks(on_curve)
    )
    chart.hover = point_hover(on_curve, {"margin": margins, "loss": losses, "pull": pulls})
    for plot, points in (plane, sample.X), (chart, on_curve.X):
        plot.marks += layers.halos(points, pulls, method.colour)

    listened = np.count_nonzero(pulls)
    cards = [
        scene.bayes_card(scenario.model),
        *scene.cards(fit, scenario.model, view, ["training error"]),
        live.Card("Mean loss", "", fixed(losses.mean()), "", [("points that pull", f"{listened} of {len(pulls)}")]),
    ]
    live.show(
        page,
        [plane, chart],
        cards,
        legend=[*legend.POINTS_ON_DENSITIES, legend.Key("◯", method.colour, "larger where the point pulls harder")],
    )
    lesson.explain(
        page,
        f"""
        A point's margin is negative exactly when it is misclassified, so the 0-1 loss counts errors. It has no slope
        to follow, so each method minimises a smoother stand-in. A point pulls on the line as hard as that loss is
        steep at its margin: here {listened} of {len(pulls)} points pull with over {FAINT:.0%} of the strongest force.
        The hinge ignores everything past M = 1. The logistic loss never quite lets go. The squared loss punishes a
        point even for being too right, and the sigmoid gives up on one that is far wrong. The hinge and the logistic
        loss are the paper's Fig. 1.
        """,
        r"[M<0]\;\le\;(1-M)_+,\quad \log_2(1+e^{-M}),\quad (1-M)^2,\quad 2/(1+e^{M})",
    )
    lesson.lead_on(page, scenario)
