"""The losses against the margin, with the sample's points on them (Fig. 1)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from cachetools.func import lru_cache

from nedelko_core.arrays import Array
from nedelko_core.distributions import paper_model
from nedelko_core.edits import Edit, Sample
from nedelko_core.figures import charts, layers
from nedelko_core.figures.plot import Plot, PointFigure, View, axis
from nedelko_core.figures.scene import fit_marks, points_of
from nedelko_core.figures.theme import GREY, INK
from nedelko_core.fits import Fit
from nedelko_core.formats.links import Switch
from nedelko_core.losses import LOSSES
from nedelko_core.methods import Fisher, Method
from nedelko_core.parameters import Choice, Number, steps
from nedelko_core.rules import Status
from nedelko_core.scenario import Scenario, fit_all, fit_together
from nedelko_core.text import fixed
from nedelko_core.words import _

from ...ui import cards, legend, scene_plot
from ...ui.form import Form
from ...ui.screen import Card, Key, Screen
from ...ui.settings import in_explorer
from ..primer import ERROR_KEY, SEED, class_dots, crosses
from ..steps import PLAY, Lesson, LessonState, Step
from .mathematics import METHODS, loss_at, pulls, turned

LOSS = Choice(_("Loss"), _("Each loss has its own method."), {key: loss.label for key, loss in LOSSES.items()})
BITS = Switch(_("Logistic loss in bits"), _("Divided by ln 2, it too is nowhere below the 0-1 loss."))
TURN = Number(_("Turn the line, in degrees"), _("Anticlockwise, from where the method put it."), steps(-60, 60, 1))
EXTRA = Number(_("The extra point's x₂"), _("It belongs to class +1, and its x₁ is 0."), steps(-12, 6, 1))
MEAN_LOSS = cards.Quantity("mean_loss", _("mean loss"), _("The losses of the sample's points, averaged."))
PULLING = cards.Quantity(
    "pulling", _("points that matter"), _("Those where the loss is more than 2% as steep as at the steepest point.")
)

N = 30
MODEL = paper_model(1)
HOME = View.around(5)
WIDE = View(-13, 13, -13, 7)  # holds the extra point
TURNS = np.array(steps(-60, 60, 0.25))
LEAST_MARGINS = (-2.5, 3)  # the chart of losses spans at least these
LEAST_LOSSES = (0, 3.5)
HARM = 0.01  # the task's rise in risk


@dataclass(frozen=True)
class State(LessonState):
    loss: str = "hinge"
    bits: bool = False
    seed: int = 1
    view: View | None = None
    turn: float = 0
    extra: float = 0
    concealed: bool = False

    @classmethod
    def read(cls, form: Form) -> Self:
        step = form.link["step"]
        return cls(
            loss=form.control("loss", LOSS, cls.loss),
            bits=form.control("bits", BITS, cls.bits),
            seed=form.seed(cls.seed) if step == PLAY else form.control("seed", SEED, cls.seed),
            view=form.view(),
            turn=form.control("turn", TURN, 40.0, show=step == "stairs"),
            extra=form.control("extra", EXTRA, -2.0, show=step == "extra"),
            concealed=form.concealed,
        )

    @property
    def method(self) -> Method:
        return METHODS["squared" if self.step == "fisher" else self.loss]

    @property
    def plain(self) -> Scenario:
        return Scenario(MODEL, (self.method,), N, self.seed)

    @property
    def scenario(self) -> Scenario:
        if self.step == "extra":
            return replace(self.plain, edits=(Edit(None, 1, (0, self.extra)),))
        return self.plain


def _fits(states: Sequence[State]) -> list[tuple]:
    """Each state has two fits: the step's own, and one to compare it with. Then comes its sample."""
    own = fit_together([state.scenario for state in states], [state.method for state in states])
    rivals = [Fisher() if state.step == "fisher" else state.method for state in states]
    others = fit_together([state.plain for state in states], rivals)
    return [(fit, other, fit.sample) for fit, other in zip(own, others, strict=True)]


def _on_the_losses(state: State, fit: Fit, _other: Fit, sample: Sample) -> Screen:
    view = state.view or HOME
    margins = fit.rules[0].margins(sample.X, sample.y)
    mean_loss = loss_at(state.loss, margins, state.bits).mean()
    strengths = pulls(state.loss, margins)
    pulling = int(np.count_nonzero(strengths))
    shows_pulls = state.step in ("pull", PLAY)

    marks = fit_marks(fit, view, band=state.step == PLAY)
    keys = [*legend.POINTS]
    figures = [MEAN_LOSS(fixed(mean_loss))]
    if shows_pulls:
        marks += layers.halos(sample.X, strengths, fit.method.colour)
        keys.append(Key("circle-open", fit.method.colour, _("larger where the loss is steeper")))
        figures.append(PULLING(_("{some} of {all}", some=pulling, all=N)))
    shown = [cards.fit_card("fit", fit, [cards.TRAINING_ERROR], view, figures)]
    if state.step == PLAY:
        shown.insert(0, cards.bayes_card(MODEL))
        if fit.has_band:
            keys.append(legend.band(fit.method))

    facts = {
        "loss": state.loss,
        "bits": state.bits,
        "endless_fall": bool(fit.rules.has(Status.SEPARABLE)[0]),
        "mean_loss": fixed(mean_loss, 3),
        "error": fixed(fit.training_error[0], 3),
        "bounds": state.bits or state.loss != "logistic",
        "pulling": pulling,
        "answer": "c",
    }
    return Screen(
        plots=[
            scene_plot.picture(MODEL, view, sample, marks, [fit], bayes=state.step == PLAY),
            _loss_chart(state, sample, margins, strengths if shows_pulls else None),
        ],
        cards=shown,
        legend=[*keys, *scene_plot.outside(sample, view)],
        below=[in_explorer(state.scenario)] if state.step == PLAY else [],
        facts=facts | (_whose_risk_is_least(state.seed) if state.step == PLAY else {}),
    )


@lru_cache(maxsize=64)
def _whose_risk_is_least(seed: int) -> dict[str, Any]:
    """The 0-1 loss's line against the best of the surrogates'."""
    (fits,) = fit_all([Scenario(MODEL, tuple(METHODS.values()), N, seed)])
    risks = {key: float(fit.risk[0]) for key, fit in zip(METHODS, fits, strict=True)}
    counted, surrogate = risks.pop("zero_one"), min(risks.values())
    return {
        "counted_risk": fixed(counted),
        "surrogate_risk": fixed(surrogate),
        "counting_wins": counted < surrogate,
        "answer": "a" if counted < surrogate else "b",
    }


def _loss_chart(state: State, sample: Sample, margins: Array, strengths: Array | None) -> Plot:
    """The chosen loss with the sample on it, and the losses that the step compares it with."""
    losses = loss_at(state.loss, margins, state.bits)
    ends = LEAST_MARGINS if state.concealed else charts.span(margins, LEAST_MARGINS)
    grid = np.union1d(np.linspace(ends[0], ends[1], 121), [-1e-6, 0, 1])  # with the step and the corner
    marks = []
    for key, loss in LOSSES.items():
        if key in (state.loss, "zero_one") or state.step in ("bounds", PLAY):
            width = 3.5 if key == state.loss else 1.3
            marks.append(
                layers.curve(grid, loss_at(key, grid, state.bits), METHODS[key].colour, loss.label, width=width)
            )
    marks += class_dots(margins, losses, sample.y)
    on_curve = np.column_stack([margins, losses])
    if strengths is not None:
        marks += layers.halos(on_curve, strengths, state.method.colour)

    chart = charts.chart(axis(_("Margin M"), ends), axis(_("Loss L"), charts.span(losses, LEAST_LOSSES)), marks)
    figures = [PointFigure(_("margin"), margins), PointFigure(_("loss"), losses)]
    chart.points = points_of(sample._replace(X=on_curve), figures)
    return chart


def _stairs(state: State, fit: Fit, _other: Fit, sample: Sample) -> Screen:
    """The line is turned by hand, and the chart has its training error and its mean loss at every angle."""
    view = state.view or HOME
    rules = turned(fit.rules[0], np.append(TURNS, state.turn))
    margins = rules.margins(sample.X, sample.y)
    errors = (rules.predict(sample.X) != sample.y).mean(-1)
    losses = loss_at(state.loss, margins, state.bits).mean(-1)

    marks = []
    for values, colour, name in (errors, INK, _("training error")), (losses, fit.method.colour, _("mean loss")):
        marks += [layers.curve(TURNS, values[:-1], colour, name), *charts.spot(state.turn, values[-1], colour)]
    chart = charts.chart(axis(_("Turn, in degrees"), (-62, 62)), axis("", charts.span([0], losses, errors)), marks)

    line = layers.lines(rules[-1], view, INK, _("Your line"))
    error = cards.TRAINING_ERROR(fixed(errors[-1], 3))
    return Screen(
        plots=[scene_plot.picture(MODEL, view, sample, [crosses(rules[-1], sample), line], bayes=False), chart],
        cards=[Card("yours", _("Your line"), INK, error, [MEAN_LOSS(fixed(losses[-1]))])],
        legend=[*legend.POINTS, ERROR_KEY],
    )


def _extra_point(state: State, fit: Fit, without: Fit, sample: Sample) -> Screen:
    view = state.view or WIDE
    margins = fit.rules[0].margins(sample.X, sample.y)
    margin = margins[sample.edited][0]
    looks_harmless = margin > 1 and without.rules[0].decision((0, state.extra)) > 0
    rise = fit.risk[0] - without.risk[0]
    marks = [layers.lines(without.rules, view, GREY, dash="dash", width=2), *fit_marks(fit, view)]
    chart = _loss_chart(state, sample, margins, None)
    chart.marks.append(
        layers.dots([margin], loss_at(state.loss, np.array([margin]), state.bits), INK, "square-open", 22)
    )
    before = Card("without", _("Without the point"), GREY, cards.RISK(fixed(without.risk[0])), dash="dash")
    return Screen(
        plots=[scene_plot.picture(MODEL, view, sample, marks, [fit], bayes=False), chart],
        cards=[before, cards.fit_card("fit", fit, view=view)],
        legend=[*legend.POINTS, replace(legend.EDITED, meaning=_("the extra point"))],
        facts={"margin": fixed(margin, 1), "right": bool(margin > 0), "solved": bool(looks_harmless and rise >= HARM)},
    )


def _beside_fisher(state: State, squares: Fit, fisher: Fit, sample: Sample) -> Screen:
    view = state.view or HOME
    marks = [*fit_marks(fisher, view), *fit_marks(squares, view, colour=INK)]  # its own colour is too like Fisher's
    positives = int((sample.y > 0).sum())
    return Screen(
        plots=[scene_plot.picture(MODEL, view, sample, marks, bayes=False)],
        cards=[
            cards.fit_card("fisher", fisher, [cards.ANGLE], view),
            replace(cards.fit_card("fit", squares, [cards.ANGLE], view), colour=INK),
        ],
        legend=[*legend.POINTS, *scene_plot.outside(sample, view)],
        facts={"positives": positives, "negatives": N - positives},
    )


STEPS = [
    Step("price", _on_the_losses, ()),
    Step("stairs", _stairs, ("turn",)),
    Step("bounds", _on_the_losses, ("loss", "bits")),
    Step("pull", _on_the_losses, ("loss",)),
    Step("extra", _extra_point, ("loss", "extra")),
    Step("fisher", _beside_fisher, ("seed",)),
    Step(PLAY, _on_the_losses),
]
PAGE = Lesson("losses", State, STEPS, _fits).page()
