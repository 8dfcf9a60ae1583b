"""Study files and distribution files."""

from typing import Any

from ..catalogue import MODELS, nearest_named
from ..distributions import Distribution, Mixture
from ..methods import METHODS
from ..studies import Study
from .mixtures import mixture_from_table, mixture_to_table
from .toml import as_table, filled, key_of, pick, read_toml, under, write_toml


def read_study(content: bytes | str) -> Study:
    table = as_table(read_toml(content), ["n", "repeats", "seed", "models", "methods"])
    for section, read in ("models", _model), ("methods", _method):
        with under(section):
            entries = as_table(table.get(section, {}))
        for name, entry in entries.items():
            with under(f"{section}.{name}"):
                entries[name] = read(as_table(entry))
        table[section] = entries
    return Study(**table)


def write_study(study: Study) -> str:
    models = {str(name): _model_table(model) for name, model in study.models.items()}
    methods = {str(name): {"method": key_of(m, METHODS), **m.settings()} for name, m in study.methods.items()}
    return write_toml(
        {"n": study.n, "repeats": study.repeats, "seed": study.seed, "models": models, "methods": methods}
    )


def read_distribution(content: bytes | str) -> Mixture:
    return mixture_from_table(read_toml(content))


def write_distribution(model: Mixture) -> str:
    return write_toml(mixture_to_table(model))


def _model(table: dict[str, Any]) -> Distribution:
    return mixture_from_table(table) if "parts" in table else filled(pick(table, "model", MODELS)[1], table)


def _method(table: dict[str, Any]) -> Any:
    return filled(pick(table, "method", METHODS)(), table)


def _model_table(model: Distribution) -> dict[str, Any]:
    if key := nearest_named(model):
        return {"model": key, **model.settings()}
    if isinstance(model, Mixture):
        return mixture_to_table(model)
    raise ValueError(f"{model} cannot be written to a file")
