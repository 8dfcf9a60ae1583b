"""The Explorer: any model, any method, and a sample that can be edited."""

import math
from dataclasses import replace

import streamlit as st

from nedelko_core import SVM, Scenario
from nedelko_core.edits import MAX_EDITS, edits_from_text, edits_to_text
from nedelko_core.figures.scene import home_view
from nedelko_core.formats.snippet import snippet
from nedelko_core.methods import METHODS
from nedelko_core.parameters import Choice
from nedelko_core.scenario import SIZE
from pages.ui import scene, settings
from pages.ui.codecs import PLACE, Custom, Switch
from pages.ui.explorer_plot import ExplorerPlot
from pages.ui.live import Handle
from pages.ui.page import open_page

EDITS = Custom(edits_from_text, edits_to_text, f"up to {MAX_EDITS} whole edits")
CONTOURS = Switch("Contours", "Draw lines of equal density for each class.")
OTHERS = Switch("Lines from 50 other samples", "See how much each method's line depends on the luck of the draw.")
YOUR_LINE = Switch("Your line", "Drag a line by its two handles, and compare its risk with the methods'.")

with open_page(
    "Three lines, fitted to one sample. Risk is the true chance of error. Drag κ to turn the red one."
) as page:
    with st.sidebar:
        named = settings.choose_model(page, "2")
        n = page.control("n", SIZE, 30)
        seed = page.seed(show=n < math.inf)
        model = page.parameters(named, ["noise_weight"])
        model = page.parameters(model, ["noise_sd"], show=model.noise_weight > 0)
        shape = settings.shape_keys(named)
        model = page.parameters(model, shape[:1])
        with page.section("More of the model") if shape else st.container():
            model = page.parameters(model, shape[1:])
        with page.section("Methods"):
            keys = page.control("methods", settings.METHOD_MENU, settings.PAPER_METHODS)
            methods = settings.method_settings(page, keys)
        with page.section("Show"):
            options = {key: cls.label for key, cls in METHODS.items() if key in keys or key == "svm"}
            bands = Choice("Band and errors of", "Whose band to draw.", options | {"all": "All bands", "none": "None"})
            focus = page.control("focus", bands, "svm")
            contours = page.control("contours", CONTOURS, False)
            others = page.control("others", OTHERS, False, show=n < math.inf)
        yours = page.control("yours", YOUR_LINE, False)
        home = home_view(named)
        start, end = page.link.get("from", PLACE, (0, -home.top / 2)), page.link.get("to", PLACE, (0, home.top / 2))
        if yours:
            swapped = {"from": PLACE.write(end), "to": PLACE.write(start)}
            st.button(
                "Swap its sides", help="The arrow points to class +1.", on_click=lambda: page.link.update(**swapped)
            )
        penalties = [settings.prefix(key) + name for key, cls in METHODS.items() for name in cls().parameters()]
        settings.reset_button(page, "Reset to the paper's values", [*settings.MODEL_KEYS, *penalties, "n", "view"])

    scenario = Scenario(model, (), n, seed, page.link.get("edits", EDITS, ()))
    try:
        sample = scene.familiar(scenario).sample
    except ValueError as error:
        page.link.notices.append(f"The sample is shown without its edits: {error}.")
        scenario = replace(scenario, edits=())
        sample = scene.familiar(scenario).sample
    slider = scene.kappa_slider(page, 0.2, len(sample.y) if sample else n)  # edits change the count, and so C
    if "svm" in methods:
        methods["svm"] = SVM(slider.value)
    for key, method in list(methods.items()):
        if sample and len(sample.y) > method.max_points:
            page.link.notices.append(f"{method.label} is left out: it takes up to {method.max_points:,} points.")
            del methods[key]
    scenario = replace(scenario, methods=tuple(methods.values()))

    handles = Handle("from", start, "Your line's first handle"), Handle("to", end, "Your line's second handle")
    ExplorerPlot(
        page,
        scenario,
        scene.view_of(page, home),
        slider,
        focus=[method for key, method in methods.items() if focus in (key, "all")],
        contours=contours,
        others=others,
        handles=handles if yours else (),
    ).show()

    if not page.bare:
        export = page.actions.popover("Export", icon=":material/download:", key="export", on_change="rerun")
        if export.open:
            export.caption("For the picture, use the SVG and PNG buttons under the plot.")
            if sample:
                export.download_button("The sample as CSV", sample.csv(), "sample.csv", "text/csv", on_click="ignore")
            export.code(snippet(scenario), wrap_lines=True)
