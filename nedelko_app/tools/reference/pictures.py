"""What the gallery and the search show of a distribution."""

from collections.abc import Sequence

from nedelko_core.catalogue import nearest_named
from nedelko_core.distributions import Distribution
from nedelko_core.figures import layers
from nedelko_core.figures.clusters import bubbles
from nedelko_core.figures.density import backdrop
from nedelko_core.figures.plot import Plot, View, plane
from nedelko_core.figures.scene import home_view
from nedelko_core.figures.theme import GREY
from nedelko_core.methods import METHODS, Method
from nedelko_core.scenario import Scenario
from nedelko_core.studies import Study
from nedelko_core.studies.plots.spread import spread
from nedelko_core.studies.replicates import draw
from nedelko_core.words import _, counted

from ...ui import cards, legend, settings
from ...ui.blocks import Block
from ...ui.screen import Key
from ..experiment.links import in_experiment

LINES = 8
SPREAD_SAMPLES = 200

LEAD = cards.Quantity(
    "lead",
    _("lead"),
    _("The best rival's mean risk less this method's own. It is negative if a rival is better."),
)
INTERVAL = cards.Quantity("interval", _("95% interval"), _("The true lead is this near, in 19 runs of 20."))
CLUSTER = Key("circle", GREY, _("a cluster: the larger the heavier, with its share of class +1"), given=True)
MEANING = _(
    "A method's *mean risk* is its chance of an error on a new point, averaged over many samples of N points. Its "
    "*lead* is its best rival's mean risk less its own."
)


def methods(keys: Sequence[str]) -> dict[str, Method]:
    return {key: METHODS[key]() for key in keys}


def picture(model: Distribution, keys: Sequence[str], n: int) -> Plot:
    """The methods' lines from a few samples; or, beyond the plane, how their risks are spread."""
    if model.dimensions != 2:
        results = Study({"": model}, methods(keys), n, SPREAD_SAMPLES).run()
        return spread(results, {key: METHODS[key].label for key in keys})
    view = View.around(1.15 * home_view(model).top)
    plot = plane(view, zoomable=False) if _is_clusters(model) else backdrop(model, view, zoomable=False)
    X, y = draw(model, n, 0, range(LINES))
    for method in methods(keys).values():
        plot.marks.append(layers.lines(method.fit(X, y), view, method.colour, method.label, width=1, opacity=0.7))
    if _is_clusters(model):
        plot.marks += bubbles(model)
    return plot


def picture_keys(model: Distribution, keys: Sequence[str]) -> list[Key]:
    if model.dimensions != 2:
        meaning = _("each method's risks on {count} samples, with their median and middle 90%", count=SPREAD_SAMPLES)
        return [Key("", "", meaning)]
    lines = [Key("solid", METHODS[key].colour, METHODS[key].label) for key in keys]
    remark = counted("each method's line from {count} sample", "each method's lines from {count} samples", LINES)
    return [*([CLUSTER] if _is_clusters(model) else legend.DENSITIES), *lines, Key("", "", remark)]


def ways_on(model: Distribution, keys: Sequence[str], n: int) -> list[Block]:
    """The Explorer needs two features. So does the experiment, unless the model has a name."""
    fitted = methods(keys)
    if model.dimensions == 2:
        return [settings.in_explorer(Scenario(model, tuple(fitted.values()), n)), in_experiment(model, fitted, n)]
    return [in_experiment(model, fitted, n)] if nearest_named(model) else []


def _is_clusters(model: Distribution) -> bool:
    return all(part.shape.bounded for part in model.parts)
