"""The Explorer: any model, any method, and a sample that can be edited."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from nedelko_core.distributions.accuracy import decimals
from nedelko_core.distributions.base import find_bayes_risks
from nedelko_core.distributions.paper import paper_model
from nedelko_core.figures.plot import Trace, View
from nedelko_core.figures.scene import MARKED, boundary, fit_marks, your_line_marks
from nedelko_core.figures.theme import INK
from nedelko_core.fits import Fit
from nedelko_core.formats.snippet import snippet
from nedelko_core.formats.spreadsheet import CSV_MEDIA_TYPE, csv_bytes
from nedelko_core.methods import Method
from nedelko_core.pacing import checkpoint
from nedelko_core.rules import LinearRule
from nedelko_core.scenario import Scenario, fit_all, fit_possible
from nedelko_core.studies.estimate import Estimate
from nedelko_core.text import fixed
from nedelko_core.words import Numeral, _

from ...ui import cards, legend, scene_plot
from ...ui.blocks import Block, Download, Notice, PageLink, Script
from ...ui.deadline import with_deadline
from ...ui.page import Page
from ...ui.screen import Card, Handle, Key, Screen
from . import other_samples
from .state import ExplorerState

QUANTITIES: dict[str, tuple[cards.Quantity, ...]] = {
    "main": (cards.TRAINING_ERROR, cards.ANGLE),
    "all": (cards.EXCESS, cards.TRAINING_ERROR, cards.ANGLE, cards.WIDTH, cards.LOG_LOSS, cards.WEIGHTS),
    "classes": (cards.MISSES, cards.FALSE_ALARMS, cards.AUC),
}
NEWCOMER = PageLink("start", _("New here? Start with the course"), given=True)

_NO_FITS = Scenario(paper_model(1), methods=())


class _Look(NamedTuple):
    """How one fit is shown."""

    view: View
    focus: str
    numbers: str
    cost: float


def _drawn(key: str, fit: Fit, look: _Look, mean: Estimate | None) -> tuple[list[Trace], Card]:
    marks = fit_marks(fit, look.view, band=look.focus in (key, "all"), marked=look.focus == key)
    return marks, _card(look, key, fit, mean)


def render(states: Sequence[ExplorerState]) -> list[Screen]:
    fits = fit_possible([state.scenario for state in states])
    find_bayes_risks(state.scenario.model.test for state in states)
    earlier_fits = fit_all([_before_last_edit(state.scenario) for state in states])
    draw = cache(_drawn)  # a slider such as κ's leaves most fits as they are
    return [_screen(*row, draw=draw) for row in zip(states, fits, earlier_fits, strict=True)]


def refine(state: ExplorerState) -> Iterator[Screen]:
    """The same screen, with more and more of what other samples give."""
    scenario = state.scenario
    model, n = scenario.model, int(scenario.n)
    fits, earlier = fit_all([scenario, _before_last_edit(scenario)])
    means: dict[str, Estimate | None] = {}
    others: list[Trace] = []
    for key, method in zip(state.keys, scenario.methods, strict=True):
        for rules in other_samples.other_rules(model, method, n, scenario.seed) if state.others else ():
            others.append(boundary(rules, state.view, method.colour, width=1, opacity=0.3))
            yield _screen(state, fits, earlier, means, others)
        for means[key] in other_samples.mean_risk(model, method, n) if state.numbers == "all" else ():
            yield _screen(state, fits, earlier, means, others)
    yield replace(_screen(state, fits, earlier, means, others), unfinished=False)


def _too_slow(state: ExplorerState) -> Screen:
    scenario = state.scenario
    if scenario.sample:
        advice = _("These settings take too long for a live picture. Lower N, or use fewer methods or parts.")
    else:
        advice = _("These settings take too long for a live picture. Lower N from ∞, or use fewer methods or parts.")
    return Screen(
        plots=[scene_plot.picture(scenario.model, state.view, scenario.sample, bayes=False)],
        notices=[Notice(advice, "warning")],
        exports=_exports(scenario),
    )


def _before_last_edit(scenario: Scenario) -> Scenario:
    """Its lines are drawn faintly. With no edit to take back there are none, so it has no methods."""
    if scenario.edits and scenario.sample:
        earlier = replace(scenario, edits=scenario.edits[:-1])
        try:
            if earlier.sample and all(len(earlier.sample.y) <= method.max_points for method in earlier.methods):
                return earlier
        except ValueError:  # it had no points
            pass
    return _NO_FITS


def _screen(
    state: ExplorerState,
    fits: Sequence[Fit | None],
    earlier: Sequence[Fit],
    means: Mapping[str, Estimate | None] | None = None,
    others: Sequence[Trace] = (),
    draw: Callable[..., tuple[list[Trace], Card]] = _drawn,
) -> Screen:
    checkpoint()
    scenario, view = state.scenario, state.view
    look = _Look(view, state.focus, state.numbers, state.cost)
    marks = [*others, *(boundary(fit.rules, view, fit.method.colour, opacity=0.28) for fit in earlier)]
    shown = [_bayes_card(state)]
    handles = []
    if state.your_line:
        start, end = state.your_line
        marks += your_line_marks(start, end, view)
        shown.append(_your_card(scenario, look, LinearRule.through(start, end)))
        handles = [
            Handle("from", start, _("Your line's first handle")),
            Handle("to", end, _("Your line's second handle")),
        ]
    for key, method, fit in zip(state.keys, scenario.methods, fits, strict=True):
        if not fit:
            shown.append(cards.unfitted_card(key, method, scenario.objection(method)))
            continue
        own_marks, card = draw(key, fit, look, (means or {}).get(key))
        marks += own_marks
        shown.append(card)
    fitted = [fit for fit in fits if fit]
    reasons = [*state.left_out, cards.NO_FITS] if fits and not fitted else state.left_out
    return Screen(
        plots=[scene_plot.picture(scenario.model, view, scenario.sample, marks, fitted, state.contours)],
        cards=shown,
        legend=_legend(state, dict(zip(state.keys, fits, strict=True)).get(state.focus), bool(earlier)),
        handles=handles,
        notices=[Notice(reason, "warning") for reason in reasons],
        aside=[NEWCOMER],
        exports=_exports(scenario),
        unfinished=scenario.n < math.inf and (state.others or state.numbers == "all"),
    )


def _bayes_card(state: ExplorerState) -> Card:
    card = cards.bayes_card(state.scenario.model)
    if state.cost == 1:
        return card
    test = state.scenario.model.test
    return replace(
        card, figures=[cards.LEAST_COST.within(test.bayes_cost(state.cost), test.bayes_accuracy(state.cost))]
    )


def _card(look: _Look, key: str, fit: Fit, mean: Estimate | None) -> Card:
    more = []
    if look.cost != 1:
        more.append(cards.cost_figure(fit, look.cost))
    if look.numbers == "all" and fit.sample and fit.model and key != "yours":
        digits = 4 if mean and mean.stderr < 1e-3 else 3
        digits = min(digits, decimals(fit.model.test.accuracy(fit.rules)))
        more.append(
            cards.MEAN_RISK(Numeral(f"{fixed(mean.mean, digits)} ± {fixed(mean.stderr, digits)}") if mean else "…")
        )
    quantities = QUANTITIES[look.numbers]
    if look.focus in (key, "all"):
        quantities += (cards.WIDTH,)
    return cards.fit_card(key, fit, list(dict.fromkeys(quantities)), look.view, more)


class _ByHand(Method):
    label = _("Your line")
    colour = INK


def _your_card(scenario: Scenario, look: _Look, rule: LinearRule) -> Card:
    fit = Fit.of(_ByHand(), rule.reshape(1), scenario.sample, scenario.model)
    return replace(_card(look, "yours", fit, None), note="")


def _legend(state: ExplorerState, focus: Fit | None, has_earlier: bool) -> list[Key]:
    sample = state.scenario.sample
    keys = list(legend.POINTS_ON_DENSITIES if sample else legend.DENSITIES)
    if state.scenario.model.has_other_test:
        keys.append(cards.TEST_KEY)
    if focus and focus.has_band:
        keys.append(legend.band(focus.method))
    if focus and sample:
        if focus.method.has_support_vectors:
            keys.append(legend.support(focus.method))
        keys.append(legend.errors(focus.method))
        if len(sample.y) > MARKED:
            keys.append(Key("", "", _("(marked among the first {count:,} points)", count=MARKED)))
    if state.scenario.edits:
        keys.append(legend.EDITED)
    if has_earlier:
        keys.append(legend.EARLIER)
    if state.your_line:
        keys.append(legend.handle(_("drag your line; its arrow points to class +1")))
    return keys + scene_plot.outside(sample, state.view)


def _exports(scenario: Scenario) -> list[Block]:
    code = Script(_("This scene in Python"), lambda: snippet(scenario))
    if not (sample := scenario.sample):
        return [code]

    def table() -> bytes:
        rows = ([*x, y] for x, y in zip(sample.X.tolist(), sample.y.tolist(), strict=True))
        return csv_bytes([["x1", "x2", "y"], *rows])

    return [Download("sample", _("The sample as CSV"), "sample.csv", CSV_MEDIA_TYPE, table, given=True), code]


PAGE = Page(
    _("Each method draws a line, and its risk is its true chance of error. Drag κ to turn the red line."),
    ExplorerState.read,
    with_deadline(render, _too_slow),
    refine,
)
