"""The Explorer's plot: drawn at once for the current κ, then given the path over κ, then the mean risks."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from nedelko_core import SVM, LinearRule, Method, Scenario
from nedelko_core.edits import Sample, edits_to_text
from nedelko_core.figures import layers
from nedelko_core.figures.plot import Trace, View
from nedelko_core.figures.scene import fit_marks, your_line_marks
from nedelko_core.figures.theme import INK
from nedelko_core.scenario import excess_risk
from nedelko_core.text import fixed

from . import legend, live, means, scene
from .live import Card, Frame, Handle, Slider
from .page import Page
from .workload import Urgency, linger, turn

MEAN = "mean risk at this N"
MARKED = 2000  # points that can get a ring or a cross: more would be a haze, and would slow a drag


@dataclass
class ExplorerPlot:
    page: Page
    scenario: Scenario
    view: View
    slider: Slider
    focus: Sequence[Method]  # whose bands to draw; if just one, its errors too
    contours: bool = False
    others: bool = False
    handles: Sequence[Handle] = ()

    def show(self) -> None:
        scenario, sample = self.scenario, scene.familiar(self.scenario).sample
        fits = [scene.fit(scenario, method) for method in scenario.methods]
        plot = scene.picture(scenario, self.view, fits, self.contours)
        cards = [scene.bayes_card(scenario.model)]
        if self.handles:
            start, end = (handle.at for handle in self.handles)
            plot.marks += your_line_marks(start, end, self.view)
            cards.append(self._your_card(LinearRule.through(start, end)))
        for method in scenario.methods:
            (marks,), (card,) = self._drawn(method)
            plot.marks += [] if method == self._svm else marks
            cards.append(card)

        known = self._svm and scene.known_fit(scenario, self._svm, self.slider.stops)
        send = live.show(
            self.page,
            [plot],
            cards,
            slider=self.slider if self._svm else None,
            frames=(self._path() if known else {}) | self._current(),
            handles=self.handles,
            edits=edits_to_text(scenario.edits) if sample else None,
            legend=self._legend(),
        )

        def follow_up() -> None:
            if self._svm and not known:
                linger(0.06)  # lets the browser paint the plot first
                with turn(Urgency.FRAMES):
                    send(self._path() | self._current())
            if sample and not self._knows_other_samples():
                linger(0.15)  # long enough to be skipped while a control is still moving
                for method in scenario.methods:
                    means.mean_risk(scenario.model, method, scenario.n)
                    if self.others:
                        means.other_rules(scenario.model, method, scenario.n, scenario.seed)
                send(self._current())

        if not self.page.concealed:
            self.page.later(follow_up)

    @cached_property
    def _svm(self) -> Method | None:
        return next((method for method in self.scenario.methods if isinstance(method, SVM)), None)

    @cached_property
    def _marked(self) -> Sample | None:
        sample = scene.familiar(self.scenario).sample
        return sample and sample.rows((sample.ids < MARKED) | sample.edited)

    def _legend(self) -> list[legend.Key]:
        sampled, alone = self.scenario.n < math.inf, len(self.focus) == 1
        keys = list(legend.POINTS_ON_DENSITIES if sampled else legend.DENSITIES)
        if alone and scene.fit(self.scenario, self.focus[0]).has_band:
            keys.append(legend.band(self.focus[0]))
        if alone and sampled:
            keys += [legend.SUPPORT] * (self.focus[0] == self._svm) + [legend.errors(self.focus[0])]
            keys += [legend.Key("", "", f"(marked among the first {MARKED:,} points)")] * (self.scenario.n > MARKED)
        keys += [legend.EDITED] * bool(sampled and self.scenario.edits)
        return keys + [legend.handle("drag your line; its arrow points to class +1")] * bool(self.handles)

    def _path(self) -> dict[int, Frame]:
        assert self._svm
        rows = zip(*self._drawn(self._svm, self.slider.stops), strict=True)
        return {index: Frame([marks], [card]) for index, (marks, card) in enumerate(rows)}

    def _current(self) -> dict[int, Frame]:
        """The frame at the slider's own stop, with as much about other samples as is known by now."""
        marks, cards, scenario = [], [], self.scenario
        for method in scenario.methods:
            rules = means.other_rules.known(scenario.model, method, scenario.n, scenario.seed)
            if self.others and rules:
                marks.append(layers.lines(rules, self.view, method.colour, width=1, opacity=0.3, legendgroup="others"))
            (own,), (card,) = self._drawn(method)
            marks += own if method == self._svm else []
            cards.append(card)
        return {self.slider.index if self._svm else 0: Frame([marks], cards)}

    def _drawn(self, method: Method, penalties: tuple | None = None) -> tuple[list[list[Trace]], list[Card]]:
        scenario, sample = self.scenario, scene.familiar(self.scenario).sample
        fit = scene.fit(scenario, method, penalties)
        marks = fit_marks(fit, self.view, self._marked if list(self.focus) == [method] else None, method in self.focus)
        cards = scene.cards(fit, scenario.model, self.view)
        if sample:
            mean = None if penalties else means.mean_risk.known(scenario.model, method, scenario.n)
            digits = 4 if mean and mean.stderr < 1e-3 else 3
            fact = MEAN, f"{fixed(mean.mean, digits)} ± {fixed(mean.stderr, digits)}" if mean else "…"
            cards = [card._replace(facts=[*card.facts, fact]) for card in cards]
        if sample and (earlier := self._before_last_edit):
            ghosts = layers.segments(scene.fit(earlier, method, penalties).rules, 0, self.view)
            for row, ends in zip(marks, ghosts, strict=True):
                row.insert(0, layers.joined(ends, method.colour, opacity=0.28, legendgroup="ghost"))
        return marks, cards

    @cached_property
    def _before_last_edit(self) -> Scenario | None:
        earlier = replace(self.scenario, edits=self.scenario.edits[:-1])
        try:
            return earlier if self.scenario.edits and scene.familiar(earlier).sample else None
        except ValueError:  # it had no points
            return None

    def _knows_other_samples(self) -> bool:
        model, n, seed = self.scenario.model, self.scenario.n, self.scenario.seed
        return all(
            means.mean_risk.known(model, method, n)
            and (not self.others or means.other_rules.known(model, method, n, seed))
            for method in self.scenario.methods
        )

    def _your_card(self, rule: LinearRule) -> Card:
        scenario = scene.familiar(self.scenario)
        risk = scenario.model.risk(rule)
        facts = [("over Bayes", fixed(excess_risk(risk, scenario.model.bayes_risk())))]
        if scenario.n < math.inf and (sample := scenario.sample):
            facts.append(("training error", fixed(rule.error_rate(sample.X, sample.y), 3)))
        return Card("Your line", INK, fixed(risk), "risk", facts)
