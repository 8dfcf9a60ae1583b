"""A scene in a few words: its settings for a caption, and a name for its file."""

import re
from collections.abc import Collection
from typing import TYPE_CHECKING

from ..words import composed, joined
from .controls import Control

if TYPE_CHECKING:
    from .visit import Visit

VALUED = ("slider", "number", "menu", "buttons", "several", "switch", "upload")  # a typed text may be a secret
NOT_OF_THE_SCENE = ("lang", "hide", "bare", "revealed", "guess", "view", "edits", "cleared", "parts", "from", "to")
LONGEST_NAME = 90


def settings(visit: "Visit", apart_from: Collection[str] = ()) -> str:
    """What the controls say. One that is folded away is named only if it was changed, and a hidden one never."""
    told = []
    for control in visit.own_controls:
        if control.type not in VALUED or control.key in apart_from or not control.text:
            continue
        is_in_sight = not control.group and control.place != "inline"
        if not is_in_sight and control.key not in visit.form.link:
            continue
        if control.type != "switch":
            told.append(setting(control))
        elif control.text == "1":
            told.append(control.label)
    return joined(told, " · ")


def setting(control: Control) -> str:
    texts = control.text.split(",") if control.type == "several" else [control.text]
    labels = [option.label for option in control.options if option.text in texts]
    return composed(
        "{label}: {value}", label=control.label, value=control.shown or joined(labels, ", ") or control.text
    )


def file_name(visit: "Visit", ending: str, sliders: Collection[str] = ()) -> str:
    """As in explorer_kappa_model-2_n-30.gif. A slider that moves has no value, and a hidden key is left out."""
    left_out = (*NOT_OF_THE_SCENE, *visit.form.hidden, *sliders)
    parts = [f"{key}-{text}" for key, text in visit.public_link.items() if key not in left_out]
    name = re.sub(r"[^\w.-]+", "+", "_".join([visit.name, *sliders, *parts]))
    return f"{name[:LONGEST_NAME]}.{ending}"
