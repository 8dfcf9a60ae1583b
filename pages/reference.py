"""Reference models: the gallery, and the search that finds them."""

from dataclasses import replace

import streamlit as st

from nedelko_core import SVM, Distribution, Fisher, Logistic, Scenario, search, write_distribution
from nedelko_core.distributions.gallery import GALLERY
from nedelko_core.figures import layers
from nedelko_core.figures.plot import Plot, View, plane
from nedelko_core.figures.scene import backdrop, home_view, part_bubbles
from nedelko_core.figures.theme import GREY
from nedelko_core.methods import METHODS, Method
from nedelko_core.parameters import Choice, decades
from nedelko_core.studies.runner import SAMPLE_SIZE
from nedelko_core.studies.search import GENERATIONS, Progress, default_rivals
from nedelko_core.text import fixed
from pages.ui import legend, live, means, scene
from pages.ui.codecs import Several, Switch
from pages.ui.page import Page, open_page
from pages.ui.workload import Urgency, turn

QUICK = {key: cls.label for key, cls in METHODS.items() if cls().effort(30) == 1}
VIEWS = Choice("Show", "", {"gallery": "Gallery", "search": "Search"})
METHOD = Choice("Method", "The method whose lead is sought.", QUICK)
TRAIL = Switch("Find where it trails", "Seek its weakness instead.")
SIZE, LENGTH = replace(SAMPLE_SIZE, stops=decades(10, 100)), replace(GENERATIONS, stops=(2, 5, 10, 20))
REPEATS, CONFIRM, LINES = 200, 20_000, 8
LEGEND = [
    legend.Key("⬤", GREY, "a cluster: as large as its weight, with its share of class +1", given=True),
    legend.Key("╱", "", f"each method's lines from {LINES} samples"),
]


def picture(model: Distribution, methods: list[Method], n: int) -> Plot:
    view = View.around(1.1 * home_view(model).top)
    plot = backdrop(model, view, zoomable=False)
    if all(part.shape.bounded for part in model.parts):
        plot = Plot(plane(view, zoomable=False), layers.given([part_bubbles(model)]))
    for method in methods:
        rules = means.other_rules(model, method, n, 0)[:LINES]
        plot.marks.append(layers.lines(rules, view, method.colour, width=1, opacity=0.7))
    return plot


def gallery(page: Page) -> None:
    st.markdown(
        "A method's *lead* is its better rival's mean risk less its own, at N = 30 with no penalties. "
        "Each of these has a linear Bayes rule, so every method could have been right."
    )
    methods = [Fisher(), Logistic(), SVM(0)]
    cards = [
        live.Card(entry.label, METHODS[key].colour, f"{entry.lead:.4f} ± {entry.margin:.4f}", "lead", note=entry.why)
        for key, entry in GALLERY.items()
    ]
    plots = [picture(entry.model, methods, 30).titled(entry.label) for entry in GALLERY.values()]
    live.show(page, plots, cards, legend=LEGEND, arrangement="row", size="short")
    if not page.bare:
        for column, entry in zip(st.columns(len(GALLERY)), GALLERY.values(), strict=True):
            with column:
                st.code(entry.command, language=None, wrap_lines=True)
                scene.explorer_link(page, Scenario(entry.model, tuple(methods)))


def hunt(page: Page) -> None:
    with st.sidebar:
        key = page.control("method", METHOD, "fisher", resets=["rivals"], long=True)
        others = Several(
            "Rivals", "It must beat the best of these.", {k: name for k, name in QUICK.items() if k != key}
        )
        rivals = page.control("rivals", others, tuple(default_rivals(key)))
        n, trail = page.control("n", SIZE, 30), page.control("trail", TRAIL, False)
        generations, seed = page.control("generations", LENGTH, 5), page.seed()
    command = (
        f"nedelko search {key} --rivals {' '.join(rivals)} --n {n}{' --trail' * trail} --generations {generations}"
    )
    command += f" --repeats {REPEATS} --confirm {CONFIRM} --seed {seed}"
    methods = [METHODS[name]() for name in (key, *rivals)]
    st.markdown(
        "The search tries mixtures whose Bayes rule is linear, all on the same random draws. "
        "A longer one needs the command:"
    )
    st.code(command, language="bash")
    started, stage = st.button("Search", type="primary"), st.container()

    def run() -> None:
        if started:
            bar = stage.progress(0.0)
            with turn(Urgency.LONG) as pause:

                def report(now: Progress) -> None:
                    bar.progress(now.share, f"The best lead so far, on the search's own samples: {fixed(now.lead)}")
                    pause()

                settings = {
                    "trail": trail,
                    "generations": generations,
                    "repeats": REPEATS,
                    "confirm": CONFIRM,
                    "seed": seed,
                }
                found = search(methods[0], dict(zip(rivals, methods[1:], strict=True)), n, progress=report, **settings)
            bar.empty()
            st.session_state["finding"] = command, found
        done, found = st.session_state.get("finding", (None, None))
        if done != command:
            return
        facts = [
            ("95% interval", f"± {fixed(found.lead.margin)}"),
            ("the search's own, biased figure", fixed(found.search_lead)),
        ]
        card = live.Card(
            QUICK[key], methods[0].colour, fixed(found.lead.mean), "lead", facts, f"From {CONFIRM:,} fresh samples."
        )
        with stage:
            live.show(
                page,
                [picture(found.model, methods, n)],
                [card, scene.bayes_card(found.model)],
                legend=LEGEND,
                name="found",
                size="short",
            )
            scene.explorer_link(page, Scenario(found.model, tuple(methods), n))
            st.download_button(
                "Save as a file", write_distribution(found.model), "distribution.toml", on_click="ignore"
            )

    page.later(run)


with open_page("The paper's open problem: for each method, a distribution on which it wins by most.") as page:
    with page.actions:
        view = page.control("show", VIEWS, "gallery", labelled=False)
    (gallery if view == "gallery" else hunt)(page)
