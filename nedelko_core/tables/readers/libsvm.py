"""libsvm's sparse format, `label index:value …`, read by scikit-learn."""

import io
import re
import sys

import numpy as np

from ...pacing import checkpoint, reserve
from ...words import _
from ..grid import Cells, Grid
from ..limits import check_size

BYTES_AN_ENTRY = 40
SKLEARN_BYTES = 140 * 2**20  # to import it
_ROW = re.compile(r"\s*[-+.\de]+(\s+qid:\d+)?(\s+\d+:[-+.\de]+)*\s*", re.IGNORECASE)


def is_libsvm(text: str) -> bool:
    rows = list(_rows(text[:100_000]).values())[:10]
    whole_rows = rows[:-1] or rows  # the last may be cut short
    return any(":" in row for row in whole_rows) and all(_ROW.fullmatch(row) for row in whole_rows)


def read_libsvm(text: str) -> Grid:
    reserve(4 * len(text) + BYTES_AN_ENTRY * text.count(":") + SKLEARN_BYTES * ("sklearn" not in sys.modules))
    from sklearn.datasets import load_svmlight_file

    rows = _rows(text)
    check_size(len(rows), 1)
    try:
        X, labels = load_svmlight_file(_Paced("\n".join(rows.values()).encode()), zero_based=True)
    except (ValueError, OverflowError) as error:
        raise ValueError(_("the file cannot be read in libsvm's format: {problem}", problem=str(error))) from None
    indices = np.unique(X.indices)
    check_size(len(rows), len(indices) + 1)

    reserve(BYTES_AN_ENTRY * len(rows) * len(indices))
    dense = np.zeros((len(indices), len(rows)))
    entries = X.tocoo()
    dense[np.searchsorted(indices, entries.col), entries.row] = entries.data
    names = [_("feature {number}", number=index) for index in indices.tolist()]
    columns = [Cells.of_numbers(values) for values in [*dense, labels]]
    return Grid(columns, np.array(list(rows)), names=(*names, _("label")), sparse=True)


class _Paced(io.BytesIO):
    """scikit-learn reads it a line at a time."""

    def __next__(self) -> bytes:
        checkpoint()
        return super().__next__()


def _rows(text: str) -> dict[int, str]:
    """The lines that hold data, by their numbers, without comments."""
    uncommented = (line.partition("#")[0] for line in text.split("\n"))
    return {number: line for number, line in enumerate(uncommented, start=1) if line.strip()}
