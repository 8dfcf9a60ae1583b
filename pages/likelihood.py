"""Lesson 6: the densities that losses imply (Figs. 3 and 4, Prop. 5, Hypothesis 1)."""

import numpy as np
import streamlit as st

from nedelko_core import SVM, Fisher, LossModel, Scenario, paper_model
from nedelko_core.edits import Sample
from nedelko_core.figures import charts, layers
from nedelko_core.figures.plot import Plot, View, axis, plane
from nedelko_core.figures.scene import backdrop, sample_marks
from nedelko_core.figures.theme import BLUE, GREEN, GREY, INK
from nedelko_core.lessons import likelihood
from nedelko_core.losses import LOSSES
from nedelko_core.parameters import Choice, Number, steps
from nedelko_core.text import fixed, weight
from pages.ui import legend, lesson, live, scene
from pages.ui.page import Page, open_page

PARTS = Choice("Part", "", {"densities": "Densities", "svm": "SVM", "fisher": "Fisher"})
LOSS = Choice(
    "Loss",
    "The loss whose density is drawn. The paper's is the hinge.",
    {key: loss.label for key, loss in LOSSES.items()},
)
TRUE_LENGTH = Number(
    "True ‖w‖", "The length of w in the density that is sampled.", (0.1, 0.2, 0.3, 0.5, 0.75, 1, 1.5, 2, 2.5, 3), 0
)
SHEAR = Number("Slide along the line", "Moves each point parallel to Fisher's line.", steps(-2, 2, 0.1))
N = 200


def densities(page: Page) -> None:
    lesson.predict(page, "For which loss is the red curve flat at 1?", ["Hinge", "Logistic", "Squared"], 1)
    with st.sidebar:
        loss = LOSSES[page.control("loss", LOSS, "hinge")]
        model = page.parameters(LossModel(loss=loss), ["slope"])
        st.caption("Fig. 3a:")
        ellipse = page.parameters(paper_model(3), ["slope"], prefix="ellipse_")
    plots = [
        backdrop(shown, View(-3, 3, -3, 3), zoomable=False).titled(title)
        for shown, title in [(ellipse, "Fig. 3a: a logistic posterior"), (model, "Fig. 3b: the loss's own density")]
    ]
    t = np.linspace(-4, 4, 800)
    curves = [
        layers.curve(t, likelihood.posterior(loss, t), BLUE, "g = P(+1 | x)"),
        layers.curve(t, likelihood.total(loss, t), SVM.colour, "exp(−L(t)) + exp(−L(−t))"),
    ]
    plots.append(charts.chart(axis("t = w·x", (-4, 4)), axis("", (0, 1.7)), curves).titled("Fig. 4"))
    low, high = likelihood.total_range(loss)
    is_likelihood = fixed(low) == fixed(high) == fixed(1)
    cards = [
        live.Card("Fig. 3a: model 3", "", fixed(ellipse.bayes_risk()), "Bayes risk"),
        live.Card(
            f"Fig. 3b: {loss.label.lower()} loss",
            "",
            fixed(model.bayes_risk()),
            "Bayes risk",
            [("1/(2A)", fixed(model.tilt.normaliser))],
        ),
        live.Card(
            "Fig. 4",
            "",
            "Yes" if is_likelihood else "No",
            "a likelihood?",
            [("the red curve", f"{fixed(low, 3)} to {fixed(high, 3)}")],
        ),
    ]
    live.show(page, plots, cards, legend=legend.DENSITIES, arrangement="row")
    lesson.explain(
        page,
        f"""
        Any loss L defines a family of densities, and on that family minimising L is nearly maximum likelihood. The
        catch is the constant A, which depends on w. It drops out only if exp(−L(M)) is itself the probability of the
        label, which means that the two labels' values sum to 1 everywhere (Prop. 5). For the {loss.label.lower()}
        loss that sum runs from {fixed(low, 3)} to {fixed(high, 3)}. In Fig. 3a, logistic regression is exact maximum
        likelihood however x is spread. In Fig. 3b, the loss shapes the spread of x as well.
        """,
        r"p(x,y)=A(w)\,e^{-L(y\,w\cdot x)}\,\varphi_0(x),\qquad e^{-L(t)}+e^{-L(-t)}\overset{?}{=}1",
    )
    lesson.lead_on(page, Scenario(model) if loss == LOSSES["hinge"] else None)


def svm(page: Page) -> None:
    lesson.predict(page, "SVM at κ = 1 is near maximum likelihood when ‖w‖ is…", ["small", "large", "anything"], 0)
    with st.sidebar:
        seed = page.seed()
    slider, view = live.Slider.of(page, "length", TRUE_LENGTH, 1), View.around(3.5)
    fits, lengths = likelihood.likelihood_beside_svm(slider.stops, N, seed), np.array(slider.stops)
    rivals = [("Maximum likelihood", INK, fits.likelihood), ("SVM, κ = 1", SVM.colour, fits.svm)]
    curves = [layers.curve(lengths, lengths, GREY, "truth", "dot", 2)]
    curves += [layers.curve(lengths, rules.norm, colour, name) for name, colour, rules in rivals]
    chart = charts.chart(
        axis("True ‖w‖", (0, 3.1)), axis("Fitted ‖w‖", charts.span([0, 3], fits.likelihood.norm)), curves
    )
    frames = {}
    for i, sample in enumerate(fits.samples):
        marks, spots, cards = layers.given(sample_marks(sample)), [], []
        for name, colour, rules in rivals:
            marks.append(layers.lines(rules[i], view, colour))
            marks.append(layers.joined(layers.segments(rules[[i, i]], [-1, 1], view), colour, dash="dash", width=1.3))
            spots += charts.spot(lengths[i], rules.norm[i], colour)
            cards.append(
                live.Card(name, colour, fixed(rules.norm[i], 3), "‖w‖", [("angle of w", fixed(rules.angle[i], 1, "°"))])
            )
        frames[i] = live.Frame([marks, spots], cards)
    plots = [Plot(plane(view, zoomable=False)), chart]
    live.show(page, plots, frames[slider.index].cards, slider=slider, frames=frames, legend=legend.POINTS)
    lesson.explain(
        page,
        f"""
        On model 7's family, minus the log-likelihood is the mean hinge loss plus ln(1/2A). For a short w that last
        term is ‖w‖²/2 and a constant, so maximum likelihood is SVM with κ = 1. For a long w it levels off, while
        SVM's penalty keeps growing. On these {N} points, with a true ‖w‖ of {slider.value:g}, maximum likelihood
        finds {fixed(fits.likelihood.norm[slider.index], 3)} and SVM {fixed(fits.svm.norm[slider.index], 3)}. Both
        lines are held through the origin, as the family's is.
        """,
        r"\frac{1}{2A}=e^{\lVert w\rVert^2/2-1}\,\Phi\!\left(\frac1{\lVert w\rVert}-\lVert w\rVert\right)"
        r"+\Phi\!\left(-\frac1{\lVert w\rVert}\right)",
    )
    lesson.lead_on(page, Scenario(LossModel(slider.value), (SVM(1),), N, seed))


def fisher(page: Page) -> None:
    lesson.predict(page, "Can the fitted normals be read back from Fisher's line?", ["Yes", "No"], 1)
    with st.sidebar:
        seed = page.seed(default=1)
    slider, view = live.Slider.of(page, "shear", SHEAR, -1.5), View.around(5.5)
    scenario = Scenario(paper_model(1), (Fisher(),), 60, seed)
    original = scene.sample_of(scenario)

    def drawn(sample: Sample, name: str) -> tuple[list, live.Card]:
        rule, normals = Fisher().fit(sample.X, sample.y), likelihood.fitted_normals(sample)
        marks = [
            layers.outline(normal.outline(48, 1.5), colour)
            for normal, colour in zip(normals, (BLUE, GREEN), strict=True)
        ]
        facts = [
            ("mean of class +1", "({}, {})".format(*(fixed(x, 2) for x in normals[0].centre))),
            ("standard deviations", "{} and {}".format(*(fixed(sd, 2) for sd in normals[0].axes))),
        ]
        card = live.Card(name, Fisher.colour, "({}, {}), {}".format(*map(weight, [*rule.w, rule.w0])), "w, w₀", facts)
        return [*layers.given(sample_marks(sample)), *marks, layers.lines(rule, view, Fisher.colour, width=3)], card

    (marks, card), line = drawn(original, "First sample"), Fisher().fit(original.X, original.y)
    slid = (drawn(likelihood.slid_along(original, line, shear), "Second sample") for shear in slider.stops)
    frames = {i: live.Frame([[], moved], [other]) for i, (moved, other) in enumerate(slid)}
    plots = [Plot(plane(view, zoomable=False), marks=marks), Plot(plane(view, zoomable=False))]
    plots = [plot.titled(title) for plot, title in zip(plots, ("First sample", "Second sample"), strict=True)]
    keys = [*legend.POINTS, legend.Key("◯", GREY, "the fitted normals")]
    live.show(page, plots, [card, *frames[slider.index].cards], slider=slider, frames=frames, legend=keys)
    lesson.explain(
        page,
        """
        Fisher's line is a function of the normals that maximum likelihood fits, so it *corresponds* to maximum
        likelihood. But the line does not give the normals back: these two samples have different means and
        covariances, and the very same w and w₀. So it is not *equivalent* to it. The paper conjectures that no
        non-degenerate family of densities makes it so (Hypothesis 1).
        """,
        r"x'=Ax,\quad A^\top w=w\quad\Longrightarrow\quad (ASA^\top)^{-1}A(\mu_+-\mu_-)=w",
    )
    lesson.lead_on(page, scenario)


with open_page("Is minimising a loss the same as maximising a likelihood?") as page:
    with page.actions:
        part = page.control("part", PARTS, "densities", resets=["guess"], labelled=False)
    {"densities": densities, "svm": svm, "fisher": fisher}[part](page)
