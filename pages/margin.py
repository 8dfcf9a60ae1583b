"""Lesson 4: SVM's band narrows as the classes part (Prop. 2)."""

import math

import numpy as np
import streamlit as st

from nedelko_core import SVM, Scenario, TwoNormals
from nedelko_core.figures import charts, layers
from nedelko_core.figures.plot import axis
from nedelko_core.figures.theme import CLASS_COLOURS, GREY
from nedelko_core.lessons.margin import bell, margin
from nedelko_core.methods.svm import SVM_KAPPA
from nedelko_core.parameters import Number, steps
from nedelko_core.text import fixed, short
from pages.ui import legend, lesson, live
from pages.ui.page import open_page

SEPARATION = Number("Separation m", "The classes lie at ±m, in standard deviations.", steps(0.1, 4, 0.05), low=0)
HEIGHTS, AROUND = (0, 0.45), np.linspace(-4.5, 4.5, 121)

with open_page("Two normal classes on a line, and SVM's band between them. Drag m.") as page:
    lesson.predict(page, "As the classes move apart at κ = 0, the band…", ["widens", "stays", "narrows"], 2)
    with st.sidebar:
        kappa = page.control("kappa", SVM_KAPPA, 0.0)
    slider = live.Slider.of(page, "m", SEPARATION, 1.0)
    m = np.array(slider.stops)
    found, unpenalised = margin(m, kappa), margin(m)
    s = found.half_width

    curves = [layers.curve(m, unpenalised.half_width, GREY, "κ = 0")] * bool(kappa)
    curves.append(layers.curve(m, s, SVM.colour, f"κ = {short(kappa)}"))
    plots = [
        charts.chart(axis("x, in standard deviations", (-7, 7)), axis("Density", HEIGHTS, showgrid=False)),
        charts.chart(axis("Separation m", (0, 4.1)), axis("The band's half-width s", charts.span(s, [0, 2])), curves),
    ]
    frames = {}
    for i in range(len(m)):
        marks = layers.given(layers.curve(AROUND + y * m[i], bell(AROUND), CLASS_COLOURS[y]) for y in (1, -1))
        marks += [charts.upright(edge, HEIGHTS, SVM.colour, "dash") for edge in (-s[i], s[i])]
        marks.append(charts.upright(0, HEIGHTS, SVM.colour, width=3))
        cards = [
            live.Card("SVM", SVM.colour, fixed(s[i]), "half-width s", [("risk", fixed(found.risk[i]))]),
            live.Card("Criterion", "", fixed(found.criterion[i]), "", [("chance of M ≤ 1", fixed(found.support[i]))]),
        ]
        frames[i] = live.Frame([marks, charts.spot(m[i], s[i], SVM.colour)], cards)
    keys = [*legend.classes("━━"), legend.band(SVM)]
    live.show(page, plots, frames[slider.index].cards, slider=slider, frames=frames, legend=keys)

    near, far = margin([1, 3]).half_width
    lesson.explain(
        page,
        f"""
        One expects more room between the classes to give a wider band. But normal classes always overlap, and at
        κ = 0 nothing rewards width. The band settles where the support vectors on the wrong side of the line balance
        those on the right side. Far-apart classes meet only in their steep tails, where that takes a narrow band: s
        falls from {fixed(near, 3)} at m = 1 to {fixed(far, 3)} at m = 3. The widest margin is the penalty's doing,
        not the loss's. Raise κ, and the curve turns up.
        """,
        r"m=\frac{\varphi(s-m)}{\Phi(s-m)},\qquad \text{criterion}=\Phi(s-m)\qquad(\kappa=0)",
    )
    lesson.lead_on(page, Scenario(TwoNormals((slider.value, 0), (1, 1)), (SVM(kappa),), math.inf))
