"""The learning curves as a screen: two plots, who wins at each N, and the ways to open the twin."""

from collections.abc import Iterable, Iterator, Mapping

from nedelko_core.distributions import Mixture
from nedelko_core.methods import Method
from nedelko_core.scenario import Scenario
from nedelko_core.studies.plots.learning import learning_curves
from nedelko_core.studies.results import Results
from nedelko_core.studies.twins import disagreements
from nedelko_core.text import fixed, short
from nedelko_core.words import _, joined

from ...ui import settings
from ...ui.blocks import Block, Cell, Field, Group, Notice, Progress, Table, Text
from ...ui.screen import Screen
from ..experiment.links import in_experiment
from .account import about_table, table_as_read
from .learning import FEWEST_ROWS, TABLE, TWIN, Curves, Learning
from .state import DataState

TITLES = {TABLE: _("The table"), TWIN: _("Its normal twin")}
OPENING_N = 50  # of the twin's links
REDRAW_STEP = 0.04  # of the work. A screen costs a fifth of a unit of it


def learning_screens(state: DataState, ever_surer: Iterable[Curves]) -> Iterator[Screen]:
    due = 0.0
    for curves in ever_surer:
        if curves.is_finished or curves.results.progress >= due:
            screen = learning_screen(state, curves)
            due = 0 if screen.blank else curves.results.progress + REDRAW_STEP
        yield screen


def learning_screen(state: DataState, curves: Curves | None) -> Screen:
    assert state.analysis
    learning = state.analysis.learning
    above, as_read = about_table(state), table_as_read(state)
    if not learning.is_possible:
        too_few = _("Learning curves need {count} different rows, with two of each class.", count=FEWEST_ROWS)
        return Screen(above=[*above, Notice(too_few, given=True)], below=as_read)
    if curves is None or not curves.results.complete_picture:
        waiting = Progress(curves.results.progress if curves else 0, _("Fitting…"))
        return Screen(above=[*above, waiting], below=as_read, unfinished=True, blank=True)

    results = curves.results
    methods = dict(zip(settings.PAPER_METHODS, state.methods, strict=True))
    labels = {key: method.label for key, method in methods.items()}
    below: list[Block] = [Progress(results.progress, _("Fitting…"))]
    if curves.is_finished:
        findings = joined([*disagreements(results, TABLE, TWIN, labels), *results.study.gaps_of(TWIN)])
        below = [Notice(findings), _winners(results, labels), *_twin_links(state, learning, methods)]
    return Screen(
        plots=learning_curves(results, labels, TITLES),
        above=above,
        below=[Text(_method_of_work(state, learning, results), "caption"), *below, *as_read],
        unfinished=not curves.is_finished,
    )


def _method_of_work(state: DataState, learning: Learning, results: Results) -> str:
    assert state.analysis
    sentences = [
        _(
            "Each point is the mean error of {repeats} fits to N standardised rows, on the other rows. The twin is one "
            "normal distribution for each class, with that class's share, mean and covariance, and its risks are "
            "exact. The bands are 95% intervals for this very table, and not for the population behind it.",
            repeats=results.repeats,
        )
    ]
    used, rows = len(learning.rows.y), len(state.analysis.data.y)
    if used < rows:
        sentences.append(_("Both use {used:,} of the {rows:,} rows.", used=used, rows=rows))
    return joined(sentences)


def _winners(results: Results, labels: Mapping[str, str]) -> Block:
    def cell(model: str, n: float) -> Cell:
        if not results.study.repeats_of(model, n):
            return Cell("")
        winner = results.winner(model, n)
        if winner is None:
            return Cell(_("too close to call"), look="faint")
        return Cell(labels[winner], [fixed(results.mean_risk(model, winner, n).mean, 3)])

    rows = [[Cell(title), *(cell(model, n) for n in results.n)] for model, title in TITLES.items()]
    return Table([_("Who wins at N ="), *map(short, results.n)], rows)


def _twin_links(state: DataState, learning: Learning, methods: Mapping[str, Method]) -> list[Block]:
    """A link would hold the twin, so a visitor's own gets none until they ask."""
    if not state.links_to_twin:
        why = _("A link to the twin holds each class's share, means and covariances, though no row and no name.")
        return [Group([Field("twin"), Text(why, "caption")])]
    links = [in_experiment(learning.twin, methods, OPENING_N)]
    if learning.data.dimensions == 2:
        links.append(settings.in_explorer(Scenario(Mixture(learning.twin.components), state.methods, OPENING_N)))
    return [Group([Text(_("The twin, with its features standardised:")), *links])]
