"""A visitor's data on the live plot. Cross-validation follows the picture, a fold at a time."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import streamlit as st

from nedelko_core import SVM, Method
from nedelko_core.data import Dataset
from nedelko_core.data.fitting import FOLDS, ErrorRate, cross_validate, fit, thinned
from nedelko_core.edits import Sample
from nedelko_core.figures import charts, layers
from nedelko_core.figures.dataset import data_view, strip_heights, strip_marks, strips
from nedelko_core.figures.plot import Plot, View, axis, plane
from nedelko_core.figures.scene import fit_marks, point_hover
from nedelko_core.parameters import decades
from nedelko_core.scenario import Fit
from nedelko_core.text import fixed, weight

from . import legend, live, scene
from .memo import Memo
from .page import Page
from .workload import Urgency, in_turns, linger, turn

DRAWN_ROWS = 3000
CURVE_CELLS = 30_000  # rows × features for the curve over κ, which takes 5 × 11 fits
PATH_CELLS = 20_000  # up to this, every stop of κ is solved ahead
FINE_CURVE_CELLS = 2500  # up to this, the curve has every stop of κ
CURVE_KAPPAS = decades(1e-4, 10, (1, 3))


class Analysis:
    """One data set's fits and errors so far. It lives in its visitor's session."""

    def __init__(self, data: Dataset, standardise: bool) -> None:
        self.data, self.standardise, self.sample = data, standardise, Sample.plain(data.X, data.y)
        self.curve_rows = thinned(data.y, max(200, CURVE_CELLS // data.X.shape[1]))
        self.fit, self.error = Memo(self._fit, 16), Memo(self._error, 64)

    @classmethod
    def of(cls, data: Dataset, standardise: bool) -> "Analysis":
        kept = st.session_state.get("own:analysis")
        if not kept or (kept.data, kept.standardise) != (data, standardise):
            kept = st.session_state["own:analysis"] = cls(data, standardise)
        return kept

    def _fit(self, method: Method, penalties: tuple | None = None) -> Fit:
        rules = fit(method, self.data.X, self.data.y, self.standardise, penalties or [method.penalty])
        return Fit.of(method, rules, self.sample, None)

    def _error(self, method: Method, penalties: tuple | None) -> ErrorRate:
        rows = self.curve_rows if penalties else slice(None)
        *_, error = in_turns(cross_validate(method, self.data.X[rows], self.data.y[rows], self.standardise, penalties))
        return error


@dataclass
class DataPlot:
    page: Page
    analysis: Analysis
    methods: Mapping[str, Method]
    focus: Method
    slider: live.Slider

    def show(self) -> None:
        data, analysis = self.analysis.data, self.analysis
        cards = [self._cards(analysis.fit(method))[0] for method in self.methods.values()]
        keys = legend.classes("●▲", self._names) + [legend.band(self.focus)] * analysis.fit(self.focus).has_band
        if self._view:
            keys += [legend.SUPPORT] * isinstance(self.focus, SVM) + [legend.errors(self.focus)]
        if len(self._drawn.y) < len(data.y):
            drawn = f"{len(self._drawn.y):,} of the {len(data.y):,} rows are drawn; all are fitted"
            keys.append(legend.Key("", "", drawn, given=True))
        plots = [self._picture, self._curve()]
        send = live.show(self.page, plots, cards, slider=self.slider, frames=self._frames(), legend=keys)

        def follow_up() -> None:
            linger(0.06)
            for method in self.methods.values():
                if not analysis.error.known(method, None):
                    analysis.error(method, None)
                    send(self._frames(path=False))
            if not analysis.error.known(SVM(), self._curve_kappas):
                analysis.error(SVM(), self._curve_kappas)
            send(self._frames(path=False), [self._picture, self._curve()])
            if data.X.size <= PATH_CELLS and not analysis.fit.known(SVM(), self.slider.stops):
                with turn(Urgency.LONG):
                    analysis.fit(SVM(), self.slider.stops)
                send(self._frames())

        self.page.later(follow_up)

    @property
    def _names(self) -> tuple[str, str]:
        return self.analysis.data.positive, self.analysis.data.negative

    @property
    def _curve_kappas(self) -> tuple[float, ...]:
        whole = len(self.analysis.curve_rows) == len(self.analysis.data.y)
        return self.slider.stops if whole and self.analysis.data.X.size <= FINE_CURVE_CELLS else CURVE_KAPPAS

    @cached_property
    def _drawn(self) -> Sample:
        return self.analysis.sample.rows(thinned(self.analysis.data.y, DRAWN_ROWS))

    @cached_property
    def _view(self) -> View | None:
        X = self.analysis.data.X
        return scene.view_of(self.page, data_view(X)[0]) if X.shape[1] == 2 else None

    @cached_property
    def _picture(self) -> Plot:
        data, drawn = self.analysis.data, self._drawn
        fits = [self.analysis.fit(method) for method in self.methods.values()]
        if self._view:
            picture = Plot(plane(self._view, data.features, data_view(data.X)[1]))
            scene.add_sample(picture, drawn, self._view, fits, self._names)
            picture.marks += [mark for fit in fits if not isinstance(fit.method, SVM) for mark in self._marks(fit)[0]]
            return picture
        focus = self.analysis.fit(self.focus)
        f = focus.rules[0].decision(drawn.X)
        picture = strips(f, self.focus.label, self._names)
        picture.marks += [] if isinstance(self.focus, SVM) else self._marks(focus)[0]
        margins = {f"{fit.method.label} margin": fit.rules[0].margins(drawn.X, drawn.y) for fit in fits}
        picture.hover = point_hover(
            drawn._replace(X=np.column_stack([f, strip_heights(drawn.y)])), margins, self._names
        )
        return picture

    def _marks(self, fit: Fit) -> list[list]:
        drawn, in_focus = self._drawn, fit.method.label == self.focus.label
        if self._view:
            return fit_marks(fit, self._view, drawn if in_focus else None, band=in_focus)
        rows = zip(fit.rules.decision(drawn.X), fit.band, strict=True)
        return [strip_marks(f, drawn.y, band, fit.method.colour) if in_focus else [] for f, band in rows]

    def _frames(self, path: bool = True) -> dict[int, live.Frame]:
        def frame(index: int, marks: list, cards: list[live.Card]) -> live.Frame:
            return live.Frame([marks, [charts.upright(charts.on_kappa_axis(self.slider.stops)[index], (-1, 2))]], cards)

        frames = {}
        if path and (fits := self.analysis.fit.known(SVM(), self.slider.stops)):
            rows = zip(self._marks(fits), self._cards(fits, self.slider.stops), strict=True)
            frames = {index: frame(index, marks, [card]) for index, (marks, card) in enumerate(rows)}
        cards = [self._cards(self.analysis.fit(method))[0] for method in self.methods.values()]
        marks = self._marks(self.analysis.fit(self.methods["svm"]))[0]
        return frames | {self.slider.index: frame(self.slider.index, marks, cards)}

    def _cards(self, fit: Fit, penalties: tuple | None = None) -> list[live.Card]:
        errors, cards = self.analysis.error.known(SVM() if penalties else fit.method, penalties), []
        for row, note in enumerate(scene.notes(fit.method, fit.rules, self._view, *self._names)):
            error = errors and errors._replace(rate=np.ravel(errors.rate)[row])
            facts = [("its 95% interval", "{:.3f} to {:.3f}".format(*error.interval) if error else "…")]
            facts.append(("training error", fixed(fit.training_error[row], 3)))
            if self._view:
                facts.append(("w, w₀", "({}, {}), {}".format(*map(weight, [*fit.rules.w[row], fit.rules.w0[row]]))))
            value = fixed(error.rate, 3) if error else "…"
            cards.append(live.Card(fit.method.label, fit.method.colour, value, "estimated error", facts, note))
        return cards

    def _curve(self) -> Plot:
        error, x = self.analysis.error.known(SVM(), self._curve_kappas), charts.on_kappa_axis(self._curve_kappas)
        traces, ends = [], (0.0, 0.5)
        if error:
            name = f"SVM, {FOLDS} folds of {error.count:,} rows, with a 95% band"
            traces = [layers.ribbon(x, *error.interval, SVM.colour), layers.curve(x, error.rate, SVM.colour, name)]
            traces.append(layers.dots(x, error.rate, SVM.colour, size=5, hoverinfo="skip"))
            ends = charts.span([0], *error.interval)
        return charts.chart(charts.kappa_axis(self.slider.stops), axis("Cross-validation error", ends), traces)
