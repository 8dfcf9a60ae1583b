"""A study or a map as CSV, in pieces of text. Each file says what was run, so that it can be read years later."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

from ..pacing import checkpoint
from ..text import spreadsheet_text
from ..version import __version__
from .reports import Labels, label, settings_text
from .results import Results
from .scores import Score
from .winners import Winners

if TYPE_CHECKING:
    from pandas import DataFrame

ROWS_AT_ONCE = 5000  # a few hundredths of a second


def summary_csv(results: Results | Winners, labels: Labels | None = None) -> Iterator[str]:
    if isinstance(results, Winners):
        return _pieces([_cells(results, labels)])
    return _pieces([_described(results.summary(), results, labels)])


def replicates_csv(results: Results, labels: Labels | None = None) -> Iterator[str]:
    return _pieces(_described(block, results, labels) for block in results.replicate_blocks(ROWS_AT_ONCE))


def _cells(winners: Winners, labels: Labels | None) -> "DataFrame":
    plan = winners.plan
    cells = [cell for cell in winners.cells.values() if cell.verdict]
    contests = [cell.contest for cell in cells]
    frame = winners.summary()
    for column in "winner", "leader":
        names = (getattr(cell, column) for cell in cells)
        frame[column] = ["" if name is None else _safe(name, labels) for name in names]
    frame["n"] = [contest.n for contest in contests]
    frame = frame.assign(**_provenance(plan.seed, plan.scoring))
    column, bayes = _bayes_column(plan.scoring)
    best = {model: bayes.bayes(model.test) for model in {contest.model for contest in contests}}
    frame[column] = [best[contest.model] for contest in contests]
    frame["model_settings"] = [settings_text(contest.model) for contest in contests]
    frame["method_settings"] = ["; ".join(map(settings_text, contest.methods.values())) for contest in contests]
    return frame.rename(columns=spreadsheet_text)


def _described(frame: "DataFrame", results: Results, labels: Labels | None) -> "DataFrame":
    study = results.study
    frame = frame.assign(**_provenance(study.seed, study.scoring))
    if study.folds:
        frame["folds"] = study.folds
    bayes_name, bayes = _bayes_column(study.scoring)
    frame[bayes_name] = frame["model"].map({name: bayes.bayes(study.test_of(name)) for name in study.models})
    if study.tests:
        frame["test_settings"] = _settings(frame, "model", study.tests)
    for column, things in ("model", study.models), ("method", study.methods):
        frame[f"{column}_settings"] = _settings(frame, column, things)
        frame[column] = frame[column].map({name: _safe(name, labels) for name in things})
    return frame


def _settings(frame: "DataFrame", column: str, things: Mapping[Any, Any]) -> Any:
    """A mixture's settings fill a kilobyte, so a cell's replicates give them once."""
    settings = frame[column].map({name: settings_text(thing) for name, thing in things.items()})
    return settings.where(frame["repeat"] == 0, "") if "repeat" in frame else settings


def _bayes_column(score: Score) -> tuple[str, Score]:
    """The Bayes rule is scored as the fits are. Where that score is not known, its risk describes the model."""
    known = score if score.has_bayes else Score()
    return f"bayes_{known.column}", known


def _provenance(seed: int, score: Score) -> dict[str, Any]:
    columns: dict[str, Any] = {"seed": seed, "version": __version__}
    if score.score == "cost":
        columns["cost_of_a_miss"] = score.cost
    return columns


def _safe(key: Any, labels: Labels | None) -> str:
    return spreadsheet_text(str(label(key, labels)))


def _pieces(frames: Iterable["DataFrame"]) -> Iterator[str]:
    for index, frame in enumerate(frames):
        yield frame.to_csv(index=False, header=index == 0, lineterminator="\n")
        checkpoint()
