"""The page's screens. The picture comes first, and cross-validation follows it."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from nedelko_core.figures import charts, layers
from nedelko_core.figures.dataset import data_view, roc_chart, roc_marks, strip_heights, strip_marks, strips
from nedelko_core.figures.plot import Plot, PointFigure, View, axis, plane
from nedelko_core.figures.scene import fit_marks, points_of, rings_and_crosses, sample_marks
from nedelko_core.fits import Fit
from nedelko_core.formats.spreadsheet import CSV_MEDIA_TYPE
from nedelko_core.methods import Method
from nedelko_core.methods.svm import SVM_KAPPA
from nedelko_core.pacing import checkpoint
from nedelko_core.tables import CodedTable
from nedelko_core.tables.estimates import CrossValidated, HeldOut
from nedelko_core.tables.fitting import FOLDS
from nedelko_core.tables.new_rows import NewRows
from nedelko_core.text import fixed, short, significant, weights_text
from nedelko_core.words import _, composed

from ...ui import cards, legend, scene_plot
from ...ui.blocks import Block, Download, Group, Progress, Table, Text
from ...ui.screen import Card, Key, Screen
from ...ui.settings import PAPER_METHODS
from .account import about_problem, about_table, table_as_read
from .analysis import Analysis, Fitted
from .learning_screen import learning_screen, learning_screens
from .state import DataState
from .weights import weights_file, weights_fold

QUICK_CELLS = 200_000  # rows × features, up to which the fits need not wait for `refine`
WAITING = "…"
ESTIMATE = cards.Quantity(
    "error",
    _("estimated error"),
    _("The share of the rows that are misclassified when each fifth of them is left out of the fit in turn."),
)
INTERVAL = cards.Quantity(
    "interval", _("its 95% interval"), _("Where the true risk of the rule that is fitted to all rows is likely to lie.")
)
BALANCED_ERROR = cards.Quantity(
    "balanced_error", _("balanced error"), _("The mean of the two classes' estimated errors. A constant rule has 0.5.")
)
PENALTY = cards.Quantity("penalty", _("tuned penalty"), _("The κ, or Fisher's ridge, of least cross-validated error."))
TEST_ERROR = cards.Quantity("test_error", _("test error"), _("The share of the test file that the rule gets wrong."))
ROC_KEY = Key("", "", _("a ROC curve is the mean of the folds' curves; a dot marks the rule's own threshold"))


def render(states: Sequence[DataState]) -> list[Screen]:
    """A slider's states share their analysis, so their fits are one path."""
    for analysis in {state.analysis for state in states if state.chart != "learning"}:
        if analysis and not analysis.tune and (analysis.data.X.size <= QUICK_CELLS or len(states) > 1):
            analysis.fit_all(method for state in states if state.analysis is analysis for method in state.methods)
    return [_screen(state) for state in states]


def refine(state: DataState) -> Iterator[Screen]:
    screen = _screen(state)
    if state.analysis and state.chart == "learning" and screen.unfinished:
        yield from learning_screens(state, state.analysis.learning.trace(state.methods))
        return
    while state.analysis and screen.unfinished:  # twice only if other visitors' work has pushed this out of memory
        for work in state.analysis.fit_one, state.analysis.estimate:
            for method in state.methods:
                work(method)
                yield _screen(state)
        state.analysis.trace_curve(state.methods[-1])
        screen = _screen(state)
    yield screen


def _screen(state: DataState) -> Screen:
    checkpoint()
    analysis = state.analysis
    if analysis is None:
        return Screen(above=about_problem(state), below=table_as_read(state))
    if state.chart == "learning":
        return learning_screen(state, analysis.learning.known(state.methods))
    if not analysis.has_fits(state.methods):
        done = sum(analysis.has_fits([method]) for method in state.methods)
        waiting = Progress(done / len(state.methods), _("Fitting…"))
        return Screen(above=[*about_table(state), waiting], below=table_as_read(state), unfinished=True)

    fitted = dict(zip(PAPER_METHODS, analysis.fit_all(state.methods).values(), strict=True))
    fits = {key: each.fit for key, each in fitted.items()}
    estimates = dict(zip(PAPER_METHODS, map(analysis.known_estimate, state.methods), strict=True))
    view = _view(state, analysis.data)
    svm = fits["svm"].method
    curve = analysis.known_curve(svm)
    is_roc = state.chart == "roc"
    return Screen(
        plots=[
            _on_plane(analysis, fits, state.focus, view) if view else _in_strips(analysis, fits, state.focus),
            _roc(fits, estimates) if is_roc else _curve(analysis, curve, svm),
        ],
        cards=[_card(state, key, each, estimates[key], view) for key, each in fitted.items()],
        legend=_legend(analysis, fits[state.focus], view, is_roc),
        above=[*about_table(state), *_scored_file(state, fits)],
        below=[
            *(_confusion(analysis.data, fits, estimates) if is_roc else ()),
            *table_as_read(state),
            weights_fold(analysis.data, fitted),
        ],
        exports=[weights_file(analysis.data, fitted)],
        unfinished=not all(estimates.values()) or not (is_roc or curve),
    )


def _view(state: DataState, data: CodedTable) -> View | None:
    if len(data.features) != 2:
        return None
    return state.view or data_view(data.X)[0]


def _on_plane(analysis: Analysis, fits: dict[str, Fit], focus: str, view: View) -> Plot:
    data, drawn = analysis.data, analysis.drawn
    plot = plane(view, data.features, square=data_view(data.X)[1])
    marks = []
    for key, fit in fits.items():
        if key == focus:
            marks += rings_and_crosses(fit, drawn, fit.method.colour)
        marks += fit_marks(fit, view, band=key == focus)
    plot.marks += [*sample_marks(drawn), *layers.uncovered(marks, view)]
    plot.points = points_of(drawn, _margins(analysis, fits), (data.positive, data.negative))
    return plot


def _in_strips(analysis: Analysis, fits: dict[str, Fit], focus: str) -> Plot:
    data, drawn, fit = analysis.data, analysis.drawn, fits[focus]
    (f,) = fit.rules.decision(drawn.X)
    plot = strips(f, fit.method.label, (data.positive, data.negative))
    plot.marks += strip_marks(f, drawn.y, fit.band[0], fit.method.colour)
    placed = drawn._replace(X=np.column_stack([f, strip_heights(drawn.y)]))
    plot.points = points_of(placed, _margins(analysis, fits), (data.positive, data.negative))
    return plot


def _margins(analysis: Analysis, fits: dict[str, Fit]) -> list[PointFigure]:
    return [scene_plot.margins(fit, analysis.drawn) for fit in fits.values()]


def _curve(analysis: Analysis, curve: CrossValidated | None, svm: Method) -> Plot:
    marks = []
    ends = (0.0, 0.5)
    if curve:
        x = charts.on_kappa_axis(analysis.curve_kappas)
        name = _("SVM, {folds} folds of {rows:,} rows, with a 95% band", folds=FOLDS, rows=len(curve.y))
        marks = [layers.ribbon(x, *curve.interval, svm.colour), layers.curve(x, curve.error, svm.colour, name)]
        ends = charts.span([0], *curve.interval)
    marks.append(charts.upright(float(charts.on_kappa_axis(svm.penalty)), ends))
    return charts.chart(charts.kappa_axis(SVM_KAPPA.stops), axis(_("Cross-validation error"), ends), marks)


def _roc(fits: dict[str, Fit], estimates: dict[str, CrossValidated | None]) -> Plot:
    marks = []
    for key, estimate in estimates.items():
        if estimate and not np.isnan(estimate.auc):
            marks += roc_marks(estimate.thinned_roc(), estimate.class_errors, fits[key].method.colour)
    return roc_chart(marks)


def _card(state: DataState, key: str, fitted: Fitted, estimate: HeldOut | None, view: View | None) -> Card:
    fit = fitted.fit
    method, rule = fit.method, fit.rules[0]
    if state.chart == "roc":
        rates = (*estimate.class_errors, estimate.auc) if estimate else (None, None, None)
        quantities = cards.MISSES, cards.FALSE_ALARMS, cards.AUC
        shown = [quantity(_share(rate)) for quantity, rate in zip(quantities, rates, strict=True)]
    else:
        shown = [INTERVAL(_interval(estimate)), cards.TRAINING_ERROR(_share(fit.training_error[0]))]
        if view:
            shown.append(cards.WEIGHTS(weights_text(*(significant(w, 4) for w in [*rule.w, rule.w0]))))
    if method.miss_cost != 1:
        shown.append(BALANCED_ERROR(_share(float(estimate.weighted_error(method.miss_cost)) if estimate else None)))
    if state.analysis and state.analysis.tune:
        shown.append(PENALTY(short(method.penalty)))
    if isinstance(state.test, CodedTable):
        shown.append(TEST_ERROR(_share(rule.error_rate(state.test.X, state.test.y))))
    headline = ESTIMATE(_share(float(estimate.error) if estimate else None))
    return Card(key, method.label, method.colour, headline, shown, fitted.notice or cards.note(fit, view))


def _share(value: float | None) -> str:
    return WAITING if value is None else fixed(value, 3)


def _interval(estimate: HeldOut | None) -> str:
    if not estimate:
        return WAITING
    low, high = estimate.interval
    return _("{low} to {high}", low=fixed(low, 3), high=fixed(high, 3))


def _legend(analysis: Analysis, focus: Fit, view: View | None, is_roc: bool) -> list[Key]:
    data, drawn = analysis.data, analysis.drawn
    keys = legend.classes(names=(data.positive, data.negative))
    if focus.has_band:
        keys.append(legend.band(focus.method))
    if view:
        if focus.method.has_support_vectors:
            keys.append(legend.support(focus.method))
        keys += [legend.errors(focus.method), *scene_plot.outside(drawn, view)]
    if len(drawn.y) < len(data.y):
        remark = _("{drawn:,} of the {rows:,} rows are drawn; all are fitted", drawn=len(drawn.y), rows=len(data.y))
        keys.append(legend.remark(remark))
    if is_roc:
        keys.append(ROC_KEY)
    return keys


def _confusion(data: CodedTable, fits: dict[str, Fit], estimates: dict[str, CrossValidated | None]) -> list[Block]:
    matrices: list[Block] = []
    for key, estimate in estimates.items():
        counts = [composed("{count:,}", count=count) for count in estimate.confusion] if estimate else [WAITING] * 4
        header = [fits[key].method.label, *(_("called {name}", name=name) for name in (data.positive, data.negative))]
        matrices.append(Table(header, [[data.positive, *counts[:2]], [data.negative, *counts[2:]]]))
    return [
        Text(_("The rows of each class, by what cross-validation called them"), "heading"),
        Group(matrices, "columns"),
    ]


def _scored_file(state: DataState, fits: dict[str, Fit]) -> list[Block]:
    if not isinstance(state.new_rows, NewRows):
        return []
    content = partial(state.new_rows.scored_csv, {key: fit.rules[0] for key, fit in fits.items()})
    return [
        Download("scored", _("The new rows with their classes"), "scored.csv", CSV_MEDIA_TYPE, content, worded=True)
    ]
