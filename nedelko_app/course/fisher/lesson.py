"""Fisher's discriminant: the direction along which the classes lie farthest apart for their spread."""

from dataclasses import dataclass, replace

import numpy as np

from nedelko_core.arrays import Array
from nedelko_core.distributions import TwoNormals
from nedelko_core.edits import Sample
from nedelko_core.figures import charts, layers
from nedelko_core.figures.plot import Plot, Trace, View, axis
from nedelko_core.figures.scene import boundary, fit_marks
from nedelko_core.figures.theme import CLASS_COLOURS, GREY, INK
from nedelko_core.fits import Fit
from nedelko_core.methods import Fisher, NearestPrototype
from nedelko_core.methods.fisher import RIDGE
from nedelko_core.parameters import Number, decades, steps
from nedelko_core.rules import Status
from nedelko_core.scenario import Scenario
from nedelko_core.text import fixed, short
from nedelko_core.words import _

from ...ui import cards, legend, scene_plot
from ...ui.form import setting
from ...ui.screen import Card, Key, Screen
from ...ui.settings import in_explorer
from .. import primer
from ..steps import PLAY, Lesson, LessonState, Step, scenario_fits
from .mathematics import (
    FEW_POINTS,
    REPEATS,
    ROUNDER_MODEL,
    Projections,
    angle_between,
    covariance,
    midway_rule,
    ridge_rules,
)

TILT = Number(_("Tilt of the classes"), _("The direction of their long axis, in degrees."), steps(-90, 90, 15))
THICKNESS = Number(
    _("Thickness of the classes"),
    _("Their standard deviation across the long axis. Along it they have 2, so at 2 they are round."),
    steps(0.4, 2, 0.1),
)
SMALL_RIDGE = replace(
    RIDGE, help=_("It is added to the diagonal of S."), stops=(0.0, *decades(0.01, 100, marks=(1, 2, 5)))
)
GAP = cards.Quantity("gap", _("gap between the means"), _("The distance between the two classes' mean projections."))
DEVIATION = cards.Quantity("deviation", _("spread v"), _("The standard deviation of the projections within a class."))
RATIO = cards.Quantity("ratio", "Δ", _("The gap divided by the spread."))
MEAN_KEY = Key("diamond", INK, _("class mean"), given=True)

VIEW = View.around(4.5)
LENGTH = 2.0  # the classes' standard deviation along their long axis
MEAN = (1.2, 0.0)
MODEL = TwoNormals(MEAN, (LENGTH, 0.6), 45)
PATIENTS = Sample.plain(*MODEL.sample(60, seed=18))
ANGLES = np.arange(-90.0, 91)
EVERY_WAY = Projections.of(PATIENTS, primer.direction(ANGLES))
NEARLY_BEST = 0.99  # of the largest Δ
ROW_HEIGHTS = PATIENTS.y * 0.5 + np.linspace(-0.22, 0.22, len(PATIENTS.y))  # spread out, so that no dot hides another
CLOUD_SIZE = 200
THIN, AGREEING = 1.0, 5.0  # the task on covariance: the most thickness, and degrees between the lines
RIDGE_GAIN = 0.005
RIDGE_ZERO = 0.003  # where λ = 0 stands on the logarithmic axis


@dataclass(frozen=True)
class State(LessonState):
    angle: float = setting(0.0, primer.DIRECTION)
    tilt: float = setting(MODEL.angle, TILT)
    thickness: float = setting(MODEL.sds[1], THICKNESS)
    ridge: float = setting(0.0, SMALL_RIDGE)
    n: float = setting(30, primer.SIZE_TO_INFINITY)
    seed: int = setting(0, primer.SEED)

    @property
    def scenario(self) -> Scenario:
        model = scene_plot.reused(TwoNormals(MEAN, (LENGTH, self.thickness), self.tilt))
        if self.step == "covariance":
            return Scenario(model, (Fisher(), NearestPrototype()), CLOUD_SIZE, self.seed)
        if self.step == "normal":
            return Scenario(model, (Fisher(),), self.n, self.seed)
        if self.step == PLAY:
            # The midpoint, as in the step on the ridge: shifted by ln(N₊/N₋), a short w's line would leave the data.
            return Scenario(model, (Fisher(self.ridge, "midpoint"), NearestPrototype()), self.n, self.seed)
        return Scenario(model, ())  # the other steps fit nothing to it


def _projection(state: State) -> Screen:
    w = primer.direction(state.angle)
    projections = Projections.of(PATIENTS, w)
    errors = int(primer.mistakes(midway_rule(PATIENTS, w), PATIENTS).sum())
    best = ANGLES[EVERY_WAY.ratio.argmax()]
    return Screen(
        plots=[_projections_on_plane(w, projections), _projections_chart(projections)],
        cards=[Card("yours", _("Your direction"), Fisher.colour, primer.ERRORS(str(errors)))],
        legend=[*primer.PATIENT_KEYS, MEAN_KEY, primer.ERROR_KEY],
        arrangement="stacked",
        facts={"errors": errors, "answer": "c" if best < -MODEL.angle / 2 else "a"},
    )


def _ratio(state: State) -> Screen:
    w = primer.direction(state.angle)
    projections = Projections.of(PATIENTS, w)
    curves = [
        layers.curve(ANGLES, EVERY_WAY.gap, INK, GAP.label, "dash", width=1.5),
        layers.curve(ANGLES, EVERY_WAY.deviation, GREY, DEVIATION.label, width=1.5),
        layers.curve(ANGLES, EVERY_WAY.ratio, Fisher.colour, RATIO.label),
        *charts.spot(state.angle, float(projections.ratio), Fisher.colour),
    ]
    angle_axis = axis(_("direction of w, degrees"), (-92, 92), dtick=45)
    headline = RATIO(fixed(projections.ratio, 2))
    figures = [GAP(fixed(projections.gap, 2)), DEVIATION(fixed(projections.deviation, 2))]
    return Screen(
        plots=[
            _projections_on_plane(w, projections),
            charts.chart(angle_axis, axis("", (0, 3.6)), curves),
            _projections_chart(projections, spread=True),
        ],
        cards=[Card("yours", _("Your direction"), Fisher.colour, headline, figures)],
        legend=[*primer.PATIENT_KEYS, MEAN_KEY, primer.ERROR_KEY],
        arrangement="stacked",
        facts={
            "ratio": headline.value,
            **{figure.id: figure.value for figure in figures},
            "solved": bool(projections.ratio >= NEARLY_BEST * EVERY_WAY.ratio.max()),
        },
    )


def _projections_on_plane(w: Array, projections: Projections) -> Plot:
    X, y = PATIENTS.X, PATIENTS.y
    feet = np.outer(projections.values, w)
    rays = primer.class_sticks(X, feet, y, width=1, opacity=0.25)
    ruler = layers.outline(np.outer([-VIEW.width, VIEW.width], w), GREY, width=1.5)
    over = [
        *primer.class_dots(feet[:, 0], feet[:, 1], y, size=4.5),
        boundary(midway_rule(PATIENTS, w), VIEW, Fisher.colour),
        primer.crosses(midway_rule(PATIENTS, w), PATIENTS),
        *primer.weights_arrow(2.9 * w, w, INK),
        _mean_marks(PATIENTS),
    ]
    return primer.sample_plot(PATIENTS, VIEW, [*rays, ruler], over)


def _projections_chart(projections: Projections, spread: bool = False) -> Plot:
    """The projections in two rows. With `spread`, a box reaches one deviation to each side of a class's mean."""
    marks = []
    for label, mean in zip((1, -1), projections.means, strict=True) if spread else ():
        ends = mean + projections.deviation * np.array([-1, 1])
        marks.append(layers.ribbon(ends, [0.1 * label] * 2, [0.9 * label] * 2, CLASS_COLOURS[label]))
    marks += [
        *primer.class_dots(projections.values, ROW_HEIGHTS, PATIENTS.y, size=7),
        charts.upright(projections.means.mean(), (-1, 1), Fisher.colour, width=2.5),
        layers.dots(projections.means, [0.5, -0.5], INK, "diamond", 11),
    ]
    rows = axis(_("class"), (-1, 1), tickvals=[-0.5, 0.5], ticktext=["−1", "+1"], showgrid=False)
    return charts.chart(axis(_("projection w·x"), (-6, 6)), rows, marks)


def _mean_marks(sample: Sample) -> Trace:
    x, y = sample.class_means().T
    return layers.dots(x, y, INK, "diamond", 12)


def _covariance(state: State, fisher: Fit, nearest: Fit) -> Screen:
    sample = fisher.sample
    assert sample
    S = covariance(sample)
    circle = primer.direction(np.linspace(0, 360, 49))
    ellipse = 2 * circle @ np.linalg.cholesky(S).T
    marks = [
        *(
            layers.outline(mean + ellipse, colour, width=2)
            for mean, colour in zip(sample.class_means(), CLASS_COLOURS.values(), strict=True)
        ),
        *layers.uncovered([*fit_marks(nearest, VIEW), *fit_marks(fisher, VIEW)], VIEW),
        _mean_marks(sample),
    ]
    apart = angle_between(fisher.rules[0], nearest.rules[0])
    return Screen(
        plots=[primer.sample_plot(sample, VIEW, over=marks)],
        cards=[cards.fit_card("fisher", fisher), cards.fit_card("nearest", nearest)],
        legend=[*legend.POINTS, MEAN_KEY, Key("circle-open", GREY, _("ellipse of S, at two standard deviations"))],
        facts={
            "s11": fixed(S[0, 0], 2),
            "s12": fixed(S[0, 1], 2),
            "s22": fixed(S[1, 1], 2),
            "apart": fixed(apart, 1),
            "solved": state.thickness <= THIN and round(apart, 1) <= AGREEING,
        },
    )


def _normal(state: State, fisher: Fit) -> Screen:
    return primer.with_facts(
        primer.beside_bayes({"fisher": fisher}, VIEW),
        exact=fisher.sample is None,
        no_line=bool(fisher.rules[0].has(Status.CONSTANT)),
        excess=fixed(max(fisher.risk[0] - state.scenario.model.bayes_risk(), 0)),
    )


def _ridge(state: State) -> Screen:
    rules, mean_risk = ridge_rules(state.ridge)
    ridges = SMALL_RIDGE.stops
    risks = [ridge_rules(ridge)[1] for ridge in ridges]
    passed = primer.so_far(ridges, state.ridge)
    curves = primer.trail(np.maximum(passed, RIDGE_ZERO), [ridge_rules(ridge)[1] for ridge in passed], Fisher.colour)
    ticks = {"tickvals": [RIDGE_ZERO, 0.1, 1, 10, 100], "ticktext": [short(tick) for tick in (0, 0.1, 1, 10, 100)]}
    ridge_axis = axis(_("ridge λ"), (0.7 * RIDGE_ZERO, 1.4 * ridges[-1]), log=True, **ticks)
    lines = primer.some_lines(rules, VIEW, Fisher.colour)
    headline = primer.MEAN_RISK(fixed(mean_risk, 3))
    return Screen(
        plots=[
            scene_plot.picture(ROUNDER_MODEL, VIEW, marks=[lines]),
            charts.chart(ridge_axis, axis(headline.label, (0.2, 0.27)), curves),
        ],
        cards=[Card("fisher", Fisher.label, Fisher.colour, headline), cards.bayes_card(ROUNDER_MODEL)],
        legend=legend.DENSITIES,
        arrangement="stacked",
        facts={
            "n": FEW_POINTS,
            "shown": primer.LINES_SHOWN,
            "repeats": REPEATS,
            "plain": fixed(risks[0], 3),
            "least": fixed(min(risks), 3),
            "last": fixed(risks[-1], 3),
            "answer": "b" if min(risks) < min(risks[0], risks[-1]) - RIDGE_GAIN else "c",
        },
    )


def _play(state: State, fisher: Fit, nearest: Fit) -> Screen:
    screen = primer.beside_bayes({"fisher": fisher, "nearest": nearest}, VIEW)
    return replace(screen, below=[in_explorer(state.scenario)])


STEPS = [
    Step("projection", _projection, ("angle",)),
    Step("ratio", _ratio, ("angle",)),
    Step(
        "covariance", _covariance, ("tilt", "thickness"), {"seed": "79"}
    ),  # a typical sample: its means are near the true ones
    Step("normal", _normal, ("n", "seed"), {"n": "10"}),
    Step("ridge", _ridge, ("ridge",), printed={"ridge": "100"}),
    Step(PLAY, _play, ("tilt", "thickness", "ridge", "n", "seed")),
]
COVER = {"step": "projection", "angle": "-40"}
PAGE = Lesson("fisher", State, STEPS, scenario_fits).page()
