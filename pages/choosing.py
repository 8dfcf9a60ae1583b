"""Lesson 9: cross-validation and a bound, beside the true risk that they stand in for."""

from dataclasses import replace

import streamlit as st

from nedelko_core import SVM, Scenario, TunedSVM
from nedelko_core.figures import charts, layers
from nedelko_core.figures.plot import axis
from nedelko_core.figures.scene import fit_marks, home_view
from nedelko_core.figures.theme import GREY, INK
from nedelko_core.lessons.choosing import DELTA, FOLDS, criteria
from nedelko_core.parameters import decades
from nedelko_core.studies.runner import SAMPLE_SIZE
from nedelko_core.text import fixed, short
from pages.ui import legend, lesson, live, scene, settings
from pages.ui.page import open_page

SIZE = replace(SAMPLE_SIZE, stops=decades(10, 2000, (1, 2, 3, 5)))

with open_page("With real data the true risk is unknown. Which κ would you pick without it?") as page:
    lesson.predict(page, "At N = 30, the PAC-Bayes bound on the risk is near…", ["0.3", "0.5", "1 or more"], 2)
    with st.sidebar:
        model = settings.choose_model(page, "1", "1234567")
        n = page.control("n", SIZE, 30)
        seed = page.seed(default=3)

    slider = scene.kappa_slider(page, 0.2, n, decades(1e-3, 10, (1, 2, 3, 5)))
    view = scene.view_of(page, home_view(model))
    scenario = Scenario(model, (), n, seed)
    found, x = criteria(scenario, slider.stops), charts.on_kappa_axis(slider.stops)
    rivals = [
        ("Cross-validation", TunedSVM.colour, found.cross_validation),
        ("PAC-Bayes bound", GREY, found.bound),
        ("True risk", INK, found.fit.risk),
    ]
    curves = [
        [layers.curve(x, y, colour, name), layers.dots([x[pick]], [y[pick]], colour, "diamond", 12)]
        for (name, colour, y), pick in zip(rivals, found.picks, strict=True)
    ]
    spans = charts.span(found.cross_validation, found.fit.risk), charts.span(found.bound)
    kappa_axis = charts.kappa_axis(slider.stops)
    plots = [
        scene.picture(scenario, view),
        charts.chart(kappa_axis, axis("Error", spans[0]), curves[0] + curves[2], small=True),
        charts.chart(kappa_axis, axis("Bound", spans[1]), curves[1], small=True),
    ]
    frames = {}
    for i, marks in enumerate(fit_marks(found.fit, view, None, band=True)):
        cards = [
            live.Card(
                name,
                colour,
                fixed(y[i]),
                "at this κ",
                [("picks κ", short(slider.stops[pick])), ("risk there", fixed(found.fit.risk[pick]))],
            )
            for (name, colour, y), pick in zip(rivals, found.picks, strict=True)
        ]
        frames[i] = live.Frame([marks, *([charts.upright(x[i], span, SVM.colour)] for span in spans)], cards)
    keys = [*legend.POINTS, legend.BAYES, legend.Key("━", SVM.colour, "SVM"), legend.Key("◆", INK, "each one's pick")]
    live.show(page, plots, frames[slider.index].cards, slider=slider, frames=frames, legend=keys)

    by_folds, by_bound, best = (fixed(found.fit.risk[pick]) for pick in found.picks)
    lesson.explain(
        page,
        f"""
        Cross-validation refits on {FOLDS - 1} of {FOLDS} parts of the sample and counts errors on the other. It is
        nearly unbiased, but noisy: it moves in steps of 1/{n}. The PAC-Bayes bound needs no refit and holds with
        probability {1 - DELTA:g}, but it is loose. Here its best is
        {fixed(found.bound.min(), 2)}, and anything above 0.5 promises less than a coin toss.
        Their picks have the true risks {by_folds} and {by_bound}, where the best κ gives {best}. One sample proves
        little: to see what tuning is worth on average, switch on *Tuned SVM* in the experiment.
        """,
        r"\mathrm{kl}(\hat Q\,\Vert\,Q)\le\frac{\mu^2/2+\ln\frac{N+1}{\delta}}{N},\qquad "
        r"\hat Q=\frac1N\sum_i\Phi(-\mu\gamma_i),\qquad R\le 2Q",
    )
    lesson.lead_on(page, replace(scenario, methods=(SVM(slider.value), TunedSVM())))
