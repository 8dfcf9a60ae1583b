"""The live picture, in a notebook."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from html import escape
from os import PathLike
from pathlib import Path

from nedelko_core.figures.scene import check_drawable, distinct_dashes, distinct_names, home_view
from nedelko_core.figures.still import png_of
from nedelko_core.methods import SVM, Kernel, Method
from nedelko_core.methods.svm import SVM_KAPPA
from nedelko_core.scenario import SIZE, Scenario

from ..tools.explorer import page as explorer
from ..tools.explorer.state import ExplorerState
from ..ui.form import Form
from ..ui.page import Page
from ..ui.screen import Screen
from ..visits.visit import Visit
from .pictures import Layout, Still
from .scene_file import scene_file
from .work import result

FRAME_HEIGHT, STILL_WIDTH = 620, 960  # pixels


@dataclass(frozen=True)
class LivePicture:
    """A page that needs no Python, which a notebook shows in a frame, and a still for where it shows no frame."""

    html: str = field(repr=False)
    svg: str = field(repr=False)

    def save(self, path: str | PathLike) -> None:
        Path(path).write_text(self.html, encoding="utf-8")

    def _repr_html_(self) -> str:
        """Until a notebook is trusted, Jupyter takes out the style and the frame, and that leaves the still."""
        size = f'width="100%" height="{FRAME_HEIGHT}"'
        frame = f'<iframe title="Nedelko" {size} style="border: 0" srcdoc="{escape(self.html)}"></iframe>'
        still = f'<img alt="Nedelko" src="data:image/png;base64,{self._repr_png_()}">'
        return f'<div class="nk-live"><style>.nk-live iframe + img {{ display: none }}</style>{frame}{still}</div>'

    def _repr_png_(self) -> str:
        return png_of(self.svg)


def live_picture(scenario: Scenario, sliders: str | Sequence[str] | None, language: str) -> LivePicture:
    """What `nk.explore` gives."""
    if not isinstance(scenario, Scenario):
        raise TypeError(f"explore takes a Scenario, as in nk.Scenario(model), and not {type(scenario).__name__}")
    check_drawable(scenario.model)
    page = Page("", lambda form: _read(scenario, form), _render)
    visit = Visit("explorer", {"lang": language, "bare": "1"}, page=page)
    if visit.form.warnings:
        raise ValueError(f'language must be "en" or "ru", not {language!r}')
    if sliders is None:
        keys = [control.key for control in visit.own_controls]
        sliders = [key for key in ("kappa", "noise_weight", "n") if key in keys][:1]
    file = result(scene_file(visit, [sliders] if isinstance(sliders, str) else list(sliders)))
    still = Still.of(visit, visit.sheet())
    return LivePicture(file.html, Layout([still], "slide", language).svg(still, STILL_WIDTH))


def _read(scenario: Scenario, form: Form) -> ExplorerState:
    """The scenario's own values are the defaults, so it need not be one that the Explorer's link can hold."""
    methods = list(scenario.methods)
    svm = next((place for place, method in enumerate(methods) if _is_svm(method)), None)
    for place, method in enumerate(methods):
        keys = [key for key in method.parameters() if place != svm or key != "kappa"]
        with form.group(method.label):  # so that the settings name only what a slider has changed
            methods[place] = form.parameters(method, keys, prefix=f"{place + 1}.")
        if place == svm:
            methods[place] = methods[place].with_penalty(form.control("kappa", SVM_KAPPA, method.penalty))
    most = min((method.max_points for method in methods), default=math.inf)
    sizes = tuple(stop for stop in SIZE.stops if stop <= most and stop < math.inf)  # not every method takes N = ∞
    model = form.parameters(scenario.model, [key for key in scenario.model.parameters() if key != "dimensions"])
    n = form.control("n", replace(SIZE, stops=sizes), scenario.n)
    changed = form.parameters(scenario, ["seed"]).replace(model=model, methods=tuple(methods), n=n)
    return ExplorerState(
        scenario=changed,
        keys=tuple(str(place + 1) for place in range(len(methods))),
        left_out=(),
        cost=1,
        view=home_view(scenario.model),
        focus="none" if svm is None else str(svm + 1),
        numbers="main",
        contours=False,
        others=False,
        your_line=None,
    )


def _is_svm(method: Method) -> bool:
    return isinstance(method.method if isinstance(method, Kernel) else method, SVM)


def _render(states: Sequence[ExplorerState]) -> list[Screen]:
    return [_told_apart(screen, state) for screen, state in zip(explorer.render(states), states, strict=True)]


def _told_apart(screen: Screen, state: ExplorerState) -> Screen:
    """The Explorer has one method of a kind. Here several may share a label and a colour, as in `nk.plot`."""
    methods = state.scenario.methods
    bayes, *cards = screen.cards
    (plot,) = screen.plots
    marks = list(plot.marks)
    lines = [place for place, mark in enumerate(marks) if mark["mode"] == "lines" and mark["showlegend"]]
    for place, (name, dash) in enumerate(zip(distinct_names(methods), distinct_dashes(methods), strict=True)):
        cards[place] = replace(cards[place], name=name, dash=dash)
        mark = marks[lines[place]]
        marks[lines[place]] = mark | {"line": mark["line"] | {"dash": dash}}
    return replace(screen, plots=[replace(plot, marks=marks)], cards=[bayes, *cards])
