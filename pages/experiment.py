"""The paper's experiment, and sweeps over its settings."""

from fractions import Fraction
from typing import Any

import streamlit as st

from nedelko_core import SVM, Results, Study, write_study
from nedelko_core.distributions.base import NOISE_SD, NOISE_WEIGHT
from nedelko_core.figures import experiment as figures
from nedelko_core.figures.plot import Plot
from nedelko_core.parameters import Choice
from nedelko_core.studies import reports
from nedelko_core.studies.paper_table import ERRATUM
from nedelko_core.studies.runner import REPEATS, SAMPLE_SIZE
from nedelko_core.studies.sweep import Sweep
from pages.ui import jobs, live, settings
from pages.ui.codecs import Several
from pages.ui.page import open_page
from pages.ui.tables import results_table
from pages.ui.workload import in_turns

KAPPAS = Several(
    "SVM's κ",
    "Each is a column of its own. The paper's κ = 0 was run at 0.0001.",
    {kappa: kappa for kappa in ["0", "0.0001", "0.001", "0.01", "0.05", "0.1", "0.2", "1/3", "0.5", "1", "3", "10"]},
)
NOISY = Choice(
    "Noise goes into", "Which of the models the noise weight applies to.", {"noisy": "Models 2, 4, 5", "all": "All"}
)
VIEWS = Choice("Show", "", {"table": "Table", "spread": "Spread", "sweep": "Sweep"})
CAPTIONS = {
    "table": "Mean risk ± standard error. **Bold** leads every rival at 95%. *Italics* are the paper's printed values, "
    "with ≠ where they are over three standard errors away. The plot has paired differences, with 95% intervals.",
    "spread": "One sample can be lucky or not. The dot is the median risk, and the bar holds 90% of the samples.",
    "sweep": "Bands are 95% intervals. Thin lines are the same methods at N = ∞: the gap down to one is sampling "
    "error, and from there to Bayes is the loss's own bias. The paper says that the methods differ most near N = 30.",
}

with open_page("One sample proves nothing. A method's quality is its mean risk over many.") as page:
    with page.actions:
        view = page.control("show", VIEWS, "table", labelled=False)
    with st.sidebar:
        options = settings.model_options(page)
        names = {key: label for key, (label, _) in options.items()}
        if view == "table":
            short_names = {key: key if key.isdigit() else label for key, label in names.items()}
            keys = page.control(
                "models", Several("Models", "The rows of the table.", short_names), tuple("1234567"), long=True
            )
        else:
            keys = (page.control("model", Choice("Model", "The distribution to sample.", names), "2"),)
        against = ""
        if view == "sweep":
            axes = {key: kind.label for key, (kind, _) in options[keys[0]][1].parameters().items()}
            axes = {"n": SAMPLE_SIZE.label, "kappa": "SVM's κ"} | axes
            against = page.control("against", Choice("Against", "What changes along the axis.", axes), "n")
        n = page.control("n", SAMPLE_SIZE, 30, show=against != "n")
        noise = page.control("noise_weight", NOISE_WEIGHT, 0.1, show=against != "noise_weight")
        everywhere = page.control("noise_in", NOISY, "noisy", show=against != "noise_weight") == "all"
        spread = page.control("noise_sd", NOISE_SD, 5.0, show=against != "noise_sd")
        repeats = page.control("repeats", REPEATS, 5000)
        with page.section("Methods"):
            chosen = page.control("methods", settings.METHOD_MENU, settings.PAPER_METHODS)
            kappas = page.control(
                "kappas", KAPPAS, ("0.0001", "0.2", "1/3"), show="svm" in chosen and against != "kappa"
            )
            methods = {
                method.label: method for key, method in settings.method_settings(page, chosen).items() if key != "svm"
            }
            methods |= {f"SVM κ={kappa}": SVM(float(Fraction(kappa))) for kappa in kappas if "svm" in chosen}
        seed = page.seed()

    models = {names[key]: options[key][1].replace(noise_sd=spread) for key in keys}
    models = {name: m.replace(noise_weight=noise) if everywhere or m.noise_weight else m for name, m in models.items()}
    first = next(iter(models))
    study: Study | None = None
    try:
        sweep = Sweep(models[first], methods, against, n, repeats, seed) if against else None
        study = sweep.study if sweep else Study(models, methods, n, repeats, seed)
    except ValueError as error:
        page.link.notices.append(f"This cannot be run. {error}.")

    if study and (load := jobs.share_of_budget(study)) > 1:
        st.warning(
            f"This is {load:,.1f} times what the page takes on for one visitor of a shared server. "
            "Lower the repeats or N, or run it on your own machine:"
        )
        st.download_button("The study file", write_study(study), "study.toml", on_click="ignore")
        st.code("nedelko study study.toml --jobs -1 --csv summary.csv", language="bash")
    elif study and page.concealed:
        st.info("Which method will have the least mean risk? Press Reveal to run the experiment.")
    elif study:
        progress, table = st.empty(), st.empty()
        st.caption(CAPTIONS[view] + f" {ERRATUM}" * (view == "table" and "SVM κ=0.2" in methods))
        stage, footer = st.container(), st.container()

        def plots(study: Study, results: Results, limits: dict) -> list[Plot]:
            if sweep:
                return figures.sweep_curves(sweep, results, axes[against], limits)
            return [figures.differences(study, results) if view == "table" else figures.spread(study, results, first)]

        def run(study: Study = study) -> None:
            send, limits = None, dict[str, Any]()
            for results in jobs.watch(study):
                progress.progress(results.progress, f"{results.done.min():,} of {repeats:,} samples")
                if view == "table":
                    table.html(results_table(reports.table(study, results)))
                if sweep and not limits and (send or results.progress == 1):
                    limits = dict(in_turns((name, sweep.limits(name)) for name in sweep.curves)) | {
                        "Bayes": sweep.bayes_risks()
                    }
                if send:
                    send({}, plots(study, results, limits))
                else:
                    with stage:
                        send = live.show(page, plots(study, results, limits), size="short" if view == "table" else "")
            footer.caption(reports.odd_fits(results))
            with footer.container(horizontal=True):
                for label, content, name in [
                    ("Summary as CSV", lambda: "".join(reports.summary_csv(results)), "summary.csv"),
                    ("Summary as LaTeX", lambda: reports.latex(study, results), "summary.tex"),
                    ("Replicates as CSV", lambda: "".join(reports.replicates_csv(results)), "replicates.csv"),
                    ("The study file", lambda: write_study(study), "study.toml"),
                ]:
                    st.download_button(label, content, name, on_click="ignore", icon=":material/download:")

        page.later(run)
