"""The paper's experiment, done by the class: each student has a sample, and the projector has all their lines."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial

import numpy as np

from nedelko_core.arrays import Array
from nedelko_core.distributions import Distribution
from nedelko_core.figures import charts, layers
from nedelko_core.figures.plot import Plot, axis
from nedelko_core.figures.theme import INK
from nedelko_core.formats.links import Link, only
from nedelko_core.methods import METHODS, Method
from nedelko_core.pacing import checkpoint
from nedelko_core.parameters import Choice
from nedelko_core.rules import LinearRule
from nedelko_core.scenario import SIZE, Scenario
from nedelko_core.text import fixed
from nedelko_core.words import _, counted

from ..tools.explorer.state import ExplorerState
from ..ui import cards, legend, scene_plot, settings
from ..ui.blocks import Block, Notice, Text
from ..ui.controls import control
from ..ui.form import LINK_SEED, Form
from ..ui.page import Page, one_by_one
from ..ui.screen import Card, Screen
from ..visits.visit import Sheet, Visit
from .activity import Activity, Result, Students
from .fan import fan
from .own_scenes import own_scene
from .scene import Scene

OWN_MODEL_KEYS = ("parts", *(f"parts_{key}" for key in settings.COMMON_KEYS))
SHARED_KEYS = ("model", "n", "seed", "kappa", "kappa_c", *settings.MODEL_KEYS, *OWN_MODEL_KEYS)
SEEDS_A_CLASS = 1000  # more than a room has students
POINTS_AT_ONCE = 200_000
LARGEST_STOP = 200  # of N, short of ∞. Past it the fan is shut, and every frame would fit the whole class for long
TIE = 1e-9
# All at once are a blur in a large class, so the fan starts with the method that κ turns.
FAN = Choice(_("Lines of"), "", {key: METHODS[key].label for key in settings.PAPER_METHODS} | {"all": _("All")})
CLASS_SIZE = replace(SIZE, stops=tuple(stop for stop in SIZE.stops if not LARGEST_STOP < stop < math.inf))
MEAN_RISK = cards.Quantity("mean_risk", _("mean risk"), _("The mean of the risks of the students' lines."))
WINS = cards.Quantity("wins", _("phones won"), _("On how many students' samples this method alone has the least risk."))
LEAD = _("Each student has a sample of their own. Drag κ or N, and the whole fan turns.")


@dataclass(frozen=True)
class FanState:
    explorer: ExplorerState
    shown: str  # the key of the method whose lines are drawn, or "all"
    students: tuple[int, ...]

    @classmethod
    def read(cls, students: Students, form: Form) -> "FanState":
        with form.in_scene({}, SHARED_KEYS):
            explorer = ExplorerState.read(form)
        return cls(explorer, form.control("fan", FAN, "svm", place="top", menu=True), tuple(students))

    @property
    def objections(self) -> list[str]:
        """Why some of the methods have no fit, as at N = ∞ under very heavy tails."""
        scenario = self.explorer.scenario
        return list(filter(None, map(scenario.objection, scenario.methods)))

    def fits(self) -> list[tuple[LinearRule, Array]]:
        """For each method, the students' rules and their risks."""
        scenario = self.explorer.scenario
        seeds = tuple(seed_of(student, scenario.seed) for student in self.students)
        return [_fitted(scenario.model, scenario.n, seeds, method) for method in scenario.methods]


@dataclass
class SampleEach(Activity):
    kind = "samples"
    label = _("A sample each")
    own_keys = ("fan",)

    @classmethod
    def at(cls, link: Link) -> "SampleEach":
        return cls("", Scene("explorer", only(link, SHARED_KEYS)))

    def follow(self, scene: Scene) -> None:
        self.scene = Scene("explorer", scene.without("fan").link)

    def projected(self, link: Link, page: Page, students: Students) -> tuple[Link, Page]:
        return link, fan_page(students)

    def on_projector(self, sheet: Sheet, students: Students) -> Sheet:
        size = control("n", CLASS_SIZE, float(sheet.link["n"]), "top", "")
        controls = [size if own.key == "n" else own for own in sheet.controls]
        return replace(sheet, title=self.label, controls=controls)

    def report(self, students: Students, language: str) -> list[Block]:
        return []

    def students_scene(self, live: Scene, student: int) -> Scene:
        link = self.scene.link
        class_seed = int(link.get("seed", 0))
        return own_scene(lambda number: {**link, "seed": str(seed_of(number, class_seed))}, student)

    def on_phone(self, sheet: Sheet, student: int) -> Sheet:
        return replace(sheet, title=self.label)

    def message(self, student: int, students: Students, language: str) -> list[Block]:
        if self.scene.link.get("n") == "inf":
            return [Text(_("With endless data, everyone has the same lines."))]
        return [Text(_("This sample is yours alone. Which method has the least risk on it?"))]

    def results(self, students: Students) -> Iterator[Result]:
        present = self.asked_among(students)
        if not present:
            return
        state = Visit("explorer", self.scene.link, page=fan_page(present)).state
        if state.objections:
            return
        risks = np.array([risks for _rules, risks in state.fits()])
        for student, own in zip(present, risks.T, strict=True):
            for method, risk in zip(state.explorer.scenario.methods, own, strict=True):
                yield Result(student, method.label, risk=float(risk), place=1 + int((own < risk - TIE).sum()))


def seed_of(student: int, class_seed: int) -> int:
    return (class_seed * SEEDS_A_CLASS + student) % int(LINK_SEED.high)


def fan_page(students: Students) -> Page:
    return Page(LEAD, partial(FanState.read, students), one_by_one(_screen))


def _screen(state: FanState) -> Screen:
    scenario, view = state.explorer.scenario, state.explorer.view
    bayes = cards.bayes_card(scenario.model)
    if reasons := state.objections if state.students else [_("No student has joined yet.")]:
        notices = [Notice(reason) for reason in reasons]
        return Screen([scene_plot.picture(scenario.model, view)], [bayes], legend.DENSITIES, notices=notices)
    fits = state.fits()
    fans = [
        fan(rules, view, method.colour)
        for key, method, (rules, _risks) in zip(state.explorer.keys, scenario.methods, fits, strict=True)
        if state.shown in (key, "all")
    ]
    risks = np.array([risks for _rules, risks in fits])
    is_least = risks <= risks.min(axis=0) + TIE
    is_tie = is_least.sum(axis=0) > 1
    methods = [
        Card(key, method.label, method.colour, MEAN_RISK(fixed(own.mean())), [WINS(str((least & ~is_tie).sum()))])
        for key, method, own, least in zip(state.explorer.keys, scenario.methods, risks, is_least, strict=True)
    ]
    keys = [*legend.DENSITIES, legend.remark(_("a line, and a dot, for each student"))]
    if ties := int(is_tie.sum()):
        keys.append(legend.remark(counted("a tie on {count} phone", "a tie on {count} phones", ties)))
    plots = [scene_plot.picture(scenario.model, view, marks=fans), _spread(scenario, risks)]
    return Screen(plots, [bayes, *methods], keys, arrangement="stacked")


def _spread(scenario: Scenario, risks: Array) -> Plot:
    """A column of dots for each method. A student's dot keeps its place across the column."""
    bayes = scenario.model.test.bayes_risk()
    count, size = risks.shape
    across = np.linspace(-0.3, 0.3, size + 2)[1:-1]
    ends = (-0.5, count - 0.5)
    marks = [layers.curve(ends, [bayes, bayes], INK, dash="dot", width=1.5)]
    for column, (method, own) in enumerate(zip(scenario.methods, risks, strict=True)):
        marks.append(layers.dots(column + across, own, method.colour, size=8 if size < 60 else 5, opacity=0.7))
    labels = [method.label for method in scenario.methods]
    columns = axis("", ends, tickvals=list(range(count)), ticktext=labels, showgrid=False)
    return charts.chart(columns, axis(_("risk"), charts.span([bayes, 0.55], risks)), marks)


@lru_cache(maxsize=16)
def _fitted(model: Distribution, n: float, seeds: tuple[int, ...], method: Method) -> tuple[LinearRule, Array]:
    """While κ is dragged, only SVM is fitted again."""
    if n == math.inf:
        batches = [method.fit_distribution(model).reshape(1)] * len(seeds)
    else:
        batches = [method.fit(X[:, : int(n)], y[:, : int(n)]) for X, y in _samples(model, int(n), seeds)]
    rules = LinearRule.concatenate(batches)
    return rules, model.test.risk(rules)


def _samples(model: Distribution, n: int, seeds: Sequence[int]) -> Iterator[tuple[Array, Array]]:
    """In batches, each with at least n points a sample. A smaller n takes the first, so a drag of N draws nothing."""
    length = max(n, LARGEST_STOP)
    count = POINTS_AT_ONCE // length
    for start in range(0, len(seeds), count):
        checkpoint()
        yield _drawn(model, length, tuple(seeds[start : start + count]))


@lru_cache(maxsize=3)
def _drawn(model: Distribution, n: int, seeds: tuple[int, ...]) -> tuple[Array, Array]:
    X, y = zip(*(model.sample(n, seed) for seed in seeds), strict=True)
    return np.array(X), np.array(y)
