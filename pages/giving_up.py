"""Lesson 3: SVM's criterion is at most 1, and what follows (Prop. 1)."""

import numpy as np
import streamlit as st

from nedelko_core import SVM, Scenario
from nedelko_core.figures import charts, layers
from nedelko_core.figures.plot import axis
from nedelko_core.figures.scene import fit_marks, home_view
from nedelko_core.figures.theme import GREY, INK
from nedelko_core.lessons.giving_up import KAPPAS, REPEATS, surrender
from nedelko_core.text import fixed, short
from pages.ui import legend, lesson, live, scene, settings
from pages.ui.page import open_page

N = 30

with open_page("When the classes overlap, calling everything one class can be SVM's best answer.") as page:
    lesson.predict(page, "With a larger κ, w is exactly 0…", ["more often", "just as often", "less often"], 1)
    with st.sidebar:
        named = settings.choose_model(page, "3", ["1", "3"])
        model = page.parameters(named, [settings.shape_keys(named)[0], "balance"])
        seed = page.seed(default=2)

    slider, view = scene.kappa_slider(page, 0.2, N, KAPPAS), scene.view_of(page, home_view(named))
    scenario = Scenario(model, (SVM(slider.value),), N, seed)
    sample, path = scene.sample_of(scenario), scene.fit(scenario, SVM(), slider.stops)
    often = surrender(model, N, slider.stops)
    x, kappa_axis = charts.on_kappa_axis(slider.stops), charts.kappa_axis(slider.stops)
    criterion = SVM().criterion(path.rules, sample.X, sample.y, penalty=np.array(slider.stops))

    criteria = [
        layers.curve(x, np.ones(len(x)), INK, "bound", "dot", 1.5),
        layers.curve(x, criterion, SVM.colour, "this sample"),
        layers.curve(x, often.mean_criterion, GREY, "mean of all"),
    ]
    shares = [layers.curve(x, often.one_sided, GREY, "one class for all"), layers.curve(x, often.zero_w, INK, "w = 0")]
    criterion_span = charts.span([1], criterion, often.mean_criterion)
    share_span = charts.span([0, 0.1], often.one_sided)
    plots = [
        scene.picture(scenario, view),
        charts.chart(kappa_axis, axis("Criterion", criterion_span), criteria, small=True),
        charts.chart(kappa_axis, axis("Samples", share_span, tickformat=".0%"), shares, small=True),
    ]
    frames, own_cards = {}, scene.cards(path, model, view, ["training error"])
    for i, marks in enumerate(fit_marks(path, view, None, band=True)):
        own = own_cards[i]._replace(facts=[*own_cards[i].facts, ("criterion", fixed(criterion[i]))])
        facts = [
            ("w is exactly 0", f"{often.zero_w[i]:.1%}"),
            ("a line that misses the data", f"{often.missing[i]:.1%}"),
        ]
        many = live.Card(f"{REPEATS} samples", GREY, f"{often.one_sided[i]:.1%}", "one class for all", facts)
        frames[i] = live.Frame(
            [marks, [charts.upright(x[i], criterion_span)], [charts.upright(x[i], share_span)]], [own, many]
        )
    keys = [*legend.POINTS_ON_DENSITIES, legend.BAYES, legend.band(SVM)]
    live.show(page, plots, frames[slider.index].cards, slider=slider, frames=frames, legend=keys)

    i = slider.index
    lesson.explain(
        page,
        f"""
        The constant rule w = 0, w₀ = ±1 pays no penalty, and a hinge loss of 2 on each point of the smaller class. So
        SVM's optimum is never above 1: the largest in {REPEATS} samples of {N} points is
        {fixed(often.largest_criterion[i])}. If no tilt lowers the hinge loss, w is exactly 0 whatever κ is, as on
        {often.zero_w[i]:.1%} of these samples. What κ adds is different. It shortens w until the line leaves the
        data, and the larger class gets every point: at κ = {short(slider.value)}, on {often.missing[i]:.1%} more. In
        all, {often.useless[i]:.1%} of the rules have a true risk no better than a constant rule's. These shares have
        a standard error of up to {often.stderr:.1%}.
        """,
        r"\min_{w,\,w_0}\;\frac{\kappa}{2}\lVert w\rVert^2+\frac1N\sum_i(1-M_i)_+"
        r"\;\le\;\frac{2\min(N_+,N_-)}{N}\;\le\;1",
    )
    lesson.lead_on(page, scenario)
