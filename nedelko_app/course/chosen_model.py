"""The state of a lesson whose model is chosen from a menu, and has no sliders."""

from dataclasses import dataclass

from nedelko_core.catalogue import MODELS
from nedelko_core.distributions import Distribution
from nedelko_core.figures.plot import View
from nedelko_core.figures.scene import home_view

from .steps import LessonState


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
