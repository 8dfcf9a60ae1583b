"""Users' own data: from a file's bytes to a grid of cells, to a table, to a two-class data set, and on to fits."""

from .bundled_sets import BUNDLED, bundled
from .coded_table import CodedTable
from .doubt import Doubt
from .reading import Reading, read_table
from .roles import Role
from .table import Table
from .text_table import TextTable, read_text_table
