"""Which errors matter: misses and false alarms, the ROC curve, the expected cost, precision, and calibration."""

import math
from dataclasses import dataclass, replace

import numpy as np
from cachetools.func import lru_cache

from nedelko_core.arrays import Array
from nedelko_core.distributions import Distribution, TwoNormals
from nedelko_core.distributions.base import BALANCE, COST, NOISE_WEIGHT
from nedelko_core.figures import charts, layers
from nedelko_core.figures.dataset import roc_chart
from nedelko_core.figures.density import bayes_boundary
from nedelko_core.figures.plot import Plot, Trace, View, axis
from nedelko_core.figures.scene import fit_marks
from nedelko_core.figures.theme import BLUE, GREEN, GREY, INK
from nedelko_core.fits import Fit
from nedelko_core.methods import SVM, Logistic, Method
from nedelko_core.parameters import Choice, Number, steps
from nedelko_core.rules import LinearRule
from nedelko_core.scenario import Scenario
from nedelko_core.tables.estimates import HeldOut
from nedelko_core.text import fixed, short
from nedelko_core.words import _

from ...ui import cards, legend, scene_plot
from ...ui.blocks import Table
from ...ui.form import setting
from ...ui.screen import Card, Figure, Key, Screen
from .. import primer
from ..steps import PLAY, Lesson, LessonState, Step, scenario_fits
from .calibration import reliability

SHARE = replace(
    BALANCE,
    label=_("Share of the ill π₊"),
    help=_("The chance of class +1, before any test."),
    stops=(0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5),
)
THRESHOLD = Number(_("Threshold t"), _("The rule says “ill” where the score is at least this."), steps(-4, 4, 0.2))
MISS_COST = replace(COST, label=_("Cost of a miss c"), stops=(1, 2, 3, 5, 9, 15, 20, 50))
MEAN = Number(_("Separation"), _("The class means lie at plus and minus this, along x₁."), steps(0.2, 3, 0.2))
NOISE = replace(NOISE_WEIGHT, label=_("Noise weight ε"), stops=steps(0, 0.3, 0.05), beyond_stops=False)
SIZE = replace(primer.SIZE_TO_INFINITY, stops=(10, 20, 30, 50, 100, 300, 1000, math.inf))
METHODS: dict[str, Method] = {"logistic": Logistic(), "svm": SVM()}
METHOD = Choice(_("Method"), _("Whose score to check."), {key: method.label for key, method in METHODS.items()})

RECALL = cards.Quantity("hits", _("recall"), _("The share of class +1 that the rule calls +1."))
PRECISION = cards.Quantity("precision", _("precision"), _("The share of class +1 among those that the rule calls +1."))

PATIENTS = TwoNormals()
RULE = Logistic().fit_distribution(PATIENTS)  # its score is ln(p₊/p₋), whatever the classes' shares
SCORE_SPAN = (-6, 6)
SCORES = np.linspace(*SCORE_SPAN, 121)
WANTED_RECALL = 0.9
MOST_FALSE_ALARMS = 0.45
FAIR_PRECISION, FAIR_RECALL = 0.5, 0.4  # the goal of the task on precision
COUNTED = 1000  # patients in the confusion matrix
THRESHOLDS = np.linspace(-8, 9, 171)  # they take the recall from all but 1 to all but 0
NEARLY_LEAST = 1.01  # of the least cost: every cost has a stop of the threshold that is this near
RARE = 0.1  # the share of the ill in the step on costs
VIEW = View.around(4.5)
CLASS_KEYS = legend.classes(("solid", "solid"), (_("ill"), _("healthy")))
ERROR_KEYS = [Key("shade", BLUE, cards.MISSES.label), Key("shade", GREEN, cards.FALSE_ALARMS.label)]


@dataclass(frozen=True)
class State(LessonState):
    method: str = setting("logistic", METHOD)
    mean: float = setting(2.0, MEAN)
    share: float = setting(RARE, SHARE)
    cost: float = setting(5.0, MISS_COST)
    threshold: float = setting(0.0, THRESHOLD)
    noise_weight: float = setting(0.0, NOISE)
    n: float = setting(math.inf, SIZE)
    seed: int = setting(0, primer.SEED)

    @property
    def scenario(self) -> Scenario:
        """What a step fits. The first five fit nothing: they keep the best score, and move only its threshold."""
        match self.step:
            case "calibration":
                return Scenario(scene_plot.reused(TwoNormals(mean=(self.mean, 0))), (METHODS[self.method],), math.inf)
            case "promise":
                model = scene_plot.reused(TwoNormals(noise_weight=self.noise_weight))
                return Scenario(model, (Logistic(),), self.n, self.seed)
        methods = (Logistic(cost=self.cost), SVM(cost=self.cost)) if self.step == PLAY else ()
        return Scenario(_patients(self.share), methods, self.n, self.seed)


def _patients(share: float) -> Distribution:
    return scene_plot.reused(TwoNormals(balance=share))


def _cut_at(threshold: float | Array) -> LinearRule:
    return LinearRule(np.broadcast_to(RULE.w, (*np.shape(threshold), 2)), RULE.w0 - threshold)


def _best_threshold(share: float) -> float:
    return math.log((1 - share) / share)


def _bells_chart(model: Distribution, threshold: float, title: str, top: float, scale: float = 1) -> Plot:
    """Each class's scores, with those on the wrong side of the threshold filled in."""
    scores = np.sort(np.append(SCORES, threshold))
    all_heights = scale * model.project(RULE).densities(scores)
    wrong_sides = scores <= threshold, scores >= threshold
    marks = []
    for heights, wrong, colour in zip(all_heights, wrong_sides, (BLUE, GREEN), strict=True):
        marks.append(layers.ribbon(scores[wrong], 0 * heights[wrong], heights[wrong], colour, opacity=0.45))
        marks += layers.given([layers.curve(scores, heights, colour)])
    marks.append(charts.upright(threshold, (0, top), INK, width=2.5))
    return charts.chart(axis(_("score f"), SCORE_SPAN, dtick=2), axis(title, (0, top)), marks)


@lru_cache(maxsize=1)
def _exact_roc() -> Trace:
    curve = PATIENTS.roc(RULE)
    return layers.curve(curve.false_alarms, curve.hits, INK)


def _error_figures(model: Distribution, rule: LinearRule) -> list[Figure]:
    misses, false_alarms = model.class_errors(rule)
    return [cards.MISSES(fixed(misses, 3)), cards.FALSE_ALARMS(fixed(false_alarms, 3))]


def _errors(state: State) -> Screen:
    model, threshold = _patients(state.share), _best_threshold(state.share)
    rule = _cut_at(threshold)
    card = Card("bayes", _("Bayes"), INK, cards.RISK(fixed(model.risk(rule), 3)), _error_figures(model, rule))
    even_misses, rare_misses = (
        _patients(share).class_errors(_cut_at(_best_threshold(share)))[0] for share in (0.5, RARE)
    )
    return Screen(
        plots=[_bells_chart(model, threshold, _("share × density"), top=0.26)],
        cards=[card],
        legend=[*CLASS_KEYS, *ERROR_KEYS],
        facts={
            "misses": round(100 * model.class_errors(rule)[0]),
            "risk": card["risk"],
            "share": short(state.share),
            "rare": state.share <= RARE,
            "answer": "b" if rare_misses > even_misses else "a",
        },
    )


def _roc(state: State) -> Screen:
    misses, false_alarms = PATIENTS.class_errors(_cut_at(state.threshold))
    goal = layers.ribbon([0, MOST_FALSE_ALARMS], [WANTED_RECALL] * 2, [1, 1], GREY, opacity=0.3)
    roc = roc_chart([*layers.given([goal]), _exact_roc(), *charts.spot(false_alarms, 1 - misses, INK)])
    figures = [cards.FALSE_ALARMS(fixed(false_alarms, 3))]
    return Screen(
        plots=[_bells_chart(PATIENTS, state.threshold, _("density"), top=0.27, scale=2), roc],
        cards=[Card("yours", _("Your threshold"), INK, RECALL(fixed(1 - misses, 3)), figures)],
        legend=[*CLASS_KEYS, *ERROR_KEYS, Key("shade", GREY, _("the task's goal"), given=True)],
        facts={"solved": bool(1 - misses >= WANTED_RECALL and false_alarms <= MOST_FALSE_ALARMS)},
    )


def _cost(state: State) -> Screen:
    model, rule = _patients(RARE), _cut_at(state.threshold)
    cost, least = model.expected_cost(rule, state.cost), model.bayes_cost(state.cost)
    misses, false_alarms = model.class_errors(rule)
    slope = (1 - RARE) / (state.cost * RARE)
    across = np.array([-0.1, 1.1])
    equal_cost = layers.curve(across, 1 - misses + slope * (across - false_alarms), GREY, dash="dash", width=2)
    costs = model.expected_cost(_cut_at(SCORES), state.cost)
    ends = (0, 1.5)
    place = charts.upright(state.threshold, ends)  # a high cost takes the spot off the chart
    marks = [place, layers.curve(SCORES, costs, INK), *charts.spot(state.threshold, cost, INK)]
    best = bool(cost <= NEARLY_LEAST * least)
    return Screen(
        plots=[
            roc_chart([equal_cost, _exact_roc(), *charts.spot(false_alarms, 1 - misses, INK)]),
            charts.chart(axis(_("threshold t"), (-4.2, 4.2), dtick=2), axis(cards.COST.label, ends), marks),
        ],
        cards=[Card("yours", _("Your threshold"), INK, cards.COST(fixed(cost, 3)), _error_figures(model, rule))],
        legend=[Key("dash", GREY, _("points of equal cost"))],
        facts={"best": best, "cut": fixed(1 / (1 + state.cost), 2), "solved": best and state.cost >= 5},
    )


def _sample(state: State) -> Screen:
    marks = [_exact_roc()]
    shown = [Card("exact", _("Exact curve"), INK, cards.AUC(fixed(PATIENTS.auc(RULE), 3)))]
    sample = state.scenario.sample
    ill = int((sample.y > 0).sum()) if sample else 0
    both = sample is not None and 0 < ill < len(sample.y)
    if sample and both:
        measured = HeldOut(RULE.decision(sample.X), sample.y, len(sample.y))
        marks.append(layers.curve(*measured.roc, Logistic.colour, width=2))
        shown.append(Card("sample", _("This sample's curve"), Logistic.colour, cards.AUC(fixed(measured.auc, 3))))
    return Screen(
        plots=[roc_chart(marks)],
        cards=shown,
        facts={"exact": sample is None, "both": both, "ill": ill, "answer": "c"},
    )


def _recall_and_precision(share: float, threshold: float | Array) -> tuple[Array, Array]:
    misses, false_alarms = PATIENTS.class_errors(_cut_at(threshold)).T
    found = share * (1 - misses)
    return 1 - misses, found / (found + (1 - share) * false_alarms)


def _confusion_matrix(share: float, threshold: float) -> Table:
    misses, false_alarms = PATIENTS.class_errors(_cut_at(threshold))
    ill = round(COUNTED * share)
    healthy = COUNTED - ill
    missed, alarmed = round(ill * misses), round(healthy * false_alarms)
    rows = [[_("Ill"), str(ill - missed), str(missed)], [_("Healthy"), str(alarmed), str(healthy - alarmed)]]
    return Table([_("Of 1,000 patients"), _("Called ill"), _("Called healthy")], rows)


def _precision(state: State) -> Screen:
    recall, precision = map(float, _recall_and_precision(state.share, state.threshold))
    rare = state.share < 0.5
    ends = (-0.02, 1.02)
    marks = [layers.curve(*_recall_and_precision(0.5, THRESHOLDS), GREY, width=1.5)] if rare else []
    marks += [
        primer.level(state.share, (0, 1), GREY),
        layers.curve(*_recall_and_precision(state.share, THRESHOLDS), INK),
        *charts.spot(recall, precision, INK),
    ]
    card = Card("yours", _("Your threshold"), INK, PRECISION(fixed(precision, 3)), [RECALL(fixed(recall, 3))])
    return Screen(
        plots=[charts.chart(axis(RECALL.label, ends), axis(PRECISION.label, ends), marks)],
        cards=[card],
        below=[_confusion_matrix(state.share, state.threshold)],
        facts={
            "recall": fixed(recall, 3),
            "precision": fixed(precision, 3),
            "rare": rare,
            "answer": "b",
            "solved": state.share <= RARE and precision >= FAIR_PRECISION and recall >= FAIR_RECALL,
        },
    )


def _calibration(state: State, fit: Fit) -> Screen:
    return primer.with_facts(reliability(fit), svm=state.method == "svm", answer="b")


def _promise(state: State, fit: Fit) -> Screen:
    screen = reliability(fit)
    fooled = screen.facts["overconfident"] and state.noise_weight == 0
    return primer.with_facts(screen, exact=fit.sample is None, solved=fooled)


def _play(state: State, *fits: Fit) -> Screen:
    model, sample = state.scenario.model, fits[0].sample
    marks = [*(mark for fit in fits for mark in fit_marks(fit, VIEW)), bayes_boundary(model, VIEW, state.cost)]
    shown = []
    for key, fit in zip(METHODS, fits, strict=True):
        cost = cards.COST(fixed(model.expected_cost(fit.rules[0], state.cost), 3))
        figures = _error_figures(model, fit.rules[0])
        shown.append(Card(key, fit.method.label, fit.method.colour, cost, figures, cards.note(fit, VIEW)))
    least = replace(cards.LEAST_COST, meaning=_("The least expected cost of any rule."))
    shown.append(Card("bayes", _("Bayes"), INK, least(fixed(model.bayes_cost(state.cost), 3)), dash="dot"))
    return Screen(
        plots=[scene_plot.picture(model, VIEW, sample, marks, bayes=False)],
        cards=shown,
        legend=primer.scene_keys(sample, VIEW),
    )


STEPS = [
    Step("errors", _errors, ("share",), {"share": "0.5"}, printed={"share": "0.1"}),
    Step("roc", _roc, ("threshold",), {"threshold": "1"}),
    Step("cost", _cost, ("cost", "threshold"), {"cost": "1", "threshold": "2.2"}),
    Step("sample", _sample, ("share", "n", "seed"), {"share": "0.5", "n": "100"}),
    Step("precision", _precision, ("share", "threshold"), {"share": "0.5"}, printed={"share": "0.1"}),
    Step("calibration", _calibration, ("method", "mean")),
    Step("promise", _promise, ("noise_weight", "n", "seed")),
    Step(PLAY, _play, ("share", "cost", "n", "seed")),
]
COVER = {"step": "roc"}
PAGE = Lesson("costs", State, STEPS, scenario_fits).page()
