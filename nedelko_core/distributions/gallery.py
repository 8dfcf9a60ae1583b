"""The reference models, as the search found them."""

import tomllib
from dataclasses import dataclass
from importlib import resources

from ..formats.mixtures import mixture_from_table
from .mixture import Mixture


@dataclass(frozen=True)
class Reference:
    """A distribution on which one method leads by most, with its lead as confirmed on fresh samples."""

    model: Mixture
    label: str
    why: str
    command: str
    lead: float
    margin: float  # half the width of the lead's 95% interval


GALLERY = {
    name: Reference(mixture_from_table({"parts": entry.pop("parts")}), **entry)
    for name, entry in tomllib.loads(resources.files(__package__).joinpath("gallery.toml").read_text("utf-8")).items()
}
NAMED = {f"best_{name}": (entry.label, entry.model) for name, entry in GALLERY.items()}


def reference_model(name: str) -> Mixture:
    """The distribution on which "fisher", "logistic" or "svm" leads the other two by most, at N = 30."""
    if not isinstance(name, str) or name not in GALLERY:
        raise ValueError(f"the reference models are {', '.join(GALLERY)}, not {name!r}")
    return GALLERY[name].model
