"""Cross-validation and a bound, beside the true risk that they stand in for."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np

from nedelko_core.arrays import Array
from nedelko_core.figures import charts, layers
from nedelko_core.figures.plot import Plot, axis
from nedelko_core.figures.theme import GREY, INK
from nedelko_core.fits import Fit
from nedelko_core.methods import SVM, TunedSVM
from nedelko_core.methods.cross_validation import last_least
from nedelko_core.methods.svm import SVM_KAPPA
from nedelko_core.parameters import SAMPLE_SIZE, decades
from nedelko_core.rules import Status
from nedelko_core.scenario import Scenario
from nedelko_core.studies.estimate import Estimate
from nedelko_core.text import fixed, short
from nedelko_core.words import _

from ...ui import cards, legend, scene_plot
from ...ui.form import Form, setting
from ...ui.screen import Card, Key, Screen
from ...ui.settings import in_explorer, kappa_control
from .. import primer
from ..averages import is_clear
from ..chosen_model import PAPER_MODEL, ChosenModel
from ..generalisation.mathematics import vc_bound
from ..steps import PLAY, Lesson, Step
from ..validation import holdout
from ..validation.folds import FOLD, fold_screen
from .mathematics import Path, path_of, tunings

SIZE = replace(SAMPLE_SIZE, stops=decades(10, 2000, (1, 2, 3, 5)))
KAPPA = replace(SVM_KAPPA, stops=decades(1e-3, 10, (1, 2, 3, 5)))

HERE = cards.Quantity("here", _("at this κ"))
PICK = cards.Quantity("pick", _("picks κ"), _("The κ at which this curve is lowest. Of equals it takes the largest."))
RISK_THERE = cards.Quantity("risk_there", _("risk there"), _("The true risk of SVM at the κ that was picked."))
LEAST_ERROR = cards.Quantity("least", _("its least error"), _("The figure with which this κ won."))

USUAL_N = 30
TRIALS = 20  # samples on which the prediction about luck is settled
AVERAGED = 100  # and the one about the winner's own figure
COSTLY = 0.02  # the extra risk that the task about luck asks for
SAME = 5e-5  # risks this close are equal, as the cards show them
COIN = 0.5  # the risk of guessing


class Judge(NamedTuple):
    """A curve over κ whose lowest point picks a κ. Its id is also the name of that curve in a `Path`."""

    id: str
    name: str
    colour: str

    def curve(self, path: Path) -> Array:
        return getattr(path, self.id)

    def pick(self, path: Path) -> int:
        return int(last_least(self.curve(path)))


BY_FOLDS = Judge("cross_validation", _("Cross-validation"), TunedSVM.colour)
BY_BOUND = Judge("bound", _("PAC-Bayes bound"), GREY)
BY_TRUTH = Judge("risk", _("True risk"), INK)
# The curves of each chart, in the steps that do not show them all.
CHARTS = {"luck": [[BY_FOLDS, BY_TRUTH]], "bound": [[BY_BOUND, BY_TRUTH]]}
ALL_CHARTS = [[BY_FOLDS, BY_TRUTH], [BY_BOUND]]


@dataclass(frozen=True)
class State(ChosenModel):
    model: str = setting("1", PAPER_MODEL, resets=["view"], menu=True)
    n: int = setting(USUAL_N, SIZE)
    seed: int = 3
    kappa: float = 0.2
    fold: int = 1
    test_size: int = 20

    @classmethod
    def read(cls, form: Form) -> Self:
        values = cls.read_settings(form)
        kappa = kappa_control(form, KAPPA, 0.2, values["n"], place="top")
        fold = form.control("fold", FOLD, 1, show=form.link["step"] == "folds")
        test_size = form.control("test_size", holdout.SIZE, 20, show=form.link["step"] == "test")
        return cls(**values, kappa=kappa, fold=fold, test_size=test_size)

    @property
    def kappas(self) -> tuple[float, ...]:
        return tuple(sorted({*KAPPA.stops, self.kappa}))

    @property
    def path(self) -> Path:
        return path_of(self.distribution, self.n, self.seed, self.kappas)

    @property
    def index(self) -> int:
        return self.kappas.index(self.kappa)


def _along_kappa(state: State) -> Screen:
    path, index, view = state.path, state.index, state.frame
    groups = CHARTS.get(state.step, ALL_CHARTS)
    if state.step in CHARTS:
        index = groups[0][0].pick(path)  # these steps have no slider for κ
    rule = path.fit.rules[index]
    marks = [layers.lines(rule, view, SVM.colour, SVM.label, width=3)]
    keys = [*legend.POINTS, legend.BAYES, Key("solid", SVM.colour, SVM.label)]
    if state.step == PLAY and not rule.has(Status.CONSTANT):
        marks.insert(0, layers.lines(rule, view, SVM.colour, levels=(-1, 1), dash="dash", width=1.3))
        keys.append(legend.band(SVM))
    keys.append(Key("diamond", INK, _("the κ that a curve picks")))
    if note := cards.note(Fit(SVM(), rule.reshape(1), np.zeros(1), None, None), view):  # why no line is in sight
        keys.append(Key("", "", note))
    scenario = Scenario(state.distribution, (SVM(state.kappa),), state.n, state.seed)
    return Screen(
        plots=[
            scene_plot.picture(state.distribution, view, path.sample, marks),
            *(_chart(judges, path, index, small=len(groups) > 1) for judges in groups),
        ],
        cards=[_card(judge, path, index) for judges in groups for judge in judges],
        legend=[*keys, *scene_plot.outside(path.sample, view)],
        arrangement="stacked",
        below=[in_explorer(scenario)] if state.step == PLAY else [],
        facts=_facts(state, [judge for judges in groups for judge in judges]),
    )


def _card(judge: Judge, path: Path, index: int) -> Card:
    pick = judge.pick(path)
    figures = [PICK(short(path.kappas[pick])), RISK_THERE(fixed(path.risk[pick]))]
    return Card(judge.id, judge.name, judge.colour, HERE(fixed(judge.curve(path)[index])), figures)


def _chart(judges: list[Judge], path: Path, index: int, small: bool) -> Plot:
    x = charts.on_kappa_axis(path.kappas)
    if BY_BOUND in judges and BY_TRUTH in judges:
        title, heights = _("Risk and its bound"), (0.0, 2.0)
    else:
        title = _("Bound") if BY_BOUND in judges else _("Error")
        heights = charts.span(*(judge.curve(path) for judge in judges))
    marks = [charts.upright(x[index], heights, SVM.colour)]
    for judge in judges:
        curve, pick = judge.curve(path), judge.pick(path)
        marks += [
            layers.curve(x, curve, judge.colour),
            layers.dots([x[pick]], [curve[pick]], judge.colour, "diamond", 12),
        ]
    return charts.chart(charts.kappa_axis(path.kappas.tolist()), axis(title, heights), marks, small=small)


def _facts(state: State, judges: list[Judge]) -> dict[str, Any]:
    path = state.path
    facts: dict[str, Any] = {"n": state.n}
    for judge in judges:
        pick = judge.pick(path)
        facts |= {f"kappa_by_{judge.id}": short(path.kappas[pick]), f"risk_by_{judge.id}": fixed(path.risk[pick])}
    if BY_FOLDS in judges:
        regret = path.risk[BY_FOLDS.pick(path)] - path.risk.min()
        facts |= {"lucky": bool(regret < SAME), "solved": bool(regret >= COSTLY)}
    if BY_BOUND in judges:
        least = path.bound.min()
        facts |= {"least_bound": fixed(least, 2), "empty": bool(least >= 1), "useful": bool(least < COIN)}
    if state.step == "luck":
        hits = int((tunings(state.distribution, USUAL_N, TRIALS, KAPPA.stops).regrets < SAME).sum())
        facts |= {"hits": hits, "answer": "a" if hits > TRIALS / 2 else "b"}
    if state.step == "bound":
        facts["vc"] = fixed(path.fit.training_error.min() + vc_bound(state.n), 2)
        facts |= {"answer": "c", "solved": not facts["empty"]}
    return facts


def _one_fold(state: State) -> Screen:
    screen = fold_screen(state.distribution, state.frame, state.path.sample, SVM(state.kappa), state.fold, HERE)
    return primer.with_facts(screen, answer="b")  # a count of fits, which no control changes


def _on_a_test_set(state: State) -> Screen:
    path = state.path
    pick = BY_FOLDS.pick(path)
    estimate = float(path.cross_validation[pick])
    rival = Card(BY_FOLDS.id, BY_FOLDS.name, BY_FOLDS.colour, LEAST_ERROR(fixed(estimate, 3)), dash="dash")
    rule = path.fit.rules[pick]
    screen = holdout.holdout_screen(state.distribution, state.frame, rule, SVM.colour, state.test_size, rival, estimate)
    many = tunings(state.distribution, USUAL_N, AVERAGED, KAPPA.stops)
    optimism = Estimate.of_difference(many.risks, many.estimates)
    return primer.with_facts(
        screen,
        kappa=short(path.kappas[pick]),
        mean_estimate=fixed(many.estimates.mean(), 2),
        mean_risk=fixed(many.risks.mean(), 2),
        answer="b" if is_clear(optimism) else "a",
    )


STEPS = [
    Step("question", _along_kappa, ("kappa", "seed")),
    Step("folds", _one_fold, ("fold", "kappa")),
    Step("luck", _along_kappa, ("seed",)),
    Step("test", _on_a_test_set, ("test_size", "seed"), {"seed": "5"}),
    Step("bound", _along_kappa, ("n",)),
    Step(PLAY, _along_kappa),
]
PAGE = Lesson("choosing", State, STEPS).page()
