"""SVM's criterion is at most 1, and what follows (Prop. 1)."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from cachetools.func import lru_cache

from nedelko_core.catalogue import MODELS
from nedelko_core.distributions import Distribution
from nedelko_core.edits import Sample
from nedelko_core.figures import charts, layers
from nedelko_core.figures.plot import Plot, View, axis
from nedelko_core.figures.scene import fit_marks, home_view
from nedelko_core.figures.theme import GREY, INK
from nedelko_core.fits import Fit
from nedelko_core.methods import SVM
from nedelko_core.methods.svm import SVM_KAPPA
from nedelko_core.rules import Status
from nedelko_core.scenario import Scenario
from nedelko_core.text import fixed, short
from nedelko_core.words import _, counted

from ...ui import cards, legend, scene_plot
from ...ui.form import Form
from ...ui.screen import Card, Screen
from ...ui.settings import choose_model, in_explorer, kappa_control, shape_keys
from ..gradual import Results, SlowCall
from ..primer import SEED
from ..steps import PLAY, Lesson, LessonState, Step, scenario_fits
from .mathematics import KAPPAS, REPEATS, ManyFits, N, constant_cost, is_one_sided, many_fits

KAPPA = replace(SVM_KAPPA, help=_("The weight of the penalty κ‖w‖²/2."), stops=KAPPAS)
OPTIONS = {key: MODELS[key] for key in ("1", "3")}
HOME = home_view(OPTIONS["3"][1])
ONE_SIDED = cards.Quantity(
    "one_sided", _("one class for all"), _("The share of the samples in which SVM gives every point to one class.")
)
ZERO_W = cards.Quantity("zero_w", _("w is exactly 0"), _("The share of the samples on which SVM has no line at all."))
MISSING = cards.Quantity(
    "missing", _("the line misses the data"), _("The share of the samples that lie wholly on one side of SVM's line.")
)
COUNTING_STEPS = ("often", PLAY)  # those that fit many samples
ON_AXIS = charts.on_kappa_axis(KAPPAS)


@dataclass(frozen=True)
class State(LessonState):
    model: Distribution = OPTIONS["3"][1]
    kappa: float = 0.2
    seed: int = 2
    view: View = HOME

    @classmethod
    def read(cls, form: Form) -> Self:
        kappa = kappa_control(form, KAPPA, cls.kappa, N)
        in_play = form.link["step"] == PLAY
        named = choose_model(form, OPTIONS, "3")
        model = scene_plot.reused(form.parameters(named, [shape_keys(named)[0], "balance"]))
        seed = form.seed(cls.seed) if in_play else form.control("seed", SEED, cls.seed)
        return cls(model=model, kappa=kappa, seed=seed, view=form.view() or home_view(named))

    @property
    def scenario(self) -> Scenario:
        return Scenario(self.model, (SVM(self.kappa),), N, self.seed)

    @property
    def curves(self) -> SlowCall:
        return SlowCall(many_fits, (self.model, KAPPAS))


def needs(state: State) -> list[SlowCall]:
    return [state.curves] if state.step in COUNTING_STEPS else []


def _screen(state: State, fit: Fit, result_of: Results) -> Screen:
    sample, curves = fit.sample, result_of(state.curves)
    assert sample
    criterion = fit.method.criterion(fit.rules, sample.X, sample.y)[0]
    facts = _facts(state, fit, sample) | {"criterion": fixed(criterion, 3)}
    figures = [cards.CRITERION(fixed(criterion))] if state.step in ("ceiling", PLAY) else []
    shown = [cards.fit_card("svm", fit, [cards.TRAINING_ERROR], state.view, figures)]
    plots = [scene_plot.picture(state.model, state.view, sample, fit_marks(fit, state.view, band=True), [fit])]

    if state.step in ("ceiling", PLAY):
        plots.append(_criterion_chart(state, sample, criterion, curves if state.step == PLAY else None))
    if state.step in COUNTING_STEPS:
        many = _at_kappa(state, curves)
        plots.append(_share_chart(state, many, curves))
        shown.append(_many_card(many))
        facts |= _facts_of_many(many)

    return Screen(
        plots=plots,
        cards=shown,
        legend=[*legend.POINTS_ON_DENSITIES, legend.BAYES, legend.band(SVM), *scene_plot.outside(sample, state.view)],
        below=[in_explorer(state.scenario)] if state.step == PLAY else [],
        arrangement="stacked" if state.step == PLAY else "row",
        facts=facts,
    )


def _facts(state: State, fit: Fit, sample: Sample) -> dict[str, Any]:
    is_zero = bool(fit.rules.has(Status.CONSTANT)[0])
    positives = int((sample.y > 0).sum())
    return {
        "kappa": short(state.kappa),
        "zero": is_zero,
        "one_sided": bool(is_one_sided(fit.rules, sample.X)[0]),
        "winner": "+1" if fit.rules.predict(sample.X)[0, 0] > 0 else "−1",
        "positives": positives,
        "negatives": N - positives,
        "bayes": fixed(state.model.bayes_risk(), 2),
        "constant_cost": fixed(constant_cost(sample.y), 3),
        "solved": is_zero and 0 < positives < N,
        "answer": "b",
    }


@lru_cache(maxsize=128)
def _path(model: Distribution, seed: int) -> Fit:
    return Scenario(model, (), N, seed).fit(SVM(), KAPPAS)


def _at_kappa(state: State, curves: ManyFits | None) -> ManyFits:
    if curves and state.kappa in KAPPAS:
        place = KAPPAS.index(state.kappa)
        return ManyFits(*(values[place : place + 1] for values in curves))
    return many_fits(state.model, (state.kappa,))


def _shares(many: ManyFits) -> dict[str, str]:
    """The two ways to give up add up to the whole. The second takes the rounding, as w = 0 must not change with κ."""
    whole, zero = round(100 * many.one_sided[0], 1), round(100 * many.zero_w[0], 1)
    percents = {"share": whole, "zero_share": zero, "missing_share": whole - zero}
    return {name: fixed(percent, 1, "%") for name, percent in percents.items()}


def _facts_of_many(many: ManyFits) -> dict[str, Any]:
    return _shares(many) | {
        "useless_share": fixed(100 * many.useless[0], 1, "%"),
        "largest": fixed(many.largest_criterion[0]),
        "solved": bool(many.zero_w[0] > 0.5),
    }


def _many_card(many: ManyFits) -> Card:
    shares = _shares(many)
    figures = [ZERO_W(shares["zero_share"]), MISSING(shares["missing_share"])]
    name = counted("{count:,} sample", "{count:,} samples", REPEATS)
    return Card("many", name, "", ONE_SIDED(shares["share"]), figures)


def _criterion_chart(state: State, sample: Sample, criterion: float, curves: ManyFits | None) -> Plot:
    criteria = SVM().criterion(_path(state.model, state.seed).rules, sample.X, sample.y, penalty=np.array(KAPPAS))
    ceiling = np.full(len(KAPPAS), constant_cost(sample.y))
    marks = [
        layers.curve(ON_AXIS, ceiling, INK, _("constant rule"), "dash", 1.5),
        layers.curve(ON_AXIS, criteria, SVM.colour, SVM.label),
        *charts.spot(state.kappa, criterion, SVM.colour),
    ]
    if curves:
        marks.append(layers.curve(ON_AXIS, curves.mean_criterion, GREY, _("mean of all")))
    heights = charts.span([0.5, 1], criteria, curves.mean_criterion if curves else [])
    return charts.chart(charts.kappa_axis(KAPPAS), axis(_("Criterion Q"), heights), marks, small=state.step == PLAY)


def _share_chart(state: State, many: ManyFits, curves: ManyFits | None) -> Plot:
    marks = []
    for field, colour, name in ("one_sided", SVM.colour, ONE_SIDED.label), ("zero_w", INK, "w = 0"):
        shares = getattr(curves, field) if curves else np.full(len(KAPPAS), np.nan)
        marks.append(layers.curve(ON_AXIS, 100 * shares, colour, name))
        marks += charts.spot(state.kappa, 100 * getattr(many, field)[0], colour)
    return charts.chart(charts.kappa_axis(KAPPAS), axis(_("Samples, %"), (-4, 104)), marks, small=state.step == PLAY)


STEPS = [
    Step("weak", _screen, ("kappa",)),
    Step("ceiling", _screen, ("kappa",), {"kappa": "0.01"}),
    Step("zero", _screen, ("kappa", "seed")),
    Step("often", _screen, ("kappa", "balance")),
    Step(PLAY, _screen),
]
PAGE = Lesson("giving_up", State, STEPS, scenario_fits, needs).page()
