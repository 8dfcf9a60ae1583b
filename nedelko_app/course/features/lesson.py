"""Many features: useless ones hurt, Fisher's risk peaks near d = N, and penalties help."""

import math
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from cachetools.func import lru_cache

from nedelko_core.distributions.many_features import CORRELATION
from nedelko_core.figures import charts, layers
from nedelko_core.figures.plot import Trace, axis
from nedelko_core.figures.theme import GREY, INK
from nedelko_core.methods import SVM, Fisher, Logistic, Method
from nedelko_core.parameters import Choice, Number
from nedelko_core.scenario import Scenario
from nedelko_core.text import fixed
from nedelko_core.words import _

from ...ui import cards
from ...ui.form import Form, setting
from ...ui.screen import Card, Key, Screen
from ...ui.settings import kappa_control
from .. import primer
from ..averages import Trial
from ..gradual import Results
from ..steps import PLAY, Lesson, LessonState, Step
from . import corners, peak, views
from .mathematics import MANY, PATIENTS, USEFUL, fitted, model_of
from .peak import FEATURES, LAMBDA, SIZE, trial

OVERLAPPING = 2  # a seed on which the three useful features alone leave some training error

USELESS = Number(
    _("Useless features"),
    _("They have the same distribution in both classes."),
    (0, 1, 2, 3, 5, 7, 10, 13, 17, 22, 27),
    whole=True,
)
KAPPA = Number(
    _("Penalty's weight κ"),
    _("How much the weights' size counts against the mean loss."),
    (0.003, 0.005, 0.01, 0.02, 0.03, 0.05, 0.08, 0.1, 0.125, 0.16, 0.2, 0.25, 0.3, 0.4, 0.5, 0.7, 1),
)
NORM = Choice(_("Penalty"), _("L2 adds up the weights' squares, and L1 their absolute values."), {"2": "L2", "1": "L1"})
RHO = replace(CORRELATION, stops=(0, 0.2, 0.4, 0.6, 0.8), beyond_stops=False)
METHODS: dict[str, tuple[str, Method]] = {
    "fisher": (Fisher.label, Fisher()),
    "logistic": (_("Logistic, L2"), Logistic()),
    "sparse_logistic": (_("Logistic, L1"), Logistic(norm=1)),
    "svm": (_("SVM, L2"), SVM()),
    "sparse_svm": (_("SVM, L1"), SVM(norm=1)),
}
METHOD = Choice(_("Method"), _("Which method to fit."), {key: label for key, (label, _method) in METHODS.items()})
PENALTY = Number(
    _("Penalty's weight"), _("The ridge λ for Fisher, and κ for the others."), (0, 0.003, 0.01, 0.03, 0.1, 0.3, 1)
)
KEPT = cards.Quantity("kept", _("features in use"), _("How many weights are not exactly 0."))
SECOND_WEIGHT = cards.Quantity("second", _("weight w₂"))


@dataclass(frozen=True)
class State(LessonState):
    useless: int = setting(0, USELESS)
    method: str = setting("fisher", METHOD, menu=True)
    d: int = setting(MANY, FEATURES)
    penalty: float = 0.1
    n: int = setting(PATIENTS, SIZE)
    ridge: float = setting(0.0, LAMBDA)
    norm: str = setting("2", NORM)
    kappa: float = 0.01
    correlation: float = setting(0.0, RHO)
    seed: int = setting(0, primer.SEED)

    @classmethod
    def read(cls, form: Form) -> Self:
        """Fisher's ridge has no C, and nor has a fit at N = ∞."""
        values = cls.read_settings(form)
        n = math.inf if values["method"] == "fisher" else values["n"]
        penalty = kappa_control(form, PENALTY, cls.penalty, n, key="penalty")
        kappa = kappa_control(form, KAPPA, cls.kappa, math.inf if form.link["step"] == "corner" else PATIENTS)
        return cls(**values, penalty=penalty, kappa=kappa)


def trials(state: State) -> list[Trial]:
    match state.step:
        case "peak":
            return [trial(d) for d in (state.d, *FEATURES.stops)]
        case "patients":
            return [trial(MANY, n) for n in (state.n, *SIZE.stops)]
        case "ridge":
            return [trial(d, ridge=ridge) for ridge in (state.ridge, *LAMBDA.stops) for d in FEATURES.stops]
    return []


def _useless(state: State, outcome_of: Results) -> Screen:
    fit, fewest, most = (
        fitted(Fisher(), USEFUL + count, seed=OVERLAPPING) for count in (state.useless, 0, int(USELESS.stops[-1]))
    )
    return Screen(
        plots=[views.projection_chart(fit), views.weights_chart(fit, slots=USEFUL + int(USELESS.stops[-1]))],
        cards=[
            cards.fit_card("method", fit, [cards.TRAINING_ERROR]),
            cards.bayes_card(model_of(USEFUL + state.useless)),
        ],
        legend=[*views.PROJECTION_KEYS, *views.WEIGHT_KEYS],
        facts={
            "d": USEFUL + state.useless,
            "useless": state.useless,
            "answer": "c" if most.risk[0] > fewest.risk[0] else "a",
        },
    )


@lru_cache(maxsize=2)
def _path_marks(norm: int) -> list[Trace]:
    """Every weight against κ, with the useful features' on top."""
    kappas = np.geomspace(KAPPA.stops[0], KAPPA.stops[-1], 60)
    weights = Scenario(model_of(MANY), (), PATIENTS).fit(Logistic(norm=norm), kappas).rules.w.T
    broken = np.pad(weights, ((0, 0), (0, 1)), constant_values=math.nan)
    across = np.append(kappas, math.nan)
    return [
        layers.curve(np.tile(across, MANY - USEFUL), broken[USEFUL:].ravel(), GREY, width=1),
        layers.curve(np.tile(across, USEFUL), broken[:USEFUL].ravel(), Logistic.colour),
    ]


def _sparse(state: State, outcome_of: Results) -> Screen:
    fit = fitted(Logistic(state.kappa, norm=int(state.norm)), MANY)
    in_use = fit.rules[0].w != 0
    useful, useless = int(in_use[:USEFUL].sum()), int(in_use[USEFUL:].sum())
    ends = (-1.2, 4)
    marks = [*_path_marks(int(state.norm)), charts.upright(state.kappa, ends, INK)]
    return Screen(
        plots=[charts.chart(charts.kappa_axis(KAPPA.stops), axis(_("weight"), ends), marks), views.weights_chart(fit)],
        cards=[cards.fit_card("method", fit, more=[KEPT(str(useful + useless))])],
        legend=[
            Key("solid", Logistic.colour, _("useful feature")),
            *views.WEIGHT_KEYS,
        ],
        facts={"useful": useful, "useless": useless, "solved": useful == USEFUL and not useless},
    )


def _corner(state: State, outcome_of: Results) -> Screen:
    norm = int(state.norm)
    rule = Logistic(state.kappa, norm=norm).fit_distribution(corners.MODEL)
    zeros = int((rule.w == 0).sum())
    second = SECOND_WEIGHT(fixed(rule.w[1], 3) if rule.w[1] else "0")
    return Screen(
        plots=[corners.picture(rule, norm)],
        cards=[Card("method", Logistic.label, Logistic.colour, second)],
        legend=[
            Key("shade", Logistic.colour, _("no greater penalty")),
            Key("solid", INK, _("the same loss")),
            Key("x-thin-open", INK, _("the least loss")),
        ],
        facts={"diamond": norm == 1, "zeros": zeros, "answer": "b"},
    )


def _play(state: State, outcome_of: Results) -> Screen:
    _label, method = METHODS[state.method]
    fit = fitted(method.with_penalty(state.penalty), state.d, state.n, state.seed, state.correlation)
    kept = KEPT(str(np.count_nonzero(fit.rules.w)))
    return Screen(
        plots=[views.projection_chart(fit), views.weights_chart(fit)],
        cards=[
            cards.fit_card("method", fit, [cards.TRAINING_ERROR], more=[kept]),
            cards.bayes_card(model_of(state.d, state.correlation)),
        ],
        legend=[*views.PROJECTION_KEYS, *views.WEIGHT_KEYS],
    )


STEPS = [
    Step("useless", _useless, ("useless",), printed={"useless": "27"}),
    Step(
        "peak", lambda state, outcome_of: peak.along_d(state.d, outcome_of), ("d",), {"d": "25"}, printed={"d": "100"}
    ),
    Step(
        "patients",
        lambda state, outcome_of: peak.along_n(state.n, outcome_of),
        ("n",),
        {"n": "20"},
        printed={"n": "200"},
    ),
    Step("ridge", lambda state, outcome_of: peak.with_ridge(state.ridge, outcome_of), ("ridge",)),
    Step("sparse", _sparse, ("norm", "kappa")),
    Step("corner", _corner, ("norm", "kappa"), {"norm": "1", "kappa": "0.05"}),
    Step(PLAY, _play, ("method", "d", "n", "penalty", "correlation", "seed")),
]
COVER = {"step": "useless", "useless": "17"}
PAGE = Lesson("features", State, STEPS, needs=trials).page()
