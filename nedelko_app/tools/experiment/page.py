"""The paper's experiment: mean risks as a table, their spread, sweeps, the map of winners, and their estimates."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from nedelko_core.figures.charts import chart
from nedelko_core.figures.plot import axis
from nedelko_core.studies import Results, Winners, reports
from nedelko_core.words import _, counted, joined, reason

from ...ui.blocks import Block, Cell, Code, Field, Group, Notice, PageLink, Progress, Table, Text, prose
from ...ui.page import Page, one_by_one
from ...ui.screen import Screen
from . import views, words
from .budget import affordable_repeats, share_of_budget
from .cells import with_whole_links
from .downloads import downloads, study_file
from .models import TWIN
from .state import ExperimentState
from .twin_text import LONGEST_PUBLIC

REDRAW_STEP = 0.03  # of the work. A screen costs as much as a step of it, so between these only the bar moves
CHOICES = Group([Field("show", labelled=False, given=True), Field("focus", labelled=False, given=True)], given=True)
NO_AXIS = axis("", (0, 1), showticklabels=False, showgrid=False)
BLANK = chart(NO_AXIS, NO_AXIS)  # keeps the plot's place until the first estimates come


def first_screen(state: ExperimentState) -> Screen:
    """The page before any sample is drawn, or the reason why none will be."""
    if refusal := _refusal(state):
        return Screen(notices=_notices(state), above=[CHOICES, *refusal])
    above: list[Block] = [CHOICES, _progress(0)]
    if state.view in ("table", "spread"):
        bayes = [_("Bayes")] if state.scoring.has_bayes else []
        header = [_("Model"), *bayes, *(method.label for method in state.methods)]
        rows = [[views.row_title(model), *[Cell("…", look="faint")] * (len(header) - 1)] for model in state.models]
        above.append(Table(header, rows, compact=True, given=True))
    return Screen([BLANK], notices=_notices(state), above=above, below=[words.GLOSSARY], unfinished=True, blank=True)


def refine(state: ExperimentState) -> Iterator[Screen]:
    screen = first_screen(state)
    if not screen.unfinished:
        yield screen
        return
    drawn_at = -math.inf
    try:
        draw = _Drawing(state)
        for results in state.plan.stream():
            if results.complete_picture and results.progress >= drawn_at + REDRAW_STEP:
                screen = draw(results, _progress(results.progress))
                drawn_at = results.progress
                yield screen
                for share in draw.add_limits(results):
                    yield _with_bar(screen, _progress(results.progress, limits=share))
            yield _with_bar(screen, _progress(results.progress))
    except ValueError as error:  # such as methods of which none can be fitted at N = ∞
        problem = _("This cannot be run. {problem}", problem=reason(error))
        yield Screen(above=[CHOICES, Notice(problem, "warning", given=True)])
        return
    yield draw(results, None)


class _Drawing:
    """Turns results into screens. A sweep's limits at N = ∞ come after its first picture."""

    def __init__(self, state: ExperimentState) -> None:
        self.state = state
        self.limits: Results | None = None
        self.gaps = state.plan.gaps
        self._needs_limits = state.view == "sweep"

    def add_limits(self, results: Any) -> Iterator[float]:
        """Yields the share of them that is done."""
        if not self._needs_limits:
            return
        self._needs_limits = False
        if self.state.n == math.inf:
            self.limits = results
            return
        plan = self.state.sweep.limit_study
        self.gaps = plan.gaps
        if plan.has_limits:
            for limits in plan.stream():
                yield limits.progress
            self.limits = limits

    def __call__(self, results: Any, progress: Progress | None) -> Screen:
        """The screen of a study that is under way, or with no `progress` finished."""
        state = self.state
        if state.view == "map":
            screen, captions = views.map_of_winners(state, results)
        elif state.view == "sweep":
            screen, captions = views.sweep(state, results, self.limits)
        elif state.view == "estimate":
            screen, captions = views.estimates(state, results)
        else:
            screen, captions = views.table(state, results)
        if _has_other_test(state):
            captions.append(words.OTHER_TEST)
        notices = _notices(state)
        if state.scoring.score == "log_loss" and results.has_infinite_mean:
            notices.append(Notice(reports.why_infinite(results)))
        below = [prose(joined([words.SCORES[state.scoring.score], *captions])), *screen.below]
        if self.gaps:
            below.insert(0, Notice(joined(self.gaps)))
        if not progress:
            everything = results if self.limits in (None, results) else results.joined(self.limits)
            if isinstance(everything, Results):
                below.append(Text(reports.odd_fits(everything), "caption"))
            below.append(Group(downloads(everything, state.labels)))
        above = [CHOICES, progress or Text(_summary(state, results), "caption"), *screen.above]
        return replace(screen, notices=notices, above=above, below=[*below, words.GLOSSARY], unfinished=bool(progress))


def _has_other_test(state: ExperimentState) -> bool:
    is_varied = any(axis.key.startswith("test_") for axis in state.axes)
    return is_varied or any(model.thing.has_other_test for model in state.models)


def _progress(share: float, limits: float | None = None) -> Progress:
    text = _("{share:.0%} of the work is done", share=math.floor(100 * share) / 100)
    if limits is not None:
        text = _("{work}, and {share:.0%} of the lines for N = ∞", work=text, share=limits)
    return Progress(share, text)


def _with_bar(screen: Screen, bar: Progress) -> Screen:
    return replace(screen, above=[bar if isinstance(block, Progress) else block for block in screen.above])


def _summary(state: ExperimentState, results: Results | Winners) -> str:
    score = state.scoring.mean_label
    if isinstance(results, Winners):
        won = sum(cell.winner is not None for cell in results.cells.values())
        return _("{score}. Cells with a winner: {won} of {cells}.", score=score, won=won, cells=len(results.cells))
    if state.view == "estimate":
        return counted("Estimates from {count:,} sample.", "Estimates from {count:,} samples.", state.repeats)
    if results.n == (math.inf,):
        return _("{score} at N = ∞.", score=score)
    return counted("{score} over {count:,} sample.", "{score} over {count:,} samples.", state.repeats, score=score)


def _notices(state: ExperimentState) -> list[Notice]:
    texts = list(state.left_out)
    for model in state.models:
        if model.key == TWIN:
            is_public = len(dict(state.link)[TWIN]) <= LONGEST_PUBLIC  # equal twins have equal texts
            texts.append(joined([words.TWIN, words.TWIN_IN_LINK if is_public else words.TWIN_IN_TAB]))
    return [Notice(text, given=True) for text in texts]


def _refusal(state: ExperimentState) -> Sequence[Block]:
    """What stands in the place of a study that the page will not run; nothing if it will."""
    if objection := _objection(state):
        return [Notice(objection, "warning", given=True)]
    load = share_of_budget(state)
    if load <= 1:
        return []
    warning = _(
        "This is {load:,.1f} times what the page takes on for one visitor of a shared server. Lower the repeats or N, "
        "or run it on your own machine.",
        load=math.ceil(10 * load) / 10,
    )
    blocks: list[Block] = [Notice(warning, "warning", given=True)]
    if repeats := affordable_repeats(state):
        label = counted("Run it with {count:,} sample", "Run it with {count:,} samples", repeats)
        blocks.append(PageLink("experiment", label, dict(state.link) | {"repeats": str(repeats)}, True, given=True))
    command = Code("nedelko study study.toml --jobs -1 --csv summary.csv", given=True)
    return [*blocks, study_file(lambda: state.plan), command]


def _objection(state: ExperimentState) -> str:
    if state.view == "estimate" and not state.scoring.counts_errors:
        return _("These estimates count errors, so they need the score Risk or Cost.")
    if state.view == "estimate" and state.n == math.inf:
        return _("At N = ∞ there is no sample to estimate from. Choose a finite N.")
    if state.view == "map" and len(state.methods) < 2:
        return _("A map needs at least two methods. Choose them under Methods.")
    return "" if state.methods else _("No method is left. Choose another under Methods.")


PAGE = Page(
    _("One sample proves nothing. A method's quality is its mean risk over many."),
    ExperimentState.read,
    one_by_one(first_screen),
    refine,
    relink=with_whole_links,
)
