"""The controls for a model and for methods, and the link keys that they keep."""

from collections.abc import Iterable

import streamlit as st

from nedelko_core import Distribution, Method, Mixture, Scenario
from nedelko_core.catalogue import PLANE_MODELS as MODELS
from nedelko_core.catalogue import nearest_named
from nedelko_core.distributions.mixture import MAX_PARTS
from nedelko_core.edits import edits_to_text
from nedelko_core.formats.mixtures import parts_from_text, parts_to_text
from nedelko_core.formats.toml import key_of
from nedelko_core.methods import METHODS
from nedelko_core.parameters import Choice
from nedelko_core.text import exact

from . import codecs
from .codecs import Custom, Several
from .page import Page

PARTS = Custom(parts_from_text, parts_to_text, f"up to {MAX_PARTS} whole parts, with some weight among them")
PAPER_METHODS = ("fisher", "logistic", "svm")
METHOD_MENU = Several("Methods", "Which methods to fit.", {key: cls.label for key, cls in METHODS.items()})
MODEL_KEYS = {key for _, model in MODELS.values() for key in model.parameters()}


def model_options(page: Page) -> dict[str, tuple[str, Distribution]]:
    """The named models, and the visitor's own if the link holds one."""
    parts = page.link.get("parts", PARTS, None)
    return MODELS | ({"custom": ("Your distribution", Mixture(parts))} if parts else {})


def choose_model(page: Page, default: str, keys: Iterable[str] | None = None) -> Distribution:
    """The menu of models, or of those in `keys`. Returns the model as it is named, before any slider."""
    options = model_options(page) if keys is None else {key: MODELS[key] for key in keys}
    menu = Choice(
        "Model", "The distribution that points are drawn from.", {key: label for key, (label, _) in options.items()}
    )
    return options[page.control("model", menu, default, resets=[*MODEL_KEYS, "view"])][1]


def shape_keys(model: Distribution) -> list[str]:
    """The model's parameters other than the noise's, the most telling first."""
    return [key for key in model.parameters() if not key.startswith("noise")]


def prefix(method_key: str) -> str:
    return "" if method_key == "svm" else f"{method_key}_"


def method_settings(page: Page, keys: Iterable[str]) -> dict[str, Method]:
    """The chosen methods with their own controls. SVM's κ is left to the page."""
    methods = {
        key: page.parameters(cls(), prefix=prefix(key), show=key in keys)
        for key, cls in METHODS.items()
        if key != "svm"
    }
    return {key: methods.get(key) or METHODS[key]() for key in keys}


def reset_button(page: Page, label: str, keys: Iterable[str]) -> None:
    cleared = dict.fromkeys(keys)
    if page.shows("reset", "The reset button"):
        st.button(label, help="Put the sliders back. Edited points stay.", on_click=lambda: page.link.update(**cleared))


def model_link(model: Distribution) -> dict[str, str]:
    key = nearest_named(model)
    if key is None:
        assert isinstance(model, Mixture)
        return {
            "model": "custom",
            "parts": parts_to_text(model.components),
            **_changed(model, Mixture(model.components)),
        }
    return {"model": key, **_changed(model, MODELS[key][1])}


def scenario_link(scenario: Scenario) -> dict[str, str]:
    """The Explorer's link for a scenario."""
    keys = [key_of(method, METHODS) for method in scenario.methods]
    link = model_link(scenario.model) | {"n": exact(scenario.n), "seed": str(scenario.seed), "methods": ",".join(keys)}
    for key, method in zip(keys, scenario.methods, strict=True):
        link |= {prefix(key) + name: codecs.write(*declared) for name, declared in method.parameters().items()}
    return link | ({"edits": edits_to_text(scenario.edits)} if scenario.edits else {})


def _changed(model: Distribution, named: Distribution) -> dict[str, str]:
    defaults = named.parameters()
    return {key: codecs.write(*declared) for key, declared in model.parameters().items() if declared != defaults[key]}
