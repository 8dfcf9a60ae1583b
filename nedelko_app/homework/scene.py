"""The picture of a task in the app: two normal classes, the methods' cards, and the one slider that it asks for."""

from dataclasses import dataclass, replace
from typing import Self

from nedelko_core.distributions import paper_model
from nedelko_core.figures.plot import View
from nedelko_core.figures.scene import fit_marks, home_view
from nedelko_core.fits import Fit
from nedelko_core.methods import METHODS
from nedelko_core.methods.svm import SVM_KAPPA
from nedelko_core.scenario import SIZE, Scenario, fit_all

from ..ui import cards, legend, scene_plot
from ..ui.form import Form
from ..ui.screen import Card, Screen
from .task import Task

CLASSES = paper_model(1)
QUANTITIES = (cards.ANGLE, cards.WIDTH)


@dataclass(frozen=True)
class TaskScene:
    scenario: Scenario
    method_keys: tuple[str, ...]
    reading: str

    @classmethod
    def read(cls, task: Task, form: Form) -> Self:
        """Only the slider's key comes from the visitor's link, so no link can change the task."""
        given = task.link()
        method_keys = tuple(given["methods"].split(","))
        with form.in_scene(given, (task.slider,)):
            model = scene_plot.reused(form.parameters(CLASSES, place="top"))
            n = form.control("n", SIZE, 30, place="top")
            kappa = form.control("kappa", SVM_KAPPA, 0.0, place="top")
        methods = [METHODS[key]().with_penalty(kappa) if key == "svm" else METHODS[key]() for key in method_keys]
        return cls(Scenario(model, tuple(methods), n, int(given.get("seed", 0))), method_keys, task.reading)

    def screen(self) -> Screen:
        scenario = self.scenario
        view = home_view(CLASSES)
        (fits,) = fit_all([scenario])
        marks = []
        shown = []
        keys = list(legend.POINTS_ON_DENSITIES if scenario.sample else legend.DENSITIES)
        for key, fit in zip(self.method_keys, fits, strict=True):
            has_band = key == "svm"
            marks += fit_marks(fit, view, band=has_band, marked=False)
            shown.append(self._card(key, fit, view))
            if has_band:
                keys.append(legend.band(fit.method))
        plot = scene_plot.picture(scenario.model, view, scenario.sample, marks)
        return Screen([plot], shown, [*keys, legend.BAYES, *scene_plot.outside(scenario.sample, view)])

    def _card(self, key: str, fit: Fit, view: View) -> Card:
        """The figure that the task is about is its headline, which a phone keeps beside the picture."""
        card = cards.fit_card(key, fit, QUANTITIES if key == "svm" else (), view)
        figures = {figure.id: figure for figure in (card.headline, *card.figures)}
        headline = figures.pop(self.reading, cards.WIDTH(cards.NOTHING))  # where w = 0 there is no band
        return replace(card, headline=headline, figures=list(figures.values()))
