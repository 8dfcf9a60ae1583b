"""Compose a mixture, part by part."""

import math
from collections.abc import Callable
from typing import Any

import streamlit as st

from nedelko_core import SVM, Fisher, Logistic, Mixture, Part, Scenario, read_distribution, write_distribution
from nedelko_core.distributions.mixture import MAX_PARTS
from nedelko_core.distributions.starters import NAMED as STARTERS
from nedelko_core.figures.scene import fit_marks, home_view
from nedelko_core.figures.theme import GREY, INK
from nedelko_core.formats.mixtures import LABELLINGS, SHAPES, parts_to_text
from nedelko_core.formats.toml import key_of
from nedelko_core.parameters import Choice, Parametrised
from nedelko_core.text import markdown_text
from pages.ui import legend, live, scene, settings, widgets
from pages.ui.codecs import PLACE
from pages.ui.page import open_page

START = Choice(
    "Start from", "Picking one replaces the parts below.", {key: label for key, (label, _) in STARTERS.items()}
)
SHAPE = Choice("Shape", "A normal, a uniform ellipse, or a mass at one point.", {key: key.title() for key in SHAPES})
LABELS = Choice(
    "Labelled by",
    "A coin, which may always give one class, or a logistic posterior.",
    {key: key.title() for key in LABELLINGS},
)
METHODS = (Fisher(), Logistic(), SVM(0))

with open_page(
    "A mixture of parts, with exact risks. Drag a part by its handle; the lines are the fits at N = ∞."
) as page:
    with st.sidebar:
        start = STARTERS[
            page.control("start", START, "unequal", resets=["parts", "part", "view", "noise_weight", "noise_sd"])
        ][1]
    parts = list(page.link.get("parts", settings.PARTS, start.components))
    for index, part in enumerate(parts):
        if place := page.link.take(f"centre_{index}", PLACE):
            parts[index] = part.replace(shape=part.shape.replace(centre=place))
            page.link.put("parts", parts_to_text(parts))
            page.link.put("part", str(index + 1))

    def save(new: list[Part], **more: str) -> None:
        """A mixture must keep some weight."""
        page.link.update(**{"parts": parts_to_text(new), **more} if any(part.weight for part in new) else {})

    def sliders(thing: Parametrised, rebuild: Callable[[Any], Part]) -> None:
        for key, (kind, value) in thing.parameters().items():
            if not key.startswith("centre"):
                edit(key, kind, value, lambda new, key=key: rebuild(thing.replace(**{key: new})))  # type: ignore[misc]

    def edit(key: str, kind: Any, value: Any, rebuild: Callable[[Any], Part]) -> None:
        widgets.draw(
            f"part:{key}", kind, value, lambda new: save([*parts[:chosen], rebuild(new), *parts[chosen + 1 :]])
        )

    def reshaped(kind: str) -> Part:
        shape = SHAPES[kind]()
        return part.replace(
            shape=shape.replace(**{k: v for k, v in part.shape.settings().items() if k in shape.settings()})
        )

    with st.sidebar:
        numbers = Choice(
            "Part", "Which part the controls below change.", {str(i + 1): str(i + 1) for i in range(len(parts))}
        )
        chosen = int(page.control("part", numbers, "1")) - 1
        part = parts[chosen]
        if page.shows("parts", "The part's controls"):
            with st.container(horizontal=True):
                added, rest = [*parts, Part(0.1)], parts[:chosen] + parts[chosen + 1 :]
                st.button(
                    "Add a part", disabled=len(parts) == MAX_PARTS, on_click=lambda: save(added, part=str(len(added)))
                )
                st.button(
                    "Remove it", disabled=not any(other.weight for other in rest), on_click=lambda: save(rest, part="1")
                )
            sliders(part, lambda new: new)
            edit("shape", SHAPE, key_of(part.shape, SHAPES), reshaped)
            sliders(part.shape, lambda new: part.replace(shape=new))
            edit(
                "labels",
                LABELS,
                key_of(part.labelling, LABELLINGS),
                lambda new: part.replace(labelling=LABELLINGS[new]()),
            )
            sliders(part.labelling, lambda new: part.replace(labelling=new))
        with page.section("Noise"):
            model = page.parameters(Mixture(tuple(parts)))

    scenario, view = Scenario(model, METHODS, math.inf), scene.view_of(page, home_view(start))
    fits = [scene.fit(scenario, method) for method in METHODS]
    picture = scene.picture(scenario, view, contours=True)
    picture.marks += [mark for fit in fits for mark in fit_marks(fit, view, None, band=False)[0]]
    cards = [scene.bayes_card(model), *(scene.cards(fit, model, view, ["over Bayes", "angle of w"])[0] for fit in fits)]
    handles = [
        live.Handle(f"centre_{i}", p.shape.centre, f"Part {i + 1}", INK if i == chosen else GREY)
        for i, p in enumerate(parts)
    ]
    keys = [*legend.DENSITIES, legend.handle(f"part {chosen + 1}: drag it")]
    live.show(page, [picture], cards, handles=handles, legend=keys, size="short")

    def load() -> None:
        if upload := st.session_state["distribution file"]:
            try:
                loaded = read_distribution(upload.getvalue())
            except ValueError as error:
                st.session_state["file problem"] = str(error)
            else:
                noise = {key: str(value) for key, value in loaded.settings().items()}
                save(list(loaded.components), part="1", view=PLACE.write(home_view(loaded)), **noise)

    if problem := st.session_state.pop("file problem", None):
        page.notice_board.error(f"The file cannot be opened: {markdown_text(problem)}")
    if not page.bare:
        with st.container(horizontal=True, vertical_alignment="center"):
            scene.explorer_link(page, Scenario(model))
            noise = {key: str(value) for key, value in model.settings().items()}
            link = {"models": "custom", "parts": parts_to_text(parts), "noise_in": "all", **noise}
            page.offer("experiment", "Open in the experiment", link)
            st.download_button("Save as a file", write_distribution(model), "distribution.toml", on_click="ignore")
            st.popover("Open a file").file_uploader(
                "A distribution file", "toml", key="distribution file", on_change=load, max_upload_size=1
            )
