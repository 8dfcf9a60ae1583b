"""The data sets that come with scikit-learn, read from its files. To import it would take 3 s and 140 MB."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from ..words import _
from .grid import Cells, Grid
from .reading import table_of
from .table import Table

BUNDLED = {"iris": _("Iris"), "wine": _("Wine"), "breast_cancer": _("Breast cancer"), "digits": _("Digits")}
_FILES = {"iris": "iris.csv", "wine": "wine_data.csv", "breast_cancer": "breast_cancer.csv", "digits": "digits.csv.gz"}
_OF_WINE = (
    "alcohol malic_acid ash alcalinity_of_ash magnesium total_phenols flavanoids nonflavanoid_phenols proanthocyanins "
    "color_intensity hue od280/od315_of_diluted_wines proline"
)
_OF_NUCLEI = "radius,texture,perimeter,area,smoothness,compactness,concavity,concave points,symmetry,fractal dimension"
_FEATURES = {
    "iris": [f"{part} {size} (cm)" for part in ("sepal", "petal") for size in ("length", "width")],
    "wine": _OF_WINE.split(),
    "breast_cancer": [
        form.format(name) for form in ("mean {}", "{} error", "worst {}") for name in _OF_NUCLEI.split(",")
    ],
    "digits": [f"pixel_{row}_{column}" for row, column in np.ndindex(8, 8)],
}


@cache
def bundled(name: str) -> Table:
    package = find_spec("sklearn")
    assert package
    path = Path(package.origin or "").parent / "datasets" / "data" / _FILES[name]
    if name == "digits":
        classes = list("0123456789")
        rows = np.loadtxt(path, delimiter=",")
    else:
        header, *lines = path.read_text(encoding="utf-8").splitlines()
        _row_count, _feature_count, *classes = header.split(",")
        rows = np.loadtxt(lines, delimiter=",")
    *features, codes = rows.T
    columns = [*map(Cells.of_numbers, features), Cells.of([classes[int(code)] for code in codes])]
    names = (*_FEATURES[name], "class")
    return table_of(Grid(columns, np.arange(len(rows)) + 1, names=names, nominal=frozenset({"class"})))
