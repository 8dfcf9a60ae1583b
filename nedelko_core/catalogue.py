"""Every distribution that has a name."""

import tomllib
from dataclasses import dataclass
from importlib import resources

from .distributions import Distribution, Mixture
from .distributions.paper import PAPER_MODELS
from .distributions.starters import STARTERS
from .distributions.tables import mixture_from_table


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

# Links and study files use these keys, so neither a key nor what it stands for may change.
MODELS: dict[str, tuple[str, Distribution]] = {
    **{str(number): (f"{number}. {label}", model) for number, (label, model) in PAPER_MODELS.items()},
    **{f"best_{name}": (entry.label, entry.model) for name, entry in GALLERY.items()},
    **STARTERS,
}


def reference_model(name: str) -> Mixture:
    """The distribution on which "fisher", "logistic" or "svm" leads the other two by most, at N = 30."""
    if not isinstance(name, str) or name not in GALLERY:
        raise ValueError(f"the reference models are {', '.join(GALLERY)}, not {name!r}")
    return GALLERY[name].model


def nearest_named(model: Distribution) -> str | None:
    """The key of this model, or else of one that differs from it only in its parameters."""
    kin = [
        key
        for key, (_, named) in MODELS.items()
        if type(named) is type(model) and named.replace(**model.settings()) == model
    ]
    return next((key for key in kin if MODELS[key][1] == model), kin[0] if kin else None)
