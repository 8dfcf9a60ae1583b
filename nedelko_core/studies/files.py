"""Study files. One holds only names and numbers, never code."""

from collections.abc import Callable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from ..catalogue import MODELS, nearest_named
from ..distributions import Mixture
from ..formats.mixtures import mixture_from_table, mixture_to_table
from ..formats.toml import as_table, filled, key_of, pick, read_toml, under, write_toml
from ..methods import METHODS
from .data_set import DataSet, Twin
from .maps import WinnerMap
from .runner import Study
from .scores import Score
from .work_units import Model

STUDY_KEYS = ["n", "repeats", "seed", "score", "cost", "folds", "models", "test", "methods", "map"]


def read_study(content: bytes | str, folder: str | PathLike | None = None) -> Study | WinnerMap:
    """What a study file says to run.

    Parameters
    ----------
    content : bytes or str
        TOML, as docs/command-line.md describes it.
    folder : path, optional
        Where the tables that it names are looked for; by default, in the working directory.

    Returns
    -------
    Study or WinnerMap
        The latter if the file has a ``[map]``.

    Examples
    --------
    >>> import nedelko_core as nk
    >>> plan = nk.read_study('n = [10, inf]\\nmodels.noisy.model = 2\\nmethods.svm = {method = "svm", kappa = 0.2}')
    >>> plan.n, plan.methods["svm"].kappa
    ((10, inf), 0.2)
    """
    table = as_table(read_toml(content), STUDY_KEYS)
    models, tests = _models_and_tests(table, Path(folder or ""))
    methods = _section(table, "methods", lambda _name, entry: filled(pick(entry, "method", METHODS)(), entry))
    if "map" not in table:
        return Study(models, methods, test=tests, **table)
    with under("map"):
        axes = _axes(as_table(table.pop("map")))
        if len(models) != 1:
            raise ValueError(f"a map is of one model, but the file has {len(models)}")
        if tests or "folds" in table:
            raise ValueError("a map takes neither folds nor a test; its model can have test_balance and test_shift")
        (model,) = models.values()
        return WinnerMap(model, methods, axes, **table)


def write_study(study: Study | WinnerMap) -> str:
    """The text of a study file, for `nedelko study` or `read_study`.

    Its models must be named ones, mixtures or data sets, whose rows are all written. Its methods must be Nedelko's own.

    Examples
    --------
    >>> import nedelko_core as nk
    >>> plan = nk.Study({"noisy": nk.paper_model(2)}, {"svm": nk.SVM(0.2)}, n=30, score="auc")
    >>> nk.read_study(nk.write_study(plan)) == plan
    True
    """
    table: dict[str, Any] = {"repeats": study.repeats, "seed": study.seed}
    if study.scoring != Score():
        table |= study.scoring.settings()
    if isinstance(study, WinnerMap):
        table = {"n": study.contest.n, **table, "map": study.axes}
        table["models"] = {"model": _model_table(study.contest.model)}
        methods = study.contest.methods
    else:
        table = {"n": study.n, **table}
        if study.folds:
            table["folds"] = study.folds
        table["models"] = {str(name): _model_table(model) for name, model in study.models.items()}
        for name, test in study.tests.items():
            table["models"][str(name)]["test"] = _model_table(test)
        methods = study.methods
    table["methods"] = {str(name): {"method": key_of(m, METHODS), **m.settings()} for name, m in methods.items()}
    return write_toml(table)


def _section(table: dict[str, Any], section: str, read: Callable[[str, dict[str, Any]], Any]) -> dict[str, Any]:
    """Take a section out of the file's table, and read each of its entries."""
    with under(section):
        entries = as_table(table.pop(section, {}))
    if not entries:
        raise ValueError(f"the file has no {section}: give each a table, as in [{section}.first]")
    things = {}
    for name, entry in entries.items():
        with under(f"{section}.{name}"):
            things[name] = read(name, as_table(entry))
    return things


def _axes(table: dict[str, Any]) -> dict[str, Any]:
    """TOML reads `svm.kappa = […]` as a table within a table."""
    axes: dict[str, Any] = {}
    for key, entry in table.items():
        if isinstance(entry, dict):
            axes |= {f"{key}.{parameter}": values for parameter, values in entry.items()}
        else:
            axes[key] = entry
    return axes


def _models_and_tests(table: dict[str, Any], folder: Path) -> tuple[dict[str, Any], dict[str, Model]]:
    """Take both out of the file's table. A model's own test goes before the one for all."""
    data_sets: dict[str, DataSet] = {}
    tests = {}

    def read(name: str, entry: dict[str, Any]) -> Model:
        own_test = entry.pop("test", None)
        model = _model(entry, data_sets, folder)
        if isinstance(model, DataSet):
            data_sets[name] = model
        if own_test is not None:
            with under("test"):
                tests[name] = _model(as_table(own_test), data_sets, folder)
        return model

    models = _section(table, "models", read)
    if "test" in table:
        with under("test"):
            return models, dict.fromkeys(models, _model(as_table(table.pop("test")), data_sets, folder)) | tests
    return models, tests


def _model(table: dict[str, Any], data_sets: Mapping[str, DataSet], folder: Path) -> Model:
    if "data" in table:
        from .file_tables import read_data_set  # the readers are slow to import

        return read_data_set(table, folder)
    if "X" in table:
        return DataSet(table["X"], as_table(table, ["X", "y"]).get("y", []))
    if "twin" in table:
        if not data_sets:
            raise ValueError("twin must name a model that has data, and that stands before it")
        return filled(pick(table, "twin", data_sets).twin(), table)
    if "parts" in table:
        is_twin = table.pop("standardise", False)
        if not isinstance(is_twin, bool):
            raise ValueError("standardise must be true or false")
        mixture = mixture_from_table(table)
        return Twin(mixture.components, **mixture.settings()) if is_twin else mixture
    _label, named = pick(table, "model", MODELS)
    return filled(named, table)


def _model_table(model: Model) -> dict[str, Any]:
    if isinstance(model, DataSet):
        return {"X": model.X.tolist(), "y": model.y.tolist()}
    if isinstance(model, Twin):
        table = {"standardise": True, **mixture_to_table(model)}
    elif key := nearest_named(model):
        table = {"model": key, **model.settings()}
    elif isinstance(model, Mixture):
        table = mixture_to_table(model)
    else:
        raise ValueError(f"{model} cannot be written to a file")
    return {key: value for key, value in table.items() if value is not None}  # TOML has no None
