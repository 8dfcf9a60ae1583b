"""The steps on Fisher's mean risk, which peaks near d = N unless it has a ridge."""

from collections.abc import Sequence
from dataclasses import replace

from cachetools.func import lru_cache

from nedelko_core.distributions import ManyFeatures
from nedelko_core.distributions.many_features import DIMENSIONS
from nedelko_core.figures import charts, layers
from nedelko_core.figures.plot import Plot, Trace, axis
from nedelko_core.figures.theme import GREY, INK
from nedelko_core.fits import Fit
from nedelko_core.methods import Fisher
from nedelko_core.methods.fisher import RIDGE
from nedelko_core.rules import Status
from nedelko_core.studies.estimate import Estimate
from nedelko_core.text import fixed
from nedelko_core.words import _

from ...ui.screen import Key, Screen
from .. import averages, primer
from ..averages import Outcome, Trial, is_clearly_above
from ..gradual import Results
from . import views
from .mathematics import DISTANCE, MANY, PATIENTS, USEFUL, fitted, model_of

REPEATS = 160
FEW_PATIENTS = 20  # where the learning curve begins to rise
WELL_PAST = 80  # a number of features on the far side of the peak
CURED = 0.18  # the goal of the task on the ridge

FEATURES = replace(DIMENSIONS, stops=(3, 6, 10, 15, 20, 25, 30, 33, 36, 38, 40, 42, 45, 50, 60, 80, 100))
SIZE = replace(primer.SIZE, stops=(10, 15, 20, 25, 30, 35, 40, 45, 48, 50, 52, 55, 60, 70, 85, 100, 150, 200))
LAMBDA = replace(RIDGE, help=_("Added to the diagonal of the covariance."), stops=(0, 0.003, 0.01, 0.03, 0.1, 0.3, 1))

RISK_SPAN = (0, 0.52)
FEATURES_AXIS = axis(_("features d"), (0, 103), dtick=20)
SIZE_AXIS = primer.log_axis(_("sample size N"), (10, 20, 50, 100, 200))
BAYES_LEVEL = Key("dot", INK, _("Bayes risk"))


@lru_cache(maxsize=512)
def trial(d: int, n: int = PATIENTS, ridge: float = 0) -> Trial:
    return Trial(ManyFeatures(d, DISTANCE, informative=USEFUL), (Fisher(ridge),), n, REPEATS)


def _mean(outcome: Outcome) -> Estimate:
    return Estimate.of(outcome.risks[0])


def _risk_chart(across: dict, marks: Sequence[Trace]) -> Plot:
    bayes = primer.level(model_of(USEFUL).bayes_risk(), (1e-3, 1e3))
    return charts.chart(across, axis(primer.MEAN_RISK.label, RISK_SPAN, dtick=0.1), [bayes, *marks])


def _trail(across: dict, along: dict[int, Outcome], equal_at: int, fit: Fit) -> Screen:
    """The mean risk, drawn only as far as the slider has come, beside one of the samples there."""
    places, passed = list(along), list(along.values())
    marks = [
        *layers.given([charts.upright(equal_at, RISK_SPAN, GREY, "dash")]),
        *averages.mean_curve(places, [_mean(outcome) for outcome in passed], Fisher.colour),
        *charts.spot(places[-1], _mean(passed[-1]).mean, Fisher.colour),
    ]
    keys = [Key("dash", GREY, "d = N", given=True), BAYES_LEVEL, *views.PROJECTION_KEYS, averages.count_remark(passed)]
    return Screen(
        plots=[_risk_chart(across, marks), views.projection_chart(fit).titled(_("One of the samples"))],
        cards=[averages.mean_card("fisher", passed[-1], Fisher())],
        legend=keys,
    )


def along_d(features: int, outcome_of: Results) -> Screen:
    along = {int(d): outcome_of(trial(d)) for d in (*FEATURES.stops, features) if d <= features}
    fit = fitted(Fisher(), features)
    worst = max((_mean(outcome_of(trial(d))) for d in FEATURES.stops), key=lambda estimate: estimate.mean)
    past = features > PATIENTS and is_clearly_above(worst, _mean(outcome_of(trial(features))))
    facts = {"singular": bool(fit.rules[0].has(Status.SINGULAR)), "past": past, "answer": "c"}
    return replace(_trail(FEATURES_AXIS, along, PATIENTS, fit), facts=facts)


def along_n(size: int, outcome_of: Results) -> Screen:
    along = {int(n): outcome_of(trial(MANY, n)) for n in (*SIZE.stops, size) if n <= size}
    now, few = (_mean(outcome_of(trial(MANY, n))) for n in (size, FEW_PATIENTS))
    worse = size > FEW_PATIENTS and is_clearly_above(now, few)
    facts = {
        "few": fixed(few.mean, 2),
        "now": fixed(now.mean, 2),
        "moved": size != FEW_PATIENTS,
        "worse": worse,
        "past": size > MANY,
        "solved": worse,
    }
    return replace(_trail(SIZE_AXIS, along, MANY, fitted(Fisher(), MANY, size)), facts=facts)


def with_ridge(ridge: float, outcome_of: Results) -> Screen:
    along = [outcome_of(trial(d, ridge=ridge)) for d in FEATURES.stops]
    at_peak = outcome_of(trial(PATIENTS, ridge=ridge))
    worst, far = _mean(at_peak), _mean(outcome_of(trial(WELL_PAST, ridge=ridge)))
    marks = [
        layers.curve(FEATURES.stops, [_mean(outcome_of(trial(d))).mean for d in FEATURES.stops], GREY, width=1.5),
        *averages.mean_curve(FEATURES.stops, [_mean(outcome) for outcome in along], Fisher.colour),
        *charts.spot(PATIENTS, worst.mean, Fisher.colour),
    ]
    card = averages.mean_card("fisher", at_peak, Fisher(ridge))
    return Screen(
        plots=[_risk_chart(FEATURES_AXIS, marks)],
        cards=[replace(card, name=_("Fisher, at d = 40"))],
        legend=[Key("solid", GREY, _("with no ridge")), BAYES_LEVEL, averages.INTERVAL, averages.count_remark(along)],
        facts={
            "peak": is_clearly_above(worst, far),
            "cured": is_clearly_above(far, worst),
            "solved": worst.mean < CURED,
        },
    )
