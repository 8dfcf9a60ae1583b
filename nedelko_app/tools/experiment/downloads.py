"""The files that a finished experiment offers."""

import io
from collections.abc import Callable, Generator, Iterator

from nedelko_core.formats.spreadsheet import CSV_ENCODING, CSV_MEDIA_TYPE
from nedelko_core.formats.toml import TOML_MEDIA_TYPE
from nedelko_core.pacing import reserve
from nedelko_core.studies import Results, Study, WinnerMap, Winners, printouts, spreadsheets
from nedelko_core.studies.files import write_study
from nedelko_core.studies.reports import Labels
from nedelko_core.words import _, translate

from ...ui.blocks import Download

BYTES_A_ROW = 400  # of a CSV of every fit, with the copies that are made on its way to the browser


def downloads(results: Results | Winners, labels: Labels) -> list[Download]:
    def csv(name: str, label: str, pieces: Callable[..., Iterator[str]], rows: int) -> Download:
        def content(language: str) -> Generator[float, None, bytes]:
            reserve(rows * BYTES_A_ROW)
            file = io.TextIOWrapper(io.BytesIO(), CSV_ENCODING, newline="")
            written = 0
            for piece in pieces(results, {key: translate(text, language) for key, text in labels.items()}):
                file.write(piece)
                written += piece.count("\n")
                yield min(1, written / rows)
            return file.detach().getvalue()

        return Download(name, label, f"{name}.csv", CSV_MEDIA_TYPE, content, worded=True)

    summary = csv("summary", _("Summary as CSV"), spreadsheets.summary_csv, 1)
    if isinstance(results, Winners):
        return [summary, study_file(lambda: results.plan)]

    def latex(language: str) -> str:
        return printouts.latex(results, labels, language)

    return [
        summary,
        Download("latex", _("Summary as LaTeX"), "summary.tex", "application/x-tex", latex, worded=True),
        csv("replicates", _("Every fit as CSV"), spreadsheets.replicates_csv, results.study.fits),
        study_file(lambda: results.study),
    ]


def study_file(plan: Callable[[], Study | WinnerMap]) -> Download:
    """The plan is made only when the file is asked for, as building a map's cells takes too long for a frame."""
    label = _("The study file")
    return Download("study", label, "study.toml", TOML_MEDIA_TYPE, lambda: write_study(plan()), given=True)
