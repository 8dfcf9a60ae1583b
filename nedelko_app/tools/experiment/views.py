"""Each view of the experiment's results: its plots and tables, and the captions that explain them."""

import math
from dataclasses import replace

import numpy as np

from nedelko_core.figures.theme import GREY, INK
from nedelko_core.studies import Results, Winners, reports
from nedelko_core.studies.paper_table import ERRATUM, disputed
from nedelko_core.studies.plots.estimates import estimates_against_truth
from nedelko_core.studies.plots.means import differences
from nedelko_core.studies.plots.spread import spread
from nedelko_core.studies.plots.sweeps import sweep_curves
from nedelko_core.studies.plots.winners import winners_plot
from nedelko_core.studies.verdict import looks, verdict_on
from nedelko_core.text import fixed, short
from nedelko_core.words import Numeral, _, composed

from ...ui.blocks import Block, Cell, Notice, Table, Text
from ...ui.screen import Key, Screen
from . import words
from .cells import cell_changes
from .models import TWIN, Named, as_named
from .state import ExperimentState

View = tuple[Screen, list[str]]

MAP_KEYS = [
    Key("", "", _("a number is the winner's lead over the best rival, in thousandths")),
    Key("circle-open", GREY, _("no winner can be named; the hollow symbol is that of the method that is ahead")),
]
ESTIMATE_KEYS = [
    Key("circle", GREY, _("one sample")),
    Key("diamond", INK, _("the mean of all the samples")),
    Key("dash", GREY, _("where the estimate is right")),
]


def table(state: ExperimentState, results: Results) -> View:
    header, *rows = reports.table(results, state.labels)
    cells = [[row_title(model), *map(_cell, row[1:])] for model, row in zip(state.models, rows, strict=True)]
    above: list[Block] = [Table([entry.value for entry in header], cells, compact=True)]
    if _map_names_no_winner(state, results):
        above.append(Notice(reports.STRICTER_MAP))
    captions = [words.TABLE if state.n < math.inf else words.TABLE_AT_INFINITY]
    if any(entry.printed for row in rows for entry in row):
        captions.append(words.PRINTED)
    plots = []
    if state.view == "spread" and state.n < math.inf:
        plots.append(spread(results, state.labels))
        captions.append(words.SPREAD)
    elif len(state.methods) > 1:
        plots.append(differences(results, state.labels))
        captions.append(words.DIFFERENCES)
        if state.n < math.inf:
            captions.append(words.WHISKERS)
    if state.map_repeats:
        captions.append(words.BACK_TO_MAP)
    below = [Text(ERRATUM, "caption")] if disputed(results.study) else []
    return Screen(plots, above=above, below=below), captions


def sweep(state: ExperimentState, results: Results, limits: Results | None) -> View:
    sampled = results.n != (math.inf,)
    plots = sweep_curves(state.sweep, results, limits, state.axes[0].label, state.labels)
    captions = [words.BANDS] if sampled else []
    if sampled and len(plots) > 1:
        captions.append(words.SECOND_PLOT)
    if limits and sampled:
        captions.append(words.LIMITS)
    if limits and state.scoring.has_bayes:
        captions.append(words.GAP_TO_BAYES)
    if state.sweep.against == "n" and len(state.methods) > 1 and not results.has_infinite_mean:
        captions.append(_where_methods_differ(state, results))
    return Screen(plots), captions


def map_of_winners(state: ExperimentState, winners: Winners) -> View:
    plot = winners_plot(winners, state.labels, [each.label for each in state.axes])
    captions = [words.MAP]
    if state.models[0].key != TWIN:  # a copy of a twin in every cell's link would fill megabytes
        plot.regions = [
            replace(region, page="experiment", link=cell_changes(state, place, cell.repeats))
            for region, (place, cell) in zip(plot.regions, winners.cells.items(), strict=True)
        ]
        captions.append(words.OPEN_A_CELL)
    if any(cell.contest.n < math.inf for cell in winners.cells.values()):
        captions += [words.MAP_ERROR_RATE, reports.STRICTER_MAP]
    return Screen([plot], legend=MAP_KEYS), captions


def estimates(state: ExperimentState, results: Results) -> View:
    (model,), (method,) = results.models, results.methods
    header, *rows = reports.estimates_table(results, state.labels)
    names = reports.ESTIMATE_NAMES.values()
    cells = [[Cell(name), *map(_cell, row[1:])] for name, row in zip(names, rows, strict=True)]
    figures = Table([state.labels[method], *(entry.value for entry in header[1:])], cells, compact=True)
    _mean, bias, error_spread, correlation = results.agreement(model, method)
    finding = _(
        "Here cross-validation is off by {bias} on average. From sample to sample its error has the spread {spread}, "
        "where the truth itself has {truth}, and its correlation with the truth is {correlation}.",
        bias=fixed(bias.mean, 3),
        spread=fixed(error_spread, 3),
        truth=fixed(results.replicates_of(model, method).std(dtype=float), 3),
        correlation=fixed(correlation, 2),
    )
    plots = estimates_against_truth(results, method, state.labels)
    return Screen(plots, legend=ESTIMATE_KEYS, above=[figures]), [words.ESTIMATES, finding]


def row_title(model: Named) -> Cell:
    """A model's name, and any settings that make it other than that name says."""
    usual = as_named(model.key, model.thing).parameters()
    details = [
        composed("{name}: {value}", name=kind.label, value=short(value))
        for key, (kind, value) in model.thing.parameters().items()
        if (kind, value) != usual.get(key) and (key != "noise_sd" or model.thing.noise_weight)
    ]
    return Cell(model.label, details)


def _cell(entry: reports.Entry) -> Cell:
    details: list[str] = [Numeral(f"± {entry.stderr}")] if entry.stderr else []
    if entry.printed:
        details.append(Numeral(f"(≠ {entry.printed})" if entry.disagrees else f"({entry.printed})"))
    if entry.wins:
        return Cell(entry.value, details, "strong")
    return Cell(entry.value, details, "alert" if entry.disagrees else "plain")


def _map_names_no_winner(state: ExperimentState, results: Results) -> bool:
    """Whether this is a cell of a map, whose table names a winner on samples from which the map does not."""
    model = results.models[0]
    if not state.map_repeats or state.n == math.inf or results.progress < 1 or results.winner(model) is None:
        return False
    if state.repeats not in looks(state.map_repeats):
        return False
    losses = state.scoring.sign * np.array([results.replicates_of(model, method) for method in results.methods])
    return not verdict_on(losses, state.map_repeats, results.accuracies(model)).wins


def _where_methods_differ(state: ExperimentState, results: Results) -> str:
    means = [state.sweep.means(results, curve)[0] for curve in state.sweep.curves]
    gaps = np.ptp(means, axis=0)
    return _(
        "The paper found that its methods differ most near N = 30. In this run the gap between the best and the worst "
        "is widest at N = {n}, where it is {gap}.",
        n=short(state.sweep.values[gaps.argmax()]),
        gap=fixed(gaps.max()),
    )
