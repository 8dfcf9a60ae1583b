"""The cards of fits, and the quantities that they can show."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from nedelko_core.distributions import Distribution
from nedelko_core.distributions.accuracy import MOST_DECIMALS, decimals
from nedelko_core.figures import layers
from nedelko_core.figures.plot import View
from nedelko_core.figures.theme import BLUE, INK
from nedelko_core.fits import Fit
from nedelko_core.methods import Method
from nedelko_core.rules import LinearRule
from nedelko_core.text import fixed, weight, weights_text
from nedelko_core.words import _, joined

from .screen import Card, Figure, Key

NOTHING = fixed(math.nan)
APPROXIMATE = _("It is approximate here, so only the digits that hold are shown.")
TEST_KEY = Key("dash", BLUE, _("contours of the test distribution"), given=True)
NO_FITS = _("No method here has a fit at N = ∞. Their cards say why.")  # on a phone, the cards are far down
LOG_LOSS_SLACK = 10  # a lattice's log-loss is this many times less sure than its risk, as far points weigh more


@dataclass(frozen=True)
class Quantity:
    """A kind of figure, with the words that explain it wherever it stands."""

    id: str
    label: str
    meaning: str = ""

    def __call__(self, value: str) -> Figure:
        return Figure(self.id, self.label, value, self.meaning)

    def within(self, value: float, error: float) -> Figure:
        """The figure of a score that may be off by `error`."""
        digits = decimals(error)
        quantity = self if digits == MOST_DECIMALS else replace(self, meaning=joined([self.meaning, APPROXIMATE]))
        return quantity(fixed(value, digits))


RISK = Quantity("risk", _("risk"), _("The chance of an error on a new point, worked out from the true distribution."))
LEAST_RISK = Quantity(
    "risk", _("least risk"), _("The Bayes risk. Where the classes overlap, even the best rule must err this often.")
)
TEST_RISK = Quantity("risk", _("test risk"), _("The chance of an error on a point from the test distribution."))
UNSHIFTED_RISK = Quantity(
    "unshifted_risk", _("risk before the change"), _("The risk on new points from the training distribution.")
)
EXCESS = Quantity("excess", _("over Bayes"), _("The risk less the Bayes risk: the part that a better rule could save."))
TRAINING_ERROR = Quantity(
    "training_error", _("training error"), _("The share of this sample that the rule gets wrong.")
)
MEAN_RISK = Quantity(
    "mean_risk", _("mean risk at this N"), _("The risk averaged over many samples of this size, ± its standard error.")
)
LOG_LOSS = Quantity(
    "log_loss",
    _("log-loss risk"),
    _("How good the rule's probabilities are: the mean of −ln P(true class). A coin toss has 0.693."),
)
WEIGHTS = Quantity("weights", "w, w₀", _("The rule predicts class +1 where f(x) = w·x + w₀ ≥ 0."))
ANGLE = Quantity(
    "angle", _("angle of w"), _("The direction in which the line faces, counted anticlockwise from the x₁ axis.")
)
WIDTH = Quantity(
    "width",
    _("band width"),
    _(
        "The distance between the dashed lines. For SVM they are f = ±1; for logistic regression, where the loss "
        "is 1; for Fisher they pass through the class means."
    ),
)
CRITERION = Quantity("criterion", _("criterion"), _("What the method minimises: the mean loss, plus any penalty."))
MISSES = Quantity("misses", _("misses"), _("The share of class +1 that the rule calls −1."))
FALSE_ALARMS = Quantity("false_alarms", _("false alarms"), _("The share of class −1 that the rule calls +1."))
AUC = Quantity(
    "auc",
    "AUC",
    _("The area under the ROC curve: the chance that a point of class +1 gets a higher f than one of class −1."),
)
COST = Quantity(
    "cost", _("expected cost"), _("The mean cost of a prediction, if a false alarm costs 1 and a miss costs as set.")
)
LEAST_COST = Quantity(
    "cost", _("least cost"), _("The least expected cost of any rule. That rule is not the dotted one.")
)


def bayes_card(model: Distribution) -> Card:
    least_risk = LEAST_RISK.within(model.test.bayes_risk(), model.test.bayes_accuracy())
    return Card("bayes", _("Bayes"), INK, least_risk, dash="dot")


def unfitted_card(card_id: str, method: Method, why: str) -> Card:
    """Keeps a method's place while a slider passes where it has no fit."""
    return Card(card_id, method.label, method.colour, RISK(NOTHING), note=why)


def cost_figure(fit: Fit, cost: float) -> Figure:
    test = _test(fit)
    return COST.within(test.expected_cost(fit.rules, cost)[0], _accuracy(fit) * max(1, cost))


def fit_card(
    card_id: str, fit: Fit, quantities: Sequence[Quantity] = (), view: View | None = None, more: Sequence[Figure] = ()
) -> Card:
    """The card of a fit of one rule: its risk, those of the quantities that it has, and what went oddly."""
    figures = [figure for quantity in quantities if (figure := _figure(quantity, fit))]
    if not fit.model:
        risk = RISK(NOTHING)
    elif fit.model.has_other_test:
        risk = TEST_RISK.within(*_risk(fit))
        figures.insert(0, UNSHIFTED_RISK.within(fit.model.risk(fit.rules)[0], _accuracy(fit)))
    else:
        risk = RISK.within(*_risk(fit))
    return Card(card_id, fit.method.label, fit.method.colour, risk, [*figures, *more], note(fit, view))


def note(fit: Fit, view: View | None, *class_names: str) -> str:
    if fit.rules.status[0]:
        return fit.method.notice(fit.rules[0], *class_names)
    if view and (line := _line(fit)) and not layers.crosses(*line, view):
        return _("The line passes outside the view.")
    return ""


def _line(fit: Fit) -> tuple[float, float, float] | None:
    if isinstance(fit.rules, LinearRule) and fit.rules.w.shape[-1] == 2:
        w1, w2 = fit.rules.w[0].tolist()
        return w1, w2, float(fit.rules.w0[0])
    return None


def _angle(fit: Fit) -> str:
    if not (line := _line(fit)):
        return ""
    w1, w2, _w0 = line
    return fixed(math.degrees(math.atan2(w2, w1)), 2, "°") if w1 or w2 else NOTHING


def _weights(fit: Fit) -> str:
    line = _line(fit)
    return weights_text(*map(weight, line)) if line else ""


def _if_any(value: float, digits: int) -> str:
    return "" if math.isnan(value) else fixed(value, digits)


def _figure(quantity: Quantity, fit: Fit) -> Figure | None:
    """None if a fit of this kind has no such figure."""
    if quantity.id in _SCORES:
        value, error = _SCORES[quantity.id](fit)
        return None if math.isnan(value) else quantity.within(value, error)
    text = _TEXTS[quantity.id](fit)
    return quantity(text) if text else None


def _test(fit: Fit) -> Distribution:
    assert fit.model, "this quantity needs the true distribution"
    return fit.model.test


def _accuracy(fit: Fit) -> float:
    return _test(fit).accuracy(fit.rules)


def _risk(fit: Fit) -> tuple[float, float]:
    error = _accuracy(fit)
    if decimals(error) == MOST_DECIMALS:
        return fit.risk[0], error
    return max(fit.risk[0], _test(fit).bayes_risk()), error  # a lattice's error must not seem to beat Bayes


def _excess(fit: Fit) -> tuple[float, float]:
    test = _test(fit)
    return max(fit.risk[0] - test.bayes_risk(), 0), max(_accuracy(fit), test.bayes_accuracy())


def _log_loss(fit: Fit) -> tuple[float, float]:
    value = fit.log_loss[0]
    if isinstance(fit.rules, LinearRule) or not math.isfinite(value):
        return value, _accuracy(fit)
    if _test(fit).least_df < math.inf:
        return math.nan, 0  # it may be infinite, and a lattice does not reach far enough to tell
    return value, LOG_LOSS_SLACK * _test(fit).lattice_accuracy * max(1, value)


_TEXTS: dict[str, Callable[[Fit], str]] = {
    TRAINING_ERROR.id: lambda fit: _if_any(fit.training_error[0], 3),
    ANGLE.id: _angle,
    WIDTH.id: lambda fit: _if_any(fit.width[0], 3),
    WEIGHTS.id: _weights,
}
# Each gives a score, and how far it may be off.
_SCORES: dict[str, Callable[[Fit], tuple[float, float]]] = {
    EXCESS.id: _excess,
    LOG_LOSS.id: _log_loss,
    MISSES.id: lambda fit: (_test(fit).class_errors(fit.rules)[0, 0], _accuracy(fit)),
    FALSE_ALARMS.id: lambda fit: (_test(fit).class_errors(fit.rules)[0, 1], _accuracy(fit)),
    AUC.id: lambda fit: (_test(fit).auc(fit.rules)[0], _accuracy(fit)),
}
