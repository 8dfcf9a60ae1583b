"""A scenario on the live plot: what the Explorer and most lessons share."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from nedelko_core import Distribution, LinearRule, Method, Scenario
from nedelko_core.edits import Sample
from nedelko_core.figures import layers
from nedelko_core.figures import scene as figures
from nedelko_core.figures.plot import Plot, View
from nedelko_core.figures.theme import INK
from nedelko_core.methods.svm import SVM_KAPPA, equivalent_c
from nedelko_core.scenario import Fit, excess_risk
from nedelko_core.text import fixed, short, weight

from .codecs import VIEW
from .live import Card, Slider
from .memo import Memo
from .page import Page
from .settings import scenario_link

# An equal object that was seen before has its parts, its Bayes rule or its sample worked out already.
_familiar = Memo(lambda thing: thing, 128)
_fits = Memo(lambda key, method, penalties: _familiar(Scenario(*key)).fit(method, penalties), 512)


def familiar(scenario: Scenario) -> Scenario:
    return _familiar(Scenario(*_key(scenario)))


def sample_of(scenario: Scenario) -> Sample:
    sample = familiar(scenario).sample
    assert sample, "N must be finite"
    return sample


def fit(scenario: Scenario, method: Method, penalties: tuple[float, ...] | None = None) -> Fit:
    return _fits(*_fit_key(scenario, method, penalties))


def known_fit(scenario: Scenario, method: Method, penalties: tuple[float, ...]) -> Fit | None:
    return _fits.known(*_fit_key(scenario, method, penalties))


def _key(scenario: Scenario) -> tuple:
    drawn = (scenario.seed, scenario.edits) if scenario.n < math.inf else (0, ())
    return _familiar(scenario.model), (), scenario.n, *drawn


def _fit_key(scenario: Scenario, method: Method, penalties: tuple[float, ...] | None) -> tuple:
    along_path = method.replace(**{str(method.penalty_name): 0}) if penalties else method
    return _key(scenario), along_path, penalties


def view_of(page: Page, home: View) -> View:
    return page.link.get("view", VIEW, home)


def kappa_slider(page: Page, default: float, n: float, stops: tuple[float, ...] = SVM_KAPPA.stops) -> Slider:
    def caption(kappa: float) -> str:
        c = equivalent_c(kappa, n)
        return short(kappa) + (f"  (C = {short(float(f'{c:.3g}'))})" if n < math.inf else "")

    return Slider.of(page, "kappa", replace(SVM_KAPPA, stops=stops), default, caption)


def picture(scenario: Scenario, view: View, fits: Sequence[Fit] = (), contours: bool = False) -> Plot:
    """The distribution, its Bayes boundary and the sample. Hovering a point gives its margin under each fit."""
    scenario = familiar(scenario)
    plot = figures.backdrop(scenario.model, view, contours)
    plot.marks.append(figures.bayes_boundary(scenario.model, view))
    if sample := scenario.sample:
        add_sample(plot, sample, view, fits)
    return plot


def add_sample(
    plot: Plot, sample: Sample, view: View, fits: Sequence[Fit], names: tuple[str, str] = ("+1", "−1")
) -> None:
    plot.marks += layers.given(figures.sample_marks(sample))
    margins = {f"{fit.method.label} margin": fit.rules[0].margins(sample.X, sample.y) for fit in fits}
    outside = int((~view.holds(sample.X)).sum())
    plot.hover = figures.point_hover(sample, margins, names)
    plot.hover["outside"] = f"{outside:,} of {len(sample.y):,} points outside the view" if outside else ""


def bayes_card(model: Distribution) -> Card:
    model = _familiar(model)
    return Card("Bayes", INK, fixed(model.bayes_risk()), "least risk", dash="dotted")


def cards(
    fit: Fit, model: Distribution, view: View | None, only: Sequence[str] | None = None, name: str = ""
) -> list[Card]:
    """A card for each of the fit's rules, with all its facts or `only` some."""
    rules, made = fit.rules, []
    excess = excess_risk(fit.risk, _familiar(model).bayes_risk())
    columns: Mapping[str, list[str]] = {
        "over Bayes": [fixed(value) for value in excess.tolist()],
        "training error": [fixed(value, 3) for value in fit.training_error.tolist()],
        "angle of w": [fixed(value, 2, "°") for value in rules.angle.tolist()],
        "band width": [fixed(value, 3) for value in fit.width.tolist()],
        "log-loss risk": [fixed(value) for value in fit.log_loss.tolist()],
        "w, w₀": [
            f"({weight(w1)}, {weight(w2)}), {weight(w0)}"
            for (w1, w2), w0 in zip(rules.w.tolist(), rules.w0.tolist(), strict=True)
        ],
    }
    labels = [
        label for label in only or columns if set(columns[label]) != {"–"} or label in ("angle of w", "band width")
    ]
    for row, (risk, note) in enumerate(zip(fit.risk.tolist(), notes(fit.method, rules, view), strict=True)):
        facts = [(label, columns[label][row]) for label in labels]
        made.append(Card(name or fit.method.label, fit.method.colour, fixed(risk), "risk", facts, note))
    return made


def notes(method: Method, rules: LinearRule, view: View | None, *class_names: str) -> list[str]:
    in_view = layers.crosses(rules, view).tolist() if view else [True] * len(rules.w)
    return [
        method.notice(rules[row], *class_names) if status else "" if visible else "The line passes outside the view."
        for row, (status, visible) in enumerate(zip(rules.status.tolist(), in_view, strict=True))
    ]


def explorer_link(page: Page, scenario: Scenario) -> None:
    page.offer("explorer", "Open in the Explorer", scenario_link(scenario))
