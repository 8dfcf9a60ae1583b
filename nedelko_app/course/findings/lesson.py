"""What the paper found: its table of mean risks, run again, and what decides it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from nedelko_core.distributions.base import NOISE_WEIGHT
from nedelko_core.figures import charts, layers
from nedelko_core.figures.plot import Plot, Trace, View, axis
from nedelko_core.figures.scene import fit_marks, home_view
from nedelko_core.figures.theme import GREY, INK
from nedelko_core.methods import Method
from nedelko_core.methods.fisher import THRESHOLD
from nedelko_core.parameters import Choice, steps
from nedelko_core.scenario import Scenario, fit_all
from nedelko_core.studies.paper_table import PAPER_N, PRINTED, PRINTED_STDERR
from nedelko_core.text import fixed
from nedelko_core.words import _

from ...ui import cards, legend, scene_plot
from ...ui.blocks import Cell, Field, PageLink, Table, Text
from ...ui.form import setting
from ...ui.screen import Card, Key, Screen
from .. import averages, primer
from ..averages import Outcome, Trial, is_clear, is_clearly_above
from ..chosen_model import PAPER_MODEL, model_menu
from ..gradual import Results
from ..steps import PLAY, Lesson, LessonState, Step
from . import comparison
from .comparison import DISPUTED_SVM, FISHER, LOGISTIC, MIDPOINT, NEARER_SVM, PLAIN_SVM, ROWS, THREE, trial_of

EXAMPLE = model_menu(("1", "2", "5"))
NOISE = replace(NOISE_WEIGHT, label=_("Noise weight ε"), stops=steps(0, 0.2, 0.02), beyond_stops=False)
SIZE = replace(primer.SIZE, stops=(6, 10, 16, 30, 60, 100, 200))
SOURCE = Choice(
    _("Source"),
    _("The table as the paper prints it, or as it comes out when the experiment is run again."),
    {"printed": _("The paper's"), "ours": _("Ours")},
)
GAP = cards.Quantity("gap", _("gap"), _("The mean risk of the worst of the three methods, minus that of the best."))

IDS = {FISHER: "fisher", MIDPOINT: "fisher", LOGISTIC: "logistic", PLAIN_SVM: "svm"}
COLUMN_NAMES = {
    FISHER: FISHER.label,
    LOGISTIC: LOGISTIC.label,
    PLAIN_SVM: _("SVM κ = 0"),
    DISPUTED_SVM: _("SVM κ = 0.2"),
    NEARER_SVM: _("SVM κ = 1/3"),
}
SYMBOLS = {FISHER: "circle", LOGISTIC: "circle", PLAIN_SVM: "circle", DISPUTED_SVM: "square"}
MODEL_SPAN = (0.5, 7.5)
MODEL_AXIS = axis(_("model"), MODEL_SPAN, dtick=1, showgrid=False)
SIZE_AXIS = primer.log_axis(_("sample size N"), SIZE.stops)
NOISY_VIEW = View.around(7)


@dataclass(frozen=True)
class State(LessonState):
    model: str = setting("1", PAPER_MODEL, menu=True)
    example: str = setting("1", EXAMPLE, menu=True)
    noise_weight: float = setting(0.0, NOISE)
    source: str = setting("printed", SOURCE, place="inline")
    threshold: str = setting("prior", THRESHOLD)
    n: int = setting(PAPER_N, SIZE)
    seed: int = setting(0, primer.SEED)

    @property
    def fisher(self) -> Method:
        return MIDPOINT if self.threshold == "midpoint" else FISHER


def trials(state: State) -> list[Trial]:
    match state.step:
        case "why":
            return []
        case "models" | "table" | "threshold":
            return [ROWS[int(state.model)], *ROWS.values()]
        case "noise":
            return [trial_of(1, noise_weight=weight) for weight in (state.noise_weight, *NOISE.stops)]
        case "size":
            numbers = map(int, (state.example, *EXAMPLE.options))
            return [trial_of(number, n) for number in numbers for n in (state.n, *SIZE.stops)]
    return [trial_of(int(state.model), state.n)]


def _one_sample(trial: Trial, methods: Sequence[Method], seed: int = 0, view: View | None = None) -> Screen:
    """One of a trial's many samples, with the methods' lines and their risks."""
    model = scene_plot.reused(trial.model)
    view = view or home_view(model)
    scenario = Scenario(model, tuple(methods), trial.n, seed)
    (fits,) = fit_all([scenario])
    marks = [mark for fit in fits for mark in fit_marks(fit, view)]
    return Screen(
        plots=[scene_plot.picture(model, view, scenario.sample, marks)],
        cards=[cards.fit_card(IDS[fit.method], fit, view=view) for fit in fits],
        legend=[*legend.POINTS_ON_DENSITIES, legend.BAYES, *scene_plot.outside(scenario.sample, view)],
    )


def _contest(outcome: Outcome, methods: Sequence[Method] = THREE, seed: int = 0, view: View | None = None) -> Screen:
    """The same picture, with the mean risks on its cards."""
    screen = _one_sample(outcome.trial, methods, seed, view)
    winner = outcome.winner(methods)
    return replace(
        screen,
        cards=[averages.mean_card(IDS[method], outcome, method) for method in methods],
        legend=[*screen.legend, averages.count_remark([outcome])],
        facts={"winner": IDS[winner] if winner else ""},
    )


def _why(state: State, outcome_of: Results) -> Screen:
    screen = _one_sample(ROWS[1], (FISHER, PLAIN_SVM), state.seed)
    own_fisher, own_svm = (float(card["risk"]) for card in screen.cards)
    fisher, svm = comparison.risks_by_seed()
    span = charts.span(fisher, svm, own_fisher, own_svm)
    marks = [
        layers.curve(span, span, GREY, width=1),
        layers.dots(fisher, svm, GREY, size=6),
        layers.dots([own_fisher], [own_svm], INK, size=12),
        layers.label(span[0], span[1], _("Fisher is better"), FISHER.colour, "bottom right"),
        layers.label(span[1], span[0], _("SVM is better"), PLAIN_SVM.colour, "top left"),
    ]
    chart = charts.chart(axis(_("Fisher's risk"), span), axis(_("SVM's risk"), span), marks)
    return replace(
        screen,
        plots=[*screen.plots, chart],
        legend=[*screen.legend, Key("circle", INK, _("this sample"))],
        facts={"svm_wins": int((svm < fisher).sum()), "solved": own_svm < own_fisher},
    )


def _models(state: State, outcome_of: Results) -> Screen:
    return primer.with_facts(_contest(outcome_of(ROWS[int(state.model)])), model=int(state.model), answer="a")


def _noise(state: State, outcome_of: Results) -> Screen:
    outcome = outcome_of(trial_of(1, noise_weight=state.noise_weight))
    screen = _contest(outcome, view=NOISY_VIEW)
    along = [outcome_of(trial_of(1, noise_weight=weight)) for weight in NOISE.stops]
    ends = (-0.025, 0.015)
    marks = [charts.upright(state.noise_weight, ends), primer.level(0, (-1, 1), FISHER.colour, dash="solid")]
    for rival in (LOGISTIC, PLAIN_SVM):
        marks += averages.mean_curve(NOISE.stops, [other.lead(FISHER, rival) for other in along], rival.colour)
    chart = charts.chart(axis(_("noise weight ε"), (-0.005, 0.205)), axis(_("mean risk minus Fisher's"), ends), marks)
    last = all(is_clear(outcome.lead(rival, FISHER)) for rival in (LOGISTIC, PLAIN_SVM))
    return replace(
        screen,
        plots=[*screen.plots, chart],
        legend=[*screen.legend, averages.INTERVAL],
        facts={"first": screen.facts["winner"] == "fisher", "last": last, "solved": last},
    )


def _table(state: State, outcome_of: Results) -> Screen:
    ours = state.source == "ours"
    outcomes = _rows(outcome_of)
    methods = list(COLUMN_NAMES) if ours else comparison.PRINTED_METHODS
    cells = {number: _our_row(outcomes[number]) if ours else _printed_row(number) for number in ROWS}
    rows: list[list[str | Cell]] = [[PAPER_MODEL.options[str(number)], *row] for number, row in cells.items()]
    table = Table([_("Model"), _("Bayes"), *(COLUMN_NAMES[method] for method in methods)], rows, compact=True)
    caption = _("Our mean risks at N = 30.") if ours else _("The paper's mean risks at N = 30, each ± 0.002.")
    return Screen(
        above=[Field("source"), table, Text(caption, "caption")],
        plots=[_differences_chart(outcomes)],
        legend=[
            *(Key(symbol, method.colour, COLUMN_NAMES[method]) for method, symbol in SYMBOLS.items()),
            Key("shade", GREY, _("three standard errors of the paper")),
            averages.count_remark(outcomes.values()),
        ],
        facts={
            "settled": all(outcome.is_final for outcome in outcomes.values()),
            "others_agree": not any(comparison.disagreements(outcomes, method) for method in THREE),
            "too_high": comparison.disagreements(outcomes, DISPUTED_SVM),
        },
    )


def _rows(outcome_of: Results) -> dict[int, Outcome]:
    return {number: outcome_of(trial) for number, trial in ROWS.items()}


def _printed_row(number: int) -> list[Cell]:
    bayes, *risks = PRINTED[number]
    return [Cell(fixed(bayes, 3), look="faint"), *(_risk_cell(risk, risk == min(risks)) for risk in risks)]


def _our_row(outcome: Outcome) -> list[Cell]:
    winner = outcome.winner(list(COLUMN_NAMES))
    cells = [_risk_cell(outcome.mean(method).mean, method == winner) for method in COLUMN_NAMES]
    return [Cell(fixed(outcome.trial.model.bayes_risk(), 3), look="faint"), *cells]


def _risk_cell(risk: float, best: bool) -> Cell:
    return Cell(fixed(risk, 3), look="strong" if best else "plain")


def _differences_chart(outcomes: Mapping[int, Outcome]) -> Plot:
    allowed = np.full(2, 3 * PRINTED_STDERR)
    marks = [layers.ribbon(MODEL_SPAN, -allowed, allowed, GREY)]
    for shift, (method, symbol) in zip((-0.15, 0, 0.15, 0), SYMBOLS.items(), strict=True):
        differences = [comparison.printed(number, method) - row.mean(method).mean for number, row in outcomes.items()]
        marks.append(layers.dots(np.add(list(ROWS), shift), differences, method.colour, symbol, size=11))
    return charts.chart(MODEL_AXIS, axis(_("the paper's minus ours"), (-0.012, 0.028)), marks)


def _threshold(state: State, outcome_of: Results) -> Screen:
    marks: list[Trace] = [primer.level(0, MODEL_SPAN, INK, dash="solid")]
    outcomes = _rows(outcome_of)
    leads = {number: comparison.lead_over_rivals(outcome, state.fisher) for number, outcome in outcomes.items()}
    for number, lead in leads.items():
        sides = [number - 0.3, number + 0.3]
        marks.append(layers.ribbon(sides, [0, 0], [lead.mean, lead.mean], FISHER.colour, opacity=0.7))
        marks.append(charts.upright(number, (lead.mean - lead.margin, lead.mean + lead.margin), INK))
    winners = [outcome.winner((state.fisher, LOGISTIC, PLAIN_SVM)) for outcome in outcomes.values()]
    return Screen(
        plots=[charts.chart(MODEL_AXIS, axis(_("Fisher's lead"), (-0.02, 0.02)), marks)],
        legend=[Key("solid", INK, averages.INTERVAL.meaning), averages.count_remark(outcomes.values())],
        facts={"midpoint": state.threshold == "midpoint", "wins": winners.count(state.fisher), "answer": "c"},
    )


def _size(state: State, outcome_of: Results) -> Screen:
    number = int(state.example)
    along = [outcome_of(trial_of(number, n)) for n in SIZE.stops]
    gap = comparison.gap(outcome_of(trial_of(number, state.n)))
    ends = (0, 0.025)
    marks = [
        charts.upright(PAPER_N, ends, GREY, "dash"),
        *averages.mean_curve(SIZE.stops, [comparison.gap(outcome) for outcome in along], INK),
        *charts.spot(state.n, gap.mean, INK),
    ]
    wider = is_clearly_above(gap, comparison.gap(outcome_of(trial_of(number))))
    return Screen(
        plots=[charts.chart(SIZE_AXIS, axis(_("worst mean risk minus the best"), ends), marks)],
        cards=[Card("gap", _("The three methods"), INK, GAP(fixed(gap.mean, 3)))],
        legend=[Key("dash", GREY, _("the paper's N")), averages.INTERVAL, averages.count_remark(along)],
        facts={"size": state.n, "gap": fixed(gap.mean, 3), "wider": wider, "solved": wider and state.n > PAPER_N},
    )


def _play(state: State, outcome_of: Results) -> Screen:
    trial = trial_of(int(state.model), state.n)
    screen = _contest(outcome_of(trial), (state.fisher, LOGISTIC, PLAIN_SVM), state.seed)
    return replace(
        screen,
        cards=[*screen.cards, cards.bayes_card(scene_plot.reused(trial.model))],
        below=[PageLink("experiment", _("Open in the experiment"), given=True)],
    )


STEPS = [
    Step("why", _why, ("seed",)),
    Step("models", _models, ("model",)),
    Step("noise", _noise, ("noise_weight",)),
    Step("table", _table, ("source",)),
    Step("threshold", _threshold, ("threshold",)),
    Step("size", _size, ("example", "n")),
    Step(PLAY, _play, ("model", "threshold", "n", "seed")),
]
COVER = {"step": "models", "model": "5"}
PAGE = Lesson("findings", State, STEPS, needs=trials).page()
