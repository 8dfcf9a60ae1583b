"""Every distribution that has a name."""

from importlib import import_module

from .distributions import Distribution

# Files in distributions/, in the menu's order. Each has NAMED: a label and a model for each of its keys.
FILES = ["paper", "gallery", "starters", "many_features"]

# Links and study files use these keys, so neither a key nor what it stands for may change.
MODELS: dict[str, tuple[str, Distribution]] = {
    key: entry for file in FILES for key, entry in import_module(f".distributions.{file}", __package__).NAMED.items()
}
# Those that can be drawn.
PLANE_MODELS = {key: (label, model) for key, (label, model) in MODELS.items() if model.dimensions == 2}


def nearest_named(model: Distribution) -> str | None:
    """The key of this model, or else of one that differs from it only in its parameters."""
    kin = [
        key
        for key, (_, named) in MODELS.items()
        if type(named) is type(model) and named.replace(**model.settings()) == model
    ]
    return next((key for key in kin if MODELS[key][1] == model), kin[0] if kin else None)
