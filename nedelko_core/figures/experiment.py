"""A study's results: paired differences, the spread of risk, and sweeps."""

from collections.abc import Mapping
from html import escape

import numpy as np

from ..arrays import Array
from ..methods import Method
from ..studies import Results, Study
from ..studies.sweep import Sweep
from . import layers
from .charts import chart, kappa_axis, span, upright
from .plot import Plot, axis
from .theme import INK

# Methods keep their colour, so several of one kind differ by symbol and dash.
SYMBOLS = ("circle", "square", "diamond", "triangle-up", "triangle-down", "x", "cross", "star")
DASHES = ("solid", "dash", "dashdot", "longdash", "longdashdot", "dot")


def _variants(methods: Mapping[str, Method]) -> dict[str, int]:
    kinds = [type(method) for method in methods.values()]
    return {name: kinds[:index].count(kinds[index]) for index, name in enumerate(methods)}


def differences(study: Study, results: Results) -> Plot:
    """Each method's mean risk less the first's, on the same samples, with 95% intervals."""
    (first, *others), variants, traces = study.methods, _variants(study.methods), []
    places = np.arange(len(study.models))
    for index, name in enumerate(others):
        gaps = [results.difference(model, name, first) for model in study.models]
        colour, x = study.methods[name].colour, places + 0.6 * ((index + 0.5) / len(others) - 0.5)
        bars = {"array": np.array([gap.margin for gap in gaps]), "color": colour, "width": 3}
        marker = layers.dots(x, np.array([gap.mean for gap in gaps]), colour, SYMBOLS[variants[name] % len(SYMBOLS)])
        traces.append(marker | {"name": escape(name), "showlegend": True, "error_y": bars, "hovertemplate": "%{y:.4f}"})
    ends = [-0.5, len(places) - 0.5]
    traces.insert(0, layers.curve(ends, [0, 0], study.methods[first].colour, first, hoverinfo="skip"))
    labels = [escape(name.split(". ")[0]) for name in study.models]  # the paper's models go by their numbers
    x_axis = axis("Model", ends, tickvals=places.tolist(), ticktext=labels, showgrid=False, automargin=True)
    return chart(x_axis, axis(f"Mean risk less {first}'s"), traces)


def spread(study: Study, results: Results, model: str) -> Plot:
    """For each method, a histogram of the risk over samples, with its median and its middle 90%."""
    risks = {name: results.replicates_of(model, name) for name in study.methods}
    bayes, traces = study.models[model].bayes_risk(), []
    ends = span([bayes], *(np.quantile(values, [0, 0.995]) for values in risks.values()))
    edges = np.linspace(bayes - 1e-6, ends[1], 81)
    shares = {name: np.histogram(values, edges)[0] / len(values) for name, values in risks.items()}
    tallest = max(share.max() for share in shares.values())
    for row, (name, values) in enumerate(risks.items()):
        colour, heights = study.methods[name].colour, -row + 0.85 * np.repeat(shares[name], 2) / tallest
        traces.append(
            layers.ribbon(np.repeat(edges, 2)[1:-1], np.full_like(heights, -row), heights, colour) | {"opacity": 0.55}
        )
        low, median, high = np.quantile(values, [0.05, 0.5, 0.95]).tolist()
        tip: dict = {"name": escape(name), "hovertemplate": f"median {median:.4f}<br>90% from {low:.4f} to {high:.4f}"}
        traces += [
            layers.curve([low, high], [-row] * 2, colour, hoverinfo="skip"),
            layers.dots([median], [-row], colour, **tip),
        ]
    rows = (0.7 - len(risks), 1)
    traces.append(upright(bayes, rows, INK, "dot") | {"name": "Bayes", "showlegend": True})
    names: dict = {"tickvals": [-row for row in range(len(risks))], "ticktext": [escape(name) for name in risks]}
    return chart(axis("Risk of the rule from one sample", ends), axis("", rows, automargin=True, **names), traces)


def sweep_curves(sweep: Sweep, results: Results, title: str, limits: Mapping[str, Array]) -> list[Plot]:
    """Mean risks with 95% bands and, thinly, `limits` by curve; then each curve's difference from the first."""
    x, variants, first = np.array(sweep.values, dtype=float), _variants(sweep.curves), next(iter(sweep.curves))
    x_axis = axis(title, span(x) if sweep.against != "n" else (0.9 * x[0], 1.1 * x[-1]), log=sweep.against == "n")
    if sweep.against == "n":
        x_axis["tickvals"] = [4, 10, 30, 100, 300, 1000]
    plots = []
    for less, y_title in (None, "Mean risk"), (first, f"Mean risk less {first}'s"):
        traces = []
        for name, method in sweep.curves.items():
            means, margins = sweep.mean_risks(results, name, less)
            dash = DASHES[variants[name] % len(DASHES)]
            traces.append(layers.ribbon(x, means - margins, means + margins, method.colour))
            traces.append(layers.curve(x, means, method.colour, name, dash, hovertemplate="%{x}: %{y:.4f}"))
            if not less and name in limits:
                limit = layers.curve(x, limits[name], method.colour, f"{name}, N = ∞", dash, 1, showlegend=False)
                traces.append(limit | {"hovertemplate": "%{y:.4f}"})
        if not less and "Bayes" in limits:
            traces.append(layers.curve(x, limits["Bayes"], INK, "Bayes", "dot", 2, hovertemplate="%{y:.4f}"))
        plots.append(chart(kappa_axis(sweep.values) if sweep.against == "kappa" else x_axis, axis(y_title), traces))
    return plots
