"""Lesson 10: three to five classes, and the nearest prototype as a linear classifier."""

import numpy as np
import streamlit as st

from nedelko_core.figures.plot import View
from nedelko_core.figures.regions import regions
from nedelko_core.figures.theme import INK, MANY_CLASSES
from nedelko_core.lessons.many_classes import KAPPA, Circle, error_rate, fitted_scores, nearest_prototype
from nedelko_core.methods import METHODS
from nedelko_core.parameters import Choice
from nedelko_core.scenario import excess_risk
from nedelko_core.text import fixed
from pages.ui import legend, lesson, live, scene
from pages.ui.codecs import PLACE
from pages.ui.page import open_page

NAMES = {"prototype": "Your prototypes", "fisher": "Fisher", "logistic": "Logistic", "svm": "SVM"}
RULE = Choice("Regions of", "Whose regions and margins to draw.", NAMES)
PER_CLASS = 20

with open_page("Each class has a linear score, and the largest wins. Drag the prototypes.") as page:
    lesson.predict(page, "Are the class means the best places for the prototypes?", ["Yes", "No"], 1)
    with st.sidebar:
        shown = page.control("rule", RULE, "prototype")
        model = page.parameters(Circle())
        seed = page.seed()

    places = [
        page.link.get(f"prototype_{k + 1}", PLACE, tuple(mean.round(3).tolist())) for k, mean in enumerate(model.means)
    ]
    rules = {"prototype": nearest_prototype(np.array(places)), **fitted_scores(model, PER_CLASS, seed)}
    (X, labels), bayes = model.sample(PER_CLASS, seed), model.risk(model.bayes_rule())
    risks = {key: model.risk(scores) for key, scores in rules.items()}

    cards = [live.Card("Bayes", INK, fixed(bayes), "least risk", dash="dotted")]
    for key, scores in rules.items():
        facts = [
            ("over Bayes", fixed(excess_risk(risks[key], bayes))),
            ("training error", fixed(error_rate(scores, X, labels), 3)),
        ]
        cards.append(live.Card(NAMES[key], METHODS[key].colour, fixed(risks[key]), "risk", facts))
    picture = regions(
        rules[shown], model.bayes_rule(), X, labels, scene.view_of(page, View.around(5.5)), METHODS[shown].colour
    )
    handles = [
        live.Handle(f"prototype_{k + 1}", at, f"Prototype of class {k + 1}", MANY_CLASSES[k][0])
        for k, at in enumerate(places)
    ]
    keys = [
        legend.Key(symbol, MANY_CLASSES[k][0], f"class {k + 1}", given=True)
        for k, symbol in enumerate("●▲■◆▼"[: model.classes])
    ]
    keys += [legend.Key("✕", INK, "error"), *[legend.handle("a prototype: drag it")] * (shown == "prototype")]
    live.show(page, [picture], cards, handles=handles * (shown == "prototype"), legend=keys, size="short")
    lesson.explain(
        page,
        f"""
        Two scores tie along a straight line, so every region is a convex polygon. A point's margin is its own class's
        score less the best other one, and is negative exactly on errors: hover a point to see it. Picking the nearest
        prototype is such a rule, since ‖x‖² is the same for all classes. It knows nothing of the classes' tilt, so at
        the true means its risk is {fixed(model.risk(nearest_prototype(model.means)))}, beside the Bayes risk of
        {fixed(bayes)}; yours is {fixed(risks["prototype"])}. Fisher pools one covariance, logistic regression fits
        all the scores at once, and SVM fits each class against the rest; the last two have κ = {KAPPA:g}.
        """,
        r"a(x)=\arg\max_k f_k(x),\qquad M=f_y(x)-\max_{k\ne y}f_k(x),\qquad "
        r"f_k(x)=p_k\cdot x-\tfrac12\lVert p_k\rVert^2",
    )
    lesson.lead_on(page)
