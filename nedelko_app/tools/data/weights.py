"""The fitted weights, with the standard errors of logistic regression, as a table and as a file."""

from collections.abc import Mapping

import numpy as np

from nedelko_core.formats.spreadsheet import CSV_MEDIA_TYPE, csv_bytes
from nedelko_core.tables import CodedTable
from nedelko_core.tables.inference import AFTER_FILLING, Inference
from nedelko_core.text import significant
from nedelko_core.words import _, joined, translate

from ...ui.blocks import Block, Download, Group, Table, Text
from .analysis import Fitted

INTERCEPT = "w₀"


def weights_fold(data: CodedTable, fitted: Mapping[str, Fitted]) -> Block:
    columns = _weights(fitted)
    rows = zip([*data.features, INTERCEPT], *columns.values(), strict=True)
    table = Table([_("Feature"), *columns], [[name, *(significant(w, 6) for w in row)] for name, *row in rows])
    inside = [table, *_standard_errors(data, fitted["logistic"].inference), weights_file(data, fitted)]
    return Group(inside, "fold", _("The weights in the file's own units, and the odds ratios"))


def _standard_errors(data: CodedTable, inference: Inference | None) -> list[Block]:
    if inference is None:
        why = _("Logistic regression has standard errors and odds ratios when it has no penalty and no class weights.")
        return [Text(why, "caption")]
    if np.isnan(inference.stderr).all():
        return [
            Text(_("These rows do not determine the logistic weights, so they have no standard errors."), "caption")
        ]
    header, *rows = inference.table(data.features, INTERCEPT)
    meaning = _(
        "An odds ratio is by how much the odds of {name} are multiplied when the feature grows by 1 and the others "
        "stay. A dash marks a weight that these rows do not determine.",
        name=data.positive,
    )
    return [Table(header, rows), Text(meaning if data.gaps is None else joined([meaning, AFTER_FILLING]), "caption")]


def weights_file(data: CodedTable, fitted: Mapping[str, Fitted]) -> Download:
    def content(language: str) -> bytes:
        columns = _weights(fitted)
        if inference := fitted["logistic"].inference:
            low, high = inference.odds_ratio_intervals.T
            columns[_("standard error")] = [*inference.stderr, inference.w0_stderr]
            ratios = {_("odds ratio"): inference.odds_ratios, _("95% from"): low, _("95% to"): high}
            columns |= {name: [*values, np.nan] for name, values in ratios.items()}
        rows = zip([*data.features, "w0"], *columns.values(), strict=True)
        header = ["feature", *(translate(name, language) for name in columns)]
        return csv_bytes([header, *([translate(name, language), *map(_cell, numbers)] for name, *numbers in rows)])

    return Download("weights", _("The weights as CSV"), "weights.csv", CSV_MEDIA_TYPE, content, worded=True)


def _weights(fitted: Mapping[str, Fitted]) -> dict[str, list[float]]:
    fits = [each.fit for each in fitted.values()]
    return {fit.method.label: [*fit.rules.w[0], fit.rules.w0[0]] for fit in fits}


def _cell(number: float) -> float | str:
    return "" if np.isnan(number) else float(number)
