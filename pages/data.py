"""The three methods on the visitor's own data."""

import streamlit as st

from nedelko_core import SVM
from nedelko_core.data import Dataset
from nedelko_core.data.fitting import weights_csv
from nedelko_core.methods import METHODS
from nedelko_core.parameters import Choice
from nedelko_core.text import markdown_text
from pages.ui import scene, settings
from pages.ui.codecs import Switch
from pages.ui.data_plot import Analysis, DataPlot
from pages.ui.data_source import choose_dataset, choose_table
from pages.ui.page import Page, open_page

STANDARDISE = Switch("Standardise", "κ depends on scale. With this on, it sees every feature at unit deviation.")
FOCUS = Choice(
    "Band and errors of", "Whose margins to draw.", {key: METHODS[key].label for key in settings.PAPER_METHODS}
)


def analyse(page: Page, data: Dataset) -> None:
    with st.sidebar:
        analysis = Analysis.of(data, page.control("standardise", STANDARDISE, False))
        with page.section("Methods"):
            focus = page.control("focus", FOCUS, "svm")
            methods = settings.method_settings(page, settings.PAPER_METHODS)
    slider = scene.kappa_slider(page, 0.2, len(data.y))
    methods["svm"] = SVM(slider.value)
    st.text(" ".join([f"{len(data.y):,} rows and {len(data.features)} features are fitted.", *data.notices]))
    DataPlot(page, analysis, methods, methods[focus], slider).show()
    if page.bare or page.concealed:
        return
    rules = {method.label: analysis.fit(method).rules[0] for method in methods.values()}
    weights = st.expander("The weights, in the file's own units", key="weights", on_change="rerun")
    if weights.open:
        columns = {name: [*rule.w, rule.w0] for name, rule in rules.items()}
        weights.table({"Feature": [*map(markdown_text, data.features), "w₀"], **columns}, hide_index=True)
        weights.download_button(
            "The weights as CSV", weights_csv(data.features, rules), "weights.csv", on_click="ignore"
        )


with open_page("No true risk exists here, so cross-validation estimates it.") as page:
    dataset, problem = None, st.container()
    try:
        if table := choose_table(page):
            with st.sidebar:
                dataset = choose_dataset(page, table)
    except ValueError as error:
        problem.error(f"These data cannot be used: {markdown_text(str(error))}")
    if dataset:
        analyse(page, dataset)
