"""The menu and the state of a lesson whose model is chosen by name, and has no sliders."""

from collections.abc import Iterable
from dataclasses import dataclass

from nedelko_core.catalogue import MODELS
from nedelko_core.distributions import Distribution, paper
from nedelko_core.figures.plot import View
from nedelko_core.figures.scene import home_view
from nedelko_core.parameters import Choice
from nedelko_core.words import _

from .steps import LessonState


def model_menu(keys: Iterable[str]) -> Choice:
    return Choice(_("Model"), _("The distribution that points are drawn from."), {key: MODELS[key][0] for key in keys})


PAPER_MODEL = model_menu(paper.NAMED)


@dataclass(frozen=True)
class ChosenModel(LessonState):
    model: str = ""  # its key in the catalogue: a lesson declares the menu
    view: View | None = None

    @property
    def distribution(self) -> Distribution:
        return MODELS[self.model][1]

    @property
    def frame(self) -> View:
        return self.view or home_view(self.distribution)
