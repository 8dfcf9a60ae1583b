"""Users' own data: from a file's bytes to cells, to a table, to a two-class data set, and on to fits."""

from .dataset import BUNDLED, Dataset, bundled
from .table import Table, read_table

__all__ = ["BUNDLED", "Dataset", "Table", "bundled", "read_table"]
