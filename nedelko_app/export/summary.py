"""A scene in a few words: its settings for a caption, and a name for its file."""

import re
import unicodedata
from collections.abc import Collection

from nedelko_core.words import _, composed, joined

from ..ui.controls import Control
from ..visits.visit import Visit

VALUED = ("slider", "number", "menu", "buttons", "several", "switch", "upload")  # a typed text may be a secret
LONGEST_NAME = 110  # letters, which at two bytes each still fit in a file's name


def settings(visit: Visit, apart_from: Collection[str] = ()) -> str:
    return joined(map(setting, _telling(visit, apart_from)), " · ")


def setting(control: Control) -> str:
    if control.type == "switch":
        return control.label if control.text == "1" else _("{label}: off", label=control.label)
    texts = control.text.split(",") if control.type == "several" else [control.text]
    labels = [option.label for option in control.options if option.text in texts]
    value = control.shown or joined(labels, ", ") or control.text
    return composed("{label}: {value}", label=control.label, value=value)


def file_name(visit: Visit, ending: str, sliders: Collection[str] = ()) -> str:
    """As in explorer_kappa_model-2_n-30.gif, where a slider that moves has no value."""
    step = [visit.form.link[key] for key in ("slide", "step") if key in visit.form.link]
    values = [f"{control.key}-{control.text}" for control in _telling(visit, sliders)]
    return safe_name("_".join([visit.name, *step, *sliders, *values]), ending)


def safe_name(words: str, ending: str) -> str:
    """It keeps the letters of every language, and no sign that a system or a shell would trip on."""
    name = re.sub(r"[^\w.-]+", "_", unicodedata.normalize("NFC", words)).strip("_.-")
    return f"{name[:LONGEST_NAME]}.{ending}"


def _telling(visit: Visit, apart_from: Collection[str]) -> list[Control]:
    """The controls worth naming: one that is folded away, or a switch that is off, only if it was changed."""
    found = []
    for control in visit.own_controls:
        is_off = control.type == "switch" and control.text == "0"
        is_plain = not control.group and control.place != "inline" and not is_off
        has_value = control.type in VALUED and control.text != ""
        if has_value and control.key not in apart_from and (is_plain or control.key in visit.form.link):
            found.append(control)
    return found
